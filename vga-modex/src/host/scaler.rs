//! Stretching a frame to a 4:3 picture of any size, with hard pixel edges.

use std::ops::Range;

use crate::colour::dim;
use crate::pc::Monitor;
use crate::vga::{Frame, ScanLine};

/// With the border on, the picture leaves this fraction of the tube free on each side.
const BORDER_FRACTION: usize = 32;
/// Brightness and positions within a row are in 256ths.
const WHOLE: usize = 256;
/// With scan lines on, the part of each row that is dark, and how much it is darkened.
const GAP_HEIGHT: usize = 96;
const GAP_DARKNESS: usize = 136;

/// A rectangle of the output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    fn centred((width, height): (usize, usize), within: (usize, usize)) -> Self {
        let span = |length: usize, room: usize| (room - length) / 2..(room - length) / 2 + length;
        Self {
            columns: span(width, within.0),
            rows: span(height, within.1),
        }
    }

    /// What is above, below, left and right of it in a window of that size.
    #[cfg(all(feature = "window", any(windows, all(unix, not(target_os = "macos")))))]
    pub fn surroundings(&self, (width, height): (usize, usize)) -> [Self; 4] {
        let Self { columns, rows } = self;
        [
            (0..width, 0..rows.start),
            (0..width, rows.end..height),
            (0..columns.start, 0..height),
            (columns.end..width, 0..height),
        ]
        .map(|(columns, rows)| Self { columns, rows })
    }
}

/// Draws frames as a monitor shows them: every mode fills a 4:3 tube, whatever its pixel count.
#[derive(Default)]
pub struct Scaler {
    pixels: Vec<u32>,
    size: (usize, usize),
    frame_size: (usize, usize),
    monitor: Monitor,
    tube: Area,
    picture: Area,
    /// For each column of the picture, the column of the frame that it shows.
    source_columns: Vec<u16>,
}

impl Scaler {
    /// The frame as `size.0` × `size.1` words of `0x00RRGGBB`, centred on black.
    pub fn scale(&mut self, frame: &Frame, size: (usize, usize), monitor: Monitor) -> &[u32] {
        self.place(frame, size, monitor);
        self.pixels.resize(size.0 * size.1, 0);
        if frame.height() > 0 && !self.picture.columns.is_empty() && !self.picture.rows.is_empty() {
            self.draw(frame);
            if monitor.scan_lines {
                self.darken_gaps();
            }
        }
        &self.pixels
    }

    /// Where in the output the picture goes.
    pub(super) fn place(&mut self, frame: &Frame, size: (usize, usize), monitor: Monitor) -> &Area {
        let frame_size = (frame.width(), frame.height());
        if (size, frame_size, monitor) != (self.size, self.frame_size, self.monitor) {
            (self.size, self.frame_size, self.monitor) = (size, frame_size, monitor);
            self.lay_out();
        }
        &self.picture
    }

    /// The pixel of the last frame that is nearest to a point of the output.
    pub fn frame_position(&self, x: usize, y: usize) -> (usize, usize) {
        let along = |at: usize, span: &Range<usize>, pixels: usize| {
            (at.saturating_sub(span.start) * pixels / span.len().max(1))
                .min(pixels.saturating_sub(1))
        };
        (
            along(x, &self.picture.columns, self.frame_size.0),
            along(y, &self.picture.rows, self.frame_size.1),
        )
    }

    /// The point of the output in the middle of a pixel of the last frame.
    #[cfg(feature = "window")]
    pub(super) fn output_position(&self, x: usize, y: usize) -> (usize, usize) {
        let along = |at: usize, span: &Range<usize>, pixels: usize| {
            span.start + nearest(at.min(pixels.saturating_sub(1)), pixels.max(1), span.len())
        };
        (
            along(x, &self.picture.columns, self.frame_size.0),
            along(y, &self.picture.rows, self.frame_size.1),
        )
    }

    /// A distance on the output, in the pixels of the last frame.
    #[cfg(feature = "window")]
    pub(super) fn frame_distance(&self, (across, down): (i32, i32)) -> (f32, f32) {
        let along = |distance: i32, span: &Range<usize>, pixels: usize| {
            distance as f32 * pixels as f32 / span.len().max(1) as f32
        };
        (
            along(across, &self.picture.columns, self.frame_size.0),
            along(down, &self.picture.rows, self.frame_size.1),
        )
    }

    fn lay_out(&mut self) {
        let (width, height) = self.size;
        let tube = (width.min(height * 4 / 3), height.min(width * 3 / 4));
        let inside_border = |length: usize| {
            length - usize::from(self.monitor.border) * 2 * (length / BORDER_FRACTION)
        };
        let whole = self.monitor.integer_scale.then(|| {
            whole_multiple(
                self.frame_size,
                (inside_border(width), inside_border(height)),
            )
        });
        let picture = whole
            .flatten()
            .unwrap_or((inside_border(tube.0), inside_border(tube.1)));

        self.picture = Area::centred(picture, self.size);
        self.tube = match self.monitor.border {
            true => Area::centred((tube.0.max(picture.0), tube.1.max(picture.1)), self.size),
            false => self.picture.clone(),
        };
        self.source_columns = (0..picture.0)
            .map(|x| nearest(x, picture.0, self.frame_size.0) as u16)
            .collect();
        self.pixels.clear();
    }

    fn draw(&mut self, frame: &Frame) {
        let (lines, rows) = (frame.scan_lines().len(), self.picture.rows.clone());
        let mut previous = None;
        for y in self.tube.rows.clone() {
            let line = frame.scan_line(nearest(
                y.clamp(rows.start, rows.end - 1) - rows.start,
                rows.len(),
                lines,
            ));
            let start = y * self.size.0;
            let tube = start + self.tube.columns.start..start + self.tube.columns.end;
            if !rows.contains(&y) {
                self.pixels[tube.clone()].fill(line.border);
            } else if previous.replace(line) == Some(line) {
                self.pixels
                    .copy_within(tube.start - self.size.0..tube.end - self.size.0, tube.start);
            } else {
                let picture = start + self.picture.columns.start..start + self.picture.columns.end;
                self.pixels[tube.start..picture.start].fill(line.border);
                self.pixels[picture.end..tube.end].fill(line.border);
                stretch(line, &self.source_columns, &mut self.pixels[picture]);
            }
            let margin = self.picture.columns.start - self.tube.columns.start;
            let picture = margin..margin + self.picture.columns.len();
            blank(line, &mut self.pixels[tube], picture);
        }
    }

    /// Each output row is dimmed by how much of a gap it covers, which keeps the pattern even at
    /// sizes that are not whole multiples.
    fn darken_gaps(&mut self) {
        let (rows, height) = (self.frame_size.1, self.picture.rows.len());
        if height < 2 * rows {
            return;
        }
        let position = |y: usize| y * rows * WHOLE / height;
        let gap_above =
            |at: usize| at / WHOLE * GAP_HEIGHT + (at % WHOLE).saturating_sub(WHOLE - GAP_HEIGHT);
        for (y, row) in self
            .pixels
            .chunks_mut(self.size.0)
            .skip(self.picture.rows.start)
            .take(height)
            .enumerate()
        {
            let (top, bottom) = (position(y), position(y + 1));
            let darkness =
                GAP_DARKNESS * (gap_above(bottom) - gap_above(top)) / (bottom - top).max(1);
            if darkness > 0 {
                row[self.tube.columns.clone()]
                    .iter_mut()
                    .for_each(|pixel| *pixel = dim(*pixel, (WHOLE - darkness) as u32));
            }
        }
    }
}

/// Which of `sources` items lies under the middle of item `index` of `count`.
fn nearest(index: usize, count: usize, sources: usize) -> usize {
    (2 * index + 1) * sources / (2 * count)
}

/// The largest whole multiples across and down that fit and come near to 4:3, if any fit.
fn whole_multiple((width, height): (usize, usize), room: (usize, usize)) -> Option<(usize, usize)> {
    let rounded = |numerator: usize, denominator: usize| {
        ((2 * numerator + denominator) / (2 * denominator)).max(1)
    };
    let (most_across, most_down) = (room.0.checked_div(width)?, room.1.checked_div(height)?);
    let across = rounded(most_down * height * 4, width * 3).min(most_across);
    let down = rounded(across * width * 3, height * 4).min(most_down);
    (across > 0 && down > 0).then_some((across * width, down * height))
}

/// Blackens what the line's blanking hides, in a `row` that has the line at `picture` and the border
/// around it. Blanking that reaches an edge of the picture hides the border on that side too.
pub(super) fn blank(line: ScanLine, row: &mut [u32], picture: Range<usize>) {
    let (width, row_end) = (line.pixels.len(), row.len());
    let first_showing = |x: usize| match x {
        0 => 0,
        _ if x == width => row_end,
        _ => picture.start + (2 * picture.len() * x + width - 1) / (2 * width),
    };
    for span in line.blanked() {
        row[first_showing(span.start)..first_showing(span.end)].fill(0);
    }
}

fn stretch(line: ScanLine, source_columns: &[u16], out: &mut [u32]) {
    for (out, &column) in out.iter_mut().zip(source_columns) {
        *out = line.colours[usize::from(line.pixels[usize::from(column)])];
    }
}
