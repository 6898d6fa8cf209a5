//! What the card shows, frame by frame.

use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;
use std::time::Duration;

use clap::Parser;
use tanks::net::Bind;
use vga_modex::pc::{Host, Key, font};
use vga_modex::vga::Frame;
use vga_modex::{Closed, Machine};

use crate::memory_network::{HOST, Network, Visitor};

const ARENA_ROWS: usize = 208;

/// A key is down from one frame until another.
type Press = (usize, usize, Key);

/// Presses and releases keys, calls `each_frame` with the frame's number, and keeps every frame.
struct Camera<F> {
    keys: Vec<Press>,
    length: usize,
    each_frame: F,
    frames: Rc<RefCell<Vec<(Frame, Duration)>>>,
}

impl<F: FnMut(usize, &mut Machine)> Host for Camera<F> {
    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        let mut frames = self.frames.borrow_mut();
        frames.push((pc.vga().frame().clone(), pc.now()));
        for &(from, to, key) in &self.keys {
            if frames.len() == from {
                pc.key_down(key);
            } else if frames.len() == to {
                pc.key_up(key);
            }
        }
        (self.each_frame)(frames.len(), pc);
        if frames.len() < self.length {
            Ok(())
        } else {
            Err(Closed.into())
        }
    }
}

/// Runs the program on a computer of the network in memory. Returns its frames and its error.
fn film_on(
    bind: Bind,
    arguments: &[&str],
    keys: &[Press],
    length: usize,
    each_frame: impl FnMut(usize, &mut Machine) + 'static,
) -> (Vec<(Frame, Duration)>, Box<dyn Error>) {
    let frames = Rc::default();
    let pc = Machine::new(Camera {
        keys: keys.into(),
        length,
        each_frame,
        frames: Rc::clone(&frames),
    });
    let options = tanks::Options::parse_from([&["tanks"], arguments].concat());
    let error = tanks::run_on_network(pc, &options, bind).unwrap_err();
    (frames.take(), error)
}

fn film_local(
    arguments: &[&str],
    keys: &[Press],
    length: usize,
    each_frame: impl FnMut(usize, &mut Machine) + 'static,
) -> Vec<(Frame, Duration)> {
    let bind = |_| panic!("a local game opens no socket");
    let (frames, error) = film_on(&bind, arguments, keys, length, each_frame);
    assert!(error.is::<Closed>());
    frames
}

fn film(keys: &[Press], length: usize) -> Vec<(Frame, Duration)> {
    film_local(&["--two-players"], keys, length, |_, _| {})
}

/// Whether `text` is centred on some line, in small or medium letters.
fn shows((frame, _): &(Frame, Duration), text: &str) -> bool {
    const INKS: std::ops::Range<u8> = 3..16;
    let glyphs: Vec<_> = (text.chars().map(font::code_for).map(font::glyph_8x8)).collect();
    let is_at = |scale: usize, top: usize| {
        let left = 161 - ((8 * glyphs.len() + 1) * scale).div_ceil(2);
        let mut dots = (0..8 * glyphs.len()).flat_map(|x| (0..8).map(move |y| (x, y)));
        dots.all(|(x, y)| {
            let pixel = frame.pixel(left + x * scale, top + y * scale);
            INKS.contains(&pixel) == (glyphs[x / 8][y] << (x % 8) & 0x80 != 0)
        })
    };
    (0..232).any(|top| is_at(1, top) || glyphs.len() < 20 && top < 224 && is_at(2, top))
}

/// The columns in which two frames' arenas differ.
fn changed_columns(a: &Frame, b: &Frame) -> Vec<usize> {
    (0..320)
        .filter(|&x| (0..ARENA_ROWS).any(|y| a.pixel(x, y) != b.pixel(x, y)))
        .collect()
}

#[test]
fn it_runs_in_320_by_240_at_60_hz_with_a_bar_that_does_not_flip() {
    let frames = film(&[], 200);
    let ((first, start), (second, end)) = (&frames[198], &frames[199]);
    assert_eq!(
        (
            first.width(),
            first.height(),
            (*end - *start).as_micros() / 100
        ),
        (320, 240, 166)
    );
    assert!(first.rows().eq(second.rows()));
    assert!(
        first
            .rows()
            .skip(ARENA_ROWS)
            .flatten()
            .all(|&pixel| (1..128).contains(&pixel)),
        "the bar has no ground colours"
    );
}

#[test]
fn each_side_of_the_keyboard_moves_its_own_tank_and_leaves_no_trail() {
    // The shell ends on the rock ahead, so nothing else changes.
    let blue = film(&[(140, 150, Key::S), (200, 202, Key::Space)], 400);
    let red = film(&[(140, 150, Key::Down)], 400);
    for (frames, columns) in [(blue, 0..50), (red, 270..320)] {
        for last in &frames[398..] {
            let changed = changed_columns(&frames[130].0, &last.0);
            assert!(
                !changed.is_empty() && changed.iter().all(|x| columns.contains(x)),
                "{changed:?}"
            );
        }
    }
}

#[test]
fn leaving_the_window_pauses_a_local_match_until_p_is_pressed() {
    let keys = [(100, 300, Key::S), (200, 204, Key::P)];
    let frames = film_local(&["--two-players"], &keys, 230, |frame, pc| {
        pc.set_focus(!(102..120).contains(&frame));
    });
    assert!(shows(&frames[110], "PAUSED") && shows(&frames[110], "P goes on, Esc leaves"));
    assert_eq!(changed_columns(&frames[110].0, &frames[195].0), []);
    assert!(!shows(&frames[220], "PAUSED"));
    assert_ne!(changed_columns(&frames[220].0, &frames[225].0), []);
}

#[test]
fn the_menu_names_the_keys_as_the_layout_does() {
    for (labels, hint) in [
        ("wasd", "Arrows or W A S D drive"),
        ("zqsd", "Arrows or Z Q S D drive"),
        ("éaui", "Arrows or É A U I drive"),
        (",aoe", "Arrows or COMMA A O E drive"),
        ("цфыв", "Arrows or W A S D drive"),
        ("ςασδ", "Arrows or W A S D drive"),
    ] {
        let frames = film_local(&[], &[], 10, move |_, pc| {
            pc.set_key_labels(
                [Key::W, Key::A, Key::S, Key::D]
                    .into_iter()
                    .zip(labels.chars()),
            );
        });
        assert!(shows(&frames[9], hint), "{labels}");
    }
}

/// Hosts for two seconds while a guest calls. Returns the last frame and what became of the guest.
fn host_with_keys(guest_ip: &str, keys: &[Press]) -> ((Frame, Duration), String) {
    let network = Network::new();
    let bind = network.computer("192.0.2.1");
    let (mut guest, status) = (Visitor::at(&network, guest_ip), Rc::<RefCell<_>>::default());
    let seen = Rc::clone(&status);
    let (mut frames, _) = film_on(&bind, &["--host"], keys, 120, move |_, _| {
        network.pass_frame();
        guest.run_frame();
        seen.replace(guest.status().to_owned());
    });
    (frames.pop().unwrap(), status.take())
}

#[test]
fn the_host_is_shown_the_whole_address_and_keys_that_were_down_or_too_quick_answer_nothing() {
    let held = [Key::Down, Key::S, Key::Enter, Key::Space, Key::Y].map(|key| (1, 200, key));
    let too_quick = [(12, 15, Key::Down), (18, 21, Key::Enter)];
    for (ip, keys) in [
        ("198.51.100.7", &held[..]),
        ("2001:db8:1111:2222:3333:4444:5555:6666", &too_quick),
    ] {
        let (frame, guest) = host_with_keys(ip, keys);
        assert!(shows(&frame, ip) && shows(&frame, "►TURN AWAY◄"), "{ip}");
        assert_eq!(guest, "queued");
    }
}

#[test]
fn the_host_lets_a_guest_in_or_turns_it_away_from_the_menu() {
    let enter = (66, 69, Key::Enter);
    let (frame, guest) = host_with_keys("198.51.100.7", &[(60, 63, Key::Down), enter]);
    assert_eq!(guest, "playing");
    assert!(!shows(&frame, "Esc gives up"));

    let (frame, guest) = host_with_keys("198.51.100.7", &[enter]);
    assert_eq!(guest, "the host turned you away");
    assert!(shows(&frame, "Waiting on UDP port 7474"));
}

#[test]
fn the_guest_sees_that_it_waits_and_that_it_was_turned_away() {
    let network = Network::new();
    let (bind, mut host) = (network.computer("198.51.100.7"), network.host());
    let (frames, error) = film_on(&bind, &["--join", HOST], &[], 60, move |frame, _| {
        network.pass_frame();
        host.poll();
        if frame == 40 {
            host.refuse(host.queue()[0]);
        }
    });
    assert!(shows(&frames[35], "Waiting for the host to let you in"));
    assert!(shows(&frames[55], "The host turned you away"));
    assert_eq!(error.to_string(), "the host turned you away");
}

/// Taps each key in turn, ten frames apart.
fn taps(keys: &[Key]) -> Vec<Press> {
    let starts = (10..).step_by(10);
    starts
        .zip(keys)
        .map(|(at, &key)| (at, at + 3, key))
        .collect()
}

#[test]
fn one_player_chooses_a_difficulty_and_is_offered_it_again() {
    let keys = taps(&[Key::Enter, Key::Down, Key::Enter, Key::Escape, Key::Enter]);
    let frames = film_local(&[], &keys, 60, |_, _| {});
    assert!(shows(&frames[18], "►NORMAL◄") && shows(&frames[28], "►HARD◄"));
    assert!(!shows(&frames[38], "Esc goes back") && shows(&frames[48], "►1 PLAYER◄"));
    assert!(shows(&frames[58], "►HARD◄"));
}

const TO_THE_NETWORK: [Key; 3] = [Key::Down, Key::Down, Key::Enter];

#[test]
fn the_menu_hosts_and_shows_the_address_to_join() {
    let bind = Network::new().computer("192.0.2.1");
    let keys = taps(&[&TO_THE_NETWORK[..], &[Key::Enter, Key::Escape]].concat());
    let (frames, _) = film_on(&bind, &[], &keys, 60, |_, _| {});
    assert!(shows(&frames[48], "192.0.2.1") && shows(&frames[48], "Waiting on UDP port 7474"));
    assert!(shows(&frames[58], "►NETWORK◄"));
}

#[test]
fn the_menu_joins_a_typed_address_and_comes_back_from_a_refusal() {
    let network = Network::new();
    let (bind, mut host) = (network.computer("198.51.100.7"), network.host());
    let mut keys = taps(&[&TO_THE_NETWORK[..], &[Key::Down, Key::Enter]].concat());
    keys.extend([(70, 73, Key::Enter), (300, 303, Key::Escape)]);
    let (frames, error) = film_on(&bind, &[], &keys, 310, move |frame, pc| {
        network.pass_frame();
        host.poll();
        match frame {
            60 => " 192.0.2.7\x081"
                .chars()
                .for_each(|it| pc.type_character(it)),
            100 => host.refuse(host.queue()[0]),
            _ => {}
        }
    });
    assert!(shows(&frames[120], "Sorry, the host turned you away"));
    assert!(shows(&frames[68], "192.0.2.1_"));
    assert!(shows(&frames[95], "Waiting for the host to let you in"));
    assert!(shows(&frames[295], "Sorry, the host turned you away"));
    assert!(shows(&frames[308], "►NETWORK◄") && error.is::<Closed>());
}
