//! One of the timer's three counters.
//!
//! Nothing is stepped: a counter remembers when it was loaded, and its count and output at any
//! later tick are arithmetic.

use crate::pc::bcd::{from_bcd, to_bcd};

const BCD: u8 = 0x01;
const LOW_BYTE: u8 = 0x10;
const HIGH_BYTE: u8 = 0x20;
const BOTH_BYTES: u8 = LOW_BYTE | HIGH_BYTE;
/// The bits of a control word that the counter keeps, and gives back in its status.
const CONTROL_BITS: u8 = 0x3F;
const STATUS_NULL_COUNT: u8 = 0x40;
const STATUS_OUTPUT: u8 = 0x80;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// 0: the output rises once, when the count runs out.
    TerminalCount,
    /// 1: the same, started by the gate.
    OneShot,
    /// 2 and 6: a short low pulse in every period.
    RateGenerator,
    /// 3 and 7: high for the first half of every period.
    SquareWave,
    /// 4: one short low pulse, when the count runs out.
    SoftwareStrobe,
    /// 5: the same, started by the gate.
    HardwareStrobe,
}

/// A count, and the tick at which the counter takes it.
#[derive(Clone, Copy)]
struct Run {
    count: u64,
    start: u64,
    /// A square wave may start with its low half, as if these ticks had gone.
    skipped: u64,
}

#[derive(Clone, Default)]
pub(super) struct Counter {
    control: u8,
    /// The last whole count written since the control word.
    written: Option<u64>,
    run: Option<Run>,
    /// A count written to a periodic counter waits for the present period to end, or in mode 3 the
    /// present half.
    next_run: Option<Run>,
    /// What the counter held when a control word stopped it. Programs time a frame so.
    stopped_count: u16,
    is_gate_low: bool,
    paused_at: Option<u64>,
    low_byte_written: Option<u8>,
    reads_high_byte_next: bool,
    latched_count: Option<u16>,
    latched_status: Option<u8>,
}

impl Counter {
    pub fn running(control: u8, count: u16) -> Self {
        let mut counter = Self {
            control,
            ..Self::default()
        };
        counter.load(count, 0);
        counter
    }

    fn mode(&self) -> Mode {
        match self.control >> 1 & 7 {
            0 => Mode::TerminalCount,
            1 => Mode::OneShot,
            2 | 6 => Mode::RateGenerator,
            3 | 7 => Mode::SquareWave,
            4 => Mode::SoftwareStrobe,
            _ => Mode::HardwareStrobe,
        }
    }

    fn is_periodic(&self) -> bool {
        matches!(self.mode(), Mode::RateGenerator | Mode::SquareWave)
    }

    fn waits_for_gate(&self) -> bool {
        matches!(self.mode(), Mode::OneShot | Mode::HardwareStrobe)
    }

    /// The count that a written 0 stands for.
    fn modulus(&self) -> u64 {
        if self.control & BCD != 0 {
            10_000
        } else {
            0x1_0000
        }
    }

    pub fn divisor(&self) -> u32 {
        self.written.unwrap_or(self.modulus()) as u32
    }

    pub fn is_oscillating(&self) -> bool {
        self.mode() == Mode::SquareWave && self.run.is_some() && !self.is_gate_low
    }

    /// A control word stops the counter until a count follows, unless it only asks for a latch.
    pub fn control(&mut self, word: u8, tick: u64) {
        if word & BOTH_BYTES == 0 {
            self.latch_count(tick);
        } else {
            *self = Self {
                control: word & CONTROL_BITS,
                stopped_count: self.count(tick),
                is_gate_low: self.is_gate_low,
                ..Self::default()
            };
        }
    }

    pub fn write(&mut self, byte: u8, tick: u64) {
        match (self.control & BOTH_BYTES, self.low_byte_written.take()) {
            (LOW_BYTE, _) => self.load(u16::from(byte), tick),
            (HIGH_BYTE, _) => self.load(u16::from(byte) << 8, tick),
            (_, Some(low)) => self.load(u16::from_le_bytes([low, byte]), tick),
            (_, None) => {
                self.low_byte_written = Some(byte);
                if self.mode() == Mode::TerminalCount {
                    self.run = None;
                }
            }
        }
    }

    pub fn awaits_high_byte(&self) -> bool {
        self.low_byte_written.is_some()
    }

    fn load(&mut self, value: u16, tick: u64) {
        let value = if self.control & BCD != 0 {
            from_bcd(value)
        } else {
            u64::from(value)
        };
        let count = if value == 0 { self.modulus() } else { value };
        self.written = Some(count);
        self.run = self.run_at(tick);
        match self.run {
            _ if self.waits_for_gate() => {}
            Some(run) if self.is_periodic() && !self.is_gate_low => {
                self.next_run = Some(self.successor(run, count, tick));
            }
            _ => self.start(count, tick),
        }
    }

    fn successor(&self, run: Run, count: u64, tick: u64) -> Run {
        let end = run.end_of_period(tick);
        let fall = end - (run.count - high_ticks(run.count));
        if self.mode() == Mode::SquareWave && (tick + 1..end).contains(&fall) {
            Run {
                count,
                start: fall,
                skipped: high_ticks(count) % count,
            }
        } else {
            Run::new(count, end)
        }
    }

    /// The count is taken on the next tick.
    fn start(&mut self, count: u64, tick: u64) {
        (self.run, self.next_run) = (Some(Run::new(count, tick + 1)), None);
        self.paused_at = self.is_gate_low.then_some(tick + 1);
    }

    pub fn set_gate(&mut self, is_high: bool, tick: u64) {
        if is_high != self.is_gate_low {
            return;
        }
        self.is_gate_low = !is_high;
        if !is_high {
            self.paused_at = (!self.waits_for_gate()).then_some(tick);
        } else if let Some(count) = self
            .written
            .filter(|_| self.is_periodic() || self.waits_for_gate())
        {
            self.start(count, tick);
        } else if let (Some(run), Some(paused_at)) = (&mut self.run, self.paused_at.take()) {
            run.start += tick.saturating_sub(paused_at);
        }
    }

    fn run_at(&self, tick: u64) -> Option<Run> {
        self.next_run.filter(|next| tick >= next.start).or(self.run)
    }

    /// The count that was loaded, and the ticks counted since.
    fn progress(&self, tick: u64) -> Option<(u64, u64)> {
        let tick = self.paused_at.unwrap_or(tick);
        self.run_at(tick).map(|run| (run.count, run.elapsed(tick)))
    }

    pub fn output(&self, tick: u64) -> bool {
        let Some((count, elapsed)) = self.progress(tick) else {
            return self.mode() != Mode::TerminalCount;
        };
        match self.mode() {
            Mode::TerminalCount | Mode::OneShot => elapsed >= count,
            Mode::RateGenerator => self.is_gate_low || elapsed % count != count - 1,
            Mode::SquareWave => self.is_gate_low || elapsed % count < high_ticks(count),
            Mode::SoftwareStrobe | Mode::HardwareStrobe => elapsed != count,
        }
    }

    /// The first tick after `tick` at which the output goes high, if it is counting.
    pub fn next_rise(&self, tick: u64) -> Option<u64> {
        let run = self.run_at(tick).filter(|_| self.paused_at.is_none())?;
        let rise = match self.mode() {
            Mode::RateGenerator | Mode::SquareWave => match self.next_run {
                Some(next) if next.skipped > 0 => next.end_of_period(tick),
                Some(next) if next.start > tick => next.start,
                _ => run.end_of_period(tick),
            },
            Mode::TerminalCount | Mode::OneShot => run.start + run.count,
            Mode::SoftwareStrobe | Mode::HardwareStrobe => run.start + run.count + 1,
        };
        (rise > tick).then_some(rise)
    }

    /// How many whole periods have passed since the count was loaded.
    pub fn periods(&self, tick: u64) -> u64 {
        self.progress(tick)
            .map_or(0, |(count, elapsed)| elapsed / count)
    }

    fn count(&self, tick: u64) -> u16 {
        let Some((count, elapsed)) = self.progress(tick) else {
            return self.stopped_count;
        };
        let left = match self.mode() {
            Mode::RateGenerator => count - elapsed % count,
            // It counts down in twos, once for each half of the wave.
            Mode::SquareWave => (count & !1) - 2 * (elapsed % count % high_ticks(count)),
            _ => count + self.modulus() - elapsed % self.modulus(),
        } % self.modulus();
        if self.control & BCD != 0 {
            to_bcd(left)
        } else {
            left as u16
        }
    }

    /// A second latch is ignored until the first has been read.
    pub fn latch_count(&mut self, tick: u64) {
        self.latched_count = self.latched_count.or(Some(self.count(tick)));
    }

    pub fn latch_status(&mut self, tick: u64) {
        let is_taken = self
            .run_at(tick)
            .is_some_and(|run| tick >= run.start && Some(run.count) == self.written);
        let null_count = if is_taken { 0 } else { STATUS_NULL_COUNT };
        let output = if self.output(tick) { STATUS_OUTPUT } else { 0 };
        self.latched_status = self
            .latched_status
            .or(Some(output | null_count | self.control));
    }

    pub fn read(&mut self, tick: u64) -> u8 {
        if let Some(status) = self.latched_status.take() {
            return status;
        }
        let [low, high] = self.latched_count.unwrap_or(self.count(tick)).to_le_bytes();
        let access = self.control & BOTH_BYTES;
        let is_high = access == HIGH_BYTE || self.reads_high_byte_next;
        self.reads_high_byte_next = access == BOTH_BYTES && !is_high;
        if !self.reads_high_byte_next {
            self.latched_count = None;
        }
        if is_high { high } else { low }
    }
}

impl Run {
    fn new(count: u64, start: u64) -> Self {
        Self {
            count,
            start,
            skipped: 0,
        }
    }

    fn elapsed(self, tick: u64) -> u64 {
        tick.saturating_sub(self.start) + self.skipped
    }

    fn end_of_period(self, tick: u64) -> u64 {
        self.start + (self.elapsed(tick) / self.count + 1) * self.count - self.skipped
    }
}

/// How many ticks of its period a square wave is high for.
fn high_ticks(count: u64) -> u64 {
    count.div_ceil(2)
}
