//! Drawing in mode 12h through the ports: 640×480, one bit of each pixel in each of four planes.
//!
//! A write changes eight pixels at once. To change only some of them, a program first reads the
//! address, which loads the latches, and lets the card combine its byte with them.

use std::sync::LazyLock;

use vga_modex::Machine;
use vga_modex::picture::Font;
use vga_modex::vga::port::{GRAPHICS_INDEX, SEQUENCER_INDEX};
use vga_modex::vga::{PLANES, graphics, sequencer};

pub const WIDTH: i32 = 640;
pub const HEIGHT: i32 = 480;
pub const BLOCK_SIZE: i32 = 32;

pub static FONT: LazyLock<Font> = LazyLock::new(|| Font::bios(8));

const VIDEO_MEMORY: u32 = 0xA_0000;
const REPLACE: u8 = 0;

/// One bit for each pixel of a block; a row's top bit is its leftmost pixel.
type Bits = [u32; BLOCK_SIZE as usize];

/// A 32×32 picture in the form that the card takes.
#[derive(Default)]
pub struct Block {
    /// The AND mask: 1 where the background shows through.
    mask: Bits,
    planes: [Bits; PLANES],
}

impl Block {
    /// `colour` gives each pixel, or `None` where it is transparent.
    pub fn paint(colour: impl Fn(i32, i32) -> Option<u8>) -> Self {
        let mut block = Self::default();
        for (y, x) in (0..BLOCK_SIZE).flat_map(|y| (0..BLOCK_SIZE).map(move |x| (y, x))) {
            let (row, bit, colour) = (y as usize, 1 << (BLOCK_SIZE - 1 - x), colour(x, y));
            block.mask[row] |= if colour.is_none() { bit } else { 0 };
            for (plane, bits) in block.planes.iter_mut().enumerate() {
                bits[row] |= u32::from(colour.unwrap_or(0) >> plane & 1) * bit;
            }
        }
        block
    }

    /// AND clears the block's shape in every plane, and OR fills in its colours plane by plane.
    /// Like every `x` here, it is rounded down to a multiple of 8.
    pub fn draw(&self, pc: &mut Machine, x: i32, y: i32) {
        combine(pc, graphics::AND, sequencer::ALL_PLANES, &self.mask, x, y);
        for (plane, bits) in self.planes.iter().enumerate() {
            combine(pc, graphics::OR, 1 << plane, bits, x, y);
        }
    }

    /// XOR inverts the colours under the block's shape. Doing it again puts them back.
    pub fn invert(&self, pc: &mut Machine, x: i32, y: i32) {
        combine(
            pc,
            graphics::XOR,
            sequencer::ALL_PLANES,
            &self.mask.map(|row| !row),
            x,
            y,
        );
    }
}

fn set_write_path(pc: &mut Machine, write_mode: u8, function: u8, planes: u8) {
    pc.set_register(GRAPHICS_INDEX, graphics::MODE, write_mode);
    pc.set_register(GRAPHICS_INDEX, graphics::DATA_ROTATE, function);
    pc.set_register(SEQUENCER_INDEX, sequencer::MAP_MASK, planes);
}

/// Reads, to load the latches, and then writes.
fn read_modify_write(pc: &mut Machine, x: i32, y: i32, byte: u8) {
    if (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) {
        let address = VIDEO_MEMORY + ((y * WIDTH + x) / 8) as u32;
        pc.peek(address);
        pc.poke(address, byte);
    }
}

fn combine(pc: &mut Machine, function: u8, planes: u8, bits: &Bits, x: i32, y: i32) {
    set_write_path(pc, 0, function, planes);
    for (row, y) in bits.iter().zip(y..) {
        for (byte, x) in row.to_be_bytes().into_iter().zip((x..).step_by(8)) {
            read_modify_write(pc, x, y, byte);
        }
    }
}

/// In write mode 2 the CPU's byte is a colour for all eight pixels.
pub fn fill(pc: &mut Machine, [left, top, width, height]: [i32; 4], colour: u8) {
    set_write_path(pc, graphics::WRITE_COLOUR, REPLACE, sequencer::ALL_PLANES);
    for y in top..top + height {
        (left..left + width)
            .step_by(8)
            .for_each(|x| read_modify_write(pc, x, y, colour));
    }
}

/// In write mode 3 the CPU's byte is a stencil for the set/reset colour. The letters are the BIOS's,
/// `scale` times their size, and `x` may be any pixel.
pub fn text(pc: &mut Machine, x: i32, y: i32, scale: i32, colour: u8, text: &str) {
    set_write_path(pc, graphics::WRITE_STENCIL, REPLACE, sequencer::ALL_PLANES);
    pc.set_register(GRAPHICS_INDEX, graphics::SET_RESET, colour);
    let letters = FONT.render(text).scaled(scale as usize);
    for (row, y) in letters.rows().zip(y..) {
        // The dots before `x` in its byte are left alone.
        let dots = [&[0; 8][..x.rem_euclid(8) as usize], row].concat();
        for (eight, x) in dots.chunks(8).zip((x & !7..).step_by(8)) {
            let bits = (0..)
                .zip(eight)
                .map(|(at, &dot)| u8::from(dot != 0) << (7 - at));
            match bits.sum() {
                0 => {}
                stencil => read_modify_write(pc, x, y, stencil),
            }
        }
    }
}
