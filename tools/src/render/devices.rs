//! A level's devices, with their paths, liquids and marks.

use super::pen;
use tommy_data::episode::{Area, Circuit, Clip, Facing, Fine, PlacedDevice, Power};
use tommy_data::{Bitmap, DataSet};

/// Between the dots of a path or a liquid.
const DOT_PITCH: usize = 4;

/// Draws each device where its trip starts, and each liquid at its highest.
pub fn draw(canvas: &mut Bitmap, circuit: &Circuit, data: &DataSet) {
    for device in &circuit.devices {
        path(canvas, device);
        picture(canvas, device, data);
    }
    for device in &circuit.devices {
        let ink = if device.kind.is_deadly() {
            pen::RED
        } else {
            pen::CYAN
        };
        if device.kind.liquid.is_some() {
            let dots = |x, y| {
                if (x + y % 2 * 2) % DOT_PITCH == 0 {
                    ink
                } else {
                    0
                }
            };
            fill(canvas, device.area, dots);
        }
        for &mark in &device.marks {
            let y = circuit.devices[mark].area.y;
            fill(
                canvas,
                Area {
                    y,
                    height: 2,
                    ..device.area
                },
                |_, _| ink,
            );
        }
    }
}

fn path(canvas: &mut Bitmap, device: &PlacedDevice) {
    let ink = if device.kind.teleports {
        pen::MAGENTA
    } else {
        pen::YELLOW
    };
    let (x, y) = device.area.middle();
    let dot = Area {
        x,
        y,
        width: 2,
        height: 2,
    };
    for distance in (0..device.path.length()).step_by(DOT_PITCH * Fine::PARTS as usize) {
        fill(
            canvas,
            dot.shifted(device.path.point_at(distance)),
            |_, _| ink,
        );
    }
}

/// Whatever keeps a beat is shown on, and anything else with all its substance.
fn picture(canvas: &mut Bitmap, device: &PlacedDevice, data: &DataSet) {
    let kind = &device.kind;
    let state = kind.state(kind.beat.map_or(kind.present_state(), |_| Power::On));
    let along = device.trip.map_or(0, |trip| {
        trip.distance(device.step_in_cycle(0, trip.steps as u32) as i32)
    });
    let area = device.area.shifted(device.path.point_at(along));
    let bitmaps =
        [&state.clip, &state.first, &state.last].map(|clip| first_frame(clip.as_ref()?, data));
    let sizes = bitmaps.map(|bitmap| bitmap.map(|it| (it.width() as i32, it.height() as i32)));
    let mirrors = [device.facing == Facing::Left, false, false];
    for ((bitmap, place), is_mirrored) in bitmaps.iter().zip(kind.lay_out(area, sizes)).zip(mirrors)
    {
        let Some((bitmap, place)) = bitmap.zip(place) else {
            continue;
        };
        fill(canvas, place, |x, y| {
            let (x, last) = (x % bitmap.width(), bitmap.width() - 1);
            bitmap.pixel(if is_mirrored { last - x } else { x }, y % bitmap.height())
        });
    }
}

fn first_frame<'a>(clip: &Clip, data: &'a DataSet) -> Option<&'a Bitmap> {
    let strip = data.extras.strips.iter().find(|it| it.name == clip.strip);
    let sprites = strip.map_or(&data.sprites, |strip| &strip.sprites);
    Some(&sprites.get(*clip.frames.first().unwrap_or(&0))?.bitmap)
}

/// Paints what is on the canvas of `area`. `colour` counts from the area's corner, and 0 is clear.
fn fill(canvas: &mut Bitmap, area: Area, colour: impl Fn(usize, usize) -> u8) {
    let whole = Area {
        width: canvas.width() as i32,
        height: canvas.height() as i32,
        ..Area::default()
    };
    let Some(seen) = area.within(whole) else {
        return;
    };
    let [left, top, width, height] =
        [seen.x - area.x, seen.y - area.y, seen.width, seen.height].map(|it| it as usize);
    let pixels = (0..width * height).map(|at| colour(left + at % width, top + at / width));
    let patch = Bitmap::new(width, height, pixels.collect());
    canvas.draw(&patch, seen.x as usize, seen.y as usize);
}
