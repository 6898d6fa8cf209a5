//! `modex new`: a one-level episode with the built-in game's cast, rules and sounds.

use crate::image::Indexed;
use crate::output::Overwrite;
use crate::report;
use crate::tmx::write;
use crate::unpack::Sources;
use std::error::Error;
use std::path::PathBuf;
use tommy_data::episode::TOMMY;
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

/// The kinds of object to offer in Tiled. The starter map knows them by their place in this list.
const THINGS: &str = "start exit checkpoint sign \
    coin gem heart battery medkit antidote shield launcher grenades life scarab \
    scorpion hopper mummy bat puffcap crawler drone trooper turret pharaoh";

/// The arguments of `modex new`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// Writes the source folder.
pub fn run(args: Args) -> Result<(), Box<dyn Error>> {
    let mut data = DataSet::load(&BuiltIn::Campaign.files())?;
    // These two belong to the built-in levels.
    data.extras.texts.remove(TextKind::DEMO_FILE);
    data.extras.ending_text =
        "Tommy has crossed the meadow. Where he goes next is up to you.".into();
    let mut sources = Sources::without_levels(&data);
    for (path, bytes) in STARTER {
        sources.add(path, bytes);
    }
    sources.manifest.levels.push(MAP.to_owned());
    add_things(&data, &mut sources)?;
    sources.write_as_new_episode(&args.folder, args.overwrite)?;
    report::summary(format!(
        "made an episode in {}: its level is {MAP}, for Tiled. To play it, in that folder:\n  \
         modex build . -o data\n  tommy --data data --level 1",
        args.folder.display()
    ));
    Ok(())
}

/// A tile set with a picture of each kind of object, so that levels look in Tiled as they will play.
fn add_things(data: &DataSet, sources: &mut Sources) -> Result<(), String> {
    let mut things = Vec::new();
    for kind in THINGS.split_whitespace() {
        let strip = data.strip(if kind == "start" { TOMMY } else { kind });
        let bitmap =
            &strip.ok_or(format!("the built-in episode has no picture for {kind}"))?[0].bitmap;
        let picture = Indexed::displayed(bitmap.clone(), &data.levels[0].palette).keyed();
        sources.add(&format!("things/{kind}.png"), picture.to_png());
        things.push((kind, bitmap.width(), bitmap.height()));
    }
    sources.add(
        "things/things.tsx",
        write::object_tile_set("things", &things),
    );
    Ok(())
}
