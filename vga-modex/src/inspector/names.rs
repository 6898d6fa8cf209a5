//! What registers, ports and breaks are called, and what their values mean.

use crate::pc::breaks::Break;
use crate::pc::log_entry::is_status;
use crate::pc::{port as system, vector};
use crate::vga::{Bytes, PLANES, Unit, attribute, graphics, port, sequencer};

pub(super) struct UnitNames {
    pub unit: Unit,
    /// In commands.
    pub word: &'static str,
    pub title: &'static str,
}

#[rustfmt::skip]
pub(super) const UNITS: [UnitNames; 4] = [
    UnitNames { unit: Unit::Sequencer, word: "sequencer", title: "Sequencer, port 3C4h" },
    UnitNames { unit: Unit::Graphics, word: "graphics", title: "Graphics controller, port 3CEh" },
    UnitNames { unit: Unit::Crtc, word: "crtc", title: "CRT controller, port 3D4h" },
    UnitNames { unit: Unit::Attribute, word: "attribute", title: "Attribute controller, port 3C0h" },
];

pub(super) fn register_name(unit: Unit, index: u8) -> Option<&'static str> {
    let named = unit.registers().iter().find(|it| it.index == index);
    let is_palette = unit == Unit::Attribute && index < attribute::MODE_CONTROL;
    named.map(|it| it.name).or(is_palette.then_some("PALETTE"))
}

/// "plane 2", "planes 0 1 3" or "all planes".
pub(super) fn planes(mask: u8) -> String {
    let planes = (0..PLANES).filter(|plane| mask >> plane & 1 != 0);
    let numbers: Vec<String> = planes.map(|plane| plane.to_string()).collect();
    match numbers.len() {
        0 => "no plane".into(),
        1 => format!("plane {}", numbers[0]),
        PLANES => "all planes".into(),
        _ => format!("planes {}", numbers.join(" ")),
    }
}

/// The fields of a register's value that are not zero.
pub(super) fn fields(unit: Unit, index: u8, value: u8) -> String {
    match (unit, index) {
        (Unit::Sequencer, sequencer::MAP_MASK) => return planes(value),
        (Unit::Graphics, graphics::READ_MAP_SELECT) => return planes(1 << (value & 3)),
        _ => {}
    }
    let register = unit.registers().iter().filter(|it| it.index == index);
    let set = (register.flat_map(|it| it.fields)).filter(|(mask, _)| value & mask != 0);
    let described = set.map(|&(mask, name)| match mask.count_ones() {
        1 => name.to_lowercase(),
        _ => {
            let number = (value & mask) >> mask.trailing_zeros();
            format!("{}={number}", name.to_lowercase())
        }
    });
    described.collect::<Vec<_>>().join(" ")
}

/// The unit that an index port belongs to.
pub(super) fn indexed_unit(port: u16) -> Option<Unit> {
    const MONOCHROME_CRTC: u16 = 0x3B4;
    match port {
        port::SEQUENCER_INDEX => Some(Unit::Sequencer),
        port::GRAPHICS_INDEX => Some(Unit::Graphics),
        port::CRTC_INDEX | MONOCHROME_CRTC => Some(Unit::Crtc),
        port::ATTRIBUTE => Some(Unit::Attribute),
        _ => None,
    }
}

pub(super) fn port_name(port: u16, is_read: bool) -> &'static str {
    match port {
        _ if is_status(port) && is_read => "INPUT_STATUS_1",
        port::INPUT_STATUS_0 if is_read => "INPUT_STATUS_0",
        port::MISC_OUTPUT_WRITE | port::MISC_OUTPUT_READ => "MISC_OUTPUT",
        port::SEQUENCER_INDEX => "SEQUENCER_INDEX",
        port::SEQUENCER_DATA => "SEQUENCER_DATA",
        port::GRAPHICS_INDEX => "GRAPHICS_INDEX",
        port::GRAPHICS_DATA => "GRAPHICS_DATA",
        port::CRTC_INDEX => "CRTC_INDEX",
        port::CRTC_DATA => "CRTC_DATA",
        port::ATTRIBUTE | port::ATTRIBUTE_READ => "ATTRIBUTE",
        port::PEL_MASK => "PEL_MASK",
        port::DAC_READ_INDEX => "DAC_READ_INDEX",
        port::DAC_WRITE_INDEX => "DAC_WRITE_INDEX",
        port::DAC_DATA => "DAC_DATA",
        system::PIC_COMMAND | system::SECOND_PIC_COMMAND => "PIC_COMMAND",
        system::PIC_MASK | system::SECOND_PIC_MASK => "PIC_MASK",
        system::PIT_CHANNEL_0 => "PIT_CHANNEL_0",
        system::PIT_CHANNEL_2 => "PIT_CHANNEL_2",
        system::PIT_CONTROL => "PIT_CONTROL",
        system::KEYBOARD_DATA => "KEYBOARD_DATA",
        system::KEYBOARD_STATUS => "KEYBOARD_STATUS",
        system::SYSTEM_CONTROL => "SYSTEM_CONTROL",
        system::CLOCK_INDEX | system::CLOCK_DATA => "real-time clock",
        system::GAME_PORT => "GAME_PORT",
        system::FM_ADDRESS | system::FM_DATA => "FM chip",
        0x220..=0x22F => "Sound Blaster",
        0x00..=0x0F | 0x81..=0x8F => "DMA controller",
        _ => "port",
    }
}

pub(super) fn interrupt_name(number: u8) -> &'static str {
    match number {
        vector::TIMER => "timer interrupt",
        vector::KEYBOARD => "keyboard interrupt",
        vector::REAL_TIME_CLOCK => "clock interrupt",
        vector::MOUSE => "mouse interrupt",
        _ => "interrupt",
    }
}

pub(super) fn range(first: u32, last: u32) -> String {
    match first == last {
        true => format!("{first:05X}"),
        false => format!("{first:05X}-{last:05X}"),
    }
}

pub(super) fn break_name(it: Break) -> String {
    match it {
        Break::Register(unit, index) => register_name(unit, index).unwrap_or("register").into(),
        Break::PortWrite(port) => format!("port {port:X}"),
        Break::PortRead(port) => format!("read port {port:X}"),
        Break::Colour(entry) => format!("colour {entry}"),
        Break::Write(first, last) => range(first, last),
        Break::Read(first, last) => format!("read {}", range(first, last)),
        Break::Pixel(Bytes {
            address,
            planes: mask,
        }) => format!("{address:04X}h in {}", planes(mask)),
        Break::Tearing => "tearing".into(),
    }
}
