//! Images: the bits in one plane of a row and the height, as two words, and then the rows, lowest
//! plane first.

use super::coordinates::{real, real_at, view};
use super::state::*;
use crate::process::*;
use crate::raster::{Point, Rect, Span, between};

const HEADER_BYTES: u32 = 4;

fn size(p: &mut Process, [one, other]: [Point; 2]) -> i32 {
    let area = between(one, other);
    graphics(p).map_or(0, |(_, screen)| {
        let rows =
            screen.plane_bytes(area.width() as usize) * screen.planes() * area.height() as usize;
        (rows as u32).wrapping_add(HEADER_BYTES) as i32
    })
}

/// An image is never clipped: one that does not fit is an error.
fn fits(p: &Process, state: &State, area: Rect) -> bool {
    report_if(p, area.intersection(state.clip) != area, ERROR);
    area.intersection(state.clip) == area
}

fn get(p: &mut Process, [one, other]: [Point; 2], image: Ptr) {
    let Some((state, screen)) = graphics(p) else {
        return;
    };
    let area = between(state.physical(one), state.physical(other));
    if !fits(p, &state, area) {
        return;
    }
    let mut rows = Vec::new();
    draw(p, |canvas, _| {
        for y in area.min_y..=area.max_y {
            rows.extend(
                screen
                    .pack(&canvas.read(Span::new(area.min_x, area.max_x, y)))
                    .concat(),
            );
        }
    });
    p.set_array::<Word>(
        image,
        [
            area.width() as u16 * screen.plane_bits() as u16,
            area.height() as u16,
        ],
    );
    p.write(image.huge() + HEADER_BYTES, &rows);
    report(
        p,
        if one == between(one, other).top_left() {
            OK
        } else {
            PARAMETER_ALTERED
        },
    );
}

fn put(p: &mut Process, corner: Point, image: Ptr, action: i16) {
    let Some((state, screen)) = graphics(p) else {
        return;
    };
    let Some(action) = Action::new(action) else {
        return report(p, INVALID_PARAMETER);
    };
    let [bits, height] = [0, 2].map(|offset| usize::from(p.get::<Word>(image + offset)));
    let width = bits / screen.plane_bits();
    let area = Rect::with_size(state.physical(corner), width as i32, height as i32);
    if area.is_empty() {
        return report(p, INVALID_IMAGE_BUFFER);
    }
    if !fits(p, &state, area) {
        return;
    }
    let plane_bytes = screen.plane_bytes(width);
    let row_bytes = plane_bytes * screen.planes();
    let rows = p.bytes(image.huge() + HEADER_BYTES, row_bytes * height);
    draw(p, |canvas, _| {
        canvas.enable_planes();
        for (y, row) in (0..).zip(rows.chunks(row_bytes)) {
            let mut pixels = screen.unpack(row.chunks(plane_bytes), width);
            pixels
                .iter_mut()
                .for_each(|pixel| *pixel = action.colour(*pixel));
            canvas.write(area.top_left().offset(0, y), &pixels, action.operation());
        }
    });
}

routines! {
    fn _imagesize(p, x1: Short, y1: Short, x2: Short, y2: Short) -> Long {
        size(p, [view(x1, y1), view(x2, y2)])
    }

    fn _imagesize_w(p, x1: Double, y1: Double, x2: Double, y2: Double) -> Long {
        let corners = [real(p, x1, y1), real(p, x2, y2)];
        size(p, corners)
    }

    fn _imagesize_wxy(p, one: FarPtr, other: FarPtr) -> Long {
        let corners = [one, other].map(|place| real_at(p, place));
        size(p, corners)
    }

    fn _getimage(p, x1: Short, y1: Short, x2: Short, y2: Short, image: FarPtr) {
        get(p, [view(x1, y1), view(x2, y2)], image);
    }

    fn _getimage_w(p, x1: Double, y1: Double, x2: Double, y2: Double, image: FarPtr) {
        let corners = [real(p, x1, y1), real(p, x2, y2)];
        get(p, corners, image);
    }

    fn _getimage_wxy(p, one: FarPtr, other: FarPtr, image: FarPtr) {
        let corners = [one, other].map(|place| real_at(p, place));
        get(p, corners, image);
    }

    fn _putimage(p, x: Short, y: Short, image: FarPtr, action: Short) {
        put(p, view(x, y), image, action);
    }

    fn _putimage_w(p, x: Double, y: Double, image: FarPtr, action: Short) {
        let corner = real(p, x, y);
        put(p, corner, image, action);
    }
}
