//! Picking things up and using them.

use crate::yard::{Plan, START, Tile, Yard};
use tommy::world::Keys;

/// Tommy after one touch of spikes, with `item` under his feet as he lands.
fn hurt_with(item: &str) -> Yard {
    let mut yard = Plan::new()
        .fill(Tile::Spikes, START + 2..START + 3, 0..1)
        .put(item, START + 14, 0)
        .play();
    yard.hold(Keys::RIGHT, 60);
    yard
}

#[test]
fn a_heart_heals_at_once() {
    assert_eq!(
        (hurt_with("coin").hud().hits, hurt_with("heart").hud().hits),
        (6, 0)
    );
}

#[test]
fn a_heart_waits_while_he_is_whole() {
    let mut yard = Plan::new().put("heart", START, 0).play();
    yard.hold(Keys::NONE, 5);
    assert!(yard.find("heart").is_some());
}

#[test]
fn a_medkit_is_carried_and_works_when_its_use_ends() {
    let mut yard = hurt_with("medkit");
    assert_eq!(
        yard.hud().item.map(|slot| (slot.name, slot.count)),
        Some(("medkit".into(), 1))
    );
    yard.hold(Keys::USE, 8);
    assert_eq!((yard.hud().hits, yard.tommy().charge), (6, 0));
    yard.hold(Keys::USE, 1);
    assert_eq!((yard.hud().hits, yard.hud().item), (0, None));
}

#[test]
fn an_item_that_would_do_nothing_is_kept() {
    let mut yard = Plan::new().put("medkit", START, 0).play();
    yard.hold(Keys::NONE, 1);
    yard.tap(Keys::USE);
    assert!(yard.says("No need") && yard.hud().item.is_some());
}

#[test]
fn each_press_chooses_the_next_item_or_weapon() {
    let kinds = ["medkit", "shield", "launcher", "grenades"];
    let mut yard = kinds
        .iter()
        .fold(Plan::new(), |plan, kind| plan.put(kind, START, 0))
        .play();
    let mut choose = |key| {
        yard.hold(Keys::NONE, 1);
        yard.hold(key, 4);
        [yard.hud().item, yard.hud().weapon].map(|slot| slot.unwrap().name)
    };
    assert_eq!(choose(Keys::NEXT_ITEM), ["shield", "grenades"]);
    assert_eq!(choose(Keys::NEXT_WEAPON), ["shield", "launcher"]);
    assert_eq!(choose(Keys::NEXT_ITEM), ["medkit", "launcher"]);
}

#[test]
fn he_carries_nine_of_a_kind() {
    let mut yard = (0..10)
        .fold(Plan::new(), |plan, _| plan.put("shield", START, 0))
        .play();
    yard.hold(Keys::NONE, 5);
    assert!(yard.hud().item.unwrap().count == 9 && yard.find("shield").is_some());
}

#[test]
fn a_shield_keeps_harm_away_for_eight_seconds() {
    let mut yard = Plan::new()
        .put("shield", START, 0)
        .put("trooper", START + 9, 0)
        .play();
    yard.hold(Keys::NONE, 1);
    let steps = yard.hold_until(Keys::USE, |yard| yard.hud().hits > 0);
    assert!((8 * 35..10 * 35).contains(&steps), "{steps}");
}

#[test]
fn a_message_follows_him_and_a_second_does_not_cover_it() {
    let mut yard = Plan::new()
        .put("life", START, 0)
        .put("gem", START, 0)
        .play();
    yard.hold(Keys::RIGHT, 20);
    let [older, newer] = yard.world.messages() else {
        panic!()
    };
    assert_eq!([older.x, newer.x], [yard.body().feet().0; 2]);
    assert!(older.y + 6 < newer.y && newer.y < yard.body().y - yard.body().height);
    yard.hold(Keys::NONE, 30);
    assert_eq!(yard.world.messages(), []);
}
