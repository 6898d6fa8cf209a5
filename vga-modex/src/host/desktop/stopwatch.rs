//! The real time that a machine in a window keeps up with.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::Machine;

const BEAT: Duration = Duration::from_millis(10);
/// A machine that has time to sleep needs no alarm, and each waking costs a still screen its share.
const RESTING_BEAT: Duration = Duration::from_millis(40);
/// A beat that is later than this means that the whole process was stopped or starved.
const MOST_LATENESS: Duration = Duration::from_millis(40);

/// Counts the time for which the process has run, so that a game does not leap after a stall.
struct Count {
    counted: Duration,
    last_beat: Instant,
    next_beat_after: Duration,
    /// Whether the machine has slept since the last beat.
    has_slept: bool,
}

impl Count {
    fn since(start: Instant) -> Self {
        Self {
            counted: Duration::ZERO,
            last_beat: start,
            next_beat_after: BEAT,
            has_slept: false,
        }
    }

    fn read(&self, now: Instant) -> Duration {
        self.counted + (now - self.last_beat).min(self.next_beat_after + MOST_LATENESS)
    }

    /// Gives the time until the next.
    fn beat(&mut self, now: Instant) -> Duration {
        (self.counted, self.last_beat) = (self.read(now), now);
        let has_slept = std::mem::take(&mut self.has_slept);
        self.next_beat_after = if has_slept { RESTING_BEAT } else { BEAT };
        self.next_beat_after
    }
}

#[derive(Clone)]
pub(super) struct Stopwatch(Arc<Mutex<Count>>);

impl Stopwatch {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(Count::since(Instant::now()))))
    }

    fn count(&self) -> MutexGuard<'_, Count> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts the thread that rings the machine's alarm. It ends with the machine.
    pub fn start(self, pc: &mut Machine) -> io::Result<()> {
        let clock = self.clone();
        let alarm = pc.keep_up_with(move || clock.count().read(Instant::now()));
        let beat = move || {
            while alarm.ring() {
                let pause = self.count().beat(Instant::now());
                thread::sleep(pause);
            }
        };
        thread::Builder::new().spawn(beat).map(drop)
    }

    /// Sleeps off the machine's lead.
    pub fn sleep(&self, lead: Duration) {
        self.count().has_slept |= !lead.is_zero();
        thread::sleep(lead);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_of_the_whole_process_is_left_out_whichever_thread_wakes_first() {
        let start = Instant::now();
        let mut count = Count::since(start);
        (1..=100).for_each(|beat| _ = count.beat(start + BEAT * beat));
        assert_eq!(count.read(start + BEAT * 101), BEAT * 101);

        let woken = start + Duration::from_secs(60);
        assert_eq!(count.read(woken), BEAT * 101 + MOST_LATENESS);
        count.beat(woken);
        assert_eq!(count.read(woken), BEAT * 101 + MOST_LATENESS);
    }
}
