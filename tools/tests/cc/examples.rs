//! The pictures of the three example programs.

use std::fs;

use vga_modex::pc::font::glyph_8x8;

use crate::folder::colour::*;
use crate::folder::{Folder, Picture, capi};

fn example(name: &str) -> Folder {
    let folder = Folder::with(&[]);
    folder.write(name, fs::read(capi().join("examples").join(name)).unwrap());
    let built = folder.cc(&format!("{name} -o game")).exits_with(0);
    assert_eq!(built.messages, "");
    folder
}

#[track_caller]
fn assert_text(picture: &Picture, (left, top): (usize, usize), text: &str) {
    for (column, code) in text.bytes().enumerate() {
        for (y, row) in glyph_8x8(code).into_iter().enumerate() {
            let dots = (0..8).map(|x| picture.at(left + 8 * column + x, top + y) == WHITE);
            assert_eq!(
                dots.fold(0, |bits, dot| bits << 1 | u8::from(dot)),
                row,
                "{text}, column {column}"
            );
        }
    }
}

#[test]
fn fastgraph_in_mode_20() {
    let folder = example("BALLOON.C");
    let script = "wait 300\nscreenshot start.png\ndown left\nwait 2000\nup left\nwait 50\nscreenshot edge.png\npress esc";
    assert_eq!(
        folder.run(script).exits_with(0).output,
        "Landed at -7,100.\n"
    );

    let start = folder.picture("start.png");
    assert_eq!(start.size, (320, 200));
    assert_eq!(start.extent(RED), Some([100, 114, 81, 95]));
    assert_eq!(start.extent(YELLOW), Some([104, 110, 81, 95]));
    assert_eq!(start.at(100, 81), start.at(0, 81), "colour 0 is skipped");
    assert_eq!(
        (start.at(0, 0), start.at(319, 104)),
        ([8, 16, 44], [34, 29, 39])
    );
    assert_eq!(
        (start.at(240, 135), start.at(170, 199)),
        ([63, 58, 36], [6, 20, 10])
    );
    assert_text(&start, (8, 7), "Arrows fly, Esc lands");
    assert_eq!(
        folder.picture("edge.png").extent(RED),
        Some([1, 7, 81, 95]),
        "clipped, and leaving no trail"
    );
}

#[test]
fn mode_13h_through_a_pointer() {
    let folder = example("RIPPLES.C");
    folder
        .run(
            "wait 4000\nscreenshot a.png\nwait 300\nscreenshot b.png\npress space\nscreenshot c.png",
        )
        .exits_with(0);

    let shade = |x: usize, y: usize, phase: i32| {
        let wave = |centre: (f64, f64), length: f64| {
            ((x as f64 - centre.0).hypot(y as f64 - centre.1) / length).sin()
        };
        let index = (64.0 + 31.5 * (wave((100.0, 80.0), 5.0) + wave((220.0, 130.0), 7.0))) as i32;
        let light = ((index + phase) % 128 - 64).abs() * 63 / 64;
        [light * light / 100, 8 + light * 3 / 4, 24 + light * 5 / 8].map(|part| part as u8)
    };
    let phase_of = |picture: &Picture| {
        let fits = |phase: &i32| {
            (0..184).all(|y| (0..320).all(|x| picture.at(x, y) == shade(x, y, *phase)))
        };
        (0..128)
            .step_by(4)
            .find(fits)
            .expect("the water matches the formula")
    };
    let (first, second) = (folder.picture("a.png"), folder.picture("b.png"));
    let ticks = (phase_of(&second) - phase_of(&first)) / 4;
    assert!(matches!(ticks, 5 | 6), "300 ms is 5.5 ticks, not {ticks}");
    assert_eq!(first.at(0, 184), BLACK);
    assert_text(&first, (132, 188), "RIPPLES");
    assert_eq!(folder.picture("c.png").size, (720, 400));
}

#[test]
fn raw_mode_x_with_timer_and_keyboard_handlers() {
    let folder = example("RALLY.C");
    let script = "wait 200\nscreenshot a.png\nwait 1000\nscreenshot b.png\n\
        down right\nwait 400\nup right\nwait 1500\nscreenshot c.png\npress esc";
    assert_eq!(folder.run(script).exits_with(0).output, "Returns: 1\n");

    let [first, second, third] = ["a.png", "b.png", "c.png"].map(|name| folder.picture(name));
    assert_eq!(first.size, (320, 240));
    assert_eq!(
        first.extent(BLUE),
        Some([8, 311, 8, 239]),
        "the latches copied the court"
    );
    assert_eq!(first.extent([21, 21, 63]), Some([15, 311, 119, 120]));
    assert_eq!(first.extent(LIGHT_GREEN), Some([136, 183, 224, 228]));

    let [[x, right, y, bottom], [later_x, ..]] =
        [&first, &second].map(|picture| picture.extent(YELLOW).unwrap());
    assert_eq!((right - x, bottom - y, y), (5, 5, x));
    assert!(
        (71..=75).contains(&(later_x - x)),
        "the timer steps at 72.8 Hz, not {}",
        later_x - x
    );
    let [bat, ..] = third.extent(LIGHT_GREEN).unwrap();
    assert!(
        (54..=62).contains(&(bat - 136)),
        "400 ms at 2 pixels a step, not {}",
        bat - 136
    );

    folder.run(script).exits_with(0);
    assert!(
        folder.picture("c.png").pixels == third.pixels,
        "a scripted run repeats exactly"
    );
}
