//! Drawing the slow way, as a DOS program would: through the card's registers and its window at
//! A0000h, a pixel or an address at a time. It shares no code with the drawing API.

use vga_modex::Machine;
use vga_modex::fastgraph::Operation;
use vga_modex::vga::port::{GRAPHICS_INDEX, SEQUENCER_INDEX};
use vga_modex::vga::{graphics, sequencer};

const ALL_PLANES: u8 = 0x0F;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Planar,
    Chained,
    Unchained,
}

impl Kind {
    pub fn pixels_per_address(self) -> i32 {
        match self {
            Self::Planar => 8,
            Self::Chained => 1,
            Self::Unchained => 4,
        }
    }
}

/// A pixel: its page, column and row.
pub type Place = (u8, i32, i32);

pub struct Card {
    pub pc: Machine,
    pub kind: Kind,
    /// Addresses from one row to the next, and from one page to the next.
    pub row: i32,
    pub page: i32,
}

impl Card {
    fn address(&self, (page, x, y): Place) -> u32 {
        let offset = i32::from(page) * self.page
            + y * self.row
            + x.div_euclid(self.kind.pixels_per_address());
        0xA_0000 + u32::from(offset as u16)
    }

    fn set_graphics(&mut self, index: u8, value: u8) {
        self.pc.set_register(GRAPHICS_INDEX, index, value);
    }

    fn set_map_mask(&mut self, planes: u8) {
        self.pc
            .set_register(SEQUENCER_INDEX, sequencer::MAP_MASK, planes);
    }

    fn set_write_mode(&mut self, mode: u8) {
        let shift = if self.kind == Kind::Planar {
            0
        } else {
            graphics::SHIFT_256
        };
        self.set_graphics(graphics::MODE, shift | mode);
    }

    pub fn get(&mut self, place @ (_, x, _): Place) -> u8 {
        let address = self.address(place);
        let mut plane = |number: i32| {
            self.set_graphics(graphics::READ_MAP_SELECT, number as u8);
            self.pc.peek(address)
        };
        let from_bits = |plane: &mut dyn FnMut(i32) -> u8| {
            (0..4).map(|n| (plane(n) >> (7 - (x & 7)) & 1) << n).sum()
        };
        let (bits, byte) = (from_bits(&mut plane), plane(x & 3));
        if self.kind == Kind::Planar {
            bits
        } else {
            byte
        }
    }

    pub fn put(&mut self, place @ (_, x, _): Place, colour: u8, operation: Operation) {
        let function = match operation {
            Operation::Replace => 0,
            Operation::And => graphics::AND,
            Operation::Or => graphics::OR,
            Operation::Xor => graphics::XOR,
        };
        let (planes, bits, write_mode) = match self.kind {
            Kind::Planar => (ALL_PLANES, 0x80 >> (x & 7), graphics::WRITE_COLOUR),
            Kind::Chained => (ALL_PLANES, 0xFF, 0),
            Kind::Unchained => (1 << (x & 3), 0xFF, 0),
        };
        self.set_map_mask(planes);
        self.set_write_mode(write_mode);
        self.set_graphics(graphics::BIT_MASK, bits);
        self.set_graphics(graphics::DATA_ROTATE, function);
        let address = self.address(place);
        self.pc.peek(address);
        self.pc.poke(address, colour);
    }

    /// Moves the planes in `planes` from one address to another through the latches.
    pub fn latch_copy(&mut self, from: Place, to: Place, planes: u8) {
        self.set_map_mask(planes);
        self.set_write_mode(graphics::WRITE_LATCHES);
        self.pc.peek(self.address(from));
        self.pc.poke(self.address(to), 0);
    }
}
