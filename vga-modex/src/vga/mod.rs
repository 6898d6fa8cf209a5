//! The card: four planes of memory, the five units that surround them, and the beam.
//!
//! ```text
//!  CPU ──► graphics controller ──► planes 0-3 ──► attribute controller ──► DAC ──► monitor
//!            ▲ latches               ▲   ▲
//!                            sequencer   CRT controller
//!                           (map mask)   (addresses and timing)
//! ```
//!
//! Only the BIOS's tables know a mode number. Mode X, split screens and modes that nobody has named
//! all follow from the register values.
//!
//! A [`Vga`] needs nothing else of this crate. A [`Machine`](crate::Machine) is one of its clients,
//! and an emulator of your own can be another.
//!
//! # Sources
//!
//! No real card was measured. Each module says where its unit is described, by these short names:
//!
//! | Name | Source |
//! |---|---|
//! | IBM | IBM, *VGA Programming Model*, which divides the card into these units. It calls a plane a "map", hence "map mask" |
//! | FreeVGA | J. D. Neal, *Hardware Level VGA and SVGA Video Programming Information*, by page title |
//! | Abrash | Michael Abrash, *Graphics Programming Black Book*, by chapter |
//!
//! A quirk names what shows it. `NAME.vga` is a [register script](crate::register_script) in
//! `tests/register_scripts/cases`, whose results were recorded from other emulators. `FILE.rs` is in
//! `tests/hardware`. `docs/hardware.md` lists what is left out, and where real cards differ.

pub mod attribute;
mod beam;
mod blanking;
mod characters;
pub mod crtc;
mod dac;
pub mod font;
mod frame;
pub mod graphics;
mod layout;
mod look_up;
mod memory;
mod mode_set;
mod modes;
mod palettes;
pub mod port;
mod raster;
mod registers;
mod scan_out;
pub mod sequencer;
mod sources;
mod surface;
mod timing;
mod unchained;

pub use beam::BeamPosition;
pub(crate) use beam::nanoseconds;
pub(crate) use characters::{FONT_PLANE, GLYPH_BYTES};
pub use dac::Rgb;
pub(crate) use dac::STANDARD_COLOURS;
pub use frame::{Frame, ScanLine};
pub(crate) use layout::{BitField, gather_bits, spread_bits};
pub use layout::{Layout, chained_index};
pub use memory::{ADDRESSES, MEMORY_BYTES, PLANE_BYTES, PLANES};
pub(crate) use mode_set::ModeSet;
pub use mode_set::UnknownMode;
pub(crate) use modes::TextLines;
pub use registers::{RegisterInfo, Unit};
pub(crate) use scan_out::Source;
pub(crate) use sources::Bytes;
pub use timing::Timing;
pub(crate) use unchained::PortOut;
pub use unchained::Unchained;

use attribute::Attribute;
use beam::Beam;
use crtc::Crtc;
use dac::Dac;
use graphics::Graphics;
use memory::Memory;
use sequencer::Sequencer;

/// A VGA card. Its whole state is plain data, so a clone is a snapshot.
///
/// It has no clock, and charges nothing for an access. An emulator gives it three things, and takes
/// one:
///
/// | | Methods |
/// |---|---|
/// | Accesses to [`port::ALL`] | [`read_port`](Self::read_port), [`write_port`](Self::write_port) |
/// | Accesses to [`ADDRESSES`] | [`read_memory`](Self::read_memory), [`write_memory`](Self::write_memory) |
/// | Time | [`advance_to_ns`](Self::advance_to_ns), [`advance`](Self::advance) |
/// | The picture | [`frame`](Self::frame), which is new whenever [`retrace_count`](Self::retrace_count) has changed |
///
/// A wider access is one for each byte, from the lowest. Give the card the time before each access,
/// and tears and copper bars come out right; once a frame is enough for a program that does not
/// watch the beam. The `embed` example is a whole client. An emulator with an interrupt controller
/// also asks [`take_interrupt`](Self::take_interrupt) after each retrace.
///
/// ```
/// use vga_modex::vga::{Vga, port};
///
/// let mut vga = Vga::in_mode(0x13)?; // or let your own video BIOS set it through the ports
/// vga.write_memory(0xA0000 + 320 * 100 + 160, 1);
/// vga.write_port(port::DAC_WRITE_INDEX, 1);
/// for component in [63, 32, 0] {
///     vga.write_port(port::DAC_DATA, component);
/// }
///
/// // The guest polls for retrace, at 40 cycles of a 25 MHz CPU a turn.
/// let mut cycles = 0;
/// while vga.read_port(port::INPUT_STATUS_1) & port::VERTICAL_RETRACE == 0 {
///     cycles += 40;
///     vga.advance_to_ns(cycles * 1000 / 25);
/// }
/// assert_eq!((vga.retrace_count(), vga.now().as_millis()), (1, 14));
///
/// let frame = vga.frame();
/// let mut texture = vec![0; 4 * frame.width() * frame.height()];
/// frame.write_rgba(&mut texture);
/// assert_eq!(frame.pixel(160, 100), 1);
/// assert_eq!(texture[4 * (320 * 100 + 160)..][..4], [255, 130, 0, 255]);
/// # Ok::<(), vga_modex::vga::UnknownMode>(())
/// ```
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
    mode_revision: u32,
}

impl Vga {
    /// A card as the BIOS leaves it at power-on: in text mode 03h, at time zero.
    pub fn new() -> Self {
        let mut vga = Self::before_any_mode();
        vga.enter_mode(ModeSet::TEXT, Self::write_port);
        vga
    }

    /// A card in one of the BIOS modes of [`set_mode`](Self::set_mode), at time zero.
    ///
    /// # Errors
    /// [`UnknownMode`] for anything but 00h to 07h and 0Dh to 13h.
    pub fn in_mode(number: u8) -> Result<Self, UnknownMode> {
        let mut vga = Self::before_any_mode();
        vga.set_mode(number).map(|()| vga)
    }

    /// Every register is zero.
    pub(crate) fn before_any_mode() -> Self {
        let mut vga = Self {
            memory: Memory::new(),
            misc_output: 0,
            feature_control: 0,
            sequencer: Sequencer::new(),
            graphics: Graphics::new(),
            crtc: Crtc::new(),
            attribute: Attribute::new(),
            dac: Dac::new(),
            beam: Beam::default(),
            mode_revision: 0,
        };
        vga.update_timing();
        vga.restart_beam();
        vga
    }

    /// Never 0, and changes whenever the layout, the size or the addressing of the picture may have.
    #[inline]
    pub(crate) fn mode_revision(&self) -> u32 {
        self.mode_revision
    }

    /// Moves [`Self::mode_revision`] on from `earlier`.
    pub(crate) fn revise_mode_after(&mut self, earlier: u32) {
        self.mode_revision = earlier.wrapping_add(1).max(1);
    }

    fn revise_mode(&mut self) {
        self.revise_mode_after(self.mode_revision);
    }

    /// The 256 colours in the DAC.
    pub fn palette(&self) -> &[Rgb; 256] {
        self.dac.entries()
    }

    /// The DAC entry that shows one of 16 colours.
    pub(crate) fn dac_index(&self, colour: u8) -> u8 {
        self.attribute.dac_index(colour)
    }
}

impl Default for Vga {
    fn default() -> Self {
        Self::new()
    }
}

/// Shows the registers and the beam, and leaves out the 256 KiB of memory.
impl std::fmt::Debug for Vga {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Vga")
            .field("now", &self.now())
            .field("beam", &self.beam_position())
            .field("layout", &self.layout())
            .field("screen_size", &self.screen_size())
            .field("misc_output", &format_args!("{:02X}", self.misc_output))
            .field("sequencer", &self.sequencer)
            .field("graphics", &self.graphics)
            .field("crtc", &self.crtc)
            .field("attribute", &self.attribute.registers)
            .field("latches", &format_args!("{:02X?}", self.latches()))
            .finish_non_exhaustive()
    }
}
