//! fastgraf.h: each routine turns its C arguments into a call of [`vga_modex::fastgraph`].

mod cycles;
mod drawing;
mod images;
mod input;
mod modes;
mod pages;
mod pictures;
mod speaker;
mod text;
mod world;

use std::cell::Cell;

use vga_modex::fastgraph::{Context, Fastgraph};
use vga_modex::{Closed, Machine};

use crate::process::{OrQuit, Process, Routine, misuse};

pub const MODULES: &[&[Routine]] = &[
    drawing::ROUTINES,
    images::ROUTINES,
    input::ROUTINES,
    modes::ROUTINES,
    pages::ROUTINES,
    pictures::ROUTINES,
    speaker::ROUTINES,
    text::ROUTINES,
    world::ROUTINES,
];

type Attached<'a> = Fastgraph<&'a mut Machine>;

#[derive(Default)]
struct Library {
    context: Context,
    is_mode_set: Cell<bool>,
    /// Holds each bitmap in turn, which saves allocating.
    image_buffer: Cell<Vec<u8>>,
}

/// Fastgraph, once the time of a call has passed.
#[inline]
fn fg<'a>(p: &'a mut Process) -> Attached<'a> {
    p.spend(cycles::CALL);
    p.state::<Library>().context.attach(p.pc)
}

/// Runs a routine that waits or polls.
fn wait<R>(p: &mut Process, body: impl FnOnce(&mut Attached) -> Result<R, Closed>) -> R {
    body(&mut fg(p)).or_quit()
}

/// Fastgraph for a routine that draws, once the processor has done that many cycles of its work.
/// The card takes its own time as the routine goes.
#[inline]
fn draw<'a>(p: &'a mut Process, cycles: u32) -> Attached<'a> {
    let library = p.state::<Library>();
    if !library.is_mode_set.get() && p.pc.vga().is_text() {
        misuse("no video mode is set; call fg_setmode first (with -1 to keep the current mode)");
    }
    p.spend(cycles::DRAWING_CALL + cycles);
    library.context.attach(p.pc)
}

/// A page number; one that is out of range becomes another that does not exist.
#[inline]
fn page(number: i32) -> u8 {
    u8::try_from(number).unwrap_or(u8::MAX)
}

/// Waits and repeat counts below zero mean none.
fn at_least_zero(number: i32) -> u32 {
    number.max(0).cast_unsigned()
}
