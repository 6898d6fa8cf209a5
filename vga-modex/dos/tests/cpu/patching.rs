//! Code that changes after it has run.

use vga_modex_dos::cpu::Register::{Ax, Bx};
use vga_modex_dos::cpu::State;

use crate::{END, at, boot, finish, word};

#[test]
fn a_return_can_be_put_anywhere_in_an_unrolled_loop_and_taken_out_again() {
    let driver: &[&[u8]] = &[
        &[0xB9, 200, 0],                 // mov cx, 200
        &[0x6B, 0xD9, 7],                // again: imul bx, cx, 7
        &[0x83, 0xE3, 0x3E],             // and bx, 3Eh
        &[0xC6, 0x87, 0x00, 0x01, 0xC3], // mov byte [100h+bx], C3h
        &[0xE8, 0xEF, 0x00],             // call 100h
        &[0xC6, 0x87, 0x00, 0x01, 0xFF], // mov byte [100h+bx], FFh
        &[0xE2, 0xEB],                   // loop again
        &END,
    ];
    let (mut pc, cpu) = boot(driver);
    pc.write_memory(at(0x100).physical(), &[0xFF, 0xC0].repeat(32)); // inc ax
    finish(&mut pc, &cpu);
    assert_eq!(
        word(&mut pc, Ax),
        (1..=200).map(|turn| ((turn * 7) & 0x3E) / 2).sum::<u16>()
    );
}

#[test]
fn the_very_next_instruction_can_change_its_length() {
    let (mut pc, cpu) = boot(&[
        &[0xB9, 10, 0],                   // mov cx, 10
        &[0x80, 0x36, 8, 0, 0x04 ^ 0x05], // again: xor byte [next], 1
        &[0x04, 0x01, 0x43],              // next: add al, 1 and inc bx, or add ax, 4301h
        &[0xE2, 0xF6],                    // loop again
        &END,
    ]);
    finish(&mut pc, &cpu);
    assert_eq!(
        (word(&mut pc, Ax), word(&mut pc, Bx)),
        (0x4302u16.wrapping_mul(5), 5)
    );
}

#[test]
fn code_that_the_machine_writes_or_a_snapshot_puts_back_is_run() {
    let (mut pc, cpu) = boot(&[&[0xB8, 1, 0], &END]); // mov ax, 1
    let snapshot = pc.snapshot();
    finish(&mut pc, &cpu);
    pc.poke(at(1).physical(), 2);
    State::of(&mut pc).jump(at(0));
    finish(&mut pc, &cpu);
    assert_eq!(word(&mut pc, Ax), 2);
    pc.restore(&snapshot);
    finish(&mut pc, &cpu);
    assert_eq!(word(&mut pc, Ax), 1);
}
