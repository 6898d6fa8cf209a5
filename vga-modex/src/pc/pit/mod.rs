//! The 8254 programmable interval timer: channel 0 interrupts, and channel 2 drives the speaker.
//!
//! Three 16-bit counters count down at 1,193,182 Hz from a value that the program loads. A control
//! word sets what a counter's output does when it runs out, and how its two bytes pass through its
//! one port. Every rise of channel 0's output is a request on IRQ 0, even one that a control word
//! makes. The modes are in Intel's 8254 data sheet, and `tests/hardware/timer.rs` has a test for each
//! fact.

mod counter;

use super::pic::{Irq, Pic};
use counter::Counter;

/// The rate at which the timer's channels count: a third of the NTSC colour carrier.
pub const PIT_HZ: u32 = 1_193_182;

const NS_PER_SECOND: u128 = 1_000_000_000;
const TIMER: usize = 0;
const REFRESH: usize = 1;
const SPEAKER: usize = 2;
const CONTROL: usize = 3;

/// Control words, less the channel: mode 3 with a count of two bytes, and mode 2 with one.
const SQUARE_WAVE: u8 = 0x36;
const SHORT_RATE_GENERATOR: u8 = 0x14;
const REFRESH_DIVISOR: u16 = 18;
const BEEP_DIVISOR: u16 = 1331;

/// In a control word, the channel number that means "read back".
const READ_BACK: usize = 3;
const READ_BACK_NO_COUNT: u8 = 0x20;
const READ_BACK_NO_STATUS: u8 = 0x10;

fn tick_at(ns: u64) -> u64 {
    (u128::from(ns) * u128::from(PIT_HZ) / NS_PER_SECOND) as u64
}

fn start_of_tick_ns(tick: u64) -> u64 {
    (u128::from(tick) * NS_PER_SECOND).div_ceil(u128::from(PIT_HZ)) as u64
}

#[derive(Clone)]
pub(super) struct Pit {
    channels: [Counter; 3],
    next_interrupt_ns: u64,
}

impl Pit {
    /// As the BIOS leaves it: 18.2 interrupts a second, memory refresh, and the pitch of the beep.
    pub fn new() -> Self {
        let channels = [
            Counter::running(SQUARE_WAVE, 0),
            Counter::running(SHORT_RATE_GENERATOR, REFRESH_DIVISOR),
            Counter::running(SQUARE_WAVE, BEEP_DIVISOR),
        ];
        let mut pit = Self {
            channels,
            next_interrupt_ns: 0,
        };
        pit.set_speaker_gate(false, 0);
        pit.schedule_interrupt(0);
        pit
    }

    /// `register` is a channel, or 3 for the control word.
    pub fn write(&mut self, register: usize, value: u8, now_ns: u64, pic: &mut Pic) {
        let tick = tick_at(now_ns);
        if self.take_interrupt(now_ns) {
            pic.request(Irq::Timer);
        }
        let was_high = self.channels[TIMER].output(tick);
        match (register, usize::from(value >> 6)) {
            (CONTROL, READ_BACK) => self.read_back(value, tick),
            (CONTROL, channel) => self.channels[channel].control(value, tick),
            (channel, _) => self.channels[channel].write(value, tick),
        }
        match (was_high, self.channels[TIMER].output(tick)) {
            (false, true) => pic.request(Irq::Timer),
            (true, false) => pic.withdraw(Irq::Timer),
            _ => {}
        }
        self.schedule_interrupt(now_ns);
    }

    fn read_back(&mut self, command: u8, tick: u64) {
        let chosen = self
            .channels
            .iter_mut()
            .zip(1..)
            .filter(|(_, bit)| command >> bit & 1 != 0);
        for (channel, _) in chosen {
            if command & READ_BACK_NO_COUNT == 0 {
                channel.latch_count(tick);
            }
            if command & READ_BACK_NO_STATUS == 0 {
                channel.latch_status(tick);
            }
        }
    }

    pub fn read(&mut self, channel: usize, now_ns: u64) -> u8 {
        self.channels[channel].read(tick_at(now_ns))
    }

    pub fn timer_divisor(&self) -> u32 {
        self.channels[TIMER].divisor()
    }

    pub fn timer_awaits_high_byte(&self) -> bool {
        self.channels[TIMER].awaits_high_byte()
    }

    pub fn next_interrupt_ns(&self) -> u64 {
        self.next_interrupt_ns
    }

    /// Whether channel 0's output has risen since the last call.
    pub fn take_interrupt(&mut self, now_ns: u64) -> bool {
        let is_due = now_ns >= self.next_interrupt_ns;
        if is_due {
            self.schedule_interrupt(now_ns);
        }
        is_due
    }

    fn schedule_interrupt(&mut self, now_ns: u64) {
        self.next_interrupt_ns = self.channels[TIMER]
            .next_rise(tick_at(now_ns))
            .map_or(u64::MAX, start_of_tick_ns);
    }

    /// Flips each time that channel 1 asks for a memory refresh.
    pub fn refresh_toggle(&self, now_ns: u64) -> bool {
        self.channels[REFRESH].periods(tick_at(now_ns)) % 2 == 1
    }

    pub fn set_speaker_gate(&mut self, is_high: bool, now_ns: u64) {
        self.channels[SPEAKER].set_gate(is_high, tick_at(now_ns));
    }

    pub fn speaker_output(&self, now_ns: u64) -> bool {
        self.channels[SPEAKER].output(tick_at(now_ns))
    }

    /// When channel 2's output next goes high. In mode 0 that is the end of a pulse.
    pub fn speaker_rise_ns(&self, now_ns: u64) -> Option<u64> {
        self.channels[SPEAKER]
            .next_rise(tick_at(now_ns))
            .map(start_of_tick_ns)
    }

    /// Channel 2's divisor while it is making a tone.
    pub fn speaker_divisor(&self) -> Option<u32> {
        let channel = &self.channels[SPEAKER];
        channel.is_oscillating().then(|| channel.divisor())
    }
}
