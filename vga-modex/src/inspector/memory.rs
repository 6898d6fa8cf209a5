//! All of video memory as a picture, with the frame's writes and the visible window on top.

use super::canvas::{Area, UNBROKEN_SPACE, ink, mix};
use super::command::Act;
use super::facts::Fact;
use super::moment::Moment;
use super::pixel::{self, Pixel};
use super::sheet::{Button, Sheet, Target};
use super::view::{MemoryView, Overlay, Picture, Projection, View};
use crate::pc::Mark;
use crate::vga::{Bytes, FONT_PLANE, GLYPH_BYTES, Layout, PLANE_BYTES, PLANES, Source, Vga};

const STRIP_GAP: i32 = 4;
const MAX_STRIPS: i32 = 6;
const MARK_COLOURS: [u32; 9] = [
    0x55_DDFF, 0x66_FF66, 0xFF_66FF, 0xFF_AA33, 0xAA_88FF, 0xFF_FF55, 0x88_AAAA, 0xFF_99AA,
    0xB0_D070,
];
const NEXT: &str = "next";
const NEXT_COLOUR: u32 = 0xFF_E066;
/// For one write to a byte, two, and more.
const HEAT: [(u32, &str); 3] = [(0x30_78FF, "1"), (0x40_E890, "2"), (0xFF_E840, "3+")];
/// From the start of the frame to its end.
const TIME: [u32; 5] = [0x90_50FF, 0x30_A0FF, 0x40_E890, 0xFF_E840, 0xFF_9030];
/// How much of a written pixel's colour is the overlay's, in 256ths.
const TINT: u32 = 120;
/// A text mode's plane 2 is shown as glyphs: this many across, each 32 rows of 8 dots.
const GLYPHS_ACROSS: usize = 32;

/// The colour that stands for a scan line.
pub(super) fn time_colour(moment: &Moment, line: usize) -> u32 {
    let steps = (TIME.len() - 1) * 256;
    let at = moment.lines_into_frame(line) * steps / moment.vga.timing().total_lines;
    mix(TIME[at / 256], TIME[at / 256 + 1], at as u32 % 256)
}

/// Memory laid out as rows of pixels.
pub(super) struct Surface<'a> {
    vga: &'a Vga,
    view: MemoryView,
    size: (usize, usize),
    colours: [u32; 256],
}

impl<'a> Surface<'a> {
    pub fn new(vga: &'a Vga, view: MemoryView) -> Self {
        let row_addresses = vga.surface_row_addresses();
        let rows = PLANE_BYTES / row_addresses;
        let size = match (view, vga.layout()) {
            (MemoryView::Picture, _) => vga.surface_size(),
            (MemoryView::Plane(FONT_PLANE), Layout::Text) => {
                (GLYPHS_ACROSS * 8, PLANE_BYTES / GLYPHS_ACROSS)
            }
            (_, Layout::Packed) if vga.is_planar() => (row_addresses * PLANES, rows),
            (_, Layout::Packed | Layout::Text) => (row_addresses, rows),
            _ => (row_addresses * 8, rows),
        };
        let colours = vga.colours();
        Self {
            vga,
            view,
            size,
            colours,
        }
    }

    /// Nothing, if there is no such row.
    pub fn row(&self, y: usize) -> Vec<Pixel> {
        self.pixels(y, 0..if y < self.size.1 { self.size.0 } else { 0 })
    }

    fn pixels(&self, y: usize, columns: impl Iterator<Item = usize>) -> Vec<Pixel> {
        let MemoryView::Plane(plane) = self.view else {
            let (locate, source) = (self.vga.pixel_locator(), self.vga.surface_source(y));
            let mut values = vec![0; self.size.0];
            self.vga.scan_surface_row(y, &mut values);
            let pixel = |x: usize| Pixel {
                bytes: locate(source, x),
                value: values[x],
                rgb: self.colours[usize::from(values[x])],
                has_colour: true,
                drawn_on: None,
            };
            return columns.map(pixel).collect();
        };
        columns
            .map(|x| self.plane_pixel(plane % PLANES, x, y))
            .collect()
    }

    fn plane_pixel(&self, plane: usize, x: usize, y: usize) -> Pixel {
        let (layout, row_addresses) = (self.vga.layout(), self.vga.surface_row_addresses());
        let is_font = layout == Layout::Text && plane == FONT_PLANE;
        let address = match is_font {
            true => (y / GLYPH_BYTES * GLYPHS_ACROSS + x / 8) * GLYPH_BYTES + y % GLYPH_BYTES,
            false => y * row_addresses + x * row_addresses / self.size.0,
        };
        let index = address % PLANE_BYTES * PLANES + plane;
        let value = self.vga.memory()[index];
        Pixel {
            bytes: Bytes::at(index),
            value,
            rgb: match layout {
                Layout::Packed => self.colours[usize::from(value)],
                Layout::Text if !is_font => u32::from(value) * 0x01_0101,
                _ if value << (x % 8) & 0x80 != 0 => ink::TEXT,
                _ => 0,
            },
            has_colour: layout == Layout::Packed,
            drawn_on: None,
        }
    }

    /// A tall surface is cut into strips that stand side by side, as large as the room allows.
    fn strips(&self, room: Area, gap: i32) -> Vec<Projection> {
        let (width, height) = self.size;
        let rows = |count: i32| height.div_ceil(count as usize).max(1);
        let scale = |count: i32| {
            let across = (room.width - gap * (count - 1)) as f32 / (count as f32 * width as f32);
            across.min(room.height as f32 / rows(count) as f32).max(0.0)
        };
        // A cut has to earn its keep, since it may go through a page.
        let count =
            (2..=MAX_STRIPS).fold(1, |best, count| match scale(count) > 1.25 * scale(best) {
                true => count,
                false => best,
            });
        let [across, down] =
            [width, rows(count)].map(|length| (length as f32 * scale(count)) as i32);
        let strip = |number: i32| Projection {
            picture: Picture::Memory(self.view),
            area: Area::new(room.x + number * (across + gap), room.y, across, down),
            first_row: number as usize * rows(count),
            size: (width, rows(count)),
        };
        (0..count).map(strip).collect()
    }
}

fn tinted(moment: &Moment, pixel: &Pixel, overlay: Overlay) -> u32 {
    let stamp = pixel::last_write(moment, pixel.bytes);
    let stamp = stamp.filter(|it| it.origin.frame == moment.record.number as u32);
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

/// The legend goes above, so that the picture can take all that is left.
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
        let pointed = pointed(moment, view, planes);
        if let Some(area) = pointed.and_then(|(x, y)| strip.cover([x as i32, y as i32, 1, 1])) {
            pixel::ring(sheet, area);
        }
    }
    sheet.take(strips[0].area.height + sheet.scaled(4));
    sheet.facts(&legend);
}

/// Where in memory the pixel is that is pointed at, there or on the screen.
fn pointed(moment: &Moment, view: &View, planes: MemoryView) -> Option<(usize, usize)> {
    let place = view.place()?;
    if place.picture == Picture::Memory(planes) {
        return Some((place.x, place.y));
    }
    let line = place.y * moment.vga.lines_per_pixel_row();
    let (x, y) = moment.vga.surface_place(*moment.record.sources.get(line)?);
    let width = moment.vga.surface_size().0;
    (place.picture == Picture::Screen && planes == MemoryView::Picture)
        .then_some(((x + place.x) % width, y + (x + place.x) / width))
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

/// What the beam is reading, what it will read next and the program's marks, each with its colour.
pub(super) fn outlines(moment: &Moment) -> Vec<(Mark, u32)> {
    let (vga, sources) = (moment.vga, &moment.record.sources);
    let ((width, height), split) = (vga.screen_size(), vga.timing().split_line);
    let upper = (split / vga.lines_per_pixel_row()).min(height);
    let window = |label, source: Option<&Source>, height: usize, colour| {
        let (x, y) = vga.surface_place(*source.filter(|_| height > 0)?);
        let [x, y, width, height] = [x, y, width, height].map(|it| it as i32);
        Some((
            Mark {
                label,
                x,
                y,
                width,
                height,
            },
            colour,
        ))
    };
    let next = sources
        .first()
        .filter(|_| vga.start_address() != moment.record.start);
    let next = next.map(|&source| Source {
        counter: vga.start_address(),
        ..source
    });
    let mut outlines = Vec::from_iter(
        [
            window("visible", sources.first(), upper, ink::VALUE),
            window(
                "below the split",
                sources.get(split),
                height - upper,
                ink::VALUE,
            ),
            window(NEXT, next.as_ref(), upper, NEXT_COLOUR),
        ]
        .into_iter()
        .flatten(),
    );

    let mut labels = Vec::new();
    for mark in &moment.marks {
        if !labels.contains(&mark.label) {
            labels.push(mark.label);
        }
        let number = labels
            .iter()
            .take_while(|&&label| label != mark.label)
            .count();
        outlines.push((*mark, MARK_COLOURS[number % MARK_COLOURS.len()]));
    }
    outlines
}

/// A line for each label.
pub(super) fn answer(moment: &Moment) -> Vec<Fact> {
    let (mut outlines, mut facts) = (outlines(moment), Vec::new());
    while let Some(&(
        Mark {
            label,
            x,
            y,
            width,
            height,
        },
        _,
    )) = outlines.first()
    {
        facts.push(
            match outlines.extract_if(.., |it| it.0.label == label).count() {
                1 => Fact::new(label).say(format_args!("{width}x{height} at {x}, {y}")),
                count => Fact::new(label).say(count),
            },
        );
    }
    facts
}
