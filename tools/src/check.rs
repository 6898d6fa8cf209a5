//! `modex check`: every problem with a data set.

use crate::data_set;
use crate::report::{self, Problems};
use std::error::Error;
use std::path::PathBuf;
use tommy::data::DataSet;

/// The arguments of `modex check`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder of a data set
    data: PathBuf,
}

/// Fails with all that would keep the game from loading the set.
pub fn run(args: Args) -> Result<(), Box<dyn Error>> {
    let files = data_set::files_in(&args.data)?;
    for problem in DataSet::check_unused(&files) {
        let cause = format!("{}; the game plays without this file", problem.cause());
        report::note(problem.file(), cause);
    }
    let data = DataSet::check(&files).map_err(Problems)?;
    report::summary(format!(
        "{}: no problems; {}",
        args.data.display(),
        data_set::describe(&data)
    ));
    Ok(())
}
