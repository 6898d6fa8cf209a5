//! Speeding up the timer without speeding up the BIOS clock.

use std::cell::Cell;

use super::{Handler, Machine, vector};

/// The timer running at a multiple of 18.2 Hz: `set_rate` in *Action Arcade Adventure Set*.
///
/// [`vector::USER_TIMER`] is called on every interrupt and the old handler on every `factor`-th, so
/// the BIOS clock keeps time. A factor of 8 gives Tommy's 145.65 Hz.
#[must_use = "without it the timer cannot be slowed down again"]
pub struct FastTimer {
    old_handler: Handler,
}

impl FastTimer {
    /// Sets the divisor to 65,536 / `factor` and hooks [`vector::TIMER`].
    #[doc(alias = "set_rate")]
    #[track_caller]
    pub fn install(pc: &mut Machine, factor: u16) -> Self {
        let factor = factor.max(1);
        let old_handler = pc.vector(vector::TIMER);
        let (bios, count) = (old_handler.clone(), Cell::new(0));
        let handler = Handler::new(move |pc| {
            count.set((count.get() + 1) % factor);
            if count.get() == 0 {
                bios.call(pc);
            } else {
                pc.interrupt(vector::USER_TIMER);
                pc.end_of_interrupt();
            }
        });
        pc.set_vector(vector::TIMER, handler);
        pc.set_timer_divisor((0x1_0000 / u32::from(factor)) as u16);
        Self { old_handler }
    }

    /// Puts back the old handler and 18.2 Hz.
    #[track_caller]
    pub fn remove(self, pc: &mut Machine) {
        pc.set_timer_divisor(0);
        pc.set_vector(vector::TIMER, self.old_handler);
    }
}
