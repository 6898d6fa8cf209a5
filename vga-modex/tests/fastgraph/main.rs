//! The drawing API: Fastgraph's documented and measured behaviour, its two back ends,
//! and arguments that make no sense.

mod any_mode;
mod back_ends;
mod bitmaps;
mod copies;
mod images;
mod input;
mod loops;
mod model;
mod modes;
mod original;
mod pictures;
mod shapes;
mod speaker;
mod wild;
mod world;

use test_support::fuzz_rounds as rounds;
use vga_modex::Machine;
use vga_modex::fastgraph::{Fastgraph, Image, Mode, Rect};
use vga_modex::vga::{Unit, port};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// What a program can learn about the card, besides its memory.
#[derive(Debug, PartialEq)]
struct Observed {
    registers: Vec<u8>,
    latches: [u8; 4],
    time: std::time::Duration,
}

impl Observed {
    fn of(fg: &mut Fastgraph) -> Self {
        let time = fg.machine().now();
        let mut bus = fg.machine_mut().card_bus();
        let ports = [
            port::SEQUENCER_INDEX,
            port::GRAPHICS_INDEX,
            port::MISC_OUTPUT_READ,
        ];
        let mut registers = ports.map(|port| bus.inb(port)).to_vec();
        for unit in [Unit::Sequencer, Unit::Graphics, Unit::Crtc, Unit::Attribute] {
            registers.extend(
                unit.registers()
                    .iter()
                    .map(|info| bus.vga().register(unit, info.index)),
            );
        }
        Self {
            registers,
            latches: bus.vga().latches(),
            time,
        }
    }
}

fn start(mode: Mode) -> Fastgraph {
    let mut fg = Fastgraph::new(Machine::headless());
    fg.set_mode(mode);
    fg
}

/// Mode 20, in which the original was measured, with colour 1 chosen.
fn mode_20() -> Fastgraph {
    let mut fg = start(Mode::X320x200);
    fg.set_colour(1);
    fg
}

fn graphics_modes() -> impl Iterator<Item = Mode> {
    Mode::ALL
        .into_iter()
        .filter(|&mode| mode != Mode::Text80x25)
}

/// The active page's top-left corner as text: a hexadecimal digit a pixel, and `.` for colour 0.
fn corner(fg: &mut Fastgraph, width: i32, height: i32) -> Vec<String> {
    let digit = |colour: u8| match colour {
        0 => '.',
        _ => char::from_digit(colour.into(), 16).unwrap_or('#'),
    };
    (0..height)
        .map(|y| (0..width).map(|x| digit(fg.pixel((x, y)))).collect())
        .collect()
}

/// Draws text like [`corner`]'s, in a 256-colour mode.
fn sketch(fg: &mut Fastgraph, rows: &[&str]) {
    let pixels = rows
        .concat()
        .chars()
        .map(|digit| digit.to_digit(16).unwrap_or(0) as u8)
        .collect::<Vec<_>>();
    fg.move_to((0, rows.len() as i32 - 1));
    fg.put_image(&Image::top_down(pixels, rows[0].len(), rows.len()).unwrap());
}

/// The smallest rectangle round everything on the active page that is not colour 0.
fn extent(fg: &mut Fastgraph) -> Rect {
    let mut found = Rect::new(i32::MAX, i32::MIN, i32::MAX, i32::MIN);
    for y in 0..=fg.max_y() {
        for x in (0..=fg.max_x()).filter(|&x| fg.pixel((x, y)) != 0) {
            found = Rect::new(
                found.min_x.min(x),
                found.max_x.max(x),
                found.min_y.min(y),
                y,
            );
        }
    }
    found
}
