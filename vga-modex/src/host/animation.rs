//! Frames as an animated GIF.

use std::collections::HashMap;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Repeat};

use crate::vga::{Frame, Rgb};

/// A GIF counts time in hundredths of a second.
const TICK: Duration = Duration::from_millis(10);
/// Viewers slow down a picture that is shown for less, so some of the card's 70 a second are left out.
const LEAST_TICKS: u64 = 2;
/// A still picture is written this often, so that little is missing if the program is killed.
const MOST_TICKS: u64 = 100;

pub(super) const ENDING: &[u8] = b";";

/// A recording, which has the size of its first frame. Frames of another size are stretched to it.
pub(super) struct Animation {
    encoder: Encoder<Vec<u8>>,
    size: (usize, usize),
    /// What the file shows so far, and the picture that goes next once its end is known.
    written: Vec<u32>,
    waiting: Vec<u32>,
    waiting_since: u64,
    length: Duration,
}

impl Animation {
    pub fn new(frame: &Frame) -> Result<Self, EncodingError> {
        let size = (frame.width(), frame.height().max(1));
        let mut encoder = Encoder::new(Vec::new(), size.0 as u16, size.1 as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            size,
            written: vec![u32::MAX; size.0 * size.1],
            waiting: pixels(frame, size),
            waiting_since: 0,
            length: Duration::ZERO,
        })
    }

    /// The part of the file since the last call. [`ENDING`] after it makes a whole one.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(self.encoder.get_mut())
    }

    fn waited_ticks(&self) -> u64 {
        self.length.div_duration_f64(TICK).round() as u64 - self.waiting_since
    }

    /// Adds a frame that comes that long after the last.
    pub fn add(&mut self, frame: &Frame, after: Duration) -> Result<(), EncodingError> {
        self.length += after;
        let ticks = self.waited_ticks();
        if ticks < LEAST_TICKS {
            return Ok(());
        }
        let next = pixels(frame, self.size);
        if next != self.waiting || ticks >= MOST_TICKS {
            self.write_waiting(ticks)?;
            self.written = std::mem::replace(&mut self.waiting, next);
            self.waiting_since += ticks;
        }
        Ok(())
    }

    /// The rest of the file.
    pub fn finish(mut self) -> Result<Vec<u8>, EncodingError> {
        self.write_waiting(self.waited_ticks().max(LEAST_TICKS))?;
        self.encoder.into_inner()
    }

    /// Writes the rows from the first that has changed to the last.
    fn write_waiting(&mut self, ticks: u64) -> Result<(), EncodingError> {
        let width = self.size.0;
        let rows = self.waiting.chunks(width).zip(self.written.chunks(width));
        let mut changed = rows
            .enumerate()
            .filter(|(_, (new, old))| new != old)
            .map(|it| it.0);
        let top = changed.next().unwrap_or(0);
        let bottom = changed.next_back().unwrap_or(top);
        let (numbers, palette) = number_colours(&self.waiting[top * width..(bottom + 1) * width]);
        self.encoder.write_frame(&gif::Frame {
            delay: ticks.try_into().unwrap_or(u16::MAX),
            dispose: DisposalMethod::Keep,
            top: top as u16,
            width: width as u16,
            height: (bottom + 1 - top) as u16,
            palette: Some(palette.iter().flat_map(|it| it.to_8bit()).collect()),
            buffer: numbers.into(),
            ..Default::default()
        })
    }
}

fn pixels(frame: &Frame, (width, height): (usize, usize)) -> Vec<u32> {
    let mut own = vec![0; frame.width() * frame.height().max(1)];
    frame.write_rgb(&mut own);
    if (frame.width(), frame.height()) == (width, height) {
        return own;
    }
    let row = |y: usize| &own[y * frame.height() / height * frame.width()..];
    let rows = (0..height).map(row);
    (rows.flat_map(|row| (0..width).map(move |x| row[x * frame.width() / width]))).collect()
}

/// Copper bars can make more than 256 colours. The later ones then take the nearest.
fn number_colours(pixels: &[u32]) -> (Vec<u8>, Vec<Rgb>) {
    let (mut known, mut palette) = (HashMap::new(), Vec::new());
    let mut numbers = Vec::with_capacity(pixels.len());
    for run in pixels.chunk_by(|left, right| left == right) {
        let colour = Rgb::from_word(run[0]);
        let number = *known
            .entry(run[0])
            .or_insert_with(|| match u8::try_from(palette.len()) {
                Ok(number) => {
                    palette.push(colour);
                    number
                }
                Err(_) => colour
                    .nearest((0..=u8::MAX).zip(palette.iter().copied()))
                    .unwrap_or(0),
            });
        numbers.resize(numbers.len() + run.len(), number);
    }
    (numbers, palette)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vga::Vga;

    #[test]
    fn an_animation_keeps_time_and_ends_on_the_last_picture() {
        let mut vga = Vga::in_mode(0x13).unwrap();
        let mut animation = Animation::new(vga.next_frame()).unwrap();
        for step in 0..140 {
            // It moves for a second, and stands still for another.
            vga.write_memory(0xA_0000 + 321 * step.min(70), 14);
            let period = vga.frame_period();
            animation.add(vga.next_frame(), period).unwrap();
        }
        let file = animation.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let (mut screen, mut delays) = (vec![0; 4 * 320 * 200], Vec::new());
        for part in options.read_info(&file[..]).unwrap() {
            let part = part.unwrap();
            screen[4 * 320 * usize::from(part.top)..][..part.buffer.len()]
                .copy_from_slice(&part.buffer);
            delays.push(part.delay);
        }
        let mut expected = vec![0; screen.len()];
        vga.frame().write_rgba(&mut expected);
        assert!(screen == expected);
        assert_eq!(delays.iter().sum::<u16>(), 200);
        assert!(delays.iter().all(|&delay| delay >= 2) && (35..=52).contains(&delays.len()));
    }
}
