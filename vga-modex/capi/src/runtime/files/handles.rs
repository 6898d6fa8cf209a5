//! io.h: files by handle, in text or binary mode.

use std::collections::HashMap;

use vga_modex_dos::kernel::{Access, Creation, Error, Handle, IS_DEVICE, Stamp};

use super::write_raw;
use crate::process::*;
use crate::runtime::errors::{checked, status};
use crate::runtime::kernel::dos;
use crate::runtime::system::{DOS, service, word};

const CREATE: u32 = 0x0100;
const TRUNCATE: u32 = 0x0200;
const EXCLUSIVE: u32 = 0x0400;
pub const TEXT: u32 = 0x4000;
const BINARY: u32 = 0x8000;

pub const END_OF_TEXT: u8 = 0x1A;
pub const FROM_START: u8 = 0;
pub const FROM_HERE: u8 = 1;
pub const FROM_END: u8 = 2;

#[derive(Clone, Copy)]
pub struct Mode {
    pub is_text: bool,
    pub appends: bool,
}

/// A handle that the library did not open is in binary mode, unless it is one of the first three.
#[derive(Default)]
struct Modes(HashMap<Handle, Mode>);

pub fn mode(p: &Process, handle: Handle) -> Mode {
    let known = p.borrow::<Modes>().0.get(&handle).copied();
    known.unwrap_or(Mode {
        is_text: handle < 3,
        appends: false,
    })
}

pub fn set_mode(p: &Process, handle: Handle, mode: Mode) {
    p.borrow::<Modes>().0.insert(handle, mode);
}

pub fn is_text_by_default(p: &mut Process) -> bool {
    p.get::<Unsigned>(p.variable("_fmode")) & BINARY == 0
}

pub fn is_device(p: &Process, handle: Handle) -> bool {
    dos(p)
        .device_information(handle)
        .is_ok_and(|bits| bits & IS_DEVICE != 0)
}

pub fn open(
    p: &mut Process,
    name: Ptr,
    access: Access,
    creation: Option<Creation>,
    mode: Mode,
) -> Option<Handle> {
    let name = p.string(name);
    let outcome = match creation {
        Some(creation) => dos(p).create(p.pc, &name, access, creation),
        None => dos(p).open(p.pc, &name, access),
    };
    checked(p, outcome).inspect(|&handle| set_mode(p, handle, mode))
}

fn open_with_flags(p: &mut Process, name: Ptr, flags: u32) -> i32 {
    let (access, append_flag) = match p.dialect.compiler {
        // `O_RDONLY`, `O_WRONLY` and `O_RDWR` are a bit each.
        Compiler::Borland => match flags & 7 {
            2 => (Access::Write, 0x0800),
            4 | 6 => (Access::Both, 0x0800),
            _ => (Access::Read, 0x0800),
        },
        _ => (
            Access::from_mode(flags as u16 & 3).unwrap_or(Access::Both),
            0x0008,
        ),
    };
    let has = |flag| flags & flag != 0;
    let is_text = has(TEXT) || !has(BINARY) && is_text_by_default(p);
    let text = p.string(name);
    let creation = match () {
        () if has(CREATE) && has(EXCLUSIVE) => Some(Creation::Refuse),
        () if has(TRUNCATE) && (has(CREATE) || dos(p).describe(&text).is_ok()) => {
            Some(Creation::Empty)
        }
        () => has(CREATE).then_some(Creation::Keep),
    };
    open(
        p,
        name,
        access,
        creation,
        Mode {
            is_text,
            appends: has(append_flag),
        },
    )
    .map_or(-1, i32::from)
}

pub fn close(p: &mut Process, handle: Handle) -> i32 {
    p.borrow::<Modes>().0.remove(&handle);
    status(p, dos(p).close(handle))
}

pub fn seek(p: &mut Process, handle: Handle, distance: i32, origin: u8) -> i32 {
    checked(p, dos(p).seek(handle, distance, origin)).map_or(-1, |position| position as i32)
}

/// Borland's text mode drops every carriage return, and the others' only one before a line feed.
pub fn drops_lone_returns(p: &Process) -> bool {
    p.dialect.compiler == Compiler::Borland
}

fn read_text(p: &mut Process, handle: Handle, length: usize) -> Result<Vec<u8>, Error> {
    let dos = dos(p);
    loop {
        let mut bytes = dos.read(p.pc, handle, length)?;
        let end = bytes.iter().position(|&byte| byte == END_OF_TEXT);
        if let Some(end) = end {
            dos.seek(handle, end as i32 - bytes.len() as i32, FROM_HERE)?;
            bytes.truncate(end);
        } else if bytes.last() == Some(&b'\r') {
            match dos.read(p.pc, handle, 1)?[..] {
                // Microsoft's leaves the line feed for the next call.
                [b'\n'] if p.dialect.compiler == Compiler::Microsoft && bytes.len() > 1 => {
                    dos.seek(handle, -1, FROM_HERE)?;
                    bytes.pop();
                }
                [b'\n'] => bytes.push(b'\n'),
                [_] => _ = dos.seek(handle, -1, FROM_HERE)?,
                _ => {}
            }
        }
        let is_kept = |&(index, &byte): &(usize, &u8)| {
            byte != b'\r' || !drops_lone_returns(p) && bytes.get(index + 1) != Some(&b'\n')
        };
        let text: Vec<u8> = bytes
            .iter()
            .enumerate()
            .filter(is_kept)
            .map(|(_, &byte)| byte)
            .collect();
        if !text.is_empty() || bytes.is_empty() || end.is_some() {
            return Ok(text);
        }
    }
}

fn read(p: &mut Process, handle: Handle, buffer: Ptr, length: u32, is_text: bool) -> i32 {
    let outcome = match is_text {
        true => read_text(p, handle, length as usize),
        false => dos(p).read(p.pc, handle, length as usize),
    };
    checked(p, outcome).map_or(-1, |bytes| {
        p.write(buffer.huge(), &bytes);
        bytes.len() as i32
    })
}

/// Puts a carriage return before each line feed.
pub fn with_returns(text: &[u8]) -> Vec<u8> {
    text.split(|&byte| byte == b'\n')
        .collect::<Vec<_>>()
        .join(&b"\r\n"[..])
}

/// Writes bytes that need no translating, at the end if the handle appends.
pub fn write_translated(p: &mut Process, handle: Handle, bytes: &[u8]) -> bool {
    if mode(p, handle).appends {
        seek(p, handle, 0, FROM_END);
    }
    let outcome = write_raw(p, handle, bytes);
    checked(p, outcome).is_some()
}

pub fn write(p: &mut Process, handle: Handle, bytes: &[u8]) -> bool {
    match mode(p, handle).is_text {
        true => write_translated(p, handle, &with_returns(bytes)),
        false => write_translated(p, handle, bytes),
    }
}

/// Borland's names with an underscore are DOS's own calls. The others' are the usual ones.
fn is_borland(p: &Process) -> bool {
    p.dialect.compiler == Compiler::Borland
}

fn copy_mode(p: &Process, handle: Handle, copy: Handle) {
    set_mode(p, copy, mode(p, handle));
}

routines! {
    fn open | sopen | _sopen(p, name: Ptr, flags: Unsigned) -> Int {
        open_with_flags(p, name, flags)
    }

    fn _open(p, name: Ptr, flags: Unsigned) -> Int {
        open_with_flags(p, name, if is_borland(p) { flags & 7 | BINARY } else { flags })
    }

    fn creat(p, name: Ptr) -> Int {
        let mode = Mode { is_text: is_text_by_default(p), appends: false };
        open(p, name, Access::Both, Some(Creation::Empty), mode).map_or(-1, i32::from)
    }

    fn _creat(p, name: Ptr) -> Int {
        let mode = Mode { is_text: !is_borland(p) && is_text_by_default(p), appends: false };
        open(p, name, Access::Both, Some(Creation::Empty), mode).map_or(-1, i32::from)
    }

    fn creatnew(p, name: Ptr) -> Int {
        let mode = Mode { is_text: is_text_by_default(p), appends: false };
        open(p, name, Access::Both, Some(Creation::Refuse), mode).map_or(-1, i32::from)
    }

    fn close | _close(p, handle: Word) -> Int {
        close(p, handle)
    }

    fn read(p, handle: Word, buffer: Ptr, length: Unsigned) -> Int {
        read(p, handle, buffer, length, mode(p, handle).is_text)
    }

    fn _read(p, handle: Word, buffer: Ptr, length: Unsigned) -> Int {
        read(p, handle, buffer, length, !is_borland(p) && mode(p, handle).is_text)
    }

    fn write(p, handle: Word, buffer: Ptr, length: Unsigned) -> Int {
        let bytes = p.bytes(buffer.huge(), length as usize);
        if write(p, handle, &bytes) { length as i32 } else { -1 }
    }

    fn _write(p, handle: Word, buffer: Ptr, length: Unsigned) -> Int {
        let bytes = p.bytes(buffer.huge(), length as usize);
        let is_written = if is_borland(p) {
            let outcome = dos(p).write(p.pc, handle, &bytes);
            checked(p, outcome).is_some()
        } else {
            write(p, handle, &bytes)
        };
        if is_written { length as i32 } else { -1 }
    }

    fn lseek | _lseek(p, handle: Word, distance: Long, origin: Byte) -> Long {
        seek(p, handle, distance, origin)
    }

    fn tell | _tell(p, handle: Word) -> Long {
        seek(p, handle, 0, FROM_HERE)
    }

    fn filelength | _filelength(p, handle: Word) -> Long {
        checked(p, dos(p).length(handle)).map_or(-1, |length| length as i32)
    }

    fn eof | _eof(p, handle: Word) -> Int {
        let is_at_end = dos(p).length(handle).and_then(|length| Ok(dos(p).seek(handle, 0, FROM_HERE)? >= length));
        checked(p, is_at_end).map_or(-1, |is_at_end| (is_at_end && !is_device(p, handle)).into())
    }

    fn chsize | _chsize | ftruncate(p, handle: Word, length: Long) -> Int {
        let dos = dos(p);
        let outcome = dos.seek(handle, 0, FROM_HERE).and_then(|position| {
            dos.seek(handle, length, FROM_START)?;
            dos.write(p.pc, handle, &[])?;
            dos.seek(handle, position as i32, FROM_START).map(drop)
        });
        status(p, outcome)
    }

    fn dup | _dup(p, handle: Word) -> Int {
        checked(p, dos(p).duplicate(handle)).inspect(|&copy| copy_mode(p, handle, copy)).map_or(-1, i32::from)
    }

    fn dup2 | _dup2(p, handle: Word, copy: Word) -> Int {
        status(p, dos(p).redirect(handle, copy).map(|()| copy_mode(p, handle, copy)))
    }

    fn isatty | _isatty(p, handle: Word) -> Bool {
        is_device(p, handle)
    }

    fn setmode | _setmode(p, handle: Word, flags: Unsigned) -> Unsigned {
        let old = mode(p, handle);
        set_mode(p, handle, Mode { is_text: flags & BINARY == 0, ..old });
        if old.is_text { TEXT } else { BINARY }
    }

    /// Gives the description of a device for function 0, and AL for the others.
    fn ioctl(p, handle: Word, function: Byte) -> Int {
        const CONTROL: u8 = 0x44;
        match service(p, DOS, [word(CONTROL, function), handle, 0, 0]) {
            answer if answer.carry => -1,
            answer if function == 0 => answer.dx.into(),
            answer => (answer.ax as u8).into(),
        }
    }

    /// `struct ftime` is the time and then the date.
    fn getftime(p, handle: Word, place: Ptr) -> Int {
        let outcome = dos(p).stamp(handle).map(|stamp| p.set_array::<Word>(place, [stamp.time, stamp.date]));
        status(p, outcome)
    }

    fn setftime(p, handle: Word, place: Ptr) -> Int {
        let stamp = Stamp { time: p.get::<Word>(place), date: p.get::<Word>(place + 2) };
        status(p, dos(p).set_stamp(handle, stamp))
    }
}
