//! Tommy. `tommy.rs` has his data, `turn.rs` the order of his turn, and the rest one subject each.

mod aim_camera;
mod air;
mod air_kick;
mod climb;
mod crouch;
mod forgiveness;
pub mod gear;
mod ground;
mod gun;
mod harm;
mod kick;
pub mod moves;
mod picture;
mod shoot;
mod stance;
mod surroundings;
mod swim;
pub mod tommy;
mod turn;
