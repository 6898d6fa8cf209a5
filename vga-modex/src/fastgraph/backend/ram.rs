//! Drawing on a page in the machine's RAM, which is laid out as the CPU sees the card.

use super::{Operation, Spans};
use crate::packing::{pack, unpack};
use crate::pc::Machine;

/// Offsets have 16 bits.
const SEGMENT_BYTES: usize = 0x1_0000;
const CGA_ROW_BYTES: usize = 80;
/// The CGA keeps its even rows in one bank and its odd rows in the next.
const CGA_BANK_BYTES: usize = 0x2000;

pub struct Ram<'a> {
    pc: &'a mut Machine,
    address: u32,
    /// Of a pixel: 8 in mode 19, and 1 or 2 in the CGA's modes.
    bits: usize,
}

/// A part of a span whose bytes are next to each other.
struct Piece {
    address: u32,
    /// The pixels of its first byte that come before it.
    skipped: usize,
    /// The pixels of the span that come before it.
    done: usize,
    length: usize,
}

impl<'a> Ram<'a> {
    pub fn new(pc: &'a mut Machine, address: u32, cga_bits: Option<usize>) -> Self {
        let bits = cga_bits.unwrap_or(8);
        Self { pc, address, bits }
    }

    fn pieces(&self, first: usize, length: usize) -> impl Iterator<Item = Piece> + use<> {
        let (address, per_byte, mut done) = (self.address, 8 / self.bits, 0);
        let row_pixels = if per_byte == 1 {
            SEGMENT_BYTES
        } else {
            CGA_ROW_BYTES * per_byte
        };
        std::iter::from_fn(move || {
            let (x, y) = ((first + done) % row_pixels, (first + done) / row_pixels);
            let row = match per_byte {
                1 => 0,
                _ => y % 2 * CGA_BANK_BYTES + y / 2 * CGA_ROW_BYTES % CGA_BANK_BYTES,
            };
            let piece = Piece {
                address: address.saturating_add((row + x / per_byte) as u32),
                skipped: x % per_byte,
                done,
                length: (length - done).min(row_pixels - x),
            };
            done += piece.length;
            (piece.length > 0).then_some(piece)
        })
    }

    /// The pixels of every byte that the piece touches.
    fn load(&mut self, piece: &Piece) -> Vec<u8> {
        let mut bytes = vec![0; (piece.skipped + piece.length).div_ceil(8 / self.bits)];
        self.pc.read_memory(piece.address, &mut bytes);
        if self.bits == 8 {
            bytes
        } else {
            unpack(&bytes, self.bits)
        }
    }

    /// Reads the spans into `pixels`, one after the other.
    pub fn read(&mut self, spans: Spans, pixels: &mut [u8]) {
        for (y, row) in pixels.chunks_mut(spans.width.max(1)).enumerate() {
            for piece in self.pieces(spans.start_of(y), spans.width) {
                let loaded = self.load(&piece);
                row[piece.done..][..piece.length]
                    .copy_from_slice(&loaded[piece.skipped..][..piece.length]);
            }
        }
    }

    /// Gives every pixel one colour.
    #[inline(never)]
    pub fn fill(&mut self, spans: Spans, colour: u8, operation: Operation) {
        self.draw(spans, operation, &|_, _| Some(colour));
    }

    /// Draws the colour that `colour_at` gives for each column and row, or leaves the pixel.
    pub fn draw(
        &mut self,
        spans: Spans,
        operation: Operation,
        colour_at: &dyn Fn(usize, usize) -> Option<u8>,
    ) {
        for y in 0..spans.height {
            for piece in self.pieces(spans.start_of(y), spans.width) {
                let mut pixels = self.load(&piece);
                for (pixel, x) in pixels[piece.skipped..][..piece.length]
                    .iter_mut()
                    .zip(piece.done..)
                {
                    *pixel = colour_at(x, y).map_or(*pixel, |new| operation.apply(*pixel, new));
                }
                if self.bits < 8 {
                    pixels = pack(&pixels, self.bits, |pixel| pixel).collect();
                }
                self.pc.write_memory(piece.address, &pixels);
            }
        }
    }
}
