//! Getting a frame ready for the window system to stretch.

use crate::host::scaler::Area;
use crate::vga::{Frame, ScanLine};

/// Writes one line for each row of pixels, or every scan line if the lines of a row differ, as they
/// do in copper bars. Gives the number of lines.
pub(super) fn write_distinct_lines(frame: &Frame, words: &mut Vec<u32>) -> usize {
    let lines = frame.scan_lines().len();
    let lines_per_row = lines / frame.height().max(1);
    let is_repeat = |(y, line): (usize, ScanLine)| line == frame.scan_line(y - y % lines_per_row);
    if frame.height() > 0 && frame.scan_lines().enumerate().all(is_repeat) {
        words.resize(frame.width() * frame.height(), 0);
        frame.write_rgb(words);
        return frame.height();
    }
    words.resize(frame.width() * lines, 0);
    frame
        .scan_lines()
        .zip(words.chunks_mut(frame.width()))
        .for_each(|(line, out)| line.write_rgb(out));
    lines
}

/// What is above, below, left and right of `area` in a window of that size.
pub(super) fn surroundings(area: &Area, (width, height): (usize, usize)) -> [Area; 4] {
    let Area { columns, rows } = area;
    [
        (0..width, 0..rows.start),
        (0..width, rows.end..height),
        (0..columns.start, 0..height),
        (columns.end..width, 0..height),
    ]
    .map(|(columns, rows)| Area { columns, rows })
}
