//! The options menu. Every change takes effect, and is kept, at once.

use std::time::Duration;

use vga_modex::Closed;

use super::App;
use super::menu::{Backdrop, CENTRE, MenuInput, Page, highlight};
use crate::geometry::area;
use crate::input::Button;
use crate::profile::{FULL_VOLUME, Settings};
use crate::view::canvas::{Align, Canvas};
use crate::view::colour::{CYAN, SKY, WHITE};
use crate::view::font::Style;
use crate::world::Content;
use crate::world::Gauge;

const PAGE_TOP: i32 = 14;
const LEFT: i32 = 58;
const WIDTH: i32 = 204;
const TOP: i32 = PAGE_TOP + 34;
const PITCH: i32 = 12;
const VOLUME_STEP: u8 = 10;

#[derive(Clone, Copy)]
enum Row {
    Music,
    Effects,
    SmoothMotion,
    IntegerScaling,
    ScanLines,
    Fullscreen,
    Flashing,
    Controls,
    Back,
}

#[rustfmt::skip]
const ROWS: [(Row, &str, &str); 9] = [
    (Row::Music, "Music", "How loud the songs are"),
    (Row::Effects, "Effects", "How loud everything else is"),
    (Row::SmoothMotion, "Smooth motion", "70 pictures a second, not 35"),
    (Row::IntegerScaling, "Integer scaling", "Even pixels, with a margin"),
    (Row::ScanLines, "Scan lines", "The look of a picture tube"),
    (Row::Fullscreen, "Fullscreen", "F11 does this at any time"),
    (Row::Flashing, "Flashing", "Blinking and cycling colours"),
    (Row::Controls, "Keys and gamepad...", "Choose your own buttons"),
    (Row::Back, "Back", ""),
];

/// What a row changes.
enum Setting<'a> {
    Volume(&'a mut u8),
    Switch(&'a mut bool),
    None,
}

impl Row {
    fn setting<'a>(self, settings: &'a mut Settings, content: &Content) -> Setting<'a> {
        match self {
            Self::Music => Setting::Volume(&mut settings.music_volume),
            Self::Effects => Setting::Volume(&mut settings.effects_volume),
            Self::SmoothMotion => Setting::Switch(settings.smooth_motion(content.data())),
            Self::IntegerScaling => Setting::Switch(&mut settings.integer_scaling),
            Self::ScanLines => Setting::Switch(&mut settings.scan_lines),
            Self::Fullscreen => Setting::Switch(&mut settings.fullscreen),
            Self::Flashing => Setting::Switch(&mut settings.flashing),
            Self::Controls | Self::Back => Setting::None,
        }
    }
}

impl App<'_> {
    pub(super) fn options(&mut self, backdrop: &Backdrop) -> Result<(), Closed> {
        let mut cursor = 0;
        loop {
            self.show_options(backdrop, cursor)?;
            let Some(button) = self.wait_press_or_fullscreen()? else {
                continue;
            };
            match (
                self.navigate(button, &mut cursor, ROWS.len()),
                ROWS[cursor].0,
            ) {
                (MenuInput::Back, _) | (MenuInput::Confirm, Row::Back) => return Ok(()),
                (MenuInput::Confirm, Row::Controls) => self.controls_menu(backdrop)?,
                (MenuInput::Confirm, row) => self.adjust(row, 0),
                (MenuInput::Sideways(step), row) => self.adjust(row, step as i8),
                _ => {}
            }
        }
    }

    /// The next press, unless fullscreen changes first.
    fn wait_press_or_fullscreen(&mut self) -> Result<Option<Button>, Closed> {
        let was_fullscreen = self.settings.fullscreen;
        loop {
            let press = self.wait_press_for(Duration::from_millis(1))?;
            if press.is_some() || self.settings.fullscreen != was_fullscreen {
                return Ok(press);
            }
        }
    }

    /// Keeps a change that the player has made with F11, or through the desktop.
    pub(super) fn remember_fullscreen(&mut self) {
        let is_on = self.display.machine().monitor().fullscreen;
        if is_on != self.settings.fullscreen {
            self.change_settings(|settings| settings.fullscreen = is_on);
        }
    }

    fn adjust(&mut self, row: Row, steps: i8) {
        let content = self.content;
        // The stored file gets the new value, not the step: another game may have changed it too.
        let (volume, is_on) = match row.setting(&mut self.settings, content) {
            Setting::Volume(volume) => (
                volume.saturating_add_signed(steps * VOLUME_STEP as i8),
                false,
            ),
            Setting::Switch(is_on) => (0, !*is_on),
            Setting::None => return,
        };
        self.change_settings(|settings| match row.setting(settings, content) {
            Setting::Volume(setting) => *setting = volume.min(FULL_VOLUME),
            Setting::Switch(setting) => *setting = is_on,
            Setting::None => {}
        });
        self.effect("menu-move");
    }

    fn show_options(&mut self, backdrop: &Backdrop, cursor: usize) -> Result<(), Closed> {
        let page = Page {
            panel: area(LEFT - 8, PAGE_TOP, WIDTH + 16, 168),
            heading: "Options",
            hint: self.hint(
                "Arrows: change   Esc: back",
                "Left, right: change   B: back",
            ),
        };
        let warning = self.profile.take_warning();
        let (content, mut settings) = (self.content, self.settings.clone());
        self.show_page(backdrop, page, |canvas| {
            let mut y = TOP;
            for (index, (row, label, _)) in ROWS.into_iter().enumerate() {
                let style = highlight(canvas, index == cursor, LEFT, WIDTH, y);
                canvas.text(label, style, Align::Left(LEFT + 6), y);
                draw_setting(canvas, &row.setting(&mut settings, content), y);
                y += PITCH;
            }
            let advice = warning.as_deref().unwrap_or(ROWS[cursor].2);
            canvas.text(advice, Style::FAINT, CENTRE, y + 2);
        })
    }
}

fn draw_setting(canvas: &mut Canvas, setting: &Setting, y: i32) {
    const SLIDER_WIDTH: i32 = 80;
    let right = LEFT + WIDTH - 7;
    match setting {
        Setting::Volume(volume) => {
            let gauge = Gauge {
                value: (**volume).into(),
                full: FULL_VOLUME.into(),
            };
            let slider = area(right + 1 - SLIDER_WIDTH, y + 1, SLIDER_WIDTH, 5);
            canvas.bar(slider, gauge, &[WHITE, CYAN, CYAN, SKY, SKY]);
        }
        Setting::Switch(true) => canvas.text("On", Style::VALUE, Align::Right(right), y),
        Setting::Switch(false) => canvas.text("Off", Style::FAINT, Align::Right(right), y),
        Setting::None => {}
    }
}
