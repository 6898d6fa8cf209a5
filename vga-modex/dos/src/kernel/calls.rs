//! INT 21h: from registers to the kernel's services.

use std::rc::Rc;
use std::time::Duration;

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Handler, Registers};

use super::{DISK, Dos, Error, blocks, control_blocks, file_calls, tables};
use crate::memory::{copying_time, set_low, text_until};

pub const TERMINATE_VECTOR: u8 = 0x20;
pub const VECTOR: u8 = 0x21;
const FAST_OUTPUT_VECTOR: u8 = 0x29;

pub const TERMINATE: u8 = 0x00;
const WRITE_CHARACTER: u8 = 0x02;
const WRITE_SERIAL: u8 = 0x04;
const WRITE_PRINTER: u8 = 0x05;
const DIRECT_CONSOLE: u8 = 0x06;
const WRITE_STRING: u8 = 0x09;
const READ_LINE: u8 = 0x0A;
const FLUSH_AND_READ: u8 = 0x0C;
const RESET_DISK: u8 = 0x0D;
const SELECT_DRIVE: u8 = 0x0E;
const GET_DRIVE: u8 = 0x19;
const SET_TRANSFER_AREA: u8 = 0x1A;
const SET_VERIFY: u8 = 0x2E;
const GET_TRANSFER_AREA: u8 = 0x2F;
const SETTINGS: u8 = 0x33;
const GET_FREE_SPACE: u8 = 0x36;
const SWITCH_CHARACTER: u8 = 0x37;
const ALLOCATE: u8 = 0x48;
const FREE: u8 = 0x49;
const RESIZE: u8 = 0x4A;
pub const EXIT: u8 = 0x4C;
pub const SET_PROGRAM: u8 = 0x50;
const GET_PROGRAM: u8 = 0x51;
const GET_VERIFY: u8 = 0x54;
const STRATEGY: u8 = 0x58;
const GET_ERROR: u8 = 0x59;
const GET_PSP: u8 = 0x62;
const CODE_PAGE: u8 = 0x66;
const SET_HANDLE_COUNT: u8 = 0x67;

/// The functions before this one are older than the use of the carry flag, and leave it alone.
const FIRST_WITH_CARRY: u8 = 0x38;
pub const STANDARD_OUTPUT: u16 = 1;
const DRIVE_C: u8 = 2;
/// As with no `LASTDRIVE`.
const DRIVE_LETTERS: u8 = 5;
/// In DL, makes [`DIRECT_CONSOLE`] read.
const DIRECT_INPUT: u16 = 0xFF;
/// 6.22, with the minor number in the high byte.
const TRUE_VERSION: u16 = 0x1606;
const UNITED_STATES_PAGE: u16 = 437;

pub fn install(pc: &mut Machine, dos: &Rc<Dos>) {
    tables::install(pc);
    let (next, kernel) = (pc.vector(VECTOR), dos.clone());
    let serve = move |pc: &mut Machine, registers: &mut Registers| {
        let were_enabled = pc.set_interrupts_enabled(true);
        let asked = *registers;
        let uses_carry = registers.ax.to_be_bytes()[0] >= FIRST_WITH_CARRY;
        match kernel.serve(pc, registers) {
            Ok(true) => registers.carry &= !uses_carry,
            Ok(false) => next.call_with(pc, registers),
            Err(error) => kernel.fail(registers, error),
        }
        // The caller's next wait finds that the machine has closed.
        let _ = pc.compute(disk_time(&asked));
        pc.set_interrupts_enabled(were_enabled);
    };
    pc.set_vector(VECTOR, Handler::with_registers(serve));
    let kernel = dos.clone();
    pc.set_vector(
        TERMINATE_VECTOR,
        Handler::new(move |pc| kernel.parent.ended(pc, 0)),
    );
    let kernel = dos.clone();
    let output = move |pc: &mut Machine, registers: &mut Registers| {
        // The caller's next wait finds that the machine has closed.
        kernel.write_console(pc, &[registers.ax as u8], false).ok();
    };
    pc.set_vector(FAST_OUTPUT_VECTOR, Handler::with_registers(output));
}

/// What a call takes with a cached disk. Without it, a loop of them would stop the machine's clock.
fn disk_time(asked: &Registers) -> Duration {
    const LOOK_UP: Duration = Duration::from_micros(500);
    match asked.ax.to_be_bytes()[0] {
        file_calls::READ | file_calls::WRITE => copying_time(asked.cx.into()),
        function if file_calls::LOOK_UPS.contains(&function) => LOOK_UP,
        function if control_blocks::LOOK_UPS.contains(&function) => LOOK_UP,
        _ => Duration::ZERO,
    }
}

impl Dos {
    /// Answers a call with an error.
    pub(crate) fn fail(&self, registers: &mut Registers, error: Error) {
        (registers.ax, registers.carry) = (error as u16, true);
        self.last_error.set(error as u16);
    }

    /// Says whether the function is one of the kernel's.
    fn serve(&self, pc: &mut Machine, r: &mut Registers) -> Result<bool, Error> {
        Ok(self.serve_by_handle(pc, r)?
            || self.serve_by_name(pc, r)?
            || self.serve_console(pc, r)?
            || self.serve_memory(pc, r)?
            || self.serve_settings(pc, r)
            || self.serve_control_block(pc, r)
            || tables::serve(pc, r))
    }

    fn serve_console(&self, pc: &mut Machine, r: &mut Registers) -> Result<bool, Error> {
        let ([function, al], data) = (r.ax.to_be_bytes(), FarPointer::new(r.ds, r.dx));
        match (function, al) {
            (DIRECT_CONSOLE, _) if r.dx & 0xFF == DIRECT_INPUT => return Ok(false),
            (WRITE_CHARACTER | DIRECT_CONSOLE, _) => {
                self.write(pc, STANDARD_OUTPUT, &[r.dx as u8])?;
                set_low(&mut r.ax, r.dx as u8);
            }
            (WRITE_SERIAL | WRITE_PRINTER, _) => {}
            (WRITE_STRING, _) => {
                let text = text_until(pc, data, b'$', u16::MAX);
                if !text.is_empty() {
                    self.write(pc, STANDARD_OUTPUT, &text)?;
                }
                set_low(&mut r.ax, b'$');
            }
            (READ_LINE, _) | (FLUSH_AND_READ, READ_LINE) => {
                if function == FLUSH_AND_READ {
                    pc.clear_keys();
                }
                if let Some(limit) = pc.peek(data.physical()).checked_sub(1) {
                    let line = self.edit_line(pc, limit.into())?;
                    pc.write_memory(
                        data.physical() + 1,
                        &[&[line.len() as u8], &line[..], b"\r"].concat(),
                    );
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn serve_memory(&self, pc: &mut Machine, r: &mut Registers) -> Result<bool, Error> {
        match r.ax.to_be_bytes() {
            [ALLOCATE, _] => {
                r.ax = blocks::allocate(pc, r.bx, self.program())
                    .inspect_err(|_| r.bx = blocks::largest(pc))?;
            }
            [FREE, _] => blocks::free(pc, r.es)?,
            [RESIZE, _] => {
                // A block that cannot grow as far as it is asked to grows as far as it can.
                let wanted = r.bx;
                let size = wanted.min(blocks::room(pc, r.es));
                blocks::resize(pc, r.es, size)?;
                if size < wanted {
                    r.bx = size;
                    return Err(Error::NoMemory);
                }
                r.ax = r.es;
            }
            [STRATEGY, 0] => r.ax = pc.driver_state::<blocks::Strategy>().0,
            [STRATEGY, 1] => pc.driver_state::<blocks::Strategy>().0 = r.bx,
            // Upper memory has no blocks to link.
            [STRATEGY, 2] => set_low(&mut r.ax, 0),
            [STRATEGY, _] => return Err(Error::InvalidFunction),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn serve_settings(&self, pc: &mut Machine, r: &mut Registers) -> bool {
        match r.ax.to_be_bytes() {
            [TERMINATE, _] => self.parent.ended(pc, 0),
            [EXIT, status] => self.parent.ended(pc, status),
            [RESET_DISK | SET_VERIFY | SET_HANDLE_COUNT, _] | [SETTINGS, 1] => {}
            // Ctrl+Break is not checked for.
            [SETTINGS, 0 | 2] => set_low(&mut r.dx, 0),
            // The drive that DOS started from, counted from 1.
            [SETTINGS, 5] => set_low(&mut r.dx, DRIVE_C + 1),
            [SETTINGS, 6] => (r.bx, r.dx) = (TRUE_VERSION, 0),
            [GET_VERIFY, _] => set_low(&mut r.ax, 0),
            [SELECT_DRIVE, _] => set_low(&mut r.ax, DRIVE_LETTERS),
            [GET_DRIVE, _] => set_low(&mut r.ax, DRIVE_C),
            [GET_FREE_SPACE, _] => [r.ax, r.bx, r.cx, r.dx] = DISK,
            [SWITCH_CHARACTER, _] => {
                set_low(&mut r.ax, 0);
                set_low(&mut r.dx, b'/');
            }
            [CODE_PAGE, 1] => (r.bx, r.dx) = (UNITED_STATES_PAGE, UNITED_STATES_PAGE),
            [SET_PROGRAM, _] => self.switch_to(r.bx),
            [GET_PROGRAM | GET_PSP, _] => r.bx = self.program(),
            [GET_ERROR, _] => r.ax = self.last_error.get(),
            [SET_TRANSFER_AREA, _] => self.transfer_area.set(FarPointer::new(r.ds, r.dx)),
            [GET_TRANSFER_AREA, _] => {
                let area = self.transfer_area.get();
                (r.es, r.bx) = (area.segment, area.offset);
            }
            _ => return false,
        }
        true
    }
}
