//! Recording the 1994 game.

use super::common;
use crate::data::episode::TOMMY;
use crate::save::schema::{self, ActionKind, Earned, Snapshot};
use crate::world::Content;
use crate::world::episode::model::camera::GlidingCamera;
use crate::world::original::Game;
use crate::world::original::game::HITS_IN_A_LIFE;
use crate::world::original::objects::{Activity, DYING_TURNS, Object};

pub fn record(game: &Game, content: &Content) -> (Earned, Snapshot) {
    let earned = Earned {
        score: game.score,
        lives: game.lives,
        energy: 0,
        gear: schema::Gear::default(),
    };
    let objects = game.objects.list.iter();
    let snapshot = Snapshot {
        clock: 0,
        last_id: game.objects.ids.last,
        ending: None,
        checkpoint: None,
        stats: schema::Stats::default(),
        camera: common::camera(&game.camera, GlidingCamera::default()),
        tommy: tommy(game, content),
        messages: Vec::new(),
        objects: objects.map(|listed| object(listed, content)).collect(),
        devices: Default::default(),
        random: schema::Random {
            congruential: 0,
            xorshift: game.random.state,
        },
    };
    (earned, snapshot)
}

fn tommy(game: &Game, content: &Content) -> schema::Tommy {
    let player = &game.player;
    let body = common::body(&player.body, content);
    schema::Tommy {
        state: player.state.into(),
        pose: player.sprite(),
        phase: player.phase,
        ticks: player.timer.0,
        idle_ticks: player.idle.0,
        landing_steps: 0,
        shield_steps: 0,
        gun_strides: None,
        held: Vec::new(),
        shifts: common::shifts(&player.shifts),
        gear_press: None,
        air: schema::Air {
            boosted: player.is_boosted,
            moves: player.fall_steps,
            gun_ticks: player.gun_clock.0,
            ..schema::Air::default()
        },
        kick: schema::Kick {
            immune: player.is_immune,
            base: player.base,
            bounces: player.bounces,
            ..schema::Kick::default()
        },
        moves: Default::default(),
        blink: common::blink(game.blink),
        character: schema::Character {
            vx: player.vx,
            vy: -player.rise,
            ..character(TOMMY, HITS_IN_A_LIFE - game.hits, body)
        },
    }
}

fn character(kind: &str, health: i32, body: schema::Body) -> schema::Character {
    schema::Character {
        kind: kind.to_owned(),
        health,
        charge: 0,
        charge_rate: 0,
        vx: 0,
        vy: 0,
        flash_steps: 0,
        stun: None,
        stun_steps: 0,
        poison: None,
        action: None,
        body,
    }
}

fn object(object: &Object, content: &Content) -> schema::Object {
    let (name, body) = (object.kind.name(), common::body(&object.body, content));
    let enemy = |speed, ticks, character| {
        schema::Object::Enemy(Box::new(schema::Enemy {
            energy: 0,
            speed,
            awake: true,
            ticks,
            moves: 0,
            next_attack: 0,
            phases_entered: 0,
            state: Default::default(),
            home_left: 0,
            home: common::place((0, 0), object.body.facing),
            character,
        }))
    };
    let kind = name.to_owned();
    match object.activity {
        Activity::Walking { stride, timer } => enemy(stride, timer.0, character(name, 1, body)),
        Activity::Dying { turns } => {
            let mut dying = character(name, 0, body);
            dying.action = Some(schema::Action {
                elapsed: turns,
                steps: DYING_TURNS,
                kind: ActionKind::Die,
            });
            enemy(0, 0, dying)
        }
        Activity::Flying => schema::Object::Projectile(schema::Projectile {
            kind,
            owner: 0,
            target: None,
            age: 0,
            speed: (0, 0),
            carry: (0, 0),
            body,
        }),
        Activity::Rising { turns } => schema::Object::Effect {
            kind,
            age: turns,
            body,
        },
        Activity::Finished => schema::Object::Finished {
            kind,
            score: object.kind.score(),
            body,
        },
    }
}
