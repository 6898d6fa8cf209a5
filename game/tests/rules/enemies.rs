//! The cast.

use crate::yard::{CELL, Plan, START, Tile, Yard, height_of};
use tommy::world::{Body, Keys, Outcome};

/// Where an enemy is after each step in which Tommy does nothing.
fn watch(yard: &mut Yard, kind: &str, steps: usize) -> Vec<Body> {
    let step = |_| {
        yard.hold(Keys::NONE, 1);
        yard.enemy(kind).body
    };
    (0..steps).map(step).collect()
}

#[test]
fn an_enemy_is_dormant_until_he_is_near() {
    let mut yard = Plan::new().put("scorpion", START + 30, 0).play();
    let home = yard.enemy("scorpion").body;
    assert!(
        watch(&mut yard, "scorpion", 100)
            .iter()
            .all(|body| *body == home)
    );
    yard.hold(Keys::RIGHT, 60);
    assert_ne!(yard.enemy("scorpion").body.x, home.x);
}

#[test]
fn a_bat_hangs_until_it_can_see_him() {
    let plan = Plan::new().put("bat", START + 3, 7);
    let mut seen = plan.play();
    let mut hidden = plan.fill(Tile::Wall, 0..START + 9, 4..5).play();
    for yard in [&mut seen, &mut hidden] {
        yard.hold(Keys::NONE, 5);
    }
    assert_eq!(
        (seen.times_heard("screech"), hidden.times_heard("screech")),
        (1, 0)
    );
}

#[test]
fn a_walker_keeps_to_its_shelf_and_off_the_spikes() {
    let plan = Plan::new()
        .fill(Tile::Wall, START + 4..START + 14, 0..6)
        .fill(Tile::Spikes, START + 12..START + 14, 6..7);
    let path = watch(
        &mut plan.put("trooper", START + 8, 6).play(),
        "trooper",
        400,
    );
    assert_eq!(
        path.iter().map(|body| body.x).min(),
        Some((START + 4) * CELL)
    );
    assert_eq!(
        path.iter().map(|body| body.x + body.width).max(),
        Some((START + 12) * CELL)
    );
}

#[test]
fn a_hopper_hops_at_him_but_not_into_a_pit() {
    let plan = Plan::new()
        .fill(Tile::Air, START + 2..START + 5, -1..0)
        .put("hopper", START + 11, 0);
    let path = watch(&mut plan.play(), "hopper", 400);
    assert!(path.iter().map(height_of).max() > Some(3 * CELL));
    assert!(((START + 5) * CELL..(START + 7) * CELL).contains(&path[399].x));
}

#[test]
fn every_enemy_reaches_a_tommy_who_does_nothing() {
    let yard = Plan::new().play();
    for kind in yard
        .content
        .rules()
        .characters
        .keys()
        .filter(|kind| *kind != "tommy")
    {
        let mut yard = Plan::new().put(kind, START + 6, 0).play();
        let steps = yard.hold_until(Keys::NONE, |yard| {
            yard.hud().hits > 0 || yard.tommy().stun.is_some()
        });
        assert!((20..200).contains(&steps), "{kind}: {steps}");
    }
}

#[test]
fn an_attack_lands_when_its_warning_ends() {
    let mut yard = Plan::new().put("trooper", START + 10, 0).play();
    yard.hold_until(Keys::NONE, |yard| yard.enemy("trooper").charge == 0);
    assert_eq!(
        yard.hold_until(Keys::NONE, |yard| yard.find("laser").is_some()),
        14
    );
}

#[test]
fn no_attack_comes_from_outside_the_screen() {
    let mut yard = Plan::new().put("turret", START - 10, 0).play();
    yard.hold(Keys::NONE, 200);
    assert_eq!(yard.times_heard("rocket"), 0);
    yard.hold(Keys::LEFT, 12);
    yard.hold(Keys::NONE, 30);
    assert_eq!(yard.times_heard("rocket"), 1);
}

#[test]
fn a_turret_without_energy_holds_its_fire() {
    let plan = Plan::new().with_rule("energy_steps = 10", "energy_steps = 0");
    let mut yard = plan.put("turret", START + 6, 0).play();
    yard.hold(Keys::NONE, 500);
    assert_eq!(
        (yard.times_heard("rocket"), yard.enemy("turret").energy),
        (2, 0)
    );
}

#[test]
fn armour_turns_part_of_a_shot_from_the_front_only() {
    for (column, turn, wounds) in [(START + 5, Keys::NONE, 1), (START - 5, Keys::LEFT, 2)] {
        let mut yard = Plan::new().put("crawler", column, 0).play();
        yard.hold(turn | Keys::SHOOT, 2);
        yard.hold(Keys::NONE, 6);
        assert_eq!(yard.wounds("crawler"), wounds);
    }
}

#[test]
fn dying_takes_time_harms_nobody_and_then_scores() {
    let mut yard = Plan::new().put("hopper", START + 2, 0).play();
    yard.hold_until(Keys::KICK, |yard| !yard.enemy("hopper").is_alive());
    assert!(yard.says("100") && yard.world.score() == 0);
    let steps = yard.hold_until(Keys::RIGHT, |yard| yard.find("hopper").is_none());
    assert_eq!((steps, yard.world.score(), yard.hud().hits), (24, 100, 0));
}

#[test]
fn a_hit_throws_him_back_and_then_he_is_safe_for_a_while() {
    let mut yard = Plan::new().put("puffcap", START + 2, 0).play();
    yard.hold_until(Keys::RIGHT, |yard| yard.hud().hits > 0);
    let x = yard.body().x;
    assert!(yard.hold(Keys::RIGHT, 6)[5].x < x - 8);
    yard.hold(Keys::RIGHT, 30);
    assert_eq!(yard.times_heard("hurt"), 1);
}

#[test]
fn the_boss_is_too_heavy_for_a_ledge() {
    let plan = Plan::new()
        .fill(Tile::Ledge, 0..START + 20, 2..3)
        .put("pharaoh", START + 6, 3);
    let path = watch(&mut plan.play(), "pharaoh", 15);
    assert_eq!(height_of(&path[14]), 0);
}

#[test]
fn the_boss_roars_at_each_phase_and_its_prize_ends_the_level() {
    let plan = Plan::new()
        .with_rule("health = 40", "health = 4000")
        .put("exit", START, 0);
    let mut yard = plan.put("pharaoh", START + 9, 0).play();
    let fight = |yard: &mut Yard, kind: &str| {
        let target = yard.find(kind).unwrap().body().x;
        yard.hold(
            if target < yard.body().x {
                Keys::LEFT
            } else {
                Keys::RIGHT
            } | Keys::SHOOT,
            2,
        );
    };
    while yard.find("scarab").is_none() {
        assert!(
            yard.times_heard("zap") == 0 || yard.times_heard("boss-roar") > 1,
            "bolts come in the second phase"
        );
        assert!(!yard.tommy().is_cheering(), "the exit is shut");
        fight(&mut yard, "pharaoh");
    }
    assert!(yard.times_heard("boss-roar") == 3 && yard.times_heard("zap") > 0);
    while !yard.tommy().is_cheering() {
        fight(&mut yard, "scarab");
    }
    yard.hold_until(Keys::NONE, |yard| {
        matches!(yard.outcome, Outcome::Cleared(_))
    });
}
