//! Writing maps and tile sets the way Tiled lays them out.

use super::properties::{CYCLE, FACING, FLAGS, MUSIC, OTHER_BITS, PATH, SLOPE, TEXT, TITLE};
use super::xml::Element;
use super::{ColourCycle, SceneryXml};
use tommy_data::episode::{Facing, Placement};
use tommy_data::{Attributes, Layer, TILE_SIZE};

/// A tile set with one picture, which lies beside it under the same name.
pub struct TileSet<'a> {
    pub name: &'a str,
    pub columns: usize,
    pub rows: usize,
    pub layer: Layer,
    pub attributes: &'a [Attributes],
}

impl TileSet<'_> {
    pub fn to_tsx(&self) -> Vec<u8> {
        let image = image(self.name, self.columns * TILE_SIZE, self.rows * TILE_SIZE);
        let tiles = (self.attributes.iter().enumerate())
            .filter(|(_, attributes)| !attributes.is_empty())
            .map(|(id, &attributes)| {
                Element::new("tile")
                    .with("id", id)
                    .properties(flags(attributes, self.layer))
            });
        Element::root("tileset")
            .with("name", self.name)
            .with_tile_size()
            .with("tilecount", self.columns * self.rows)
            .with("columns", self.columns)
            .holding([image].into_iter().chain(tiles))
            .to_document()
    }
}

/// A tile set of separate pictures, from which objects are placed. Each is given by the kind of
/// object, the stem of its PNG file beside the tile set, its width and its height.
pub fn object_tile_set(name: &str, things: &[(&str, String, usize, usize)]) -> Vec<u8> {
    let tiles = things
        .iter()
        .enumerate()
        .map(|(id, (kind, stem, width, height))| {
            Element::new("tile")
                .with("id", id)
                .with("type", kind)
                .holding([image(stem, *width, *height)])
        });
    (Element::root("tileset").with("name", name).with_tile_size())
        .with("tilecount", things.len())
        .with("columns", 0)
        .holding(tiles)
        .to_document()
}

pub(super) fn image(stem: &str, width: usize, height: usize) -> Element {
    Element::new("image")
        .with("source", format!("{stem}.png"))
        .with("width", width)
        .with("height", height)
}

/// A tile layer and the tile set that it draws from.
pub struct TileLayer {
    pub name: String,
    /// The path of the `.tsx` file from the map, and its number of tiles.
    pub tile_set: Option<(String, usize)>,
    /// Row by row.
    pub cells: Vec<Option<usize>>,
}

/// A finite map.
#[derive(Default)]
pub struct Map<'a> {
    pub columns: usize,
    pub rows: usize,
    pub layers: Vec<TileLayer>,
    pub title: &'a str,
    pub music: &'a str,
    pub cycles: Vec<ColourCycle>,
    pub objects: &'a [Placement],
    pub scenery: SceneryXml,
}

impl Map<'_> {
    pub fn into_tmx(mut self) -> Vec<u8> {
        let (mut tile_sets, mut layers, mut first_gid) = (Vec::new(), Vec::new(), 1);
        for (layer, id) in self.layers.iter().zip(1..) {
            layers.push(self.layer(layer, id, first_gid));
            if let Some((source, count)) = &layer.tile_set {
                tile_sets.push(
                    Element::new("tileset")
                        .with("firstgid", first_gid)
                        .with("source", source),
                );
                first_gid += count;
            }
        }
        let objects = Element::new("objectgroup")
            .with("id", layers.len() + 1)
            .with("name", "objects")
            .holding((self.objects.iter().zip(1..)).flat_map(|it| object(it, self.objects.len())));
        let cycles = (self.cycles.iter().zip(1..))
            .map(|(cycle, number)| property(&format!("{CYCLE}_{number:02}"), cycle));
        let scenery = std::mem::take(&mut self.scenery);
        let next_layer = layers.len() + 2 + scenery.layers.len();
        let backdrops = (scenery.layers.into_iter().zip(layers.len() + 2..))
            .map(|(layer, id)| layer.with("id", id));
        let of_scenery = (scenery.properties.iter().filter(|(_, it)| !it.is_empty()))
            .map(|(name, value)| property(name, value));
        (scenery.attributes.into_iter())
            .fold(Element::root("map"), |map, (name, value)| {
                map.with(name, value)
            })
            .with("orientation", "orthogonal")
            .with("renderorder", "right-down")
            .with("width", self.columns)
            .with("height", self.rows)
            .with_tile_size()
            .with("infinite", 0)
            .with("nextlayerid", next_layer)
            .with("nextobjectid", 2 * self.objects.len() + 1)
            .properties(
                cycles
                    .chain(texts([(MUSIC, self.music), (TITLE, self.title)]))
                    .chain(of_scenery)
                    .collect(),
            )
            .holding(
                tile_sets
                    .into_iter()
                    .chain(backdrops)
                    .chain(layers)
                    .chain([objects]),
            )
            .to_document()
    }

    fn layer(&self, layer: &TileLayer, id: usize, first_gid: usize) -> Element {
        let gid = |cell: &Option<usize>| cell.map_or(0, |tile| first_gid + tile).to_string();
        let rows = layer
            .cells
            .chunks(self.columns)
            .map(|row| row.iter().map(gid).collect::<Vec<_>>().join(","));
        let csv = rows.collect::<Vec<_>>().join(",\n") + "\n";
        let data = Element::new("data").with("encoding", "csv").with_lines(csv);
        Element::new("layer")
            .with("id", id)
            .with("name", &layer.name)
            .with("width", self.columns)
            .with("height", self.rows)
            .holding([data])
    }
}

/// An object, and its path if it has one. Paths take their ids after those of all `count` objects.
fn object((placement, id): (&Placement, usize), count: usize) -> impl Iterator<Item = Element> {
    let facing = match placement.facing {
        Some(Facing::Left) => "left",
        Some(Facing::Right) => "right",
        None => "",
    };
    let is_point = (placement.width, placement.height) == (0, 0);
    let has_path = !placement.path.is_empty();
    let wiring = placement.properties();
    let wiring = wiring.iter().map(|(name, value)| (*name, value.as_str()));
    let properties = texts(
        [(FACING, facing), (TEXT, &placement.text)]
            .into_iter()
            .chain(wiring),
    )
    .chain(has_path.then(|| property(PATH, count + id).with("type", "object")));
    let object = Element::new("object")
        .with("id", id)
        .with("type", &placement.kind)
        .with("x", placement.x)
        .with("y", placement.y)
        .with("width", placement.width)
        .with("height", placement.height)
        .properties(properties.collect())
        .holding(is_point.then(|| Element::new("point")));
    [object]
        .into_iter()
        .chain(has_path.then(|| path(placement, count + id)))
}

fn path(placement: &Placement, id: usize) -> Element {
    let points = [&(0, 0)].into_iter().chain(&placement.path);
    let points = Vec::from_iter(points.map(|(x, y)| format!("{x},{y}")));
    let (x, y) = placement.feet();
    Element::new("object")
        .with("id", id)
        .with("x", x)
        .with("y", y + 1)
        .holding([Element::new("polyline").with("points", points.join(" "))])
}

/// The fewest properties that spell a tile's attributes. No bit means anything in the foreground.
fn flags(mut attributes: Attributes, layer: Layer) -> Vec<Element> {
    let mut properties = Vec::from_iter(attributes.slope().map(|slope| property(SLOPE, slope)));
    attributes.remove(Attributes::SLOPE);
    for (name, flag) in FLAGS {
        let fits_other_bits = flag.bits() <= u8::MAX.into();
        if (layer == Layer::Background || !fits_other_bits) && attributes.contains(flag) {
            attributes.remove(flag);
            properties.push(property(name, true).with("type", "bool"));
        }
    }
    properties.extend(
        (!attributes.is_empty())
            .then(|| property(OTHER_BITS, attributes.bits()).with("type", "int")),
    );
    properties
}

/// A property for each value that is not empty.
fn texts<'a>(
    values: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> impl Iterator<Item = Element> {
    (values.into_iter().filter(|(_, value)| !value.is_empty()))
        .map(|(name, value)| property(name, value))
}

pub(super) fn property(name: &str, value: impl ToString) -> Element {
    Element::new("property")
        .with("name", name)
        .with("value", value)
}

/// What Tiled's elements have in common.
impl Element {
    /// In the format of Tiled 1.8, which later versions read too.
    fn root(name: &'static str) -> Self {
        Self::new(name).with("version", "1.8")
    }

    fn with_tile_size(self) -> Self {
        self.with("tilewidth", TILE_SIZE)
            .with("tileheight", TILE_SIZE)
    }

    pub(super) fn properties(self, properties: Vec<Self>) -> Self {
        self.holding((!properties.is_empty()).then(|| Self::new("properties").holding(properties)))
    }
}
