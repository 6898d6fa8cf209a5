//! What the 1994 game and an episode are both built on. Section numbers are those of
//! `docs/behaviour.md`.

pub mod ambience;
pub mod arrows;
pub mod body;
pub mod camera;
pub mod collision;
pub mod figure;
pub mod grid;
pub mod hud;
pub mod report;
pub mod timer;
pub mod turns;
