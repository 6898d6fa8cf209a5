//! Everything that is drawn.

mod art;
pub mod board;
pub mod pages;
mod palette;
mod planar;

use vga_modex::Machine;

use board::BANNER_TOP;
use palette::{BLACK, STONE, WHITE, YELLOW};
use planar::{HEIGHT, WIDTH};

const BANNER_TEXT_TOP: i32 = BANNER_TOP + 7;

/// Stone with a lit top edge and a shaded bottom one.
fn bevelled_bar(pc: &mut Machine, [left, top, width, height]: [i32; 4]) {
    planar::fill(pc, [left, top, width, height], STONE[1]);
    planar::fill(pc, [left, top, width, 2], STONE[3]);
    planar::fill(pc, [left, top + height - 2, width, 2], STONE[0]);
}

/// A framed black panel across the middle of the screen.
fn panel(pc: &mut Machine, top: i32, width: i32, height: i32) {
    let left = (WIDTH - width) / 2;
    bevelled_bar(pc, [left - 8, top - 8, width + 16, height + 16]);
    planar::fill(pc, [left, top, width, height], BLACK);
}

fn centred_left(scale: i32, text: &str) -> i32 {
    (WIDTH - scale * planar::FONT.width(text) as i32) / 2
}

fn centred_text(pc: &mut Machine, y: i32, scale: i32, colour: u8, text: &str) {
    planar::text(pc, centred_left(scale, text), y, scale, colour, text);
}

/// A message in the line under the board, where it covers nothing.
pub fn banner(pc: &mut Machine, headline: &str, detail: &str) {
    bevelled_bar(pc, [0, BANNER_TOP, WIDTH, HEIGHT - BANNER_TOP]);
    // The whole line in white, and then its headline again in yellow.
    let line = format!("{headline}  {detail}");
    let left = centred_left(2, &line);
    planar::text(pc, left + 2, BANNER_TEXT_TOP + 2, 2, BLACK, &line);
    planar::text(pc, left, BANNER_TEXT_TOP, 2, WHITE, &line);
    planar::text(pc, left, BANNER_TEXT_TOP, 2, YELLOW, headline);
}

/// Replaces the banner with a line that does not draw the eye.
pub fn hint(pc: &mut Machine, text: &str) {
    planar::fill(pc, [0, BANNER_TOP, WIDTH, HEIGHT - BANNER_TOP], BLACK);
    centred_text(pc, BANNER_TEXT_TOP, 2, STONE[1], text);
}
