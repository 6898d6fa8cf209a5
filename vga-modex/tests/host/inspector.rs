//! What the inspector is told, and what it shows.

use vga_modex::host::{Inspector, MemoryView, Script};
use vga_modex::pc::Unchained;
use vga_modex::vga::{Rgb, Unit, crtc, port};

use super::*;

#[test]
fn the_log_names_each_write_of_the_last_frame_with_its_scan_line() {
    let mut pc = showing(
        Script::parse("test", "wait 1000").unwrap().into_machine(),
        |_, _| 0,
    );
    pc.set_inspected(true);
    while pc.beam_position().line != 123 {
        pc.inb(port::INPUT_STATUS_1).unwrap();
    }
    pc.set_register(port::CRTC_INDEX, crtc::OFFSET, 44);
    pc.wait_retrace().unwrap();
    let write = pc.activity().writes[1];
    assert_eq!(
        (write.beam.line, write.register, write.value),
        (123, Some((Unit::Crtc, crtc::OFFSET)), 44)
    );
    pc.wait_retrace().unwrap();
    assert_eq!(pc.activity().write_count, 0);
}

#[test]
fn the_memory_panel_shows_what_is_off_screen_and_each_plane_alone() {
    let mut pc = Machine::headless();
    pc.set_unchained_mode(Unchained::X320x200);
    pc.set_dacs(200, &[Rgb([1, 2, 3])]);
    let count = |pc: &Machine, view| {
        Inspector::new(view)
            .draw(pc, "")
            .iter()
            .filter(|&&pixel| pixel == 0x04_080C)
            .count()
    };
    let in_palette = count(&pc, MemoryView::Picture);

    pc.outw(port::SEQUENCER_INDEX, 0x0402);
    (0xA_8000..0xA_9000).for_each(|address| pc.poke(address, 200));
    assert!(count(&pc, MemoryView::Picture) > in_palette + 2000);
    assert!(count(&pc, MemoryView::Plane(2)) > in_palette + 8000);
    assert_eq!(count(&pc, MemoryView::Plane(1)), in_palette);
}
