//! What enemies, projectiles, effects and fixtures do with their turns.

mod enemy;
mod enemy_motion;
mod enemy_roaming;
mod fixture;
mod projectile;
mod turn;
mod turns;

pub use turns::take_turns;
