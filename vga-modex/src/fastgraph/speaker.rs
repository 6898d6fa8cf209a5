//! Tones and tunes on the PC speaker, in the foreground or from the timer interrupt.

use std::borrow::BorrowMut;
use std::cell::Cell;
use std::time::Duration;

use super::Fastgraph;
use super::clock::TICK;
use super::hook::Hook;
use super::tune::{self, Note};
use crate::pc::{Closed, Machine, vector};

/// How much faster the timer runs during background sound: at 72.8 Hz.
const SPEED_UP: u32 = 4;
const FAST_DIVISOR: u16 = (65_536 / SPEED_UP) as u16;
const BIOS_DIVISOR: u16 = 0;
const PITCHES: std::ops::RangeInclusive<i32> = 18..=32_767;

/// One step of [`Fastgraph::sounds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tone {
    /// The pitch, or 0 for silence.
    pub hz: u16,
    /// The length, in ticks of 1/72.8 s.
    pub ticks: u16,
}

/// How often background sound plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// That many times.
    Times(u32),
    /// Until it is hushed.
    Forever,
}

/// Sound that is playing in the background.
pub(super) struct Background {
    hook: Hook,
    /// A timer that the program has set to a rate of its own is left at that rate.
    sped_timer_up: bool,
    /// At least one, and each takes time.
    notes: Vec<Note>,
    current: usize,
    current_ends: Duration,
    /// Counting the round that is playing.
    rounds: Repeat,
    suspended_since: Option<Duration>,
}

impl Background {
    /// Moves on to the next note, and says whether there is one.
    fn step(&mut self) -> bool {
        self.current = (self.current + 1) % self.notes.len();
        self.current_ends += self.notes[self.current].length;
        if let (0, Repeat::Times(left)) = (self.current, &mut self.rounds) {
            *left -= 1;
            return *left > 0;
        }
        true
    }
}

fn play(pc: &mut Machine, note: Note) {
    match note.hz {
        Some(hz) => pc.start_tone(hz),
        None => pc.stop_tone(),
    }
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Sounds a tone of 18 to 32,767 Hz for `ticks` of the BIOS clock, or until
    /// [`quiet`](Self::quiet) if that is not positive (`fg_sound`).
    ///
    /// Like every routine that starts a sound, it does nothing during background sound.
    #[doc(alias = "fg_sound")]
    #[track_caller]
    pub fn sound(&mut self, hz: i32, ticks: i32) -> Result<(), Closed> {
        self.begin();
        if self.has_background() || !PITCHES.contains(&hz) {
            return Ok(());
        }
        self.machine_mut().start_tone(hz as u32);
        if ticks <= 0 {
            return Ok(());
        }
        let waited = self.wait_ticks(ticks as u32);
        self.quiet();
        waited
    }

    /// Ends a tone that [`sound`](Self::sound) left on (`fg_quiet`).
    #[doc(alias = "fg_quiet")]
    #[track_caller]
    pub fn quiet(&mut self) {
        self.begin();
        if !self.has_background() {
            self.machine_mut().stop_tone();
        }
    }

    /// Plays a tune to its end, or to a `$` (`fg_music`). Anything but these commands is skipped:
    ///
    /// | Command | Meaning | Default |
    /// |---|---|---|
    /// | `A` to `G` | A note; `#` after it makes it sharp, and each `.` longer | |
    /// | `P` | A rest | |
    /// | `L1` to `L64` | Notes to the whole note | 4 |
    /// | `O0` to `O6`, `O+`, `O-` | The octave; 4 starts at middle C | 4 |
    /// | `S0`, `S1`, `S2` | Notes sound for all, 7/8 or 3/4 of their length | 1 |
    /// | `T32` to `T255` | Quarter notes a minute | 120 |
    #[doc(alias = "fg_music")]
    #[track_caller]
    pub fn music(&mut self, tune: impl AsRef<[u8]>) -> Result<(), Closed> {
        self.begin();
        if self.has_background() {
            return Ok(());
        }
        let pc = self.machine_mut();
        let played = tune::parse(tune.as_ref()).into_iter().try_for_each(|note| {
            play(pc, note);
            pc.delay(note.length)
        });
        pc.stop_tone();
        played
    }

    /// Starts a [tune](Self::music) in the background (`fg_musicb`).
    #[doc(alias = "fg_musicb")]
    #[track_caller]
    pub fn music_background(&mut self, tune: impl AsRef<[u8]>, repeat: Repeat) {
        self.begin();
        self.start_background(tune::parse(tune.as_ref()), repeat);
    }

    /// Starts a list of tones in the background (`fg_sounds`).
    #[doc(alias = "fg_sounds")]
    #[track_caller]
    pub fn sounds(&mut self, tones: &[Tone], repeat: Repeat) {
        self.begin();
        let notes = tones.iter().filter(|tone| tone.ticks > 0).map(|tone| Note {
            hz: (tone.hz > 0).then_some(tone.hz.into()),
            length: TICK * tone.ticks.into() / SPEED_UP,
        });
        self.start_background(notes.collect(), repeat);
    }

    /// Whether background sound is playing (`fg_playing`).
    #[doc(alias = "fg_playing")]
    pub fn is_playing(&mut self) -> Result<bool, Closed> {
        self.machine_mut().poll()?;
        // The program may have replaced the timer's handler, and would then wait here for ever.
        self.keep_playing();
        Ok(self.has_background())
    }

    /// Stops background sound now (`fg_hush`).
    #[doc(alias = "fg_hush")]
    #[track_caller]
    pub fn hush(&mut self) {
        self.begin();
        let Some(background) = self.state.background.take() else {
            return;
        };
        let pc = self.machine_mut();
        background.hook.remove(pc);
        if background.sped_timer_up && pc.timer_divisor() == FAST_DIVISOR {
            pc.set_timer_divisor(BIOS_DIVISOR);
        }
        pc.stop_tone();
    }

    /// Stops background sound when the round that is playing ends (`fg_hushnext`).
    #[doc(alias = "fg_hushnext")]
    #[track_caller]
    pub fn hush_next(&mut self) {
        self.begin();
        if let Some(background) = self.state.background.borrow_mut().as_mut() {
            background.rounds = Repeat::Times(1);
        }
    }

    /// Silences background sound and holds it where it is (`fg_suspend`). It still counts as playing.
    #[doc(alias = "fg_suspend")]
    pub fn suspend(&mut self) {
        self.begin();
        let now = self.machine().now();
        match self.state.background.borrow_mut().as_mut() {
            Some(background) => background.suspended_since.get_or_insert(now),
            None => return,
        };
        self.machine_mut().stop_tone();
    }

    /// Carries on after [`suspend`](Self::suspend) (`fg_resume`).
    #[doc(alias = "fg_resume")]
    pub fn resume(&mut self) {
        self.begin();
        let now = self.machine().now();
        let note = self
            .state
            .background
            .borrow_mut()
            .as_mut()
            .and_then(|background| {
                background.current_ends += now.saturating_sub(background.suspended_since.take()?);
                Some(background.notes[background.current])
            });
        if let Some(note) = note {
            play(self.machine_mut(), note);
        }
    }

    fn has_background(&self) -> bool {
        self.state.background.borrow().is_some()
    }

    fn start_background(&mut self, notes: Vec<Note>, rounds: Repeat) {
        let Some(&first) = notes.first() else { return };
        if self.has_background() || rounds == Repeat::Times(0) {
            return;
        }
        let sped_timer_up = self.machine().timer_divisor() == BIOS_DIVISOR;
        let hook = self.hook_timer(sped_timer_up);
        let current_ends = self.machine().now() + first.length;
        let background = Background {
            hook,
            sped_timer_up,
            notes,
            current: 0,
            current_ends,
            rounds,
            suspended_since: None,
        };
        self.state.background.replace(Some(background));
        if sped_timer_up {
            self.machine_mut().set_timer_divisor(FAST_DIVISOR);
        }
        play(self.machine_mut(), first);
    }

    /// The handlers behind ours go on being called as often as they were.
    fn hook_timer(&mut self, sped_timer_up: bool) -> Hook {
        let context = self.context();
        Hook::install(self.machine_mut(), vector::TIMER, move |pc, next| {
            let is_fast = sped_timer_up && pc.timer_divisor() == FAST_DIVISOR;
            let mut fg = context.attach(pc);
            fg.keep_playing();
            if !is_fast || completes_tick(&fg.state.fast_ticks) {
                next.call(pc);
            } else {
                pc.end_of_interrupt();
            }
        })
    }

    fn keep_playing(&mut self) {
        // A note changes on the interrupt nearest to its time, which may be just before it.
        let now = self.machine().now() + TICK / (4 * SPEED_UP);
        let mut due = None;
        if let Some(background) = self.state.background.borrow_mut().as_mut() {
            while background.suspended_since.is_none()
                && background.current_ends <= now
                && due != Some(None)
            {
                due = Some(
                    background
                        .step()
                        .then(|| background.notes[background.current]),
                );
            }
        }
        match due {
            Some(Some(note)) => play(self.machine_mut(), note),
            Some(None) => self.hush(),
            None => {}
        }
    }
}

/// Counts a fast tick. The count outlives each sound, so that short ones do not stop the clock.
fn completes_tick(fast_ticks: &Cell<u32>) -> bool {
    fast_ticks.update(|count| (count + 1) % SPEED_UP);
    fast_ticks.get() == 0
}
