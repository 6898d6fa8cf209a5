//! Port input and output, and the speaker.

use crate::process::*;

pub fn input(p: &mut Process, port: u16, bytes: u32) -> u32 {
    let each = (0..bytes)
        .map(|index| u32::from(p.pc.inb(port.wrapping_add(index as u16)).or_quit()) << (8 * index));
    each.sum()
}

pub fn output(p: &mut Process, port: u16, bytes: u32, value: u32) {
    match bytes {
        1 => p.pc.outb(port, value as u8),
        2 => p.pc.outw(port, value as u16),
        _ => {
            p.pc.outw(port, value as u16);
            p.pc.outw(port.wrapping_add(2), (value >> 16) as u16);
        }
    }
}

routines! {
    fn outportb | outp | _outp(p, port: Word, value: Unsigned) -> Unsigned {
        output(p, port, 1, value);
        value
    }

    fn outport | outportw | outpw | _outpw(p, port: Word, value: Unsigned) -> Unsigned {
        output(p, port, 2, value);
        value
    }

    fn outportl | outpd(p, port: Word, value: UnsignedLong) -> UnsignedLong {
        output(p, port, 4, value);
        value
    }

    fn inportb | inp | _inp(p, port: Word) -> Unsigned {
        input(p, port, 1)
    }

    fn inport | inportw | inpw | _inpw(p, port: Word) -> Unsigned {
        input(p, port, 2)
    }

    fn inportl | inpd(p, port: Word) -> UnsignedLong {
        input(p, port, 4)
    }

    fn sound(p, hertz: Word) {
        match hertz {
            0 => p.pc.stop_tone(),
            hertz => p.pc.start_tone(hertz.into()),
        }
    }

    fn nosound(p) {
        p.pc.stop_tone();
    }
}
