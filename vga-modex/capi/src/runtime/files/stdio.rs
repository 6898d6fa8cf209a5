//! stdio.h, apart from formats.

use vga_modex_dos::kernel::{Access, Creation};

use super::handles::{self, FROM_END, FROM_START, Mode};
use super::names;
use super::streams::{Stream, open_streams};
use crate::process::*;
use crate::runtime::errors::{Errno, checked, fail_with};
use crate::runtime::kernel::dos;

const EOF: i32 = -1;

fn or_eof(done: Option<()>) -> i32 {
    done.map_or(EOF, |()| 0)
}

/// `feof` and `ferror` give a bit of the compiler's own `FILE`. A stream that is not open has both.
fn flag(p: &Process, is_set: Option<bool>, [borland, others]: [i32; 2]) -> i32 {
    match p.dialect.compiler {
        _ if is_set == Some(false) => 0,
        Compiler::Borland => borland,
        _ => others,
    }
}

/// What a mode such as `"rb+"` asks for.
fn parse_mode(p: &mut Process, mode: Ptr) -> Option<(Access, Option<Creation>, Mode)> {
    let text = p.string(mode);
    let (access, creation) = match text.first() {
        Some(b'r') => (Access::Read, None),
        Some(b'w') => (Access::Write, Some(Creation::Empty)),
        Some(b'a') => (Access::Write, Some(Creation::Keep)),
        _ => return fail_with(p, Errno::Invalid, None),
    };
    let is_text = text.contains(&b't') || !text.contains(&b'b') && handles::is_text_by_default(p);
    let mode = Mode {
        is_text,
        appends: creation == Some(Creation::Keep),
    };
    Some((
        if text.contains(&b'+') {
            Access::Both
        } else {
            access
        },
        creation,
        mode,
    ))
}

fn open(p: &mut Process, stream: Stream, name: Ptr, mode: Ptr) -> Option<Ptr> {
    let (access, creation, mode) = parse_mode(p, mode)?;
    let handle = handles::open(p, name, access, creation, mode)?;
    if mode.appends && access == Access::Write {
        handles::seek(p, handle, 0, FROM_END);
    }
    Some(stream.attach(p, handle, access))
}

fn get(p: &mut Process, stream: Stream) -> i32 {
    stream.get(p).map_or(EOF, i32::from)
}

fn put(p: &mut Process, stream: Stream, byte: u8) -> i32 {
    stream.write(p, &[byte]).map_or(EOF, |()| byte.into())
}

/// Borland's gives the last character, and the others 0.
fn put_text(p: &mut Process, stream: Stream, text: &[u8]) -> i32 {
    let last = text
        .last()
        .filter(|_| p.dialect.compiler == Compiler::Borland);
    stream
        .write(p, text)
        .map_or(EOF, |()| last.map_or(0, |&last| last.into()))
}

/// Up to `limit` bytes, as far as a line feed and with it.
fn line(p: &mut Process, stream: Stream, limit: usize) -> Vec<u8> {
    let mut line = Vec::new();
    while line.len() < limit && line.last() != Some(&b'\n') {
        let Some(byte) = stream.get(p) else { break };
        line.push(byte);
    }
    line
}

fn flush_every_stream(p: &mut Process) -> i32 {
    let streams = open_streams(p);
    streams.iter().for_each(|stream| _ = stream.flush(p));
    streams.len() as i32
}

routines! {
    fn fopen | _fsopen(p, name: Ptr, mode: Ptr) -> Ptr {
        Stream::unused(p).and_then(|stream| open(p, stream, name, mode)).unwrap_or(Ptr::NULL)
    }

    fn freopen(p, name: Ptr, mode: Ptr, file: Ptr) -> Ptr {
        let stream = Stream::at(p, file);
        stream.close(p).and_then(|()| open(p, stream, name, mode)).unwrap_or(Ptr::NULL)
    }

    fn fdopen | _fdopen(p, handle: Word, mode: Ptr) -> Ptr {
        let opened = checked(p, dos(p).length(handle)).and_then(|_| parse_mode(p, mode).zip(Stream::unused(p)));
        opened.map_or(Ptr::NULL, |((access, _, mode), stream)| {
            handles::set_mode(p, handle, Mode { is_text: mode.is_text && handles::mode(p, handle).is_text, ..mode });
            stream.attach(p, handle, access)
        })
    }

    fn tmpfile(p) -> Ptr {
        let (name, Some(stream)) = (names::temporary(p), Stream::unused(p)) else { return Ptr::NULL };
        let outcome = dos(p).create(p.pc, &name, Access::Both, Creation::Refuse);
        checked(p, outcome).map_or(Ptr::NULL, |handle| {
            handles::set_mode(p, handle, Mode { is_text: false, appends: false });
            let file = stream.attach(p, handle, Access::Both);
            stream.with(p, |record| record.temporary = Some(name));
            file
        })
    }

    fn fclose(p, file: Ptr) -> Int {
        or_eof(Stream::at(p, file).close(p))
    }

    fn fcloseall | _fcloseall(p) -> Int {
        open_streams(p).into_iter().filter(|stream| !stream.is_standard()).filter_map(|stream| stream.close(p)).count() as i32
    }

    fn fflush(p, file: Ptr) -> Int {
        match file.given() {
            Some(file) => or_eof(Stream::at(p, file).flush(p)),
            None => flush_every_stream(p).min(0),
        }
    }

    fn flushall | _flushall(p) -> Int {
        flush_every_stream(p)
    }

    /// The buffer is always the library's own.
    fn setbuf(p, file: Ptr, buffer: Ptr) {
        Stream::at(p, file).with(p, |record| record.is_buffered = !buffer.is_null());
    }

    fn setvbuf(p, file: Ptr, _buffer: Ptr, kind: Int) -> Int {
        const FULLY_BUFFERED: i32 = 0;
        or_eof(Stream::at(p, file).with(p, |record| record.is_buffered = kind == FULLY_BUFFERED))
    }

    fn fileno | _fileno(p, file: Ptr) -> Int {
        Stream::at(p, file).with(p, |record| record.handle.into()).unwrap_or(-1)
    }

    fn feof(p, file: Ptr) -> Int {
        let has_ended = Stream::at(p, file).with(p, |record| record.has_ended);
        flag(p, has_ended, [0x20, 0x10])
    }

    fn ferror(p, file: Ptr) -> Int {
        let has_failed = Stream::at(p, file).with(p, |record| record.has_failed);
        flag(p, has_failed, [0x10, 0x20])
    }

    fn clearerr(p, file: Ptr) {
        Stream::at(p, file).with(p, |record| (record.has_ended, record.has_failed) = (false, false));
    }

    fn fgetc | getc(p, file: Ptr) -> Int {
        get(p, Stream::at(p, file))
    }

    fn getchar | fgetchar | _fgetchar(p) -> Int {
        get(p, Stream::INPUT)
    }

    fn ungetc(p, byte: Int, file: Ptr) -> Int {
        let done = (byte != EOF).then(|| Stream::at(p, file).unget(p, byte as u8));
        done.flatten().map_or(EOF, |()| byte & 0xFF)
    }

    fn fputc | putc(p, byte: Byte, file: Ptr) -> Int {
        put(p, Stream::at(p, file), byte)
    }

    fn putchar | fputchar | _fputchar(p, byte: Byte) -> Int {
        put(p, Stream::OUTPUT, byte)
    }

    fn fputs(p, text: Ptr, file: Ptr) -> Int {
        let text = p.string(text);
        put_text(p, Stream::at(p, file), &text)
    }

    fn puts(p, text: Ptr) -> Int {
        let text = text.given().map_or(Vec::new(), |text| p.string(text));
        put_text(p, Stream::OUTPUT, &[&text[..], b"\n"].concat())
    }

    fn fgets(p, buffer: Ptr, room: Int, file: Ptr) -> Ptr {
        let line = line(p, Stream::at(p, file), room.max(1) as usize - 1);
        if line.is_empty() && room != 1 {
            return Ptr::NULL;
        }
        p.set_string(buffer, &line);
        buffer
    }

    fn gets(p, buffer: Ptr) -> Ptr {
        let line = line(p, Stream::INPUT, usize::MAX);
        if line.is_empty() {
            return Ptr::NULL;
        }
        p.set_string(buffer, line.strip_suffix(b"\n").unwrap_or(&line));
        buffer
    }

    fn getw | _getw(p, file: Ptr) -> Int {
        let (mut bytes, length) = ([0; 4], p.dialect.int_bytes() as usize);
        match Stream::at(p, file).read(p, length) {
            read if read.len() == length => bytes[..length].copy_from_slice(&read),
            _ => return EOF,
        }
        i32::from_le_bytes(bytes)
    }

    fn putw | _putw(p, value: Int, file: Ptr) -> Int {
        let bytes = &value.to_le_bytes()[..p.dialect.int_bytes() as usize];
        Stream::at(p, file).write(p, bytes).map_or(EOF, |()| value)
    }

    fn fread(p, buffer: Ptr, size: Unsigned, count: Unsigned, file: Ptr) -> Unsigned {
        let bytes = Stream::at(p, file).read(p, size as usize * count as usize);
        p.write(buffer.huge(), &bytes);
        (bytes.len() as u32).checked_div(size).unwrap_or(0)
    }

    fn fwrite(p, buffer: Ptr, size: Unsigned, count: Unsigned, file: Ptr) -> Unsigned {
        let bytes = p.bytes(buffer.huge(), size as usize * count as usize);
        Stream::at(p, file).write(p, &bytes).filter(|()| size > 0).map_or(0, |()| count)
    }

    fn fseek(p, file: Ptr, distance: Long, origin: Byte) -> Int {
        or_eof(Stream::at(p, file).seek(p, distance, origin))
    }

    fn ftell(p, file: Ptr) -> Long {
        Stream::at(p, file).tell(p).unwrap_or(-1)
    }

    fn rewind(p, file: Ptr) {
        let stream = Stream::at(p, file);
        stream.seek(p, 0, FROM_START);
        stream.with(p, |record| record.has_failed = false);
    }

    fn fgetpos(p, file: Ptr, place: Ptr) -> Int {
        or_eof(Stream::at(p, file).tell(p).map(|position| p.set::<Long>(place, position)))
    }

    fn fsetpos(p, file: Ptr, place: Ptr) -> Int {
        let position = p.get::<Long>(place);
        or_eof(Stream::at(p, file).seek(p, position, FROM_START))
    }
}
