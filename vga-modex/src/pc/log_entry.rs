//! A row of a frame's log: an access or an interrupt, with its author and the beam's place.

use crate::vga::{Unit, port};

/// Who did something, and when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    /// A place in the recorder's list of authors.
    pub author: u32,
    /// The retraces before it.
    pub frame: u32,
    pub line: u16,
}

/// A row of the log.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub origin: Origin,
    /// How far along its line the beam was.
    pub character: u16,
    /// Where the beam was at the last of the accesses that the row stands for.
    pub last_line: u16,
    pub event: Event,
}

impl Entry {
    /// Takes in the next entry if that goes on with this one, and says whether it did.
    pub fn join(&mut self, next: Self) -> bool {
        if self.origin.author != next.origin.author {
            return false;
        }
        match (&mut self.event, next.event) {
            (Event::Memory(run), Event::Memory(next)) => run.extend(next),
            (Event::Direct { bytes, .. }, Event::Direct { bytes: more, .. }) => *bytes += more,
            (
                Event::Read { port, value, count },
                Event::Read {
                    port: next_port,
                    value: next_value,
                    ..
                },
            ) if *port == next_port && (*value == next_value || is_status(*port)) => {
                (*value, *count) = (next_value, *count + 1);
            }
            _ => return false,
        }
        self.last_line = next.last_line;
        true
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Event {
    Write {
        port: u16,
        value: u8,
        effect: Effect,
    },
    /// A polling loop is one row, with the last value that it read.
    Read {
        port: u16,
        value: u8,
        count: u32,
    },
    /// One author's unbroken accesses to video memory.
    Memory(Run),
    /// Bytes that changed without the bus, as the BIOS's text does.
    Direct {
        bytes: u32,
        late: u32,
    },
    Interrupt(u8),
}

impl Event {
    /// Whether it reaches video memory, or the two units that steer such accesses.
    pub fn is_drawing(self) -> bool {
        match self {
            Self::Write { port, .. } | Self::Read { port, .. } => matches!(
                port,
                port::SEQUENCER_INDEX
                    | port::SEQUENCER_DATA
                    | port::GRAPHICS_INDEX
                    | port::GRAPHICS_DATA
            ),
            Self::Memory(_) | Self::Direct { .. } => true,
            Self::Interrupt(_) => false,
        }
    }
}

pub(crate) fn is_status(port: u16) -> bool {
    const MONOCHROME_STATUS: u16 = 0x3BA;
    matches!(port, port::INPUT_STATUS_1 | MONOCHROME_STATUS)
}

/// What a port write did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Register(Unit, u8),
    /// One of the two start address registers, and the address that the pair made.
    StartAddress(u8, u16),
    /// A DAC entry, and which of red, green and blue.
    Colour(u8, u8),
    /// The first of the two bytes of the timer's divisor.
    HalfDivisor,
    /// The timer's divisor afterwards.
    Divisor(u32),
    Other,
}

impl Effect {
    pub fn register(self) -> Option<(Unit, u8)> {
        match self {
            Self::Register(unit, index) => Some((unit, index)),
            Self::StartAddress(index, _) => Some((Unit::Crtc, index)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Run {
    pub reads: u32,
    pub writes: u32,
    /// The writes that stored the latches.
    pub copies: u32,
    /// The bytes that it changed behind the beam.
    pub late: u32,
    /// The lowest and highest address written, or with no writes, read.
    pub low: u32,
    pub high: u32,
    /// The last byte.
    pub value: u8,
}

impl Run {
    fn extend(&mut self, next: Self) {
        if self.writes == 0 && next.writes > 0 {
            (self.low, self.high) = (next.low, next.high);
        } else if self.writes == 0 || next.writes > 0 {
            (self.low, self.high) = (self.low.min(next.low), self.high.max(next.high));
        }
        self.reads += next.reads;
        self.writes += next.writes;
        self.copies += next.copies;
        self.late += next.late;
        self.value = next.value;
    }
}
