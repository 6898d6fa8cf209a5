//! Where the beam is, and what happens as it moves.
//!
//! A scan line is drawn whole at the moment the beam enters it, so a write made during one line or
//! the blank after it first shows on the next. While a program waits, nothing can change, and all
//! the lines that pass are drawn in one go when the wait ends.
//!
//! The beam stops at two *event lines*: the first of retrace, where the frame is finished and the
//! start address is taken, and the end of the frame.
//!
//! See FreeVGA, "Display Generation", and Abrash, chapter 23. `beam.rs` and `latching.rs` have a
//! test for each fact.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::characters::FRAME_OF_TEXT_ALONE;
use super::port::{DISPLAY_IDLE, VERTICAL_RETRACE};
use super::raster::Raster;
use super::{Frame, Source, Timing, Vga};

/// Time stops here, after about 290 years, which leaves nanosecond counts room to add to.
pub(crate) const END_OF_TIME_NS: u64 = u64::MAX / 2;

pub(crate) fn nanoseconds(duration: Duration) -> u64 {
    duration.as_nanos().min(END_OF_TIME_NS.into()) as u64
}

/// A place in the frame, counted from the picture's top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BeamPosition {
    /// The scan line; from [`Timing::display_lines`] on it is below the picture.
    pub line: usize,
    /// The character; from [`Timing::display_characters`] on it is right of the picture.
    pub character: usize,
}

#[derive(Clone, Default)]
pub(super) struct Beam {
    now_ns: u64,
    timing: Timing,
    line: usize,
    line_start_ns: u64,
    line_end_ns: u64,
    pub retraces: u64,
    /// Set by a retrace, until the program clears it. The interrupt line follows it.
    pub is_interrupt_pending: bool,
    /// Whether that line has risen since [`Vga::take_interrupt`].
    has_new_interrupt: bool,
    /// Whether this frame has had its retrace. Registers can move that line behind the beam.
    is_past_retrace: bool,
    /// The start address as it was when the last retrace began.
    latched_start: u16,
    /// Taken out while it draws, so that it can read the rest of the card.
    raster: Option<Box<Raster>>,
    finished: Frame,
    finished_start: u16,
    /// Holds the picture of [`Vga::scan_now`].
    scanned_now: Option<Box<Raster>>,
    followed: FollowedBeam,
}

/// What a card tells of its beam.
#[derive(Clone, Copy)]
struct Reading {
    now_ns: u64,
    position: BeamPosition,
    retraces: u64,
    in_retrace: bool,
}

/// Set only in a copy that answers for another card: see [`Vga::follow_beam_of`].
#[derive(Default)]
struct FollowedBeam(OnceLock<Mutex<Reading>>);

impl FollowedBeam {
    fn set(&self, reading: Reading) {
        let latest = self.0.get_or_init(|| Mutex::new(reading));
        *latest.lock().unwrap_or_else(PoisonError::into_inner) = reading;
    }

    #[inline]
    fn get(&self) -> Option<Reading> {
        Some(*self.0.get()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// A clone is a card in its own right.
impl Clone for FollowedBeam {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Beam {
    #[inline]
    pub fn colours_changed(&mut self) {
        if let Some(raster) = &mut self.raster {
            raster.has_current_colours = false;
        }
    }

    #[inline]
    fn in_retrace(&self) -> bool {
        (self.timing.retrace_start..self.timing.retrace_end).contains(&self.line)
    }

    #[inline]
    pub fn status(&self) -> u8 {
        if self.line < self.timing.display_lines {
            if self.now_ns < self.line_start_ns + self.timing.display_ns {
                0
            } else {
                DISPLAY_IDLE
            }
        } else if self.in_retrace() {
            DISPLAY_IDLE | VERTICAL_RETRACE
        } else {
            DISPLAY_IDLE
        }
    }

    /// The next line on which more happens than drawing: retrace, or the end of the frame.
    fn next_event_line(&self) -> usize {
        let line = if self.is_past_retrace {
            self.timing.total_lines
        } else {
            self.timing.retrace_start
        };
        line.max(self.line + 1)
    }

    /// From the top of a frame, jumps over those that nobody could see. Two are left: one whose
    /// retrace takes up the start address, and one that is drawn from it.
    fn skip_unseen_frames(&mut self) {
        let period_ns = self.timing.line_ns * self.timing.total_lines as u64;
        let frames = ((self.now_ns - self.line_start_ns) / period_ns).saturating_sub(2);
        self.retraces += frames;
        self.move_to(0, self.line_start_ns + frames * period_ns);
    }

    fn move_to(&mut self, line: usize, start_ns: u64) {
        (self.line, self.line_start_ns, self.line_end_ns) =
            (line, start_ns, start_ns + self.timing.line_ns);
    }
}

impl Vga {
    /// The timing that the registers now ask for.
    #[inline]
    pub fn timing(&self) -> &Timing {
        &self.beam.timing
    }

    /// The time from one retrace to the next: 1/70 s in mode 13h, 1/60 s in 480-line modes.
    pub fn frame_period(&self) -> Duration {
        self.beam.timing.frame_period()
    }

    /// Whether the vertical sync pulse is on.
    pub fn in_retrace(&self) -> bool {
        let followed = self.beam.followed.get();
        followed.map_or(self.beam.in_retrace(), |beam| beam.in_retrace)
    }

    /// How many vertical retraces have begun since power-on.
    pub fn retrace_count(&self) -> u64 {
        let followed = self.beam.followed.get();
        followed.map_or(self.beam.retraces, |beam| beam.retraces)
    }

    /// Whether the card has raised its interrupt line since the last call. It does so as a retrace
    /// begins, if a program has [asked for that](super::crtc::ARM_INTERRUPT). The line is IRQ 2 of the
    /// slot, which an AT wires to IRQ 9.
    #[inline]
    pub fn take_interrupt(&mut self) -> bool {
        std::mem::take(&mut self.beam.has_new_interrupt)
    }

    /// Whether that line is still high. It falls when the program clears the interrupt.
    #[inline]
    pub fn is_interrupting(&self) -> bool {
        self.beam.is_interrupt_pending
    }

    /// Makes this card tell the time and the beam's state as `card` now does. A loop can then
    /// watch a running card through one copy, without a new one for each scan line.
    pub(crate) fn follow_beam_of(&self, card: &Self) {
        self.beam.followed.set(Reading {
            now_ns: card.beam.now_ns,
            position: card.beam_position(),
            retraces: card.beam.retraces,
            in_retrace: card.beam.in_retrace(),
        });
    }

    /// The last whole frame that the beam drew, tears and copper bars included. It is replaced as
    /// each retrace begins.
    pub fn frame(&self) -> &Frame {
        &self.beam.finished
    }

    /// The frame that the beam would draw if nothing changed any more. No time passes.
    pub fn scan_now(&mut self) -> &Frame {
        self.scan_from(self.crtc.start_address(), self.beam.retraces)
    }

    /// [`scan_now`](Self::scan_now) from any start address, with blinking text lit and no cursor.
    pub fn scan_unblinking(&mut self, start_address: u16) -> &Frame {
        self.scan_from(start_address, FRAME_OF_TEXT_ALONE)
    }

    /// The start address that [`frame`](Self::frame) was drawn from.
    pub fn finished_start(&self) -> u16 {
        self.beam.finished_start
    }

    /// The count of retraces decides what has blinked out.
    fn scan_from(&mut self, start_address: u16, retraces: u64) -> &Frame {
        let mut raster = self.beam.scanned_now.take().unwrap_or_default();
        let retraces = std::mem::replace(&mut self.beam.retraces, retraces);
        raster.begin(self, start_address);
        raster.draw(self, 0..self.beam.timing.display_lines);
        self.beam.retraces = retraces;
        &self.beam.scanned_now.insert(raster).frame
    }

    /// The lines drawn so far, while the beam is in the picture.
    pub fn unfinished_frame(&self) -> Option<&Frame> {
        self.beam
            .raster
            .as_ref()
            .filter(|_| !self.beam.is_past_retrace)
            .map(|raster| &raster.frame)
    }

    /// The start address that the picture in progress is drawn from.
    pub(crate) fn latched_start(&self) -> u16 {
        self.beam.latched_start
    }

    /// How many lines of the picture the beam has drawn since the last retrace.
    pub(crate) fn lines_drawn(&self) -> usize {
        match self.beam.is_past_retrace {
            true => 0,
            false => (self.beam.line + 1).min(self.beam.timing.display_lines),
        }
    }

    /// Whether the beam has finished the picture, and has yet to come to the retrace.
    pub(crate) fn is_below_picture(&self) -> bool {
        !self.beam.is_past_retrace && self.beam.line >= self.beam.timing.display_lines
    }

    /// Where each line of the picture comes from if no register changes. Lines that have been drawn
    /// stay as they are in an `earlier` answer.
    pub(crate) fn line_sources(&self, earlier: &[Source]) -> Vec<Source> {
        let (drawn, lines) = (self.lines_drawn(), self.beam.timing.display_lines);
        let Some(raster) = self.beam.raster.as_ref().filter(|_| drawn > 0) else {
            return Raster::default().forecast(self, Some(self.beam.latched_start), 0..lines);
        };
        let mut sources = match earlier.get(..drawn) {
            Some(known) => known.to_vec(),
            None => raster.forecast(self, Some(self.beam.latched_start), 0..drawn),
        };
        sources.extend(raster.forecast(self, None, drawn..lines));
        sources
    }

    /// Where the beam is.
    pub fn beam_position(&self) -> BeamPosition {
        let followed = self.beam.followed.get();
        followed.map_or(self.beam_position_at(self.beam.now_ns), |beam| {
            beam.position
        })
    }

    /// Where the beam is at a moment of the present scan line.
    pub(crate) fn beam_position_at(&self, now_ns: u64) -> BeamPosition {
        let Timing {
            display_characters,
            display_ns,
            ..
        } = self.beam.timing;
        let into_line_ns = now_ns.saturating_sub(self.beam.line_start_ns);
        let character = into_line_ns * display_characters as u64 / display_ns;
        BeamPosition {
            line: self.beam.line,
            character: character as usize,
        }
    }

    pub(super) fn update_timing(&mut self) {
        self.beam.timing = Timing::of(self);
        if let Some(raster) = &mut self.beam.raster {
            raster.has_current_blanking = false;
        }
        self.revise_mode();
    }

    /// When the beam enters the next scan line, in nanoseconds since power-on. Until then nothing
    /// but the status port depends on the time.
    #[inline]
    pub fn next_line_ns(&self) -> u64 {
        self.beam.line_end_ns
    }

    /// When the next retrace begins and [`frame`](Self::frame) is replaced, in nanoseconds since
    /// power-on, unless the timing changes first.
    pub fn next_retrace_ns(&self) -> u64 {
        let beam = &self.beam;
        let in_next_frame = if beam.is_past_retrace {
            beam.timing.retrace_start
        } else {
            0
        };
        let whole_lines = beam.next_event_line() - beam.line - 1 + in_next_frame;
        beam.line_end_ns + whole_lines as u64 * beam.timing.line_ns
    }

    /// Puts the beam just after a retrace, so that the first frame of a new mode is a whole one.
    pub(crate) fn restart_beam(&mut self) {
        self.beam.is_past_retrace = true;
        self.beam.latched_start = self.crtc.start_address();
        self.beam
            .move_to(self.beam.timing.retrace_end, self.beam.now_ns);
    }

    /// The time that the card has been given since power-on.
    pub fn now(&self) -> Duration {
        let followed = self.beam.followed.get();
        Duration::from_nanos(followed.map_or(self.beam.now_ns, |beam| beam.now_ns))
    }

    /// Lets `duration` pass, as [`advance_to_ns`](Self::advance_to_ns) does.
    pub fn advance(&mut self, duration: Duration) {
        self.advance_to_ns(self.beam.now_ns + nanoseconds(duration));
    }

    /// Lets time pass until the next retrace begins, and gives the frame that it ends.
    pub fn next_frame(&mut self) -> &Frame {
        self.advance_to_ns(self.next_retrace_ns());
        self.frame()
    }

    /// Lets time pass until `now_ns` nanoseconds after power-on, and draws every line that the beam
    /// enters on the way. A time that has already passed changes nothing.
    ///
    /// Within a scan line this only notes the time, so an emulator can call it before every access.
    #[inline]
    pub fn advance_to_ns(&mut self, now_ns: u64) {
        self.beam.now_ns = self.beam.now_ns.max(now_ns.min(END_OF_TIME_NS));
        if self.beam.now_ns >= self.beam.line_end_ns {
            self.catch_up();
        }
    }

    /// [`Self::advance_to_ns`] without its checks, which a polling loop would pay for at every turn.
    /// It is for a caller that already calls that at each [`Self::next_line_ns`].
    #[inline]
    pub(crate) fn advance_within_line(&mut self, now_ns: u64) {
        self.beam.now_ns = now_ns;
    }

    fn catch_up(&mut self) {
        let now_ns = self.beam.now_ns;
        let mut raster = self.beam.raster.take().unwrap_or_default();
        while now_ns >= self.beam.line_end_ns {
            self.advance_to_event_line(now_ns, &mut raster);
        }
        self.beam.raster = Some(raster);
    }

    /// Moves on by at least one line, and no further than the next event line.
    fn advance_to_event_line(&mut self, now_ns: u64, raster: &mut Raster) {
        let Timing {
            line_ns,
            display_lines,
            ..
        } = self.beam.timing;
        let (first, event_line) = (self.beam.line + 1, self.beam.next_event_line());
        let late_ns = now_ns - self.beam.line_end_ns;
        // A polling program comes here once a line; spare it the division.
        let further = if late_ns < line_ns {
            0
        } else {
            (late_ns / line_ns).min((event_line - first) as u64)
        };
        let last = first + further as usize;
        self.beam
            .move_to(last, self.beam.line_end_ns + further * line_ns);

        if !self.beam.is_past_retrace && first < display_lines {
            raster.draw(self, first..display_lines.min(last + 1));
        }
        if last < event_line {
            return;
        }
        if self.beam.is_past_retrace {
            (self.beam.line, self.beam.is_past_retrace) = (0, false);
            self.beam.skip_unseen_frames();
            raster.begin(self, self.beam.latched_start);
            // The lines that have passed since are drawn with the first, so that no row is split.
            let Beam { line_start_ns, .. } = self.beam;
            let last =
                ((now_ns - line_start_ns) / line_ns).min(self.beam.next_event_line() as u64 - 1);
            self.beam
                .move_to(last as usize, line_start_ns + last * line_ns);
            raster.draw(self, 0..display_lines.min(last as usize + 1).max(1));
        } else {
            self.beam.is_past_retrace = true;
            self.beam.retraces += 1;
            if self.crtc.interrupts_at_retrace() && !self.beam.is_interrupt_pending {
                (self.beam.is_interrupt_pending, self.beam.has_new_interrupt) = (true, true);
            }
            self.beam.finished_start = self.beam.latched_start;
            self.beam.latched_start = self.crtc.start_address();
            raster.frame.finish_after(&self.beam.finished);
            std::mem::swap(&mut self.beam.finished, &mut raster.frame);
        }
    }
}
