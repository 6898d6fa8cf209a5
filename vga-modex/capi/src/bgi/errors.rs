//! `graphresult` and its messages.

use crate::process::*;
use crate::runtime::constant;

pub const NOT_DETECTED: i32 = -2;
pub const DRIVER_NOT_FOUND: i32 = -3;
pub const INVALID_DRIVER: i32 = -4;
pub const FONT_NOT_FOUND: i32 = -8;
pub const INVALID_MODE: i32 = -10;
pub const ERROR: i32 = -11;
pub const INVALID_FONT: i32 = -13;
pub const INVALID_FONT_NUMBER: i32 = -14;
pub const NOT_INSTALLED: i32 = -1;

#[derive(Default)]
struct Outcome {
    code: i32,
    file: Vec<u8>,
}

/// Keeps `code` for `graphresult`.
pub fn report(p: &Process, code: i32) {
    p.borrow::<Outcome>().code = code;
}

/// As [`report`], for a routine that also returns it.
pub fn failure(p: &Process, code: i32) -> i32 {
    report(p, code);
    code
}

pub fn report_file(p: &Process, code: i32, file: Vec<u8>) -> i32 {
    *p.borrow() = Outcome { code, file };
    code
}

routines! {
    fn graphresult(p) -> Int {
        std::mem::take(&mut p.borrow::<Outcome>().code)
    }

    fn grapherrormsg(p, code: Int) -> FarPtr {
        let message = match code {
            0 => "No error",
            NOT_INSTALLED => "(BGI) graphics not installed",
            NOT_DETECTED => "Graphics hardware not detected",
            DRIVER_NOT_FOUND => "Device driver file not found",
            INVALID_DRIVER => "Invalid device driver file",
            -5 => "Not enough memory to load driver",
            -6 => "Out of memory in scan fill",
            -7 => "Out of memory in flood fill",
            FONT_NOT_FOUND => "Font file not found",
            -9 => "Not enough memory to load font",
            INVALID_MODE => "Invalid graphics mode for selected driver",
            ERROR => "Graphics error",
            -12 => "Graphics I/O error",
            INVALID_FONT => "Invalid font file",
            INVALID_FONT_NUMBER => "Invalid font number",
            -16 => "Invalid Printer Initialize",
            -17 => "Printer Module Not Linked",
            -18 => "Invalid File Version Number",
            _ => &format!("Graphics error ({})", code as u16),
        };
        let mut message = message.as_bytes().to_vec();
        if matches!(code, DRIVER_NOT_FOUND | INVALID_DRIVER | FONT_NOT_FOUND | INVALID_FONT) {
            message = [&message[..], b" (", &p.borrow::<Outcome>().file, b")"].concat();
        }
        constant(p, &message)
    }
}
