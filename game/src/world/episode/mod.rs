//! The game that a `rules.toml` describes; `docs/episode-rules.md` has every key.
//!
//! Each folder uses only those above it in this table, so a new mechanic has its data in `model`
//! and its behaviour further down.
//!
//! | Folder | Holds |
//! |---|---|
//! | `model` | The data of a level in play, the box collision engine and the gliding camera |
//! | `combat` | What Tommy and the enemies both do and suffer: attacks, hits and ailments |
//! | `player` | Tommy's states and gear |
//! | `objects` | The turns of enemies, projectiles, effects and fixtures |
//! | `devices` | Whatever a map places that moves, opens, breaks or floods |
//!
//! Rules may keep any part of the 1994 game. Its probes, dead-zone camera, idle faces and blink
//! are then called in `original`. The states in `player` are the 1994 ones with every number taken
//! from the rules, and a test holds the two to the same frames when the rules change nothing.

mod ambience;
mod combat;
mod devices;
mod game;
pub(crate) mod journey;
mod level;
pub(crate) mod model;
mod objects;
pub(crate) mod player;
mod show;
mod step;

pub use game::Game;
pub use journey::{Journey, Record};
pub use model::character::Character;
pub use model::object::Object;
