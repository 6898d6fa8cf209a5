//! Shapes, fills and text.

use vga_modex::fastgraph::{Fastgraph, Justify, Mode, Operation, Point, Rect};
use vga_modex::pc::font;

use crate::{corner, extent, mode_20, sketch, start};

#[test]
fn unclipped_drawing_runs_on_into_the_next_row_page_and_lap() {
    let mut fg = mode_20();
    fg.set_clip(Rect::new(100, 101, 100, 101));
    fg.rect(Rect::new(319, 320, 0, 0));
    fg.rect(Rect::new(2, 2, 200, 200));
    fg.rect(Rect::new(67, 67, 819, 819));
    assert_eq!(corner(&mut fg, 4, 2), ["...1", "1..."]);
    fg.set_page(1);
    assert_eq!(corner(&mut fg, 4, 1), ["..1."]);
}

#[test]
fn the_clipped_shapes_stay_inside_the_clip_region() {
    const AREA: Rect = Rect::new(0, 50, 12, 13);
    const CORNERS: [Point; 3] = [Point::new(0, 0), Point::new(40, 40), Point::new(0, 40)];
    let shapes: [fn(&mut Fastgraph); 7] = [
        |fg| (0..30).for_each(|at| fg.point((at, at))),
        |fg| fg.outline(AREA),
        |fg| fg.fill_circle(30),
        |fg| fg.ellipse(20, 14),
        |fg| fg.polygon(&CORNERS),
        |fg| fg.fill_polygon(&CORNERS),
        |fg| fg.flood((12, 12)),
    ];
    for draw in shapes {
        let (mut fg, clip) = (mode_20(), Rect::new(10, 15, 10, 15));
        fg.set_clip(clip);
        draw(&mut fg);
        let drawn = extent(&mut fg);
        assert!(
            !drawn.is_empty() && drawn.intersection(clip) == drawn,
            "{drawn:?}"
        );
    }
}

#[test]
fn erasing_and_filling_ignore_the_clip_region_and_spare_other_pages() {
    let mut fg = mode_20();
    fg.set_clip(Rect::new(5, 6, 5, 6));
    for page in 0..3 {
        fg.set_page(page);
        fg.fill_page();
    }
    fg.set_page(1);
    fg.erase();
    let memory = fg.machine().vga().memory();
    for (page, colour) in memory.chunks(64_000).zip([1, 0, 1, 0]) {
        assert!(page.iter().all(|&pixel| pixel == colour));
    }
}

#[test]
fn a_reversed_rectangle_draws_nothing() {
    let mut fg = mode_20();
    for area in [Rect::new(9, 5, 0, 9), Rect::new(0, 9, 9, 5)] {
        fg.rect(area);
        fg.outline(area);
        fg.dithered_rect(area, &[1; 8]);
    }
    assert!(extent(&mut fg).is_empty());
}

#[test]
fn a_tie_steps_diagonally_from_the_upper_end_in_either_direction() {
    for (from, to) in [((0, 0), (4, 2)), ((4, 2), (0, 0))] {
        let mut fg = mode_20();
        fg.move_to(from);
        fg.line_to(to);
        assert_eq!(corner(&mut fg, 5, 3), ["1....", ".11..", "...11"]);
        assert_eq!(fg.position(), to.into());
    }
}

#[test]
fn a_line_from_far_away_crosses_the_page_where_it_should() {
    let mut fg = mode_20();
    fg.move_to((i32::MIN, i32::MIN));
    fg.line_to((i32::MAX, i32::MAX));
    assert_eq!(corner(&mut fg, 3, 3), ["1..", ".1.", "..1"]);
    assert_eq!(fg.position(), Point::new(i32::MAX, i32::MAX));
}

#[test]
fn xored_lines_and_boxes_touch_each_pixel_once() {
    let mut fg = mode_20();
    sketch(&mut fg, &["22222", "22222", "22222"]);
    fg.outline_xor(Rect::new(0, 2, 0, 2));
    fg.outline_xor(Rect::new(4, 4, 0, 2));
    fg.move_to((0, 1));
    fg.line_by_xor(1, 0);
    assert_eq!(corner(&mut fg, 5, 3), ["33323", "23323", "33323"]);
}

#[test]
fn a_box_grows_inwards() {
    let mut fg = mode_20();
    fg.set_box_depth(2, 1);
    fg.outline(Rect::new(0, 5, 0, 2));
    assert_eq!(
        corner(&mut fg, 7, 4),
        ["111111.", "11..11.", "111111.", "......."]
    );
}

#[test]
fn operations_apply_in_16_colours_only() {
    for (mode, expected) in [(Mode::Ega320x200, [5, 1, 7, 6]), (Mode::X320x200, [5; 4])] {
        let found = [
            Operation::Replace,
            Operation::And,
            Operation::Or,
            Operation::Xor,
        ]
        .map(|operation| {
            let mut fg = start(mode);
            fg.set_colour(3);
            fg.fill_page();
            fg.set_operation(operation);
            fg.set_colour(5);
            fg.point((9, 9));
            fg.pixel((9, 9))
        });
        assert_eq!(found, expected);
    }
}

#[test]
fn circles_are_round_on_the_monitor() {
    for (mode, radius, rows) in [
        (Mode::X320x200, 20, 17),
        (Mode::X320x200, 10, 8),
        (Mode::X320x240, 20, 20),
    ] {
        for draw in [Fastgraph::circle, Fastgraph::fill_circle] {
            let mut fg = start(mode);
            fg.set_colour(1);
            fg.move_to((100, 100));
            draw(&mut fg, radius);
            assert_eq!(
                extent(&mut fg),
                Rect::new(100 - radius, 100 + radius, 100 - rows, 100 + rows)
            );
        }
    }
}

#[test]
fn painting_inside_an_outline_gives_the_filled_shape() {
    const CORNERS: [Point; 4] = [
        Point::new(30, 2),
        Point::new(58, 21),
        Point::new(35, 39),
        Point::new(3, 30),
    ];
    let shapes: [[fn(&mut Fastgraph); 2]; 3] = [
        [|fg| fg.ellipse(28, 9), |fg| fg.fill_ellipse(28, 9)],
        [|fg| fg.ellipse(3, 19), |fg| fg.fill_ellipse(3, 19)],
        [
            |fg| fg.polygon(&CORNERS),
            |fg| {
                fg.fill_polygon(&CORNERS);
                fg.polygon(&CORNERS);
            },
        ],
    ];
    for shape in shapes {
        let [mut outlined, mut filled] = shape.map(|draw| {
            let mut fg = mode_20();
            fg.move_to((30, 20));
            draw(&mut fg);
            fg
        });
        assert_eq!(outlined.pixel((30, 20)), 0);
        outlined.paint((30, 20));
        assert_eq!(corner(&mut outlined, 64, 44), corner(&mut filled, 64, 44));
    }
}

#[test]
fn the_polygon_offset_moves_polylines_and_filled_polygons() {
    type Routine = fn(&mut Fastgraph, &[Point]);
    let routines: [(Routine, i32); 2] = [(Fastgraph::polyline, 0), (Fastgraph::fill_polygon, 1)];
    for (draw, left_out) in routines {
        let mut fg = mode_20();
        fg.set_polygon_offset((10, 20));
        draw(
            &mut fg,
            &[Point::new(0, 0), Point::new(5, 0), Point::new(0, 7)],
        );
        assert_eq!(
            extent(&mut fg),
            Rect::new(10, 15 - left_out, 20, 27 - left_out)
        );
    }
}

#[test]
fn paint_replaces_only_the_connected_pixels_of_the_seeds_colour() {
    let mut fg = mode_20();
    sketch(&mut fg, &["2232242", "2323242", "2222242", "4444424"]);
    fg.paint((0, 0));
    assert_eq!(
        corner(&mut fg, 7, 4),
        ["1131142", "1313142", "1111142", "4444424"]
    );
}

#[test]
fn a_dither_is_tied_to_the_page() {
    let mut fg = mode_20();
    fg.dithered_rect(Rect::new(1, 3, 1, 4), &[1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(
        corner(&mut fg, 4, 5),
        ["....", ".434", ".656", ".878", ".212"]
    );
}

#[test]
fn print_stands_on_the_cursor_keeps_the_background_and_moves_on() {
    let mut fg = mode_20();
    fg.set_colour(2);
    fg.fill_page();
    fg.set_colour(1);
    fg.set_clip(Rect::new(100, 101, 100, 101));
    fg.move_to((0, 7));
    fg.print("Hi");
    let rows = font::glyph_8x8(b'H').into_iter().zip(font::glyph_8x8(b'i'));
    let expected: Vec<_> = rows
        .map(|(h, i)| format!("{h:08b}{i:08b}").replace('0', "2"))
        .collect();
    assert_eq!(
        (corner(&mut fg, 16, 8), fg.position()),
        (expected, Point::new(16, 7))
    );
}

const BLOCK: u8 = 219;

#[test]
fn justified_text_ends_at_the_cursor() {
    let mut fg = mode_20();
    fg.justify(Justify::End, Justify::End);
    fg.set_font_height(16);
    fg.move_to((100, 50));
    fg.print([BLOCK; 2]);
    assert_eq!(extent(&mut fg), Rect::new(85, 100, 51, 66));
}

#[test]
fn text_goes_in_cells_and_wraps() {
    let mut fg = start(Mode::Vga640x480);
    fg.set_colour(1);
    fg.locate(2, 79);
    fg.text([BLOCK; 2]);
    assert_eq!(
        (extent(&mut fg), fg.text_position()),
        (Rect::new(0, 639, 32, 63), (3, 1))
    );
}

#[test]
fn text_mode_has_cells_with_attributes() {
    let mut fg = start(Mode::Text80x25);
    let cell =
        |fg: &mut Fastgraph| [0, 1].map(|byte| fg.machine_mut().peek(0xB_8000 + 2 * 82 + byte));
    fg.set_text_attribute(14, 1, true);
    fg.locate(1, 2);
    fg.text("A");
    assert_eq!(cell(&mut fg), [b'A', 0x9E]);
    fg.rect(Rect::new(2, 2, 1, 1));
    assert_eq!(cell(&mut fg), [BLOCK, 0x9E]);
    fg.reset();
    assert_eq!((cell(&mut fg), fg.text_position()), ([b' ', 0x07], (0, 0)));
}
