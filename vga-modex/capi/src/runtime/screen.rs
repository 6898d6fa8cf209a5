//! DJGPP's pc.h, whose rows and columns count from 0 on the whole screen.

use super::console::{self, Area, Place, Scroll};
use crate::process::*;

fn place(p: &mut Process, column: i32, row: i32) -> Option<Place> {
    console::screen(p).place(column.saturating_add(1), row.saturating_add(1))
}

/// What does not fit on the row is lost.
fn put(p: &mut Process, text: &[u8], attribute: u8, column: i32, row: i32) {
    if let Some(first) = place(p, column, row) {
        let last = Place {
            row: first.row,
            ..console::screen(p).last
        };
        let cells = text
            .iter()
            .map(|&code| u16::from_le_bytes([code, attribute]));
        console::write_cells(p, Area { first, last }, &cells.collect::<Vec<_>>());
    }
}

routines! {
    fn ScreenMode(p) -> Int {
        p.pc.video_mode().into()
    }

    fn ScreenRows(p) -> Int {
        i32::from(console::screen(p).last.row) + 1
    }

    fn ScreenCols(p) -> Int {
        i32::from(console::screen(p).last.column) + 1
    }

    fn ScreenClear(p) {
        let screen = console::screen(p);
        console::scroll(p, screen, Scroll::Clear);
    }

    fn ScreenSetCursor(p, row: Int, column: Int) {
        if let Some(place) = place(p, column, row) {
            console::move_to(p, place);
        }
    }

    fn ScreenGetCursor(p, row: Ptr, column: Ptr) {
        let cursor = console::cursor(p);
        p.set::<Int>(row, cursor.row.into());
        p.set::<Int>(column, cursor.column.into());
    }

    fn ScreenPutChar(p, code: Byte, attribute: Byte, column: Int, row: Int) {
        put(p, &[code], attribute, column, row);
    }

    fn ScreenPutString(p, text: Ptr, attribute: Byte, column: Int, row: Int) {
        let text = p.string(text);
        put(p, &text, attribute, column, row);
    }
}
