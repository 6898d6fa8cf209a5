//! What comes between two levels: pages of the story, and the map.

use std::ops::ControlFlow;

use super::{App, Exit, unchanged};
use crate::data::Juncture;
use crate::profile::SaveKind;
use crate::save::{Playthrough, Restored};

impl App<'_> {
    pub(super) fn has_interludes(&self) -> bool {
        let extras = &self.content.data().extras;
        extras.map.is_some() || !extras.story.is_empty()
    }

    /// Takes a game that is between levels to the start of one. It breaks if the player leaves
    /// instead, with the game that is to follow.
    pub(super) fn interlude(
        &mut self,
        playthrough: &mut Playthrough,
    ) -> Result<ControlFlow<Option<Restored>>, Exit> {
        let furthest = self.furthest(playthrough);
        // The episode may have gained levels since the game was won.
        if playthrough.world.level() != furthest {
            self.enter_level(playthrough, furthest);
        }
        let from = playthrough.between_levels.unwrap_or(furthest);
        // The opening comes ahead of the map.
        let behind = furthest
            .checked_sub(1)
            .map_or(Juncture::before(0), Juncture::after);
        let is_road_new = self.tell(behind, playthrough)?;
        if let Some(map) = &self.content.data().extras.map {
            let stop = if is_road_new { furthest } else { from };
            playthrough.between_levels = Some(stop);
            self.profile.save(SaveKind::Checkpoint, playthrough);
            match self.world_map(map, playthrough, from)? {
                ControlFlow::Continue(level) if level == furthest => {}
                ControlFlow::Continue(level) => self.enter_level(playthrough, level),
                ControlFlow::Break(next) => return Ok(ControlFlow::Break(next)),
            }
        }
        self.tell(Juncture::before(playthrough.world.level()), playthrough)?;
        playthrough.between_levels = None;
        // Until a checkpoint in a level that he has cleared, Continue leads to the map.
        if !playthrough.world.is_revisit() {
            self.profile.save(SaveKind::Checkpoint, playthrough);
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Takes Tommy out of a level that he has not finished this time.
    pub(super) fn back_to_map(&mut self, playthrough: &Playthrough) -> Restored {
        let mut outside = playthrough.out_of(playthrough.world.level());
        self.enter_level(&mut outside, self.furthest(playthrough));
        unchanged(outside)
    }

    fn furthest(&self, playthrough: &Playthrough) -> usize {
        let world = &playthrough.world;
        (world.journey()).map_or(world.level(), |it| it.furthest(self.content))
    }

    fn enter_level(&mut self, playthrough: &mut Playthrough, level: usize) {
        playthrough.world.enter_level(self.content, level);
        if let Some(recorder) = &mut self.recorder {
            recorder.push_enter(self.content.data(), level);
        }
    }
}
