//! The `_dos_` functions, which give DOS's own error codes, and the questions about the disk.

use vga_modex_dos::kernel::{Access, Creation, DISK, Error, Handle, Stamp};

use super::handles::{self, Mode};
use crate::process::*;
use crate::runtime::errors::code;
use crate::runtime::kernel::dos;

/// C:, counting A: as 0.
pub const DRIVE: u32 = 2;

fn opened(p: &mut Process, outcome: Result<Handle, Error>, place: Ptr) -> u32 {
    let outcome = outcome.map(|handle| {
        handles::set_mode(
            p,
            handle,
            Mode {
                is_text: false,
                appends: false,
            },
        );
        p.set::<Int>(place, handle.into());
    });
    code(p, outcome)
}

fn create(p: &mut Process, name: Ptr, creation: Creation, handle: Ptr) -> u32 {
    let name = p.string(name);
    let outcome = dos(p).create(p.pc, &name, Access::Both, creation);
    opened(p, outcome, handle)
}

routines! {
    fn _dos_open(p, name: Ptr, mode: Word, handle: Ptr) -> Unsigned {
        // Borland's `O_RDONLY`, `O_WRONLY` and `O_RDWR` are a bit each.
        let mode = if p.dialect.compiler == Compiler::Borland { (mode & 7) >> 1 } else { mode };
        let name = p.string(name);
        let outcome = Access::from_mode(mode).and_then(|access| dos(p).open(p.pc, &name, access));
        opened(p, outcome, handle)
    }

    fn _dos_creat(p, name: Ptr, _attributes: Word, handle: Ptr) -> Unsigned {
        create(p, name, Creation::Empty, handle)
    }

    fn _dos_creatnew(p, name: Ptr, _attributes: Word, handle: Ptr) -> Unsigned {
        create(p, name, Creation::Refuse, handle)
    }

    fn _dos_close(p, handle: Word) -> Unsigned {
        code(p, dos(p).close(handle))
    }

    fn _dos_read(p, handle: Word, buffer: FarPtr, length: Unsigned, count: Ptr) -> Unsigned {
        let outcome = dos(p).read(p.pc, handle, length as usize).map(|bytes| {
            p.write(buffer.huge(), &bytes);
            p.set::<Unsigned>(count, bytes.len() as u32);
        });
        code(p, outcome)
    }

    fn _dos_write(p, handle: Word, buffer: FarPtr, length: Unsigned, count: Ptr) -> Unsigned {
        let bytes = p.bytes(buffer.huge(), length as usize);
        let outcome = dos(p).write(p.pc, handle, &bytes).map(|()| p.set::<Unsigned>(count, length));
        code(p, outcome)
    }

    fn _dos_getfileattr(p, name: Ptr, attributes: Ptr) -> Unsigned {
        let name = p.string(name);
        let outcome = dos(p).describe(&name).map(|(bits, ..)| p.set::<Unsigned>(attributes, bits.into()));
        code(p, outcome)
    }

    fn _dos_setfileattr(p, name: Ptr, attributes: Byte) -> Unsigned {
        let name = p.string(name);
        code(p, dos(p).set_attributes(&name, attributes))
    }

    fn _dos_getftime(p, handle: Word, date: Ptr, time: Ptr) -> Unsigned {
        let outcome = dos(p).stamp(handle).map(|stamp| {
            p.set::<Word>(date, stamp.date);
            p.set::<Word>(time, stamp.time);
        });
        code(p, outcome)
    }

    fn _dos_setftime(p, handle: Word, date: Word, time: Word) -> Unsigned {
        code(p, dos(p).set_stamp(handle, Stamp { date, time }))
    }

    fn getdisk(_) -> Unsigned {
        DRIVE
    }

    /// Every letter is the same drive. Gives how many there are.
    fn setdisk(_) -> Unsigned {
        DRIVE + 1
    }

    fn _getdrive(_) -> Unsigned {
        DRIVE + 1
    }

    fn _chdrive(_, drive: Int) -> Int {
        if (1..=26).contains(&drive) { 0 } else { -1 }
    }

    fn _dos_getdrive(p, drive: Ptr) {
        p.set::<Unsigned>(drive, DRIVE + 1);
    }

    fn _dos_setdrive(p, _drive: Unsigned, count: Ptr) {
        p.set::<Unsigned>(count, DRIVE + 1);
    }

    fn getdfree(p, _drive: Int, room: Ptr) {
        let [sectors, free, bytes, all] = DISK.map(u32::from);
        p.set_array::<Unsigned>(room, [free, all, bytes, sectors]);
    }

    fn _dos_getdiskfree(p, _drive: Int, room: Ptr) -> Unsigned {
        let [sectors, free, bytes, all] = DISK.map(u32::from);
        p.set_array::<Unsigned>(room, [all, free, sectors, bytes]);
        0
    }
}
