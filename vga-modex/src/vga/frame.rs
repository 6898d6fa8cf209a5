//! A picture as the beam drew it.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Rgb;
use super::blanking::Blanking;
use super::look_up::look_up;

/// One frame: each scan line's colour numbers, with the palette that was in force on that line.
///
/// A colour number is a DAC index in 256-colour modes, and 0 to 15 in the others. [`width`] and
/// [`height`] count the pixels that a program draws, so mode 13h is 320×200 although the beam draws
/// each row twice; [`scan_lines`] gives all 400.
///
/// [`width`]: Self::width
/// [`height`]: Self::height
/// [`scan_lines`]: Self::scan_lines
#[derive(Clone)]
pub struct Frame {
    width: usize,
    lines_per_row: usize,
    /// How many lines from the top show each row in turn in the first palette. Usually all do.
    regular_lines: usize,
    other_lines: Vec<Line>,
    /// Rows of `width` pixels. Lines that show the same row share it, and likewise a palette.
    pixels: Vec<u8>,
    rows_used: usize,
    palettes: Vec<Palette>,
    /// Only equal frames share one, so a host can tell a still picture without keeping a copy.
    stamp: usize,
}

#[derive(Clone, Copy)]
struct Line {
    row: u16,
    palette: u16,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Palette {
    pub colours: [u32; 256],
    pub border: u32,
    pub blanking: Blanking,
}

impl Palette {
    pub const DARK: Self = Self {
        colours: [0; 256],
        border: 0,
        blanking: Blanking::NONE,
    };
}

/// One scan line of a [`Frame`].
#[derive(Clone, Copy)]
pub struct ScanLine<'a> {
    /// The colour numbers, from the left.
    pub pixels: &'a [u8],
    /// What each colour number looked like, as `0x00RRGGBB`.
    pub colours: &'a [u32; 256],
    /// The overscan colour beside the line, as `0x00RRGGBB`.
    pub border: u32,
    blanking: Blanking,
}

impl ScanLine<'_> {
    /// The pixels that horizontal blanking makes black, whatever their colour numbers. In the usual
    /// modes there are none.
    pub fn blanked(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        self.blanking.spans(self.pixels.len())
    }

    /// What one pixel looked like, as `0x00RRGGBB`.
    ///
    /// # Panics
    /// If the line has no such pixel.
    #[inline]
    pub fn rgb(&self, x: usize) -> u32 {
        let colour = self.colours[usize::from(self.pixels[x])];
        if self.blanking.covers(x) { 0 } else { colour }
    }

    #[inline]
    fn blank<T: Copy>(&self, out: &mut [T], black: T) {
        if !self.blanking.is_empty() {
            let spans = self.blanking.spans(self.pixels.len().min(out.len()));
            spans.for_each(|span| out[span].fill(black));
        }
    }

    /// Writes the line as `0x00RRGGBB` words, as far as `out` reaches.
    #[inline]
    pub fn write_rgb(&self, out: &mut [u32]) {
        look_up(self.colours, self.pixels, out);
        self.blank(out, 0);
    }
}

/// Lines are equal when they have the same colour numbers and the same palette.
impl PartialEq for ScanLine<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.border, self.blanking) == (other.border, other.blanking)
            && (std::ptr::eq(self.pixels, other.pixels) || self.pixels == other.pixels)
            && (std::ptr::eq(self.colours, other.colours) || self.colours == other.colours)
    }
}

impl Frame {
    /// Pixels across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> usize {
        self.line_count() / self.lines_per_row
    }

    #[inline]
    fn line_count(&self) -> usize {
        self.regular_lines + self.other_lines.len()
    }

    /// Every scan line, from the top.
    pub fn scan_lines(&self) -> impl ExactSizeIterator<Item = ScanLine<'_>> {
        (0..self.line_count()).map(|line| self.scan_line(line))
    }

    /// One scan line.
    ///
    /// # Panics
    /// If the frame has no such line.
    #[inline]
    pub fn scan_line(&self, line: usize) -> ScanLine<'_> {
        let Line { row, palette } = match line.checked_sub(self.regular_lines) {
            Some(other) => self.other_lines[other],
            None => Line {
                row: (line / self.lines_per_row) as u16,
                palette: 0,
            },
        };
        let palette = &self.palettes[usize::from(palette)];
        let pixels = &self.pixels[usize::from(row) * self.width..][..self.width];
        ScanLine {
            pixels,
            colours: &palette.colours,
            border: palette.border,
            blanking: palette.blanking,
        }
    }

    /// The first scan line of each row of pixels, from the top.
    pub fn row_lines(&self) -> impl ExactSizeIterator<Item = ScanLine<'_>> {
        (0..self.height()).map(|y| self.scan_line(y * self.lines_per_row))
    }

    /// The colour numbers of each row of pixels, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.row_lines().map(|line| line.pixels)
    }

    /// The colour number of one pixel.
    ///
    /// # Panics
    /// If the pixel is outside the frame.
    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        self.scan_line(y * self.lines_per_row).pixels[x]
    }

    /// What one pixel looked like.
    ///
    /// # Panics
    /// If the pixel is outside the frame.
    pub fn colour(&self, x: usize, y: usize) -> Rgb {
        Rgb::from_word(self.scan_line(y * self.lines_per_row).rgb(x))
    }

    /// Writes the picture row by row as `0x00RRGGBB` words, as far as `out` reaches.
    pub fn write_rgb(&self, out: &mut [u32]) {
        if let Some((pixels, palette)) = self.as_one_block()
            && palette.blanking.is_empty()
        {
            return look_up(&palette.colours, pixels, out);
        }
        let rows = self.row_lines().zip(out.chunks_mut(self.width));
        rows.for_each(|(line, out)| line.write_rgb(out));
    }

    /// The picture as `0x00RRGGBB` words for a window to stretch, [`width`](Self::width) to a line.
    /// There is a line for each row of pixels, or for each scan line if those of a row differ, as
    /// they do in copper bars. Keep `buffer` for the next frame.
    pub fn to_rgb_lines<'a>(&self, buffer: &'a mut Vec<u32>) -> &'a [u32] {
        /// Vector stores are twice as fast when none straddles two cache lines.
        const CACHE_LINE: usize = 64;
        let is_repeat = |y: usize| self.scan_line(y) == self.scan_line(y - y % self.lines_per_row);
        let has_whole_rows =
            self.height() > 0 && (self.regular_lines..self.line_count()).all(is_repeat);
        let lines = if has_whole_rows {
            self.height()
        } else {
            self.line_count()
        };

        buffer.resize(self.width * lines + CACHE_LINE, 0);
        let start = buffer.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
        let out = &mut buffer[start..][..self.width * lines];
        if has_whole_rows {
            self.write_rgb(out);
        } else {
            let lines = self.scan_lines().zip(out.chunks_mut(self.width));
            lines.for_each(|(line, out)| line.write_rgb(out));
        }
        out
    }

    /// Every row of pixels and their palette, if all the lines are regular.
    fn as_one_block(&self) -> Option<(&[u8], &Palette)> {
        let palette = self
            .palettes
            .first()
            .filter(|_| self.other_lines.is_empty())?;
        Some((&self.pixels[..self.height() * self.width], palette))
    }

    /// Equal stamps mean equal frames.
    #[cfg(feature = "window")]
    pub(crate) fn stamp(&self) -> usize {
        self.stamp
    }

    /// Ends the frame, which takes the stamp of the one before if nothing has changed.
    pub(super) fn finish_after(&mut self, before: &Self) {
        static NEXT_STAMP: AtomicUsize = AtomicUsize::new(1);
        self.stamp = match self == before {
            true => before.stamp,
            false => NEXT_STAMP.fetch_add(1, Ordering::Relaxed),
        };
    }

    /// Writes the picture row by row as red, green, blue and 255 bytes, as far as `out` reaches.
    /// That is what a canvas or an RGBA texture takes.
    pub fn write_rgba(&self, out: &mut [u8]) {
        let rows = out.as_chunks_mut().0.chunks_mut(self.width);
        for (line, out) in self.row_lines().zip(rows) {
            for (out, &colour) in out.iter_mut().zip(line.pixels) {
                *out = (line.colours[usize::from(colour)] << 8 | 0xFF).to_be_bytes();
            }
            line.blank(out, [0, 0, 0, 0xFF]);
        }
    }

    pub(super) fn begin(&mut self, width: usize, lines_per_row: usize) {
        (self.width, self.lines_per_row, self.rows_used) = (width, lines_per_row, 0);
        self.regular_lines = 0;
        self.other_lines.clear();
        self.palettes.clear();
    }

    pub(super) fn push_palette(&mut self, palette: Palette) {
        if self.palettes.last() != Some(&palette) {
            self.palettes.push(palette);
        }
    }

    /// Room for one more row of pixels.
    #[inline]
    pub(super) fn push_row(&mut self) -> &mut [u8] {
        let start = self.rows_used * self.width;
        self.rows_used += 1;
        if self.pixels.len() < start + self.width {
            self.pixels.resize(start + self.width, 0);
        }
        &mut self.pixels[start..start + self.width]
    }

    /// Adds lines that show the latest row in the latest palette.
    #[inline]
    pub(super) fn push_lines(&mut self, count: usize) {
        let (row_end, end) = (
            self.rows_used * self.lines_per_row,
            self.regular_lines + count,
        );
        let is_regular = self.other_lines.is_empty() && self.palettes.len() == 1;
        if is_regular && end <= row_end && row_end - self.regular_lines <= self.lines_per_row {
            self.regular_lines = end;
        } else {
            self.push_other_lines(count, is_regular && end + self.lines_per_row <= row_end);
        }
    }

    /// The beam may have stopped half way through a row. The rest of it is usually the same.
    #[inline(never)]
    fn push_other_lines(&mut self, count: usize, goes_on_with_row: bool) {
        let mut rows = self.pixels[..self.rows_used * self.width].rchunks(self.width);
        if goes_on_with_row && rows.next() == rows.next() {
            self.rows_used -= 1;
            self.regular_lines += count;
            return;
        }
        let line = Line {
            row: (self.rows_used - 1) as u16,
            palette: (self.palettes.len() - 1) as u16,
        };
        self.other_lines.extend(std::iter::repeat_n(line, count));
    }
}

/// A frame with no lines: what the monitor shows before the first retrace.
impl Default for Frame {
    fn default() -> Self {
        Self {
            width: 1,
            lines_per_row: 1,
            regular_lines: 0,
            other_lines: Vec::new(),
            pixels: Vec::new(),
            rows_used: 0,
            palettes: Vec::new(),
            stamp: 0,
        }
    }
}

/// Frames are equal when all their scan lines are.
impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        let shape = |frame: &Self| (frame.lines_per_row, frame.line_count());
        shape(self) == shape(other)
            && match (self.as_one_block(), other.as_one_block()) {
                (Some(one), Some(another))
                    if self.line_count().is_multiple_of(self.lines_per_row) =>
                {
                    one == another
                }
                _ => self.scan_lines().eq(other.scan_lines()),
            }
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Frame({}x{})", self.width(), self.height())
    }
}
