//! Shading what Tommy cannot reach.

use super::pen;
use tommy_data::episode::{Area, TOMMY};
use tommy_data::reach::Reach;
use tommy_data::{Bitmap, DataSet, Difficulty, Level};

/// Darkens all of a level's picture that no part of him can be in.
pub fn shade(canvas: &mut Bitmap, level: &Level, data: &DataSet) {
    let rules = data.extras.rules.clone().unwrap_or_default();
    let reach = Reach::of(level, &rules, Difficulty::Normal);
    let Some((reach, body)) = reach.zip(rules.characters[TOMMY].body) else {
        return;
    };
    let (width, height) = (canvas.width(), canvas.height());
    let mut is_reached = vec![false; width * height];
    for feet in reach.areas() {
        let area = feet.joined(feet.shifted((0, 1 - body.height)));
        let Area { x, y, .. } = area;
        for row in y.max(0) as usize..(area.bottom() as usize).min(height) {
            let columns = (x as usize).min(width)..(area.right() as usize).min(width);
            is_reached[row * width..][columns].fill(true);
        }
    }
    let is_shaded = |x: usize, y: usize| {
        !is_reached[y * width + x] && (x.is_multiple_of(2) || y.is_multiple_of(2))
    };
    canvas.draw(&pen::stencil(width, height, pen::BLACK, is_shaded), 0, 0);
}
