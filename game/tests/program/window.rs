//! The real window, on a virtual X server.
#![cfg(target_os = "linux")]

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::{self, sleep};
use std::time::Duration;

use test_support::{Desktop, Process};

use crate::support::{Computer, Field, REFERENCE_DATA, last};

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn real_keys_move_tommy_in_a_real_window() {
    let desktop = Desktop::start();
    let xdotool = |words: &str| desktop.run(&format!("xdotool {words}"));

    let computer = Computer::new();
    let mut command = computer.tommy(&["--data", REFERENCE_DATA, "--level", "1", "--trace"]);
    let (mut game, mut trace) = Process::start(desktop.show(&mut command));
    let start = last(&trace.nth(30).unwrap(), Field::X);
    xdotool("search --sync --name Tommy windowfocus --sync");
    let before = desktop.screenshot();

    xdotool("keydown Right");
    let has_run = |line: &String| last(line, Field::X) > start + 100;
    assert!(trace.by_ref().take(1000).any(|line| has_run(&line)));
    xdotool("keyup Right");
    assert!(
        desktop.screenshot() != before,
        "the window shows nothing of it"
    );

    xdotool("key Escape");
    for _ in 0..100 {
        sleep(Duration::from_millis(300));
        if let Some(status) = game.0.try_wait().unwrap() {
            return assert!(status.success());
        }
        xdotool("key q");
    }
    panic!("Q did not quit");
}

/// A game in a focused window, and its trace as it comes.
struct Window<'a> {
    desktop: &'a Desktop,
    id: String,
    trace: Receiver<String>,
    _game: Process,
}

impl<'a> Window<'a> {
    fn open(desktop: &'a Desktop, computer: &Computer, data: &[&str]) -> Self {
        let mut command = computer.tommy(&[data, &["--level", "1", "--trace"]].concat());
        let (game, mut lines) = Process::start(desktop.show(&mut command));
        lines.nth(10).unwrap();
        let (sender, trace) = channel();
        thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        let id = desktop.run("xdotool search --sync --name Tommy");
        let window = Self {
            desktop,
            id: String::from_utf8(id).unwrap().trim().to_owned(),
            trace,
            _game: game,
        };
        window.xdotool("windowfocus --sync WINDOW");
        window
    }

    fn xdotool(&self, words: &str) {
        (self.desktop).run(&format!("xdotool {}", words.replace("WINDOW", &self.id)));
    }

    fn next_frame(&self, seconds: u64) -> Option<String> {
        let line = self.trace.recv_timeout(Duration::from_secs(seconds));
        assert_ne!(line, Err(RecvTimeoutError::Disconnected), "the game ended");
        line.ok()
    }

    /// Whether its frames stop before a thousand more have come.
    fn pauses(&self) -> bool {
        (0..1000).any(|_| self.next_frame(2).is_none())
    }
}

#[test]
#[ignore = "needs Xvfb, Openbox and xdotool"]
fn tommy_pauses_when_his_window_is_left_or_minimised() {
    let desktop = Desktop::start().with_window_manager();
    for data in [&["--data", REFERENCE_DATA][..], &[]] {
        let computer = Computer::new();
        let window = Window::open(&desktop, &computer, data);
        for is_minimised in [true, false] {
            let mut another = computer.tommy(&[]);
            let _another = if is_minimised {
                window.xdotool("windowminimize --sync WINDOW");
                None
            } else {
                Some(Process::start(desktop.show(&mut another)))
            };
            assert!(window.pauses(), "{data:?}, minimised: {is_minimised}");
            window.xdotool("windowactivate --sync WINDOW");
            assert_eq!(window.next_frame(1), None, "it waits for the player");
            window.xdotool("key Return");
            assert!(window.next_frame(60).is_some());
        }
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn keys_go_by_their_place_and_names_by_the_layout() {
    // X key codes: the Z, P and semicolon keys of a US keyboard.
    let (jump, pause, letter) = (52, 33, 47);
    for (layout, typed) in [("de", "ö"), ("fr", "m"), ("ru", "ж")] {
        let (desktop, computer) = (Desktop::start(), Computer::new());
        desktop.run(&format!("setxkbmap {layout}"));
        let window = Window::open(&desktop, &computer, &[]);
        let ground = last(&window.next_frame(60).unwrap(), Field::Y);
        window.xdotool(&format!("key F5 keydown {jump}"));
        let is_up = |_| last(&window.next_frame(60).unwrap(), Field::Y) < ground - 20;
        assert!((0..1000).any(is_up), "{layout}");
        window.xdotool(&format!("keyup {jump} key {pause}"));
        assert!(window.pauses(), "{layout}");

        let to_rename = "Down Down Down Return Return Down Return";
        window.xdotool(&format!(
            "key --delay 200 {to_rename} sleep 2 key {letter} Return"
        ));
        let is_renamed = |_| {
            sleep(Duration::from_millis(100));
            computer.games() == [typed]
        };
        assert!((0..300).any(is_renamed), "{:?}", computer.games());
    }
}

#[test]
#[ignore = "needs Xvfb, Openbox and xdotool"]
fn fullscreen_is_remembered_unless_an_action_has_f11() {
    const SETTINGS: &str = "home/tommy/settings.toml";
    let (desktop, computer) = (Desktop::start().with_window_manager(), Computer::new());
    let open = || Window::open(&desktop, &computer, &["--data", REFERENCE_DATA]);
    let comes_to_fill_screen = |window: &Window| {
        (0..300).any(|_| {
            sleep(Duration::from_millis(100));
            let geometry = desktop.run(&format!("xdotool getwindowgeometry {}", window.id));
            String::from_utf8(geometry).unwrap().contains("1280x960")
        })
    };
    let first = open();
    first.xdotool("key F11");
    assert!(comes_to_fill_screen(&first));
    assert!((0..1000).any(|_| first.next_frame(60).is_some() && computer.path(SETTINGS).exists()));
    drop(first);
    assert!(comes_to_fill_screen(&open()));

    let settings = "version = 1\n[controls.jump]\nkey = \"f11\"\n";
    computer.write(SETTINGS, settings);
    let window = open();
    let ground = last(&window.next_frame(60).unwrap(), Field::Y);
    window.xdotool("keydown F11");
    assert!((0..1000).any(|_| last(&window.next_frame(60).unwrap(), Field::Y) < ground - 20));
}
