//! Delays and clocks, all on the machine's virtual time.

use std::cell::Cell;
use std::time::Duration;

use vga_modex::host;
use vga_modex::pc::{Date, PIT_HZ};

use super::calendar;
use super::system::{CLOCK, DOS, service, word};
use crate::process::*;

const TICKS_PER_DAY: u32 = 0x18_00B0;
const SET_TICKS: u8 = 0x01;
const GET_DATE: u8 = 0x2A;
const SET_DATE: u8 = 0x2B;
const GET_TIME: u8 = 0x2C;
const SET_TIME: u8 = 0x2D;

/// The BIOS's count when the program began.
#[derive(Default)]
struct FirstTick(Cell<u32>);

pub fn is_scripted() -> bool {
    std::env::var_os(host::SCRIPT_VARIABLE).is_some_and(|name| !name.is_empty())
}

/// A DOS PC's clocks kept local time. Under a script they stay as the machine starts them.
pub fn set_clocks(p: &mut Process) {
    if !is_scripted() {
        let local = chrono::Local::now().naive_local().and_utc();
        let local = Duration::from_millis(local.timestamp_millis().max(0) as u64);
        p.pc.set_time_of_day(local);
        p.pc.set_date(Date::after_epoch(local));
    }
    p.state::<FirstTick>().0.set(p.pc.bios_ticks());
}

/// Asking takes a moment, so a loop that watches the clock need not turn often.
fn ticks(p: &mut Process) -> u32 {
    p.pc.poll().or_quit();
    p.pc.bios_ticks()
}

/// Hours, minutes, seconds and hundredths.
fn time_of_day(p: &mut Process) -> [u8; 4] {
    let time = service(p, DOS, [word(GET_TIME, 0), 0, 0, 0]);
    (u32::from(time.cx) << 16 | u32::from(time.dx)).to_be_bytes()
}

/// The year, the month, the day and the day of the week.
fn today(p: &mut Process) -> (u16, u8, u8, u8) {
    let date = service(p, DOS, [word(GET_DATE, 0), 0, 0, 0]);
    (date.cx, (date.dx >> 8) as u8, date.dx as u8, date.ax as u8)
}

/// Seconds since 1970 began, and hundredths. Local time is taken to be universal.
pub fn now(p: &mut Process) -> (u32, u8) {
    let ([hour, minute, second, hundredths], (year, month, day, _)) = (time_of_day(p), today(p));
    let fields = [
        year.into(),
        month.into(),
        day.into(),
        hour.into(),
        minute.into(),
        second.into(),
    ];
    (calendar::seconds_at(fields), hundredths)
}

fn set_time(p: &mut Process, [hour, minute, second, hundredths]: [u8; 4]) -> u32 {
    u32::from(
        service(
            p,
            DOS,
            [
                word(SET_TIME, 0),
                0,
                word(hour, minute),
                word(second, hundredths),
            ],
        )
        .ax as u8,
    )
}

fn set_date(p: &mut Process, year: u16, month: u8, day: u8) -> u32 {
    u32::from(service(p, DOS, [word(SET_DATE, 0), 0, year, word(month, day)]).ax as u8)
}

fn exchange_ticks(p: &mut Process, new: Option<u32>) -> u32 {
    if let Some(new) = new {
        service(
            p,
            CLOCK,
            [word(SET_TICKS, 0), 0, (new >> 16) as u16, new as u16],
        );
    }
    ticks(p)
}

fn three_numbers(p: &mut Process, buffer: Ptr, [first, second, third]: [u8; 3], mark: char) -> Ptr {
    p.set_string(
        buffer,
        format!("{first:02}{mark}{second:02}{mark}{third:02}").as_bytes(),
    );
    buffer
}

fn four_bytes(p: &mut Process, place: Ptr) -> [u8; 4] {
    p.get::<UnsignedLong>(place).to_le_bytes()
}

routines! {
    fn delay(p, milliseconds: Unsigned) {
        p.pc.delay(Duration::from_millis(milliseconds.into())).or_quit();
    }

    fn sleep(p, seconds: Unsigned) -> Unsigned {
        p.pc.delay(Duration::from_secs(seconds.into())).or_quit();
        0
    }

    fn usleep(p, microseconds: UnsignedLong) -> Unsigned {
        p.pc.delay(Duration::from_micros(microseconds.into())).or_quit();
        0
    }

    /// It follows the BIOS's ticks, in each compiler's `CLOCKS_PER_SEC`.
    fn clock(p) -> Long {
        let (now, first) = (ticks(p), p.state::<FirstTick>().0.get());
        let ticks = f64::from(now.checked_sub(first).unwrap_or_else(|| (now + TICKS_PER_DAY).saturating_sub(first)));
        let seconds = ticks * 65536.0 / f64::from(PIT_HZ);
        (match p.dialect.compiler {
            Compiler::Borland => ticks,
            Compiler::Microsoft => seconds * 1000.0,
            Compiler::Watcom => seconds * 100.0,
            Compiler::Djgpp => ticks * 5.0,
        }) as i32
    }

    /// In the 16-bit models it is a `long`.
    fn uclock(p) -> LongLong {
        p.pc.poll().or_quit();
        (p.pc.now().as_secs_f64() * f64::from(PIT_HZ)) as i64
    }

    fn rawclock(p) -> UnsignedLong {
        ticks(p)
    }

    fn time(p, copy: Ptr) -> UnsignedLong {
        let (seconds, _) = now(p);
        if !copy.is_null() {
            p.set::<UnsignedLong>(copy, seconds);
        }
        seconds
    }

    fn ftime | _ftime(p, moment: Ptr) {
        let (seconds, hundredths) = now(p);
        p.set::<UnsignedLong>(moment, seconds);
        p.set_array::<Word>(moment + 4, [10 * u16::from(hundredths), 0, 0]);
    }

    fn gettimeofday(p, moment: Ptr) -> Int {
        let (seconds, hundredths) = now(p);
        p.set_array::<UnsignedLong>(moment, [seconds, 10_000 * u32::from(hundredths)]);
        0
    }

    fn biostime(p, sets: Bool, ticks: UnsignedLong) -> UnsignedLong {
        exchange_ticks(p, sets.then_some(ticks))
    }

    fn _bios_timeofday(p, sets: Bool, ticks: Ptr) -> Unsigned {
        let new = sets.then(|| p.get::<UnsignedLong>(ticks));
        let count = exchange_ticks(p, new);
        p.set::<UnsignedLong>(ticks, count);
        0
    }

    fn gettime(p, time: Ptr) {
        let [hours, minutes, seconds, hundredths] = time_of_day(p);
        p.write(time, &[minutes, hours, hundredths, seconds]);
    }

    fn settime(p, time: Ptr) {
        let [minutes, hours, hundredths, seconds] = four_bytes(p, time);
        set_time(p, [hours, minutes, seconds, hundredths]);
    }

    fn _dos_gettime(p, time: Ptr) {
        let fields = time_of_day(p);
        p.write(time, &fields);
    }

    fn _dos_settime(p, time: Ptr) -> Unsigned {
        let fields = four_bytes(p, time);
        set_time(p, fields)
    }

    fn getdate(p, date: Ptr) {
        let (year, month, day, _) = today(p);
        Fields(date).put::<Word>(p, year).put::<Byte>(p, day).put::<Byte>(p, month);
    }

    fn setdate(p, date: Ptr) {
        let [low, high, day, month] = four_bytes(p, date);
        set_date(p, word(high, low), month, day);
    }

    fn _dos_getdate(p, date: Ptr) {
        let (year, month, day, weekday) = today(p);
        Fields(date).put::<Byte>(p, day).put::<Byte>(p, month).put::<Word>(p, year).put::<Byte>(p, weekday);
    }

    fn _dos_setdate(p, date: Ptr) -> Unsigned {
        let [day, month, low, high] = four_bytes(p, date);
        set_date(p, word(high, low), month, day)
    }

    fn dostounix(p, date: Ptr, time: Ptr) -> UnsignedLong {
        let ([low, high, day, month], [minute, hour, _, second]) = (four_bytes(p, date), four_bytes(p, time));
        calendar::seconds_at([word(high, low).into(), month.into(), day.into(), hour.into(), minute.into(), second.into()])
    }

    fn _strtime(p, buffer: Ptr) -> Ptr {
        let [hours, minutes, seconds, _] = time_of_day(p);
        three_numbers(p, buffer, [hours, minutes, seconds], ':')
    }

    fn _strdate(p, buffer: Ptr) -> Ptr {
        let (year, month, day, _) = today(p);
        three_numbers(p, buffer, [month, day, (year % 100) as u8], '/')
    }

    fn unixtodos(p, seconds: UnsignedLong, date: Ptr, time: Ptr) {
        let (year, month, day, [hours, minutes, seconds, _]) = calendar::fields(seconds);
        Fields(date).put::<Word>(p, year).put::<Byte>(p, day).put::<Byte>(p, month);
        p.write(time, &[minutes, hours, 0, seconds]);
    }

    fn stime(p, seconds: Ptr) -> Int {
        let (year, month, day, time) = calendar::fields(p.get::<UnsignedLong>(seconds));
        if set_date(p, year, month, day) | set_time(p, time) == 0 { 0 } else { -1 }
    }
}
