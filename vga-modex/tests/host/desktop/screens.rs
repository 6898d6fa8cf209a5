//! Screens of every depth, windows of every size, and an input method that is not running.

use vga_modex::host::{Inspector, Scaler};
use vga_modex::pc::Monitor;

use super::*;

const SCREEN: (usize, usize) = (1280, 960);

/// The server stretches the plain picture, and we stretch the others.
fn monitors() -> [Monitor; 3] {
    let plain = Monitor::default();
    [
        plain,
        Monitor {
            scan_lines: true,
            ..plain
        },
        Monitor {
            border: true,
            ..plain
        },
    ]
}

fn screen_of_depth(depth: u8) -> Desktop {
    Desktop::with_options(["-screen", "0", &format!("1280x960x{depth}")])
}

impl User {
    /// Compares what can be seen of the window with the picture for a window of `size`.
    fn assert_shows_picture(&mut self, size: (usize, usize)) {
        for monitor in monitors() {
            *self.pc().monitor_mut() = monitor;
            self.settle();
            let (shown, mut scaler) = (pixels_of(&self.window), Scaler::default());
            let expected = scaler.scale(self.pc().vga().frame(), size, monitor);
            let wrong = shown
                .iter()
                .zip(expected)
                .find(|(shown, expected)| shown != expected);
            assert_eq!(
                (shown.len(), wrong),
                (expected.len(), None),
                "{size:?}, {monitor:?}"
            );
        }
    }

    /// Opens the inspector at the screen's corner, and gives its window.
    fn open_inspector(&mut self) -> String {
        self.act("key F12");
        self.run_until("the inspector", |user| user.pc().is_inspected());
        let inspector = find_window("inspector");
        self.act(&format!("windowmove {inspector} 0 0"));
        self.settle();
        inspector
    }
}

/// Whether a picture of `width` has the inspector's background, and then its first button.
fn begins_like_the_inspector(pixels: &[u32], width: usize) -> bool {
    [pixels[0], pixels[9 * width + 9]] == [0x14_171F, 0x2C_3447]
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_window_shows_what_the_scaler_makes_at_every_size() {
    on_desktop(|user| {
        for size in [(1, 1), (1000, 720), (128, 400), (960, 800), (1, 700)] {
            user.resize(size);
            user.assert_shows_picture(size);
        }
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_huge_window_gets_a_picture_the_size_of_the_screen() {
    on_desktop(|user| {
        user.act("windowmove WINDOW 0 0");
        user.resize((32_767, 32_767));
        user.assert_shows_picture(SCREEN);

        let inspector = user.open_inspector();
        for size in ["1 1", "32767 32767"] {
            user.act(&format!("windowsize --sync {inspector} {size}"));
            user.settle();
        }
        assert!(begins_like_the_inspector(&pixels_of("root"), SCREEN.0));

        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let mut words = status
            .split_whitespace()
            .skip_while(|&word| word != "VmHWM:");
        let peak_kilobytes: usize = words.nth(1).unwrap().parse().unwrap();
        assert!(peak_kilobytes < 200_000, "{peak_kilobytes} kB");
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_30_bit_screen_gets_the_right_colours() {
    in_child(
        || screen_of_depth(30),
        &[],
        || {
            let mut user = User::focused();
            user.resize((960, 800));
            user.assert_shows_picture((960, 800));
            let inspector = user.open_inspector();
            assert!(begins_like_the_inspector(
                &pixels_of(&inspector),
                Inspector::SIZE.0
            ));
        },
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_server_that_cannot_stretch_gets_the_same_picture() {
    let options = ["-screen", "0", "1280x960x24", "-extension", "RENDER"];
    in_child(
        || Desktop::with_options(options),
        &[],
        || User::open().assert_shows_picture((960, 720)),
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_screen_of_too_few_colours_is_refused_by_its_depth() {
    for depth in [8, 15, 16] {
        in_child(
            || screen_of_depth(depth),
            &[("DEPTH", &depth.to_string())],
            || {
                let error = vga_modex::host::open("Pattern").err().unwrap();
                let depth = std::env::var("DEPTH").unwrap();
                let expected = format!(
                    "cannot open a window: the screen has {depth}-bit colour, and needs true colour \
                 at 32 bits a pixel (start the X server at depth 24)"
                );
                assert_eq!(error.to_string(), expected);
            },
        );
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_input_method_that_is_not_running_does_no_harm() {
    in_child(Desktop::start, &[("XMODIFIERS", "@im=ibus")], || {
        let mut user = User::focused();
        user.open_inspector();
        user.act("key z");
        user.run_until("the key", |user| user.pc().take_typed_text() == "z");
        assert_eq!(std::env::var("XMODIFIERS").unwrap(), "@im=ibus");
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_environment_shows_the_border_of_a_program_that_does_not_ask_for_it() {
    in_child(Desktop::start, &[("MODEX_BORDER", "1")], || {
        let mut user = User::open();
        user.pc().set_attribute(0x11, 2);
        *user.pc().monitor_mut() = Monitor::default();
        user.settle();
        let shown = pixels_of(&user.window);
        assert_eq!([shown[0], shown[shown.len() - 1]], [0x00_AA00; 2]);
    });
}
