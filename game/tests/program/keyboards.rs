//! Other keyboard layouts, and leaving the window.

use std::error::Error;

use tommy::data::{DataSet, Files};
use tommy::screens::{self, Session, Start};
use tommy::world::Content;
use vga_modex::host::store::Store;
use vga_modex::pc::{Host, Key};
use vga_modex::{Closed, Machine};

use crate::support::{Computer, FULL_RUN, Field, REFERENCE_DATA, column, last};

const FRENCH: &[(Key, char)] = &[(Key::Q, 'a'), (Key::A, 'q'), (Key::W, 'z'), (Key::Z, 'w')];
const RUSSIAN: &[(Key, char)] = &[(Key::Q, 'й'), (Key::W, 'ц'), (Key::P, 'з')];
const DVORAK: &[(Key, char)] = &[(Key::Q, '\''), (Key::X, 'q'), (Key::R, 'p'), (Key::P, 'l')];

/// Taps a key every two seconds, and closes the window ten seconds after the last.
struct Typist {
    keys: Vec<Key>,
    retraces: usize,
}

impl Host for Typist {
    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        self.retraces += 1;
        let (turn, moment) = (self.retraces / 140, self.retraces % 140);
        if turn > self.keys.len() + 5 {
            return Err(Closed.into());
        }
        if let (Some(&key), 139) = (self.keys.get(turn), moment) {
            pc.key_down(key);
            pc.key_up(key);
        }
        Ok(())
    }
}

/// The trace of a 1994 game in which keys are pressed, by their places.
fn play(labels: &[(Key, char)], keys: &[Key]) -> String {
    play_on(&Computer::new(), labels, keys)
}

fn play_on(computer: &Computer, labels: &[(Key, char)], keys: &[Key]) -> String {
    let files = Files::folder(REFERENCE_DATA.as_ref()).unwrap();
    let content = Content::new(DataSet::load(&files).unwrap());
    let mut trace = Vec::new();
    let session = Session {
        content: &content,
        other_episode: None,
        folder: None,
        store: Store::at(computer.path("home")),
        retraces_per_frame: 2,
        recorder: None,
        trace: Some(Box::new(&mut trace)),
    };
    let keys = keys.to_vec();
    let mut pc = Machine::new(Typist { keys, retraces: 0 });
    pc.set_key_labels(labels.iter().copied());
    screens::run(pc, session, Start::Level(0, Default::default())).unwrap();
    String::from_utf8(trace).unwrap()
}

#[test]
fn p_pauses_and_q_quits_in_every_layout() {
    use Key::{A, Enter, Escape, P, Q, R, X};
    for (labels, pause, quit) in [(FRENCH, P, A), (RUSSIAN, P, Q), (DVORAK, R, X)] {
        let frames = |keys: &[Key]| last(&play(labels, keys), Field::Frame);
        assert!(frames(&[pause]) < 75 && frames(&[pause, pause]) > 300);
        assert!(frames(&[pause, quit, Enter]) < 75 && frames(&[Escape, quit, Enter]) < 75);
    }
    assert!(
        last(&play(FRENCH, &[Escape, Q]), Field::Frame) > 300,
        "that key is an A"
    );
}

#[test]
fn the_french_w_jumps_in_play_and_warps_on_the_status_screen() {
    let level = |keys: &[Key]| last(&play(FRENCH, keys), Field::Level);
    assert_eq!(level(&[Key::Z]), 1);
    assert_eq!(level(&[Key::Escape, Key::Z]), 2);
    assert_eq!(level(&[Key::W]), 2);
}

#[test]
fn letters_bound_at_version_1_stay_on_the_keys_that_bear_them() {
    use Key::{A, Down, Enter, Left, P, Q, W, Z};
    let computer = Computer::new();
    let runs_and_jumps = |key| {
        let trace = play_on(&computer, FRENCH, &[key]);
        let idle = play_on(&computer, FRENCH, &[Key::Tab]);
        [Field::X, Field::Y].map(|field| column(&trace, field) != column(&idle, field))
    };
    let text = "version = 1\n[controls.right]\nkey = 'q' # mine\n";
    computer.write("home/settings.toml", text);
    let check = || {
        let expected = [[true, false], [false, false], [false, true]];
        assert_eq!([A, Q, W].map(runs_and_jumps), expected);
    };
    check();
    play_on(&computer, FRENCH, &[P, Down, Down, Down, Enter, Left]);
    let stored = computer.read("home/settings.toml");
    assert!(
        stored.starts_with("version = 2") && stored.contains("key = \"a\" # mine"),
        "{stored}"
    );
    check();

    // The defaults keep their places for a player whose own keys have not moved.
    computer.write("home/settings.toml", text.replace('q', "l"));
    assert_eq!(runs_and_jumps(Z), [false, true]);
}

#[test]
fn a_replay_stands_still_while_the_window_is_left() {
    let picture_after = |away: u32| {
        let computer = Computer::new();
        let script = format!("wait 3000; leave; wait {away}; screenshot a.png");
        let mut command = computer.scripted(&["--replay", FULL_RUN], &script);
        assert!(command.status().unwrap().success());
        computer.picture("a.png")
    };
    assert!(picture_after(500) == picture_after(3000));
}

#[test]
fn leaving_the_window_pauses_until_the_player_resumes() {
    for data in [&["--data", REFERENCE_DATA][..], &[]] {
        let arguments = [data, &["--level", "1"]].concat();
        let frames =
            |script: &str| column(&Computer::new().play(&arguments, script), Field::Frame).len();
        let away = "wait 3000; leave; wait 9000; return; wait 9000;";
        let before = frames("wait 3000");
        assert!(frames(away).abs_diff(before) <= 1);
        assert!(frames(&format!("{away} press enter; wait 1000")) > before + 30);
    }
}
