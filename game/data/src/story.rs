//! The illustrated pages before and after levels.

use super::Picture;
use serde::{Deserialize, Serialize};

/// The file that lists the pages.
pub const STORY_FILE: &str = "story.toml";

/// The tallest picture of a page. The words have the rest of the screen.
pub const STORY_PICTURE_HEIGHT: usize = 136;
/// The most pages in a story.
pub const MAX_STORY_PAGES: usize = 200;
pub(super) const LONGEST_PAGE: usize = 2000;

/// When a page is shown. The order is that of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Juncture {
    /// From 0.
    pub level: usize,
    /// Whether the level has been finished, and is not about to begin.
    pub is_after: bool,
}

impl Juncture {
    /// As `level` is about to begin.
    pub fn before(level: usize) -> Self {
        Self {
            level,
            is_after: false,
        }
    }

    /// When `level` has been finished.
    pub fn after(level: usize) -> Self {
        Self {
            level,
            is_after: true,
        }
    }

    /// How many junctures a game has had, this one included.
    pub fn count(self) -> usize {
        2 * self.level + 1 + usize::from(self.is_after)
    }
}

/// A picture with words under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoryPage {
    /// Pages of the same juncture follow each other in their order.
    pub juncture: Juncture,
    /// At most [`STORY_PICTURE_HEIGHT`] high.
    pub picture: Picture,
    /// The song's name. Without one, the music plays on.
    pub music: Option<String>,
    /// The words.
    pub text: String,
}

/// A page as a file has it. `L` names a level: by its map in the sources, and by its number from 1
/// in a data set.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoryEntry<L> {
    /// The level that it leads to.
    pub before: Option<L>,
    /// The level that it follows.
    pub after: Option<L>,
    /// The picture's file.
    pub picture: String,
    /// The song's name.
    pub music: Option<String>,
    /// The words.
    pub text: String,
}

impl<L> StoryEntry<L> {
    /// The entry for `page`, whose level is called `level`.
    pub fn of(page: &StoryPage, level: L, picture: String) -> Self {
        let (before, after) = match page.juncture.is_after {
            true => (None, Some(level)),
            false => (Some(level), None),
        };
        let (music, text) = (page.music.clone(), page.text.clone());
        Self {
            before,
            after,
            picture,
            music,
            text,
        }
    }

    /// The level that it names.
    pub fn level(&self) -> Result<&L, &'static str> {
        (self.before.as_ref().xor(self.after.as_ref())).ok_or("it needs either `before` or `after`")
    }

    /// The page, once its level (from 0) and its picture are known.
    pub fn to_page(&self, level: usize, picture: Picture) -> StoryPage {
        StoryPage {
            juncture: Juncture {
                level,
                is_after: self.after.is_some(),
            },
            picture,
            music: self.music.as_deref().map(str::to_lowercase),
            text: self.text.replace("\r\n", "\n"),
        }
    }
}

/// [`STORY_FILE`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoryFile {
    pub version: u32,
    pub story: Vec<StoryEntry<usize>>,
}
