//! The card's ports and memory as a drawing library reaches them.

use super::{Machine, Timing};
use crate::vga::Vga;

/// Port and memory accesses that the inspector sees but the clock does not, from
/// [`Machine::card_bus`].
///
/// No time passes and no handler runs, so a routine that draws through this leaves the machine
/// just as one that writes to [`Vga::memory_mut`] does. It [pays](Self::pay) for its accesses at
/// moments when it can bear to be interrupted.
pub struct CardBus<'pc>(&'pc mut Machine);

impl Machine {
    /// The way to the card for the inside of a drawing routine. The routine itself should begin
    /// with [`count_drawing`](Self::count_drawing).
    #[inline]
    pub fn card_bus(&mut self) -> CardBus<'_> {
        if self.stand_in.get().is_some() {
            self.take_over_from_stand_in();
        }
        CardBus(self)
    }

    /// The card, straight after [`count_drawing`](Self::count_drawing), which has done what
    /// [`card_bus`](Self::card_bus) would check. A single pixel is cheap enough for that to show.
    #[inline]
    pub(crate) fn counted_card(&mut self) -> &mut Vga {
        debug_assert!(self.stand_in.get().is_none());
        &mut self.devices.vga
    }
}

impl<'pc> CardBus<'pc> {
    /// What accesses take on this machine.
    #[inline]
    pub fn timing(&self) -> &Timing {
        &self.0.throttle.timing
    }

    /// At period speed, lets that long pass: the beam moves on, and handlers and the host may run.
    #[inline]
    pub fn pay(&mut self, ns: u64) {
        self.0.spend_on_drawing(ns);
    }

    /// Writes a byte to one of the card's ports.
    #[inline]
    pub fn outb(&mut self, port: u16, value: u8) {
        self.0.write_byte(port, value, Machine::write_card_port);
    }

    /// Writes the low byte to `port` and the high byte to the next.
    #[inline]
    pub fn outw(&mut self, port: u16, value: u16) {
        self.0.write_word(port, value, Machine::write_card_port);
    }

    /// Sets a sequencer, graphics controller or CRTC register.
    #[inline]
    pub fn set_register(&mut self, index_port: u16, index: u8, value: u8) {
        self.outw(index_port, u16::from_le_bytes([index, value]));
    }

    /// Reads one of the card's ports.
    #[inline]
    pub fn inb(&mut self, port: u16) -> u8 {
        let value = self.0.read_card_port(port);
        if self.0.probe.is_on {
            self.0.watch_port_read(port, value);
        }
        value
    }

    /// Writes a byte at a physical address from A0000h to BFFFFh.
    #[inline]
    pub fn poke(&mut self, address: u32, value: u8) {
        if self.0.probe.is_on {
            self.0.watch_memory_write(address, value);
        } else {
            self.0.devices.vga.write_memory(address, value);
        }
    }

    /// Reads a byte at a physical address from A0000h to BFFFFh, and loads the latches.
    #[inline]
    pub fn peek(&mut self, address: u32) -> u8 {
        if self.0.probe.is_on {
            self.0.watch_memory_read(address)
        } else {
            self.0.devices.vga.read_memory(address)
        }
    }

    /// Writes bytes from a physical address on, as one instruction does.
    #[inline]
    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        if self.0.probe.is_on {
            return self.write_in_sight(address, bytes);
        }
        for (address, &byte) in (address..).zip(bytes) {
            self.0.devices.vga.write_memory(address, byte);
        }
    }

    #[cold]
    fn write_in_sight(&mut self, start: u32, bytes: &[u8]) {
        for (address, &byte) in (start..).zip(bytes) {
            if address != start {
                self.note_run(address as usize, |timing| timing.memory_write_ns);
            }
            self.poke(address, byte);
        }
    }

    /// Reads bytes from a physical address on, as one instruction does.
    #[inline]
    pub fn read(&mut self, start: u32, bytes: &mut [u8]) {
        for (address, byte) in (start..).zip(bytes) {
            if address != start {
                self.note_run(address as usize, |timing| timing.memory_read_ns);
            }
            *byte = self.peek(address);
        }
    }

    /// Tells the inspector that the byte at `address` goes on with a run, as in `rep stosw`.
    #[inline]
    pub(crate) fn note_run(&self, address: usize, ns: fn(&Timing) -> u64) {
        if self.0.probe.is_on {
            self.0.watch_run(address, ns);
        }
    }

    /// The card.
    #[inline]
    pub fn vga(&self) -> &Vga {
        &self.0.devices.vga
    }

    /// The card, for drawing straight into its memory.
    #[inline]
    pub fn vga_mut(&mut self) -> &mut Vga {
        self.0.expect_direct_drawing();
        &mut self.0.devices.vga
    }

    /// [`vga_mut`](Self::vga_mut) for as long as the machine is borrowed.
    #[inline]
    pub fn into_vga(self) -> &'pc mut Vga {
        &mut self.0.devices.vga
    }
}
