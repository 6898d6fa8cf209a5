//! One frame of the rules.

use super::player::{Fate, Player};
use super::stage::Stage;
use super::{Content, Input, Keys, Object, Tally, World, object};
use serde::{Deserialize, Serialize};

/// How a step left the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// W has started the next level.
    Warped,
    /// He has left by the exit, and the next level has started.
    Cleared(Tally),
    /// He has died, and stands at the last checkpoint.
    Revived,
    /// He has lost his last life. Further steps change nothing.
    GameOver,
    /// He has finished the last level. Further steps change nothing.
    Won(Tally),
}

/// What happened in a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The names of the effects to play.
    pub sounds: Vec<String>,
    /// Whether he reached a checkpoint or a new level, from which a game can be continued.
    pub checkpoint: bool,
    /// How it left the game.
    pub outcome: Outcome,
}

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
    input: Input,
    fate: Option<Fate>,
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

    /// Starts one frame.
    pub fn begin_step<'a>(&'a mut self, content: &'a Content, input: Input) -> Step<'a> {
        self.scene.camera.seated = false;
        let report = Report {
            outcome: self.ending.unwrap_or_default(),
            ..Report::default()
        };
        Step {
            world: self,
            content,
            input,
            fate: None,
            report,
        }
    }
}

impl Step<'_> {
    /// The world so far.
    pub fn world(&self) -> &World {
        self.world
    }

    /// Obeys the first that is held of F1, F2 and W.
    pub fn obey_function_keys(&mut self) -> Flow {
        let (world, keys) = (&mut *self.world, self.input.keys);
        if world.ending.is_some() {
            return Flow::EndFrame;
        }
        if keys.intersects(Keys::SHOW_SCORE | Keys::HIDE_SCORE) {
            world.scoreboard_shown = keys.contains(Keys::SHOW_SCORE);
        } else if keys.contains(Keys::WARP) && self.content.rules().game.warp {
            world.start_level(self.content, world.next_level(self.content));
            self.report.outcome = Outcome::Warped;
            return Flow::EndFrame;
        }
        Flow::Continue
    }

    /// Runs Tommy's state.
    pub fn run_player(&mut self) {
        let keys = self.input.keys;
        let (player, mut stage) = self.stage();
        self.fate = player.take_turn(keys, &mut stage);
    }

    /// Gives each object its turn.
    pub fn run_objects(&mut self) {
        let (player, mut stage) = self.stage();
        object::take_turns(player, &mut stage);
    }

    /// Advances the blink and the clocks, and ends a life or a level if it is time to.
    pub fn finish(mut self) -> Report {
        if self.report.outcome != Outcome::Playing {
            return self.report;
        }
        let (player, stage) = self.stage();
        player.advance_guard(&stage);
        let (ticks, scene) = (stage.ticks, stage.scene);
        let bodies = || {
            scene
                .objects
                .iter()
                .map(Object::body)
                .chain([&player.character.body])
        };
        scene
            .messages
            .drift(|id| bodies().find(|body| body.id == id).copied());
        scene.clock = scene.clock.wrapping_add(1);
        scene.progress.ticks = scene.progress.ticks.saturating_add(ticks);
        self.report.outcome = match self.fate {
            Some(Fate::Died) => self.world.lose_life(self.content),
            Some(Fate::Left) => self.world.clear_level(self.content),
            None => Outcome::Playing,
        };
        self.report.checkpoint |= matches!(self.report.outcome, Outcome::Cleared(_));
        self.report
    }

    fn stage(&mut self) -> (&mut Player, Stage<'_>) {
        let World {
            level,
            player,
            scene,
            ..
        } = &mut *self.world;
        (
            player,
            Stage::new(
                self.content,
                *level,
                self.input.ticks,
                scene,
                &mut self.report,
            ),
        )
    }
}
