//! A session's episodes: the one that is on the screen and, if it is built in, the other.

use std::{iter, mem, ptr};

use super::App;
use crate::data::BuiltIn;
use crate::jukebox::Jukebox;
use crate::profile::{Profile, SaveId};
use crate::save::Restored;
use crate::world::Content;

/// A save, and the episode that it belongs to.
pub type SaveIn<'a> = (&'a Content, SaveId);

impl<'a> App<'a> {
    pub(super) fn profiles(&mut self) -> impl Iterator<Item = &mut Profile<'a>> {
        iter::once(&mut self.profile).chain(&mut self.other_profile)
    }

    pub(super) fn profile_of(&mut self, episode: &Content) -> &mut Profile<'a> {
        match &mut self.other_profile {
            Some(other) if ptr::eq(other.content(), episode) => other,
            _ => &mut self.profile,
        }
    }

    /// From the one that was saved last.
    pub(super) fn episodes(&mut self) -> Vec<&'a Content> {
        let mut episodes = vec![self.content];
        if let Some(other) = &mut self.other_profile {
            episodes.insert(usize::from(!other.is_latest()), other.content());
        }
        episodes
    }

    /// A built-in episode, if the session has both.
    pub(super) fn built_in(&self, episode: BuiltIn) -> Option<&'a Content> {
        let both = [self.content, self.other_profile.as_ref()?.content()];
        both.into_iter()
            .find(|it| it.data().identity().id == episode.id())
    }

    pub(super) fn switch_episode(&mut self, episode: &'a Content) {
        if let Some(other) =
            (self.other_profile.as_mut()).filter(|it| ptr::eq(it.content(), episode))
        {
            mem::swap(&mut self.profile, other);
            (self.content, self.jukebox) = (episode, Jukebox::new(episode));
        }
    }

    /// Reads a save and, if that works, goes over to its episode and its game.
    pub(super) fn load(&mut self, (episode, id): SaveIn<'a>) -> Option<Restored> {
        let restored = self.profile_of(episode).load(id)?;
        self.switch_episode(episode);
        Some(restored)
    }

    /// What F9 loads. Until this game has saved something, that may be of the other episode.
    pub(super) fn quick_save_on_offer(&mut self) -> Option<SaveIn<'a>> {
        let episodes = match self.profile.has_game() {
            true => vec![self.content],
            false => self.episodes(),
        };
        if let Some(other) = &mut self.other_profile {
            other.start_game();
        }
        (episodes.into_iter()).find_map(|it| Some((it, self.profile_of(it).quick_save()?)))
    }

    /// A few words about the latest file of either episode that failed.
    pub(super) fn take_warning(&mut self) -> Option<String> {
        self.profiles().filter_map(Profile::take_warning).last()
    }
}
