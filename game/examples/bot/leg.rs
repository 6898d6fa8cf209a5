//! One leg of a route: whether its waypoint is passed, and how far off it is.

use crate::distances::{CELL, Distances};
use crate::route::{Aim, Waypoint};
use tommy::data::episode::Rules;
use tommy::world::episode::{Character, Game, Object};
use tommy::world::{Body, Content, World};

/// What it is worth to take 1 of a boss's health, in sixteenths of a step.
const BOSS_HEALTH: i32 = 16 * 60;

/// The characters and objects of the world that the bot plays.
pub fn episode(world: &World) -> &Game {
    world.episode().expect("the bot plays only episodes")
}

pub struct Leg<'a> {
    pub waypoint: &'a Waypoint,
    content: &'a Content,
    distances: Distances,
    /// How many secrets he has found once this leg is done.
    secrets: u32,
}

impl<'a> Leg<'a> {
    pub fn all(route: &'a [Waypoint], content: &'a Content, level: usize) -> Vec<Self> {
        let mut secrets = 0;
        let leg = |waypoint: &'a Waypoint| {
            secrets += u32::from(waypoint.aim == Aim::Secret);
            Self {
                waypoint,
                content,
                distances: Distances::to(waypoint.cell, &content.data().levels[level]),
                secrets,
            }
        };
        route.iter().map(leg).collect()
    }

    pub fn is_fight(&self) -> bool {
        self.waypoint.aim == Aim::Beat
    }

    pub fn is_done(&self, world: &World) -> bool {
        let (game, rules) = (episode(world), self.content.rules());
        match &self.waypoint.aim {
            Aim::Go => self.is_near(world.tommy(), 0),
            Aim::Stand => self.is_near(world.tommy(), 0) && !game.is_airborne(),
            Aim::Take => !game.objects().iter().any(|object| {
                self.is_near(object.body(), CELL / 2) && rules.items.contains_key(object.kind())
            }),
            Aim::Signal(name, is_on) => game.is_signal_on(self.content, name) == *is_on,
            Aim::Secret => game.secrets().found >= self.secrets,
            Aim::Beat => bosses(game, rules).next().is_none(),
            Aim::Exit => game.tommy().is_cheering(),
        }
    }

    /// What is left to do, in sixteenths of a step.
    pub fn remaining(&self, world: &World) -> i32 {
        let way = self.distances.from(world.tommy());
        if !self.is_fight() {
            return way;
        }
        // In the arena one place is as good as another.
        const ARENA: i32 = 16 * 40;
        way.max(ARENA) + self.boss_health(world) * BOSS_HEALTH
    }

    pub fn boss_health(&self, world: &World) -> i32 {
        let bosses = bosses(episode(world), self.content.rules());
        bosses.map(|boss| boss.health).sum()
    }

    fn is_near(&self, body: &Body, margin: i32) -> bool {
        let (left, top) = (self.waypoint.cell.0 * CELL, self.waypoint.cell.1 * CELL);
        body.x - margin < left + CELL
            && left < body.x + body.width + margin
            && body.y - body.height + 1 - margin < top + CELL
            && top <= body.y + margin
    }
}

fn bosses<'a>(game: &'a Game, rules: &'a Rules) -> impl Iterator<Item = &'a Character> {
    game.objects().iter().filter_map(|object| match object {
        Object::Enemy(enemy) if rules.characters[object.kind()].boss => {
            Some(enemy.character()).filter(|boss| boss.is_alive())
        }
        _ => None,
    })
}
