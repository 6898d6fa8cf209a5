//! A frame's counts, the timer, and the frames before.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use vga_modex::fastgraph::{Fastgraph, Rect};
use vga_modex::host::Script;
use vga_modex::pc::{FastTimer, Speed};
use vga_modex::vga::Unit;

use super::*;

#[test]
fn the_timers_rate_is_worked_out_and_credited() {
    let mut pc = mode_x();
    assert_says(
        &ask(&mut pc, "", Topic::Card),
        &["divisor 65536 = 18.21 Hz"],
    );
    let author = here!(drop(FastTimer::install(&mut pc, 8)));
    let log = ask(&mut pc, "", Topic::Log);
    assert_says(
        &log,
        &[
            "PIT_CONTROL 36         channel 0, mode 3",
            "PIT_CHANNEL_0 00       divisor's low byte",
            "PIT_CHANNEL_0 20       divisor 8192: 145.65 Hz",
        ],
    );
    pc.wait_retrace().unwrap();
    let rate = "1,193,182 Hz / divisor 8192 = 145.65 Hz";
    assert_says(
        &ask(&mut pc, "", Topic::Card),
        &[rate, &format!("port 40h set by {author}")],
    );
}

#[test]
fn the_budget_is_the_time_that_a_period_machine_takes() {
    let draw = |pc: &mut Machine| {
        pc.set_interrupts_enabled(false);
        pc.write_memory(VIDEO + PAGE + 1, &[1; 3001]);
        pc.read_memory(VIDEO + PAGE, &mut [0; 1000]);
        for offset in 0..500 {
            pc.set_register(port::SEQUENCER_INDEX, sequencer::MAP_MASK, 15);
            pc.outb(port::PEL_MASK, 0xFF);
            pc.poke(VIDEO + offset, 2);
        }
        let mut fg = Fastgraph::new(pc);
        fg.rect(Rect::with_size((0, 0), 320, 40));
        (0..100).for_each(|x| fg.point((x, 50)));
    };
    let mut unlimited = mode_x();
    draw(&mut unlimited);
    let answer = ask(&mut unlimited, "", Topic::Bus);
    assert_says(&answer, &["6,801 writes (0 latch copies), 1,000 reads"]);
    for speed in [Speed::Isa386, Speed::LocalBus486] {
        let mut pc = mode_x();
        pc.set_inspected(false);
        pc.set_speed(speed);
        let start = pc.now();
        draw(&mut pc);
        let taken = (pc.now() - start).as_secs_f64() * 1000.0;
        let (_, rest) = answer.split_once(&format!("{speed}: ")).unwrap();
        let told: f64 = rest.split(' ').next().unwrap().parse().unwrap();
        assert!((told - taken).abs() < 0.02, "{taken} ms, but:\n{answer}");
    }
}

#[test]
fn stepping_back_shows_an_earlier_frames_pixels_and_authors() {
    let mut pc = mode_x();
    let early = here!(pc.poke(VIDEO, 1));
    pc.wait_retrace().unwrap();
    pc.wait_retrace().unwrap();
    let late = here!(pc.poke(VIDEO, 2));
    pc.wait_retrace().unwrap();
    let mut pixel = |commands| ask(&mut pc, &format!("point 0 0;{commands}"), Topic::Pixel);
    assert_says(&pixel("back"), &["value: 1 ", &early, "1 frame ago"]);
    assert_says(
        &pixel("back 3"),
        &["value: 0 ", "before the inspector opened"],
    );
    assert_says(&pixel("back;step frame"), &["value: 2 ", &late]);
}

#[test]
fn the_time_that_recording_takes_does_not_move_the_beam_but_a_long_sleep_does() {
    let (mut pc, clock) = (mode_x(), Rc::new(Cell::new(Duration::ZERO)));
    let real_time = Rc::clone(&clock);
    let alarm = pc.keep_up_with(move || real_time.get());
    let spend = |ms| {
        clock.update(|now| now + Duration::from_millis(ms));
        alarm.ring();
    };
    let first = pc.vga().retrace_count();
    for frame in 1..=10 {
        spend(100);
        pc.poke(VIDEO, 1);
        pc.wait_retrace().unwrap();
        assert_eq!(pc.vga().retrace_count(), first + frame);
    }
    let start = pc.now();
    spend(1000);
    pc.poke(VIDEO, 1);
    assert_eq!((pc.now() - start).as_millis(), 1000);
}

#[test]
fn a_loop_that_never_waits_keeps_the_same_time_when_it_is_inspected() {
    let [closed, open] = [false, true].map(|is_inspected| {
        let mut pc = Machine::headless();
        pc.set_inspected(is_inspected);
        let mut turns = 0;
        while pc.bios_ticks() < 2 {
            turns += 1;
            pc.poke(0xB_8000 + turns % 4000, turns as u8);
        }
        (turns, pc.now())
    });
    assert_eq!(closed, open);
}

#[test]
fn the_log_names_each_write_of_the_last_frame_with_its_scan_line() {
    let mut pc = showing(
        Script::parse("test", "wait 1000").unwrap().into_machine(),
        |_, _| 0,
    );
    pc.set_inspected(true);
    while pc.beam_position().line != 123 {
        pc.inb(port::INPUT_STATUS_1).unwrap();
    }
    pc.set_register(port::CRTC_INDEX, crtc::OFFSET, 44);
    pc.wait_retrace().unwrap();
    let write = pc.activity().writes[1];
    assert_eq!(
        (write.beam.line, write.register, write.value),
        (123, Some((Unit::Crtc, crtc::OFFSET)), 44)
    );
    pc.wait_retrace().unwrap();
    assert_eq!(pc.activity().write_count, 0);
}

#[test]
fn a_pixel_leads_to_the_frame_that_wrote_it_on_the_hidden_page() {
    let mut pc = mode_x();
    let frame = pc.vga().retrace_count();
    let author = here!(pc.poke(VIDEO + PAGE + 81, 5));
    flip(&mut pc, PAGE);
    (0..3).for_each(|_| pc.wait_retrace().unwrap());
    let mut ask = |topic| ask(&mut pc, "filter nothing;point 4 1;show write", topic);
    assert_eq!(ask(Topic::Status), format!("Frame {frame}, 2 frames back"));
    assert_says(
        &ask(Topic::Pixel),
        &["4, 241 of memory", "value: 5 ", &author],
    );
    assert_says(&ask(Topic::Log), &["mem A4B51 05"]);
}
