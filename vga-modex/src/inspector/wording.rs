//! What kind of thing an access is, and what it means in words.

use super::canvas::ink;
use super::facts::{Fact, counted};
use super::moment::Moment;
use super::names;
use crate::pc::log_entry::{Effect, Entry, Event, Run, is_status};
use crate::pc::{PIT_HZ, port as system};
use crate::vga::{Unit, attribute, graphics, port};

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
    pub const ALL: [(Self, &str, &str); 6] = [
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
            _ if event.is_drawing() => Self::Drawing,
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

/// The same in one piece.
pub(super) fn sentence(moment: &Moment, entry: &Entry) -> Fact {
    let Row {
        place,
        what,
        meaning,
        ..
    } = describe(moment, entry);
    let mut fact = Fact::new("").value(format_args!("{place} {what}"));
    if !meaning.is_empty() {
        fact = fact.say(format_args!(" ({meaning})"));
    }
    fact.say(" by ")
        .inked(ink::AUTHOR, moment.name(entry.origin))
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
        Effect::HalfDivisor => "divisor's low byte".into(),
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
            (system::PIT_CONTROL, _) => timer_control(value),
            (system::PIC_COMMAND, _) if value == system::END_OF_INTERRUPT => {
                "end of interrupt".into()
            }
            _ => String::new(),
        },
    }
}

fn timer_control(word: u8) -> String {
    const READ_BACK: u8 = 3;
    const LATCH: u8 = 0;
    match (word >> 6, word >> 4 & 3, word >> 1 & 7) {
        (READ_BACK, ..) => "read back".into(),
        (channel, LATCH, _) => format!("latches channel {channel}"),
        (channel, _, mode) => format!("channel {channel}, mode {mode}"),
    }
}

/// A flip shows none of the memory that was on the screen.
pub(super) fn movement(moment: &Moment, address: u16) -> &'static str {
    let (record, distance) = (moment.record, address.wrapping_sub(moment.record.start));
    let mut upper = record.sources.iter().take(moment.vga.timing().split_line);
    let shown = upper
        .next_back()
        .map_or(0, |last| last.counter.wrapping_sub(record.start));
    let (row, across) = (
        moment.vga.surface_row_step(),
        moment.vga.timing().display_characters,
    );
    // Pages may stand side by side in a wide row.
    let is_beside = |distance: u16| {
        (across..=row.saturating_sub(across)).contains(&(usize::from(distance) % row))
    };
    match distance.min(distance.wrapping_neg()) {
        0 => "stays at",
        distance if distance > shown || is_beside(distance) => "flips to",
        _ => "scrolls to",
    }
}
