//! Modes set by number, against what Fastgraph/Light 3.05 gave in DOSBox with a plain VGA.

use vga_modex::Machine;
use vga_modex::fastgraph::{
    Fastgraph, Image, Mask, PageError, PcxOptions, Point, Rect, Scroll, best_mode, pcx_mode,
    test_mode,
};
use vga_modex::vga::{Rgb, Unit};

use crate::{Outcome, corner};

const IMAGE: [u8; 8] = [0x12, 0x34, 0x06, 0x78, 0x9A, 0x0B, 0xC0, 0xDE];
const SPARE_BYTES: usize = 489_840;

fn in_mode(number: i32) -> Fastgraph {
    let mut fg = Fastgraph::new(Machine::headless());
    fg.set_mode_number(number).unwrap();
    assert_eq!(i32::from(fg.mode_number()), number);
    fg
}

/// Gives neighbouring pixels different colours.
fn ramp(fg: &mut Fastgraph) {
    for (x, y) in (0..8).flat_map(|y| (0..32).map(move |x| (x, y))) {
        fg.set_colour(((x + y * 5) % 15 + 1) as u8);
        fg.point((x, y));
    }
}

#[test]
fn modes_are_offered_with_the_pages_that_fit() {
    let most = |number| {
        (0..70)
            .take_while(|&pages| test_mode(number, pages, SPARE_BYTES))
            .last()
    };
    let offered = [1, 3, 4, 6, 13, 18, 19, 22].map(|number| most(number).unwrap());
    assert_eq!(offered, [8, 4, 30, 30, 8, 1, 8, 3]);
    assert_eq!([7, 9, 11, 15, 26].map(most), [None; 5]);
    let best = [1, 4, 5, 8, 9, 60].map(|pages| best_mode(320, 200, pages, SPARE_BYTES));
    assert_eq!(
        best,
        [Some(20), Some(20), Some(19), Some(19), Some(4), None]
    );
    let refusal = in_mode(3).set_mode_number(11).unwrap_err().to_string();
    assert!(refusal.starts_with("mode 11 needs a Hercules card"));
}

#[test]
fn each_mode_has_its_sizes() {
    // The bytes of a page and of a 15x10 image, the rows of text, and the colour of index 22.
    for (number, sizes) in [
        (1, (2048, 300, 25, 22)),
        (3, (4096, 300, 25, 22)),
        (4, (16_384, 40, 25, 2)),
        (6, (16_384, 20, 25, 0)),
        (13, (32_768, 80, 25, 6)),
        (15, (65_536, 80, 25, 6)),
        (17, (38_400, 80, 30, 0)),
        (18, (153_600, 80, 30, 6)),
        (21, (128_000, 150, 50, 22)),
    ] {
        let fg = in_mode(number);
        let found = (
            fg.page_bytes(),
            fg.image_size(15, 10),
            fg.text_rows(),
            fg.defined_colour(22),
        );
        assert_eq!(found, sizes, "mode {number}");
    }
}

#[test]
fn images_have_the_modes_depth() {
    for (number, rows) in [
        (4, ["...2122..233...3132.", "....1.2.31...12132.."]),
        (6, ["...1..11.1.....1.111", "......1..1...11.1..."]),
        (13, ["...9a.bc.de.........", "...1234.678........."]),
    ] {
        let mut fg = in_mode(number);
        fg.move_to((3, 1));
        fg.draw_image(&Image::bottom_up(IMAGE, 4, 2).unwrap());
        assert_eq!(corner(&mut fg, 20, 2), rows);
        let mut taken = Image::blank(4, 2);
        fg.get_image(&mut taken);
        assert_eq!(taken.bytes(), IMAGE);
    }
}

#[test]
fn a_block_is_the_cards_own_bytes() {
    let area = Rect::new(5, 10, 1, 2);
    for (number, bytes) in [
        (4, &b"\xB1\xB6\xDB\x1B"[..]),
        (
            13,
            b"\x55\x6A\xAD\x55\xCC\xD9\x9B\x33\xC3\xC7\x78\xF0\x3F\xC0\xF8\x0F",
        ),
        (19, &[11, 12, 13, 14, 15, 1, 1, 2, 3, 4, 5, 6]),
        (20, &[10, 14, 15, 4, 11, 15, 1, 5, 12, 1, 2, 6, 13, 2, 3, 7]),
    ] {
        let mut fg = in_mode(number);
        ramp(&mut fg);
        assert_eq!(fg.get_block(area), bytes);
        fg.erase();
        fg.put_block(area, bytes);
        assert_eq!(fg.get_block(area), bytes);
    }
}

#[test]
fn a_clipped_line_runs_between_its_clipped_ends() {
    let mut fg = in_mode(20);
    fg.set_colour(1);
    fg.set_clip(Rect::new(3, 16, 0, 9));
    fg.line_to((19, 4));
    let rows = [
        "...11............",
        ".....111.........",
        "........1111.....",
        "............111..",
        "...............11",
    ];
    assert_eq!(corner(&mut fg, 17, 5), rows);
}

#[test]
fn a_filled_polygon_leaves_out_edges_that_count_as_inside() {
    let (mut fg, corners) = (in_mode(20), [(2, 1), (9, 3), (5, 8)].map(Point::from));
    fg.set_colour(1);
    fg.fill_polygon(&corners);
    let rows = [
        "...111....",
        "...111111.",
        "....11111.",
        "....1111..",
        ".....11...",
        ".....1....",
        "..........",
    ];
    assert_eq!(corner(&mut fg, 10, 9)[2..], rows);
    let inside = |y| (0..12).filter(|&x| fg.is_inside(&corners, (x, y))).count();
    assert_eq!(
        (0..10).map(inside).collect::<Vec<_>>(),
        [0, 1, 4, 7, 6, 5, 3, 2, 1, 0]
    );
}

#[test]
fn a_small_ellipse_has_the_originals_pixels() {
    let mut fg = in_mode(19);
    fg.set_colour(1);
    fg.ellipse(5, 3);
    assert_eq!(
        corner(&mut fg, 6, 4),
        [".....1", ".....1", "...11.", "111..."]
    );
}

#[test]
fn runs_show_patterns_and_masks_cut_holes() {
    let mut fg = in_mode(13);
    fg.set_pattern(2, 0x1B);
    fg.move_to((3, 2));
    fg.display(&[1, 5, 2, 7, 19, 6], 6);
    assert_eq!(
        corner(&mut fg, 9, 3),
        ["...333333", "...1b1b1b", "...111111"]
    );
    fg.set_colour(15);
    fg.fill_page();
    fg.draw_mask(
        &[1, 2, 3, 4, 2, 1, 1],
        5,
        Mask {
            clipped: false,
            mirrored: true,
        },
    );
    assert_eq!(
        corner(&mut fg, 9, 3),
        ["fffff.fff", "fff....ff", "fffff..ff"]
    );
}

#[test]
fn files_of_runs_and_pictures_come_back_as_they_were() -> Outcome {
    let area = Rect::new(0, 18, 0, 4);
    for number in [4, 6, 13, 19] {
        let mut fg = in_mode(number);
        ramp(&mut fg);
        let drawn = corner(&mut fg, 19, 5);
        let (runs, packed) = (fg.make_runs(area), fg.make_packed_runs(area));
        let file = fg.make_pcx(area).unwrap();
        assert_eq!(i32::from(pcx_mode(&file)?), number);
        fg.move_to((0, 4));
        for way in 0..3 {
            fg.erase();
            match way {
                0 => fg.display(&runs, 19),
                1 => fg.display_packed(&packed, runs.len() / 2, 19),
                _ => fg.show_pcx(&file, PcxOptions::default())?,
            }
            assert_eq!(corner(&mut fg, 19, 5), drawn, "mode {number}, way {way}");
        }
    }
    Ok(())
}

#[test]
fn colours_are_given_in_the_modes_own_units() {
    let register = |fg: &Fastgraph, index| fg.machine().vga().register(Unit::Attribute, index);
    let mut fg = in_mode(13);
    fg.set_levels(-2, [0, 1, 0]);
    assert_eq!(
        (register(&fg, 2), fg.palette_value(Rgb([45, 49, 63]))),
        (18, 19)
    );
    let mut fg = in_mode(16);
    fg.set_levels(1, [1, 2, 3]);
    assert_eq!(
        (register(&fg, 1), fg.palette_value(Rgb([45, 49, 63]))),
        (43, 31)
    );
    let mut fg = in_mode(4);
    fg.set_palette(3, 10);
    assert_eq!(
        [0, 1, 2, 3].map(|index| register(&fg, index)),
        [18, 2, 4, 6]
    );
    fg.define_colour(22, 1);
    fg.set_colour(22);
    fg.point((0, 0));
    assert_eq!((fg.colour(), fg.pixel((0, 0))), (22, 1));
}

#[test]
fn a_logical_page_keeps_a_copy_in_any_mode() -> Outcome {
    for number in [3, 13, 15, 17, 22] {
        let mut fg = in_mode(number);
        fg.allocate_logical(9)?;
        fg.place_page(10, 0x2_0000)?;
        assert_eq!(fg.allocate_logical(10), Err(PageError::Exists));
        fg.set_page(9);
        assert_eq!(fg.page(), 0);
        let area = Rect::new(fg.max_x() - 9, fg.max_x(), fg.max_y() - 1, fg.max_y());
        fg.set_colour(5);
        fg.rect(area);
        let drawn = fg.get_block(area);
        for (from, to) in [(0, 9), (9, 10), (10, 0)] {
            fg.copy_page(from, to);
            assert_eq!(
                fg.get_block(area) == drawn,
                from == 0 || to == 0,
                "mode {number}"
            );
            fg.erase();
        }
    }
    Ok(())
}

#[test]
fn a_virtual_page_in_the_machine_is_laid_out_as_the_card_is() -> Outcome {
    const PAGE: u32 = 0x2_0000;
    for (number, offset, byte) in [(4, 0x2000 + 80 + 1, 0x20), (19, 3 * 320 + 5, 2)] {
        let mut fg = in_mode(number);
        fg.place_page(1, PAGE)?;
        fg.set_page(1);
        fg.set_colour(2);
        fg.point((5, 3));
        assert_eq!(fg.machine_mut().peek(PAGE + offset), byte);
        fg.set_visual_page(1)?;
        assert_eq!(fg.machine_mut().vga_mut().scan_now().pixel(5, 3), 2);
        assert_eq!(fg.page_address(0), Some(PAGE));
    }
    Ok(())
}

#[test]
fn text_has_pages_blocks_and_more_rows() -> Outcome {
    let mut fg = in_mode(3);
    fg.set_page(2);
    fg.set_colour(0x21);
    fg.text("abcd");
    fg.locate(0, 1);
    fg.set_colour(0x35);
    fg.change_attributes(1);
    fg.change_text("X");
    assert_eq!(fg.get_block(Rect::new(0, 2, 0, 0)), b"a\x21b\x35X\x21");
    fg.transfer(Rect::new(0, 3, 0, 0), (1, 1), 2, 0);
    fg.set_visual_page(2)?;
    assert_eq!(
        (fg.machine().vga().start_address(), fg.page_address(2)),
        (0x1000, Some(0xB_A000))
    );

    fg.set_page(0);
    assert_eq!(fg.text_position(), (0, 0));
    fg.scroll(Rect::new(1, 1, 1, 2), 1, Scroll::EndOff);
    assert_eq!(
        [1, 2].map(|row| fg.character(row, 1)),
        [Some((219, 0x35)), Some((b'a', 0x21))]
    );
    fg.set_visual_page(0)?;
    for (rows, bytes) in [(43, 6912), (50, 8192), (25, 4096)] {
        fg.set_text_rows(rows);
        assert_eq!((fg.text_rows(), fg.page_bytes()), (rows, bytes));
        assert_eq!(fg.character(2, 1), Some((b'a', 0x21)));
    }
    Ok(())
}
