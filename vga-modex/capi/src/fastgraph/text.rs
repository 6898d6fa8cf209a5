//! Text in the ROM font, and the text modes.

use vga_modex::fastgraph::Justify;

use super::{Attached, cycles, draw, fg};
use crate::process::*;

pub fn justification(sign: i32) -> Justify {
    match sign {
        ..0 => Justify::Start,
        0 => Justify::Centre,
        1.. => Justify::End,
    }
}

pub fn characters(p: &mut Process, text: Ptr, length: i32) -> Vec<u8> {
    p.bytes(text, size(length, "length"))
}

/// [`draw`] for that many characters, which text mode only has to store.
fn for_text<'a>(p: &'a mut Process, length: i32) -> Attached<'a> {
    let each = if p.pc.vga().is_text() {
        cycles::TESTED_PIXEL
    } else {
        cycles::CHARACTER
    };
    draw(p, cycles::each(length, each))
}

routines! {
    fn fg_print(p, text: Ptr, length: Int) {
        let text = characters(p, text, length);
        for_text(p, length).print(text);
    }

    fn fg_justify(p, across: Int, up: Int) {
        fg(p).justify(justification(across), justification(up));
    }

    fn fg_fontsize(p, height: Byte) {
        fg(p).set_font_height(height);
    }

    fn fg_text(p, text: Ptr, length: Int) {
        let text = characters(p, text, length);
        for_text(p, length).text(text);
    }

    fn fg_chgtext(p, text: Ptr, length: Int) {
        let text = characters(p, text, length);
        for_text(p, length).change_text(text);
    }

    fn fg_chgattr(p, count: Int) {
        for_text(p, count).change_attributes(size(count, "count") as u16);
    }

    fn fg_getchar(p, row: Int, column: Int) -> Int {
        fg(p).character(row, column).map_or(0, |(code, _)| code.into())
    }

    fn fg_getattr(p, row: Int, column: Int) -> Int {
        fg(p).character(row, column).map_or(0, |(_, attribute)| attribute.into())
    }

    fn fg_locate(p, row: Int, column: Int) {
        fg(p).locate(row, column);
    }

    fn fg_where(p, row: Ptr, column: Ptr) {
        let position = fg(p).text_position();
        p.set::<Int>(row, position.0);
        p.set::<Int>(column, position.1);
    }

    fn fg_getlines(p) -> Int {
        fg(p).text_rows()
    }

    fn fg_setlines(p, rows: Int) {
        fg(p).set_text_rows(rows);
    }

    fn fg_cursor(p, is_shown: Bool) {
        fg(p).show_cursor(is_shown);
    }

    fn fg_setattr(p, foreground: Byte, background: Byte, blinks: Bool) {
        fg(p).set_text_attribute(foreground, background, blinks);
    }

    fn fg_xconvert(p, column: Int) -> Int {
        column.wrapping_mul(fg(p).character_size().0)
    }

    fn fg_yconvert(p, row: Int) -> Int {
        row.wrapping_mul(fg(p).character_size().1)
    }

    fn fg_xalpha(p, x: Int) -> Int {
        x / fg(p).character_size().0
    }

    fn fg_yalpha(p, y: Int) -> Int {
        y / fg(p).character_size().1
    }
}
