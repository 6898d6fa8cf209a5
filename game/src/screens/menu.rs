//! What all menus share: the picture behind them, their frame, and what buttons do in them.

use std::time::Duration;

use vga_modex::Closed;
use vga_modex::fastgraph::Rect;
use vga_modex::pc::Key;

use super::App;
use crate::data::{Bitmap, Picture};
use crate::game::Game;
use crate::geometry::area;
use crate::input::{Action, Button, Pad};
use crate::video_memory::WINDOW_WIDTH;
use crate::view::canvas::{Align, Canvas};
use crate::view::colour::{BLACK, BRONZE, DEEP_BLUE, NAVY, SKY};
use crate::view::font::Style;
use crate::view::palette::{ColourTable, Filter, Palette};

pub const CENTRE: Align = Align::Centre(WINDOW_WIDTH / 2);

/// The panel of a screen that needs all the room there is.
pub const FULL_PANEL: Rect = area(10, 6, 300, 189);

/// A screen that any button closes ignores those pressed this soon, which were meant for the game.
const INPUT_GUARD_TIME: Duration = Duration::from_millis(500);

/// A still picture to put menus on.
pub struct Backdrop {
    pub picture: Bitmap,
    /// Darkens its colours where a panel covers them.
    pub panel_tint: ColourTable,
}

impl Backdrop {
    /// Also returns the palette to show it in.
    pub fn of(picture: &Picture) -> (Self, Palette) {
        let palette = Palette::of(&picture.palette).with_fixed_colours();
        let backdrop = Self {
            picture: picture.bitmap.clone(),
            panel_tint: palette.filtered(Filter::SMOKE, |_| false),
        };
        (backdrop, palette)
    }
}

/// What a press means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuInput {
    /// Up is -1 and down is 1.
    Vertical(isize),
    /// Left is -1 and right is 1.
    Sideways(isize),
    Confirm,
    Back,
    Other(Button),
}

impl App<'_> {
    /// The game's last picture.
    pub(super) fn capture_backdrop(&mut self, game: &mut Game) -> Result<Backdrop, Closed> {
        game.clear_captions(&mut self.display)?;
        Ok(Backdrop {
            picture: self.display.capture(),
            panel_tint: self.display.smoke(),
        })
    }

    /// Shows a panel with a heading and a hint at its foot, and whatever `draw` puts between.
    pub(super) fn show_page(
        &mut self,
        backdrop: &Backdrop,
        page: Page,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<(), Closed> {
        let Rect { min_y, max_y, .. } = page.panel;
        self.display.show(&backdrop.picture, |canvas| {
            canvas.panel(page.panel, &backdrop.panel_tint);
            canvas.text(page.heading, Style::HEADING, CENTRE, min_y + 6);
            let rule = area(
                page.panel.min_x + 10,
                min_y + 25,
                page.panel.width() - 20,
                2,
            );
            canvas.fill_shaded(rule, &[BRONZE, BLACK]);
            canvas.text(page.hint, Style::HINT, CENTRE, max_y - 11);
            draw(canvas);
        })
    }

    /// The words for a hint that suit what the player has in hand.
    pub(super) fn hint(&self, for_keys: &'static str, for_pad: &'static str) -> &'static str {
        if self.controls.last_was_pad() {
            for_pad
        } else {
            for_keys
        }
    }

    pub(super) fn wait_press(&mut self) -> Result<Button, Closed> {
        loop {
            if let Some(button) = self.wait_press_for(Duration::MAX)? {
                return Ok(button);
            }
        }
    }

    /// The next press, unless `timeout` runs out first.
    pub(super) fn wait_press_for(&mut self, timeout: Duration) -> Result<Option<Button>, Closed> {
        let start = self.display.machine().now();
        loop {
            self.remember_fullscreen();
            // F11 and F12 are the window's.
            let press = self.controls.next_press();
            let press = press.filter(|button| !matches!(button, Button::Key(Key::F11 | Key::F12)));
            if press.is_some() || self.display.machine().now() - start >= timeout {
                return Ok(press);
            }
            self.display.machine().wait_retrace()?;
        }
    }

    /// Lets a moment pass, and forgets what was pressed until then.
    pub(super) fn ignore_early_presses(&mut self) -> Result<(), Closed> {
        self.display.machine().delay(INPUT_GUARD_TIME)?;
        self.controls.forget_presses();
        Ok(())
    }

    /// Arrows, Enter and Esc always work, whatever they are bound to in the game.
    pub(super) fn menu_input(&self, button: Button) -> MenuInput {
        match (button, self.settings.controls.action(button)) {
            (Button::Key(Key::Up) | Button::Pad(Pad::Up), _) => MenuInput::Vertical(-1),
            (Button::Key(Key::Down) | Button::Pad(Pad::Down), _) => MenuInput::Vertical(1),
            (Button::Key(Key::Left) | Button::Pad(Pad::Left), _) => MenuInput::Sideways(-1),
            (Button::Key(Key::Right) | Button::Pad(Pad::Right), _) => MenuInput::Sideways(1),
            (Button::Key(Key::Escape) | Button::Pad(Pad::B), _) => MenuInput::Back,
            (Button::Key(Key::Enter | Key::Space) | Button::Pad(Pad::A | Pad::Start), _)
            | (_, Some(Action::Jump)) => MenuInput::Confirm,
            (_, Some(Action::Up)) => MenuInput::Vertical(-1),
            (_, Some(Action::Down)) => MenuInput::Vertical(1),
            (_, Some(Action::Left)) => MenuInput::Sideways(-1),
            (_, Some(Action::Right)) => MenuInput::Sideways(1),
            _ => MenuInput::Other(button),
        }
    }

    /// Handles a press in a list of `rows`: plays its sound, moves `cursor`, and returns its meaning.
    pub(super) fn navigate(
        &mut self,
        button: Button,
        cursor: &mut usize,
        rows: usize,
    ) -> MenuInput {
        let input = self.menu_input(button);
        match input {
            MenuInput::Vertical(step) => {
                *cursor = wrapped(*cursor, step, rows);
                self.effect("menu-move");
            }
            MenuInput::Confirm | MenuInput::Back => self.effect("menu-select"),
            MenuInput::Sideways(_) | MenuInput::Other(_) => {}
        }
        input
    }

    /// Waits for a press and [navigates](Self::navigate) by it.
    pub(super) fn wait_navigation(
        &mut self,
        cursor: &mut usize,
        rows: usize,
    ) -> Result<MenuInput, Closed> {
        let button = self.wait_press()?;
        Ok(self.navigate(button, cursor, rows))
    }

    pub(super) fn dismissal_hint(&self) -> &'static str {
        self.hint("Press Enter", "Press A")
    }

    /// Waits until the player confirms or goes back.
    pub(super) fn wait_dismissal(&mut self) -> Result<(), Closed> {
        loop {
            let button = self.wait_press()?;
            if matches!(
                self.menu_input(button),
                MenuInput::Confirm | MenuInput::Back
            ) {
                self.effect("menu-select");
                return Ok(());
            }
        }
    }
}

/// The fixed parts of a screen.
#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub panel: Rect,
    pub heading: &'a str,
    pub hint: &'a str,
}

/// `index`, moved by `step` round a ring of `count`.
pub fn wrapped(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count as isize) as usize
}

/// Puts a blue bar behind the line of text at `y` if it `is_chosen`, and returns its style.
pub fn highlight(canvas: &mut Canvas, is_chosen: bool, left: i32, width: i32, y: i32) -> Style {
    if !is_chosen {
        return Style::PLAIN;
    }
    let bar = area(left, y - 2, width, 11);
    canvas.fill_shaded(bar, &[DEEP_BLUE, NAVY, NAVY]);
    canvas.bevel(bar, SKY, BLACK);
    Style::CHOSEN
}

/// Draws `labels` centred in `column`, spread over its height, and highlights one.
pub fn draw_list(canvas: &mut Canvas, column: Rect, labels: &[&str], cursor: usize) {
    let pitch = (column.height() / labels.len() as i32).min(12);
    let top = column.min_y + (column.height() - pitch * labels.len() as i32) / 2 + 2;
    for (row, label) in labels.iter().enumerate() {
        let y = top + pitch * row as i32;
        let style = highlight(canvas, row == cursor, column.min_x, column.width(), y);
        canvas.text(
            label,
            style,
            Align::Centre(column.min_x + column.width() / 2),
            y,
        );
    }
}
