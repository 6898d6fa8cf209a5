//! Knowing which scan line the beam is on. No register of a VGA tells, so it is reckoned from the
//! time since the retrace began, as the timer chip counts it.

use vga_modex::pc::{PIT_HZ, port};
use vga_modex::vga::port::{DISPLAY_IDLE, INPUT_STATUS_1};
use vga_modex::{Closed, Machine};

/// The timer's command to hold channel 0's count for reading.
const LATCH_COUNT: u8 = 0x00;
/// Whether the timer runs at 18 Hz or at 145, its count wraps at a multiple of this.
const WRAP: u16 = 8192;
/// In its square-wave mode the count falls by two at a time.
const COUNTS_PER_SECOND: i64 = 2 * PIT_HZ as i64;

/// A stopwatch that is started at each retrace. It must be read at least every 3 ms.
#[derive(Default)]
pub struct BeamClock {
    last_count: u16,
    elapsed: i64,
}

impl BeamClock {
    /// Call this as a retrace begins.
    pub fn start(&mut self, pc: &mut Machine) -> Result<(), Closed> {
        (self.last_count, self.elapsed) = (timer_count(pc)?, 0);
        Ok(())
    }

    /// The beam's scan line, which is negative above the picture.
    pub fn line(&mut self, pc: &mut Machine) -> Result<i32, Closed> {
        let count = timer_count(pc)?;
        self.elapsed += i64::from(self.last_count.wrapping_sub(count) % WRAP);
        self.last_count = count;
        // These are constants of the video mode.
        let timing = pc.vga().timing();
        let lines = self.elapsed * 1_000_000_000 / (COUNTS_PER_SECOND * timing.line_ns as i64);
        Ok(lines as i32 - (timing.total_lines - timing.retrace_start) as i32)
    }

    /// Waits for the horizontal blank before `line`, unless the beam is past it.
    pub fn wait_for(&mut self, pc: &mut Machine, line: i32) -> Result<(), Closed> {
        let mut now = self.line(pc)?;
        while now < line - 1 {
            now = self.line(pc)?;
        }
        while now < line && pc.inb(INPUT_STATUS_1)? & DISPLAY_IDLE == 0 {}
        Ok(())
    }
}

fn timer_count(pc: &mut Machine) -> Result<u16, Closed> {
    pc.outb(port::PIT_CONTROL, LATCH_COUNT);
    let low = pc.inb(port::PIT_CHANNEL_0)?;
    Ok(u16::from_le_bytes([low, pc.inb(port::PIT_CHANNEL_0)?]))
}
