//! Rebuilding the 1994 game.

use super::common;
use crate::save::checks::{Checked, PLACES, SPEEDS, misfit, require, within};
use crate::save::schema::{self, Save};
use crate::world::Content;
use crate::world::common::body::{Ids, Shape};
use crate::world::common::timer::Timer;
use crate::world::original::Game;
use crate::world::original::game::HITS_IN_A_LIFE;
use crate::world::original::idle::Idle;
use crate::world::original::objects::{Activity, Kind, Object, Objects};
use crate::world::original::player::Player;
use crate::world::original::random::Xorshift;
use crate::world::original::sprite::PLAYER_SPRITES;

pub fn rebuild(save: &Save, content: &Content) -> Checked<Game> {
    let (snapshot, tommy) = (&save.snapshot, &save.snapshot.tommy);
    let health = tommy.character.health.min(HITS_IN_A_LIFE);
    Ok(Game {
        level: save.level(),
        score: save.earned.score,
        lives: save.earned.lives,
        hits: HITS_IN_A_LIFE - within(1..=HITS_IN_A_LIFE, health, "Tommy's health")?,
        blink: common::blink(&tommy.blink),
        random: Xorshift::new(snapshot.random.xorshift),
        camera: common::camera(save, content)?,
        player: player(tommy, content)?,
        objects: Objects {
            list: common::objects(save, |saved| object(saved, content))?,
            ids: Ids {
                last: snapshot.last_id,
            },
        },
    })
}

fn player(saved: &schema::Tommy, content: &Content) -> Checked<Player> {
    let body = common::body(&saved.character.body, content)?;
    let has_own_sprite = body.sprite.is_some_and(|sprite| sprite < PLAYER_SPRITES);
    require(has_own_sprite && body.shape == Shape::Sprite, "Tommy")?;
    Ok(Player {
        body,
        state: saved.state.into(),
        phase: saved.phase,
        vx: within(SPEEDS, saved.character.vx, "Tommy's speed")?,
        timer: Timer(saved.ticks),
        idle: Idle(saved.idle_ticks),
        shifts: common::shifts(&saved.shifts)?,
        rise: -within(SPEEDS, saved.character.vy, "Tommy's speed")?,
        fall_steps: saved.air.moves,
        is_boosted: saved.air.boosted,
        gun_clock: Timer(saved.air.gun_ticks),
        is_immune: saved.kick.immune,
        base: within(PLACES, saved.kick.base, "Tommy's kick")?,
        bounces: saved.kick.bounces,
    })
}

fn object(saved: &schema::Object, content: &Content) -> Checked<Object> {
    let (name, body, activity) = match saved {
        schema::Object::Enemy(enemy) => {
            let activity = match &enemy.character.action {
                Some(action) => Activity::Dying {
                    turns: action.elapsed,
                },
                None => Activity::Walking {
                    stride: within(SPEEDS, enemy.speed, "an enemy's stride")?,
                    timer: Timer(enemy.ticks),
                },
            };
            (&enemy.character.kind, &enemy.character.body, activity)
        }
        schema::Object::Projectile(shot) => (&shot.kind, &shot.body, Activity::Flying),
        schema::Object::Effect { kind, age, body } => {
            (kind, body, Activity::Rising { turns: *age })
        }
        schema::Object::Finished { kind, body, .. } => (kind, body, Activity::Finished),
        schema::Object::Fixture { kind, .. } => return Err(misfit(&format!("its {kind:?}"))),
    };
    let can_do_it = |kind: &Kind| match activity {
        Activity::Walking { .. } | Activity::Dying { .. } => kind.is_enemy(),
        Activity::Flying => *kind == Kind::Bullet,
        Activity::Rising { .. } => *kind == Kind::Points,
        Activity::Finished => true,
    };
    let kind = Kind::ALL
        .into_iter()
        .find(|kind| kind.name() == name)
        .filter(can_do_it);
    Ok(Object {
        kind: kind.ok_or_else(|| misfit(&format!("its {name:?}")))?,
        activity,
        body: common::body(body, content)?,
    })
}
