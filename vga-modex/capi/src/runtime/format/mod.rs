//! `printf`, `scanf` and their relatives.

pub mod floats;
mod print;
mod scan;

use super::console;
use super::files::streams::Stream;
use crate::process::*;
use print::format;
use scan::{Source, scan};

/// What a conversion's letters say of its argument.
#[derive(Clone, Copy, Default)]
struct Size {
    is_short: bool,
    /// 1 for `l`, and 2 for `ll` or `L`.
    longs: u8,
    /// From `F` or `N`.
    is_far: Option<bool>,
}

impl Size {
    /// Takes a letter, and says whether it is one of these.
    fn take(&mut self, letter: u8) -> bool {
        match letter {
            b'h' => self.is_short = true,
            b'l' => self.longs = (self.longs + 1).min(2),
            b'L' => self.longs = 2,
            b'F' | b'N' => self.is_far = Some(letter == b'F'),
            b'z' => {}
            _ => return false,
        }
        true
    }

    fn integer_bytes(self, dialect: Dialect) -> u32 {
        match self.longs {
            0 if self.is_short => 2,
            0 => dialect.int_bytes(),
            2 if dialect.is_flat => 8,
            _ => 4,
        }
    }

    fn pointer(self, p: &mut Process, arguments: &mut Fields) -> Ptr {
        match self.is_far {
            Some(true) => arguments.argument::<FarPtr>(p),
            Some(false) => arguments.argument::<NearPtr>(p),
            None => arguments.argument::<Ptr>(p),
        }
    }
}

fn to_stream(p: &mut Process, stream: Stream, template: Ptr, arguments: Fields) -> i32 {
    let text = format(p, template, arguments);
    stream.write(p, &text).map_or(-1, |()| text.len() as i32)
}

fn to_string(p: &mut Process, buffer: Ptr, room: u32, template: Ptr, arguments: Fields) -> i32 {
    let text = format(p, template, arguments);
    if let Some(room) = room.checked_sub(1) {
        p.set_string(buffer, &text[..text.len().min(room as usize)]);
    }
    text.len() as i32
}

fn from_string(p: &mut Process, text: Ptr, template: Ptr, arguments: Fields) -> i32 {
    let text = p.string(text);
    scan(p, Source::Text(text.into()), template, arguments)
}

routines! {
    fn printf(p, template: Ptr, arguments: Varargs) -> Int {
        to_stream(p, Stream::OUTPUT, template, arguments)
    }

    fn vprintf(p, template: Ptr, arguments: Ptr) -> Int {
        to_stream(p, Stream::OUTPUT, template, Fields(arguments))
    }

    fn fprintf(p, file: Ptr, template: Ptr, arguments: Varargs) -> Int {
        to_stream(p, Stream::at(p, file), template, arguments)
    }

    fn vfprintf(p, file: Ptr, template: Ptr, arguments: Ptr) -> Int {
        to_stream(p, Stream::at(p, file), template, Fields(arguments))
    }

    fn sprintf(p, buffer: Ptr, template: Ptr, arguments: Varargs) -> Int {
        to_string(p, buffer, u32::MAX, template, arguments)
    }

    fn vsprintf(p, buffer: Ptr, template: Ptr, arguments: Ptr) -> Int {
        to_string(p, buffer, u32::MAX, template, Fields(arguments))
    }

    fn snprintf | _snprintf | _bprintf(p, buffer: Ptr, room: Unsigned, template: Ptr, arguments: Varargs) -> Int {
        to_string(p, buffer, room, template, arguments)
    }

    fn vsnprintf | _vsnprintf | _vbprintf(p, buffer: Ptr, room: Unsigned, template: Ptr, arguments: Ptr) -> Int {
        to_string(p, buffer, room, template, Fields(arguments))
    }

    fn cprintf | _cprintf(p, template: Ptr, arguments: Varargs) -> Int {
        let text = format(p, template, arguments);
        console::write(p, &text);
        text.len() as i32
    }

    fn scanf(p, template: Ptr, arguments: Varargs) -> Int {
        scan(p, Source::Stream(Stream::INPUT), template, arguments)
    }

    fn vscanf(p, template: Ptr, arguments: Ptr) -> Int {
        scan(p, Source::Stream(Stream::INPUT), template, Fields(arguments))
    }

    fn fscanf(p, file: Ptr, template: Ptr, arguments: Varargs) -> Int {
        scan(p, Source::Stream(Stream::at(p, file)), template, arguments)
    }

    fn vfscanf(p, file: Ptr, template: Ptr, arguments: Ptr) -> Int {
        scan(p, Source::Stream(Stream::at(p, file)), template, Fields(arguments))
    }

    fn sscanf(p, text: Ptr, template: Ptr, arguments: Varargs) -> Int {
        from_string(p, text, template, arguments)
    }

    fn vsscanf(p, text: Ptr, template: Ptr, arguments: Ptr) -> Int {
        from_string(p, text, template, Fields(arguments))
    }

    fn cscanf | _cscanf(p, template: Ptr, arguments: Varargs) -> Int {
        scan(p, Source::Keys, template, arguments)
    }
}
