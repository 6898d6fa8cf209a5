//! The machine, set up for the game.

use vga_modex::{Closed, Machine};
use web_time::Instant;

use crate::audio::Audio;
use crate::timer::Timer;
use crate::view::View;

const LINGER_FRAMES: u32 = 150;

pub struct Devices {
    pub view: View,
    pub audio: Audio,
    pub timer: Timer,
}

impl Devices {
    pub fn new(pc: Machine) -> Self {
        let mut view = View::new(pc);
        view.fg.set_key_handler(true);
        let timer = Timer::install(view.fg.machine_mut());
        Self {
            view,
            audio: Audio::new(),
            timer,
        }
    }

    /// Flips, and makes sure that a frame of real time goes by. The network keeps real time even
    /// when the machine, with no window, does not.
    pub fn flip_in_real_time(&mut self, began_at: Instant) -> Result<(), Closed> {
        self.view.flip()?;
        let period = self.view.fg.machine().vga().frame_period();
        std::thread::sleep(period.saturating_sub(began_at.elapsed()));
        Ok(())
    }

    /// Shows a last picture for long enough to read it, or until the window is closed.
    pub fn linger(&mut self, draw: impl Fn(&mut View)) {
        for _ in 0..LINGER_FRAMES {
            draw(&mut self.view);
            if self.view.flip().is_err() {
                break;
            }
        }
    }
}
