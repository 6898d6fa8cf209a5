//! The BIOS clock: the timer interrupt's tick count, INT 1Ah, and DOS's date and time.
//!
//! A PC has two clocks. The BIOS counts timer ticks, and the real-time clock runs by itself.

use std::time::Duration;

use super::data_area::{MIDNIGHT_PASSED, TICKS};
use super::{Registers, halves, word};
use crate::pc::pic::Irq;
use crate::pc::{Closed, Date, Machine, rtc, vector};

const TICKS_PER_DAY: u32 = 0x18_00B0;
const HUNDREDTHS_PER_DAY: u64 = 24 * 60 * 60 * 100;

impl Machine {
    /// Timer ticks since midnight, 18.2 a second: the double word at 0040:006C.
    pub fn bios_ticks(&self) -> u32 {
        self.ask(Self::ticks)
    }

    fn ticks(&self) -> u32 {
        self.devices.low_memory.double_word(TICKS)
    }

    fn set_ticks(&mut self, ticks: u32) {
        self.devices.low_memory.set_double_word(TICKS, ticks);
        self.devices.low_memory.set_byte(MIDNIGHT_PASSED, 0);
    }

    /// Sets the BIOS clock and the real-time clock. They start at midnight in a headless machine,
    /// and at the time of day (UTC) in a window.
    pub fn set_time_of_day(&mut self, since_midnight: Duration) {
        self.begin_call();
        let hundredths = (since_midnight.as_millis() / 10 % u128::from(HUNDREDTHS_PER_DAY)) as u64;
        let ticks = hundredths * u64::from(TICKS_PER_DAY) / HUNDREDTHS_PER_DAY;
        self.set_ticks(ticks as u32);
        self.devices
            .rtc
            .set_time(since_midnight, self.devices.now_ns);
        self.recheck_devices();
    }

    /// The real-time clock's date. It starts at 1 June 1994 in a headless machine, and at today's
    /// (UTC) in a window.
    pub fn date(&self) -> Date {
        self.ask(|pc| pc.devices.rtc.date(pc.devices.now_ns))
    }

    /// Sets the real-time clock's date.
    pub fn set_date(&mut self, date: Date) {
        self.begin_call();
        self.devices.rtc.set_date(date, self.devices.now_ns);
        self.recheck_devices();
    }

    /// The BIOS clock as hours, minutes, seconds and hundredths.
    pub(super) fn time_of_day(&self) -> [u8; 4] {
        let hundredths = u64::from(self.ticks()) * HUNDREDTHS_PER_DAY / u64::from(TICKS_PER_DAY);
        [
            hundredths / 360_000 % 24,
            hundredths / 6000 % 60,
            hundredths / 100 % 60,
            hundredths % 100,
        ]
        .map(|part| part as u8)
    }

    pub(super) fn bios_timer_interrupt(&mut self, interrupted: &mut Registers) {
        let mut ticks = self.ticks().wrapping_add(1);
        if ticks == TICKS_PER_DAY {
            ticks = 0;
            self.devices.low_memory.set_byte(MIDNIGHT_PASSED, 1);
        }
        self.devices.low_memory.set_double_word(TICKS, ticks);
        // The BIOS saves only these. A small program may count ticks in another register.
        let Registers {
            ax,
            dx,
            ds,
            zero,
            carry,
            ..
        } = *interrupted;
        self.interrupt_with(vector::USER_TIMER, interrupted);
        *interrupted = Registers {
            ax,
            dx,
            ds,
            zero,
            carry,
            ..*interrupted
        };
        self.end_of_interrupt();
    }

    pub(super) fn clock_call(&mut self, registers: &mut Registers) -> Result<(), Closed> {
        const READ_TICKS: u8 = 0;
        const SET_TICKS: u8 = 1;
        const READ_TIME: u8 = 2;
        const SET_TIME: u8 = 3;
        const READ_DATE: u8 = 4;
        const SET_DATE: u8 = 5;
        const SET_ALARM: u8 = 6;
        const CANCEL_ALARM: u8 = 7;
        // The clock's bytes that CH, CL, DH and DL stand for.
        const TIME: [u8; 3] = [rtc::HOURS, rtc::MINUTES, rtc::SECONDS];
        const DATE: [u8; 4] = [rtc::CENTURY, rtc::YEAR, rtc::MONTH, rtc::DAY];
        match halves(registers.ax).0 {
            READ_TICKS => {
                (registers.cx, registers.dx) = ((self.ticks() >> 16) as u16, self.ticks() as u16);
                registers.ax = u16::from(self.devices.low_memory.byte(MIDNIGHT_PASSED));
                self.devices.low_memory.set_byte(MIDNIGHT_PASSED, 0);
            }
            SET_TICKS => self.set_ticks(cx_dx(registers)),
            READ_TIME => {
                let [hours, minutes, seconds] = TIME.map(|index| self.read_clock(index));
                let summer_time = self.read_clock(rtc::CONTROL) & rtc::SUMMER_TIME;
                (registers.cx, registers.dx) = (word(hours, minutes), word(seconds, summer_time));
            }
            SET_TIME => {
                self.write_clock_from(registers, &TIME);
                self.switch_clock(rtc::SUMMER_TIME, registers.dx & 1 != 0);
            }
            READ_DATE => {
                let [century, year, month, day] = DATE.map(|index| self.read_clock(index));
                (registers.cx, registers.dx) = (word(century, year), word(month, day));
            }
            SET_DATE => self.write_clock_from(registers, &DATE),
            SET_ALARM if self.read_clock(rtc::CONTROL) & rtc::ALARM_EVENT == 0 => {
                self.write_clock_from(registers, &TIME.map(|index| index + rtc::ALARM));
                self.start_clock_interrupt(rtc::ALARM_EVENT);
            }
            CANCEL_ALARM => self.switch_clock(rtc::ALARM_EVENT, false),
            _ => registers.carry = true,
        }
        self.poll()
    }

    /// INT 21h, function 2Ah.
    pub(super) fn dos_get_date(&mut self, registers: &mut Registers) {
        let date = self.devices.rtc.date(self.devices.now_ns);
        registers.ax = word(halves(registers.ax).0, date.weekday());
        (registers.cx, registers.dx) = (date.year, word(date.month, date.day));
    }

    /// INT 21h, function 2Bh.
    pub(super) fn dos_set_date(&mut self, registers: &mut Registers) {
        const FIRST_YEAR: u16 = 1980;
        let (year, (month, day)) = (registers.cx, halves(registers.dx));
        let date = Date { year, month, day };
        let is_valid = year >= FIRST_YEAR && date.is_valid();
        if is_valid {
            self.set_date(date);
        }
        answer_validity(registers, is_valid);
    }

    /// INT 21h, function 2Dh.
    pub(super) fn dos_set_time(&mut self, registers: &mut Registers) {
        let [hours, minutes, seconds, hundredths] = cx_dx(registers).to_be_bytes().map(u64::from);
        let is_valid = hours < 24 && minutes < 60 && seconds < 60 && hundredths < 100;
        if is_valid {
            let seconds = (hours * 60 + minutes) * 60 + seconds;
            self.set_time_of_day(Duration::from_millis(seconds * 1000 + hundredths * 10));
        }
        answer_validity(registers, is_valid);
    }

    fn write_clock_from(&mut self, registers: &Registers, indices: &[u8]) {
        for (&index, value) in indices.iter().zip(cx_dx(registers).to_be_bytes()) {
            self.write_clock(index, value);
        }
    }

    pub(super) fn switch_clock(&mut self, control_bit: u8, is_on: bool) {
        let others = self.read_clock(rtc::CONTROL) & !control_bit;
        self.write_clock(rtc::CONTROL, others | if is_on { control_bit } else { 0 });
    }

    pub(super) fn start_clock_interrupt(&mut self, event: u8) {
        // A flag left from long ago would interrupt at once.
        self.read_clock(rtc::FLAGS);
        self.switch_clock(event, true);
        self.devices.pic.unmask(Irq::Clock);
    }

    pub(super) fn bios_clock_interrupt(&mut self) {
        let events = self.read_clock(rtc::FLAGS) & self.read_clock(rtc::CONTROL);
        if events & rtc::PERIODIC_EVENT != 0 {
            self.count_down_event_wait();
        }
        if events & rtc::ALARM_EVENT != 0 {
            self.interrupt(vector::USER_ALARM);
        }
        self.end_irq(Irq::Clock as u8);
    }
}

pub(super) fn cx_dx(registers: &Registers) -> u32 {
    u32::from(registers.cx) << 16 | u32::from(registers.dx)
}

fn answer_validity(registers: &mut Registers, is_valid: bool) {
    registers.ax = word(halves(registers.ax).0, if is_valid { 0 } else { 0xFF });
}
