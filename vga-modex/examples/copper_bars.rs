//! Copper bars: the background is all colour 0, and colour 0 changes on every scan line.

use std::process::ExitCode;

use vga_modex::vga::port::{DAC_DATA, DAC_WRITE_INDEX, DISPLAY_IDLE, INPUT_STATUS_1};

const SCAN_LINES: usize = 400;
const BAR_LINES: usize = 40;
/// Red, green and blue, in quarters.
const TINTS: [[u8; 3]; 7] = [
    [4, 0, 1],
    [4, 2, 0],
    [4, 4, 0],
    [1, 4, 0],
    [0, 4, 4],
    [0, 1, 4],
    [3, 0, 4],
];

fn main() -> ExitCode {
    vga_modex::run("Copper bars", |mut pc| {
        pc.set_video_mode(0x13)?;
        pc.monitor_mut().border = true; // the border is colour 0 as well
        pc.move_cursor(7, 12);
        pc.print("Every bar here is colour 0");

        for frame in 0.. {
            pc.wait_retrace()?;
            if pc.poll_key()?.is_some() {
                break;
            }
            for colour in bars(frame) {
                // The beam is between lines, and will be for about 6 microseconds.
                pc.outb(DAC_WRITE_INDEX, 0);
                colour
                    .into_iter()
                    .for_each(|component| pc.outb(DAC_DATA, component));
                // Wait for the line to begin, and then for it to end.
                while pc.inb(INPUT_STATUS_1)? & DISPLAY_IDLE != 0 {}
                while pc.inb(INPUT_STATUS_1)? & DISPLAY_IDLE == 0 {}
            }
        }
        Ok(())
    })
}

/// The colour of each scan line.
fn bars(frame: u32) -> [[u8; 3]; SCAN_LINES] {
    let mut lines = [[0; 3]; SCAN_LINES];
    for (tint, bar) in TINTS.iter().zip(0..) {
        let top = 180.0 + 170.0 * (f64::from(frame + 15 * bar) / 45.0).sin();
        for (line, colour) in lines[top as usize..][..BAR_LINES].iter_mut().enumerate() {
            let light = (line as f64 * std::f64::consts::PI / BAR_LINES as f64).sin();
            *colour = tint
                .map(|quarters| (f64::from(quarters) * 11.0 * light + 19.0 * light.powi(12)) as u8);
        }
    }
    lines
}
