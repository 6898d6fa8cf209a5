//! A real window, driven from outside as a user would.

#[cfg(feature = "formats")]
mod camera;
mod capture;
mod focus;
mod fullscreen;
mod layouts;
mod screens;
mod window;

use std::time::Duration;

use test_support::Desktop;
use test_support::output_of;
use vga_modex::Machine;
use vga_modex::fastgraph::Fastgraph;
use vga_modex::pc::Key;

use crate::showing;

/// Frames to wait for the server, which is only a limit for tests that fail.
const PATIENCE: usize = 700;

/// Someone in front of a window that shows a pattern in mode 13h.
struct User {
    fg: Fastgraph,
    window: String,
}

fn find_window(title: &str) -> String {
    let found = output_of(&format!(
        "xdotool search --sync --onlyvisible --name {title}"
    ));
    String::from_utf8(found).unwrap().trim().into()
}

/// ImageMagick rounds ten bits down to eight badly, so it is asked for sixteen.
fn pixels_of(window: &str) -> Vec<u32> {
    let bytes = output_of(&format!(
        "import -window {window} -depth 16 -endian MSB rgb:-"
    ));
    let word = |&[red, _, green, _, blue, _]: &[u8; 6]| u32::from_be_bytes([0, red, green, blue]);
    bytes.as_chunks().0.iter().map(word).collect()
}

/// Runs `test` in a child process, on a desktop of its own.
fn in_child(start: impl FnOnce() -> Desktop, variables: &[(&str, &str)], test: impl FnOnce()) {
    if test_support::is_child() {
        return test();
    }
    let desktop = start();
    test_support::run_child(|child| {
        desktop
            .show(child)
            .env("ALSA_CONFIG_PATH", "/dev/null")
            .envs(variables.iter().copied())
    });
}

/// Runs `test` on a focused window of an ordinary desktop.
fn on_desktop(test: impl FnOnce(&mut User)) {
    in_child(Desktop::start, &[], || test(&mut User::focused()));
}

impl User {
    fn open() -> Self {
        let pc = vga_modex::host::open("Pattern").unwrap();
        let mut fg = Fastgraph::new(showing(pc, |x, y| (x + 3 * y) as u8));
        fg.set_key_handler(true);
        Self {
            fg,
            window: find_window("Pattern"),
        }
    }

    fn focused() -> Self {
        let mut user = Self::open();
        user.act("windowfocus --sync WINDOW");
        user
    }

    fn pc(&mut self) -> &mut Machine {
        self.fg.machine_mut()
    }

    /// The machine stands still meanwhile, so the whole action falls between two frames.
    fn act(&mut self, action: &str) {
        let action = action.replace("WINDOW", &self.window);
        output_of(&format!("xdotool {action}"));
    }

    fn run_until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        for _ in 0..PATIENCE {
            self.pc().wait_retrace().unwrap();
            if is_so(self) {
                return;
            }
        }
        panic!("never saw {what}");
    }

    fn settle(&mut self) {
        self.pc().delay(Duration::from_millis(200)).unwrap();
    }

    fn is_down(&mut self, key: Key) -> bool {
        self.fg.is_key_down(key).unwrap()
    }

    fn resize(&mut self, (width, height): (usize, usize)) {
        self.act(&format!("windowsize --sync WINDOW {width} {height}"));
        self.settle();
    }
}
