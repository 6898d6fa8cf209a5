//! The string and number functions that DOS compilers added to the standard ones.

use crate::boundary::{Ptr, misuse, size};

fn write_number(is_negative: bool, magnitude: u32, text: Ptr, radix: i32) -> Ptr {
    let radix @ 2..=36 = radix as u32 else {
        misuse(format_args!("the radix is {radix}, not from 2 to 36"));
    };
    let rests = std::iter::successors(Some(magnitude), |rest| {
        (*rest >= radix).then(|| rest / radix)
    });
    let mut digits: Vec<u8> = rests
        .filter_map(|rest| char::from_digit(rest % radix, radix))
        .map(|digit| digit as u8)
        .collect();
    digits.extend(is_negative.then_some(b'-'));
    digits.reverse();
    text.set_text(&digits);
    text
}

fn compare_ignoring_case(left: Ptr, right: Ptr, limit: usize) -> i32 {
    let folded = |text: Ptr, index| text.at(index).to_ascii_uppercase();
    let mut pairs = (0..limit).map(|index| (folded(left, index), folded(right, index)));
    pairs
        .find(|&(left, right)| left != right || left == 0)
        .map_or(0, |(left, right)| i32::from(left) - i32::from(right))
}

fn edit(mut text: Ptr, change: impl FnOnce(&mut [u8])) -> Ptr {
    change(text.text_mut());
    text
}

export! {
    /// Only decimal has a sign. Reading 32 bits of a `long` suits calls without a prototype too.
    fn itoa | _itoa | ltoa | _ltoa(value: i32, text: Ptr, radix: i32) -> Ptr {
        match radix {
            10 => write_number(value < 0, value.unsigned_abs(), text, radix),
            _ => write_number(false, value.cast_unsigned(), text, radix),
        }
    }

    fn utoa | ultoa | _ultoa(value: u32, text: Ptr, radix: i32) -> Ptr {
        write_number(false, value, text, radix)
    }

    fn strupr | _strupr | _fstrupr(text: Ptr) -> Ptr {
        edit(text, <[u8]>::make_ascii_uppercase)
    }

    fn strlwr | _strlwr | _fstrlwr(text: Ptr) -> Ptr {
        edit(text, <[u8]>::make_ascii_lowercase)
    }

    fn strrev | _strrev(text: Ptr) -> Ptr {
        edit(text, <[u8]>::reverse)
    }

    fn strset(text: Ptr, value: i32) -> Ptr {
        edit(text, |bytes| bytes.fill(value as u8))
    }

    fn strnset(text: Ptr, value: i32, limit: i32) -> Ptr {
        edit(text, |bytes| bytes.iter_mut().take(size(limit, "length")).for_each(|byte| *byte = value as u8))
    }

    fn stricmp | _stricmp | strcmpi | _fstricmp(left: Ptr, right: Ptr) -> i32 {
        compare_ignoring_case(left, right, usize::MAX)
    }

    fn strnicmp | _strnicmp | strncmpi(left: Ptr, right: Ptr, limit: i32) -> i32 {
        compare_ignoring_case(left, right, size(limit, "length"))
    }

    fn memicmp(left: Ptr, right: Ptr, length: i32) -> i32 {
        let [left, right] = [left, right].map(|bytes| bytes.slice(size(length, "length")).to_ascii_uppercase());
        left.cmp(&right) as i32
    }

    fn _lrotl(value: u32, count: u32) -> u32 {
        value.rotate_left(count)
    }

    fn _lrotr(value: u32, count: u32) -> u32 {
        value.rotate_right(count)
    }

    /// Sixteen bits go round, as on DOS.
    fn _rotl(value: u32, count: u32) -> u32 {
        (value as u16).rotate_left(count).into()
    }

    fn _rotr(value: u32, count: u32) -> u32 {
        (value as u16).rotate_right(count).into()
    }
}
