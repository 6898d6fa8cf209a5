//! Files with DOS names and DOS's text mode.
//!
//! Each failure leaves `errno` as the host's call set it.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicI32, Ordering};

use crate::boundary::streams::Stream;
use crate::boundary::{Ptr, fail, size, system};
use crate::{host_path, memory};

/// As in our fcntl.h.
const O_TEXT: i32 = 0x2000_0000;
const O_BINARY: i32 = 0x4000_0000;
const CREATE: i32 = libc::O_RDWR | libc::O_CREAT | libc::O_TRUNC;
const CTRL_Z: u8 = 0x1A;
/// A larger file is not a DOS program's text, and is read as it is.
const LONGEST_TEXT: u64 = 64 << 20;

#[expect(unsafe_code, reason = "C sets it")]
#[unsafe(export_name = "_fmode")]
static DEFAULT_MODE: AtomicI32 = AtomicI32::new(O_TEXT);

pub fn path(name: Ptr) -> PathBuf {
    host_path(Path::new(""), name.text())
}

fn c_path(name: Ptr) -> CString {
    CString::new(path(name).into_os_string().into_vec()).unwrap_or_default()
}

fn is_text(flags: i32) -> bool {
    flags & O_BINARY == 0
        && (flags & O_TEXT != 0 || DEFAULT_MODE.load(Ordering::Relaxed) != O_BINARY)
}

/// Makes a descriptor that was just opened for reading give what DOS's text mode gave: no carriage
/// returns, and nothing from a Ctrl-Z on. It stays a real file, so seeking works.
fn translate_text(descriptor: i32) {
    let is_plain = |about: fs::Metadata| about.is_file() && about.len() <= LONGEST_TEXT;
    if !system::with_file(descriptor, fs::File::metadata).is_ok_and(is_plain) {
        return;
    }
    let translated = system::with_file(descriptor, |mut file| {
        let mut text = Vec::new();
        file.read_to_end(&mut text)?;
        text.truncate(
            text.iter()
                .position(|&byte| byte == CTRL_Z)
                .unwrap_or(text.len()),
        );
        text.retain(|&byte| byte != b'\r');
        let mut copy = system::memory_file(&text)?;
        copy.rewind()?;
        system::redirect(descriptor, &copy)
    });
    translated.unwrap_or_else(|error| fail(format_args!("cannot read a text file: {error}")));
}

fn open(name: Ptr, flags: i32) -> i32 {
    let descriptor = system::open(&c_path(name), flags & !(O_TEXT | O_BINARY));
    if flags & libc::O_ACCMODE == libc::O_RDONLY && is_text(flags) {
        translate_text(descriptor);
    }
    descriptor
}

fn open_stream(name: Ptr, mode: Ptr, opener: impl FnOnce(&CString, &CString) -> Stream) -> Stream {
    let mut letters = mode.text().to_ascii_lowercase();
    let flag = |letter, flag| if letters.contains(&letter) { flag } else { 0 };
    let is_text = is_text(flag(b'b', O_BINARY) | flag(b't', O_TEXT));
    letters.retain(|letter| b"rwa+".contains(letter));
    let is_read_only = letters == b"r";
    let stream = opener(&c_path(name), &CString::new(letters).unwrap_or_default());
    if is_read_only && is_text {
        translate_text(stream.descriptor());
    }
    stream
}

fn read(descriptor: i32, buffer: Ptr, length: i32) -> io::Result<usize> {
    let mut outcome = Ok(0);
    memory::fill_from(buffer, size(length, "length"), |bytes| {
        outcome = system::with_file(descriptor, |mut file| file.read(bytes));
        *outcome.as_ref().unwrap_or(&0)
    });
    outcome
}

fn write(descriptor: i32, buffer: Ptr, length: i32) -> io::Result<usize> {
    memory::read_with(buffer, size(length, "length"), |bytes| {
        system::with_file(descriptor, |mut file| file.write(bytes))
    })
}

/// C's way to report a count or a failure.
fn count_or_error<T: TryInto<i64>>(outcome: io::Result<T>) -> i64 {
    outcome
        .ok()
        .and_then(|count| count.try_into().ok())
        .unwrap_or(-1)
}

fn status(outcome: io::Result<()>) -> i32 {
    outcome.map_or(-1, |()| 0)
}

/// DOS's way: the result goes through a pointer, and an error number comes back.
fn dos_status<T: Copy>(outcome: io::Result<T>, result: impl FnOnce(T)) -> i32 {
    outcome
        .map(result)
        .map_or_else(|error| error.raw_os_error().unwrap_or(libc::EIO), |()| 0)
}

/// How many whole items `transfer` moves, when it is asked for all their bytes.
fn items(item_bytes: i32, count: i32, transfer: impl FnOnce(usize) -> usize) -> usize {
    let item_bytes = size(item_bytes, "size");
    transfer(item_bytes * size(count, "count"))
        .checked_div(item_bytes)
        .unwrap_or(0)
}

export! {
    fn vga_modex_path(name: Ptr) -> *const c_char {
        thread_local!(static LATEST: &'static RefCell<CString> = Box::leak(Box::default()));
        LATEST.with(|latest| {
            latest.replace(c_path(name));
            latest.borrow().as_ptr()
        })
    }

    fn vga_modex_fopen(name: Ptr, mode: Ptr) -> Stream {
        open_stream(name, mode, |path, mode| Stream::open(path, mode))
    }

    fn vga_modex_freopen(name: Ptr, mode: Ptr, stream: Stream) -> Stream {
        open_stream(name, mode, |path, mode| stream.reopen(path, mode))
    }

    fn vga_modex_fread(buffer: Ptr, item_bytes: i32, count: i32, stream: Stream) -> usize {
        items(item_bytes, count, |length| memory::fill_from(buffer, length, |bytes| stream.read(bytes)))
    }

    fn vga_modex_fwrite(buffer: Ptr, item_bytes: i32, count: i32, stream: Stream) -> usize {
        items(item_bytes, count, |length| memory::read_with(buffer, length, |bytes| stream.write(bytes)))
    }

    fn vga_modex_fflush(stream: Stream) -> i32 {
        stream.flush()
    }

    fn flushall() -> i32 {
        Stream::NULL.flush()
    }

    /// A word in a file has 16 bits.
    fn vga_modex_getw(stream: Stream) -> i32 {
        let mut word = [0; 2];
        if stream.read(&mut word) == word.len() { i16::from_le_bytes(word).into() } else { libc::EOF }
    }

    fn vga_modex_putw(value: i32, stream: Stream) -> i32 {
        let word = (value as u16).to_le_bytes();
        if stream.write(&word) == word.len() { value } else { libc::EOF }
    }

    /// C declares it with a third argument for the permissions, which DOS hardly had.
    fn vga_modex_open(name: Ptr, flags: i32) -> i32 {
        open(name, flags)
    }

    fn _open(name: Ptr, flags: i32) -> i32 {
        open(name, if flags & O_TEXT == 0 { flags | O_BINARY } else { flags })
    }

    fn vga_modex_creat | _creat(name: Ptr, _permissions: i32) -> i32 {
        open(name, CREATE)
    }

    fn vga_modex_read(descriptor: i32, buffer: Ptr, length: i32) -> i64 {
        count_or_error(read(descriptor, buffer, length))
    }

    fn vga_modex_write(descriptor: i32, buffer: Ptr, length: i32) -> i64 {
        count_or_error(write(descriptor, buffer, length))
    }

    /// Reading 32 bits of the offset keeps its sign in a call without a prototype.
    fn vga_modex_lseek(descriptor: i32, offset: i32, origin: i32) -> i64 {
        let place = match origin {
            libc::SEEK_CUR => SeekFrom::Current(offset.into()),
            libc::SEEK_END => SeekFrom::End(offset.into()),
            _ => SeekFrom::Start(offset.cast_unsigned().into()),
        };
        count_or_error(system::with_file(descriptor, |mut file| file.seek(place)))
    }

    fn chsize(descriptor: i32, length: i32) -> i32 {
        status(system::with_file(descriptor, |file| file.set_len(size(length, "length") as u64)))
    }

    fn tell(descriptor: i32) -> i64 {
        count_or_error(system::with_file(descriptor, |mut file| file.stream_position()))
    }

    fn filelength | _filelength(descriptor: i32) -> i64 {
        count_or_error(system::with_file(descriptor, |file| Ok(file.metadata()?.len())))
    }

    fn eof(descriptor: i32) -> i64 {
        count_or_error(system::with_file(descriptor, |mut file| Ok(file.stream_position()? >= file.metadata()?.len())))
    }

    fn vga_modex_access(name: Ptr, mode: i32) -> i32 {
        system::access(&c_path(name), mode)
    }

    fn vga_modex_remove | vga_modex_unlink(name: Ptr) -> i32 {
        status(fs::remove_file(path(name)))
    }

    fn vga_modex_rename(old: Ptr, new: Ptr) -> i32 {
        status(fs::rename(path(old), path(new)))
    }

    fn vga_modex_chdir(name: Ptr) -> i32 {
        status(std::env::set_current_dir(path(name)))
    }

    fn vga_modex_mkdir(name: Ptr) -> i32 {
        status(fs::create_dir(path(name)))
    }

    fn vga_modex_rmdir(name: Ptr) -> i32 {
        status(fs::remove_dir(path(name)))
    }

    fn _dos_open(name: Ptr, flags: i32, handle: Ptr<i32>) -> i32 {
        dos_status(system::checked(open(name, flags & libc::O_ACCMODE | O_BINARY)), |opened| handle.set(opened))
    }

    fn _dos_creat(name: Ptr, _attributes: i32, handle: Ptr<i32>) -> i32 {
        dos_status(system::checked(open(name, CREATE)), |opened| handle.set(opened))
    }

    fn _dos_read(descriptor: i32, buffer: Ptr, length: i32, count: Ptr<u32>) -> i32 {
        dos_status(read(descriptor, buffer, length), |done| count.set(done as u32))
    }

    fn _dos_write(descriptor: i32, buffer: Ptr, length: i32, count: Ptr<u32>) -> i32 {
        dos_status(write(descriptor, buffer, length), |done| count.set(done as u32))
    }

    fn _dos_close(descriptor: i32) -> i32 {
        dos_status(system::close(descriptor), drop)
    }
}
