//! Where the data crate says that Tommy can get to, with the campaign's rules.

mod limits;
mod play;

use crate::yard::*;
use std::sync::LazyLock;
use tommy::data::episode::{Placement, Rules};
use tommy::data::reach::Reach;
use tommy::data::{Attributes, BuiltIn, DataSet, Difficulty, Level};

static CAMPAIGN: LazyLock<DataSet> =
    LazyLock::new(|| DataSet::load(&BuiltIn::Campaign.files()).unwrap());

const VINE: u8 = 4;
const DEADLY: u8 = 5;
const UPHILL: u8 = 6;
const DOWNHILL: u8 = 7;

fn rules() -> &'static Rules {
    CAMPAIGN.extras.rules.as_ref().unwrap()
}

/// The level of a plan, with more kinds of tile and these objects.
fn level_of(plan: Plan, objects: &[Placement]) -> Level {
    let mut level = plan.level();
    let slope = |heights: &str| Attributes::empty().with_slope(heights.parse().unwrap());
    level.background.attributes[VINE.into()..=DOWNHILL.into()].copy_from_slice(&[
        Attributes::CLIMB,
        Attributes::DEADLY,
        slope("0 16"),
        slope("16 0"),
    ]);
    (level.extras.as_mut().unwrap().objects).extend_from_slice(objects);
    level
}

fn paint(level: &mut Level, tile: u8, column: i32, up: i32) {
    (level.map).set(column as usize, (FLOOR - 1 - up) as usize, tile, None);
}
