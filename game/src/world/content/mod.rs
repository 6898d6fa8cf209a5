//! A data set made ready for play.

pub mod choices;

use self::choices::{Modes, RuleSet};
use crate::data::episode::{Circuit, Clip, NUMBERED, Rules, TOMMY};
use crate::data::{DataSet, Fingerprint, Sprite};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

/// A data set with its rules, and with all its sprites in one table. It never changes in play.
#[derive(Clone, Debug)]
pub struct Content {
    data: DataSet,
    rules: Rules,
    rule_set: RuleSet,
    modes: Modes,
    /// For each level.
    circuits: Vec<Circuit>,
    sprites: Vec<Sprite>,
    /// Where each strip lies in `sprites`.
    strips: BTreeMap<String, Range<usize>>,
    rules_fingerprint: OnceLock<Fingerprint>,
}

impl Content {
    /// `data` must be free of faults, as one that was loaded is.
    pub fn new(data: DataSet) -> Self {
        let mut sprites = data.sprites.clone();
        let numbered = 0..sprites.len();
        let mut strips = BTreeMap::from([(TOMMY.to_owned(), numbered.clone())]);
        for strip in &data.extras.strips {
            let first = sprites.len();
            sprites.extend_from_slice(&strip.sprites);
            strips.insert(strip.name.clone(), first..sprites.len());
        }
        strips.insert(NUMBERED.to_owned(), numbered);
        let rules = data.extras.rules.clone().unwrap_or_default();
        Self {
            rule_set: RuleSet::of(&data),
            modes: Modes::of(&rules),
            circuits: (data.levels.iter().map(|level| Circuit::of(level, &rules))).collect(),
            data,
            rules,
            sprites,
            strips,
            rules_fingerprint: OnceLock::new(),
        }
    }

    /// The data set's, kept because every save needs it and it takes milliseconds to work out.
    pub(crate) fn rules_fingerprint(&self) -> Fingerprint {
        *(self.rules_fingerprint).get_or_init(|| self.data.rules_fingerprint())
    }

    /// The files' contents.
    pub fn data(&self) -> &DataSet {
        &self.data
    }

    /// The episode's rules, or those of 1994.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The numbered sprites, then the frames of every strip.
    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    /// A level's devices and signals.
    pub fn circuit(&self, level: usize) -> &Circuit {
        &self.circuits[level]
    }

    /// Whether a new game asks how hard it is to be.
    pub(crate) fn has_difficulties(&self) -> bool {
        self.rules.difficulty != Default::default()
    }

    pub(crate) fn rule_set(&self) -> RuleSet {
        self.rule_set
    }

    pub(crate) fn modes(&self) -> &Modes {
        &self.modes
    }

    /// After the last level comes the first.
    pub(crate) fn level_after(&self, level: usize) -> usize {
        (level + 1) % self.data.levels.len()
    }

    /// The sprite that is a frame of a strip, if the strip has that frame.
    pub(crate) fn sprite_of(&self, strip: &str, frame: usize) -> Option<usize> {
        self.strips[spelling_in(&self.strips, strip)?]
            .clone()
            .nth(frame)
    }

    /// The strip that a sprite belongs to, and its frame there.
    pub(crate) fn frame_of(&self, sprite: usize) -> Option<(&str, usize)> {
        let mut strips = self.strips.iter();
        let (name, range) = strips.find(|(_, range)| range.contains(&sprite))?;
        Some((name, sprite - range.start))
    }

    /// The sprite of one of Tommy's poses.
    pub(crate) fn pose(&self, pose: usize) -> usize {
        self.strips[TOMMY].start + pose
    }

    /// How many steps a clip takes.
    pub(crate) fn duration(&self, clip: &Clip) -> u32 {
        let frames = match clip.frames.len() {
            0 => self.strips[&clip.strip].len(),
            listed => listed,
        };
        (frames as u32).saturating_mul(clip.hold)
    }

    /// The sprite `steps` into a clip that repeats.
    pub(crate) fn looped(&self, clip: &Clip, steps: u32) -> usize {
        let index = (steps % self.duration(clip) / clip.hold) as usize;
        self.strips[&clip.strip].start + clip.frames.get(index).unwrap_or(&index)
    }

    /// The sprite `step` steps into a clip that is played once in `steps`, which is not 0.
    pub(crate) fn stretched(&self, clip: &Clip, step: u32, steps: u32) -> usize {
        let along = u64::from(step) * u64::from(self.duration(clip)) / u64::from(steps);
        self.once(clip, along as u32)
    }

    /// The sprite `steps` into a clip that stops on its last frame.
    pub(crate) fn once(&self, clip: &Clip, steps: u32) -> usize {
        self.looped(clip, steps.min(self.duration(clip) - 1))
    }
}

/// The key that is `name`, or failing that differs from it only in letter case.
pub(crate) fn spelling_in<'a, T>(map: &'a BTreeMap<String, T>, name: &str) -> Option<&'a String> {
    let exact = map.get_key_value(name).map(|(key, _)| key);
    exact.or_else(|| {
        map.keys()
            .find(|key| key.to_lowercase() == name.to_lowercase())
    })
}
