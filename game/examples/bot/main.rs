//! Plays the built-in episode and records `assets/demos/`, which any change to the rules or the
//! levels puts out of date. `docs/episode-rules.md` has the commands.
//!
//! It fails if a level has an object that Tommy cannot reach unharmed, or a place that he cannot leave.

mod chart;
#[cfg(test)]
mod difficulty;
mod goals;
mod moves;
mod search;

use chart::Chart;
use goals::{Finish, Visit};
use moves::{Move, episode};
use search::Goal;
use std::error::Error;
use tommy::data::demo::Demo;
use tommy::data::episode::{Placement, Role};
use tommy::data::{BuiltIn, DataSet, Level};
use tommy::world::{Content, Outcome, Tally, World};

const DEMOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/first-steps/demos");
const SEED: u16 = 1994;
/// About 40 seconds of the first level.
const ATTRACT_STEPS: usize = 1400;
/// How long it stops to read a sign.
const READING_STEPS: u32 = 40;

struct Bot<'a> {
    content: &'a Content,
    world: World,
    demo: Demo,
    /// Whether it goes out of its way for items and secrets, which the attract demo keeps.
    explores: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let content = Content::new(DataSet::load(&BuiltIn::FirstSteps.files())?);
    let mut bot = Bot::new(&content, true);
    for Level { name, .. } in &content.data().levels {
        let Tally {
            seconds,
            treasures,
            enemies,
            ..
        } = bot
            .play_level()
            .map_err(|cause| format!("{name}: {cause}"))?;
        println!(
            "{name}: {seconds} s, {} treasures, {} enemies",
            treasures.found, enemies.found
        );
    }
    std::fs::write(format!("{DEMOS}/full-run.demo"), bot.demo.to_string())?;

    let (mut bot, mut attract) = (
        Bot::new(&content, false),
        Demo::recording(content.data(), SEED, 0),
    );
    bot.play_level()?;
    bot.demo
        .inputs()
        .take(ATTRACT_STEPS)
        .for_each(|input| attract.push(input));
    std::fs::write(format!("{DEMOS}/attract.demo"), attract.to_string())?;
    Ok(())
}

impl<'a> Bot<'a> {
    fn new(content: &'a Content, explores: bool) -> Self {
        Self {
            content,
            world: World::new(content, SEED, 0),
            demo: Demo::new(SEED, 0),
            explores,
        }
    }

    fn play_level(&mut self) -> Result<Tally, String> {
        let extras = self.content.data().levels[self.world.level()]
            .extras
            .as_ref();
        let objects = &extras.ok_or("it has no objects")?.objects;
        let (level, rules) = (self.world.level(), self.content.rules());
        let chart = Chart::new(self.content, level, objects);
        let end = Visit::to_the_end(&chart, objects, rules).ok_or("it has no exit")?;
        if let Some((x, y)) = chart.trap(&end.distances) {
            return Err(format!("there is no way on from {x}, {y}"));
        }
        for visit in self.itinerary(&chart, objects, &end)? {
            // A drop may have taken him past it.
            if visit.distance(&self.world).is_some() {
                self.pursue(&visit)
                    .ok_or_else(|| format!("the bot cannot get to {:?}", visit.object))?;
                self.read_sign(visit.object);
            }
        }
        self.pursue(&Finish {
            level,
            rules,
            end: &end,
        })
        .ok_or("the bot cannot finish it")?;
        match self.play(&Move::wait(rules.game.cheer_steps + 1)) {
            Outcome::Cleared(tally) | Outcome::Won(tally) => Ok(tally),
            other => Err(format!("it ended in {other:?}")),
        }
    }

    /// Everything worth a visit, in order along the way to the end.
    fn itinerary(
        &self,
        chart: &Chart,
        objects: &'a [Placement],
        end: &Visit,
    ) -> Result<Vec<Visit<'a>>, String> {
        let rules = self.content.rules();
        let mut visits = Vec::new();
        for (index, object) in objects.iter().enumerate() {
            if matches!(
                object.role(rules),
                Some(Role::Start | Role::Exit | Role::Enemy)
            ) {
                continue;
            }
            let visit = Visit {
                object,
                distances: chart.distances_to(index),
            };
            let there = visit
                .distance(&self.world)
                .ok_or_else(|| format!("{object:?} is out of reach"))?;
            let is_small_change = rules
                .items
                .get(&object.kind)
                .is_some_and(|item| item.treasure && item.message.is_empty());
            let is_on_the_way = matches!(object.role(rules), Some(Role::Sign | Role::Checkpoint));
            if is_on_the_way || (self.explores && !is_small_change) {
                visits.push((there - chart.onward(index, &end.distances), visit));
            }
        }
        visits.sort_by_key(|&(progress, _)| progress);
        Ok(visits.into_iter().map(|(_, visit)| visit).collect())
    }

    /// Stops by a sign as a player would, unless that would get him hurt.
    fn read_sign(&mut self, object: &Placement) {
        let (pause, mut trial) = (Move::wait(READING_STEPS), self.world.clone());
        Move::wait(2 * READING_STEPS).play(&mut trial, self.content, |_, _| {});
        if !object.text.is_empty()
            && episode(&trial).tommy().health == episode(&self.world).tommy().health
        {
            self.play(&pause);
        }
    }

    fn pursue(&mut self, goal: &dyn Goal) -> Option<()> {
        if !goal.is_met(&self.world) {
            for way in search::plan(&self.world, self.content, goal)? {
                self.play(&way);
            }
        }
        Some(())
    }

    fn play(&mut self, way: &Move) -> Outcome {
        way.play(&mut self.world, self.content, |input, _| {
            self.demo.push(input)
        })
    }
}
