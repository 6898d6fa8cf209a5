//! Loading the world map and the story.

use super::Loader;
use crate::episode::{check_version, from_toml};
use crate::story::{LONGEST_PAGE, StoryFile};
use crate::world_map::WorldMapFile;
use crate::{
    Extras, MAX_STORY_PAGES, Names, Picture, STORY_FILE, STORY_PICTURE_HEIGHT, StoryEntry,
    StoryPage, TextKind, WORLD_MAP_FILE, WorldMap,
};
use vga_modex::text;

impl Loader<'_> {
    /// A `level_count` of 0 means that the levels are not known.
    pub(super) fn add_map_and_story(&mut self, extras: &mut Extras, level_count: usize) {
        extras.map = self.world_map(extras, level_count);
        extras.story = self.story(level_count).unwrap_or_default();
        for file in [WORLD_MAP_FILE, STORY_FILE] {
            if self.files.contains(file) && !self.files.contains(TextKind::RULES_FILE) {
                let cause = "a map or a story needs rules, since the 1994 levels have no end";
                self.report_all(file, [cause.to_owned()]);
            }
        }
    }

    fn world_map(&mut self, extras: &Extras, level_count: usize) -> Option<WorldMap> {
        let map = self.parse_if_present(WORLD_MAP_FILE, |bytes| {
            let file: WorldMapFile = from_toml(&text::decode(bytes))?;
            check_version(file.version.into())?;
            file.map.checked(level_count)
        })?;
        self.check_song(WORLD_MAP_FILE, "the map's", map.music.as_deref());
        if let Some(walker) = map.walker.as_ref().filter(|it| extras.strip(it).is_none()) {
            let suggestion =
                Names::from_iter(extras.strips.iter().map(|it| &it.name)).suggestion(walker);
            let cause =
                format!("the map's walker is {walker:?}, but there is no such strip{suggestion}");
            self.report_all(WORLD_MAP_FILE, [cause]);
        }
        Some(map.with_picture(self.parse(&map.picture, Picture::parse)?))
    }

    fn story(&mut self, level_count: usize) -> Option<Vec<StoryPage>> {
        let entries = self.parse_if_present(STORY_FILE, |bytes| {
            let file: StoryFile = from_toml(&text::decode(bytes))?;
            check_version(file.version.into())?;
            if file.story.len() > MAX_STORY_PAGES {
                return Err(format!("a story has at most {MAX_STORY_PAGES} pages").into());
            }
            Ok(file.story)
        })?;
        let mut pages = Vec::new();
        for (entry, number) in entries.iter().zip(1..) {
            self.check_song(
                STORY_FILE,
                &format!("story page {number}: its"),
                entry.music.as_deref(),
            );
            let Some(picture) = self.parse(&entry.picture, Picture::parse) else {
                continue;
            };
            match page(entry, picture, level_count) {
                Ok(page) => pages.push(page),
                Err(cause) => {
                    self.report_all(STORY_FILE, [format!("story page {number}: {cause}")])
                }
            }
        }
        Some(pages)
    }
}

fn page(
    entry: &StoryEntry<usize>,
    picture: Picture,
    level_count: usize,
) -> Result<StoryPage, String> {
    let (number, height) = (*entry.level()?, picture.bitmap.height());
    if number == 0 || (1..number).contains(&level_count) {
        return Err(format!("there is no level {number}"));
    }
    if height > STORY_PICTURE_HEIGHT {
        return Err(format!(
            "its picture is {height} pixels high; the words leave room for {STORY_PICTURE_HEIGHT}"
        ));
    }
    if entry.text.chars().count() > LONGEST_PAGE {
        return Err(format!("its text is longer than {LONGEST_PAGE} characters"));
    }
    Ok(entry.to_page(number - 1, picture))
}
