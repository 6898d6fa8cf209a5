//! A scratch folder with a tiny project in it, and the means to change and inspect it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::{Command, Output};
use tommy_data::{DataSet, Files, Level, as_displayed};

pub const REFERENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../game/tests/reference");
pub const MEADOW: &str = "src/levels/meadow.tmx";
pub const RULES: &str = "src/rules.toml";
pub const COLUMNS: usize = 24;
pub const ROWS: usize = 20;
pub const FLIP_H: u32 = 1 << 31;
pub const FLIP_V: u32 = 1 << 30;
pub const FLIP_D: u32 = 1 << 29;

pub const MANIFEST: &str = r#"levels = ["level.tmx"]
title = "title.png"
slide = "slide.png"
sprites = [{ sheet = "sprites.png", cell = [4, 4] }]
version = 2
"#;

/// Tile 1 is solid, tile 2 can be stood on, and tile 3 has holes.
pub const TILE_SET: &str = r#"<tileset name="stone" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="tiles.png" width="64" height="16"/>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="solid_top" type="bool" value="true"/></properties></tile>
</tileset>"#;

pub type Rgba = [u8; 4];

/// The `<properties>` element of one property.
pub fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

/// A colour that the VGA can show, from 6-bit channels.
pub fn vga(red: usize, green: usize, blue: usize) -> Rgba {
    let [red, green, blue] = as_displayed([red, green, blue].map(|level| (level as u8) << 2));
    [red, green, blue, 255]
}

/// A pixel of `tiles.png`. No tile looks the same flipped.
pub fn tile_pixel(x: usize, y: usize) -> Rgba {
    match (x / 16, x % 16) {
        (3, 0..4) => [0; 4],
        (tile, x) => vga(10 + 10 * tile, 5 + x / 4, 5 + y / 4),
    }
}

/// A tile layer whose cells are `gid(column, row)`.
pub fn layer(name: &str, gid: impl Fn(usize, usize) -> u32) -> String {
    let cells: Vec<_> = (0..COLUMNS * ROWS)
        .map(|at| gid(at % COLUMNS, at / COLUMNS).to_string())
        .collect();
    let data = format!(r#"<data encoding="csv">{}</data>"#, cells.join(","));
    format!(r#"<layer name="{name}" width="{COLUMNS}" height="{ROWS}">{data}</layer>"#)
}

/// A tile layer that is empty but for the start of its top row.
pub fn top_row(name: &str, gids: &[u32]) -> String {
    layer(name, |column, row| {
        gids.get(column).copied().filter(|_| row == 0).unwrap_or(0)
    })
}

#[track_caller]
pub fn assert_says(message: &str, parts: &[&str]) {
    assert!(
        parts.iter().all(|part| message.contains(part)),
        "{message:?} lacks one of {parts:?}"
    );
}

/// The colour of a pixel of a level's background.
pub fn background_pixel(level: &Level, x: usize, y: usize) -> Rgba {
    let tile = level.map.background((x / 16) as i32, (y / 16) as i32);
    let index = level.background.pictures[usize::from(tile)].pixel(x % 16, y % 16);
    let [red, green, blue] = level.palette[usize::from(index)];
    [red, green, blue, 255]
}

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a project in `src`.
    pub fn new() -> Self {
        let sandbox = Self::empty();
        sandbox.write("src/episode.toml", MANIFEST);
        sandbox.write("src/tiles.tsx", TILE_SET);
        sandbox.paint("src/tiles.png", 64, 16, tile_pixel);
        sandbox.paint("src/sprites.png", 37 * 4, 4, |x, y| {
            if y == 0 { [0; 4] } else { vga(x / 4, 50, 1) }
        });
        sandbox.paint("src/title.png", 320, 200, |x, _| vga(x / 8, 0, 9));
        sandbox.paint("src/slide.png", 320, 44, |_, _| vga(63, 63, 63));
        sandbox.map(&top_row("background", &[1, 2, 3, 4]));
        sandbox
    }

    /// With the episode that `modex new` makes in `src`, on the rules of First Steps, which never change.
    pub fn starter() -> Self {
        let sandbox = Self::empty();
        sandbox.modex(&["new", "src", "--episode", "first-steps"]);
        sandbox
    }

    /// Adds to the end of a text file, and returns the line on which `text` starts.
    pub fn append(&self, name: &str, text: &str) -> usize {
        let before = self.text(name) + "\n";
        self.write(name, format!("{before}{text}\n"));
        before.lines().count() + 1
    }

    /// The first line of a file that holds `text`.
    #[track_caller]
    pub fn line_of(&self, name: &str, text: &str) -> usize {
        1 + (self.text(name).lines().position(|line| line.contains(text))).unwrap()
    }

    /// Adds objects to the starter's map.
    pub fn place(&self, objects: &str) {
        self.replace(
            MEADOW,
            "</objectgroup>",
            &format!("{objects}</objectgroup>"),
        );
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// Builds `src` into `data`, and returns the warnings and notes.
    #[track_caller]
    pub fn build_messages(&self) -> String {
        self.modex(&["build", "src", "-o", "data"])
            .replace('\\', "/")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) {
        assert_says(&self.text(name), &[old]);
        self.write(name, self.text(name).replacen(old, new, 1));
    }

    /// The files directly in a folder.
    pub fn listing(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        (fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap))
            .map(|entry| {
                (
                    entry.file_name().into_string().unwrap(),
                    fs::read(entry.path()).unwrap_or_default(),
                )
            })
            .collect()
    }

    /// Replaces the project's map with one of these layers and the usual tile set.
    pub fn map(&self, layers: &str) {
        let size = format!(r#"width="{COLUMNS}" height="{ROWS}" tilewidth="16" tileheight="16""#);
        let head = format!(r#"<map version="1.8" orientation="orthogonal" {size} infinite="0">"#);
        self.write(
            "src/level.tmx",
            format!("{head}\n<tileset firstgid=\"1\" source=\"tiles.tsx\"/>\n{layers}\n</map>"),
        );
    }

    /// Writes an RGBA PNG.
    pub fn paint(
        &self,
        name: &str,
        width: usize,
        height: usize,
        pixel: impl Fn(usize, usize) -> Rgba,
    ) {
        let samples: Vec<_> = (0..width * height)
            .flat_map(|at| pixel(at % width, at / width))
            .collect();
        let mut info = png::Info::with_size(width as u32, height as u32);
        info.color_type = png::ColorType::Rgba;
        self.write_png(name, info, &samples);
    }

    pub fn write_png(&self, name: &str, info: png::Info, samples: &[u8]) {
        let mut file = Vec::new();
        let mut writer = png::Encoder::with_info(&mut file, info)
            .unwrap()
            .write_header()
            .unwrap();
        writer.write_image_data(samples).unwrap();
        writer.finish().unwrap();
        self.write(name, file);
    }

    /// The width and pixels of a PNG that is not grey.
    pub fn picture(&self, name: &str) -> (usize, Vec<Rgba>) {
        let mut decoder = png::Decoder::new(Cursor::new(self.read(name)));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut samples).unwrap();
        (frame.width as usize, samples.as_chunks().0.to_vec())
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> Output {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path());
        // Tiled needs no screen this way, and keeps its settings out of the user's.
        command
            .env("QT_QPA_PLATFORM", "offscreen")
            .env("XDG_CONFIG_HOME", self.path("settings"));
        command.output().unwrap()
    }

    /// Runs `modex`, which must end with `code`, and returns its standard error.
    #[track_caller]
    fn modex_ending(&self, code: i32, arguments: &[&str]) -> String {
        let output = self.run(env!("CARGO_BIN_EXE_modex"), arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments:?}: {message}");
        message
    }

    /// Returns its notes.
    #[track_caller]
    pub fn modex(&self, arguments: &[&str]) -> String {
        self.modex_ending(0, arguments)
    }

    /// Returns its complaint.
    #[track_caller]
    pub fn refused(&self, arguments: &[&str]) -> String {
        self.modex_ending(1, arguments)
    }

    pub fn load(&self, folder: &str) -> DataSet {
        DataSet::load(&Files::folder(&self.path(folder)).unwrap()).unwrap()
    }

    /// Builds `src` into `data`.
    #[track_caller]
    pub fn build(&self) -> DataSet {
        self.modex(&["build", "src", "-o", "data"]);
        self.load("data")
    }

    #[track_caller]
    pub fn level(&self) -> Level {
        self.build().levels.remove(0)
    }

    #[track_caller]
    pub fn assert_build_refused(&self, parts: &[&str]) {
        assert_says(&self.refused(&["build", "src", "-o", "refused"]), parts);
        assert!(!self.path("refused").exists());
    }
}
