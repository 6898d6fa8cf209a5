//! The picture and the sound. Nothing here knows of the executable.

use vga_modex::Machine;
use vga_modex::pc::port;
use vga_modex::vga::Rgb;

pub const STEEL: u8 = 6;
const GOLD: u8 = 7;
/// From this colour on, each hue has a light, a middle and a dark one.
const SHADES: u8 = 32;
const HUES: [[u8; 3]; 8] = [
    [58, 12, 14],
    [60, 30, 8],
    [58, 50, 10],
    [14, 48, 18],
    [10, 40, 56],
    [34, 20, 58],
    [30, 33, 40],
    [63, 52, 20],
];
/// Five rows of three bits.
const DIGITS: [u16; 10] = [
    0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
];

fn address(x: i16, y: i16) -> u32 {
    0xA0000 + y as u32 * 320 + x as u32
}

pub fn fill(pc: &mut Machine, x: i16, y: i16, width: i16, height: i16, colour: u8) {
    for row in y..y + height {
        pc.write_memory(address(x, row), &vec![colour; width as usize]);
    }
}

pub fn sky(pc: &mut Machine, x: i16, y: i16, width: i16, height: i16) {
    for row in y..y + height {
        fill(pc, x, row, width, 1, row as u8 / 8);
    }
}

pub fn block(pc: &mut Machine, x: i16, y: i16, width: i16, height: i16, hue: u8) {
    let light = SHADES + 3 * hue;
    fill(pc, x, y, width, height, light + 2);
    fill(pc, x, y, width - 1, height - 1, light);
    fill(pc, x + 1, y + 1, width - 2, height - 2, light + 1);
}

pub fn court(pc: &mut Machine) {
    sky(pc, 0, 0, 320, 200);
    block(pc, 0, 16, 320, 8, STEEL);
    block(pc, 0, 24, 8, 176, STEEL);
    block(pc, 312, 24, 8, 176, STEEL);
}

pub fn score(pc: &mut Machine, mut score: u16) {
    sky(pc, 8, 3, 32, 10);
    for x in [32, 24, 16, 8] {
        let digit = DIGITS[usize::from(score % 10)];
        for dot in (0..15).filter(|dot| digit & 0o40000 >> dot != 0) {
            fill(
                pc,
                x + dot % 3 * 2,
                3 + dot / 3 * 2,
                2,
                2,
                SHADES + 3 * GOLD + 1,
            );
        }
        score /= 10;
    }
}

/// Draws the ball, or takes it away: every colour from 128 on is white.
pub fn flip_ball(pc: &mut Machine, x: i16, y: i16) {
    for (row, columns) in (y..).zip([1..3, 0..4, 0..4, 1..3]) {
        for address in columns.map(|column| address(x + column, row)) {
            let colour = pc.peek(address);
            pc.poke(address, colour ^ 0x80);
        }
    }
}

pub fn set_palette(pc: &mut Machine) {
    let sky = (0..SHADES).map(|blue| [blue / 2, blue / 4, blue]);
    let shades = HUES.map(|hue| [hue.map(|it| (it + 63) / 2), hue, hue.map(|it| it / 2)]);
    let mut colours: Vec<_> = sky.chain(shades.concat()).map(Rgb).collect();
    colours.resize(256, Rgb([63; 3]));
    pc.set_dacs(0, &colours);
}

/// Sounds the speaker with a divisor of the timer, or with 0 silences it.
pub fn set_tone(pc: &mut Machine, divisor: u16) {
    if divisor == 0 {
        return pc.outb(port::SYSTEM_CONTROL, 0);
    }
    pc.outb(port::PIT_CONTROL, port::SPEAKER_SQUARE_WAVE);
    for byte in divisor.to_le_bytes() {
        pc.outb(port::PIT_CHANNEL_2, byte);
    }
    pc.outb(
        port::SYSTEM_CONTROL,
        port::SPEAKER_GATE | port::SPEAKER_DATA,
    );
}
