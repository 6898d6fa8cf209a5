//! Light by palette: a dark level's colours rise and fall with the nearness of its lights, and no
//! pixel changes.

use super::wave::{ONE, mix, sine};
use crate::data::{Darkness, FIXED_COLOURS, Level, Palette, as_displayed};
use crate::world::{Content, Light};

/// How much of the dark falls on sprites. Tiles take all of it, and the fixed colours none.
const SPRITE_SHADE: i32 = ONE * 2 / 5;
/// How much of its hue a colour keeps in the dark.
const HUE_IN_THE_DARK: i32 = ONE * 3 / 5;
/// The most that the light changes in a step, as when a torch is lit.
const FASTEST_CHANGE: i32 = ONE / 16;
/// How much of the light a flame's flicker can take away.
const FLICKER: i32 = ONE / 10;

/// The light in a dark level.
pub struct Lighting<'a> {
    darkness: &'a Darkness,
    /// How much of the dark falls on each colour.
    shades: [i32; 256],
    /// From 0 to [`ONE`]. There is none before the first picture.
    light: Option<i32>,
}

impl<'a> Lighting<'a> {
    /// `None` unless the level is dark.
    pub fn new(level: &'a Level, content: &Content) -> Option<Self> {
        let scenery = &level.scenery;
        let darkness = scenery.darkness.as_ref()?;
        let mut shades = [ONE; 256];
        let of_sprites = content.sprites().iter().flat_map(|it| it.bitmap.pixels());
        for &colour in of_sprites.chain(scenery.water.iter().flat_map(|it| &it.colours)) {
            shades[usize::from(colour)] = SPRITE_SHADE;
        }
        for (index, (shade, &colour)) in shades.iter_mut().zip(&level.palette).enumerate() {
            let is_lava = scenery.lava.is_some_and(|it| it.indices().contains(&index));
            let glows = is_lava || darkness.glow.contains(&as_displayed(colour));
            if glows || index < FIXED_COLOURS.len() {
                *shade = 0;
            }
        }
        Some(Self {
            darkness,
            shades,
            light: None,
        })
    }

    /// Moves one step towards the light that falls on the map's pixel (`x`, `y`).
    pub fn follow(&mut self, lights: &[Light], (x, y): (i32, i32)) {
        let share = |light: &Light| {
            let squared = i64::from(light.x - x).pow(2) + i64::from(light.y - y).pow(2);
            let reach = i64::from(light.reach.max(1));
            // It is full within a quarter of the reach.
            ((reach - squared.isqrt()).max(0) * i64::from(ONE) * 4 / 3 / reach) as i32
        };
        let aim = lights.iter().map(share).sum::<i32>().min(ONE);
        let old = self.light.unwrap_or(aim);
        self.light = Some(old + (aim - old).clamp(-FASTEST_CHANGE, FASTEST_CHANGE));
    }

    /// Whether a colour stays bright enough to flash a sprite with.
    pub fn stays_bright(&self, index: usize) -> bool {
        self.shades[index] < ONE
    }

    /// `colours` in the present light, which flickers as `frames` go by.
    pub fn lit(&self, colours: &Palette, frames: u64) -> Palette {
        // Three waves that never fall into step, from 0 to ONE together.
        let waves = [37, 83, 149].map(|rate| sine((frames as i64).wrapping_mul(rate)));
        let dip = (waves.iter().sum::<i32>() + 3 * ONE) / 6 * FLICKER / ONE;
        let light = self.light.unwrap_or(0) * (ONE - dip) / ONE;
        let white = mix(self.darkness.far, self.darkness.near, light);
        let hue = HUE_IN_THE_DARK + (ONE - HUE_IN_THE_DARK) * light / ONE;
        std::array::from_fn(|index| {
            let colour = colours[index];
            let [red, green, blue] = colour.map(u32::from);
            let grey = ((3 * red + 6 * green + blue) / 10) as u8;
            let paled = mix([grey; 3], colour, hue);
            let shaded = |at: usize| (u32::from(paled[at]) * u32::from(white[at]) / 255) as u8;
            mix(colour, std::array::from_fn(shaded), self.shades[index])
        })
    }
}
