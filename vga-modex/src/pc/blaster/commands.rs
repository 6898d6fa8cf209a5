//! The DSP's commands. One that it does not know is ignored.

use super::format::{Format, SILENCE};
use super::transfer::Transfer;
use super::{Blaster, Wires};

const DIRECT_OUTPUT: u8 = 0x10;
const PLAY: u8 = 0x14;
const PLAY_2_BIT: u8 = 0x16;
const PLAY_2_BIT_AFRESH: u8 = 0x17;
const PLAY_AUTO: u8 = 0x1C;
const PLAY_2_BIT_AUTO: u8 = 0x1F;
const DIRECT_INPUT: u8 = 0x20;
const RECORD: u8 = 0x24;
const RECORD_AUTO: u8 = 0x2C;
const FIRST_MIDI_UART: u8 = 0x34;
const LAST_MIDI_UART: u8 = 0x37;
const MIDI_OUTPUT: u8 = 0x38;
const SET_TIME_CONSTANT: u8 = 0x40;
const SET_OUTPUT_RATE: u8 = 0x41;
const SET_INPUT_RATE: u8 = 0x42;
const SET_BLOCK_SIZE: u8 = 0x48;
const PLAY_4_BIT: u8 = 0x74;
const PLAY_4_BIT_AFRESH: u8 = 0x75;
const PLAY_3_BIT: u8 = 0x76;
const PLAY_3_BIT_AFRESH: u8 = 0x77;
const PLAY_4_BIT_AUTO: u8 = 0x7D;
const PLAY_3_BIT_AUTO: u8 = 0x7F;
const PLAY_SILENCE: u8 = 0x80;
const PLAY_FAST_AUTO: u8 = 0x90;
const PLAY_FAST: u8 = 0x91;
const RECORD_FAST_AUTO: u8 = 0x98;
const RECORD_FAST: u8 = 0x99;
const FIRST_16_BIT_TRANSFER: u8 = 0xB0;
const LAST_16_BIT_TRANSFER: u8 = 0xBF;
const FIRST_8_BIT_TRANSFER: u8 = 0xC0;
const LAST_8_BIT_TRANSFER: u8 = 0xCF;
const PAUSE: u8 = 0xD0;
const SPEAKER_ON: u8 = 0xD1;
const SPEAKER_OFF: u8 = 0xD3;
const CONTINUE: u8 = 0xD4;
const SPEAKER_STATUS: u8 = 0xD8;
const END_AUTO: u8 = 0xDA;
const INVERT: u8 = 0xE0;
const GET_VERSION: u8 = 0xE1;
const CHALLENGE: u8 = 0xE2;
const WRITE_TEST: u8 = 0xE4;
const READ_TEST: u8 = 0xE8;
const FORCE_INTERRUPT: u8 = 0xF2;
const GET_ZERO: u8 = 0xF8;

const HIGH_SPEED: [u8; 4] = [PLAY_FAST_AUTO, PLAY_FAST, RECORD_FAST_AUTO, RECORD_FAST];

// In the Sound Blaster 16's transfer commands, and in the mode that follows them.
const TRANSFER_AUTO: u8 = 0x04;
const TRANSFER_RECORDS: u8 = 0x08;
const MODE_SIGNED: u8 = 0x10;
const MODE_STEREO: u8 = 0x20;

const VERSION: [u8; 2] = [2, 1];
/// Replies that a program leaves unread are dropped past this many.
const MAX_REPLIES: usize = 64;
/// A little faster than both sides at 44.1 kHz, which no card went beyond.
const SHORTEST_PERIOD_NS: u64 = 11_000;
/// The DSP takes this long to act on [`FORCE_INTERRUPT`]. Drivers get ready for the interrupt meanwhile.
const FORCING_NS: u64 = 20_000;

fn argument_count(command: u8) -> usize {
    match command {
        DIRECT_OUTPUT | MIDI_OUTPUT | SET_TIME_CONSTANT | INVERT | CHALLENGE | WRITE_TEST => 1,
        PLAY | PLAY_2_BIT | PLAY_2_BIT_AFRESH | PLAY_4_BIT..=PLAY_3_BIT_AFRESH => 2,
        RECORD | PLAY_SILENCE | SET_OUTPUT_RATE | SET_INPUT_RATE | SET_BLOCK_SIZE => 2,
        FIRST_16_BIT_TRANSFER..=LAST_8_BIT_TRANSFER => 3,
        _ => 0,
    }
}

/// Lengths are sent less one, low byte first.
fn length(low: u8, high: u8) -> u32 {
    u32::from(u16::from_le_bytes([low, high])) + 1
}

/// Creative's drivers send bytes, and expect this scramble of them back by DMA.
#[derive(Clone)]
pub(super) struct Challenge {
    sum: u8,
    key: u8,
}

impl Default for Challenge {
    fn default() -> Self {
        Self {
            sum: 0xAA,
            key: 0x96,
        }
    }
}

impl Challenge {
    fn answer(&mut self, byte: u8) -> u8 {
        self.sum = self.sum.wrapping_add(byte ^ self.key);
        self.key = self.key.rotate_right(2);
        self.sum
    }
}

impl Blaster {
    pub(super) fn take_command_byte(&mut self, byte: u8, now_ns: u64, wires: &mut impl Wires) {
        let received = &mut self.dsp.command;
        received.push(byte);
        if received.len() > argument_count(received[0]) {
            let bytes = std::array::from_fn(|n| received.get(n).copied().unwrap_or(0));
            received.clear();
            match self.transfer_for(bytes) {
                Some(transfer) => {
                    self.dsp.is_high_speed = HIGH_SPEED.contains(&bytes[0]);
                    // A Sound Blaster 16's output is always on, so its drivers may never ask.
                    self.dsp.is_speaker_on |= bytes[0] >= FIRST_8_BIT_TRANSFER;
                    self.start(transfer, now_ns);
                }
                None => self.perform(bytes, now_ns, wires),
            }
        }
    }

    /// The transfer that a command asks for, if it is that kind of command.
    fn transfer_for(&self, [command, first, second, third]: [u8; 4]) -> Option<Transfer> {
        let once = |format| Transfer::once(format, length(first, second));
        let block = |format| Transfer::once(format, self.block_bytes);
        let plain = Format::Plain {
            is_signed: false,
            is_stereo: false,
        };
        Some(match command {
            PLAY => once(plain),
            PLAY_FAST => block(plain),
            PLAY_AUTO | PLAY_FAST_AUTO => block(plain).repeated(),
            PLAY_SILENCE => once(Format::Silence),
            RECORD => once(Format::Recording),
            RECORD_FAST => block(Format::Recording),
            RECORD_AUTO | RECORD_FAST_AUTO => block(Format::Recording).repeated(),
            PLAY_2_BIT => once(Format::TWO_BIT),
            PLAY_3_BIT => once(Format::THREE_BIT),
            PLAY_4_BIT => once(Format::FOUR_BIT),
            PLAY_2_BIT_AFRESH => once(Format::TWO_BIT).with_reference(),
            PLAY_3_BIT_AFRESH => once(Format::THREE_BIT).with_reference(),
            PLAY_4_BIT_AFRESH => once(Format::FOUR_BIT).with_reference(),
            PLAY_2_BIT_AUTO => block(Format::TWO_BIT).with_reference().repeated(),
            PLAY_3_BIT_AUTO => block(Format::THREE_BIT).with_reference().repeated(),
            PLAY_4_BIT_AUTO => block(Format::FOUR_BIT).with_reference().repeated(),
            FIRST_8_BIT_TRANSFER..=LAST_8_BIT_TRANSFER => {
                let format = match command & TRANSFER_RECORDS {
                    0 => Format::Plain {
                        is_signed: first & MODE_SIGNED != 0,
                        is_stereo: first & MODE_STEREO != 0,
                    },
                    _ => Format::Recording,
                };
                let transfer = Transfer::once(format, length(second, third));
                match command & TRANSFER_AUTO {
                    0 => transfer,
                    _ => transfer.repeated(),
                }
            }
            _ => return None,
        })
    }

    fn perform(
        &mut self,
        [command, first, second, _]: [u8; 4],
        now_ns: u64,
        wires: &mut impl Wires,
    ) {
        let dsp = &mut self.dsp;
        match command {
            DIRECT_OUTPUT => self.play(first, false, now_ns, wires),
            DIRECT_INPUT => dsp.replies.push_back(SILENCE),
            FIRST_MIDI_UART..=LAST_MIDI_UART => dsp.is_midi_uart = true,
            // The timer counts microseconds up from the constant.
            SET_TIME_CONSTANT => self.set_period((256 - u64::from(first)) * 1_000),
            SET_OUTPUT_RATE | SET_INPUT_RATE => {
                let rate = u16::from_be_bytes([first, second]).max(1);
                self.set_period(1_000_000_000 / u64::from(rate));
            }
            SET_BLOCK_SIZE => {
                self.block_bytes = length(first, second);
                if let Some(transfer) = &mut dsp.transfer {
                    transfer.resize_later_blocks(self.block_bytes);
                }
            }
            FIRST_16_BIT_TRANSFER..=LAST_16_BIT_TRANSFER => self.was_asked_for_16_bits = true,
            PAUSE => dsp.is_paused = true,
            CONTINUE if dsp.is_paused => self.resume(now_ns),
            END_AUTO => dsp.transfer.iter_mut().for_each(Transfer::end_after_block),
            SPEAKER_ON => dsp.is_speaker_on = true,
            SPEAKER_OFF => {
                dsp.is_speaker_on = false;
                wires.output(now_ns, 0.0, None);
            }
            SPEAKER_STATUS => dsp.replies.push_back(0xFF * u8::from(dsp.is_speaker_on)),
            INVERT => dsp.replies.push_back(!first),
            GET_VERSION => dsp.replies.extend(VERSION),
            CHALLENGE => {
                let answer = dsp.challenge.answer(first);
                if wires.is_dma_ready() {
                    wires.dma_cycle(answer);
                }
            }
            WRITE_TEST => dsp.test_register = first,
            READ_TEST => dsp.replies.push_back(dsp.test_register),
            FORCE_INTERRUPT => _ = dsp.forced_interrupt_ns.get_or_insert(now_ns + FORCING_NS),
            GET_ZERO => dsp.replies.push_back(0),
            _ => {}
        }
        self.dsp.replies.truncate(MAX_REPLIES);
    }

    fn set_period(&mut self, period_ns: u64) {
        self.period_ns = period_ns.max(SHORTEST_PERIOD_NS);
    }
}
