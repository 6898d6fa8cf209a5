//! The frame's accesses in order, each with what it means and who made it.

use super::breaks::offer_break;
use super::canvas::{Area, ink};
use super::command::Act;
use super::facts::{Fact, counted, cut, grouped};
use super::moment::Moment;
use super::pixel;
use super::sheet::{Button, Rows, Sheet};
use super::view::{Pane, View};
use super::wording::{Kind, Row, describe};
use crate::pc::breaks::Break;
use crate::pc::log_entry::{Entry, Event};

/// A row that has less room than this, in characters, takes two lines.
const ONE_LINE: usize = 66;
/// The widths of a row's first columns.
const PLACE_WIDTH: usize = 8;
const WHAT_WIDTH: usize = 22;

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

pub(super) fn draw(sheet: &mut Sheet, moment: &Moment, view: &mut View) {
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
    sheet.facts(&[tally(moment, rows.len())]);

    let lines = if sheet.characters_across() < ONE_LINE {
        2
    } else {
        1
    };
    let meaning = if lines == 1 { "meaning" } else { "" };
    let titles = format!(
        "{:PLACE_WIDTH$}{:WHAT_WIDTH$}{meaning}",
        "line", "access and value"
    );
    sheet.titles(&titles, "author");

    let marked = marked_row(moment, view);
    let reveals = std::mem::take(&mut view.reveals_mark);
    let list = Rows {
        count: rows.len(),
        height: lines * sheet.canvas.line_height,
        revealed: marked
            .filter(|_| reveals)
            .and_then(|row| rows.binary_search(&row).ok()),
    };
    let scroll = &mut view.scrolls[Pane::Log as usize];
    scroll.follows_end.get_or_insert(true);
    sheet.rows(Pane::Log, scroll, list, |sheet, place, area| {
        let row = rows[place];
        draw_row(
            sheet,
            area,
            moment,
            &moment.record.log[row],
            marked == Some(row),
        );
    });
}

/// The row of the write that was asked for, or else of the one that made the pixel pointed at.
fn marked_row(moment: &Moment, view: &View) -> Option<usize> {
    let pointed = view.place().and_then(|place| pixel::write(moment, place));
    let mut writes = view.traced.into_iter().chain(pointed);
    writes
        .find(|it| moment.has(it.origin))
        .map(|it| it.row as usize)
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
