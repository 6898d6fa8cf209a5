//! Cutting sprite sheets into sprites, still in true colour.

use super::sheet_slips;
use crate::image::{Image, Pixel, parse_colour};
use crate::manifest::{Numbers, Sheet};
use crate::report;
use std::path::Path;
use tommy_data::episode::Rules;
use tommy_data::{
    MAX_FILE_BYTES, MAX_STRIP_SPRITES, Names, PICTURE_WIDTH, Problem, SLIDE_HEIGHT, Sprite,
};

/// A sprite before it has palette indices.
pub struct SourceSprite {
    pub width: usize,
    pub pixels: Vec<Pixel>,
    pub bounding_width: usize,
    /// Its indices stand for whatever colours the level has there.
    pub has_level_colours: bool,
}

/// The strips that devices repeat over their rectangles.
pub fn patterns(rules: Option<&Rules>) -> Names {
    let kinds = rules.iter().flat_map(|rules| rules.devices.values());
    let states = (kinds.filter(|kind| kind.size.is_none())).flat_map(|kind| kind.states());
    let clips = states.flat_map(|state| [&state.clip, &state.first, &state.last]);
    clips.flatten().map(|clip| &clip.strip).collect()
}

/// The sprites of one entry in the manifest. One of the `patterns` may fill its cells to the edge,
/// so while those are unknown no sheet gets a warning.
pub fn cut(
    path: &Path,
    sheet: &Sheet,
    patterns: Option<&Names>,
) -> Result<Vec<SourceSprite>, Problem> {
    let original = Image::open(path)?;
    let image = keyed(original.clone(), path, sheet.transparent.as_deref())?;
    let sprites = cut_image(&image, sheet).map_err(|cause| Problem::new(path.display(), cause))?;
    let is_blank = |sprite: &SourceSprite| !sprite.pixels.iter().any(|pixel| pixel.is_drawn());
    let blank_frames = Vec::from_iter(sprites.iter().map(is_blank));
    let slip = sheet_slips::backdrop(&original, &image, sheet)
        .or_else(|| sheet_slips::misfit(&image, sheet, &blank_frames));
    let has_figures = patterns.is_some_and(|it| it.find(&sheet.strip_name()).is_none());
    if let Some(slip) = slip.filter(|_| has_figures) {
        report::warn(path.display(), slip);
    }
    Ok(sprites)
}

/// The status screen's pieces. They keep indices in the game's palette, or else share the
/// sprites' colours.
pub fn slide(path: &Path) -> Result<SourceSprite, Problem> {
    let image = keyed(Image::open(path)?, path, None)?;
    let (width, height) = (image.width, image.height);
    if (width, height) != (PICTURE_WIDTH, SLIDE_HEIGHT) {
        let cause =
            format!("it is {width}x{height}; the slide must be {PICTURE_WIDTH}x{SLIDE_HEIGHT}");
        return Err(Problem::new(path.display(), cause));
    }
    Ok(SourceSprite {
        width,
        has_level_colours: image.palette.is_some(),
        pixels: image.pixels,
        bounding_width: width,
    })
}

fn keyed(mut image: Image, path: &Path, transparent: Option<&str>) -> Result<Image, Problem> {
    match transparent.map(parse_colour) {
        Some(Some(key)) => image.key_out(|pixel| pixel.rgb == key),
        Some(None) => {
            return Err(Problem::new(
                path.display(),
                "its `transparent` must be like \"#ff00ff\"",
            ));
        }
        // An indexed picture that marks nothing as transparent means colour 0, as the game does.
        None if !image.has_transparency() => image.key_out(|pixel| pixel.index == Some(0)),
        None => {}
    }
    image.keep_only_game_palette();
    Ok(image)
}

fn cut_image(image: &Image, sheet: &Sheet) -> Result<Vec<SourceSprite>, String> {
    if sheet.level_colours && image.palette.is_none() {
        return Err(
            "`level_colours` needs an indexed picture that starts with the fixed colours".into(),
        );
    }
    let [cell_width, cell_height] = sheet
        .cell
        .map_or([image.width, image.height], |cell| cell.map(usize::from));
    if !image.width.is_multiple_of(cell_width) || !image.height.is_multiple_of(cell_height) {
        let (width, height) = (image.width, image.height);
        return Err(format!(
            "at {width}x{height} it does not divide into cells of {cell_width}x{cell_height}"
        ));
    }
    let columns = image.width / cell_width;
    let cells = chosen_cells(
        sheet.frames.as_ref(),
        columns * (image.height / cell_height),
    )?;
    check_list_lengths(sheet, cells.len())?;
    if (cells.len() * cell_width * cell_height) as u64 > MAX_FILE_BYTES {
        return Err(format!(
            "its frames would not fit a file of {MAX_FILE_BYTES} bytes"
        ));
    }
    let sprite = |(frame, cell): (usize, usize)| {
        let size = sheet
            .sizes
            .as_ref()
            .map(|sizes| sizes[frame].map(usize::from));
        let [width, height] = size.unwrap_or([cell_width, cell_height]);
        let bounding_width = match &sheet.bounding_width {
            None => width,
            Some(Numbers::One(all)) => usize::from(*all),
            Some(Numbers::Each(each)) => usize::from(each[frame]),
        };
        Sprite::check_size(width as i64, height as i64, bounding_width as i64)
            .map_err(|cause| format!("cell {cell}: {cause}"))?;
        if width > cell_width || height > cell_height {
            return Err(format!(
                "cell {cell}: a size of {width}x{height} does not fit the cell"
            ));
        }
        let (left, bottom) = (
            cell % columns * cell_width,
            (cell / columns + 1) * cell_height,
        );
        let pixels = image.crop(left, bottom - height, width, height);
        Ok(SourceSprite {
            width,
            pixels,
            bounding_width,
            has_level_colours: sheet.level_colours,
        })
    };
    cells.into_iter().enumerate().map(sprite).collect()
}

fn chosen_cells(frames: Option<&Numbers>, available: usize) -> Result<Vec<usize>, String> {
    let cells: Vec<_> = match frames {
        None => (0..available).take(MAX_STRIP_SPRITES + 1).collect(),
        Some(Numbers::One(count)) => (0..usize::from(*count)).collect(),
        Some(Numbers::Each(cells)) => cells.iter().copied().map(usize::from).collect(),
    };
    if let Some(cell) = cells.iter().find(|&&cell| cell >= available) {
        return Err(format!(
            "`frames` asks for cell {cell}, but its cells are 0 to {}",
            available - 1
        ));
    }
    if !(1..=MAX_STRIP_SPRITES).contains(&cells.len()) {
        return Err(format!(
            "a sheet must give from 1 to {MAX_STRIP_SPRITES} sprites: check `cell` and `frames`"
        ));
    }
    Ok(cells)
}

fn check_list_lengths(sheet: &Sheet, frames: usize) -> Result<(), String> {
    let widths = match &sheet.bounding_width {
        Some(Numbers::Each(each)) => Some(each.len()),
        _ => None,
    };
    for (key, length) in [
        ("sizes", sheet.sizes.as_ref().map(Vec::len)),
        ("bounding_width", widths),
    ] {
        if let Some(length) = length.filter(|&length| length != frames) {
            return Err(format!("`{key}` has {length} entries for {frames} frames"));
        }
    }
    Ok(())
}
