//! The rules' choices about the screen. Play does not depend on them.

use serde::Deserialize;

/// The name of the section, which no fingerprint covers.
pub(crate) const SCREEN_SECTION: &str = "screen";

/// How the screen is laid out.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Screen {
    /// Where the scoreboard, signs and notices go.
    pub scoreboard: Scoreboard,
}

/// A kind of scoreboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scoreboard {
    /// A sprite over the top left corner, as in 1994.
    Panel,
    /// A strip of its own below the playing field.
    Strip,
}
