//! The picture, and the pointer on it.

use std::time::Duration;

use vga_modex::inspector::Pointer;
use vga_modex::pc::Key;
use vga_modex::vga::Rgb;

use super::*;

#[test]
fn a_click_on_a_pixel_of_the_picture_picks_that_pixel_at_any_size() {
    let mut pc = mode_x();
    pc.set_dacs(200, &[Rgb([1, 2, 3])]);
    (100..104).for_each(|y| pc.poke(VIDEO + 80 * y + 50, 200));
    pc.wait_retrace().unwrap();
    pc.wait_retrace().unwrap();
    for (size, density) in [
        (Inspector::SIZE, 1.0),
        ((1900, 1000), 1.0),
        ((780, 1300), 2.0),
    ] {
        let (mut inspector, mut controls) =
            (Inspector::new(MemoryView::Picture), Controls::default());
        inspector.resize(size, density);
        let pixels = inspector.draw(&pc, "").to_vec();
        let places = Vec::from_iter((0..pixels.len()).filter(|&it| pixels[it] == 0x04_080C));
        assert!(places.len() >= 9);
        for place in places {
            let at = Pointer::Move((place % size.0) as i32, (place / size.0) as i32);
            for event in [at, Pointer::Down, Pointer::Up, Pointer::Move(0, 0)] {
                controls.handle_pointer(event, &mut inspector, &mut pc);
            }
            assert_says(&inspector.answer(&pc, Topic::Pixel), &["value: 200 "]);
        }
    }
}

#[test]
fn the_command_line_takes_keys_only_while_it_is_open() {
    let mut pc = mode_x();
    let (mut inspector, mut controls) = (Inspector::new(MemoryView::Picture), Controls::default());
    let taken =
        [Key::F3, Key::F6, Key::F3].map(|key| controls.handle_key(key, &mut inspector, &mut pc));
    assert_eq!(taken, [false, true, true]);
    assert!("point 5 6".chars().all(|it| controls.handle_character(it)));
    assert!(controls.handle_key(Key::Enter, &mut inspector, &mut pc));
    assert!(!controls.handle_character('a'));
    assert_says(
        &inspector.answer(&pc, Topic::Pixel),
        &["pixel: 5, 6 on screen"],
    );
}

#[test]
fn no_size_and_no_pointer_makes_it_fail() {
    let (mut pc, mut random) = (mode_x(), fastrand::Rng::with_seed(1));
    let (mut inspector, mut controls) = (Inspector::new(MemoryView::Picture), Controls::default());
    for round in 0..120 {
        if round % 10 == 0 {
            pc.set_video_mode([0x13, 0x03, 0x12, 0x04][round / 10 % 4])
                .unwrap();
            pc.wait_retrace().unwrap();
            let largest = [20, 500, 1400][round / 10 % 3];
            inspector.resize((random.usize(..largest), random.usize(..largest / 2)), 1.0);
        }
        let (width, height) = inspector.size();
        assert_eq!(inspector.draw_with(&pc, &controls).len(), width * height);
        for _ in 0..12 {
            let at = Pointer::Move(random.i32(-9..width as i32), random.i32(-9..height as i32));
            let events = [
                at,
                at,
                Pointer::Down,
                Pointer::Up,
                Pointer::Wheel(random.i32(..)),
            ];
            controls.handle_pointer(events[random.usize(..5)], &mut inspector, &mut pc);
        }
    }
}

#[test]
fn the_memory_panel_shows_what_is_off_screen_and_each_plane_alone() {
    let mut pc = Machine::headless();
    pc.set_unchained_mode(Unchained::X320x200);
    pc.set_dacs(200, &[Rgb([1, 2, 3])]);
    let count = |pc: &Machine, view| {
        Inspector::new(view)
            .draw(pc, "")
            .iter()
            .filter(|&&pixel| pixel == 0x04_080C)
            .count()
    };
    let in_palette = count(&pc, MemoryView::Picture);

    pc.outw(port::SEQUENCER_INDEX, 0x0402);
    (0xA_8000..0xA_B000).for_each(|address| pc.poke(address, 200));
    assert!(count(&pc, MemoryView::Picture) > in_palette + 2000);
    assert!(count(&pc, MemoryView::Plane(2)) > in_palette + 8000);
    assert_eq!(count(&pc, MemoryView::Plane(1)), in_palette);
}

#[test]
fn the_log_scrolls_before_it_is_first_drawn_and_a_step_brings_it_back() {
    let mut pc = mode_x();
    (0..100).for_each(|mask| pc.outb(port::PEL_MASK, mask));
    let mut picture = |commands: &[&str]| {
        let (mut inspector, mut controls) =
            (Inspector::new(MemoryView::Picture), Controls::default());
        for command in commands {
            controls
                .perform(&command.parse().unwrap(), &mut inspector, &mut pc)
                .unwrap();
        }
        inspector.draw(&pc, "").to_vec()
    };
    let at_end = picture(&[]);
    assert!(picture(&["scroll -20"]) != at_end);
    assert!(picture(&["scroll -20", "step"]) == at_end);
}

#[test]
fn the_hex_pane_scrolls_to_the_pixel_and_a_click_there_breaks_on_its_byte() {
    let mut pc = mode_x();
    let (mut inspector, mut controls) = (Inspector::new(MemoryView::Picture), Controls::default());
    let mut picture = |commands: &[&str], click: Option<usize>| {
        for command in commands {
            controls
                .perform(&command.parse().unwrap(), &mut inspector, &mut pc)
                .unwrap();
        }
        if let Some(place) = click {
            let width = Inspector::SIZE.0;
            let at = Pointer::Move((place % width) as i32, (place / width) as i32);
            for event in [at, Pointer::Down, Pointer::Up, Pointer::Move(0, 0)] {
                controls.handle_pointer(event, &mut inspector, &mut pc);
            }
        }
        inspector.draw(&pc, "").to_vec()
    };
    let shown = picture(&["show hex", "point memory 202 700"], None);
    // The pointed byte has a white outline, the last white in the picture's right third.
    let width = Inspector::SIZE.0;
    let is_outline = |&it: &usize| shown[it] == 0xFF_FFFF && it % width > width * 2 / 3;
    let corner = (0..shown.len()).rfind(is_outline).unwrap();
    let clicked = picture(&[], Some(corner - 5 * width - 8));
    assert!(clicked != shown);
    assert!(picture(&["unbreak", "break pixel"], None) == clicked);
}

#[test]
fn no_register_values_make_it_fail() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..16 {
        let mut pc = mode_x();
        pc.set_video_mode([0x13, 0x03, 0x12, 0x04][round % 4])
            .unwrap();
        let (mut inspector, mut controls) =
            (Inspector::new(MemoryView::Picture), Controls::default());
        // The CRTC's first registers are protected until this one is cleared.
        pc.set_register(port::CRTC_INDEX, 0x11, 0x0C);
        for _ in 0..3 {
            for _ in 0..6 {
                let value = [0, 0xFF, random.u8(..)][random.usize(..3)];
                match random.u8(..6) {
                    0 => pc.set_register(port::SEQUENCER_INDEX, random.u8(1..5), value),
                    1 => pc.set_register(port::GRAPHICS_INDEX, random.u8(..9), value),
                    2 => pc.set_attribute(random.u8(0x10..0x15), value),
                    _ => pc.set_register(port::CRTC_INDEX, random.u8(..0x19), value),
                }
                pc.poke(VIDEO + random.u32(..0x2_0000), value);
                let pause = Duration::from_micros(random.u64(..5000));
                pc.delay(pause).unwrap();
            }
            let (x, y) = (random.u16(..400), random.u16(..300));
            let pane = ["log", "registers", "palette", "hex"][random.usize(..4)];
            let view = ["picture", "plane 2", "beam", "write"][random.usize(..4)];
            let picture = ["", "memory"][random.usize(..2)];
            for line in [
                format!("point {picture} {x} {y}"),
                format!("show {pane}"),
                format!("show {view}"),
            ] {
                // The pixel, or its write, may not be there.
                let _ = controls.perform(&line.parse().unwrap(), &mut inspector, &mut pc);
            }
            inspector.draw_with(&pc, &controls);
            for (topic, _) in Topic::ALL {
                let answer = inspector.answer(&pc, topic);
                assert!(!answer.contains("NaN"), "{answer}");
            }
        }
    }
}
