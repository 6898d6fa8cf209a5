//! Pictures of a level.

use super::sky::sky;
use super::{devices, pen};
use crate::sheet;
use tommy_data::episode::Circuit;
use tommy_data::{Attributes, Bitmap, DataSet, Layer, Level, TILE_SIZE, Tiles};

const EDGE: usize = 2;
const HATCH_PITCH: usize = 4;

/// The whole map, a pixel for a pixel.
pub fn map(level: &Level, data: &DataSet, solidity: bool, boxes: bool) -> Bitmap {
    let mut canvas = sky(level);
    let paint = |canvas: &mut Bitmap, layer, pictures: &[Bitmap]| {
        for (column, row, tile) in level.map.cells(layer) {
            if let Some(tile) = tile {
                canvas.draw(
                    &pictures[usize::from(tile)],
                    column * TILE_SIZE,
                    row * TILE_SIZE,
                );
            }
        }
    };
    paint(&mut canvas, Layer::Background, &level.background.pictures);
    if let Some(rules) = &data.extras.rules {
        devices::draw(&mut canvas, &Circuit::of(level, rules), data);
    }
    if let Some(foreground) = &level.foreground {
        paint(&mut canvas, Layer::Foreground, &foreground.pictures);
    }
    if solidity {
        paint(&mut canvas, Layer::Background, &marks(level).pictures);
    }
    for object in level
        .extras
        .iter()
        .filter(|_| boxes)
        .flat_map(|extras| &extras.objects)
    {
        let [x, y, width, height] =
            [object.x, object.y, object.width, object.height].map(|n| n.max(0) as usize);
        pen::outline(&mut canvas, x, y, width, height, pen::MAGENTA);
        pen::write(
            &mut canvas,
            x,
            y.saturating_sub(pen::LETTER + 1),
            &object.kind,
        );
    }
    canvas
}

/// The background's tiles in order of number, and below them the foreground's.
pub fn tiles(level: &Level, solidity: bool) -> Bitmap {
    let background = sheet::tiles(Layer::Background, &level.background);
    let foreground = level
        .foreground
        .as_ref()
        .map(|tiles| sheet::tiles(Layer::Foreground, tiles));
    let height = background.height() + foreground.as_ref().map_or(0, Bitmap::height);
    let mut canvas = background.crop(0, 0, background.width(), height);
    if solidity {
        canvas.draw(&sheet::tiles(Layer::Background, &marks(level)), 0, 0);
    }
    if let Some(foreground) = foreground {
        canvas.draw(
            &pen::block(foreground.width(), foreground.height(), pen::GREY),
            0,
            background.height(),
        );
        canvas.draw(&foreground, 0, background.height());
    }
    canvas
}

/// For each background tile, an overlay that shows its attributes.
fn marks(level: &Level) -> Tiles {
    type Shape = fn(usize, usize) -> bool;
    let shapes: [(Attributes, u8, Shape); 7] = [
        (Attributes::DEADLY, pen::RED, |x, y| {
            (x + y) % HATCH_PITCH == 0 || (x + TILE_SIZE - y).is_multiple_of(HATCH_PITCH)
        }),
        (Attributes::CLIMB, pen::GREEN, |x, _| {
            x.abs_diff(TILE_SIZE / 2) < EDGE
        }),
        (Attributes::HAZARD, pen::RED, |x, y| {
            (x + y) % HATCH_PITCH == 0
        }),
        (Attributes::SOLID_LEFT, pen::CYAN, |x, _| x < EDGE),
        (Attributes::SOLID_RIGHT, pen::CYAN, |x, _| {
            x >= TILE_SIZE - EDGE
        }),
        (Attributes::SOLID_BOTTOM, pen::YELLOW, |_, y| {
            y >= TILE_SIZE - EDGE
        }),
        (Attributes::SOLID_TOP, pen::GREEN, |_, y| y < EDGE),
    ];
    let mut marks = Tiles::blank(level.background.attributes.len());
    for (flag, colour, shape) in shapes {
        // In 1994 data the hazard bit means nothing.
        let is_meant = flag != Attributes::HAZARD || level.extras.is_some();
        let stencil = pen::stencil(TILE_SIZE, TILE_SIZE, colour, shape);
        for (mark, attributes) in marks.pictures.iter_mut().zip(&level.background.attributes) {
            if is_meant && attributes.contains(flag) {
                mark.draw(&stencil, 0, 0);
            }
        }
    }
    for (mark, attributes) in marks.pictures.iter_mut().zip(&level.background.attributes) {
        if let Some(slope) = attributes.slope() {
            let is_ground = |x: usize, y: i32| slope.covers(x as i32, y);
            let is_surface = |x, y| is_ground(x, y as i32) && !is_ground(x, y as i32 - EDGE as i32);
            let line = pen::stencil(TILE_SIZE, TILE_SIZE, pen::GREEN, is_surface);
            mark.draw(&line, 0, 0);
        }
    }
    marks
}
