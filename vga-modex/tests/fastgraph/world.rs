//! World space and software characters, as the manual describes them.

use vga_modex::fastgraph::{Fastgraph, Justify, Point, Rect, StrokeFonts, World};

use crate::{extent, mode_20};

/// A unit is a pixel, and y grows upwards from the bottom row.
fn in_pixels() -> Fastgraph {
    let mut fg = mode_20();
    fg.set_world(World {
        min_x: 0.0,
        max_x: 319.0,
        min_y: 0.0,
        max_y: 199.0,
    });
    fg.set_stroke_rows(21);
    fg
}

fn drawn(text: &[u8], justify: Justify, prepare: impl Fn(&mut Fastgraph)) -> (Rect, Point) {
    let mut fg = in_pixels();
    prepare(&mut fg);
    fg.move_to((100, 100));
    fg.stroke_text(text, justify, StrokeFonts::Both);
    (extent(&mut fg), fg.position())
}

#[test]
fn the_worlds_corners_are_the_pages() {
    let mut fg = mode_20();
    let world = World {
        min_x: -10.0,
        max_x: 10.0,
        min_y: 0.0,
        max_y: 2.5,
    };
    fg.set_world(world);
    assert_eq!(fg.world_rect(world), Rect::new(0, 319, 0, 199));
    assert_eq!(
        (fg.in_world((0, 0)), fg.world_size(20.0, 2.5)),
        ((-10.0, 2.5), (319, 199))
    );
}

#[test]
fn steps_smaller_than_a_pixel_add_up() {
    let mut fg = in_pixels();
    fg.move_to((10, 100));
    (0..100).for_each(|_| fg.line_to(fg.world_step(0.3, 0.1)));
    assert_eq!(fg.position(), Point::new(40, 90));
}

#[test]
fn a_capital_has_the_height_and_the_text_its_length() {
    let length = in_pixels().stroke_length("HH") as i32;
    for (justify, left) in [
        (Justify::Start, 100),
        (Justify::Centre, 100 - length / 2),
        (Justify::End, 100 - length),
    ] {
        let (area, end) = drawn(b"HH", justify, |_| {});
        assert_eq!(
            (area, end),
            (
                Rect::new(left + 3, left + length - 3, 79, 100),
                Point::new(left + length, 100)
            )
        );
    }
    let (area, end) = drawn(b"HH", Justify::Start, |fg| {
        fg.set_stroke_angle(90.0);
        fg.set_stroke_ratio(2.0);
    });
    assert_eq!(
        (area.min_x, area.max_x, end),
        (79, 100, Point::new(100, 100 - 2 * length))
    );
}

#[test]
fn operators_raise_lower_underline_and_change_fonts() {
    let rows = |text: &[u8]| {
        let (area, _) = drawn(text, Justify::Start, |_| {});
        (100 - area.max_y, 100 - area.min_y)
    };
    assert_eq!(
        [rows(br"\^H"), rows(br"\vH"), rows(b"_H_")],
        [(14, 24), (-4, 6), (-4, 21)]
    );
    assert_eq!(
        [rows(b"m"), rows(br"\m"), rows(br"\\m")],
        [(0, 14), (-7, 14), (0, 14)]
    );
}

#[test]
fn both_fonts_have_their_letters() {
    let mut fg = in_pixels();
    let letters = (b'A'..=b'Z').chain(b'a'..=b'z');
    for (prefix, code) in letters.flat_map(|code| [(b' ', code), (b'\\', code)]) {
        fg.erase();
        fg.move_to((0, 30));
        fg.stroke_text([prefix, code], Justify::Start, StrokeFonts::Both);
        let is_blank = fg
            .get_block(Rect::new(0, 63, 0, 39))
            .iter()
            .all(|&pixel| pixel == 0);
        assert_eq!(
            is_blank,
            prefix == b'\\' && b"QVqv".contains(&code),
            "{}",
            code as char
        );
    }
}
