//! What Fastgraph remembers between calls.
//!
//! Interrupt handlers share this with the program they interrupt, so it is all in cells. A
//! `RefCell` is never borrowed while virtual time passes, since that is when handlers run.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::display::Display;
use super::keyboard::KeyTable;
use super::pages::Pages;
use super::pen::Pen;
use super::speaker::Background;
use super::strokes::StrokeStyle;
use super::text::TextStyle;
use super::transfer::ColourSet;
use super::{Mode, Point, Rect, World};

#[derive(Default)]
pub(super) struct State {
    /// The machine's counts when `display` was last read from the registers.
    pub mode_revision: Cell<u32>,
    pub mode_sets: Cell<u32>,
    pub display: Cell<Display>,
    /// The nearest mode, once asked for, with the BIOS's mode at that time.
    pub nearest_mode: Cell<Option<(u8, Mode)>>,
    /// The mode's number, if it was set by that.
    pub number: Cell<Option<u8>>,
    pub pages: Pages,
    /// The pixel of the visual page that is the screen's top-left.
    pub origin: Cell<Point>,
    pub skips_retrace: Cell<bool>,
    pub pen: Pen,
    pub transparent: Cell<ColourSet>,
    pub text: Cell<TextStyle>,
    /// What pixel runs show in place of a colour.
    pub patterns: RefCell<BTreeMap<u8, u16>>,
    pub world: Cell<World>,
    /// The last place in the world that the cursor was sent to, before rounding.
    pub world_cursor: Cell<(f64, f64)>,
    pub strokes: Cell<StrokeStyle>,
    pub keys: RefCell<KeyTable>,
    /// On the visual page. `None` until the mouse is initialised.
    pub mouse_limits: Cell<Option<Rect>>,
    pub background: RefCell<Option<Background>>,
    /// Ticks of the sped-up timer since one was last passed on to the BIOS.
    pub fast_ticks: Cell<u32>,
}
