//! What a script's calls do. Those that take long are done in pieces, so that a run can be watched.

use std::time::Duration;

use super::Target;
use super::evaluate::{Outcome, Slip, address, machine, narrow, select};
use super::program::Procedure;
use crate::pc::{Handler, Speed, Unchained};
use crate::vga::{Unit, port};

/// Pieces end at multiples of this address, so that none splits a wide access.
pub const PIECE_BYTES: u32 = 16;
/// About a scan line.
pub const PIECE_OF_TIME: Duration = Duration::from_micros(32);

/// What is left of a call.
#[derive(Clone, Copy)]
pub enum Unfinished {
    Fill { to: u32, count: u32, byte: u8 },
    Copy { from: u32, to: u32, count: u32 },
    Retrace { count_before: u64 },
    Delay { end: Duration },
}

/// `replaced` is the handler that the running one has replaced.
pub fn begin(
    procedure: Procedure,
    values: &[i64],
    replaced: Option<&Handler>,
    target: &mut impl Target,
) -> Outcome<Option<Unfinished>> {
    match procedure {
        Procedure::Mode => (target.set_video_mode(narrow(values[0], "mode")?))
            .map_err(|error| Slip(error.to_string()))?,
        Procedure::ModeX => machine(target)?.set_unchained_mode(Unchained::X320x240),
        Procedure::Outb => {
            for &byte in &values[1..] {
                target.outb(narrow(values[0], "port")?, narrow(byte, "byte")?);
            }
        }
        Procedure::Outw => {
            for &word in &values[1..] {
                target.outw(narrow(values[0], "port")?, narrow(word, "word")?);
            }
        }
        Procedure::Set(unit) => {
            let (index, value) = (narrow(values[0], "index")?, narrow(values[1], "value")?);
            if unit == Unit::Attribute {
                select(target, unit, index)?;
                target.outb(port::ATTRIBUTE, value);
            } else {
                let port = target.vga().present_port(unit.index_port());
                target.outw(port, u16::from_le_bytes([index, value]));
            }
        }
        Procedure::Poke => {
            let start = address(values[0], values.len() as u32 - 1)?;
            for (address, &byte) in (start..).zip(&values[1..]) {
                target.poke(address, narrow(byte, "byte")?);
            }
        }
        Procedure::Fill => {
            let (count, byte) = (narrow(values[1], "count")?, narrow(values[2], "byte")?);
            let to = address(values[0], count)?;
            return Ok(Some(Unfinished::Fill { to, count, byte }));
        }
        Procedure::Copy => {
            let count = narrow(values[2], "count")?;
            let (from, to) = (address(values[0], count)?, address(values[1], count)?);
            return Ok(Some(Unfinished::Copy { from, to, count }));
        }
        Procedure::WaitRetrace => {
            target.inb(target.vga().present_port(port::INPUT_STATUS_1))?;
            let count_before = target.vga().retrace_count();
            return Ok(Some(Unfinished::Retrace { count_before }));
        }
        Procedure::Delay => {
            let length = Duration::from_micros(narrow::<u32>(values[0], "delay")?.into());
            let end = machine(target)?.now() + length;
            return Ok(Some(Unfinished::Delay { end }));
        }
        Procedure::Speed => machine(target)?.set_speed(match values[0] {
            386 => Speed::Isa386,
            486 => Speed::LocalBus486,
            0 => Speed::Unlimited,
            _ => return Err(Slip("the speed is 386, 486, or 0 for unlimited".into()).into()),
        }),
        Procedure::PassOn => replaced
            .ok_or_else(|| Slip("`pass_on` belongs in an interrupt handler".into()))?
            .call(machine(target)?),
    }
    Ok(None)
}

impl Unfinished {
    /// Does the next piece, and gives what is then left.
    pub fn go_on(self, target: &mut impl Target) -> Outcome<Option<Self>> {
        let piece = |to: u32, count: u32| count.min(PIECE_BYTES - to % PIECE_BYTES);
        Ok(match self {
            Self::Fill { to, count, byte } => {
                let done = piece(to, count);
                match target.machine() {
                    Some(pc) => pc.write_memory(to, &[byte; PIECE_BYTES as usize][..done as usize]),
                    None => (to..to + done).for_each(|address| target.poke(address, byte)),
                }
                let (to, count) = (to + done, count - done);
                (count > 0).then_some(Self::Fill { to, count, byte })
            }
            Self::Copy { from, to, count } => {
                let done = piece(to, count);
                for offset in 0..done {
                    let byte = target.peek(from + offset);
                    target.poke(to + offset, byte);
                }
                let (from, to, count) = (from + done, to + done, count - done);
                (count > 0).then_some(Self::Copy { from, to, count })
            }
            Self::Retrace { count_before } => {
                let retrace = Duration::from_nanos(target.vga().next_retrace_ns());
                match target.machine() {
                    Some(pc) if pc.now() + PIECE_OF_TIME < retrace => pc.delay(PIECE_OF_TIME)?,
                    _ => target.wait_retrace()?,
                }
                (target.vga().retrace_count() == count_before).then_some(self)
            }
            Self::Delay { end } => {
                let pc = machine(target)?;
                pc.delay(end.saturating_sub(pc.now()).min(PIECE_OF_TIME))?;
                (pc.now() < end).then_some(self)
            }
        })
    }
}
