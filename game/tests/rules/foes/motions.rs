//! Hovering, leaping, swimming, clinging and drifting.

use super::{all, at, play, span, watch, wounds};
use crate::yard::{CELL, Plan, START, Tile, changes, height_of};
use tommy::data::episode::Placement;
use tommy::world::{Body, Keys};

/// A basin on the floor.
fn pool(kind: &str, columns: std::ops::Range<i32>, depth: i32) -> Placement {
    Placement {
        width: columns.len() as i32 * CELL,
        height: depth * CELL,
        ..at(kind, columns.start, depth - 1)
    }
}

#[test]
fn a_hoverer_goes_to_and_fro_along_its_path_from_its_phase() {
    let stone = |phase| Placement {
        path: vec![(80, 0)],
        phase,
        ..at("stone", START, 4)
    };
    let mut yard = play(Plan::new(), [stone(0), stone(50)]);
    let left = yard.enemy("stone").body.x;
    let path = watch(&mut yard, "stone", 90);
    assert_eq!(span(&path, |body| body.x), (left, left + 80));
    assert!(
        changes(path.iter().map(|it| it.x))
            .iter()
            .all(|it| it.abs() == 2)
    );
    let places = all(&yard, "stone").map(|stone| stone.body().x - left);
    assert_eq!(places.sum::<i32>(), 80);
}

#[test]
fn a_hoverer_comes_into_view_from_the_far_end_of_a_long_path() {
    let stone = Placement {
        path: vec![(-900, 0)],
        ..at("stone", 59, 4)
    };
    let mut yard = play(Plan::new().put("start", 2, 0), [stone]);
    let steps = yard.hold_until(Keys::NONE, |yard| yard.enemy("stone").body.x < 60);
    assert!((435..450).contains(&steps), "{steps}");
}

#[test]
fn two_sways_alike_make_a_circle() {
    let mut yard = play(Plan::new(), [at("orbiter", START, 6)]);
    let home = yard.enemy("orbiter").body;
    let path = watch(&mut yard, "orbiter", 80);
    let radius = |body: &Body| ((body.x - home.x).pow(2) + (body.y - home.y).pow(2)).isqrt();
    let (least, most) = span(&path, radius);
    assert!(least >= 38 && most <= 43, "{least} {most}");
    assert_eq!(span(&path, |body| body.x - home.x), (-40, 40));
}

#[test]
fn a_leaper_warns_and_is_harmless_until_it_is_out() {
    let mut yard = play(Plan::new(), [at("jumper", START, 0)]);
    let home = yard.enemy("jumper").body;
    let hidden = watch(&mut yard, "jumper", 38);
    assert!(hidden[..23].iter().all(|body| body.sprite.is_none()));
    assert!(hidden[26..].iter().all(|body| body.sprite.is_some()));
    assert_eq!(wounds(&yard), 0);
    let path = watch(&mut yard, "jumper", 90);
    assert!(wounds(&yard) > 0);
    assert_eq!(span(&path, height_of), (0, 64));
    assert_eq!(
        (span(&path, |it| it.x - home.x), path[89].x),
        ((-48, 0), home.x)
    );
}

#[test]
fn a_swimmer_keeps_to_the_water_and_lies_still_without_it() {
    let fish = at("fish", START + 6, 2);
    let water = pool("water", START + 3..START + 9, 6);
    let path = watch(&mut play(Plan::new(), [fish.clone(), water]), "fish", 150);
    let (left, right) = span(&path, |body| body.feet().0 - (START + 3) * CELL);
    assert!((0..3).contains(&left) && (93..96).contains(&right));
    assert_eq!(span(&path, height_of), (32, 32));
    let stranded = watch(&mut play(Plan::new(), [fish]), "fish", 30);
    assert_eq!(
        (height_of(&stranded[29]), stranded[29].x),
        (0, stranded[0].x)
    );
}

#[test]
fn clingers_keep_to_their_ceiling_and_their_wall() {
    let block = || Plan::new().fill(Tile::Wall, START..START + 5, 6..11);
    let path = watch(&mut play(block(), [at("fly", START + 2, 3)]), "fly", 100);
    assert_eq!(span(&path, |it| height_of(it) + it.height), (96, 96));
    let (left, right) = span(&path, |body| body.x - START * CELL);
    assert!((0..2).contains(&left) && (59..=60).contains(&right));
    let path = watch(
        &mut play(block(), [at("limpet", START - 2, 7)]),
        "limpet",
        100,
    );
    assert_eq!(span(&path, |it| it.x + it.width - START * CELL), (0, 0));
    assert_eq!(span(&path, height_of), (96, 146));
}

#[test]
fn a_clinger_that_is_placed_partly_in_its_surface_comes_out_onto_it() {
    let block = || Plan::new().fill(Tile::Wall, START..START + 5, 6..11);
    let fly = watch(&mut play(block(), [at("fly", START + 2, 5)]), "fly", 9)[8];
    let limpet = watch(
        &mut play(block(), [at("limpet", START - 1, 7)]),
        "limpet",
        9,
    )[8];
    assert_eq!(
        (height_of(&fly) + fly.height, limpet.x + limpet.width),
        (96, START * CELL)
    );
}

#[test]
fn a_drifter_rebounds_from_walls_and_the_ends_of_its_range() {
    let plan = Plan::new().fill(Tile::Wall, 0..60, 6..7);
    let mut yard = play(plan, [at("mote", START + 6, 2)]);
    let home = yard.enemy("mote").body;
    let path = watch(&mut yard, "mote", 150);
    assert_eq!(span(&path, |body| body.x - home.x), (-40, 40));
    assert_eq!(span(&path, height_of), (0, 66));
}

#[test]
fn a_walker_dies_in_lava() {
    let lava = pool("lava", START + 3..START + 5, 3);
    let mut yard = play(Plan::new(), [at("stroller", START + 7, 0), lava]);
    yard.hold(Keys::NONE, 40);
    assert!(yard.find("stroller").is_none());
}
