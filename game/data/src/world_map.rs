//! The map on which Tommy walks from level to level.

use super::problem::Faults;
use super::{PICTURE_WIDTH, Picture};
use serde::{Deserialize, Serialize};

/// The file that holds a map's road.
pub const WORLD_MAP_FILE: &str = "worldmap.toml";
pub(super) const WORLD_MAP_PICTURE: &str = "worldmap.pcx";

/// The rows that the road may use. The game puts a panel over the rest.
pub const WORLD_MAP_HEIGHT: i32 = 164;
const MOST_BENDS: usize = 32;

/// A pixel of the map's picture, across and then down.
pub type MapPoint = [i32; 2];

/// A picture with a road on it. In a file, `P` is the picture's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldMap<P = Picture> {
    /// The land.
    pub picture: P,
    /// The song's name.
    pub music: Option<String>,
    /// The strip that shows Tommy: standing, and then walking.
    pub walker: Option<String>,
    /// One for each level, in order. Any more are not used.
    pub stops: Vec<Stop>,
}

/// [`WORLD_MAP_FILE`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WorldMapFile {
    pub version: u32,
    pub map: WorldMap<String>,
}

/// A level's place on the road.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stop {
    /// Where Tommy's feet are.
    pub at: MapPoint,
    /// The road's bends on the way here from the stop before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<MapPoint>,
}

impl<P> WorldMap<P> {
    /// The same map with its picture in another form.
    pub fn with_picture<Q>(&self, picture: Q) -> WorldMap<Q> {
        WorldMap {
            picture,
            music: self.music.as_deref().map(str::to_lowercase),
            walker: self.walker.clone(),
            stops: self.stops.clone(),
        }
    }

    pub(super) fn checked(self, level_count: usize) -> Result<Self, Faults> {
        let (stops, mut faults) = (self.stops.len(), Vec::new());
        if stops < level_count {
            faults.push(format!(
                "the map needs a stop for each of {level_count} levels, and has {stops}"
            ));
        }
        let is_off = |[x, y]: &&MapPoint| {
            !(0..PICTURE_WIDTH as i32).contains(x) || !(0..WORLD_MAP_HEIGHT).contains(y)
        };
        for (stop, number) in self.stops.iter().zip(1..) {
            if stop.via.len() > MOST_BENDS {
                faults.push(format!(
                    "stop {number} of the map has more than {MOST_BENDS} bends"
                ));
            }
            if let Some([x, y]) = stop.via.iter().chain([&stop.at]).find(is_off) {
                faults.push(format!(
                    "stop {number} of the map: [{x}, {y}] is outside the {PICTURE_WIDTH}x{WORLD_MAP_HEIGHT} pixels that the road may use"
                ));
            }
        }
        Faults::ok_if_none(self, faults)
    }
}
