//! The migration of a save of version 1, which was a dump of the rules' structures of that time.

use std::num::NonZeroU16;

use serde::de::DeserializeOwned;
use toml::Value;

use super::schema::{
    Action, ActionKind, Air, Attack, Blink, Body, Camera, Character, Earned, Ending, Enemy,
    GearKey, GearPress, Kick, Object, Picture, Place, Poison, Projectile, Random, Save, Shape,
    Snapshot, Stats, Tommy,
};

type Read<T> = Result<T, String>;

/// The bit of each key in `held`.
const KEY_BITS: [(u16, &str); 6] = [
    (1 << 4, "jump"),
    (1 << 6, "kick"),
    (1 << 10, "use"),
    (1 << 11, "next_item"),
    (1 << 12, "special"),
    (1 << 13, "next_weapon"),
];

/// A value in the old file, with its path for error messages.
struct Old<'a> {
    path: String,
    value: &'a Value,
}

impl<'a> Old<'a> {
    /// What a dotted path leads to, if anything.
    fn find(&self, path: &str) -> Option<Old<'a>> {
        let value = (path.split('.')).try_fold(self.value, |value, key| value.get(key))?;
        let path = self.path_to(path);
        Some(Old { path, value })
    }

    fn path_to(&self, path: &str) -> String {
        format!("{}.{path}", self.path)
            .trim_start_matches('.')
            .to_owned()
    }

    fn at(&self, path: &str) -> Read<Old<'a>> {
        (self.find(path)).ok_or_else(|| format!("`{}` is missing", self.path_to(path)))
    }

    fn convert<T: DeserializeOwned>(&self, value: Value) -> Read<T> {
        (value.try_into()).map_err(|error| format!("`{}`: {}", self.path, error.message()))
    }

    fn read<T: DeserializeOwned>(&self) -> Read<T> {
        self.convert(self.value.clone())
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Read<T> {
        self.at(path)?.read()
    }

    fn optional<T>(&self, path: &str, read: impl Fn(&Old) -> Read<T>) -> Read<Option<T>> {
        self.find(path).as_ref().map(read).transpose()
    }

    /// A word that was `JumpStart` then and is `jump_start` now.
    fn word<T: DeserializeOwned>(&self, path: &str) -> Read<T> {
        let old = self.at(path)?;
        let word = old
            .read::<String>()?
            .replace("Start", "_start")
            .to_lowercase();
        old.convert(word.into())
    }

    fn unknown<T>(&self) -> Read<T> {
        Err(format!("`{}` is of no known kind", self.path))
    }
}

pub fn migrate(file: &Value) -> Read<Save> {
    let file = Old {
        path: String::new(),
        value: file,
    };
    let (world, player, scene) = (
        file.at("world")?,
        file.at("world.player")?,
        file.at("world.scene")?,
    );
    let objects = scene.get::<Vec<Value>>("objects")?;
    let objects = objects.iter().enumerate().map(|(index, value)| {
        let path = format!("{}.objects[{index}]", scene.path);
        object(&Old { path, value })
    });
    Ok(Save {
        run: None,
        frames: file.get("frames")?,
        level: NonZeroU16::MIN.saturating_add(world.get("level")?),
        difficulty: Default::default(),
        scoreboard_shown: world.get("scoreboard_shown")?,
        between_levels: None,
        story_junctures: 0,
        journey: None,
        source: None,
        earned: Earned {
            score: scene.get("score")?,
            lives: player.get("lives")?,
            energy: player.get("character.energy")?,
            gear: player.get("gear")?,
        },
        snapshot: Snapshot {
            clock: scene.get("clock")?,
            last_id: scene.get("last_id")?,
            ending: world.optional("ending", ending)?,
            checkpoint: scene.optional("progress.checkpoint", |spot| {
                let ((x, y), facing) = (spot.get("feet")?, spot.get("facing")?);
                Ok(Place { x, y, facing })
            })?,
            stats: scene.get::<Stats>("progress")?,
            camera: camera(&scene.at("camera")?)?,
            tommy: tommy(&player)?,
            messages: scene.get("messages")?,
            objects: objects.collect::<Read<_>>()?,
            devices: Default::default(),
            random: Random {
                congruential: scene.get("dice.luck")?,
                xorshift: scene.get("dice.state")?,
            },
        },
    })
}

fn ending(old: &Old) -> Read<Ending> {
    match old.value.as_str() {
        Some("GameOver") => Ok(Ending::Lost),
        _ => old.get("Won").map(Ending::Won),
    }
}

fn camera(old: &Old) -> Read<Camera> {
    Ok(Camera {
        origin: (old.get("x.origin")?, old.get("y.origin")?),
        pan: (old.get("x.pan")?, old.get("y.pan")?),
        bounds: None,
        lead: old.get("lead")?,
        ground: old.get("ground")?,
    })
}

fn tommy(player: &Old) -> Read<Tommy> {
    let stance = player.at("stance")?;
    let (air, kick, guard) = (stance.at("air")?, stance.at("kick")?, stance.at("guard")?);
    let held: u16 = player.get("held")?;
    let held = KEY_BITS.iter().filter(|(bit, _)| held & bit != 0);
    let shifts = player.get::<Vec<i32>>("shifts")?.into_iter().enumerate();
    let blink = guard.optional("blink", |blink| {
        Ok((blink.get("timer")?, blink.get("count")?))
    })?;
    let (ticks, count) = blink.unwrap_or_default();
    Ok(Tommy {
        state: stance.word("state")?,
        pose: stance.get("pose")?,
        phase: stance.get("phase")?,
        ticks: stance.get("timer")?,
        idle_ticks: player.get("idle")?,
        landing_steps: stance.get("landing")?,
        shield_steps: guard.get("shield_steps")?,
        gun_strides: stance.optional("gun_strides", |old| old.read())?,
        held: held.map(|&(_, name)| name.to_owned()).collect(),
        shifts: shifts.filter(|&(_, shift)| shift != 0).collect(),
        gear_press: stance.optional("wish", |wish| {
            let key = if wish.get("is_special")? {
                GearKey::Special
            } else {
                GearKey::Use
            };
            Ok(GearPress {
                key,
                steps: wish.get("steps")?,
            })
        })?,
        air: Air {
            boosted: air.get("is_boosted")?,
            thrown: air.get("is_thrown")?,
            moves: air.get("moves")?,
            gun_ticks: air.get("gun_clock")?,
            buffered_steps: air.get("buffered")?,
            coyote_steps: air.get("coyote")?,
        },
        kick: Kick {
            immune: kick.get("is_immune")?,
            base: kick.get("base")?,
            bounces: kick.get("bounces")?,
            buffered_steps: kick.optional("buffered", |old| old.read())?.unwrap_or(0),
            struck: kick.get("struck")?,
        },
        moves: Default::default(),
        blink: Blink {
            on: blink.is_some(),
            silhouette: guard.get("is_dark")?,
            ticks,
            count,
        },
        character: character(&player.at("character")?)?,
    })
}

fn character(old: &Old) -> Read<Character> {
    Ok(Character {
        kind: old.get("kind")?,
        health: old.get("health")?,
        charge: old.get("charge")?,
        charge_rate: old.get("charge_rate")?,
        vx: old.get("vx")?,
        vy: old.get("vy")?,
        flash_steps: old.get("struck")?,
        stun_steps: 0,
        stun: old.optional("stun", |old| old.read())?,
        poison: old.optional("poison", |poison| {
            Ok(Poison {
                ticks: poison.get("timer")?,
                doses: poison.get("doses")?,
            })
        })?,
        action: old.optional("action", |action| {
            Ok(Action {
                elapsed: action.get("elapsed")?,
                steps: action.get("steps")?,
                kind: action_kind(&action.at("deed")?)?,
            })
        })?,
        body: body(&old.at("body")?)?,
    })
}

fn action_kind(old: &Old) -> Read<ActionKind> {
    let attack = |old: Old| match old.find("Weapon") {
        Some(weapon) => weapon.read().map(Attack::Weapon),
        None => old.get("Own").map(Attack::Own),
    };
    match variant(old) {
        "WindUp" => attack(old.at("WindUp")?).map(ActionKind::WindUp),
        "Strike" => attack(old.at("Strike")?).map(ActionKind::Strike),
        "Use" => old.get("Use").map(ActionKind::Use),
        "Roar" => old.get("Roar").map(ActionKind::Roar),
        "Reel" => Ok(ActionKind::Reel),
        "Cheer" => Ok(ActionKind::Cheer),
        "Die" => Ok(ActionKind::Die),
        _ => old.unknown(),
    }
}

/// An enum was written as its variant's name, or as a table with that name as its one key.
fn variant<'a>(old: &Old<'a>) -> &'a str {
    let key = || old.value.as_table()?.keys().next().map(String::as_str);
    old.value.as_str().or_else(key).unwrap_or_default()
}

fn body(old: &Old) -> Read<Body> {
    let is_sprite = old.get::<String>("fit")? == "Picture";
    Ok(Body {
        id: old.get("id")?,
        x: old.get("x")?,
        y: old.get("y")?,
        facing: old.get("facing")?,
        shape: if is_sprite {
            Shape::Sprite
        } else {
            old.word("fit")?
        },
        width: old.get("width")?,
        height: old.get("height")?,
        bounding_width: old.get("bound")?,
        shift: old.get("shift")?,
        picture: (old.optional("sprite", |old| old.read())?)
            .map(|number| Picture::OfVersion1 { number }),
    })
}

fn object(listed: &Old) -> Read<Object> {
    let name = variant(listed);
    let old = listed.at(name)?;
    if name == "Enemy" {
        return Ok(Object::Enemy(enemy(&old)?.into()));
    }
    let (kind, body) = (old.get("kind")?, body(&old.at("body")?)?);
    Ok(match name {
        "Projectile" => Object::Projectile(Projectile {
            kind,
            target: None,
            owner: old.get("owner")?,
            age: old.get("age")?,
            speed: (old.get("across.speed")?, old.get("down.speed")?),
            carry: (old.get("across.carry")?, old.get("down.carry")?),
            body,
        }),
        "Effect" => Object::Effect {
            kind,
            age: old.get("age")?,
            body,
        },
        "Fixture" => Object::Fixture {
            kind,
            role: old.word("purpose")?,
            placement: None,
            body,
        },
        "Spent" => Object::Finished {
            kind,
            score: old.get("score")?,
            body,
        },
        _ => return listed.unknown(),
    })
}

fn enemy(old: &Old) -> Read<Enemy> {
    let home = body(&old.at("home")?)?;
    Ok(Enemy {
        energy: old.get("character.energy")?,
        speed: old.get("speed")?,
        awake: old.get("is_awake")?,
        ticks: old.get("timer")?,
        moves: old.get("moves")?,
        next_attack: old.get("next_attack")?,
        phases_entered: old.get("phases")?,
        state: Default::default(),
        home_left: home.x,
        home: Place {
            x: home.x.saturating_add(home.width / 2),
            y: home.y,
            facing: home.facing,
        },
        character: character(&old.at("character")?)?,
    })
}
