//! A boss's states and attacks, and what the difficulty changes.

use super::{all, at, on, play, rules, watch, wounds};
use crate::yard::{Plan, START, Tile, Yard, height_of};
use tommy::data::Difficulty;
use tommy::data::episode::{Placement, Rules};
use tommy::world::{Keys, Outcome};

/// A giant who waits for Tommy to take two steps, and a dummy that waits for each of its signals.
fn arena() -> Yard {
    let wired = |object: Placement, when: &str, sends: &str| Placement {
        when: when.split_whitespace().map(String::from).collect(),
        sends: sends.split_whitespace().map(String::from).collect(),
        ..object
    };
    let objects = [
        wired(at("tripwire", START + 2, 0), "", "fight"),
        wired(at("giant", START + 8, 0), "fight", "beaten"),
        wired(at("dummy", START - 4, 0), "sulk", ""),
        wired(at("thorn", START - 6, 0), "beaten", ""),
    ];
    play(Plan::new(), objects)
}

fn is_seen(yard: &Yard, kind: &str) -> bool {
    yard.enemy(kind).body.sprite.is_some()
}

#[test]
fn a_boss_waits_for_its_signal_goes_through_its_states_and_sends_another() {
    let mut yard = arena();
    yard.hold(Keys::SHOOT, 40);
    assert!(yard.hud().boss.is_none() && yard.wounds("giant") == 0 && !is_seen(&yard, "giant"));
    yard.hold_until(Keys::RIGHT, |yard| yard.hud().boss.is_some());
    yard.hold_until(Keys::SHOOT, |yard| yard.find("sulking-giant").is_some());
    assert!(!yard.fails_to_save());
    let sulk = yard.hold_until(Keys::SHOOT, |yard| yard.find("giant").is_some());
    assert_eq!((sulk, yard.wounds("giant")), (50, 4));
    assert!(is_seen(&yard, "dummy") && !is_seen(&yard, "thorn"));
    yard.hold_until(Keys::SHOOT, |yard| is_seen(yard, "thorn"));
    yard.hold(Keys::NONE, 2);
    assert!(yard.hud().boss.is_none());
}

#[test]
fn a_death_resets_the_fight_whole() {
    let mut yard = arena();
    yard.hold_until(Keys::RIGHT, |yard| yard.hud().boss.is_some());
    yard.hold_until(Keys::SHOOT, |yard| yard.find("gem").is_some());
    while yard.outcome != Outcome::Revived {
        let is_past = yard.body().x < yard.enemy("dummy").body.x;
        yard.hold(if is_past { Keys::RIGHT } else { Keys::LEFT }, 1);
    }
    watch(&mut yard, "giant", 5);
    assert!(yard.hud().boss.is_none() && yard.find("gem").is_none());
    assert!(yard.wounds("giant") == 0 && !is_seen(&yard, "dummy"));
}

#[test]
fn what_falls_from_above_hangs_over_his_place_first() {
    let plan = Plan::new().fill(Tile::Wall, 0..60, 7..8);
    let mut yard = play(plan, [at("rainmaker", START + 8, 0)]);
    yard.hold_until(Keys::NONE, |yard| yard.find("icicle").is_some());
    let [icicle, mark] = ["icicle", "spark"].map(|kind| *yard.find(kind).unwrap().body());
    assert_eq!([icicle.feet().0, mark.feet().0], [yard.body().feet().0; 2]);
    assert_eq!([height_of(&icicle), height_of(&mark)], [102, 0]);
    assert!(yard.world.ambience(&yard.content).shake > 0);
    yard.hold(Keys::NONE, 19);
    assert_eq!(yard.find("icicle").unwrap().body().y, icicle.y);
    let mut dodged = yard.clone();
    dodged.hold(Keys::LEFT, 20);
    yard.hold(Keys::NONE, 20);
    assert_eq!((wounds(&yard), wounds(&dodged)), (4, 0));
    assert_eq!(yard.world.ambience(&yard.content).shake, 0);
}

#[test]
fn a_landing_sends_waves_both_ways_that_harm_only_tommy() {
    let cast = [at("stomper", START + 6, 0), at("dummy", START + 3, 0)];
    let mut yard = play(Plan::new(), cast);
    yard.hold_until(Keys::NONE, |yard| yard.find("ripple").is_some());
    assert_eq!(height_of(&yard.enemy("stomper").body), 0);
    watch(&mut yard, "stomper", 30);
    let ways = all(&yard, "ripple").map(|wave| wave.body().facing.sign());
    assert_eq!(Vec::from_iter(ways), [-1, 1]);
    assert_eq!((wounds(&yard), yard.wounds("dummy")), (4, 0));
}

#[test]
fn the_difficulty_scales_damage_health_pace_and_warnings() {
    let yard = play(Plan::new(), [at("thrower", START + 5, 0)]);
    let measure = |difficulty| {
        let mut yard = on(difficulty, &yard);
        let first = yard.hold_until(Keys::NONE, |yard| yard.times_heard("throw") > 0);
        yard.hold_until(Keys::NONE, |yard| wounds(yard) > 0);
        assert!(!yard.fails_to_save());
        (wounds(&yard), yard.enemy("thrower").health, first)
    };
    // It starts half charged, and gains 2 a step before a warning of 10.
    assert_eq!(
        Difficulty::ALL.map(measure),
        [(2, 10, 50 + 20), (4, 20, 25 + 10), (6, 40, 17 + 5)]
    );
}

#[test]
fn what_cannot_be_played_is_refused_with_its_line() {
    for (keys, cause) in [
        ("like = 'dumy'", "no \"dumy\" among the characters"),
        ("like = 'new'", "goes round in a circle"),
        ("like = 3", "needs a name"),
        ("like = 'dummy'\nchanges = [{ into = 'x' }]", "no \"x\""),
        (
            "like = 'dummy'\nchanges = [{ into = 'Tommy' }]",
            "into Tommy",
        ),
        ("like = 'dummy'\nblocks = ['bite']", "`bite`"),
        ("like = 'dummy'\nmotion = { style = 'swim' }", "`range`"),
        ("like = 'bat'\nmotion = { style = 'hover' }", "both"),
        (
            "moving = { strip = 'bat' }\nmotion = { style = 'HOVER' }",
            "`body`",
        ),
    ] {
        let error = Rules::parse(&format!("{}[characters.new]\n{keys}", rules())).unwrap_err();
        assert!(
            error.starts_with("line ") && error.contains(cause),
            "{error}"
        );
    }
}
