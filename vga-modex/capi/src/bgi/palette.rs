//! The palette and the background.

use vga_modex::vga::{Rgb, Unit};

use super::state::{screen, settings};
use crate::process::*;
use crate::raster::{Storage, spend_ns, video, video_call};

const ENTRIES: u8 = 16;
const ENTRY_NS: u64 = 8_000;

#[derive(Default)]
struct Palette {
    entries: [u8; ENTRIES as usize],
    defaults: [u8; ENTRIES as usize],
    background: u8,
    /// Whether the CGA's three colours are the bright ones.
    is_bright: bool,
}

/// Takes the palette of a mode that has just been set.
pub fn start(p: &mut Process, mode: i32) {
    let screen = screen(p);
    let entries = std::array::from_fn(|index| match screen.planes() {
        1 => index as u8,
        _ => p.pc.card().register(Unit::Attribute, index as u8),
    });
    let has_four_colours = screen.storage == Storage::Cga { bits: 2 };
    *p.borrow() = Palette {
        entries,
        defaults: entries,
        background: 0,
        is_bright: has_four_colours && mode < 2,
    };
    if has_four_colours {
        set_entry(p, 0, 0);
        video_call(p, [video::CGA_COLOURS, 0x0100 | mode as u16 & 1, 0, 0]);
    }
}

pub fn restore_defaults(p: &mut Process) {
    let mut palette = p.borrow::<Palette>();
    palette.background = 0;
    let (entries, defaults) = (palette.entries, palette.defaults);
    drop(palette);
    let is_planar = screen(p).planes() > 1;
    for index in (0..ENTRIES)
        .filter(|&index| is_planar || entries[index as usize] != defaults[index as usize])
    {
        set_entry(p, index, defaults[usize::from(index)]);
    }
}

fn set_entry(p: &mut Process, index: u8, value: u8) {
    const BRIGHT: u16 = 0x10;
    let mut palette = p.borrow::<Palette>();
    let Some(entry) = palette.entries.get_mut(usize::from(index)) else {
        return;
    };
    *entry = value;
    if index == 0 {
        palette.background = 0;
    }
    let bright = if palette.is_bright { BRIGHT } else { 0 };
    drop(palette);
    let screen = screen(p);
    match screen.storage {
        Storage::Linear => {
            let colour = if value == 0 {
                Rgb([0; 3])
            } else {
                p.pc.card().palette()[usize::from(value)]
            };
            p.pc.set_dacs(index, &[colour]);
        }
        _ if screen.planes() > 1 => p.pc.set_attribute(index, value),
        _ if index == 0 => {
            _ = video_call(
                p,
                [
                    video::CGA_COLOURS,
                    bright | u16::from(value % ENTRIES),
                    0,
                    0,
                ],
            )
        }
        _ => {}
    }
    spend_ns(p, ENTRY_NS);
}

/// `struct palettetype`.
fn structure(entries: [u8; ENTRIES as usize]) -> Vec<u8> {
    [&[ENTRIES][..], &entries].concat()
}

routines! {
    fn setpalette(p, index: Int, value: Byte) {
        if let Ok(index) = index.try_into() {
            set_entry(p, index, value);
        }
    }

    /// An entry of -1 is left as it is.
    fn setallpalette(p, palette: FarPtr) {
        let count = p.get::<Byte>(palette).min(ENTRIES);
        let entries = (0..).zip(p.bytes(palette + 1, count.into()));
        for (index, value) in entries.filter(|entry| entry.1 != u8::MAX) {
            set_entry(p, index, value);
        }
    }

    fn getpalette(p, palette: FarPtr) {
        let entries = p.borrow::<Palette>().entries;
        p.write(palette, &structure(entries));
    }

    fn getdefaultpalette(p) -> FarPtr {
        let entries = p.borrow::<Palette>().defaults;
        crate::runtime::constant(p, &structure(entries))
    }

    fn getpalettesize(p) -> Int {
        settings(p).screen.map_or(0, |screen| if screen.planes() > 1 || screen.storage == Storage::Linear { i32::from(screen.max_colour()) + 1 } else { 1 })
    }

    fn setrgbpalette(p, index: Byte, red: Byte, green: Byte, blue: Byte) {
        p.pc.set_dacs(index, &[Rgb([red, green, blue].map(|level| level % 64))]);
        spend_ns(p, ENTRY_NS);
    }

    /// Entry 0 takes the value of that entry.
    fn setbkcolor(p, colour: Unsigned) {
        let entries = p.borrow::<Palette>().entries;
        let Some(&value) = entries.get(colour as usize) else { return };
        set_entry(p, 0, if colour == 0 { 0 } else { value });
        p.borrow::<Palette>().background = colour as u8;
    }

    fn getbkcolor(p) -> Int {
        p.borrow::<Palette>().background.into()
    }
}
