//! What a game remembers from level to level, so that one can be left, lost or played again.
//!
//! Only an episode with a map or a `continue_cost` keeps a journey.

use super::player::tommy::{Gear, Player};
use crate::world::common::report::{Count, Tally};
use crate::world::content::Content;
use std::collections::BTreeMap;

/// The best that he has done in a level. Each figure may come from another visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// The points that the level has added to the score.
    pub score: u32,
    /// The shortest time.
    pub seconds: u32,
    /// The most secrets.
    pub secrets: Count,
    /// The most treasures.
    pub treasures: Count,
}

impl Record {
    fn best(self, earlier: Self) -> Self {
        let most = |now: Count, earlier: Count| Count {
            found: now.found.max(earlier.found).min(now.total),
            ..now
        };
        Self {
            score: self.score.max(earlier.score),
            seconds: self.seconds.min(earlier.seconds),
            secrets: most(self.secrets, earlier.secrets),
            treasures: most(self.treasures, earlier.treasures),
        }
    }
}

/// What he takes from one level to the next.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Kit {
    pub score: u32,
    pub lives: u32,
    pub energy: i32,
    pub gear: Gear,
}

impl Kit {
    pub fn of(player: &Player, score: u32) -> Self {
        Self {
            score,
            lives: player.lives,
            energy: player.character.energy,
            gear: player.gear.clone(),
        }
    }

    pub(super) fn give(&self, player: &mut Player, score: &mut u32) {
        *score = self.score;
        player.lives = self.lives;
        player.character.energy = self.energy;
        player.gear = self.gear.clone();
    }
}

/// How far a game has come, and how well.
#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    /// How many levels lie behind him.
    pub(crate) cleared: usize,
    /// By level. One that was skipped has none.
    pub(crate) records: BTreeMap<usize, Record>,
    /// What he had as this level began.
    pub(crate) entry: Kit,
}

impl Journey {
    /// The journey of a game that begins on `level`, if `content` keeps one.
    pub(crate) fn starting(content: &Content, level: usize, entry: Kit) -> Option<Self> {
        let is_kept = content.data().extras.map.is_some() || content.rules().game.continue_cost > 0;
        is_kept.then(|| Self {
            cleared: level,
            records: BTreeMap::new(),
            entry,
        })
    }

    /// Whether `level` lies behind him, so that he may leave it and loses nothing in it.
    pub(crate) fn has_cleared(&self, level: usize) -> bool {
        level < self.cleared
    }

    /// The furthest level that he may play.
    pub(crate) fn furthest(&self, content: &Content) -> usize {
        self.cleared.min(content.data().levels.len() - 1)
    }

    /// His best in `level`, if he has finished it.
    pub fn record(&self, level: usize) -> Option<&Record> {
        self.records.get(&level)
    }

    /// The score that he would leave the level with now.
    pub(crate) fn banked_score(&self) -> u32 {
        self.entry.score
    }

    /// Notes that he has finished a level with `kit`. If he had cleared it before, he keeps only
    /// the points by which he has beaten his record, and any weapon that he had missed.
    pub(super) fn finish(&mut self, tally: &Tally, kit: Kit) {
        let earlier = self.records.get(&tally.level).copied();
        let visit = Record {
            score: kit.score.saturating_sub(self.entry.score),
            seconds: tally.seconds,
            secrets: tally.secrets,
            treasures: tally.treasures,
        };
        self.records.insert(
            tally.level,
            earlier.map_or(visit, |earlier| visit.best(earlier)),
        );
        if !self.has_cleared(tally.level) {
            (self.cleared, self.entry) = (tally.level + 1, kit);
            return;
        }
        let gain = visit.score.saturating_sub(earlier.map_or(0, |it| it.score));
        self.entry.score = self.entry.score.saturating_add(gain);
        let weapons = &mut self.entry.gear.weapons;
        for found in &kit.gear.weapons.0 {
            if weapons.0.iter().all(|own| own.name != found.name) {
                weapons.add(&found.name);
            }
        }
    }

    /// Takes the price of going on after a game over, and gives him a new game's lives.
    pub(super) fn pay_to_continue(&mut self, content: &Content) {
        let game = &content.rules().game;
        let cost = u64::from(self.entry.score) * game.continue_cost as u64 / 100;
        self.entry.score -= cost as u32;
        self.entry.lives = game.lives;
    }
}
