use super::air_kick::bounces;
use super::gym::{Gym, left_of};
use crate::yard::{CELL, Yard};
use tommy::world::Keys;

/// Tommy over a pool six cells deep and level with the floor, from column -4 to 12.
pub fn pool() -> Gym {
    let gym = Gym::new(&["@", "", "", ""]).fill(' ', -4..12, -6..0);
    gym.put("water", (-4, -6), (16, 6), &[])
}

pub fn afloat(gym: Gym) -> Yard {
    let mut yard = gym.play();
    yard.hold(Keys::NONE, 100);
    yard
}

#[test]
fn he_falls_in_with_one_splash_and_floats_still_with_his_head_out() {
    let mut yard = afloat(pool());
    assert_eq!((yard.times_heard("splash"), yard.height()), (1, -22));
    let still = yard.body().y;
    assert!(yard.hold(Keys::UP, 50).iter().all(|body| body.y == still));
    assert!(!yard.is_airborne());
}

#[test]
fn strokes_are_faster_than_paddling() {
    let distance =
        |keys| afloat(pool()).hold(Keys::DOWN | Keys::RIGHT | keys, 28)[27].x - left_of(0);
    assert!(distance(Keys::NONE) > 3 * CELL);
    assert!(distance(Keys::JUMP) > distance(Keys::NONE) * 3 / 2);
}

#[test]
fn he_leaps_from_the_surface_onto_a_bank() {
    let mut yard = afloat(pool().fill('#', 3..12, -6..3));
    yard.hold(Keys::RIGHT, 30);
    yard.hold(Keys::RIGHT | Keys::JUMP, 20);
    assert_eq!((yard.height(), yard.times_heard("splash")), (3 * CELL, 2));
}

#[test]
fn he_kicks_and_shoots_under_water() {
    let start = afloat(pool().put("dummy", (2, -5), (1, 1), &[]));
    for (keys, wounds) in [(Keys::KICK, 4), (Keys::SHOOT, 2)] {
        let mut yard = start.clone();
        yard.hold(Keys::DOWN, 60);
        yard.hold(keys, 1);
        yard.hold(Keys::NONE, 6);
        assert_eq!(yard.wounds("dummy"), wounds);
        assert_eq!(bounces(&yard), usize::from(keys == Keys::KICK));
    }
}

#[test]
fn he_drowns_only_if_the_rules_ask_and_only_with_his_head_under() {
    let choking =
        || (pool().with_rule("swim", "breath", 100)).with_rule("swim", "drowning_damage", 2);
    for (gym, keys, is_unhurt) in [
        (pool(), Keys::DOWN, true),
        (choking(), Keys::NONE, true),
        (choking(), Keys::DOWN, false),
    ] {
        let mut yard = afloat(gym);
        yard.hold(keys, 200);
        assert_eq!(yard.is_unhurt(), is_unhurt);
    }
}

#[test]
fn he_wades_out_up_a_beach() {
    let mut gym = pool();
    for step in 0..6 {
        gym = gym.fill('#', 7 + step..12, step - 6..step - 5);
        gym = gym.fill('/', 6 + step..7 + step, step - 6..step - 5);
    }
    let mut yard = afloat(gym);
    yard.hold(Keys::RIGHT, 90);
    assert!(yard.body().x > left_of(12) && yard.height() == 0);
}
