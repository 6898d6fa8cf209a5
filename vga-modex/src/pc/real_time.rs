//! Keeping the virtual clock from falling behind a real one.
//!
//! A window sleeps when the machine is ahead. When it is behind, because the program has slept or
//! computed between its calls, the next call lets the missing time pass. Reading a clock in every
//! call would be slow, so the host rings an [`Alarm`] now and then, which uses up the credit that
//! [every call checks](super::meter) anyway.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use super::Machine;
use super::clock::nanoseconds;

/// A wait or a poll catches up a lag of more than this. A smaller one is made up by sleeping less.
const LAG_AT_A_WAIT_NS: i64 = 20_000_000;
/// Any other call allows more, so that a program that waits is seldom shown half way through
/// drawing.
const LAG_AT_ANY_CALL_NS: i64 = 40_000_000;
/// Recording is slow, and time that passed for it would move the beam and make tears of its own. So
/// while the inspector is open a lag up to this is written off at each refresh.
const LAG_WHILE_WATCHED_NS: i64 = 250_000_000;
/// Catching up takes time too, so the rest of a longer pause is written off.
const GREATEST_LAG_NS: i64 = 5_000_000_000;
/// A greater lead comes only from restoring a snapshot.
const GREATEST_LEAD_NS: i64 = 100_000_000;

/// The credit of the machine that is running, which may be a stand-in.
type Bell = Mutex<Arc<AtomicI64>>;

/// Makes a machine look at the real clock, from any thread: see [`Machine::keep_up_with`].
pub struct Alarm(Weak<Bell>);

impl Alarm {
    /// Has the program's next call look at the clock. Returns false once the machine is gone.
    pub fn ring(&self) -> bool {
        let Some(bell) = self.0.upgrade() else {
            return false;
        };
        // A call that is being counted may overwrite this. Then the next ring is heard.
        let credit = bell.lock().unwrap_or_else(PoisonError::into_inner);
        credit.store(-1, Ordering::Relaxed);
        true
    }
}

#[derive(Clone)]
pub(super) struct RealTime {
    clock: Rc<dyn Fn() -> Duration>,
    bell: Arc<Bell>,
    /// The real and the virtual time at which `lag_ns` was worked out.
    compared_ns: Cell<(u64, u64)>,
    /// Negative when the machine is ahead.
    lag_ns: Cell<i64>,
    pub is_watched: bool,
    /// From when a lag is found overdue until it is small again.
    is_catching_up: Cell<bool>,
    /// The virtual time of the last refresh.
    refreshed_ns: Cell<u64>,
    /// The real time of the last [`pause_ns`](Self::pause_ns).
    reviewed_ns: Cell<u64>,
}

impl RealTime {
    pub fn new(
        clock: impl Fn() -> Duration + 'static,
        now_ns: u64,
        credit: &Arc<AtomicI64>,
    ) -> (Self, Alarm) {
        let real_ns = nanoseconds(clock());
        let bell = Arc::new(Mutex::new(Arc::clone(credit)));
        let alarm = Alarm(Arc::downgrade(&bell));
        let real_time = Self {
            clock: Rc::new(clock),
            bell,
            compared_ns: Cell::new((real_ns, now_ns)),
            lag_ns: Cell::new(0),
            is_watched: false,
            is_catching_up: Cell::new(false),
            refreshed_ns: Cell::new(now_ns),
            reviewed_ns: Cell::new(real_ns),
        };
        (real_time, alarm)
    }

    pub fn has_alarm(&self) -> bool {
        Arc::weak_count(&self.bell) > 0
    }

    pub fn send_alarms_to(&self, credit: &Arc<AtomicI64>) {
        *self.bell.lock().unwrap_or_else(PoisonError::into_inner) = Arc::clone(credit);
    }

    /// Reads the clock, and says how far the virtual time `now_ns` is behind it.
    pub fn lag_ns(&self, now_ns: u64) -> i64 {
        let real_ns = nanoseconds((self.clock)());
        let (real_then, virtual_then) = self.compared_ns.replace((real_ns, now_ns));
        let lag_ns = (self.lag_ns.get())
            .saturating_add_unsigned(real_ns.saturating_sub(real_then))
            .saturating_sub_unsigned(now_ns.saturating_sub(virtual_then));
        self.lag_ns
            .set(lag_ns.clamp(-GREATEST_LEAD_NS, GREATEST_LAG_NS));
        self.lag_ns.get()
    }

    /// The time that a call must let pass, leaving out `excused_ns` of the lag.
    pub fn overdue_ns(&self, now_ns: u64, excused_ns: i64, is_waiting: bool) -> u64 {
        let lag_ns = self.lag_ns(now_ns) - excused_ns;
        let allowed_ns = if self.is_watched {
            LAG_WHILE_WATCHED_NS
        } else if is_waiting {
            LAG_AT_A_WAIT_NS
        } else {
            LAG_AT_ANY_CALL_NS
        };
        if lag_ns > allowed_ns {
            self.is_catching_up.set(true);
            lag_ns as u64
        } else {
            0
        }
    }

    /// The real time from the last call of this to the latest reading of the clock.
    pub fn pause_ns(&self) -> u64 {
        let real_ns = self.compared_ns.get().0;
        real_ns.saturating_sub(self.reviewed_ns.replace(real_ns))
    }

    /// The host has slept off any lead. Beyond that it may be charged with half of the time that
    /// it was shown, so a stalled display or a paused inspector leaves nothing to catch up.
    fn note_refresh(&self, now_ns: u64, lag_before_ns: i64) {
        let shown_ns = now_ns.saturating_sub(self.refreshed_ns.replace(now_ns));
        let most_ns = (lag_before_ns.max(0)).saturating_add_unsigned(shown_ns / 2);
        (self.is_catching_up).update(|it| it && lag_before_ns > LAG_AT_A_WAIT_NS);
        let is_forgiven = self.is_watched && !self.is_catching_up.get();
        let most_ns = if is_forgiven { 0 } else { most_ns };
        self.lag_ns.set(self.lag_ns(now_ns).clamp(0, most_ns));
    }
}

impl Machine {
    /// For a host that keeps to real time: `clock` tells that time, from any starting point. Call
    /// it before the program starts, and ring the alarm about every 10 ms. A host with no
    /// thread for that drops the alarm, and the machine then judges by the program's pace when to look.
    ///
    /// Time that the program spends outside the library then passes in its next call.
    pub fn keep_up_with(&mut self, clock: impl Fn() -> Duration + 'static) -> Alarm {
        self.begin_call();
        self.meter.keep_up_with(clock, self.devices.now_ns)
    }

    /// For a [`Host`](super::Host): how far the machine was behind the clock of
    /// [`keep_up_with`](Self::keep_up_with) as this refresh began. Do not sleep while it is.
    pub fn lag(&self) -> Duration {
        self.ask(|pc| Duration::from_nanos(pc.meter.excused_lag_ns() as u64))
    }

    pub(super) fn lag_ns(&self) -> i64 {
        let real_time = self.meter.real_time();
        real_time.map_or(0, |it| it.lag_ns(self.devices.now_ns).max(0))
    }

    /// Runs the host, whose time is not the program's.
    pub(super) fn give_host_its_turn(&mut self, turn: fn(&mut Self)) {
        let lag_ns = self.lag_ns();
        self.uncounted(turn);
        if let Some(real_time) = self.meter.real_time() {
            real_time.note_refresh(self.devices.now_ns, lag_ns);
        }
    }
}
