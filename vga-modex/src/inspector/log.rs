//! The frame's accesses in order, each with what it means and who made it.

use super::canvas::{Area, ink};
use super::command::Act;
use super::facts::{Fact, counted, grouped};
use super::moment::Moment;
use super::names;
use super::sheet::{Button, Sheet, Target};
use super::view::{Pane, View};
use crate::pc::breaks::Break;
use crate::pc::frame_record::{Effect, Entry, Event, Run};
use crate::pc::recorder::{is_drawing, is_status};
use crate::pc::{PIT_HZ, port as system};
use crate::vga::{Unit, attribute, graphics, port};

/// A row that has less room than this, in characters, takes two lines.
const ONE_LINE: usize = 66;
/// The widths of a row's first columns.
const PLACE_WIDTH: usize = 8;
const WHAT_WIDTH: usize = 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Display,
    Drawing,
    Memory,
    Colour,
    Poll,
    System,
}

impl Kind {
    /// Each with its name and what it covers.
    #[rustfmt::skip]
    const ALL: [(Self, &str, &str); 6] = [
        (Self::Display, "Display", "the registers that steer the beam: flips, scrolling and modes"),
        (Self::Drawing, "Masks", "the registers that steer reads and writes: the map mask and the write mode"),
        (Self::Memory, "Memory", "reads and writes of video memory"),
        (Self::Colour, "DAC", "the palette's ports"),
        (Self::Poll, "Polls", "reads of the status port, which wait for the beam"),
        (Self::System, "System", "interrupts, the timer, the keyboard and sound"),
    ];

    pub fn of(event: Event) -> Self {
        match event {
            Event::Memory(_) | Event::Direct { .. } => Self::Memory,
            _ if is_drawing(event) => Self::Drawing,
            Event::Read { port, .. } if is_status(port) => Self::Poll,
            Event::Write { port, .. } | Event::Read { port, .. } => match port {
                port::PEL_MASK..=port::DAC_DATA => Self::Colour,
                _ if port::ALL.contains(&port) => Self::Display,
                _ => Self::System,
            },
            Event::Interrupt(_) => Self::System,
        }
    }

    pub fn colour(self) -> u32 {
        match self {
            Self::Display => 0xFF_E066,
            Self::Drawing => 0x6F_DCC4,
            Self::Memory => 0xC4_CCE0,
            Self::Colour => 0xFF_8FE0,
            Self::Poll => 0xA0_B878,
            Self::System => 0xB0_A0FF,
        }
    }
}

/// An entry in words.
pub(super) struct Row {
    /// The port, or `mem`.
    pub place: String,
    pub what: String,
    pub meaning: String,
    pub is_late: bool,
}

pub(super) fn describe(moment: &Moment, entry: &Entry) -> Row {
    let row = |place: String, what: String, meaning: String| Row {
        place,
        what,
        meaning,
        is_late: matches!(
            entry.event,
            Event::Memory(Run { late: 1.., .. }) | Event::Direct { late: 1.., .. }
        ),
    };
    match entry.event {
        Event::Write {
            port,
            value,
            effect,
        } => {
            let name = match effect.register() {
                Some((unit, index)) => names::register_name(unit, index).unwrap_or("no register"),
                None => names::port_name(port, false),
            };
            let meaning = meaning(moment, port, value, effect);
            row(format!("{port:X}"), format!("{name} {value:02X}"), meaning)
        }
        Event::Read { port, value, count } => {
            let what = format!("{} {value:02X}", names::port_name(port, true));
            let meaning = match count {
                1 => "read".into(),
                _ => format!("{} to line {}", counted(count, "read"), entry.last_line),
            };
            row(format!("{port:X}"), what, meaning)
        }
        Event::Memory(run) => {
            let mut what = names::range(run.low, run.high);
            if run.reads + run.writes == 1 && run.copies == 0 {
                what += &format!(" {:02X}", run.value);
            }
            row("mem".into(), what, accesses(run))
        }
        Event::Direct { bytes, .. } => row(
            "mem".into(),
            "without the bus".into(),
            counted(bytes, "byte"),
        ),
        Event::Interrupt(number) => {
            let what = names::interrupt_name(number).into();
            row("irq".into(), what, format!("INT {number:02X}h"))
        }
    }
}

fn accesses(run: Run) -> String {
    let counts = [
        (run.writes - run.copies, "write"),
        (run.copies, "latch copy"),
        (run.reads.saturating_sub(run.copies), "read"),
    ];
    let counts = counts.into_iter().filter(|(count, _)| *count > 0);
    let mut words = Vec::from_iter(counts.map(|(count, thing)| counted(count, thing)));
    words.extend((run.late > 0).then(|| "late".into()));
    words.join(", ")
}

fn meaning(moment: &Moment, port: u16, value: u8, effect: Effect) -> String {
    match effect {
        Effect::StartAddress(_, address) => format!("{} {address:04X}h", movement(moment, address)),
        Effect::Register(Unit::Graphics, graphics::MODE) => match value & graphics::WRITE_MODE {
            graphics::WRITE_LATCHES => "mode 1: latches".into(),
            mode => format!("write mode {mode}"),
        },
        Effect::Register(Unit::Attribute, index) if index < attribute::MODE_CONTROL => {
            format!("colour {index}")
        }
        Effect::Register(unit, index) => names::fields(unit, index, value),
        Effect::Colour(entry, component) => {
            let component = ["red", "green", "blue"][usize::from(component)];
            format!("{component} of colour {entry}")
        }
        Effect::Divisor(divisor) => {
            format!(
                "divisor {divisor}: {:.2} Hz",
                f64::from(PIT_HZ) / f64::from(divisor)
            )
        }
        Effect::Other => match (port, names::indexed_unit(port)) {
            (_, Some(unit)) => {
                let index = if unit == Unit::Attribute {
                    value & !attribute::DISPLAY_ON
                } else {
                    value
                };
                let name = names::register_name(unit, index);
                format!("selects {}", name.unwrap_or("no register"))
            }
            (port::DAC_WRITE_INDEX | port::DAC_READ_INDEX, _) => format!("from colour {value}"),
            (system::PIC_COMMAND, _) if value == system::END_OF_INTERRUPT => {
                "end of interrupt".into()
            }
            _ => String::new(),
        },
    }
}

/// A flip shows none of the memory that was on the screen.
pub(super) fn movement(moment: &Moment, address: u16) -> &'static str {
    let (record, distance) = (moment.record, address.wrapping_sub(moment.record.start));
    let upper = record.sources.iter().take(moment.vga.timing().split_line);
    let shown = upper
        .last()
        .map_or(0, |last| last.counter.wrapping_sub(record.start));
    match distance.min(distance.wrapping_neg()) {
        0 => "stays at",
        distance if distance > shown => "flips to",
        _ => "scrolls to",
    }
}

fn line_of(moment: &Moment, entry: &Entry) -> String {
    let Row {
        place,
        what,
        meaning,
        ..
    } = describe(moment, entry);
    let (line, author) = (entry.origin.line, moment.author(entry.origin));
    format!("{line:3} {place:>3} {what:WHAT_WIDTH$} {meaning:20} {author}")
}

/// The numbers of the rows that pass the filters.
fn chosen(moment: &Moment, view: &View) -> Vec<usize> {
    let passes = |entry: &Entry| {
        !view.hidden_kinds.contains(&Kind::of(entry.event))
            && (view.filter.is_empty()
                || line_of(moment, entry).to_lowercase().contains(&view.filter))
    };
    let log = &moment.record.log;
    (0..log.len()).filter(|&row| passes(&log[row])).collect()
}

/// Accounts for every row.
fn tally(moment: &Moment, shown: usize) -> Fact {
    let (rows, unlisted) = (moment.record.log.len() as u64, moment.record.unlisted);
    let mut tally = Fact::new("").aside(counted(rows, "row"));
    if rows > shown as u64 {
        let hidden = grouped(rows - shown as u64);
        tally = tally.inked(ink::WARNING, format_args!(", {hidden} filtered out"));
    }
    if unlisted > 0 {
        let more = format!(
            ", and {} more accesses counted but not listed",
            grouped(unlisted)
        );
        tally = tally.inked(ink::WARNING, more);
    }
    tally
}

pub(super) fn answer(moment: &Moment, view: &View) -> Vec<Fact> {
    let rows = chosen(moment, view);
    let line = |&row: &usize| Fact::new("").say(line_of(moment, &moment.record.log[row]));
    rows.iter()
        .map(line)
        .chain([tally(moment, rows.len())])
        .collect()
}

pub(super) fn draw(sheet: &mut Sheet, moment: &Moment, view: &mut View, marked: Option<usize>) {
    let kinds = Kind::ALL.map(|(kind, name, covers)| {
        let is_hidden = view.hidden_kinds.contains(&kind);
        let hint = format!("{} {covers}", if is_hidden { "Show" } else { "Hide" });
        let colour = if is_hidden {
            ink::DISABLED
        } else {
            kind.colour()
        };
        Button::new(name, Act::ToggleKind(kind).into(), hint).coloured(colour)
    });
    let filter = match view.filter.as_str() {
        "" => Button::new(
            "Find",
            Act::Type("filter ").into(),
            "Show only the rows with some text",
        ),
        text => Button::new(
            text,
            Act::Filter(String::new()).into(),
            "Show the other rows again",
        )
        .noting("x")
        .on(true),
    };
    sheet.buttons(kinds.into_iter().chain([filter]));
    let rows = chosen(moment, view);
    let mut tally = tally(moment, rows.len());
    tally.parts.insert(
        0,
        (
            ink::FAINT,
            "Scan line, port, value, meaning, author: ".into(),
        ),
    );
    sheet.facts(&[tally]);
    sheet.skip(2);

    let lines = if sheet.characters_across() < ONE_LINE {
        2
    } else {
        1
    };
    let height = lines * sheet.canvas.line_height;
    let scroll = &mut view.scrolls[Pane::Log as usize];
    scroll.follows_end.get_or_insert(true);
    scroll.set_limit(rows.len() as i32 * height - sheet.room.height);
    let (first, fitting) = (scroll.offset() / height, sheet.room.height / height + 2);
    sheet.scrolling(Pane::Log, scroll, |sheet| {
        let all = sheet.take(rows.len() as i32 * height);
        for (&row, place) in rows
            .iter()
            .zip(0..)
            .skip(first as usize)
            .take(fitting as usize)
        {
            let area = Area::new(all.x, all.y + place * height, all.width, height);
            draw_row(
                sheet,
                area,
                moment,
                &moment.record.log[row],
                marked == Some(row),
            );
        }
    });
}

fn break_for(event: Event) -> Option<Break> {
    Some(match event {
        Event::Write { port, effect, .. } => match effect.register() {
            Some((unit, index)) => Break::Register(unit, index),
            None => Break::PortWrite(port),
        },
        Event::Read { port, .. } => Break::PortRead(port),
        Event::Memory(run) if run.writes == 0 => Break::Read(run.low, run.high),
        Event::Memory(run) => Break::Write(run.low, run.high),
        Event::Direct { .. } | Event::Interrupt(_) => return None,
    })
}

/// Sets a break, or clears it.
pub(super) fn break_button(moment: &Moment, it: Break, hint: &str) -> Button {
    let is_set = moment.breaks().contains(&it);
    let act = if is_set {
        Act::Unbreak(Some(it))
    } else {
        Act::Break(it)
    };
    Button::new("Break", act.into(), hint).on(is_set)
}

/// Makes an area set a break or clear it, and shades it to match.
pub(super) fn offer_break(sheet: &mut Sheet, area: Area, moment: &Moment, it: Break, about: &str) {
    let Button { command, is_on, .. } = break_button(moment, it, "");
    let verb = if is_on { "clear" } else { "set" };
    let hint = format!(
        "{about}  Click to {verb} a break on {}.",
        names::break_name(it)
    );
    if sheet.target(area, Target::Button(command, hint)) {
        sheet.canvas.fill(area, ink::RAISED);
    }
    if is_on {
        let dot = Area::new(
            area.x - sheet.scaled(7),
            area.y,
            sheet.scaled(5),
            area.height,
        );
        sheet.canvas.plate(dot.inset(0, sheet.scaled(2)), ink::BAD);
    }
}

fn draw_row(sheet: &mut Sheet, area: Area, moment: &Moment, entry: &Entry, is_marked: bool) {
    let (row, author) = (describe(moment, entry), moment.author(entry.origin));
    if is_marked {
        sheet.canvas.fill(area, ink::HOVERED);
    }
    if let Some(it) = break_for(entry.event) {
        let about = format!("{}: {}, by {author}.", row.what, row.meaning);
        offer_break(sheet, area, moment, it, &about);
    }
    let (across, canvas) = (sheet.characters_across(), &mut *sheet.canvas);
    let (width, kind) = (canvas.character_width, Kind::of(entry.event));
    let column = |characters: usize| area.x + characters as i32 * width;
    let place = format!("{:3} {:>3}", entry.origin.line, row.place);
    canvas.text(area.x, area.y, &place, ink::FAINT);
    canvas.text(column(PLACE_WIDTH), area.y, &row.what, kind.colour());

    let author = format!("{author:#}");
    let author_start = across.saturating_sub(author.chars().count());
    let (start, end, y) = match area.height > canvas.line_height {
        true => (PLACE_WIDTH, across, area.y + canvas.line_height),
        false => (
            PLACE_WIDTH + WHAT_WIDTH.max(row.what.len() + 1),
            author_start.saturating_sub(1),
            area.y,
        ),
    };
    let colour = if row.is_late { ink::BAD } else { ink::TEXT };
    canvas.text(
        column(start),
        y,
        &cut(&row.meaning, end.saturating_sub(start)),
        colour,
    );
    let author_start = author_start.max(PLACE_WIDTH + row.what.len() + 1);
    canvas.text(column(author_start), area.y, &author, ink::AUTHOR);
}

/// Ends in two dots if it is too long.
pub(super) fn cut(text: &str, room: usize) -> String {
    match text.chars().count() > room {
        true => text
            .chars()
            .take(room.saturating_sub(2))
            .chain("..".chars().take(room))
            .collect(),
        false => text.into(),
    }
}
