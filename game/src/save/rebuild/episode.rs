//! Rebuilding an episode.

use vga_modex::fastgraph::Rect;

use super::common::{self, point};
use crate::data::episode::TOMMY;
use crate::save::checks::{self, Checked, OFFSETS, PLACES, SPEEDS, known, misfit, require, within};
use crate::save::schema::{self, KEY_NAMES, Save};
use crate::world::common::body::Ids;
use crate::world::common::timer::Timer;
use crate::world::content::spelling_in;
use crate::world::episode::model::camera::GlidingCamera;
use crate::world::episode::model::character::{
    Action, ActionKind, AttackSource, FULL_CHARGE, Poison,
};
use crate::world::episode::model::context::{LevelStats, Playfield, SpawnPoint};
use crate::world::episode::model::message::Messages;
use crate::world::episode::model::object::{
    Effect, Enemy, Finished, Fixture, Home, Projectile, Velocity,
};
use crate::world::episode::model::random::Congruential;
use crate::world::episode::player::tommy::{
    AirState, BufferedPress, Controller, Gear, KickState, Player,
};
use crate::world::episode::{Character, Game, Object};
use crate::world::original::idle::Idle;
use crate::world::original::random::Xorshift;
use crate::world::{Content, Keys, Message, Outcome, Tally};

pub fn rebuild(save: &Save, gear: Gear, content: &Content) -> Checked<Game> {
    let ending = save.snapshot.ending.as_ref().map(|ending| match ending {
        schema::Ending::Lost => Outcome::GameOver,
        schema::Ending::Won(tally) => Outcome::Won(Tally {
            level: save.level(),
            secrets: tally.secrets.into(),
            treasures: tally.treasures.into(),
            enemies: tally.enemies.into(),
            seconds: tally.seconds,
            bonus: tally.bonus,
        }),
    });
    Ok(Game {
        level: save.level(),
        ending,
        journey: None,
        solids: Vec::new(),
        player: player(save, gear, content)?,
        field: playfield(save, content)?,
    })
}

fn playfield(save: &Save, content: &Content) -> Checked<Playfield> {
    let (saved, stats) = (&save.snapshot, &save.snapshot.stats);
    let (lead, ground) = point(saved.camera.lead, saved.camera.ground)?;
    let spawn_point =
        |&schema::Place { x, y, facing }| point(x, y).map(|feet| SpawnPoint { feet, facing });
    Ok(Playfield {
        difficulty: save.difficulty,
        score: save.earned.score,
        clock: saved.clock,
        ids: Ids {
            last: saved.last_id,
        },
        idle_random: Xorshift::new(saved.random.xorshift),
        luck: Congruential {
            state: saved.random.congruential,
        },
        camera: common::camera(save, content)?,
        gliding: GlidingCamera {
            lead,
            ground,
            bounds: saved.camera.bounds.map(bounds).transpose()?,
        },
        stats: LevelStats {
            ticks: stats.ticks,
            secrets: stats.secrets.into(),
            treasures: stats.treasures.into(),
            enemies: stats.enemies.into(),
        },
        checkpoint: saved.checkpoint.as_ref().map(spawn_point).transpose()?,
        messages: Messages(saved.messages.iter().map(message).collect::<Checked<_>>()?),
        objects: common::objects(save, |saved| object(saved, save, content))?,
        devices: (saved.devices.rebuild(content.circuit(save.level())))
            .ok_or_else(|| misfit("a device in it"))?,
    })
}

fn bounds([min_x, max_x, min_y, max_y]: [i32; 4]) -> Checked<Rect> {
    point(min_x, min_y).and(point(max_x, max_y))?;
    Ok(Rect::new(min_x, max_x, min_y, max_y))
}

fn player(save: &Save, gear: Gear, content: &Content) -> Checked<Player> {
    let saved = &save.snapshot.tommy;
    let (air, kick) = (&saved.air, &saved.kick);
    require(
        saved.character.kind == TOMMY && content.sprite_of(TOMMY, saved.pose).is_some(),
        "Tommy",
    )?;
    let key = |name: &String| {
        let key = KEY_NAMES.iter().find(|(_, known)| known == name);
        key.map(|&(key, _)| key)
            .ok_or_else(|| misfit(&format!("the key {name:?}")))
    };
    Ok(Player {
        lives: save.earned.lives,
        idle: Idle(saved.idle_ticks),
        shifts: common::shifts(&saved.shifts)?,
        held: saved.held.iter().map(key).collect::<Checked<_>>()?,
        keys: Keys::NONE,
        departure: None,
        character: character(&saved.character, save.earned.energy, save, content)?,
        control: Controller {
            state: saved.state.into(),
            pose: saved.pose,
            phase: saved.phase,
            timer: Timer(saved.ticks),
            landing: saved.landing_steps,
            gun_strides: saved.gun_strides,
            air: AirState {
                is_boosted: air.boosted,
                is_thrown: air.thrown,
                moves: air.moves,
                gun_clock: Timer(air.gun_ticks),
                buffered: air.buffered_steps,
                coyote: air.coyote_steps,
            },
            kick: KickState {
                is_immune: kick.immune,
                base: within(PLACES, kick.base, "Tommy's kick")?,
                buffered: kick.buffered_steps,
                bounces: kick.bounces,
                struck: kick.struck.clone(),
            },
            moves: saved.moves.rebuild(content.rules())?,
            blink: common::blink(&saved.blink),
            shield_steps: saved.shield_steps,
            gear_press: saved.gear_press.as_ref().map(|press| BufferedPress {
                key: press.key.into(),
                steps: press.steps,
            }),
        },
        gear,
    })
}

/// A save of version 1 may come from rules that gave a character more health or energy than these
/// do. The excess is dropped.
fn character(
    saved: &schema::Character,
    energy: i32,
    save: &Save,
    content: &Content,
) -> Checked<Character> {
    let kind = known(&content.rules().characters, &saved.kind)?;
    let (full, what) = (&content.rules().characters[&kind], &format!("its {kind:?}"));
    let up_to = |most: i32, amount: i32| within(0..=most, amount.min(most), what);
    Ok(Character {
        health: up_to(
            content.rules().full_health(&kind, save.difficulty),
            saved.health,
        )?,
        kind,
        energy: up_to(full.energy, energy)?,
        charge: within(0..=FULL_CHARGE, saved.charge, what)?,
        stun: saved.stun,
        stun_steps: saved.stun_steps,
        vx: within(SPEEDS, saved.vx, what)?,
        vy: within(SPEEDS, saved.vy, what)?,
        charge_rate: within(0..=FULL_CHARGE, saved.charge_rate, what)?,
        flash_steps: saved.flash_steps,
        body: common::body(&saved.body, content)?,
        poison: saved.poison.as_ref().map(|poison| Poison {
            timer: Timer(poison.ticks),
            doses: poison.doses,
        }),
        action: saved.action.as_ref().map(|action| Action {
            kind: action_kind(&action.kind, content),
            elapsed: action.elapsed,
            steps: action.steps,
        }),
    })
}

/// An action with an item or an attack that the rules lack ends with no effect.
fn action_kind(saved: &schema::ActionKind, content: &Content) -> ActionKind {
    let item = |name: &String| {
        spelling_in(&content.rules().items, name)
            .unwrap_or(name)
            .clone()
    };
    let attack = |saved: &schema::Attack| match saved {
        schema::Attack::Own(index) => AttackSource::Own(*index),
        schema::Attack::Weapon(name) => AttackSource::Weapon(item(name)),
    };
    match saved {
        schema::ActionKind::WindUp(saved) => ActionKind::WindUp(attack(saved)),
        schema::ActionKind::Strike(saved) => ActionKind::Strike(attack(saved)),
        schema::ActionKind::Use(name) => ActionKind::Use(item(name)),
        schema::ActionKind::Roar(phase) => ActionKind::Roar(*phase),
        schema::ActionKind::Reel => ActionKind::Reel,
        schema::ActionKind::Cheer => ActionKind::Cheer,
        schema::ActionKind::Die => ActionKind::Die,
    }
}

fn object(saved: &schema::Object, save: &Save, content: &Content) -> Checked<Object> {
    let level = save.level();
    let rules = content.rules();
    Ok(match saved {
        schema::Object::Enemy(saved) => Object::Enemy(enemy(saved, save, content)?),
        schema::Object::Projectile(saved) => Object::Projectile(projectile(saved, content)?),
        schema::Object::Effect { kind, age, body } => Object::Effect(Effect {
            kind: known(&rules.effects, kind)?,
            body: common::body(body, content)?,
            age: *age,
        }),
        schema::Object::Fixture {
            kind,
            role,
            placement,
            body,
        } => Object::Fixture(Fixture {
            kind: match role {
                schema::FixtureRole::Item => known(&rules.items, kind)?,
                _ => kind.clone(),
            },
            role: (*role).into(),
            placement: (placement.map(|index| checks::placement(index, level, content)))
                .transpose()?,
            body: common::body(body, content)?,
        }),
        schema::Object::Finished { kind, score, body } => Object::Finished(Finished {
            kind: kind.clone(),
            body: common::body(body, content)?,
            score: *score,
        }),
    })
}

fn enemy(saved: &schema::Enemy, save: &Save, content: &Content) -> Checked<Enemy> {
    let enemy = Enemy {
        character: character(&saved.character, saved.energy, save, content)?,
        home: Home {
            x: within(PLACES, saved.home_left, "a place in it")?,
            feet: point(saved.home.x, saved.home.y)?,
            facing: saved.home.facing,
        },
        speed: within(0..=*SPEEDS.end(), saved.speed, "an enemy's speed")?,
        is_awake: saved.awake,
        timer: Timer(saved.ticks),
        moves: saved.moves,
        next_attack: saved.next_attack,
        phases: saved.phases_entered,
        placement: None,
        form: Default::default(),
        is_hidden: false,
        away_steps: 0,
        shake_steps: 0,
        dropped: Vec::new(),
    };
    saved.state.rebuild(enemy, save.level(), content)
}

fn projectile(saved: &schema::Projectile, content: &Content) -> Checked<Projectile> {
    let velocity = |speed, carry| {
        Checked::Ok(Velocity {
            speed: within(OFFSETS, speed, "a shot's speed")?,
            carry: within(OFFSETS, carry, "a shot's speed")?,
        })
    };
    Ok(Projectile {
        kind: known(&content.rules().projectiles, &saved.kind)?,
        owner: saved.owner,
        target: saved.target,
        age: saved.age,
        body: common::body(&saved.body, content)?,
        across: velocity(saved.speed.0, saved.carry.0)?,
        down: velocity(saved.speed.1, saved.carry.1)?,
    })
}

fn message(saved: &schema::Message) -> Checked<Message> {
    let (x, y) = point(saved.x, saved.y)?;
    Ok(Message {
        id: saved.id,
        text: saved.text.clone(),
        x,
        y,
        colour: saved.colour,
        speaker: saved.speaker,
        rise: saved.rise,
        age: saved.age,
    })
}
