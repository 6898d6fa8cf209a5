//! The custom properties by which a map or tile tells the game what Tiled has no field for.

use crate::image::{Rgb, format_colours, parse_colour};
use tiled::{Properties, PropertyValue};
use tommy_data::{Attributes, Names};

pub const TITLE: &str = "title";
pub const MUSIC: &str = "music";
pub const TEXT: &str = "text";
pub const FACING: &str = "facing";
pub const WHEN: &str = "when";
pub const SENDS: &str = "sends";
pub const PATH: &str = "path";
pub const PHASE: &str = "phase";
pub const STAYS: &str = "stays";
pub const DIFFICULTY: &str = "difficulty";
/// What the name of every palette cycle's property starts with.
pub const CYCLE: &str = "cycle";
pub const SLOPE: &str = "slope";
const CLIMB: &str = "climb";
const DEADLY: &str = "deadly";
pub const DARKNESS: &str = "darkness";
pub const TORCHLIGHT: &str = "torchlight";
pub const GLOW: &str = "glow";
pub const WATER: &str = "water";
pub const LAVA: &str = "lava";
pub const COPPER: &str = "copper";
/// What puts an image layer in the game. Without it one is taken for a sketch.
pub const BACKDROP: &str = "backdrop";
pub const DRIFT: [&str; 2] = ["drift_x", "drift_y"];
/// A number that holds the attribute bits which have no name.
pub const OTHER_BITS: &str = "other_bits";

/// A later flag overrides an earlier, so `solid` with `solid_left = false` leaves three sides.
pub const FLAGS: [(&str, Attributes); 8] = [
    ("solid", Attributes::SOLID),
    ("solid_top", Attributes::SOLID_TOP),
    ("solid_bottom", Attributes::SOLID_BOTTOM),
    ("solid_left", Attributes::SOLID_LEFT),
    ("solid_right", Attributes::SOLID_RIGHT),
    ("hazard", Attributes::HAZARD),
    (DEADLY, Attributes::DEADLY),
    (CLIMB, Attributes::CLIMB),
];

const OF_OBJECTS: [&str; 6] = [WHEN, SENDS, PATH, PHASE, STAYS, DIFFICULTY];
const OF_SCENERY: [&str; 6] = [DARKNESS, TORCHLIGHT, GLOW, WATER, LAVA, COPPER];
const OF_BACKDROPS: [&str; 3] = [BACKDROP, DRIFT[0], DRIFT[1]];

/// Whether sources of version 1 may have a property of this name for a purpose of their own.
pub fn is_of_version_2(name: &str) -> bool {
    let groups: [&[_]; 4] = [
        &[SLOPE, CLIMB, DEADLY],
        &OF_OBJECTS,
        &OF_SCENERY,
        &OF_BACKDROPS,
    ];
    groups.concat().contains(&normal_name(name).as_str())
}

fn normal_name(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

/// What in Tiled can have properties.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Map,
    Layer,
    TileSet,
    Tile,
    Object,
}

/// Each property that the game reads, the owners on which it does, and those in words.
fn known() -> impl Iterator<Item = (&'static str, &'static [Owner], &'static str)> + Clone {
    let of_tiles = FLAGS
        .map(|(name, _)| name)
        .into_iter()
        .chain([SLOPE, OTHER_BITS]);
    let others: [(_, &[_], _); 5] = [
        (TITLE, &[Owner::Map], "the map"),
        (MUSIC, &[Owner::Map], "the map"),
        (
            CYCLE,
            &[Owner::Map, Owner::TileSet],
            "the map or a tile set",
        ),
        // A tile object inherits these from its tile.
        (TEXT, &[Owner::Object, Owner::Tile], "a sign"),
        (FACING, &[Owner::Object, Owner::Tile], "an object"),
    ];
    let of_objects = OF_OBJECTS.map(|name| (name, &[Owner::Object, Owner::Tile][..], "an object"));
    let of_scenery = OF_SCENERY.map(|name| (name, &[Owner::Map][..], "the map"));
    let of_backdrops = OF_BACKDROPS.map(|name| (name, &[Owner::Layer][..], "an image layer"));
    (of_tiles.map(|name| (name, &[Owner::Tile][..], "a tile, in its tile set")))
        .chain(of_scenery)
        .chain(of_backdrops)
        .chain(others)
        .chain(of_objects)
}

/// What is wrong with each property that has no effect on `owner`.
pub fn slips(properties: &Properties, owner: Owner) -> Vec<String> {
    let all = normalised(properties);
    let slip = |(name, value): &(String, String)| {
        let stem = if name.starts_with(CYCLE) { CYCLE } else { name };
        match known().find(|&(known, ..)| known == stem) {
            Some((_, owners, _)) if owners.contains(&owner) => {
                let is_flag = name == BACKDROP || FLAGS.iter().any(|(flag, _)| flag == name);
                (is_flag && truth(value).is_none()).then(|| not_a_truth(name, value))
            }
            Some((.., home)) => Some(format!("`{name}` does nothing here; it belongs on {home}")),
            None => Some(unknown(name)),
        }
    };
    let twice = (all.array_windows())
        .filter(|[(one, _), (other, _)]| one == other && !one.starts_with(CYCLE))
        .map(|[(name, _), _]| format!("`{name}` is there twice, spelt differently; keep one"));
    all.iter().filter_map(slip).chain(twice).collect()
}

fn unknown(name: &str) -> String {
    let names = Names::from_iter(known().map(|(name, ..)| name));
    let first_word = name.split('_').next().unwrap_or(name);
    match names
        .nearest(name)
        .or(names.nearest(first_word).filter(|&near| near == CYCLE))
    {
        Some(near) => format!("the game knows no property `{name}`; did you mean `{near}`?"),
        None => format!("the game knows no property `{name}`, so it does nothing"),
    }
}

/// Colours that take each other's places in turn.
#[derive(Clone, PartialEq)]
pub struct ColourCycle {
    /// Game steps between moves.
    pub period: u32,
    pub colours: Vec<Rgb>,
}

impl ColourCycle {
    /// Reads the period and then the colours: `4 #103050 #204870`.
    fn parse(text: &str) -> Option<Self> {
        let mut words = words(text);
        let period = words.next()?.parse().ok().filter(|&period| period > 0)?;
        let colours: Vec<_> = words.map(parse_colour).collect::<Option<_>>()?;
        (colours.len() > 1).then_some(Self { period, colours })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    (text.split([' ', ',', '\t', '\r', '\n'])).filter(|word| !word.is_empty())
}

impl std::fmt::Display for ColourCycle {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "{} {}",
            self.period,
            format_colours(&self.colours)
        )
    }
}

/// Every property as text, in order of name, with `Solid Top` and `solid-top` as `solid_top`.
fn normalised(properties: &Properties) -> Vec<(String, String)> {
    let mut all: Vec<_> = (properties.iter())
        .map(|(name, value)| {
            let text = match value {
                PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
                PropertyValue::BoolValue(flag) => flag.to_string(),
                PropertyValue::IntValue(number) => number.to_string(),
                PropertyValue::FloatValue(number) => number.to_string(),
                // Tiled writes 0 for a reference to nothing.
                PropertyValue::ObjectValue(0) => String::new(),
                PropertyValue::ObjectValue(id) => id.to_string(),
                PropertyValue::ColorValue(it) => format_colours(&[[it.red, it.green, it.blue]]),
                other => format!("{other:?}"),
            };
            (normal_name(name), text)
        })
        .collect();
    all.sort();
    all
}

/// The property `name`, unless it is missing or blank.
pub fn text(properties: &Properties, name: &str) -> Option<String> {
    let (_, value) = normalised(properties)
        .into_iter()
        .find(|(key, _)| key == name)?;
    Some(value).filter(|value| !value.trim().is_empty())
}

/// A tile's attributes.
pub fn attributes(properties: &Properties) -> Result<Attributes, String> {
    let is_misspelt =
        |name: &str| name.starts_with("solid") && FLAGS.iter().all(|flag| flag.0 != name);
    if let Some((name, _)) = normalised(properties)
        .iter()
        .find(|(name, _)| is_misspelt(name))
    {
        let known = FLAGS.map(|(name, _)| name).join(", ");
        return Err(format!("unknown property `{name}`; the game knows {known}"));
    }
    let bits = text(properties, OTHER_BITS).map_or(Ok(0), |bits| bits.trim().parse::<u8>());
    let bits = bits.map_err(|_| format!("`{OTHER_BITS}` must be a number from 0 to 255"))?;
    with_flags(Attributes::from_bits_retain(bits.into()), properties)
}

/// The attributes that a tile has by name.
pub fn named_flags(properties: &Properties) -> Attributes {
    with_flags(Attributes::empty(), properties).unwrap_or_default()
}

fn with_flags(mut attributes: Attributes, properties: &Properties) -> Result<Attributes, String> {
    for (name, flag) in FLAGS {
        if let Some(value) = text(properties, name) {
            attributes.set(
                flag,
                truth(&value).ok_or_else(|| not_a_truth(name, &value))?,
            );
        }
    }
    let Some(value) = text(properties, SLOPE) else {
        return Ok(attributes);
    };
    let slope = value.parse();
    let slope = slope.map_err(|form| format!("`{SLOPE}` is {value:?}; it must be {form}"))?;
    Ok(attributes.with_slope(slope))
}

fn truth(value: &str) -> Option<bool> {
    match value.trim().to_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

fn not_a_truth(name: &str, value: &str) -> String {
    format!("`{name}` is {value:?}; it must be true or false")
}

/// The property `name`, if it is true or false.
pub fn flag(properties: &Properties, name: &str) -> Option<bool> {
    truth(&text(properties, name)?)
}

/// The property `name`, or 0.
pub fn number(properties: &Properties, name: &str) -> Result<f64, String> {
    let number = text(properties, name).map_or(Ok(0.0), |text| text.trim().parse::<f64>());
    (number.ok().filter(|number| number.is_finite()))
        .ok_or(format!("property `{name}` must be a number"))
}

/// The colours that the property `name` lists.
pub fn colours(properties: &Properties, name: &str) -> Result<Vec<Rgb>, String> {
    let colour = |word| {
        parse_colour(word).ok_or(format!(
            "property `{name}`: {word:?} is not a colour such as \"#103050\""
        ))
    };
    let text = text(properties, name).unwrap_or_default();
    words(&text).map(colour).collect()
}

/// The palette cycles among `properties`.
pub fn cycles(properties: &Properties) -> Result<Vec<ColourCycle>, String> {
    normalised(properties)
        .into_iter()
        .filter(|(name, _)| name.starts_with(CYCLE))
        .map(|(name, value)| named_cycle(&name, &value))
        .collect()
}

/// The property `name`, as a cycle.
pub fn cycle(properties: &Properties, name: &str) -> Result<Option<ColourCycle>, String> {
    (text(properties, name).map(|value| named_cycle(name, &value))).transpose()
}

fn named_cycle(name: &str, value: &str) -> Result<ColourCycle, String> {
    let example = "a period and two or more colours, such as \"4 #103050 #204870\"";
    ColourCycle::parse(value).ok_or(format!("property `{name}` must be {example}"))
}
