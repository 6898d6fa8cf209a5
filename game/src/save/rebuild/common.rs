//! Rebuilding and checking what the 1994 game and an episode both have.

use std::ops::RangeInclusive;

use crate::data::Map;
use crate::data::episode::{MAX_OBJECTS, POSES};
use crate::save::checks::{Checked, OFFSETS, PLACES, misfit, require, within};
use crate::save::schema::{self, Picture, Save};
use crate::world::common::grid::CELL;
use crate::world::common::timer::Timer;
use crate::world::original::blink::Blink;
use crate::world::{Axis, Body, Camera, Content};

const SIZES: RangeInclusive<i32> = 0..=*Map::COLUMNS.end() as i32 * CELL;
/// Shots, effects and dropped items come on top of what the map places.
const MOST_OBJECTS: usize = 4 * MAX_OBJECTS;

pub fn point(x: i32, y: i32) -> Checked<(i32, i32)> {
    Ok((
        within(PLACES, x, "a place in it")?,
        within(PLACES, y, "a place in it")?,
    ))
}

pub fn body(saved: &schema::Body, content: &Content) -> Checked<Body> {
    let sprite = |picture: &Picture| match *picture {
        Picture::Frame { ref strip, frame } => (content.sprite_of(strip, frame))
            .ok_or_else(|| misfit(&format!("frame {frame} of the strip {strip:?}"))),
        Picture::OfVersion1 { number } => {
            require(number < content.sprites().len(), "a sprite in it").map(|()| number)
        }
    };
    let size = |pixels| within(SIZES, pixels, "a size in it");
    let (x, y) = point(saved.x, saved.y)?;
    Ok(Body {
        x,
        y,
        width: size(saved.width)?,
        height: size(saved.height)?,
        facing: saved.facing,
        sprite: saved.picture.as_ref().map(sprite).transpose()?,
        id: saved.id,
        shape: saved.shape.into(),
        bound: size(saved.bounding_width)?,
        shift: within(OFFSETS, saved.shift, "a shift in it")?,
    })
}

pub fn camera(save: &Save, content: &Content) -> Checked<Camera> {
    let (saved, map) = (
        &save.snapshot.camera,
        &content.data().levels[save.level()].map,
    );
    let axis = |origin, pan, cells: usize| {
        Checked::Ok(Axis {
            origin: within(0..=cells as i32 - 1, origin, "its camera")?,
            pan: within(PLACES, pan, "its camera")?,
        })
    };
    Ok(Camera {
        x: axis(saved.origin.0, saved.pan.0, map.columns())?,
        y: axis(saved.origin.1, saved.pan.1, map.rows())?,
    })
}

pub fn blink(saved: &schema::Blink) -> Blink {
    Blink {
        is_on: saved.on,
        timer: Timer(saved.ticks),
        count: saved.count,
        is_silhouette: saved.silhouette,
    }
}

pub fn shifts(saved: &[(usize, i32)]) -> Checked<[i32; POSES]> {
    let mut shifts = [0; POSES];
    for &(pose, shift) in saved {
        require(pose < POSES, "a shifted pose")?;
        shifts[pose] = within(OFFSETS, shift, "a shift in it")?;
    }
    Ok(shifts)
}

pub fn objects<T>(save: &Save, rebuild: impl Fn(&schema::Object) -> Checked<T>) -> Checked<Vec<T>> {
    let objects = &save.snapshot.objects;
    require(objects.len() <= MOST_OBJECTS, "its number of objects")?;
    objects.iter().map(rebuild).collect()
}
