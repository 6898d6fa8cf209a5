//! Reading a data set, going on past each fault so that all of them can be told at once.

use super::data_set::{SLIDE_FILE, TITLE_FILE, with_fixed_colours};
use super::episode::{LevelExtras, Rules};
use super::extras::{ENDING_FILE, INDEX_FILE, Index, STRIPS_FILE};
use super::files::{is_nul, stem};
use super::problem::Faults;
use super::{
    Attributes, DataSet, Extras, Files, LEVELS, LEVELS_FILE, Layer, Level, Map, NUMBERED_SPRITES,
    Picture, Problem, Sprite, TextKind, Tiles, level_extras_file, name_list, slide, sprite,
};
use std::ops::RangeInclusive;
use vga_modex::text;

/// For one file. Beyond this many its faults have one cause, and a longer list helps nobody.
const MOST_LISTED: usize = 20;

impl DataSet {
    /// Reads a data set, or says the first thing that is wrong with it.
    pub fn load(files: &Files) -> Result<Self, Problem> {
        Self::check(files).map_err(|mut problems| problems.swap_remove(0))
    }

    /// Reads a data set, or says everything that is wrong with it.
    pub fn check(files: &Files) -> Result<Self, Vec<Problem>> {
        let mut loader = Loader {
            files,
            problems: Vec::new(),
        };
        match loader.data_set() {
            Some(data) if loader.problems.is_empty() => Ok(data),
            _ => Err(loader.problems),
        }
    }
}

/// Each method records why, if it cannot read a file that should be there.
struct Loader<'a> {
    files: &'a Files,
    problems: Vec<Problem>,
}

impl Loader<'_> {
    fn data_set(&mut self) -> Option<DataSet> {
        let records = self
            .name_list(LEVELS_FILE, "levels", LEVELS)
            .unwrap_or_default();
        let mut levels: Vec<_> = records.iter().map(|names| self.level(names)).collect();
        // As in 1994, the first level's sprites serve the whole game.
        let sprites = records
            .first()
            .and_then(|[.., name]| self.numbered_sprites(name));
        let title = self.parse(TITLE_FILE, Picture::parse);
        let slide = self.parse(SLIDE_FILE, slide::parse);
        let extras = self.extras(levels.len());
        for (level, number) in levels.iter_mut().zip(1..) {
            self.level_extras(number, level.as_mut(), &extras);
        }
        Some(DataSet {
            levels: levels.into_iter().collect::<Option<_>>()?,
            sprites: sprites?,
            title: title?,
            slide: slide?,
            extras,
        })
    }

    /// Whatever of them is sound.
    fn extras(&mut self, level_count: usize) -> Extras {
        let mut extras = Extras::default();
        for name in self
            .files
            .names()
            .filter(|name| TextKind::of(name).is_some())
        {
            self.parse(name, |bytes| Ok(extras.add_text(name, bytes)?));
        }
        extras.ending = self.parse_if_present(ENDING_FILE, Picture::parse);
        let problems_before = self.problems.len();
        if let Some(index) = self.parse_if_present(INDEX_FILE, Index::parse) {
            let strips = self.parse(STRIPS_FILE, |bytes| index.deal(sprite::parse_list(bytes)?));
            (extras.strips, extras.ending_text) = (strips.unwrap_or_default(), index.ending_text);
        }
        // If the strips could not be read, there is no point in missing each of them.
        if let Some(rules) = extras
            .rules
            .as_ref()
            .filter(|_| self.problems.len() == problems_before)
        {
            let strip = |name: &str| extras.strips.iter().find(|strip| strip.name == name);
            self.report_all(
                TextKind::RULES_FILE,
                rules.faults(|name| Some(strip(name)?.sprites.len())),
            );
        }
        if let Some(demo) = extras
            .demo
            .as_ref()
            .filter(|demo| (1..=demo.level).contains(&level_count))
        {
            let cause = format!(
                "it plays level {}, but the last is {level_count}",
                demo.level + 1
            );
            self.report_all(TextKind::DEMO_FILE, [cause]);
        }
        extras
    }

    fn level_extras(&mut self, number: usize, level: Option<&mut Level>, episode: &Extras) {
        let name = level_extras_file(number);
        let parse = |bytes: &[u8]| Ok(LevelExtras::parse(&text::decode(bytes))?);
        let Some((extras, level)) = self.parse_if_present(&name, parse).zip(level) else {
            return;
        };
        match &episode.rules {
            Some(rules) => self.report_all(&name, extras.faults(rules, level)),
            // Against other rules than its own, every object would be a fault.
            None if self.files.contains(TextKind::RULES_FILE) => {}
            None => self.report_all(&name, extras.faults(&Rules::default(), level)),
        }
        let is_missing = |song: &&String| {
            !episode.songs.contains_key(*song) && !self.files.contains(&format!("{song}.song"))
        };
        if let Some(song) = extras.music.as_ref().filter(is_missing) {
            self.report_all(
                &name,
                [format!(
                    "its music is {song:?}, but there is no {song}.song"
                )],
            );
        }
        level.extras = Some(extras);
    }

    fn level(&mut self, names: &[String; 6]) -> Option<Level> {
        let [
            map_name,
            sheet_name,
            attributes_name,
            front_sheet_name,
            front_attributes_name,
            _,
        ] = names;
        let mut map = self.listed(map_name, Map::parse);
        let sheet = self.sheet(Layer::Background, sheet_name, map.as_ref());
        let attributes = self.attributes(Layer::Background, attributes_name);
        let foreground = if is_nul(front_sheet_name) {
            map.iter_mut().for_each(Map::clear_foreground);
            None
        } else {
            Some(self.foreground(front_sheet_name, front_attributes_name, map.as_ref())?)
        };
        let Picture { bitmap, palette } = sheet?;
        Some(Level {
            name: stem(map_name).to_lowercase(),
            map: map?,
            background: Tiles {
                pictures: Layer::Background.cut_sheet(&bitmap),
                attributes: attributes?,
            },
            foreground,
            palette: with_fixed_colours(palette),
            extras: None,
        })
    }

    fn foreground(&mut self, sheet: &str, attributes: &str, map: Option<&Map>) -> Option<Tiles> {
        let layer = Layer::Foreground;
        // The game has no use for these attributes, so nothing about their file is a fault.
        let attributes = (self.files.read(attributes).ok())
            .and_then(|bytes| layer.parse_attributes(&bytes).ok())
            .unwrap_or_else(|| vec![Attributes::empty(); layer.tile_count()]);
        Some(Tiles {
            pictures: layer.cut_sheet(&self.sheet(layer, sheet, map)?.bitmap),
            attributes,
        })
    }

    fn attributes(&mut self, layer: Layer, name: &str) -> Option<Vec<Attributes>> {
        if is_nul(name) {
            return Some(vec![Attributes::empty(); layer.tile_count()]);
        }
        self.listed(name, |bytes| layer.parse_attributes(bytes))
    }

    /// A tile sheet, which must hold every tile that `map` uses.
    fn sheet(&mut self, layer: Layer, name: &str, map: Option<&Map>) -> Option<Picture> {
        self.listed(name, |bytes| {
            let sheet = Picture::parse(bytes)?;
            let (width, height) = (sheet.bitmap.width(), sheet.bitmap.height());
            let mut seen = [false; 256];
            let faults: Vec<_> = (map.iter().flat_map(|map| map.cells(layer)))
                .filter_map(|(column, row, tile)| Some((column, row, usize::from(tile?))))
                .filter(|&(.., tile)| !std::mem::replace(&mut seen[tile], true))
                .filter(|&(.., tile)| !layer.is_on_sheet(tile, &sheet.bitmap))
                .map(|(column, row, tile)| {
                    format!(
                        "at {width}x{height} it is too small to hold {layer} tile {tile}, \
                         which the map uses at column {column}, row {row}"
                    )
                })
                .collect();
            Faults::unless(sheet, faults)
        })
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
