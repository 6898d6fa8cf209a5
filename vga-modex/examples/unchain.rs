//! Unchaining: three register writes turn mode 13h into a mode that reaches all 256 KiB.

use std::process::ExitCode;

use vga_modex::vga::port::{CRTC_INDEX, SEQUENCER_INDEX};
use vga_modex::vga::{crtc, sequencer};

const VIDEO_MEMORY: u32 = 0xA_0000;
/// 320 pixels, four to an address.
const ROW_BYTES: u32 = 80;
/// Red, green, blue and yellow in the default palette.
const PLANE_COLOURS: [u8; 4] = [40, 48, 54, 44];

fn main() -> ExitCode {
    vga_modex::run("Unchaining", |mut pc| {
        pc.set_video_mode(0x13)?;
        // The CPU's side: the low address bits stop choosing the plane.
        pc.set_register(
            SEQUENCER_INDEX,
            sequencer::MEMORY_MODE,
            sequencer::EXTENDED_MEMORY | sequencer::NO_ODD_EVEN,
        );
        // The beam's side: it fetches every address, not every fourth.
        pc.set_register(CRTC_INDEX, crtc::UNDERLINE_LOCATION, 0);
        pc.set_register(CRTC_INDEX, crtc::MODE_CONTROL, 0xA3 | crtc::BYTE_MODE);

        // The map mask now chooses the plane, and so which of an address's four pixels changes.
        // Each disc goes into one plane; where they overlap, the stripes interleave.
        for (plane, colour) in PLANE_COLOURS.into_iter().enumerate() {
            pc.set_register(SEQUENCER_INDEX, sequencer::MAP_MASK, 1 << plane);
            let (centre_x, centre_y) = ([31, 49][plane % 2], [76, 124][plane / 2]);
            for y in 0..200_u32 {
                for column in 0..ROW_BYTES {
                    let (dx, dy) = (4 * column.abs_diff(centre_x), y.abs_diff(centre_y) * 6 / 5);
                    if dx * dx + dy * dy < 84 * 84 {
                        pc.poke(VIDEO_MEMORY + ROW_BYTES * y + column, colour);
                    }
                }
            }
        }
        pc.wait_key()?;
        Ok(())
    })
}
