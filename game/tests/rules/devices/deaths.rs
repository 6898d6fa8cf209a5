//! What a death keeps, and what it undoes.

use super::*;

fn chase(checkpoint: i32) -> Yard {
    let objects = [
        one("boulder", 14, 0).path(&[(42, 0)]).when("chase"),
        at("trigger", 24, 0, (1, 8)).sends("chase"),
        one("checkpoint", checkpoint, 0),
    ];
    play(&objects)
}

#[test]
fn keys_and_opened_doors_are_kept_and_timers_are_not() {
    let mut yard = play(&[
        one("red-key", 22, 0),
        at("red-door", 24, 0, (1, 8)),
        one("plate", 26, 0).sends("timed").stays("5000"),
        one("plate", 26, 0).sends("shut").stays("life"),
        at("lava", 30, 0, (2, 3)),
    ]);
    yard.walk_to(28);
    let signals = |yard: &Yard| ["red-key", "timed", "shut"].map(|name| yard.hears(name));
    assert_eq!(signals(&yard), [true; 3]);
    yard.die(Keys::RIGHT);
    assert_eq!(
        (signals(&yard), yard.is_on("red-door")),
        ([true, false, false], true)
    );
}

#[test]
fn a_chase_starts_afresh_from_a_checkpoint_before_it() {
    let mut yard = chase(22);
    let home = yard.device("boulder");
    yard.walk_to(28);
    yard.die(Keys::NONE);
    yard.hold(Keys::NONE, 350);
    assert_eq!((yard.device("boulder"), yard.column()), (home, 22));
    yard.walk_to(28);
    yard.die(Keys::NONE);
}

#[test]
fn from_a_checkpoint_within_a_chase_he_has_a_head_start_and_all_the_time_he_wants() {
    let mut yard = chase(40);
    yard.walk_to(37);
    yard.hold_until(Keys::NONE, |yard| yard.device("boulder").0.x > 31 * CELL);
    yard.walk_to(40);
    yard.die(Keys::NONE);
    yard.hold(Keys::NONE, 350);
    let lead = yard.body().feet().0 - yard.device("boulder").0.right();
    assert!((12 * CELL..13 * CELL).contains(&lead), "{lead}");
    yard.walk_to(44);
    yard.die(Keys::NONE);
}

#[test]
fn one_who_is_not_mortal_is_not_sent_back_into_risen_lava() {
    let objects = [
        at("lava", 0, -1, (COLUMNS, 8)),
        one("mark", 0, -2),
        one("mark", 0, 6).when("rise"),
        at("trigger", 23, 0, (1, 4)).sends("rise"),
    ];
    let mut data = data(Plan::new(), &objects, "");
    data.extras.rules.as_mut().unwrap().game.mortal = false;
    let mut yard = Yard::new(data, 1);
    for lives in [2, 1, 3] {
        yard.walk_to(24);
        yard.die(Keys::NONE);
        yard.hold(Keys::NONE, 200);
        assert_eq!((yard.hud().lives, yard.column()), (lives, START));
    }
}

#[test]
fn still_lava_beside_a_checkpoint_keeps_its_level() {
    let mut yard = play(&[at("lava", START + 2, 0, (3, 2))]);
    let full = yard.device("lava");
    yard.die(Keys::RIGHT);
    assert_eq!(yard.device("lava"), full);
}

#[test]
fn a_platform_that_goes_once_does_not_leave_without_him_after_a_death() {
    let rules = "[devices.relay]
        [devices.sled]
        travel = { route = 'once', speed = 2 }
        always = { solid = 'top' }";
    let objects = [
        one("plate", 23, 0).sends("pressed").stays("always"),
        one("relay", 0, 0).when("pressed").sends("go"),
        (at("sled", 24, 4, (3, 1)).path(&[(20, 0)]).when("go")).stays("always"),
        at("lava", 30, 0, (2, 3)),
    ];
    let mut yard = play_with(Plan::new(), &objects, rules);
    let home = yard.device("sled");
    for _ in 0..2 {
        yard.walk_to(26);
        assert_ne!(yard.device("sled").0, home.0);
        yard.die(Keys::RIGHT);
        yard.hold(Keys::NONE, 100);
        assert_eq!(yard.device("sled"), home);
    }
}
