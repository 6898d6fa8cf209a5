//! Sharing each level's 256 colours between its tiles and the sprites, which all levels have.

use super::sheets::SourceSprite;
use crate::image::{Pixel, Rgb};
use crate::palette::{Slots, Zero};
use crate::report;
use crate::tmx::{SourceLevel, Tile};
use std::collections::BTreeMap;
use std::path::Path;
use tommy_data::episode::Cycle;
use tommy_data::{Bitmap, FIXED_COLOURS, Problem, Sprite, Water, as_displayed};

/// The sprites get this many colours of their own if they need them, whatever the tiles need.
const SPRITE_SHARE: usize = 64;
/// Water gets at least the first number of colours, and up to the second if the tiles leave them.
const WATER_SHARE: [usize; 2] = [32, 64];

/// A level's palette, and the places of its effects in it.
pub struct LevelColours {
    pub slots: Slots,
    pub cycles: Vec<Cycle>,
    pub sky: Option<u8>,
    pub water: Option<Water>,
}

/// The outcome of [`allocate`].
pub struct Allocation {
    /// For each level.
    pub levels: Vec<LevelColours>,
    /// For each frame.
    pub sprites: Vec<Sprite>,
}

/// In order of precedence: indices that tiles came with, palette cycles, sprites, the sky, the
/// other colours of backdrops and of the tiles in use, water, and the colours of unused tiles.
pub fn allocate(
    levels: &[SourceLevel],
    frames: &[&SourceSprite],
    manifest: &Path,
) -> Result<Allocation, Problem> {
    let mut palettes: Vec<_> = levels
        .iter()
        .map(|level| with_own_indices(level, frames))
        .collect();
    let cycles: Vec<_> = (levels.iter().zip(&mut palettes))
        .map(|(level, slots)| add_cycles(level, slots))
        .collect::<Result<_, _>>()?;
    let sprites = add_sprites(levels, frames, &mut palettes, manifest);
    let levels = (levels.iter().zip(palettes).zip(cycles))
        .map(|((level, slots), cycles)| finish(level, slots, cycles, &sprites))
        .collect::<Result<_, _>>()?;
    Ok(Allocation { levels, sprites })
}

/// Shares out what the sprites have left of a level's palette.
fn finish(
    level: &SourceLevel,
    mut slots: Slots,
    cycles: Vec<Cycle>,
    sprites: &[Sprite],
) -> Result<LevelColours, Problem> {
    let scenery = &level.scenery;
    let no_room = |what| {
        let cause = format!("the palette has no room for the {what}");
        Problem::new(level.path.display(), cause)
    };
    let sprite_indices = || (sprites.iter().flat_map(|it| it.bitmap.pixels())).copied();
    let sky = (scenery.has_sky())
        .then(|| (slots.reserve(&[(scenery.sky, 1)], 1).pop()).ok_or_else(|| no_room("sky")))
        .transpose()?;
    if let Some(darkness) = &scenery.darkness {
        // Sprites and lettering stay brighter than tiles, so the two cannot share a colour.
        let fixed = 0..FIXED_COLOURS.len() as u8;
        slots.withhold(fixed.chain(sprite_indices()), &darkness.glow);
        let glows = |pixel: &&Pixel| darkness.glow.contains(&as_displayed(pixel.rgb));
        slots.add(used_pixels(level).filter(glows), usize::MAX);
    }
    let for_water = scenery.water.map_or(0, |_| WATER_SHARE[0]);
    if let Some(loss) = slots.add(used_pixels(level), slots.free().saturating_sub(for_water)) {
        report::note(level.path.display(), format!("its tiles' {loss}"));
    }
    let water = scenery.water.map(|tint| {
        let palette = slots.to_palette(None);
        let dry = (used_pixels(level)
            .filter(|it| it.is_drawn())
            .map(|it| it.rgb))
        .chain(sprite_indices().map(|index| palette[usize::from(index)]))
        .chain([scenery.sky]);
        let colours = slots.reserve(&under_water(dry, tint), WATER_SHARE[1]);
        Water { tint, colours }
    });
    if water.as_ref().is_some_and(|it| it.colours.is_empty()) {
        return Err(no_room("water"));
    }
    slots.add(unused_pixels(level), usize::MAX);
    Ok(LevelColours {
        slots,
        cycles,
        sky,
        water,
    })
}

/// What these pixels look like in water. A colour weighs as the root of its count, so that a
/// wide wall does not crowd out a small spike.
fn under_water(pixels: impl Iterator<Item = Rgb>, tint: Rgb) -> Vec<(Rgb, u64)> {
    let mut counts = BTreeMap::<_, u64>::new();
    for colour in pixels {
        let wet = Water::seen_through(tint, as_displayed(colour));
        *counts.entry(as_displayed(wet)).or_default() += 1;
    }
    Vec::from_iter(counts.into_iter().map(|(it, count)| (it, count.isqrt())))
}

/// A level's palette with the indices that its art came with.
fn with_own_indices(level: &SourceLevel, frames: &[&SourceSprite]) -> Slots {
    let mut slots = Slots::new();
    slots.claim_indices(used_pixels(level).chain(unused_pixels(level)));
    for pixel in sprite_pixels(frames, true) {
        if let Some(index) = pixel.index {
            slots.claim(
                index,
                level
                    .palette
                    .as_ref()
                    .map_or(pixel.rgb, |palette| palette[usize::from(index)]),
            );
        }
    }
    slots
}

fn add_cycles(level: &SourceLevel, slots: &mut Slots) -> Result<Vec<Cycle>, Problem> {
    (level.cycles.iter())
        .map(|cycle| {
            let no_room = format!("the palette has no room for the cycle \"{cycle}\"");
            let first = slots
                .add_cycle(&cycle.colours)
                .ok_or(Problem::new(level.path.display(), no_room))?;
            Ok(Cycle {
                first,
                count: cycle.colours.len() as u8,
                period: cycle.period,
            })
        })
        .collect()
}

fn add_sprites(
    levels: &[SourceLevel],
    frames: &[&SourceSprite],
    palettes: &mut [Slots],
    manifest: &Path,
) -> Vec<Sprite> {
    let mut common = Slots::common(palettes);
    common.claim_indices(sprite_pixels(frames, false));
    let tile_needs = levels
        .iter()
        .zip(&*palettes)
        .map(|(level, slots)| slots.missing(used_pixels(level)).len());
    let room = common
        .free()
        .saturating_sub(tile_needs.max().unwrap_or(0))
        .max(SPRITE_SHARE);
    if let Some(loss) = common.add(sprite_pixels(frames, false), room) {
        report::note(manifest.display(), format!("the sprites' {loss}"));
    }
    let mut matcher = common.matcher();
    let sprite = |frame: &&SourceSprite| Sprite {
        bitmap: match frame.has_level_colours {
            true => own_indices(frame),
            false => matcher.bitmap(&frame.pixels, frame.width, Zero::Transparent),
        },
        bounding_width: frame.bounding_width,
    };
    let sprites: Vec<_> = frames.iter().map(sprite).collect();
    let colours = common.to_palette(None);
    for slots in palettes {
        for &index in sprites.iter().flat_map(|sprite| sprite.bitmap.pixels()) {
            slots.claim(index, colours[usize::from(index)]);
        }
    }
    sprites
}

fn own_indices(SourceSprite { width, pixels, .. }: &SourceSprite) -> Bitmap {
    let indices = pixels
        .iter()
        .map(|pixel| pixel.index.filter(|_| pixel.is_drawn()).unwrap_or(0));
    Bitmap::new(*width, pixels.len() / width, indices.collect())
}

fn sprite_pixels<'a>(
    frames: &[&'a SourceSprite],
    level_colours: bool,
) -> impl Iterator<Item = &'a Pixel> {
    frames
        .iter()
        .filter(move |frame| frame.has_level_colours == level_colours)
        .flat_map(|frame| &frame.pixels)
}

fn used_pixels(level: &SourceLevel) -> impl Iterator<Item = &Pixel> {
    let backdrops = level.scenery.backdrops.iter();
    tile_pixels([&level.background.used, &level.foreground.used])
        .chain(backdrops.flat_map(|(_, image)| &image.pixels))
}

fn unused_pixels(level: &SourceLevel) -> impl Iterator<Item = &Pixel> {
    tile_pixels([&level.background.unused, &level.foreground.unused])
}

fn tile_pixels(layers: [&Vec<Option<Tile>>; 2]) -> impl Iterator<Item = &Pixel> {
    layers
        .into_iter()
        .flatten()
        .flatten()
        .flat_map(|tile| &tile.pixels)
}
