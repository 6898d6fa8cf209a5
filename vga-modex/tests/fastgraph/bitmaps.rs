//! Bitmaps by their top-left pixel, page flips and whole palettes, in each kind of mode.

use vga_modex::fastgraph::{Mode, Rect};
use vga_modex::picture::Bitmap;
use vga_modex::vga::Rgb;

use super::{Outcome, start};

const MODES: [Mode; 4] = [
    Mode::X320x240,
    Mode::Linear320x200,
    Mode::Ega320x200,
    Mode::Vga640x480,
];

#[test]
fn a_bitmap_has_a_byte_a_pixel_and_is_clipped_in_every_mode() {
    let sprite = Bitmap::new(3, 2, vec![1, 0, 3, 4, 5, 6]);
    for (mode, through_ports) in MODES.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut fg = start(mode);
        fg.machine_mut().force_ports(through_ports);
        fg.set_colour(9);
        fg.fill_page();
        fg.draw_bitmap(&sprite, (-1, 0));
        fg.draw_bitmap_mirrored(&sprite, (2, 0));
        fg.put_bitmap(&sprite, (5, 0));
        fg.draw_bitmap(&sprite, (i32::MAX, i32::MIN));
        let rows = [
            [0, 9, 3, 3, 9, 1, 1, 0, 3],
            [0, 5, 6, 6, 5, 4, 4, 5, 6],
            [0, 9, 9, 9, 9, 9, 9, 9, 9],
        ];
        let found = fg.get_bitmap(Rect::with_size((-1, 0), 9, 3));
        assert_eq!(found.pixels(), rows.as_flattened(), "{mode:?}");
    }
}

#[test]
fn a_flip_takes_one_retrace_and_hides_the_next_frame_if_there_is_room() -> Outcome {
    for mode in MODES {
        let mut fg = start(mode);
        fg.flip()?;
        for colour in 1..5 {
            fg.set_colour(colour);
            fg.fill_page();
            let shown = fg.machine_mut().vga_mut().scan_now().pixel(5, 5);
            assert_eq!(shown == colour, mode == Mode::Vga640x480, "{mode:?}");
            let retraces = fg.machine().vga().retrace_count();
            fg.flip()?;
            assert_eq!(fg.machine().vga().retrace_count(), retraces + 1, "{mode:?}");
            assert_eq!(fg.machine_mut().vga_mut().scan_now().pixel(5, 5), colour);
        }
    }
    Ok(())
}

#[test]
fn a_flip_never_tears_and_always_waits() -> Outcome {
    for mode in [Mode::X320x200, Mode::Linear320x200, Mode::Text80x25] {
        let mut fg = start(mode);
        fg.set_wait_retrace(false);
        fg.flip()?;
        let retraces = fg.machine().vga().retrace_count();
        for colour in 1..5 {
            fg.set_colour(colour);
            fg.fill_page();
            fg.machine_mut()
                .delay(std::time::Duration::from_millis(7))?;
            fg.flip()?;
            let frame = fg.machine().vga().frame();
            assert_eq!(frame.pixel(99, 0), frame.pixel(99, 192), "{mode:?}");
        }
        assert_eq!(fg.machine().vga().retrace_count(), retraces + 4, "{mode:?}");
    }
    Ok(())
}

#[test]
fn a_fade_takes_its_retraces_and_passes_through_the_colours_between() -> Outcome {
    for mode in MODES {
        let mut fg = start(mode);
        // In 16 colours the BIOS shows this one through another DAC entry.
        fg.set_colour(14);
        fg.fill_page();
        let mut pc = fg.into_inner();
        let (yellow, retraces) = (
            pc.vga_mut().scan_now().colour(0, 0),
            pc.vga().retrace_count(),
        );
        assert_eq!(pc.palette()[14], yellow);
        pc.fade_to(&[Rgb([3, 23, 61]); 16], 4)?;
        assert_eq!(pc.vga().retrace_count(), retraces + 4);
        assert_eq!(pc.vga().frame().colour(0, 0), Rgb([18, 33, 51]), "{mode:?}");
        assert_eq!(pc.vga_mut().scan_now().colour(0, 0), Rgb([3, 23, 61]));
        pc.fade_to_black(0)?;
        assert_eq!(pc.vga().retrace_count(), retraces + 4);
        assert_eq!(pc.vga_mut().scan_now().colour(0, 0), Rgb([0; 3]));
    }
    Ok(())
}
