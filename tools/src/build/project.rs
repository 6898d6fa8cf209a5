//! From a manifest and the files that it names to the files of a data set.

use super::sheets::{self, SourceSprite};
use super::{colours, level, liquids, screens, source_folder};
use crate::input;
use crate::lint::{self, Origins};
use crate::manifest::{Manifest, Sheet};
use crate::output::Contents;
use crate::report::Problems;
use crate::source_path;
use crate::tmx::{self, ObjectSlips, SourceLevel};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use tommy_data::{
    DataSet, Extras, Files, INDEX_FILE, LEVELS, MAX_FILE_BYTES, NUMBERED_SPRITES, Names, Picture,
    Problem, STORY_FILE, Strip, TextKind, WORLD_MAP_FILE, episode, level_extras_file,
};
use vga_modex::text;

/// A source folder.
pub struct Project {
    manifest: Manifest,
    manifest_path: PathBuf,
    folder: PathBuf,
}

/// Everything that is drawn in the levels' palettes, apart from their tiles.
struct SpriteArt {
    numbered: Vec<SourceSprite>,
    strips: Vec<Vec<SourceSprite>>,
    slide: SourceSprite,
}

impl Project {
    /// `source` is a manifest or its folder.
    pub fn open(source: PathBuf) -> Result<Self, Problem> {
        let manifest_path = source_folder::find_manifest(source)?;
        Ok(Self {
            manifest: Manifest::read(&manifest_path)?,
            folder: manifest_path.parent().unwrap_or(Path::new("")).to_owned(),
            manifest_path,
        })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn manifest_path(&self) -> &Path {
        &self.manifest_path
    }

    /// Whether `folder` holds a source that is copied into the data set. Built there, it would be
    /// its own copy, and a later build could remove it as one.
    pub fn has_texts_in(&self, folder: &Path) -> bool {
        let Ok(folder) = folder.canonicalize() else {
            return false;
        };
        (self.text_files().unwrap_or_default().values())
            .filter_map(|path| path.canonicalize().ok())
            .any(|path| path.parent() == Some(&folder))
    }

    /// The data set as the game would load it, and its files.
    pub fn build(&self) -> Result<(DataSet, Contents), Problems> {
        let mut slips = ObjectSlips::default();
        let built = self.build_past(&mut slips);
        slips.join(built)
    }

    /// Carries on past the maps' `slips`, to find the faults that lie behind them.
    fn build_past(&self, slips: &mut ObjectSlips) -> Result<(DataSet, Contents), Problems> {
        source_folder::warn_of_unlisted_rules(&self.manifest, &self.manifest_path);
        let title = self.picture(&self.manifest.title).map_err(Problems::from);
        let mut extras = Extras::default();
        let others = Problems::both(title, self.add_extras(&mut extras));
        let are_rules_known = extras.rules.is_some() || self.manifest.rules.is_none();
        let patterns = are_rules_known.then(|| sheets::patterns(extras.rules.as_ref()));
        let in_levels = Problems::both(self.levels(slips), self.sprite_art(patterns.as_ref()));
        let ((sources, art), (title, ())) = Problems::both(in_levels, others)?;
        let origins = self.origins(&sources)?;
        let mut data = self.assign_palettes(sources, &art, extras)?;
        data.title = title;
        data.resolve_names();
        // Before the faults, so that one run tells the author of both. What stands in for a slip
        // would draw false warnings.
        if !slips.has_stand_ins() {
            lint::warn(&data, &origins);
        }
        if let Some(name) = &self.manifest.name {
            lint::note_lacking(self.manifest_path.display(), "`name`", name);
        }
        let files = data.to_files();
        slips.are_objects_checked = true;
        Ok((self.verify(&files, &data, &origins)?, files))
    }

    /// Where a path of the manifest leads. If nowhere, the message gives its line.
    fn locate(&self, path: &str) -> Result<PathBuf, Problem> {
        source_path::locate(&self.folder.join(path)).map_err(|problem| {
            let bytes = input::read(&self.manifest_path, MAX_FILE_BYTES).unwrap_or_default();
            let mut entries = episode::entries(&text::decode(&bytes)).into_iter();
            match entries.find(|entry| entry.text.as_deref() == Some(path)) {
                Some(entry) => Problem::new(
                    self.manifest_path.display(),
                    format!("line {}: {path}: {}", entry.line, problem.cause()),
                ),
                None => problem,
            }
        })
    }

    pub(super) fn picture(&self, path: &str) -> Result<Picture, Problem> {
        screens::picture(&self.locate(path)?)
    }

    /// Gives the levels their palettes, and tiles and sprites their indices in them.
    fn assign_palettes(
        &self,
        mut sources: Vec<SourceLevel>,
        art: &SpriteArt,
        mut extras: Extras,
    ) -> Result<DataSet, Problem> {
        if let Some(rules) = &extras.rules {
            (sources.iter_mut()).for_each(|level| liquids::add_usual_colours(level, rules));
        }
        let strip_frames = art.strips.iter().flatten();
        let frames = art.numbered.iter().chain(strip_frames).chain([&art.slide]);
        let allocation = colours::allocate(&sources, &Vec::from_iter(frames), &self.manifest_path)?;
        let assemble = |(source, colours)| level::assemble(source, colours);
        let levels = sources
            .into_iter()
            .zip(allocation.levels)
            .map(assemble)
            .collect();

        let mut sprites = allocation.sprites.into_iter();
        let mut take = |count| Vec::from_iter(sprites.by_ref().take(count));
        let data = DataSet::new(levels, take(art.numbered.len()));
        for (sheet, frames) in self.manifest.strips.iter().zip(&art.strips) {
            let (name, sprites) = (strip_name(sheet), take(frames.len()));
            extras.strips.push(Strip { name, sprites });
        }
        let slide = take(1).remove(0).bitmap;
        Ok(DataSet {
            slide,
            extras,
            ..data
        })
    }

    fn levels(&self, slips: &mut ObjectSlips) -> Result<Vec<SourceLevel>, Problems> {
        let (count, most) = (self.manifest.levels.len(), LEVELS.end());
        if !LEVELS.contains(&count) {
            return Err(self.problem(format!(
                "`levels` names {count} maps; a data set has from 1 to {most}"
            )));
        }
        Problems::gather(
            self.manifest
                .levels
                .iter()
                .map(|map| tmx::read(&self.locate(map)?, self.manifest.version, slips)),
        )
    }

    fn sprite_art(&self, patterns: Option<&Names>) -> Result<SpriteArt, Problems> {
        let cut = |sheets: &[Sheet]| {
            Problems::gather(
                sheets
                    .iter()
                    .map(|sheet| sheets::cut(&self.locate(&sheet.sheet)?, sheet, patterns)),
            )
        };
        let sheets = Problems::both(cut(&self.manifest.sprites), cut(&self.manifest.strips));
        let slide = self
            .locate(&self.manifest.slide)
            .and_then(|path| sheets::slide(&path));
        let ((numbered, strips), slide) = Problems::both(sheets, slide.map_err(Into::into))?;
        let numbered: Vec<_> = numbered.into_iter().flatten().collect();
        let (count, (least, most)) = (numbered.len(), NUMBERED_SPRITES.into_inner());
        if !NUMBERED_SPRITES.contains(&count) {
            return Err(self.problem(format!(
                "`sprites` gives {count} sprites; the game needs {least} to {most}"
            )));
        }
        let mut names = BTreeSet::new();
        match self
            .manifest
            .strips
            .iter()
            .map(strip_name)
            .find(|name| !names.insert(name.clone()))
        {
            Some(name) => Err(self.problem(format!(
                "two strips are called {name:?}: give one another `name`"
            ))),
            None => Ok(SpriteArt {
                numbered,
                strips,
                slide,
            }),
        }
    }

    /// All but the strips.
    fn add_extras(&self, extras: &mut Extras) -> Result<(), Problems> {
        let texts = Problems::gather(self.text_files()?.into_iter().map(|(name, path)| {
            let bytes = input::read(&path, MAX_FILE_BYTES)?;
            extras
                .add_text(&name, &bytes)
                .map_err(|cause| Problem::new(path.display(), cause))
        }));
        let ending = self
            .manifest
            .ending
            .as_ref()
            .map(|name| self.picture(name))
            .transpose();
        (_, extras.ending) = Problems::both(texts, ending.map_err(Into::into))?;
        extras.ending_text = self
            .manifest
            .ending_text
            .clone()
            .unwrap_or_default()
            .replace("\r\n", "\n");
        self.add_map_and_story(extras)
    }

    /// The source of each text file, by its name in the data set.
    fn text_files(&self) -> Result<BTreeMap<String, PathBuf>, Problem> {
        let named = [
            (TextKind::RULES_FILE, &self.manifest.rules),
            (TextKind::DEMO_FILE, &self.manifest.demo),
        ];
        let mut files = BTreeMap::new();
        for (name, path) in named {
            if let Some(path) = path {
                files.insert(name.to_owned(), self.locate(path)?);
            }
        }
        if let Some(folder) = &self.manifest.audio {
            files.extend(source_folder::audio_files(&self.locate(folder)?)?);
        }
        Ok(files)
    }

    fn origins(&self, sources: &[SourceLevel]) -> Result<Origins, Problem> {
        let mut files = self.text_files()?;
        for name in [INDEX_FILE, STORY_FILE, WORLD_MAP_FILE] {
            files.insert(name.to_owned(), self.manifest_path.clone());
        }
        for (source, number) in sources.iter().zip(1..) {
            files.insert(level_extras_file(number), source.path.clone());
        }
        let maps = sources.iter().map(|source| source.origin.clone()).collect();
        Ok(Origins { files, maps })
    }

    /// Lets the game's own loader judge the result, and names the source of each fault.
    fn verify(
        &self,
        files: &Contents,
        data: &DataSet,
        origins: &Origins,
    ) -> Result<DataSet, Problems> {
        let in_source = |problem: &Problem| match origins.files.get(problem.file()) {
            Some(source) => Problem::new(source.display(), origins.with_object_id(problem, data)),
            None if problem.file() == TextKind::RULES_FILE => {
                let cause = "it has no `rules`, and its maps place things that the 1994 rules lack";
                Problem::new(self.manifest_path.display(), cause)
            }
            None => Problem::new(
                self.manifest_path.display(),
                format!("it would build to {problem}"),
            ),
        };
        DataSet::check(&Files::memory("", files.clone()))
            .map_err(|faults| Problems(faults.iter().map(in_source).collect()))
    }

    pub(super) fn problem(&self, cause: String) -> Problems {
        Problem::new(self.manifest_path.display(), cause).into()
    }
}

/// A path written on Windows has `\` before its stem, on whichever system it is built.
fn strip_name(sheet: &Sheet) -> String {
    let name = sheet.strip_name();
    match name.rsplit_once('\\') {
        Some((_, stem)) if sheet.name.is_none() => stem.to_owned(),
        _ => name,
    }
}
