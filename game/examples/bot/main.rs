//! Plays levels along their routes, and records the campaign's demos. `docs/bot.md` tells how.

mod attempt;
mod distances;
mod leg;
mod record;
mod route;
mod search;
mod sieve;
mod stage;

use clap::Parser;
use record::Recording;
use stage::Player;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use tommy::data::{DataSet, Difficulty, Files};
use tommy::world::Content;

/// Plays Tommy's levels along routes.
#[derive(Parser)]
enum Command {
    /// Plays one level, and says how each leg went.
    Try {
        /// A built data set.
        data: PathBuf,
        /// A route, named after the level's map.
        route: PathBuf,
        /// Easy, normal or hard.
        #[arg(long, default_value = "normal")]
        difficulty: Difficulty,
        /// Takes the detours.
        #[arg(long)]
        secrets: bool,
        /// Records the run, or its best attempt.
        #[arg(long)]
        demo: Option<PathBuf>,
    },
    /// Records the built-in campaign's demos in `assets/demos`.
    Record {
        /// Which of them. By default, all.
        demos: Vec<Recording>,
    },
}

type Failure = Box<dyn Error>;

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Try {
            data,
            route,
            difficulty,
            secrets,
            demo,
        } => try_level(&data, &route, difficulty, secrets, demo.as_deref()),
        Command::Record { demos } => record::record(&demos),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("bot: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn try_level(
    data: &Path,
    route: &Path,
    difficulty: Difficulty,
    secrets: bool,
    demo: Option<&Path>,
) -> Result<(), Failure> {
    let content = Content::new(DataSet::load(&Files::folder(data)?)?);
    let name = route.file_stem().unwrap_or_default();
    let level = (content.data().levels.iter())
        .position(|level| name.eq_ignore_ascii_case(&level.name))
        .ok_or_else(|| format!("{}: there is no level {name:?}", data.display()))?;
    let mut player = Player::new(&content, level, difficulty);
    let outcome = player.play_stage(route, secrets, &mut |line| println!("{line}"));
    if let Some(path) = demo {
        fs::write(path, player.demo.to_string())?;
    }
    println!("{}", outcome?);
    Ok(())
}
