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
