//! Watching a demo: a replay that the player asked for, or the title's own.

use std::time::Duration;

use vga_modex::Closed;
use vga_modex::pc::Key;

use super::App;
use crate::data::demo::{Cue, Demo};
use crate::frame::changes_scene;
use crate::input::{Button, Pad};
use crate::replay::retraces_of;
use crate::save::Playthrough;
use crate::world::Outcome;

/// How long a replay's last picture stays up.
const FINAL_PAUSE: Duration = Duration::from_secs(1);

impl App<'_> {
    /// Shows a replay to its end, or until Esc.
    pub(super) fn watch_replay(
        &mut self,
        start: Playthrough,
        cues: impl Iterator<Item = Cue>,
    ) -> Result<(), Closed> {
        let stops = |button| matches!(button, Button::Key(Key::Escape) | Button::Pad(Pad::Start));
        if self.watch(start, cues, None, stops)? {
            self.wait_press_for(FINAL_PAUSE)?;
        }
        Ok(())
    }

    /// Shows the title's demo, and returns whether it got to its end with nothing pressed.
    pub(super) fn watch_attract_demo(&mut self, demo: &Demo) -> Result<bool, Closed> {
        let start = Playthrough::of_demo(self.content, demo);
        self.watch(start, demo.cues(), Some("Demo - press any key"), |_| true)
    }

    /// Returns whether the demo got to its end. It stands still while the window is left.
    fn watch(
        &mut self,
        start: Playthrough,
        cues: impl Iterator<Item = Cue>,
        notice: Option<&str>,
        stops: impl Fn(Button) -> bool,
    ) -> Result<bool, Closed> {
        let mut game = self.enter(start)?;
        let mut has_ended = false;
        for cue in cues {
            let input = match cue {
                Cue::Frame(_) if has_ended => break,
                Cue::Frame(input) => input,
                Cue::Enter(level) => {
                    game.enter_level(level);
                    game.fade_to(&mut self.display)?;
                    has_ended = false;
                    continue;
                }
            };
            while !self.display.machine().has_focus() {
                self.display.machine().wait_retrace()?;
            }
            if std::iter::from_fn(|| self.controls.next_press()).any(&stops) {
                return Ok(false);
            }
            if let Some(notice) = notice {
                game.view().notify(notice);
            }
            let report = self.paced_frame(&mut game, input, retraces_of(input))?;
            match report.outcome {
                Outcome::Warped => game.cut(&mut self.display)?,
                Outcome::GameOver | Outcome::Won(_) => has_ended = true,
                outcome if changes_scene(&outcome) => game.fade_to(&mut self.display)?,
                _ => {}
            }
        }
        Ok(true)
    }
}
