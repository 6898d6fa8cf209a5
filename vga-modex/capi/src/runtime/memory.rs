//! mem.h, and memory by segment and offset. A name that begins `_fmem` takes far pointers.

use vga_modex::pc::Speed;

use super::strings::compare;
use crate::process::*;

const VIDEO_SEGMENT: u16 = 0xA000;

/// `rep movsw` takes three cycles a word, and `rep movsd` no more. The card's time hides that.
fn spend_on_bytes(p: &mut Process, places: [Ptr; 2], bytes: u32) {
    if !places.into_iter().any(|place| p.is_card(place)) || p.pc.speed() == Speed::Unlimited {
        p.spend(3 * (bytes / p.dialect.int_bytes()));
    }
}

pub fn copy(p: &mut Process, to: Ptr, from: Ptr, bytes: u32) {
    p.copy(to, from, bytes as usize);
    spend_on_bytes(p, [to, from], bytes);
}

fn move_bytes(p: &mut Process, to: Ptr, from: Ptr, bytes: u32) {
    if (1..bytes).contains(&to.address().wrapping_sub(from.address())) {
        p.copy_downwards(to, from, bytes as usize);
        spend_on_bytes(p, [to, from], bytes);
    } else {
        copy(p, to, from, bytes);
    }
}

pub fn fill(p: &mut Process, place: Ptr, byte: u8, bytes: u32) {
    p.check_length(bytes as usize);
    p.write(place, &vec![byte; bytes as usize]);
    spend_on_bytes(p, [place; 2], bytes);
}

/// In a flat program a segment is a selector, and an offset has 32 bits.
fn at(p: &Process, segment: u16, offset: u32) -> Ptr {
    match p.dialect.is_flat {
        true => Ptr::linear(offset.wrapping_add(u32::from(segment) * 16)),
        false => Ptr::far(segment, offset as u16),
    }
}

fn compare_bytes(p: &mut Process, one: Ptr, other: Ptr, length: u32, fold: fn(&u8) -> u8) -> i32 {
    let [one, other] = [one, other].map(|place| p.bytes(place, length as usize));
    compare(p, &one, &other, fold)
}

routines! {
    fn memcpy | _fmemcpy(p, to: Ptr, from: Ptr, bytes: Unsigned) -> Ptr {
        copy(p, to, from, bytes);
        to
    }

    fn memmove | _fmemmove(p, to: Ptr, from: Ptr, bytes: Unsigned) -> Ptr {
        move_bytes(p, to, from, bytes);
        to
    }

    fn movmem | bcopy(p, from: Ptr, to: Ptr, bytes: Unsigned) {
        move_bytes(p, to, from, bytes);
    }

    fn _fmovmem(p, from: FarPtr, to: FarPtr, bytes: Unsigned) {
        move_bytes(p, to, from, bytes);
    }

    fn memset | _fmemset(p, place: Ptr, byte: Byte, bytes: Unsigned) -> Ptr {
        fill(p, place, byte, bytes);
        place
    }

    fn setmem(p, place: Ptr, bytes: Unsigned, byte: Byte) {
        fill(p, place, byte, bytes);
    }

    fn _fsetmem(p, place: FarPtr, bytes: Unsigned, byte: Byte) {
        fill(p, place, byte, bytes);
    }

    fn bzero(p, place: Ptr, bytes: Unsigned) {
        fill(p, place, 0, bytes);
    }

    fn memcmp | _fmemcmp | bcmp(p, one: Ptr, other: Ptr, length: Unsigned) -> Int {
        compare_bytes(p, one, other, length, |&byte| byte)
    }

    fn memicmp | _memicmp | _fmemicmp(p, one: Ptr, other: Ptr, length: Unsigned) -> Int {
        compare_bytes(p, one, other, length, u8::to_ascii_lowercase)
    }

    fn memchr | _fmemchr(p, place: Ptr, byte: Byte, length: Unsigned) -> Ptr {
        let before = p.bytes_until(place, byte, length as usize).len() as u32;
        p.spend(5 * before);
        if before < length { place + before } else { Ptr::NULL }
    }

    fn memccpy | _memccpy | _fmemccpy(p, to: Ptr, from: Ptr, last: Byte, length: Unsigned) -> Ptr {
        let before = p.bytes_until(from, last, length as usize).len() as u32;
        copy(p, to, from, length.min(before + 1));
        if before < length { to + (before + 1) } else { Ptr::NULL }
    }

    fn swab | _swab(p, from: Ptr, to: Ptr, length: Int) {
        let words = p.array::<Word>(from, length.max(0) as usize / 2);
        p.set_array::<Word>(to, words.into_iter().map(u16::swap_bytes));
    }

    fn movedata | _movedata(p, from_segment: Word, from: Unsigned, to_segment: Word, to: Unsigned, bytes: Unsigned) {
        copy(p, at(p, to_segment, to), at(p, from_segment, from), bytes);
    }

    fn peek(p, segment: Word, offset: Unsigned) -> Int {
        p.get::<Short>(at(p, segment, offset)).into()
    }

    fn peekb(p, segment: Word, offset: Unsigned) -> Byte {
        p.get::<Byte>(at(p, segment, offset))
    }

    fn poke(p, segment: Word, offset: Unsigned, value: Word) {
        p.set::<Word>(at(p, segment, offset), value);
    }

    fn pokeb(p, segment: Word, offset: Unsigned, value: Byte) {
        p.set::<Byte>(at(p, segment, offset), value);
    }

    fn vga_peek(p, offset: Unsigned) -> Int {
        p.get::<Byte>(at(p, VIDEO_SEGMENT, offset)).into()
    }

    fn vga_poke(p, offset: Unsigned, value: Byte) {
        p.set::<Byte>(at(p, VIDEO_SEGMENT, offset), value);
    }
}
