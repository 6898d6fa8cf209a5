//! Drawing through the card's ports, as a library of the period did.
//!
//! The CPU sees 64 KiB at A0000h, and behind each address are four bytes, one in each plane.
//! Registers decide which of them an access reaches:
//!
//! | Register | Decides |
//! |---|---|
//! | Map mask | Which planes a write changes |
//! | Read map select | Which plane a read returns. Any read also loads all four into the latches |
//! | Write mode | 0 stores the CPU's byte, and 1 stores the latches |
//! | Bit mask | Which bits a write changes. The others are stored from the latches |
//! | Set/reset | A colour that takes the place of the CPU's byte, a bit for each plane |
//! | Data rotate | Whether a write is ANDed, ORed or XORed with the latches |
//!
//! A port write cost as much as several memory writes, so each routine sets a register once and
//! then does everything that needs that setting: a plane at a time, or a strip of columns.
//!
//! At period speed every access is paid for, and handlers run meanwhile. One that uses the card must
//! put its registers back, as these routines do. None runs while the latches hold something needed.

use std::ops::Range;

use super::{Operation, Spans, Storage};
use crate::pc::{CardBus, Machine, Timing};
use crate::vga::port::{GRAPHICS_INDEX, MISC_OUTPUT_WRITE, RAM_ENABLE, SEQUENCER_INDEX};
use crate::vga::sequencer::ALL_PLANES;
use crate::vga::{BitField, PLANES, Unit, graphics, sequencer};

const WINDOW: u32 = 0xA_0000;
const ALL_BITS: u8 = 0xFF;
/// The write mode that stores the CPU's byte.
const WRITE_BYTE: u8 = 0;

/// The card, set up for drawing.
pub struct Ports<'a> {
    card: CardBus<'a>,
    storage: Storage,
    /// The address that would continue the latest run of accesses.
    run_end: Option<usize>,
}

impl<'a> Ports<'a> {
    fn new(pc: &'a mut Machine, storage: Storage) -> Self {
        let card = pc.card_bus();
        Self {
            card,
            storage,
            run_end: None,
        }
    }

    /// Gives every pixel one colour.
    #[inline(never)]
    pub fn fill(&mut self, spans: Spans, colour: u8, operation: Operation) {
        if self.storage == Storage::Irregular {
            return self.draw(spans, operation, |_, _| Some(colour));
        }
        self.set_write_mode(WRITE_BYTE, operation);
        if self.storage == Storage::Planar {
            self.set_graphics(graphics::SET_RESET, colour & ALL_PLANES);
            self.set_graphics(graphics::ENABLE_SET_RESET, ALL_PLANES);
        }
        // One write fills every pixel that the mask leaves open: four in Mode X, eight in 16 colours.
        for strip in self.strips(spans) {
            self.mask_pixels(strip.pixels);
            let width = self.write_width(Width::Bus);
            for y in 0..spans.height {
                let start = self.address_of(spans.start_of(y));
                for column in strip.columns.clone() {
                    self.write(start + column, colour, width);
                }
            }
        }
    }

    /// Copies through the latches: a read loads all four planes, and a write stores them, so the
    /// pixels never pass through the CPU. That is also why they cannot change planes: both places
    /// must start equally far into an address.
    fn copy(&mut self, from: Spans, to: Spans) {
        self.set_write_mode(graphics::WRITE_LATCHES, Operation::Replace);
        for strip in self.strips(from) {
            self.mask_pixels(strip.pixels);
            for y in 0..from.height {
                let [source, target] = [from, to].map(|spans| self.address_of(spans.start_of(y)));
                for column in strip.columns.clone() {
                    self.peek(source + column);
                    // In this write mode the CPU's byte is ignored.
                    self.poke(target + column, 0);
                    // There are four latches however wide the bus is, so this goes a byte at a time.
                    self.pay_for_read_and_write();
                }
            }
        }
    }

    /// Draws the colour that `colour_at` gives for each column and row, or leaves the pixel.
    pub fn draw(
        &mut self,
        spans: Spans,
        operation: Operation,
        colour_at: impl Fn(usize, usize) -> Option<u8>,
    ) {
        self.set_write_mode(WRITE_BYTE, operation);
        self.set_graphics(graphics::ENABLE_SET_RESET, 0);
        self.set_graphics(graphics::BIT_MASK, ALL_BITS);
        if self.storage == Storage::Chained {
            // Chain-4 picks the plane from the address, so one pass does it all.
            self.set_map_mask(ALL_PLANES);
            return self.draw_bytes(spans, 0, &colour_at);
        }
        for plane in 0..PLANES {
            self.set_map_mask(1 << plane);
            match self.storage {
                Storage::Planar => self.draw_bits(spans, plane, &colour_at),
                Storage::Irregular => self.draw_irregular(spans, plane, &colour_at),
                _ => self.draw_bytes(spans, first_column_in(plane, spans), &colour_at),
            }
        }
    }

    /// In 256 colours: one pixel at each address, from column `left` on.
    fn draw_bytes(
        &mut self,
        spans: Spans,
        left: usize,
        colour_at: impl Fn(usize, usize) -> Option<u8>,
    ) {
        let width = self.write_width(self.image_width());
        for y in 0..spans.height {
            for x in (left..spans.width).step_by(self.storage.pixels_per_address()) {
                if let Some(colour) = colour_at(x, y) {
                    self.write(self.address_of(spans.start_of(y) + x), colour, width);
                }
            }
        }
    }

    /// In 16 colours: one bit of each pixel's colour, eight pixels to a write. The bit mask
    /// protects the pixels that are not drawn.
    fn draw_bits(
        &mut self,
        spans: Spans,
        plane: usize,
        colour_at: impl Fn(usize, usize) -> Option<u8>,
    ) {
        for y in 0..spans.height {
            let (mut mask, mut bits) = (0, 0);
            for (x, pixel) in (0..spans.width).zip(spans.start_of(y)..) {
                if let Some(colour) = colour_at(x, y) {
                    mask |= 0x80 >> (pixel % 8);
                    bits |= (colour >> plane & 1) << (7 - pixel % 8);
                }
                let ends_byte = pixel % 8 == 7 || x + 1 == spans.width;
                if ends_byte && mask != 0 {
                    self.set_graphics(graphics::BIT_MASK, mask);
                    self.write(self.address_of(pixel), bits, self.write_width(Width::Byte));
                    (mask, bits) = (0, 0);
                }
            }
        }
    }

    fn draw_irregular(
        &mut self,
        spans: Spans,
        plane: usize,
        colour_at: impl Fn(usize, usize) -> Option<u8>,
    ) {
        for (x, y) in places(spans) {
            let Some(colour) = colour_at(x, y) else {
                continue;
            };
            if let Some(part) = self.irregular_part(spans, (x, y), plane) {
                self.set_graphics(graphics::BIT_MASK, part.mask << part.byte_shift);
                let bits = (colour >> part.colour_shift & part.mask) << part.byte_shift;
                self.write(part.index / PLANES, bits, self.write_width(Width::Byte));
            }
        }
    }

    /// Reads the spans into `pixels`, one after the other.
    pub fn read(&mut self, spans: Spans, pixels: &mut [u8]) {
        if self.storage == Storage::Chained {
            for (pixel, (x, y)) in pixels.iter_mut().zip(places(spans)) {
                *pixel = self.fetch(spans.start_of(y) + x);
            }
            return;
        }
        pixels.fill(0);
        for plane in 0..PLANES {
            self.set_graphics(graphics::READ_MAP_SELECT, plane as u8);
            for (y, row) in pixels.chunks_mut(spans.width.max(1)).enumerate() {
                match self.storage {
                    Storage::Planar => self.read_bits(spans.start_of(y), plane, row),
                    Storage::Irregular => self.read_irregular(spans.row(y), plane, row),
                    _ => self.read_bytes(spans.row(y), plane, row),
                }
            }
        }
    }

    /// In Mode X: every fourth pixel of a span.
    fn read_bytes(&mut self, span: Spans, plane: usize, row: &mut [u8]) {
        for x in (first_column_in(plane, span)..span.width).step_by(PLANES) {
            row[x] = self.fetch(self.address_of(span.first + x));
        }
    }

    /// In 16 colours: one bit of every pixel of a span.
    fn read_bits(&mut self, first: usize, plane: usize, row: &mut [u8]) {
        let mut byte = 0;
        for (colour, pixel) in row.iter_mut().zip(first..) {
            if pixel == first || pixel % 8 == 0 {
                byte = self.fetch(self.address_of(pixel));
            }
            *colour |= (byte >> (7 - pixel % 8) & 1) << plane;
        }
    }

    fn read_irregular(&mut self, span: Spans, plane: usize, row: &mut [u8]) {
        for (x, colour) in row.iter_mut().enumerate() {
            if let Some(part) = self.irregular_part(span, (x, 0), plane) {
                let byte = self.fetch(part.index / PLANES);
                *colour |= (byte >> part.byte_shift & part.mask) << part.colour_shift;
            }
        }
    }

    /// The bits of a pixel that the card keeps in `plane`, if any.
    fn irregular_part(
        &self,
        spans: Spans,
        (x, y): (usize, usize),
        plane: usize,
    ) -> Option<BitField> {
        let pixel = (spans.start_of(y) + x) % self.storage.capacity();
        let mut parts = self
            .card
            .vga()
            .pixel_fields(pixel % spans.pitch, pixel / spans.pitch);
        parts.find(|part| part.index % PLANES == plane)
    }

    /// Cuts spans into the left edge, the whole addresses and the right edge.
    fn strips(&self, spans: Spans) -> impl Iterator<Item = Strip> + use<> {
        let per_address = self.storage.pixels_per_address();
        let (start, end) = (
            spans.first % per_address,
            spans.first % per_address + spans.width,
        );
        let whole_start = start.next_multiple_of(per_address).min(end);
        let whole_end = (end - end % per_address).max(whole_start);
        [start..whole_start, whole_start..whole_end, whole_end..end]
            .into_iter()
            .filter(|run| !run.is_empty())
            .map(move |run| Strip {
                columns: run.start / per_address..run.end.div_ceil(per_address),
                pixels: run.start % per_address..(run.end - 1) % per_address + 1,
            })
    }

    /// Lets writes change only these of the pixels at an address.
    fn mask_pixels(&mut self, pixels: Range<usize>) {
        let chosen = ((1u16 << pixels.end) - (1 << pixels.start)) as u8;
        let (planes, bits) = match self.storage {
            Storage::Unchained => (chosen, ALL_BITS),
            // The leftmost pixel is the top bit.
            Storage::Planar => (ALL_PLANES, chosen.reverse_bits()),
            Storage::Chained | Storage::Irregular => (ALL_PLANES, ALL_BITS),
        };
        self.set_map_mask(planes);
        self.set_graphics(graphics::BIT_MASK, bits);
    }

    fn address_of(&self, pixel: usize) -> usize {
        pixel / self.storage.pixels_per_address()
    }

    /// `widest`, unless the registers as they are now mix a write with the latches.
    fn write_width(&self, widest: Width) -> Width {
        let register = |index| self.card.vga().register(Unit::Graphics, index);
        match register(graphics::BIT_MASK) != ALL_BITS || register(graphics::DATA_ROTATE) != 0 {
            true => Width::ByteAfterRead,
            false => widest,
        }
    }

    fn write(&mut self, address: usize, byte: u8, width: Width) {
        if width == Width::ByteAfterRead {
            self.peek(address);
            self.poke(address, byte);
            self.pay_for_read_and_write();
        } else {
            self.poke(address, byte);
            self.pay_for_access(address, width, |timing| timing.memory_write_ns);
        }
    }

    /// Reads a byte for the CPU.
    fn fetch(&mut self, address: usize) -> u8 {
        let byte = self.peek(address);
        self.pay_for_access(address, self.image_width(), |timing| timing.memory_read_ns);
        byte
    }

    /// Only in mode 13h are an image's neighbouring bytes neighbours on the card too.
    fn image_width(&self) -> Width {
        match self.storage {
            Storage::Chained => Width::Bus,
            _ => Width::Byte,
        }
    }

    fn pay_for_access(&mut self, address: usize, width: Width, ns: fn(&Timing) -> u64) {
        let is_in_run = width == Width::Bus && self.run_end.replace(address + 1) == Some(address);
        if is_in_run {
            self.card.note_run(address, ns);
        }
        if !is_in_run || address.is_multiple_of(self.card.timing().bus_bytes) {
            self.card.pay(ns(self.card.timing()));
        }
    }

    fn pay_for_read_and_write(&mut self) {
        let timing = self.card.timing();
        self.card
            .pay(timing.memory_read_ns + timing.memory_write_ns);
    }

    fn set_register(&mut self, index_port: u16, index: u8, value: u8) {
        self.card.set_register(index_port, index, value);
        self.card.pay(self.card.timing().port_word_write_ns);
    }

    /// An offset has 16 bits, so drawing past the end of memory goes on at its start.
    fn peek(&mut self, address: usize) -> u8 {
        self.card.peek(WINDOW + u32::from(address as u16))
    }

    fn poke(&mut self, address: usize, byte: u8) {
        self.card.poke(WINDOW + u32::from(address as u16), byte);
    }

    fn set_map_mask(&mut self, planes: u8) {
        self.set_register(SEQUENCER_INDEX, sequencer::MAP_MASK, planes);
    }

    fn set_write_mode(&mut self, mode: u8, operation: Operation) {
        let function = match operation {
            Operation::Replace => 0,
            Operation::And => graphics::AND,
            Operation::Or => graphics::OR,
            Operation::Xor => graphics::XOR,
        };
        self.set_graphics(graphics::DATA_ROTATE, function);
        self.change(Unit::Graphics, graphics::MODE, graphics::WRITE_MODE, mode);
    }

    fn set_graphics(&mut self, index: u8, value: u8) {
        self.change(Unit::Graphics, index, ALL_BITS, value);
    }

    /// Gives a register's `field` a value, unless it has it. A library kept copies of the registers
    /// to know that; here the card is asked.
    fn change(&mut self, unit: Unit, index: u8, field: u8, value: u8) {
        let old = self.card.vga().register(unit, index);
        let new = old & !field | value;
        if new != old {
            let port = match unit {
                Unit::Sequencer => SEQUENCER_INDEX,
                _ => GRAPHICS_INDEX,
            };
            self.set_register(port, index, new);
        }
    }

    /// Undoes whatever the program has done to the way that the CPU reaches memory.
    fn open_window(&mut self) {
        const MAP_AT_A0000: u8 = 0x04;
        let chain_4 = if self.storage == Storage::Chained {
            sequencer::CHAIN_4
        } else {
            0
        };
        let addressing = sequencer::CHAIN_4 | sequencer::NO_ODD_EVEN;
        let value = chain_4 | sequencer::NO_ODD_EVEN;
        self.change(Unit::Sequencer, sequencer::MEMORY_MODE, addressing, value);
        let window = graphics::MEMORY_MAP | graphics::CHAIN_ODD_EVEN;
        self.change(
            Unit::Graphics,
            graphics::MISCELLANEOUS,
            window,
            MAP_AT_A0000,
        );
        let read_mode = graphics::READ_COMPARE | graphics::READ_ODD_EVEN;
        self.change(Unit::Graphics, graphics::MODE, read_mode, 0);
        self.set_graphics(graphics::ENABLE_SET_RESET, 0);
        self.set_misc_output(self.card.vga().misc_output() | RAM_ENABLE);
    }

    fn set_misc_output(&mut self, value: u8) {
        if value != self.card.vga().misc_output() {
            self.card.outb(MISC_OUTPUT_WRITE, value);
        }
    }
}

/// How much of a run of addresses one access takes.
#[derive(Clone, Copy, PartialEq)]
enum Width {
    Byte,
    /// A write that the card mixes with the latches, which a read must load first.
    ByteAfterRead,
    /// As much as the bus carries, as with `rep stosw`.
    Bus,
}

/// Some neighbouring addresses of each span, in which the same pixels are drawn.
struct Strip {
    /// Counted from the address of a span's first pixel.
    columns: Range<usize>,
    /// Counted from the first pixel at an address.
    pixels: Range<usize>,
}

/// In Mode X: the first column of the spans that lies in `plane`.
fn first_column_in(plane: usize, spans: Spans) -> usize {
    plane.wrapping_sub(spans.first) % PLANES
}

/// Every column and row, in reading order.
fn places(spans: Spans) -> impl Iterator<Item = (usize, usize)> {
    (0..spans.height).flat_map(move |y| (0..spans.width).map(move |x| (x, y)))
}

/// Runs `work` on the card, and then puts back its registers and its latches.
pub fn open<R>(pc: &mut Machine, storage: Storage, work: impl FnOnce(Ports) -> R) -> R {
    let latches = pc.card().latches();
    let result = keeping_registers(pc, storage, work);
    pc.card_bus().into_vga().set_latches(latches);
    result
}

/// A latch copy from the top-left, which leaves the last address that it read in the latches.
pub fn latch_copy(pc: &mut Machine, storage: Storage, from: Spans, to: Spans) {
    keeping_registers(pc, storage, |mut ports| {
        if from.may_overlap(to, storage.capacity()) {
            // A whole strip at a time would read pixels before their turn to be overwritten.
            (0..from.height).for_each(|y| ports.copy(from.row(y), to.row(y)));
        } else {
            ports.copy(from, to);
        }
    });
}

/// A program may mix its own port writes with drawing calls, so it gets its settings back.
fn keeping_registers<R>(pc: &mut Machine, storage: Storage, work: impl FnOnce(Ports) -> R) -> R {
    let saved = [
        (Unit::Sequencer, sequencer::MAP_MASK),
        (Unit::Sequencer, sequencer::MEMORY_MODE),
        (Unit::Graphics, graphics::SET_RESET),
        (Unit::Graphics, graphics::ENABLE_SET_RESET),
        (Unit::Graphics, graphics::DATA_ROTATE),
        (Unit::Graphics, graphics::READ_MAP_SELECT),
        (Unit::Graphics, graphics::MODE),
        (Unit::Graphics, graphics::MISCELLANEOUS),
        (Unit::Graphics, graphics::BIT_MASK),
    ]
    .map(|(unit, index)| (unit, index, pc.card().register(unit, index)));
    // Keeping the indices takes no time, so it stays off the bus and out of the inspector's counts.
    let card = pc.card_bus().into_vga();
    let selected = [SEQUENCER_INDEX, GRAPHICS_INDEX].map(|port| (port, card.read_port(port)));
    let misc_output = pc.card().misc_output();

    Ports::new(pc, storage).open_window();
    let result = work(Ports::new(pc, storage));

    let mut ports = Ports::new(pc, storage);
    ports.set_misc_output(misc_output);
    for (unit, index, value) in saved {
        ports.change(unit, index, ALL_BITS, value);
    }
    let card = pc.card_bus().into_vga();
    for (port, index) in selected {
        card.write_port(port, index);
    }
    result
}
