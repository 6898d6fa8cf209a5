//! The Sound Blaster: a processor that plays samples, the DSP, and a mixer.
//!
//! A program sends the DSP commands through one port and reads its replies from another. To play,
//! the DSP asks DMA channel 1 for a byte at each tick of its own timer, and raises IRQ 7 with the
//! last byte of a block. Nothing here knows whether anyone listens.
//!
//! The DSP calls itself version 2.01, so that programs choose one channel and one OPL2, which is
//! what the machine has. Those that take a later card for granted find the Pro's mixer and stereo,
//! and the Sound Blaster 16's commands for 8-bit samples.
//!
//! The commands are as in Baresel and Jackson's *Sound Blaster Programming Information*, and the
//! mixer as in Creative's *Hardware Programming Guide*. `tests/sound/blaster.rs` has a test for
//! each fact.

mod commands;
mod format;
mod mixer;
mod transfer;

use std::collections::VecDeque;

use crate::vga::port::OPEN_BUS;
use format::SILENCE;
pub(super) use mixer::Mixer;
use transfer::Transfer;

use super::port;

/// The card's settings as DOS programs expect them in the environment variable `BLASTER`: its
/// address, interrupt line, DMA channel and type.
pub const BLASTER: &str = "A220 I7 D1 T3";
pub(super) const DMA_CHANNEL: usize = 1;

/// The reply to a reset.
const READY: u8 = 0xAA;
const RESET: u8 = 0x01;
/// Only the top bit of each status port means anything.
const STATUS_CLEAR: u8 = 0x7F;
const STATUS_SET: u8 = 0xFF;
/// The DSP is busy for this long with each sample. Some programs wait to see that.
const BUSY_NS: u64 = 2_000;
/// 11 kHz.
const FIRST_PERIOD_NS: u64 = 90_000;
const FIRST_BLOCK_BYTES: u32 = 0x800;

/// The card's wires to the rest of the machine.
pub(super) trait Wires {
    fn is_dma_ready(&self) -> bool;
    /// One DMA cycle, in which the card offers `byte`. Gives what is on the bus afterwards.
    fn dma_cycle(&mut self, byte: u8) -> u8;
    /// The line stays high until the program acknowledges it, so till then there is no new edge.
    fn set_interrupt_line(&mut self, is_high: bool);
    /// From this time the output is `level`, from -1 to 1. It changes `rate` times a second, if
    /// that is known.
    fn output(&mut self, time_ns: u64, level: f32, rate: Option<f32>);
}

#[derive(Clone)]
pub(super) struct Blaster {
    pub mixer: Mixer,
    /// The program may be waiting for an interrupt that will not come.
    pub was_asked_for_16_bits: bool,
    /// The time from one sample to the next. Like the size of a block, it outlasts a reset, which
    /// is how programs end a high-speed transfer.
    period_ns: u64,
    block_bytes: u32,
    /// When the timer next ticks. A transfer that follows another at once keeps its beat.
    tick_ns: u64,
    dsp: Dsp,
}

/// What a reset clears.
#[derive(Clone, Default)]
struct Dsp {
    is_held_in_reset: bool,
    /// A command, and as many of its arguments as have come.
    command: Vec<u8>,
    replies: VecDeque<u8>,
    last_reply: u8,
    test_register: u8,
    challenge: commands::Challenge,
    /// Every byte goes to the MIDI socket, until a reset.
    is_midi_uart: bool,
    is_speaker_on: bool,
    /// Bytes of sound that DMA has brought while the speaker was off.
    unheard_bytes: u32,
    /// Of the latest transfer that was asked for.
    is_high_speed: bool,
    transfer: Option<Transfer>,
    /// It takes over when the present block ends.
    next_transfer: Option<Transfer>,
    is_paused: bool,
    /// When the interrupt that the program has asked for comes.
    forced_interrupt_ns: Option<u64>,
    decoder: crate::sound::adpcm::Decoder,
    /// The latest sample, as a distance from silence.
    sample: i8,
}

impl Default for Blaster {
    fn default() -> Self {
        Self {
            mixer: Mixer::default(),
            was_asked_for_16_bits: false,
            period_ns: FIRST_PERIOD_NS,
            block_bytes: FIRST_BLOCK_BYTES,
            tick_ns: 0,
            dsp: Dsp::default(),
        }
    }
}

impl Blaster {
    /// The card must have [run](Self::run_until) up to `now_ns`, as for a read.
    pub fn write(&mut self, port: u16, value: u8, now_ns: u64, wires: &mut impl Wires) {
        match port {
            port::MIXER_ADDRESS => self.mixer.select(value),
            port::MIXER_DATA => self.mixer.write(value),
            port::DSP_RESET => match (self.dsp.is_held_in_reset, value & RESET != 0) {
                (false, true) => self.reset(now_ns, wires),
                (true, false) => {
                    self.dsp.is_held_in_reset = false;
                    self.dsp.replies.push_back(READY);
                }
                _ => {}
            },
            port::DSP_WRITE if !self.dsp.is_held_in_reset && !self.dsp.is_midi_uart => {
                self.take_command_byte(value, now_ns, wires);
            }
            _ => {}
        }
    }

    /// A driver that resets only to end a high-speed transfer goes on to play its next sound.
    fn reset(&mut self, now_ns: u64, wires: &mut impl Wires) {
        let ends_high_speed = self.dsp.is_high_speed && self.dsp.transfer.is_some();
        self.dsp = Dsp {
            is_held_in_reset: true,
            is_speaker_on: self.dsp.is_speaker_on && ends_high_speed,
            ..Dsp::default()
        };
        wires.set_interrupt_line(false);
        wires.output(now_ns, 0.0, None);
    }

    pub fn read(&mut self, port: u16, now_ns: u64, wires: &mut impl Wires) -> u8 {
        let status = |is_set| if is_set { STATUS_SET } else { STATUS_CLEAR };
        let dsp = &mut self.dsp;
        match port {
            port::MIXER_DATA => self.mixer.read(),
            port::DSP_READ => {
                dsp.last_reply = dsp.replies.pop_front().unwrap_or(dsp.last_reply);
                dsp.last_reply
            }
            port::DSP_WRITE => {
                let has_just_ticked = now_ns + self.tick_period_ns() < self.tick_ns + BUSY_NS;
                status(self.dsp.is_held_in_reset || self.is_running() && has_just_ticked)
            }
            port::DSP_READ_STATUS => {
                wires.set_interrupt_line(false);
                status(!self.dsp.replies.is_empty())
            }
            _ => OPEN_BUS,
        }
    }

    /// Stereo samples come left and right by turns, so the mean of the last two mixes the sides.
    fn play(&mut self, sample: u8, is_stereo: bool, time_ns: u64, wires: &mut impl Wires) {
        let sample = sample.wrapping_sub(SILENCE).cast_signed();
        let before = std::mem::replace(&mut self.dsp.sample, sample);
        let (other, sides) = if is_stereo {
            (before, 2.0)
        } else {
            (sample, 1.0)
        };
        let level = (f32::from(sample) + f32::from(other)) / 256.0;
        let rate = self
            .is_running()
            .then(|| 1e9 / self.tick_period_ns() as f32 / sides);
        if self.dsp.is_speaker_on {
            wires.output(time_ns, level, rate);
        }
    }
}
