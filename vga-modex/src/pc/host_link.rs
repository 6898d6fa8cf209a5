//! The machine's side of its link to the outside world.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::error::Error;
use std::rc::Rc;
use std::time::Duration;

use super::absent::Absences;
use super::clock::nanoseconds;
use super::machine::Devices;
use super::{Key, Machine};

/// Registers can make frames far shorter or longer than any monitor would show. The host is called
/// at a sane rate regardless.
const MIN_REFRESH_GAP_NS: u64 = 5_000_000;
const MAX_REFRESH_GAP_NS: u64 = 100_000_000;

/// The user has closed the window, or a scripted run has ended.
///
/// Every wait returns it from then on, so `?` carries a program out of its loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the window was closed")]
pub struct Closed;

/// What shows a machine's picture, plays its sound and gives it input.
pub trait Host {
    /// Called as each vertical retrace begins, with the new picture in
    /// [`Vga::frame`](crate::vga::Vga::frame). A host that keeps to real time sleeps here.
    ///
    /// It is also called just after an access at which the [inspector](crate::inspector) has asked
    /// for a break or a step.
    ///
    /// # Errors
    /// Any error closes the machine. One that is not [`Closed`] is kept as its [`HostFault`].
    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>>;

    /// Called once, when the machine closes or is dropped.
    fn finish(&mut self, _pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        Ok(())
    }

    /// Called with a line for the user, such as that the program has addressed a device which is
    /// not there. The window and the script write it to standard error.
    fn notice(&mut self, _message: &str) {}
}

/// Why a host failed, if it did. It can be read after the machine is gone.
#[derive(Clone, Default)]
pub struct HostFault(Rc<OnceCell<Box<dyn Error>>>);

impl HostFault {
    /// The host's first error.
    pub fn get(&self) -> Option<&(dyn Error + 'static)> {
        self.0.get().map(Box::as_ref)
    }

    fn record(&self, outcome: Result<(), Box<dyn Error>>) {
        if let Err(error) = outcome
            && !error.is::<Closed>()
        {
            self.0.get_or_init(|| error);
        }
    }
}

/// How a window shows the picture. None of this is visible to the card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Monitor {
    /// Every pixel gets the same whole number of screen pixels, at the cost of a margin.
    pub integer_scale: bool,
    /// Dark gaps show between the rows, as on a picture tube.
    pub scan_lines: bool,
    /// The overscan border shows around the picture.
    pub border: bool,
    /// The window fills the screen. The host changes this too, when the user presses F11.
    pub fullscreen: bool,
    /// F11 goes to the program, and leaves [`fullscreen`](Self::fullscreen) alone.
    pub keeps_f11: bool,
    /// The window's icon: the bytes of a PNG file of at most 256×256 pixels.
    pub icon: Option<&'static [u8]>,
}

#[derive(Clone, Default)]
pub(super) struct HostLink {
    /// Shared with the machine's [stand-in](super::stand_in), and empty during a refresh.
    host: Rc<RefCell<Option<Box<dyn Host>>>>,
    is_closed: bool,
    pub fault: HostFault,
    pub monitor: Monitor,
    pub absences: Absences,
    pub has_reported_speaker_off: bool,
    /// The latest moment at which the program is known to have been waiting.
    pub waited_ns: Cell<u64>,
    has_lost_focus: bool,
    key_labels: BTreeMap<Key, char>,
    retraces_seen: u64,
    earliest_refresh_ns: u64,
    latest_refresh_ns: u64,
}

impl HostLink {
    pub fn attach(&mut self, host: Box<dyn Host>, now_ns: u64) {
        self.host.replace(Some(host));
        self.latest_refresh_ns = now_ns + MAX_REFRESH_GAP_NS;
    }

    #[inline]
    pub fn check_open(&self) -> Result<(), Closed> {
        if self.is_closed { Err(Closed) } else { Ok(()) }
    }

    pub fn notice(&self, message: &str) {
        if let Some(host) = &mut *self.host.borrow_mut() {
            host.notice(message);
        }
    }

    pub fn has_host(&self) -> bool {
        self.host.borrow().is_some()
    }

    pub fn next_refresh_ns(&self) -> u64 {
        if self.has_host() {
            self.latest_refresh_ns
        } else {
            u64::MAX
        }
    }

    pub fn is_refresh_due(&mut self, devices: &Devices) -> bool {
        let retraces = devices.vga.retrace_count();
        let is_new_frame = std::mem::replace(&mut self.retraces_seen, retraces) != retraces;
        is_new_frame && devices.now_ns >= self.earliest_refresh_ns
            || devices.now_ns >= self.next_refresh_ns()
    }

    /// Counts the next refresh from the devices' present time.
    pub fn follow_jump(&mut self, devices: &Devices) {
        self.retraces_seen = devices.vga.retrace_count();
        self.earliest_refresh_ns = devices.now_ns + MIN_REFRESH_GAP_NS;
        self.latest_refresh_ns = devices.now_ns + MAX_REFRESH_GAP_NS;
    }
}

impl Machine {
    /// Finishes with the host, so that its window goes and its files are complete. Every wait
    /// returns [`Closed`] from now on. Dropping the machine does the same.
    pub fn close(&mut self) {
        self.take_over_from_stand_in();
        self.link.is_closed = true;
        if let Some(mut host) = self.link.host.take() {
            let outcome = self.uncounted(|pc| host.finish(pc));
            self.link.fault.record(outcome);
        }
    }

    /// Where to look for the reason, should the host close the machine by failing.
    pub fn host_fault(&self) -> HostFault {
        self.ask(|pc| pc.link.fault.clone())
    }

    /// False from when the user leaves or minimises the window until they come back. A game
    /// pauses on it.
    ///
    /// It is true at start-up, with no window, and while the inspector has the focus.
    pub fn has_focus(&self) -> bool {
        self.ask(|pc| !pc.link.has_lost_focus)
    }

    /// For a [`Host`]: says that the user has left the window or come back.
    pub fn set_focus(&mut self, has_focus: bool) {
        self.begin_call();
        self.link.has_lost_focus = !has_focus;
    }

    /// What to call a key when telling the user to press it: [`Key::name`], but by their layout.
    ///
    /// ```
    /// use vga_modex::{Machine, pc::Key};
    ///
    /// let mut pc = Machine::headless();
    /// pc.set_key_labels([(Key::Z, 'y'), (Key::Semicolon, 'ö'), (Key::Slash, '-')]); // German
    /// let names = [Key::Z, Key::Semicolon, Key::Slash, Key::Enter].map(|key| pc.key_name(key));
    /// assert_eq!(names, ["y", "ö", "minus", "enter"]);
    /// ```
    pub fn key_name(&self, key: Key) -> String {
        self.ask(|pc| match pc.key_label(key) {
            // A US keyboard has these two without Shift only on its keypad.
            Some(label @ ('+' | '*')) => label.into(),
            Some(label) => Key::typing(label, false).map_or(label.into(), |us| us.name().into()),
            None => key.name().into(),
        })
    }

    /// For a [`Host`]: the character on each key of the user's layout, in lower case. Keys that are
    /// left out are as on a US keyboard.
    pub fn set_key_labels(&mut self, labels: impl IntoIterator<Item = (Key, char)>) {
        self.begin_call();
        self.link.key_labels = labels.into_iter().collect();
    }

    pub(super) fn key_label(&self, key: Key) -> Option<char> {
        self.link.key_labels.get(&key).copied()
    }

    /// For a [`Host`]: whether the program is in a wait, or in a loop that watches the beam, the
    /// clock or an input device. Otherwise it may be in the middle of drawing.
    pub fn is_waiting(&self) -> bool {
        /// Longer than the slowest turn of such a loop.
        const TURN_NS: u64 = 60_000;
        self.ask(|pc| pc.devices.now_ns.abs_diff(pc.link.waited_ns.get()) < TURN_NS)
    }

    /// For a [`Host`]: asks for the next refresh after `delay`, unless a retrace comes first.
    pub fn refresh_within(&mut self, delay: Duration) {
        self.begin_call();
        self.link.earliest_refresh_ns = 0;
        self.link.latest_refresh_ns = self.devices.now_ns + nanoseconds(delay).max(1);
    }

    pub(super) fn refresh_host(&mut self) {
        self.link.follow_jump(&self.devices);
        self.probe.end_frame(&self.devices);
        self.call_host();
    }

    pub(super) fn call_host(&mut self) {
        self.catch_up_sound();
        let Some(mut host) = self.link.host.take() else {
            return;
        };
        let outcome = host.refresh(self);
        self.link.host.replace(Some(host));
        if outcome.is_err() || self.link.is_closed {
            self.link.fault.record(outcome);
            self.close();
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.close();
    }
}
