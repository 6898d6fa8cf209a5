//! The help pages: the buttons, and for an episode what there is to find and to fear.

use vga_modex::Closed;

use super::App;
use super::controls::draw_table;
use super::help_moves;
use super::menu::{Backdrop, CENTRE, FULL_PANEL, MenuInput, Page, wrapped};
use crate::data::episode::{Ailments, Scoreboard};
use crate::data::{Bitmap, DataSet};
use crate::geometry::area;
use crate::input::{Bindings, CONTROLS, KeyboardLayout};
use crate::view::canvas::{Align, Canvas, size};
use crate::view::colour::SAND;
use crate::view::font::Style;
use crate::view::scoreboard;
use crate::view::strip::Strip;
use crate::world::{Content, Hud, World};

/// The actions that the 1994 game has come first.
const CONTROLS_OF_1994: usize = 7;

const TOP: i32 = FULL_PANEL.min_y + 34;
const LEFT: i32 = FULL_PANEL.min_x + 8;
const ICON_WIDTH: i32 = 28;

/// A strip's name, what it is called, and what it does.
type Topic<'a> = (&'a str, &'a str, &'a str);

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

/// What the ailments do under these rules: each one's strip, name and effect.
fn dangers(rules: &Ailments) -> [(&'static str, &'static str, String); 3] {
    const TICKS_A_SECOND: u32 = 146;
    let interval = match rules.poison_period.div_ceil(TICKS_A_SECOND) {
        1 => "second".to_owned(),
        seconds => format!("{seconds} seconds"),
    };
    let poison = format!("Takes {} health every {interval}", rules.poison_damage);
    let [sleep, paralysis] = match rules.shake_off {
        0 => ["Stops Tommy until he wakes", "The same, but for longer"],
        _ => [
            "Stops Tommy. Tap Jump to wake him",
            "Tap Jump to shake it off",
        ],
    };
    [
        ("poison", "Poison", poison),
        ("sleep", "Sleep", sleep.into()),
        ("paralysis", "Paralysis", paralysis.into()),
    ]
}

/// A picture of the scoreboard, and what its parts mean.
struct Gauges {
    picture: Bitmap,
    legend: [&'static str; 4],
}

impl Gauges {
    fn of(scratch: &mut Canvas, content: &Content) -> Self {
        let hud = World::new(content, 0, 0).hud(content);
        if content.rules().screen.scoreboard == Scoreboard::Panel {
            return Self {
                picture: scoreboard::build(scratch, content, &Hud { lives: 0, ..hud }),
                legend: [
                    "Green tube: health",
                    "Blue tube: energy for specials",
                    "Yellow strip: ready to attack",
                    "Slots: special and item",
                ],
            };
        }
        // The strip is wider than the page, so its bars go over its lives and slots.
        Strip {
            hud: Some(hud),
            words: None,
        }
        .draw(scratch, content);
        let mut picture = Bitmap::blank(82, 42);
        picture.draw(&scratch.read(area(0, 1, 61, 19)), 10, 0);
        picture.draw(&scratch.read(area(62, 1, 82, 19)), 0, 22);
        Self {
            picture,
            legend: [
                "Green bar: health",
                "Blue bar: energy for specials",
                "Yellow line: ready to attack",
                "Lives, special and item",
            ],
        }
    }
}

impl App<'_> {
    pub(super) fn help(&mut self, backdrop: &Backdrop) -> Result<(), Closed> {
        let (data, bindings) = (self.content.data(), self.settings.controls.clone());
        let layout = self.layout();
        let (content, key_names) = (self.content, self.look(1).key_names);
        let gauges = Gauges::of(&mut self.display.scratch(), content);
        let has_moves = !help_moves::lessons(content).is_empty();
        let pages: [(bool, &str, Painter); 4] = [
            (true, "How to play", &|canvas| {
                draw_buttons(canvas, data, &bindings, &layout)
            }),
            (has_moves, "Tommy's moves", &|canvas| {
                help_moves::draw(canvas, content, &key_names)
            }),
            (data.is_episode(), "Things to find", &|canvas| {
                draw_items(canvas, data)
            }),
            (data.is_episode(), "Staying alive", &|canvas| {
                draw_dangers(canvas, content, &gauges)
            }),
        ];
        let pages = Vec::from_iter(pages.into_iter().filter(|&(is_shown, ..)| is_shown));
        let count = pages.len();
        let mut number = 0;
        while let Some(&(_, heading, draw)) = pages.get(number) {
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

fn draw_dangers(canvas: &mut Canvas, content: &Content, gauges: &Gauges) {
    canvas.draw(&gauges.picture, LEFT, TOP + 2);
    for (row, line) in (0..).zip(gauges.legend) {
        canvas.text(
            line,
            Style::PLAIN,
            Align::Left(LEFT + 92),
            TOP + 2 + 11 * row,
        );
    }
    for (row, (strip, name, effect)) in (0..).zip(dangers(&content.rules().ailments)) {
        draw_topic(
            canvas,
            content.data(),
            &(strip, name, &effect),
            LEFT + 30,
            TOP + 60 + 25 * row,
        );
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
