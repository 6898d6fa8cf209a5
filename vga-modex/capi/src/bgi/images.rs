//! Images: the width and the height less one, as two words, and then the rows, highest plane first.

use super::errors::{ERROR, report};
use super::state::{draw, screen, settings};
use crate::process::*;
use crate::raster::{Operation, Rect, Span, between, point};

const HEADER_BYTES: u32 = 4;
const NOT_PUT: i32 = 4;

routines! {
    fn imagesize(p, left: Int, top: Int, right: Int, bottom: Int) -> Unsigned {
        const SPARE_BYTES: u64 = 2;
        let area = between(point(left, top), point(right, bottom));
        let row_bytes = (area.width() as u64).div_ceil(8) * screen(p).pixel_bits() as u64;
        let bytes = u64::from(HEADER_BYTES) + row_bytes * area.height() as u64 + SPARE_BYTES;
        let most = if p.dialect.is_flat { u32::MAX } else { u16::MAX.into() };
        if bytes >= most.into() {
            report(p, ERROR);
        }
        bytes.min(most.into()) as u32
    }

    fn getimage(p, left: Int, top: Int, right: Int, bottom: Int, image: FarPtr) {
        let area = between(settings(p).at(left, top), settings(p).at(right, bottom));
        p.check_length(screen(p).plane_bytes(area.width() as usize) * area.height() as usize);
        let rows: Vec<u8> = draw(p, |canvas, _| {
            let rows = (area.min_y..=area.max_y).flat_map(|y| {
                let pixels = canvas.read(Span::new(area.min_x, area.max_x, y));
                canvas.screen.pack(&pixels).into_iter().rev().flatten()
            });
            rows.collect()
        });
        p.set_array::<Word>(image, [area.width(), area.height()].map(|size| (size - 1) as u16));
        p.write(image + HEADER_BYTES, &rows);
    }

    /// The viewport does not clip it. It may pass the screen's bottom edge, but no other.
    fn putimage(p, left: Int, top: Int, image: FarPtr, how: Int) {
        let [width, height] = [0, 2].map(|offset| i32::from(p.get::<Word>(image + offset)) + 1);
        let (screen, corner) = (screen(p), settings(p).at(left, top));
        let area = Rect::with_size(corner, width, height.min(screen.height - corner.y));
        if area.is_empty() || area.intersection(screen.area()) != area {
            return;
        }
        let plane_bytes = screen.plane_bytes(width as usize);
        let row_bytes = plane_bytes * screen.planes();
        let rows = p.bytes(image + HEADER_BYTES, row_bytes * area.height() as usize);
        let operations = [Operation::Replace, Operation::Xor, Operation::Or, Operation::And];
        let operation = operations.get(how as usize).copied().unwrap_or_default();
        draw(p, |canvas, _| {
            canvas.set_clip(area);
            canvas.enable_planes();
            for (y, row) in (0..).zip(rows.chunks(row_bytes)) {
                let mut pixels = screen.unpack(row.chunks(plane_bytes).rev(), width as usize);
                if how == NOT_PUT {
                    pixels.iter_mut().for_each(|pixel| *pixel = !*pixel);
                }
                canvas.write(corner.offset(0, y), &pixels, operation);
            }
        });
    }
}
