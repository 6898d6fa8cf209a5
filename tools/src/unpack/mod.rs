//! `modex unpack`: a data set becomes Tiled maps and PNG pictures.

mod level;
mod sprites;
mod things;

use crate::image::Indexed;
use crate::manifest::{self, Manifest};
use crate::output::{Contents, Overwrite, Stems};
use crate::{data_set, identity, report};
use std::error::Error;
use std::path::{Path, PathBuf};
use tommy_data::{BuiltIn, DataSet, Identity, Picture, Problem, StoryEntry, TextKind};

const AUDIO_FOLDER: &str = "audio";

/// The arguments of `modex unpack`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder of a data set; without it, the game's campaign
    data: Option<PathBuf>,
    /// The built-in episode to unpack: sun-scarab or first-steps
    #[arg(long, value_name = "NAME", conflicts_with = "data")]
    episode: Option<BuiltIn>,
    /// The folder to write the sources to
    #[arg(short, long, value_name = "SRC")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// Writes sources that `modex build` turns back into the same game.
pub fn run(args: Args) -> Result<(), Box<dyn Error>> {
    let data = match &args.data {
        Some(folder) => data_set::load(folder)?,
        None => DataSet::load(&args.episode.unwrap_or(BuiltIn::Campaign).files())?,
    };
    let mut sources = Sources::without_levels(&data);
    let mut stems = Stems::default();
    for level in &data.levels {
        let map = level::add(level, &mut stems, &mut sources.files);
        sources.manifest.levels.push(map);
    }
    sources.add_map_and_story(&data);
    let Identity { id, name, .. } = data.identity();
    // What everybody can unpack is a starter, and what each makes of it is another episode.
    if BuiltIn::with_id(&id).is_some() || identity::is_starter(&id) {
        sources.write_as_new_episode(&args.output, args.overwrite)?;
    } else {
        (sources.manifest.id, sources.manifest.name) = (Some(id), Some(name));
        (args.overwrite).write_sources(&args.output, sources.into_files())?;
    }
    report::summary(format!(
        "unpacked into {}: {}",
        args.output.display(),
        data_set::describe(&data)
    ));
    Ok(())
}

/// A source folder in memory.
#[derive(Default)]
pub struct Sources {
    pub manifest: Manifest,
    pub files: Contents,
}

impl Sources {
    /// The sprites, things to place, screens, rules and sounds of `data`.
    pub fn without_levels(data: &DataSet) -> Self {
        let mut sources = Self::default();
        sprites::add(data, &mut sources);
        things::add(data, &mut sources);
        let slide = Indexed::displayed(data.slide.clone(), &data.levels[0].palette).keyed();
        sources.manifest.slide = sources.add("screens/slide.png", slide.to_png());
        sources.manifest.title = sources.add_picture("screens/title.png", &data.title);
        let ending = data.extras.ending.as_ref();
        sources.manifest.ending =
            ending.map(|picture| sources.add_picture("screens/ending.png", picture));
        sources.manifest.ending_text =
            Some(data.extras.ending_text.clone()).filter(|text| !text.is_empty());
        for (name, text) in &data.extras.texts {
            sources.add_text(name, text);
        }
        sources
    }

    /// The levels must have been added, since pages go by their maps.
    fn add_map_and_story(&mut self, data: &DataSet) {
        if let Some(map) = &data.extras.map {
            let picture = self.add_picture("screens/map.png", &map.picture);
            self.manifest.map = Some(map.with_picture(picture));
        }
        for (page, number) in data.extras.story.iter().zip(1..) {
            let picture = self.add_picture(&format!("screens/story-{number}.png"), &page.picture);
            let level = self.manifest.levels[page.juncture.level].clone();
            self.manifest
                .story
                .push(StoryEntry::of(page, level, picture));
        }
    }

    /// Writes them with an id of their own, named after `folder`.
    pub fn write_as_new_episode(
        mut self,
        folder: &Path,
        overwrite: Overwrite,
    ) -> Result<(), Problem> {
        let destination = overwrite.open(folder)?;
        // Repeating the command changes nothing, as with any other.
        let existing = Manifest::read(&folder.join(manifest::FILE_NAME));
        let id = match existing.ok().and_then(|manifest| manifest.id) {
            Some(id) if !overwrite.force => id,
            _ => identity::fresh_id()?,
        };
        let full_path = folder.canonicalize().unwrap_or_default();
        let name = full_path.file_name().unwrap_or_default().to_string_lossy();
        let Identity { id, name, .. } = Identity::new(id, &name);
        (self.manifest.id, self.manifest.name) = (Some(id), Some(name));
        destination.plan_sources(self.into_files())?.commit()
    }

    fn into_files(mut self) -> Contents {
        self.add(manifest::FILE_NAME, self.manifest.to_toml());
        self.files
    }

    /// Returns the path, for the manifest.
    pub fn add(&mut self, path: &str, bytes: impl Into<Vec<u8>>) -> String {
        self.files.insert(path.to_owned(), bytes.into());
        path.to_owned()
    }

    fn add_picture(&mut self, path: &str, picture: &Picture) -> String {
        self.add(
            path,
            Indexed::displayed(picture.bitmap.clone(), &picture.palette).to_png(),
        )
    }

    fn add_text(&mut self, name: &str, text: &str) {
        match TextKind::of(name) {
            Some(TextKind::Rules) => self.manifest.rules = Some(self.add(name, text)),
            Some(TextKind::Demo) => self.manifest.demo = Some(self.add(name, text)),
            _ => {
                self.add(&format!("{AUDIO_FOLDER}/{name}"), text);
                self.manifest.audio = Some(AUDIO_FOLDER.to_owned());
            }
        }
    }
}
