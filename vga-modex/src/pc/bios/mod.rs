//! The BIOS: start-up, its variables, its two interrupt handlers and its services.
//!
//! It is a client of the devices, as a program is: the rest of `pc` knows nothing of it.

mod console;
mod data_area;
mod dos_calls;
mod font_calls;
mod irq_handlers;
mod key_interrupt;
mod keys;
mod keystroke;
mod mode_set;
mod mouse_driver;
mod palette_calls;
mod services;
mod tables;
mod time;
mod video_calls;
mod video_options;
mod video_state;
mod waits;

pub use keystroke::Keystroke;

use super::meter::QUESTION_TURNS;
use super::{Closed, Handler, Host, Machine, Registers, port, vector};

const VIDEO: u8 = 0x10;
const EQUIPMENT: u8 = 0x11;
const MEMORY_SIZE: u8 = 0x12;
const SYSTEM: u8 = 0x15;
const KEYBOARD: u8 = 0x16;
const CLOCK: u8 = 0x1A;
const DOS: u8 = 0x21;
const MOUSE: u8 = 0x33;

/// An 80-column colour display, a coprocessor, a mouse, one diskette and a game port.
const EQUIPMENT_LIST: u16 = 0x1027;
/// The BIOS counts a joystick's axis timer in steps of about this length.
const JOYSTICK_STEP_NS: u64 = 4_000;

/// A register's high and low bytes.
fn halves(register: u16) -> (u8, u8) {
    register.to_be_bytes().into()
}

fn word(high: u8, low: u8) -> u16 {
    u16::from_be_bytes([high, low])
}

impl Machine {
    /// A machine in text mode whose picture, sound and input go through `host`.
    pub fn new(host: impl Host + 'static) -> Self {
        let mut machine = Self::headless();
        machine.link.attach(Box::new(host), machine.devices.now_ns);
        machine
    }

    /// A machine in text mode with no window, which runs as fast as it can.
    pub fn headless() -> Self {
        let mut machine = Self::at_power_on();
        machine.boot();
        machine
    }

    fn boot(&mut self) {
        self.fill_vector_table();
        self.devices
            .low_memory
            .set_word(data_area::EQUIPMENT, EQUIPMENT_LIST);
        self.reset_key_buffer();
        self.install_irq_handlers();
        self.set_vector(
            vector::TIMER,
            Handler::with_registers(Self::bios_timer_interrupt),
        );
        self.set_vector(
            vector::KEYBOARD,
            Handler::new(Self::bios_keyboard_interrupt),
        );
        self.boot_video();
    }

    /// Calls a service through its vector, as `int86` does. The BIOS has INT 10h (video), 11h, 12h,
    /// 15h (system), 16h (keyboard), 1Ah (clock), 21h (DOS console, time and vectors) and 33h (mouse).
    ///
    /// `buffer` stands for the memory that a register pair names in the functions that take a table
    /// or a string; what does not fit in it is left out. A function that is not provided sets
    /// [`Registers::carry`] and does nothing.
    ///
    /// # Errors
    /// [`Closed`] once the user has closed the window.
    #[doc(alias = "int86")]
    #[track_caller]
    pub fn call_bios(
        &mut self,
        number: u8,
        registers: &mut Registers,
        buffer: &mut [u8],
    ) -> Result<(), Closed> {
        self.begin_work(QUESTION_TURNS);
        registers.carry = false;
        self.call_vector(number, registers, buffer)?;
        self.check_open()
    }

    fn serve(
        &mut self,
        number: u8,
        registers: &mut Registers,
        buffer: &mut [u8],
    ) -> Result<(), Closed> {
        match number {
            VIDEO => self.video_call(registers, buffer),
            EQUIPMENT => registers.ax = self.devices.low_memory.word(data_area::EQUIPMENT),
            MEMORY_SIZE => registers.ax = self.devices.low_memory.word(services::MEMORY_KIB),
            SYSTEM => self.system_call(registers)?,
            KEYBOARD => self.keyboard_call(registers)?,
            CLOCK => self.clock_call(registers)?,
            DOS => self.dos_call(registers, buffer)?,
            MOUSE => self.mouse_call(registers, buffer)?,
            _ => registers.carry = true,
        }
        Ok(())
    }

    fn system_call(&mut self, registers: &mut Registers) -> Result<(), Closed> {
        const EVENT_WAIT: u8 = 0x83;
        const JOYSTICK: u8 = 0x84;
        const WAIT: u8 = 0x86;
        match (halves(registers.ax).0, registers.dx) {
            (JOYSTICK, 0) => registers.ax = u16::from(self.read_port(port::GAME_PORT) & 0xF0),
            (JOYSTICK, 1) => {
                let steps = self
                    .devices
                    .game_port
                    .axis_times_ns()
                    .map(|ns| (ns.unwrap_or(0) / JOYSTICK_STEP_NS) as u16);
                [registers.ax, registers.bx, registers.cx, registers.dx] = steps;
                self.poll()?;
            }
            (EVENT_WAIT, _) => self.event_wait_call(registers),
            (WAIT, _) => self.wait_call(registers)?,
            _ => self.memory_call(registers),
        }
        Ok(())
    }
}
