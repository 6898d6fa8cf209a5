//! The parts of one step of an episode.

use super::devices;
use super::game::Game;
use super::model::context::Context;
use super::model::object::Object;
use super::objects::take_turns;
use super::player::tommy::Departure;
use crate::data::demo::Input;
use crate::world::common::report::{Outcome, Report};
use crate::world::content::Content;

impl Game {
    pub(crate) fn run_player(&mut self, content: &Content, input: Input, report: &mut Report) {
        let mut ctx = Context::new(content, self.level, input.ticks, &mut self.field, report);
        devices::advance(&mut self.solids, &mut ctx);
        let (player, mut ctx) = self.split(content, input.ticks, report);
        player.departure = player.take_turn(input.keys, &mut ctx);
    }

    pub(crate) fn run_objects(&mut self, content: &Content, input: Input, report: &mut Report) {
        let (player, mut ctx) = self.split(content, input.ticks, report);
        take_turns(player, &mut ctx);
        devices::take_turns(player, input.keys, &mut ctx);
    }

    /// Advances the blink, the messages and the clocks, and ends a life or a level if it is time to.
    pub(crate) fn finish_step(&mut self, content: &Content, ticks: u32, report: &mut Report) {
        let (player, ctx) = self.split(content, ticks, report);
        player.advance_protection(&ctx);
        self.solids.clear();

        let (tommy, field) = (&self.player.character.body, &mut self.field);
        let bodies = || field.objects.iter().map(Object::body).chain([tommy]);
        (field.messages).drift(|id| bodies().find(|body| body.id == id).copied());
        field.clock = field.clock.wrapping_add(1);
        field.stats.ticks = field.stats.ticks.saturating_add(ticks);

        report.outcome = match self.player.departure.take() {
            Some(Departure::Died) => self.lose_life(content),
            Some(Departure::Exited) => self.clear_level(content),
            None => Outcome::Playing,
        };
        report.checkpoint |= matches!(report.outcome, Outcome::Cleared(_));
    }
}
