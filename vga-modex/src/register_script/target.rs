//! What a script can run on.

use crate::pc::{Closed, Machine};
use crate::vga::{UnknownMode, Vga, port};

/// A card, alone or in a [`Machine`]. The methods are the machine's.
pub trait Target {
    /// The card.
    fn vga(&self) -> &Vga;
    /// Sets a BIOS mode.
    fn set_video_mode(&mut self, number: u8) -> Result<(), UnknownMode>;
    /// Writes a byte to a port.
    fn outb(&mut self, port: u16, value: u8);
    /// Writes the low byte to `port` and the high byte to the next.
    fn outw(&mut self, port: u16, value: u16);
    /// Reads a port.
    fn inb(&mut self, port: u16) -> Result<u8, Closed>;
    /// Writes memory.
    fn poke(&mut self, address: u32, value: u8);
    /// Reads memory.
    fn peek(&mut self, address: u32) -> u8;
    /// Waits for the next vertical retrace to begin.
    fn wait_retrace(&mut self) -> Result<(), Closed>;

    /// The PC around the card, if there is one. Timing and interrupts need it.
    fn machine(&mut self) -> Option<&mut Machine> {
        None
    }

    /// Waits for retrace as a program does, at the status port, which also resets the attribute
    /// flip-flop.
    fn poll_for_retrace(&mut self) -> Result<(), Closed> {
        self.inb(self.vga().present_port(port::INPUT_STATUS_1))?;
        self.wait_retrace()
    }

    /// Waits for one retrace to latch the start address, and the next to end a whole frame drawn
    /// from it.
    fn let_display_settle(&mut self) -> Result<(), Closed> {
        self.poll_for_retrace()?;
        self.poll_for_retrace()
    }
}

/// Time passes only in the waits.
impl Target for Vga {
    fn vga(&self) -> &Vga {
        self
    }

    fn set_video_mode(&mut self, number: u8) -> Result<(), UnknownMode> {
        self.set_mode(number)
    }

    fn outb(&mut self, port: u16, value: u8) {
        self.write_port(port, value);
    }

    fn outw(&mut self, port: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.set_register(port, low, high);
    }

    fn inb(&mut self, port: u16) -> Result<u8, Closed> {
        Ok(self.read_port(port))
    }

    fn poke(&mut self, address: u32, value: u8) {
        self.write_memory(address, value);
    }

    fn peek(&mut self, address: u32) -> u8 {
        self.read_memory(address)
    }

    fn wait_retrace(&mut self) -> Result<(), Closed> {
        self.next_frame();
        Ok(())
    }
}

impl Target for Machine {
    fn machine(&mut self) -> Option<&mut Machine> {
        Some(self)
    }

    fn vga(&self) -> &Vga {
        Machine::vga(self)
    }

    fn set_video_mode(&mut self, number: u8) -> Result<(), UnknownMode> {
        Machine::set_video_mode(self, number)
    }

    fn outb(&mut self, port: u16, value: u8) {
        Machine::outb(self, port, value);
    }

    fn outw(&mut self, port: u16, value: u16) {
        Machine::outw(self, port, value);
    }

    fn inb(&mut self, port: u16) -> Result<u8, Closed> {
        Machine::inb(self, port)
    }

    fn poke(&mut self, address: u32, value: u8) {
        Machine::poke(self, address, value);
    }

    fn peek(&mut self, address: u32) -> u8 {
        Machine::peek(self, address)
    }

    fn wait_retrace(&mut self) -> Result<(), Closed> {
        Machine::wait_retrace(self)
    }
}
