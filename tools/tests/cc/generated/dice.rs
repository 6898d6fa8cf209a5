//! Random choices that no crate's update can change, since results were recorded for them.

pub struct Dice(pub u32);

impl Dice {
    pub fn below(&mut self, limit: u32) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 % limit
    }

    /// One of some alternatives, which have commas between them.
    pub fn pick<'a>(&mut self, alternatives: &'a str) -> &'a str {
        let all = Vec::from_iter(alternatives.split(',').map(str::trim));
        all[self.below(all.len() as u32) as usize]
    }
}
