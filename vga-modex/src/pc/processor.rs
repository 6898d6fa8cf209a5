//! What an emulated CPU needs of the machine, beyond what any program does.
//!
//! It runs in bursts. For each it borrows conventional memory, and computes for as long as the
//! machine [stays quiet](Machine::quiet_ns). It keeps the machine's interrupt flag clear and
//! [takes interrupts](Machine::accept_interrupt) itself, so that they use the program's stack and
//! need not return.

use std::ops::Range;
use std::rc::Rc;

use super::low_memory::ConventionalMemory;
use super::{FarPointer, Machine, Registers, vector};

/// An emulated CPU, which runs the code that vectors and callbacks lead to.
pub trait Processor {
    /// Runs the routine at an address until it returns, by `iret` or `retf`.
    fn call(&self, pc: &mut Machine, routine: FarPointer, registers: &mut Registers);
}

impl Machine {
    /// Lets `processor` run whatever is at an address that no [`Handler`](super::Handler) has.
    /// The BIOS then finds its callers' tables in memory, and calls are not
    /// [counted](Self::set_counts_calls).
    pub fn attach_processor(&mut self, processor: Rc<dyn Processor>) {
        self.set_counts_calls(false);
        self.devices.low_memory.flatten();
        self.vectors.processor = Some(processor);
    }

    /// For a CPU: swaps `memory` with the first 640 KiB. It must swap them back before it lets time
    /// pass, or addresses anything but the card and upper memory.
    #[inline]
    pub fn exchange_memory(&mut self, memory: &mut Box<ConventionalMemory>) {
        std::mem::swap(self.devices.low_memory.flatten(), memory);
    }

    /// For a CPU that keeps decoded code: takes the next stretch of conventional memory that the
    /// machine has written, or that a snapshot has changed.
    #[inline]
    pub fn take_memory_change(&mut self) -> Option<Range<u32>> {
        self.devices.low_memory.changes.pop()
    }

    /// For a CPU: the four bytes at an address that is neither the card's nor conventional memory.
    #[inline]
    pub fn peek_upper_memory(&self, address: u32) -> [u8; 4] {
        self.devices.low_memory.upper_bytes(address)
    }

    /// For a CPU: how long it may compute before the beam or a device needs
    /// [`compute`](Self::compute).
    #[inline]
    pub fn quiet_ns(&self) -> u64 {
        self.deadline_ns.saturating_sub(self.devices.now_ns)
    }

    /// For a CPU that only waits: how long it is until an interrupt or the host could end that.
    pub fn uneventful_ns(&self) -> u64 {
        let event_ns = self.next_event_ns().min(self.devices.vga.next_retrace_ns());
        self.link.waited_ns.set(event_ns);
        event_ns.saturating_sub(self.devices.now_ns)
    }

    /// For a CPU: lets time pass with nothing else happening, so no more than
    /// [`quiet_ns`](Self::quiet_ns).
    #[inline]
    pub fn pass_quietly(&mut self, ns: u64) {
        self.devices.now_ns += ns.min(self.quiet_ns());
    }

    /// For a CPU: [`inb`](Self::inb) without the time that it takes.
    #[inline]
    pub fn read_port_at_once(&mut self, port: u16) -> u8 {
        let value = self.read_any_port(port);
        if self.probe.is_on {
            self.watch_port_read(port, value);
        }
        value
    }

    /// For a CPU: [`outb`](Self::outb) without the time that it takes.
    #[inline]
    pub fn write_port_at_once(&mut self, port: u16, value: u8) {
        self.write_port(port, value);
    }

    /// For a CPU: [`outw`](Self::outw) without the time that it takes.
    #[inline]
    pub fn write_ports_at_once(&mut self, port: u16, value: u16) {
        self.write_word(port, value, Self::write_any_port);
    }

    /// For a CPU: whether a device is asking for an interrupt.
    #[inline]
    pub fn is_interrupt_requested(&self) -> bool {
        self.devices.pic.due_line().is_some() || self.devices.mouse.has_event
    }

    /// For a CPU: acknowledges the interrupt that is asked for, and gives its vector's number.
    pub fn accept_interrupt(&mut self) -> Option<u8> {
        let number = self
            .is_interrupt_requested()
            .then(|| self.acknowledge_interrupt())?;
        if number == vector::MOUSE {
            self.on_own_account(Self::serve_mouse);
        }
        self.recheck_devices();
        Some(number)
    }
}
