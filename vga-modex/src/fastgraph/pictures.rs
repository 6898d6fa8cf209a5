//! Compressed pictures: pixel runs and PCX files.

use std::borrow::BorrowMut;

use super::backend::{Block, Storage};
use super::geometry::pixels_in;
use super::image::nibbles;
use super::{Fastgraph, Point, Rect};
use crate::pc::{Closed, Machine};
use crate::pcx::{self, Picture, Pixels};
use crate::vga::Rgb;

/// The flags of [`Fastgraph::show_pcx`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PcxOptions {
    /// Leave the palette as it is, instead of loading the file's (flag 1).
    pub keep_palette: bool,
    /// Put the top-left pixel at the cursor, instead of where the header says (flag 2).
    pub at_cursor: bool,
}

/// Why [`Fastgraph::show_pcx`] failed.
#[derive(Debug, thiserror::Error)]
pub enum ShowPcxError {
    /// The file cannot be read.
    #[error(transparent)]
    Pcx(#[from] pcx::Error),
    /// The picture is in true colour, which no mode shows.
    #[error("the picture is in true colour; save it with at most 256 colours")]
    TrueColour,
    /// The window was closed during the wait for retrace.
    #[error("the picture was not shown")]
    Closed(#[from] Closed),
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Draws pairs of colour and count, ignoring the clip region (`fg_display`, and `fg_dispfile`
    /// with a file's bytes). They fill rows of `width` pixels from the cursor **upwards**.
    #[doc(alias = "fg_display", alias = "fg_dispfile")]
    #[track_caller]
    pub fn display(&mut self, runs: &[u8], width: i32) {
        self.begin_drawing(runs.len());
        self.draw_runs(runs.as_chunks().0.iter().copied(), width);
    }

    /// [`display`](Self::display) for runs of colours 0 to 15 that are packed two in three bytes:
    /// both colours, then both counts (`fg_displayp`).
    #[doc(alias = "fg_displayp")]
    #[track_caller]
    pub fn display_packed(&mut self, bytes: &[u8], runs: usize, width: i32) {
        self.begin_drawing(bytes.len());
        let unpacked = bytes
            .chunks(3)
            .flat_map(|group| nibbles(group[0]).into_iter().zip(&group[1..]));
        self.draw_runs(
            unpacked.take(runs).map(|(colour, &count)| [colour, count]),
            width,
        );
    }

    fn draw_runs(&mut self, runs: impl Iterator<Item = [u8; 2]>, width: i32) {
        if width <= 0 {
            return;
        }
        let (mut row_start, mut x) = (self.position(), 0);
        self.on_active_page(|mut page| {
            for [colour, count] in runs {
                let mut left = i32::from(count);
                while left > 0 {
                    let length = left.min(width - x);
                    page.fill(row_start.offset(x, 0), length as usize, colour);
                    (left, x) = (left - length, x + length);
                    if x == width {
                        (row_start, x) = (row_start.offset(0, -1), 0);
                    }
                }
            }
        });
    }

    /// Draws the bytes of a PCX file on the active page, ignoring the clip region (`fg_showpcx`).
    ///
    /// A picture larger than the page is cut on the right and at the bottom. In modes 20-23 the
    /// left edge is rounded down to a multiple of 4.
    #[doc(alias = "fg_showpcx")]
    #[track_caller]
    pub fn show_pcx(&mut self, file: &[u8], options: PcxOptions) -> Result<(), ShowPcxError> {
        self.begin_drawing(file.len());
        let Picture {
            width,
            height,
            origin,
            pixels,
        } = pcx::decode(file)?;
        let Pixels::Indexed { indices, palette } = pixels else {
            return Err(ShowPcxError::TrueColour);
        };
        if !options.keep_palette && !self.is_text() {
            self.wait_for_palette_retrace()?;
            self.load_colours(&palette.into_iter().map(Rgb::from_8bit).collect::<Vec<_>>());
        }
        let from_header = Point::new(origin.0.into(), origin.1.into());
        let mut top_left = if options.at_cursor {
            self.position()
        } else {
            from_header
        };
        if self.shape().storage == Some(Storage::Unchained) {
            top_left.x &= !3;
        }
        let shown =
            Rect::with_size((0, 0), width.into(), height.into()).intersection(self.shape().area());
        let block = Block::new(
            &indices,
            width.into(),
            shown.width() as usize,
            shown.height() as usize,
        );
        self.on_active_page(|mut page| page.put(top_left, block));
        Ok(())
    }

    /// The part of `area` that is on the active page as a PCX file, with the current palette and
    /// its position in the header (`fg_makepcx`). `None` if there is no such part.
    #[doc(alias = "fg_makepcx")]
    #[track_caller]
    pub fn make_pcx(&mut self, area: Rect) -> Option<Vec<u8>> {
        self.begin_drawing(pixels_in(area));
        let area = area.intersection(self.shape().area());
        let indices = self.on_active_page(|mut page| page.read_rect(area));
        let words = self.machine().vga().colours();
        // Fastgraph multiplies by 4, where the monitor's 63 becomes 255.
        let palette = words.map(|word| Rgb::from_word(word).0.map(|component| component * 4));
        let picture = Picture {
            width: area.width() as u16,
            height: area.height() as u16,
            origin: (area.min_x as u16, area.min_y as u16),
            pixels: Pixels::Indexed {
                indices,
                palette: palette.to_vec(),
            },
        };
        pcx::encode(&picture).ok()
    }
}
