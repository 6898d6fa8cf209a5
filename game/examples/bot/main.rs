//! Plays levels along their routes, and records the campaign's demos. `docs/bot.md` tells how.

mod attempt;
mod check;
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
use tommy::data::{DataSet, Difficulty, Files, Problem};
use tommy::world::Content;
use vga_modex::host::output::{Kind, Outputs};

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
        /// Lets the demo replace a file.
        #[arg(long)]
        force: bool,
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
            force,
        } => try_level(&data, &route, difficulty, secrets, demo.as_deref(), force),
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
    force: bool,
) -> Result<(), Failure> {
    if let Some(path) = demo {
        Outputs::new(force)
            .reading([route])
            .claim(path, Kind::Recording)?;
    }
    let content = Content::new(DataSet::load(&Files::folder(data)?)?);
    let name = route.file_stem().unwrap_or_default();
    let level = (content.data().levels.iter())
        .position(|level| name.eq_ignore_ascii_case(&level.name))
        .ok_or_else(|| format!("{}: there is no level {name:?}", data.display()))?;
    let mut player = Player::new(&content, level, difficulty);
    let outcome = player.play_stage(route, secrets, &mut |line| println!("{line}"));
    // A route that was refused has no attempt to show.
    if let Some(path) = demo.filter(|_| player.demo.inputs().count() > 0) {
        fs::write(path, player.demo.to_string())
            .map_err(|error| Problem::new(path.display(), error))?;
    }
    println!("{}", outcome?);
    Ok(())
}

#[test]
fn a_demo_replaces_nothing_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let [route, map] = ["a.route", "a.tmx"].map(|name| folder.path().join(name));
    for (demo, cause) in [(&route, "is also an input"), (&map, "already exists")] {
        fs::write(demo, "work").unwrap();
        let error = |force| {
            let outcome = try_level(
                folder.path(),
                &route,
                Difficulty::Normal,
                false,
                Some(demo),
                force,
            );
            outcome.unwrap_err().to_string()
        };
        assert!(error(false).contains(cause) && !error(true).contains(cause));
        assert_eq!(fs::read(demo).unwrap(), b"work");
    }
}
