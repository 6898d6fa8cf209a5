//! All of video memory as a picture, with the frame's writes and the visible window on top.

use super::canvas::{Area, UNBROKEN_SPACE, ink, mix};
use super::command::Act;
use super::facts::Fact;
use super::moment::Moment;
use super::outlines::{NEXT, outlines};
use super::pixel::{self, Pixel};
use super::sheet::{Button, Sheet, Target};
use super::surface::Surface;
use super::view::{MemoryView, Overlay, Picture, Place, View};
use crate::pc::Mark;
use crate::vga::PLANES;

const STRIP_GAP: i32 = 4;
/// For one write to a byte, two, and more.
const HEAT: [(u32, &str); 3] = [(0x30_78FF, "1"), (0x40_E890, "2"), (0xFF_E840, "3+")];
/// From the start of the frame to its end.
const TIME: [u32; 5] = [0x90_50FF, 0x30_A0FF, 0x40_E890, 0xFF_E840, 0xFF_9030];
/// How much of a written pixel's colour is the overlay's, in 256ths.
const TINT: u32 = 120;
/// The colour that stands for a scan line.
pub(super) fn time_colour(moment: &Moment, line: usize) -> u32 {
    let steps = (TIME.len() - 1) * 256;
    let at = moment.lines_into_frame(line) * steps / moment.vga.timing().total_lines;
    mix(TIME[at / 256], TIME[at / 256 + 1], at as u32 % 256)
}

fn tinted(moment: &Moment, pixel: &Pixel, overlay: Overlay) -> u32 {
    let stamp = pixel::last_write(moment, pixel.bytes);
    let stamp = stamp.filter(|it| moment.has(it.origin));
    let (tint, share) = match (overlay, stamp) {
        (Overlay::Plain, _) | (_, None) => return pixel.rgb,
        (Overlay::Heat, Some(stamp)) if stamp.is_late => (ink::BAD, 220),
        (Overlay::Heat, Some(stamp)) => {
            (HEAT[usize::from(stamp.count).min(HEAT.len()) - 1].0, TINT)
        }
        (Overlay::Beam, Some(stamp)) => (time_colour(moment, stamp.origin.line.into()), 190),
    };
    mix(pixel.rgb, tint, share)
}

pub(super) fn draw(sheet: &mut Sheet, moment: &Moment, view: &View, planes: MemoryView) {
    let surface = Surface::new(moment.vga, planes);
    draw_choices(sheet, view.overlay, planes);
    let mut outlines = outlines(moment);
    if surface.size != moment.vga.surface_size() {
        outlines.clear();
    }
    let mut room = sheet.room;
    let has_next = outlines.iter().any(|it| it.0.label == NEXT);
    let legend = legend(&outlines, view.overlay);
    // The picture must not change its size as the next window comes and goes.
    let mut longest = legend.clone();
    if !has_next {
        longest[1]
            .parts
            .insert(1.min(legend[1].parts.len()), (0, format!("{NEXT}, ")));
    }
    let lines = longest
        .iter()
        .map(|it| it.wrapped(sheet.characters_across().max(1)).len());
    let lines = lines.sum::<usize>().max(2) as i32;
    room.take_bottom(lines * sheet.canvas.line_height + sheet.scaled(4));

    let strips = surface.strips(room, sheet.scaled(STRIP_GAP));
    for strip in &strips {
        let area = strip.area;
        let columns: Vec<usize> = (0..area.width).map(|x| strip.column(x)).collect();
        for y in (0..area.height).filter(|&y| strip.row(y) < surface.size.1) {
            let pixels = surface.pixels(strip.row(y), columns.iter().copied());
            let row = Area::new(area.x, area.y + y, area.width, 1);
            sheet.canvas.paint(row, |x, _, _| {
                tinted(moment, &pixels[x as usize], view.overlay)
            });
        }
        sheet.target(area, Target::Picture(*strip));
        // Drawn last to first, so that the window is on top.
        for (mark, colour) in outlines.iter().rev() {
            if let Some(area) = strip.cover([mark.x, mark.y, mark.width, mark.height]) {
                sheet.canvas.outline(area, *colour);
                if *colour == ink::VALUE {
                    sheet
                        .canvas
                        .outline(area.inset(sheet.scaled(1), sheet.scaled(1)), *colour);
                }
            }
        }
        let pointed = view.place().and_then(|it| place_in_memory(moment, it));
        if let Some(area) = pointed.and_then(|it| strip.pixel(it)) {
            pixel::ring(sheet, area);
        }
    }
    sheet.take(strips[0].area.height + sheet.scaled(4));
    sheet.facts(&legend);
}

/// Where a pixel of the screen is in memory. One of memory stays where it is.
pub(super) fn place_in_memory(moment: &Moment, place: Place) -> Option<Place> {
    if place.picture != Picture::Screen {
        return Some(place);
    }
    let line = place.y * moment.vga.lines_per_pixel_row();
    let (left, top) = moment.vga.surface_place(*moment.record.sources.get(line)?);
    let (x, width) = (left + place.x, moment.vga.surface_size().0);
    Some(Place {
        picture: Picture::Memory(MemoryView::Picture),
        x: x % width,
        y: top + x / width,
    })
}

fn draw_choices(sheet: &mut Sheet, overlay: Overlay, planes: MemoryView) {
    let all = Button::new(
        "All",
        Act::View(MemoryView::Picture).into(),
        "Show the four planes together (F7)",
    );
    let plane = |plane: usize| {
        let (view, hint) = (
            MemoryView::Plane(plane),
            format!("Show plane {plane} alone (F7)"),
        );
        Button::new(plane.to_string(), Act::View(view).into(), hint).on(planes == view)
    };
    let overlays = [
        (
            Overlay::Heat,
            "Heat",
            "Tint what this frame wrote, by how often",
        ),
        (
            Overlay::Beam,
            "Beam",
            "Tint what this frame wrote, by where the beam was: the colours are those beside the screen",
        ),
    ];
    let overlays = overlays.map(|(it, label, hint)| {
        let act = Act::Overlay(if overlay == it { Overlay::Plain } else { it });
        Button::new(label, act.into(), hint).on(overlay == it)
    });
    let all = all.on(planes == MemoryView::Picture);
    sheet.buttons(
        [all]
            .into_iter()
            .chain((0..PLANES).map(plane))
            .chain(overlays),
    );
    sheet.skip(2);
}

fn legend(outlines: &[(Mark, u32)], overlay: Overlay) -> Vec<Fact> {
    let writes = match overlay {
        Overlay::Plain => Fact::new(""),
        Overlay::Heat => {
            let key = Fact::new("").aside("Writes this frame:");
            let key = HEAT.iter().fold(key, |key, (colour, count)| {
                key.inked(mix(*colour, ink::VALUE, 60), format_args!(" {count}"))
            });
            key.inked(ink::BAD, " late")
        }
        Overlay::Beam => Fact::new("")
            .aside("Written ")
            .inked(TIME[0], "first")
            .aside(" to ")
            .inked(TIME[4], "last"),
    };
    let mut marks = Fact::new("");
    for (place, (mark, colour)) in outlines.iter().enumerate() {
        let is_alike = |other: &&(Mark, u32)| other.0.label == mark.label;
        if outlines[..place].iter().find(is_alike).is_none() {
            marks = marks.aside(if place == 0 { "" } else { ", " }).inked(
                *colour,
                mark.label.replace(' ', &UNBROKEN_SPACE.to_string()),
            );
        }
    }
    vec![writes, marks]
}
