//! The pixels and attributes behind a map's tile numbers.

use super::properties;
use crate::image::{Image, Pixel};
use crate::{report, source_path};
use std::collections::hash_map::{Entry, HashMap};
use std::path::PathBuf;
use tiled::Tileset;
use tommy_data::{Attributes, Palette, Problem, Slope, TILE_SIZE};

/// A tile as a layer names it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileRef {
    /// Which of the map's tile sets.
    pub set: usize,
    pub id: u32,
    pub flips: Flips,
}

/// Tiled makes every turn of these three, applied in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub diagonal: bool,
    pub horizontal: bool,
    pub vertical: bool,
}

/// A tile in true colour.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tile {
    pub pixels: Vec<Pixel>,
    pub attributes: Attributes,
}

impl Tile {
    pub fn filled(pixel: Pixel) -> Self {
        Self {
            pixels: vec![pixel; TILE_SIZE * TILE_SIZE],
            attributes: Attributes::empty(),
        }
    }

    /// Lays `top` over this tile. What either blocks, the result blocks.
    pub fn cover(&mut self, top: &Self) {
        for (below, top) in self.pixels.iter_mut().zip(&top.pixels) {
            *below = top.over(*below);
        }
        let slopes = [self.attributes, top.attributes].map(Attributes::slope);
        self.attributes = (self.attributes | top.attributes) - Attributes::SLOPE;
        let higher = (slopes.into_iter().flatten()).max_by_key(|it| it.left() + it.right());
        if let Some(slope) = higher.filter(|_| !self.attributes.contains(Attributes::SOLID)) {
            self.attributes = self.attributes.with_slope(slope);
        }
    }

    /// The solid sides and the slope turn with the picture. A slope that is then no floor is solid.
    fn flipped(mut self, flips: Flips) -> Self {
        use Attributes as A;
        const LAST: usize = TILE_SIZE - 1;
        if let Some(slope) = self.attributes.slope() {
            let solid = (self.attributes - A::SLOPE) | A::SOLID;
            self.attributes = turned(slope, flips).map_or(solid, |slope| solid.with_slope(slope));
        }
        if flips.diagonal {
            self.mirror(
                |x, y| (y, x),
                &[
                    (A::SOLID_TOP, A::SOLID_LEFT),
                    (A::SOLID_BOTTOM, A::SOLID_RIGHT),
                ],
            );
        }
        if flips.horizontal {
            self.mirror(|x, y| (LAST - x, y), &[(A::SOLID_LEFT, A::SOLID_RIGHT)]);
        }
        if flips.vertical {
            self.mirror(|x, y| (x, LAST - y), &[(A::SOLID_TOP, A::SOLID_BOTTOM)]);
        }
        self
    }

    fn mirror(
        &mut self,
        opposite: fn(usize, usize) -> (usize, usize),
        sides: &[(Attributes, Attributes)],
    ) {
        self.pixels = (0..self.pixels.len())
            .map(|at| opposite(at % TILE_SIZE, at / TILE_SIZE))
            .map(|(x, y)| self.pixels[y * TILE_SIZE + x])
            .collect();
        for &(one, other) in sides {
            if self.attributes.contains(one) != self.attributes.contains(other) {
                self.attributes.toggle(one | other);
            }
        }
    }
}

/// The slope that has the shape of this one once it is flipped, if any has.
fn turned(slope: Slope, flips: Flips) -> Option<Slope> {
    const SIDE: i32 = TILE_SIZE as i32;
    let flip = |is_flipped, at| if is_flipped { SIDE - 1 - at } else { at };
    let is_ground = |x, y| match (flip(flips.horizontal, x), flip(flips.vertical, y)) {
        (x, y) if flips.diagonal => slope.covers(y, x),
        (x, y) => slope.covers(x, y),
    };
    let mut slopes = Slope::all();
    slopes.find(|other| (0..SIDE).all(|x| (0..SIDE).all(|y| other.covers(x, y) == is_ground(x, y))))
}

/// Why a tile cannot be had.
pub enum TileError {
    /// The tile set's picture does not reach that far.
    NotInSet(String),
    /// It may serve as an object, but not in a tile layer.
    WrongSize(TileRef, Problem),
    Faulty(Problem),
}

impl From<Problem> for TileError {
    fn from(problem: Problem) -> Self {
        Self::Faulty(problem)
    }
}

/// A map's tile sets. A picture is opened only when a tile layer needs it.
pub struct TileSets<'a> {
    map: &'a tiled::Map,
    images: HashMap<PathBuf, Image>,
    /// The palette of the first picture that has the game's.
    pub palette: Option<Palette>,
}

impl<'a> TileSets<'a> {
    pub fn new(map: &'a tiled::Map) -> Self {
        Self {
            map,
            images: HashMap::new(),
            palette: None,
        }
    }

    /// Older versions of Tiled wrote no count, which leaves it to the picture.
    pub fn tile_count(&mut self, set: usize) -> usize {
        let set = &self.map.tilesets()[set];
        match (set.tilecount, &set.image) {
            (0, Some(sheet)) => {
                (self.image(sheet)).map_or(0, |sheet| grid_of(set, sheet).iter().product())
            }
            (0, None) => set.tiles().len(),
            (count, _) => count as usize,
        }
    }

    pub fn tile(&mut self, wanted: TileRef) -> Result<Tile, TileError> {
        let TileRef { set, id, flips } = wanted;
        let set = &self.map.tilesets()[set];
        let attributes = set
            .get_tile(id)
            .map(|tile| properties::attributes(&tile.properties));
        let attributes = attributes
            .transpose()
            .map_err(|cause| fault(set, format!("tile {id}: {cause}")))?;
        let pixels = self.pixels(set, wanted)?;
        let pixels = pixels.ok_or_else(|| {
            TileError::NotInSet(format!("tile set {:?} has no tile {id}", set.name))
        })?;
        Ok(Tile {
            pixels,
            attributes: attributes.unwrap_or_default(),
        }
        .flipped(flips))
    }

    fn pixels(&mut self, set: &Tileset, wanted: TileRef) -> Result<Option<Vec<Pixel>>, TileError> {
        let (id, wrong_size) = (wanted.id, |problem| TileError::WrongSize(wanted, problem));
        if (set.offset_x, set.offset_y) != (0, 0) {
            return Err(fault(
                set,
                "it has a drawing offset, but the game keeps tiles on the grid",
            )
            .into());
        }
        let (image, corner) = if let Some(sheet) = &set.image {
            check_tile_size(
                set,
                "its tiles are",
                set.tile_width.into(),
                set.tile_height.into(),
            )
            .map_err(wrong_size)?;
            let image = self.image(sheet)?;
            warn_if_renumbered(set, id as usize, image);
            (image, corner_on_sheet(set, id as usize, image))
        } else {
            let tile = set.get_tile(id);
            let own = tile
                .as_ref()
                .and_then(|tile| tile.image.as_ref().zip(tile.image_rect));
            let Some((picture, area)) = own else {
                return Ok(None);
            };
            let image = self.image(picture)?;
            let (width, height) = match (area.width, area.height) {
                (0, 0) => (image.width as i64, image.height as i64),
                (width, height) => (width.into(), height.into()),
            };
            check_tile_size(set, &format!("tile {id} is"), width, height).map_err(wrong_size)?;
            (
                image,
                usize::try_from(area.x).ok().zip(area.y.try_into().ok()),
            )
        };
        Ok(corner.map(|(x, y)| image.crop(x, y, TILE_SIZE, TILE_SIZE)))
    }

    fn image(&mut self, picture: &tiled::Image) -> Result<&Image, Problem> {
        Ok(match self.images.entry(picture.source.clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let image = open_image(picture)?;
                self.palette = self.palette.or(image.displayed_palette());
                entry.insert(image)
            }
        })
    }
}

/// The picture of a tile set or a layer, without its transparent colour.
pub fn open_image(picture: &tiled::Image) -> Result<Image, Problem> {
    let mut image = Image::open(&source_path::locate(&picture.source)?)?;
    image.keep_only_game_palette();
    if let Some(key) = picture.transparent_colour {
        image.key_out(|pixel| pixel.rgb == [key.red, key.green, key.blue]);
    }
    Ok(image)
}

/// The columns and rows of tiles. Like Tiled, this goes by the picture as it is now, which may have
/// grown since the tile set was saved.
fn grid_of(set: &Tileset, sheet: &Image) -> [usize; 2] {
    [sheet.width, sheet.height].map(|pixels| tiles_in(set, pixels))
}

fn tiles_in(set: &Tileset, pixels: usize) -> usize {
    let (margin, spacing) = (set.margin as usize, set.spacing as usize);
    (pixels + spacing).saturating_sub(margin) / (TILE_SIZE + spacing)
}

/// Tiles are numbered row by row, so a change of width moves all but those of the first row. The
/// files do not tell whether a map was painted before the change or after it.
fn warn_if_renumbered(set: &Tileset, id: usize, sheet: &Image) {
    let saved_width = set.image.as_ref().map_or(0, |image| image.width.max(0));
    let then = match set.columns {
        // The sanitiser puts 1 where a file has no count.
        0 | 1 => tiles_in(set, saved_width as usize),
        columns => columns as usize,
    };
    let now = tiles_in(set, sheet.width);
    if then != 0 && then != now && id >= then.min(now) {
        let cause = format!(
            "its picture was {then} tiles wide and is now {now}, so maps show the wrong tiles; \
             open the set and its maps in Tiled, let it adjust them and save them all, \
             or restore the width and add rows instead"
        );
        let problem = fault(set, cause);
        report::warn(problem.file(), problem.cause());
    }
}

fn corner_on_sheet(set: &Tileset, id: usize, sheet: &Image) -> Option<(usize, usize)> {
    let (margin, pitch) = (set.margin as usize, TILE_SIZE + set.spacing as usize);
    let [columns, rows] = grid_of(set, sheet);
    (id < columns * rows).then(|| (margin + id % columns * pitch, margin + id / columns * pitch))
}

fn check_tile_size(set: &Tileset, subject: &str, width: i64, height: i64) -> Result<(), Problem> {
    if [width, height] == [TILE_SIZE as i64; 2] {
        return Ok(());
    }
    Err(fault(
        set,
        format!("{subject} {width}x{height}; the game's are {TILE_SIZE}x{TILE_SIZE}"),
    ))
}

pub fn fault(set: &Tileset, cause: impl std::fmt::Display) -> Problem {
    Problem::new(
        set.source.display(),
        format!("tile set {:?}: {cause}", set.name),
    )
}
