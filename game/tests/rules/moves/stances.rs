//! Crouching, shooting upwards and dropping through ledges.

use super::gym::Gym;
use crate::yard::CELL;
use tommy::world::{Facing, Keys};

#[test]
fn crouching_lowers_his_body_and_he_only_turns() {
    let mut yard = Gym::new(&["@"]).play();
    let standing = yard.body();
    let low = yard.hold(Keys::DOWN | Keys::LEFT, 10)[9];
    assert_eq!((low.height, low.facing), (24, Facing::Left));
    assert_eq!(low.feet(), standing.feet());
    assert_eq!(yard.hold(Keys::NONE, 1)[0].height, standing.height);
}

#[test]
fn a_crouch_ducks_what_would_hit_his_head() {
    for (keys, is_unhurt) in [(Keys::DOWN, true), (Keys::NONE, false)] {
        let gym = Gym::new(&["   o", "", "@"]).put("wind", (-1, 0), (8, 2), &[]);
        let mut yard = gym.play();
        yard.hold(keys, 60);
        assert_eq!(yard.is_unhurt(), is_unhurt);
    }
}

#[test]
fn each_aim_hits_only_what_lies_that_way() {
    for (place, aim) in [
        ((5, 0), Keys::DOWN),
        ((5, 1), Keys::NONE),
        ((1, 7), Keys::UP),
    ] {
        for keys in [Keys::DOWN, Keys::UP] {
            let mut yard = Gym::new(&["@"]).put("dummy", place, (1, 1), &[]).play();
            yard.hold(keys | Keys::SHOOT, 20);
            assert_eq!(yard.wounds("dummy") > 0, keys == aim, "{place:?} {keys:?}");
        }
    }
}

#[test]
fn he_shoots_upwards_in_the_air_whichever_way_he_steers() {
    let mut yard = Gym::new(&["@"]).play();
    yard.hold(Keys::JUMP | Keys::RIGHT, 3);
    yard.hold(Keys::JUMP | Keys::RIGHT | Keys::UP | Keys::SHOOT, 3);
    assert!(yard.find("bullet-up").is_some() && yard.find("bullet").is_none());
}

#[test]
fn down_and_jump_drop_him_through_one_ledge_and_no_floor() {
    let mut yard = Gym::new(&["@", "=", "", "", "=", "", ""]).play();
    for height in [3 * CELL, 0] {
        yard.hold(Keys::DOWN | Keys::JUMP, 30);
        yard.hold(Keys::NONE, 1);
        assert_eq!(yard.height(), height);
    }
    assert_eq!(yard.rise(Keys::DOWN | Keys::JUMP), 78);
}

#[test]
fn he_crawls_out_from_where_he_cannot_stand() {
    let gym = Gym::new(&["  ######", "", "@"]).put("wind", (-1, 0), (5, 2), &[]);
    let mut yard = gym.play();
    yard.hold(Keys::DOWN, 60);
    assert_eq!(yard.hold(Keys::JUMP, 10)[9].height, 24);
    yard.hold_until(Keys::RIGHT, |yard| yard.body().height == 38);
}
