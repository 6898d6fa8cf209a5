//! `modex build`: Tiled maps and PNG pictures become a data set.

mod between_levels;
mod colours;
mod level;
mod liquids;
mod project;
mod screens;
mod sheet_slips;
mod sheets;
mod source_folder;

use crate::identity::Choice;
use crate::output::{Generator, Overwrite};
use crate::{data_set, input, manifest, report};
use project::Project;
use std::error::Error;
use std::path::PathBuf;
use tommy_data::{IDENTITY_FILE, Problem};

/// The arguments of `modex build`.
#[derive(clap::Args)]
pub struct Args {
    /// A folder that holds episode.toml, or the manifest itself
    #[arg(value_name = "SRC")]
    source: PathBuf,
    /// The folder to write the data set to
    #[arg(short, long, value_name = "DATA")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// Builds a data set, and writes it only if the game can load it.
pub fn run(args: Args) -> Result<(), Box<dyn Error>> {
    let project = Project::open(args.source)?;
    let manifest_path = project.manifest_path();
    input::remember(manifest_path);
    if args.output.join(manifest::FILE_NAME).exists() || project.has_texts_in(&args.output) {
        let cause = "this folder holds sources; give the data set a folder of its own";
        return Err(Problem::new(args.output.display(), cause).into());
    }
    let (data, mut files) = project.build()?;
    if let Some(Err(mismatch)) = (data.extras.demo.as_ref()).map(|demo| demo.fits_contents(&data)) {
        let cause = format!("the title screen will not play its `demo`: {mismatch}");
        report::note(manifest_path.display(), cause);
    }
    let destination = args.overwrite.open(&args.output)?;
    let choice = Choice::make(project.manifest(), manifest_path, &data, &args.output)?;
    files.insert(IDENTITY_FILE.into(), choice.identity.to_toml().into());
    let plan = destination.plan(Generator::Build, files)?;
    choice.record();
    plan.commit()?;
    report::summary(format!(
        "built {}: {}",
        args.output.display(),
        data_set::describe(&data)
    ));
    Ok(())
}
