//! What ports and video memory cost on the PCs of the period.
//!
//! The card was the slowest thing that a game touched, and Mode X is a way of touching it less.
//! The figures come from Michael Abrash's *Graphics Programming Black Book*, chapters 28 and 45,
//! and `docs/hardware.md` says how.

use std::fmt;
use std::str::FromStr;

use super::Machine;
use crate::vga;

/// How fast a machine reaches its ports and its card.
///
/// ```
/// use vga_modex::{Machine, pc::Speed};
///
/// let mut pc = Machine::headless();
/// pc.set_video_mode(0x13)?;
/// pc.set_speed(Speed::Isa386);
/// let start = pc.now();
/// pc.write_memory(0xA0000, &[1; 64_000]);
/// assert_eq!((pc.now() - start).as_millis(), 19); // longer than a frame
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Speed {
    /// A 386 with a 16-bit card on the ISA bus.
    Isa386,
    /// A 486 with a card on the VESA local bus.
    LocalBus486,
    /// Video memory and drawing take no time.
    #[default]
    Unlimited,
}

/// What each access takes at one [`Speed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// `in al, dx`. Programs that pause by reading a port rely on its length.
    pub port_read_ns: u64,
    /// `out dx, al`.
    pub port_write_ns: u64,
    /// `out dx, ax`.
    pub port_word_write_ns: u64,
    /// One read of video memory, of up to `bus_bytes`.
    pub memory_read_ns: u64,
    /// One write to video memory, of up to `bus_bytes`.
    pub memory_write_ns: u64,
    /// How many aligned bytes one access moves.
    pub bus_bytes: usize,
}

impl Speed {
    /// Every speed, the slowest first.
    pub const ALL: [Self; 3] = [Self::Isa386, Self::LocalBus486, Self::Unlimited];

    /// What accesses take.
    pub const fn timing(self) -> Timing {
        match self {
            Self::Isa386 => Timing {
                port_read_ns: 1_000,
                port_write_ns: 800,
                port_word_write_ns: 1_000,
                memory_read_ns: 1_000,
                memory_write_ns: 600,
                bus_bytes: 2,
            },
            Self::LocalBus486 => Timing {
                port_read_ns: 1_000,
                port_write_ns: 400,
                port_word_write_ns: 400,
                memory_read_ns: 150,
                memory_write_ns: 150,
                bus_bytes: 4,
            },
            Self::Unlimited => Timing {
                port_read_ns: 1_000,
                port_write_ns: 125,
                port_word_write_ns: 125,
                memory_read_ns: 0,
                memory_write_ns: 0,
                bus_bytes: 4,
            },
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Isa386 => "386",
            Self::LocalBus486 => "486",
            Self::Unlimited => "unlimited",
        }
    }
}

impl Timing {
    /// The accesses in which one instruction, or one `rep`, moves `length` bytes at `address`.
    pub fn accesses(&self, address: usize, length: usize) -> u64 {
        match length {
            0 => 0,
            _ => (address % self.bus_bytes + length).div_ceil(self.bus_bytes) as u64,
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text is not the name of a [`Speed`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a speed; choose 386, 486 or unlimited")]
pub struct UnknownSpeed(String);

impl FromStr for Speed {
    type Err = UnknownSpeed;

    fn from_str(text: &str) -> Result<Self, UnknownSpeed> {
        let is_named = |speed: &Self| speed.name().eq_ignore_ascii_case(text.trim());
        (Self::ALL.into_iter().find(is_named)).ok_or_else(|| UnknownSpeed(text.into()))
    }
}

/// A speed, in the form that the fast paths want.
#[derive(Clone, Copy)]
pub(super) struct Throttle {
    pub speed: Speed,
    pub timing: Timing,
    /// A memory access that leaves the meter less credit than this takes the slow path. At period
    /// speed they all do, so the fast path needs no second test.
    pub least_credit: i64,
}

impl Throttle {
    pub fn new(speed: Speed) -> Self {
        let is_unlimited = speed == Speed::Unlimited;
        Self {
            speed,
            timing: speed.timing(),
            least_credit: if is_unlimited { 0 } else { i64::MAX },
        }
    }
}

impl Machine {
    /// How fast the machine is. It is not counted as a call.
    #[inline]
    pub fn speed(&self) -> Speed {
        let stand_in = self.stand_in.get();
        stand_in.map_or(self.throttle.speed, |stand_in| stand_in.speed())
    }

    /// Makes ports, video memory and drawing take as long as they did on a PC of the period, or
    /// lifts that. The beam moves on and interrupt handlers run meanwhile.
    pub fn set_speed(&mut self, speed: Speed) {
        self.begin_call();
        self.throttle = Throttle::new(speed);
        self.devices.vga.revise_mode_after(self.mode_revision());
    }

    /// Writes to the card as `rep movsw` or `rep stosd` does: as many bytes at once as the bus is wide.
    pub(super) fn write_card_run(&mut self, address: u32, bytes: &[u8]) {
        let mut done = 0;
        while let Some(&byte) = bytes.get(done) {
            let address = address + done as u32;
            if self.meter.charge(1) {
                self.review_and_store(address, byte, done > 0);
            } else {
                self.store_byte(address, byte);
            }
            if self.starts_access(address, done) {
                self.wait_for_card(address, self.throttle.timing.memory_write_ns);
            }
            done += 1;
            done += self.write_while_nothing_happens(address + 1, &bytes[done..]);
        }
    }

    /// Goes on with a run for as long as neither the meter nor a device needs attention, and says
    /// how many bytes that was.
    fn write_while_nothing_happens(&mut self, address: u32, bytes: &[u8]) -> usize {
        let Timing {
            memory_write_ns,
            bus_bytes,
            ..
        } = self.throttle.timing;
        let spare_ns = self.deadline_ns.saturating_sub(self.devices.now_ns + 1);
        let in_time = spare_ns
            .checked_div(memory_write_ns)
            .map_or(usize::MAX, |accesses| accesses as usize * bus_bytes);
        let length = bytes.len().min(in_time).min(self.meter.spare_turns());
        self.meter.take(length);
        self.devices.vga.write_run(address, &bytes[..length]);
        let start = address as usize;
        let accesses = (start + length).div_ceil(bus_bytes) - start.div_ceil(bus_bytes);
        if accesses > 0 {
            self.spend_on_drawing(accesses as u64 * memory_write_ns);
        }
        length
    }

    pub(super) fn read_card_run(&mut self, address: u32, bytes: &mut [u8]) {
        for (index, (address, byte)) in (address..).zip(bytes).enumerate() {
            *byte = if self.meter.charge(1) {
                self.review_and_load(address, index)
            } else {
                self.wait_to_load(address, index);
                self.load_byte(address)
            };
        }
    }

    #[inline]
    fn wait_to_load(&mut self, address: u32, index_in_run: usize) {
        if self.starts_access(address, index_in_run) {
            self.wait_for_card(address, self.throttle.timing.memory_read_ns);
        }
    }

    #[cold]
    #[inline(never)]
    fn review_and_load(&mut self, address: u32, index_in_run: usize) -> u8 {
        self.review_and_pay();
        self.wait_to_load(address, index_in_run);
        self.load_in_sight(address, index_in_run > 0)
    }

    fn starts_access(&self, address: u32, index_in_run: usize) -> bool {
        index_in_run == 0 || (address as usize).is_multiple_of(self.throttle.timing.bus_bytes)
    }

    /// A write takes its time afterwards and a read beforehand, so that no handler comes between
    /// the two halves of a latch copy.
    #[cold]
    #[inline(never)]
    #[track_caller]
    pub(super) fn poke_slowly(&mut self, address: u32, value: u8) {
        if self.meter.is_due() {
            self.review_and_store(address, value, false);
        } else {
            self.store_byte(address, value);
        }
        self.wait_for_card(address, self.throttle.timing.memory_write_ns);
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn review_and_store(&mut self, address: u32, value: u8, is_in_run: bool) {
        self.review_and_pay();
        if !self.probe.is_on || !vga::ADDRESSES.contains(&address) {
            return self.store_byte(address, value);
        }
        if is_in_run {
            self.watch_run(address as usize, |timing| timing.memory_write_ns);
        }
        self.watch_memory_write(address, value);
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    pub(super) fn peek_slowly(&mut self, address: u32) -> u8 {
        self.begin_timed_call();
        self.wait_for_card(address, self.throttle.timing.memory_read_ns);
        self.load_in_sight(address, false)
    }

    fn wait_for_card(&mut self, address: u32, ns: u64) {
        if vga::ADDRESSES.contains(&address) {
            self.spend_on_drawing(ns);
        }
    }

    /// Lets time pass at period speed only.
    #[inline]
    pub(super) fn spend_on_drawing(&mut self, ns: u64) {
        if self.throttle.speed != Speed::Unlimited {
            // A program that its drawing paces is not also charged for never waiting.
            self.meter.note_poll();
            self.spend(ns);
        }
    }
}
