//! Accesses as they are made while the inspector is open: recorded, and stopped at.
//!
//! The program's own accesses come here by the [meter](super::meter)'s slow path, so their fast
//! paths have no test for the inspector.

use std::cell::{Ref, RefMut};

use super::frame_record::PERIOD_SPEEDS;
use super::log_entry::Effect;
use super::machine::Devices;
use super::probe::Probe;
use super::recorder::{Recorder, Scene};
use super::{Machine, Timing, port};
use crate::vga::{self, Unit, Vga, crtc, port as vga_port};

/// What part of an `out` instruction a byte is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Byte,
    LowHalf,
    HighHalf,
}

impl Probe {
    /// Whatever was drawn straight into memory came first, and is recorded first.
    fn record(&self, vga: &Vga, now_ns: u64, act: impl FnOnce(&mut Recorder, Scene)) {
        if let Some(recorder) = &self.recorder {
            let (recorder, scene) = (&mut recorder.borrow_mut(), self.scene(vga, now_ns));
            recorder.find_direct(scene);
            act(recorder, scene);
        }
    }

    fn scene<'a>(&self, vga: &'a Vga, now_ns: u64) -> Scene<'a> {
        Scene {
            vga,
            beam: vga.beam_position_at(now_ns),
            author: self.author.get(),
        }
    }

    /// Logs a write that the card is about to take, and works out what it will do.
    fn foresee(&mut self, vga: &Vga, now_ns: u64, port: u16, value: u8) -> Effect {
        self.log_write(vga, now_ns, port, value);
        let [high, low] = vga.start_address().to_be_bytes();
        match vga.register_at(port) {
            Some((Unit::Crtc, index @ crtc::START_ADDRESS_HIGH)) => {
                Effect::StartAddress(index, u16::from_be_bytes([value, low]))
            }
            Some((Unit::Crtc, index @ crtc::START_ADDRESS_LOW)) => {
                Effect::StartAddress(index, u16::from_be_bytes([high, value]))
            }
            Some((unit, index)) => Effect::Register(unit, index),
            None if port == vga_port::DAC_DATA => {
                let (entry, component) = vga.dac_cursor();
                Effect::Colour(entry, component)
            }
            None => Effect::Other,
        }
    }

    /// One of the writes of a mode set, which is not stopped until it is whole.
    pub(super) fn write_for_mode_set(&mut self, vga: &mut Vga, now_ns: u64, port: u16, value: u8) {
        let effect = self.is_on.then(|| self.foresee(vga, now_ns, port, value));
        vga.write_port(port, value);
        if let Some(effect) = effect {
            self.record(vga, now_ns, |recorder, scene| {
                recorder.port_write(scene, port, value, effect);
            });
        }
    }

    pub(super) fn record_interrupt(&self, devices: &Devices, vector: u8) {
        self.record(&devices.vga, devices.now_ns, |recorder, scene| {
            recorder.interrupt(scene, vector);
        });
    }
}

impl Machine {
    /// What has been recorded, while the inspector is open. It is not counted as a call.
    pub(crate) fn recorder(&self) -> Option<Ref<'_, Recorder>> {
        if self.stand_in.get().is_none() {
            self.record(|_, _| {});
        }
        Some(self.probe.recorder.as_ref()?.borrow())
    }

    pub(crate) fn recorder_mut(&mut self) -> Option<RefMut<'_, Recorder>> {
        self.take_over_from_stand_in();
        Some(self.probe.recorder.as_ref()?.borrow_mut())
    }

    /// Gives the host a turn at the program's next access.
    #[cfg(any(feature = "files", feature = "window"))]
    #[cfg_attr(target_arch = "wasm32", allow(dead_code))]
    pub(crate) fn stop_at_next_access(&mut self) {
        if let Some(mut recorder) = self.recorder_mut() {
            recorder.breaks.stride = Some(super::breaks::Stride::Accesses(1));
        }
    }

    /// Whether the host's turn is for a break or a step, and not for a retrace.
    pub(crate) fn is_stopped(&self) -> bool {
        let recorder = self.probe.recorder.as_ref();
        recorder.is_some_and(|recorder| recorder.borrow().breaks.stop.is_some())
    }

    fn record(&self, act: impl FnOnce(&mut Recorder, Scene)) {
        (self.probe).record(&self.devices.vga, self.devices.now_ns, act);
    }

    fn stop_if_asked(&mut self) {
        if !self.is_stopped() {
            return;
        }
        self.give_host_its_turn(Self::call_host);
        self.recheck_devices();
        self.record(|recorder, _| recorder.breaks.stop = None);
    }

    /// `write` makes the write itself.
    #[cold]
    #[inline(never)]
    pub(super) fn watch_port_write(
        &mut self,
        (port, value): (u16, u8),
        part: Part,
        write: fn(&mut Self, u16, u8),
    ) {
        let (vga, now_ns) = (&self.devices.vga, self.devices.now_ns);
        let mut effect = self.probe.foresee(vga, now_ns, port, value);
        let indexed = [
            vga_port::SEQUENCER_INDEX,
            vga_port::GRAPHICS_INDEX,
            vga.present_port(vga_port::CRTC_INDEX),
        ];
        write(self, port, value);
        if port == port::PIT_CHANNEL_0 {
            effect = match self.devices.pit.timer_awaits_high_byte() {
                true => Effect::HalfDivisor,
                false => Effect::Divisor(self.devices.pit.timer_divisor()),
            };
        }
        self.record(|recorder, scene| {
            match part {
                Part::Byte => recorder.frame.traffic.byte_outs += 1,
                Part::HighHalf => recorder.frame.traffic.word_outs += 1,
                // The row of the other half names the register that this one selects.
                Part::LowHalf if indexed.contains(&port) => {
                    return recorder.select(scene, port, value);
                }
                Part::LowHalf => {}
            }
            recorder.port_write(scene, port, value, effect);
        });
        if part != Part::LowHalf {
            self.stop_if_asked();
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn watch_port_read(&mut self, port: u16, value: u8) {
        self.record(|recorder, scene| recorder.port_read(scene, port, value));
        self.stop_if_asked();
    }

    #[cold]
    #[inline(never)]
    pub(super) fn watch_memory_write(&mut self, address: u32, value: u8) {
        // Direct drawing must be found before this write is taken for some.
        self.record(|_, _| {});
        self.probe.log_store(&self.devices.vga);
        self.devices.vga.write_memory(address, value);
        self.record(|recorder, scene| recorder.memory_write(scene, address, value));
        self.stop_if_asked();
    }

    /// [`load_byte`](Self::load_byte) where the inspector may be open.
    #[inline]
    pub(super) fn load_in_sight(&mut self, address: u32, is_in_run: bool) -> u8 {
        if self.probe.is_on && vga::ADDRESSES.contains(&address) {
            if is_in_run {
                self.watch_run(address as usize, |timing| timing.memory_read_ns);
            }
            self.watch_memory_read(address)
        } else {
            self.load_byte(address)
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn watch_memory_read(&mut self, address: u32) -> u8 {
        let value = self.devices.vga.read_memory(address);
        self.record(|recorder, scene| recorder.memory_read(scene, address, value));
        self.stop_if_asked();
        value
    }

    /// A byte that goes on with a run is free unless it begins a word of the bus.
    #[cold]
    #[inline(never)]
    pub(super) fn watch_run(&self, address: usize, ns: fn(&Timing) -> u64) {
        self.record(|recorder, _| {
            for (saved, speed) in recorder
                .frame
                .traffic
                .saved_ns
                .iter_mut()
                .zip(PERIOD_SPEEDS)
            {
                let timing = speed.timing();
                if !address.is_multiple_of(timing.bus_bytes) {
                    *saved += ns(&timing);
                }
            }
        });
    }

    /// To be called before video memory is changed without the bus.
    #[inline]
    pub(super) fn expect_direct_drawing(&self) {
        if let Some(recorder) = &self.probe.recorder {
            let scene = self.probe.scene(&self.devices.vga, self.devices.now_ns);
            recorder.borrow_mut().expect_direct(scene);
        }
    }

    pub(super) fn watch_clearing(&self) {
        self.record(Recorder::clearing);
    }

    /// Credits the font that it loaded, and starts the picture afresh.
    pub(super) fn watch_mode_set(&mut self) {
        self.expect_direct_drawing();
        self.record(|recorder, scene| recorder.begin_picture(scene.vga));
        self.stop_if_asked();
    }

    /// Moves the beam on to the present, and ends the frame if a retrace has begun.
    #[cold]
    #[inline(never)]
    pub(super) fn watch_beam(&mut self) {
        // The beam is still where it was when any direct drawing was done.
        let then_ns = self.devices.vga.next_line_ns().min(self.devices.now_ns);
        self.probe.record(&self.devices.vga, then_ns, |_, _| {});
        self.stop_if_asked();
        self.devices.vga.advance_to_ns(self.devices.now_ns);
        let divisor = self.devices.pit.timer_divisor();
        self.record(|recorder, scene| {
            if recorder.frame.number != scene.vga.retrace_count() {
                recorder.end_frame(scene.vga, self.probe.marks().copied().collect(), divisor);
            }
        });
    }
}
