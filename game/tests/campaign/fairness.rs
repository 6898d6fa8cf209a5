//! The rules of fairness that a program can check.

use crate::{
    CAMPAIGN, STAGES, STEPS_A_SECOND, campaign, demo, has_boss, name, placed, replay, step, tommy,
};
use std::collections::BTreeSet;
use tommy::data::Difficulty;
use tommy::data::episode::{Placement, Role};
use tommy::world::{Content, Keys, Outcome, World};

/// Where Tommy was, if standing still there for ten seconds harms him.
fn harm_of_waiting(mut world: World, content: &Content) -> Option<String> {
    let (health, (x, y)) = (tommy(&world).health, world.tommy().feet());
    let place = format!("{} at {}, {}", name(world.level()), x / 16, y / 16);
    let is_harmed = |_| {
        let outcome = step(&mut world, content, Keys::NONE).outcome;
        outcome != Outcome::Playing || tommy(&world).health < health
    };
    let steps = (0..10 * STEPS_A_SECOND).position(is_harmed)?;
    Some(format!("{place}, after {steps} steps"))
}

/// The campaign with one level's start moved.
fn starting_at(level: usize, place: &Placement) -> Content {
    let mut data = CAMPAIGN.clone();
    let objects = &mut data.levels[level].extras.as_mut().unwrap().objects;
    let start = objects.iter_mut().find(|it| it.kind == "start").unwrap();
    (start.x, start.y, start.width, start.height) = (place.x, place.y, place.width, place.height);
    Content::new(data)
}

#[test]
fn every_start_and_checkpoint_is_safe_for_ten_idle_seconds() {
    let mut harmful = BTreeSet::new();
    for level in 0..STAGES {
        assert!(placed(level, Role::Checkpoint).count() >= if has_boss(level) { 1 } else { 3 });
        for place in placed(level, Role::Start).chain(placed(level, Role::Checkpoint)) {
            let content = starting_at(level, place);
            for difficulty in Difficulty::ALL {
                let world = World::with_difficulty(&content, 1, level, difficulty);
                harmful.extend(harm_of_waiting(world, &content));
            }
        }
    }
    assert_eq!(harmful, BTreeSet::new());
}

/// By then doors have opened, water has moved, and lava or a boulder may be on its way.
#[test]
fn so_is_the_checkpoint_that_he_comes_back_to_at_any_time_of_a_run() {
    let (content, mut harmful) = (campaign(), BTreeSet::new());
    for recording in ["hard", "secrets"] {
        replay(&demo(recording), &content, |game, report| {
            if report.checkpoint || game.frames.is_multiple_of(150) {
                harmful.extend(harm_of_waiting(game.world.resumed(&content), &content));
            }
        });
    }
    assert_eq!(harmful, BTreeSet::new());
}

/// How many checkpoints he reaches before he has lost every life, or five minutes have passed.
fn checkpoints_of_a_mindless_run(
    mut world: World,
    content: &Content,
    beat: usize,
    held: usize,
) -> usize {
    let mut checkpoints = 0;
    for time in 0..5 * 60 * STEPS_A_SECOND {
        let mut keys = Keys::RIGHT | Keys::SHOOT;
        keys.set(Keys::JUMP, time % beat < held);
        let report = step(&mut world, content, keys);
        match report.outcome {
            Outcome::GameOver => break,
            Outcome::Cleared(_) | Outcome::Won(_) => return usize::MAX,
            _ => checkpoints += usize::from(report.checkpoint),
        }
    }
    checkpoints
}

#[test]
fn holding_right_and_fire_and_jumping_to_a_beat_never_reaches_the_second_checkpoint() {
    let (content, mut beaten) = (campaign(), Vec::new());
    for level in 1..STAGES {
        for (beat, held) in [8, 12, 17, 23, 30, 35, 44, 70]
            .into_iter()
            .flat_map(|beat| [(beat, 4), (beat, beat - 2)])
        {
            let world = World::with_difficulty(&content, 1, level, Difficulty::Easy);
            if checkpoints_of_a_mindless_run(world, &content, beat, held) >= 2 {
                beaten.push((name(level), beat, held));
            }
        }
    }
    assert_eq!(beaten, []);
}
