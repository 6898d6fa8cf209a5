//! Skipping the turns of a loop that only waits for an interrupt.
//!
//! A turn that changes no register and no memory, and addresses no device, will repeat until the
//! machine does something. So whole turns are paid for without being run, and the program goes on
//! at just the moment that it would have.

use super::engine::{Engine, Flow};
use super::flags::flag;
use super::traces::END_OF_TRACES;

/// A longer loop is left to run.
const MAX_TURN_INSTRUCTIONS: usize = 48;

impl Engine<'_> {
    /// Runs one turn of what may be such a loop, and skips more if it is. Says whether that has
    /// ended the burst.
    pub fn try_idling(&mut self, is_trap: impl Fn(usize) -> bool) -> bool {
        if self.state.is_shielded || self.state.flags.has(flag::TRAP) {
            return false;
        }
        let start = self.state.clone();
        for _ in 0..MAX_TURN_INSTRUCTIONS {
            let address = self.state.code_address();
            if self.has_acted || address >= END_OF_TRACES || is_trap(address) {
                return false;
            }
            match self.run_decoded(&self.decode_at(address).0) {
                Flow::Next => {}
                Flow::Jump if self.state == start && !self.has_acted => {
                    let turn_ns = self.unsynced_ns();
                    let further = (self.pc.uneventful_ns() as i64 - 1) / turn_ns - 1;
                    self.fuel -= further.max(0) * turn_ns;
                    return self.left_ns() <= 0;
                }
                Flow::Jump if self.left_ns() > 0 => {}
                Flow::Jump | Flow::Yield => return true,
            }
        }
        false
    }
}
