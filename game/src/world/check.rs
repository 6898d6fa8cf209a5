//! Fitting a saved game to the data, and refusing one that holds numbers no game could reach.

use super::character::FULL_CHARGE;
use super::fixture::Purpose;
use super::{Body, CELL, Character, Content, Object, World};
use crate::data::episode::{MAX_OBJECTS, TOMMY};
use crate::data::{Map, PICTURE_WIDTH};
use std::ops::RangeInclusive;

/// Well outside any map, and well inside what the arithmetic can take.
const PLACES: RangeInclusive<i32> = -(1 << 20)..=1 << 20;
const SIZES: RangeInclusive<i32> = 0..=*Map::COLUMNS.end() as i32 * CELL;
const OFFSETS: RangeInclusive<i32> = -2 * PICTURE_WIDTH as i32..=2 * PICTURE_WIDTH as i32;
/// Shots, effects and dropped items come on top of what the map places.
const MOST_OBJECTS: usize = 4 * MAX_OBJECTS;

fn require(holds: bool, what: &str) -> Result<(), String> {
    if holds {
        Ok(())
    } else {
        Err(format!("{what} does not fit this game's data"))
    }
}

fn all_within(range: RangeInclusive<i32>, numbers: &[i32]) -> bool {
    numbers.iter().all(|number| range.contains(number))
}

impl World {
    /// Makes ready a world that was read from a file, or says why it cannot be played.
    ///
    /// It may have been saved under rules that gave a character more health or energy than those of
    /// `content` do. The excess is dropped.
    pub fn fit(&mut self, content: &Content) -> Result<(), String> {
        self.player.character.hold_to_limits(content);
        for object in &mut self.scene.objects {
            if let Object::Enemy(enemy) = object {
                enemy.character.hold_to_limits(content);
            }
        }
        self.check(content)
    }

    /// Says why this world, as it is, cannot be played with `content`, if so.
    pub fn check(&self, content: &Content) -> Result<(), String> {
        require(self.level < content.data().levels.len(), "its level")?;
        require(self.player_fits(content), "Tommy")?;
        require(self.camera_fits(content), "its camera")?;
        let checkpoint = self.scene.progress.checkpoint.map(|spot| spot.feet);
        let messages = self.messages().iter().map(|message| (message.x, message.y));
        let mut points = messages.chain(checkpoint);
        require(
            points.all(|(x, y)| all_within(PLACES, &[x, y])),
            "a place in it",
        )?;
        require(
            self.objects().len() <= MOST_OBJECTS,
            "its number of objects",
        )?;
        match self.objects().iter().find(|object| !object.fits(content)) {
            Some(object) => require(false, &format!("its {:?}", object.kind())),
            None => Ok(()),
        }
    }

    fn player_fits(&self, content: &Content) -> bool {
        let (player, items) = (&self.player, &content.rules().items);
        let mut stacks = player
            .gear
            .items
            .stacks()
            .iter()
            .chain(player.gear.weapons.stacks());
        player.character.kind == TOMMY
            && player.character.fits(content)
            && player.stance.pose < content.sprites().len() - content.pose(0)
            && PLACES.contains(&player.stance.kick.base)
            && all_within(OFFSETS, &player.shifts)
            && stacks.all(|stack| items.contains_key(&stack.name))
    }

    fn camera_fits(&self, content: &Content) -> bool {
        let (camera, map) = (self.camera(), &content.data().levels[self.level].map);
        (0..map.columns() as i32).contains(&camera.x.origin)
            && (0..map.rows() as i32).contains(&camera.y.origin)
            && all_within(
                PLACES,
                &[camera.x.pan, camera.y.pan, camera.lead, camera.ground],
            )
    }
}

impl Object {
    fn fits(&self, content: &Content) -> bool {
        let (rules, kind) = (content.rules(), self.kind());
        self.body().fits(content)
            && match self {
                Self::Enemy(enemy) => {
                    enemy.character.fits(content)
                        && enemy.home.fits(content)
                        && (0..=CELL).contains(&enemy.speed)
                }
                Self::Projectile(shot) => {
                    let motion = [
                        shot.across.speed,
                        shot.across.carry,
                        shot.down.speed,
                        shot.down.carry,
                    ];
                    rules.projectiles.contains_key(kind) && all_within(OFFSETS, &motion)
                }
                Self::Effect(_) => rules.effects.contains_key(kind),
                Self::Fixture(fixture) => {
                    fixture.purpose != Purpose::Item || rules.items.contains_key(kind)
                }
                Self::Spent(_) => true,
            }
    }
}

impl Character {
    fn hold_to_limits(&mut self, content: &Content) {
        if let Some(full) = content.rules().characters.get(&self.kind) {
            self.health = self.health.min(full.health);
            self.energy = self.energy.min(full.energy);
        }
    }

    fn fits(&self, content: &Content) -> bool {
        content
            .rules()
            .characters
            .get(&self.kind)
            .is_some_and(|full| {
                self.body.fits(content)
                    && (0..=full.health).contains(&self.health)
                    && (0..=full.energy).contains(&self.energy)
                    && all_within(0..=FULL_CHARGE, &[self.charge, self.charge_rate])
                    && all_within(-CELL..=CELL, &[self.vx, self.vy])
            })
    }
}

impl Body {
    fn fits(&self, content: &Content) -> bool {
        self.sprite
            .is_none_or(|sprite| sprite < content.sprites().len())
            && all_within(PLACES, &[self.x, self.y])
            && all_within(SIZES, &[self.width, self.height, self.bound])
            && OFFSETS.contains(&self.shift)
    }
}
