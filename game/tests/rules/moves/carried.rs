//! Platforms, belts, currents and springs.

use super::gym::{Gym, TOP_ROW, left_of};
use crate::yard::{CELL, changes};
use std::collections::BTreeSet;
use tommy::world::Keys;

#[test]
fn he_rides_a_platform_any_way_without_leaving_it_or_moving_in_the_window() {
    for path in [(200, 0), (0, -200), (150, -150), (-60, -60)] {
        for kind in ["lift", "ram"] {
            let gym = Gym::new(&["@", "", "", ""]).put(kind, (-1, 2), (3, 1), &[path]);
            let mut yard = gym.play();
            yard.hold(Keys::NONE, 3);
            let (start, mut places, mut farthest) = (yard.body(), BTreeSet::new(), 0);
            for _ in 0..300 {
                let body = yard.hold(Keys::NONE, 1)[0];
                assert!(!yard.is_airborne(), "{kind} {path:?}");
                places.insert(yard.in_window(&body));
                farthest = farthest.max((body.x - start.x).abs() + (body.y - start.y).abs());
            }
            assert!(
                farthest > 90 && places.len() <= 3,
                "{kind} {path:?} {places:?}"
            );
        }
    }
}

#[test]
fn a_belt_and_a_current_add_to_his_own_speed() {
    let belt = Gym::new(&["@", ""]).put("belt", (-10, 0), (30, 1), &[]);
    let wind = Gym::new(&["@"]).put("wind", (-10, 0), (30, 4), &[]);
    for (gym, in_two_steps) in [(belt, 4), (wind, 3)] {
        for (keys, own) in [(Keys::NONE, 0), (Keys::LEFT, -10), (Keys::DOWN, 0)] {
            let mut yard = gym.play();
            yard.hold(keys, 8);
            let path = yard.hold(keys, 11);
            assert_eq!(
                changes(path.iter().step_by(2).map(|body| body.x)),
                [in_two_steps + own; 5]
            );
        }
    }
}

#[test]
fn a_ram_pushes_him_and_kills_only_if_there_is_no_way_out() {
    let ram = |gym: Gym, rows| gym.put("ram", (-4, 0), (3, rows), &[(64, 0)]);
    let walled = || Gym::new(&["@"]).fill('#', 2..3, 0..8);
    for (gym, survives) in [
        (ram(Gym::new(&["@"]), 4), true),
        (ram(walled(), 1), true),
        (ram(walled(), 4), false),
    ] {
        let mut yard = gym.play();
        yard.hold(Keys::NONE, 40);
        assert_eq!(yard.tommy().is_alive(), survives);
        assert!(yard.body().x > left_of(0) || yard.height() > 0);
    }
}

#[test]
fn a_lid_that_only_catches_his_shoulder_pushes_him_aside() {
    let mut yard = Gym::new(&["@"])
        .put("ram", (0, 5), (4, 3), &[(0, 80)])
        .play();
    yard.hold(Keys::NONE, 34);
    assert!(yard.is_unhurt() && yard.body().x == left_of(-1));
}

#[test]
fn a_spring_throws_him_to_its_height_with_the_camera_keeping_up() {
    let mut yard = Gym::new(&["@"]).put("spring", (2, 0), (1, 1), &[]).play();
    yard.hold_until(Keys::RIGHT, |yard| yard.is_airborne());
    let mut peak = 0;
    for _ in 0..28 {
        let body = yard.hold(Keys::NONE, 1)[0];
        assert!(yard.in_window(&body).1 - body.height >= TOP_ROW);
        peak = peak.max(yard.height());
    }
    assert_eq!(peak, 15 * CELL);
}
