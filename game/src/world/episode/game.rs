//! An episode in progress.

use super::journey::Journey;
use super::model::character::Character;
use super::model::context::{Context, Playfield};
use super::model::object::Object;
use super::model::solid::Solid;
use super::player::tommy::Player;
use crate::data::episode::{Area, Power, Signals};
use crate::world::common::report::{Count, Outcome, Report};
use crate::world::content::Content;
use std::sync::Arc;

/// An episode in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// From 0.
    pub(crate) level: usize,
    /// Set for good once the game is lost or won.
    pub(crate) ending: Option<Outcome>,
    /// Copies of a game share it, since it changes only between levels.
    pub(crate) journey: Option<Arc<Journey>>,
    pub(crate) player: Player,
    pub(crate) field: Playfield,
    /// Gathered as a step begins, and emptied as it ends.
    pub(crate) solids: Vec<Solid>,
}

impl Game {
    /// The player's character.
    pub fn tommy(&self) -> &Character {
        &self.player.character
    }

    /// Whether he is off the ground, and neither climbing nor swimming.
    pub fn is_airborne(&self) -> bool {
        self.player.is_airborne()
    }

    /// How many of the level's secrets he has found.
    pub fn secrets(&self) -> Count {
        self.field.stats.secrets
    }

    /// Everything else in the level, oldest first.
    pub fn objects(&self) -> &[Object] {
        &self.field.objects
    }

    /// Whether a signal is on. A key that Tommy has is the signal of its name.
    pub fn is_signal_on(&self, content: &Content, name: &str) -> bool {
        self.signals() & content.circuit(self.level).names.bit(name) != 0
    }

    /// The signals that are on, as the bits of the level's [`Content::circuit`].
    pub fn signals(&self) -> Signals {
        self.field.devices.signals()
    }

    /// Where a device of that circuit is, and its state. `None` if the difficulty leaves it out.
    pub fn device(&self, content: &Content, index: usize) -> Option<(Area, Power)> {
        let devices = &self.field.devices;
        let device = devices.list.get(index).filter(|device| !device.is_absent)?;
        Some((
            devices.area(index, content.circuit(self.level)),
            device.power,
        ))
    }

    /// The player, and apart from him all that he and the objects act upon.
    pub(super) fn split<'a>(
        &'a mut self,
        content: &'a Content,
        ticks: u32,
        report: &'a mut Report,
    ) -> (&'a mut Player, Context<'a>) {
        let mut ctx = Context::new(content, self.level, ticks, &mut self.field, report);
        ctx.terrain.solids = &self.solids;
        (&mut self.player, ctx)
    }
}
