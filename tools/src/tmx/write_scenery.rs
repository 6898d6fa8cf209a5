//! Writing a level's scenery as a map's image layers and properties.

use super::properties::{self, ColourCycle};
use super::properties::{COPPER, DARKNESS, DRIFT, GLOW, LAVA, TORCHLIGHT, WATER};
use super::scenery::MIDDLE;
use super::write::{image, property};
use super::xml::Element;
use crate::image::{Rgb, format_colours};
use tommy_data::{Backdrop, Palette, Scenery};

/// Scenery on its way back into a map.
#[derive(Default)]
pub struct SceneryXml {
    pub(super) attributes: Vec<(&'static str, String)>,
    pub(super) properties: Vec<(&'static str, String)>,
    pub(super) layers: Vec<Element>,
}

impl SceneryXml {
    /// `pictures` has the path from the map of each backdrop's picture, without `.png`.
    pub fn new(
        scenery: &Scenery,
        palette: &Palette,
        lava: Option<ColourCycle>,
        pictures: &[String],
    ) -> Self {
        let mut xml = Self::default();
        let mut set = |name, colours: &[Rgb]| xml.properties.push((name, format_colours(colours)));
        if let Some(darkness) = &scenery.darkness {
            set(DARKNESS, &[darkness.far]);
            set(TORCHLIGHT, &[darkness.near]);
            set(GLOW, &darkness.glow);
        }
        if let Some(water) = &scenery.water {
            set(WATER, &[water.tint]);
        }
        if let Some(sky) = &scenery.sky {
            set(COPPER, &sky.copper);
            let behind = palette[usize::from(sky.colour)];
            xml.attributes = vec![
                ("parallaxoriginx", MIDDLE[0].to_string()),
                ("parallaxoriginy", MIDDLE[1].to_string()),
                ("backgroundcolor", format_colours(&[behind])),
            ];
            xml.layers = sky.backdrops.iter().zip(pictures).map(layer).collect();
        }
        xml.properties.extend(lava.map(|it| (LAVA, it.to_string())));
        xml
    }
}

fn layer((backdrop, picture): (&Backdrop, &String)) -> Element {
    let decimal = |thousandths: i32| f64::from(thousandths) / f64::from(Backdrop::WHOLE);
    let drifts = DRIFT.into_iter().zip(backdrop.drift);
    let drifts = (drifts.filter(|&(_, drift)| drift != 0))
        .map(|(name, drift)| property(name, decimal(drift)).with("type", "float"));
    let flag = property(properties::BACKDROP, true).with("type", "bool");
    let bitmap = backdrop.picture.unpack();
    let (width, height) = (bitmap.width(), bitmap.height());
    Element::new("imagelayer")
        .with("name", picture.rsplit('/').next().unwrap_or_default())
        .with("offsetx", backdrop.offset[0])
        .with("offsety", backdrop.offset[1])
        .with("parallaxx", decimal(backdrop.parallax[0]))
        .with("parallaxy", decimal(backdrop.parallax[1]))
        .with("repeatx", u8::from(backdrop.repeats[0]))
        .with("repeaty", u8::from(backdrop.repeats[1]))
        .holding([image(picture, width, height)])
        .properties([flag].into_iter().chain(drifts).collect())
}
