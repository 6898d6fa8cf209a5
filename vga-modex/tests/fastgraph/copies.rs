//! Block copies, scrolling and dissolves.

use vga_modex::fastgraph::{Fastgraph, Mode, Point, Rect, Scroll};

use crate::{Outcome, corner, extent, mode_20, sketch, start};

#[test]
fn a_transfer_keeps_pixels_in_their_planes_and_a_keyed_one_does_not() {
    type Routine = fn(&mut Fastgraph, Rect, Point, u8, u8);
    let columns_written = |mode, copy: Routine, (min_x, max_x, new_x)| {
        let mut fg = start(mode);
        fg.set_colour(1);
        fg.fill_page();
        fg.set_clip(Rect::new(100, 101, 100, 101));
        _ = fg.allocate(1);
        copy(
            &mut fg,
            Rect::new(min_x, max_x, 10, 12),
            Point::new(new_x, 50),
            0,
            1,
        );
        fg.set_page(1);
        let written = extent(&mut fg);
        assert_eq!((written.min_y, written.max_y), (48, 50));
        written.min_x..=written.max_x
    };
    let measured = [
        ((1, 5, 9), 9..=13, 9..=13),
        ((2, 4, 7), 6..=8, 7..=9),
        ((3, 8, 4), 7..=12, 4..=9),
        ((0, 3, 6), 4..=7, 6..=9),
    ];
    for (arguments, latched, exact) in measured {
        assert_eq!(
            columns_written(Mode::X320x200, Fastgraph::transfer, arguments),
            latched
        );
        assert_eq!(
            columns_written(Mode::X320x200, Fastgraph::transfer_keyed, arguments),
            exact
        );
        assert_eq!(
            columns_written(Mode::Linear320x200, Fastgraph::transfer, arguments),
            exact
        );
    }
}

#[test]
fn an_overlapping_transfer_works_upwards_and_smears_downwards() {
    for (area, bottom, expected) in [
        (Rect::new(0, 0, 1, 3), 2, ["2", "3", "4", "4"]),
        (Rect::new(0, 0, 0, 2), 3, ["1"; 4]),
    ] {
        let mut fg = mode_20();
        sketch(&mut fg, &["1", "2", "3", "4"]);
        fg.transfer(area, (0, bottom), 0, 0);
        assert_eq!(corner(&mut fg, 1, 4), expected);
    }
}

#[test]
fn the_transparency_mask_replaces_colours_0_to_15_only() {
    let mut fg = mode_20();
    sketch(&mut fg, &[".123", "9999"]);
    fg.set_colour(200);
    fg.point((3, 0));
    fg.set_transparent(1, true);
    fg.set_transparent(200, true);
    fg.set_transparent_mask(0b101);
    fg.transfer_keyed(Rect::new(0, 3, 0, 0), (0, 1), 0, 0);
    assert_eq!(corner(&mut fg, 4, 2)[1], "9199");
}

#[test]
fn save_and_restore_are_exact() {
    let mut fg = mode_20();
    fg.set_hidden_page(2);
    sketch(&mut fg, &["123456"]);
    fg.save(Rect::new(1, 4, 0, 0));
    sketch(&mut fg, &["999999"]);
    fg.restore(Rect::new(2, 5, 0, 0));
    assert_eq!(corner(&mut fg, 6, 1), ["99345."]);
}

#[test]
fn a_page_is_copied_whole_and_no_further() {
    let mut fg = mode_20();
    fg.fill_page();
    fg.copy_page(0, 2);
    for (page, colour) in fg.machine().vga().memory().chunks(64_000).zip([1, 0, 1, 0]) {
        assert!(page.iter().all(|&pixel| pixel == colour));
    }
}

#[test]
fn scrolling_wraps_or_fills_exactly_the_given_columns() {
    let cases = [
        (1, Scroll::Circular, ["949", "929", "939"]),
        (-1, Scroll::Circular, ["939", "949", "929"]),
        (1, Scroll::EndOff, ["919", "929", "939"]),
        (-2, Scroll::EndOff, ["949", "919", "919"]),
    ];
    for (jump, kind, expected) in cases {
        let mut fg = mode_20();
        sketch(&mut fg, &["929", "939", "949"]);
        fg.scroll(Rect::new(1, 1, 0, 2), jump, kind);
        assert_eq!(corner(&mut fg, 3, 3), expected);
    }
}

#[test]
fn a_dissolve_changes_more_pixels_each_frame_until_it_has_changed_all() -> Outcome {
    use std::cell::RefCell;
    use std::rc::Rc;
    use vga_modex::pc::{Handler, vector};

    let mut fg = mode_20();
    let counts = Rc::new(RefCell::new(Vec::new()));
    let log = Rc::clone(&counts);
    let count = move |pc: &mut vga_modex::Machine| {
        log.borrow_mut().push(
            pc.vga()
                .memory()
                .iter()
                .filter(|&&pixel| pixel == 1)
                .count(),
        )
    };
    fg.machine_mut()
        .set_vector(vector::USER_TIMER, Handler::new(count));
    fg.fade_out(0)?;
    assert!(
        counts.borrow().len() >= 7 && counts.borrow().is_sorted_by(|a, b| a < b),
        "{counts:?}"
    );
    assert!(
        fg.machine().vga().memory()[..64_000]
            .iter()
            .all(|&pixel| pixel == 1)
    );

    fg.set_page(1);
    sketch(&mut fg, &["234"]);
    fg.set_hidden_page(1);
    fg.fade_in(1)?;
    let memory = fg.machine().vga().memory();
    assert_eq!(memory[..64_000], memory[64_000..128_000]);
    Ok(())
}
