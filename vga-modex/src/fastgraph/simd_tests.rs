//! Every set of vector instructions that this processor has, held to the plain path.

use fastrand::Rng;

use crate::Machine;
use crate::fastgraph::{Fastgraph, Image, Mode, Rect};
use crate::picture::Bitmap;
use crate::simd::with_each;
use crate::vga::port::CRTC_INDEX;
use crate::vga::{Rgb, attribute, crtc};

const MODES: [Mode; 4] = [
    Mode::X320x240,
    Mode::Linear320x200,
    Mode::Ega320x200,
    Mode::Vga640x480,
];

fn noisy(mode: Mode, random: &mut Rng) -> Fastgraph {
    let mut fg = Fastgraph::new(Machine::headless());
    fg.set_mode(mode);
    random.fill(fg.machine_mut().vga_mut().memory_mut());
    fg
}

fn assert_all_agree<T: PartialEq>(work: impl Fn(Mode, &mut Rng) -> T) {
    for seed in 0..test_support::fuzz_rounds(24_u64) {
        let mode = MODES[seed as usize % MODES.len()];
        let results = with_each(|| work(mode, &mut Rng::with_seed(seed)));
        let odd_one = results.iter().position(|it| *it != results[0]);
        assert_eq!(odd_one, None, "{mode:?}, seed {seed}");
    }
}

#[test]
fn images_are_drawn_alike() {
    assert_all_agree(|mode, random| {
        let mut fg = noisy(mode, random);
        for _ in 0..150 {
            let widest = if random.bool() { 20 } else { 120 };
            let (width, height) = (random.usize(0..widest), random.usize(0..20));
            let bitmap = Bitmap::from_fn(width, height, |_, _| {
                random.u8(..) * u8::from(random.bool())
            });
            let image = Image::bottom_up(bitmap.pixels(), width, height).unwrap();
            let place = (random.i32(-40..340), random.i32(-20..220));
            fg.set_clip(Rect::new(random.i32(0..20), random.i32(200..320), 3, 197));
            fg.move_to(place);
            match random.u8(..6) {
                0 => fg.draw_bitmap(&bitmap, place),
                1 => fg.draw_bitmap_mirrored(&bitmap, place),
                2 => fg.put_bitmap(&bitmap, place),
                3 => fg.put_image(&image),
                4 => fg.flip_image(&image),
                _ => fg.reverse_image(&image),
            }
        }
        fg.machine().vga().memory().to_vec()
    });
}

#[test]
fn frames_are_scanned_and_coloured_alike() {
    assert_all_agree(|mode, random| {
        let mut pc = noisy(mode, random).into_inner();
        let colours = [(); 256].map(|()| Rgb([(); 3].map(|()| random.u8(..64))));
        pc.set_dacs(0, &colours);
        // The first of these is write-protected.
        pc.set_register(CRTC_INDEX, crtc::VERTICAL_RETRACE_END, 0x0E);
        pc.set_register(CRTC_INDEX, crtc::HORIZONTAL_DISPLAY_END, random.u8(..80));
        pc.set_register(CRTC_INDEX, crtc::START_ADDRESS_HIGH, random.u8(..));
        pc.set_register(CRTC_INDEX, crtc::START_ADDRESS_LOW, random.u8(..));
        pc.set_attribute(attribute::PEL_PANNING, random.u8(..8));
        let frame = pc.vga_mut().scan_now();
        let mut line = vec![0; random.usize(..=frame.width())];
        frame.scan_line(0).write_rgb(&mut line);
        (frame.to_rgb_lines(&mut Vec::new()).to_vec(), line)
    });
}
