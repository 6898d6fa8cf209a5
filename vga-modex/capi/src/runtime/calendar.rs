//! `struct tm`, and dates as text. Local time is taken to be universal.

use std::fmt::Write;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, Timelike};

use crate::process::*;

/// `tm_year` counts from here.
const FIRST_YEAR: i32 = 1900;

/// The seconds since 1970 at a year, month, day, hour, minute and second, any of which may overflow.
pub fn seconds_at([year, month, day, hour, minute, second]: [i64; 6]) -> u32 {
    let months = year * 12 + month - 1;
    let first = NaiveDate::from_ymd_opt(
        months.div_euclid(12) as i32,
        months.rem_euclid(12) as u32 + 1,
        1,
    );
    let start = first.map(|first| NaiveDateTime::from(first).and_utc().timestamp());
    let seconds = start.map(|start| start + (((day - 1) * 24 + hour) * 60 + minute) * 60 + second);
    seconds
        .and_then(|seconds| seconds.try_into().ok())
        .unwrap_or(u32::MAX)
}

fn moment(seconds: u32) -> NaiveDateTime {
    DateTime::from_timestamp(seconds.into(), 0)
        .unwrap_or_default()
        .naive_utc()
}

/// The year, the month, the day, and the hours, minutes, seconds and hundredths.
pub fn fields(seconds: u32) -> (u16, u8, u8, [u8; 4]) {
    let it = moment(seconds);
    let time = [it.hour(), it.minute(), it.second(), 0].map(|field| field as u8);
    (it.year() as u16, it.month() as u8, it.day() as u8, time)
}

fn read(p: &mut Process, calendar: Ptr) -> u32 {
    let mut fields = Fields(calendar);
    let [second, minute, hour, day, month, year] =
        [(); 6].map(|()| i64::from(fields.get::<Int>(p)));
    seconds_at([
        year + i64::from(FIRST_YEAR),
        month + 1,
        day,
        hour,
        minute,
        second,
    ])
}

fn write(p: &mut Process, calendar: Ptr, seconds: u32) -> Ptr {
    let it = moment(seconds);
    let (year, weekday) = (
        (it.year() - FIRST_YEAR) as u32,
        it.weekday().num_days_from_sunday(),
    );
    p.set_array::<Unsigned>(
        calendar,
        [
            it.second(),
            it.minute(),
            it.hour(),
            it.day(),
            it.month0(),
            year,
            weekday,
            it.ordinal0(),
            0,
        ],
    );
    calendar
}

fn spell(p: &mut Process, seconds: u32) -> Ptr {
    let style = if p.dialect.is_real_mode_compiler() {
        "%a %b %d %T %Y\n"
    } else {
        "%a %b %e %T %Y\n"
    };
    let buffer = p.variable("__calendar_text");
    p.set_string(buffer, moment(seconds).format(style).to_string().as_bytes());
    buffer
}

/// What a letter of `strftime`'s stands for.
fn style(p: &Process, letter: u8) -> String {
    match (p.dialect.compiler, letter) {
        (Compiler::Borland, b'c') => "%a %b %d %T %Y".into(),
        (Compiler::Borland, b'x') => "%a %b %-d, %Y".into(),
        (Compiler::Microsoft, b'c') => "%D %T".into(),
        _ => format!("%{}", char::from(letter)),
    }
}

routines! {
    fn localtime | gmtime(p, time: Ptr) -> Ptr {
        let seconds = p.get::<UnsignedLong>(time);
        write(p, p.variable("__calendar"), seconds)
    }

    fn mktime(p, calendar: Ptr) -> UnsignedLong {
        let seconds = read(p, calendar);
        if seconds != u32::MAX {
            write(p, calendar, seconds);
        }
        seconds
    }

    fn asctime(p, calendar: Ptr) -> Ptr {
        let seconds = read(p, calendar);
        spell(p, seconds)
    }

    fn ctime(p, time: Ptr) -> Ptr {
        let seconds = p.get::<UnsignedLong>(time);
        spell(p, seconds)
    }

    fn difftime(_, later: Long, earlier: Long) -> Double {
        f64::from(later) - f64::from(earlier)
    }

    fn strftime(p, buffer: Ptr, room: Unsigned, template: Ptr, calendar: Ptr) -> Unsigned {
        let (it, template) = (moment(read(p, calendar)).and_utc(), p.string(template));
        let (mut bytes, mut text) = (template.into_iter(), Vec::new());
        while let Some(byte) = bytes.next() {
            let mut field = String::new();
            match (byte == b'%').then(|| bytes.next()).flatten() {
                Some(letter) if write!(field, "{}", it.format(&style(p, letter))).is_ok() => text.extend(field.bytes()),
                other => text.push(other.unwrap_or(byte)),
            }
        }
        if text.len() >= room as usize {
            return 0;
        }
        p.set_string(buffer, &text);
        text.len() as u32
    }

    /// There is only one zone.
    fn tzset | _tzset(p) {
        p.set::<Long>(p.variable("timezone"), 0);
    }
}
