//! Who wrote this pixel.

use vga_modex::fastgraph::{Fastgraph, Image, Mask, Mode, PcxOptions, Point, Rect};
use vga_modex::pc::{Author, FarPointer, Handler, vector};
use vga_modex::vga::{Rgb, graphics};

use super::*;

fn pixel(pc: &mut Machine, x: usize, y: usize) -> String {
    ask(pc, &format!("point {x} {y}"), Topic::Pixel)
}

#[test]
fn a_mode_x_pixel_has_its_address_plane_value_colour_author_and_line() {
    let mut pc = mode_x();
    let painter = here!(pc.set_dacs(77, &[Rgb([63, 20, 1])]));
    wait_for_line(&mut pc, 30);
    pc.set_register(port::SEQUENCER_INDEX, sequencer::MAP_MASK, 0b0010);
    let author = here!(pc.poke(VIDEO + 80 * 120 + 40, 77));
    pc.wait_retrace().unwrap();
    let facts = [
        "address: A25A8h, plane 1",
        "value: 77 (4Dh)",
        "DAC 77: RGB 63 20 1",
        &format!("written: by {author} on scan line 30\n"),
        &format!("DAC set: by {painter}"),
    ];
    assert_says(&pixel(&mut pc, 161, 120), &facts);
    assert_says(&ask(&mut pc, "point memory 161 120", Topic::Pixel), &facts);
    assert_says(
        &pixel(&mut pc, 160, 120),
        &[
            "plane 0",
            "written: before the inspector opened",
            "MODEX_INSPECT=1",
        ],
    );
}

#[test]
fn a_screen_pixel_is_traced_through_the_start_address_the_panning_and_the_split() {
    let mut pc = mode_x();
    flip(&mut pc, PAGE + 2);
    pc.set_attribute(vga_modex::vga::attribute::PEL_PANNING, 6);
    pc.split_screen_at(400);
    pc.wait_retrace().unwrap();
    // A wider row from the 50th on.
    wait_for_line(&mut pc, 100);
    pc.set_register(port::CRTC_INDEX, crtc::OFFSET, 50);
    pc.wait_retrace().unwrap();
    for (y, address) in [
        (1, PAGE + 83),
        (60, PAGE + 3 + 50 * 80 + 10 * 100),
        (201, 101),
    ] {
        let address = format!("address: {:X}h, plane 1", VIDEO + address);
        assert_says(&pixel(&mut pc, 2, y), &[&address]);
    }
}

#[test]
fn every_kind_of_mode_gives_the_address_that_the_program_wrote() {
    for (mode, address, (x, y), planes) in [
        (0x13, VIDEO + 320 * 9 + 7, (7, 9), "plane 3"),
        (0x12, VIDEO + 80 * 9 + 2, (17, 9), "all planes"),
        (0x04, 0xB_A000 + 80 + 1, (5, 3), "planes 1 3"),
        (0x03, 0xB_8000 + 160 + 4, (20, 17), "planes 0 1"),
    ] {
        let mut pc = mode_x();
        pc.set_video_mode(mode).unwrap();
        let author = here!(pc.poke(address, 0xFF));
        pc.wait_retrace().unwrap();
        let facts = [
            &format!("{address:X}h, {planes}"),
            &format!("written: by {author} "),
        ];
        assert_says(&pixel(&mut pc, x, y), &facts.map(String::as_str));
    }
}

#[test]
fn a_pixel_that_changes_behind_the_beam_keeps_the_author_of_what_was_shown() {
    let mut pc = mode_x();
    let first = here!(pc.poke(VIDEO, 1));
    wait_for_line(&mut pc, 200);
    let second = here!(pc.poke(VIDEO, 2));
    pc.wait_retrace().unwrap();
    let (first, then) = (
        format!("written: by {first} "),
        format!("then: by {second} on scan line 200"),
    );
    assert_says(&pixel(&mut pc, 0, 0), &["value: 1 ", &first, &then]);
    let in_memory = ask(&mut pc, "point memory 0 0", Topic::Pixel);
    assert_says(
        &in_memory,
        &["value: 2 ", &format!("written: by {second} "), "2 writes"],
    );
}

#[test]
fn a_latch_copy_names_its_source() {
    let mut pc = mode_x();
    let copying = graphics::SHIFT_256 | graphics::WRITE_LATCHES;
    pc.set_register(port::GRAPHICS_INDEX, graphics::MODE, copying);
    pc.peek(VIDEO + 0x9600);
    pc.poke(VIDEO, 0);
    assert_says(&pixel(&mut pc, 3, 0), &["a latch copy from A9600h"]);
}

#[test]
fn a_copper_bars_colour_is_the_one_that_its_own_line_had() {
    let mut pc = mode_x();
    wait_for_line(&mut pc, 99);
    let red = here!(pc.set_dacs(0, &[Rgb([63, 0, 0])]));
    wait_for_line(&mut pc, 199);
    let blue = here!(pc.set_dacs(0, &[Rgb([0, 0, 63])]));
    pc.wait_retrace().unwrap();
    assert_says(
        &pixel(&mut pc, 0, 99),
        &["RGB 63 0 0", &format!("{red} on scan line 99")],
    );
    assert_says(
        &pixel(&mut pc, 0, 100),
        &["RGB 0 0 63", &format!("{blue} on scan line 199")],
    );
}

#[test]
fn fastgraph_credits_its_caller() {
    let square = Rect::with_size((0, 0), 16, 16);
    let image = Image::top_down(vec![9; 256], 16, 16).unwrap();
    let corners = [(0, 8), (20, 8), (20, 20)].map(Point::from);
    let mut source = Fastgraph::new(Machine::headless());
    source.set_mode(Mode::X320x240);
    let (picture, options) = (source.picture(square).unwrap(), PcxOptions::default());
    let routines: &[&dyn Fn(&mut Fastgraph) -> String] = &[
        &|fg| here!(fg.point_xor((8, 8))),
        &|fg| here!(fg.polyline(&corners)),
        &|fg| here!(fg.fill_ellipse(5, 3)),
        &|fg| here!(fg.display(&[3, 4], 4)),
        &|fg| here!(fg.display_packed(&[0x30, 4, 0], 1, 4)),
        &|fg| here!(fg.draw_mask(&[0, 4], 4, Mask::default())),
        &|fg| here!(fg.put_block(square, &[1; 256])),
        &|fg| here!(fg.show_picture(picture.clone(), options).unwrap()),
        &|fg| here!(fg.point((8, 8))),
        &|fg| here!(fg.rect(square)),
        &|fg| here!(fg.clipped_rect(square)),
        &|fg| here!(fg.erase()),
        &|fg| here!(fg.fill_page()),
        &|fg| here!(fg.line_to((20, 8))),
        &|fg| here!(fg.line_by_xor(9, 0)),
        &|fg| here!(fg.polygon(&corners)),
        &|fg| here!(fg.fill_polygon(&corners)),
        &|fg| here!(fg.fill_circle(5)),
        &|fg| here!(fg.flood((8, 8))),
        &|fg| here!(fg.put_image(&image)),
        &|fg| here!(fg.flip_image(&image)),
        &|fg| here!(fg.print([0xDB])),
        &|fg| here!(fg.copy_page(1, 0)),
        &|fg| here!(fg.restore(square)),
        &|fg| here!(fg.transfer(square, (0, 15), 1, 0)),
    ];
    for routine in routines {
        let mut fg = Fastgraph::new(Machine::headless());
        fg.set_mode(Mode::X320x240);
        fg.set_clip(Rect::with_size((0, 0), 32, 32));
        fg.set_hidden_page(1);
        fg.machine_mut().set_inspected(true);
        fg.set_colour(5);
        fg.move_to((8, 8));
        let author = routine(&mut fg);
        assert_says(
            &pixel(fg.machine_mut(), 8, 8),
            &[&format!("written: by {author} ")],
        );
    }
}

#[test]
fn a_handler_has_its_own_lines_and_the_call_that_it_interrupts_keeps_its() {
    let mut fg = Fastgraph::new(mode_x());
    fg.machine_mut().set_speed(vga_modex::pc::Speed::Isa386);
    fg.machine_mut().set_timer_divisor(2000);
    let context = fg.context();
    let handler = Handler::new(move |pc| context.attach(pc).point((0, 0)));
    let in_handler = format!("written: by {}:{} ", file!(), line!() - 1);
    fg.machine_mut().set_vector(vector::USER_TIMER, handler);
    let outside = here!(fg.rect(Rect::with_size((0, 1), 320, 239)));
    let pc = fg.machine_mut();
    assert_says(&ask(pc, "point memory 0 0", Topic::Pixel), &[&in_handler]);
    let outside = format!("written: by {outside} ");
    assert_says(&ask(pc, "point memory 319 239", Topic::Pixel), &[&outside]);
}

#[test]
fn what_is_drawn_without_the_bus_has_an_author_too() {
    let mut pc = mode_x();
    let setter = here!(pc.set_video_mode(0x13).unwrap());
    let printer = here!(pc.print("█"));
    let poker = here!(pc.vga_mut().memory_mut()[400] = 5);
    pc.wait_retrace().unwrap();
    assert_says(&pixel(&mut pc, 50, 50), &[&setter, "a mode set"]);
    assert_says(&pixel(&mut pc, 3, 3), &[&printer, "without the bus"]);
    assert_says(&pixel(&mut pc, 100, 0), &[&poker, "without the bus"]);
}

#[test]
fn a_client_names_the_authors_until_it_stops() {
    let mut pc = mode_x();
    let handler = Handler::new(|pc| {
        pc.set_author(Some(Author::Code(FarPointer::new(0x1A2B, 0x00C4))));
        pc.poke(VIDEO + 1, 1);
    });
    pc.set_vector(vector::USER_TIMER, handler);
    let (file, line) = ("GAME.C", 120);
    pc.set_author(Some(Author::Source { file, line }));
    pc.delay(std::time::Duration::from_millis(60)).unwrap();
    Fastgraph::new(&mut pc).point((0, 0));
    pc.set_author(None);
    let rust = here!(pc.poke(VIDEO + 2, 1));
    for (x, author) in [(0, "GAME.C:120"), (4, "1A2B:00C4"), (8, &rust)] {
        let answer = ask(&mut pc, &format!("point memory {x} 0"), Topic::Pixel);
        assert_says(&answer, &[&format!("written: by {author} ")]);
    }
}

#[test]
fn a_latch_copy_has_no_source_if_the_read_was_not_seen() {
    let mut pc = mode_x();
    let copying = graphics::SHIFT_256 | graphics::WRITE_LATCHES;
    pc.set_register(port::GRAPHICS_INDEX, graphics::MODE, copying);
    pc.set_inspected(false);
    pc.peek(VIDEO + 0x9600);
    pc.set_inspected(true);
    pc.poke(VIDEO, 0);
    let answer = pixel(&mut pc, 3, 0);
    assert!(answer.ends_with("a latch copy"), "{answer}");
}
