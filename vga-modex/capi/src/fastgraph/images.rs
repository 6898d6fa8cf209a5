//! Bitmaps, blocks and pixel runs in the program's memory.

use vga_modex::fastgraph::{Image, Mask, Mode, Rect};

use super::{Attached, Library, cycles, draw, fg};
use crate::process::*;

/// What a routine does with each byte of a bitmap, which decides how long it takes.
#[derive(Clone, Copy)]
enum Work {
    Moves,
    Tests,
    TestsBits,
}

fn cycles_per_byte(p: &mut Process, work: Work) -> u32 {
    match (work, fg(p).mode()) {
        (Work::TestsBits, _) => 8 * cycles::TESTED_PIXEL,
        (_, Mode::Text80x25) | (Work::Moves, Mode::Linear320x200) => cycles::PLAIN_BYTE,
        (_, mode) if mode.colours() < 256 => cycles::PACKED_BYTE,
        (Work::Moves, _) => cycles::GATHERED_BYTE,
        (Work::Tests, _) => cycles::TESTED_PIXEL,
    }
}

/// Runs a routine on a copy of the program's bitmap, and gives the copy to `then`.
#[inline]
fn with_image(
    p: &mut Process,
    (place, width, height): (Ptr, i32, i32),
    work: Work,
    body: impl FnOnce(&mut Attached, &mut Image<&mut [u8]>),
    then: impl FnOnce(&mut Process, &[u8]),
) {
    let (width, height) = (size(width, "width"), size(height, "height"));
    let length = width.saturating_mul(height);
    p.check_length(length);
    let stored = &p.state::<Library>().image_buffer;
    let mut bytes = stored.take();
    bytes.resize(length, 0);
    p.read(place, &mut bytes);
    let work = cycles::each(length, cycles_per_byte(p, work));
    let image = Image::bottom_up(&mut bytes[..], width, height);
    body(
        &mut draw(p, work),
        &mut image.unwrap_or_else(|error| misuse(error)),
    );
    then(p, &bytes);
    stored.set(bytes);
}

#[inline]
fn draw_image(
    p: &mut Process,
    bitmap: (Ptr, i32, i32),
    work: Work,
    body: impl FnOnce(&mut Attached, &mut Image<&mut [u8]>),
) {
    with_image(p, bitmap, work, body, |_, _| {});
}

fn draw_mask(p: &mut Process, runs: Ptr, count: i32, width: i32, style: Mask) {
    let runs = p.bytes(runs, size(count, "number of runs"));
    draw(p, cycles::each(runs.len(), cycles::ROW)).draw_mask(&runs, width, style);
}

routines! {
    fn fg_drwimage(p, bytes: Ptr, width: Int, height: Int) {
        draw_image(p, (bytes, width, height), Work::Tests, |fg, image| fg.draw_image(image));
    }

    fn fg_clpimage(p, bytes: Ptr, width: Int, height: Int) {
        draw_image(p, (bytes, width, height), Work::Tests, |fg, image| fg.clip_image(image));
    }

    fn fg_revimage(p, bytes: Ptr, width: Int, height: Int) {
        draw_image(p, (bytes, width, height), Work::Tests, |fg, image| fg.reverse_image(image));
    }

    fn fg_flpimage(p, bytes: Ptr, width: Int, height: Int) {
        draw_image(p, (bytes, width, height), Work::Tests, |fg, image| fg.flip_image(image));
    }

    fn fg_putimage(p, bytes: Ptr, width: Int, height: Int) {
        draw_image(p, (bytes, width, height), Work::Moves, |fg, image| fg.put_image(image));
    }

    fn fg_drawmap(p, bytes: Ptr, width: Int, height: Int) {
        draw_image(p, (bytes, width, height), Work::TestsBits, |fg, map| fg.draw_map(map));
    }

    fn fg_getimage(p, bytes: Ptr, width: Int, height: Int) {
        with_image(p, (bytes, width, height), Work::Moves, |fg, image| fg.get_image(image), |p, it| p.write(bytes, it));
    }

    fn fg_getmap(p, bytes: Ptr, width: Int, height: Int) {
        with_image(p, (bytes, width, height), Work::TestsBits, |fg, map| fg.get_map(map), |p, it| p.write(bytes, it));
    }

    fn fg_imagesiz(p, width: Int, height: Int) -> Long {
        fg(p).image_size(size(width, "width"), size(height, "height")) as i32
    }

    fn fg_getblock(p, bytes: FarPtr, min_x: Int, max_x: Int, min_y: Int, max_y: Int) {
        let area = Rect::new(min_x, max_x, min_y, max_y);
        let block = draw(p, cycles::rows(area)).get_block(area);
        p.write(bytes, &block);
    }

    fn fg_putblock(p, bytes: FarPtr, min_x: Int, max_x: Int, min_y: Int, max_y: Int) {
        let area = Rect::new(min_x, max_x, min_y, max_y);
        let length = fg(p).block_size(area);
        let block = p.bytes(bytes, length);
        draw(p, cycles::rows(area)).put_block(area, &block);
    }

    fn fg_display(p, bytes: Ptr, runs: Int, width: Int) {
        size(width, "width");
        let bytes = p.bytes(bytes, 2 * size(runs, "number of runs"));
        draw(p, cycles::each(bytes.len(), cycles::CODED_BYTE)).display(&bytes, width);
    }

    /// Two runs take three bytes. A last one by itself takes two.
    fn fg_displayp(p, bytes: Ptr, runs: Int, width: Int) {
        size(width, "width");
        let runs = size(runs, "number of runs");
        let bytes = p.bytes(bytes, runs + runs.div_ceil(2));
        draw(p, cycles::each(bytes.len(), cycles::CODED_BYTE)).display_packed(&bytes, runs, width);
    }

    fn fg_pattern(p, colour: Byte, pattern: Word) {
        fg(p).set_pattern(colour, pattern);
    }

    fn fg_drawmask(p, runs: Ptr, count: Int, width: Int) {
        draw_mask(p, runs, count, width, Mask { clipped: false, mirrored: false });
    }

    fn fg_clipmask(p, runs: Ptr, count: Int, width: Int) {
        draw_mask(p, runs, count, width, Mask { clipped: true, mirrored: false });
    }

    fn fg_revmask(p, runs: Ptr, count: Int, width: Int) {
        draw_mask(p, runs, count, width, Mask { clipped: false, mirrored: true });
    }

    fn fg_flipmask(p, runs: Ptr, count: Int, width: Int) {
        draw_mask(p, runs, count, width, Mask { clipped: true, mirrored: true });
    }
}
