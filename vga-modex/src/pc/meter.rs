//! Time for programs that never wait.
//!
//! Only waits and port accesses move the clock, so on its own `while pc.bios_ticks() < t {}` would
//! never end. Every call is therefore counted, in *turns* of 100 ns. A wait forgives the count, so
//! a program that waits never notices it. One that runs up half a second without waiting pays for
//! each further turn, and the beam, the timer and the host run as it does.
//!
//! The count is the same on every run. A window adds a rule in real time, for loops that spend
//! theirs outside the library: see [`real_time`](super::real_time).
//!
//! While the inspector is open the credit is stored far below zero, so that every call takes its
//! slow path and is [watched](super::watch) there, with no test of its own on the fast one.
//!
//! Code in `pc` reads `self.devices`, and leaves the counted `&self` methods to programs.

use std::cell::Cell;
use std::panic::Location;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use super::Machine;
use super::ending::end_program;
use super::real_time::{Alarm, RealTime};

/// About six cycles of a 66 MHz 486, and what a memory access counts as.
const TURN_NS: u64 = 100;
/// What a question or a drawing call counts as: a microsecond, like a port read.
pub(super) const QUESTION_TURNS: usize = 10;
/// What a call that goes through all of video memory counts as.
pub(super) const WHOLE_CARD_TURNS: usize = 1000;
const PIXELS_PER_TURN: usize = 64;
const SCAN_LINE_TURNS: usize = 318;

/// The work that is free between two waits.
const ALLOWANCE_NS: u64 = 500_000_000;
/// Turns are paid for this many at a time: few enough that a loop sees every vertical retrace.
const SLICE_TURNS: i64 = 250;
/// How often a host that keeps to real time has the clock looked at.
const ALARM_PERIOD_NS: u64 = 10_000_000;
/// The work that a program may do after the machine has closed.
const OVERTIME_NS: u64 = 1_000_000_000;
/// How far below its true value a watched machine's credit is stored.
const WATCHED_OFFSET: i64 = 1 << 62;
/// More than can ever be spent.
const ENDLESS_CREDIT: i64 = WATCHED_OFFSET / 4;

/// The work of the main program, or of one call of an interrupt handler.
#[derive(Clone, Default)]
struct Account {
    /// What the meter's credit started from.
    granted: Cell<i64>,
    /// The work since the last wait.
    work_ns: Cell<u64>,
    /// The time that is to pass as soon as it can.
    owed_ns: Cell<u64>,
    /// Polling counts as waiting once it has lasted until another retrace.
    has_polled: Cell<bool>,
    retraces: Cell<u64>,
    /// The lag at which a handler began. Catching that up inside it would lose interrupts.
    excused_lag_ns: i64,
}

/// When a call last returned [`Closed`](super::Closed).
#[derive(Clone, Copy, Default, PartialEq)]
enum Told {
    #[default]
    Never,
    SinceReview,
    Earlier,
}

#[derive(Default)]
pub(super) struct Meter {
    /// The turns left until the next review. The fast paths touch nothing else.
    credit: Arc<AtomicI64>,
    account: Account,
    is_off: bool,
    is_watched: bool,
    real_time: Option<RealTime>,
    overtime_ns: Cell<u64>,
    told: Cell<Told>,
}

impl Meter {
    /// A meter that carries on from here, and hears the alarm in place of this one.
    pub fn hand_over(&self) -> Self {
        let credit = Arc::new(AtomicI64::new(self.credit.load(Ordering::Relaxed)));
        if let Some(real_time) = &self.real_time {
            real_time.send_alarms_to(&credit);
        }
        Self {
            credit,
            account: self.account.clone(),
            is_off: self.is_off,
            is_watched: self.is_watched,
            real_time: self.real_time.clone(),
            overtime_ns: self.overtime_ns.clone(),
            told: self.told.clone(),
        }
    }

    pub fn keep_up_with(&mut self, clock: impl Fn() -> Duration + 'static, now_ns: u64) -> Alarm {
        let (real_time, alarm) = RealTime::new(clock, now_ns, &self.credit);
        self.real_time = Some(real_time);
        self.set_watched(self.is_watched);
        self.grant(0);
        alarm
    }

    /// The lag at which the handler or the host that is running began.
    pub fn excused_lag_ns(&self) -> i64 {
        self.account.excused_lag_ns
    }

    pub fn real_time(&self) -> Option<&RealTime> {
        self.real_time.as_ref().filter(|_| !self.is_off)
    }

    /// An alarm stores its -1 with no offset.
    pub fn credit(&self) -> i64 {
        match self.credit.load(Ordering::Relaxed) {
            stored if stored < -WATCHED_OFFSET / 2 => stored + WATCHED_OFFSET,
            stored => stored,
        }
    }

    fn set_credit(&self, turns: i64) {
        let offset = if self.is_watched { WATCHED_OFFSET } else { 0 };
        self.credit.store(turns - offset, Ordering::Relaxed);
    }

    pub fn set_watched(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
        if let Some(real_time) = &mut self.real_time {
            real_time.is_watched = is_watched;
        }
        self.set_credit(self.credit());
    }

    /// Whether a call must take its slow path.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.credit.load(Ordering::Relaxed) < 0
    }

    /// The turns that can be counted before one must.
    #[inline]
    pub fn spare_turns(&self) -> usize {
        self.credit
            .load(Ordering::Relaxed)
            .clamp(0, i32::MAX.into()) as usize
    }

    fn grant(&self, turns: i64) {
        self.set_credit(turns);
        self.account.granted.set(turns);
    }

    /// Counts work, and says whether a review is due.
    #[inline]
    pub fn charge(&self, turns: usize) -> bool {
        self.take(turns) < 0
    }

    /// Counts work, and gives the credit that is left.
    #[inline]
    pub fn take(&self, turns: usize) -> i64 {
        // A plain load and store cost far less than an atomic subtraction.
        let credit = &*self.credit;
        let left = credit.load(Ordering::Relaxed).wrapping_sub(turns as i64);
        credit.store(left, Ordering::Relaxed);
        left
    }

    /// Makes the next [`charge`](Self::charge) say that a review is due.
    pub fn use_up_credit(&self) {
        self.credit.store(-1, Ordering::Relaxed);
    }

    pub fn owed_ns(&self) -> u64 {
        self.account.owed_ns.get()
    }

    #[inline]
    pub fn note_poll(&self) {
        self.account.has_polled.set(true);
    }

    /// Forgives the work so far.
    pub fn note_wait(&self) {
        self.account.granted.set(self.credit());
        self.account.work_ns.set(0);
        self.account.owed_ns.set(0);
    }

    #[cold]
    pub fn note_closed(&self) {
        self.told.set(Told::SinceReview);
    }

    /// Works out what the turns since the last review cost, and grants the next ones.
    fn review(&self, now_ns: u64, retraces: u64, is_closed: bool) {
        let account = &self.account;
        if self.is_off {
            return self.grant(ENDLESS_CREDIT);
        }
        let new_work_ns = account.granted.get().abs_diff(self.credit()) * TURN_NS;
        let has_polled = account.has_polled.take();
        if has_polled && account.retraces.replace(retraces) != retraces {
            self.note_wait();
        } else {
            account.work_ns.update(|ns| ns + new_work_ns);
        }
        let excess_ns = account.work_ns.get().saturating_sub(ALLOWANCE_NS);
        account.owed_ns.update(|ns| ns + excess_ns.min(new_work_ns));
        self.owe_lag(now_ns, has_polled);

        let free_turns = ALLOWANCE_NS.saturating_sub(account.work_ns.get()) / TURN_NS;
        let pause_ns = self.real_time().map_or(0, RealTime::pause_ns);
        self.grant(match &self.real_time {
            None => SLICE_TURNS.max(free_turns as i64),
            // With no alarm, grant what the program gets through in an alarm's period.
            Some(real_time) if !real_time.has_alarm() && pause_ns > 0 => {
                let turns = (new_work_ns / TURN_NS).saturating_mul(ALARM_PERIOD_NS) / pause_ns;
                turns.min(SLICE_TURNS as u64) as i64
            }
            // An alarm counts as using up the credit, so there must be little to lose.
            Some(_) => SLICE_TURNS,
        });
        if is_closed {
            self.count_overtime(new_work_ns, pause_ns);
        }
    }

    fn owe_lag(&self, now_ns: u64, is_waiting: bool) {
        if let Some(real_time) = self.real_time() {
            let overdue_ns = real_time.overdue_ns(now_ns, self.account.excused_lag_ns, is_waiting);
            self.account.owed_ns.update(|ns| ns.max(overdue_ns));
        }
    }

    fn count_overtime(&self, work_ns: u64, pause_ns: u64) {
        // A program that was told and has stopped asking is tidying up, which may be slow. Nor
        // does one long pause make a loop.
        let real_ns = match self.told.get() {
            Told::Earlier => 0,
            Told::Never | Told::SinceReview => pause_ns.min(OVERTIME_NS / 2),
        };
        if self.told.get() == Told::SinceReview {
            self.told.set(Told::Earlier);
        }
        self.overtime_ns.update(|ns| ns + work_ns.max(real_ns));
    }
}

impl Machine {
    /// Turns off, or on again, the counting that gives time to [loops that never
    /// wait](Self#loops-that-never-wait).
    ///
    /// It is for callers that charge for their own work with [`delay`](Self::delay), such as the C
    /// library or an emulated CPU. While it is off, handlers run only in waits and port accesses,
    /// and no call unwinds.
    pub fn set_counts_calls(&mut self, counts: bool) {
        self.begin_call();
        self.meter.is_off = !counts;
        self.meter.account = Account::default();
        self.meter.grant(0);
    }

    /// For a drawing library: counts one call that draws about this many pixels. Handlers and the
    /// host may run, so call it before the drawing begins.
    #[inline]
    #[track_caller]
    pub fn count_drawing(&mut self, pixels: usize) {
        let pixels = pixels.min(2 * crate::vga::MEMORY_BYTES);
        self.begin_work(QUESTION_TURNS + pixels / PIXELS_PER_TURN);
    }

    /// The first thing that every public method with `&mut self` does.
    #[inline]
    #[track_caller]
    pub(super) fn begin_call(&mut self) {
        self.begin_work(1);
    }

    /// [`begin_call`](Self::begin_call) for a call that is worth more than one turn.
    #[inline]
    #[track_caller]
    pub(super) fn begin_work(&mut self, turns: usize) {
        if self.meter.charge(turns) {
            self.review_and_pay();
        }
    }

    /// [`begin_call`](Self::begin_call) for a call that takes time, and so need not be counted.
    #[inline]
    #[track_caller]
    pub(super) fn begin_timed_call(&mut self) {
        if self.meter.is_due() {
            self.review_and_pay();
        }
    }

    /// Calls that take time are not counted one by one, yet a loop of them must end with its
    /// window. They update the devices once a scan line.
    pub(super) fn count_update(&self) {
        if self.link.check_open().is_err() {
            self.meter.take(SCAN_LINE_TURNS);
        }
    }

    /// [`begin_call`](Self::begin_call) for a wait, which begins at the real present.
    pub(super) fn begin_wait(&mut self) {
        self.begin_work(QUESTION_TURNS);
        if self.meter.real_time().is_some() {
            self.meter.owe_lag(self.devices.now_ns, true);
            self.pay();
        }
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    pub(super) fn review_and_pay(&mut self) {
        let is_spent = self.meter.credit() < 0;
        self.take_over_from_stand_in();
        self.probe.note_caller(Location::caller());
        if is_spent {
            self.review();
            self.pay();
        }
    }

    pub(super) fn review(&self) {
        let is_closed = self.link.check_open().is_err();
        let retraces = self.devices.vga.retrace_count();
        self.meter.review(self.devices.now_ns, retraces, is_closed);
        // Destructors may call the library while the stack unwinds.
        if self.meter.overtime_ns.get() > OVERTIME_NS && !std::thread::panicking() {
            self.meter.overtime_ns.set(0);
            end_program(&self.link.fault);
        }
    }

    pub(super) fn pay(&mut self) {
        let end_ns = self.devices.now_ns + self.meter.account.owed_ns.take();
        while self.devices.now_ns < end_ns {
            self.skip_to_event(end_ns);
        }
    }

    /// Runs an interrupt handler, whose waits and work are not those of the program it interrupts.
    pub(super) fn on_own_account(&mut self, handler: impl FnOnce(&mut Self)) {
        self.on_new_account(0, handler);
    }

    /// Runs the host, for which time stands still.
    pub(super) fn uncounted<R>(&mut self, host: impl FnOnce(&mut Self) -> R) -> R {
        self.on_new_account(ENDLESS_CREDIT, |pc| {
            // An alarm must not start a review either.
            let was_off = std::mem::replace(&mut pc.meter.is_off, true);
            let result = host(pc);
            pc.meter.is_off = was_off;
            result
        })
    }

    fn on_new_account<R>(&mut self, turns: i64, run: impl FnOnce(&mut Self) -> R) -> R {
        let account = Account {
            excused_lag_ns: self.lag_ns(),
            ..Account::default()
        };
        let interrupted = std::mem::replace(&mut self.meter.account, account);
        let credit = self.meter.credit();
        self.meter.grant(turns);
        let author = self.probe.author.interrupt();
        let result = run(self);
        self.probe.author = author;
        self.meter.account = interrupted;
        self.meter.set_credit(credit);
        result
    }
}
