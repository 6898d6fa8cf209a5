//! Poison, sleep and paralysis.

use crate::yard::{Plan, START, Tile, Yard};
use tommy::data::episode::Ailment;
use tommy::world::Keys;

/// Stung, with the scorpion left far behind.
fn poisoned(plan: Plan) -> Yard {
    let mut yard = plan
        .put("scorpion", START + 4, 0)
        .fill(Tile::Ledge, 0..START + 9, 3..4)
        .play();
    yard.hold_until(Keys::NONE, |yard| yard.tommy().is_poisoned());
    yard.hold(Keys::NONE, 20);
    yard.hold(Keys::JUMP, 25);
    yard
}

/// The mean number of steps for which the first attack of `enemy` stops him.
fn mean_stun(enemy: &str, ailment: Ailment) -> f64 {
    const TRIALS: u16 = 1500;
    // With so little charge it attacks only once.
    let mut plan = Plan::new().put(enemy, START + 6, 0);
    for _ in 0..3 {
        plan = plan.with_rule("charge_rate = 2\n", "charge_rate = 1\n");
    }
    let start = plan.play();
    let stun = |seed| {
        let mut yard = start.reseeded(seed);
        yard.hold_until(Keys::NONE, |yard| yard.tommy().stun == Some(ailment));
        yard.hold_until(Keys::NONE, |yard| yard.tommy().stun.is_none())
    };
    (0..TRIALS).map(stun).sum::<usize>() as f64 / f64::from(TRIALS)
}

#[test]
fn poison_takes_2_health_every_4_seconds_and_says_so() {
    let mut yard = poisoned(Plan::new());
    yard.hold_until(Keys::NONE, |yard| yard.says("Poison -2"));
    let health = yard.tommy().health;
    // 4 seconds are 582.6 ticks.
    (0..582).for_each(|_| yard.step(1, Keys::NONE));
    assert_eq!(yard.tommy().health, health);
    yard.step(1, Keys::NONE);
    assert!(yard.tommy().health == health - 2 && yard.says("Poison -2"));
}

#[test]
fn poison_wears_off_after_five_doses() {
    let mut yard = poisoned(Plan::new());
    let health = yard.tommy().health;
    yard.hold_until(Keys::NONE, |yard| !yard.tommy().is_poisoned());
    assert_eq!(yard.tommy().health, health - 10);
}

#[test]
fn poison_can_kill() {
    let mut yard = poisoned(Plan::new().with_rule("health = 40", "health = 6"));
    yard.hold_until(Keys::NONE, |yard| yard.hud().lives == 2);
    assert_eq!((yard.times_heard("hurt"), yard.times_heard("die")), (1, 1));
}

#[test]
fn an_antidote_ends_poison() {
    let mut yard = poisoned(Plan::new().put("antidote", START, 0));
    yard.tap(Keys::USE);
    assert!(!yard.tommy().is_poisoned() && yard.says("Cured"));
}

#[test]
fn a_sleeper_wakes_with_a_chance_of_4_per_cent_a_step() {
    let mean = mean_stun("puffcap", Ailment::Sleep);
    assert!((23.0..27.0).contains(&mean), "{mean}");
}

#[test]
fn paralysis_ends_with_a_chance_of_2_per_cent_a_step() {
    let mean = mean_stun("drone", Ailment::Paralysis);
    assert!((46.0..54.0).contains(&mean), "{mean}");
}

#[test]
fn asleep_he_obeys_no_key() {
    let plan = Plan::new().with_rule("sleep_recovery = 4", "sleep_recovery = 0");
    let mut yard = plan.put("puffcap", START + 6, 0).play();
    yard.hold_until(Keys::NONE, |yard| yard.says("Asleep!"));
    let feet = yard.body().feet();
    yard.hold(Keys::LEFT | Keys::JUMP | Keys::SHOOT, 20);
    assert_eq!((yard.body().feet(), yard.times_heard("shoot")), (feet, 0));
}

#[test]
fn a_kick_puts_an_enemy_to_sleep_and_a_shot_wakes_it() {
    let plan = Plan::new().with_rule("sleep_recovery = 4", "sleep_recovery = 0");
    let mut yard = plan.put("mummy", START + 2, 0).play();
    yard.tap(Keys::KICK);
    let mummy = yard.enemy("mummy").body.x;
    yard.hold(Keys::NONE, 100);
    assert_eq!(
        (yard.enemy("mummy").stun, yard.enemy("mummy").body.x),
        (Some(Ailment::Sleep), mummy)
    );
    yard.tap(Keys::SHOOT);
    assert_eq!(yard.enemy("mummy").stun, None);
}

#[test]
fn a_machine_cannot_be_put_to_sleep() {
    let plan = Plan::new().with_rule("sleep_recovery = 4", "sleep_recovery = 0");
    let mut yard = plan.put("turret", START + 2, 0).play();
    yard.tap(Keys::KICK);
    assert_eq!(
        (yard.wounds("turret"), yard.enemy("turret").stun),
        (6, None)
    );
}
