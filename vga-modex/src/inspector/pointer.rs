//! What a mouse or a finger does on the inspector's picture.

use super::canvas::Area;
use super::sheet::{Target, share};
use super::view::Pane;
use super::{Command, Inspector};

/// A press that strays further than this is a drag, and no click.
const CLICK_SLACK: i32 = 6;

/// What a mouse or a finger has done. Places are pixels of the inspector's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// It is here now.
    Move(i32, i32),
    /// The main button has gone down, or the finger has landed.
    Down,
    /// It has come up again.
    Up,
    /// The wheel has turned by this many lines, positive towards the end.
    Wheel(i32),
}

pub(super) struct Press {
    at: (i32, i32),
    /// What was there, since the picture may change under a press.
    on: Option<(Area, Target)>,
    /// The pane that a drag scrolls, and how far it was scrolled then.
    pane: Option<(Pane, i32)>,
    has_strayed: bool,
}

impl Inspector {
    pub(super) fn under_pointer(&self) -> impl Iterator<Item = &(Area, Target)> {
        let is_under =
            |(area, _): &&(Area, Target)| self.pointer.is_some_and(|at| area.contains(at));
        self.targets.iter().rev().filter(is_under)
    }

    fn pane_under_pointer(&self) -> Option<Pane> {
        self.under_pointer().find_map(|(_, target)| match target {
            Target::Pane(pane) => Some(*pane),
            _ => None,
        })
    }

    /// Gives the command of a button that was clicked.
    pub(super) fn follow_pointer(&mut self, event: Pointer) -> Option<Command> {
        match event {
            Pointer::Move(x, y) => {
                self.pointer = Some((x, y));
                let hovered = match self.under_pointer().next() {
                    Some((_, Target::Picture(projection))) => Some(projection.place((x, y))),
                    _ => None,
                };
                self.choices.hovered = hovered;
            }
            Pointer::Down if self.press.is_none() => {
                let offset = |pane: Pane| (pane, self.choices.scrolls[pane as usize].offset());
                let on = self.under_pointer().next().cloned();
                self.press = Some(Press {
                    at: self.pointer?,
                    on,
                    pane: self.pane_under_pointer().map(offset),
                    has_strayed: false,
                });
            }
            Pointer::Down => {}
            Pointer::Up => {
                let press = self.press.take().filter(|press| !press.has_strayed)?;
                if let Some((_, Target::Button(command, _))) = press.on {
                    return Some(command);
                }
            }
            Pointer::Wheel(lines) => self.scroll(self.pane_under_pointer()?, lines),
        }
        self.drag();
        None
    }

    pub(super) fn scroll(&mut self, pane: Pane, lines: i32) {
        let scroll = &mut self.choices.scrolls[pane as usize];
        let distance = lines.saturating_mul(self.canvas.line_height);
        scroll.move_to(scroll.offset().saturating_add(distance));
    }

    fn drag(&mut self) {
        let (Some(press), Some((x, y))) = (&mut self.press, self.pointer) else {
            return;
        };
        let distance = x.abs_diff(press.at.0).max(y.abs_diff(press.at.1));
        press.has_strayed |= distance > self.canvas.scaled(CLICK_SLACK) as u32;
        let view = &mut self.choices;
        match (&press.on, press.pane) {
            (Some((_, Target::Picture(_))), _) => view.pin(view.place()),
            (&Some((track, Target::ScrollBar(pane, height))), _) => {
                let down = y.clamp(track.y, track.bottom()) - track.y;
                let middle = share(height, down, track.height);
                view.scrolls[pane as usize].move_to(middle - track.height / 2);
            }
            (_, Some((pane, offset))) if press.has_strayed => {
                let offset = offset.saturating_add(press.at.1.saturating_sub(y));
                view.scrolls[pane as usize].move_to(offset);
            }
            _ => {}
        }
    }
}
