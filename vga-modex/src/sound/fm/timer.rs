//! The OPL2's two timers, by which programs detect an AdLib card.

use std::time::Duration;

// Bits of the control register, and of the status.
const RESET_FLAGS: u8 = 0x80;
const ANY_EXPIRED: u8 = 0x80;
/// An OPL2 reads these bits as ones and an OPL3 as zeros; drivers tell them apart so.
const OPL2_SIGNATURE: u8 = 0x06;

#[derive(Clone, Debug)]
struct Timer {
    tick: Duration,
    start_bit: u8,
    /// Its flag in the status and its mask in the control register.
    flag_bit: u8,
    preset: u8,
    masked: bool,
    flag: bool,
    next_overflow: Option<Duration>,
}

impl Timer {
    fn new(tick_micros: u64, start_bit: u8, flag_bit: u8) -> Self {
        Self {
            tick: Duration::from_micros(tick_micros),
            start_bit,
            flag_bit,
            preset: 0,
            masked: false,
            flag: false,
            next_overflow: None,
        }
    }

    /// The timer counts up from its preset, and reloads it on passing 255.
    fn period(&self) -> Duration {
        self.tick * (256 - u32::from(self.preset))
    }

    fn has_expired(&self, now: Duration) -> bool {
        self.flag || (!self.masked && self.next_overflow.is_some_and(|time| time <= now))
    }

    fn catch_up(&mut self, now: Duration) {
        self.flag = self.has_expired(now);
        if let Some(late) = self.next_overflow.and_then(|time| now.checked_sub(time)) {
            let into_period = (late.as_nanos() % self.period().as_nanos()) as u64;
            self.next_overflow = Some(now + self.period() - Duration::from_nanos(into_period));
        }
    }

    fn control(&mut self, now: Duration, value: u8) {
        self.catch_up(now);
        if value & RESET_FLAGS != 0 {
            self.flag = false;
            return;
        }
        self.masked = value & self.flag_bit != 0;
        let next_overflow = self.next_overflow.unwrap_or(now + self.period());
        self.next_overflow = (value & self.start_bit != 0).then_some(next_overflow);
    }
}

#[derive(Clone, Debug)]
pub struct Timers([Timer; 2]);

impl Default for Timers {
    fn default() -> Self {
        Self([Timer::new(80, 0x01, 0x40), Timer::new(320, 0x02, 0x20)])
    }
}

impl Timers {
    pub fn set_preset(&mut self, now: Duration, timer: usize, preset: u8) {
        self.0[timer].catch_up(now);
        self.0[timer].preset = preset;
    }

    pub fn control(&mut self, now: Duration, value: u8) {
        for timer in &mut self.0 {
            timer.control(now, value);
        }
    }

    pub fn status(&self, now: Duration) -> u8 {
        let expired = self.0.iter().filter(|timer| timer.has_expired(now));
        expired.fold(OPL2_SIGNATURE, |status, timer| {
            status | ANY_EXPIRED | timer.flag_bit
        })
    }
}
