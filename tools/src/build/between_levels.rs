//! The world map and the story of a manifest.

use super::project::Project;
use crate::report::{self, Problems};
use tommy_data::{Extras, MAX_STORY_PAGES, Names, Problem, StoryEntry, StoryPage};

impl Project {
    pub(super) fn add_map_and_story(&self, extras: &mut Extras) -> Result<(), Problems> {
        let manifest = self.manifest();
        if manifest.story.len() > MAX_STORY_PAGES {
            return Err(self.problem(format!("a story has at most {MAX_STORY_PAGES} pages")));
        }
        if let Some(map) = &manifest.map {
            extras.map = Some(map.with_picture(self.picture(&map.picture)?));
        }
        let entries = manifest.story.iter().zip(1..);
        let pages =
            Problems::gather(entries.map(|(entry, number)| self.story_page(entry, number)))?;
        extras.story = pages.into_iter().flatten().collect();
        Ok(())
    }

    /// `None` if its level is not in the episode, as when it is yet to be made.
    fn story_page(
        &self,
        entry: &StoryEntry<String>,
        number: usize,
    ) -> Result<Option<StoryPage>, Problem> {
        let file = self.manifest_path().display();
        let name = (entry.level())
            .map_err(|cause| Problem::new(&file, format!("story page {number}: {cause}")))?;
        let levels = Vec::from_iter(self.manifest().levels.iter().map(|path| level_name(path)));
        let Some(level) = levels.iter().position(|it| *it == level_name(name)) else {
            let suggestion = Names::from_iter(&levels).suggestion(name);
            let cause =
                format!("story page {number} is left out, as `levels` has no {name:?}{suggestion}");
            report::warn(file, cause);
            return Ok(None);
        };
        Ok(Some(entry.to_page(level, self.picture(&entry.picture)?)))
    }
}

/// A map's file name, in lower case and without its folder and extension.
fn level_name(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.rsplit_once('.')
        .map_or(file, |(stem, _)| stem)
        .to_lowercase()
}
