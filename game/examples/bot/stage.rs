//! Playing a stage for the record, once the search has found the way.

use crate::attempt::input;
use crate::leg::{Leg, episode};
use crate::{Failure, check, route, search};
use std::path::Path;
use tommy::data::Difficulty;
use tommy::data::demo::Demo;
use tommy::world::{Content, Keys, Outcome, Tally, World};

const SEED: u16 = 1994;

/// A game and its recording.
pub struct Player<'a> {
    content: &'a Content,
    world: World,
    pub demo: Demo,
}

impl<'a> Player<'a> {
    pub fn new(content: &'a Content, level: usize, difficulty: Difficulty) -> Self {
        let mut demo = Demo::recording(content.data(), SEED, level);
        demo.difficulty = difficulty;
        Self {
            content,
            world: World::with_difficulty(content, SEED, level, difficulty),
            demo,
        }
    }

    /// Plays the level that he is in, with a line to `tell` for each leg. Returns a line of tally.
    pub fn play_stage(
        &mut self,
        path: &Path,
        secrets: bool,
        tell: &mut dyn FnMut(String),
    ) -> Result<String, Failure> {
        let mut route = route::read(path)?;
        check::route(&route, self.content, self.world.level())
            .map_err(|slips| format!("{}: {slips}", path.display()))?;
        route.retain(|waypoint| secrets || !waypoint.is_detour);
        let legs = Leg::all(&route, self.content, self.world.level());
        let run = search::play(self.world.clone(), &legs, self.content, SEED.into());

        let mut ahead = legs.iter().zip(&run.retries).peekable();
        for keys in run.best.keys_played() {
            self.step(keys);
            while let Some((leg, &retries)) = ahead.next_if(|(leg, _)| leg.is_done(&self.world)) {
                let note = ["", "", "  (hard)", "  (very hard)"][retries.min(3)];
                tell(format!(
                    "{}  {}{note}",
                    self.standing(),
                    leg.waypoint.source
                ));
            }
        }
        if let Some((leg, _)) = ahead.next() {
            let (path, source, standing) = (path.display(), &leg.waypoint.source, self.standing());
            return Err(format!("{path}: {source}: it got no nearer than {standing}").into());
        }

        let tally = self.leave()?;
        let (found, total) = (tally.secrets.found, tally.secrets.total);
        if secrets && found < total {
            return Err(format!("{}: it finds {found} of {total} secrets", path.display()).into());
        }
        Ok(format!(
            "{}: {} s, {found} of {total} secrets, {} of {} treasures, {} of {} enemies",
            self.content.data().levels[tally.level].name,
            tally.seconds,
            tally.treasures.found,
            tally.treasures.total,
            tally.enemies.found,
            tally.enemies.total,
        ))
    }

    /// Waits while he cheers.
    fn leave(&mut self) -> Result<Tally, Failure> {
        for _ in 0..=self.content.rules().game.cheer_steps {
            if let Outcome::Cleared(tally) | Outcome::Won(tally) = self.step(Keys::NONE) {
                return Ok(tally);
            }
        }
        Err("the level did not end".into())
    }

    pub fn step(&mut self, keys: Keys) -> Outcome {
        self.demo
            .enter_level(self.content.data(), self.world.level());
        self.demo.push(input(keys));
        self.world.step(self.content, input(keys)).outcome
    }

    fn standing(&self) -> String {
        let (frame, (x, y)) = (self.demo.inputs().count(), self.world.tommy().feet());
        let (column, row, health) = (x / 16, y / 16, episode(&self.world).tommy().health);
        format!("frame {frame:5}, cell {column:3} {row:3}, health {health:2}")
    }
}
