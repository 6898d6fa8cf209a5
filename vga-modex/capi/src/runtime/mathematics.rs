//! math.h and float.h, in the time that a 486's own unit took.

use super::errors::{Errno, fail_with};
use super::files::complain;
use super::format::floats::{scaled, split};
use super::heaps;
use crate::process::*;

const SIMPLE: u32 = 60;
const ROOT: u32 = 110;
const TRANSCENDENTAL: u32 = 350;

/// Takes the time, and reports a result that is no number as the compiler's library did.
fn checked(p: &mut Process, cycles: u32, arguments: &[f64], result: f64) -> f64 {
    p.spend(cycles);
    if result.is_finite() || !arguments.iter().all(|argument| argument.is_finite()) {
        return result;
    }
    let (errno, kind, word) = match result.is_nan() {
        true => (Errno::Domain, 1, "DOMAIN"),
        false if arguments[0] == 0.0 => (Errno::Range, 2, "SING"),
        false => (Errno::Range, 3, "OVERFLOW"),
    };
    // `HUGE_VAL` was the largest number, and not infinity.
    let mut result = result.clamp(f64::MIN, f64::MAX);
    match ask_matherr(p, kind, arguments, &mut result) {
        Some(true) => return result,
        None if p.dialect.compiler == Compiler::Borland => {
            complain(
                p,
                format!("\n{}: {word} error\n", Current::routine()).as_bytes(),
            );
        }
        _ => {}
    }
    fail_with(p, errno, result)
}

/// Whether the program's `matherr`, if it has one, has dealt with an error.
fn ask_matherr(p: &mut Process, kind: i32, arguments: &[f64], result: &mut f64) -> Option<bool> {
    const EXCEPTION_BYTES: i32 = 32;
    let handler = p
        .program
        .function_at(*p.program.variables.get("matherr")?)?;
    let name = heaps::constant(p, Current::routine().as_bytes());
    p.move_stack(-EXCEPTION_BYTES);
    let exception = p.stack();
    let mut fields = Fields(exception);
    fields.put::<Int>(p, kind).put::<Ptr>(p, name);
    fields
        .put::<Double>(p, arguments[0])
        .put::<Double>(p, arguments.get(1).copied().unwrap_or(0.0));
    p.set::<Double>(fields.0, *result);
    p.call(handler, |p| p.push::<Ptr>(exception));
    *result = fields.get::<Double>(p);
    p.move_stack(EXCEPTION_BYTES);
    Some(Bool::from_bits(p, p.cpu.ax.get().into()))
}

/// Declares the functions of one `double` before the rest.
macro_rules! mathematics {
    ($($name:ident: $cycles:expr, $method:ident;)* => $($rest:tt)*) => {
        routines! {
            $(fn $name(p, x: Double) -> Double {
                checked(p, $cycles, &[x], x.$method())
            })*
            $($rest)*
        }
    };
}

mathematics! {
    sin: TRANSCENDENTAL, sin;
    cos: TRANSCENDENTAL, cos;
    tan: TRANSCENDENTAL, tan;
    asin: ROOT + TRANSCENDENTAL, asin;
    acos: ROOT + TRANSCENDENTAL, acos;
    atan: TRANSCENDENTAL, atan;
    sinh: 2 * TRANSCENDENTAL, sinh;
    cosh: 2 * TRANSCENDENTAL, cosh;
    tanh: 2 * TRANSCENDENTAL, tanh;
    exp: SIMPLE + TRANSCENDENTAL, exp;
    log: TRANSCENDENTAL, ln;
    log10: TRANSCENDENTAL, log10;
    log2: TRANSCENDENTAL, log2;
    sqrt: ROOT, sqrt;
    floor: SIMPLE, floor;
    ceil: SIMPLE, ceil;
    rint: SIMPLE, round_ties_even;
    round: SIMPLE, round;
    trunc: SIMPLE, trunc;
    fabs: 0, abs;
    =>
    fn atan2(p, y: Double, x: Double) -> Double {
        checked(p, TRANSCENDENTAL, &[y, x], y.atan2(x))
    }

    fn pow(p, x: Double, y: Double) -> Double {
        checked(p, 2 * TRANSCENDENTAL, &[x, y], x.powf(y))
    }

    fn pow10(p, power: Int) -> Double {
        checked(p, ROOT, &[10.0], 10f64.powf(power.into()))
    }

    fn hypot | _hypot | cabs | _cabs(p, x: Double, y: Double) -> Double {
        checked(p, SIMPLE + ROOT, &[x, y], x.hypot(y))
    }

    fn fmod(p, x: Double, y: Double) -> Double {
        checked(p, ROOT, &[x, y], if y == 0.0 { 0.0 } else { x % y })
    }

    fn ldexp(p, x: Double, exponent: Int) -> Double {
        checked(p, SIMPLE, &[x], scaled(x, exponent))
    }

    fn frexp(p, x: Double, exponent: Ptr) -> Double {
        let (fraction, power) = split(x);
        p.set::<Int>(exponent, power);
        checked(p, SIMPLE, &[x], fraction)
    }

    fn modf(p, x: Double, whole: Ptr) -> Double {
        p.set::<Double>(whole, x.trunc());
        checked(p, SIMPLE, &[x], x.fract())
    }

    fn poly(p, x: Double, degree: Int, coefficients: Ptr) -> Double {
        let terms = p.array::<Double>(coefficients, size(degree, "degree") + 1);
        checked(p, SIMPLE * terms.len() as u32, &[x], terms.iter().rfold(0.0, |sum, term| sum * x + term))
    }

    fn _control87(p, bits: Word, mask: Word) -> Unsigned {
        p.cpu.float_control.update(|control| control & !mask | bits & mask);
        p.cpu.float_control.get().into()
    }

    fn _status87(p) -> Unsigned {
        p.cpu.float_status.get().into()
    }

    fn _clear87 | _fpreset(p) -> Unsigned {
        p.cpu.float_status.take().into()
    }
}
