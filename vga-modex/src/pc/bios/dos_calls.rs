//! The console, clock and vector functions of INT 21h.

use super::console::DEFAULT_COLOUR;
use super::data_area::DOS_PENDING_CODE;
use super::{Registers, halves, word};
use crate::pc::{Closed, FarPointer, Machine};

const READ_AND_ECHO: u8 = 0x01;
const WRITE_CHARACTER: u8 = 0x02;
const DIRECT_CONSOLE: u8 = 0x06;
const READ_RAW: u8 = 0x07;
const READ: u8 = 0x08;
const WRITE_STRING: u8 = 0x09;
const KEY_STATUS: u8 = 0x0B;
const FLUSH_AND_READ: u8 = 0x0C;
const SET_VECTOR: u8 = 0x25;
const GET_DATE: u8 = 0x2A;
const SET_DATE: u8 = 0x2B;
const GET_TIME: u8 = 0x2C;
const SET_TIME: u8 = 0x2D;
const GET_VERSION: u8 = 0x30;
const GET_VECTOR: u8 = 0x35;

/// In DL, makes [`DIRECT_CONSOLE`] read instead of write.
const DIRECT_INPUT: u8 = 0xFF;
const END_OF_STRING: u8 = b'$';
/// 6.22, with the minor number in the high byte.
const VERSION: u16 = 0x1606;

impl Machine {
    pub(super) fn dos_call(
        &mut self,
        registers: &mut Registers,
        buffer: &[u8],
    ) -> Result<(), Closed> {
        let ((function, al), (_, dl)) = (halves(registers.ax), halves(registers.dx));
        match function {
            READ_AND_ECHO | READ_RAW | READ => {
                let byte = self.dos_read()?;
                registers.ax = word(function, byte);
                if function == READ_AND_ECHO {
                    self.teletype(byte, DEFAULT_COLOUR);
                }
            }
            DIRECT_CONSOLE if dl == DIRECT_INPUT => {
                registers.zero = !self.dos_has_input()?;
                registers.ax = word(function, if registers.zero { 0 } else { self.dos_read()? });
            }
            WRITE_CHARACTER | DIRECT_CONSOLE => self.teletype(dl, DEFAULT_COLOUR),
            WRITE_STRING => {
                for &byte in buffer.iter().take_while(|&&byte| byte != END_OF_STRING) {
                    self.teletype(byte, DEFAULT_COLOUR);
                }
            }
            KEY_STATUS => {
                registers.ax = word(function, if self.dos_has_input()? { 0xFF } else { 0 })
            }
            FLUSH_AND_READ => {
                self.clear_keys();
                if matches!(al, READ_AND_ECHO | DIRECT_CONSOLE | READ_RAW | READ) {
                    registers.ax = word(al, 0);
                    self.dos_call(registers, buffer)?;
                }
            }
            GET_DATE => self.dos_get_date(registers),
            SET_DATE => self.dos_set_date(registers),
            SET_TIME => self.dos_set_time(registers),
            GET_TIME => {
                self.poll()?;
                let [hours, minutes, seconds, hundredths] = self.time_of_day();
                (registers.cx, registers.dx) = (word(hours, minutes), word(seconds, hundredths));
            }
            SET_VECTOR => {
                let address = FarPointer::new(registers.ds, registers.dx);
                self.devices.low_memory.set_vector(al, address);
            }
            GET_VECTOR => {
                let address = self.devices.low_memory.vector(al);
                (registers.es, registers.bx) = (address.segment, address.offset);
            }
            // BH is the maker, and the other three bytes are a serial number.
            GET_VERSION => (registers.ax, registers.bx, registers.cx) = (VERSION, 0xFF00, 0),
            _ => registers.carry = true,
        }
        Ok(())
    }

    fn dos_has_input(&mut self) -> Result<bool, Closed> {
        Ok(self.peek_key()?.is_some() || self.devices.low_memory.byte(DOS_PENDING_CODE) != 0)
    }

    /// An extended key comes as 0, and then its code.
    fn dos_read(&mut self) -> Result<u8, Closed> {
        let (byte, pending) = match self.devices.low_memory.byte(DOS_PENDING_CODE) {
            0 => self
                .wait_key()
                .map(|key| (key.ascii, if key.ascii == 0 { key.scan_code } else { 0 }))?,
            code => (code, 0),
        };
        self.devices.low_memory.set_byte(DOS_PENDING_CODE, pending);
        Ok(byte)
    }
}
