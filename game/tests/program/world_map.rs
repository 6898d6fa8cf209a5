//! The map and the story, in an episode of short levels.

use tommy::data::episode::{LevelExtras, Placement};
use tommy::data::{Attributes, Bitmap, BuiltIn, DataSet, Identity, Juncture, Level, Map, Picture};
use tommy::data::{Stop, StoryPage, TextKind, WorldMap};

use crate::gamepad;
use crate::support::{Computer, Field, assert_mentions, assert_same_trace, choose, column, last};

const DATA: [&str; 2] = ["--data", "quest"];
const LEVELS: usize = 12;

const ENTER: &str = "press enter; wait 1500;";
const SKIP: &str = "press escape; wait 1500;";
const CHOOSE_LEVEL: &str = "press enter; wait 3000;";
/// To the exit, and on past the tally.
const FINISH: &str = "down right; wait 2000; up right; wait 4500; press enter; wait 2500;";
/// Into the spikes until no life is left.
const LOSE: &str = "down left; wait 30000; up left; wait 4000;";
const GO_BACK: &str = "press left; wait 1000;";

/// A coin and the exit lie to the right, and spikes to the left.
fn level(like: &Level) -> Level {
    let mut map = Map::new(24, 19);
    for column in 0..24 {
        map.set(column, 15, 1, None);
        map.set(column, 14, 2 * u8::from(column < 8), None);
    }
    let mut level = Level {
        map,
        foreground: None,
        ..like.clone()
    };
    let attributes = [Attributes::empty(), Attributes::SOLID, Attributes::HAZARD];
    level.background.attributes[..3].copy_from_slice(&attributes);
    let object = |(kind, column): (&str, i32)| Placement {
        kind: kind.into(),
        x: 16 * column,
        y: 16 * 14,
        width: 16,
        height: 16,
        ..Placement::default()
    };
    let objects = [("start", 10), ("coin", 13), ("exit", 17)]
        .map(object)
        .into();
    level.extras = Some(LevelExtras {
        objects,
        ..like.extras.clone().unwrap()
    });
    level
}

/// A picture of one colour, by which a screenshot is known.
fn plain(red: u8, height: usize) -> Picture {
    Picture {
        bitmap: Bitmap::new(320, height, vec![200; 320 * height]),
        palette: [[red, 0, 0]; 256],
    }
}

const MAP: u8 = 0x41;
const OPENING: u8 = 0x82;
const AFTER_FIRST: u8 = 0xc3;
const BEFORE_SECOND: u8 = 0xff;

fn quest() -> DataSet {
    let mut data = DataSet::load(&BuiltIn::FirstSteps.files()).unwrap();
    data.levels = vec![level(&data.levels[0]); LEVELS];
    let extras = &mut data.extras;
    let rules = (extras.texts.remove(TextKind::RULES_FILE).unwrap())
        .replacen("[game]", "[game]\ncontinue_cost = 50", 1)
        .replacen("health = 40", "health = 1", 1)
        + "[difficulty.hard]\npace = 150";
    extras
        .add_text(TextKind::RULES_FILE, rules.as_bytes())
        .unwrap();
    extras.texts.remove(TextKind::DEMO_FILE);
    extras.identity = Some(Identity::new("quest".parse().unwrap(), "Quest"));
    let stop = |index| Stop {
        at: [20 + 25 * index, 100],
        via: Vec::new(),
    };
    extras.map = Some(WorldMap {
        picture: plain(MAP, 200),
        music: None,
        walker: None,
        stops: (0..LEVELS as i32).map(stop).collect(),
    });
    let page = |(juncture, red)| StoryPage {
        juncture,
        picture: plain(red, 136),
        music: None,
        text: "Well.".into(),
    };
    let pages = [
        (Juncture::before(0), OPENING),
        (Juncture::after(0), AFTER_FIRST),
        (Juncture::before(1), BEFORE_SECOND),
    ];
    extras.story = pages.map(page).into();
    data
}

fn with(data: &DataSet) -> Computer {
    let computer = Computer::new();
    for (name, bytes) in data.to_files() {
        computer.write(&format!("quest/{name}"), bytes);
    }
    computer
}

/// From the title to the map after the first level, on hard.
fn first_level() -> String {
    format!("wait 100; {ENTER} press down; {ENTER} {SKIP} {CHOOSE_LEVEL} {FINISH} {SKIP}")
}

/// Which plain picture, if any, is on the screen after each of `steps`.
fn pictures(computer: &Computer, steps: &[&str]) -> Vec<Option<u8>> {
    let numbered = || steps.iter().enumerate();
    let script = numbered().map(|(index, step)| format!("{step} screenshot {index}.png;"));
    computer.play(&DATA, &format!("wait 100; {}", String::from_iter(script)));
    let picture = |(index, _)| match computer.picture(&format!("{index}.png"))[320 * 40..320 * 60] {
        ref rows if rows.iter().all(|&it| it == rows[0] && it[1..] == [0, 0]) => Some(rows[0][0]),
        _ => None,
    };
    numbered().map(picture).collect()
}

fn levels_played(trace: &str) -> Vec<i64> {
    let mut levels = column(trace, Field::Level);
    levels.dedup();
    levels
}

#[test]
fn each_page_is_shown_once_in_its_place_and_the_map_is_saved() {
    let computer = with(&quest());
    let steps = [ENTER, ENTER, ENTER, CHOOSE_LEVEL, FINISH];
    let seen = [None, Some(OPENING), Some(MAP), None, Some(AFTER_FIRST)];
    assert_eq!(pictures(&computer, &steps), seen);
    let seen = [Some(AFTER_FIRST), Some(MAP)];
    assert_eq!(
        pictures(&computer, &[ENTER, ENTER]),
        seen,
        "the window was closed on the page"
    );
    let steps = [
        ENTER,
        GO_BACK,
        CHOOSE_LEVEL,
        FINISH,
        "press right; wait 900;",
        ENTER,
        ENTER,
    ];
    let seen = [
        Some(MAP),
        Some(MAP),
        None,
        Some(MAP),
        Some(MAP),
        Some(BEFORE_SECOND),
        None,
    ];
    assert_eq!(pictures(&computer, &steps), seen);
    assert_eq!(pictures(&computer, &[ENTER]), [None]);
}

#[test]
fn without_a_map_the_story_leads_straight_on() {
    let mut data = quest();
    data.extras.map = None;
    let steps = [ENTER, ENTER, CHOOSE_LEVEL, FINISH, ENTER, ENTER];
    let seen = [
        None,
        Some(OPENING),
        None,
        Some(AFTER_FIRST),
        Some(BEFORE_SECOND),
        None,
    ];
    assert_eq!(pictures(&with(&data), &steps), seen);
}

#[test]
fn a_recording_that_goes_through_the_map_replays_to_the_same_states() {
    let computer = with(&quest());
    let again = format!("{GO_BACK} {CHOOSE_LEVEL}");
    let leave = format!(
        "down right; wait 300; up right; {SKIP} {} wait 1500;",
        choose(-2)
    );
    let onward = format!("press right; press right; press right; {ENTER} {CHOOSE_LEVEL} {FINISH}");
    let script = format!(
        "{} {again} press f2; {FINISH} {CHOOSE_LEVEL} {leave} {CHOOSE_LEVEL} {LOSE} {onward}",
        first_level()
    );
    let live = computer.play(&[&DATA[..], &["--record", "a.demo"]].concat(), &script);
    assert_eq!(levels_played(&live), [1, 2, 1, 2, 1, 2, 3]);
    assert_mentions(
        &computer.read("a.demo"),
        &["tommy-demo 4", "difficulty hard", "enter 1"],
    );
    let replay = |more: &[&str]| {
        computer.run(&[&DATA[..], &["--replay", "a.demo", "--trace"], more].concat())
    };
    assert_same_trace(&replay(&[]), &live, "the replay");

    let (levels, lives) = (column(&live, Field::Level), column(&live, Field::Lives));
    for frame in (1..levels.len()).filter(|&it| levels[it] != levels[it - 1] && lives[it - 1] > 0) {
        let first = replay(&["--until", &frame.to_string(), "--save", "a.toml"]);
        assert_same_trace(
            &(first + &replay(&["--load", "a.toml"])),
            &live,
            "the halves",
        );
    }
}

#[test]
fn a_game_over_is_paid_for_even_if_the_window_is_closed_and_has_one_row_of_the_scores() {
    let computer = with(&quest());
    let first = computer.play(
        &DATA,
        &format!("{} {ENTER} {CHOOSE_LEVEL} {LOSE}", first_level()),
    );
    let score = last(&first, Field::Score);
    let second = computer.play(
        &DATA,
        &format!("wait 100; {ENTER} {CHOOSE_LEVEL} {LOSE} {ENTER} {CHOOSE_LEVEL}"),
    );
    assert_eq!(levels_played(&second), [2]);
    let mut scores = column(&second, Field::Score);
    scores.dedup();
    let half = |score: i64| score - score / 2;
    assert_eq!(scores, [half(score), half(half(score))]);
    let table = computer.read("home/tommy/set-quest/scores.toml");
    assert_eq!(table.matches("score =").count(), 1);
    assert_mentions(&table, &[&format!("score = {score}"), "label = \"hard\""]);
}

#[test]
fn a_won_game_goes_on_from_the_map_with_every_level_open() {
    let computer = with(&quest());
    computer.play(
        &[&DATA[..], &["--level", "12"]].concat(),
        &format!("wait 3000; {FINISH}"),
    );
    let script = format!(
        "wait 100; {ENTER} {} {CHOOSE_LEVEL}",
        "press left; wait 50;".repeat(4)
    );
    assert_eq!(levels_played(&computer.play(&DATA, &script)), [8]);
}

#[test]
fn a_gamepad_alone_gets_through_the_story_and_the_map_and_saves_there() {
    let (computer, rest) = (Computer::new(), |count| "- ".repeat(count));
    let finish = format!("{}{}A {}", "right ".repeat(20), rest(28), rest(8));
    let words = format!(
        "- A up A {0}B {0}A {1}{finish}B {0}left {0}START down A - A {1}-",
        rest(8),
        rest(16)
    );
    assert_eq!(
        levels_played(&gamepad::play_in(quest(), &computer, &words)),
        [1, 2, 1]
    );
    let save = computer.read("home/tommy/set-quest/game-1-quick.toml");
    assert_mentions(&save, &["between_levels = 1", "difficulty = \"easy\""]);
}

#[test]
fn a_page_names_the_keys_as_a_sign_does() {
    let page = |text: &str| {
        let mut data = quest();
        data.extras.story[0].text = text.into();
        let computer = with(&data);
        pictures(&computer, &[ENTER, ENTER]);
        computer.picture("1.png")
    };
    let expanded = page("{Jump}");
    assert!(expanded == page("[Z]") && expanded != page("[X]"));
}
