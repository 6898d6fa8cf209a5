//! The 8254, through ports 40h to 43h and 61h.

use super::*;

fn program(pc: &mut Machine, control: u8, count: u16) {
    pc.outb(0x43, control);
    for byte in count.to_le_bytes() {
        pc.outb(0x40 + u16::from(control >> 6), byte);
    }
}

fn read_word(pc: &mut Machine, port: u16) -> u16 {
    u16::from_le_bytes([pc.inb(port).unwrap(), pc.inb(port).unwrap()])
}

fn latched_count(pc: &mut Machine, channel: u8) -> u16 {
    pc.outb(0x43, channel << 6);
    read_word(pc, 0x40 + u16::from(channel))
}

fn interrupts_in_ten_seconds(control: u8, count: u16) -> u32 {
    let mut pc = Machine::headless();
    let calls = count_calls(&mut pc, 8, acknowledge);
    program(&mut pc, control, count);
    wait_ms(&mut pc, 10_000);
    calls.get()
}

fn channel_2_output(pc: &mut Machine) -> bool {
    pc.inb(0x61).unwrap() & 0x20 != 0
}

#[test]
fn divisor_8192_interrupts_at_145_65_hz() {
    assert_eq!(interrupts_in_ten_seconds(0x36, 8192), 1456);
}

#[test]
fn a_control_word_stops_the_counter_where_it_is() {
    let mut pc = Machine::headless();
    program(&mut pc, 0x36, 0xFFFF);
    wait_ms(&mut pc, 10);
    pc.outb(0x43, 0x36);
    wait_ms(&mut pc, 5);
    // Mode 3 counts in twos.
    assert_eq!((0xFFFF - read_word(&mut pc, 0x40)) / 100, 2 * 11_932 / 100);
}

#[test]
fn divisor_0_means_65536() {
    assert_eq!(interrupts_in_ten_seconds(0x36, 0), 182);
}

#[test]
fn modes_2_and_3_and_their_aliases_6_and_7_repeat() {
    for mode in [2, 3, 6, 7] {
        assert_eq!(
            interrupts_in_ten_seconds(0x30 | mode << 1, 11_932),
            999,
            "mode {mode}"
        );
    }
}

#[test]
fn modes_0_and_4_interrupt_once() {
    assert_eq!(
        [0x30, 0x38].map(|control| interrupts_in_ten_seconds(control, 1000)),
        [1, 1]
    );
}

#[test]
fn modes_1_and_5_never_start_on_channel_0_whose_gate_is_tied_high() {
    assert_eq!(
        [0x32, 0x3A].map(|control| interrupts_in_ten_seconds(control, 1000)),
        [0, 0]
    );
}

#[test]
fn a_bcd_count_of_0_means_10000() {
    assert_eq!(interrupts_in_ten_seconds(0x35, 0), 1193);
}

#[test]
fn a_bcd_counter_reads_back_in_decimal_digits() {
    let mut pc = Machine::headless();
    program(&mut pc, 0x35, 0x5000);
    wait_ms(&mut pc, 1);
    assert!((0x3806..=0x3809).contains(&latched_count(&mut pc, 0)));
}

#[test]
fn mode_2_counts_down_in_ones_and_mode_3_in_twos() {
    for (control, step) in [(0x34, 1), (0x36, 2)] {
        let mut pc = Machine::headless();
        program(&mut pc, control, 60_000);
        wait_ms(&mut pc, 10);
        assert!((60_000 - latched_count(&mut pc, 0)).abs_diff(11_932 * step) <= 2 * step);
    }
}

#[test]
fn mode_0_counts_on_past_zero() {
    let mut pc = Machine::headless();
    program(&mut pc, 0x30, 193);
    wait_ms(&mut pc, 1);
    assert!(latched_count(&mut pc, 0).abs_diff(64_536) <= 2);
}

#[test]
fn a_latched_count_holds_until_it_is_read() {
    let mut pc = Machine::headless();
    program(&mut pc, 0x34, 60_000);
    pc.outb(0x43, 0x00);
    wait_ms(&mut pc, 10);
    assert!(
        latched_count(&mut pc, 0) > 59_990,
        "the second latch is ignored"
    );
    assert!(latched_count(&mut pc, 0) < 48_100);
}

#[test]
fn a_counter_can_take_only_its_high_byte() {
    let mut pc = Machine::headless();
    pc.outb(0x43, 0x24);
    pc.outb(0x40, 0x20);
    assert_eq!(pc.timer_divisor(), 0x2000);
    wait_ms(&mut pc, 1);
    assert_eq!(read_word(&mut pc, 0x40), 0x1B1B);
}

#[test]
fn read_back_gives_the_status_and_then_the_count() {
    let mut pc = Machine::headless();
    program(&mut pc, 0x3C, 50_000);
    wait_ms(&mut pc, 1);
    pc.outb(0x43, 0xC2);
    assert_eq!(pc.inb(0x40).unwrap(), 0x80 | 0x3C);
    assert!(read_word(&mut pc, 0x40).abs_diff(48_807) <= 2);
}

#[test]
fn the_status_shows_null_count_until_a_count_is_written() {
    let mut pc = Machine::headless();
    pc.outb(0x43, 0x30);
    pc.outb(0x43, 0xE2);
    assert_eq!(pc.inb(0x40).unwrap(), 0x40 | 0x30);
}

#[test]
fn a_new_count_alone_waits_for_the_period_to_end() {
    let mut pc = Machine::headless();
    let calls = count_calls(&mut pc, 8, acknowledge);
    program(&mut pc, 0x34, 59_659); // 50 ms
    pc.outb(0x40, 0xA9);
    pc.outb(0x40, 0x04); // 1 ms
    wait_ms(&mut pc, 49);
    assert_eq!(calls.get(), 0);
    pc.delay(Duration::from_micros(11_500)).unwrap();
    assert_eq!(calls.get(), 11);
}

#[test]
fn channel_2_counts_only_while_its_gate_is_high() {
    let mut pc = Machine::headless();
    program(&mut pc, 0xB0, 11_932);
    wait_ms(&mut pc, 50);
    assert_eq!(latched_count(&mut pc, 2), 11_932);
    pc.outb(0x61, 1);
    wait_ms(&mut pc, 9);
    assert!(!channel_2_output(&mut pc));
    wait_ms(&mut pc, 2);
    assert!(channel_2_output(&mut pc));
}

#[test]
fn in_mode_1_a_rising_gate_starts_a_low_pulse() {
    let mut pc = Machine::headless();
    program(&mut pc, 0xB2, 11_932);
    for _ in 0..2 {
        assert!(channel_2_output(&mut pc));
        pc.outb(0x61, 1);
        pc.outb(0x61, 0);
        wait_ms(&mut pc, 9);
        assert!(!channel_2_output(&mut pc));
        wait_ms(&mut pc, 2);
    }
}

#[test]
fn a_square_wave_is_high_for_half_the_time() {
    let mut pc = Machine::headless();
    pc.start_tone(1000);
    let high = (0..100_000).filter(|_| channel_2_output(&mut pc)).count();
    assert!(high.abs_diff(50_000) < 200, "{high}");
}

#[test]
fn mode_3_takes_a_new_count_when_the_present_half_ends() {
    // 40 ms, and then 10 ms. A new wave that starts at the middle starts with its low half.
    for (written_at_ms, first_interrupt_ms) in [(5, 25), (30, 40)] {
        let mut pc = Machine::headless();
        let calls = count_calls(&mut pc, 8, acknowledge);
        program(&mut pc, 0x36, 47_728);
        wait_ms(&mut pc, written_at_ms);
        pc.outb(0x40, 0x9C);
        pc.outb(0x40, 0x2E);
        let times = [1, 2].map(|count| {
            while calls.get() < count {
                pc.wait_interrupt().unwrap();
            }
            pc.now().as_millis()
        });
        assert_eq!(times, [first_interrupt_ms, first_interrupt_ms + 10]);
    }
}

#[test]
fn a_control_word_that_raises_the_output_interrupts() {
    for (wait, control, expected) in [(20, 0x36, 0), (35, 0x36, 1), (35, 0x34, 1), (35, 0x30, 0)] {
        let mut pc = Machine::headless();
        let calls = count_calls(&mut pc, 8, acknowledge);
        wait_ms(&mut pc, wait);
        pc.outb(0x43, control);
        assert_eq!(calls.get(), expected, "{control:X}h after {wait} ms");
    }
}

#[test]
fn mode_0_lowers_the_output_which_withdraws_a_waiting_request() {
    let mut pc = Machine::headless();
    pc.set_interrupts_enabled(false);
    wait_ms(&mut pc, 60);
    assert_eq!(pc.inb(0x20), Ok(1));
    pc.outb(0x43, 0x30);
    assert_eq!(pc.inb(0x20), Ok(0));
}

#[test]
fn port_61_toggles_with_each_memory_refresh_that_channel_1_asks_for() {
    let mut pc = Machine::headless();
    let microseconds_for_1000 = |pc: &mut Machine| {
        let start = pc.now();
        for level in [0x10, 0].repeat(500) {
            while pc.inb(0x61).unwrap() & 0x10 != level {}
        }
        (pc.now() - start).as_micros()
    };
    assert!(microseconds_for_1000(&mut pc).abs_diff(15_085) < 20);
    pc.outb(0x43, 0x54);
    pc.outb(0x41, 36);
    assert!(microseconds_for_1000(&mut pc).abs_diff(30_171) < 40);
}
