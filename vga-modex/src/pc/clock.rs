//! The virtual clock: the waits that move it, and what happens as it moves.

use std::time::Duration;

use super::machine::Devices;
use super::meter::QUESTION_TURNS;
use super::pic::Irq;
use super::{Closed, Machine};
pub(super) use crate::vga::nanoseconds;

/// One turn of a loop that asks the BIOS for a key or the time.
const POLL_NS: u64 = 50_000;

/// What a program does while time passes.
#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Waiting,
    Computing,
}

impl Machine {
    /// The virtual time since power-on.
    pub fn now(&self) -> Duration {
        self.ask(Self::time)
    }

    /// [`Self::now`] without being counted.
    pub(super) fn time(&self) -> Duration {
        Duration::from_nanos(self.devices.now_ns)
    }

    /// Lets `duration` pass.
    ///
    /// # Errors
    /// Like every wait, returns [`Closed`] once the user has closed the window.
    pub fn delay(&mut self, duration: Duration) -> Result<(), Closed> {
        self.pass(duration, Activity::Waiting)
    }

    fn pass(&mut self, duration: Duration, activity: Activity) -> Result<(), Closed> {
        self.begin_wait();
        let end_ns = self.devices.now_ns.saturating_add(nanoseconds(duration));
        while self.devices.now_ns < end_ns {
            self.sleep_until_event(end_ns, activity)?;
        }
        self.check_open()
    }

    /// Waits for the next vertical retrace to begin: one frame for each call.
    pub fn wait_retrace(&mut self) -> Result<(), Closed> {
        self.begin_wait();
        let retraces = self.devices.vga.retrace_count();
        while self.devices.vga.retrace_count() == retraces {
            self.sleep_until_event(u64::MAX, Activity::Waiting)?;
        }
        Ok(())
    }

    /// Waits until a vertical retrace is in progress, which may be at once.
    pub fn wait_until_in_retrace(&mut self) -> Result<(), Closed> {
        self.begin_wait();
        if self.devices.vga.in_retrace() {
            self.check_open()
        } else {
            self.wait_retrace()
        }
    }

    /// Sleeps until the next interrupt or retrace, as `hlt` does.
    /// Call it in a loop that waits for a handler to change something.
    pub fn wait_interrupt(&mut self) -> Result<(), Closed> {
        self.begin_wait();
        self.sleep_until_event(u64::MAX, Activity::Waiting)
    }

    /// Lets the 50 µs pass that one turn of a polling loop takes.
    pub fn poll(&mut self) -> Result<(), Closed> {
        self.begin_work(QUESTION_TURNS);
        self.meter.note_poll();
        self.link.waited_ns.set(self.devices.now_ns);
        self.spend(POLL_NS);
        self.check_open()
    }

    /// For a CPU: lets the time pass that it has spent computing. Unlike [`delay`](Self::delay), it
    /// is cheap enough to call every few instructions.
    #[inline]
    pub fn compute(&mut self, duration: Duration) -> Result<(), Closed> {
        let ns = nanoseconds(duration);
        if ns > POLL_NS {
            return self.pass(duration, Activity::Computing);
        }
        self.begin_timed_call();
        self.spend(ns);
        self.check_open()
    }

    #[inline]
    pub(super) fn check_open(&self) -> Result<(), Closed> {
        self.link
            .check_open()
            .inspect_err(|_| self.meter.note_closed())
    }

    #[inline]
    pub(super) fn spend(&mut self, ns: u64) {
        self.devices.now_ns += ns;
        if self.devices.now_ns >= self.deadline_ns {
            self.update_devices();
        }
    }

    /// Makes the next port access or wait update the devices, because one has changed.
    pub(super) fn recheck_devices(&mut self) {
        self.deadline_ns = 0;
    }

    fn sleep_until_event(&mut self, latest_ns: u64, activity: Activity) -> Result<(), Closed> {
        self.check_open()?;
        self.meter.note_wait();
        self.move_to_event(latest_ns);
        if activity == Activity::Waiting {
            self.link.waited_ns.set(self.devices.now_ns);
        }
        self.update_devices();
        self.check_open()
    }

    /// Moves the clock on to the next interrupt, retrace or refresh, or to `latest_ns`.
    pub(super) fn skip_to_event(&mut self, latest_ns: u64) {
        self.move_to_event(latest_ns);
        self.update_devices();
    }

    fn move_to_event(&mut self, latest_ns: u64) {
        let event_ns = self
            .next_event_ns()
            .min(self.devices.vga.next_retrace_ns())
            .min(latest_ns);
        // Time must move even when interrupts arrive faster than their handlers run.
        self.devices.now_ns = event_ns.max(self.devices.now_ns + 1);
    }

    /// When something other than the beam next needs attention.
    pub(super) fn next_event_ns(&self) -> u64 {
        if self.is_interrupt_due() {
            return self.devices.now_ns;
        }
        self.devices
            .next_event_ns()
            .min(self.link.next_refresh_ns())
    }

    #[inline(never)]
    fn update_devices(&mut self) {
        let now_ns = self.devices.now_ns;
        self.count_update();
        if self.probe.is_on {
            self.watch_beam();
        } else {
            self.devices.vga.advance_to_ns(now_ns);
        }
        if self.link.is_refresh_due(&self.devices) {
            self.give_host_its_turn(Self::refresh_host);
        }
        self.devices.drive_interrupt_lines();
        self.run_due_interrupts();
        self.deadline_ns = self.next_event_ns().min(self.devices.vga.next_line_ns());
    }
}

impl Devices {
    /// Brings each device that can interrupt up to the present, and lets it raise or drop its line.
    fn drive_interrupt_lines(&mut self) {
        let now_ns = self.now_ns;
        if self.pit.take_interrupt(now_ns) {
            self.pic.request(Irq::Timer);
        }
        // The card's line may have fallen and risen again since it was last looked at.
        if self.vga.take_interrupt() {
            self.pic.set_line(Irq::Retrace, false);
        }
        self.pic.set_line(Irq::Retrace, self.vga.is_interrupting());
        self.pic
            .set_line(Irq::Clock, self.rtc.interrupt_line(now_ns));
        self.run_blaster();
        let is_in_service = self.pic.is_serving(Irq::Keyboard);
        if self.keyboard.send_code(now_ns, is_in_service) {
            self.pic.request(Irq::Keyboard);
        }
    }

    /// Asks again for each device that is still waiting to be attended to.
    pub(super) fn renew_requests(&mut self) {
        self.pic.renew_held_requests();
        if self.keyboard.controller.is_interrupting() {
            self.pic.request(Irq::Keyboard);
        }
    }

    /// When one of them next needs that, if no port is touched before.
    fn next_event_ns(&self) -> u64 {
        let mut event_ns = self.pit.next_interrupt_ns();
        event_ns = event_ns.min(self.next_blaster_event_ns());
        event_ns = event_ns.min(self.rtc.next_interrupt_ns());
        let is_in_service = self.pic.is_serving(Irq::Keyboard);
        event_ns = event_ns.min(self.keyboard.next_code_ns(is_in_service));
        event_ns
    }
}
