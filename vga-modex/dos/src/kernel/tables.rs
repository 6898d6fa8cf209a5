//! The functions of INT 21h that tell of DOS's own variables, and of the country.

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Registers};

use super::{DISK, blocks};
use crate::memory::{name_at, read, set_low, write_words};

const DESCRIBE_OWN_DRIVE: u8 = 0x1B;
const DESCRIBE_DRIVE: u8 = 0x1C;
const GET_BUSY_FLAG: u8 = 0x34;
const COUNTRY: u8 = 0x38;
const GET_LISTS: u8 = 0x52;
const GET_LEAD_BYTES: u8 = 0x63;
const CAPITALISE: u8 = 0x65;

const SEGMENT: u16 = 0x0070;
/// It stays 0, as does the flag of a critical error before it, since a handler may call DOS at any time.
const BUSY_FLAG: u16 = 0x01;
/// An empty list of the bytes that begin a character of two.
const LEAD_BYTES: u16 = 0x02;
const MEDIA: u16 = 0x06;
/// The routine that capitalises accented letters, which it leaves as they are.
const CASE_MAP: u16 = 0x07;
/// The "list of lists". The word before it leads to the blocks of memory, and its own lists are empty.
const LISTS: u16 = 0x26;
const NULL_DEVICE: u16 = LISTS + 0x22;

const HARD_DISK: u8 = 0xF8;
const RETF_OPCODE: u8 = 0xCB;
const END_OF_LIST: u16 = 0xFFFF;
const UNITED_STATES: u16 = 1;
/// In DX, makes [`COUNTRY`] choose one.
const SET_COUNTRY: u16 = 0xFFFF;

pub fn install(pc: &mut Machine) {
    let at = |offset| FarPointer::new(SEGMENT, offset);
    pc.write_memory(at(MEDIA).physical(), &[HARD_DISK, RETF_OPCODE]);
    write_words(pc, at(LISTS - 2), &[blocks::FIRST]);
    // The lists of drives and of open files. The second has one table, with nothing in it.
    write_words(
        pc,
        at(LISTS),
        &[END_OF_LIST, END_OF_LIST, NULL_DEVICE + 0x12, SEGMENT],
    );
    pc.write_memory(
        at(NULL_DEVICE).physical(),
        b"\xFF\xFF\xFF\xFF\x04\x80\0\0\0\0NUL     \xFF\xFF\xFF\xFF\0\0",
    );
}

fn capitalise(pc: &mut Machine, text: FarPointer, length: usize) {
    let bytes = read(pc, &(text.physical()..text.physical() + length as u32));
    pc.write_memory(text.physical(), &bytes.to_ascii_uppercase());
}

pub fn serve(pc: &mut Machine, r: &mut Registers) -> bool {
    let data = FarPointer::new(r.ds, r.dx);
    match r.ax.to_be_bytes() {
        [DESCRIBE_OWN_DRIVE | DESCRIBE_DRIVE, _] => {
            [r.ax, _, r.cx, r.dx] = DISK;
            (r.ds, r.bx) = (SEGMENT, MEDIA);
        }
        [GET_BUSY_FLAG, _] => (r.es, r.bx) = (SEGMENT, BUSY_FLAG),
        [GET_LISTS, _] => (r.es, r.bx) = (SEGMENT, LISTS),
        [GET_LEAD_BYTES, 0] => (r.ds, r.si) = (SEGMENT, LEAD_BYTES),
        [COUNTRY, _] if r.dx != SET_COUNTRY => {
            // The order of a date, the currency, four separators, and the forms of money and time.
            let forms = b"\0\0$\0\0\0\0,\0.\0-\0:\0\0\x02\0";
            let case_map = u32::from(FarPointer::new(SEGMENT, CASE_MAP)).to_le_bytes();
            pc.write_memory(data.physical(), &[&forms[..], &case_map, b",\0"].concat());
            (r.ax, r.bx) = (UNITED_STATES, UNITED_STATES);
        }
        [CAPITALISE, 0x20] => {
            let capital = (r.dx as u8).to_ascii_uppercase();
            set_low(&mut r.dx, capital);
        }
        [CAPITALISE, 0x21] => capitalise(pc, data, r.cx.into()),
        [CAPITALISE, 0x22] => {
            let length = name_at(pc, r.ds, r.dx).len();
            capitalise(pc, data, length);
        }
        _ => return false,
    }
    true
}
