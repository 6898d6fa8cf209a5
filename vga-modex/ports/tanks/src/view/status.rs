//! The bar below the split. It has no second page, so it is redrawn during retrace.

use vga_modex::fastgraph::{Fastgraph, Image, Rect};

use super::lettering::{Ink, OUTLINE, letter};
use super::{BAR_HEIGHT, WIDTH};
use crate::sim::{FULL_HEALTH, RELOAD_TICKS, World};

pub const PLAYER_NAMES: [&str; 2] = ["BLUE", "RED"];

/// The left edge of each player's gauges.
const GAUGE_LEFTS: [i32; 2] = [10, 202];
const GAUGE_WIDTH: i32 = 108;
const EMPTY: u8 = 5;

fn fill(fg: &mut Fastgraph, area: Rect, colour: u8) {
    fg.set_colour(colour);
    fg.rect(area);
}

fn centre(fg: &mut Fastgraph, (x, bottom): (i32, i32), image: &Image) {
    fg.move_to((x - image.width() as i32 / 2, bottom));
    fg.draw_image(image);
}

pub fn draw_advice(fg: &mut Fastgraph, lines: [&str; 2]) {
    fill(fg, Rect::with_size((0, 0), WIDTH, BAR_HEIGHT), OUTLINE);
    fill(fg, Rect::with_size((0, 0), WIDTH, 1), EMPTY);
    for ((line, bottom), ink) in lines.into_iter().zip([15, 27]).zip([Ink::WHITE, Ink::GREY]) {
        // Text is not clipped, and a long host name must not spill into the pages.
        let line: String = line.chars().take(WIDTH as usize / 8 - 1).collect();
        centre(fg, (WIDTH / 2, bottom), &letter(&line, 1, ink));
    }
}

pub fn draw(fg: &mut Fastgraph, panel: &Image, world: &World, names: [&str; 2]) {
    fg.move_to((0, BAR_HEIGHT - 1));
    fg.put_image(panel);
    for (player, left) in GAUGE_LEFTS.into_iter().enumerate() {
        let ink = Ink::PLAYERS[player];
        centre(
            fg,
            (left + GAUGE_WIDTH / 2, 15),
            &letter(names[player], 1, ink),
        );
        // The font's slashed zero fills up when it is outlined.
        let score = world.score[player].to_string().replace('0', "O");
        centre(
            fg,
            (WIDTH / 2 + [-15, 17][player], 26),
            &letter(&score, 2, ink),
        );

        let plate_width = GAUGE_WIDTH / i32::from(FULL_HEALTH);
        for plate in 0..FULL_HEALTH {
            for (row, colour) in (17..).zip(&ink.0[..6]) {
                let area = Rect::with_size(
                    (left + i32::from(plate) * plate_width, row),
                    plate_width - 1,
                    1,
                );
                fill(
                    fg,
                    area,
                    if plate < world.sprites[player].health {
                        *colour
                    } else {
                        EMPTY
                    },
                );
            }
        }
        let loaded = (GAUGE_WIDTH - 1) * i32::from(RELOAD_TICKS - world.tanks[player].reload)
            / i32::from(RELOAD_TICKS);
        fill(
            fg,
            Rect::with_size((left, 24), loaded, 2),
            Ink::GOLD.0[if world.tanks[player].reload == 0 {
                2
            } else {
                6
            }],
        );
    }
    centre(fg, (WIDTH / 2 + 1, 21), &letter(":", 1, Ink::GREY));
}
