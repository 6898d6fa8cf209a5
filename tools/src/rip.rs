//! `modex rip`: a picture becomes its distinct tiles and a map of them.

use crate::image::{Image, Pixel};
use crate::output::{Contents, Overwrite, Stems};
use crate::report::{self, counted};
use crate::tmx::write;
use crate::{input, sheet};
use std::collections::HashMap;
use std::error::Error;
use std::path::PathBuf;
use tommy_data::{BACKGROUND_TILES, Layer, Map, TILE_SIZE};

/// The arguments of `modex rip`.
#[derive(clap::Args)]
pub struct Args {
    /// A PNG, PCX, GIF, LBM or BMP picture
    picture: PathBuf,
    /// The folder to write to [default: NAME-tiles, after the picture]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// Writes `NAME.tmx`, and its tile set as `NAME-tiles.tsx` and `NAME-tiles.png`.
pub fn run(args: Args) -> Result<(), Box<dyn Error>> {
    input::remember(&args.picture);
    let image = Image::open(&args.picture)?;
    let stem = args.picture.file_stem().unwrap_or_default();
    let stem = Stems::default().take(&stem.to_string_lossy());
    let (columns, rows) = (
        image.width.div_ceil(TILE_SIZE),
        image.height.div_ceil(TILE_SIZE),
    );
    let (tiles, cells) = distinct_tiles(&image, columns, rows);
    let files = files(&stem, &join(&tiles, &image), columns, cells);
    let folder = args.output.unwrap_or_else(|| tile_set_name(&stem).into());
    args.overwrite.write_sources(&folder, files)?;
    let map = folder.join(format!("{stem}.tmx"));
    report::summary(format!(
        "{}: {columns}x{rows} cells, {}",
        map.display(),
        counted(tiles.len(), "distinct tile")
    ));
    note_limits(map.display(), columns, rows, tiles.len());
    Ok(())
}

fn tile_set_name(stem: &str) -> String {
    format!("{stem}-tiles")
}

/// A map of `cells`, `columns` to a row, and its tile set.
fn files(stem: &str, sheet: &Image, columns: usize, cells: Vec<Option<usize>>) -> Contents {
    let (name, cell_count) = (tile_set_name(stem), cells.len());
    let tile_set = write::TileSet {
        name: &name,
        columns: sheet.width / TILE_SIZE,
        rows: sheet.height / TILE_SIZE,
        layer: Layer::Background,
        attributes: &[],
    };
    let layers = vec![
        write::TileLayer {
            name: Layer::Background.to_string(),
            tile_set: Some((format!("{name}.tsx"), tile_set.columns * tile_set.rows)),
            cells,
        },
        write::TileLayer {
            name: Layer::Foreground.to_string(),
            tile_set: None,
            cells: vec![None; cell_count],
        },
    ];
    let map = write::Map {
        columns,
        rows: cell_count / columns,
        layers,
        ..Default::default()
    };
    Contents::from([
        (format!("{stem}.tmx"), map.into_tmx()),
        (format!("{name}.tsx"), tile_set.to_tsx()),
        (format!("{name}.png"), sheet.to_png()),
    ])
}

/// The tiles in order of appearance, and each cell's number among them.
fn distinct_tiles(
    image: &Image,
    columns: usize,
    rows: usize,
) -> (Vec<Vec<Pixel>>, Vec<Option<usize>>) {
    let (mut tiles, mut numbers) = (Vec::new(), HashMap::new());
    let cells = (0..columns * rows).map(|cell| {
        let tile = image.crop(
            cell % columns * TILE_SIZE,
            cell / columns * TILE_SIZE,
            TILE_SIZE,
            TILE_SIZE,
        );
        // Tiles that look the same are the same, whatever their indices or hidden colours.
        let look: Vec<_> = tile
            .iter()
            .map(|pixel| (pixel.alpha > 0).then_some((pixel.rgb, pixel.alpha)))
            .collect();
        Some(*numbers.entry(look).or_insert_with(|| {
            tiles.push(tile);
            tiles.len() - 1
        }))
    });
    let cells = cells.collect();
    (tiles, cells)
}

/// The tiles on one sheet, in the colour mode of `source`.
fn join(tiles: &[Vec<Pixel>], source: &Image) -> Image {
    let columns = tiles.len().min(sheet::tile_columns(Layer::Background));
    let (width, height) = (
        columns * TILE_SIZE,
        tiles.len().div_ceil(columns) * TILE_SIZE,
    );
    let pixel = |x: usize, y: usize| {
        let tile = tiles.get(y / TILE_SIZE * columns + x / TILE_SIZE);
        let pixel = tile.map_or(Pixel::CLEAR, |tile| {
            tile[y % TILE_SIZE * TILE_SIZE + x % TILE_SIZE]
        });
        // An indexed picture is padded with its colour 0.
        Pixel {
            index: pixel.index.or(source.palette.as_ref().and(Some(0))),
            ..pixel
        }
    };
    let pixels = (0..width * height)
        .map(|at| pixel(at % width, at / width))
        .collect();
    Image {
        width,
        height,
        pixels,
        palette: source.palette.clone(),
    }
}

fn note_limits(map: impl std::fmt::Display, columns: usize, rows: usize, tiles: usize) {
    if let Err(cause) = Map::check_size(columns as i64, rows as i64) {
        report::note(
            &map,
            format!("resize it in Tiled to make it a level: {cause}"),
        );
    }
    if tiles > BACKGROUND_TILES {
        report::note(
            &map,
            format!("a level can use at most {BACKGROUND_TILES} of its {tiles} tiles"),
        );
    }
}
