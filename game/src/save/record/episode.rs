//! Recording an episode.

use super::common;
use crate::save::devices::Devices;
use crate::save::foes::EnemyState;
use crate::save::journey;
use crate::save::schema::{self, Earned, KEY_NAMES, Snapshot};
use crate::world::episode::model::character::{ActionKind, AttackSource};
use crate::world::episode::player::tommy::Player;
use crate::world::episode::{Character, Game, Object};
use crate::world::{Content, Message, Outcome};

pub fn record(game: &Game, content: &Content) -> (Earned, Snapshot) {
    let Game { player, field, .. } = game;
    let earned = journey::earned(&game.kit());
    let objects = field.objects.iter();
    let snapshot = Snapshot {
        clock: field.clock,
        last_id: field.ids.last,
        ending: game.ending.map(ending),
        checkpoint: field
            .checkpoint
            .map(|spawn| common::place(spawn.feet, spawn.facing)),
        stats: schema::Stats {
            ticks: field.stats.ticks,
            secrets: field.stats.secrets.into(),
            treasures: field.stats.treasures.into(),
            enemies: field.stats.enemies.into(),
        },
        camera: common::camera(&field.camera, field.gliding),
        tommy: tommy(player, content),
        messages: field.messages.0.iter().map(message).collect(),
        objects: objects.map(|listed| object(listed, content)).collect(),
        devices: Devices::of(&field.devices, content.circuit(game.level)),
        random: schema::Random {
            congruential: field.luck.state,
            xorshift: field.idle_random.state,
        },
    };
    (earned, snapshot)
}

fn ending(outcome: Outcome) -> schema::Ending {
    let Outcome::Won(tally) = outcome else {
        return schema::Ending::Lost;
    };
    schema::Ending::Won(schema::Tally {
        seconds: tally.seconds,
        bonus: tally.bonus,
        secrets: tally.secrets.into(),
        treasures: tally.treasures.into(),
        enemies: tally.enemies.into(),
    })
}

fn tommy(player: &Player, content: &Content) -> schema::Tommy {
    let control = &player.control;
    let (air, kick) = (&control.air, &control.kick);
    let held = KEY_NAMES
        .iter()
        .filter(|(key, _)| player.held.contains(*key));
    schema::Tommy {
        state: control.state.into(),
        pose: control.pose,
        phase: control.phase,
        ticks: control.timer.0,
        idle_ticks: player.idle.0,
        landing_steps: control.landing,
        shield_steps: control.shield_steps,
        gun_strides: control.gun_strides,
        held: held.map(|&(_, name)| name.to_owned()).collect(),
        shifts: common::shifts(&player.shifts),
        gear_press: control.gear_press.map(|press| schema::GearPress {
            key: press.key.into(),
            steps: press.steps,
        }),
        air: schema::Air {
            boosted: air.is_boosted,
            thrown: air.is_thrown,
            moves: air.moves,
            gun_ticks: air.gun_clock.0,
            buffered_steps: air.buffered,
            coyote_steps: air.coyote,
        },
        kick: schema::Kick {
            immune: kick.is_immune,
            base: kick.base,
            bounces: kick.bounces,
            buffered_steps: kick.buffered,
            struck: kick.struck.clone(),
        },
        moves: crate::save::moves::Moves::of(&control.moves),
        blink: common::blink(control.blink),
        character: character(&player.character, content),
    }
}

fn character(character: &Character, content: &Content) -> schema::Character {
    schema::Character {
        kind: character.kind.clone(),
        health: character.health,
        charge: character.charge,
        charge_rate: character.charge_rate,
        vx: character.vx,
        vy: character.vy,
        flash_steps: character.flash_steps,
        stun: character.stun,
        stun_steps: character.stun_steps,
        poison: character.poison.as_ref().map(|poison| schema::Poison {
            ticks: poison.timer.0,
            doses: poison.doses,
        }),
        action: character.action.as_ref().map(|action| schema::Action {
            elapsed: action.elapsed,
            steps: action.steps,
            kind: action_kind(action.kind.clone()),
        }),
        body: common::body(&character.body, content),
    }
}

fn action_kind(kind: ActionKind) -> schema::ActionKind {
    let attack = |source| match source {
        AttackSource::Own(index) => schema::Attack::Own(index),
        AttackSource::Weapon(item) => schema::Attack::Weapon(item),
    };
    match kind {
        ActionKind::WindUp(source) => schema::ActionKind::WindUp(attack(source)),
        ActionKind::Strike(source) => schema::ActionKind::Strike(attack(source)),
        ActionKind::Use(item) => schema::ActionKind::Use(item),
        ActionKind::Roar(phase) => schema::ActionKind::Roar(phase),
        ActionKind::Reel => schema::ActionKind::Reel,
        ActionKind::Cheer => schema::ActionKind::Cheer,
        ActionKind::Die => schema::ActionKind::Die,
    }
}

fn object(object: &Object, content: &Content) -> schema::Object {
    let (kind, body) = (
        object.kind().to_owned(),
        common::body(object.body(), content),
    );
    match object {
        Object::Enemy(enemy) => schema::Object::Enemy(Box::new(schema::Enemy {
            energy: enemy.character.energy,
            speed: enemy.speed,
            awake: enemy.is_awake,
            ticks: enemy.timer.0,
            moves: enemy.moves,
            next_attack: enemy.next_attack,
            phases_entered: enemy.phases,
            state: EnemyState::of(enemy),
            home_left: enemy.home.x,
            home: common::place(enemy.home.feet, enemy.home.facing),
            character: character(&enemy.character, content),
        })),
        Object::Projectile(shot) => schema::Object::Projectile(schema::Projectile {
            kind,
            owner: shot.owner,
            target: shot.target,
            age: shot.age,
            speed: (shot.across.speed, shot.down.speed),
            carry: (shot.across.carry, shot.down.carry),
            body,
        }),
        Object::Effect(effect) => schema::Object::Effect {
            kind,
            age: effect.age,
            body,
        },
        Object::Fixture(fixture) => schema::Object::Fixture {
            kind,
            role: fixture.role.into(),
            placement: fixture.placement,
            body,
        },
        Object::Finished(finished) => schema::Object::Finished {
            kind,
            score: finished.score,
            body,
        },
    }
}

fn message(message: &Message) -> schema::Message {
    schema::Message {
        id: message.id,
        text: message.text.clone(),
        x: message.x,
        y: message.y,
        colour: message.colour,
        speaker: message.speaker,
        rise: message.rise,
        age: message.age,
    }
}
