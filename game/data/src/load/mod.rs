//! Reading a data set, going on past each fault so that all of them can be told at once.

mod between_levels;
mod extras;
mod folder;
mod level;
mod migration;
mod scenery;

pub use folder::{MANIFEST_FILE, subfolders_with};

use super::data_set::{SLIDE_FILE, TITLE_FILE};
use super::files::is_nul;
use super::problem::Faults;
use super::{
    DataSet, Files, LEVELS, LEVELS_FILE, Layer, NUMBERED_SPRITES, Picture, Problem, Sprite,
    name_list, slide, sprite,
};
use std::ops::RangeInclusive;

/// The most faults listed for one file. More than this usually have one cause.
const MOST_LISTED: usize = 20;

impl DataSet {
    /// Reads a data set, or says the first thing that is wrong with it.
    pub fn load(files: &Files) -> Result<Self, Problem> {
        Self::check(files).map_err(|mut problems| problems.swap_remove(0))
    }

    /// Reads a data set, or says everything that is wrong with it.
    pub fn check(files: &Files) -> Result<Self, Vec<Problem>> {
        if let Some(problem) = folder::not_a_data_set(files) {
            return Err(vec![problem]);
        }
        let mut loader = Loader::new(files);
        match loader.data_set() {
            Some(data) if loader.problems.is_empty() => Ok(data),
            _ => Err(loader.problems),
        }
    }

    /// What is wrong with the files that `game.dat` names but the game does without: foreground
    /// attributes, and the sprite files of levels after the first.
    pub fn check_unused(files: &Files) -> Vec<Problem> {
        let mut loader = Loader::new(files);
        let records = loader.level_records();
        // Lists that the first level's sprite file shares with a later one are in use.
        loader.sprites_in_use(&records);
        let in_use = loader.problems.len();
        for [.., front_sheet, front_attributes, sprites] in &records {
            if !is_nul(front_sheet) {
                loader.attributes(Layer::Foreground, front_attributes);
            }
            if !is_nul(sprites) {
                loader.numbered_sprites(sprites);
            }
        }
        loader.problems.split_off(in_use)
    }
}

/// Each method records why, if it cannot read a file that should be there.
struct Loader<'a> {
    files: &'a Files,
    problems: Vec<Problem>,
}

/// A level's file names in `game.dat`.
type Record = [String; 6];

impl<'a> Loader<'a> {
    fn new(files: &'a Files) -> Self {
        Self {
            files,
            problems: Vec::new(),
        }
    }

    fn data_set(&mut self) -> Option<DataSet> {
        let records = self.level_records();
        let mut levels: Vec<_> = records.iter().map(|names| self.level(names)).collect();
        let sprites = self.sprites_in_use(&records);
        let title = self.parse(TITLE_FILE, Picture::parse);
        let slide = self.parse(SLIDE_FILE, slide::parse);
        let mut extras = self.extras();
        self.add_map_and_story(&mut extras, levels.len());
        self.check_demo(&extras, levels.len());
        for (level, number) in levels.iter_mut().zip(1..) {
            self.level_extras(number, level.as_mut(), &extras);
            if let (Some(scenery), Some(level)) = (self.scenery(number), level) {
                level.scenery = scenery;
            }
        }
        Some(DataSet {
            levels: levels.into_iter().collect::<Option<_>>()?,
            sprites: sprites?,
            title: title?,
            slide: slide?,
            extras,
        })
    }

    fn level_records(&mut self) -> Vec<Record> {
        self.name_list(LEVELS_FILE, "levels", LEVELS)
            .unwrap_or_default()
    }

    /// As in 1994, the first level's sprites serve the whole game.
    fn sprites_in_use(&mut self, records: &[Record]) -> Option<Vec<Sprite>> {
        let [.., name] = records.first()?;
        self.numbered_sprites(name)
    }

    fn numbered_sprites(&mut self, name: &str) -> Option<Vec<Sprite>> {
        let (least, most) = NUMBERED_SPRITES.into_inner();
        let (mut sprites, mut is_whole) = (Vec::new(), true);
        for [list] in self.name_list(name, "sprite lists", 1..=most)? {
            if !is_nul(&list) && sprites.len() <= most {
                let list = self.listed(&list, sprite::parse_list);
                is_whole &= list.is_some();
                sprites.extend(list.into_iter().flatten());
            }
        }
        let cause = match sprites.len() {
            count if count > most => {
                format!("its lists hold more than the {most} sprites that the game has room for")
            }
            count if count < least && is_whole => {
                format!("its lists hold {count} sprites; the game needs {least}")
            }
            _ => return is_whole.then_some(sprites),
        };
        self.report_all(name, [cause]);
        None
    }

    fn name_list<const N: usize>(
        &mut self,
        name: &str,
        what: &str,
        allowed: RangeInclusive<usize>,
    ) -> Option<Vec<[String; N]>> {
        let (records, faults) =
            self.listed(name, |bytes| name_list::parse(bytes, what, allowed))?;
        self.report_all(name, faults);
        Some(records)
    }

    /// Parses a file named in a list, unless the name itself was a fault.
    fn listed<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Faults>,
    ) -> Option<T> {
        name_list::fault(name)
            .is_none()
            .then(|| self.parse(name, parse))?
    }

    fn parse<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Faults>,
    ) -> Option<T> {
        let files = self.files;
        let bytes = files
            .read(name)
            .map_err(|problem| self.report(problem))
            .ok()?;
        parse(&bytes)
            .map_err(|Faults(causes)| self.report_all(name, causes))
            .ok()
    }

    fn parse_if_present<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Faults>,
    ) -> Option<T> {
        self.files.contains(name).then(|| self.parse(name, parse))?
    }

    fn report_all(&mut self, name: &str, causes: impl IntoIterator<Item = String>) {
        let mut causes = causes.into_iter();
        let mut listed: Vec<_> = causes.by_ref().take(MOST_LISTED).collect();
        if let more @ 1.. = causes.count() {
            listed.push(format!("and {more} more like these"));
        }
        for cause in listed {
            self.report(self.files.problem(name, cause));
        }
    }

    /// Levels may share a file, whose faults are then found more than once.
    fn report(&mut self, problem: Problem) {
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }
}
