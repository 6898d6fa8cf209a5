//! ctype.h. Only ASCII has classes.

use crate::process::*;

/// Unlike Rust's, it counts the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b'\t'..=b'\r' | b' ')
}

/// Programs print and store what the tests give, which is a character's bits in the compiler's table.
struct Bits {
    upper: i32,
    lower: i32,
    digit: i32,
    space: i32,
    punctuation: i32,
    control: i32,
    blank: i32,
    hex: i32,
}

const BORLAND: Bits = Bits {
    space: 0x01,
    digit: 0x02,
    upper: 0x04,
    lower: 0x08,
    hex: 0x10,
    control: 0x20,
    punctuation: 0x40,
    blank: 0x80,
};
const OTHERS: Bits = Bits {
    upper: 0x01,
    lower: 0x02,
    digit: 0x04,
    space: 0x08,
    punctuation: 0x10,
    control: 0x20,
    blank: 0x40,
    hex: 0x80,
};

fn class(p: &Process, character: i32, mask: fn(&Bits) -> i32) -> i32 {
    let is_borland = p.dialect.compiler == Compiler::Borland;
    let bits = if is_borland { &BORLAND } else { &OTHERS };
    let all = match u8::try_from(character).unwrap_or(u8::MAX) {
        b'0'..=b'9' if is_borland => bits.digit,
        b'0'..=b'9' => bits.digit | bits.hex,
        b'A'..=b'F' => bits.upper | bits.hex,
        b'G'..=b'Z' => bits.upper,
        b'a'..=b'f' => bits.lower | bits.hex,
        b'g'..=b'z' => bits.lower,
        b' ' => bits.space | bits.blank,
        b'\t'..=b'\r' => bits.space | bits.control,
        ..b' ' | 0x7F => bits.control,
        0x80.. => 0,
        _ => bits.punctuation,
    };
    all & mask(bits)
}

/// Borland's compares instead.
fn visible(p: &Process, character: i32, mask: fn(&Bits) -> i32) -> i32 {
    match class(p, character, mask) {
        bits if p.dialect.compiler == Compiler::Borland => (bits != 0).into(),
        bits => bits,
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
    fn isalnum(p, character: Int) -> Int {
        class(p, character, |bits| bits.upper | bits.lower | bits.digit)
    }

    fn isalpha(p, character: Int) -> Int {
        class(p, character, |bits| bits.upper | bits.lower)
    }

    fn isdigit(p, character: Int) -> Int {
        class(p, character, |bits| bits.digit)
    }

    fn islower(p, character: Int) -> Int {
        class(p, character, |bits| bits.lower)
    }

    fn isupper(p, character: Int) -> Int {
        class(p, character, |bits| bits.upper)
    }

    fn iscntrl(p, character: Int) -> Int {
        class(p, character, |bits| bits.control)
    }

    fn ispunct(p, character: Int) -> Int {
        class(p, character, |bits| bits.punctuation)
    }

    fn isspace(p, character: Int) -> Int {
        class(p, character, |bits| bits.space)
    }

    fn isxdigit(p, character: Int) -> Int {
        match class(p, character, |bits| bits.hex) {
            0 => class(p, character, |bits| bits.digit),
            hex => hex,
        }
    }

    fn isgraph(p, character: Int) -> Int {
        visible(p, character, |bits| bits.upper | bits.lower | bits.digit | bits.punctuation)
    }

    fn isprint(p, character: Int) -> Int {
        visible(p, character, |bits| bits.upper | bits.lower | bits.digit | bits.punctuation | bits.blank)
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
