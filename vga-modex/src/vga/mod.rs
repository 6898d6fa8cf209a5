//! The card: four planes of memory, the five units that surround them, and the beam.
//!
//! ```text
//!  CPU ──► graphics controller ──► planes 0-3 ──► attribute controller ──► DAC ──► monitor
//!            ▲ latches               ▲   ▲
//!                            sequencer   CRT controller
//!                           (map mask)   (addresses and timing)
//! ```
//!
//! Nothing here knows a mode number. Mode X, split screens and modes that nobody has named all
//! follow from the register values. Programs reach a [`Vga`] through a
//! [`Machine`](crate::Machine), which supplies the clock.

pub mod attribute;
mod beam;
mod characters;
pub mod crtc;
mod dac;
mod frame;
pub mod graphics;
mod layout;
mod memory;
pub mod port;
mod raster;
mod registers;
mod scan_out;
pub mod sequencer;
mod surface;
mod timing;

pub use beam::BeamPosition;
pub(crate) use characters::{FONT_PLANE, GLYPH_BYTES, font_address};
pub use dac::Rgb;
pub(crate) use dac::STANDARD_COLOURS;
pub use frame::{Frame, ScanLine};
pub use layout::{Layout, chained_index};
pub(crate) use layout::{gather_bits, spread_bits};
pub use memory::{MEMORY_BYTES, PLANE_BYTES, PLANES};
pub use registers::{RegisterInfo, Unit};
pub use timing::Timing;

use attribute::Attribute;
use beam::Beam;
use crtc::Crtc;
use dac::Dac;
use graphics::Graphics;
use memory::Memory;
use sequencer::Sequencer;

/// A VGA card. Its whole state is plain data, so a clone is a snapshot.
#[derive(Clone)]
pub struct Vga {
    memory: Memory,
    misc_output: u8,
    feature_control: u8,
    sequencer: Sequencer,
    graphics: Graphics,
    crtc: Crtc,
    attribute: Attribute,
    dac: Dac,
    beam: Beam,
}

impl Vga {
    /// A card at power-on: every register is zero until the BIOS sets a mode.
    pub(crate) fn new() -> Self {
        Self {
            memory: Memory::new(),
            misc_output: 0,
            feature_control: 0,
            sequencer: Sequencer::new(),
            graphics: Graphics::new(),
            crtc: Crtc::new(),
            attribute: Attribute::new(),
            dac: Dac::new(),
            beam: Beam::default(),
        }
    }

    /// The 256 colours in the DAC.
    pub fn palette(&self) -> &[Rgb; 256] {
        self.dac.entries()
    }
}
