//! The code on the page makes the picture on the page.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;
use vga_book::figure::Figure;
use vga_book::number_option;
use vga_book::pages::{self, Block};
use vga_book::views::Picture;

use crate::{in_book, is_writing};

const SIZE: (usize, usize) = (640, 480);

fn read_png(path: &Path) -> Picture {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes.chunks(info.color_type.samples());
    Picture {
        width: info.width as usize,
        pixels: Vec::from_iter(pixels.map(|it| u32::from_be_bytes([0, it[0], it[1], it[2]]))),
    }
}

/// Holds a block's picture to what it drew, stretched as a monitor stretches it.
fn compare(block: &Block, drawn: &Picture) {
    let path = in_book(block.picture.as_ref().expect(&block.code));
    let (width, height) = SIZE;
    let pixel = |at: usize| {
        let (x, y) = (
            at % width * drawn.width / width,
            at / width * drawn.height() / height,
        );
        drawn.pixels[y * drawn.width + x]
    };
    let pixels = (0..width * height).map(pixel).collect();
    let stretched = Picture { width, pixels };
    if path.exists() && read_png(&path) == stretched {
        return;
    }
    assert!(
        is_writing(),
        "{} is not what its code draws",
        path.display()
    );
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&stretched.rgba()).unwrap();
}

#[test]
fn each_figure_draws_its_picture() {
    let blocks = pages::chapters()
        .unwrap()
        .into_iter()
        .flat_map(|it| it.blocks);
    for block in blocks.filter(|block| block.label.starts_with("vga figure")) {
        let mut figure = Figure::new(&block.code).expect(&block.code);
        let time = Duration::from_millis(number_option(&block.label, "still").unwrap_or(200));
        while !figure.run_while(|it| it.time() < time).expect(&block.code) {}
        println!(
            "{:?} took {:?}\n{}",
            block.picture,
            figure.took(),
            figure.printed()
        );
        compare(&block, &Picture::of_frame(figure.pc.vga().frame()));
    }
}

/// Runs a listing under a script. Gives its folder, and what it printed.
fn run_listing(name: &str, script: &str) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("keys.txt"), script).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_vga-book"))
        .arg(name)
        .current_dir(&folder)
        .env("MODEX_SCRIPT", "keys.txt")
        .env("MODEX_HOME", folder.path())
        .env_remove("MODEX_SPEED")
        .output()
        .unwrap();
    assert!(output.status.success(), "{name}: {output:?}");
    (folder, String::from_utf8(output.stdout).unwrap())
}

#[test]
fn each_listing_draws_its_picture() {
    for chapter in pages::chapters().unwrap() {
        let is_program = |block: &&Block| block.label.starts_with("rust src/main.rs");
        let Some(block) = chapter.blocks.iter().rfind(is_program) else {
            continue;
        };
        let time = number_option(&block.label, "still").unwrap_or(2000);
        let script = format!("wait 100\nwait {time}\nscreenshot a.png\npress esc\nwait 200");
        let (folder, _) = run_listing(chapter.short_name(), &script);
        compare(block, &read_png(&folder.path().join("a.png")));
    }
}

#[test]
fn the_inspector_credits_the_readers_program_and_not_the_toolbox() {
    let script = "wait 2200\ninspect step frame\ninspect print log";
    let (_, log) = run_listing("game", script);
    let is_drawing = |row: &&str| row.contains(" mem ") || row.contains("START_ADDRESS");
    let rows = Vec::from_iter(log.lines().filter(is_drawing));
    assert!(rows.len() > 8, "{log}");
    assert!(rows.iter().all(|row| row.contains("main.rs:")), "{log}");

    let script = "wait 100\ninspect point 5 5\ninspect print pixel";
    let (_, pixel) = run_listing("drawing", script);
    assert!(pixel.contains("main.rs:"), "{pixel}");
}
