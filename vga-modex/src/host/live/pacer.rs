//! Holding the virtual clock to the wall clock.

use std::time::Duration;

/// Lateness up to this is made up, so that the game keeps time. More is a stall, and is written off
/// so that the game does not leap.
const STALL: Duration = Duration::from_millis(60);
/// No refresh covers more virtual time than this, unless a snapshot was restored.
const LONGEST_STEP: Duration = Duration::from_millis(250);
/// However slow the display, it gets one picture in this many.
const MAX_SKIPPED: u8 = 3;

#[derive(Default)]
pub struct Pacer {
    /// A virtual time, and the moment at which it was due.
    last: Option<(Duration, Duration)>,
    skipped: u8,
}

impl Pacer {
    /// The real time at which `virtual_now` is due, and whether to skip its picture to catch up.
    ///
    /// Each deadline follows from the last deadline, not from when the sleep ended, so errors do
    /// not add up.
    pub fn schedule(
        &mut self,
        virtual_now: Duration,
        lag: Duration,
        slowdown: u32,
        now: Duration,
    ) -> (Duration, bool) {
        let (then, was_due) = self.last.unwrap_or((virtual_now, now));
        let step = virtual_now.saturating_sub(then).min(LONGEST_STEP) * slowdown;
        let mut due = if now > was_due + step + STALL {
            now
        } else {
            was_due + step
        };
        // A machine that is catching up has not stalled, however late it is.
        if !lag.is_zero() && slowdown == 1 {
            due = due.min(now.saturating_sub(lag));
        }
        self.last = Some((virtual_now, due));
        let is_late = now > due + step && self.skipped < MAX_SKIPPED;
        self.skipped = if is_late { self.skipped + 1 } else { 0 };
        (due, is_late)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_millis(14);
    const START: Duration = Duration::from_secs(1);

    #[test]
    fn oversleeping_does_not_add_up() {
        let mut pacer = Pacer::default();
        let mut due = pacer.schedule(Duration::ZERO, Duration::ZERO, 1, START).0;
        for frame in 1..=1000 {
            due = pacer
                .schedule(
                    FRAME * frame,
                    Duration::ZERO,
                    1,
                    due + Duration::from_millis(3),
                )
                .0;
        }
        assert_eq!(due, START + FRAME * 1000);
    }

    #[test]
    fn after_a_stall_frames_come_at_the_usual_pace() {
        let mut pacer = Pacer::default();
        pacer.schedule(Duration::ZERO, Duration::ZERO, 1, START);
        let woken = START + Duration::from_secs(5);
        assert_eq!(
            pacer.schedule(FRAME, Duration::ZERO, 1, woken),
            (woken, false)
        );
        assert_eq!(
            pacer.schedule(FRAME * 2, Duration::ZERO, 1, woken),
            (woken + FRAME, false)
        );
    }

    #[test]
    fn a_machine_that_catches_up_a_long_pause_is_not_held_back() {
        let mut pacer = Pacer::default();
        pacer.schedule(Duration::ZERO, Duration::ZERO, 1, START);
        for frame in 1..=50 {
            let lag = FRAME * 50 - FRAME * frame;
            let (due, _) = pacer.schedule(FRAME * frame, lag, 1, START + FRAME * 50);
            assert_eq!(due, START + FRAME * frame);
        }
    }

    #[test]
    fn a_slow_display_still_gets_pictures() {
        let mut pacer = Pacer::default();
        pacer.schedule(Duration::ZERO, Duration::ZERO, 1, START);
        let skips: Vec<bool> = (1..=5)
            .map(|frame| {
                pacer
                    .schedule(
                        FRAME * frame,
                        Duration::ZERO,
                        1,
                        START + FRAME * (frame + 2),
                    )
                    .1
            })
            .collect();
        assert_eq!(skips, [true, true, true, false, true]);
    }
}
