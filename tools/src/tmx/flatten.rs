//! From any number of layers, tile sets and flips to one grid of numbered tiles.

use super::layers::{Area, Layers, RoleLayer};
use super::tile_sets::{Flips, Tile, TileError, TileRef, TileSets};
use crate::image::Pixel;
use std::collections::{HashMap, HashSet};
use tommy_data::{Layer, Problem};

/// One of a level's two layers, still in true colour.
pub struct Grid {
    /// Each cell's tile number, row by row.
    pub cells: Vec<Option<u8>>,
    /// By number, the tiles that the map uses.
    pub used: Vec<Option<Tile>>,
    /// By number, the tiles of its main tile set that it does not use and that still have a place.
    pub unused: Vec<Option<Tile>>,
}

/// The tiles in a cell, bottom first, and the first cell where they occur.
struct Stack {
    tiles: Vec<TileRef>,
    first_cell: usize,
}

impl Stack {
    /// The tile, if it is alone and as the tile set has it.
    fn plain_tile(&self) -> Option<TileRef> {
        match self.tiles[..] {
            [tile] if tile.flips == Flips::default() => Some(tile),
            _ => None,
        }
    }
}

/// Flattens the layers of one role.
pub struct Flattener<'a, 'map> {
    pub map: &'map tiled::Map,
    pub layers: &'a Layers<'map>,
    pub tile_sets: &'a mut TileSets<'map>,
    pub area: Area,
    pub role: Layer,
    /// Whether the background stays transparent where its tiles are.
    pub has_sky: bool,
}

impl Flattener<'_, '_> {
    pub fn flatten(mut self) -> Result<Grid, Problem> {
        let (stacks, cells) = self.distinct_stacks();
        let tiles = (stacks.iter())
            .map(|stack| {
                self.paint(&stack.tiles)
                    .map_err(|error| self.explain(error, stack))
            })
            .collect::<Result<Vec<_>, _>>()?;
        let main_set = stacks
            .iter()
            .find_map(Stack::plain_tile)
            .map(|tile| tile.set);
        let own_number = |stack: &Stack| {
            let tile = stack
                .plain_tile()
                .filter(|tile| Some(tile.set) == main_set)?;
            Some(tile.id as usize).filter(|&id| id < self.role.tile_count())
        };
        let preferred: Vec<_> = stacks.iter().map(own_number).collect();
        let main_tiles = self.whole_set(main_set);
        // Tiles keep their numbers if they can. Failing that, equal tiles may still share one.
        let (numbers, used) = number(&tiles, &preferred, &main_tiles)
            .or_else(|_| number(&tiles, &[], &vec![None; main_tiles.len()]))
            .map_err(|first_extra| self.too_many(&tiles, &stacks[first_extra]))?;
        let unused = (main_tiles.into_iter().zip(&used))
            .map(|(tile, used)| tile.filter(|_| used.is_none()))
            .collect();
        let cells = cells
            .into_iter()
            .map(|stack| Some(numbers[stack?]))
            .collect();
        Ok(Grid {
            cells,
            used,
            unused,
        })
    }

    /// The different stacks, and which each cell has. An empty foreground cell has none.
    fn distinct_stacks(&self) -> (Vec<Stack>, Vec<Option<usize>>) {
        let (mut stacks, mut known) = (Vec::new(), HashMap::new());
        let cells = (0..self.area.columns * self.area.rows).map(|cell| {
            let tiles: Vec<_> = self
                .layers
                .stack(self.role, self.area.position(cell))
                .collect();
            (self.role == Layer::Background || !tiles.is_empty()).then(|| {
                *known.entry(tiles).or_insert_with_key(|tiles| {
                    stacks.push(Stack {
                        tiles: tiles.clone(),
                        first_cell: cell,
                    });
                    stacks.len() - 1
                })
            })
        });
        let cells = cells.collect();
        (stacks, cells)
    }

    fn paint(&mut self, stack: &[TileRef]) -> Result<Tile, TileError> {
        let mut tile = Tile::filled(match (self.role, self.map.background_color) {
            (Layer::Foreground, _) => Pixel::CLEAR,
            _ if self.has_sky => Pixel::CLEAR,
            (Layer::Background, Some(colour)) => {
                Pixel::opaque([colour.red, colour.green, colour.blue])
            }
            (Layer::Background, None) => Pixel::opaque([0; 3]),
        });
        for &top in stack {
            tile.cover(&self.tile_sets.tile(top)?);
        }
        Ok(tile)
    }

    /// By number, the tiles of a set that is small enough to be the layer's sheet.
    fn whole_set(&mut self, set: Option<usize>) -> Vec<Option<Tile>> {
        let limit = self.role.tile_count();
        let set = set.filter(|&set| self.tile_sets.tile_count(set) <= limit);
        (0..limit as u32)
            .map(|id| {
                self.paint(&[TileRef {
                    set: set?,
                    id,
                    flips: Flips::default(),
                }])
                .ok()
            })
            .collect()
    }

    fn explain(&self, error: TileError, stack: &Stack) -> Problem {
        match error {
            TileError::NotInSet(cause) => self.problem_at(stack, cause),
            TileError::WrongSize(tile, problem) => {
                let (column, row) = self.area.position(stack.first_cell);
                let has_it = |layer: &&RoleLayer| {
                    (layer.cells.get_tile(column, row))
                        .is_some_and(|it| (it.tileset_index(), it.id()) == (tile.set, tile.id))
                };
                let layer = self.layers.tiles.iter().find(has_it);
                let name = layer.map_or("", |layer| &layer.name);
                let cause = format!("layer {name:?}, column {column}, row {row}: {problem}");
                Problem::new(self.map.source.display(), cause)
            }
            TileError::Faulty(problem) => problem,
        }
    }

    fn too_many(&self, tiles: &[Tile], first_extra: &Stack) -> Problem {
        let (count, limit) = (
            tiles.iter().collect::<HashSet<_>>().len(),
            self.role.tile_count(),
        );
        let cause = format!(
            "too many tiles: the map has {count} different ones and this is the first past the \
             limit of {limit} (a flipped tile, or a stack of tiles, counts as another)"
        );
        self.problem_at(first_extra, cause)
    }

    fn problem_at(&self, stack: &Stack, cause: String) -> Problem {
        let (column, row) = self.area.position(stack.first_cell);
        let cause = format!("{}, column {column}, row {row}: {cause}", self.role);
        Problem::new(self.map.source.display(), cause)
    }
}

/// Gives each of `tiles` a number: its `preferred` one, or else that of an equal tile, or else
/// one that the main set can best spare. Returns those, and the tiles by number; or which tile
/// was the first to find no room.
fn number(
    tiles: &[Tile],
    preferred: &[Option<usize>],
    main_tiles: &[Option<Tile>],
) -> Result<(Vec<u8>, Vec<Option<Tile>>), usize> {
    let mut used = vec![None; main_tiles.len()];
    for (tile, preferred) in tiles.iter().zip(preferred) {
        if let &Some(number) = preferred {
            used[number] = Some(tile.clone());
        }
    }
    let mut numbers = Vec::new();
    for (at, tile) in tiles.iter().enumerate() {
        let free = || (0..used.len()).filter(|&number| used[number].is_none());
        let number = (preferred.get(at).copied().flatten())
            .or_else(|| used.iter().position(|other| other.as_ref() == Some(tile)))
            .or_else(|| free().find(|&number| main_tiles[number].as_ref() == Some(tile)))
            .or_else(|| free().find(|&number| main_tiles[number].is_none()))
            .or_else(|| free().next_back())
            .ok_or(at)?;
        used[number] = Some(tile.clone());
        numbers.push(number as u8);
    }
    Ok((numbers, used))
}
