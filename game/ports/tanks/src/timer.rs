//! The timer interrupt that sets the game's pace.

use vga_modex::Machine;
use vga_modex::pc::{Handler, PIT_HZ, Shared, vector};

/// More ticks than this in one frame are dropped rather than rushed through.
const MAX_BACKLOG: u32 = 4;

/// The handler only counts. The sprites' tasks run from the main loop, where they may draw and allocate.
pub struct Timer(Shared<u32>);

impl Timer {
    /// Ticks at the screen's own rate, so that each frame gets one.
    pub fn install(pc: &mut Machine) -> Self {
        let (handler, ticks) = Handler::with_state(0, |pc, ticks| {
            *ticks = MAX_BACKLOG.min(*ticks + 1);
            pc.end_of_interrupt();
        });
        pc.set_vector(vector::TIMER, handler);
        pc.set_timer_divisor((pc.vga().frame_period() * PIT_HZ).as_secs() as u16);
        Self(ticks)
    }

    /// The ticks since the last call.
    pub fn take_ticks(&self) -> u32 {
        self.0.take()
    }
}
