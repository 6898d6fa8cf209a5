//! Which write flips the page, and why a program tears.

use vga_modex::pc::Speed;

use super::*;

#[track_caller]
fn fill(pc: &mut Machine, page: u32, colour: u8) {
    pc.write_memory(VIDEO + page, &[colour; PAGE as usize]);
}

fn verdict(pc: &mut Machine) -> String {
    pc.wait_retrace().unwrap();
    ask(pc, "", Topic::Tearing)
}

#[test]
fn the_flip_is_in_the_log_however_busy_the_frame() {
    let mut pc = mode_x();
    for offset in 0..110_000 {
        pc.card_bus()
            .set_register(port::SEQUENCER_INDEX, sequencer::MAP_MASK, 1);
        pc.poke(VIDEO + PAGE + offset % PAGE, 1);
    }
    let author = here!(flip(&mut pc, PAGE));
    pc.wait_retrace().unwrap();
    let log = ask(&mut pc, "filter start_address_high", Topic::Log);
    let row = format!("3D5 START_ADDRESS_HIGH 4B  flips to 4B00h       {author}");
    assert_says(
        &log,
        &[
            &row,
            "filtered out, and 20,000 more accesses counted but not listed",
        ],
    );
    let card = ask(&mut pc, "", Topic::Card);
    assert_says(&card, &["address 0000h; flips to 4B00h", &author]);
}

#[test]
fn a_short_move_of_the_start_address_is_a_scroll() {
    let mut pc = mode_x();
    flip(&mut pc, 4 * 80);
    let log = ask(&mut pc, "", Topic::Log);
    assert_eq!(log.matches("scrolls to 0140h").count(), 2, "{log}");
}

#[test]
fn the_visible_outline_waits_for_the_retrace() {
    let mut pc = mode_x();
    wait_for_line(&mut pc, 100);
    flip(&mut pc, PAGE);
    let both = "visible: 320x240 at 0, 0\nnext: 320x240 at 0, 240";
    assert_eq!(ask(&mut pc, "", Topic::Outlines), both);
    pc.wait_retrace().unwrap();
    wait_for_line(&mut pc, 100);
    assert_eq!(
        ask(&mut pc, "", Topic::Outlines),
        "visible: 320x240 at 0, 240"
    );
}

#[test]
fn a_fill_in_mid_picture_tears_and_the_late_bytes_are_those_that_the_picture_lacks() {
    let mut pc = mode_x();
    wait_for_line(&mut pc, 200);
    let author = here!(fill(&mut pc, 0, 9));
    let verdict = verdict(&mut pc);
    let lacking = pc.vga().frame().rows().flatten().filter(|&&it| it != 9);
    assert_eq!(lacking.count(), 32_320);
    assert_says(
        &verdict,
        &[
            "Torn.",
            "32,320 bytes",
            &format!("{author} on scan line 200"),
        ],
    );
}

#[test]
fn drawing_on_the_old_page_before_the_flip_has_happened_is_explained() {
    let mut pc = mode_x();
    wait_for_line(&mut pc, 200);
    flip(&mut pc, PAGE);
    fill(&mut pc, 0, 9);
    assert_says(
        &verdict(&mut pc),
        &["Torn.", "4B00h, only at the next retrace"],
    );
}

#[test]
fn drawing_that_the_beam_cannot_catch_is_no_tear() {
    let cases: [(fn(&mut Machine), _, _); 6] = [
        (|pc| fill(pc, PAGE, 9), 200, "No tearing."),
        (|pc| fill(pc, 0, 0), 200, "No tearing."),
        (|pc| fill(pc, 0, 9), 485, "No tearing."),
        (|pc| fill(pc, 0, 9), 500, "No tearing."),
        (
            |pc| pc.poke(VIDEO + 80 * 101, 9),
            200,
            "Ahead of the beam. 4 bytes",
        ),
        (
            |pc| pc.poke(VIDEO + 80 * 100, 9),
            200,
            "Behind the beam. 4 bytes",
        ),
    ];
    for (draw, line, expected) in cases {
        let mut pc = mode_x();
        wait_for_line(&mut pc, line);
        draw(&mut pc);
        assert_says(&verdict(&mut pc), &[expected]);
    }
}

#[test]
fn a_missing_flip_that_only_unlimited_speed_hides_is_pointed_out() {
    let warning = "A 386 needs 5.8 ms for this frame, and the picture begins after 1.1 ms";
    let cases: [(fn(&mut Machine), _, _); 3] = [
        (|pc| fill(pc, 0, 9), "but before the picture began", true),
        (
            |pc| pc.poke(VIDEO, 9),
            "but before the picture began",
            false,
        ),
        (|pc| fill(pc, PAGE, 9), "Nothing on the visible page", false),
    ];
    for (draw, expected, is_warned) in cases {
        let mut pc = mode_x();
        draw(&mut pc);
        let verdict = verdict(&mut pc);
        assert_says(&verdict, &["No tearing.", expected]);
        assert_eq!(verdict.contains(warning), is_warned, "{verdict}");
        assert_eq!(verdict.contains("MODEX_SPEED=386"), is_warned, "{verdict}");
    }
}

#[test]
fn a_386_that_the_beam_overtakes_tears_until_it_flips() {
    for is_flipping in [false, true] {
        let mut pc = mode_x();
        pc.set_speed(Speed::Isa386);
        for frame in 1..4 {
            let page = if is_flipping { frame % 2 * PAGE } else { 0 };
            (0..PAGE)
                .rev()
                .for_each(|offset| pc.poke(VIDEO + page + offset, frame as u8));
            flip(&mut pc, page);
            assert_eq!(verdict(&mut pc).starts_with("Torn"), !is_flipping);
        }
    }
}

#[test]
fn a_byte_that_changes_twice_is_counted_once() {
    for (address, expected) in [
        (0, "Behind the beam. 4 bytes"),
        (PAGE - 1, "Ahead of the beam. 4 bytes"),
    ] {
        let mut pc = mode_x();
        wait_for_line(&mut pc, 200);
        pc.poke(VIDEO + address, 1);
        pc.poke(VIDEO + address, 2);
        assert_says(&verdict(&mut pc), &[expected]);
    }
}

#[test]
fn each_pair_of_start_address_writes_names_its_own_address() {
    let mut pc = mode_x();
    flip(&mut pc, 0x4B10);
    flip(&mut pc, 0x9620);
    let log = ask(&mut pc, "", Topic::Log);
    for address in ["flips to 4B10h", "flips to 9620h"] {
        assert_eq!(log.matches(address).count(), 2, "{log}");
    }
}

#[test]
fn a_move_to_the_page_alongside_is_a_flip() {
    for (start, expected) in [(79, "scrolls to"), (80, "flips to"), (81, "scrolls to")] {
        let mut pc = mode_x();
        pc.set_register(port::CRTC_INDEX, crtc::OFFSET, 80);
        pc.wait_retrace().unwrap();
        flip(&mut pc, start);
        assert_says(&ask(&mut pc, "", Topic::Card), &[expected]);
    }
}
