//! Where the beam is, and what happens as it moves.
//!
//! A scan line is drawn whole at the moment the beam enters it, so a write made during one line or
//! the blank after it first shows on the next. While a program waits, nothing can change, and all
//! the lines that pass are drawn in one go when the wait ends.

use std::time::Duration;

use super::port::{DISPLAY_IDLE, VERTICAL_RETRACE};
use super::raster::Raster;
use super::{Frame, Timing, Vga};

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
    timing: Timing,
    line: usize,
    line_start_ns: u64,
    line_end_ns: u64,
    retraces: u64,
    /// Whether this frame has had its retrace. Registers can move that line behind the beam.
    is_past_retrace: bool,
    /// The start address as it was when the last retrace began.
    latched_start: u16,
    /// Taken out while it draws, so that it can read the rest of the card.
    raster: Option<Box<Raster>>,
    finished: Frame,
    /// Holds the picture of [`Vga::scan_now`].
    instant: Option<Box<Raster>>,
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
    pub fn status(&self, now_ns: u64) -> u8 {
        if self.line < self.timing.display_lines {
            if now_ns - self.line_start_ns < self.timing.display_ns {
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
    fn next_landmark(&self) -> usize {
        let line = if self.is_past_retrace {
            self.timing.total_lines
        } else {
            self.timing.retrace_start
        };
        line.max(self.line + 1)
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
        self.beam.in_retrace()
    }

    /// How many vertical retraces have begun since power-on.
    pub fn retrace_count(&self) -> u64 {
        self.beam.retraces
    }

    /// The last whole frame that the beam drew, tears and copper bars included. It is replaced as
    /// each retrace begins.
    pub fn frame(&self) -> &Frame {
        &self.beam.finished
    }

    /// The frame that the beam would draw if nothing changed any more. No time passes.
    pub fn scan_now(&mut self) -> &Frame {
        let mut raster = self.beam.instant.take().unwrap_or_default();
        raster.begin(self, self.crtc.start_address());
        raster.draw(self, 0..self.beam.timing.display_lines);
        &self.beam.instant.insert(raster).frame
    }

    /// The lines drawn so far, while the beam is in the picture.
    pub fn unfinished_frame(&self) -> Option<&Frame> {
        self.beam
            .raster
            .as_ref()
            .filter(|_| !self.beam.is_past_retrace)
            .map(|raster| &raster.frame)
    }

    pub(crate) fn beam_position(&self, now_ns: u64) -> BeamPosition {
        let Timing {
            display_characters,
            display_ns,
            ..
        } = self.beam.timing;
        let character = (now_ns - self.beam.line_start_ns) * display_characters as u64 / display_ns;
        BeamPosition {
            line: self.beam.line,
            character: character as usize,
        }
    }

    pub(super) fn retime(&mut self) {
        self.beam.timing = Timing::of(self);
    }

    /// When the beam enters the next scan line.
    #[inline]
    pub(crate) fn next_line_ns(&self) -> u64 {
        self.beam.line_end_ns
    }

    /// When the next retrace begins, unless the timing changes first.
    pub(crate) fn next_retrace_ns(&self) -> u64 {
        let beam = &self.beam;
        let in_next_frame = if beam.is_past_retrace {
            beam.timing.retrace_start
        } else {
            0
        };
        let whole_lines = beam.next_landmark() - beam.line - 1 + in_next_frame;
        beam.line_end_ns + whole_lines as u64 * beam.timing.line_ns
    }

    /// Puts the beam just after a retrace, so that the first frame of a new mode is a whole one.
    pub(crate) fn restart_beam(&mut self, now_ns: u64) {
        self.beam.is_past_retrace = true;
        self.beam.latched_start = self.crtc.start_address();
        self.beam.move_to(self.beam.timing.retrace_end, now_ns);
    }

    /// Draws every line that the beam has entered by `now_ns`.
    pub(crate) fn advance_to(&mut self, now_ns: u64) {
        if now_ns < self.beam.line_end_ns {
            return;
        }
        let mut raster = self.beam.raster.take().unwrap_or_default();
        while now_ns >= self.beam.line_end_ns {
            self.advance_to_landmark(now_ns, &mut raster);
        }
        self.beam.raster = Some(raster);
    }

    /// Moves on by at least one line, and no further than the next landmark.
    fn advance_to_landmark(&mut self, now_ns: u64, raster: &mut Raster) {
        let Timing {
            line_ns,
            display_lines,
            ..
        } = self.beam.timing;
        let (first, landmark) = (self.beam.line + 1, self.beam.next_landmark());
        let late_ns = now_ns - self.beam.line_end_ns;
        // A polling program comes here once a line; spare it the division.
        let further = if late_ns < line_ns {
            0
        } else {
            (late_ns / line_ns).min((landmark - first) as u64)
        };
        let last = first + further as usize;
        self.beam
            .move_to(last, self.beam.line_end_ns + further * line_ns);

        if !self.beam.is_past_retrace && first < display_lines {
            raster.draw(self, first..display_lines.min(last + 1));
        }
        if last < landmark {
            return;
        }
        if self.beam.is_past_retrace {
            (self.beam.line, self.beam.is_past_retrace) = (0, false);
            raster.begin(self, self.beam.latched_start);
            raster.draw(self, 0..1);
        } else {
            self.beam.is_past_retrace = true;
            self.beam.retraces += 1;
            self.beam.latched_start = self.crtc.start_address();
            std::mem::swap(&mut self.beam.finished, &mut raster.frame);
        }
    }
}
