//! Each compiler's random numbers.

use std::cell::Cell;

use vga_modex::random::Rand;

use super::clock;
use crate::process::*;

const CYCLES: u32 = 70;

/// `None` until the program first uses it.
#[derive(Default)]
struct Generator(Cell<Option<Rand>>);

fn unseeded(p: &Process) -> Rand {
    match p.dialect.compiler {
        Compiler::Borland => Rand::BORLAND,
        Compiler::Microsoft => Rand::MICROSOFT,
        Compiler::Watcom => Rand::WATCOM,
        Compiler::Djgpp => Rand::DJGPP,
    }
}

fn seed(p: &Process, seed: u32) {
    p.state::<Generator>().0.set(Some(unseeded(p).seeded(seed)));
}

fn draw(p: &mut Process, number: impl FnOnce(&mut Rand) -> i32) -> i32 {
    p.spend(CYCLES);
    let stored = &p.state::<Generator>().0;
    let mut generator = stored.get().unwrap_or_else(|| unseeded(p));
    let number = number(&mut generator);
    stored.set(Some(generator));
    number
}

routines! {
    fn rand(p) -> Int {
        draw(p, Rand::rand)
    }

    fn srand | srandom(p, start: Unsigned) {
        seed(p, start);
    }

    /// DJGPP's takes no limit.
    fn random(p, limit: Int) -> Int {
        match p.dialect.compiler {
            Compiler::Djgpp => draw(p, Rand::rand),
            _ => draw(p, |it| it.random(limit)),
        }
    }

    fn __random(p, limit: Long) -> Int {
        draw(p, |it| it.random(limit))
    }

    fn randomize(p) {
        let seconds = clock::now(p).0;
        seed(p, Unsigned::from_bits(p, seconds.into()));
    }
}
