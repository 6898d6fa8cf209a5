use super::gym::{Gym, left_of};
use crate::yard::{CELL, changes, height_of};
use tommy::world::Keys;

fn ladder() -> Gym {
    Gym::new(&["#T#", " H", " H", " H", " H", " H"]).put("start", (1, 0), (1, 1), &[])
}

/// A vine that hangs from 12 cells up to 4, in column 6.
pub fn vine() -> Gym {
    Gym::new(&["@"]).fill('H', 6..7, 4..12)
}

#[test]
fn he_climbs_onto_the_top_of_a_ladder_and_down_from_it() {
    let mut yard = ladder().play();
    let path = yard.hold(Keys::UP, 40);
    assert_eq!(changes(path[..32].iter().map(height_of)), [3; 31]);
    assert_eq!(yard.height(), 6 * CELL);
    let x = yard.hold(Keys::RIGHT, 3)[2].x;
    assert!(x > left_of(1) && !yard.is_airborne());
    yard.hold(Keys::DOWN, 30);
    assert_eq!((yard.body().x, yard.height()), (left_of(1), 0));
    assert!(yard.hold(Keys::LEFT, 3)[2].x < left_of(1));
}

#[test]
fn he_catches_a_vine_in_full_flight_and_hangs_there() {
    let mut yard = vine().play();
    yard.hold(Keys::RIGHT, 8);
    yard.hold(Keys::RIGHT | Keys::JUMP, 2);
    yard.hold(Keys::RIGHT | Keys::JUMP | Keys::UP, 16);
    let path = yard.hold(Keys::NONE, 20);
    assert!(yard.height() > 4 * CELL && !yard.is_airborne());
    assert_eq!((path[0].y, left_of(6)), (path[19].y, path[19].x));

    yard.hold(Keys::UP, 60);
    assert!((9 * CELL..11 * CELL).contains(&yard.height()));
    let mut jumper = yard.clone();
    jumper.hold(Keys::RIGHT | Keys::JUMP | Keys::UP, 12);
    assert!(jumper.is_airborne() && jumper.body().x > left_of(9));
    for keys in [Keys::DOWN, Keys::DOWN | Keys::JUMP] {
        let mut yard = yard.clone();
        let path = yard.hold(keys, 60);
        assert!(path.is_sorted_by_key(|body| body.y) && yard.height() == 0);
    }
}

#[test]
fn running_past_a_ladder_with_up_held_does_not_catch_it() {
    let mut yard = Gym::new(&["   H", "   H", "@  H"]).play();
    yard.hold(Keys::RIGHT | Keys::UP, 30);
    assert_eq!(yard.times_heard("grab"), 0);
}

#[test]
fn without_the_rule_a_ladder_is_scenery() {
    let mut yard = ladder().without("climb").play();
    yard.hold(Keys::UP, 10);
    assert_eq!(yard.height(), 0);
}
