//! The card's I/O ports, and the bits of the two registers that have a port to themselves.
//!
//! Most registers are reached through a pair of ports: the first selects one, and the second reads or
//! writes it. One word written to the first does both.
//!
//! See FreeVGA, "Accessing the VGA Registers" and "External Registers".
//!
//! | Quirk | Shown by |
//! |---|---|
//! | An index can be read back, which lets an interrupt handler restore it | `index-ports.vga` |
//! | Without [`COLOUR_PORTS`] the CRTC and the status port move to 3Bxh | `beam.rs` |

use super::{Layout, Unit, Vga, attribute, crtc, sequencer};

/// The ports to pass on to the card. It answers at 3Cxh, and at either 3Bxh or 3Dxh.
pub const ALL: std::ops::Range<u16> = 0x3B0..0x3E0;

/// Attribute controller index and data in turn; reads back the index.
pub const ATTRIBUTE: u16 = 0x3C0;
/// Reads the selected attribute register.
pub const ATTRIBUTE_READ: u16 = 0x3C1;
/// Writes the miscellaneous output register.
pub const MISC_OUTPUT_WRITE: u16 = 0x3C2;
/// Tells whether the retrace interrupt is pending.
pub const INPUT_STATUS_0: u16 = 0x3C2;
/// Selects a [`sequencer`] register.
pub const SEQUENCER_INDEX: u16 = 0x3C4;
/// The selected sequencer register.
pub const SEQUENCER_DATA: u16 = 0x3C5;
/// ANDed with every pixel on its way into the DAC.
pub const PEL_MASK: u16 = 0x3C6;
/// Selects the DAC entry to read; reads back 3 after that, and 0 after [`DAC_WRITE_INDEX`].
pub const DAC_READ_INDEX: u16 = 0x3C7;
/// Selects the DAC entry to write.
pub const DAC_WRITE_INDEX: u16 = 0x3C8;
/// Red, green and blue in turn, then on to the next entry.
pub const DAC_DATA: u16 = 0x3C9;
/// Reads the miscellaneous output register.
pub const MISC_OUTPUT_READ: u16 = 0x3CC;
/// Selects a [`graphics`](super::graphics) controller register.
pub const GRAPHICS_INDEX: u16 = 0x3CE;
/// The selected graphics controller register.
pub const GRAPHICS_DATA: u16 = 0x3CF;
/// Selects a [`crtc`] register.
pub const CRTC_INDEX: u16 = 0x3D4;
/// The selected CRT controller register.
pub const CRTC_DATA: u16 = 0x3D5;
/// Tells where the beam is. Reading it also resets the [`attribute`] flip-flop.
pub const INPUT_STATUS_1: u16 = 0x3DA;

const FEATURE_CONTROL_READ: u16 = 0x3CA;
const FEATURE_CONTROL_WRITE: u16 = 0x3DA;

/// In [`INPUT_STATUS_1`]: the beam is outside the picture, between lines or between frames.
pub const DISPLAY_IDLE: u8 = 0x01;
/// In [`INPUT_STATUS_1`]: the vertical sync pulse is on.
pub const VERTICAL_RETRACE: u8 = 0x08;

/// In the miscellaneous output register: the CRTC and status ports are at 3Dxh, not 3Bxh.
pub const COLOUR_PORTS: u8 = 0x01;
/// In the miscellaneous output register: the CPU can reach video memory.
pub const RAM_ENABLE: u8 = 0x02;
/// In the miscellaneous output register: the dot clock is 28.322 MHz, not 25.175 MHz.
pub const CLOCK_28_MHZ: u8 = 0x04;
/// In the miscellaneous output register: both sync pulses are negative, which tells the monitor to
/// expect 480 lines.
pub const SYNC_FOR_480_LINES: u8 = 0xC0;

/// In [`INPUT_STATUS_0`]: a retrace has begun since [`crtc::ARM_INTERRUPT`] was set.
pub const INTERRUPT_PENDING: u8 = 0x80;
/// In [`INPUT_STATUS_0`]: a monitor is connected.
const SWITCH_SENSE: u8 = 0x10;

/// What a read gives when no device answers.
pub(crate) const OPEN_BUS: u8 = 0xFF;

impl Vga {
    /// The miscellaneous output register.
    pub fn misc_output(&self) -> u8 {
        self.misc_output
    }

    /// The register that a write to `port` would change, if it is an indexed one.
    pub(crate) fn register_at(&self, port: u16) -> Option<(Unit, u8)> {
        match self.decode(port) {
            SEQUENCER_DATA => Some((Unit::Sequencer, self.sequencer.index)),
            GRAPHICS_DATA => Some((Unit::Graphics, self.graphics.index)),
            CRTC_DATA => Some((Unit::Crtc, self.crtc.index)),
            ATTRIBUTE if self.attribute.expects_data => Some((
                Unit::Attribute,
                self.attribute.registers.index & attribute::INDEX_BITS,
            )),
            _ => None,
        }
    }

    /// Where [`CRTC_INDEX`], [`CRTC_DATA`] or [`INPUT_STATUS_1`] now is: at 3Bxh in the monochrome
    /// modes 07h and 0Fh.
    #[inline]
    pub fn present_port(&self, port: u16) -> u16 {
        self.decode(port)
    }

    /// Swaps the 3Bxh and 3Dxh ranges while the card answers at the monochrome addresses.
    #[inline]
    fn decode(&self, port: u16) -> u16 {
        let is_swapped = self.misc_output & COLOUR_PORTS == 0 && matches!(port >> 4, 0x3B | 0x3D);
        if is_swapped {
            port ^ (0x3B0 ^ 0x3D0)
        } else {
            port
        }
    }

    /// Sets a sequencer, graphics controller or CRTC register: writes `index` to `index_port` and
    /// `value` to the port after it. That is also what `out dx, ax` does, with AL and AH.
    #[inline]
    pub fn set_register(&mut self, index_port: u16, index: u8, value: u8) {
        // Mode X programs set the map mask for every pixel, so that write is short enough to inline.
        if (index_port, index) == (SEQUENCER_INDEX, sequencer::MAP_MASK) {
            self.sequencer.index = index;
            self.set_map_mask(value);
        } else {
            self.write_port(index_port, index);
            self.write_port(index_port.wrapping_add(1), value);
        }
    }

    /// Writes a byte to a port, at the card's [present time](Self::now). A port that is not the
    /// card's is ignored.
    pub fn write_port(&mut self, port: u16, value: u8) {
        match self.decode(port) {
            ATTRIBUTE => {
                let layout = self.layout();
                self.attribute.write(value);
                self.revise_mode_unless_still(layout);
                self.beam.colours_changed();
            }
            MISC_OUTPUT_WRITE => {
                self.misc_output = value;
                self.update_memory_window();
                self.update_timing();
            }
            SEQUENCER_INDEX => self.sequencer.index = value,
            SEQUENCER_DATA => self.write_sequencer(value),
            PEL_MASK => {
                self.dac.pel_mask = value;
                self.beam.colours_changed();
            }
            DAC_READ_INDEX => self.dac.start_reading(value),
            DAC_WRITE_INDEX => self.dac.start_writing(value),
            DAC_DATA => {
                self.dac.write(value);
                self.beam.colours_changed();
            }
            GRAPHICS_INDEX => self.graphics.index = value,
            GRAPHICS_DATA => {
                let layout = self.layout();
                self.graphics.set(self.graphics.index, value);
                self.revise_mode_unless_still(layout);
                self.update_memory_window();
            }
            CRTC_INDEX => self.crtc.index = value,
            CRTC_DATA => {
                self.crtc.write_selected(value);
                self.beam.is_interrupt_pending &= self
                    .crtc
                    .has(crtc::VERTICAL_RETRACE_END, crtc::ARM_INTERRUPT);
                self.update_timing();
            }
            FEATURE_CONTROL_WRITE => self.feature_control = value,
            _ => {}
        }
    }

    fn revise_mode_unless_still(&mut self, layout: Layout) {
        if self.layout() != layout {
            self.revise_mode();
        }
    }

    fn write_sequencer(&mut self, value: u8) {
        self.sequencer.set(self.sequencer.index, value);
        match self.sequencer.index {
            sequencer::CLOCKING_MODE => {
                self.update_timing();
                self.beam.colours_changed();
            }
            sequencer::MAP_MASK => self.set_map_mask(value),
            sequencer::MEMORY_MODE => {
                self.update_memory_window();
                self.revise_mode();
            }
            _ => {}
        }
    }

    /// Reads a port, at the card's [present time](Self::now). One that is not the card's gives FFh.
    #[inline]
    pub fn read_port(&mut self, port: u16) -> u8 {
        match self.decode(port) {
            INPUT_STATUS_1 => {
                self.attribute.expects_data = false;
                self.beam.status()
            }
            ATTRIBUTE => self.attribute.registers.index,
            ATTRIBUTE_READ => self.attribute.read(),
            INPUT_STATUS_0 if self.beam.is_interrupt_pending => SWITCH_SENSE | INTERRUPT_PENDING,
            INPUT_STATUS_0 => SWITCH_SENSE,
            SEQUENCER_INDEX => self.sequencer.index,
            SEQUENCER_DATA => self.sequencer.selected(),
            PEL_MASK => self.dac.pel_mask,
            DAC_READ_INDEX => self.dac.state(),
            DAC_WRITE_INDEX => self.dac.write_index,
            DAC_DATA => self.dac.read(),
            FEATURE_CONTROL_READ => self.feature_control,
            MISC_OUTPUT_READ => self.misc_output,
            GRAPHICS_INDEX => self.graphics.index,
            GRAPHICS_DATA => self.graphics.selected(),
            CRTC_INDEX => self.crtc.index,
            CRTC_DATA => self.crtc.selected(),
            _ => OPEN_BUS,
        }
    }
}
