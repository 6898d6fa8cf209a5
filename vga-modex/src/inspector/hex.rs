//! Video memory as numbers: for each plane address, the bytes of its four planes.

use super::breaks::offer_break;
use super::canvas::{Area, ink};
use super::facts::Fact;
use super::moment::Moment;
use super::pixel;
use super::sheet::{Rows, Sheet};
use super::view::{Pane, View};
use crate::pc::breaks::Break;
use crate::vga::{Bytes, PLANE_BYTES, PLANES};

/// Widths in characters: of a row's address, of a byte, and of an address's bytes.
const ADDRESS_WIDTH: usize = 6;
const BYTE_WIDTH: usize = 3;
const GROUP_WIDTH: usize = PLANES * BYTE_WIDTH + 2;

/// It scrolls to each new pixel that is pointed at.
pub(super) fn draw(sheet: &mut Sheet, moment: &Moment, view: &mut View) {
    let groups = sheet.characters_across().saturating_sub(ADDRESS_WIDTH) / GROUP_WIDTH;
    let groups = 1 << groups.max(1).ilog2();
    let key = Fact::new("").aside("Planes 0 to 3 at each address. ");
    sheet.facts(&[key.inked(ink::HEADING, "Written this frame.")]);
    let titles = (0..groups).map(|group| format!("+{group:<0$X}", GROUP_WIDTH - 1));
    sheet.titles(
        &format!("{:ADDRESS_WIDTH$}{}", "", String::from_iter(titles)),
        "",
    );

    let pointed = view.place().and_then(|place| pixel::find(moment, place));
    let pointed = pointed.map(|pixel| pixel.bytes);
    let is_new = std::mem::replace(&mut view.in_hex, pointed) != pointed;
    let rows = Rows {
        count: PLANE_BYTES / groups,
        height: sheet.canvas.line_height,
        revealed: pointed
            .filter(|_| is_new)
            .map(|it| usize::from(it.address) / groups),
    };
    let scroll = &mut view.scrolls[Pane::Hex as usize];
    sheet.rows(Pane::Hex, scroll, rows, |sheet, row, area| {
        let (first, width) = (row * groups, sheet.canvas.character_width);
        sheet
            .canvas
            .text(area.x, area.y, &format!("{first:04X}"), ink::FAINT);
        for place in 0..groups * PLANES {
            let column = ADDRESS_WIDTH + place / PLANES * GROUP_WIDTH + place % PLANES * BYTE_WIDTH;
            let cell = Area::new(
                area.x + column as i32 * width,
                area.y,
                2 * width,
                area.height,
            );
            draw_byte(sheet, cell, moment, first * PLANES + place, pointed);
        }
    });
}

fn draw_byte(sheet: &mut Sheet, cell: Area, moment: &Moment, index: usize, pointed: Option<Bytes>) {
    let (byte, value) = (Bytes::at(index), moment.vga.memory()[index]);
    let write = pixel::last_write(moment, byte);
    let about = format!("{}.", pixel::write_fact(moment, "Written", write));
    offer_break(sheet, cell, moment, Break::Pixel(byte), &about);
    if pointed.is_some_and(|it| it.meet(byte)) {
        sheet
            .canvas
            .outline(cell.inset(-sheet.scaled(2), 0), ink::VALUE);
    }
    let colour = match write {
        Some(write) if moment.has(write.origin) => ink::HEADING,
        _ if value == 0 => ink::DISABLED,
        _ => ink::TEXT,
    };
    sheet
        .canvas
        .text(cell.x, cell.y, &format!("{value:02X}"), colour);
}
