//! The drawing API, modelled on the Fastgraph library that many DOS games were written with.
//!
//! Every routine is a method of [`Fastgraph`]. Search this documentation for a Fastgraph name,
//! such as `fg_clpimage`, to find ours.
//!
//! ```
//! use vga_modex::Machine;
//! use vga_modex::fastgraph::{Fastgraph, Mode, Rect};
//!
//! let mut fg = Fastgraph::new(Machine::headless());
//! fg.set_mode(Mode::X320x240);
//! fg.set_page(1);
//! fg.set_colour(14);
//! fg.rect(Rect::with_size((10, 20), 100, 50));
//! fg.set_visual_page(1)?;
//! assert_eq!(fg.machine_mut().vga_mut().scan_now().pixel(10, 20), 14);
//! # Ok::<(), vga_modex::Closed>(())
//! ```
//!
//! # Conventions
//!
//! - A [`Rect`] includes all four of its edges. One whose edges are reversed is empty.
//! - Images and block copies are placed by their **bottom-left** pixel, and [bitmaps](Fastgraph::draw_bitmap)
//!   by their top-left.
//! - Routines that ignore the clip region do plain address arithmetic: past the right edge they
//!   continue on the next row, past the last row on the next page, and past the end of video
//!   memory at its start.
//! - Drawing suits whatever mode the card is in, however it got there, and leaves the card's
//!   registers alone.
//! - Asking about input or the clock takes virtual time, so a loop that polls them ends. Whatever
//!   waits or polls returns [`Closed`](crate::pc::Closed) once the window is gone.

mod backend;
mod bitmaps;
mod blocks;
mod brush;
mod characters;
mod clock;
mod display;
mod dissolve;
mod ellipse;
mod flood;
mod geometry;
mod hook;
mod image;
mod joystick;
mod keyboard;
mod lines;
mod mode;
mod mouse;
mod numbers;
mod page_shape;
mod pages;
mod palette;
mod pen;
mod pictures;
mod polygons;
mod ram_pages;
mod runs;
mod screen;
mod shapes;
#[cfg(all(test, feature = "simd"))]
mod simd_tests;
mod speaker;
mod sprites;
mod state;
mod stroke_font;
mod strokes;
mod surface;
mod text;
mod transfer;
mod tune;
mod world;

use std::borrow::BorrowMut;
use std::rc::Rc;

pub use backend::Operation;
pub use clock::STALL_UNITS_PER_TICK;
pub use geometry::{Point, Rect};
pub use image::{Image, ImageTooShort};
pub use keyboard::Lock;
pub use mode::{Mode, PcxModeError};
pub use numbers::{NoSuchMode, best_mode, pcx_mode, test_mode};
pub use palette::map_rgb;
pub use pictures::{PcxOptions, ShowPcxError};
pub use ram_pages::PageError;
pub use runs::Mask;
pub use speaker::{Repeat, Tone};
pub use strokes::StrokeFonts;
pub use text::Justify;
pub use transfer::Scroll;
pub use world::World;

use crate::pc::Machine;
use state::State;

/// Fastgraph on a [`Machine`], which it owns or (as `Fastgraph<&mut Machine>`) borrows.
pub struct Fastgraph<M = Machine> {
    pc: M,
    state: Rc<State>,
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Starts Fastgraph in whatever video mode the machine is in.
    pub fn new(pc: M) -> Self {
        let state = Rc::default();
        let mut fg = Self { pc, state };
        fg.adopt_mode();
        fg
    }

    /// The machine underneath.
    #[inline]
    pub fn machine(&self) -> &Machine {
        self.pc.borrow()
    }

    /// The machine underneath, for ports, interrupts and everything else Fastgraph leaves out.
    #[inline]
    pub fn machine_mut(&mut self) -> &mut Machine {
        self.pc.borrow_mut()
    }

    /// Gives the machine back. Handlers that Fastgraph installed stay in place.
    pub fn into_inner(self) -> M {
        self.pc
    }

    /// A handle on Fastgraph's state, for an interrupt handler to draw with.
    pub fn context(&self) -> Context {
        Context(Rc::clone(&self.state))
    }
}

/// Fastgraph's state without the machine: mode, pages, colour, cursor and the rest.
///
/// An interrupt handler is given only the machine. With a `Context` it can call any routine, also
/// while the main program waits inside another. As under DOS, the two share one cursor and colour.
///
/// ```
/// use vga_modex::Machine;
/// use vga_modex::fastgraph::{Fastgraph, Mode};
/// use vga_modex::pc::{Handler, vector};
///
/// let mut fg = Fastgraph::new(Machine::headless());
/// fg.set_mode(Mode::X320x200);
/// fg.set_colour(15);
/// let context = fg.context();
/// let handler = Handler::new(move |pc| context.attach(pc).point((5, 5)));
/// fg.machine_mut().set_vector(vector::USER_TIMER, handler);
/// fg.wait_ticks(2)?;
/// assert_eq!(fg.pixel((5, 5)), 15);
/// # Ok::<(), vga_modex::Closed>(())
/// ```
#[derive(Clone, Default)]
pub struct Context(Rc<State>);

impl Context {
    /// Fastgraph with this state, on a borrowed machine.
    #[inline]
    pub fn attach<'pc>(&self, pc: &'pc mut Machine) -> Fastgraph<&'pc mut Machine> {
        let state = Rc::clone(&self.0);
        Fastgraph { pc, state }
    }
}
