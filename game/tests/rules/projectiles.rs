//! Shots, rockets and grenades.

use crate::yard::{CELL, Plan, START, Tile, Yard, changes, height_of};
use tommy::world::{Body, Keys};

/// Tommy with a special weapon in his hand.
fn armed(plan: Plan, weapon: &str) -> Yard {
    let mut yard = plan.put(weapon, START, 0).play();
    yard.hold(Keys::NONE, 1);
    yard
}

/// Everywhere that the projectile of one press goes.
fn flight(yard: &mut Yard, key: Keys, kind: &str) -> Vec<Body> {
    yard.hold_until(key, |yard| yard.find(kind).is_some());
    let step = || {
        let body = *yard.find(kind)?.body();
        yard.hold(Keys::NONE, 1);
        Some(body)
    };
    std::iter::from_fn(step).collect()
}

#[test]
fn a_bullet_flies_level_and_ends_at_the_edge_of_the_screen() {
    let mut yard = Plan::new().play();
    let path = flight(&mut yard, Keys::SHOOT, "bullet");
    assert!(
        changes(path.iter().map(|body| body.x))
            .iter()
            .all(|&speed| speed == 13)
    );
    assert!(path.iter().all(|body| body.y == path[0].y));
    let past_the_edge = path.last().unwrap().x - yard.world.camera().x.position() - 320;
    assert!((0..2 * CELL).contains(&past_the_edge), "{past_the_edge}");
}

#[test]
fn a_bullet_ends_on_a_wall_even_one_that_he_leans_on() {
    for wall in [START + 1, START + 6] {
        let mut yard = Plan::new().fill(Tile::Wall, wall..wall + 1, 0..5).play();
        let last = *flight(&mut yard, Keys::SHOOT, "bullet").last().unwrap();
        assert_eq!(last.x + last.width, wall * CELL);
    }
}

#[test]
fn a_bullet_ends_on_the_first_target() {
    let mut yard = Plan::new()
        .put("puffcap", START + 4, 0)
        .put("turret", START + 8, 0)
        .play();
    flight(&mut yard, Keys::SHOOT, "bullet");
    assert_eq!((yard.wounds("puffcap"), yard.wounds("turret")), (2, 0));
}

#[test]
fn a_shot_empties_the_charge_which_sets_the_rate_of_fire() {
    for (rate, shots) in [(17, 10), (5, 3)] {
        let mut yard = Plan::new()
            .with_rule("charge_rate = 17", &format!("charge_rate = {rate}"))
            .play();
        yard.hold(Keys::SHOOT, 1);
        assert_eq!(yard.tommy().charge, 0);
        yard.hold(Keys::SHOOT, 59);
        assert_eq!(yard.times_heard("shoot"), shots);
    }
}

#[test]
fn a_rocket_accelerates() {
    let path = flight(&mut armed(Plan::new(), "launcher"), Keys::SPECIAL, "rocket");
    let speeds = changes(path.iter().map(|body| body.x));
    assert!(speeds[0] < 8 && *speeds.last().unwrap() > 13, "{speeds:?}");
}

#[test]
fn a_grenade_bounces_ever_lower_and_then_bursts() {
    let mut yard = armed(Plan::new(), "grenades");
    let heights: Vec<_> = flight(&mut yard, Keys::SPECIAL, "grenade")
        .iter()
        .map(height_of)
        .collect();
    let arcs = heights
        .split(|&height| height == 0)
        .filter_map(|arc| arc.iter().max());
    let peaks: Vec<_> = arcs.collect();
    assert!(
        peaks.len() >= 2 && peaks.is_sorted_by(|a, b| a > b),
        "{peaks:?}"
    );
    assert!(yard.find("blast").is_some());
}

#[test]
fn a_blast_harms_all_who_are_near() {
    let plan = Plan::new()
        .put("turret", START + 6, 0)
        .put("mummy", START + 7, 0)
        .put("trooper", START + 13, 0);
    let mut yard = armed(plan, "launcher");
    flight(&mut yard, Keys::SPECIAL, "rocket");
    assert_eq!(
        ["turret", "mummy", "trooper"].map(|kind| yard.wounds(kind)),
        [14, 14, 0]
    );
}

#[test]
fn a_blast_never_harms_its_owner() {
    let mut yard = armed(
        Plan::new().fill(Tile::Wall, START + 1..START + 2, 0..5),
        "launcher",
    );
    yard.tap(Keys::SPECIAL);
    assert_eq!((yard.times_heard("blast"), yard.hud().hits), (1, 0));

    let mut yard = Plan::new().put("turret", START + 2, 0).play();
    yard.hold_until(Keys::NONE, |yard| yard.hud().hits > 0);
    assert_eq!((yard.times_heard("blast"), yard.wounds("turret")), (1, 0));
}

#[test]
fn an_enemy_s_shot_hits_another_enemy_in_its_way() {
    let mut yard = Plan::new()
        .put("puffcap", START + 5, 0)
        .put("turret", START + 10, 0)
        .play();
    yard.hold_until(Keys::NONE, |yard| yard.times_heard("blast") == 1);
    assert_eq!(yard.wounds("puffcap"), 8);
}

#[test]
fn a_special_weapon_spends_energy_until_there_is_too_little() {
    let mut yard = armed(Plan::new(), "launcher");
    assert_eq!(yard.hud().weapon.unwrap().count, 7);
    (0..8).for_each(|_| yard.tap(Keys::SPECIAL));
    assert_eq!((yard.times_heard("rocket"), yard.tommy().energy), (7, 2));
    assert!(yard.says("No energy"));
}

#[test]
fn a_special_weapon_fires_while_the_gun_is_held() {
    let mut yard = armed(Plan::new(), "launcher");
    yard.hold(Keys::SHOOT, 2);
    yard.hold(Keys::SHOOT | Keys::SPECIAL, 1);
    yard.hold(Keys::SHOOT, 12);
    assert_eq!(yard.times_heard("rocket"), 1);
}
