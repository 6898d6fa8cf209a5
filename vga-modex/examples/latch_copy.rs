//! Latch copies: one read and one write move four pixels, without the CPU seeing any of them.
//!
//! Two tiles are drawn once below the screen, and copied from there to make a maze.

use std::process::ExitCode;

use vga_modex::Machine;
use vga_modex::pc::Unchained;
use vga_modex::vga::port::{GRAPHICS_INDEX, SEQUENCER_INDEX};
use vga_modex::vga::{graphics, sequencer};

const VIDEO_MEMORY: u32 = 0xA_0000;
const ROW_BYTES: u32 = 80;
const TILE_SIZE: u32 = 16;
const TILE_BYTES: u32 = TILE_SIZE / 4;
/// A few rows below the 240 that the screen shows.
const TILE_STORE: u32 = VIDEO_MEMORY + ROW_BYTES * 248;

fn main() -> ExitCode {
    vga_modex::run("Latch copies", |mut pc| {
        pc.set_unchained_mode(Unchained::X320x240);
        draw_tiles(&mut pc);

        // In write mode 1 a write stores the four latches, whatever byte the CPU offers.
        pc.set_register(SEQUENCER_INDEX, sequencer::MAP_MASK, sequencer::ALL_PLANES);
        pc.set_register(
            GRAPHICS_INDEX,
            graphics::MODE,
            graphics::SHIFT_256 | graphics::WRITE_LATCHES,
        );
        let mut random = fastrand::Rng::with_seed(1994);
        for cell in (0..20 * 15).cycle() {
            let screen = VIDEO_MEMORY + cell / 20 * TILE_SIZE * ROW_BYTES + cell % 20 * TILE_BYTES;
            copy_tile(&mut pc, TILE_STORE + random.u32(0..2) * TILE_BYTES, screen);
            if cell % 4 == 0 {
                pc.wait_retrace()?;
            }
            if pc.poll_key()?.is_some() {
                break;
            }
        }
        Ok(())
    })
}

fn copy_tile(pc: &mut Machine, from: u32, to: u32) {
    for offset in
        (0..TILE_SIZE).flat_map(|row| (0..TILE_BYTES).map(move |column| row * ROW_BYTES + column))
    {
        pc.peek(from + offset); // loads all four latches
        pc.poke(to + offset, 0); // stores them
    }
}

/// Each tile is two quarter circles, and the second tile mirrors the first.
fn draw_tiles(pc: &mut Machine) {
    for y in 0..TILE_SIZE {
        for x in 0..2 * TILE_SIZE {
            let (across, down) = (
                f64::from(x.min(2 * TILE_SIZE - 1 - x)) + 0.5,
                f64::from(y) + 0.5,
            );
            let off_pipe = (across.hypot(down).min((16.0 - across).hypot(16.0 - down)) - 8.0).abs();
            let colour = [92, 68, 43, 42, 114]
                .get((off_pipe * 1.5) as usize)
                .copied()
                .unwrap_or(199);
            pc.set_register(SEQUENCER_INDEX, sequencer::MAP_MASK, 1 << (x % 4));
            pc.poke(TILE_STORE + ROW_BYTES * y + x / 4, colour);
        }
    }
}
