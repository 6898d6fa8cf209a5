//! The picture within the whole frame, with the beam and what happened where it was.

use super::canvas::{Area, ink, mix};
use super::facts::Fact;
use super::memory::time_colour;
use super::moment::Moment;
use super::pixel::{self, Pixel};
use super::sheet::{Sheet, Target, share};
use super::view::{Overlay, Picture, Projection, View};
use super::wording::{Kind, sentence};
use crate::vga::Source;

/// The room for the blanking to the right of the picture and below it, and for the memory writes.
const RIGHT_BLANK: i32 = 32;
const LOWER_BLANK: i32 = 20;
const GRAPH_WIDTH: i32 = 36;
/// How near the pointer must come to a dot to read it.
const DOT_REACH: i32 = 3;
const PICTURE_WIDTH: i32 = 320;
/// How far the lines that the beam has yet to draw are darkened, in 256ths.
const UNDRAWN_SHADE: u32 = 130;

/// A scan line as the beam drew it, or as it will if nothing changes.
pub(super) struct ScreenLine {
    source: Source,
    values: Vec<u8>,
    rgb: Vec<u32>,
    drawn_on: Option<usize>,
}

impl ScreenLine {
    pub fn new(moment: &Moment, line: usize) -> Option<Self> {
        let (vga, source) = (moment.vga, *moment.record.sources.get(line)?);
        let frame = (moment.beam.and(vga.unfinished_frame())).unwrap_or(vga.frame());
        let drawn_on =
            Some(line).filter(|&it| it < moment.lines_drawn().min(frame.scan_lines().len()));
        let (values, rgb) = if drawn_on.is_some() {
            let drawn = frame.scan_line(line);
            let mut rgb = vec![0; drawn.pixels.len()];
            drawn.write_rgb(&mut rgb);
            (drawn.pixels.to_vec(), rgb)
        } else {
            let (mut values, colours) = (vec![0; vga.screen_size().0], vga.colours());
            vga.scan(source, &mut values);
            let rgb = values.iter().map(|&it| colours[usize::from(it)]).collect();
            (values, rgb)
        };
        Some(Self {
            source,
            values,
            rgb,
            drawn_on,
        })
    }

    pub fn pixels(&self, moment: &Moment) -> Vec<Pixel> {
        let locate = moment.vga.pixel_locator();
        let pixel = |x| Pixel {
            bytes: locate(self.source, x),
            value: self.values[x],
            rgb: self.rgb[x],
            has_colour: true,
            drawn_on: self.drawn_on,
        };
        (0..self.values.len()).map(pixel).collect()
    }
}

/// Where the beam's places are on the canvas. Blanking is not to scale.
struct Raster<'a> {
    moment: &'a Moment<'a>,
    picture: Area,
    whole: Area,
}

impl Raster<'_> {
    fn y(&self, line: usize) -> i32 {
        let timing = self.moment.vga.timing();
        let lines = [line, timing.display_lines, timing.total_lines];
        self.whole.y + along(lines, self.picture.height, self.whole.height)
    }

    fn x(&self, character: usize) -> i32 {
        let timing = self.moment.vga.timing();
        let total = timing.display_characters as u64 * timing.line_ns / timing.display_ns;
        let characters = [character, timing.display_characters, total as usize];
        self.whole.x + along(characters, self.picture.width, self.whole.width)
    }
}

fn along(counts: [usize; 3], shown_length: i32, length: i32) -> i32 {
    let [at, shown, total] = counts.map(|count| count as i32);
    match at < shown {
        true => share(shown_length, at, shown),
        false => shown_length + share(length - shown_length, at.min(total) - shown, total - shown),
    }
}

/// The picture is made as large as leaves `spare` of the room's height, and never tiny.
pub(super) fn draw(sheet: &mut Sheet, moment: &Moment, view: &View, spare: i32) {
    let (blank, graph) = (sheet.scaled(RIGHT_BLANK), sheet.scaled(GRAPH_WIDTH));
    let tallest = sheet.room.height - spare - sheet.scaled(LOWER_BLANK);
    let width = (tallest * 4 / 3).max(sheet.scaled(PICTURE_WIDTH));
    let width = width.min(sheet.room.width - blank - graph);
    // A whole number of the canvas's pixels to each of the picture's looks best.
    let even = width - width % PICTURE_WIDTH;
    let width = if 4 * even >= 3 * width { even } else { width };
    let mut room = sheet.take(width * 3 / 4 + sheet.scaled(LOWER_BLANK));
    let raster = Raster {
        moment,
        picture: Area::new(room.x, room.y, width, width * 3 / 4),
        whole: room.take_left(width + blank),
    };
    draw_blanking(sheet, &raster);
    draw_picture(sheet, &raster, view);
    room.take_left(sheet.scaled(3));
    room.width = room.width.min(2 * graph);
    draw_writes(sheet, &raster, room);
    draw_events(sheet, &raster, view);
    sheet.skip(2);
    sheet.facts(&[Fact::new("").aside("Dots: port accesses. Bars: writes to memory.")]);
    sheet.skip(2);
}

fn draw_blanking(sheet: &mut Sheet, raster: &Raster) {
    let (whole, timing) = (raster.whole, raster.moment.vga.timing());
    sheet.canvas.fill(whole, ink::BACKGROUND);
    let top = raster.y(timing.retrace_start);
    let height = (raster.y(timing.retrace_end) - top).max(1);
    sheet
        .canvas
        .fill(Area::new(whole.x, top, whole.width, height), ink::HOVERED);
    let (label, below) = (
        "blanking and retrace",
        raster.picture.bottom() + sheet.scaled(2),
    );
    let x = raster.picture.right() - sheet.canvas.text_width(label);
    sheet.canvas.text(x, below, label, ink::FAINT);
}

fn draw_picture(sheet: &mut Sheet, raster: &Raster, view: &View) {
    let (moment, area) = (raster.moment, raster.picture);
    let projection = Projection {
        picture: Picture::Screen,
        area,
        first_row: 0,
        size: moment.vga.screen_size(),
    };
    let shows_late = view.overlay != Overlay::Plain && moment.record.tearing.is_torn();
    let is_late = |pixel: &Pixel| {
        let stamp = pixel::last_write(moment, pixel.bytes);
        stamp.is_some_and(|it| it.is_late && moment.has(it.origin))
    };
    let columns: Vec<usize> = (0..area.width).map(|x| projection.column(x)).collect();
    for y in 0..area.height {
        let line = share(
            moment.record.sources.len() as i32,
            2 * y + 1,
            2 * area.height,
        ) as usize;
        let Some(mut line) = ScreenLine::new(moment, line) else {
            continue;
        };
        if shows_late {
            for (x, _) in line
                .pixels(moment)
                .iter()
                .enumerate()
                .filter(|it| is_late(it.1))
            {
                line.rgb[x] = mix(line.rgb[x], ink::BAD, 150);
            }
        }
        let shade = if line.drawn_on.is_some() {
            0
        } else {
            UNDRAWN_SHADE
        };
        sheet
            .canvas
            .paint(Area::new(area.x, area.y + y, area.width, 1), |x, _, _| {
                mix(
                    line.rgb.get(columns[x as usize]).copied().unwrap_or(0),
                    0,
                    shade,
                )
            });
    }
    sheet.target(area, Target::Picture(projection));
    if let Some(pixel) = view.place().and_then(|it| projection.pixel(it)) {
        pixel::ring(sheet, pixel);
    }
}

/// Beside each scan line, a bar for the memory writes that were made during it.
fn draw_writes(sheet: &mut Sheet, raster: &Raster, area: Area) {
    let writes = &raster.moment.record.line_writes;
    let most = writes.iter().copied().max().unwrap_or(0);
    for line in 0..raster.moment.vga.timing().total_lines {
        let (top, colour) = (raster.y(line), time_colour(raster.moment, line));
        let bar = match writes.get(line) {
            Some(&count) if count > 0 => {
                let length = share(area.width - sheet.scaled(7), count as i32, most as i32);
                length + sheet.scaled(7)
            }
            _ => sheet.scaled(2),
        };
        let height = (raster.y(line + 1) - top).max(1);
        sheet
            .canvas
            .fill(Area::new(area.x, top, bar, height), colour);
    }
}

/// A dot for each port access and interrupt, in the log's colours, and then the beam.
fn draw_events(sheet: &mut Sheet, raster: &Raster, view: &View) {
    let (moment, whole) = (raster.moment, raster.whole);
    let mut pointed = None;
    // The rare kinds go on top, and are larger.
    for (kind, size) in [
        (Kind::Drawing, 2),
        (Kind::Colour, 2),
        (Kind::System, 4),
        (Kind::Display, 5),
    ] {
        let (size, mut last) = (sheet.scaled(size), None);
        let entries = moment
            .record
            .log
            .iter()
            .filter(|it| Kind::of(it.event) == kind);
        for entry in entries.filter(|_| !view.hidden_kinds.contains(&kind)) {
            let x = raster.x(entry.character.into()).min(whole.right() - size);
            let y = raster
                .y(entry.origin.line.into())
                .min(whole.bottom() - size);
            let dot = Area::new(x, y, size, size);
            if last.replace(dot) != Some(dot) {
                sheet.canvas.fill(dot, kind.colour());
            }
            let reach = dot.inset(-sheet.scaled(DOT_REACH), -sheet.scaled(DOT_REACH));
            if sheet.pointer.is_some_and(|at| reach.contains(at)) {
                pointed = Some((reach, entry));
            }
        }
    }
    if let Some((reach, entry)) = pointed {
        let note = format!(
            "Scan line {}: {}.",
            entry.origin.line,
            sentence(moment, entry)
        );
        sheet.note(reach, note);
    }
    if let Some(beam) = moment.beam {
        let (x, y, pen) = (
            raster.x(beam.character),
            raster.y(beam.line),
            sheet.scaled(1),
        );
        sheet
            .canvas
            .fill(Area::new(whole.x, y, whole.width, pen), ink::VALUE);
        sheet.canvas.plate(
            Area::new(x, y, pen, pen).inset(-3 * pen, -3 * pen),
            ink::VALUE,
        );
    }
}
