//! `modex check`: every problem with a data set.

use crate::manifest;
use crate::report::{self, Problems, counted};
use std::error::Error;
use std::path::{Path, PathBuf};
use tommy::data::{DataSet, Files, LEVELS_FILE, Problem};

/// The arguments of `modex check`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder of a data set
    data: PathBuf,
}

/// Fails with all that would keep the game from loading the set.
pub fn run(args: Args) -> Result<(), Box<dyn Error>> {
    let data = load(&args.data)?;
    report::summary(format!(
        "{}: no problems; {}",
        args.data.display(),
        describe(&data)
    ));
    Ok(())
}

/// The data set in `folder`.
pub fn load(folder: &Path) -> Result<DataSet, Problems> {
    let files = Files::folder(folder)?;
    if files.contains(manifest::FILE_NAME) && !files.contains(LEVELS_FILE) {
        let cause = "these are sources, not a data set; `modex build` checks them and makes one";
        return Err(Problem::new(folder.display(), cause).into());
    }
    DataSet::check(&files).map_err(Problems)
}

/// What a data set holds, in a few words.
pub fn describe(data: &DataSet) -> String {
    let counts = [
        (data.levels.len(), "level"),
        (data.sprites.len(), "numbered sprite"),
        (data.extras.strips.len(), "strip"),
        (data.extras.songs.len(), "song"),
    ];
    let present = counts.into_iter().filter(|&(count, _)| count > 0);
    present
        .map(|(count, noun)| counted(count, noun))
        .collect::<Vec<_>>()
        .join(", ")
}
