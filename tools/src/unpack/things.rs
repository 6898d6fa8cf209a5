//! A tile set with a picture of each kind of object, so that levels look in Tiled as they will play.

use super::Sources;
use crate::image::Indexed;
use crate::output::Stems;
use crate::render::pen;
use crate::tmx::write;
use tommy_data::episode::{Clip, NUMBERED, Role, Rules, TOMMY};
use tommy_data::{Bitmap, DataSet, TILE_SIZE};

/// The starter's map knows these by their places, so they come first.
const IN_THE_STARTER: [&str; 9] = [
    "start",
    "exit",
    "checkpoint",
    "sign",
    "coin",
    "gem",
    "heart",
    "scorpion",
    "hopper",
];

/// The most letters of a kind's name that its label shows.
const LONGEST_LABEL: usize = 16;

pub fn add(data: &DataSet, sources: &mut Sources) {
    let Some(rules) = &data.extras.rules else {
        return;
    };
    let mut kinds = kinds(rules);
    kinds.sort_by_key(|(kind, _)| {
        (IN_THE_STARTER.iter())
            .position(|it| it == kind)
            .unwrap_or(usize::MAX)
    });
    let (mut stems, mut things) = (Stems::default(), Vec::new());
    for (kind, clip) in kinds {
        let picture = match kind {
            "start" => frame(data, TOMMY, 0),
            _ => clip.and_then(|clip| {
                frame(data, &clip.strip, clip.frames.first().copied().unwrap_or(0))
            }),
        };
        let (bitmap, stem) = (picture.unwrap_or_else(|| label(kind)), stems.take(kind));
        let (width, height) = (bitmap.width(), bitmap.height());
        let picture = Indexed::displayed(bitmap, &data.levels[0].palette).keyed();
        sources.add(&format!("things/{stem}.png"), picture.to_png());
        things.push((kind, stem, width, height));
    }
    sources.add(
        "things/things.tsx",
        write::object_tile_set("things", &things),
    );
}

/// All that can be placed, each with the clip that shows it if one does.
fn kinds(rules: &Rules) -> Vec<(&str, Option<&Clip>)> {
    let fixtures = Role::FIXTURES.map(|(kind, role)| match role {
        Role::Exit => (kind, rules.markers.exit.as_ref()),
        Role::Checkpoint => (kind, rules.markers.checkpoint.as_ref()),
        Role::Sign => (kind, rules.markers.sign.as_ref()),
        _ => (kind, None),
    });
    let items = (rules.items.iter()).map(|(kind, item)| (kind, Some(&item.clip)));
    let enemies = (rules.characters.iter().filter(|(kind, _)| *kind != TOMMY))
        .map(|(kind, enemy)| (kind, enemy.moving.as_ref().or(enemy.dormant.as_ref())));
    let devices = (rules.devices.iter()).map(|(kind, device)| {
        (
            kind,
            device.states().into_iter().find_map(|it| it.clip.as_ref()),
        )
    });
    let defined = items.chain(enemies).chain(devices);
    (fixtures
        .into_iter()
        .chain(defined.map(|(kind, clip)| (kind.as_str(), clip))))
    .collect()
}

fn frame(data: &DataSet, strip: &str, frame: usize) -> Option<Bitmap> {
    let own = data.strip(strip).filter(|_| strip != NUMBERED);
    Some(own.unwrap_or(&data.sprites).get(frame)?.bitmap.clone())
}

/// A box with a name in it, for an area that the game does not show by a picture.
fn label(kind: &str) -> Bitmap {
    let name = String::from_iter(kind.chars().take(LONGEST_LABEL));
    let width = (pen::LETTER * (name.chars().count() + 1)).next_multiple_of(TILE_SIZE);
    let mut bitmap = Bitmap::blank(width, 2 * TILE_SIZE);
    pen::outline(&mut bitmap, 0, 0, width, 2 * TILE_SIZE, pen::MAGENTA);
    pen::write(
        &mut bitmap,
        pen::LETTER / 2,
        TILE_SIZE - pen::LETTER / 2,
        &name,
    );
    bitmap
}
