//! Page flipping: draw on the page that nobody sees, then move the start address to it.
//!
//! Space turns flipping off and on, to show the tearing and flicker that it prevents. Esc quits.

use std::process::ExitCode;

use vga_modex::Machine;
use vga_modex::pc::{Key, Unchained};
use vga_modex::vga::port::{CRTC_INDEX, SEQUENCER_INDEX};
use vga_modex::vga::{crtc, sequencer};

const VIDEO_MEMORY: u32 = 0xA_0000;
const ROW_BYTES: u32 = 80;
const PAGE_BYTES: u32 = ROW_BYTES * 240;
const RADIUS: i32 = 22;

fn main() -> ExitCode {
    vga_modex::run("Page flipping: Space turns it off and on", |mut pc| {
        pc.set_unchained_mode(Unchained::X320x240);
        let (mut page, mut is_flipping) = (0, true);
        for frame in 0.. {
            if is_flipping {
                page = PAGE_BYTES - page;
            }
            draw_scene(&mut pc, page, frame);

            // The card reads the start address as the next retrace begins. Until then it is still
            // showing the other page, which must therefore be left alone.
            let [high, low] = (page as u16).to_be_bytes();
            pc.set_register(CRTC_INDEX, crtc::START_ADDRESS_HIGH, high);
            pc.set_register(CRTC_INDEX, crtc::START_ADDRESS_LOW, low);
            pc.wait_retrace()?;

            match pc.poll_key()?.and_then(|keystroke| keystroke.key()) {
                Some(Key::Space) => is_flipping = !is_flipping,
                Some(Key::Escape) => break,
                _ => {}
            }
        }
        Ok(())
    })
}

fn draw_scene(pc: &mut Machine, page: u32, frame: u32) {
    // With all four planes enabled, each write clears four pixels.
    pc.set_register(SEQUENCER_INDEX, sequencer::MAP_MASK, sequencer::ALL_PLANES);
    for offset in 0..PAGE_BYTES {
        let is_light_square = (offset % ROW_BYTES / 5 + offset / ROW_BYTES / 20).is_multiple_of(2);
        pc.poke(
            VIDEO_MEMORY + page + offset,
            if is_light_square { 19 } else { 18 },
        );
    }
    for ball in 0..24_u8 {
        let angle = (f64::from(frame) + 7.0 * f64::from(ball)) / 50.0;
        let centre = (
            160 + (130.0 * angle.sin()) as i32,
            120 + (92.0 * (2.0 * angle).sin()) as i32,
        );
        draw_ball(pc, page, centre, 32 + ball);
    }
}

/// Setting the map mask for every pixel is the slow way. Here that is the point: the beam gets well
/// down the screen before the last ball is drawn.
fn draw_ball(pc: &mut Machine, page: u32, centre: (i32, i32), hue: u8) {
    for dy in -RADIUS..=RADIUS {
        for dx in (-RADIUS..=RADIUS).filter(|dx| dx * dx + dy * dy < RADIUS * RADIUS) {
            // The default palette has paler and darker wheels of the same 24 hues.
            let wheel = match (dx + 7).pow(2) + (dy + 7).pow(2) {
                ..12 => 2,
                12..70 => 1,
                70..560 => 0,
                _ => 3,
            };
            let (x, y) = ((centre.0 + dx) as u32, (centre.1 + dy) as u32);
            pc.set_register(SEQUENCER_INDEX, sequencer::MAP_MASK, 1 << (x % 4));
            pc.poke(
                VIDEO_MEMORY + page + ROW_BYTES * y + x / 4,
                hue + 24 * wheel,
            );
        }
    }
}
