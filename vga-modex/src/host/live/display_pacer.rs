//! Holding the virtual clock to a display that asks for pictures at a rate of its own.
//!
//! Each time that the display asks, it gets the latest picture that is due by its timestamp. The
//! 70 Hz of a VGA then spread as evenly as they can: on 60 Hz one picture in seven is left out, and
//! on 144 Hz each is shown twice and now and then a third time.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::Pacer;
use crate::Machine;

/// Browsers round timestamps to a millisecond. So a picture may be this much early or late if that
/// gives the display exactly one, or 60 Hz on 60 Hz would flutter whenever the two drift into step.
const SLACK: Duration = Duration::from_micros(1500);
/// A picture waits up to one period of the display, which may be as slow as 30 Hz.
const LONGEST_DISPLAY_PERIOD: Duration = Duration::from_millis(40);
/// A machine that cannot keep up still lets the page draw and take input this often.
const LONGEST_RUN: Duration = Duration::from_millis(50);

pub trait Display: Clone + 'static {
    fn now(&self) -> Duration;

    /// Waits until it wants a picture, and gives its timestamp for that.
    fn wait(&self) -> Duration;
}

pub struct DisplayPacer<D> {
    display: D,
    pacer: Pacer,
    timestamp: Duration,
    woken_at: Duration,
    last_virtual: Duration,
    /// How long the last picture waited for the display. The machine's real time leaves that out,
    /// or the machine would take itself for late and skip the program's frames.
    excused: Rc<Cell<Duration>>,
}

impl<D: Display> DisplayPacer<D> {
    pub fn new(display: D) -> Self {
        Self {
            pacer: Pacer::default(),
            timestamp: Duration::ZERO,
            woken_at: display.now(),
            last_virtual: Duration::ZERO,
            excused: Rc::default(),
            display,
        }
    }

    /// For [`Machine::keep_up_with`].
    pub fn clock(&self) -> impl Fn() -> Duration + use<D> {
        let (display, excused) = (self.display.clone(), Rc::clone(&self.excused));
        move || display.now().saturating_sub(excused.get())
    }

    pub fn wait_for_display(&mut self) {
        self.timestamp = self.display.wait();
        self.woken_at = self.display.now();
    }

    /// Waits until the machine's picture is due. Returns false if the next one is due too.
    pub fn wait(&mut self, pc: &Machine, slowdown: u32) -> bool {
        let now = self.clock()();
        let (due, _) = self.pacer.schedule(pc.now(), pc.lag(), slowdown, now);
        let before = std::mem::replace(&mut self.last_virtual, pc.now());
        let next_due = due + pc.now().saturating_sub(before) * slowdown;

        let is_overrun = self.display.now() > self.woken_at + LONGEST_RUN;
        // A display that has had its picture gets no other, however nearly that is due.
        if is_overrun || due + SLACK > self.timestamp {
            self.wait_for_display();
        }
        while due > self.timestamp + SLACK {
            self.wait_for_display();
        }
        let waited = self.display.now().saturating_sub(now.max(due));
        self.excused.set(waited.min(LONGEST_DISPLAY_PERIOD));
        is_overrun || next_due + SLACK > self.timestamp
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::error::Error;

    use super::*;
    use crate::pc::{Host, Unchained};

    /// A display whose timestamps are rounded to a millisecond, and what it showed at each.
    #[derive(Clone, Default)]
    struct Screen {
        hertz: f64,
        now: Rc<Cell<Duration>>,
        picture: Rc<Cell<u64>>,
        /// For how long it is hidden after its tenth picture.
        hidden_ms: Rc<Cell<u64>>,
        shown: Rc<RefCell<Vec<(Duration, u64)>>>,
    }

    impl Screen {
        fn spend(&self, milliseconds: u64) {
            (self.now).update(|now| now + Duration::from_millis(milliseconds));
        }

        /// How many pictures on each was from the last, once it had settled.
        fn steps(&self) -> Vec<u64> {
            let shown = self.shown.borrow();
            shown[10..].windows(2).map(|it| it[1].1 - it[0].1).collect()
        }

        fn longest_freeze(&self) -> Duration {
            let shown = self.shown.borrow();
            shown.windows(2).map(|it| it[1].0 - it[0].0).max().unwrap()
        }
    }

    impl Display for Screen {
        fn now(&self) -> Duration {
            self.now.get()
        }

        fn wait(&self) -> Duration {
            (self.shown.borrow_mut()).push((self.now(), self.picture.get()));
            if self.shown.borrow().len() == 10 {
                self.spend(self.hidden_ms.get());
            }
            let next = ((self.now().as_secs_f64() * self.hertz).floor() + 1.0) / self.hertz;
            self.now.set(Duration::from_secs_f64(next + 0.0002));
            Duration::from_millis((next * 1000.0).round() as u64)
        }
    }

    impl Host for DisplayPacer<Screen> {
        fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
            if self.wait(pc, 1) {
                self.display.picture.set(pc.vga().retrace_count());
            }
            Ok(())
        }
    }

    fn machine(hertz: f64, mode: Unchained) -> (Machine, Screen) {
        let screen = Screen {
            hertz,
            ..Screen::default()
        };
        let pacer = DisplayPacer::new(screen.clone());
        let clock = pacer.clock();
        let mut pc = Machine::new(pacer);
        drop(pc.keep_up_with(clock));
        pc.set_unchained_mode(mode);
        (pc, screen)
    }

    /// Runs a program that works for 2 ms a frame, and checks that it misses no retrace.
    fn play(hertz: f64, mode: Unchained, frames: u64) -> Screen {
        let (mut pc, screen) = machine(hertz, mode);
        let first = pc.vga().retrace_count();
        for _ in 0..frames {
            screen.spend(2);
            pc.wait_retrace().unwrap();
        }
        assert_eq!(pc.vga().retrace_count() - first, frames, "at {hertz} Hz");
        assert!(pc.now().abs_diff(screen.now()) < Duration::from_millis(80));
        screen
    }

    #[test]
    fn seventy_hertz_is_never_further_from_even_than_whole_pictures_must_be() {
        for hertz in [30.0, 59.94, 60.0, 75.0, 90.0, 120.0, 144.0, 240.0] {
            let steps = play(hertz, Unchained::X320x200, 1400).steps();
            let ideal = 70.086 / hertz;
            let (mut ahead, mut least, mut most) = (0.0, 0.0_f64, 0.0_f64);
            for &step in &steps {
                assert!((step as f64 - ideal).abs() < 1.0, "{step} at {hertz} Hz");
                ahead += step as f64 - ideal;
                (least, most) = (least.min(ahead), most.max(ahead));
            }
            // One picture is the least possible, and the timestamps' rounding adds a fourteenth.
            assert!(most - least < 1.1, "{least} to {most} at {hertz} Hz");
        }
    }

    #[test]
    fn on_sixty_hertz_the_picture_that_is_left_out_comes_in_a_steady_beat() {
        let steps = play(60.0, Unchained::X320x200, 1400).steps();
        let runs = Vec::from_iter(steps.split(|&step| step == 2).map(<[u64]>::len));
        assert!(
            runs[1..runs.len() - 1]
                .iter()
                .all(|run| (4..=6).contains(run))
        );
    }

    #[test]
    fn sixty_hertz_on_sixty_does_not_flutter() {
        let steps = play(60.0, Unchained::X320x240, 3600).steps();
        // The card's rate is 59.94, so a minute needs 3.6 repeats.
        assert!(steps.iter().all(|&step| step <= 1));
        assert!(steps.iter().filter(|&&step| step == 0).count() <= 4);
    }

    #[test]
    fn a_hidden_page_pauses_the_machine() {
        let (mut pc, screen) = machine(60.0, Unchained::X320x200);
        screen.hidden_ms.set(60_000);
        while screen.now() < Duration::from_secs(61) {
            pc.wait_retrace().unwrap();
        }
        assert!(pc.now().abs_diff(Duration::from_secs(1)) < Duration::from_millis(100));
    }

    #[test]
    fn a_loop_that_never_waits_keeps_time_and_lets_the_page_draw() {
        for work_ms in [1, 10, 30] {
            let (pc, screen) = machine(60.0, Unchained::X320x200);
            while pc.bios_ticks() < 182 {
                screen.spend(work_ms);
            }
            let (took, freeze) = (screen.now(), screen.longest_freeze());
            assert!((9.5..11.0).contains(&took.as_secs_f64()), "{took:?}");
            assert!(freeze < Duration::from_millis(150), "{freeze:?}");
        }
    }
}
