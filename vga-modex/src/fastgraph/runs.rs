//! Images that are runs of pixels, which fill rows from the cursor upwards.

use std::borrow::BorrowMut;

use super::geometry::pixels_in;
use super::{Fastgraph, Mode, Rect};
use crate::packing::pixel_of;
use crate::pc::Machine;

/// How [`Fastgraph::draw_mask`] draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mask {
    /// Keep inside the clip region (`fg_clipmask`, `fg_flipmask`).
    pub clipped: bool,
    /// Swap left and right (`fg_revmask`, `fg_flipmask`).
    pub mirrored: bool,
}

/// Cuts runs at the ends of rows. Gives each piece's value, column, row from the bottom, and length.
fn in_rows<T: Copy>(
    runs: impl Iterator<Item = (T, u8)>,
    width: i32,
    mut piece: impl FnMut(T, i32, i32, i32),
) {
    let (mut x, mut up) = (0, 0i32);
    for (value, count) in runs.take_while(|_| width > 0) {
        let mut left = i32::from(count);
        while left > 0 {
            let length = left.min(width - x);
            piece(value, x, up, length);
            (left, x) = (left - length, x + length);
            if x == width {
                (x, up) = (0, up.saturating_add(1));
            }
        }
    }
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Draws pairs of colour and count, ignoring the clip region (`fg_display`, and `fg_showspr`
    /// with a file's bytes). They fill rows of `width` pixels from the cursor **upwards**.
    #[doc(alias = "fg_display", alias = "fg_dispfile", alias = "fg_showspr")]
    #[track_caller]
    pub fn display(&mut self, runs: &[u8], width: i32) {
        self.begin_drawing(runs.len());
        self.draw_runs(
            runs.as_chunks()
                .0
                .iter()
                .map(|&[colour, count]| (colour, count)),
            width,
        );
    }

    /// [`display`](Self::display) for runs of colours 0 to 15 that are packed two in three bytes:
    /// both colours, then both counts (`fg_displayp`, and `fg_showppr` with a file's bytes).
    #[doc(alias = "fg_displayp", alias = "fg_showppr")]
    #[track_caller]
    pub fn display_packed(&mut self, bytes: &[u8], runs: usize, width: i32) {
        self.begin_drawing(bytes.len());
        let unpacked = bytes.chunks(3).flat_map(|group| {
            let colours = [0, 1].map(|x| pixel_of(group[0], 4, x));
            colours.into_iter().zip(group[1..].iter().copied())
        });
        self.draw_runs(unpacked.take(runs), width);
    }

    fn draw_runs(&mut self, runs: impl Iterator<Item = (u8, u8)>, width: i32) {
        let (cursor, bits) = (self.position(), self.image_bits());
        let patterns = self.state.patterns.borrow().clone();
        let colour_mask = u8::MAX >> (8 - bits);
        self.on_active_page(|mut page| {
            in_rows(runs, width, |colour, x, up, length| {
                let start = cursor.offset(x, -up);
                let Some(pattern) = patterns.get(&colour) else {
                    return page.fill(start, length as usize, colour & colour_mask);
                };
                let [shift, pixels] = pattern.to_be_bytes();
                let pixels = pixels.rotate_left(if start.y & 1 == 1 { shift.into() } else { 0 });
                let (spans, left) = (page.place.spans(start, length as usize, 1), start.x & 7);
                page.paint(spans, |x, _| {
                    Some(pixel_of(pixels, bits, left as usize + x))
                });
            });
        });
    }

    /// Until the next mode set, makes runs of one colour show a pattern (`fg_pattern`). No effect in
    /// text or in 256 colours.
    ///
    /// The low byte is pixels as in an image, but in mode 17 two pixels of one bit. Odd rows have it
    /// rotated left: by one pixel, or in modes 4 to 6 by as many bits as the high byte says.
    #[doc(alias = "fg_pattern")]
    pub fn set_pattern(&mut self, colour: u8, pattern: u16) {
        const BY_ONE_PIXEL: u16 = 0x0400;
        let pattern = match (self.mode(), self.image_bits()) {
            (_, 8) => return,
            (Mode::Mono640x480, 4) => BY_ONE_PIXEL | (pattern & 2) << 3 | pattern & 1,
            (_, 4) => BY_ONE_PIXEL | pattern & 0xFF,
            _ => pattern,
        };
        self.state.patterns.borrow_mut().insert(colour, pattern);
    }

    /// Cuts a hole for an image (`fg_drawmask`). The runs fill rows as [`display`](Self::display)'s
    /// do, and by turns leave their pixels alone and give them colour 0.
    #[doc(
        alias = "fg_drawmask",
        alias = "fg_clipmask",
        alias = "fg_revmask",
        alias = "fg_flipmask"
    )]
    #[track_caller]
    pub fn draw_mask(&mut self, runs: &[u8], width: i32, style: Mask) {
        self.begin_drawing(runs.len());
        let (cursor, clip) = (self.position(), self.clip());
        let runs = [false, true].into_iter().cycle().zip(runs.iter().copied());
        self.on_active_page(|mut page| {
            in_rows(runs, width, |clears, x, up, length| {
                let x = if style.mirrored {
                    width - x - length
                } else {
                    x
                };
                let span = Rect::with_size(cursor.offset(x, -up), length, 1);
                if clears {
                    page.fill_rect(
                        if style.clipped {
                            span.intersection(clip)
                        } else {
                            span
                        },
                        0,
                    );
                }
            });
        });
    }

    /// The part of `area` that is on the active page, as runs for [`display`](Self::display)
    /// (`fg_makespr`).
    #[doc(alias = "fg_makespr")]
    #[track_caller]
    pub fn make_runs(&mut self, area: Rect) -> Vec<u8> {
        self.begin_drawing(pixels_in(area));
        let area = area.intersection(self.shape().area());
        let pixels = self.on_active_page(|mut page| page.read_rect(area));
        let upwards: Vec<u8> = pixels
            .rchunks(area.width().max(1) as usize)
            .flatten()
            .copied()
            .collect();
        let runs = upwards
            .chunk_by(u8::eq)
            .flat_map(|run| run.chunks(u8::MAX.into()));
        runs.flat_map(|run| [run[0], run.len() as u8]).collect()
    }

    /// [`make_runs`](Self::make_runs) for [`display_packed`](Self::display_packed), which keeps the
    /// low four bits of each colour (`fg_makeppr`).
    #[doc(alias = "fg_makeppr")]
    #[track_caller]
    pub fn make_packed_runs(&mut self, area: Rect) -> Vec<u8> {
        let runs = self.make_runs(area);
        let packed = |two: &[u8]| match *two {
            [first, count, second, next_count] => {
                vec![first << 4 | second & 0x0F, count, next_count]
            }
            _ => vec![two[0] << 4, two[1]],
        };
        runs.chunks(4).flat_map(packed).collect()
    }
}
