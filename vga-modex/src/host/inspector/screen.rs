//! The picture within the whole frame, with the beam and what happened where.

use super::canvas::{Column, ink};
use crate::Machine;
use crate::host::scaler::dim;
use crate::pc::PIT_HZ;
use crate::vga::Layout;

const PICTURE_WIDTH: i32 = 320;
const FRAME_HEIGHT: i32 = 263;
/// The brightness, in 256ths, of the lines that the beam has yet to draw again.
const AFTERGLOW: u32 = 80;

pub(super) fn draw(column: &mut Column, pc: &Machine) {
    column.heading("The beam");
    draw_frame(column, pc);
    let (vga, timing, beam) = (pc.vga(), pc.vga().timing(), pc.beam_position());
    let (width, height) = vga.screen_size();
    let kind = match vga.layout() {
        Layout::Text => "text",
        Layout::Planar => "16 colours",
        Layout::Interleaved => "4 colours",
        Layout::Packed if vga.is_chained() => "256 chained",
        Layout::Packed => "256 unchained",
    };
    let place = match beam.line {
        _ if vga.in_retrace() => "retrace",
        line if line < timing.display_lines => "picture",
        _ => "blank",
    };
    let divisor = if pc.timer_divisor() == 0 {
        0x1_0000
    } else {
        u32::from(pc.timer_divisor())
    };
    let facts = [
        (
            "mode   ",
            format!(
                "{width}x{height} {kind}, {:.2} Hz",
                vga.frame_period().as_secs_f64().recip()
            ),
            ink::TEXT,
        ),
        (
            "beam   ",
            format!("line {} of {}, {place}", beam.line, timing.total_lines),
            ink::BEAM,
        ),
        (
            "timer  ",
            format!(
                "{:.2} Hz, {} IRQs this frame",
                f64::from(PIT_HZ) / f64::from(divisor),
                pc.activity().interrupts.len()
            ),
            ink::INTERRUPT,
        ),
        (
            "time   ",
            format!(
                "{:.3} s, frame {}",
                pc.now().as_secs_f64(),
                vga.retrace_count()
            ),
            ink::TEXT,
        ),
    ];
    for (label, fact, colour) in facts {
        column.line(&[(label, colour), (&fact, ink::VALUE)]);
    }
}

/// Every scan line of the frame, blank ones too. Ticks beside it mark port writes and interrupts.
fn draw_frame(column: &mut Column, pc: &Machine) {
    let (vga, timing) = (pc.vga(), pc.vga().timing());
    let (left, top) = (column.left, column.take(FRAME_HEIGHT + 4));
    let fresh = vga.unfinished_frame();
    for y in 0..FRAME_HEIGHT {
        let line = y as usize * timing.total_lines / FRAME_HEIGHT as usize;
        let (frame, brightness) = match fresh {
            Some(frame) if line < frame.scan_lines().len() => (frame, 256),
            Some(_) => (vga.frame(), AFTERGLOW),
            None => (vga.frame(), 256),
        };
        let scan_line = (line < frame.scan_lines().len()).then(|| frame.scan_line(line));
        column
            .canvas
            .paint([left, top + y, PICTURE_WIDTH, 1], |x, _| match scan_line {
                Some(line) => dim(
                    line.colours
                        [usize::from(line.pixels[x * line.pixels.len() / PICTURE_WIDTH as usize])],
                    brightness,
                ),
                None => ink::PANEL,
            });
    }
    let y_of = |line: usize| {
        top + (line.min(timing.total_lines - 1) * FRAME_HEIGHT as usize / timing.total_lines) as i32
    };
    for write in &pc.activity().writes {
        column.canvas.fill(
            [left + PICTURE_WIDTH + 2, y_of(write.beam.line), 6, 1],
            ink::FIELD,
        );
    }
    for (beam, _) in &pc.activity().interrupts {
        column.canvas.fill(
            [left + PICTURE_WIDTH + 10, y_of(beam.line), 6, 1],
            ink::INTERRUPT,
        );
    }
    column.canvas.fill(
        [left, y_of(pc.beam_position().line), PICTURE_WIDTH, 1],
        ink::BEAM,
    );
}
