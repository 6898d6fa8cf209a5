//! Demos (`.demo`): the clock and the keys of every frame of a game.
//!
//! Version 1 has a seed and the 1994 keys. Version 2 adds the level to start on and four keys.
//! Version 3 adds the data set that it was recorded on. Version 4 adds the difficulty, and the levels
//! that are chosen on a world map.

mod origin;

pub use origin::Mismatch;

use crate::Difficulty;
pub(crate) use origin::Origin;
use std::fmt;
use std::num::{IntErrorKind, ParseIntError};
use vga_modex::text;

/// The largest demo file that is read.
pub const MAX_BYTES: u64 = 64 << 20;
/// The most frames that a demo holds: more than three days of play.
pub const MAX_FRAMES: u32 = 10_000_000;
/// The random state has 15 bits.
pub const MAX_SEED: u16 = 0x7fff;

const SIGNATURE: &str = "tommy-demo";
const NO_KEYS: &str = "-";

bitflags::bitflags! {
    /// The game's keys that are held, whatever they are bound to.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Keys: u16 {
        /// Run or steer left.
        const LEFT = 1;
        /// Run or steer right.
        const RIGHT = 1 << 1;
        /// Look up.
        const UP = 1 << 2;
        /// Look down.
        const DOWN = 1 << 3;
        /// Ctrl in 1994.
        const JUMP = 1 << 4;
        /// Alt in 1994.
        const SHOOT = 1 << 5;
        /// Space in 1994.
        const KICK = 1 << 6;
        /// F1: show the scoreboard.
        const SHOW_SCORE = 1 << 7;
        /// F2: hide the scoreboard.
        const HIDE_SCORE = 1 << 8;
        /// W: start the next level.
        const WARP = 1 << 9;
        /// Use the chosen item.
        const USE = 1 << 10;
        /// Choose the next item.
        const NEXT_ITEM = 1 << 11;
        /// Fire the chosen special weapon.
        const SPECIAL = 1 << 12;
        /// Choose the next special weapon.
        const NEXT_WEAPON = 1 << 13;
    }
}

/// Each key's name in a demo, and the version that brought it.
const KEY_NAMES: [(Keys, &str, u8); 14] = [
    (Keys::LEFT, "left", 1),
    (Keys::RIGHT, "right", 1),
    (Keys::UP, "up", 1),
    (Keys::DOWN, "down", 1),
    (Keys::JUMP, "ctrl", 1),
    (Keys::SHOOT, "alt", 1),
    (Keys::KICK, "space", 1),
    (Keys::SHOW_SCORE, "f1", 1),
    (Keys::HIDE_SCORE, "f2", 1),
    (Keys::WARP, "w", 1),
    (Keys::USE, "use", 2),
    (Keys::NEXT_ITEM, "next", 2),
    (Keys::SPECIAL, "special", 2),
    (Keys::NEXT_WEAPON, "weapon", 2),
];

impl Keys {
    /// Nothing is held.
    pub const NONE: Self = Self::empty();

    fn names(self) -> impl Iterator<Item = (&'static str, u8)> {
        (KEY_NAMES.into_iter())
            .filter(move |&(key, ..)| self.contains(key))
            .map(|(_, name, since)| (name, since))
    }

    fn parse(word: &str, version: u8) -> Result<Self, String> {
        if word == NO_KEYS {
            return Ok(Self::NONE);
        }
        let key = |name: &str| {
            let known = (KEY_NAMES.iter()).find(|(_, known, _)| known.eq_ignore_ascii_case(name));
            match known {
                Some(&(key, _, since)) if since <= version => Ok(key),
                Some((_, name, since)) => Err(format!("the key {name} needs version {since}")),
                None => Err(format!("{} is not a key", quoted(name))),
            }
        };
        word.split('+').map(key).collect()
    }
}

/// All that the rules learn from outside in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    /// Timer ticks (1/145.6 s) since the last frame began. 0 counts as 1.
    pub ticks: u32,
    /// What is held.
    pub keys: Keys,
}

/// One thing that a demo does to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// Plays a frame.
    Frame(Input),
    /// Leaves the level between two frames, and starts this one, counted from 0.
    Enter(usize),
}

impl From<Input> for Cue {
    fn from(input: Input) -> Self {
        Self::Frame(input)
    }
}

/// What is wrong with a demo.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct DemoError {
    /// From 1.
    pub line: usize,
    /// In words.
    pub cause: String,
}

/// A recorded game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demo {
    /// The first random state, up to [`MAX_SEED`].
    pub seed: u16,
    /// The level it starts on, from 0.
    pub level: usize,
    /// How hard the game is.
    pub difficulty: Difficulty,
    /// Versions 1 and 2 record none.
    pub(crate) origin: Option<Origin>,
    /// Each with the number of times that it is given.
    runs: Vec<(u32, Cue)>,
    frames: u32,
}

impl Demo {
    /// A demo of no frames, for any data set. Only the low 15 bits of `seed` count.
    pub fn new(seed: u16, level: usize) -> Self {
        Self {
            seed: seed & MAX_SEED,
            level,
            difficulty: Difficulty::Normal,
            origin: None,
            runs: Vec::new(),
            frames: 0,
        }
    }

    /// Adds a frame, unless there are [`MAX_FRAMES`] already.
    pub fn push(&mut self, input: Input) {
        if self.frames < MAX_FRAMES {
            self.append(1, input);
        }
    }

    /// Adds a [`Cue::Enter`].
    pub fn push_enter(&mut self, level: usize) {
        self.runs.push((1, Cue::Enter(level)));
    }

    /// All that it does, in order.
    pub fn cues(&self) -> impl Iterator<Item = Cue> + '_ {
        (self.runs.iter()).flat_map(|&(times, cue)| std::iter::repeat_n(cue, times as usize))
    }

    /// What it does once `after` frames have been played, and until `until` have.
    pub fn cues_between(&self, after: u64, until: u64) -> impl Iterator<Item = Cue> + '_ {
        let numbered = self.cues().scan(0, |played, cue| {
            let before = *played;
            *played += u64::from(matches!(cue, Cue::Frame(_)));
            Some((before, cue))
        });
        (numbered.take_while(move |&(played, _)| played < until))
            .filter_map(move |(played, cue)| (played >= after).then_some(cue))
    }

    /// Every frame's input. That is all of a demo that plays its levels in order.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        self.cues().filter_map(|cue| match cue {
            Cue::Frame(input) => Some(input),
            Cue::Enter(_) => None,
        })
    }

    /// The levels that it chooses.
    pub(crate) fn chosen_levels(&self) -> impl Iterator<Item = usize> + '_ {
        self.runs.iter().filter_map(|(_, cue)| match cue {
            Cue::Frame(_) => None,
            Cue::Enter(level) => Some(*level),
        })
    }

    /// Reads a demo of any version.
    pub fn parse(text: &str) -> Result<Self, DemoError> {
        let at = |line| move |cause| DemoError { line, cause };
        let mut lines = text::lines(text).peekable();
        let (line, header) = lines.next().unwrap_or((1, ""));
        let version = parse_version(header).map_err(at(line))?;
        let (mut last_line, seed) = lines.next().unwrap_or((line + 1, ""));
        let mut demo = Self::new(parse_seed(seed).map_err(at(last_line))?, 0);
        let has_level =
            |&(_, text): &(usize, &str)| version >= 2 && value_of("level", text).is_some();
        if let Some((line, level)) = lines.next_if(has_level) {
            demo.level = parse_level(level).map_err(at(line))?;
            last_line = line;
        }
        let has_difficulty =
            |&(_, text): &(usize, &str)| version >= 4 && value_of("difficulty", text).is_some();
        if let Some((line, text)) = lines.next_if(has_difficulty) {
            let parsed = value_of("difficulty", text).unwrap_or_default().parse();
            demo.difficulty = parsed.map_err(str::to_owned).map_err(at(line))?;
            last_line = line;
        }
        let has_set = lines
            .peek()
            .is_some_and(|(_, text)| Origin::is_set_line(text));
        if version == 3 || version > 3 && has_set {
            let (line, set) = lines.next().unwrap_or((last_line + 1, ""));
            let set = Origin::parse_set(set).map_err(at(line))?;
            let (line, rules) = lines.next().unwrap_or((line + 1, ""));
            let mut origin = Origin::new(set, Origin::parse_rules(rules).map_err(at(line))?);
            while let Some((line, level)) = lines.next_if(|(_, text)| Origin::is_level_line(text)) {
                origin.parse_level(level).map_err(at(line))?;
            }
            demo.origin = Some(origin);
        }
        for (line, run) in lines {
            demo.parse_run(run, version).map_err(at(line))?;
        }
        Ok(demo)
    }

    fn parse_run(&mut self, line: &str, version: u8) -> Result<(), String> {
        if let Some(level) = value_of("enter", line).filter(|_| version >= 4) {
            self.push_enter(level_index(level).ok_or("expected `enter` and a level from 1")?);
            return Ok(());
        }
        let [frames, ticks, keys] = words(line).ok_or("expected FRAMES TICKS KEYS")?;
        let frames = parse_count(frames)?;
        let input = Input {
            ticks: parse_count(ticks)?,
            keys: Keys::parse(keys, version)?,
        };
        if frames > MAX_FRAMES - self.frames {
            return Err(format!("a demo holds at most {MAX_FRAMES} frames"));
        }
        self.append(frames, input);
        Ok(())
    }

    fn append(&mut self, frames: u32, input: Input) {
        self.frames += frames;
        let cue = Cue::Frame(input);
        match self.runs.last_mut() {
            Some((length, last)) if *last == cue => *length += frames,
            _ if frames > 0 => self.runs.push((frames, cue)),
            _ => {}
        }
    }

    /// The oldest version that can hold this demo.
    fn version(&self) -> u8 {
        let needed = |(_, cue): &(u32, Cue)| match cue {
            Cue::Frame(input) => input.keys.names().map(|(_, since)| since).max(),
            Cue::Enter(_) => Some(4),
        };
        let for_header = match (&self.origin, self.level) {
            _ if !self.difficulty.is_normal() => 4,
            (Some(_), _) => 3,
            (None, 1..) => 2,
            (None, 0) => 1,
        };
        self.runs
            .iter()
            .filter_map(needed)
            .fold(for_header, u8::max)
    }
}

/// The file's text.
impl fmt::Display for Demo {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{SIGNATURE} {}\nseed {}", self.version(), self.seed)?;
        if self.level > 0 {
            writeln!(out, "level {}", self.level + 1)?;
        }
        if !self.difficulty.is_normal() {
            writeln!(out, "difficulty {}", self.difficulty)?;
        }
        if let Some(origin) = &self.origin {
            origin.fmt(out)?;
        }
        for (frames, cue) in &self.runs {
            let Input { ticks, keys } = match cue {
                Cue::Frame(input) => input,
                Cue::Enter(level) => {
                    writeln!(out, "enter {}", level + 1)?;
                    continue;
                }
            };
            let names: Vec<_> = keys.names().map(|(name, _)| name).collect();
            let names = if names.is_empty() {
                NO_KEYS.into()
            } else {
                names.join("+")
            };
            writeln!(out, "{frames} {ticks} {names}")?;
        }
        Ok(())
    }
}

fn parse_version(line: &str) -> Result<u8, String> {
    match value_of(SIGNATURE, line) {
        Some("1") => Ok(1),
        Some("2") => Ok(2),
        Some("3") => Ok(3),
        Some("4") => Ok(4),
        Some(other) => Err(format!(
            "this game reads demo versions 1 to 4, not {}",
            quoted(other)
        )),
        None => Err(format!("not a demo: expected `{SIGNATURE} 1`")),
    }
}

fn parse_seed(line: &str) -> Result<u16, String> {
    (value_of("seed", line).and_then(|seed| seed.parse().ok()))
        .filter(|&seed| seed <= MAX_SEED)
        .ok_or(format!("expected `seed` and a number from 0 to {MAX_SEED}"))
}

fn parse_level(line: &str) -> Result<usize, String> {
    (value_of("level", line).and_then(level_index))
        .ok_or("expected `level` and a number from 1".into())
}

/// Files count levels from 1.
fn level_index(number: &str) -> Option<usize> {
    number.parse::<usize>().ok()?.checked_sub(1)
}

/// Saturates, since no timer can tell one huge number of ticks from another.
fn parse_count(word: &str) -> Result<u32, String> {
    word.parse()
        .or_else(|error: ParseIntError| match error.kind() {
            IntErrorKind::PosOverflow if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(u32::MAX)
            }
            _ => Err(format!("{} is not a whole number from 0", quoted(word))),
        })
}

/// The second word of a line of two whose first is `name`.
fn value_of<'a>(name: &str, line: &'a str) -> Option<&'a str> {
    let [first, value] = words(line)?;
    first.eq_ignore_ascii_case(name).then_some(value)
}

fn words<const COUNT: usize>(line: &str) -> Option<[&str; COUNT]> {
    line.split_whitespace()
        .take(COUNT + 1)
        .collect::<Vec<_>>()
        .try_into()
        .ok()
}

/// The start of a word, fit for a one-line message.
fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(20).collect::<String>())
}
