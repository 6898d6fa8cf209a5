//! What a level shows besides its tiles: backdrops, copper bars, darkness, and the colours of its
//! liquids. None of it affects play. `docs/scenery.md` describes it.

use super::episode::{Cycle, VERSION, check_version, from_toml};
use super::problem::Faults;
use super::{FIXED_COLOURS, PackedBitmap};
use serde::{Deserialize, Serialize};
use vga_modex::text;

/// Red, green and blue, in 8 bits.
type Rgb = [u8; 3];

/// A level's scenery. The default is none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenery {
    /// What shows through colour 0 of the background's tiles. Without it that colour is black.
    pub sky: Option<Sky>,
    /// Makes the level dark.
    pub darkness: Option<Darkness>,
    /// How things look under water.
    pub water: Option<Water>,
    /// The one of the level's cycles that lava is drawn in.
    pub lava: Option<Cycle>,
}

/// Everything behind the tiles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sky {
    /// The colour behind it all. No picture uses it, so that the bars can change it.
    pub colour: u8,
    /// The colour of each copper bar.
    pub copper: Vec<Rgb>,
    /// Back to front.
    pub backdrops: Vec<Backdrop>,
}

/// A picture that scrolls at its own rate. Each pair is across and then down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Backdrop {
    /// Where its top-left pixel is on the screen when that shows the map's top-left corner.
    pub offset: [i32; 2],
    /// How far it moves when the map moves by [`Backdrop::WHOLE`] pixels.
    pub parallax: [i32; 2],
    /// How far it moves by itself in that many steps.
    pub drift: [i32; 2],
    /// Whether it repeats. If it does not repeat downwards, the commonest colours of its top and
    /// bottom rows go on for ever.
    pub repeats: [bool; 2],
    /// Colour 0 is transparent. It has a file of its own.
    #[serde(skip)]
    pub picture: PackedBitmap,
}

/// How a dark level is lit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Darkness {
    /// What white looks like far from any light.
    pub far: Rgb,
    /// What it looks like beside one.
    pub near: Rgb,
    /// The colours that never dim.
    pub glow: Vec<Rgb>,
}

/// The colours under water.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Water {
    /// The water's own colour.
    pub tint: Rgb,
    /// The palette's entries that are kept for what is in it.
    pub colours: Vec<u8>,
}

impl Water {
    /// The tint of a map that names none.
    pub const USUAL_TINT: Rgb = [0x20, 0x70, 0xb0];

    /// What `colour` looks like through water of this `tint`, which absorbs the light that it
    /// lacks and scatters some of its own.
    pub fn seen_through(tint: Rgb, colour: Rgb) -> Rgb {
        std::array::from_fn(|channel| {
            let (tint, colour) = (u32::from(tint[channel]), u32::from(colour[channel]));
            (colour * (128 + tint * 2 / 5) / 255 + tint * 3 / 10).min(255) as u8
        })
    }
}

impl Sky {
    /// The most backdrops, and the most copper bars.
    pub const MOST_LAYERS: usize = 8;
}

impl Backdrop {
    /// A parallax factor of 1.
    pub const WHOLE: i32 = 1000;
    const LONGEST_SIDE: usize = 1024;
    const MOST_PARALLAX: i32 = 4;
    const FASTEST_DRIFT: i32 = 15;

    /// Says why a backdrop cannot have this size, if so.
    pub fn check_size(width: usize, height: usize) -> Result<(), String> {
        let most = Self::LONGEST_SIDE;
        if width.max(height) > most {
            return Err(format!(
                "it is {width}x{height}; the limit for a backdrop is {most}x{most}"
            ));
        }
        Ok(())
    }

    /// What is wrong with the way that it moves.
    pub fn fault(&self) -> Option<String> {
        let exceeds = |pair: [i32; 2], most: i32| {
            (pair.iter()).any(|it| it.unsigned_abs() > (most * Self::WHOLE).unsigned_abs())
        };
        let (parallax, drift) = (Self::MOST_PARALLAX, Self::FASTEST_DRIFT);
        if exceeds(self.parallax, parallax) {
            return Some(format!(
                "its parallax factors must be from -{parallax} to {parallax}"
            ));
        }
        if exceeds(self.drift, drift) {
            return Some(format!(
                "its drift must be from -{drift} to {drift} pixels a step"
            ));
        }
        let axis = (0..2).find(|&axis| self.drift[axis] != 0 && !self.repeats[axis])?;
        Some(format!(
            "it would drift out of sight for good; make it repeat in {}",
            ["x", "y"][axis]
        ))
    }
}

/// `sceneN.toml`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SceneryFile {
    version: u32,
    scenery: Scenery,
}

impl Scenery {
    /// The file of a level's scenery, counted from 1.
    pub(super) fn file(level: usize) -> String {
        format!("scene{level}.toml")
    }

    /// The file of one of its backdrops, also counted from 1.
    pub(super) fn backdrop_file(level: usize, backdrop: usize) -> String {
        format!("sky{level}-{backdrop}.pcx")
    }

    /// Back to front.
    pub fn backdrops(&self) -> &[Backdrop] {
        self.sky.as_ref().map_or(&[], |sky| &sky.backdrops)
    }

    /// `None` if there is nothing to store.
    pub(super) fn to_file(&self) -> Option<SceneryFile> {
        (*self != Self::default()).then(|| SceneryFile {
            version: VERSION,
            scenery: self.clone(),
        })
    }

    /// Everything but the backdrops' pictures.
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Faults> {
        let SceneryFile { version, scenery } = from_toml(&text::decode(bytes))?;
        check_version(version.into())?;
        let faults = scenery.faults();
        Faults::ok_if_none(scenery, faults)
    }

    fn faults(&self) -> Vec<String> {
        let numbered = self.backdrops().iter().zip(1..);
        let mut faults = Vec::from_iter(
            numbered.filter_map(|(it, number)| Some(format!("backdrop {number}: {}", it.fault()?))),
        );
        let (most, fixed) = (Sky::MOST_LAYERS, FIXED_COLOURS.len());
        if (self.sky.iter()).any(|sky| sky.backdrops.len().max(sky.copper.len()) > most) {
            faults.push(format!("it has more than {most} backdrops or copper bars"));
        }
        if self.water.iter().any(|water| water.colours.is_empty()) {
            faults.push("the water has no colours".into());
        }
        let wet = self.water.iter().flat_map(|water| &water.colours);
        let mut kept = wet.chain(self.sky.iter().map(|sky| &sky.colour));
        if kept.any(|&colour| usize::from(colour) < fixed) {
            faults.push(format!(
                "the sky and the water cannot have a colour below {fixed}"
            ));
        }
        let fits = |it: &Cycle| it.count > 0 && it.first.checked_add(it.count - 1).is_some();
        if !self.lava.iter().all(fits) {
            faults.push("the lava's colours are not in the palette".into());
        }
        faults
    }
}
