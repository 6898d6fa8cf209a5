//! The length of the seeded property tests.

/// `usual`, unless `MODEX_FUZZ_ROUNDS` asks for another number.
pub fn rounds(usual: u64) -> u64 {
    std::env::var("MODEX_FUZZ_ROUNDS").map_or(usual, |rounds| {
        rounds.parse().expect("MODEX_FUZZ_ROUNDS is a number")
    })
}
