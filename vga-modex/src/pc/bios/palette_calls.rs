//! INT 10h functions 0Bh and 10h: the palette registers, the border and the DAC.

use super::data_area as variable;
use super::video_options::{Flag, GREY_SUMMING, with_bits};
use super::{Registers, halves, word};
use crate::pc::Machine;
use crate::vga::{Layout, Rgb, Unit, attribute, port};

const SET_ONE: u8 = 0x00;
const SET_BORDER: u8 = 0x01;
const SET_ALL: u8 = 0x02;
const SET_BLINK: u8 = 0x03;
const GET_ONE: u8 = 0x07;
const GET_BORDER: u8 = 0x08;
const GET_ALL: u8 = 0x09;
const SET_DAC: u8 = 0x10;
const SET_DACS: u8 = 0x12;
const SET_PAGING: u8 = 0x13;
const GET_DAC: u8 = 0x15;
const GET_DACS: u8 = 0x17;
const SET_PEL_MASK: u8 = 0x18;
const GET_PEL_MASK: u8 = 0x19;
const GET_PAGING: u8 = 0x1A;
const SUM_TO_GREY: u8 = 0x1B;

const CGA_BLINK: Flag = Flag(variable::CGA_MODE, 0x20);

impl Machine {
    /// Sets the border and background (`which` 0), or one of the CGA's two sets of three colours.
    pub(super) fn set_cga_colours(&mut self, which: u8, value: u8) {
        const BRIGHT: u8 = 0x10;
        const SECOND_SET: u8 = 0x20;
        const CGA_640X200: u8 = 6;
        let old = self.devices.low_memory.byte(variable::CGA_COLOURS);
        let select = match which {
            0 => old & SECOND_SET | value & !SECOND_SET,
            _ => with_bits(old, SECOND_SET, value & 1 != 0),
        };
        self.devices
            .low_memory
            .set_byte(variable::CGA_COLOURS, select);
        let layout = self.devices.vga.layout();
        if which == 0 {
            let entry = value & 7 | value << 1 & BRIGHT;
            self.set_attribute(attribute::OVERSCAN_COLOUR, entry);
            if matches!(layout, Layout::Planar | Layout::Interleaved) {
                self.set_attribute(0, entry);
            }
        }
        let is_cga = layout == Layout::Interleaved || self.video_mode() == CGA_640X200;
        if is_cga || layout == Layout::Planar && which != 0 {
            let blue = u8::from(select & SECOND_SET != 0);
            for colour in 1..4 {
                self.set_attribute(colour, select & BRIGHT | colour << 1 | blue);
            }
        }
    }

    /// Gives each of `count` DAC entries the grey that is as bright to the eye.
    pub(super) fn sum_to_grey(&mut self, first: u8, count: usize) {
        const PERCENTAGES: [u16; 3] = [30, 59, 11];
        self.write_port(port::DAC_WRITE_INDEX, first);
        for index in (usize::from(first)..).take(count.min(256)) {
            let colour = self.devices.vga.palette()[index % 256];
            let shares = std::iter::zip(colour.0, PERCENTAGES);
            let sum: u16 = shares.map(|(level, share)| u16::from(level) * share).sum();
            for component in [((sum + 50) / 100) as u8; 3] {
                self.write_port(port::DAC_DATA, component);
            }
        }
    }

    fn load_dacs(&mut self, first: u8, colours: &[Rgb]) {
        self.set_dacs(first, colours);
        if self.has_video_flag(GREY_SUMMING) {
            self.sum_to_grey(first, colours.len());
        }
    }

    fn set_attribute_mode(&mut self, bit: u8, is_set: bool) {
        let old = self
            .devices
            .vga
            .register(Unit::Attribute, attribute::MODE_CONTROL);
        self.set_attribute(attribute::MODE_CONTROL, with_bits(old, bit, is_set));
    }

    pub(super) fn palette_call(&mut self, registers: &mut Registers, buffer: &mut [u8]) {
        let [(_, function), (bh, bl), (ch, cl), (dh, _)] =
            [registers.ax, registers.bx, registers.cx, registers.dx].map(halves);
        let get = |pc: &Self, index| pc.devices.vga.register(Unit::Attribute, index);
        let palette_and_border = (0..16).chain([attribute::OVERSCAN_COLOUR]);
        let count = usize::from(registers.cx);
        // The DAC is 16 pages of 16 colours, or else 4 of 64, which ignore two bits of the select.
        let has_16_pages = get(self, attribute::MODE_CONTROL) & attribute::SELECT_BITS_4_5 != 0;
        let page_shift = if has_16_pages { 0 } else { 2 };
        match function {
            SET_ONE => self.set_attribute(bl, bh),
            SET_BORDER => self.set_attribute(attribute::OVERSCAN_COLOUR, bh),
            SET_ALL => palette_and_border
                .zip(buffer)
                .for_each(|(index, value)| self.set_attribute(index, *value)),
            SET_BLINK => {
                self.set_attribute_mode(attribute::BLINK, bl != 0);
                self.set_video_flag(CGA_BLINK, bl != 0);
            }
            GET_ONE => registers.bx = word(get(self, bl), bl),
            GET_BORDER => registers.bx = word(get(self, attribute::OVERSCAN_COLOUR), bl),
            GET_ALL => palette_and_border
                .zip(buffer)
                .for_each(|(index, value)| *value = get(self, index)),
            SET_DAC => self.load_dacs(bl, &[Rgb([dh, ch, cl])]),
            SET_DACS => {
                let triples = buffer.as_chunks().0.iter().take(count);
                self.load_dacs(bl, &triples.copied().map(Rgb).collect::<Vec<_>>());
            }
            GET_DAC => {
                let Rgb([red, green, blue]) = self.devices.vga.palette()[usize::from(bl)];
                (registers.dx, registers.cx) = (word(red, 0), word(green, blue));
            }
            GET_DACS => {
                let triples = buffer.as_chunks_mut().0.iter_mut().take(count);
                for (triple, index) in triples.zip(usize::from(bl)..) {
                    *triple = self.devices.vga.palette()[index % 256].0;
                }
            }
            SET_PAGING if bl == 0 => self.set_attribute_mode(attribute::SELECT_BITS_4_5, bh != 0),
            SET_PAGING => self.set_attribute(attribute::COLOUR_SELECT, bh << page_shift & 0x0F),
            GET_PAGING => {
                let page = (get(self, attribute::COLOUR_SELECT) & 0x0F) >> page_shift;
                registers.bx = word(page, has_16_pages.into());
            }
            SET_PEL_MASK => self.write_port(port::PEL_MASK, bl),
            GET_PEL_MASK => registers.bx = self.read_port(port::PEL_MASK).into(),
            SUM_TO_GREY => self.sum_to_grey(bl, count),
            _ => registers.carry = true,
        }
    }
}
