//! The two 8259s and the CPU's interrupt flag.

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
    assert_eq!(calls.get(), 1457, "the control word came in a low half");
    wait_ms(&mut pc, 10_000);
    assert_eq!((calls.get(), pc.bios_ticks()), (1457 + 182, 364));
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

/// Has the real-time clock ask for IRQ 8, 1,024 times a second.
fn start_irq_8(pc: &mut Machine) {
    pc.outw(0x70, 0x420B);
    pc.outb(0xA1, 0xAC);
}

fn in_service(pc: &mut Machine) -> [u8; 2] {
    [0x20, 0xA0].map(|port| {
        pc.outb(port, 0x0B);
        pc.inb(port).unwrap()
    })
}

/// A machine with interrupts disabled, in which IRQ 0, 1 and 8 are waiting.
fn with_three_requests() -> Machine {
    let mut pc = Machine::headless();
    pc.set_interrupts_enabled(false);
    start_irq_8(&mut pc);
    pc.key_down(Key::A);
    wait_ms(&mut pc, 60);
    pc
}

fn poll(pc: &mut Machine, port: u16) -> u8 {
    pc.outb(port, 0x0C);
    pc.inb(port).unwrap()
}

fn initialise(pc: &mut Machine, port: u16, words: [u8; 3]) {
    pc.outb(port, 0x11);
    words.into_iter().for_each(|word| pc.outb(port + 1, word));
}

#[test]
fn an_interrupt_of_the_second_controller_must_be_ended_at_both() {
    for (ports, is_repeated) in [
        (&[0x20][..], false),
        (&[0xA0], false),
        (&[0xA0, 0x20], true),
    ] {
        let mut pc = Machine::headless();
        let calls = count_calls(&mut pc, 0x70, move |pc, _| {
            assert_eq!(in_service(pc), [4, 1]);
            pc.outb(0x70, 0x0C);
            pc.inb(0x71).unwrap();
            ports.iter().for_each(|&port| pc.outb(port, 0x20));
        });
        start_irq_8(&mut pc);
        wait_ms(&mut pc, 10);
        assert_eq!(calls.get(), if is_repeated { 10 } else { 1 });
    }
}

#[test]
fn masking_irq_2_holds_back_the_whole_second_controller() {
    let mut pc = Machine::headless();
    let calls = count_calls(&mut pc, 0x70, chain);
    pc.outb(0x21, 0xBC);
    start_irq_8(&mut pc);
    wait_ms(&mut pc, 10);
    assert_eq!((calls.get(), pc.inb(0x20), pc.inb(0xA0)), (0, Ok(4), Ok(1)));
    pc.outb(0x21, 0xB8);
    assert_eq!((calls.get(), in_service(&mut pc)), (1, [0, 0]));
}

#[test]
fn a_request_that_its_device_drops_is_never_served() {
    let mut pc = with_three_requests();
    let calls = count_calls(&mut pc, 0x70, chain);
    pc.outw(0x70, 0x020B);
    pc.set_interrupts_enabled(true);
    wait_ms(&mut pc, 10);
    assert_eq!(calls.get(), 0);
}

#[test]
fn initialisation_moves_the_vectors_and_clears_the_masks() {
    let mut pc = Machine::headless();
    let moved = [(0x50, 0x08), (0x58, 0x70)]
        .map(|(new, old)| count_calls(&mut pc, new, move |pc, _| pc.interrupt(old)));
    start_irq_8(&mut pc);
    initialise(&mut pc, 0x20, [0x50, 4, 1]);
    initialise(&mut pc, 0xA0, [0x58, 2, 1]);
    assert_eq!((pc.inb(0x21), pc.inb(0xA1)), (Ok(0), Ok(0)));
    wait_ms(&mut pc, 1000);
    assert_eq!(moved.map(|calls| calls.get()), [18, 1024]);
}

#[test]
fn with_automatic_end_of_interrupt_a_handler_sends_none() {
    let mut pc = Machine::headless();
    let calls = count_calls(&mut pc, 8, |_, _| {});
    initialise(&mut pc, 0x20, [8, 4, 3]);
    wait_ms(&mut pc, 1000);
    assert_eq!(calls.get(), 18);
}

#[test]
fn a_poll_names_the_best_request_and_puts_it_in_service() {
    let mut pc = with_three_requests();
    assert_eq!([poll(&mut pc, 0x20), poll(&mut pc, 0x20)], [0x80, 0]);
    for line in [1, 2] {
        pc.end_of_interrupt();
        assert_eq!(poll(&mut pc, 0x20), 0x80 | line);
    }
    assert_eq!(poll(&mut pc, 0xA0), 0x80);
    assert_eq!(in_service(&mut pc), [4, 1]);
}

#[test]
fn setting_the_lowest_priority_turns_the_ring() {
    let mut pc = with_three_requests();
    pc.outb(0x20, 0xC0);
    assert_eq!(poll(&mut pc, 0x20), 0x81);
}

#[test]
fn a_rotating_end_of_interrupt_puts_its_line_last() {
    for (command, next) in [(0x20, 0x80), (0xA0, 0x81), (0xE0, 0x81)] {
        let mut pc = with_three_requests();
        poll(&mut pc, 0x20);
        wait_ms(&mut pc, 60);
        pc.outb(0x20, command);
        assert_eq!(poll(&mut pc, 0x20), next, "{command:X}h");
    }
}

#[test]
fn in_special_mask_mode_a_handler_that_masks_its_own_line_lets_lower_ones_in() {
    let mut pc = with_three_requests();
    poll(&mut pc, 0x20);
    pc.outb(0x21, 0xB9);
    assert_eq!(poll(&mut pc, 0x20), 0);
    pc.outb(0x20, 0x68);
    assert_eq!(poll(&mut pc, 0x20), 0x81);
}

#[test]
fn the_bios_passes_irq_9_on_to_int_0a_and_between_them_they_end_it() {
    let mut pc = with_three_requests();
    pc.outb(0x21, 0xBB);
    let calls = count_calls(&mut pc, 0x0A, chain);
    assert_eq!([poll(&mut pc, 0x20), poll(&mut pc, 0xA0)], [0x82, 0x80]);
    pc.interrupt(0x71);
    assert_eq!((calls.get(), in_service(&mut pc)), (1, [0, 0]));
}

#[test]
fn a_stray_call_of_a_spare_handler_ends_no_other_interrupt() {
    let mut pc = with_three_requests();
    poll(&mut pc, 0x20);
    for vector in [0x0A, 0x0D, 0x0F, 0x72, 0x77] {
        pc.interrupt(vector);
    }
    assert_eq!(in_service(&mut pc), [1, 0]);
}

#[test]
fn a_handler_with_variables_is_not_entered_twice_and_the_timer_goes_on() {
    use vga_modex::pc::vector;
    let mut pc = Machine::headless();
    let mut is_first = true;
    let (handler, calls) = Handler::with_state(0, move |pc, calls| {
        *calls += 1;
        pc.end_of_interrupt();
        if std::mem::take(&mut is_first) {
            pc.set_interrupts_enabled(true);
            pc.delay(Duration::from_millis(500)).unwrap();
        }
    });
    pc.set_vector(vector::TIMER, handler);
    pc.delay(Duration::from_secs(1)).unwrap();
    // Nine of the second's eighteen ticks came during the first call, and count as one.
    assert_eq!(calls.update(&mut pc, |calls| *calls), 10);
}

#[test]
fn a_handler_that_is_always_too_slow_leaves_the_program_a_turn() {
    use vga_modex::pc::vector;
    let mut pc = Machine::headless();
    let (handler, calls) = Handler::with_state(0, |pc, calls| {
        *calls += 1;
        assert!(*calls < 100, "the program never runs");
        pc.end_of_interrupt();
        pc.set_interrupts_enabled(true);
        pc.delay(Duration::from_millis(60)).unwrap();
    });
    pc.set_vector(vector::TIMER, handler);
    pc.delay(Duration::from_secs(1)).unwrap();
    assert!(calls.get() >= 15);
}

#[test]
fn a_key_that_comes_while_its_handler_is_busy_is_not_lost() {
    use vga_modex::pc::{Key, port, vector};
    let mut pc = Machine::headless();
    let (handler, codes) = Handler::with_state(Vec::new(), |pc, codes| {
        codes.push(pc.inb(port::KEYBOARD_DATA).unwrap());
        pc.end_of_interrupt();
        pc.set_interrupts_enabled(true);
        pc.delay(Duration::from_millis(20)).unwrap();
    });
    pc.set_vector(vector::KEYBOARD, handler);
    for key in [Key::A, Key::B] {
        pc.key_down(key);
        pc.key_up(key);
    }
    pc.delay(Duration::from_millis(200)).unwrap();
    assert_eq!(codes.take(), [0x1E, 0x9E, 0x30, 0xB0]);
}
