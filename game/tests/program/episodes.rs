//! The two built-in episodes in one program.

use crate::support::{Computer, FULL_RUN, Field, VERSION_1, assert_mentions, assert_same_trace};
use crate::support::{choose, column, last};

const OLD_QUICK: &str = "home/tommy/quick.toml";

fn with_old_files() -> Computer {
    let computer = Computer::with_both_episodes();
    computer.copy_folder(VERSION_1, "home/tommy");
    computer
}

fn start(trace: &str) -> String {
    String::from_iter(trace.split_inclusive('\n').take(20))
}

/// The first frames of what the title's `rows` lead to.
fn from_title(computer: &Computer, arguments: &[&str], rows: &[i32]) -> String {
    let choices = String::from_iter(rows.iter().map(|&row| choose(row)));
    let trace = computer.play(arguments, &format!("wait 100; {choices} wait 5000"));
    assert!(trace.lines().count() > 20);
    start(&trace)
}

#[test]
fn the_first_releases_saves_open_in_first_steps_by_every_way() {
    let alone = ["--episode", "first-steps"];
    for rows in [&[0][..], &[2], &[3, 0, 0], &[3, 0, 1]] {
        let [both, alone] = [&[][..], &alone].map(|it| from_title(&with_old_files(), it, rows));
        assert_same_trace(&both, &alone, "from the title");
    }
    let computer = with_old_files();
    let quick = from_title(&computer, &alone, &[2]);
    assert_eq!(
        start(&computer.play(&["--load", OLD_QUICK], "wait 3000")),
        quick
    );
    let loaded = computer.play(&["--level", "1"], "wait 3000; press f9; wait 3000");
    assert_eq!(last(&loaded, Field::Score), last(&quick, Field::Score));
    assert!(!computer.path("home/tommy/set-sun-scarab").exists());
}

#[test]
fn a_demo_or_a_save_chooses_its_own_episode() {
    let computer = Computer::with_both_episodes();
    let old = ["--replay", FULL_RUN, "--until", "300", "--trace"];
    assert_same_trace(
        &computer.run(&old),
        &Computer::new().run(&old),
        "a demo with no set",
    );
    for episode in ["sun-scarab", "First-Steps"] {
        let record = [
            "--episode",
            episode,
            "--level",
            "1",
            "--record",
            "a.demo",
            "--force",
        ];
        let live = computer.play(&record, "wait 3000; down right; wait 900");
        let replay = ["--replay", "a.demo", "--trace"];
        let first = computer.run(&[&replay[..], &["--until", "9", "--save", "a.toml"]].concat());
        let rest = computer.run(&[&replay[..], &["--load", "a.toml"]].concat());
        assert_same_trace(&(first + &rest), &live, episode);
        assert_eq!(
            column(
                &computer.play(&["--load", "a.toml"], "wait 2000"),
                Field::Frame
            )[0],
            10
        );
    }
    let refusal = computer.failure(&["--episode", "sun-scarab", "--load", "a.toml"]);
    assert_mentions(&refusal, &["First Steps", "The Sun Scarab"]);
}

#[test]
fn continue_is_the_game_of_either_episode_that_was_saved_last() {
    let computer = Computer::with_both_episodes();
    let save = |arguments: &[&str], wait: u32| {
        last(
            &computer.play(arguments, &format!("wait {wait}; press f5")),
            Field::Frame,
        )
    };
    let continued = || column(&from_title(&computer, &[], &[0]), Field::Frame)[0];
    for (episode, wait) in [
        ("sun-scarab", 3000),
        ("first-steps", 5000),
        ("sun-scarab", 7000),
    ] {
        let saved = save(&["--episode", episode, "--level", "1"], wait);
        assert!((saved - continued()).abs() < 5, "{episode}");
    }
}

#[test]
fn new_game_is_the_campaign_and_first_steps_is_the_next_entry() {
    let computer = Computer::with_both_episodes();
    let to_the_level = &"press enter; wait 400;".repeat(30)[..];
    for (row, keys, set) in [
        (0, to_the_level, "sun-scarab"),
        (1, "", "tommys-adventures"),
    ] {
        let script = format!("wait 100; {} wait 300; {keys} wait 5000", choose(row));
        assert_ne!(
            computer.play(&["--record", "a.demo", "--force"], &script),
            ""
        );
        assert_mentions(&computer.read("a.demo"), &[&format!("set {set}")]);
    }
}

#[test]
fn high_scores_open_on_the_table_that_has_some() {
    let pictures = |computer: Computer| {
        let script = "wait 500; screenshot a.png; press right; wait 200; screenshot b.png";
        computer.play(&[], &format!("wait 100; {} {script}", choose(-3)));
        ["a.png", "b.png"].map(|name| computer.picture(name))
    };
    let [empty_campaign, _] = pictures(Computer::with_both_episodes());
    let [first, second] = pictures(with_old_files());
    assert!(first != empty_campaign && second == empty_campaign);
}
