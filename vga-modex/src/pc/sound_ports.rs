//! How the speaker, the FM chip, the Sound Blaster and the DMA controllers are wired to the rest.

use std::time::Duration;

use super::blaster::{Blaster, DMA_CHANNEL, Wires};
use super::dma::{Cycle, Dma};
use super::low_memory::LowMemory;
use super::machine::Devices;
use super::pic::{Irq, Pic};
use super::{Machine, port};
use crate::sound::{Sound, Speaker};

struct Slot<'a> {
    dma: &'a mut Dma,
    memory: &'a mut LowMemory,
    pic: &'a mut Pic,
    sound: &'a mut Sound,
}

impl Wires for Slot<'_> {
    fn is_dma_ready(&self) -> bool {
        self.dma.is_ready(DMA_CHANNEL)
    }

    fn dma_cycle(&mut self, byte: u8) -> u8 {
        let mut bus = [byte];
        match self.dma.cycle(DMA_CHANNEL) {
            Cycle::Read(address) => self.memory.read(address, &mut bus),
            Cycle::Write(address) => self.memory.write(address, &bus),
            Cycle::Verify => {}
        }
        bus[0]
    }

    fn set_interrupt_line(&mut self, is_high: bool) {
        self.pic.set_line(Irq::SoundBlaster, is_high);
    }

    fn output(&mut self, time_ns: u64, level: f32, rate: Option<f32>) {
        self.sound.advance_to(Duration::from_nanos(time_ns));
        self.sound.set_dac(level, rate);
    }
}

impl Devices {
    fn blaster_in_slot(&mut self) -> (&mut Blaster, Slot<'_>) {
        let slot = Slot {
            dma: &mut self.dma,
            memory: &mut self.low_memory,
            pic: &mut self.pic,
            sound: &mut self.sound,
        };
        (&mut self.blaster, slot)
    }

    /// Makes the transfers that are due. It runs whenever the devices are updated, which is at
    /// least once a scan line while a program works, so DMA finds memory as it was at the time.
    #[inline]
    pub fn run_blaster(&mut self) {
        if self.blaster.has_work() {
            let now_ns = self.now_ns;
            let (blaster, mut slot) = self.blaster_in_slot();
            blaster.run_until(now_ns, &mut slot);
        }
    }

    #[inline]
    pub fn next_blaster_event_ns(&self) -> u64 {
        self.blaster
            .next_interrupt_ns(self.dma.is_ready(DMA_CHANNEL))
    }
}

pub(super) fn is_sound_port(port: u16) -> bool {
    matches!(port, 0x220..=0x22F | port::FM_ADDRESS | port::FM_DATA)
}

/// The Sound Blaster has the FM chip at two more pairs of ports.
fn unaliased(port: u16) -> u16 {
    match port {
        0x220 | 0x228 => port::FM_ADDRESS,
        0x221 | 0x229 => port::FM_DATA,
        _ => port,
    }
}

impl Machine {
    pub(super) fn write_dma_port(&mut self, port: u16, value: u8) {
        self.devices.run_blaster();
        self.devices.dma.write(port, value);
    }

    pub(super) fn read_dma_port(&mut self, port: u16) -> u8 {
        self.devices.run_blaster();
        self.devices.dma.read(port)
    }

    pub(super) fn write_sound_port(&mut self, port: u16, value: u8) {
        let sound = self.catch_up_sound();
        match unaliased(port) {
            port::FM_ADDRESS => sound.write_fm_address(value),
            port::FM_DATA => sound.write_fm_data(value),
            _ => self.write_blaster_port(port, value),
        }
    }

    fn write_blaster_port(&mut self, port: u16, value: u8) {
        let now_ns = self.devices.now_ns;
        let (blaster, mut slot) = self.devices.blaster_in_slot();
        let has_told_user = blaster.was_asked_for_16_bits;
        blaster.write(port, value, now_ns, &mut slot);
        let (voice, fm) = (blaster.mixer.voice_gain(), blaster.mixer.fm_gain());
        slot.sound.set_card_gains(voice, fm);
        if blaster.was_asked_for_16_bits && !has_told_user {
            self.link.notice(
                "the program asks for 16-bit samples, and this Sound Blaster plays only 8-bit ones",
            );
        }
    }

    pub(super) fn report_unheard_samples(&mut self) {
        if self.devices.blaster.has_played_unheard() && !self.link.has_reported_speaker_off {
            self.link.has_reported_speaker_off = true;
            self.link.notice(
                "the Sound Blaster is playing with its speaker off; DSP command D1h switches it on",
            );
        }
    }

    pub(super) fn read_sound_port(&mut self, port: u16) -> u8 {
        let sound = self.catch_up_sound();
        match unaliased(port) {
            port::FM_ADDRESS => sound.fm_status(),
            _ => {
                let now_ns = self.devices.now_ns;
                let (blaster, mut slot) = self.devices.blaster_in_slot();
                blaster.read(port, now_ns, &mut slot)
            }
        }
    }

    /// The speaker is high while both timer channel 2 and the data bit of port 61h are.
    pub(super) fn update_speaker(&mut self) {
        self.catch_up_sound();
        let devices = &mut self.devices;
        let (pit, sound, now_ns) = (&devices.pit, &mut devices.sound, devices.now_ns);
        if devices.system_control & port::SPEAKER_DATA == 0 {
            sound.set_speaker(Speaker::Low);
        } else if let Some(divisor) = pit.speaker_divisor() {
            sound.set_speaker(Speaker::Square { divisor });
        } else if pit.speaker_output(now_ns) {
            sound.set_speaker(Speaker::High);
        } else if let Some(rise_ns) = pit.speaker_rise_ns(now_ns) {
            sound.pulse_speaker(Duration::from_nanos(rise_ns));
        } else {
            sound.set_speaker(Speaker::Low);
        }
    }
}
