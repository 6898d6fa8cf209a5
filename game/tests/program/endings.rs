//! What follows a lost game, a won game and a finished level.

use std::fs;

use tommy::data::demo::Demo;
use tommy::data::{DataSet, Files};
use tommy::world::{Content, Outcome, World};

use crate::saves::save_full_run;
use crate::support::{Computer, FULL_RUN, Field, column, last};

const SCORES: &str = "home/tommy/scores.toml";

/// The number of the first frame of the full run whose outcome is `wanted`.
fn frame_where(wanted: impl Fn(&Outcome) -> bool) -> i64 {
    let content = Content::new(DataSet::load(&Files::built_in()).unwrap());
    let demo = Demo::parse(&fs::read_to_string(FULL_RUN).unwrap()).unwrap();
    let mut world = World::new(&content, demo.seed, demo.level);
    let mut outcomes = demo.inputs().map(|it| world.step(&content, it).outcome);
    outcomes.position(|outcome| wanted(&outcome)).unwrap() as i64 + 1
}

#[test]
fn a_cleared_level_is_tallied_and_the_next_can_be_continued_from_the_title() {
    let computer = Computer::new();
    let exit = frame_where(|outcome| matches!(outcome, Outcome::Cleared(_)));
    save_full_run(&computer, exit - 1, "a.toml");
    assert_eq!(computer.play(&["--load", "a.toml"], "wait 9000"), "");
    let trace = computer.play(&["--load", "a.toml"], "wait 4000; press enter; wait 4000");
    assert!(trace.lines().count() > 30 && last(&trace, Field::Level) == 2);

    let continued = computer.play(&[], "wait 100; press enter; wait 2000");
    assert_eq!(column(&continued, Field::Level)[0], 2);
}

#[test]
fn a_won_game_tells_its_ending_and_keeps_the_score_even_if_the_window_is_closed_on_it() {
    let computer = Computer::new();
    let end = frame_where(|outcome| matches!(outcome, Outcome::Won(_)));
    save_full_run(&computer, end, "a.toml");
    for script in ["wait 1000", "wait 4000; press enter; wait 2000"] {
        computer.play(&["--load", "a.toml"], script);
    }
    let trace = computer.play(&["--load", "a.toml"], "wait 1000");
    let row = format!("name = \"Tommy\"\nscore = {}", last(&trace, Field::Score));
    assert_eq!(computer.read(SCORES).matches(&row).count(), 3);
}

#[test]
fn a_lost_game_takes_a_name_and_can_be_continued() {
    let computer = Computer::new();
    save_full_run(&computer, 500, "a.toml");
    let save = computer.read("a.toml");
    computer.write(
        "a.toml",
        save.replace("[world]", "[world]\nending = \"GameOver\""),
    );
    let name = "type Zox; press backspace; type e 2; press enter; press enter";
    let script = format!("wait 5000; {name}; press enter; wait 2000");
    let trace = computer.play(&["--load", "a.toml"], &script);
    assert!(trace.lines().count() > 30);
    let row = format!(
        "name = \"Zoe 2\"\nscore = {}",
        column(&trace, Field::Score)[0]
    );
    assert!(computer.read(SCORES).contains(&row));
}
