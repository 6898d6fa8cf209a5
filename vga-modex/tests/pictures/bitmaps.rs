//! Sheets, effects and fonts.

use vga_modex::picture::{Bitmap, Font};

/// Rows of digits, with a space between them.
fn bitmap(rows: &str) -> Bitmap {
    let rows = Vec::from_iter(rows.split(' ').map(str::as_bytes));
    Bitmap::from_fn(rows[0].len(), rows.len(), |x, y| rows[y][x] - b'0')
}

#[test]
fn a_sheet_is_cut_in_reading_order_without_its_leftovers() {
    let sheet = bitmap("11229 11229 33449 33449 99999");
    assert_eq!(
        sheet.cells(2, 2),
        ["11 11", "22 22", "33 33", "44 44"].map(bitmap)
    );
    let ruled = bitmap("9999999 9129349 9999999 9569789");
    assert_eq!(
        ruled.spaced_cells(2, 1, 1, 1),
        ["12", "34", "56", "78"].map(bitmap)
    );
    assert_eq!([sheet.cells(0, 2), sheet.cells(6, 1)], [[], []]);
}

#[test]
fn effects_leave_clear_pixels_clear() {
    let shape = bitmap("120 003");
    assert_eq!(shape.mirrored(), bitmap("021 300"));
    assert_eq!(shape.upside_down(), bitmap("003 120"));
    assert_eq!(shape.scaled(2), bitmap("112200 112200 000033 000033"));
    assert_eq!(shape.shaded(&[7, 8]), bitmap("770 008"));
    assert_eq!(shape.crop(1, 1, 3, 2), bitmap("030 000"));
    assert_eq!(
        bitmap("100").outlined(9, 2),
        bitmap("999900 919900 999900 999900")
    );
}

#[test]
fn shapes_touch_only_where_both_have_a_pixel() {
    let (ring, dot) = (bitmap("111 101 111"), bitmap("5"));
    for (y, x) in (8..15).flat_map(|y| (-4..3).map(move |x| (y, x))) {
        let is_on_ring = (-2..1).contains(&x) && (10..13).contains(&y) && (x, y) != (-1, 11);
        assert_eq!(ring.touches((-2, 10), &dot, (x, y)), is_on_ring);
        assert_eq!(dot.touches((x, y), &ring, (-2, 10)), is_on_ring);
    }
    assert!(!ring.touches((i32::MIN, 0), &ring, (i32::MAX, 0)));
}

#[test]
fn a_font_stands_in_for_the_characters_that_it_lacks() {
    let font = Font::from_cells(bitmap("010220003").cells(3, 1), "AB?");
    assert_eq!(font.render("Ab é"), bitmap("010220000003"));
    let narrow = font.proportional(1);
    assert_eq!(narrow.render("AB A\r\nB"), bitmap("102200001 220000000"));
    assert_eq!((narrow.width("AB"), narrow.width("")), (4, 0));
    assert_eq!(narrow.render("").outlined(1, 1).width(), 2);
}

#[test]
fn a_font_of_bits_goes_by_code_page_437() {
    let font = Font::from_bits(&[0x80, 0x01, 0xF0, 0x00], 2, 0x80);
    assert_eq!(
        font.render("üÇ").coloured(1),
        bitmap("1111000010000000 0000000000000001")
    );
    assert_eq!(Font::bios(14).render("█").pixels(), [15; 8 * 14]);
}
