//! The processor's cycles, as time on the machine's clock.

use std::time::Duration;

use vga_modex::pc::Speed;

use super::{OrQuit, Process};
use crate::abi::flag;

/// The program runs this many cycles before the machine catches up.
const BUDGET: i32 = 1024;

impl Process<'_> {
    /// Lets the time pass that a 486 at 66 MHz takes for this many cycles. Handlers run meanwhile.
    #[inline]
    pub fn spend(&mut self, cycles: u32) {
        // A 386 has half the clock, and needs half as many cycles again.
        let cycle_ns = if self.pc.speed() == Speed::Isa386 {
            45
        } else {
            15
        };
        let time = Duration::from_nanos(u64::from(cycles) * cycle_ns);
        self.pc.compute(time).or_quit();
    }

    /// Brings the machine up to the program.
    #[inline]
    pub(super) fn catch_up(&mut self) {
        self.check_stack();
        let cycles = BUDGET.saturating_sub(self.cpu.budget.replace(BUDGET));
        let are_enabled = self.cpu.has(flag::INTERRUPTS);
        if self.pc.are_interrupts_enabled() != are_enabled {
            self.pc.set_interrupts_enabled(are_enabled);
        }
        if cycles > 0 {
            self.spend(cycles as u32);
        }
    }

    /// `sti` or `cli`.
    pub fn set_interrupts_enabled(&mut self, are_enabled: bool) {
        self.cpu.set_flag(flag::INTERRUPTS, are_enabled);
        self.pc.set_interrupts_enabled(are_enabled);
    }
}
