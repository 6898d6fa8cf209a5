//! Colours. A program gives their levels as 00BBGGRRh.

use vga_modex::vga::{Rgb, Unit};

use super::state::*;
use crate::process::*;
use crate::raster::{Storage, spend_ns};

const ENTRY_NS: u64 = 4_000;
const MONOCHROME_MODES: [u8; 2] = [0x07, 0x0F];
/// The CGA's four choices for colours 1 to 3.
const CGA_PALETTES: [[u8; 3]; 4] = [[2, 4, 6], [3, 5, 7], [10, 12, 14], [11, 13, 15]];

/// One of the sixteen colours of text.
fn standard(colour: u8) -> Rgb {
    const BROWN: u8 = 6;
    let level = |bit: u8| (colour >> bit & 1) * 0x2A + (colour >> 3) * 0x15;
    Rgb([
        level(2),
        if colour == BROWN { 0x15 } else { level(1) },
        level(0),
    ])
}

fn colours(p: &mut Process) -> u16 {
    state(p)
        .screen
        .map_or(16, |screen| u16::from(screen.max_colour()) + 1)
}

/// In a new mode, makes each colour the DAC's entry of the same number. Programs that write to the
/// DAC themselves rely on it.
pub fn start(p: &mut Process) {
    let count = colours(p);
    if count > 16 || MONOCHROME_MODES.contains(&p.pc.video_mode()) {
        return;
    }
    let levels: Vec<_> = (0..count)
        .map(|index| p.pc.card().palette()[usize::from(entry(p, index as u8))])
        .collect();
    p.pc.set_dacs(0, &levels);
    for index in 0..16 {
        p.pc.set_attribute(index, index % count as u8);
    }
    if count == 4 {
        p.pc.set_dacs(1, &CGA_PALETTES[3].map(standard));
    }
}

/// Where in the DAC a colour is.
fn entry(p: &Process, index: u8) -> u8 {
    match index {
        ..16 => p.pc.card().register(Unit::Attribute, index),
        _ => index,
    }
}

/// Returns the levels that the colour had.
fn remap(p: &mut Process, index: u8, levels: i32) -> i32 {
    let entry = entry(p, index);
    let Rgb([red, green, blue]) = p.pc.card().palette()[usize::from(entry)];
    let [new @ .., _] = levels.to_le_bytes().map(|level| level % 64);
    p.pc.set_dacs(entry, &[Rgb(new)]);
    if index == 0 {
        change(p, |state| {
            state.background = state.screen.map_or(state.background, |_| levels)
        });
    }
    spend_ns(p, ENTRY_NS);
    i32::from_le_bytes([red, green, blue, 0])
}

/// A colour that is too large becomes the largest.
fn set_colour(p: &mut Process, colour: u16) -> Option<u8> {
    let most = graphics(p)?.1.max_colour();
    let before = change(p, |state| {
        std::mem::replace(&mut state.colour, colour.min(most.into()) as u8)
    });
    report_if(p, colour > most.into(), PARAMETER_ALTERED);
    Some(before)
}

routines! {
    fn _setcolor(p, colour: Word) -> Int {
        set_colour(p, colour).map_or(-1, i32::from)
    }

    fn _getcolor(p) -> Int {
        graphics(p).map_or(-1, |(state, _)| state.colour.into())
    }

    fn _remappalette(p, index: Word, levels: Long) -> Long {
        if index >= colours(p) {
            report(p, INVALID_PARAMETER);
            return -1;
        }
        remap(p, index as u8, levels)
    }

    /// It waits for the retrace, or a loop that turns the palette would show in bands.
    fn _remapallpalette(p, table: FarPtr) -> Int {
        p.pc.wait_retrace().or_quit();
        let count = colours(p);
        for (index, levels) in (0..=u8::MAX).zip(p.array::<Long>(table, count.into())) {
            remap(p, index, levels);
        }
        -1
    }

    fn _selectpalette(p, number: Short) -> Int {
        if state(p).screen.is_none_or(|screen| screen.storage != Storage::Cga { bits: 2 }) {
            report(p, NOT_IN_PROPER_MODE);
            return -1;
        }
        let Some(colours) = CGA_PALETTES.get(number as usize) else {
            report(p, INVALID_PARAMETER);
            return -1;
        };
        for (index, &colour) in (1..).zip(colours) {
            p.pc.set_dacs(entry(p, index), &[standard(colour)]);
        }
        change(p, |state| std::mem::replace(&mut state.cga_palette, number)).into()
    }

    fn _setbkcolor(p, colour: Long) -> Long {
        let before = state(p);
        match before.screen {
            Some(_) => _ = remap(p, 0, colour),
            None => change(p, |state| state.background = colour & 7),
        }
        before.background
    }

    fn _getbkcolor(p) -> Long {
        state(p).background
    }
}
