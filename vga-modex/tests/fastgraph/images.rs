//! Bitmaps and pixel runs.

use vga_modex::fastgraph::{Fastgraph, Image, Point, Rect};

use crate::{corner, mode_20, sketch};

/// What a routine makes of a 3x2 sprite on colour 9, with the clip region cutting off column 1.
fn drawn_by(draw: fn(&mut Fastgraph, &Image)) -> Vec<String> {
    let mut fg = mode_20();
    sketch(&mut fg, &["99999"; 3]);
    fg.set_clip(Rect::new(2, 9, 0, 9));
    fg.move_to((1, 2));
    draw(
        &mut fg,
        &Image::bottom_up(vec![1, 2, 3, 4, 0, 6], 3, 2).unwrap(),
    );
    assert_eq!(fg.position(), Point::new(1, 2), "the cursor stays");
    corner(&mut fg, 5, 3)
}

#[test]
fn images_stand_on_the_cursor_with_their_first_row_lowest() {
    assert_eq!(drawn_by(Fastgraph::put_image), ["99999", "94.69", "91239"]);
    assert_eq!(drawn_by(Fastgraph::draw_image), ["99999", "94969", "91239"]);
    assert_eq!(drawn_by(Fastgraph::clip_image), ["99999", "99969", "99239"]);
}

#[test]
fn a_mirrored_image_covers_the_same_rectangle() {
    assert_eq!(
        drawn_by(Fastgraph::reverse_image),
        ["99999", "96949", "93219"]
    );
    assert_eq!(drawn_by(Fastgraph::flip_image), ["99999", "99949", "99219"]);
    assert_eq!(
        drawn_by(|fg, image| fg.draw_image(&image.mirrored())),
        drawn_by(Fastgraph::reverse_image)
    );
}

#[test]
fn an_image_is_read_into_the_callers_own_bytes() {
    let mut fg = mode_20();
    sketch(&mut fg, &["9123", "9456"]);
    let mut bytes = [0; 7];
    fg.move_to((1, 1));
    fg.get_image(&mut Image::bottom_up(&mut bytes[..], 3, 2).unwrap());
    assert_eq!(bytes, [4, 5, 6, 1, 2, 3, 0]);
}

#[test]
fn an_image_needs_enough_bytes() {
    let error = Image::top_down([0; 5], 3, 2).unwrap_err();
    assert_eq!(error.to_string(), "5 bytes are too few for a 3x2 image");
    assert!(Image::bottom_up([0; 5], usize::MAX, 2).is_err());
}

#[test]
fn a_one_bit_image_is_drawn_and_read_in_the_current_colour() {
    let mut fg = mode_20();
    sketch(&mut fg, &["222222222"; 2]);
    let map = Image::bottom_up(vec![0b1100_0001, 0b0010_0000], 1, 2).unwrap();
    fg.move_to((1, 1));
    fg.draw_map(&map);
    assert_eq!(corner(&mut fg, 9, 2), ["222122222", "211222221"]);
    let mut read = Image::blank(1, 2);
    fg.get_map(&mut read);
    assert_eq!(read, map);
}

#[test]
fn runs_go_upwards_across_rows_and_draw_colour_0() {
    let displays: [fn(&mut Fastgraph); 2] = [
        |fg| fg.display(&[2, 4, 7, 0, 0, 1, 3, 2, 4, 1], 3),
        |fg| fg.display_packed(&[0x27, 4, 0, 0x03, 1, 2, 0x45, 1, 9], 5, 3),
    ];
    for display in displays {
        let mut fg = mode_20();
        sketch(&mut fg, &["9999"; 3]);
        fg.move_to((1, 2));
        display(&mut fg);
        assert_eq!(corner(&mut fg, 4, 3), ["9349", "92.3", "9222"]);
        assert_eq!((fg.colour(), fg.position()), (1, Point::new(1, 2)));
    }
}
