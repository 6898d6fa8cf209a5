//! All that is known of one pixel: where it is kept, what it holds, and who put that there.

use super::breaks::break_button;
use super::canvas::{Area, ink};
use super::command::Act;
use super::facts::{Fact, counted};
use super::moment::Moment;
use super::names;
use super::screen::ScreenLine;
use super::sheet::{Button, Sheet, Target};
use super::surface::Surface;
use super::view::{MemoryView, Picture, Place};
use crate::pc::breaks::Break;
use crate::pc::frame_record::{Setting, Stamp, Way};
use crate::pc::log_entry::{Effect, Event, Origin};
use crate::vga::{Bytes, Layout, PLANES};

/// The loupe shows this many pixels each way from the one in its middle.
const LOUPE_REACH: (i32, i32) = (3, 3);
const LOUPE_CELL: i32 = 11;

pub(super) struct Pixel {
    pub bytes: Bytes,
    /// A colour number, or a byte of one plane.
    pub value: u8,
    pub rgb: u32,
    /// Whether `value` is a colour number.
    pub has_colour: bool,
    /// The scan line on which the beam drew it, if it has.
    pub drawn_on: Option<usize>,
}

/// A row of a picture, or nothing if it has no such row.
fn row(moment: &Moment, picture: Picture, y: usize) -> Vec<Pixel> {
    match picture {
        Picture::Screen => {
            let line = ScreenLine::new(moment, y * moment.vga.lines_per_pixel_row());
            line.map_or(Vec::new(), |line| line.pixels(moment))
        }
        Picture::Memory(view) => Surface::new(moment.vga, view).row(y),
    }
}

pub(super) fn find(moment: &Moment, place: Place) -> Option<Pixel> {
    row(moment, place.picture, place.y).into_iter().nth(place.x)
}

fn latest(stamps: impl Iterator<Item = Stamp>) -> Option<Stamp> {
    let written = stamps.filter(|stamp| stamp.count > 0);
    written.max_by_key(|stamp| (stamp.origin.frame, stamp.row))
}

/// The last write to any of the bytes.
pub(super) fn last_write(moment: &Moment, bytes: Bytes) -> Option<Stamp> {
    let stamps = &moment.record.stamps;
    latest(
        bytes
            .indices()
            .filter_map(|index| stamps.get(index).copied()),
    )
}

/// The write that made the pixel, and any that came too late for the beam to show.
fn writes(moment: &Moment, pixel: &Pixel) -> (Option<Stamp>, Option<Stamp>) {
    let (record, last) = (moment.record, last_write(moment, pixel.bytes));
    let as_shown = |index: usize| {
        let earlier = record.overwritten.iter().find(|it| it.0 as usize == index);
        earlier.map(|it| it.1).or(record.stamps.get(index).copied())
    };
    let is_unseen = |stamp: &Stamp| stamp.is_after_beam && moment.has(stamp.origin);
    match last.filter(|stamp| pixel.drawn_on.is_some() && is_unseen(stamp)) {
        Some(later) => (
            latest(pixel.bytes.indices().filter_map(as_shown)),
            Some(later),
        ),
        None => (last, None),
    }
}

/// The write that made the pixel at a place.
pub(super) fn write(moment: &Moment, place: Place) -> Option<Stamp> {
    writes(moment, &find(moment, place)?).0
}

/// Who set a DAC entry last before the beam drew `line`, if that is known.
fn colour_setter(moment: &Moment, entry: u8, line: Option<usize>) -> Option<Origin> {
    let last = moment.setter(Setting::Colour(entry))?;
    let Some(line) = line.filter(|_| moment.has(last)) else {
        return Some(last);
    };
    let mut log = moment.record.log.iter().rev();
    let setter = log.find(|it| {
        matches!(it.event, Event::Write { effect: Effect::Colour(set, _), .. } if set == entry)
            && moment.lines_into_frame(it.origin.line.into()) < moment.lines_into_frame(line)
    });
    setter.map(|it| it.origin)
}

/// What the pixel is, and then how it came to be.
fn facts(moment: &Moment, place: Place, pixel: &Pixel) -> [Vec<Fact>; 2] {
    let (vga, Place { x, y, .. }) = (moment.vga, place);
    let at = Fact::new("pixel").value(format_args!("{x}, {y}"));
    let at = match (place.picture, pixel.drawn_on) {
        (Picture::Screen, Some(line)) => at.say(format_args!(" on screen, scan line {line}")),
        (Picture::Screen, None) => at.say(" on screen, not yet drawn"),
        (Picture::Memory(MemoryView::Picture), _) => at.say(" of memory"),
        (Picture::Memory(MemoryView::Plane(plane)), _) => at.say(format_args!(" of plane {plane}")),
    };
    let first = pixel.bytes.indices().next().unwrap_or_default();
    let address = Fact::new("address").value(format_args!("{:05X}h", vga.cpu_address(first)));
    let address = address.say(", ").value(names::planes(pixel.bytes.planes));
    let value = Fact::new("value")
        .value(pixel.value)
        .say(format_args!(" ({:02X}h)", pixel.value));
    let mut what = vec![at, address, value];
    if pixel.bytes.planes.count_ones() > 1 {
        let bytes = pixel
            .bytes
            .indices()
            .map(|it| format!("{:02X}", vga.memory()[it]));
        what.push(Fact::new("bytes").value(Vec::from_iter(bytes).join(" ")));
    }

    let (made, later) = writes(moment, pixel);
    let mut how = vec![write_fact(moment, "written", made)];
    if made.is_none() && cfg!(not(target_family = "wasm")) {
        how.push(Fact::new("").aside("MODEX_INSPECT=1 records a program from its start."));
    }
    how.extend(later.map(|it| {
        write_fact(moment, "then", Some(it)).inked(ink::WARNING, ", after the beam had passed")
    }));
    if matches!(vga.layout(), Layout::Planar | Layout::Interleaved) && made.is_some() {
        how.push(
            Fact::new("").aside("That write may have been for another pixel of the same bytes."),
        );
    }
    if pixel.has_colour {
        let entry = vga.dac_entry(pixel.value);
        let [_, red, green, blue] = pixel.rgb.to_be_bytes().map(|level| level >> 2);
        let colour = Fact::new("colour").say(format_args!("DAC {entry}: RGB "));
        what.push(colour.value(format_args!("{red} {green} {blue}")));
        if let Some(origin) = colour_setter(moment, entry, pixel.drawn_on) {
            how.push(moment.credit(Fact::new("DAC set"), Some(origin)));
        }
    }
    [what, how]
}

pub(super) fn write_fact(moment: &Moment, label: &'static str, stamp: Option<Stamp>) -> Fact {
    let fact = moment.credit(Fact::new(label), stamp.map(|it| it.origin));
    let Some(stamp) = stamp else {
        return fact.aside(", if ever");
    };
    let fact = match stamp.way {
        Way::Stored => fact,
        Way::Copied(Some(from)) => {
            let from = moment.vga.cpu_address(usize::from(from) * PLANES);
            fact.say(format_args!(", a latch copy from {from:05X}h"))
        }
        Way::Copied(None) => fact.say(", a latch copy"),
        Way::Cleared => fact.say(", a mode set"),
        Way::Direct => fact.say(", without the bus"),
    };
    match stamp.count {
        1 => fact,
        u8::MAX => fact.aside(" (255 writes or more in that frame)"),
        count => fact.aside(format_args!(" ({} in that frame)", counted(count, "write"))),
    }
}

pub(super) fn answer(moment: &Moment, place: Option<Place>) -> Vec<Fact> {
    match place.and_then(|place| Some((place, find(moment, place)?))) {
        Some((place, pixel)) => facts(moment, place, &pixel).concat(),
        None => vec![Fact::new("").aside(
            "Point at a pixel of the screen or of memory to see who wrote it. Click to keep it.",
        )],
    }
}

pub(super) fn draw(sheet: &mut Sheet, moment: &Moment, place: Option<Place>) {
    let Some((place, pixel)) = place.and_then(|place| Some((place, find(moment, place)?))) else {
        sheet.heading("Pixel");
        return sheet.facts(&answer(moment, None));
    };
    let hint = "Stop the program whenever it writes this pixel";
    let stop = break_button(moment, Break::Pixel(pixel.bytes), hint);
    let hint = "Go to the frame and the row of the log that wrote this pixel";
    sheet.heading_with(
        "Pixel",
        [Button::new("Show write", Act::ShowWrite.into(), hint), stop],
    );
    let [what, how] = facts(moment, place, &pixel);
    let whole = sheet.room;
    let loupe = draw_loupe(sheet, moment, place);
    sheet.room.take_left(loupe.width + sheet.scaled(10));
    sheet.facts(&what);
    let top = sheet.room.y.max(loupe.bottom()) + sheet.scaled(4);
    sheet.room = Area::new(whole.x, top, whole.width, whole.bottom() - top);
    sheet.facts(&how);
}

fn draw_loupe(sheet: &mut Sheet, moment: &Moment, place: Place) -> Area {
    let (corner, cell, (across, down)) = (sheet.room, sheet.scaled(LOUPE_CELL), LOUPE_REACH);
    let whole = Area::new(
        corner.x,
        corner.y,
        (2 * across + 1) * cell,
        (2 * down + 1) * cell,
    );
    let cell_at = |dx: i32, dy: i32| {
        Area::new(
            whole.x + (dx + across) * cell,
            whole.y + (dy + down) * cell,
            cell,
            cell,
        )
    };
    sheet.canvas.fill(whole, ink::BACKGROUND);
    for dy in -down..=down {
        let Some(y) = place.y.checked_add_signed(dy as isize) else {
            continue;
        };
        let pixels = row(moment, place.picture, y);
        for dx in -across..=across {
            if let Some(x) = place.x.checked_add_signed(dx as isize)
                && let Some(pixel) = pixels.get(x)
            {
                sheet.canvas.fill(cell_at(dx, dy), pixel.rgb);
                let act = Act::Point(Place { x, y, ..place });
                sheet.target(
                    cell_at(dx, dy),
                    Target::Button(act.into(), format!("Point at {x}, {y}")),
                );
            }
        }
    }
    sheet.canvas.outline(whole, ink::HOVERED);
    ring(sheet, cell_at(0, 0));
    whole
}

/// Marks a pixel so that it shows on any colour.
pub(super) fn ring(sheet: &mut Sheet, pixel: Area) {
    for (colour, distance) in [(0, 1), (ink::VALUE, 2), (0, 3)] {
        let distance = -distance * sheet.scaled(1);
        sheet
            .canvas
            .outline(pixel.inset(distance, distance), colour);
    }
}
