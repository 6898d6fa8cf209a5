//! Borland's random numbers, which have 15 bits.

use std::cell::Cell;

use super::clock;

const MULTIPLIER: u32 = 22_695_477;
/// `RAND_MAX` + 1.
const RANGE: u32 = 0x8000;

thread_local!(static SEED: Cell<u32> = const { Cell::new(1) });

export! {
    fn vga_modex_srand(seed: u32) {
        SEED.set(seed & 0xFFFF);
    }

    fn randomize() {
        vga_modex_srand(clock::since_1970().as_secs() as u32);
    }

    fn vga_modex_rand() -> i32 {
        SEED.set(SEED.get().wrapping_mul(MULTIPLIER).wrapping_add(1));
        ((SEED.get() >> 16) % RANGE) as i32
    }

    fn vga_modex_random(count: i32) -> i32 {
        (i64::from(vga_modex_rand()) * i64::from(count) / i64::from(RANGE)) as i32
    }
}
