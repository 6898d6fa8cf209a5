//! The DSP at work: a sample at each tick of its timer, and an interrupt after each block.

use super::format::{Format, SILENCE};
use super::{Blaster, Wires};

/// A routine that looks for the card's interrupt and DMA channel plays fewer bytes than this.
const SHORTEST_SOUND_BYTES: u32 = 1024;

#[derive(Clone, Copy)]
pub(super) struct Transfer {
    format: Format,
    /// Bytes still to come in this block; at least one.
    bytes_left: u32,
    /// The size of each further block, if the transfer is auto-initialised.
    later_blocks: Option<u32>,
    /// The next byte is a plain sample, from which the packed ones go on.
    awaits_reference: bool,
}

impl Transfer {
    pub fn once(format: Format, bytes: u32) -> Self {
        Self {
            format,
            bytes_left: bytes,
            later_blocks: None,
            awaits_reference: false,
        }
    }

    pub fn repeated(mut self) -> Self {
        self.later_blocks = Some(self.bytes_left);
        self
    }

    pub fn with_reference(mut self) -> Self {
        self.awaits_reference = true;
        self
    }

    pub fn resize_later_blocks(&mut self, bytes: u32) {
        self.later_blocks = self.later_blocks.and(Some(bytes));
    }

    pub fn end_after_block(&mut self) {
        self.later_blocks = None;
    }

    fn can_go_on(&self, is_dma_ready: bool) -> bool {
        is_dma_ready || matches!(self.format, Format::Silence)
    }
}

impl Blaster {
    #[inline]
    pub fn is_running(&self) -> bool {
        self.dsp.transfer.is_some() && !self.dsp.is_paused
    }

    #[inline]
    pub fn has_work(&self) -> bool {
        self.is_running() || self.dsp.forced_interrupt_ns.is_some()
    }

    #[inline]
    pub fn next_interrupt_ns(&self, is_dma_ready: bool) -> u64 {
        let forced_ns = self.dsp.forced_interrupt_ns.unwrap_or(u64::MAX);
        forced_ns.min(self.end_of_block_ns(is_dma_ready))
    }

    pub fn has_played_unheard(&self) -> bool {
        self.dsp.unheard_bytes >= SHORTEST_SOUND_BYTES
    }

    /// A single transfer lets an auto-initialised one finish its block. Any other starts at once.
    pub(super) fn start(&mut self, transfer: Transfer, now_ns: u64) {
        let repeats = |transfer: Transfer| transfer.later_blocks.is_some();
        if self.is_running() && self.dsp.transfer.is_some_and(repeats) && !repeats(transfer) {
            self.dsp.next_transfer = Some(transfer);
        } else {
            if self.tick_ns <= now_ns {
                self.dsp.decoder.skip_rest_of_byte();
            }
            (self.dsp.transfer, self.dsp.next_transfer) = (Some(transfer), None);
            self.resume(now_ns);
        }
    }

    pub(super) fn resume(&mut self, now_ns: u64) {
        self.dsp.is_paused = false;
        let latest_ns = now_ns + self.tick_period_ns();
        if !(now_ns + 1..latest_ns).contains(&self.tick_ns) {
            self.tick_ns = latest_ns;
        }
    }

    /// A Sound Blaster 16's rate counts pairs of stereo samples, where a Pro's counts each.
    pub(super) fn tick_period_ns(&self) -> u64 {
        match self.dsp.transfer.map(|transfer| transfer.format) {
            Some(Format::Plain {
                is_stereo: true, ..
            }) => self.period_ns / 2,
            _ => self.period_ns,
        }
    }

    /// When the block ends, unless the program or the DMA controller stops it first.
    #[inline]
    fn end_of_block_ns(&self, is_dma_ready: bool) -> u64 {
        match self.dsp.transfer {
            Some(transfer) if !self.dsp.is_paused && transfer.can_go_on(is_dma_ready) => {
                let per_byte = transfer.format.samples_per_byte();
                let mut ticks = u64::from(transfer.bytes_left - 1) * per_byte;
                if transfer.awaits_reference && ticks > 0 {
                    ticks -= per_byte - 1;
                }
                self.tick_ns + (self.dsp.decoder.samples_left() + ticks) * self.tick_period_ns()
            }
            _ => u64::MAX,
        }
    }

    /// Plays every sample that is due. While DMA does not answer, the DSP waits.
    pub fn run_until(&mut self, now_ns: u64, wires: &mut impl Wires) {
        let forced = self.dsp.forced_interrupt_ns.take_if(|ns| *ns <= now_ns);
        if forced.is_some() {
            wires.set_interrupt_line(true);
        }
        while let Some(transfer) = self.dsp.transfer
            && !self.dsp.is_paused
            && self.tick_ns <= now_ns
        {
            let period_ns = self.tick_period_ns();
            if let Some(sample) = self.dsp.decoder.next() {
                self.play(sample, false, self.tick_ns, wires);
            } else if transfer.can_go_on(wires.is_dma_ready()) {
                self.move_byte(transfer, wires);
            } else {
                self.tick_ns += (now_ns - self.tick_ns) / period_ns * period_ns;
            }
            self.tick_ns += period_ns;
        }
    }

    fn move_byte(&mut self, mut transfer: Transfer, wires: &mut impl Wires) {
        let byte = match transfer.format {
            Format::Silence => SILENCE,
            _ => wires.dma_cycle(SILENCE),
        };
        let decoder = &mut self.dsp.decoder;
        let (sample, is_stereo) = match transfer.format {
            Format::Silence | Format::Recording => (SILENCE, false),
            Format::Plain {
                is_signed,
                is_stereo,
            } => (
                if is_signed { byte ^ SILENCE } else { byte },
                is_stereo || self.mixer.is_stereo(),
            ),
            Format::Packed(_) if transfer.awaits_reference => (decoder.restart(byte), false),
            Format::Packed(widths) => (decoder.unpack(byte, widths), false),
        };
        self.play(sample, is_stereo, self.tick_ns, wires);
        if !self.dsp.is_speaker_on && sample != SILENCE {
            self.dsp.unheard_bytes = self.dsp.unheard_bytes.saturating_add(1);
        }

        transfer.awaits_reference = false;
        transfer.bytes_left -= 1;
        self.dsp.transfer = if transfer.bytes_left > 0 {
            Some(transfer)
        } else {
            wires.set_interrupt_line(true);
            let again = |bytes| Transfer::once(transfer.format, bytes).repeated();
            let next = self.dsp.next_transfer.take();
            next.or(transfer.later_blocks.map(again))
        };
    }
}
