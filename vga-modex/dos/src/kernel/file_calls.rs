//! The functions of INT 21h that take a handle or a name.

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Registers};

use super::{Access, Creation, Dos, Error, Handle, IS_DEVICE, Stamp};
use crate::memory::{Fields, name_at, read, set_low};

const MAKE_FOLDER: u8 = 0x39;
const REMOVE_FOLDER: u8 = 0x3A;
const CHANGE_FOLDER: u8 = 0x3B;
const CREATE: u8 = 0x3C;
const OPEN: u8 = 0x3D;
const CLOSE: u8 = 0x3E;
pub const READ: u8 = 0x3F;
pub const WRITE: u8 = 0x40;
const DELETE: u8 = 0x41;
const SEEK: u8 = 0x42;
const ATTRIBUTES: u8 = 0x43;
const CONTROL: u8 = 0x44;
const DUPLICATE: u8 = 0x45;
const REDIRECT: u8 = 0x46;
const GET_FOLDER: u8 = 0x47;
const FIND_FIRST: u8 = 0x4E;
const FIND_NEXT: u8 = 0x4F;
const RENAME: u8 = 0x56;
const STAMP: u8 = 0x57;
const CREATE_TEMPORARY: u8 = 0x5A;
const CREATE_NEW: u8 = 0x5B;
const LOCK: u8 = 0x5C;
const FULL_NAME: u8 = 0x60;
const COMMIT: u8 = 0x68;
const OPEN_OR_CREATE: u8 = 0x6C;
/// The functions that look a name up.
pub const LOOK_UPS: &[u8] = &[
    MAKE_FOLDER,
    REMOVE_FOLDER,
    CHANGE_FOLDER,
    CREATE,
    OPEN,
    DELETE,
    ATTRIBUTES,
    FIND_FIRST,
    RENAME,
    CREATE_TEMPORARY,
    CREATE_NEW,
    FULL_NAME,
    OPEN_OR_CREATE,
];

// The functions of CONTROL.
const GET_INFORMATION: u8 = 0x00;
const SET_INFORMATION: u8 = 0x01;
const HAS_INPUT: u8 = 0x06;
const TAKES_OUTPUT: u8 = 0x07;
const IS_REMOVABLE: u8 = 0x08;
const IS_DRIVE_REMOTE: u8 = 0x09;
const IS_FILE_REMOTE: u8 = 0x0A;
const GET_DRIVE_ALIAS: u8 = 0x0E;

const READY: u8 = 0xFF;
const FIXED_DISK: u16 = 1;
/// Bits of a device's information.
const IS_KEYBOARD: u16 = 0x01;
const IS_RAW: u16 = 0x20;
const FROM_HERE: u8 = 1;

fn put_name(pc: &mut Machine, segment: u16, offset: u16, name: &[u8]) {
    let place = FarPointer::new(segment, offset);
    pc.write_memory(place.physical(), &[name, &[0]].concat());
}

impl Dos {
    pub(super) fn serve_by_handle(
        &self,
        pc: &mut Machine,
        r: &mut Registers,
    ) -> Result<bool, Error> {
        let (data, handle) = (FarPointer::new(r.ds, r.dx).physical(), r.bx);
        match r.ax.to_be_bytes() {
            [CLOSE, _] => self.close(handle)?,
            [READ, _] => {
                let bytes = self.read(pc, handle, r.cx.into())?;
                pc.write_memory(data, &bytes);
                r.ax = bytes.len() as u16;
            }
            [WRITE, _] => {
                let bytes = read(pc, &(data..data + u32::from(r.cx)));
                r.ax = match self.write(pc, handle, &bytes) {
                    Err(Error::DiskFull) => 0,
                    outcome => outcome.map(|()| r.cx)?,
                };
                self.touch(pc, handle);
            }
            [SEEK, origin] => {
                let position =
                    self.seek(handle, i32::from(r.cx) << 16 | i32::from(r.dx), origin)?;
                (r.dx, r.ax) = ((position >> 16) as u16, position as u16);
            }
            [CONTROL, GET_INFORMATION | IS_FILE_REMOTE] => {
                r.dx = self.device_information(handle)?;
                if r.ax as u8 == IS_FILE_REMOTE {
                    r.dx &= 0xFF;
                } else if self.is_console(handle)? && self.console.is_raw.get() {
                    r.dx |= IS_RAW;
                }
                r.ax = r.dx;
            }
            [CONTROL, SET_INFORMATION] if self.is_console(handle)? => {
                self.console.is_raw.set(r.dx & IS_RAW != 0);
            }
            [CONTROL, SET_INFORMATION] | [LOCK | COMMIT, _] => {
                _ = self.device_information(handle)?
            }
            [CONTROL, HAS_INPUT] => {
                let has_input = match self.is_console(handle)? {
                    true => self.console_has_input(pc)?,
                    false => self.seek(handle, 0, FROM_HERE)? < self.length(handle)?,
                };
                set_low(&mut r.ax, if has_input { READY } else { 0 });
            }
            [CONTROL, TAKES_OUTPUT] => {
                self.device_information(handle)?;
                set_low(&mut r.ax, READY);
            }
            [CONTROL, IS_REMOVABLE] => r.ax = FIXED_DISK,
            [CONTROL, IS_DRIVE_REMOTE] => r.dx = 0,
            [CONTROL, GET_DRIVE_ALIAS] => set_low(&mut r.ax, 0),
            [DUPLICATE, _] => r.ax = self.duplicate(handle)?,
            [REDIRECT, _] => self.redirect(handle, r.cx)?,
            [STAMP, 0] => {
                let stamp = self.stamp(handle)?;
                (r.cx, r.dx) = (stamp.time, stamp.date);
            }
            [STAMP, 1] => {
                let (time, date) = (r.cx, r.dx);
                self.set_stamp(handle, Stamp { time, date })?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn is_console(&self, handle: Handle) -> Result<bool, Error> {
        const BITS: u16 = IS_DEVICE | IS_KEYBOARD;
        Ok(self.device_information(handle)? & BITS == BITS)
    }

    /// Gives a file the machine's time in place of the host's, which would differ from run to run.
    pub(in crate::kernel) fn touch(&self, pc: &Machine, handle: Handle) {
        // Only its owner may set a file's time, and the bytes are written all the same.
        self.set_stamp(handle, Stamp::now(pc)).ok();
    }

    pub(in crate::kernel) fn create_now(
        &self,
        pc: &mut Machine,
        name: &[u8],
        creation: Creation,
    ) -> Result<Handle, Error> {
        (self.create(pc, name, Access::Both, creation)).inspect(|&handle| self.touch(pc, handle))
    }

    pub(super) fn serve_by_name(&self, pc: &mut Machine, r: &mut Registers) -> Result<bool, Error> {
        let (Registers { ds, dx, .. }, area) = (*r, self.transfer_area.get());
        let name = |pc: &mut Machine| name_at(pc, ds, dx);
        match r.ax.to_be_bytes() {
            [MAKE_FOLDER, _] => self.make_folder(&name(pc))?,
            [REMOVE_FOLDER, _] => self.remove_folder(&name(pc))?,
            [CHANGE_FOLDER, _] => self.change_folder(&name(pc))?,
            [GET_FOLDER, _] => put_name(pc, ds, r.si, &self.current_folder()),
            [function @ (CREATE | CREATE_NEW), _] => {
                let creation = match function {
                    CREATE => Creation::Empty,
                    _ => Creation::Refuse,
                };
                let name = name(pc);
                r.ax = self.create_now(pc, &name, creation)?;
            }
            [CREATE_TEMPORARY, _] => {
                let name = self.unused_name(name(pc), pc.now().as_millis() as u32);
                r.ax = self.create_now(pc, &name, Creation::Refuse)?;
                put_name(pc, ds, dx, &name);
            }
            [OPEN, _] => {
                let name = name(pc);
                r.ax = self.open(pc, &name, Access::from_mode(r.ax)?)?;
            }
            [OPEN_OR_CREATE, 0] => (r.ax, r.cx) = self.open_as_asked(pc, r)?,
            [DELETE, _] => self.delete(&name(pc))?,
            [RENAME, _] => self.rename(&name(pc), &name_at(pc, r.es, r.di))?,
            [ATTRIBUTES, 0] => {
                r.cx = self.describe(&name(pc))?.0.into();
                r.ax = r.cx;
            }
            [ATTRIBUTES, 1] => self.set_attributes(&name(pc), r.cx as u8)?,
            [FULL_NAME, _] => {
                let name = self.full_name(&name_at(pc, ds, r.si))?;
                put_name(pc, r.es, r.di, &name);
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

    fn unused_name(&self, mut folder: Vec<u8>, first: u32) -> Vec<u8> {
        if folder.last().is_some_and(|last| !b"\\/:".contains(last)) {
            folder.push(b'\\');
        }
        let mut names =
            (first..u32::MAX).map(|it| [&folder, format!("{it:08X}").as_bytes()].concat());
        (names.find(|name| self.describe(name).is_err())).unwrap_or_default()
    }

    /// Function 6Ch. Gives the handle, and a code for what was done.
    fn open_as_asked(&self, pc: &mut Machine, r: &Registers) -> Result<(Handle, u16), Error> {
        const OPENS: u16 = 0x01;
        const REPLACES: u16 = 0x02;
        const CREATES: u16 = 0x10;
        let [opened, created, replaced] = [1, 2, 3];
        let name = name_at(pc, r.ds, r.si);
        match self.open(pc, &name, Access::from_mode(r.bx)?) {
            Ok(handle) if r.dx & OPENS != 0 => Ok((handle, opened)),
            Ok(handle) => {
                self.close(handle)?;
                let creation = if r.dx & REPLACES != 0 {
                    Creation::Empty
                } else {
                    Creation::Refuse
                };
                Ok((self.create_now(pc, &name, creation)?, replaced))
            }
            Err(Error::FileNotFound) if r.dx & CREATES != 0 => {
                Ok((self.create_now(pc, &name, Creation::Refuse)?, created))
            }
            Err(error) => Err(error),
        }
    }
}
