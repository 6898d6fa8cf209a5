//! id's music format: the FM chip's register writes, each with the ticks until the next.

use std::time::Duration;

use super::arrange::{Action, Event, Repeat, Timeline};
use crate::sound::DecodeError;
use crate::sound::fm::register::{CHANNELS, RHYTHM, TIMER_1, TIMER_CONTROL};

const MAX_BYTES: usize = 1 << 20;
/// What the chip needs for one write.
const WRITE_TIME: Duration = Duration::from_micros(27);

pub(super) fn read(file: &[u8], ticks_a_second: u32) -> Result<Timeline, DecodeError> {
    let refuse = |cause: &str| Err(DecodeError(cause.into()));
    if file.len() > MAX_BYTES {
        return refuse("the IMF file is longer than the limit of 1 MiB");
    } else if ticks_a_second == 0 {
        return refuse("IMF music cannot have 0 ticks a second");
    }
    // One kind of file begins with its length, and may have a title after that. The other begins
    // with a write to register 0, which the chip ignores.
    let commands = match *file {
        [0, 0, ..] => file,
        [low, high, ref rest @ ..] => match rest.get(..u16::from_le_bytes([low, high]).into()) {
            Some(commands) if commands.len().is_multiple_of(4) => commands,
            _ => return refuse("not IMF music, or it is cut short"),
        },
        _ => &[],
    };
    let write = |time, register, value| Event {
        time,
        order: 0,
        channel: 0,
        action: Action::Write(register, value),
    };
    let time_of = |ticks: u64| Duration::from_secs(ticks) / ticks_a_second;
    // Its composers counted on a chip that had been reset.
    let (mut events, mut ticks) = (vec![write(Duration::ZERO, RHYTHM, 0)], 0);
    for &[register, value, low, high] in commands.as_chunks().0 {
        if register != 0 && !(TIMER_1..=TIMER_CONTROL).contains(&register) {
            events.push(write(time_of(ticks), register, value));
        }
        ticks += u64::from(u16::from_le_bytes([low, high]));
    }
    let duration = time_of(ticks);
    if events.len() == 1 || duration < WRITE_TIME * events.len() as u32 {
        return refuse("not IMF music: it has no notes, or no time for them");
    }
    Ok(Timeline {
        events,
        channels: CHANNELS,
        duration,
        repeat: Some(Repeat {
            first_event: 1,
            period: duration,
            start: Duration::ZERO,
        }),
    })
}
