//! Armour, spikes, stepping stones and shots that are kicked back.

use super::{at, play, watch, wounds};
use crate::yard::{Plan, START, Yard};
use tommy::world::{Keys, Outcome};

/// Drops Tommy on an enemy with his foot out. Returns how high he gets after his lowest point.
fn stamp_on(kind: &str) -> (Yard, i32) {
    let mut yard = play(Plan::new().put("start", START, 5), [at(kind, START, 0)]);
    yard.hold(Keys::NONE, 2);
    let path = yard.hold(Keys::KICK, 22);
    let turn = path.windows(2).position(|pair| pair[1].y < pair[0].y);
    let rest = &path[turn.expect("he never went up")..];
    let rise = rest[0].y - rest.iter().map(|body| body.y).min().unwrap();
    (yard, rise)
}

#[test]
fn shots_ping_off_armour_and_a_kick_knocks_it_away() {
    let mut yard = play(Plan::new(), [at("shell", START + 2, 0)]);
    let home = yard.enemy("shell").body;
    yard.hold(Keys::SHOOT, 100);
    assert!(yard.wounds("shell") == 0 && yard.times_heard("ricochet") > 10);
    yard.hold(Keys::NONE, 10);
    yard.hold(Keys::KICK, 1);
    yard.hold_until(Keys::NONE, |yard| yard.find("dummy").is_some());
    let thrown = watch(&mut yard, "dummy", 30);
    assert!(thrown[29].x > home.x + 40 && thrown[29].y == home.y);
    assert_eq!(yard.wounds("dummy"), 0);
    yard.hold(Keys::SHOOT, 20);
    assert!(yard.wounds("dummy") > 0);
}

#[test]
fn a_kick_from_the_air_bounces_him_unless_it_meets_spikes() {
    let ((plain, high), (spiked, low)) = (stamp_on("dummy"), stamp_on("thorn"));
    assert!(high >= 60 && low < 30, "{high} {low}");
    assert_eq!((plain.wounds("dummy"), wounds(&plain)), (6, 0));
    assert_eq!((spiked.wounds("thorn"), wounds(&spiked)), (0, 4));
}

#[test]
fn a_stepping_stone_bounces_him_and_nothing_harms_it() {
    let (yard, rise) = stamp_on("stone");
    assert!(rise >= 60 && yard.wounds("stone") == 0);
    let mut yard = play(
        Plan::new(),
        [at("stone", START + 3, 0), at("dummy", START + 6, 0)],
    );
    yard.hold(Keys::SHOOT, 20);
    assert!(yard.wounds("dummy") > 0, "it stopped his shots");
}

#[test]
fn one_that_returns_is_announced_and_gives_no_score() {
    let (mut yard, _) = stamp_on("bubble");
    assert!(!yard.enemy("bubble").is_alive());
    let seen = watch(&mut yard, "bubble", 25);
    assert!(seen.iter().all(|body| body.sprite.is_none()));
    yard.hold_until(Keys::NONE, |it| it.enemy("bubble").body.sprite.is_some());
    let announced = yard.hold_until(Keys::NONE, |yard| yard.enemy("bubble").is_alive());
    assert_eq!((announced, yard.hud().score), (10, 0));
}

#[test]
fn the_tally_leaves_out_what_cannot_be_defeated_for_good() {
    let cast = ["stone", "bubble", "shell", "dummy"].map(|kind| at(kind, START - 9, 0));
    let mut yard = play(Plan::new().put("exit", START, 0), cast);
    yard.hold_until(Keys::NONE, |yard| yard.outcome != Outcome::Playing);
    assert!(matches!(yard.outcome, Outcome::Won(tally) if tally.enemies.total == 2));
}

#[test]
fn a_kicked_shot_goes_back_and_gets_through_armour() {
    let mut yard = play(Plan::new(), [at("thrower", START + 9, 0)]);
    let is_near =
        |yard: &Yard| (yard.find("ball")).is_some_and(|it| it.body().x < yard.body().x + 50);
    yard.hold_until(Keys::SHOOT, |yard| yard.find("ball").is_some());
    yard.hold_until(Keys::NONE, is_near);
    let mut missed = yard.clone();
    yard.hold(Keys::KICK, 1);
    watch(&mut yard, "thrower", 30);
    missed.hold(Keys::NONE, 31);
    assert_eq!((yard.wounds("thrower"), wounds(&yard)), (7, 0));
    assert_eq!((missed.wounds("thrower"), wounds(&missed)), (0, 4));
}

#[test]
fn sleep_lasts_a_set_time_and_presses_shorten_it() {
    let mut yard = play(Plan::new(), [at("sandman", START + 4, 0)]);
    yard.hold_until(Keys::NONE, |yard| yard.tommy().stun.is_some());
    assert!(!yard.fails_to_save());
    let time_asleep = |keys: [Keys; 2]| {
        let mut yard = yard.clone();
        let mut steps = keys.into_iter().cycle().map(|keys| {
            yard.hold(keys, 1);
            yard.tommy().stun
        });
        1 + steps.position(|stun| stun.is_none()).unwrap()
    };
    assert_eq!(time_asleep([Keys::NONE; 2]), 50);
    assert_eq!(time_asleep([Keys::JUMP; 2]), 42);
    assert_eq!(time_asleep([Keys::JUMP, Keys::NONE]), 10);
}
