//! An episode in progress.

use super::model::character::Character;
use super::model::context::{Context, Playfield};
use super::model::object::Object;
use super::model::solid::Solid;
use super::player::tommy::Player;
use crate::world::common::report::{Outcome, Report};
use crate::world::content::Content;

/// An episode in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// From 0.
    pub(crate) level: usize,
    /// Set for good once the game is lost or won.
    pub(crate) ending: Option<Outcome>,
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

    /// Everything else in the level, oldest first.
    pub fn objects(&self) -> &[Object] {
        &self.field.objects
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
