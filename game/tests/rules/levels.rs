//! Checkpoints, secrets, signs, exits, death and the end of the game.

use crate::yard::{CELL, COLUMNS, Plan, START, Tile, Yard};
use tommy::world::{Count, Keys, Outcome};

/// A checkpoint, and beyond it nothing but spikes.
fn deadly() -> Plan {
    Plan::new()
        .put("checkpoint", START + 5, 0)
        .fill(Tile::Spikes, START + 9..COLUMNS, 0..1)
}

fn run_until_something_happens(yard: &mut Yard) -> Outcome {
    yard.hold_until(Keys::RIGHT, |yard| yard.outcome != Outcome::Playing);
    yard.outcome
}

#[test]
fn spikes_hurt_and_throw_him_high_enough_to_leave_a_pit() {
    let mut yard = deadly().play();
    yard.hold_until(Keys::RIGHT, |yard| yard.hud().hits == 6);
    assert!(yard.hold_until(Keys::NONE, |yard| yard.height() > 3 * CELL) < 12);
}

#[test]
fn after_dying_he_is_whole_at_the_checkpoint_with_a_life_less() {
    let mut yard = deadly().play();
    assert_eq!(run_until_something_happens(&mut yard), Outcome::Revived);
    assert_eq!(
        (yard.body().x, yard.hud().hits, yard.hud().lives),
        ((START + 5) * CELL, 0, 2)
    );
}

#[test]
fn a_checkpoint_cannot_be_jumped_over() {
    for run_up in 0..20 {
        let mut yard = Plan::new().put("checkpoint", START + 8, 0).play();
        yard.hold(Keys::RIGHT, run_up);
        yard.hold(Keys::RIGHT | Keys::JUMP, 40);
        assert_eq!(yard.times_heard("checkpoint"), 1);
    }
}

#[test]
fn what_he_took_or_defeated_stays_gone_and_the_wounded_recover() {
    let plan = deadly()
        .put("gem", START + 1, 0)
        .put("hopper", START + 2, 0);
    let mut yard = plan.put("mummy", START - 9, 0).play();
    yard.tap(Keys::KICK);
    yard.hold_until(Keys::LEFT | Keys::SHOOT, |yard| yard.wounds("mummy") > 0);
    run_until_something_happens(&mut yard);
    assert!(yard.find("gem").is_none() && yard.find("hopper").is_none());
    assert_eq!((yard.wounds("mummy"), yard.world.score()), (0, 350));
}

#[test]
fn the_third_death_ends_the_game_for_good() {
    let mut yard = deadly().play();
    let outcomes = [(); 3].map(|()| run_until_something_happens(&mut yard));
    assert_eq!(
        outcomes,
        [Outcome::Revived, Outcome::Revived, Outcome::GameOver]
    );
    let world = yard.world.clone();
    yard.hold(Keys::all(), 5);
    assert_eq!((yard.outcome, &yard.world), (Outcome::GameOver, &world));
}

#[test]
fn continuing_starts_at_the_checkpoint_with_three_lives() {
    let mut yard = deadly().play();
    yard.hold_until(Keys::RIGHT, |yard| yard.outcome == Outcome::GameOver);
    yard.world = yard.world.resumed(&yard.content);
    yard.hold(Keys::NONE, 1);
    assert_eq!(
        (yard.outcome, yard.body().x, yard.hud().lives),
        (Outcome::Playing, (START + 5) * CELL, 3)
    );
}

#[test]
fn the_exit_leads_on_with_a_tally_and_the_last_one_wins() {
    let plan = Plan::new()
        .put("secret", START + 2, 0)
        .put("coin", START + 4, 0)
        .put("coin", START - 4, 0);
    let mut yard = plan
        .put("medkit", START, 0)
        .put("exit", START + 8, 0)
        .play();
    let Outcome::Cleared(tally) = run_until_something_happens(&mut yard) else {
        panic!()
    };
    assert_eq!(
        [tally.secrets, tally.treasures],
        [Count { found: 1, total: 1 }, Count { found: 1, total: 2 }]
    );
    assert_eq!((tally.bonus, yard.world.score()), (2000, 2510));
    assert!(yard.world.level() == 1 && yard.hud().item.is_some());
    assert!(matches!(
        run_until_something_happens(&mut yard),
        Outcome::Won(_)
    ));
}

#[test]
fn w_does_nothing() {
    let mut yard = Plan::new().play();
    yard.hold(Keys::WARP, 1);
    assert_eq!((yard.world.level(), yard.outcome), (0, Outcome::Playing));
}

#[test]
fn a_sign_is_read_only_from_near_by() {
    let mut yard = Plan::new().put("sign", START + 6, 0).play();
    assert_eq!(yard.world.sign(&yard.content), None);
    yard.hold(Keys::RIGHT, 18);
    assert_eq!(
        yard.world.sign(&yard.content),
        Some("the sign in column 26")
    );
}
