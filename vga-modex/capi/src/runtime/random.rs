//! Each compiler's random numbers.

use std::cell::Cell;

use super::clock;
use crate::process::*;

const CYCLES: u32 = 70;

struct Seed(Cell<u64>);

impl Default for Seed {
    fn default() -> Self {
        Self(Cell::new(1))
    }
}

fn next(p: &mut Process) -> i32 {
    let (factor, step, shift, largest) = match p.dialect.compiler {
        Compiler::Borland => (0x015A_4E35, 1, 16, 0x7FFF),
        Compiler::Microsoft => (214_013, 2_531_011, 16, 0x7FFF),
        Compiler::Watcom => (1_103_515_245, 12_345, 16, 0x7FFF),
        Compiler::Djgpp => (6_364_136_223_846_793_005, 1, 21, 0x7FFF_FFFF),
    };
    p.spend(CYCLES);
    let seed = &p.state::<Seed>().0;
    seed.update(|seed| seed.wrapping_mul(factor).wrapping_add(step));
    (seed.get() >> shift & largest) as i32
}

fn below(p: &mut Process, limit: i32) -> i32 {
    (i64::from(next(p)) * i64::from(limit) / 0x8000) as i32
}

routines! {
    fn rand(p) -> Int {
        next(p)
    }

    fn srand | srandom(p, seed: Unsigned) {
        p.state::<Seed>().0.set(seed.into());
    }

    /// DJGPP's takes no limit.
    fn random(p, limit: Int) -> Int {
        match p.dialect.compiler {
            Compiler::Djgpp => next(p),
            _ => below(p, limit),
        }
    }

    fn __random(p, limit: Long) -> Int {
        below(p, limit)
    }

    fn randomize(p) {
        let seconds = clock::now(p).0;
        p.state::<Seed>().0.set(Unsigned::from_bits(p, seconds.into()).into());
    }
}
