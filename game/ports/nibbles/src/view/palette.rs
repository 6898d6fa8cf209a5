//! The sixteen colours.

use vga_modex::Machine;
use vga_modex::vga::Rgb;

pub const BLACK: u8 = 0;
pub const FLOOR: [u8; 2] = [1, 2];
/// Ramps go from dark to light.
pub const STONE: [u8; 4] = [3, 4, 5, 6];
pub const GREEN: [u8; 4] = [7, 8, 9, 10];
pub const RED: [u8; 3] = [11, 12, 13];
pub const YELLOW: u8 = 14;
pub const WHITE: u8 = 15;

/// The greens, the reds, yellow and white, which every level shares.
const FIXED_COLOURS: [[u8; 3]; 9] = [
    [2, 17, 11],
    [6, 31, 12],
    [21, 46, 13],
    [43, 59, 24],
    [26, 3, 10],
    [49, 8, 10],
    [63, 26, 17],
    [63, 54, 16],
    [63, 62, 56],
];

/// The floor's two colours and the stone's four, for the levels in turn.
const SCENERY: [[[u8; 3]; 6]; 3] = [
    [
        [6, 7, 13],
        [8, 9, 16],
        [19, 9, 12],
        [33, 16, 14],
        [44, 25, 17],
        [55, 39, 26],
    ],
    [
        [10, 6, 9],
        [13, 8, 11],
        [10, 13, 22],
        [18, 24, 34],
        [28, 35, 44],
        [43, 50, 55],
    ],
    [
        [4, 9, 12],
        [5, 11, 15],
        [21, 14, 11],
        [37, 27, 15],
        [49, 39, 21],
        [60, 53, 35],
    ],
];

/// Loads a level's colours.
pub fn load(pc: &mut Machine, level: usize) {
    let colours = [
        &[[0; 3]][..],
        &SCENERY[level % SCENERY.len()],
        &FIXED_COLOURS,
    ]
    .concat();
    pc.set_palette(&Vec::from_iter(colours.into_iter().map(Rgb)));
}
