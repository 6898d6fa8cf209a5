//! The help pages: the buttons, and for an episode what there is to find and to fear.

use vga_modex::Closed;

use super::App;
use super::controls::draw_table;
use super::menu::{Backdrop, CENTRE, FULL_PANEL, MenuInput, Page, wrapped};
use crate::data::{Bitmap, DataSet};
use crate::input::{Bindings, CONTROLS, KeyboardLayout};
use crate::view::canvas::{Align, Canvas, size};
use crate::view::colour::SAND;
use crate::view::font::Style;
use crate::view::scoreboard;
use crate::world::{Hud, World};

/// The actions that the 1994 game has come first.
const CONTROLS_OF_1994: usize = 7;

const TOP: i32 = FULL_PANEL.min_y + 34;
const LEFT: i32 = FULL_PANEL.min_x + 8;
const ICON_WIDTH: i32 = 28;

/// A strip's name, what it is called, and what it does.
type Topic = (&'static str, &'static str, &'static str);

type Painter<'a> = &'a dyn Fn(&mut Canvas);

const ITEMS: [Topic; 10] = [
    ("coin", "Coin", "Points"),
    ("heart", "Heart", "Heals at once"),
    ("battery", "Battery", "Energy for specials"),
    ("launcher", "Launcher", "Special: rockets"),
    ("grenades", "Grenades", "Special: bouncing"),
    ("gem", "Gem", "Many points"),
    ("life", "Extra life", "One more try"),
    ("medkit", "Medkit", "Use it to heal"),
    ("antidote", "Antidote", "Use it as a cure"),
    ("shield", "Shield", "Use it for cover"),
];

const DANGERS: [Topic; 3] = [
    ("poison", "Poison", "Takes 2 health every 4 seconds"),
    ("sleep", "Sleep", "Stops Tommy until he wakes"),
    ("paralysis", "Paralysis", "The same, but for longer"),
];

const GAUGES: [&str; 4] = [
    "Green tube: health",
    "Blue tube: energy for specials",
    "Yellow strip: ready to attack",
    "Slots: special and item",
];

impl App<'_> {
    pub(super) fn help(&mut self, backdrop: &Backdrop) -> Result<(), Closed> {
        let (data, bindings) = (self.content.data(), self.settings.controls.clone());
        let layout = self.layout();
        let hud = World::new(self.content, 0, 0).hud(self.content);
        let scoreboard = scoreboard::build(
            &mut self.display.scratch(),
            self.content,
            &Hud { lives: 0, ..hud },
        );
        let pages: [(&str, Painter); 3] = [
            ("How to play", &|canvas| {
                draw_buttons(canvas, data, &bindings, &layout)
            }),
            ("Things to find", &|canvas| draw_items(canvas, data)),
            ("Staying alive", &|canvas| {
                draw_dangers(canvas, data, &scoreboard)
            }),
        ];
        let count = if data.is_episode() { pages.len() } else { 1 };
        let mut number = 0;
        while let Some(&(heading, draw)) = pages[..count].get(number) {
            let keys = self.hint("Enter: next   Esc: back", "A: next   B: back");
            let page = Page {
                panel: FULL_PANEL,
                heading,
                hint: &format!("Page {} of {count}   {keys}", number + 1),
            };
            self.show_page(backdrop, page, draw)?;
            let button = self.wait_press()?;
            number = match self.menu_input(button) {
                MenuInput::Sideways(step) | MenuInput::Vertical(step) => {
                    wrapped(number, step, count)
                }
                MenuInput::Confirm => number + 1,
                MenuInput::Back => count,
                MenuInput::Other(_) => continue,
            };
            self.effect("menu-move");
        }
        Ok(())
    }
}

fn draw_buttons(canvas: &mut Canvas, data: &DataSet, bindings: &Bindings, layout: &KeyboardLayout) {
    let shortcuts = bindings.shortcuts(layout);
    let entry = |key: Option<_>, effect| {
        key.map_or(String::new(), |key| {
            format!("{}: {effect}  ", layout.label(key))
        })
    };
    let (controls, more) = if data.is_episode() {
        let pause = shortcuts
            .pause
            .map(|key| format!(", {}", layout.label(key)));
        (
            &CONTROLS[..],
            format!("Esc{}: pause  ", pause.unwrap_or_default()),
        )
    } else {
        let letters = entry(shortcuts.pause, "pause") + &entry(shortcuts.warp, "warp");
        (
            &CONTROLS[..CONTROLS_OF_1994],
            format!("Esc: status  {letters}"),
        )
    };
    let saves = "F5: save  F9: load";
    let help = entry(shortcuts.help, "help");
    let last = "F1, F2: score  F11: fullscreen  F12: inspector".to_owned();
    let lines = if data.is_episode() {
        vec![more + &help + saves, last]
    } else {
        vec![more, help + saves, last]
    };
    let y = draw_table(canvas, bindings, layout, controls, None);
    let style = Style::small(SAND).edged();
    for (row, line) in (0..).zip(&lines) {
        canvas.text(line.trim_end(), style, CENTRE, y + 4 + 8 * row);
    }
}

fn draw_items(canvas: &mut Canvas, data: &DataSet) {
    for (column, topics) in (0..).zip(ITEMS.chunks(ITEMS.len() / 2)) {
        for (row, topic) in (0..).zip(topics) {
            draw_topic(canvas, data, topic, LEFT + 153 * column, TOP + 4 + 27 * row);
        }
    }
}

fn draw_dangers(canvas: &mut Canvas, data: &DataSet, scoreboard: &Bitmap) {
    canvas.draw(scoreboard, LEFT, TOP + 2);
    for (row, line) in (0..).zip(GAUGES) {
        canvas.text(
            line,
            Style::PLAIN,
            Align::Left(LEFT + 92),
            TOP + 2 + 11 * row,
        );
    }
    for (row, topic) in (0..).zip(&DANGERS) {
        draw_topic(canvas, data, topic, LEFT + 30, TOP + 60 + 25 * row);
    }
}

/// An episode that has no picture of a thing does not have the thing.
fn draw_topic(canvas: &mut Canvas, data: &DataSet, &(strip, name, effect): &Topic, x: i32, y: i32) {
    let Some(icon) = data.strip(strip).and_then(<[_]>::first) else {
        return;
    };
    let (width, height) = size(&icon.bitmap);
    canvas.draw(
        &icon.bitmap,
        x + (ICON_WIDTH - 4 - width) / 2,
        y + 8 - height / 2,
    );
    canvas.text(name, Style::CHOSEN, Align::Left(x + ICON_WIDTH), y);
    canvas.text(effect, Style::HINT, Align::Left(x + ICON_WIDTH), y + 11);
}
