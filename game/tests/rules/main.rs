//! The rules, through the public API: one fact a test, mostly on tiny maps.

mod ailments;
mod boss;
mod demos;
mod enemies;
mod episode;
mod items;
mod levels;
mod movement;
mod original;
mod projectiles;
mod reading;
mod saves;
mod yard;

/// How many rounds a mutation test runs.
fn fuzz_rounds(usual: usize) -> usize {
    std::env::var("MODEX_FUZZ_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}
