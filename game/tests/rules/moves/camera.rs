use super::air_kick::over_a_dummy;
use super::gym::{Gym, TOP_ROW};
use crate::yard::{CELL, Yard};
use tommy::world::Keys;

/// The camera's rows.
const FIELD: i32 = 200;

fn floor_row(yard: &Yard) -> i32 {
    yard.in_window(&yard.body()).1 + yard.height()
}

#[test]
fn a_long_fall_shows_the_floor_well_before_he_meets_it() {
    let mut yard = Gym::new(&[]).put("start", (0, 24), (1, 1), &[]).play();
    yard.hold_until(Keys::NONE, |yard| floor_row(yard) < FIELD);
    assert!(yard.hold_until(Keys::NONE, |yard| yard.height() == 0) >= 8);
}

#[test]
fn a_timed_bounce_keeps_him_and_what_he_will_land_on_in_view() {
    let mut yard = over_a_dummy().play();
    for _ in 0..3 {
        yard.hold_until(Keys::NONE, |yard| yard.height() <= 4 * CELL);
        yard.hold_until(Keys::KICK, |yard| yard.find("rebound-timed").is_some());
        for _ in 0..22 {
            let body = yard.hold(Keys::NONE, 1)[0];
            assert!(yard.in_window(&body).1 - body.height >= TOP_ROW);
            assert!(floor_row(&yard) - CELL < FIELD, "{}", floor_row(&yard));
        }
    }
}

#[test]
fn standing_at_an_edge_shows_the_floor_below() {
    for (peek, is_shown) in [(56, true), (0, false)] {
        let gym = Gym::new(&["@", "#", "#", "#", "#", "#"]).with_rule("camera", "peek", peek);
        let mut yard = gym.play();
        yard.hold(Keys::NONE, 30);
        assert_eq!(floor_row(&yard) < FIELD, is_shown);
    }
}

#[test]
fn up_and_down_look_after_a_moment_but_not_while_he_shoots() {
    for (keys, steps, shift) in [
        (Keys::DOWN, 10, 0),
        (Keys::DOWN, 50, -64),
        (Keys::UP, 50, 64),
        (Keys::DOWN | Keys::SHOOT, 50, 0),
        (Keys::UP | Keys::SHOOT, 50, 0),
    ] {
        let mut yard = Gym::new(&["@"]).play();
        let before = floor_row(&yard);
        yard.hold(keys, steps);
        assert_eq!(floor_row(&yard) - before, shift, "{keys:?}");
    }
}

#[test]
fn climbing_shows_where_he_is_going() {
    let mut yard = Gym::new(&["@"]).fill('H', 0..1, 0..24).play();
    let up = yard.hold(Keys::UP, 90)[89];
    assert!(yard.in_window(&up).1 - up.height - TOP_ROW > 3 * CELL);
    let down = yard.hold(Keys::DOWN, 40)[39];
    assert!(FIELD - yard.in_window(&down).1 > 4 * CELL);
}

#[test]
fn after_a_timed_bounce_the_floor_is_back_in_view_in_time_to_steer() {
    let mut yard = over_a_dummy().play();
    yard.hold_until(Keys::NONE, |yard| yard.height() <= 4 * CELL);
    yard.hold_until(Keys::KICK, |yard| yard.find("rebound-timed").is_some());
    yard.rise(Keys::RIGHT);
    yard.hold_until(Keys::NONE, |yard| floor_row(yard) < FIELD);
    assert!(yard.hold_until(Keys::NONE, |yard| yard.height() == 0) >= 9);
}
