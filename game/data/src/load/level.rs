//! Loading a level's map, tile sheets and attributes.

use super::{Loader, Record};
use crate::data_set::with_fixed_colours;
use crate::files::{is_nul, stem};
use crate::problem::Faults;
use crate::{Attributes, Layer, Level, Map, Picture, Scenery, Tiles};

impl Loader<'_> {
    /// From its record in `game.dat`.
    pub(super) fn level(&mut self, names: &Record) -> Option<Level> {
        let [
            map_name,
            sheet_name,
            attributes_name,
            front_sheet_name,
            front_attributes_name,
            _,
        ] = names;
        let mut map = self.listed(map_name, Map::parse);
        let sheet = self.sheet(Layer::Background, sheet_name, map.as_ref());
        let attributes = self.attributes(Layer::Background, attributes_name);
        let foreground = if is_nul(front_sheet_name) {
            map.iter_mut().for_each(Map::clear_foreground);
            None
        } else {
            Some(self.foreground(front_sheet_name, front_attributes_name, map.as_ref())?)
        };
        let Picture { bitmap, palette } = sheet?;
        Some(Level {
            name: stem(map_name).to_lowercase(),
            map: map?,
            background: Tiles {
                pictures: Layer::Background.cut_sheet(&bitmap),
                attributes: attributes?,
            },
            foreground,
            palette: with_fixed_colours(palette),
            extras: None,
            scenery: Scenery::default(),
        })
    }

    fn foreground(&mut self, sheet: &str, attributes: &str, map: Option<&Map>) -> Option<Tiles> {
        let layer = Layer::Foreground;
        // The game has no use for these attributes, so their faults do not stop it.
        let attributes = (self.files.read(attributes).ok())
            .and_then(|bytes| layer.parse_attributes(&bytes).ok())
            .unwrap_or_else(|| vec![Attributes::empty(); layer.tile_count()]);
        Some(Tiles {
            pictures: layer.cut_sheet(&self.sheet(layer, sheet, map)?.bitmap),
            attributes,
        })
    }

    pub(super) fn attributes(&mut self, layer: Layer, name: &str) -> Option<Vec<Attributes>> {
        if is_nul(name) {
            return Some(vec![Attributes::empty(); layer.tile_count()]);
        }
        self.listed(name, |bytes| layer.parse_attributes(bytes))
    }

    /// A tile sheet, which must hold every tile that `map` uses.
    fn sheet(&mut self, layer: Layer, name: &str, map: Option<&Map>) -> Option<Picture> {
        self.listed(name, |bytes| {
            let sheet = Picture::parse(bytes)?;
            let (width, height) = (sheet.bitmap.width(), sheet.bitmap.height());
            let mut seen = [false; 256];
            let faults: Vec<_> = (map.iter().flat_map(|map| map.cells(layer)))
                .filter_map(|(column, row, tile)| Some((column, row, usize::from(tile?))))
                .filter(|&(.., tile)| !std::mem::replace(&mut seen[tile], true))
                .filter(|&(.., tile)| !layer.is_on_sheet(tile, &sheet.bitmap))
                .map(|(column, row, tile)| {
                    format!(
                        "at {width}x{height} it is too small to hold {layer} tile {tile}, \
                         which the map uses at column {column}, row {row}"
                    )
                })
                .collect();
            Faults::ok_if_none(sheet, faults)
        })
    }
}
