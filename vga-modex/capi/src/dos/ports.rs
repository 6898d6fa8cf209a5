//! Port input and output, and the speaker.

use vga_modex::Machine;
use vga_modex::vga::port::{GRAPHICS_INDEX, MISC_OUTPUT_WRITE, SEQUENCER_INDEX};

use crate::machine;

/// Lets `write` at a port. Some ports change what a store to video memory does, so the stores
/// that came before must reach the card first.
#[inline(always)]
fn output(port: i32, write: impl FnOnce(&mut Machine, u16)) {
    let port = port as u16;
    match port & !1 {
        SEQUENCER_INDEX | GRAPHICS_INDEX | MISC_OUTPUT_WRITE => machine::draw(|pc| write(pc, port)),
        _ => machine::with(|pc| write(pc, port)),
    }
}

#[inline(always)]
fn input(port: i32) -> u8 {
    machine::forgive_turns();
    machine::poll(|pc| pc.inb(port as u16))
}

export! {
    fn outportb | outp | _outp(port: i32, value: i32) -> i32 {
        output(port, |pc, port| pc.outb(port, value as u8));
        value
    }

    fn outport | outportw | outpw | _outpw(port: i32, value: i32) -> i32 {
        output(port, |pc, port| pc.outw(port, value as u16));
        value
    }

    fn inportb | inp | _inp(port: i32) -> i32 {
        input(port).into()
    }

    fn inport | inportw | inpw | _inpw(port: i32) -> i32 {
        u16::from_le_bytes([input(port), input(port.wrapping_add(1))]).into()
    }

    fn sound(hertz: i32) {
        machine::with(|pc| match hertz as u16 {
            0 => pc.stop_tone(),
            hertz => pc.start_tone(hertz.into()),
        });
    }

    fn nosound() {
        machine::with(Machine::stop_tone);
    }
}
