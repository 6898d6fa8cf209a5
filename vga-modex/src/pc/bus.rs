//! Port and memory accesses, and which device answers each.

use super::dma::is_dma_port;
use super::meter::QUESTION_TURNS;
use super::sound_ports::is_sound_port;
use super::watch::Part;
use super::{Closed, Machine, port};
use crate::vga::port::{self as vga_port, OPEN_BUS};
use crate::vga::{self, sequencer};

const SYSTEM_CONTROL_WRITABLE: u8 = 0x0F;

impl Machine {
    /// Writes a byte to a port, as `out dx, al` does.
    #[inline]
    #[track_caller]
    pub fn outb(&mut self, port: u16, value: u8) {
        if self.meter.is_due() {
            self.outb_slowly(port, value);
        } else {
            self.write_any_port(port, value);
        }
        self.spend(self.throttle.timing.port_write_ns);
    }

    /// Writes the low byte to `port` and the high byte to the next, as `out dx, ax` does. On the
    /// card that selects a register and sets it.
    #[inline]
    #[track_caller]
    pub fn outw(&mut self, port: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        if self.meter.is_due() {
            self.outw_slowly(port, value);
        } else if (port, low) == (vga_port::SEQUENCER_INDEX, sequencer::MAP_MASK) {
            self.devices.vga.set_register(port, low, high);
        } else {
            self.write_any_port(port, low);
            self.write_any_port(port.wrapping_add(1), high);
        }
        self.spend(self.throttle.timing.port_word_write_ns);
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn outb_slowly(&mut self, port: u16, value: u8) {
        self.review_and_pay();
        self.write_port(port, value);
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn outw_slowly(&mut self, port: u16, value: u16) {
        self.review_and_pay();
        self.write_word(port, value, Self::write_any_port);
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn inb_slowly(&mut self, port: u16) -> u8 {
        self.review_and_pay();
        self.meter.note_poll();
        self.read_port(port)
    }

    /// Reads a port, as `in al, dx` does. It takes 1 µs; a port with no device gives FFh.
    ///
    /// # Errors
    /// [`Closed`] once the user has closed the window, so that `?` ends any polling loop.
    #[inline]
    #[track_caller]
    pub fn inb(&mut self, port: u16) -> Result<u8, Closed> {
        let value = if self.meter.is_due() {
            self.inb_slowly(port)
        } else {
            self.meter.note_poll();
            let value = self.read_any_port(port);
            self.spend(self.throttle.timing.port_read_ns);
            value
        };
        self.check_open().map(|()| value)
    }

    /// Writes a byte at a physical address: through the card from A0000h to BFFFFh, and to RAM
    /// elsewhere in the first 16 MiB. Writes to the [ROMs](super::rom) are lost.
    #[inline]
    #[track_caller]
    pub fn poke(&mut self, address: u32, value: u8) {
        if self.meter.take(1) < self.throttle.least_credit {
            return self.poke_slowly(address, value);
        }
        self.store_byte(address, value);
    }

    /// A write that takes no time.
    #[inline]
    pub(super) fn store_byte(&mut self, address: u32, value: u8) {
        if vga::ADDRESSES.contains(&address) {
            self.devices.vga.write_memory(address, value);
        } else {
            self.devices.low_memory.write(address, &[value]);
        }
    }

    /// Reads a byte at a physical address. A read from the card loads its latches.
    #[inline]
    #[track_caller]
    pub fn peek(&mut self, address: u32) -> u8 {
        // The BIOS keeps the time and the keys in the first 64 KiB.
        let is_question = address <= u16::MAX.into();
        let turns = if is_question { QUESTION_TURNS } else { 1 };
        if self.meter.take(turns) < self.throttle.least_credit {
            return self.peek_slowly(address);
        }
        self.load_byte(address)
    }

    /// A read that takes no time.
    #[inline]
    pub(super) fn load_byte(&mut self, address: u32) -> u8 {
        if vga::ADDRESSES.contains(&address) {
            self.devices.vga.read_memory(address)
        } else {
            u8::from_le_bytes(self.devices.low_memory.bytes(address))
        }
    }

    /// A write that takes no time.
    pub(super) fn write_port(&mut self, port: u16, value: u8) {
        self.write_byte(port, value, Self::write_any_port);
    }

    /// Makes a write, and shows it to the inspector.
    #[inline]
    pub(super) fn write_byte(&mut self, port: u16, value: u8, write: fn(&mut Self, u16, u8)) {
        if self.probe.is_on {
            self.watch_port_write((port, value), Part::Byte, write);
        } else {
            write(self, port, value);
        }
    }

    #[inline]
    pub(super) fn write_word(&mut self, port: u16, value: u16, write: fn(&mut Self, u16, u8)) {
        let ([low, high], next) = (value.to_le_bytes(), port.wrapping_add(1));
        if self.probe.is_on {
            self.watch_port_write((port, low), Part::LowHalf, write);
            self.watch_port_write((next, high), Part::HighHalf, write);
        } else {
            write(self, port, low);
            write(self, next, high);
        }
    }

    pub(super) fn write_any_port(&mut self, port: u16, value: u8) {
        self.write_card_port(port, value);
        if !vga_port::ALL.contains(&port) {
            self.write_system_port(port, value);
        }
    }

    /// The card sees every write, as every card on a bus does.
    #[inline]
    pub(super) fn write_card_port(&mut self, port: u16, value: u8) {
        self.devices.vga.write_port(port, value);
    }

    #[inline]
    pub(super) fn read_card_port(&mut self, port: u16) -> u8 {
        self.devices.vga.advance_within_line(self.devices.now_ns);
        if port == vga_port::INPUT_STATUS_1 {
            self.link.waited_ns.set(self.devices.now_ns);
        }
        self.devices.vga.read_port(port)
    }

    fn write_system_port(&mut self, port: u16, value: u8) {
        if let Some(log) = &mut self.probe.port_log {
            log.push((port, value));
        }
        let devices = &mut self.devices;
        match port {
            port::PIC_COMMAND
            | port::PIC_MASK
            | port::SECOND_PIC_COMMAND
            | port::SECOND_PIC_MASK => devices.pic.write(port, value),
            port::CLOCK_INDEX => devices.rtc.select(value),
            port::CLOCK_DATA => self.write_clock(self.devices.rtc.selected(), value),
            port::PIT_CHANNEL_0..=port::PIT_CONTROL => {
                devices.pit.write(
                    usize::from(port - port::PIT_CHANNEL_0),
                    value,
                    devices.now_ns,
                    &mut devices.pic,
                );
                self.update_speaker();
            }
            port::SYSTEM_CONTROL => {
                devices.system_control = value & SYSTEM_CONTROL_WRITABLE;
                devices
                    .pit
                    .set_speaker_gate(value & port::SPEAKER_GATE != 0, devices.now_ns);
                self.update_speaker();
            }
            port::KEYBOARD_DATA => devices.keyboard.write_data(value, devices.now_ns),
            port::KEYBOARD_STATUS => devices.keyboard.write_command(value),
            port::GAME_PORT => devices.game_port.start_timers(devices.now_ns),
            _ if is_sound_port(port) => self.write_sound_port(port, value),
            _ if is_dma_port(port) => self.write_dma_port(port, value),
            _ => _ = self.unanswered_port(port),
        }
        self.recheck_devices();
    }

    /// [`Self::inb`] for the library's own sequences, which finish even in a closed machine.
    pub(super) fn read_port(&mut self, port: u16) -> u8 {
        let value = self.read_port_at_once(port);
        self.spend(self.throttle.timing.port_read_ns);
        value
    }

    #[inline]
    pub(super) fn read_any_port(&mut self, port: u16) -> u8 {
        if vga_port::ALL.contains(&port) {
            match self.read_card_port(port) {
                OPEN_BUS => self.card_gave_open_bus(port),
                value => value,
            }
        } else {
            self.read_system_port(port)
        }
    }

    fn read_system_port(&mut self, port: u16) -> u8 {
        let (now_ns, devices) = (self.devices.now_ns, &mut self.devices);
        self.link.waited_ns.set(now_ns);
        match port {
            port::PIC_COMMAND
            | port::PIC_MASK
            | port::SECOND_PIC_COMMAND
            | port::SECOND_PIC_MASK => devices.pic.read(port),
            port::CLOCK_INDEX | port::PIT_CONTROL => OPEN_BUS,
            port::CLOCK_DATA => self.read_clock(self.devices.rtc.selected()),
            port::PIT_CHANNEL_0..=port::PIT_CHANNEL_2 => devices
                .pit
                .read(usize::from(port - port::PIT_CHANNEL_0), now_ns),
            port::KEYBOARD_DATA => {
                let code = devices.keyboard.read_code(now_ns);
                self.recheck_devices();
                code
            }
            port::SYSTEM_CONTROL => {
                let refresh = if devices.pit.refresh_toggle(now_ns) {
                    port::REFRESH_TOGGLE
                } else {
                    0
                };
                let output = if devices.pit.speaker_output(now_ns) {
                    port::CHANNEL_2_OUTPUT
                } else {
                    0
                };
                devices.system_control | refresh | output
            }
            port::KEYBOARD_STATUS => devices.keyboard.status(),
            port::GAME_PORT => devices.game_port.read(now_ns),
            _ if is_sound_port(port) => self.read_sound_port(port),
            _ if is_dma_port(port) => self.read_dma_port(port),
            _ => self.unanswered_port(port),
        }
    }
}
