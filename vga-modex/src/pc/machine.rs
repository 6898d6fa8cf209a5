//! The one value that a program owns.

use super::Key;
use super::bios::LowMemory;
use super::host_link::{Host, HostLink, Monitor};
use super::interrupts::Vectors;
use super::joystick::GamePort;
use super::keyboard::Keyboard;
use super::mouse::Mouse;
use super::pic::Pic;
use super::pit::Pit;
use super::probe::Probe;
use crate::sound::Sound;
use crate::vga::Vga;

/// A PC with a VGA card, on a virtual clock.
///
/// Time passes only in port accesses and waits, so a program behaves the same on every run and on
/// every computer. The beam, the timer and interrupt handlers all run as it passes.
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
pub struct Machine {
    pub(super) devices: Devices,
    /// The earliest moment at which a passing port access must stop and let the devices act.
    pub(super) deadline_ns: u64,
    pub(super) vectors: Vectors,
    pub(super) link: HostLink,
    pub(super) probe: Probe,
}

/// Everything that a snapshot holds.
#[derive(Clone)]
pub(super) struct Devices {
    pub now_ns: u64,
    pub vga: Vga,
    pub pit: Pit,
    pub pic: Pic,
    pub interrupts_enabled: bool,
    /// The bits of port 61h that a program can set.
    pub system_control: u8,
    pub keyboard: Keyboard,
    pub mouse: Mouse,
    pub game_port: GamePort,
    pub sound: Box<Sound>,
    pub low_memory: LowMemory,
}

/// The state of every device at one moment, from [`Machine::snapshot`].
#[derive(Clone)]
pub struct Snapshot(Devices);

impl Machine {
    /// A machine in text mode whose picture, sound and input go through `host`.
    pub fn new(host: impl Host + 'static) -> Self {
        let mut machine = Self::headless();
        machine.link.attach(Box::new(host), machine.devices.now_ns);
        machine
    }

    /// A machine in text mode with no window, which runs as fast as it can.
    pub fn headless() -> Self {
        let devices = Devices {
            now_ns: 0,
            vga: Vga::new(),
            pit: Pit::new(),
            pic: Pic::new(),
            interrupts_enabled: true,
            system_control: 0,
            keyboard: Keyboard::default(),
            mouse: Mouse::default(),
            game_port: GamePort::default(),
            sound: Box::default(),
            low_memory: LowMemory::new(),
        };
        let mut machine = Self {
            devices,
            deadline_ns: 0,
            vectors: Vectors::new(),
            link: HostLink::default(),
            probe: Probe::default(),
        };
        machine.power_on();
        machine
    }

    /// The card.
    #[inline]
    pub fn vga(&self) -> &Vga {
        &self.devices.vga
    }

    /// The card, for drawing straight into its memory.
    #[inline]
    pub fn vga_mut(&mut self) -> &mut Vga {
        &mut self.devices.vga
    }

    /// The speaker, the FM chip and the sample channels.
    pub fn sound(&self) -> &Sound {
        &self.devices.sound
    }

    /// The sound devices, brought up to the present so that a change is heard from this moment.
    pub fn sound_mut(&mut self) -> &mut Sound {
        self.catch_up_sound();
        &mut self.devices.sound
    }

    pub(super) fn catch_up_sound(&mut self) {
        let now = self.now();
        self.devices.sound.advance_to(now);
    }

    /// How a window shows the picture.
    pub fn monitor(&self) -> Monitor {
        self.link.monitor
    }

    /// The monitor's knobs, to turn.
    pub fn monitor_mut(&mut self) -> &mut Monitor {
        &mut self.link.monitor
    }

    /// Copies the state of every device, the clock and the beam included.
    ///
    /// Interrupt handlers are part of the program, not of the devices, and stay as they are.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.devices.clone())
    }

    /// Puts every device back as it was at the snapshot.
    ///
    /// The world outside does not go back. Sound keeps its output rate and its untaken samples, and
    /// a machine with a [`Host`] releases the keys that the user has since let go of. FM notes that
    /// were sounding are struck afresh, because their envelopes cannot be copied.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.catch_up_sound();
        let present = std::mem::replace(&mut self.devices, snapshot.0.clone());
        self.catch_up_sound();
        self.devices.sound.keep_output_of(*present.sound);
        if self.link.has_host() {
            for &key in Key::ALL {
                if !present.keyboard.is_held(key) {
                    self.key_up(key);
                }
            }
        }
        self.link.follow_jump(&self.devices);
        self.probe.forget_activity();
        self.attend_soon();
    }
}
