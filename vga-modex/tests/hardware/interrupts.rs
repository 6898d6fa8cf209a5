//! The 8259 and the CPU's interrupt flag.

use vga_modex::pc::{FastTimer, Key};

use super::*;

#[test]
fn the_bios_calls_int_1c_on_every_tick() {
    let mut pc = Machine::headless();
    let calls = count_calls(&mut pc, 0x1C, chain);
    wait_ms(&mut pc, 10_000);
    assert_eq!((calls.get(), pc.bios_ticks()), (182, 182));
}

#[test]
fn a_fast_timer_leaves_the_bios_clock_at_18_2_hz() {
    let mut pc = Machine::headless();
    let calls = count_calls(&mut pc, 0x1C, chain);
    let fast = FastTimer::install(&mut pc, 8);
    wait_ms(&mut pc, 10_000);
    assert_eq!((calls.get(), pc.bios_ticks()), (1456, 182));
    fast.remove(&mut pc);
    wait_ms(&mut pc, 10_000);
    assert_eq!((calls.get(), pc.bios_ticks()), (1456 + 182, 364));
}

#[test]
fn interrupts_arrive_in_a_loop_that_only_polls_a_port() {
    let mut pc = Machine::headless();
    while pc.bios_ticks() < 2 {
        pc.inb(0x3DA).unwrap();
    }
    assert_eq!(pc.now().as_millis(), 109);
}

#[test]
fn a_handler_that_forgets_end_of_interrupt_is_not_called_again() {
    let mut pc = Machine::headless();
    let calls = count_calls(&mut pc, 8, |_, _| {});
    wait_ms(&mut pc, 1000);
    assert_eq!(calls.get(), 1);
    pc.outb(0x20, 0x60);
    assert_eq!(
        calls.get(),
        2,
        "a specific end-of-interrupt lets in the one that was waiting"
    );
}

#[test]
fn a_masked_interrupt_waits_and_only_one_is_remembered() {
    let mut pc = Machine::headless();
    let mask = pc.inb(0x21).unwrap();
    pc.outb(0x21, mask | 1);
    wait_ms(&mut pc, 1000);
    assert_eq!((pc.bios_ticks(), pc.inb(0x20).unwrap()), (0, 1));
    pc.outb(0x21, mask);
    assert_eq!(pc.bios_ticks(), 1);
}

#[test]
fn cli_holds_an_interrupt_until_sti() {
    let mut pc = Machine::headless();
    pc.set_interrupts_enabled(false);
    wait_ms(&mut pc, 100);
    assert_eq!(pc.bios_ticks(), 0);
    pc.set_interrupts_enabled(true);
    assert_eq!(pc.bios_ticks(), 1);
}

#[test]
fn the_timer_in_service_holds_back_the_keyboard() {
    let mut pc = Machine::headless();
    count_calls(&mut pc, 8, |_, _| {});
    let keys = count_calls(&mut pc, 9, chain);
    wait_ms(&mut pc, 60);
    pc.key_down(Key::A);
    wait_ms(&mut pc, 10);
    pc.outb(0x20, 0x0B);
    assert_eq!((keys.get(), pc.inb(0x20).unwrap()), (0, 1));
    pc.end_of_interrupt();
    assert_eq!(keys.get(), 1);
}

#[test]
fn the_timer_interrupts_a_keyboard_handler_only_after_sti() {
    for (is_enabled, ticks) in [(false, 0), (true, 3)] {
        let mut pc = Machine::headless();
        let calls = count_calls(&mut pc, 9, move |pc, old| {
            pc.set_interrupts_enabled(is_enabled);
            wait_ms(pc, 200);
            assert_eq!(pc.bios_ticks(), ticks);
            old.call(pc);
        });
        pc.key_down(Key::A);
        wait_ms(&mut pc, 1);
        assert_eq!(calls.get(), 1);
    }
}

#[test]
fn handlers_slower_than_the_timer_neither_hang_nor_overflow_the_stack() {
    let mut pc = Machine::headless();
    let calls = count_calls(&mut pc, 8, |pc, _| {
        pc.end_of_interrupt();
        pc.set_interrupts_enabled(true);
        pc.inb(0x3DA).and_then(|_| pc.inb(0x3DA)).unwrap();
    });
    pc.set_timer_divisor(2);
    pc.wait_retrace().unwrap();
    assert!(calls.get() > 1000);
}
