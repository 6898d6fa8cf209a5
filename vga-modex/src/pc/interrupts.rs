//! The CPU's part in serving a hardware interrupt.

use super::{Machine, port};

/// The numbers of the interrupts that the machine raises.
pub mod vector {
    /// IRQ 0, from timer channel 0. The BIOS handler counts a tick, calls [`USER_TIMER`] and ends
    /// the interrupt.
    pub const TIMER: u8 = 0x08;
    /// IRQ 1: a scan code is waiting at port 60h. The BIOS handler turns it into a keystroke.
    pub const KEYBOARD: u8 = 0x09;
    /// IRQ 2: the card's vertical retrace. It arrives as IRQ 9, and the BIOS passes it on.
    pub const RETRACE: u8 = 0x0A;
    /// IRQ 8, from the real-time clock. A handler reads the clock's register 0Ch, and ends the
    /// interrupt at both controllers.
    pub const REAL_TIME_CLOCK: u8 = 0x70;
    /// Called by the BIOS at the time set with INT 1Ah. It needs no end-of-interrupt.
    pub const USER_ALARM: u8 = 0x4A;
    /// Called by the BIOS on every timer tick, for programs to hook. It needs no end-of-interrupt.
    pub const USER_TIMER: u8 = 0x1C;
    /// The mouse has moved, or a button has changed. It needs no end-of-interrupt.
    pub const MOUSE: u8 = 0x74;
}

/// A handler that re-enables interrupts and outlasts the timer's period would nest for ever, as it
/// overflows the stack of a real PC. Past this depth interrupts wait.
const MAX_NESTING: u8 = 4;
/// Any more that are due wait for the next port access or wait.
pub(super) const MAX_IN_A_ROW: usize = 3;

impl Machine {
    /// Tells the interrupt controller that a hardware interrupt has been served.
    #[track_caller]
    pub fn end_of_interrupt(&mut self) {
        self.outb(port::PIC_COMMAND, port::END_OF_INTERRUPT);
    }

    /// `sti` or `cli`; returns the previous setting. An interrupt that was held back runs at once.
    #[track_caller]
    pub fn set_interrupts_enabled(&mut self, enabled: bool) -> bool {
        self.begin_call();
        let were_enabled = std::mem::replace(&mut self.devices.interrupts_enabled, enabled);
        self.run_due_interrupts();
        were_enabled
    }

    /// Whether the interrupt flag is set.
    #[inline]
    pub fn are_interrupts_enabled(&self) -> bool {
        self.ask(|pc| pc.devices.interrupts_enabled)
    }

    /// Keeps handlers out of a port sequence that they could disturb.
    #[track_caller]
    pub(super) fn without_interrupts(&mut self, sequence: impl FnOnce(&mut Self)) {
        let were_enabled = self.set_interrupts_enabled(false);
        sequence(self);
        self.set_interrupts_enabled(were_enabled);
    }

    pub(super) fn is_interrupt_due(&self) -> bool {
        self.is_interrupt_requested()
            && self.devices.interrupts_enabled
            && self.vectors.nesting < MAX_NESTING
    }

    /// Gives the vector of the interrupt that is requested.
    pub(super) fn acknowledge_interrupt(&mut self) -> u8 {
        let number = self.devices.pic.acknowledge().unwrap_or_else(|| {
            self.devices.mouse.has_event = false;
            vector::MOUSE
        });
        self.probe.note_interrupt(&self.devices, number);
        self.vectors.served += 1;
        number
    }

    /// Serves a bounded number, so that the program gets a turn however fast they come.
    pub(super) fn run_due_interrupts(&mut self) {
        for _ in 0..MAX_IN_A_ROW {
            if !self.is_interrupt_due() {
                return;
            }
            let number = self.acknowledge_interrupt();
            self.vectors.nesting += 1;
            self.on_own_account(|pc| {
                if number == vector::MOUSE {
                    pc.serve_mouse();
                }
                pc.interrupt(number);
            });
            self.vectors.nesting -= 1;
        }
    }
}
