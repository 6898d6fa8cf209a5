//! The kinds of device: whatever a map places that moves, opens, breaks or floods.
//! Distances are pixels and times are steps. `docs/devices.md` describes every key.

use super::limits::{amount, count, distance, period, speed, weight, words};
use super::{Clip, Fine, Size};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;
use std::str::FromStr;

/// A kind of device. It is off or on, and has a [`DeviceState`] for each.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DeviceKind {
    /// Its box. Without one it fills the rectangle that the map gives it.
    pub size: Option<Size>,
    /// What fires it. With none, it fires while its signals allow.
    pub triggers: Vec<Trigger>,
    /// The item without which it does not fire.
    pub key: Option<String>,
    /// Said when Tommy triggers it in vain.
    #[serde(deserialize_with = "words")]
    pub locked: String,
    /// How long it stays on.
    pub stays: Stays,
    /// How long it warns before it turns on, or sets off on a trip.
    #[serde(deserialize_with = "count")]
    pub delay: u32,
    /// The rhythm in which it turns on and off.
    pub beat: Option<Beat>,
    /// How it shows that its time is running out.
    pub countdown: Option<Countdown>,
    /// How it comes and goes, if not at once.
    pub change: Option<Change>,
    always: DeviceState,
    off: DeviceState,
    warning: DeviceState,
    on: DeviceState,
    /// Whether it is drawn before the characters.
    pub front: bool,
    /// How it throws him when it fires.
    pub spring: Option<Spring>,
    /// Whether it takes him to the end of its path when it fires.
    pub teleports: bool,
    /// How it moves along its path.
    pub travel: Option<Travel>,
    /// What makes its rectangle a basin.
    pub liquid: Option<Liquid>,
    /// Whether the liquid round it moves to its top edge while it is on.
    pub mark: bool,
    /// Whether it rises with the liquid round it.
    pub floats: bool,
    /// Whether the foreground tiles over it fade while it is on.
    pub cover: bool,
}

/// Which of its states a device is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Power {
    /// At rest.
    #[default]
    Off,
    /// Still off, but about to turn on.
    Warning,
    /// Sending its signals.
    On,
}

/// What a device is while it is off, warning or on.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DeviceState {
    /// Its pictures.
    pub clip: Option<Clip>,
    /// Those of its left or top end.
    pub first: Option<Clip>,
    /// Those of its right or bottom end.
    pub last: Option<Clip>,
    /// How it blocks.
    pub solid: Option<Solidity>,
    /// The forward speed of whoever stands on it.
    pub belt: Option<Fine>,
    /// Whether a kick in the air bounces Tommy off it.
    pub bounces: bool,
    /// Health that it takes.
    #[serde(deserialize_with = "amount")]
    pub damage: i32,
    /// Whether it takes a life.
    pub deadly: bool,
    /// Whether it smashes devices and enemies in its way.
    pub smashes: bool,
    /// Gravity inside it, in per cent.
    #[serde(deserialize_with = "gravity")]
    pub gravity: Option<i32>,
    /// How it carries whoever is inside.
    pub current: Option<Current>,
    /// Whether the camera stays within it.
    pub holds_camera: bool,
    /// The radius that it lights.
    #[serde(deserialize_with = "distance")]
    pub light: i32,
    /// How far it shakes the screen.
    #[serde(deserialize_with = "speed")]
    pub shake: i32,
    /// Played as it enters the state.
    pub sound: Option<String>,
    /// Shown then.
    pub effect: Option<String>,
    /// Said then.
    #[serde(deserialize_with = "words")]
    pub message: String,
}

/// What can fire a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// Tommy's kick.
    Kick,
    /// A shot of his.
    Shot,
    /// His touch.
    Touch,
    /// His standing on it.
    Stand,
    /// The Up key, while he stands in it.
    Up,
    /// A device that smashes.
    Smash,
}

/// How a device blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Solidity {
    /// All round.
    Box,
    /// Only from above.
    Top,
}

/// How long a device stays on after it last fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub enum Stays {
    /// This many steps.
    For(u32),
    /// Until it fires again.
    Toggled,
    /// Until Tommy dies.
    Life,
    /// For good.
    Always,
}

/// Turning on and off by the level's clock.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beat {
    /// How long it is on.
    #[serde(deserialize_with = "period")]
    pub on: u32,
    /// How long it is off, with its warning.
    #[serde(deserialize_with = "period")]
    pub off: u32,
}

/// How a timed device shows that its time is running out.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Countdown {
    /// Whether the seconds show over Tommy.
    #[serde(default)]
    pub seconds: bool,
    /// Its pictures for the last two seconds.
    pub clip: Option<Clip>,
    /// The tick.
    pub sound: Option<String>,
}

/// How a device goes from one state to the other.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// How long it takes.
    #[serde(deserialize_with = "period")]
    pub steps: u32,
    /// How it goes out of sight.
    pub style: ChangeStyle,
}

/// How a device goes out of sight. It comes back the opposite way, or after a fall by fading in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChangeStyle {
    /// It slides into the ceiling.
    Up,
    /// Into the floor.
    Down,
    /// Into the wall on its left.
    Left,
    /// Into that on its right.
    Right,
    /// It drops away.
    Fall,
    /// It fades.
    Fade,
}

/// A speed that carries whoever is inside a device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Current {
    /// Forwards.
    pub x: Fine,
    /// Down.
    pub y: Fine,
}

/// How a device throws Tommy.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spring {
    /// How high.
    #[serde(deserialize_with = "distance")]
    pub height: i32,
    /// How high after a kick, if that is higher.
    #[serde(default, deserialize_with = "distance")]
    pub kicked: i32,
    /// His speed the way that the device faces. With 0 he keeps his own.
    #[serde(default, deserialize_with = "speed")]
    pub ahead: i32,
}

/// How a device moves along its path.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Travel {
    /// When it goes which way.
    #[serde(default)]
    pub route: Route,
    /// Towards the far end.
    #[serde(deserialize_with = "pace")]
    pub speed: Fine,
    /// On the way back, if not the same.
    #[serde(default, deserialize_with = "other_pace")]
    pub back_speed: Option<Fine>,
    /// Outwards, while it is not well inside the window. This keeps a chase in view.
    #[serde(default, deserialize_with = "other_pace")]
    pub unseen_speed: Option<Fine>,
    /// How long a trip rests at each end.
    #[serde(default, deserialize_with = "count")]
    pub pause: u32,
    /// Played at the far end.
    pub sound: Option<String>,
}

/// When a device goes which way along its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    /// There and back or round, while it is on and until it is home.
    #[default]
    Trips,
    /// Out while it is on, and back while it is off.
    Follow,
    /// Out, and there it turns off for good.
    Once,
}

/// What fills a basin.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Liquid {
    /// How fast its surface moves from mark to mark.
    #[serde(deserialize_with = "pace")]
    pub speed: Fine,
}

fn gravity<'de, D: Deserializer<'de>>(input: D) -> Result<Option<i32>, D::Error> {
    weight(input).map(Some)
}

/// A speed that gets somewhere.
fn pace<'de, D: Deserializer<'de>>(input: D) -> Result<Fine, D::Error> {
    let speed = Fine::deserialize(input)?;
    (speed.parts() > 0)
        .then_some(speed)
        .ok_or_else(|| D::Error::custom("a speed must be at least 0.0625"))
}

fn other_pace<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Fine>, D::Error> {
    pace(input).map(Some)
}

impl DeviceKind {
    /// What it is in a state.
    pub fn state(&self, power: Power) -> &DeviceState {
        match power {
            Power::Off => &self.off,
            Power::Warning => &self.warning,
            Power::On => &self.on,
        }
    }

    /// What it is off, warning and on.
    pub fn states(&self) -> [&DeviceState; 3] {
        [&self.off, &self.warning, &self.on]
    }

    /// Whether it goes along its path once, and then turns off for good.
    pub fn goes_once(&self) -> bool {
        (self.travel.as_ref()).is_some_and(|travel| travel.route == Route::Once)
    }

    /// Whether it takes a life while it is on.
    pub fn is_deadly(&self) -> bool {
        self.on.deadly
    }

    /// Whether there is anything to strike in a state. There is not once its picture has gone, or
    /// its bounce.
    pub fn is_there(&self, power: Power) -> bool {
        let keeps = |has: fn(&DeviceState) -> bool| {
            has(self.state(power)) || !self.states().into_iter().any(has)
        };
        keeps(|state| state.clip.is_some()) && keeps(|state| state.bounces)
    }

    /// Gives each state the keys that it leaves to another table.
    pub(super) fn complete_states(&mut self) {
        self.warning.inherit(&self.off);
        for state in [&mut self.off, &mut self.warning, &mut self.on] {
            state.inherit(&self.always);
        }
        for state in [&mut self.off, &mut self.on] {
            state.inherit_entrance(&self.always);
        }
    }

    /// Why its keys cannot go together.
    pub(super) fn contradiction(&self) -> Option<&'static str> {
        let uses = [self.travel.is_some(), self.liquid.is_some(), self.floats];
        let places = uses.into_iter().chain([self.teleports, self.mark]);
        if places.filter(|&is_set| is_set).count() > 1 {
            return Some(
                "it may have only one of `travel`, `teleports`, `liquid`, `mark` and `floats`",
            );
        }
        let is_solid = self.states().iter().any(|state| state.solid.is_some());
        if self.triggers.contains(&Trigger::Stand) && !is_solid && self.always.solid.is_none() {
            return Some("nothing can `stand` on it, as it is never `solid`; use \"touch\"");
        }
        (self.beat.is_some() && !self.triggers.is_empty()).then_some(
            "a `beat` and `triggers` cannot both turn it on; let another device send it a signal",
        )
    }
}

impl DeviceState {
    /// Whether it takes health or a life.
    pub fn harms(&self) -> bool {
        self.deadly || self.damage > 0
    }

    fn inherit(&mut self, other: &Self) {
        self.clip = self.clip.take().or_else(|| other.clip.clone());
        self.first = self.first.take().or_else(|| other.first.clone());
        self.last = self.last.take().or_else(|| other.last.clone());
        self.solid = self.solid.or(other.solid);
        self.belt = self.belt.or(other.belt);
        self.gravity = self.gravity.or(other.gravity);
        self.current = self.current.or(other.current);
        self.bounces |= other.bounces;
        self.holds_camera |= other.holds_camera;
        self.deadly |= other.deadly;
        self.smashes |= other.smashes;
        for (own, other) in [
            (&mut self.damage, other.damage),
            (&mut self.light, other.light),
            (&mut self.shake, other.shake),
        ] {
            *own = if *own == 0 { other } else { *own };
        }
    }

    fn inherit_entrance(&mut self, other: &Self) {
        self.sound = self.sound.take().or_else(|| other.sound.clone());
        self.effect = self.effect.take().or_else(|| other.effect.clone());
        if self.message.is_empty() {
            self.message.clone_from(&other.message);
        }
    }
}

impl Stays {
    const WORDS: [(&str, Self); 3] = [
        ("toggled", Self::Toggled),
        ("life", Self::Life),
        ("always", Self::Always),
    ];
    const LONGEST: u32 = 10_000;
}

impl Default for Stays {
    fn default() -> Self {
        Self::For(1)
    }
}

impl FromStr for Stays {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.trim().to_lowercase();
        let steps = (word.parse().ok()).filter(|steps| (1..=Self::LONGEST).contains(steps));
        let named = Self::WORDS.iter().find(|(name, _)| *name == word);
        (steps.map(Self::For).or(named.map(|&(_, stays)| stays))).ok_or_else(|| {
            let most = Self::LONGEST;
            format!(
                "`stays` is {text:?}; it must be toggled, life, always or from 1 to {most} steps"
            )
        })
    }
}

impl fmt::Display for Stays {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Self::For(steps) = self {
            return write!(out, "{steps}");
        }
        let named = Self::WORDS.iter().find(|(_, stays)| stays == self);
        out.write_str(named.map_or("", |(name, _)| name))
    }
}

impl From<Stays> for String {
    fn from(stays: Stays) -> Self {
        stays.to_string()
    }
}

/// From a word or a number.
impl<'de> Deserialize<'de> for Stays {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(input)? {
            toml::Value::String(word) => word,
            other => other.to_string(),
        };
        text.parse().map_err(D::Error::custom)
    }
}
