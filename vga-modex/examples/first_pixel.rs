//! Mode 13h: every byte from A0000h is a pixel, and its value picks one of 256 colours.

use std::process::ExitCode;

const VIDEO_MEMORY: u32 = 0xA_0000;

fn main() -> ExitCode {
    vga_modex::run("The default palette", |mut pc| {
        pc.set_video_mode(0x13)?;
        for y in 0..192 {
            for x in 0..320 {
                let is_gap = x % 20 == 0 || y % 12 == 0;
                let colour = if is_gap { 0 } else { y / 12 * 16 + x / 20 };
                pc.poke(VIDEO_MEMORY + 320 * (y + 4) + x, colour as u8);
            }
        }
        pc.wait_key()?;
        Ok(())
    })
}
