//! `modex render`: whole levels and sprite sheets as PNG pictures.

mod devices;
mod level;
pub mod pen;
mod reach;
mod sky;
mod sprites;

use crate::data_set;
use crate::image::Indexed;
use crate::output::{Contents, Generator, Overwrite, Stems};
use crate::report::{self, counted};
use std::error::Error;
use std::path::PathBuf;
use tommy_data::{Bitmap, Palette};

/// The arguments of `modex render`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder of a data set
    data: PathBuf,
    /// The folder to write the pictures to
    #[arg(short, long, value_name = "DIR", default_value = "render")]
    output: PathBuf,
    /// Mark the solid sides of tiles, and hazards
    #[arg(long)]
    solidity: bool,
    /// Outline the sprites' bounding boxes and the levels' objects
    #[arg(long)]
    boxes: bool,
    /// Shade what Tommy cannot reach, on normal
    #[arg(long)]
    reach: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// Draws each level and its tiles, and the sprites.
pub fn run(args: Args) -> Result<(), Box<dyn Error>> {
    let data = data_set::load(&args.data)?;
    let (mut files, mut stems) = (Contents::new(), Stems::default());
    let mut add = |name: &str, bitmap: Bitmap, palette: &Palette| {
        files.insert(
            format!("{}.png", stems.take(name)),
            Indexed::displayed(bitmap, palette).to_png(),
        );
    };
    for level in &data.levels {
        let mut map = level::map(level, &data, args.solidity, args.boxes);
        if args.reach {
            reach::shade(&mut map, level, &data);
        }
        add(&level.name, map, &level.palette);
        add(
            &format!("{}-tiles", level.name),
            level::tiles(level, args.solidity),
            &level.palette,
        );
    }
    let palette = &data.levels[0].palette;
    add(
        "sprites",
        sprites::numbered(&data.sprites, args.boxes),
        palette,
    );
    if !data.extras.strips.is_empty() {
        add(
            "strips",
            sprites::strips(&data.extras.strips, args.boxes),
            palette,
        );
    }
    let count = files.len();
    let destination = args.overwrite.open(&args.output)?;
    destination.plan(Generator::Render, files)?.commit()?;
    report::summary(format!(
        "drew {} in {}",
        counted(count, "picture"),
        args.output.display()
    ));
    Ok(())
}
