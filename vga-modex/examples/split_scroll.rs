//! Smooth scrolling above a split screen: nothing is redrawn, and three registers change a frame.

use std::f64::consts::TAU;
use std::process::ExitCode;

use vga_modex::Machine;
use vga_modex::pc::Unchained;
use vga_modex::vga::port::{CRTC_INDEX, SEQUENCER_INDEX};
use vga_modex::vga::{Rgb, Unit, attribute, crtc, sequencer};

const VIDEO_MEMORY: u32 = 0xA_0000;
/// Twice the screen's width. The landscape repeats after 320 pixels, so the scroll can start over.
const WIDTH: u32 = 640;
const ROW_BYTES: u32 = WIDTH / 4;
/// The panel must be at address 0, because that is where the picture restarts below the split.
const PANEL_ROWS: u32 = 24;
const LANDSCAPE_ROWS: u32 = 240 - PANEL_ROWS;

fn main() -> ExitCode {
    vga_modex::run("Scrolling with a split screen", |mut pc| {
        pc.set_unchained_mode(Unchained::X320x240);
        pc.set_register(CRTC_INDEX, crtc::OFFSET, (ROW_BYTES / 2) as u8);
        draw_landscape(&mut pc);
        pc.move_cursor(4, 1);
        pc.print("This panel is at address 0000h.");

        // Each row is two scan lines. The compare value has ten bits, kept in three registers:
        // the mode set left bit 8 at 1, as we need it, and bit 9 must go.
        let last_line = 2 * LANDSCAPE_ROWS - 1;
        pc.set_register(CRTC_INDEX, crtc::LINE_COMPARE, last_line as u8);
        let scan_line = pc.vga().register(Unit::Crtc, crtc::MAXIMUM_SCAN_LINE);
        pc.set_register(
            CRTC_INDEX,
            crtc::MAXIMUM_SCAN_LINE,
            scan_line & !crtc::COMPARE_9,
        );
        pc.set_attribute(
            attribute::MODE_CONTROL,
            attribute::GRAPHICS | attribute::EIGHT_BIT | attribute::PAN_TOP_ONLY,
        );

        for x in (0..WIDTH / 2).cycle() {
            // The start address moves four pixels at a time, and counts from the next retrace.
            let [high, low] = ((PANEL_ROWS * ROW_BYTES + x / 4) as u16).to_be_bytes();
            pc.set_register(CRTC_INDEX, crtc::START_ADDRESS_HIGH, high);
            pc.set_register(CRTC_INDEX, crtc::START_ADDRESS_LOW, low);
            pc.wait_retrace()?;
            // Panning supplies the other 0 to 3, and counts at once, so it is written after the wait.
            pc.set_attribute(attribute::PEL_PANNING, 2 * (x % 4) as u8);
            if pc.poll_key()?.is_some() {
                break;
            }
        }
        Ok(())
    })
}

fn draw_landscape(pc: &mut Machine) {
    const SKY: u8 = 64;
    const HILLS: u8 = 128;
    let sky: Vec<Rgb> = (0..64)
        .map(|step| Rgb([16 + step * 3 / 4, 10 + step / 2, 36 - step / 4]))
        .collect();
    pc.set_dacs(SKY, &sky);
    pc.set_dacs(
        HILLS,
        &[Rgb([30, 17, 30]), Rgb([19, 11, 24]), Rgb([10, 6, 16])],
    );
    for x in 0..WIDTH {
        let wave = |cycles: f64| {
            (f64::from(x) * TAU * cycles / f64::from(WIDTH / 2) + cycles * cycles).sin()
        };
        let ridges = [
            125.0 - 40.0 * wave(1.5).abs() + 9.0 * wave(7.0) + 3.0 * wave(19.0),
            145.0 + 14.0 * wave(2.0) + 5.0 * wave(9.0),
            182.0 + 10.0 * wave(1.0) + 4.0 * wave(5.0) - 6.0 * wave(20.0).abs(),
        ];
        pc.set_register(SEQUENCER_INDEX, sequencer::MAP_MASK, 1 << (x % 4));
        for y in 0..LANDSCAPE_ROWS {
            let hill = ridges.iter().rposition(|&ridge| f64::from(y) > ridge);
            let colour = hill.map_or(SKY + (y / 2).min(63) as u8, |hill| HILLS + hill as u8);
            pc.poke(VIDEO_MEMORY + ROW_BYTES * (PANEL_ROWS + y) + x / 4, colour);
        }
    }
}
