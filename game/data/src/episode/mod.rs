//! The extra data that makes an episode of a 1994 data set: its rules, and what stands in each level.
//!
//! The 1994 game is one set of [`Rules`], which is built in. An episode's `rules.toml` replaces
//! whichever values it names. `docs/episode-rules.md` describes every key.

mod area;
mod behaviour;
mod characters;
mod circuit;
mod device_pictures;
mod devices;
mod document;
mod flight_path;
mod kinds;
mod level;
mod likeness;
mod limits;
mod moves;
mod path;
mod rules;
mod screen;
mod sign;
mod signals;
mod tuning;

pub use area::Area;
pub use behaviour::{
    Blow, Difficulties, Hover, Leap, Motion, Origin, Scale, Scales, Sway, Transformation,
};
pub use characters::{Ailment, Attack, CharacterKind, Clip, Flight, Phase, Range, Shot, Size};
pub use circuit::{Circuit, PlacedDevice, Wires};
pub use devices::{
    Beat, Change, ChangeStyle, Countdown, Current, DeviceKind, DeviceState, Liquid, Power, Route,
    Solidity, Spring, Stays, Travel, Trigger,
};
pub use document::{Entry, entries, from_toml};
pub use flight_path::{FlightPath, LeapPoint};
pub use kinds::{EffectKind, ItemKind, Markers, ProjectileKind};
pub use level::{
    CHECKPOINT_SIZE, Cycle, DOOR_SIZE, Facing, LevelExtras, MAX_OBJECTS, Placement, Role,
};
pub use limits::Fine;
pub use moves::{AirKick, Climb, Crouch, ShootUp, Swim};
pub(crate) use path::MAX_PATH_POINTS;
pub use path::{Path, Trip};
pub(crate) use rules::{NAME_SECTIONS, RULES_OF_1994};
pub use rules::{NUMBERED, POSES, Rules, TOMMY};
pub(crate) use screen::SCREEN_SECTION;
pub use screen::{Scoreboard, Screen};
pub use sign::{PLACEHOLDERS, braced_words, with_lower_case_placeholders};
pub(crate) use signals::MAX_SIGNALS;
pub use signals::{Condition, SignalNames, Signals};
pub use tuning::{
    Ailments, Air, Camera, Fall, Game, Hurt, Jump, Kick, KickMove, Muzzle, Poses, Run, Shoot,
};

/// The version of the episode files that this game reads and writes.
pub const VERSION: u32 = 1;

pub(super) fn check_version(version: i64) -> Result<(), String> {
    if version == i64::from(VERSION) {
        return Ok(());
    }
    Err(format!(
        "it is version {version}; this game reads version {VERSION}"
    ))
}
