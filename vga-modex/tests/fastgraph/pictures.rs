//! PCX files.

use vga_modex::fastgraph::{Mode, PcxModeError, PcxOptions, Point, Rect, ShowPcxError};
use vga_modex::pcx::{self, Picture, Pixels};
use vga_modex::vga::Rgb;

use crate::{Outcome, corner, extent, mode_20, sketch, start};

/// A picture of colour 1, which is (7, 128, 255), whose header puts it at (6, 8).
fn file(width: u16, height: u16) -> Vec<u8> {
    let indices = vec![1; usize::from(width) * usize::from(height)];
    let pixels = Pixels::Indexed {
        indices,
        palette: vec![[0; 3], [7, 128, 255]],
    };
    pcx::encode(&Picture {
        width,
        height,
        origin: (6, 8),
        pixels,
    })
    .unwrap()
}

#[test]
fn the_options_choose_the_position_and_the_palette() -> Outcome {
    let (own, default) = (Rgb([1, 32, 63]), Rgb([0, 0, 42]));
    for (flag, top_left, colour) in [(false, (6, 8), own), (true, (21, 30), default)] {
        let mut fg = start(Mode::Linear320x200);
        fg.move_to((21, 30));
        fg.set_clip(Rect::new(100, 101, 100, 101));
        fg.show_pcx(
            &file(5, 3),
            PcxOptions {
                keep_palette: flag,
                at_cursor: flag,
            },
        )?;
        assert_eq!(
            (extent(&mut fg), fg.rgb(1)?),
            (Rect::with_size(top_left, 5, 3), colour)
        );
        assert_eq!(fg.position(), Point::new(21, 30));
    }
    Ok(())
}

#[test]
fn mode_x_rounds_the_left_edge_down() -> Outcome {
    let mut fg = mode_20();
    fg.show_pcx(&file(8, 3), PcxOptions::default())?;
    assert_eq!(extent(&mut fg), Rect::with_size((4, 8), 8, 3));
    Ok(())
}

#[test]
fn a_large_picture_is_cut_and_a_small_one_runs_on() -> Outcome {
    let at_cursor = PcxOptions {
        at_cursor: true,
        ..PcxOptions::default()
    };
    let mut fg = mode_20();
    fg.show_pcx(&file(400, 300), at_cursor)?;
    assert_eq!(
        fg.machine()
            .vga()
            .memory()
            .iter()
            .rposition(|&pixel| pixel == 1),
        Some(63_999)
    );
    fg.erase();
    fg.move_to((316, 0));
    fg.show_pcx(&file(6, 1), at_cursor)?;
    assert_eq!(corner(&mut fg, 3, 2), ["...", "11."]);
    Ok(())
}

#[test]
fn a_picture_has_its_colours_in_a_16_colour_mode() -> Outcome {
    let mut fg = start(Mode::Ega640x350);
    fg.show_pcx(&file(5, 3), PcxOptions::default())?;
    assert_eq!(
        fg.machine_mut().vga_mut().scan_now().colour(6, 8),
        Rgb([1, 32, 63])
    );
    Ok(())
}

#[test]
fn a_bad_file_changes_nothing() -> Outcome {
    let mut fg = mode_20();
    let true_colour = pcx::encode(&Picture {
        width: 1,
        height: 1,
        origin: (0, 0),
        pixels: Pixels::Rgb(vec![[9; 3]]),
    })?;
    let mut show = |file: &[u8]| fg.show_pcx(file, PcxOptions::default());
    assert!(matches!(show(b"GIF89a"), Err(ShowPcxError::Pcx(_))));
    assert!(matches!(
        show(&file(50, 50)[..140]),
        Err(ShowPcxError::Pcx(_))
    ));
    assert!(matches!(show(&true_colour), Err(ShowPcxError::TrueColour)));
    assert!(extent(&mut fg).is_empty());
    assert_eq!(Mode::for_pcx(&true_colour), Err(PcxModeError::NoMode));
    Ok(())
}

#[test]
fn a_saved_region_has_its_origin_and_four_times_the_dacs_values() -> Outcome {
    let mut fg = mode_20();
    sketch(&mut fg, &["9999", "91.3"]);
    fg.set_rgb(1, Rgb([1, 32, 63]));
    let picture = pcx::decode(&fg.make_pcx(Rect::new(1, 3, 1, 1)).unwrap())?;
    let Pixels::Indexed { indices, palette } = picture.pixels else {
        panic!("not indexed")
    };
    assert_eq!(
        (picture.origin, indices, palette[1]),
        ((1, 1), vec![1, 0, 3], [4, 128, 252])
    );
    assert_eq!(fg.make_pcx(Rect::new(400, 500, 0, 9)), None);
    Ok(())
}

#[test]
fn a_header_names_the_smallest_mode_that_shows_the_picture() {
    let mode_for = |width, height| Mode::for_pcx(&file(width, height)[..128]);
    assert_eq!(mode_for(320, 200), Ok(Mode::Linear320x200));
    assert_eq!(mode_for(100, 201), Ok(Mode::X320x240));
    assert_eq!(mode_for(640, 480), Ok(Mode::X320x480));
    assert_eq!(Mode::for_pcx(&[0; 128]), Err(PcxModeError::NotPcx));
}
