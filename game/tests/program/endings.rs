//! What follows a lost game, a won game and a finished level.

use std::fs;

use tommy::data::demo::Demo;
use tommy::data::{BuiltIn, DataSet};
use tommy::world::{Content, Outcome, World};

use crate::saves::{LAST_LIFE, save_full_run};
use crate::support::{Computer, FULL_RUN, Field, column, last};

/// The number of the first frame of the full run whose outcome is `wanted`.
fn frame_where(wanted: impl Fn(&Outcome) -> bool) -> i64 {
    let content = Content::new(DataSet::load(&BuiltIn::FirstSteps.files()).unwrap());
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
        let _ = fs::remove_dir_all(computer.path("home"));
        let score = last(&computer.play(&["--load", "a.toml"], script), Field::Score);
        assert_eq!(computer.scores(), [("Tommy".into(), score as u32)]);
    }
}

const LOSE: &str = "wait 26000;";

#[test]
fn a_lost_game_takes_a_name_and_can_be_continued() {
    let computer = Computer::new();
    let name = "type Zox; press backspace; type ë 2ש; press enter; press enter;";
    let lost = computer.play(&["--load", LAST_LIFE], &format!("{LOSE} {name}"));
    let score = last(&lost, Field::Score) as u32;
    assert_eq!(computer.scores(), [("Zoë 2".into(), score)]);

    let continued = computer.play(
        &["--load", LAST_LIFE],
        &format!("{LOSE} press enter; wait 3000"),
    );
    assert!(last(&continued, Field::Frame) > last(&lost, Field::Frame) + 30);
    assert_eq!(computer.scores(), [("Zoë 2".into(), score)]);
}

#[test]
fn one_run_fills_one_row_however_often_it_is_continued() {
    let computer = Computer::new();
    // The checkpoint moves to where the mummy is, so that standing still loses every life.
    let save = fs::read_to_string(LAST_LIFE).unwrap();
    let save = save.replace("feet = [1736, 607]", "feet = [1963, 607]");
    computer.write("a.toml", &save);
    let script = format!(
        "wait 900; press f5; {}",
        "wait 2000; press enter;".repeat(150)
    );
    let continues = |arguments: &[&str]| {
        let lives = column(&computer.play(arguments, &script), Field::Lives);
        lives.windows(2).filter(|pair| pair[1] > pair[0]).count()
    };
    assert!(continues(&["--load", "a.toml"]) >= 2);
    assert!(continues(&[]) >= 2, "in a later session, from the title");
    assert_eq!(computer.scores(), [("Tommy".into(), 6940)]);

    computer.write("b.toml", save.replace("frames = 2700", "frames = 9"));
    computer.play(&["--load", "b.toml"], LOSE);
    assert_eq!(computer.scores().len(), 2, "another run has another row");
}
