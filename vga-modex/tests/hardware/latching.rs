//! When the registers that scroll take effect.

use vga_modex::vga::attribute::PEL_PANNING;

use super::*;

fn next_marker_x(pc: &mut Machine, y: usize) -> Option<usize> {
    pc.wait_retrace().unwrap();
    pc.vga()
        .frame()
        .rows()
        .nth(y)
        .unwrap()
        .iter()
        .position(|&pixel| pixel != 0)
}

fn with_marker_column(x: u32) -> Machine {
    let mut pc = unchained();
    (0..200).for_each(|y| plot(&mut pc, x, y, 15));
    pc
}

#[test]
fn a_start_address_written_mid_frame_shows_in_the_next_frame() {
    let mut pc = with_marker_column(100);
    wait_until_after_line(&mut pc, 50);
    set_start_address(&mut pc, 5);
    assert_eq!(next_marker_x(&mut pc, 150), Some(100));
    assert_eq!(next_marker_x(&mut pc, 150), Some(80));
}

#[test]
fn a_start_address_written_during_retrace_misses_the_frame_that_follows() {
    let mut pc = with_marker_column(100);
    pc.wait_retrace().unwrap();
    set_start_address(&mut pc, 5);
    assert_eq!(next_marker_x(&mut pc, 0), Some(100));
    assert_eq!(next_marker_x(&mut pc, 0), Some(80));
}

#[test]
fn panning_written_during_retrace_shows_in_the_frame_that_follows() {
    let mut pc = with_marker_column(100);
    pc.wait_retrace().unwrap();
    pc.set_attribute(PEL_PANNING, 6);
    assert_eq!(next_marker_x(&mut pc, 0), Some(97));
}

#[test]
fn panning_written_mid_frame_moves_only_the_lines_below() {
    let mut pc = with_marker_column(100);
    wait_until_after_line(&mut pc, 99);
    pc.set_attribute(PEL_PANNING, 2);
    pc.wait_retrace().unwrap();
    assert_eq!(
        [(100, 49), (99, 50)].map(|(x, y)| pc.vga().frame().pixel(x, y)),
        [15, 15]
    );
}

#[test]
fn a_scroll_of_one_pixel_a_frame_moves_one_pixel_a_frame() {
    let mut pc = with_marker_column(100);
    let mut seen = Vec::new();
    for x in 0..=40_u8 {
        set_start_address(&mut pc, u16::from(x / 4));
        seen.extend(next_marker_x(&mut pc, 0));
        pc.set_attribute(PEL_PANNING, x % 4 * 2);
    }
    assert_eq!(seen[1..], (61..=100).rev().collect::<Vec<_>>());
}

#[test]
fn byte_panning_adds_to_the_start_address() {
    let mut pc = with_marker_column(100);
    pc.set_register(CRTC_INDEX, crtc::PRESET_ROW_SCAN, 0x40);
    assert_eq!(next_marker_x(&mut pc, 0), Some(92));
}

#[test]
fn the_line_compare_is_read_as_the_beam_passes() {
    let mut pc = unchained();
    plot(&mut pc, 7, 0, 15);
    pc.outw(0x3D4, 0x0109);
    wait_until_after_line(&mut pc, 250);
    pc.outw(0x3D4, 0x2B18); // 12Bh = 299
    assert_eq!(next_marker_x(&mut pc, 150), Some(7));
}

#[test]
fn line_compare_has_ten_bits_in_three_registers() {
    let mut pc = unchained();
    plot(&mut pc, 0, 0, 9);
    set_start_address(&mut pc, 0x4000);
    for (scan_line, row) in [(100, Some(50)), (300, Some(150)), (612, None)] {
        pc.split_screen_at(scan_line);
        let mut rows = pc.vga_mut().scan_now().rows();
        assert_eq!(rows.position(|pixels| pixels[0] == 9), row);
    }
}
