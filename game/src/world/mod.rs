//! The rules of the game. A [`World`] is plain data that takes one [`Input`] a step; it has no
//! clock, draws nothing and touches no file.
//!
//! | Folder | Holds |
//! |---|---|
//! | `original` | The 1994 game, in the order and words of `docs/behaviour.md` |
//! | `episode` | The game that a `rules.toml` describes. It borrows parts of the 1994 game |
//! | `common` | What both are built on: bodies, the map's cells, scrolling and timers |
//! | `content` | A loaded data set, and the choice of which game plays it |

pub(crate) mod common;
pub(crate) mod content;
pub(crate) mod engine;
pub mod episode;
pub(crate) mod original;
mod step;

pub use crate::data::Difficulty;
pub use crate::data::demo::{Input, Keys};
pub use common::ambience::{Ambience, Light, Liquid, Pool};
pub use common::body::{Body, Facing};
pub use common::camera::{Axis, Camera};
pub use common::figure::{Depth, Figure, Tint};
pub use common::hud::{Gauge, Hud, Slot};
pub use common::report::{Count, Outcome, Report, Tally};
pub use content::Content;
pub use engine::World;
pub use episode::model::message::Message;
pub(crate) use step::Flow;
