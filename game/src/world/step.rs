//! One frame of the rules: steps 2, 3 and 5 of `docs/behaviour.md`, section 5, and the blink.

use super::common::report::{Outcome, Report};
use super::content::Content;
use super::engine::{Engine, World};
use crate::data::demo::{Input, Keys};

/// Whether a frame goes on after the function keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Flow {
    /// Tommy and the objects take their turns.
    Continue,
    /// They do not.
    EndFrame,
}

/// A step under way, so that a view can work between its parts. [`World::step`] shows their order.
#[must_use]
pub struct Step<'a> {
    world: &'a mut World,
    content: &'a Content,
    /// With at least one tick.
    input: Input,
    report: Report,
}

impl World {
    /// Runs one frame.
    pub fn step(&mut self, content: &Content, input: Input) -> Report {
        let mut step = self.begin_step(content, input);
        if step.obey_function_keys() == Flow::Continue {
            step.run_player();
            step.run_objects();
        }
        step.finish()
    }

    /// Starts one frame. No ticks count as one.
    pub(crate) fn begin_step<'a>(&'a mut self, content: &'a Content, input: Input) -> Step<'a> {
        let ending = self.episode().and_then(|game| game.ending);
        Step {
            world: self,
            content,
            input: Input {
                ticks: input.ticks.max(1),
                ..input
            },
            report: Report {
                outcome: ending.unwrap_or_default(),
                ..Report::default()
            },
        }
    }
}

impl Step<'_> {
    /// The world so far.
    pub(crate) fn world(&self) -> &World {
        self.world
    }

    /// Obeys the first that is held of F1, F2 and W.
    pub(crate) fn obey_function_keys(&mut self) -> Flow {
        let (world, content, keys) = (&mut *self.world, self.content, self.input.keys);
        if self.report.outcome != Outcome::Playing {
            return Flow::EndFrame;
        }
        if keys.intersects(Keys::SHOW_SCORE | Keys::HIDE_SCORE) {
            world.scoreboard_shown = keys.contains(Keys::SHOW_SCORE);
        } else if keys.contains(Keys::WARP) && content.rules().game.warp {
            let next = content.level_after(world.level());
            match &mut world.engine {
                Engine::Original(game) => game.start_level(content.data(), next),
                Engine::Episode(game) => game.start_level(content, next),
            }
            self.report.outcome = Outcome::Warped;
            return Flow::EndFrame;
        }
        Flow::Continue
    }

    /// Runs Tommy's state.
    pub(crate) fn run_player(&mut self) {
        match &mut self.world.engine {
            Engine::Original(game) => game.run_player(self.content.data(), self.input),
            Engine::Episode(game) => game.run_player(self.content, self.input, &mut self.report),
        }
    }

    /// Gives each object its turn.
    pub(crate) fn run_objects(&mut self) {
        let ticks = self.input.ticks;
        match &mut self.world.engine {
            Engine::Original(game) => game.run_objects(self.content.data(), ticks),
            Engine::Episode(game) => game.run_objects(self.content, self.input, &mut self.report),
        }
    }

    /// Advances the blink. In an episode, also ends a life or a level if it is time to.
    pub(crate) fn finish(mut self) -> Report {
        let ticks = self.input.ticks;
        if self.report.outcome == Outcome::Playing {
            match &mut self.world.engine {
                Engine::Original(game) => game.advance_blink(ticks),
                Engine::Episode(game) => game.finish_step(self.content, ticks, &mut self.report),
            }
        }
        self.report
    }
}
