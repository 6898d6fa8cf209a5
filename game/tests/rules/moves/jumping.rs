use super::gym::{Gym, left_of};
use crate::yard::{CELL, Yard};
use tommy::world::{Keys, Outcome};

#[test]
fn a_running_jump_starts_in_the_same_step_as_a_standing_one() {
    for keys in [
        Keys::NONE,
        Keys::RIGHT,
        Keys::LEFT | Keys::SHOOT,
        Keys::SHOOT,
        Keys::DOWN,
    ] {
        let mut yard = Gym::new(&["@"]).play();
        yard.hold(keys, 10);
        yard.hold(keys | Keys::JUMP, 1);
        assert_eq!(yard.height(), 12, "{keys:?}");
    }
}

#[test]
fn he_slips_past_a_corner_that_his_head_only_clips() {
    for (slack, height) in [(6, 78), (0, 26)] {
        let gym = Gym::new(&[" #", "", "", "", "@"]).with_rule("jump", "corner_slack", slack);
        let mut yard = gym.play();
        yard.hold(Keys::RIGHT, 1);
        yard.hold(Keys::NONE, 2);
        assert!((1..=6).contains(&(yard.body().x - left_of(0))));
        assert_eq!(yard.rise(Keys::JUMP), height);
    }
}

#[test]
fn he_catches_a_ledge_that_he_just_misses() {
    let successes = |slack: i64| {
        let gym = Gym::new(&["@"]).fill('#', 12..30, 0..4);
        let start = gym.with_rule("jump", "ledge_slack", slack).play();
        let gets_up = |&run_up: &usize| {
            let mut yard = start.clone();
            yard.hold(Keys::RIGHT, run_up);
            yard.hold(Keys::RIGHT | Keys::JUMP, 40);
            yard.height() == 4 * CELL
        };
        (10..30).filter(gets_up).count()
    };
    assert!(successes(6) > successes(0));
}

#[test]
fn no_forgiveness_gets_him_onto_a_wall_that_is_higher_than_his_jump() {
    let mut yard = Gym::new(&["@"]).fill('#', 1..30, 0..5).play();
    yard.hold(Keys::RIGHT | Keys::JUMP, 40);
    assert_eq!(yard.height(), 0);
}

fn dies(yard: &mut Yard) {
    let lives = yard.hud().lives;
    yard.hold_until(Keys::RIGHT, |yard| yard.hud().lives < lives);
    assert_eq!((yard.body().x, yard.height()), (left_of(0), 0));
}

#[test]
fn deadly_tiles_lava_and_pits_cost_a_life_even_while_he_blinks() {
    let deaths = || {
        [
            Gym::new(&["@   X"]),
            Gym::new(&["@"]).fill(' ', 3..12, -8..0),
            (Gym::new(&["@"]).fill(' ', 3..12, -2..0)).put("lava", (3, -2), (9, 2), &[]),
        ]
    };
    for gym in deaths() {
        let mut yard = gym.play();
        dies(&mut yard);
        assert_eq!(yard.outcome, Outcome::Revived);
        let (mut blinking, lives) = (yard.clone(), yard.hud().lives);
        blinking.hold(Keys::RIGHT, 45);
        assert!(!blinking.tommy().is_alive() && lives == 2);
    }
    for gym in deaths() {
        dies(&mut gym.with_rule("game", "mortal", false).play());
    }
}

#[test]
fn the_bottom_of_the_map_is_a_floor_unless_the_rules_say_otherwise() {
    let gym = Gym::new(&["@"]).fill(' ', 3..12, -8..0);
    let mut yard = gym.with_rule("hurt", "bottomless", false).play();
    yard.hold(Keys::RIGHT, 100);
    assert!(yard.height() == -8 * CELL && yard.is_unhurt());
}
