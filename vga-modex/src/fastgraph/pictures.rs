//! Pictures with palettes, and PCX files.

use std::borrow::BorrowMut;

use super::backend::Block;
use super::geometry::pixels_in;
use super::{Fastgraph, Point, Rect};
use crate::pc::{Closed, Machine};
use crate::picture::pcx::{self, Picture, Pixels};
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
    /// Draws the bytes of a PCX file on the active page, ignoring the clip region (`fg_showpcx`).
    ///
    /// A picture larger than the page is cut on the right and at the bottom. In modes 20-23 the
    /// left edge is rounded down to a multiple of 4.
    #[doc(alias = "fg_showpcx")]
    #[track_caller]
    pub fn show_pcx(&mut self, file: &[u8], options: PcxOptions) -> Result<(), ShowPcxError> {
        self.begin_drawing(file.len());
        let is_exact = self.has_few_colours() && !self.is_set_by_number();
        let alignment = if is_exact {
            1
        } else {
            self.pixels_per_address()
        };
        self.show_aligned(pcx::decode(file)?, options, alignment)
    }

    /// [`show_pcx`](Self::show_pcx) for a picture from any kind of file, placed exactly. With
    /// `picture::gif::decode` it is `fg_showgif`.
    #[doc(alias = "fg_showgif")]
    #[track_caller]
    pub fn show_picture(
        &mut self,
        picture: Picture,
        options: PcxOptions,
    ) -> Result<(), ShowPcxError> {
        self.begin_drawing(usize::from(picture.width) * usize::from(picture.height));
        self.show_aligned(picture, options, 1)
    }

    fn show_aligned(
        &mut self,
        picture: Picture,
        options: PcxOptions,
        alignment: i32,
    ) -> Result<(), ShowPcxError> {
        let Picture {
            width,
            height,
            origin,
            pixels,
        } = picture;
        let Pixels::Indexed { indices, palette } = pixels else {
            return Err(ShowPcxError::TrueColour);
        };
        if indices.len() != usize::from(width) * usize::from(height) {
            return Err(pcx::Error::Size.into());
        }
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
        top_left.x &= !(alignment - 1);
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

    /// The part of `area` that is on the active page as a PCX file of the mode's depth, with the
    /// current palette and its position in the header (`fg_makepcx`). `None` if there is no such part.
    #[doc(alias = "fg_makepcx")]
    #[track_caller]
    pub fn make_pcx(&mut self, area: Rect) -> Option<Vec<u8>> {
        let picture = self.picture(area)?;
        match self.image_bits() {
            8 => pcx::encode(&picture).ok(),
            4 => pcx::encode_shallow(&picture, 1, 4),
            bits => pcx::encode_shallow(&picture, bits as u8, 1),
        }
    }

    /// What [`make_pcx`](Self::make_pcx) saves, for any kind of file. With `picture::gif::encode` it is
    /// `fg_makegif`.
    #[doc(alias = "fg_makegif")]
    #[track_caller]
    pub fn picture(&mut self, area: Rect) -> Option<Picture> {
        self.begin_drawing(pixels_in(area));
        let area = area.intersection(self.shape().area());
        if area.is_empty() || self.is_text() {
            return None;
        }
        let indices = self.on_active_page(|mut page| page.read_rect(area));
        let words = self.machine().vga().colours();
        // Fastgraph multiplies by 4, where the monitor's 63 becomes 255.
        let palette = words.map(|word| Rgb::from_word(word).0.map(|component| component * 4));
        Some(Picture {
            width: area.width() as u16,
            height: area.height() as u16,
            origin: (area.min_x as u16, area.min_y as u16),
            pixels: Pixels::Indexed {
                indices,
                palette: palette[..1 << self.image_bits()].to_vec(),
            },
        })
    }
}
