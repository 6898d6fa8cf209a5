//! Playing a level again, leaving one, and what a game over costs.

use crate::yard::{EPISODE, Plan, START, Tile, Yard};
use tommy::data::episode::Rules;
use tommy::data::{DataSet, Difficulty};
use tommy::save::{Playthrough, Save};
use tommy::world::{Content, Keys, Outcome, World};

const COIN: u32 = 10;

/// To the right lie a coin, a life, a medkit and the exit. To the left are a gem, a weapon and,
/// beyond them, spikes.
fn data(levels: usize) -> DataSet {
    let plan = Plan::new()
        .put("coin", START + 3, 0)
        .put("life", START + 5, 0)
        .put("medkit", START + 7, 0)
        .put("exit", START + 12, 0)
        .put("gem", START - 3, 0)
        .put("launcher", START - 5, 0)
        .fill(Tile::Spikes, 0..START - 9, 0..1);
    let level = |index| {
        let mut level = plan.level();
        level.name = format!("yard{index}");
        level
    };
    let mut data = DataSet::new((0..levels).map(level).collect(), EPISODE.sprites.clone());
    let rules = EPISODE.extras.rules.as_ref().unwrap().text();
    let rules = (rules.replacen("[game]", "[game]\ncontinue_cost = 25", 1)).replacen(
        "perfect_score = 2000",
        "perfect_score = 0",
        1,
    );
    data.extras.rules = Some(Rules::parse(&rules).unwrap());
    data.extras.strips = EPISODE.extras.strips.clone();
    data
}

fn finish(yard: &mut Yard) {
    yard.hold_until(Keys::RIGHT, |it| {
        assert!(!it.fails_to_save());
        matches!(it.outcome, Outcome::Cleared(_) | Outcome::Won(_))
    });
}

fn fetch_gem_and_weapon(yard: &mut Yard) {
    yard.hold_until(Keys::LEFT, |it| it.hud().weapon.is_some());
}

fn lose(yard: &mut Yard) {
    yard.hold_until(Keys::LEFT, |it| it.outcome == Outcome::GameOver);
}

fn enter(yard: &mut Yard, level: usize) {
    yard.world.enter_level(&yard.content, level);
}

/// Score, lives and medkits.
fn belongings(yard: &Yard) -> (u32, u32, u32) {
    let hud = yard.hud();
    (hud.score, hud.lives, hud.item.map_or(0, |it| it.count))
}

#[test]
fn a_level_that_is_played_again_gives_only_what_beats_its_record() {
    let mut yard = Yard::new(data(3), 1);
    finish(&mut yard);
    finish(&mut yard);
    let before = belongings(&yard);
    assert!(before.0 >= 2 * COIN && (before.1, before.2) == (5, 2));
    let first = *yard.world.journey().unwrap().record(0).unwrap();
    enter(&mut yard, 0);
    finish(&mut yard);
    assert_eq!((belongings(&yard), yard.world.level()), (before, 2));

    let mut thorough = Yard::new(data(3), 1);
    fetch_gem_and_weapon(&mut thorough);
    let gain = thorough.hud().score;
    for _ in 0..2 {
        enter(&mut yard, 0);
        yard.hold_until(Keys::LEFT, |it| it.find("launcher").is_none());
        finish(&mut yard);
        assert_eq!(belongings(&yard), (before.0 + gain, 5, 2));
        assert!(gain > 0 && yard.hud().weapon.is_some());
    }
    let best = yard.world.journey().unwrap().record(0).unwrap();
    assert_eq!((first.treasures.found, best.treasures.found), (1, 2));
    assert_eq!(best.seconds, first.seconds, "the detour was slower");
}

#[test]
fn leaving_or_losing_a_cleared_level_costs_nothing() {
    let mut yard = Yard::new(data(2), 1);
    finish(&mut yard);
    let before = belongings(&yard);
    for visit in [fetch_gem_and_weapon, lose] {
        enter(&mut yard, 0);
        visit(&mut yard);
        assert_ne!(belongings(&yard), before);
        enter(&mut yard, 1);
        assert_eq!(belongings(&yard), before);
    }
}

#[test]
fn a_game_over_costs_the_level_and_a_share_of_the_score() {
    let mut yard = Yard::new(data(2), 1);
    finish(&mut yard);
    let (score, start) = (yard.hud().score, yard.body().x);
    lose(&mut yard);
    yard.world = yard.world.resumed(&yard.content);
    assert_eq!(belongings(&yard), (score - score / 4, 3, 1));
    assert_eq!((yard.world.level(), yard.body().x), (1, start));
    assert!(yard.find("gem").is_some() && yard.hud().weapon.is_none());
}

#[test]
fn continuing_gives_no_lives_back_where_a_game_over_has_a_cost() {
    let mut yard = Yard::new(data(1), 1);
    yard.hold_until(Keys::LEFT, |it| it.outcome == Outcome::Revived);
    let world = yard.world.resumed(&yard.content);
    assert_eq!(world.hud(&yard.content).lives, 2);
}

#[test]
fn records_and_difficulty_follow_a_save_when_a_level_is_put_in_front() {
    let mut yard = Yard::new(data(2), 1);
    yard.world = World::with_difficulty(&yard.content, 1, 0, Difficulty::Hard);
    finish(&mut yard);
    let game = Playthrough::starting_at(yard.world.clone());
    let mut save = Save::of(&game, &yard.content).unwrap();
    let mut longer = data(3);
    longer.levels.rotate_right(1);
    save.assign_to(&longer.identity());
    let world = save
        .restore(&Content::new(longer))
        .unwrap()
        .playthrough
        .world;
    let journey = world.journey().unwrap();
    assert_eq!((world.level(), world.difficulty()), (2, Difficulty::Hard));
    assert_eq!(
        [0, 1, 2].map(|it| journey.record(it).is_some()),
        [false, true, false]
    );
    assert!(!world.is_revisit());
}
