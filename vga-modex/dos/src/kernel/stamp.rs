//! When a file was written, as a directory records it.

use std::time::SystemTime;

use chrono::{DateTime, Datelike, Local, TimeZone, Timelike};
use vga_modex::Machine;

const FIRST_YEAR: i32 = 1980;

/// A local date and time, to two seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    /// Seven bits of years since 1980, four of the month and five of the day.
    pub date: u16,
    /// Five bits of hours, six of minutes and five of pairs of seconds.
    pub time: u16,
}

impl From<SystemTime> for Stamp {
    fn from(moment: SystemTime) -> Self {
        let local = DateTime::<Local>::from(moment);
        let time = [local.hour(), local.minute(), local.second()];
        Self::of(local.year(), [local.month(), local.day()], time)
    }
}

impl Stamp {
    /// What the machine's clocks say.
    pub(super) fn now(pc: &Machine) -> Self {
        const TICKS_PER_DAY: u64 = 0x18_00B0;
        let (date, seconds) = (
            pc.date(),
            u64::from(pc.bios_ticks()) * 86_400 / TICKS_PER_DAY,
        );
        let time = [seconds / 3600 % 24, seconds / 60 % 60, seconds % 60].map(|it| it as u32);
        Self::of(date.year.into(), [date.month.into(), date.day.into()], time)
    }

    fn of(year: i32, [month, day]: [u32; 2], [hour, minute, second]: [u32; 3]) -> Self {
        let years = (year - FIRST_YEAR).clamp(0, 127) as u32;
        Self {
            date: (years << 9 | month << 5 | day) as u16,
            time: (hour << 11 | minute << 5 | (second / 2)) as u16,
        }
    }

    /// The year, month, day, hour, minute and second.
    pub fn fields(self) -> [u32; 6] {
        let (date, time) = (u32::from(self.date), u32::from(self.time));
        let year = FIRST_YEAR as u32 + (date >> 9);
        [
            year,
            date >> 5 & 15,
            date & 31,
            time >> 11,
            time >> 5 & 63,
            time % 32 * 2,
        ]
    }

    pub(super) fn moment(self) -> Option<SystemTime> {
        let [year, month, day, hour, minute, second] = self.fields();
        let local = Local.with_ymd_and_hms(year as i32, month, day, hour, minute, second);
        local.earliest().map(SystemTime::from)
    }
}
