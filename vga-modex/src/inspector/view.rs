//! What the user has chosen to look at.

use super::canvas::Area;
use super::scroll::Scroll;
use super::sheet::share;
use super::wording::Kind;
use crate::pc::frame_record::Stamp;
use crate::vga::{Bytes, PLANES};

/// What the inspector's memory panel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryView {
    /// All four planes, as the beam would show them if the screen were large enough.
    Picture,
    /// Every byte of one plane, from 0 to 3.
    Plane(usize),
}

impl MemoryView {
    /// The picture, then each plane, and round again.
    pub(crate) fn next(self) -> Self {
        match self {
            Self::Picture => Self::Plane(0),
            Self::Plane(plane) if plane < PLANES - 1 => Self::Plane(plane + 1),
            Self::Plane(_) => Self::Picture,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pane {
    Screen,
    Memory,
    Card,
    Log,
    Registers,
    Palette,
    Hex,
}

impl Pane {
    pub const ALL: [(Self, &str); 7] = [
        (Self::Screen, "Screen"),
        (Self::Memory, "Memory"),
        (Self::Card, "Card"),
        (Self::Log, "Log"),
        (Self::Registers, "Registers"),
        (Self::Palette, "Palette"),
        (Self::Hex, "Hex"),
    ];
}

/// How the frame's writes are shown on top of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Overlay {
    Plain,
    /// By how often each byte was written.
    #[default]
    Heat,
    /// By where the beam was.
    Beam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Picture {
    Screen,
    Memory(MemoryView),
}

/// A pixel of the screen, or of memory laid out as a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub picture: Picture,
    pub x: usize,
    pub y: usize,
}

/// Some rows of a picture, stretched over an area of the canvas.
#[derive(Clone, Copy, Debug)]
pub(super) struct Projection {
    pub picture: Picture,
    pub area: Area,
    pub first_row: usize,
    pub size: (usize, usize),
}

impl Projection {
    /// The pixel under a point that is so far into the area.
    pub fn column(&self, x: i32) -> usize {
        share(self.size.0 as i32, 2 * x + 1, 2 * self.area.width) as usize
    }

    pub fn row(&self, y: i32) -> usize {
        self.first_row + share(self.size.1 as i32, 2 * y + 1, 2 * self.area.height) as usize
    }

    pub fn place(&self, (x, y): (i32, i32)) -> Place {
        Place {
            picture: self.picture,
            x: self.column(x - self.area.x),
            y: self.row(y - self.area.y),
        }
    }

    /// Where a pixel is, if this shows it.
    pub fn pixel(&self, place: Place) -> Option<Area> {
        let area = self.cover([place.x as i32, place.y as i32, 1, 1]);
        area.filter(|_| place.picture == self.picture)
    }

    /// Where a rectangle of the picture is, as far as this shows it.
    pub fn cover(&self, [x, y, width, height]: [i32; 4]) -> Option<Area> {
        let span = |start: i64, length: i32, limit: usize| {
            [start, start + i64::from(length)].map(|at| at.clamp(0, limit as i64) as i32)
        };
        let across = span(x.into(), width, self.size.0);
        let down = span(i64::from(y) - self.first_row as i64, height, self.size.1);
        let [left, right] = across.map(|x| share(self.area.width, x, self.size.0 as i32));
        let [top, bottom] = down.map(|y| share(self.area.height, y, self.size.1 as i32));
        let (width, height) = ((right - left).max(1), (bottom - top).max(1));
        (across[0] < across[1] && down[0] < down[1])
            .then(|| Area::new(self.area.x + left, self.area.y + top, width, height))
    }
}

#[derive(Default)]
pub(super) struct View {
    pub overlay: Overlay,
    /// Of those that share a column. `None` is the layout's own first choice.
    pub tab: Option<Pane>,
    pub scrolls: [Scroll; Pane::ALL.len()],
    /// How many frames before the latest.
    pub back: usize,
    pub pinned: Option<Place>,
    pub hovered: Option<Place>,
    /// The write that was asked for by the pinned pixel, whose row of the log is marked.
    pub traced: Option<Stamp>,
    /// Whether the log is yet to scroll to that row.
    pub reveals_mark: bool,
    /// The bytes that the hex pane last scrolled to.
    pub in_hex: Option<Bytes>,
    pub hidden_kinds: Vec<Kind>,
    /// In lower case.
    pub filter: String,
}

impl View {
    pub fn place(&self) -> Option<Place> {
        self.hovered.or(self.pinned)
    }

    pub fn pin(&mut self, place: Option<Place>) {
        (self.pinned, self.traced) = (place, None);
    }
}
