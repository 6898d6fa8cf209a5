//! The menus, with nothing but a gamepad.

use std::error::Error;

use tommy::data::{BuiltIn, DataSet};
use tommy::screens::{self, Session, Start};
use tommy::world::Content;
use vga_modex::host::store::Store;
use vga_modex::pc::{Host, Joystick, JoystickButtons};
use vga_modex::{Closed, Machine};

use crate::saves::QUICK;
use crate::support::{Computer, Field, column};

/// Holds each word's button for six retraces and lets go for as long. `-` is a rest.
struct Thumbs {
    words: Vec<String>,
    retraces: usize,
}

impl Host for Thumbs {
    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        self.retraces += 1;
        let word = self.words.get(self.retraces / 12).ok_or(Closed)?;
        let word = if self.retraces % 12 < 6 { word } else { "-" };
        let axis = |less, more| i16::MAX * (i16::from(word == more) - i16::from(word == less));
        let pad = Joystick {
            connected: true,
            x: axis("left", "right"),
            y: axis("up", "down"),
            buttons: JoystickButtons::from_name(word).unwrap_or_default(),
        };
        pc.set_joystick(0, pad);
        Ok(())
    }
}

fn play(computer: &Computer, words: &str) -> String {
    play_in(
        DataSet::load(&BuiltIn::FirstSteps.files()).unwrap(),
        computer,
        words,
    )
}

pub fn play_in(data: DataSet, computer: &Computer, words: &str) -> String {
    let content = Content::new(data);
    let mut trace = Vec::new();
    let session = Session {
        content: &content,
        other_episode: None,
        folder: None,
        store: Store::at(computer.path("home/tommy")),
        retraces_per_frame: 2,
        recorder: None,
        trace: Some(Box::new(&mut trace)),
    };
    let words = words.split(' ').map(str::to_owned).collect();
    let pc = Machine::new(Thumbs { words, retraces: 0 });
    screens::run(pc, session, Start::Title).unwrap();
    String::from_utf8(trace).unwrap()
}

#[test]
fn a_gamepad_changes_options_starts_a_game_jumps_and_saves() {
    let computer = Computer::new();
    let options = "- down A left left down right down down down A B up";
    let game = "A - - - - A - - A - - - START - - down A - -";
    let heights = column(&play(&computer, &format!("{options} {game}")), Field::Y);
    assert!(heights.iter().any(|&y| y < heights[0] - 10));
    let settings = computer.read("home/tommy/settings.toml");
    for line in [
        "music-volume = 60",
        "effects-volume = 90",
        "scan-lines = true",
    ] {
        assert!(settings.contains(line), "{settings}");
    }
    assert!(computer.path(QUICK).exists());
}

#[test]
fn a_gamepad_names_renames_and_deletes_games() {
    let computer = Computer::new();
    computer.play(&["--level", "2"], "wait 3000; press f5");
    play(&computer, "- down A down down right - A - - -");
    assert_eq!(computer.games(), ["BA", "Game 1"]);
    let to_second_game = "- down down A down A";
    play(
        &computer,
        &format!("{to_second_game} down A up down down down A -"),
    );
    assert_eq!(computer.games(), ["BA", "D"]);
    play(&computer, &format!("{to_second_game} up A down A -"));
    assert_eq!(computer.games(), ["BA"]);
}
