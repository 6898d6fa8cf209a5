//! string.h. A name that begins `_fstr` takes far pointers.

use std::cell::Cell;

use super::heaps;
use crate::process::*;

const CHARACTER_CYCLES: u32 = 5;

/// Where `strtok` has got to.
#[derive(Default)]
struct Tokens(Cell<Ptr>);

fn text_up_to(p: &mut Process, place: Ptr, limit: u32) -> Vec<u8> {
    let text = p.bytes_until(place, 0, limit as usize);
    p.spend(CHARACTER_CYCLES * text.len() as u32);
    text
}

fn text(p: &mut Process, place: Ptr) -> Vec<u8> {
    text_up_to(p, place, u32::MAX)
}

/// Borland's gives the difference of the first bytes that differ, and the others only its sign.
pub fn compare(p: &mut Process, one: &[u8], other: &[u8], fold: fn(&u8) -> u8) -> i32 {
    p.spend(CHARACTER_CYCLES * one.len().min(other.len()) as u32);
    let at = |text: &[u8], index| text.get(index).map_or(0, |byte| i32::from(fold(byte)));
    let mut differences =
        (0..one.len().max(other.len())).map(|index| at(one, index) - at(other, index));
    let difference = differences.find(|&difference| difference != 0).unwrap_or(0);
    if p.dialect.compiler == Compiler::Borland {
        difference
    } else {
        difference.signum()
    }
}

fn compare_strings(p: &mut Process, one: Ptr, other: Ptr, limit: u32, fold: fn(&u8) -> u8) -> i32 {
    let one = p.bytes_until(one, 0, limit as usize);
    let other = p.bytes_until(other, 0, (one.len() + 1).min(limit as usize));
    compare(p, &one, &other, fold)
}

/// Borland's compares capitals, and the others small letters.
fn without_case(p: &Process) -> fn(&u8) -> u8 {
    if p.dialect.compiler == Compiler::Borland {
        u8::to_ascii_uppercase
    } else {
        u8::to_ascii_lowercase
    }
}

fn change(p: &mut Process, place: Ptr, limit: u32, change: impl FnOnce(&mut [u8])) -> Ptr {
    let mut bytes = text_up_to(p, place, limit);
    change(&mut bytes);
    p.write(place, &bytes);
    place
}

fn append(p: &mut Process, to: Ptr, from: Ptr, limit: u32) -> Ptr {
    let (end, tail) = (to + text(p, to).len() as u32, text_up_to(p, from, limit));
    p.set_string(end, &tail);
    to
}

fn found(start: Ptr, index: Option<usize>) -> Ptr {
    index.map_or(Ptr::NULL, |index| start + index as u32)
}

/// How many bytes at the start are in the set, or are not.
fn span(p: &mut Process, place: Ptr, set: Ptr, are_members: bool) -> u32 {
    let (text, set) = (text(p, place), text(p, set));
    text.iter()
        .take_while(|byte| set.contains(byte) == are_members)
        .count() as u32
}

routines! {
    fn strlen | _fstrlen(p, place: Ptr) -> Unsigned {
        text(p, place).len() as u32
    }

    fn strcpy | _fstrcpy(p, to: Ptr, from: Ptr) -> Ptr {
        let text = text(p, from);
        p.set_string(to, &text);
        to
    }

    fn stpcpy(p, to: Ptr, from: Ptr) -> Ptr {
        let text = text(p, from);
        p.set_string(to, &text);
        to + text.len() as u32
    }

    fn strncpy | _fstrncpy(p, to: Ptr, from: Ptr, length: Unsigned) -> Ptr {
        p.check_length(length as usize);
        let mut text = text_up_to(p, from, length);
        text.resize(length as usize, 0);
        p.write(to, &text);
        to
    }

    fn strxfrm(p, to: Ptr, from: Ptr, room: Unsigned) -> Unsigned {
        let text = text(p, from);
        if text.len() < room as usize {
            p.set_string(to, &text);
        }
        text.len() as u32
    }

    fn strcat | _fstrcat(p, to: Ptr, from: Ptr) -> Ptr {
        append(p, to, from, u32::MAX)
    }

    fn strncat | _fstrncat(p, to: Ptr, from: Ptr, limit: Unsigned) -> Ptr {
        append(p, to, from, limit)
    }

    fn strdup | _strdup | _fstrdup(p, place: Ptr) -> Ptr {
        let text = text(p, place);
        heaps::duplicate(p, &text)
    }

    fn strcmp | _fstrcmp | strcoll(p, one: Ptr, other: Ptr) -> Int {
        compare_strings(p, one, other, u32::MAX, |&byte| byte)
    }

    fn strncmp | _fstrncmp(p, one: Ptr, other: Ptr, limit: Unsigned) -> Int {
        compare_strings(p, one, other, limit, |&byte| byte)
    }

    fn stricmp | _stricmp | strcmpi | _strcmpi | strcasecmp | _fstricmp(p, one: Ptr, other: Ptr) -> Int {
        compare_strings(p, one, other, u32::MAX, without_case(p))
    }

    fn strnicmp | _strnicmp | strncmpi | strncasecmp | _fstrnicmp(p, one: Ptr, other: Ptr, limit: Unsigned) -> Int {
        compare_strings(p, one, other, limit, without_case(p))
    }

    fn strchr | _fstrchr(p, place: Ptr, wanted: Byte) -> Ptr {
        found(place, text(p, place).into_iter().chain([0]).position(|byte| byte == wanted))
    }

    fn strrchr | _fstrrchr(p, place: Ptr, wanted: Byte) -> Ptr {
        found(place, [text(p, place), vec![0]].concat().iter().rposition(|&byte| byte == wanted))
    }

    fn strstr | _fstrstr(p, place: Ptr, wanted: Ptr) -> Ptr {
        let (text, wanted) = (text(p, place), text(p, wanted));
        found(place, (0..=text.len()).find(|&start| text[start..].starts_with(&wanted)))
    }

    fn strspn | _fstrspn(p, place: Ptr, set: Ptr) -> Unsigned {
        span(p, place, set, true)
    }

    fn strcspn | _fstrcspn(p, place: Ptr, set: Ptr) -> Unsigned {
        span(p, place, set, false)
    }

    fn strpbrk | _fstrpbrk(p, place: Ptr, set: Ptr) -> Ptr {
        let first = place + span(p, place, set, false);
        if p.get::<Byte>(first) == 0 { Ptr::NULL } else { first }
    }

    fn strtok | _fstrtok(p, place: Ptr, separators: Ptr) -> Ptr {
        let rest = &p.state::<Tokens>().0;
        let Some(place) = place.given().or(rest.take().given()) else { return Ptr::NULL };
        let start = place + span(p, place, separators, true);
        let end = start + span(p, start, separators, false);
        if p.get::<Byte>(end) != 0 {
            p.set::<Byte>(end, 0);
            rest.set(end + 1);
        }
        if start == end { Ptr::NULL } else { start }
    }

    fn strupr | _strupr | _fstrupr(p, place: Ptr) -> Ptr {
        change(p, place, u32::MAX, <[u8]>::make_ascii_uppercase)
    }

    fn strlwr | _strlwr | _fstrlwr(p, place: Ptr) -> Ptr {
        change(p, place, u32::MAX, <[u8]>::make_ascii_lowercase)
    }

    fn strrev | _strrev | _fstrrev(p, place: Ptr) -> Ptr {
        change(p, place, u32::MAX, <[u8]>::reverse)
    }

    fn strset | _strset | _fstrset(p, place: Ptr, byte: Byte) -> Ptr {
        change(p, place, u32::MAX, |bytes| bytes.fill(byte))
    }

    fn strnset | _strnset | _fstrnset(p, place: Ptr, byte: Byte, limit: Unsigned) -> Ptr {
        change(p, place, limit, |bytes| bytes.fill(byte))
    }
}
