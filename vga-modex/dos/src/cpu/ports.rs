//! `in` and `out`, which happen at their exact moment.

use super::engine::{Engine, Flow};
use super::instruction::{Instruction, Kind};
use super::state::{Register, Width};

const KEYBOARD_COMMAND: u16 = 0x64;
/// Programs give it only to turn the A20 line on, or off again afterwards.
const WRITE_OUTPUT_PORT: u8 = 0xD1;

impl Engine<'_> {
    pub fn port_instruction(&mut self, it: &Instruction) -> Flow {
        if self.left_ns() <= 0 {
            return self.put_off();
        }
        let port = self.get(it, it.source, Width::Word) as u16;
        if it.kind == Kind::In {
            let value = self.read_port(port, it.width);
            self.state.set(Register::Ax, it.width, value);
        } else {
            self.write_port(port, it.width, self.state.get(Register::Ax, it.width));
        }
        if self.left_ns() <= 0 {
            Flow::Yield
        } else {
            Flow::Next
        }
    }

    /// Leaves the instruction to the next burst, so that the devices catch up first. Its time
    /// counts, or the burst might end before their moment has come.
    pub fn put_off(&mut self) -> Flow {
        self.state.ip = self.start_ip;
        Flow::Yield
    }

    pub fn read_port(&mut self, port: u16, width: Width) -> u32 {
        let value = self.on_time(|pc| {
            let mut read = |place| u32::from(pc.read_port_at_once(port.wrapping_add(place)));
            (0..width as u16).fold(0, |value, place| value | read(place) << (8 * place))
        });
        self.fuel -= self.timing.port_read_ns as i64;
        value
    }

    pub fn write_port(&mut self, port: u16, width: Width, value: u32) {
        self.port_writes += 1;
        self.state.is_a20_on |= port == KEYBOARD_COMMAND && value as u8 == WRITE_OUTPUT_PORT;
        self.on_time(|pc| match width {
            Width::Byte => pc.write_port_at_once(port, value as u8),
            Width::Word => pc.write_ports_at_once(port, value as u16),
            Width::Double => {
                pc.write_ports_at_once(port, value as u16);
                pc.write_ports_at_once(port.wrapping_add(2), (value >> 16) as u16);
            }
        });
        self.fuel -= match width {
            Width::Byte => self.timing.port_write_ns,
            _ => self.timing.port_word_write_ns,
        } as i64;
    }
}
