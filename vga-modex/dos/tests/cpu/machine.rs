//! The CPU among the machine's clock, interrupts, services and snapshots.

use std::rc::Rc;
use std::time::Duration;

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Registers, Speed};
use vga_modex_dos::cpu::Register::{Ax, Bx, Cx, Dx, Sp};
use vga_modex_dos::cpu::{Cpu, Segment, State, Stop};

use crate::{CODE, END, at, boot, finish, word};

const SPIN: [u8; 2] = [0xEB, 0xFE];
/// `inc word [cs:200h]`.
const COUNT: [u8; 5] = [0x2E, 0xFF, 0x06, 0x00, 0x02];
const IRET: [u8; 1] = [0xCF];

/// Puts a handler at offset 100h, and gives the vector that it replaces.
fn hook(pc: &mut Machine, number: u32, code: &[&[u8]]) -> [u8; 4] {
    let mut old = [0; 4];
    pc.read_memory(4 * number, &mut old);
    pc.write_memory(4 * number, &u32::from(at(0x100)).to_le_bytes());
    pc.write_memory(at(0x100).physical(), &code.concat());
    old
}

fn count(pc: &mut Machine) -> u8 {
    pc.peek(at(0x200).physical())
}

#[test]
fn instructions_take_the_time_of_the_period() {
    for (speed, each_ns) in [(Speed::Isa386, 132), (Speed::LocalBus486, 30)] {
        let (mut pc, cpu) = boot(&[&[0xE2, 0xFE], &END]); // loop $
        pc.set_speed(speed);
        let start = pc.now();
        finish(&mut pc, &cpu);
        // The two of `END` count too.
        assert_eq!((pc.now() - start).as_nanos(), (0x1_0000 + 2) * each_ns);
    }
}

#[test]
fn a_repeated_store_to_the_card_takes_the_time_of_its_bus_and_is_interrupted() {
    let (mut pc, cpu) = boot(&[&[0xB8, 5, 6], &[0xB9, 0x00, 0x7D], &[0xF3, 0xAB], &END]); // rep stosw
    pc.set_video_mode(0x13).unwrap();
    pc.set_speed(Speed::Isa386);
    State::of(&mut pc).set_segment(Segment::Es, 0xA000);
    pc.delay(Duration::from_millis(45) - pc.now()).unwrap();
    // mov dx, cx
    hook(&mut pc, 8, &[&[0x89, 0xCA], &IRET]);
    finish(&mut pc, &cpu);
    assert_eq!(pc.now().as_millis(), 45 + 32_000 * 732 / 1_000_000);
    assert!((1..32_000).contains(&word(&mut pc, Dx)));
    assert_eq!(
        [63_998, 63_999, 64_000].map(|at| pc.peek(0xA_0000 + at)),
        [5, 6, 0]
    );
}

#[test]
fn the_bios_calls_the_programs_timer_hook_while_it_computes_and_while_it_waits() {
    // mov ah, 86h; mov cx, 20h; int 15h
    for program in [&SPIN[..], &[0xB4, 0x86, 0xB9, 0x10, 0x00, 0xCD, 0x15]] {
        let (mut pc, cpu) = boot(&[program, &SPIN]);
        hook(&mut pc, 0x1C, &[&COUNT, &IRET]);
        cpu.run_for(&mut pc, Duration::from_secs(1)).unwrap();
        assert!(pc.bios_ticks() >= 18);
        assert_eq!(u32::from(count(&mut pc)), pc.bios_ticks());
    }
}

#[test]
fn the_bios_keeps_ax_from_the_timer_hook_and_leaves_it_bx() {
    let (mut pc, cpu) = boot(&[&SPIN]);
    hook(&mut pc, 0x1C, &[&[0x40, 0x43], &IRET]); // inc ax; inc bx
    cpu.run_for(&mut pc, Duration::from_secs(1)).unwrap();
    assert_eq!([Ax, Bx].map(|it| word(&mut pc, it)), [0, 18]);
}

#[test]
fn a_timer_handler_need_not_return() {
    let (mut pc, cpu) = boot(&[&SPIN]);
    // mov al, 20h; out 20h, al; xor sp, sp; sti
    hook(
        &mut pc,
        8,
        &[&COUNT, &[0xB0, 0x20, 0xE6, 0x20, 0x31, 0xE4, 0xFB], &SPIN],
    );
    cpu.run_for(&mut pc, Duration::from_secs(1)).unwrap();
    assert_eq!(count(&mut pc), 18);
}

#[test]
fn rust_reaches_a_service_through_the_programs_hook() {
    let (mut pc, _cpu) = boot(&[]);
    let old = hook(&mut pc, 0x12, &[]);
    // pushf; call far old; dec ax
    hook(&mut pc, 0x12, &[&[0x9C, 0x9A], &old, &[0x48], &IRET]);
    let (before, mut registers) = (State::of(&mut pc).clone(), Registers::default());
    pc.call_bios(0x12, &mut registers, &mut []).unwrap();
    assert_eq!(registers.ax, 639);
    assert_eq!(*State::of(&mut pc), before);
}

#[test]
fn the_bios_reads_and_fills_the_programs_tables() {
    let (mut pc, cpu) = boot(&[
        &[0x0E, 0x07, 0xBB, 7, 0, 0xB9, 1, 0], // es = cs, bx = 7, cx = 1
        &[0xB8, 0x12, 0x10, 0xBA, 0x00, 0x02, 0xCD, 0x10], // set colours from 200h
        &[0xB8, 0x17, 0x10, 0xBA, 0x03, 0x02, 0xCD, 0x10], // get them to 203h
        &END,
    ]);
    pc.write_memory(at(0x200).physical(), &[10, 20, 30, 0, 0, 0, 99]);
    finish(&mut pc, &cpu);
    assert_eq!(
        [3, 4, 5, 6].map(|place| pc.peek(at(0x200 + place).physical())),
        [10, 20, 30, 99]
    );
}

#[test]
fn the_trap_flag_interrupts_after_each_instruction() {
    let (mut pc, cpu) = boot(&[
        &[0x68, 0x00, 0x01, 0x9D], // push 100h; popf
        &[0x90, 0x90, 0x90],
        &[0x16, 0x17, 0x90], // push ss; pop ss, which is not followed by one; nop
        &[0x6A, 0x00, 0x9D], // push 0; popf
        &END,
    ]);
    hook(&mut pc, 1, &[&COUNT, &IRET]);
    finish(&mut pc, &cpu);
    assert_eq!(count(&mut pc), 7);
}

#[test]
fn a_loop_that_only_waits_ends_at_the_same_moment_as_one_that_counts() {
    let end_with = |filler: u8| {
        // nop or inc bx; cmp byte [200h], 5; jb $-6
        let (mut pc, cpu) = boot(&[&[filler, 0x80, 0x3E, 0x00, 0x02, 5, 0x72, 0xF8], &END]);
        hook(&mut pc, 0x1C, &[&COUNT, &IRET]);
        finish(&mut pc, &cpu);
        pc.now()
    };
    assert_eq!(end_with(0x90), end_with(0x43));
}

#[test]
fn a_run_from_a_snapshot_repeats_whatever_has_been_decoded() {
    // The handler adds up where it finds a loop that patches itself.
    let (mut pc, cpu) = boot(&[&[0x41, 0x88, 0x0E, 6, 0, 0x04, 0, 0xEB, 0xF7]]);
    hook(
        &mut pc,
        8,
        &[&[0x01, 0xCA, 0x50, 0xB0, 0x20, 0xE6, 0x20, 0x58], &IRET],
    );
    pc.outb(0x43, 0x36);
    pc.outb(0x40, 77);
    pc.outb(0x40, 0);
    let snapshot = pc.snapshot();
    let mut run = |cpu: &Cpu| {
        pc.restore(&snapshot);
        cpu.run_for(&mut pc, Duration::from_millis(5)).unwrap();
        (pc.now(), State::of(&mut pc).clone())
    };
    let first = run(&cpu);
    assert_ne!(first.1.word(Dx), 0);
    assert_eq!(run(&cpu), first);
}

#[test]
fn a_snapshot_puts_back_the_vectors_that_the_program_had() {
    let (mut pc, cpu) = boot(&[&SPIN]);
    let before = pc.snapshot();
    let bios = hook(&mut pc, 8, &[]);
    pc.restore(&before);
    assert_eq!(hook(&mut pc, 8, &[&COUNT, &IRET]), bios);
    let hooked = pc.snapshot();
    pc.restore(&before);
    pc.restore(&hooked);
    cpu.run_for(&mut pc, Duration::from_millis(60)).unwrap();
    assert_eq!(count(&mut pc), 1);
}

#[test]
fn what_cannot_go_on_is_named_with_its_address() {
    let cases: [(&[u8], _); 4] = [
        (
            &[0x0F, 0x20, 0xC0, 0x40, 0x0F, 0x22, 0xC0],
            Stop::ProtectedMode(at(4)),
        ),
        (&[0x40, 0x0F, 0x01, 0xF0], Stop::ProtectedMode(at(1))),
        (&[0x90, 0x0F, 0xA2], Stop::InvalidInstruction(at(1))),
        (&[0x90, 0xF7, 0xF3], Stop::DivideOverflow(at(1))),
    ];
    for (code, stop) in cases {
        let (mut pc, cpu) = boot(&[code, &END]);
        assert_eq!(cpu.run(&mut pc), stop);
    }
    assert!(
        Stop::ProtectedMode(at(4))
            .to_string()
            .contains("protected mode at 1000:0004")
    );
}

#[test]
fn segment_ffff_wraps_round_while_a20_is_off() {
    for (is_a20_on, address) in [(true, 0x10_0500), (false, 0x500)] {
        let (mut pc, cpu) = boot(&[&[0xC6, 0x06, 0x10, 0x05, 7, 0xA0, 0x10, 0x05], &END]);
        State::of(&mut pc).set_segment(Segment::Ds, 0xFFFF);
        State::of(&mut pc).is_a20_on = is_a20_on;
        finish(&mut pc, &cpu);
        assert_eq!((pc.peek(address), word(&mut pc, Ax)), (7, 7));
    }
}

#[test]
fn a_trap_runs_before_its_instruction_and_can_call_the_program() {
    let (mut pc, cpu) = boot(&[&[0xB9, 3, 0, 0x40, 0x40, 0xE2, 0xFC], &END]); // inc ax twice, thrice
    pc.write_memory(at(0x100).physical(), &[0x01, 0xC3, 0xCB]); // add bx, ax; retf
    let start = pc.snapshot();
    finish(&mut pc, &cpu);
    pc.restore(&start);
    let call =
        |cpu: &Cpu, pc: &mut Machine| cpu.call_far(pc, FarPointer::new(CODE, 0x100)).unwrap();
    cpu.set_trap(at(4), Some(Rc::new(call)));
    finish(&mut pc, &cpu);
    assert_eq!(
        [Ax, Bx, Cx, Sp].map(|it| word(&mut pc, it)),
        [6, 1 + 3 + 5, 0, 0]
    );
}
