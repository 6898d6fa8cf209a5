//! ctype.h. Only ASCII has classes.

use crate::process::*;

/// Unlike Rust's, it counts the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b'\t'..=b'\r' | b' ')
}

/// The class's bit in Borland's table, which programs print and store, or 0.
fn class(character: i32, is_member: fn(&u8) -> bool, bit: fn(u8) -> i32) -> i32 {
    u8::try_from(character)
        .ok()
        .filter(is_member)
        .map_or(0, bit)
}

fn kind(byte: u8) -> i32 {
    match byte {
        b'0'..=b'9' => 0x02,
        b'A'..=b'Z' => 0x04,
        b'a'..=b'z' => 0x08,
        _ => 0x01,
    }
}

fn changed(p: &Process, character: i32, change: fn(&u8) -> u8) -> i32 {
    match u8::try_from(character) {
        Ok(byte) => change(&byte).into(),
        // Borland's looks only at the low byte of anything but EOF.
        Err(_) if p.dialect.compiler == Compiler::Borland && character != -1 => {
            change(&(character as u8)).into()
        }
        Err(_) => character,
    }
}

routines! {
    fn isalnum(_, character: Int) -> Int {
        class(character, u8::is_ascii_alphanumeric, kind)
    }

    fn isalpha(_, character: Int) -> Int {
        class(character, u8::is_ascii_alphabetic, kind)
    }

    fn isdigit(_, character: Int) -> Int {
        class(character, u8::is_ascii_digit, kind)
    }

    fn islower(_, character: Int) -> Int {
        class(character, u8::is_ascii_lowercase, kind)
    }

    fn isupper(_, character: Int) -> Int {
        class(character, u8::is_ascii_uppercase, kind)
    }

    fn isxdigit(_, character: Int) -> Int {
        class(character, u8::is_ascii_hexdigit, |byte| if byte.is_ascii_digit() { 0x02 } else { 0x10 })
    }

    fn iscntrl(_, character: Int) -> Int {
        class(character, u8::is_ascii_control, |_| 0x20)
    }

    fn ispunct(_, character: Int) -> Int {
        class(character, u8::is_ascii_punctuation, |_| 0x40)
    }

    fn isspace(_, character: Int) -> Bool {
        u8::try_from(character).is_ok_and(is_space)
    }

    fn isgraph(_, character: Int) -> Bool {
        (0x21..0x7F).contains(&character)
    }

    fn isprint(_, character: Int) -> Bool {
        (0x20..0x7F).contains(&character)
    }

    fn isascii | __isascii(_, character: Unsigned) -> Bool {
        character < 0x80
    }

    fn toascii | __toascii(_, character: Int) -> Int {
        character & 0x7F
    }

    fn toupper(p, character: Int) -> Int {
        changed(p, character, u8::to_ascii_uppercase)
    }

    fn tolower(p, character: Int) -> Int {
        changed(p, character, u8::to_ascii_lowercase)
    }
}
