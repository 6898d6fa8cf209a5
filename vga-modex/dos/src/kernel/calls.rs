//! INT 21h: from registers to the kernel's services.

use std::rc::Rc;

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Handler, Registers};

use super::{Access, Creation, DISK, Dos, Error, Stamp, blocks};
use crate::memory::{Fields, set_low};

const TERMINATE_VECTOR: u8 = 0x20;
const VECTOR: u8 = 0x21;

const TERMINATE: u8 = 0x00;
const WRITE_CHARACTER: u8 = 0x02;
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
const BREAK_CHECKING: u8 = 0x33;
const GET_BUSY_FLAG: u8 = 0x34;
const GET_FREE_SPACE: u8 = 0x36;
const MAKE_FOLDER: u8 = 0x39;
const REMOVE_FOLDER: u8 = 0x3A;
const CHANGE_FOLDER: u8 = 0x3B;
const CREATE: u8 = 0x3C;
const OPEN: u8 = 0x3D;
const CLOSE: u8 = 0x3E;
const READ: u8 = 0x3F;
const WRITE: u8 = 0x40;
const DELETE: u8 = 0x41;
const SEEK: u8 = 0x42;
const ATTRIBUTES: u8 = 0x43;
const CONTROL: u8 = 0x44;
const DUPLICATE: u8 = 0x45;
const REDIRECT: u8 = 0x46;
const GET_FOLDER: u8 = 0x47;
const ALLOCATE: u8 = 0x48;
const FREE: u8 = 0x49;
const RESIZE: u8 = 0x4A;
const EXIT: u8 = 0x4C;
const FIND_FIRST: u8 = 0x4E;
const FIND_NEXT: u8 = 0x4F;
const GET_PROGRAM: u8 = 0x51;
const GET_VERIFY: u8 = 0x54;
const RENAME: u8 = 0x56;
const STAMP: u8 = 0x57;
const GET_ERROR: u8 = 0x59;
const CREATE_NEW: u8 = 0x5B;
const FULL_NAME: u8 = 0x60;
const GET_PSP: u8 = 0x62;
const SET_HANDLE_COUNT: u8 = 0x67;
const COMMIT: u8 = 0x68;

const STANDARD_OUTPUT: u16 = 1;
const DRIVE_C: u8 = 2;
/// In DL, makes [`DIRECT_CONSOLE`] read.
const DIRECT_INPUT: u16 = 0xFF;
const READY: u8 = 0xFF;
/// A byte of the kernel's that stays 0, since a handler may call it at any time.
const BUSY_FLAG: FarPointer = FarPointer::new(0x0070, 0);

pub fn install(pc: &mut Machine, dos: &Rc<Dos>) {
    let (next, kernel) = (pc.vector(VECTOR), dos.clone());
    let serve = move |pc: &mut Machine, registers: &mut Registers| {
        let were_enabled = pc.set_interrupts_enabled(true);
        match kernel.serve(pc, registers) {
            Ok(true) => registers.carry = false,
            Ok(false) => next.call_with(pc, registers),
            Err(error) => {
                (registers.ax, registers.carry) = (error as u16, true);
                kernel.last_error.set(error as u16);
            }
        }
        pc.set_interrupts_enabled(were_enabled);
    };
    pc.set_vector(VECTOR, Handler::with_registers(serve));
    let kernel = dos.clone();
    pc.set_vector(
        TERMINATE_VECTOR,
        Handler::new(move |pc| kernel.parent.ended(pc, 0)),
    );
}

fn text_until(pc: &mut Machine, place: FarPointer, end: u8) -> Vec<u8> {
    let bytes = (0..u32::from(u16::MAX)).map(|index| pc.peek(place.physical() + index));
    bytes.take_while(|&byte| byte != end).collect()
}

impl Dos {
    /// Says whether the function is one of the kernel's.
    fn serve(&self, pc: &mut Machine, r: &mut Registers) -> Result<bool, Error> {
        let ([function, al], data) = (r.ax.to_be_bytes(), FarPointer::new(r.ds, r.dx));
        match (function, al) {
            (TERMINATE, _) => self.parent.ended(pc, 0),
            (EXIT, _) => self.parent.ended(pc, al),
            (DIRECT_CONSOLE, _) if r.dx & 0xFF == DIRECT_INPUT => return Ok(false),
            (WRITE_CHARACTER | DIRECT_CONSOLE, _) => {
                self.write(pc, STANDARD_OUTPUT, &[r.dx as u8])?;
                set_low(&mut r.ax, r.dx as u8);
            }
            (WRITE_STRING, _) => match text_until(pc, data, b'$') {
                text if text.is_empty() => {}
                text => self.write(pc, STANDARD_OUTPUT, &text)?,
            },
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
            (RESET_DISK | SET_VERIFY | SET_HANDLE_COUNT | COMMIT, _) | (BREAK_CHECKING, 1) => {}
            (BREAK_CHECKING, 0) => set_low(&mut r.dx, 0),
            (GET_VERIFY, _) => set_low(&mut r.ax, 0),
            (SELECT_DRIVE, _) => set_low(&mut r.ax, DRIVE_C + 1),
            (GET_DRIVE, _) => set_low(&mut r.ax, DRIVE_C),
            (GET_FREE_SPACE, _) => [r.ax, r.bx, r.cx, r.dx] = DISK,
            (GET_BUSY_FLAG, _) => (r.es, r.bx) = (BUSY_FLAG.segment, BUSY_FLAG.offset),
            (GET_PROGRAM | GET_PSP, _) => r.bx = self.program(),
            (GET_ERROR, _) => r.ax = self.last_error.get(),
            (SET_TRANSFER_AREA, _) => self.transfer_area.set(data),
            (GET_TRANSFER_AREA, _) => {
                let area = self.transfer_area.get();
                (r.es, r.bx) = (area.segment, area.offset);
            }
            (ALLOCATE, _) => {
                r.ax = blocks::allocate(pc, r.bx, self.program())
                    .inspect_err(|_| r.bx = blocks::largest(pc))?;
            }
            (FREE, _) => blocks::free(pc, r.es)?,
            (RESIZE, _) => {
                blocks::resize(pc, r.es, r.bx).inspect_err(|_| r.bx = blocks::room(pc, r.es))?
            }
            _ => return Ok(self.serve_by_handle(pc, r)? || self.serve_by_name(pc, r)?),
        }
        Ok(true)
    }

    fn serve_by_handle(&self, pc: &mut Machine, r: &mut Registers) -> Result<bool, Error> {
        let (data, handle) = (FarPointer::new(r.ds, r.dx).physical(), r.bx);
        match r.ax.to_be_bytes() {
            [CLOSE, _] => self.close(handle)?,
            [READ, _] => {
                let bytes = self.read(pc, handle, r.cx.into())?;
                pc.write_memory(data, &bytes);
                r.ax = bytes.len() as u16;
            }
            [WRITE, _] => {
                let mut bytes = vec![0; r.cx.into()];
                pc.read_memory(data, &mut bytes);
                self.write(pc, handle, &bytes)?;
                r.ax = r.cx;
            }
            [SEEK, origin] => {
                let position =
                    self.seek(handle, i32::from(r.cx) << 16 | i32::from(r.dx), origin)?;
                (r.dx, r.ax) = ((position >> 16) as u16, position as u16);
            }
            [CONTROL, 0] => r.dx = self.device_information(handle)?,
            [CONTROL, 1] => _ = self.device_information(handle)?,
            [CONTROL, 6 | 7] => self
                .device_information(handle)
                .map(|_| set_low(&mut r.ax, READY))?,
            [DUPLICATE, _] => r.ax = self.duplicate(handle)?,
            [REDIRECT, _] => self.redirect(handle, r.cx)?,
            [STAMP, 0] => {
                Stamp {
                    time: r.cx,
                    date: r.dx,
                } = self.stamp(handle)?
            }
            [STAMP, 1] => self.set_stamp(
                handle,
                Stamp {
                    time: r.cx,
                    date: r.dx,
                },
            )?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn serve_by_name(&self, pc: &mut Machine, r: &mut Registers) -> Result<bool, Error> {
        let at =
            |pc: &mut Machine, segment, offset| text_until(pc, FarPointer::new(segment, offset), 0);
        let put = |pc: &mut Machine, segment, offset, text: &[u8]| {
            pc.write_memory(
                FarPointer::new(segment, offset).physical(),
                &[text, &[0]].concat(),
            );
        };
        let (Registers { ds, dx, .. }, area) = (*r, self.transfer_area.get());
        let name = |pc: &mut Machine| at(pc, ds, dx);
        match r.ax.to_be_bytes() {
            [MAKE_FOLDER, _] => self.make_folder(&name(pc))?,
            [REMOVE_FOLDER, _] => self.remove_folder(&name(pc))?,
            [CHANGE_FOLDER, _] => self.change_folder(&name(pc))?,
            [GET_FOLDER, _] => put(pc, ds, r.si, &self.current_folder()),
            [function @ (CREATE | CREATE_NEW), _] => {
                let creation = if function == CREATE {
                    Creation::Empty
                } else {
                    Creation::Refuse
                };
                let name = name(pc);
                r.ax = self.create(pc, &name, Access::Both, creation)?;
            }
            [OPEN, _] => {
                let name = name(pc);
                r.ax = self.open(pc, &name, Access::from_mode(r.ax)?)?;
            }
            [DELETE, _] => self.delete(&name(pc))?,
            [RENAME, _] => self.rename(&name(pc), &at(pc, r.es, r.di))?,
            [ATTRIBUTES, 0] => r.cx = self.describe(&name(pc))?.0.into(),
            [ATTRIBUTES, 1] => self.set_attributes(&name(pc), r.cx as u8)?,
            [FULL_NAME, _] => {
                let name = self.full_name(&at(pc, ds, r.si))?;
                put(pc, r.es, r.di, &name);
            }
            [function @ (FIND_FIRST | FIND_NEXT), _] => {
                let found = match function {
                    FIND_FIRST => self.find_first(&name(pc), r.cx as u8),
                    _ => self.find_next(&Fields::at(pc, area).bytes()),
                };
                pc.write_memory(area.physical(), &found?);
                r.ax = 0;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
