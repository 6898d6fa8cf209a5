//! A map's backdrops, and the properties that set its light, its liquids and its copper bars.

use super::layers::{Area, Layers, PictureLayer};
use super::properties::{self, ColourCycle};
use super::properties::{COPPER, DARKNESS, DRIFT, GLOW, LAVA, TORCHLIGHT, WATER};
use super::tile_sets::open_image;
use crate::image::{Image, Rgb};
use crate::report;
use tommy_data::{Backdrop, Darkness, PICTURE_HEIGHT, PICTURE_WIDTH, Problem, Sky};
use tommy_data::{TILE_SIZE, as_displayed};

/// Tiled measures parallax from the middle of its view, and the game from the screen's corner.
pub(super) const MIDDLE: [f64; 2] = [PICTURE_WIDTH as f64 / 2.0, PICTURE_HEIGHT as f64 / 2.0];
const USUAL_TORCHLIGHT: Rgb = [0xff, 0xe8, 0xc0];

/// A level's scenery, still in true colour.
pub struct SourceScenery {
    /// Back to front. Each has yet to be given its picture.
    pub backdrops: Vec<(Backdrop, Image)>,
    pub copper: Vec<Rgb>,
    /// The map's background colour.
    pub sky: Rgb,
    pub darkness: Option<Darkness>,
    pub water: Option<Rgb>,
    pub lava: Option<ColourCycle>,
}

impl SourceScenery {
    /// `origin` is the map's parallax origin.
    pub fn read(
        map: &tiled::Map,
        layers: &Layers,
        area: Area,
        origin: [f64; 2],
    ) -> Result<Self, Problem> {
        let problem = |cause| Problem::new(map.source.display(), cause);
        let ignore = |slip: &String| {
            report::warn(map.source.display(), format!("{slip}, so it does nothing"))
        };
        let colours = |name| {
            properties::colours(&map.properties, name)
                .inspect_err(ignore)
                .unwrap_or_default()
        };
        let colour = |name| match colours(name)[..] {
            [] => None,
            [colour] => Some(colour),
            _ => {
                ignore(&format!("property `{name}` must be one colour"));
                None
            }
        };
        let (copper, most) = (colours(COPPER), Sky::MOST_LAYERS);
        for (count, what) in [
            (copper.len(), "copper bars"),
            (layers.backdrops.len(), "backdrops"),
        ] {
            if count > most {
                return Err(problem(format!(
                    "it has {count} {what}; the most is {most}"
                )));
            }
        }
        let far = colour(DARKNESS);
        for name in [TORCHLIGHT, GLOW] {
            if far.is_none() && properties::text(&map.properties, name).is_some() {
                ignore(&format!("property `{name}` needs `{DARKNESS}`"));
            }
        }
        let near = colour(TORCHLIGHT).unwrap_or(USUAL_TORCHLIGHT);
        let glow = colours(GLOW).into_iter().map(as_displayed).collect();
        let backdrops = layers.backdrops.iter();
        Ok(Self {
            backdrops: (backdrops.map(|layer| backdrop(layer, area, origin)))
                .collect::<Result<_, _>>()?,
            copper,
            sky: (map.background_color).map_or([0; 3], |it| [it.red, it.green, it.blue]),
            darkness: far.map(|far| Darkness { far, near, glow }),
            water: colour(WATER),
            lava: properties::cycle(&map.properties, LAVA)
                .inspect_err(ignore)
                .unwrap_or_default(),
        })
    }

    /// Whether anything shows through the background's tiles.
    pub fn has_sky(&self) -> bool {
        !(self.backdrops.is_empty() && self.copper.is_empty())
    }
}

fn backdrop(
    source: &PictureLayer,
    area: Area,
    origin: [f64; 2],
) -> Result<(Backdrop, Image), Problem> {
    let layer = source.layer;
    let problem = |cause: String| {
        let cause = format!("layer {:?}: {cause}", layer.name);
        Problem::new(layer.map().source.display(), cause)
    };
    let file = source.picture.image.as_ref();
    let pixels = open_image(file.ok_or_else(|| problem("it has no picture".into()))?)?;
    Backdrop::check_size(pixels.width, pixels.height).map_err(problem)?;
    let thousandths = |value: f64| (value * f64::from(Backdrop::WHOLE)).round() as i32;
    let [drift_x, drift_y] =
        DRIFT.map(|name| properties::number(&layer.properties, name).map_err(problem));
    let offset = |axis: usize| {
        let factor = source.parallax[axis];
        let map_corner = f64::from([area.left, area.top][axis]) * TILE_SIZE as f64;
        let placed = f64::from([source.offset.0, source.offset.1][axis]);
        (placed + (1.0 - factor) * (MIDDLE[axis] - origin[axis]) - factor * map_corner).round()
    };
    let backdrop = Backdrop {
        offset: [0, 1].map(|axis| offset(axis) as i32),
        parallax: source.parallax.map(thousandths),
        drift: [drift_x?, drift_y?].map(thousandths),
        repeats: [source.picture.repeat_x, source.picture.repeat_y],
        picture: Default::default(),
    };
    match backdrop.fault() {
        Some(fault) => Err(problem(fault)),
        None => Ok((backdrop, pixels)),
    }
}
