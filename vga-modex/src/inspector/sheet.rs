//! Text, buttons and scrolling on the canvas, and a note of what each place does when clicked.

use super::Command;
use super::canvas::{Area, Canvas, ink};
use super::facts::Fact;
use super::scroll::Scroll;
use super::view::{Pane, Projection};

const BUTTON_GAP: i32 = 3;
const BUTTON_PADDING: i32 = 6;

/// What a part of the picture is to the pointer.
#[derive(Clone, Debug)]
pub(super) enum Target {
    /// With a line that explains it.
    Button(Command, String),
    Picture(Projection),
    /// A line that explains something which takes no clicks.
    Note(String),
    Pane(Pane),
    /// With the height of what the pane holds.
    ScrollBar(Pane, i32),
}

pub(super) struct Sheet<'a> {
    pub canvas: &'a mut Canvas,
    /// Later ones lie on top.
    pub targets: &'a mut Vec<(Area, Target)>,
    pub pointer: Option<(i32, i32)>,
    /// Whether buttons are made for fingers.
    pub is_narrow: bool,
    /// The strip that is being filled. Its top moves down as it is.
    pub room: Area,
}

/// A table's rows.
pub(super) struct Rows {
    pub count: usize,
    pub height: i32,
    /// One to scroll to the middle.
    pub revealed: Option<usize>,
}

pub(super) struct Button {
    pub label: String,
    /// Shown faintly after the label.
    pub note: String,
    pub colour: u32,
    pub is_on: bool,
    pub command: Command,
    pub hint: String,
}

impl Button {
    pub fn new(label: impl Into<String>, command: Command, hint: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            note: String::new(),
            colour: ink::TEXT,
            is_on: false,
            command,
            hint: hint.into(),
        }
    }

    pub fn on(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        let note = note.into();
        Self { note, ..self }
    }

    pub fn coloured(self, colour: u32) -> Self {
        Self { colour, ..self }
    }
}

impl Sheet<'_> {
    pub fn scaled(&self, length: i32) -> i32 {
        self.canvas.scaled(length)
    }

    /// Takes the next `height` pixels, which may be past the bottom.
    pub fn take(&mut self, height: i32) -> Area {
        let strip = Area::new(self.room.x, self.room.y, self.room.width, height);
        self.room = Area::new(
            strip.x,
            strip.bottom(),
            strip.width,
            self.room.height - height,
        );
        strip
    }

    pub fn skip(&mut self, length: i32) {
        self.take(self.scaled(length));
    }

    pub fn characters_across(&self) -> usize {
        (self.room.width / self.canvas.character_width) as usize
    }

    /// Says whether the pointer is on it.
    pub fn target(&mut self, area: Area, target: Target) -> bool {
        let area = area.within(self.canvas.clip);
        if area.width > 0 && area.height > 0 {
            self.targets.push((area, target));
        }
        self.pointer.is_some_and(|at| area.contains(at))
    }

    /// It lies under everything, so that the pointer still reaches what is there.
    pub fn note(&mut self, area: Area, text: String) {
        self.targets
            .insert(0, (area.within(self.canvas.clip), Target::Note(text)));
    }

    pub fn heading(&mut self, title: &str) {
        let strip = self.take(self.canvas.line_height + self.scaled(3));
        let end = self.canvas.text(strip.x, strip.y, title, ink::HEADING) + self.scaled(6);
        let middle = strip.y + self.canvas.line_height / 2;
        let rule = Area::new(end, middle, strip.right() - end, self.scaled(1));
        self.canvas.fill(rule, ink::RAISED);
    }

    /// A heading with buttons at its far end.
    pub fn heading_with<const COUNT: usize>(&mut self, title: &str, buttons: [Button; COUNT]) {
        let width =
            |it: &Button| self.canvas.text_width(&it.label) + 2 * self.scaled(BUTTON_PADDING);
        let gaps = (COUNT as i32 - 1) * self.scaled(BUTTON_GAP);
        let (whole, width) = (self.room, buttons.iter().map(width).sum::<i32>() + gaps);
        self.take((self.button_height() - self.canvas.line_height) / 2);
        self.room.width -= width + self.scaled(6);
        self.heading(title);
        self.room = Area::new(whole.right() - width, whole.y, width, whole.height);
        self.buttons(buttons);
        (self.room.x, self.room.width) = (whole.x, whole.width);
    }

    pub fn button_height(&self) -> i32 {
        self.scaled(if self.is_narrow { 32 } else { 22 })
    }

    /// A row of buttons, which runs on to further rows. Gives the room beside the last one.
    pub fn buttons(&mut self, buttons: impl IntoIterator<Item = Button>) -> Area {
        let (height, gap, padding) = (
            self.button_height(),
            self.scaled(BUTTON_GAP),
            self.scaled(BUTTON_PADDING),
        );
        let mut row = self.take(height + gap);
        for button in buttons {
            let space = if button.note.is_empty() { "" } else { " " };
            let note = format!("{space}{}", button.note);
            let text_width = self.canvas.text_width(&button.label) + self.canvas.text_width(&note);
            let width = (text_width + 2 * padding).max(height);
            if width > row.width && row.x > self.room.x {
                row = self.take(height + gap);
            }
            let area = Area::new(row.take_left(width + gap).x, row.y, width, height);
            let is_hovered = self.target(area, Target::Button(button.command, button.hint));
            let (ground, label_ink, note_ink) = match (button.is_on, is_hovered) {
                (true, _) => (ink::HEADING, ink::BACKGROUND, ink::HOVERED),
                (false, true) => (ink::HOVERED, button.colour, ink::TEXT),
                (false, false) => (ink::RAISED, button.colour, ink::FAINT),
            };
            self.canvas.plate(area, ground);
            let x = area.x + (width - text_width) / 2;
            let y = area.y + (height - self.canvas.line_height) / 2;
            let x = self.canvas.text(x, y, &button.label, label_ink);
            self.canvas.text(x, y, &note, note_ink);
        }
        Area::new(row.x, row.y, row.width, height)
    }

    /// Labels in a column of their own, and the rest wrapped beside them.
    pub fn facts(&mut self, facts: &[Fact]) {
        let labels = facts.iter().map(|fact| fact.label.len());
        let indent = labels.max().filter(|&it| it > 0).map_or(0, |it| it + 1);
        let across = self.characters_across().saturating_sub(indent).max(1);
        for fact in facts {
            for (number, parts) in fact.wrapped(across).iter().enumerate() {
                let line = self.take(self.canvas.line_height);
                if number == 0 {
                    self.canvas.text(line.x, line.y, fact.label, ink::FAINT);
                }
                let mut x = line.x + indent as i32 * self.canvas.character_width;
                for (colour, text) in parts {
                    x = self.canvas.text(x, line.y, text, *colour);
                }
            }
        }
    }

    /// The strip above a table.
    pub fn titles(&mut self, left: &str, right: &str) {
        let strip = self.take(self.canvas.line_height);
        self.canvas.fill(strip, ink::RAISED);
        self.canvas.text(strip.x, strip.y, left, ink::FAINT);
        let x = strip.right() - self.canvas.text_width(right);
        self.canvas.text(x, strip.y, right, ink::FAINT);
        self.skip(2);
    }

    /// Fills the room with a long table. `draw` gets the number and the area of each row in sight.
    pub fn rows(
        &mut self,
        pane: Pane,
        scroll: &mut Scroll,
        rows: Rows,
        mut draw: impl FnMut(&mut Self, usize, Area),
    ) {
        let Rows {
            count,
            height,
            revealed,
        } = rows;
        let fitting = self.room.height / height;
        self.room.height = fitting * height;
        scroll.set_limit((count as i32 - fitting) * height);
        if let Some(row) = revealed {
            scroll.move_to((row as i32 - fitting / 2) * height);
        }
        let first = (scroll.offset() / height) as usize;
        self.scrolling(pane, scroll, |sheet| {
            let all = sheet.take(count as i32 * height);
            for row in (first..count).take(fitting as usize + 1) {
                draw(
                    sheet,
                    row,
                    Area::new(all.x, all.y + row as i32 * height, all.width, height),
                );
            }
        });
    }

    /// Fills the room with what `draw` makes, moved up by `scroll`, which is kept within it.
    pub fn scrolling(&mut self, pane: Pane, scroll: &mut Scroll, draw: impl FnOnce(&mut Self)) {
        let (area, outer_clip) = (self.room, self.canvas.clip);
        self.canvas.clip = area.inset(-self.scaled(MARGIN), 0).within(outer_clip);
        self.target(self.canvas.clip, Target::Pane(pane));
        let top = area.y - scroll.offset();
        self.room.y = top;
        draw(self);
        let height = self.room.y - top;
        scroll.set_limit(height - area.height);
        if height > area.height {
            let track = Area::new(area.right(), area.y, self.scaled(MARGIN), area.height);
            self.target(track, Target::ScrollBar(pane, height));
            let length = share(area.height, area.height, height).max(self.scaled(24));
            let down = share(area.height - length, scroll.offset(), height - area.height);
            let thumb = Area::new(track.x, track.y + down, track.width, length);
            self.canvas
                .plate(thumb.inset(self.scaled(2), 0), ink::FAINT);
        }
        self.canvas.clip = outer_clip;
    }
}

/// Between a panel's edge and what it holds.
pub(super) const MARGIN: i32 = 8;

/// `length` times `part` over `whole`.
pub(super) fn share(length: i32, part: i32, whole: i32) -> i32 {
    (i64::from(length) * i64::from(part) / i64::from(whole.max(1))) as i32
}
