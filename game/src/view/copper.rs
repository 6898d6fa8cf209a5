//! Copper bars: tubes of colour that weave behind a level, though no pixel of them is ever drawn.

use vga_modex::vga::Rgb;

use super::raster::Copper;
use super::wave::{ONE, TURN, mix, sine};
use crate::data::{Moment, Palette, Sky};

/// Rows from a bar's middle to its edge.
const RADIUS: i32 = 9;
/// One swing up and down takes this many steps.
const SWING_STEPS: i64 = 200;
/// How far each bar is behind the one before it.
const LAG: i64 = TURN / 11;

/// The sky's colour on each of `rows`, if it has bars.
pub fn bars(sky: &Sky, palette: &Palette, rows: i32, now: Moment) -> Option<Copper> {
    if sky.copper.is_empty() {
        return None;
    }
    let behind = palette[usize::from(sky.colour)];
    let lead = now.0 * TURN / (SWING_STEPS * Moment::PARTS);
    let angles = (0..).map(|number| lead - number * LAG);
    let mut bars = Vec::from_iter(angles.zip(&sky.copper));
    // They go round a drum, so that those on their way down are the nearer.
    let nearness = |angle| sine(angle + TURN / 4);
    bars.sort_by_key(|&(angle, _)| nearness(angle));
    let mut colours = vec![behind; rows as usize];
    for (angle, &colour) in bars {
        let middle = rows / 2 + sine(angle) * (rows / 2 - RADIUS) / ONE;
        let colour = mix(behind, colour, (3 * ONE + nearness(angle)) / 4);
        for offset in 1 - RADIUS..RADIUS {
            let roundness = ONE - ONE * offset * offset / (RADIUS * RADIUS);
            let shine = (ONE / 3 - (offset + 2).abs() * ONE / 8).max(0);
            let shaded = mix(behind, colour, roundness * roundness / ONE);
            colours[(middle + offset) as usize] = mix(shaded, [u8::MAX; 3], shine);
        }
    }
    Some(Copper {
        colour: sky.colour,
        rows: colours.into_iter().map(Rgb::from_8bit).collect(),
    })
}
