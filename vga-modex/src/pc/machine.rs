//! The one value that a program owns.

use std::cell::OnceCell;

use super::Key;
use super::blaster::Blaster;
use super::dma::Dma;
use super::drivers::Drivers;
use super::host_link::{HostLink, Monitor};
use super::joystick::GamePort;
use super::keyboard::Keyboard;
use super::low_memory::LowMemory;
use super::meter::{Meter, QUESTION_TURNS, WHOLE_CARD_TURNS};
use super::mouse::Mouse;
use super::pic::Pic;
use super::pit::Pit;
use super::probe::Probe;
use super::rtc::Rtc;
use super::speed::{Speed, Throttle};
use super::stand_in::StandIn;
use super::vectors::Vectors;
use crate::sound::Sound;
use crate::vga::Vga;

/// A PC with a VGA card, on a virtual clock.
///
/// Time passes in port accesses and waits, so a program behaves the same on every run and on every
/// computer. The beam, the timer and interrupt handlers all run as it passes. At a period
/// [`Speed`], video memory and drawing take time too.
///
/// ```
/// use vga_modex::Machine;
///
/// let mut pc = Machine::headless();
/// pc.set_video_mode(0x13)?;
/// pc.poke(0xA0000 + 320 * 100 + 160, 14);
/// pc.wait_retrace()?;
/// assert_eq!(pc.vga().frame().pixel(160, 100), 14);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Loops that never wait
///
/// Every other call is free until a program has done half a second's worth without waiting: five
/// million memory accesses, or half a million questions or drawing calls. From then until its next
/// wait they take 100 ns and 1 µs. So any loop that calls the library sees time pass, has its
/// handlers run and its picture shown, and is [ended](super::Closed::catch) if the window closes.
///
/// ```
/// let pc = vga_modex::Machine::headless();
/// let start = pc.bios_ticks();
/// while pc.bios_ticks() < start + 18 {}
/// assert_eq!(pc.now().as_millis(), 988);
/// ```
pub struct Machine {
    pub(super) devices: Devices,
    /// The earliest moment at which a port access must update the devices.
    pub(super) deadline_ns: u64,
    pub(super) vectors: Vectors,
    pub(super) link: HostLink,
    pub(super) probe: Probe,
    pub(super) mode_sets: u32,
    pub(super) meter: Meter,
    pub(super) throttle: Throttle,
    pub(super) stand_in: OnceCell<Box<StandIn>>,
}

/// Everything that a snapshot holds.
#[derive(Clone)]
pub(super) struct Devices {
    pub now_ns: u64,
    pub vga: Vga,
    pub pit: Pit,
    pub pic: Pic,
    pub rtc: Rtc,
    pub interrupts_enabled: bool,
    /// The bits of port 61h that a program can set.
    pub system_control: u8,
    pub keyboard: Keyboard,
    pub mouse: Mouse,
    pub game_port: GamePort,
    pub sound: Box<Sound>,
    pub blaster: Blaster,
    pub dma: Dma,
    pub low_memory: LowMemory,
    pub drivers: Drivers,
}

/// The state of every device at one moment, from [`Machine::snapshot`].
#[derive(Clone)]
pub struct Snapshot(Devices);

impl Machine {
    /// The devices before the BIOS has set them up.
    pub(super) fn at_power_on() -> Self {
        let devices = Devices {
            now_ns: 0,
            vga: Vga::before_any_mode(),
            pit: Pit::new(),
            pic: Pic::new(),
            rtc: Rtc::new(),
            interrupts_enabled: true,
            system_control: 0,
            keyboard: Keyboard::default(),
            mouse: Mouse::default(),
            game_port: GamePort::default(),
            sound: Box::default(),
            blaster: Blaster::default(),
            dma: Dma::default(),
            low_memory: LowMemory::new(),
            drivers: Drivers::default(),
        };
        Self {
            devices,
            deadline_ns: 0,
            vectors: Vectors::new(),
            link: HostLink::default(),
            probe: Probe::default(),
            mode_sets: 0,
            meter: Meter::default(),
            throttle: Throttle::new(Speed::Unlimited),
            stand_in: OnceCell::new(),
        }
    }

    /// A machine that carries on from here, with the same host and handlers. This one must not.
    pub(super) fn hand_over(&self) -> Self {
        let mut devices = self.devices.clone();
        devices.sound.take_over_from(&self.devices.sound);
        Self {
            devices,
            deadline_ns: self.deadline_ns,
            vectors: self.vectors.clone(),
            link: self.link.clone(),
            probe: self.probe.clone(),
            mode_sets: self.mode_sets,
            meter: self.meter.hand_over(),
            throttle: self.throttle,
            stand_in: OnceCell::new(),
        }
    }

    /// The card.
    #[inline]
    pub fn vga(&self) -> &Vga {
        self.card_and_probe().0
    }

    /// [`vga`](Self::vga) for the inside of a drawing routine: it is not counted as a call, so no
    /// handler runs.
    #[inline]
    pub fn card(&self) -> &Vga {
        let stand_in = self.stand_in.get();
        stand_in.map_or(&self.devices.vga, |stand_in| stand_in.card_and_probe().0)
    }

    #[inline]
    pub(super) fn card_and_probe(&self) -> (&Vga, &Probe) {
        self.count(1)
            .map_or((&self.devices.vga, &self.probe), StandIn::card_and_probe)
    }

    /// The card, for drawing straight into its memory.
    #[inline]
    #[track_caller]
    pub fn vga_mut(&mut self) -> &mut Vga {
        if self.meter.charge(QUESTION_TURNS) {
            self.lend_card_slowly();
        }
        &mut self.devices.vga
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn lend_card_slowly(&mut self) {
        self.review_and_pay();
        self.expect_direct_drawing();
    }

    /// The speaker, the FM chip and the sample channels.
    pub fn sound(&self) -> &Sound {
        self.count(QUESTION_TURNS)
            .map_or(&self.devices.sound, StandIn::sound)
    }

    /// The sound devices, brought up to the present so that a change is heard from this moment.
    pub fn sound_mut(&mut self) -> &mut Sound {
        self.begin_work(QUESTION_TURNS);
        self.catch_up_sound()
    }

    pub(super) fn catch_up_sound(&mut self) -> &mut Sound {
        let now = self.time();
        self.devices.run_blaster();
        self.report_unheard_samples();
        self.devices.sound.advance_to(now);
        &mut self.devices.sound
    }

    /// How a window shows the picture.
    pub fn monitor(&self) -> Monitor {
        self.ask(|pc| pc.link.monitor)
    }

    /// How a window shows the picture, to change.
    pub fn monitor_mut(&mut self) -> &mut Monitor {
        self.begin_call();
        &mut self.link.monitor
    }

    /// Copies the state of every device, the clock, the beam and memory included.
    ///
    /// Interrupt handlers are part of the program, not of the devices, and stay as they are.
    pub fn snapshot(&self) -> Snapshot {
        self.count(WHOLE_CARD_TURNS);
        self.ask(|pc| Snapshot(pc.devices.clone()))
    }

    /// Puts every device back as it was at the snapshot.
    ///
    /// The world outside does not go back. Sound keeps its output rate and its untaken samples, and
    /// a machine with a host releases the keys that the user has since let go of. FM notes that
    /// were sounding are struck afresh, because their envelopes cannot be copied.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.begin_work(WHOLE_CARD_TURNS);
        self.catch_up_sound();
        let present = std::mem::replace(&mut self.devices, snapshot.0.clone());
        self.vectors
            .keep_handlers(&present.low_memory, &mut self.devices.low_memory);
        self.devices.low_memory.follow_on_from(&present.low_memory);
        self.catch_up_sound();
        self.devices
            .vga
            .revise_mode_after(present.vga.mode_revision());
        self.devices.sound.keep_output_of(*present.sound);
        if self.link.has_host() {
            for &key in Key::ALL {
                if !present.keyboard.is_held(key) {
                    self.key_up(key);
                }
            }
        }
        self.devices.mouse.driver.is_in_callback = present.mouse.driver.is_in_callback;
        self.link.follow_jump(&self.devices);
        self.probe.start_afresh(&self.devices.vga);
        self.recheck_devices();
    }
}
