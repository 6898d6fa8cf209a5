//! The campaign's demos, which any change to its rules or levels puts out of date.

use crate::Failure;
use crate::stage::Player;
use clap::ValueEnum;
use std::fs;
use std::path::Path;
use tommy::data::{DataSet, Difficulty, Files};
use tommy::world::Content;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets");
const BUILT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/built-in/campaign");
/// About 40 seconds of the first level.
const ATTRACT_STEPS: usize = 1400;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Recording {
    /// Straight through on normal. Its start is also the title's demo.
    FullRun,
    /// Straight through on easy.
    Easy,
    /// Straight through on hard.
    Hard,
    /// Every detour, on normal.
    Secrets,
}

pub fn record(chosen: &[Recording]) -> Result<(), Failure> {
    let content = Content::new(DataSet::load(&Files::folder(Path::new(BUILT))?)?);
    let all = Recording::value_variants().iter();
    all.filter(|it| chosen.is_empty() || chosen.contains(it))
        .try_for_each(|it| it.record(&content))
}

impl Recording {
    fn record(self, content: &Content) -> Result<(), Failure> {
        let (name, difficulty) = match self {
            Self::FullRun => ("full-run", Difficulty::Normal),
            Self::Easy => ("easy", Difficulty::Easy),
            Self::Hard => ("hard", Difficulty::Hard),
            Self::Secrets => ("secrets", Difficulty::Normal),
        };
        let mut player = Player::new(content, 0, difficulty);
        for level in &content.data().levels {
            let route = Path::new(ASSETS).join(format!("routes/{}.route", level.name));
            let tally = player.play_stage(&route, self == Self::Secrets, &mut drop)?;
            println!("{name}, {tally}");
        }
        save(name, &player)?;
        if self == Self::FullRun {
            let mut attract = Player::new(content, 0, difficulty);
            for input in player.demo.inputs().take(ATTRACT_STEPS) {
                attract.step(input.keys);
            }
            save("attract", &attract)?;
        }
        Ok(())
    }
}

fn save(name: &str, player: &Player) -> std::io::Result<()> {
    fs::write(
        format!("{ASSETS}/demos/{name}.demo"),
        player.demo.to_string(),
    )
}
