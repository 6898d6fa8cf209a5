//! Random numbers. Demos and saved games depend on every one, so the generators are spelt out here
//! and can never change under us.

use crate::data::demo::MAX_SEED;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Dice {
    /// The 1994 generator's 15 bits.
    state: u16,
    /// That one sticks at 0 and has short cycles, so chances have a congruential one of their own.
    luck: u32,
}

impl Dice {
    pub fn new(seed: u16) -> Self {
        Self {
            state: seed & MAX_SEED,
            luck: seed.into(),
        }
    }

    /// The 1994 draw.
    pub fn between(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.state ^= self.state >> 7;
        self.state = (self.state ^ self.state << 8) & MAX_SEED;
        range.start() + u32::from(self.state) % (range.end() - range.start() + 1)
    }

    /// True `percent` times in 100.
    pub fn chance(&mut self, percent: i32) -> bool {
        self.below(100) < percent
    }

    /// From 0 up to, but not including, `limit`.
    pub fn below(&mut self, limit: i32) -> i32 {
        const MULTIPLIER: u32 = 1_664_525;
        const INCREMENT: u32 = 1_013_904_223;
        self.luck = self.luck.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        // Scaling uses the high bits, which are the random ones.
        ((i64::from(self.luck) * i64::from(limit)) >> u32::BITS) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_1994_states_from_one() {
        let mut dice = Dice::new(1);
        let states = [(); 3].map(|()| dice.between(0..=MAX_SEED.into()));
        assert_eq!(states, [257, 515, 1287]);
    }
}
