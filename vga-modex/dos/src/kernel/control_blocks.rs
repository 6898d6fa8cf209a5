//! File control blocks, or FCBs: how programs named and read files before there were handles.
//!
//! A block holds all that is known of its file, so each transfer opens the file afresh, and a
//! program that never closes one loses nothing.

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Registers};

use super::listing::{ATTRIBUTES, NAME as FOUND_NAME};
use super::{Access, Creation, Dos, Error, FOUND_BYTES, Handle, Stamp};
use crate::memory::{Fields, name_at, read, set_low};

const OPEN: u8 = 0x0F;
const CLOSE: u8 = 0x10;
const FIND_FIRST: u8 = 0x11;
const FIND_NEXT: u8 = 0x12;
const DELETE: u8 = 0x13;
const READ_NEXT: u8 = 0x14;
const WRITE_NEXT: u8 = 0x15;
const CREATE: u8 = 0x16;
const RENAME: u8 = 0x17;
const READ_RECORD: u8 = 0x21;
const WRITE_RECORD: u8 = 0x22;
const COUNT_RECORDS: u8 = 0x23;
const NOTE_RECORD: u8 = 0x24;
const READ_RECORDS: u8 = 0x27;
const WRITE_RECORDS: u8 = 0x28;
const PARSE: u8 = 0x29;
/// The functions that look a name up.
pub(super) const LOOK_UPS: &[u8] = &[OPEN, FIND_FIRST, DELETE, CREATE, RENAME, COUNT_RECORDS];

// Each field's offset and length.
type Field = (u32, u32);
const DRIVE: Field = (0x00, 1);
const NAME: Field = (0x01, 11);
const PAGE: Field = (0x0C, 2);
const RECORD_BYTES: Field = (0x0E, 2);
const LENGTH: Field = (0x10, 4);
const DATE: Field = (0x14, 2);
const TIME: Field = (0x16, 2);
const RECORD_IN_PAGE: Field = (0x20, 1);
const CHOSEN_RECORD: Field = (0x21, 3);
const NEW_NAME: Field = (0x11, 11);
/// Where a search is kept, in place of an open file's fields.
const SEARCH: Field = (0x0C, 8);

const RECORDS_PER_PAGE: u32 = 128;
const USUAL_RECORD_BYTES: u32 = 128;
const DRIVE_C: u8 = 3;
/// The first of the seven bytes that an extended block has in front. The last is its attributes.
const EXTENDED: u8 = 0xFF;

const DONE: u8 = 0;
const NO_DATA: u8 = 1;
const PAST_SEGMENT: u8 = 2;
const PART_OF_RECORD: u8 = 3;
const FAILED: u8 = 0xFF;

/// A drive, counted from 1 or 0 for none, and a name and an extension that are padded with blanks.
pub type Name = [u8; 12];
pub const NO_NAME: Name = *b"\0           ";

/// Puts the parts that `text` begins with in `name`, and gives the rest of it.
pub fn parse<'text>(text: &'text [u8], name: &mut Name) -> &'text [u8] {
    let field = |text: &'text [u8], place: &mut [u8]| {
        let is_letter = |byte: &&u8| **byte > b' ' && !b".:;,=+/\"[]<>|\\".contains(byte);
        let (word, rest) = text.split_at(text.iter().take_while(is_letter).count());
        let stem = word.split(|&byte| byte == b'*').next().unwrap_or(word);
        if !word.is_empty() {
            place.fill(if stem.len() < word.len() { b'?' } else { b' ' });
            let length = stem.len().min(place.len());
            place[..length].copy_from_slice(&stem[..length].to_ascii_uppercase());
        }
        rest
    };
    let mut text = text.trim_ascii_start();
    if let [letter, b':', rest @ ..] = text
        && letter.is_ascii_alphabetic()
    {
        (name[0], text) = (letter.to_ascii_uppercase() - b'A' + 1, rest);
    }
    match field(text, &mut name[1..9]) {
        [b'.', rest @ ..] => field(rest, &mut name[9..]),
        rest => rest,
    }
}

/// Function 29h.
fn parse_call(pc: &mut Machine, r: &mut Registers) -> u8 {
    const SKIPS_SEPARATOR: u16 = 0x01;
    const KEEPS: [(u16, std::ops::Range<usize>); 3] = [(0x02, 0..1), (0x04, 1..9), (0x08, 9..12)];
    let (text, place) = (name_at(pc, r.ds, r.si), FarPointer::new(r.es, r.di));
    let (old, mut name): (Name, _) = (Fields::at(pc, place).bytes(), NO_NAME);
    for (_, part) in KEEPS.into_iter().filter(|(bit, _)| r.ax & bit != 0) {
        name[part.clone()].copy_from_slice(&old[part]);
    }
    // A carriage return ends the line.
    let line = text.split(|&byte| byte == b'\r').next().unwrap_or_default();
    let start = match line.trim_ascii_start() {
        [b':' | b';' | b',' | b'=' | b'+', rest @ ..] if r.ax & SKIPS_SEPARATOR != 0 => rest,
        all => all,
    };
    r.si =
        r.si.wrapping_add((line.len() - parse(start, &mut name).len()) as u16);
    pc.write_memory(place.physical(), &name);
    name.contains(&b'?').into()
}

/// A block in the program's memory.
#[derive(Clone, Copy)]
struct Block {
    address: u32,
    /// Only an extended block has them.
    attributes: Option<u8>,
}

impl Block {
    fn at(pc: &mut Machine, place: FarPointer) -> Self {
        let front: [u8; 7] = Fields::at(pc, place).bytes();
        let attributes = (front[0] == EXTENDED).then_some(front[6]);
        let address = place.physical() + attributes.map_or(0, |_| front.len() as u32);
        Self {
            address,
            attributes,
        }
    }

    fn bytes(self, pc: &mut Machine, (offset, length): Field) -> Vec<u8> {
        read(pc, &(self.address + offset..self.address + offset + length))
    }

    fn get(self, pc: &mut Machine, field: Field) -> u32 {
        (self.bytes(pc, field).into_iter().rev()).fold(0, |sum, byte| sum << 8 | u32::from(byte))
    }

    fn set(self, pc: &mut Machine, (offset, length): Field, value: u32) {
        pc.write_memory(
            self.address + offset,
            &value.to_le_bytes()[..length as usize],
        );
    }

    fn name(self, pc: &mut Machine, field: Field) -> Vec<u8> {
        let padded = self.bytes(pc, field);
        [
            padded[..8].trim_ascii_end(),
            b".",
            padded[8..].trim_ascii_end(),
        ]
        .concat()
    }

    fn record_bytes(self, pc: &mut Machine) -> u32 {
        Some(self.get(pc, RECORD_BYTES))
            .filter(|&it| it != 0)
            .unwrap_or(USUAL_RECORD_BYTES)
    }

    fn next_record(self, pc: &mut Machine) -> u32 {
        self.get(pc, PAGE) * RECORDS_PER_PAGE + self.get(pc, RECORD_IN_PAGE)
    }

    fn set_next_record(self, pc: &mut Machine, record: u32) {
        self.set(pc, PAGE, record / RECORDS_PER_PAGE);
        self.set(pc, RECORD_IN_PAGE, record % RECORDS_PER_PAGE);
    }
}

impl Dos {
    /// Says whether the function is one that takes such a block.
    pub(super) fn serve_control_block(&self, pc: &mut Machine, r: &mut Registers) -> bool {
        let answer = match r.ax.to_be_bytes()[0] {
            PARSE => parse_call(pc, r),
            function @ (OPEN..=RENAME
            | READ_RECORD..=NOTE_RECORD
            | READ_RECORDS
            | WRITE_RECORDS) => {
                let block = Block::at(pc, FarPointer::new(r.ds, r.dx));
                (self.use_block(pc, function, block, &mut r.cx)).unwrap_or_else(|error| {
                    self.last_error.set(error as u16);
                    FAILED
                })
            }
            _ => return false,
        };
        set_low(&mut r.ax, answer);
        true
    }

    fn use_block(
        &self,
        pc: &mut Machine,
        function: u8,
        block: Block,
        count: &mut u16,
    ) -> Result<u8, Error> {
        let name = block.name(pc, NAME);
        match function {
            OPEN | CREATE => {
                let handle = match function {
                    OPEN => self.open(pc, &name, Access::Read)?,
                    _ => self.create_now(pc, &name, Creation::Empty)?,
                };
                let (length, stamp) = (self.length(handle), self.stamp(handle));
                self.close(handle)?;
                let Stamp { date, time } = stamp?;
                for (field, value) in [
                    (DRIVE, DRIVE_C.into()),
                    (PAGE, 0),
                    (RECORD_BYTES, USUAL_RECORD_BYTES),
                    (LENGTH, length?),
                    (DATE, date.into()),
                    (TIME, time.into()),
                ] {
                    block.set(pc, field, value);
                }
            }
            CLOSE => {}
            FIND_FIRST => {
                let found = self.find_first(&name, block.attributes.unwrap_or(0))?;
                self.give_found(pc, block, &found);
            }
            FIND_NEXT => {
                let mut last = [0; FOUND_BYTES];
                last[..SEARCH.1 as usize].copy_from_slice(&block.bytes(pc, SEARCH));
                self.give_found(pc, block, &self.find_next(&last)?);
            }
            DELETE => {
                let names = Some(self.file_names(&name)).filter(|names| !names.is_empty());
                (names.ok_or(Error::FileNotFound)?.iter())
                    .try_for_each(|name| self.delete(name))?;
            }
            RENAME => self.rename(&name, &block.name(pc, NEW_NAME))?,
            COUNT_RECORDS => {
                let records = self.describe(&name)?.1.div_ceil(block.record_bytes(pc));
                block.set(pc, CHOSEN_RECORD, records);
            }
            NOTE_RECORD => {
                let record = block.next_record(pc);
                block.set(pc, CHOSEN_RECORD, record);
            }
            _ => return self.transfer_records(pc, function, block, count),
        }
        Ok(DONE)
    }

    /// Puts a drive and a directory's entry in the transfer area.
    fn give_found(&self, pc: &mut Machine, block: Block, found: &[u8; FOUND_BYTES]) {
        pc.write_memory(block.address + SEARCH.0, &found[..SEARCH.1 as usize]);
        let mut name = NO_NAME;
        parse(&found[FOUND_NAME..], &mut name);
        let dots = found[FOUND_NAME..].iter().take_while(|&&byte| byte == b'.');
        name[1..][..dots.count()].fill(b'.');
        name[0] = DRIVE_C;
        let (stamp, length) = found[ATTRIBUTES + 1..FOUND_NAME].split_at(4);
        let front = (block.attributes).map_or(vec![], |it| vec![EXTENDED, 0, 0, 0, 0, 0, it]);
        let entry = [
            &front[..],
            &name,
            &[found[ATTRIBUTES]],
            &[0; 10],
            stamp,
            &[0; 2],
            length,
        ];
        pc.write_memory(self.transfer_area.get().physical(), &entry.concat());
    }

    fn transfer_records(
        &self,
        pc: &mut Machine,
        function: u8,
        block: Block,
        count: &mut u16,
    ) -> Result<u8, Error> {
        let is_sequential = matches!(function, READ_NEXT | WRITE_NEXT);
        let is_many = matches!(function, READ_RECORDS | WRITE_RECORDS);
        let writes = matches!(function, WRITE_NEXT | WRITE_RECORD | WRITE_RECORDS);
        let first = match is_sequential {
            true => block.next_record(pc),
            false => block.get(pc, CHOSEN_RECORD),
        };
        let (size, area) = (block.record_bytes(pc), self.transfer_area.get());
        let length = size * if is_many { u32::from(*count) } else { 1 };
        if length > 0x1_0000 - u32::from(area.offset) {
            return Ok(PAST_SEGMENT);
        }
        let start = i32::try_from(u64::from(first) * u64::from(size)).map_err(|_| Error::Seek)?;

        let name = block.name(pc, NAME);
        let handle = self.open(pc, &name, if writes { Access::Write } else { Access::Read })?;
        let mut transfer = |handle: Handle| {
            self.seek(handle, start, 0)?;
            if writes {
                let bytes = read(pc, &(area.physical()..area.physical() + length));
                self.write(pc, handle, &bytes)?;
                self.touch(pc, handle);
                block.set(pc, LENGTH, self.length(handle)?);
                return Ok(length);
            }
            let mut bytes = self.read(pc, handle, length as usize)?;
            let moved = bytes.len() as u32;
            bytes.resize(moved.next_multiple_of(size) as usize, 0);
            pc.write_memory(area.physical(), &bytes);
            Ok(moved)
        };
        let moved: Result<u32, Error> = transfer(handle);
        self.close(handle)?;
        let moved = if moved == Err(Error::DiskFull) {
            0
        } else {
            moved?
        };

        let records = moved.div_ceil(size);
        block.set_next_record(
            pc,
            first + if is_sequential || is_many { records } else { 0 },
        );
        if is_many {
            block.set(pc, CHOSEN_RECORD, first + records);
            *count = records as u16;
        }
        Ok(match moved % size {
            _ if moved == length => DONE,
            0 => NO_DATA,
            _ => PART_OF_RECORD,
        })
    }
}
