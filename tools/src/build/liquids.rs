//! Colours for the water and lava of a map that names none.

use crate::tmx::{ColourCycle, SourceLevel};
use tommy_data::Water;
use tommy_data::episode::{Power, Rules};

const LAVA_PERIOD: u32 = 3;
/// Mostly crust, with one bright vein.
const LAVA: [[u8; 3]; 12] = [
    [0x9a, 0x14, 0x04],
    [0xb2, 0x20, 0x04],
    [0xcb, 0x34, 0x04],
    [0xe3, 0x4d, 0x08],
    [0xf7, 0x71, 0x0c],
    [0xff, 0x9e, 0x1c],
    [0xff, 0xcb, 0x45],
    [0xff, 0x96, 0x18],
    [0xf3, 0x65, 0x0c],
    [0xdb, 0x41, 0x08],
    [0xc3, 0x2c, 0x04],
    [0xaa, 0x1c, 0x04],
];

/// Gives the level the usual colours of each liquid that it holds, unless it has its own.
pub fn add_usual_colours(level: &mut SourceLevel, rules: &Rules) {
    let names = rules.placeable_kinds();
    let kinds = (level.objects.iter()).filter_map(|it| rules.devices.get(names.find(&it.kind)?));
    for kind in kinds.filter(|kind| kind.liquid.is_some()) {
        if !kind.state(Power::On).deadly {
            level.scenery.water.get_or_insert(Water::USUAL_TINT);
        } else if level.scenery.lava.is_none() {
            let lava = ColourCycle {
                period: LAVA_PERIOD,
                colours: LAVA.into(),
            };
            level.cycles.push(lava.clone());
            level.scenery.lava = Some(lava);
        }
    }
}
