//! Saved games. `docs/saved-games.md` describes the file.
//!
//! A [`Save`] has a schema of its own (`schema.rs`), so the rules' structures are free to change.
//! `record` makes one from a [`Playthrough`]. `restore.rs` decides whether the data set still
//! allows the very same game, which `rebuild` then builds, or only a restart of its level.

mod checks;
mod devices;
mod foes;
mod gear;
mod journey;
mod moves;
mod playthrough;
mod rebuild;
mod record;
mod restore;
mod schema;
mod stored;
mod version1;

pub use playthrough::Playthrough;
pub use record::CannotSave;
pub use restore::{Refusal, Restart, Restored};
pub use schema::Save;
