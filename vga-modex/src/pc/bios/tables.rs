//! Where the callers of the BIOS keep the tables and strings that they pass to it.

use super::{CLOCK, DOS, MOUSE, SYSTEM, VIDEO, halves};
use crate::pc::{Closed, FarPointer, Machine, Registers};

/// More than the video state or the mouse driver's takes.
const STATE_BYTES: usize = 1024;
const SEGMENT_BYTES: usize = 0x1_0000;

/// The place of a call's table, and the most that it can hold.
fn table(number: u8, registers: &Registers) -> Option<(FarPointer, usize)> {
    let Registers { ax, bx, cx, dx, .. } = *registers;
    let (count, extra) = (usize::from(cx), |at| FarPointer::new(registers.es, at));
    Some(match (number, halves(ax)) {
        (VIDEO, (0x10, 0x02 | 0x09)) => (extra(dx), 17),
        (VIDEO, (0x10, 0x12 | 0x17)) => (extra(dx), 3 * count),
        (VIDEO, (0x11, 0x00 | 0x10)) => (extra(registers.bp), count * usize::from(halves(bx).0)),
        (VIDEO, (0x13, _)) => (extra(registers.bp), 2 * count),
        (VIDEO, (0x1B, _)) => (extra(registers.di), 64),
        (VIDEO, (0x1C, 0x01 | 0x02)) => (extra(bx), STATE_BYTES),
        (MOUSE, (0, 0x09 | 0x16 | 0x17)) => (extra(dx), STATE_BYTES),
        (DOS, (0x09, _)) => (FarPointer::new(registers.ds, dx), SEGMENT_BYTES),
        _ => return None,
    })
}

/// Whether a call only asks for something that few PCs had, so that no answer is the usual one.
fn is_search(number: u8, ax: u16) -> bool {
    match (number, halves(ax).0) {
        // Vendors' extensions, screen savers and task switchers. Function 4Fh is VESA.
        (VIDEO, 0x1D..=0x4E | 0x50..) => true,
        // Task switchers, the hooks that the BIOS itself calls, and a wait that finds another running.
        (SYSTEM, 0x10..=0x12 | 0x4F | 0x83 | 0x85 | 0x86 | 0x90 | 0x91 | 0xDE) => true,
        // A Tandy's sound chip.
        (CLOCK, 0x80..) => true,
        // Long file names, networks and resident programs.
        (DOS, 0x6D..) => true,
        _ => false,
    }
}

fn call_name(number: u8, ax: u16) -> String {
    match (number, halves(ax)) {
        (VIDEO, (0x00, mode)) => format!("video mode {mode:02X}h"),
        (VIDEO, (0x4F, _)) => "VESA (INT 10h function 4Fh)".into(),
        (MOUSE, _) | (VIDEO, (0x10..=0x12, _)) | (DOS, (0x33 | 0x44 | 0x4B | 0x5D | 0x65, _)) => {
            format!("INT {number:02X}h function {ax:04X}h")
        }
        (_, (function, _)) => format!("INT {number:02X}h function {function:02X}h"),
    }
}

impl Machine {
    /// Serves a call from an emulated CPU.
    pub(super) fn serve_from_memory(
        &mut self,
        number: u8,
        registers: &mut Registers,
    ) -> Result<(), Closed> {
        let (function, had_carry) = (registers.ax, std::mem::take(&mut registers.carry));
        let outcome = self.serve_with_table(number, registers);
        if registers.carry && !is_search(number, function) {
            self.name_unsupported(&call_name(number, function));
        }
        // These answer in the carry flag, and the others leave it alone.
        registers.carry = match number {
            SYSTEM | CLOCK => registers.carry,
            DOS => registers.carry || had_carry,
            _ => had_carry,
        };
        outcome
    }

    fn serve_with_table(&mut self, number: u8, registers: &mut Registers) -> Result<(), Closed> {
        let Some((place, length)) = table(number, registers) else {
            return self.serve(number, registers, &mut []);
        };
        let mut before = vec![0; length.min(SEGMENT_BYTES)];
        self.devices.low_memory.read(place.physical(), &mut before);
        let mut after = before.clone();
        let outcome = self.serve(number, registers, &mut after);
        // What lies past the table's real end may be an interrupt handler's, and have changed.
        for (address, (old, new)) in (place.physical()..).zip(before.into_iter().zip(after)) {
            if old != new {
                self.devices.low_memory.write(address, &[new]);
            }
        }
        outcome
    }
}
