//! What the inspector shows of Tommy, read back from its picture.

use std::collections::HashMap;
use std::fs;
use std::io::Cursor;
use std::process::Command;

use vga_modex::pc::font;

/// The column that holds the outlines' legend and the log: its left edge, and its characters across.
const COLUMN: (usize, usize) = (380, 42);
/// A 16×16 tile has four addresses to a row.
const ADDRESSES_PER_TILE: usize = 4 * 16;

/// The lines of text in that column, from the top. Anything but a glyph of ASCII reads as a space.
fn read_column(png: &[u8]) -> Vec<String> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    let pixels: &[[u8; 3]] = bytes.as_chunks().0;
    let glyphs: HashMap<_, _> = (b'!'..=b'~')
        .map(|code| (font::glyph_8x8(code), char::from(code)))
        .collect();
    let character = |left: usize, top: usize| {
        let is_ink =
            |x: usize, y: usize| u8::from(pixels[(top + y) * width + left + x] != pixels[0]);
        let rows = std::array::from_fn(|y| (0..8).fold(0, |bits, x| bits << 1 | is_ink(x, y)));
        glyphs.get(&rows).copied().unwrap_or(' ')
    };
    let line = |top| {
        (0..COLUMN.1)
            .map(|place| character(COLUMN.0 + 8 * place, top))
            .collect()
    };
    (0..pixels.len() / width - 8).map(line).collect()
}

#[test]
fn tiles_are_latch_copies_and_sprites_set_the_map_mask() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("keys"), "wait 4000\ninspector a.png").unwrap();
    let mut tommy = Command::new(env!("CARGO_BIN_EXE_tommy"));
    tommy
        .args(["--episode", "first-steps", "--level", "1"])
        .current_dir(&folder);
    tommy
        .env("MODEX_SCRIPT", "keys")
        .env("MODEX_HOME", folder.path());
    assert!(tommy.status().unwrap().success());

    let lines = read_column(&fs::read(folder.path().join("a.png")).unwrap());
    let line_with = |words: &str| lines.iter().find(|line| line.contains(words)).expect(words);
    let first_number = |words: &str| -> usize {
        let mut parts = line_with(words).split(|character: char| !character.is_ascii_digit());
        parts.find_map(|part| part.parse().ok()).unwrap()
    };
    let dirty_tiles = first_number("dirty tiles");
    assert!(dirty_tiles > 0);
    assert_eq!(
        first_number("latch copies"),
        dirty_tiles * ADDRESSES_PER_TILE
    );

    // The log's row lists some values and counts the rest.
    let values = line_with("3C5 MAP_MASK").split_whitespace().skip(3);
    let count = |word: &str| {
        word.strip_prefix('+')
            .map_or(1, |rest| rest.parse().unwrap())
    };
    let logged: usize = values.map(count).sum();
    assert_eq!(logged, first_number("to the map mask"));
    assert!(
        logged >= dirty_tiles + 4,
        "a sprite takes a pass for each plane"
    );
}
