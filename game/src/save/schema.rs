//! Version 2 of a saved game. Players' files have these keys, so none may be renamed or change its
//! meaning. A key that is added needs a default.
//!
//! Levels, characters, items and strips go by their names. Times are steps unless a key says ticks.
//! The 1994 game uses a part of the schema and leaves the rest at its defaults.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::devices::{Devices, is_default};
use super::foes::EnemyState;
use super::moves::Moves;
use crate::data::episode::{Ailment, Facing};
use crate::data::{Difficulty, Fingerprint, Identity};
use crate::world::{self, Keys};

/// A saved game. It can be read and written without the data set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    pub(super) run: Option<String>,
    pub(super) frames: u64,
    /// From 1.
    pub(super) level: NonZeroU16,
    #[serde(default, skip_serializing_if = "Difficulty::is_normal")]
    pub(super) difficulty: Difficulty,
    pub(super) scoreboard_shown: bool,
    /// The level that he has come from, from 1, if he is on the map or the story is being told.
    pub(super) between_levels: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) story_junctures: usize,
    /// A save that was migrated from version 1 has none.
    pub(super) source: Option<Source>,
    pub(super) earned: Earned,
    pub(super) journey: Option<Journey>,
    pub(super) snapshot: Snapshot,
}

/// Gives each struct of the schema its derives, and makes it and its fields public.
macro_rules! tables {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        $(#[$meta])*
        pub struct $name { $($(#[$doc])* pub $field: $type,)* }
    )*};
}

/// Defines the words that a save has for an enum of the rules, with conversions both ways.
macro_rules! words {
    ($($name:ident for $inner:ty { $($word:ident),* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($word),* }

        impl From<$inner> for $name {
            fn from(inner: $inner) -> Self {
                match inner { $(<$inner>::$word => Self::$word),* }
            }
        }

        impl From<$name> for $inner {
            fn from(word: $name) -> Self {
                match word { $($name::$word => Self::$word),* }
            }
        }
    )*};
}

words! {
    RuleSet for world::content::choices::RuleSet { Original, Episode }
    Shape for world::common::body::Shape { Sprite, Standing, Heavy, Floating }
    FixtureRole for world::episode::model::object::FixtureRole {
        Item, Checkpoint, Exit, Sign, Secret
    }
    GearKey for world::episode::player::tommy::GearKey { Use, Special }
    State for world::original::player::State {
        Stand, Run, JumpStart, Jump, FallStart, Fall, KickStart, Kick, ShootStart, Shoot
    }
}

/// The names in [`Tommy::held`].
pub const KEY_NAMES: [(Keys, &str); 6] = [
    (Keys::JUMP, "jump"),
    (Keys::KICK, "kick"),
    (Keys::USE, "use"),
    (Keys::NEXT_ITEM, "next_item"),
    (Keys::SPECIAL, "special"),
    (Keys::NEXT_WEAPON, "next_weapon"),
];

tables! {
    /// The data that the snapshot depends on.
    struct Source {
        level_name: String,
        level_title: Option<String>,
        level_fingerprint: Fingerprint,
        rules_fingerprint: Fingerprint,
        rule_set: RuleSet,
        set: Identity,
    }

    /// What he keeps when the level has to start again.
    struct Earned {
        score: u32,
        lives: u32,
        energy: i32,
        gear: Gear,
    }

    /// What outlasts a level.
    struct Journey {
        /// How many levels lie behind him.
        cleared: usize,
        /// What he had as this level began.
        entry: Earned,
        records: Vec<Record>,
    }

    /// His best in a level.
    struct Record {
        level_name: String,
        score: u32,
        seconds: u32,
        secrets: Count,
        treasures: Count,
    }

    /// The first of each list is the chosen one.
    #[derive(Default)]
    struct Gear {
        items: Vec<Stack>,
        weapons: Vec<Stack>,
    }

    struct Stack {
        name: String,
        count: u32,
    }

    /// The rest of the game, exact to the frame.
    struct Snapshot {
        /// Steps since the game began.
        clock: u32,
        /// The id that was last given to a body or a message.
        last_id: u32,
        ending: Option<Ending>,
        checkpoint: Option<Place>,
        stats: Stats,
        camera: Camera,
        tommy: Tommy,
        messages: Vec<Message>,
        objects: Vec<Object>,
        #[serde(default, skip_serializing_if = "is_default")]
        devices: Devices,
        /// Written last, so that a file that is cut short lacks it and is refused.
        random: Random,
    }

    /// The states of the two generators.
    struct Random {
        congruential: u32,
        xorshift: u16,
    }

    /// The middle column and the bottom row of someone who stands there.
    struct Place {
        x: i32,
        y: i32,
        facing: Facing,
    }

    /// How the level has gone so far.
    #[derive(Default)]
    struct Stats {
        ticks: u32,
        secrets: Count,
        treasures: Count,
        enemies: Count,
    }

    #[derive(Copy, Default)]
    struct Count {
        found: u32,
        total: u32,
    }

    /// How the last level went.
    struct Tally {
        seconds: u32,
        bonus: u32,
        secrets: Count,
        treasures: Count,
        enemies: Count,
    }

    /// Each pair is across, then down.
    struct Camera {
        origin: (i32, i32),
        pan: (i32, i32),
        /// Of the gliding camera.
        lead: i32,
        ground: i32,
        /// The first and last column, then row, that it is held within.
        bounds: Option<[i32; 4]>,
    }

    struct Body {
        id: u32,
        /// The lower-left pixel.
        x: i32,
        y: i32,
        facing: Facing,
        shape: Shape,
        width: i32,
        height: i32,
        bounding_width: i32,
        shift: i32,
        picture: Option<Picture>,
    }

    /// Tommy or an enemy.
    struct Character {
        kind: String,
        health: i32,
        charge: i32,
        charge_rate: i32,
        vx: i32,
        vy: i32,
        flash_steps: u32,
        stun: Option<Ailment>,
        #[serde(default, skip_serializing_if = "is_default")]
        stun_steps: u32,
        poison: Option<Poison>,
        action: Option<Action>,
        body: Body,
    }

    struct Poison {
        ticks: u32,
        doses: u32,
    }

    struct Action {
        elapsed: u32,
        steps: u32,
        kind: ActionKind,
    }

    struct Tommy {
        state: State,
        /// A frame of the strip `tommy`.
        pose: usize,
        phase: u32,
        /// The timer that his states share.
        ticks: u32,
        /// Ticks for which he stands before his face changes.
        idle_ticks: u32,
        landing_steps: u32,
        shield_steps: u32,
        gun_strides: Option<u32>,
        /// The keys that were held in the last step, of those whose presses count.
        held: Vec<String>,
        /// Each pose that has a shift, with that shift.
        shifts: Vec<(usize, i32)>,
        gear_press: Option<GearPress>,
        air: Air,
        kick: Kick,
        #[serde(default, skip_serializing_if = "is_default")]
        moves: Moves,
        blink: Blink,
        character: Character,
    }

    /// A press that waits for him to be charged.
    struct GearPress {
        key: GearKey,
        steps: u32,
    }

    #[derive(Default)]
    struct Air {
        boosted: bool,
        thrown: bool,
        moves: u32,
        gun_ticks: u32,
        buffered_steps: u32,
        coyote_steps: u32,
    }

    #[derive(Default)]
    struct Kick {
        immune: bool,
        base: i32,
        bounces: u32,
        buffered_steps: u32,
        /// The ids of the enemies that this kick has struck.
        struck: Vec<u32>,
    }

    struct Blink {
        on: bool,
        silhouette: bool,
        ticks: u32,
        count: u32,
    }

    struct Enemy {
        energy: i32,
        speed: i32,
        awake: bool,
        ticks: u32,
        moves: u32,
        next_attack: usize,
        phases_entered: usize,
        /// The left column of its body as the level began.
        home_left: i32,
        home: Place,
        #[serde(default, skip_serializing_if = "is_default")]
        state: EnemyState,
        character: Character,
    }

    struct Projectile {
        kind: String,
        /// The id of the character that fired it.
        owner: u32,
        /// If it has been kicked back, the id of the character that it makes for.
        target: Option<u32>,
        age: u32,
        /// In sixteenths of a pixel, across and then down.
        speed: (i32, i32),
        /// What has not yet made a whole pixel.
        carry: (i32, i32),
        body: Body,
    }

    struct Message {
        id: u64,
        text: String,
        x: i32,
        y: i32,
        colour: u8,
        /// The id of the body that it follows.
        speaker: u32,
        rise: u8,
        age: u32,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Lost,
    Won(Tally),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a strip and a frame")]
pub enum Picture {
    Frame {
        strip: String,
        frame: usize,
    },
    /// Version 1 counted through the sprites of all strips. Only the data set can put a name to
    /// that number, so it stays until the save is restored.
    OfVersion1 {
        number: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    WindUp(Attack),
    Strike(Attack),
    /// With the item's name.
    Use(String),
    /// With the phase's place in the character's list, from 0.
    Roar(usize),
    Reel,
    Cheer,
    Die,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attack {
    /// With its place in the character's list, from 0.
    Own(usize),
    /// With the item's name.
    Weapon(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Object {
    Enemy(Box<Enemy>),
    Projectile(Projectile),
    Effect {
        kind: String,
        age: u32,
        body: Body,
    },
    Fixture {
        kind: String,
        role: FixtureRole,
        /// Its place among the map's objects, if it has signals.
        placement: Option<usize>,
        body: Body,
    },
    /// Its next turn removes it, and adds its score.
    Finished {
        kind: String,
        score: u32,
        body: Body,
    },
}

impl From<world::Count> for Count {
    fn from(world::Count { found, total }: world::Count) -> Self {
        Self { found, total }
    }
}

impl From<Count> for world::Count {
    fn from(Count { found, total }: Count) -> Self {
        Self { found, total }
    }
}
