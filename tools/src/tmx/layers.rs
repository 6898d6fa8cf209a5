//! Sorting a map's layers into background, foreground and objects.

use super::properties::{self, BACKDROP};
use super::tile_sets::{Flips, TileRef};
use crate::report;
use tiled::{ChunkData, ImageLayer, LayerType, ObjectLayer, TileLayer};
use tommy_data::{Layer, Map, Names};

const SHORT_FOREGROUND_NAMES: [&str; 2] = ["front", "fg"];

/// A map's layers without their groups, bottom first.
#[derive(Default)]
pub struct Layers<'a> {
    /// Of every type, groups included.
    pub all: Vec<tiled::Layer<'a>>,
    /// The tile layers that go into the level.
    pub tiles: Vec<RoleLayer<'a>>,
    /// Each with its offset in pixels.
    pub objects: Vec<(ObjectLayer<'a>, (f32, f32))>,
    /// The image layers that go into the level.
    pub backdrops: Vec<PictureLayer<'a>>,
}

/// An image layer, placed by itself and by the groups that it is in.
pub struct PictureLayer<'a> {
    pub layer: tiled::Layer<'a>,
    pub picture: ImageLayer<'a>,
    pub offset: (f32, f32),
    pub parallax: [f64; 2],
}

/// A tile layer and the part of the level that it goes into.
pub struct RoleLayer<'a> {
    pub name: String,
    pub role: Layer,
    pub cells: TileLayer<'a>,
}

/// What a layer takes over from the groups that it is in.
#[derive(Clone, Copy)]
struct Inherited {
    role: Option<Layer>,
    is_hidden: bool,
    offset: (f32, f32),
    parallax: [f64; 2],
    is_backdrop: bool,
}

impl Default for Inherited {
    fn default() -> Self {
        Self {
            role: None,
            is_hidden: false,
            offset: (0.0, 0.0),
            parallax: [1.0; 2],
            is_backdrop: false,
        }
    }
}

/// The cells that become the level.
#[derive(Clone, Copy)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub columns: usize,
    pub rows: usize,
}

impl Area {
    /// The column and row, as Tiled shows them, of a cell counted row by row.
    pub fn position(self, cell: usize) -> (i32, i32) {
        (
            self.left + (cell % self.columns) as i32,
            self.top + (cell / self.columns) as i32,
        )
    }
}

impl<'a> Layers<'a> {
    pub fn of(map: &'a tiled::Map) -> Result<Self, String> {
        let mut layers = Self::default();
        map.layers()
            .try_for_each(|layer| layers.add(layer, Inherited::default()))?;
        if layers
            .tiles
            .iter()
            .all(|layer| layer.role != Layer::Background)
        {
            return Err("the map has no tile layer for the background".into());
        }
        Ok(layers)
    }

    fn add(&mut self, layer: tiled::Layer<'a>, group: Inherited) -> Result<(), String> {
        let name = &layer.name;
        let note = |what| {
            report::note(
                layer.map().source.display(),
                format!("layer {name:?} {what}"),
            )
        };
        let own = Inherited {
            role: role_named(name).or(group.role),
            is_hidden: group.is_hidden || !layer.visible,
            offset: (
                group.offset.0 + layer.offset_x,
                group.offset.1 + layer.offset_y,
            ),
            parallax: [
                group.parallax[0] * f64::from(layer.parallax_x),
                group.parallax[1] * f64::from(layer.parallax_y),
            ],
            is_backdrop: properties::flag(&layer.properties, BACKDROP).unwrap_or(group.is_backdrop),
        };
        self.all.push(layer);
        if own.role.is_none()
            && !matches!(layer.layer_type(), LayerType::Objects(_))
            && let Some(meant) = Names::from_iter(["foreground"]).nearest(name.trim())
        {
            let slip =
                format!("layer {name:?} is a part of the background; did you mean {meant:?}?");
            report::warn(layer.map().source.display(), slip);
        }
        if matches!(
            layer.layer_type(),
            LayerType::Tiles(_) | LayerType::Group(_)
        ) && let Some(start) = accidental_foreground(name)
        {
            let slip = format!(
                "layer {name:?} is in the foreground, because its name starts with {start:?}; \
                 rename it, to \"foreground\" if you mean that"
            );
            report::warn(layer.map().source.display(), slip);
        }
        match layer.layer_type() {
            LayerType::Group(members) => members
                .layers()
                .try_for_each(|layer| self.add(layer, own))?,
            LayerType::Objects(objects) => self.objects.push((objects, own.offset)),
            // Hidden or not: people hide a backdrop to see their tiles.
            LayerType::Image(picture) if own.is_backdrop => {
                if layer.opacity != 1.0 || layer.tint_color.is_some() {
                    note("is built without its opacity and tint");
                }
                self.backdrops.push(PictureLayer {
                    layer,
                    picture,
                    offset: own.offset,
                    parallax: own.parallax,
                });
            }
            LayerType::Image(_) => note(
                "is a picture and is left out; a bool property `backdrop` puts it behind the \
                 tiles, and `modex rip` makes tiles of one",
            ),
            // People hide the foreground to reach what is behind it, and still want it in the game.
            LayerType::Tiles(_) if own.is_hidden && own.role.is_none() => {
                note("is hidden and is left out")
            }
            LayerType::Tiles(_) if own.offset != (0.0, 0.0) => {
                return Err(format!(
                    "layer {name:?} has an offset, but the game keeps tiles on the grid"
                ));
            }
            LayerType::Tiles(tiles) => {
                let factors = [layer.opacity, layer.parallax_x, layer.parallax_y];
                if factors != [1.0; 3] || layer.tint_color.is_some() {
                    note("is built without its opacity, tint and parallax");
                }
                self.tiles.push(RoleLayer {
                    name: name.clone(),
                    role: own.role.unwrap_or(Layer::Background),
                    cells: tiles,
                });
            }
        }
        Ok(())
    }

    /// The whole of a finite map, or the box around every tile of an infinite one.
    pub fn area(&self, map: &tiled::Map) -> Result<Area, String> {
        let (mut left, mut top, mut columns, mut rows) =
            (0, 0, map.width.into(), map.height.into());
        if map.infinite() {
            let cells: Vec<_> = self
                .tiles
                .iter()
                .flat_map(|layer| painted_cells(&layer.cells))
                .collect();
            let span = |axis: usize| {
                let values = cells.iter().map(|cell| cell[axis]);
                let ends = values.clone().min().zip(values.max());
                ends.map_or((0, 0), |(first, last)| (first, i64::from(last - first) + 1))
            };
            ((left, columns), (top, rows)) = (span(0), span(1));
        }
        Map::check_size(columns, rows)?;
        Ok(Area {
            left,
            top,
            columns: columns as usize,
            rows: rows as usize,
        })
    }

    /// The tiles of one role in a cell, bottom first.
    pub fn stack(&self, role: Layer, (column, row): (i32, i32)) -> impl Iterator<Item = TileRef> {
        (self.tiles.iter().filter(move |layer| layer.role == role))
            .filter_map(move |layer| layer.cells.get_tile(column, row))
            .map(|tile| TileRef {
                set: tile.tileset_index(),
                id: tile.id(),
                flips: Flips {
                    diagonal: tile.flip_d,
                    horizontal: tile.flip_h,
                    vertical: tile.flip_v,
                },
            })
    }
}

fn role_named(name: &str) -> Option<Layer> {
    let name = name.trim().to_lowercase();
    let starts_with_any = |words: &[&str]| words.iter().any(|word| name.starts_with(word));
    if name.starts_with("foreground") || starts_with_any(&SHORT_FOREGROUND_NAMES) {
        Some(Layer::Foreground)
    } else {
        starts_with_any(&["background", "bg"]).then_some(Layer::Background)
    }
}

/// The start of a name such as "Frontier", where a word for the foreground is part of another.
fn accidental_foreground(name: &str) -> Option<&'static str> {
    let name = name.trim();
    SHORT_FOREGROUND_NAMES.into_iter().find(|word| {
        name.split_at_checked(word.len())
            .is_some_and(|(start, rest)| {
                let is_capitals = !name.contains(char::is_lowercase);
                let goes_on =
                    |next: char| next.is_lowercase() || is_capitals && next.is_alphabetic();
                start.eq_ignore_ascii_case(word) && rest.starts_with(goes_on)
            })
    })
}

/// The column and row of each tile in a layer of an infinite map.
fn painted_cells(layer: &TileLayer) -> Vec<[i32; 2]> {
    const SIDE: i32 = ChunkData::WIDTH as i32;
    let TileLayer::Infinite(layer) = layer else {
        return Vec::new();
    };
    (layer.chunks())
        .flat_map(|((x, y), _)| {
            (0..SIDE * SIDE).map(move |at| [x * SIDE + at % SIDE, y * SIDE + at / SIDE])
        })
        .filter(|&[column, row]| layer.get_tile(column, row).is_some())
        .collect()
}
