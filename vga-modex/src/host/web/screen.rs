//! Pictures for the page's canvases.

use crate::host::{Scaler, page};
use crate::pc::Monitor;
use crate::vga::Frame;

/// Scan lines and the border are drawn here. A taller screen gets them at a half or a third of its
/// size, since copying a whole one would take most of a frame.
const TALLEST_SCALED: usize = 1200;

#[derive(Default)]
pub(super) struct Screen {
    pub scaler: Scaler,
    pub size: (usize, usize),
    /// How many times smaller than `size` the scaler's output is.
    reduction: usize,
    /// With the frame's stamp, so that a still picture is not sent again.
    shown: (usize, Monitor, (usize, usize)),
    words: Vec<u32>,
    rgba: Vec<[u8; 4]>,
}

impl Screen {
    pub fn show(&mut self, frame: &Frame, monitor: Monitor) {
        let is_same = (frame.stamp(), monitor, self.size) == self.shown;
        if is_same || frame.height() == 0 || self.size.0 == 0 || self.size.1 == 0 {
            return;
        }
        self.shown = (frame.stamp(), monitor, self.size);
        if monitor.scan_lines || monitor.border {
            self.show_scaled(frame, monitor);
        } else {
            self.show_stretched(frame, monitor);
        }
    }

    /// The browser stretches the picture.
    fn show_stretched(&mut self, frame: &Frame, monitor: Monitor) {
        self.reduction = 1;
        let words = frame.to_rgb_lines(&mut self.words);
        let size = (frame.width(), words.len() / frame.width());
        let area = self.scaler.place(frame, self.size, monitor);
        let (across, down) = (&area.columns, &area.rows);
        let (width, height) = self.size;
        let place = [
            across.start,
            down.start,
            across.len(),
            down.len(),
            width,
            height,
        ];
        page::picture(to_rgba(words, &mut self.rgba), size, place);
    }

    fn show_scaled(&mut self, frame: &Frame, monitor: Monitor) {
        self.reduction = self.size.1.div_ceil(TALLEST_SCALED);
        let (width, height) = self.reduce(self.size);
        let words = self.scaler.scale(frame, (width, height), monitor);
        let place = [0, 0, width, height, width, height];
        page::picture(to_rgba(words, &mut self.rgba), (width, height), place);
    }

    pub fn show_inspector(&mut self, (words, size): (&[u32], (usize, usize))) {
        page::inspector(to_rgba(words, &mut self.rgba), size);
    }

    /// From the screen's pixels to the scaler's.
    pub fn reduce(&self, (x, y): (usize, usize)) -> (usize, usize) {
        let reduction = self.reduction.max(1);
        (x.div_ceil(reduction), y.div_ceil(reduction))
    }
}

fn to_rgba<'a>(words: &[u32], rgba: &'a mut Vec<[u8; 4]>) -> &'a [[u8; 4]] {
    rgba.clear();
    rgba.extend(words.iter().map(|word| (word << 8 | 0xFF).to_be_bytes()));
    rgba
}
