//! The game's clock: the PC's timer interrupt, 145 times a second.
//!
//! A PC's timer chip counts down from 65,536 at 1,193,182 Hz and interrupts at each zero: 18.2
//! times a second, which is slower than the game's frames. So the game has it count from 8,192.
//! That gives 145.65 interrupts a second, called ticks, and about four to a frame.
//!
//! The interrupt handler only adds one to a counter. Each frame takes the count and hands it to
//! the rules, which time jumps and animations by it: "every 6 ticks", not "every frame". That is
//! how the 1994 game kept a jump to much the same speed on a slow PC and on a fast one.

use std::cell::Cell;

use vga_modex::Machine;
use vga_modex::pc::{FastTimer, Handler, Shared, vector};

/// 8 × 18.2 Hz = 145.65 Hz.
const SPEED_UP: u16 = 8;

/// The main loop's end of the timer interrupt.
pub struct Timer {
    /// Shared with the handler. In C this is a `volatile` global.
    ticks: Shared<u32>,
    /// Whether this frame is meant to be long.
    counts_whole: Cell<bool>,
}

impl Timer {
    /// Hooks the interrupt and speeds up the timer chip, for as long as the machine lasts.
    pub fn install(pc: &mut Machine) -> Self {
        // INT 1Ch is the vector that the BIOS leaves for programs. Others may be hooked to it
        // already, so the handler ends by calling the one that it replaced.
        let previous = pc.vector(vector::USER_TIMER);
        let (on_tick, ticks) = Handler::with_state(0_u32, move |pc, ticks| {
            *ticks = ticks.saturating_add(1);
            previous.call(pc);
        });
        pc.set_vector(vector::USER_TIMER, on_tick);

        // This writes the new count to ports 43h and 40h, and takes over INT 8. Every tick then
        // reaches INT 1Ch, but only each eighth reaches the BIOS, whose time of day stays right.
        // A DOS program had to undo this before it left. Our machine ends with the game.
        drop(FastTimer::install(pc, SPEED_UP));

        let counts_whole = Cell::new(false);
        Self {
            ticks,
            counts_whole,
        }
    }

    /// The ticks since the last call: how long the last frame took, up to `longest`.
    pub fn take_ticks(&self, longest: u32) -> u32 {
        let ticks = self.ticks.take();
        if self.counts_whole.take() {
            ticks
        } else {
            ticks.min(longest)
        }
    }

    /// Gives the next frame all of its time, however long.
    pub fn count_whole(&self) {
        self.counts_whole.set(true);
    }

    /// Leaves the time so far out of the next frame, as after a menu.
    pub fn reset(&self) {
        self.ticks.set(0);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_second_holds_145_ticks_and_the_bios_still_counts_18() {
        let mut pc = Machine::headless();
        let (timer, start) = (Timer::install(&mut pc), pc.bios_ticks());
        pc.delay(Duration::from_secs(20)).unwrap();
        let ticks = timer.take_ticks(u32::MAX);
        assert!((2912..=2914).contains(&ticks), "{ticks}");
        assert_eq!(pc.bios_ticks() - start, 364);
        assert_eq!(timer.take_ticks(u32::MAX), 0);
    }

    #[test]
    fn a_stall_is_cut_short_unless_that_frame_counts_whole() {
        let mut pc = Machine::headless();
        let timer = Timer::install(&mut pc);
        let mut stall = || {
            pc.delay(Duration::from_secs(1)).unwrap();
            timer.take_ticks(19)
        };
        timer.count_whole();
        assert!(stall() >= 145);
        assert_eq!(stall(), 19);
    }
}
