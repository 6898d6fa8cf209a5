//! Tiled's objects as the things that stand in a level.

use super::layers::{Area, Layers};
use super::{ObjectSlips, properties};
use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use tiled::{Object, ObjectAlignment, ObjectShape};
use tommy_data::episode::{Facing, Placement};
use tommy_data::{Difficulty, Problem, TILE_SIZE};

/// The points of a line, from its first.
type Line = Vec<(i32, i32)>;

/// For a `path` that names nothing, so that its object is not also told that it needs one.
const STAND_IN_PATH: [(i32, i32); 1] = [(0, -1)];

/// Every object with its id, placed from the corner of `area`. Text objects are the author's own
/// notes, and lines are the paths of other objects.
pub fn placements(
    map: &Path,
    layers: &Layers,
    area: Area,
    slips: &mut ObjectSlips,
) -> Vec<(u32, Placement)> {
    let pixels = |cells: i32| (cells * TILE_SIZE as i32) as f32;
    let problem = |object: &Object, cause: String| {
        Problem::new(map.display(), format!("{}: {cause}", place(object)))
    };
    let (mut placed, mut lines) = (Vec::new(), Vec::new());
    for (layer, (x, y)) in &layers.objects {
        let offset = (x - pixels(area.left), y - pixels(area.top));
        for object in layer
            .objects()
            .filter(|object| !matches!(object.shape, ObjectShape::Text { .. }))
        {
            let mut causes = Vec::new();
            match line(&object) {
                Some(line) => lines.push((object, line)),
                None => match placement(&object, offset, &mut causes) {
                    Ok(placement) => placed.push((object, placement)),
                    Err(cause) => causes.push(cause),
                },
            }
            slips
                .faults
                .extend(causes.into_iter().map(|cause| problem(&object, cause)));
        }
    }
    let (mut placements, mut followed) = (Vec::new(), HashSet::new());
    for (object, placement) in &placed {
        let mut placement = placement.clone();
        if let Some(name) = property(object, properties::PATH) {
            placement.path = match find_path(name.trim(), &placement, &placed, &lines) {
                Ok((id, path)) => {
                    followed.insert(id);
                    path
                }
                Err(cause) => {
                    slips.faults.push(problem(object, cause));
                    STAND_IN_PATH.into()
                }
            };
        }
        placements.push((object.id(), placement));
    }
    for (line, _) in lines.iter().filter(|(it, _)| !followed.contains(&it.id())) {
        let cause = "nothing follows this line; name it in another object's `path`, or make it \
                     a rectangle, a point or a tile";
        slips.stray_lines.push(problem(line, cause.into()));
    }
    placements
}

/// The shape of a polyline, or of a polygon back to its start.
fn line(object: &Object) -> Option<Line> {
    let (points, closing) = match &object.shape {
        ObjectShape::Polyline { points } => (points, None),
        ObjectShape::Polygon { points } => (points, points.first()),
        _ => return None,
    };
    let (left, top) = points.first().copied().unwrap_or_default();
    let (sin, cos) = object.rotation.to_radians().sin_cos();
    let offset = |&(x, y): &(f32, f32)| {
        let (x, y) = (x - left, y - top);
        (
            (x * cos - y * sin).round() as i32,
            (x * sin + y * cos).round() as i32,
        )
    };
    Some(points.iter().skip(1).chain(closing).map(offset).collect())
}

/// The id of the object that has `name` as its id or name, and the path that it gives `from`.
fn find_path(
    name: &str,
    from: &Placement,
    placed: &[(Object, Placement)],
    lines: &[(Object, Line)],
) -> Result<(u32, Line), String> {
    let (id, lower) = (name.parse::<u32>().ok(), name.to_lowercase());
    let is_named = |object: &Object| match id {
        Some(id) => object.id() == id,
        None => object.name.trim().to_lowercase() == lower,
    };
    let straight_to = |to: &Placement| {
        let feet = |it: &Placement| {
            (
                it.x.saturating_add(it.width / 2),
                it.y.saturating_add(it.height),
            )
        };
        let ((x, y), (to_x, to_y)) = (feet(from), feet(to));
        vec![(to_x.saturating_sub(x), to_y.saturating_sub(y))]
    };
    let lines = lines.iter().filter(|(object, _)| is_named(object));
    let others = placed.iter().filter(|(object, _)| is_named(object));
    let mut found = (lines.map(|(object, line)| (object.id(), line.clone())))
        .chain(others.map(|(object, to)| (object.id(), straight_to(to))));
    match (found.next(), found.next()) {
        (Some(path), None) => Ok(path),
        (None, _) => Err(format!(
            "its `path` is {name:?}, but there is no such object"
        )),
        (Some((one, _)), Some((other, _))) => Err(format!(
            "its `path` is {name:?}, which is the name of both object {one} and object {other}"
        )),
    }
}

/// How a message names an object.
pub fn place(object: &Object) -> String {
    format!("object {} at {}, {}", object.id(), object.x, object.y)
}

/// Tiled wrote no size for a tile object in the days when it wrote no tile count.
fn size_in_older_maps(object: &Object) -> Option<(f32, f32)> {
    let set = object.get_tile()?.get_tileset();
    let own = tile_of(object).and_then(|tile| tile.image_rect);
    let size = own.map_or((set.tile_width as f32, set.tile_height as f32), |area| {
        (area.width as f32, area.height as f32)
    });
    (set.tilecount == 0).then_some(size)
}

/// `value`, or else the default and one more of the `causes`.
fn or_default<T: Default>(value: Result<T, String>, causes: &mut Vec<String>) -> T {
    value
        .map_err(|cause| causes.push(cause))
        .unwrap_or_default()
}

/// Slips that still leave something to place go to `causes`.
fn placement(
    object: &Object,
    offset: (f32, f32),
    causes: &mut Vec<String>,
) -> Result<Placement, String> {
    let (width, height) = match object.shape {
        ObjectShape::Rect {
            width: 0.0,
            height: 0.0,
        } => size_in_older_maps(object).unwrap_or_default(),
        ObjectShape::Rect { width, height } | ObjectShape::Ellipse { width, height } => {
            (width, height)
        }
        ObjectShape::Point(..) => (0.0, 0.0),
        _ => return Err("it must be a rectangle, a point or a tile".into()),
    };
    if object.rotation != 0.0 {
        causes.push("it is rotated, which nothing in the game can be".into());
    }
    let (across, down) = object.get_tile().map_or((0.0, 0.0), |tile| {
        anchor(tile.get_tileset().object_alignment)
    });
    let (left, top) = (
        object.x + offset.0 - across * width,
        object.y + offset.1 - down * height,
    );
    // Rounding the edges, not the size, keeps feet on the floor that they were snapped to.
    let [x, y, right, bottom] =
        [left, top, left + width, top + height].map(|edge| edge.round() as i32);
    let stays = property(object, properties::STAYS).map(|text| text.parse());
    Ok(Placement {
        kind: kind(object).ok_or("it has no class (type) or name to say what it is")?,
        x,
        y,
        width: right.saturating_sub(x),
        height: bottom.saturating_sub(y),
        text: property(object, properties::TEXT).unwrap_or_default(),
        facing: or_default(facing(object), causes),
        when: words(object, properties::WHEN),
        sends: words(object, properties::SENDS),
        path: Vec::new(),
        phase: or_default(phase(object), causes),
        stays: or_default(stays.transpose(), causes),
        difficulty: or_default(difficulties(object), causes),
    })
}

/// A property as a list, with spaces or commas between its words.
fn words(object: &Object, name: &str) -> Vec<String> {
    let text = property(object, name).unwrap_or_default().to_lowercase();
    let text = text.replace(',', " ");
    text.split_whitespace().map(str::to_owned).collect()
}

fn phase(object: &Object) -> Result<u8, String> {
    property(object, properties::PHASE).map_or(Ok(0), |text| {
        (text.trim().parse())
            .map_err(|_| format!("its `phase` is {text:?}; it must be from 0 to 99"))
    })
}

fn difficulties(object: &Object) -> Result<Vec<Difficulty>, String> {
    let parse = |word: &String| {
        word.parse::<Difficulty>()
            .map_err(|cause| format!("{word:?}: {cause}"))
    };
    let words = words(object, properties::DIFFICULTY);
    let sorted: BTreeSet<_> = words.iter().map(parse).collect::<Result<_, _>>()?;
    Ok(Vec::from_iter(sorted))
}

/// Which point of a tile object its position is, in parts of its width and height.
fn anchor(alignment: ObjectAlignment) -> (f32, f32) {
    use ObjectAlignment as A;
    let across = match alignment {
        A::Top | A::Center | A::Bottom => 0.5,
        A::TopRight | A::Right | A::BottomRight => 1.0,
        _ => 0.0,
    };
    let down = match alignment {
        A::TopLeft | A::Top | A::TopRight => 0.0,
        A::Left | A::Center | A::Right => 0.5,
        _ => 1.0,
    };
    (across, down)
}

fn tile_of<'a>(object: &Object<'a>) -> Option<tiled::Tile<'a>> {
    object.get_tile()?.get_tile()
}

fn kind(object: &Object) -> Option<String> {
    let tile_class = tile_of(object)
        .map(|tile| tile.user_type.clone())
        .unwrap_or_default();
    let names = [&object.user_type, &tile_class, &object.name];
    names
        .map(|name| name.trim().to_lowercase())
        .into_iter()
        .find(|name| !name.is_empty())
}

/// As in Tiled, a tile object inherits its tile's properties.
fn property(object: &Object, name: &str) -> Option<String> {
    properties::text(&object.properties, name)
        .or_else(|| properties::text(&tile_of(object)?.properties, name))
}

fn facing(object: &Object) -> Result<Option<Facing>, String> {
    match property(object, properties::FACING)
        .map(|side| side.trim().to_lowercase())
        .as_deref()
    {
        Some("left") => Ok(Some(Facing::Left)),
        Some("right") => Ok(Some(Facing::Right)),
        Some(other) => Err(format!(
            "`{}` is {other:?}; it must be left or right",
            properties::FACING
        )),
        // Sprites are drawn facing right, so a tile object faces the way it looks.
        None => Ok(object.get_tile().map(|tile| {
            if tile.flip_h {
                Facing::Left
            } else {
                Facing::Right
            }
        })),
    }
}
