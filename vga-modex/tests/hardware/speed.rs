//! Period speed: what the card costs, and what that does to a picture.

use std::time::Duration;

use vga_modex::fastgraph::{Fastgraph, Mode, Rect};
use vga_modex::pc::{Speed, Unchained, vector};
use vga_modex::vga::port::{GRAPHICS_INDEX, SEQUENCER_INDEX};
use vga_modex::vga::{graphics, sequencer};
use vga_modex::{Closed, Machine};

use crate::{VIDEO_MEMORY, count_calls, in_mode};

fn nanoseconds(pc: &mut Machine, work: impl FnOnce(&mut Machine)) -> u128 {
    let start = pc.now();
    work(pc);
    (pc.now() - start).as_nanos()
}

fn fastgraph(mode: Mode, speed: Speed) -> Fastgraph {
    let mut fg = Fastgraph::new(Machine::headless());
    fg.set_mode(mode);
    fg.machine_mut().set_speed(speed);
    fg
}

fn drawing_time(fg: &mut Fastgraph, work: impl FnOnce(&mut Fastgraph)) -> Duration {
    let start = fg.machine().now();
    work(fg);
    fg.machine().now() - start
}

#[test]
fn each_access_takes_what_the_manual_says() {
    type Access = fn(&mut Machine);
    let accesses: [(Access, [u128; 3]); 9] = [
        (|pc| _ = pc.inb(0x3DA), [1000, 1000, 1000]),
        (|pc| pc.outb(0x3C8, 0), [800, 400, 125]),
        (|pc| pc.outw(0x3C4, 0x0F02), [1000, 400, 125]),
        (|pc| _ = pc.peek(VIDEO_MEMORY), [1000, 150, 0]),
        (|pc| pc.poke(VIDEO_MEMORY, 1), [600, 150, 0]),
        (|pc| pc.write_memory(VIDEO_MEMORY, &[1; 4]), [1200, 150, 0]),
        (
            |pc| pc.write_memory(VIDEO_MEMORY + 1, &[1; 4]),
            [1800, 300, 0],
        ),
        (
            |pc| pc.read_memory(VIDEO_MEMORY, &mut [0; 8]),
            [4000, 300, 0],
        ),
        (|pc| pc.write_memory(0x600, &[1; 8]), [0, 0, 0]),
    ];
    for (access, expected) in accesses {
        let times = Speed::ALL.map(|speed| {
            let mut pc = in_mode(0x13);
            pc.set_speed(speed);
            nanoseconds(&mut pc, access)
        });
        assert_eq!(times, expected);
    }
}

#[test]
fn a_run_moves_the_same_bytes_as_single_accesses() {
    let (mut pc, mut bytes) = (in_mode(0x13), [9; 5]);
    pc.write_memory(VIDEO_MEMORY + 1, &[1, 2, 3]);
    pc.read_memory(VIDEO_MEMORY, &mut bytes);
    assert_eq!((bytes, pc.peek(VIDEO_MEMORY + 2)), ([0, 1, 2, 3, 0], 2));
}

#[test]
fn on_a_386_a_latch_copy_is_four_times_as_fast_as_copying_pixels_singly() {
    let mut pc = Machine::headless();
    pc.set_unchained_mode(Unchained::X320x240);
    pc.set_speed(Speed::Isa386);
    let copy = |pc: &mut Machine| {
        for address in VIDEO_MEMORY..VIDEO_MEMORY + 800 {
            let byte = pc.peek(address);
            pc.poke(address + 19_200, byte);
        }
    };
    let singly = nanoseconds(&mut pc, |pc| {
        for plane in 0..4 {
            pc.set_register(GRAPHICS_INDEX, graphics::READ_MAP_SELECT, plane);
            pc.set_register(SEQUENCER_INDEX, sequencer::MAP_MASK, 1 << plane);
            copy(pc);
        }
    });
    let latched = nanoseconds(&mut pc, |pc| {
        pc.set_register(SEQUENCER_INDEX, sequencer::MAP_MASK, sequencer::ALL_PLANES);
        let mode = graphics::SHIFT_256 | graphics::WRITE_LATCHES;
        pc.set_register(GRAPHICS_INDEX, graphics::MODE, mode);
        copy(pc);
    });
    assert_eq!(10 * (singly + 1000) / latched, 40);

    // A keyed transfer has to look at each pixel.
    let (mut fg, area) = (
        fastgraph(Mode::X320x240, Speed::Isa386),
        Rect::new(0, 63, 0, 63),
    );
    let latched = drawing_time(&mut fg, |fg| fg.transfer(area, (0, 63), 0, 1));
    let singly = drawing_time(&mut fg, |fg| fg.transfer_keyed(area, (0, 63), 0, 1));
    let ratio = singly.div_duration_f64(latched);
    assert!((3.9..4.1).contains(&ratio), "{ratio}");
}

#[test]
fn mode_x_clears_a_page_in_a_quarter_of_the_accesses_of_mode_13h() {
    let microseconds = |mode, speed| {
        drawing_time(&mut fastgraph(mode, speed), Fastgraph::fill_page).as_micros() / 100 * 100
    };
    // 64,000 pixels, two addresses to a write of 600 ns, or four to one of 150 ns.
    let expected = [(19_200, 4800), (2400, 600), (0, 0)];
    let times = Speed::ALL.map(|it| {
        (
            microseconds(Mode::Linear320x200, it),
            microseconds(Mode::X320x200, it),
        )
    });
    assert_eq!(times, expected);
}

/// In how many of 40 frames, each cleared and drawn afresh, the beam misses a falling square.
fn frames_without_the_square(speed: Speed, flips: bool) -> usize {
    let mut fg = fastgraph(Mode::X320x240, speed);
    let is_missed = |frame: &i32| {
        let page = if flips { 1 - fg.visual_page() } else { 0 };
        fg.set_page(page);
        fg.erase();
        fg.set_colour(14);
        fg.rect(Rect::with_size((100, 5 * frame), 16, 16));
        fg.set_visual_page(page).unwrap();
        fg.machine_mut().wait_until_in_retrace().unwrap();
        let pixels = fg.machine().vga().frame().rows().flatten();
        pixels.filter(|&&colour| colour == 14).count() == 0
    };
    // The first picture of a flip is the empty page.
    (0..41).filter(is_missed).filter(|&frame| frame > 0).count()
}

#[test]
fn on_a_386_drawing_on_the_visible_page_flickers_and_flipping_cures_it() {
    // The clear takes 5.8 ms, in which the beam passes the blank and about 68 rows.
    assert!((9..=12).contains(&frames_without_the_square(Speed::Isa386, false)));
    assert_eq!(frames_without_the_square(Speed::Isa386, true), 0);
    assert_eq!(frames_without_the_square(Speed::Unlimited, false), 0);
}

#[test]
fn the_beam_overtakes_a_slow_clear() {
    let mut fg = fastgraph(Mode::Linear320x200, Speed::Isa386);
    fg.set_colour(1);
    fg.machine_mut().wait_retrace().unwrap();
    fg.fill_page();
    // A row is cleared in 96 µs and shown in 63.6, and the clear starts 1.18 ms ahead: 36 rows.
    let frame = fg.machine().vga().frame();
    assert_eq!((frame.pixel(319, 33), frame.pixel(0, 39)), (1, 0));
}

#[test]
fn handlers_run_during_drawing_and_may_draw_without_spoiling_it() {
    for mode in [Mode::X320x200, Mode::Linear320x200, Mode::Ega320x200] {
        let pictures = [Speed::Isa386, Speed::Unlimited].map(|speed| {
            let mut fg = fastgraph(mode, speed);
            let context = fg.context();
            let calls = count_calls(fg.machine_mut(), vector::USER_TIMER, move |pc, _| {
                let mut fg = context.attach(pc);
                fg.transfer(Rect::new(0, 7, 199, 199), (8, 199), 0, 0);
                fg.pixel((0, 0));
            });
            fg.machine_mut().set_timer_divisor(200);
            for colour in 1..16 {
                fg.set_colour(colour);
                fg.rect(Rect::with_size(
                    (i32::from(colour) * 7, colour.into()),
                    90,
                    70,
                ));
            }
            fg.transfer(Rect::new(0, 319, 0, 89), (0, 179), 0, 0);
            assert_eq!(calls.get() > 10, speed == Speed::Isa386);
            fg.machine().vga().memory().to_vec()
        });
        assert!(pictures[0] == pictures[1], "{mode:?}");
    }
}

#[test]
fn a_loop_that_its_drawing_paces_keeps_that_pace_and_ends_with_its_window() {
    let mut pc = in_mode(0x13);
    pc.set_speed(Speed::LocalBus486);
    pc.set_interrupts_enabled(false);
    let pokes = |pc: &mut Machine| (0..5_500_000).for_each(|_| pc.poke(VIDEO_MEMORY, 1));
    assert_eq!(nanoseconds(&mut pc, pokes) / 1000, 5_500_000 * 150 / 1000);
    pc.close();
    assert_eq!(
        Closed::catch(|| (0..3).for_each(|_| pokes(&mut pc))),
        Err(Closed)
    );
}

#[test]
fn a_speed_is_read_as_people_type_it_and_a_wrong_one_lists_the_choices() {
    assert_eq!(
        ["386", " 486", "Unlimited\r"].map(|it| it.parse::<Speed>().unwrap()),
        Speed::ALL
    );
    let error = "286".parse::<Speed>().unwrap_err().to_string();
    assert_eq!(
        error,
        "\"286\" is not a speed; choose 386, 486 or unlimited"
    );
}

#[test]
fn a_run_of_bytes_leaves_the_same_memory_and_time_as_its_pieces() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..test_support::fuzz_rounds(36_usize) {
        let mut bytes = vec![0; random.usize(..30_000)];
        random.fill(&mut bytes);
        let (start, planes) = (0xA_0000 + random.u32(..0x1_0000), random.u8(10..20).min(15));
        let outcome = |piece: u32| {
            let mut pc = crate::in_mode([0x13, 0x12, 0x0D, 0x13][round % 4]);
            pc.set_speed(Speed::ALL[round % 3]);
            pc.set_register(crate::SEQUENCER_INDEX, crate::sequencer::MAP_MASK, planes);
            let (mut at, mut rest) = (start, &bytes[..]);
            while !rest.is_empty() {
                let (now, later) = rest.split_at(rest.len().min((piece - at % piece) as usize));
                pc.write_memory(at, now);
                (at, rest) = (at + now.len() as u32, later);
            }
            let time = pc.now();
            pc.wait_retrace().unwrap();
            (time, pc.vga().memory().to_vec())
        };
        // A piece as wide as the bus is one access, and too short for the fast path.
        let bus_bytes = Speed::ALL[round % 3].timing().bus_bytes as u32;
        assert!(outcome(bus_bytes) == outcome(1 << 20), "round {round}");
    }
}
