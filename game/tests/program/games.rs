//! Several named games, and the data set that they belong to.

use std::fs;

use crate::saves::{QUICK, save_full_run};
use crate::support::{
    BUILT_IN, Computer, Field, REFERENCE_DATA, SET_FOLDER, assert_mentions, choose, column, last,
};

const CONTINUE: &str = "wait 100; press enter; wait 3000;";
const RUN_AND_SAVE: &str = "wait 3000; down right; wait 600; up right; wait 600; press f5;";
const QUICK_LOAD: &str = "wait 3000; press f9; wait 7000;";

/// The script that opens the menu of a game, counted from the latest, from the title.
fn open_game(row: i32) -> String {
    format!("wait 100; {} {}", choose(-5), choose(row))
}

fn with_game_on_level_5() -> Computer {
    let computer = Computer::new();
    computer.play(&["--level", "5"], "wait 3000; press f5");
    computer
}

#[test]
fn a_new_game_a_level_or_a_loaded_file_never_costs_an_old_game() {
    let computer = with_game_on_level_5();
    let before = computer.read(QUICK);
    let named = format!(
        "wait 100; {} type Jörg; press enter; {RUN_AND_SAVE}",
        choose(1)
    );
    assert_eq!(last(&computer.play(&[], &named), Field::Level), 1);
    computer.play(&["--level", "2"], RUN_AND_SAVE);
    computer.play(&["--load", QUICK], RUN_AND_SAVE);
    assert_eq!(computer.games(), ["Game 4", "Game 3", "Jörg", "Game 1"]);
    assert_eq!(computer.read(QUICK), before);
    for (row, level) in (0..).zip([5, 2, 1, 5]) {
        let trace = computer.play(&[], &format!("{} {CONTINUE}", open_game(row)));
        assert_eq!(last(&trace, Field::Level), level);
    }
}

#[test]
fn continue_is_the_game_that_was_saved_last() {
    let computer = with_game_on_level_5();
    computer.play(&["--level", "2"], RUN_AND_SAVE);
    assert_eq!(last(&computer.play(&[], CONTINUE), Field::Level), 2);
    computer.play(&[], &format!("{} {CONTINUE} press f5", open_game(1)));
    assert_eq!(last(&computer.play(&[], CONTINUE), Field::Level), 5);
    assert_eq!(computer.games(), ["Game 1", "Game 2"]);
}

#[test]
fn a_game_is_deleted_only_after_a_yes_and_its_number_is_not_used_again() {
    let computer = with_game_on_level_5();
    let delete = open_game(0) + &choose(-1);
    computer.play(&[], &(delete.clone() + &choose(0)));
    assert!(computer.path(QUICK).exists());
    computer.play(&[], &format!("{delete} {} {CONTINUE} press f5", choose(1)));
    assert!(!computer.path(QUICK).exists());
    assert_eq!(computer.games(), ["Game 2"]);
}

#[test]
fn games_outlive_their_list() {
    let computer = with_game_on_level_5();
    fs::remove_file(computer.path(&format!("{SET_FOLDER}/games.toml"))).unwrap();
    computer.play(&["--level", "2"], RUN_AND_SAVE);
    let trace = computer.play(&[], &format!("{} {CONTINUE}", open_game(1)));
    assert_eq!(last(&trace, Field::Level), 5);
}

#[test]
fn the_pause_menu_reaches_every_game_of_a_1994_set() {
    let computer = Computer::new();
    let at = |level| ["--data", REFERENCE_DATA, "--level", level];
    computer.play(&at("2"), RUN_AND_SAVE);
    computer.play(&at("1"), RUN_AND_SAVE);
    let script = format!(
        "wait 500; press p; wait 900; {} {} {CONTINUE}",
        choose(3),
        choose(1)
    );
    assert_eq!(last(&computer.play(&at("1"), &script), Field::Level), 2);
}

#[test]
fn saves_follow_a_folder_that_is_moved_and_stay_with_their_own_set() {
    let computer = Computer::new();
    for (source, name) in [(BUILT_IN, "episode"), (REFERENCE_DATA, "1994")] {
        computer.copy_folder(source, "here");
        let fresh = computer.play(&["--data", "here", "--level", "1"], QUICK_LOAD);
        assert_eq!(last(&fresh, Field::Level), 1, "{name}");
        let saved = computer.play(&["--data", "here", "--level", "2"], RUN_AND_SAVE);
        fs::rename(computer.path("here"), computer.path(name)).unwrap();
        let loaded = computer.play(&["--data", name, "--level", "1"], QUICK_LOAD);
        for field in [Field::Level, Field::X] {
            assert_eq!(last(&loaded, field), last(&saved, field), "{name}");
        }
    }
}

#[test]
fn a_1994_set_keeps_its_saves_through_edits_and_moves() {
    let computer = Computer::new();
    computer.copy_folder(REFERENCE_DATA, "0");
    computer.play(&["--data", "0", "--level", "2"], RUN_AND_SAVE);
    for edit in 0..3 {
        let [here, there] = [edit, edit + 1].map(|it| it.to_string());
        let file = format!("{here}/YARDB.ATT");
        let mut attributes = fs::read(computer.path(&file)).unwrap();
        attributes[edit] ^= 1;
        computer.write(&file, attributes);
        let level = |folder| {
            let trace = computer.play(&["--data", folder, "--level", "1"], QUICK_LOAD);
            last(&trace, Field::Level)
        };
        assert_eq!(level(&here), 2);
        fs::rename(computer.path(&here), computer.path(&there)).unwrap();
        assert_eq!(level(&there), 2);
    }
}

#[test]
fn a_set_that_gets_an_id_of_its_own_takes_a_copy_of_its_games() {
    let computer = with_game_on_level_5();
    computer.copy_folder(BUILT_IN, "mine");
    let identity = "version = 1\nid = 'mine'\nname = 'Mine'\nformerly = 'tommys-adventures'";
    computer.write("mine/identity.toml", identity);
    let before = computer.read(QUICK);
    let trace = computer.play(&["--data", "mine"], &format!("{CONTINUE} {RUN_AND_SAVE}"));
    assert_eq!(last(&trace, Field::Level), 5);
    assert_eq!(computer.read(QUICK), before);
}

#[test]
fn a_demo_of_another_set_or_of_a_changed_level_is_refused() {
    let computer = Computer::new();
    computer.play(&["--level", "1", "--record", "a.demo"], RUN_AND_SAVE);
    let replay = |data| computer.failure(&["--data", data, "--replay", "a.demo", "--trace"]);
    assert_mentions(&replay(REFERENCE_DATA), &["a.demo", "First Steps"]);
    copy_with_the_exit_moved(&computer);
    assert_mentions(&replay("edited"), &["a.demo", "level 1", "changed"]);
}

/// Copies the built-in episode to `edited`, with its first level's exit a tile to the left.
fn copy_with_the_exit_moved(computer: &Computer) {
    computer.copy_folder(BUILT_IN, "edited");
    let mut level: toml::Table = computer.read("edited/level1.toml").parse().unwrap();
    let mut objects = level["objects"].as_array_mut().unwrap().iter_mut();
    let exit = (objects.find(|it| it["kind"].as_str() == Some("exit"))).unwrap();
    exit["x"] = (exit["x"].as_integer().unwrap() - 16).into();
    computer.write("edited/level1.toml", level.to_string());
}

#[test]
fn a_save_of_another_set_is_refused_by_name() {
    let computer = with_game_on_level_5();
    let message = computer.failure(&["--data", REFERENCE_DATA, "--load", QUICK]);
    assert_mentions(&message, &["game-1-quick.toml", "First Steps"]);
}

#[test]
fn a_changed_level_restarts_with_what_was_earned_and_says_why() {
    let computer = Computer::new();
    save_full_run(&computer, 900, "a.toml");
    let saved = computer.play(&["--load", "a.toml"], "wait 900; press f5");
    let start = last(&Computer::new().play(&[], CONTINUE), Field::X);
    assert!(last(&saved, Field::Score) > 0 && last(&saved, Field::X) > start + 500);
    copy_with_the_exit_moved(&computer);

    let data = ["--data", "edited"];
    assert_eq!(computer.play(&data, CONTINUE), "", "the card is still up");
    let continued = computer.play(&data, &CONTINUE.repeat(2));
    let load = [&data[..], &["--load", QUICK]].concat();
    let (loaded, report) = computer.play_reporting(&load, "wait 7000");
    assert_mentions(&report, &["game-1-quick.toml", "changed"]);
    for trace in [continued, loaded] {
        assert_eq!(last(&trace, Field::X), start);
        assert_eq!(last(&trace, Field::Score), last(&saved, Field::Score));
    }
}

#[test]
fn the_latest_save_loads_and_none_pile_up_as_an_item_is_renamed_again_and_again() {
    let computer = Computer::new();
    let files = || fs::read_dir(computer.path(SET_FOLDER)).unwrap().count();
    computer.play(&["--level", "1"], RUN_AND_SAVE);
    let files_at_first = files();
    for round in 0..12 {
        computer.copy_folder(BUILT_IN, "edited");
        for name in (1..=6)
            .map(|it| format!("level{it}"))
            .chain(["rules".into()])
        {
            let file = format!("edited/{name}.toml");
            let text = (computer.read(&file))
                .replace("[items.gem]", &format!("[items.gem{round}]"))
                .replace("kind = \"gem\"", &format!("kind = \"gem{round}\""));
            computer.write(&file, text);
        }
        let data = ["--data", "edited"];
        let saved = computer.play(&data, &format!("{CONTINUE} {RUN_AND_SAVE}"));
        let loaded = computer.play(&data, CONTINUE);
        let frame = column(&loaded, Field::Frame)[0];
        assert!(
            (0..5).contains(&(last(&saved, Field::Frame) + 1 - frame)),
            "{round}"
        );
        assert_eq!(files(), files_at_first);
    }
}
