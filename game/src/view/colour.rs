//! Names for the colours 0 to 31, which are the same in every level.

pub const CLEAR: u8 = 0;
pub const DARK_BROWN: u8 = 1;
pub const BROWN: u8 = 2;
pub const BRONZE: u8 = 3;
pub const TAN: u8 = 4;
pub const SAND: u8 = 5;
pub const CREAM: u8 = 6;
/// Unlike colour 0, which looks the same, this one is never transparent.
pub const BLACK: u8 = 7;
pub const CHARCOAL: u8 = 8;
pub const GREY: u8 = 11;
pub const SILVER: u8 = 13;
pub const PALE_GREY: u8 = 14;
pub const WHITE: u8 = 15;
pub const NAVY: u8 = 16;
pub const DEEP_BLUE: u8 = 17;
pub const BLUE: u8 = 18;
pub const SKY: u8 = 19;
pub const CYAN: u8 = 20;
pub const DARK_RED: u8 = 21;
pub const RED: u8 = 24;
pub const PINK: u8 = 25;
pub const DARK_GREEN: u8 = 26;
pub const GREEN: u8 = 27;
pub const LIME: u8 = 28;
pub const YELLOW: u8 = 29;
