use super::gym::{Gym, left_of};
use crate::yard::{CELL, Yard};
use tommy::world::Keys;

/// Tommy falling from eight cells up onto a dummy that stands on the floor.
pub fn over_a_dummy() -> Gym {
    Gym::new(&["o"]).put("start", (0, 8), (1, 1), &[])
}

pub fn bounces(yard: &Yard) -> usize {
    yard.times_heard("rebound") + yard.times_heard("rebound-timed")
}

/// Holds the kick from a height on, until he bounces. Returns how far that takes him up.
pub fn bounce(yard: &mut Yard, from_height: i32) -> i32 {
    let before = bounces(yard);
    yard.hold_until(Keys::NONE, |yard| yard.height() <= from_height);
    yard.hold_until(Keys::KICK, |yard| bounces(yard) > before);
    let start = yard.height();
    yard.rise(Keys::NONE) - start
}

#[test]
fn good_timing_bounces_him_higher_and_is_seen_and_heard() {
    for (from, height, name) in [(8 * CELL, 72, "rebound"), (4 * CELL, 112, "rebound-timed")] {
        let mut yard = over_a_dummy().play();
        let mut watcher = yard.clone();
        assert_eq!(bounce(&mut yard, from), height);
        assert_eq!((yard.times_heard(name), bounces(&yard)), (1, 1));
        assert!(yard.is_unhurt() && yard.wounds("dummy") == 4);
        watcher.hold_until(Keys::NONE, |yard| yard.height() <= from);
        watcher.hold_until(Keys::KICK, |yard| yard.find(name).is_some());
    }
}

#[test]
fn without_a_kick_or_without_the_rule_he_is_hurt() {
    for (gym, keys) in [
        (over_a_dummy(), Keys::NONE),
        (over_a_dummy().without("air_kick"), Keys::KICK),
    ] {
        let mut yard = gym.play();
        yard.hold(keys, 20);
        assert!(!yard.is_unhurt() && bounces(&yard) == 0);
    }
}

#[test]
fn holding_the_key_bounces_again_and_again_unhurt_even_under_a_low_roof() {
    for roof in [5, 20] {
        let gym = Gym::new(&["o"]).fill('#', -3..4, roof..roof + 1);
        let mut yard = gym.put("start", (0, 2), (1, 1), &[]).play();
        yard.hold(Keys::KICK, 200);
        assert!(yard.is_unhurt(), "under {roof}");
        assert!((6..=20).contains(&bounces(&yard)), "{}", bounces(&yard));
    }
}

#[test]
fn hammering_the_key_always_bounces_but_is_not_always_timed() {
    let mut yard = over_a_dummy().play();
    for _ in 0..200 {
        yard.hold(Keys::KICK, 1);
        yard.hold(Keys::NONE, 2);
    }
    assert!(
        yard.is_unhurt() && yard.times_heard("rebound") > yard.times_heard("rebound-timed") / 2
    );
}

#[test]
fn he_crosses_a_pit_on_a_chain_of_bounces() {
    let gym = Gym::new(&["@       o       o       o"]).fill(' ', 2..30, -8..0);
    let mut yard = gym.play();
    yard.hold(Keys::RIGHT, 6);
    yard.hold(Keys::RIGHT | Keys::JUMP, 13);
    yard.hold_until(Keys::RIGHT | Keys::KICK, |yard| !yard.is_airborne());
    assert!(yard.body().x > left_of(29) && yard.is_unhurt());
    assert_eq!(bounces(&yard), 3);
}

#[test]
fn the_kick_reaches_a_cell_ahead_of_him() {
    for (column, expected) in [(2, 1), (3, 0), (-1, 1), (-2, 0)] {
        let gym = Gym::new(&["@"]).put("dummy", (column, 2), (1, 1), &[]);
        let mut yard = gym.play();
        yard.hold(Keys::JUMP | Keys::KICK, 2);
        assert_eq!(bounces(&yard), expected, "column {column}");
    }
}

#[test]
fn a_key_that_is_held_through_a_landing_does_not_break_his_run() {
    let mut yard = Gym::new(&["@"]).play();
    yard.hold(Keys::RIGHT | Keys::JUMP, 10);
    yard.hold_until(Keys::RIGHT | Keys::KICK, |yard| !yard.is_airborne());
    let x = yard.body().x;
    yard.hold(Keys::RIGHT | Keys::KICK, 10);
    assert_eq!((yard.body().x - x, yard.times_heard("kick")), (50, 1));
}
