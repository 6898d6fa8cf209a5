//! What the rules can make of an enemy, shown on the kinds of `cast.toml`.

mod blows;
mod fights;
mod motions;

use crate::devices::one as at;
use crate::yard::{EPISODE, Plan, Yard, game};
use tommy::data::episode::{Placement, Rules};
use tommy::data::{DataSet, Difficulty};
use tommy::world::episode::Object;
use tommy::world::{Body, Keys, World};

pub fn rules() -> String {
    let first_steps = EPISODE.extras.rules.as_ref().unwrap().text();
    let timed = "[ailments]\nsleep_steps = 50\nshake_off = 8\ntime_left = { strip = 'coin' }";
    first_steps.replace("[ailments]", timed) + include_str!("cast.toml")
}

/// Plays a plan with further objects in it.
fn play(plan: Plan, objects: impl IntoIterator<Item = Placement>) -> Yard {
    let mut level = plan.level();
    level.extras.as_mut().unwrap().objects.extend(objects);
    let mut data = DataSet::new(vec![level], EPISODE.sprites.clone());
    data.extras.strips = EPISODE.extras.strips.clone();
    data.extras.rules = Some(Rules::parse(&rules()).unwrap());
    Yard::new(data, 1)
}

fn on(difficulty: Difficulty, yard: &Yard) -> Yard {
    Yard {
        world: World::with_difficulty(&yard.content, 1, 0, difficulty),
        ..yard.clone()
    }
}

/// Where an enemy is after each step in which Tommy does nothing. Each step must survive a save.
fn watch(yard: &mut Yard, kind: &str, steps: usize) -> Vec<Body> {
    let step = |_| {
        yard.hold(Keys::NONE, 1);
        assert!(!yard.fails_to_save());
        yard.enemy(kind).body
    };
    (0..steps).map(step).collect()
}

fn all<'a>(yard: &'a Yard, kind: &'a str) -> impl Iterator<Item = &'a Object> {
    (game(&yard.world).objects().iter()).filter(move |object| object.kind() == kind)
}

/// The least and the most of something about a path.
fn span(path: &[Body], of: impl Fn(&Body) -> i32) -> (i32, i32) {
    let all = || path.iter().map(&of);
    (all().min().unwrap(), all().max().unwrap())
}

fn wounds(yard: &Yard) -> i32 {
    yard.hud().hits as i32
}
