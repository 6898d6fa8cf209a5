//! The campaign's bosses: none loses to a player who stays on one spot, and each to one who moves.

mod mover;
mod stayer;

use std::ops::Range;
use std::sync::LazyLock;
use tommy::data::episode::{Blow, CharacterKind, ProjectileKind};
use tommy::data::{BuiltIn, DataSet, Difficulty};
use tommy::world::episode::{Character, Object};
use tommy::world::{Body, Content, Input, Keys, World};

const STEPS_A_SECOND: usize = 35;
const LONGEST_FIGHT: usize = 240 * STEPS_A_SECOND;

/// A boss's stage alone, begun at its last checkpoint.
struct Arena {
    content: Content,
    name: String,
    /// The pixel columns between its walls.
    floor: Range<i32>,
    /// Those of them that are clear of any flames in its corners.
    safe_floor: Range<i32>,
}

static ARENAS: LazyLock<Vec<Arena>> = LazyLock::new(|| {
    let campaign = DataSet::load(&BuiltIn::Campaign.files()).unwrap();
    let arenas = (0..campaign.levels.len()).filter_map(|index| Arena::of(&campaign, index));
    let arenas = Vec::from_iter(arenas);
    assert_eq!(arenas.len(), 3);
    arenas
});

impl Arena {
    fn of(campaign: &DataSet, index: usize) -> Option<Self> {
        const WALL: i32 = 8;
        let (mut level, rules) = (
            campaign.levels[index].clone(),
            campaign.extras.rules.as_ref()?,
        );
        let objects = &mut level.extras.as_mut()?.objects;
        let is_boss = |kind: &str| rules.characters.get(kind).is_some_and(|it| it.boss);
        let name = objects.iter().find(|it| is_boss(&it.kind))?.kind.clone();
        let room = objects.iter().find(|it| it.kind == "arena").unwrap();
        let floor = room.x + WALL..room.x + room.width - WALL;
        let corner = if objects.iter().any(|it| it.kind == "flame") {
            28
        } else {
            0
        };
        objects.retain(|object| object.kind != "start");
        objects
            .iter_mut()
            .rfind(|it| it.kind == "checkpoint")
            .unwrap()
            .kind = "start".into();
        // The approach plays no part, and would only slow the tests.
        objects.retain(|object| object.x >= floor.start - 4 * WALL || object.kind == "start");
        let mut data = DataSet::new(vec![level], campaign.sprites.clone());
        data.extras.strips = campaign.extras.strips.clone();
        data.extras.rules = Some(rules.clone());
        Some(Self {
            content: Content::new(data),
            name,
            safe_floor: floor.start + corner..floor.end - corner,
            floor,
        })
    }

    /// Walks in after `wait` steps, and fights by `player`. Returns how many steps a win took.
    fn fight(
        &self,
        difficulty: Difficulty,
        wait: usize,
        mut player: impl FnMut(&World) -> Keys,
    ) -> Option<usize> {
        let mut world = World::with_difficulty(&self.content, 1, 0, difficulty);
        let step = |world: &mut World, keys| world.step(&self.content, Input { ticks: 4, keys });
        for _ in 0..wait {
            step(&mut world, Keys::NONE);
        }
        while world.hud(&self.content).boss.is_none() {
            step(&mut world, Keys::RIGHT);
        }
        for steps in 0..LONGEST_FIGHT {
            if !world.episode().unwrap().tommy().is_alive() {
                break;
            }
            if !self.boss(&world).0.is_alive() {
                return Some(steps);
            }
            let keys = player(&world);
            step(&mut world, keys);
        }
        None
    }

    fn enemies<'a>(
        &'a self,
        world: &'a World,
    ) -> impl Iterator<Item = (&'a Character, &'a CharacterKind)> {
        objects(world).filter_map(|object| match object {
            Object::Enemy(it) => Some((
                it.character(),
                &self.content.rules().characters[object.kind()],
            )),
            _ => None,
        })
    }

    fn boss<'a>(&'a self, world: &'a World) -> (&'a Character, &'a CharacterKind) {
        self.enemies(world).find(|(_, kind)| kind.boss).unwrap()
    }

    /// Those that there are to bounce on.
    fn stepping_stones<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Body> {
        (self.enemies(world))
            .filter(|(stone, kind)| stone.is_alive() && kind.is_stepping_stone())
            .map(|(stone, _)| &stone.body)
    }

    /// The projectiles that are not Tommy's.
    fn missiles<'a>(
        &'a self,
        world: &'a World,
    ) -> impl Iterator<Item = (&'a Body, &'a ProjectileKind)> {
        let rules = self.content.rules();
        objects(world)
            .filter(|it| matches!(it, Object::Projectile(_)))
            .filter(|it| it.kind() != rules.shoot.projectile && !it.kind().starts_with("kicked"))
            .map(|it| (it.body(), &rules.projectiles[it.kind()]))
    }
}

fn objects(world: &World) -> impl Iterator<Item = &Object> {
    world.episode().unwrap().objects().iter()
}

fn is_open(boss: &CharacterKind, blow: Blow) -> bool {
    !boss.blocks.contains(&blow)
}

/// The pixels between two bodies, across and up or down. They are negative where the two overlap.
fn gaps(one: &Body, other: &Body) -> (i32, i32) {
    (
        (one.x - other.x - other.width).max(other.x - one.x - one.width),
        (one.y - one.height - other.y).max(other.y - other.height - one.y),
    )
}

pub fn arrow(offset: i32) -> Keys {
    if offset < 0 { Keys::LEFT } else { Keys::RIGHT }
}

fn keys_if(is_held: bool, keys: Keys) -> Keys {
    if is_held { keys } else { Keys::NONE }
}
