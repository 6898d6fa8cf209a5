//! What an episode adds to a level: a title, music, palette cycles and the things that stand in it.

use super::sign::with_lower_case_placeholders;
use super::{Area, Rules, Size, Stays, TOMMY, check_version, from_toml};
use crate::Difficulty;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The most objects in a level.
pub const MAX_OBJECTS: usize = 1000;
/// The box of a checkpoint, too tall to jump over by accident.
pub const CHECKPOINT_SIZE: Size = Size {
    width: 24,
    height: 78,
};
/// The box of an exit or a sign.
pub const DOOR_SIZE: Size = Size {
    width: 12,
    height: 48,
};

/// Which way something looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    /// Its picture is mirrored.
    Left,
    /// As its picture is drawn.
    Right,
}

impl Facing {
    /// -1 for left, 1 for right.
    pub fn sign(self) -> i32 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }

    /// The other way.
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// `L` or `R`, as in a trace.
impl fmt::Display for Facing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if *self == Self::Left { "L" } else { "R" })
    }
}

/// A level's own file of extra data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelExtras {
    /// [`VERSION`](super::VERSION).
    pub version: u32,
    /// Shown as it starts.
    #[serde(default)]
    pub title: String,
    /// The name of its song.
    pub music: Option<String>,
    /// Colours that rotate.
    #[serde(default)]
    pub cycles: Vec<Cycle>,
    /// What stands in it.
    pub objects: Vec<Placement>,
}

/// Neighbouring colours of the palette that rotate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cycle {
    /// The lowest index.
    pub first: u8,
    /// How many.
    pub count: u8,
    /// Steps between rotations by one.
    pub period: u32,
}

impl Cycle {
    /// Those of its colours.
    pub fn indices(self) -> std::ops::Range<usize> {
        usize::from(self.first)..usize::from(self.first) + usize::from(self.count)
    }
}

/// An object of the map: a rectangle in pixels, with the thing's feet at its bottom centre.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// `start`, `exit`, `checkpoint`, `sign`, `secret`, or a character, item or device of the rules.
    pub kind: String,
    /// Left edge.
    pub x: i32,
    /// Top edge.
    pub y: i32,
    /// 0 for a point.
    #[serde(default)]
    pub width: i32,
    /// 0 for a point.
    #[serde(default)]
    pub height: i32,
    /// What a sign says.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// Without this Tommy faces right and enemies left.
    pub facing: Option<Facing>,
    /// The signals that it waits for. One that must be off starts with `!`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub when: Vec<String>,
    /// The signals that it sends.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sends: Vec<String>,
    /// The points that it goes through, from where it stands.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<(i32, i32)>,
    /// How far through its beat or trip it starts, in per cent.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub phase: u8,
    /// How long a device stays on, if not as its kind does.
    pub stays: Option<Stays>,
    /// Those on which it is there. With none listed, all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub difficulty: Vec<Difficulty>,
}

fn is_zero(phase: &u8) -> bool {
    *phase == 0
}

/// What a [`Placement`] is, in the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Where Tommy begins.
    Start,
    /// An area that counts when he enters it.
    Secret,
    /// The way to the next level.
    Exit,
    /// Where he comes back after dying.
    Checkpoint,
    /// Something to read.
    Sign,
    /// Something to pick up.
    Item,
    /// A character other than Tommy.
    Enemy,
    /// Something that moves, opens, breaks or floods.
    Device,
}

impl Role {
    /// The kinds of object that need no definition in the rules.
    pub const FIXTURES: [(&str, Self); 5] = [
        ("start", Self::Start),
        ("secret", Self::Secret),
        ("exit", Self::Exit),
        ("checkpoint", Self::Checkpoint),
        ("sign", Self::Sign),
    ];

    pub(super) fn of_fixture(kind: &str) -> Option<Self> {
        let fixture = Self::FIXTURES.iter().find(|(name, _)| *name == kind);
        fixture.map(|&(_, role)| role)
    }
}

/// Its kind and corner, as messages name it.
impl fmt::Display for Placement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?} at {}, {}", self.kind, self.x, self.y)
    }
}

impl Placement {
    /// The middle column and the last row of the rectangle.
    pub fn feet(&self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height - 1)
    }

    /// Its rectangle or, given a size, a box that stands on its feet.
    pub fn area(&self, size: Option<Size>) -> Area {
        let (width, height) = size.map_or((self.width, self.height), |it| (it.width, it.height));
        let (middle, bottom) = self.feet();
        Area {
            x: middle - width / 2,
            y: bottom - height + 1,
            width,
            height,
        }
    }

    /// Its signals, phase, stay and difficulties, by name and as a map writes them: empty if unset.
    pub fn properties(&self) -> [(&'static str, String); 5] {
        let difficulties = Vec::from_iter(self.difficulty.iter().map(|it| it.name()));
        let phase = (self.phase > 0).then(|| self.phase.to_string());
        [
            ("when", self.when.join(" ")),
            ("sends", self.sends.join(" ")),
            ("phase", phase.unwrap_or_default()),
            ("stays", self.stays.map(String::from).unwrap_or_default()),
            ("difficulty", difficulties.join(" ")),
        ]
    }

    /// Whether it is in the level on a difficulty.
    pub fn is_on(&self, difficulty: Difficulty) -> bool {
        self.difficulty.is_empty() || self.difficulty.contains(&difficulty)
    }

    /// What it is, if the rules know its kind.
    pub fn role(&self, rules: &Rules) -> Option<Role> {
        let is_enemy = self.kind != TOMMY && rules.characters.contains_key(&self.kind);
        (Role::of_fixture(&self.kind))
            .or(rules.items.contains_key(&self.kind).then_some(Role::Item))
            .or(is_enemy.then_some(Role::Enemy))
            .or(rules
                .devices
                .contains_key(&self.kind)
                .then_some(Role::Device))
    }
}

impl LevelExtras {
    /// Reads the file. [`faults`](Self::faults) checks it against the rules and the map.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut extras: Self = from_toml(text)?;
        check_version(extras.version.into())?;
        extras.objects.shrink_to_fit();
        Ok(extras)
    }

    /// Respells its song, kinds and placeholders as the game knows them.
    pub(crate) fn resolve_names(&mut self, rules: &Rules) {
        self.music = self.music.as_deref().map(str::to_lowercase);
        let kinds = rules.placeable_kinds();
        for object in &mut self.objects {
            if let Some(kind) = kinds.find(&object.kind) {
                object.kind = kind.to_owned();
            }
            object.text = with_lower_case_placeholders(&object.text);
        }
    }
}
