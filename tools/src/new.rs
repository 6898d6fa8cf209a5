//! `modex new`: a one-level episode with a built-in episode's cast, rules and sounds.

use crate::output::Overwrite;
use crate::report;
use crate::unpack::Sources;
use std::error::Error;
use std::path::PathBuf;
use tommy_data::{BuiltIn, DataSet, TextKind};

const MAP: &str = "levels/meadow.tmx";

macro_rules! starter_files {
    ($($path:literal),*) => {
        [$(($path, include_bytes!(concat!("../starter/", $path)))),*]
    };
}

const STARTER: [(&str, &[u8]); 5] = starter_files![
    "levels/meadow.tmx",
    "tiles/meadow.png",
    "tiles/meadow.tsx",
    "tiles/meadow-front.png",
    "tiles/meadow-front.tsx"
];

/// The arguments of `modex new`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The built-in episode whose cast and rules to start from: sun-scarab or first-steps
    #[arg(long, value_name = "NAME", default_value = "sun-scarab")]
    episode: BuiltIn,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// Writes the source folder.
pub fn run(args: Args) -> Result<(), Box<dyn Error>> {
    let mut data = DataSet::load(&args.episode.files())?;
    // These two belong to the built-in levels.
    data.extras.texts.remove(TextKind::DEMO_FILE);
    data.extras.ending_text =
        "Tommy has crossed the meadow. Where he goes next is up to you.".into();
    let mut sources = Sources::without_levels(&data);
    for (path, bytes) in STARTER {
        sources.add(path, bytes);
    }
    sources.manifest.levels.push(MAP.to_owned());
    sources.write_as_new_episode(&args.folder, args.overwrite)?;
    report::summary(format!(
        "made an episode in {}: its level is {MAP}, for Tiled. To play it, in that folder:\n  \
         modex build . -o data\n  tommy --data data --level 1",
        args.folder.display()
    ));
    Ok(())
}
