//! Modes, the screen and the palette.

use vga_modex::fastgraph::{Mode, best_mode, test_mode};
use vga_modex::vga::Rgb;

use super::pages::spare_bytes;
use super::{Library, draw, fg, wait};
use crate::process::*;

const VERSION: [i32; 2] = [3, 5];
const SVGA_KERNEL_VERSION: [i32; 2] = [1, 7];
const NO_SVGA: i32 = 0;
const VIDEO_KIB: i32 = 256;
/// What `fg_egacheck` says of a card with 256 KiB.
const EGA_BANKS: i32 = 4;
const DAC_ENTRIES: usize = 256;
/// Before this mode, the cards that Fastgraph knew had no DAC or no use for it.
const FIRST_WITH_DAC: u8 = 13;

fn entries(count: i32) -> usize {
    match size(count, "count") {
        count @ ..=DAC_ENTRIES => count,
        count => misuse(format_args!(
            "the count is {count}, and the palette has {DAC_ENTRIES} entries"
        )),
    }
}

fn report(p: &mut Process, places: [Ptr; 2], values: [i32; 2]) {
    (places.into_iter().zip(values)).for_each(|(place, value)| p.set::<Int>(place, value));
}

routines! {
    /// Protected mode needs no preparing here, and a plain VGA has no banks to choose.
    fn fg_initpm | fg_defpages(_) {}

    fn fg_version(p, major: Ptr, minor: Ptr) {
        report(p, [major, minor], VERSION);
    }

    fn fg_svgaver(p, major: Ptr, minor: Ptr) {
        report(p, [major, minor], SVGA_KERNEL_VERSION);
    }

    /// From 2 up, a program names the chip set itself, and the original takes its word.
    fn fg_svgainit(_, method: Int) -> Int {
        if method >= 2 { method } else { NO_SVGA }
    }

    fn fg_svgastat(_) -> Int {
        NO_SVGA
    }

    fn fg_memory(_) -> Int {
        VIDEO_KIB
    }

    fn fg_egacheck(_) -> Int {
        EGA_BANKS
    }

    fn fg_testmode(p, mode: Int, pages: Int) -> Bool {
        test_mode(mode, pages, spare_bytes(p))
    }

    fn fg_bestmode(p, width: Int, height: Int, pages: Int) -> Int {
        best_mode(width, height, pages, spare_bytes(p)).map_or(-1, i32::from)
    }

    fn fg_automode(_) -> Int {
        Mode::AUTO.number().into()
    }

    fn fg_getmode(p) -> Int {
        match p.state::<Library>().is_mode_set.get() {
            true => fg(p).mode_number().into(),
            false => p.pc.video_mode().into(),
        }
    }

    fn fg_setmode(p, number: Int) {
        fg(p).set_mode_number(number).unwrap_or_else(|error| misuse(error));
        p.state::<Library>().is_mode_set.set(true);
    }

    fn fg_reset(p) {
        fg(p).reset();
    }

    fn fg_resize(p, width: Int, height: Int) {
        size(width, "width");
        size(height, "height");
        draw(p, 0).resize(width, height);
    }

    fn fg_getmaxx(p) -> Int {
        fg(p).max_x()
    }

    fn fg_getmaxy(p) -> Int {
        fg(p).max_y()
    }

    fn fg_pan(p, x: Int, y: Int) {
        wait(p, |fg| fg.pan((x, y)));
    }

    fn fg_waitvr(p, waits: Bool) {
        fg(p).set_wait_retrace(waits);
    }

    fn fg_setdacs(p, first: Byte, count: Int, triples: Ptr) {
        let bytes = p.bytes(triples, 3 * entries(count));
        let colours: Vec<_> = bytes.as_chunks().0.iter().copied().map(Rgb).collect();
        if fg(p).mode_number() >= FIRST_WITH_DAC {
            wait(p, |fg| fg.set_dacs(first, &colours));
        }
    }

    fn fg_getdacs(p, first: Byte, count: Int, triples: Ptr) {
        let mut colours = vec![Rgb::default(); entries(count)];
        wait(p, |fg| fg.get_dacs(first, &mut colours));
        p.write(triples, &colours.iter().flat_map(|colour| colour.0).collect::<Vec<_>>());
    }

    fn fg_setrgb(p, index: Int, red: Byte, green: Byte, blue: Byte) {
        fg(p).set_levels(index, [red, green, blue]);
    }

    fn fg_getrgb(p, index: Byte, red: Ptr, green: Ptr, blue: Ptr) {
        let Rgb(levels) = wait(p, |fg| fg.rgb(index));
        for (place, level) in [red, green, blue].into_iter().zip(levels) {
            p.set::<Int>(place, level.into());
        }
    }

    fn fg_palette(p, index: Byte, value: Byte) {
        fg(p).set_palette(index, value);
    }

    fn fg_palettes(p, list: Ptr) {
        let list = p.array::<Int>(list, 16);
        wait(p, |fg| fg.set_palettes(&std::array::from_fn(|index| list[index] as u8)));
    }

    fn fg_maprgb(p, red: Byte, green: Byte, blue: Byte) -> Int {
        fg(p).palette_value(Rgb([red, green, blue])).into()
    }
}
