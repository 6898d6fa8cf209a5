//! Palette cycling: the picture is drawn once, and only the DAC changes.

use std::f64::consts::TAU;
use std::process::ExitCode;

use vga_modex::vga::port::{DAC_DATA, DAC_WRITE_INDEX};

const VIDEO_MEMORY: u32 = 0xA_0000;
/// Colours 1 to 255 cycle. Colour 0 is left black, for the border.
const COLOURS: u32 = 255;

fn main() -> ExitCode {
    vga_modex::run("Palette cycling", |mut pc| {
        pc.set_video_mode(0x13)?;
        for offset in 0..320 * 200 {
            let (x, y) = (f64::from(offset % 320), f64::from(offset / 320) * 1.2);
            let height =
                (x / 37.0).sin() + (y / 29.0).sin() + ((x - 210.0).hypot(y - 90.0) / 21.0).sin();
            pc.poke(
                VIDEO_MEMORY + offset,
                1 + ((height + 3.0) * 80.0 % f64::from(COLOURS)) as u8,
            );
        }

        for shift in (0..COLOURS).cycle() {
            // Changing colours while the beam is in the picture would show as a tear.
            pc.wait_retrace()?;
            // The DAC steps to the next entry by itself after each red, green and blue.
            pc.outb(DAC_WRITE_INDEX, 1);
            for entry in 0..COLOURS {
                let angle = f64::from(entry + shift) * TAU / f64::from(COLOURS);
                for lead in [0.0, 0.9, 2.1] {
                    pc.outb(DAC_DATA, (32.0 + 31.0 * (angle + lead).sin()) as u8);
                }
            }
            if pc.poll_key()?.is_some() {
                break;
            }
        }
        Ok(())
    })
}
