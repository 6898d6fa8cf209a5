//! Low memory, and the BIOS variables that programs read and write in it at segment 40h.

use byteorder::{ByteOrder, LittleEndian};

pub const SEGMENT_START: u16 = 0x400;
pub const EQUIPMENT: u16 = 0x410;
pub const SHIFT_FLAGS: u16 = 0x417;
/// The lock keys that are down, with the bits of [`SHIFT_FLAGS`].
pub const LOCK_KEYS_DOWN: u16 = 0x418;
/// The next keystroke to read, and the next free place, as offsets from [`SEGMENT_START`].
pub const KEY_HEAD: u16 = 0x41A;
pub const KEY_TAIL: u16 = 0x41C;
pub const KEY_BUFFER: std::ops::Range<u16> = 0x41E..0x43E;
pub const VIDEO_MODE: u16 = 0x449;
pub const COLUMNS: u16 = 0x44A;
pub const PAGE_BYTES: u16 = 0x44C;
pub const PAGE_START: u16 = 0x44E;
/// A column and a row for each of eight pages.
pub const CURSORS: u16 = 0x450;
pub const CURSOR_SHAPE: u16 = 0x460;
pub const ACTIVE_PAGE: u16 = 0x462;
pub const CRTC_PORT: u16 = 0x463;
pub const TICKS: u16 = 0x46C;
pub const MIDNIGHT_PASSED: u16 = 0x470;
pub const LAST_ROW: u16 = 0x484;
pub const CHARACTER_HEIGHT: u16 = 0x485;
/// The second byte of an extended key, which DOS hands over on the next read.
pub const DOS_PENDING_CODE: u16 = 0x4F0;

/// The first 64 KiB, and three bytes so that a double word fits at any address.
#[derive(Clone)]
pub(in crate::pc) struct LowMemory(Box<[u8]>);

impl LowMemory {
    pub fn new() -> Self {
        Self(vec![0; 0x1_0003].into())
    }

    pub fn byte(&self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    pub fn set_byte(&mut self, address: u16, value: u8) {
        self.0[usize::from(address)] = value;
    }

    pub fn word(&self, address: u16) -> u16 {
        LittleEndian::read_u16(&self.0[usize::from(address)..])
    }

    pub fn set_word(&mut self, address: u16, value: u16) {
        LittleEndian::write_u16(&mut self.0[usize::from(address)..], value);
    }

    pub fn double_word(&self, address: u16) -> u32 {
        LittleEndian::read_u32(&self.0[usize::from(address)..])
    }

    pub fn set_double_word(&mut self, address: u16, value: u32) {
        LittleEndian::write_u32(&mut self.0[usize::from(address)..], value);
    }
}
