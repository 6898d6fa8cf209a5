//! `rules.toml`: reading it over the 1994 rules, and checking the names in it.

use super::document::{Document, Entry};
use super::likeness::inherit;
use super::limits::count;
use super::moves::{AirKick, Climb, Crouch, ShootUp, Swim};
use super::{
    Ailments, Air, Camera, CharacterKind, DeviceKind, Difficulties, EffectKind, Fall, Game, Hurt,
    ItemKind, Jump, Kick, Markers, Motion, Poses, ProjectileKind, Role, Run, Screen, Shoot,
    check_version,
};
use crate::{Difficulty, NUMBERED_SPRITES, Names, Strip};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use toml::de::{DeTable, DeValue};

/// The name of the player's kind of character, and of the strip of his poses. A data set without
/// that strip uses the numbered sprites.
pub const TOMMY: &str = "tommy";
/// The name by which a clip takes its pictures from the 1994 numbered sprites.
pub const NUMBERED: &str = "numbered";
/// How many poses the 1994 states use.
pub const POSES: usize = 27;

pub(crate) const RULES_OF_1994: &str = include_str!("1994.toml");

const CHARACTERS: &str = "characters";
const DEVICES: &str = "devices";
/// The sections whose keys are names of the author's choice.
pub(crate) const NAME_SECTIONS: [&str; 5] =
    [CHARACTERS, "projectiles", "effects", "items", DEVICES];
/// Each key whose string is a name, and the section that defines such names.
const REFERENCES: [(&str, &str); 13] = [
    ("into", CHARACTERS),
    ("kicked_into", "projectiles"),
    ("floor_effect", "effects"),
    ("blocked_effect", "effects"),
    ("projectile", "projectiles"),
    ("score_effect", "effects"),
    ("last_effect", "effects"),
    ("bounce_effect", "effects"),
    ("timed_effect", "effects"),
    ("splash_effect", "effects"),
    ("effect", "effects"),
    ("drops", "items"),
    ("key", "items"),
];
/// The key of a clip that names its strip.
const STRIP: &str = "strip";

/// Everything that decides how the game plays. The default is the 1994 game.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    #[serde(skip)]
    text: String,
    #[serde(deserialize_with = "count")]
    version: u32,
    /// The game as a whole.
    pub game: Game,
    /// Running.
    pub run: Run,
    /// Jumping.
    pub jump: Jump,
    /// Falling.
    pub fall: Fall,
    /// What those two share.
    pub air: Air,
    /// Kicking.
    pub kick: Kick,
    /// Shooting.
    pub shoot: Shoot,
    /// Kicking in the air, if he can.
    pub air_kick: Option<AirKick>,
    /// Crouching, if he can.
    pub crouch: Option<Crouch>,
    /// Shooting upwards, if he can.
    pub shoot_up: Option<ShootUp>,
    /// Climbing, if he can.
    pub climb: Option<Climb>,
    /// Swimming, if he can.
    pub swim: Option<Swim>,
    /// Being hit.
    pub hurt: Hurt,
    /// Following Tommy.
    pub camera: Camera,
    /// The scoreboard.
    pub screen: Screen,
    /// Poison, sleep and paralysis.
    pub ailments: Ailments,
    /// What easy and hard change.
    pub difficulty: Difficulties,
    /// Tommy's further pictures.
    pub poses: Poses,
    /// The pictures of a level's fixtures.
    pub markers: Markers,
    /// Tommy and the enemies, by name.
    pub characters: BTreeMap<String, CharacterKind>,
    /// Projectiles by name.
    pub projectiles: BTreeMap<String, ProjectileKind>,
    /// Effects by name.
    pub effects: BTreeMap<String, EffectKind>,
    /// Items by name.
    pub items: BTreeMap<String, ItemKind>,
    /// Devices by name.
    pub devices: BTreeMap<String, DeviceKind>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::parse("").expect("the built-in rules are valid")
    }
}

impl Rules {
    /// Reads an episode's rules. Each key of a section replaces that key of the 1994 rules.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::parse_for(text, &Names::default())
    }

    /// What they were read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Every key and list item of that text, in the order of their lines.
    pub fn entries(&self) -> Vec<Entry> {
        let document = Document::parse(&self.text, &NAME_SECTIONS);
        document.map_or_else(|_| Vec::new(), Document::entries)
    }

    /// The items that are keys.
    pub fn keys(&self) -> impl Iterator<Item = (&String, &ItemKind)> {
        self.items.iter().filter(|(_, item)| item.key)
    }

    /// The health with which a kind of character starts.
    pub fn full_health(&self, kind: &str, difficulty: Difficulty) -> i32 {
        let health = self.characters[kind].health;
        match kind {
            TOMMY => health,
            _ => self.difficulty.on(difficulty).health.of(health),
        }
    }

    /// What a map's objects may be.
    pub fn placeable_kinds(&self) -> Names {
        let enemies = self.characters.keys().filter(|name| *name != TOMMY);
        let defined =
            (self.items.keys().chain(enemies).chain(self.devices.keys())).map(String::as_str);
        let fixtures = Role::FIXTURES.map(|(name, _)| name);
        fixtures.into_iter().chain(defined).collect()
    }

    /// The pictures that the rules need and `strips` lack, each at the first line that needs it.
    pub fn faults(&self, strips: &[Strip]) -> Vec<String> {
        let numbered = *NUMBERED_SPRITES.start();
        let own = |name: &str| strips.iter().find(|strip| strip.name == name);
        let fault = |name: &str, last: usize| {
            let length = match (name, own(name)) {
                (NUMBERED, _) | (TOMMY, None) => numbered,
                (_, Some(strip)) => strip.sprites.len(),
                (_, None) => {
                    let suggestion = strip_names(strips).suggestion(name);
                    return Some(format!("there is no strip {name:?}{suggestion}"));
                }
            };
            (last >= length)
                .then(|| format!("the strip {name:?} has no frame {last}: it has {length}, from 0"))
        };
        let mut document = over_1994(&self.text).expect("these rules were read from it");
        let (names, mut clips) = (strip_names(strips), Vec::new());
        document.visit(|_, clip, _| {
            let clip = clip.get_ref();
            let Some(strip) = clip.get(STRIP) else { return };
            let Some(name) = strip.get_ref().as_str() else {
                return;
            };
            let frames = clip.get("frames").and_then(|all| all.get_ref().as_array());
            let last = frames
                .into_iter()
                .flatten()
                .filter_map(|frame| integer(frame.get_ref()))
                .max();
            let name = names.find(name).unwrap_or(name).to_owned();
            clips.push((strip.span(), name, last.unwrap_or(0) as usize));
        });
        clips.sort_by_key(|(span, ..)| span.start);
        let (mut faults, mut seen) = (Vec::new(), BTreeSet::new());
        for (span, name, last) in clips {
            if let Some(cause) = fault(&name, last).filter(|cause| seen.insert(cause.clone())) {
                faults.push(document.lines.locate(span, cause));
            }
        }
        let kicks = self.kick.left.poses.iter().chain(&self.kick.right.poses);
        let last_pose = kicks.copied().fold(POSES - 1, usize::max);
        faults.extend(fault(TOMMY, last_pose).filter(|cause| !seen.contains(cause)));
        faults
    }

    /// Respells each clip's strip as it is among `strips`.
    pub(crate) fn resolve_strip_names(&mut self, strips: &[Strip]) {
        let rules = Self::parse_for(&self.text, &strip_names(strips));
        *self = rules.expect("these rules were read from it");
    }

    fn parse_for(text: &str, strips: &Names) -> Result<Self, String> {
        let mut document = over_1994(text)?;
        // A later version may have keys that we would refuse, so this comes first.
        if let Some(version) = integer(document.root["version"].get_ref()) {
            check_version(version)?;
        }
        inherit(&mut document, CHARACTERS)?;
        let references = resolve_references(&mut document, strips);
        let rules = document.deserialize::<Self>().and_then(|rules| {
            references?;
            rules.check_definitions(&document)?;
            Ok(rules)
        });
        // One thing under two spellings makes two halves, and what each lacks is not the cause.
        let mut rules = rules.map_err(|cause| match case_clash(&document) {
            Some(clash) => format!("{cause} ({clash})"),
            None => cause,
        })?;
        (rules.devices.values_mut()).for_each(DeviceKind::complete_states);
        Ok(Self {
            text: text.to_owned(),
            ..rules
        })
    }

    /// Refuses what cannot be drawn, and a name that a map could not tell from another.
    fn check_definitions(&self, document: &Document) -> Result<(), String> {
        let refuse = |section: &str, key: &str, cause: String| {
            let value = document.root[section].get_ref().get(key);
            Err(document
                .lines
                .locate(value.expect("it was read from there").span(), cause))
        };
        for (name, kind) in &self.characters {
            if kind.moving.is_none() && name != TOMMY {
                let cause = format!("the character {name:?} has no `moving` pictures");
                return refuse(CHARACTERS, name, cause);
            }
            let is_tommy_moved = name == TOMMY && kind.motion != Motion::Walk {};
            let unfit = is_tommy_moved.then_some("`motion` is for enemies");
            if let Some(cause) = unfit.or(kind.contradiction()) {
                return refuse(CHARACTERS, name, format!("the character {name:?}: {cause}"));
            }
        }
        for (side, kick) in [("left", &self.kick.left), ("right", &self.kick.right)] {
            if kick.poses.is_empty() {
                return refuse("kick", side, "a kick has no poses".into());
            }
        }
        for (name, kind) in &self.devices {
            let lacks_key = kind.key.as_ref().is_some_and(|key| !self.items[key].key);
            let unfit = lacks_key.then_some("its `key` must be an item with `key = true`");
            if let Some(cause) = kind.contradiction().or(unfit) {
                return refuse(DEVICES, name, format!("the device {name:?}: {cause}"));
            }
        }
        let characters = self.characters.keys().map(|name| (CHARACTERS, name));
        let items = self.items.keys().map(|name| ("items", name));
        let devices = self.devices.keys().map(|name| (DEVICES, name));
        for (section, name) in characters.chain(items).chain(devices) {
            let other = if Role::of_fixture(name).is_some() {
                "every map has such objects"
            } else if section != CHARACTERS && self.characters.contains_key(name) {
                "it is a character too"
            } else if section == DEVICES && self.items.contains_key(name) {
                "it is an item too"
            } else {
                continue;
            };
            let cause = format!("the name {name:?} stands for two things: {other}");
            return refuse(section, name, cause);
        }
        Ok(())
    }
}

/// The 1994 rules with each key that `text` names replaced.
fn over_1994(text: &str) -> Result<Document<'_>, String> {
    let mut document = Document::parse(text, &NAME_SECTIONS)?;
    for (section, defaults) in Document::defaults(RULES_OF_1994) {
        let own = document.root.get_mut(section.get_ref().as_ref());
        match (own.map(|own| own.get_mut()), defaults.get_ref()) {
            (Some(DeValue::Table(own)), DeValue::Table(defaults)) => {
                add_defaults(own, defaults, section.get_ref() == CHARACTERS);
            }
            (Some(_), _) => {}
            (None, _) => drop(document.root.insert(section, defaults)),
        }
    }
    Ok(document)
}

/// The game asks for the 1994 characters by name, so one of those takes the default's spelling.
fn add_defaults<'a>(own: &mut DeTable<'a>, defaults: &DeTable<'a>, respell: bool) {
    let names = keys(own);
    for (key, default) in defaults {
        let value = match names.find(key.get_ref()) {
            None => Some(default.clone()),
            Some(spelling) if respell => own.remove(spelling),
            Some(_) => None,
        };
        own.extend(value.map(|value| (key.clone(), value)));
    }
}

/// Respells each name as its definition does, and refuses the first that has none.
fn resolve_references(document: &mut Document, strips: &Names) -> Result<(), String> {
    let defined = REFERENCES.map(|(key, section)| (key, section, names_in(document, section)));
    let mut unknown = Vec::new();
    document.visit(|path, value, _| {
        let (span, key) = (value.span(), &path[path.len() - 1]);
        let DeValue::String(name) = value.get_mut() else {
            return;
        };
        let reference = defined.iter().find(|(other, ..)| other == key);
        let names = (reference.map(|(.., names)| names)).or((key == STRIP).then_some(strips));
        match (names.and_then(|names| names.find(name)), reference) {
            (Some(spelling), _) => *name = spelling.to_owned().into(),
            (None, Some(reference)) => unknown.push((span, name.clone(), reference)),
            (None, None) => {}
        }
    });
    let first = unknown.into_iter().min_by_key(|(span, ..)| span.start);
    first.map_or(Ok(()), |(span, name, (_, section, names))| {
        let suggestion = names.suggestion(&name);
        let cause = format!("there is no {name:?} among the {section}{suggestion}");
        Err(document.lines.locate(span, cause))
    })
}

fn case_clash(document: &Document) -> Option<String> {
    NAME_SECTIONS.iter().find_map(|section| {
        let names = names_in(document, section);
        let [one, other] = names.case_clashes().next()?;
        Some(format!(
            "the {section} {one:?} and {other:?} differ only in case"
        ))
    })
}

fn names_in(document: &Document, section: &str) -> Names {
    (document.root[section].get_ref().as_table()).map_or_else(Names::default, keys)
}

fn keys(table: &DeTable) -> Names {
    table.keys().map(|key| key.get_ref()).collect()
}

fn strip_names(strips: &[Strip]) -> Names {
    let own = strips.iter().map(|strip| strip.name.as_str());
    [TOMMY, NUMBERED].into_iter().chain(own).collect()
}

fn integer(value: &DeValue) -> Option<i64> {
    let integer = value.as_integer()?;
    i64::from_str_radix(integer.as_str(), integer.radix()).ok()
}
