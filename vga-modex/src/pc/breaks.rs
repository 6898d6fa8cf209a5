//! The accesses at which a watched machine stops and gives its host a turn.

use super::log_entry::{Effect, Entry, Event};
use crate::vga::{Bytes, Unit};

/// The last of a DAC entry's three components.
const BLUE: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Break {
    Register(Unit, u8),
    PortWrite(u16),
    PortRead(u16),
    /// The write that completes a DAC entry.
    Colour(u8),
    /// The first and last physical address.
    Write(u32, u32),
    Read(u32, u32),
    /// A write that reaches these bytes, whatever its address and the map mask.
    Pixel(Bytes),
    /// The write that makes a frame a torn one.
    Tearing,
}

/// What a step runs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    Accesses(u32),
    PortWrite,
}

/// Why the machine has stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    /// The one access, which has been made.
    pub access: Entry,
    /// `None` at the end of a step.
    pub cause: Option<Break>,
}

#[derive(Default)]
pub(crate) struct Breaks {
    pub set: Vec<Break>,
    pub stride: Option<Stride>,
    /// From the access until the host's turn is over.
    pub stop: Option<Stop>,
}

impl Breaks {
    /// Asks for a stop if the access meets a break or ends a step.
    pub fn check(&mut self, access: Entry) {
        let cause = self.set.iter().find(|it| it.is_met_by(access.event));
        let is_step_over = match &mut self.stride {
            Some(Stride::Accesses(left)) => {
                *left = left.saturating_sub(1);
                *left == 0
            }
            Some(Stride::PortWrite) => matches!(access.event, Event::Write { .. }),
            None => false,
        };
        if cause.is_some() || is_step_over {
            self.stop_at(access, cause.copied());
        }
    }

    /// The same for the breaks that depend on what a write did to memory.
    pub fn check_change(&mut self, access: Entry, bytes: Bytes, has_torn: bool) {
        let cause = self.set.iter().find(|it| match it {
            Break::Pixel(watched) => watched.meet(bytes),
            Break::Tearing => has_torn,
            _ => false,
        });
        if let Some(&cause) = cause {
            self.stop_at(access, Some(cause));
        }
    }

    fn stop_at(&mut self, access: Entry, cause: Option<Break>) {
        self.stride = None;
        self.stop.get_or_insert(Stop { access, cause });
    }
}

impl Break {
    fn is_met_by(self, event: Event) -> bool {
        match (self, event) {
            (Self::Register(unit, index), Event::Write { effect, .. }) => {
                effect.register() == Some((unit, index))
            }
            (Self::Colour(entry), Event::Write { effect, .. }) => {
                effect == Effect::Colour(entry, BLUE)
            }
            (Self::PortWrite(watched), Event::Write { port, .. })
            | (Self::PortRead(watched), Event::Read { port, .. }) => watched == port,
            (Self::Write(first, last), Event::Memory(run)) => {
                run.writes > 0 && (first..=last).contains(&run.low)
            }
            (Self::Read(first, last), Event::Memory(run)) => {
                run.reads > 0 && (first..=last).contains(&run.low)
            }
            _ => false,
        }
    }
}
