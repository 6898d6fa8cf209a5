//! `convert`, `rip` and `render`.

use crate::support::*;
use png::{BitDepth, ColorType};
use std::fs;
use tommy_data::FIXED_COLOURS;
use vga_modex::pcx::{self, Pixels};

fn indexed(sandbox: &Sandbox, name: &str) -> (Vec<u8>, Vec<[u8; 3]>) {
    match pcx::decode(&sandbox.read(name)).unwrap().pixels {
        Pixels::Indexed { indices, palette } => (indices, palette),
        _ => panic!("{name} is not indexed"),
    }
}

#[test]
#[ignore = "needs the PCX samples, in $MODEX_REFERENCE/pcx"]
fn every_third_party_sample_converts_to_its_expected_pixels_and_back() {
    let folder = test_support::outside_files("pcx");
    let tables = ["expected.tsv", "expected-1bit.tsv"]
        .map(|name| fs::read_to_string(folder.join(name)).unwrap());
    let rows: Vec<Vec<_>> = tables
        .iter()
        .flat_map(|table| table.lines().skip(1))
        .map(|row| row.split('\t').collect())
        .collect();
    assert!(rows.len() > tables.len());
    for row in rows {
        let sandbox = Sandbox::empty();
        sandbox.modex(&["convert", folder.join(row[0]).to_str().unwrap(), "a.png"]);
        sandbox.modex(&["convert", "a.png", "b.pcx"]);
        let (width, pixels) = sandbox.picture("a.png");
        let rgb: Vec<_> = pixels
            .iter()
            .map(|&[red, green, blue, _]| [red, green, blue])
            .collect();
        let found = format!(
            "{width} {} {:08x}",
            rgb.len() / width,
            crc32fast::hash(rgb.as_flattened())
        );
        assert_eq!(found, row[1..4].join(" "), "{}", row[0]);
        assert!(
            pcx::decode(&sandbox.read("b.pcx")).unwrap().to_rgb() == rgb,
            "{}",
            row[0]
        );
    }
}

#[test]
fn colours_survive_the_trip_exactly_however_many_there_are() {
    for width in [15, 255] {
        let sandbox = Sandbox::empty();
        sandbox.paint("a.png", width, 9, |x, y| [x as u8, y as u8, 201, 255]);
        sandbox.modex(&["convert", "a.png", "B.PCX"]);
        sandbox.modex(&["convert", "B.PCX", "c.png"]);
        assert!(sandbox.picture("c.png") == sandbox.picture("a.png"));
    }
}

#[test]
fn every_kind_of_png_is_read() {
    let (dark, light) = ([0x55; 3], [0xff; 3]);
    let kinds: [(ColorType, BitDepth, &[u8]); 6] = [
        (ColorType::Grayscale, BitDepth::Two, &[0b0111_0000]),
        (
            ColorType::Grayscale,
            BitDepth::Sixteen,
            &[0x55, 0x55, 0xff, 0xff],
        ),
        (
            ColorType::GrayscaleAlpha,
            BitDepth::Eight,
            &[0x55, 0xff, 0xff, 0xff],
        ),
        (
            ColorType::Rgb,
            BitDepth::Sixteen,
            &[[0x55; 6], [0xff; 6]].concat(),
        ),
        (ColorType::Indexed, BitDepth::One, &[0b1000_0000]),
        (ColorType::Indexed, BitDepth::Four, &[0x10]),
    ];
    for (colour_type, depth, samples) in kinds {
        let (sandbox, mut info) = (Sandbox::empty(), png::Info::with_size(2, 1));
        (info.color_type, info.bit_depth) = (colour_type, depth);
        info.palette = (colour_type == ColorType::Indexed).then(|| [light, dark].concat().into());
        sandbox.write_png("a.png", info, samples);
        sandbox.modex(&["convert", "a.png", "a.pcx"]);
        assert_eq!(
            pcx::decode(&sandbox.read("a.pcx")).unwrap().to_rgb(),
            [dark, light],
            "{colour_type:?}"
        );
        assert_eq!(
            indexed(&sandbox, "a.pcx").0[0],
            u8::from(colour_type == ColorType::Indexed)
        );
    }
}

#[test]
fn fitting_keeps_the_fixed_colours_and_colour_0_for_transparency() {
    let sandbox = Sandbox::empty();
    let pixel = |x, y| match (x, y) {
        (0, 0) => [9, 9, 9, 0],
        (1, 0) => vga(0, 0, 0),
        (2, 0) => vga(63, 63, 0),
        _ => vga(x, y, 20),
    };
    sandbox.paint("a.png", 64, 64, pixel);
    sandbox.modex(&["convert", "a.png", "a.pcx", "--fit"]);
    let (indices, palette) = indexed(&sandbox, "a.pcx");
    assert_eq!(
        (&palette[..32], &indices[..3]),
        (&FIXED_COLOURS[..], &[0, 7, 29][..])
    );
    for (at, &index) in indices.iter().enumerate().skip(3) {
        let (found, wanted) = (palette[usize::from(index)], pixel(at % 64, at / 64));
        assert!(
            (0..3).all(|i| found[i].abs_diff(wanted[i]) <= 21),
            "{found:?} for {wanted:?}"
        );
    }
    sandbox.paint("b.png", 1, 1, |_, _| vga(30, 30, 21));
    sandbox.modex(&["convert", "b.png", "b.pcx", "--palette", "a.pcx"]);
    assert_eq!(
        indexed(&sandbox, "b.pcx"),
        (vec![indices[30 * 64 + 30]], palette)
    );
}

#[test]
fn what_is_no_picture_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.png", &sandbox.read("src/title.png")[..100]);
    assert_says(
        &sandbox.refused(&["convert", "cut.png", "a.pcx"]),
        &["cut.png", "damaged"],
    );
    assert_says(
        &sandbox.refused(&["convert", "src/level.tmx", "a.pcx"]),
        &["level.tmx: not a PCX, GIF, LBM, BMP or PNG"],
    );
    assert_says(
        &sandbox.refused(&["convert", "src", "a.pcx"]),
        &["src: it is not a regular file"],
    );
    assert_says(
        &sandbox.refused(&["convert", "src/title.png", "a.gif"]),
        &["a.gif", ".pcx or .png"],
    );
    assert_eq!(sandbox.listing("").len(), 2);
}

#[test]
fn a_ripped_picture_builds_and_renders_as_it_was() {
    let sandbox = Sandbox::new();
    let (width, height) = (COLUMNS * 16, ROWS * 16);
    sandbox.paint("scene.png", width, height, |x, y| {
        tile_pixel((x / 16 * (y / 16)) % 3 * 16 + x % 16, y % 16)
    });
    sandbox.modex(&["rip", "scene.png", "-o", "src"]);
    assert_eq!(sandbox.picture("src/scene-tiles.png").0, 3 * 16);
    sandbox.replace("src/episode.toml", "level.tmx", "scene.tmx");
    sandbox.build();
    sandbox.modex(&["render", "data"]);
    assert!(sandbox.picture("render/scene.png") == sandbox.picture("scene.png"));
}

#[test]
fn a_ragged_picture_is_padded_to_whole_tiles() {
    let sandbox = Sandbox::empty();
    sandbox.paint("odd.png", 17, 3, |_, _| vga(1, 2, 3));
    assert_says(&sandbox.modex(&["rip", "odd.png"]), &["resize", "2x1"]);
    let (width, pixels) = sandbox.picture("odd-tiles/odd-tiles.png");
    assert_eq!((width, pixels[16], pixels[17][3]), (32, vga(1, 2, 3), 0));
}

#[test]
fn solidity_and_boxes_are_drawn_on_request() {
    let sandbox = Sandbox::new();
    sandbox.build();
    let (green, magenta) = (vga(21, 63, 0), vga(63, 0, 63));
    sandbox.modex(&["render", "data"]);
    assert_eq!(sandbox.picture("render/level.png").1[40], tile_pixel(40, 0));
    assert!(!sandbox.picture("render/sprites.png").1.contains(&magenta));
    sandbox.modex(&["render", "data", "--solidity", "--boxes"]);
    let (width, pixels) = sandbox.picture("render/level.png");
    assert_eq!(
        [8, 40, 15 * width + 40].map(|at| pixels[at]),
        [tile_pixel(8, 0), green, tile_pixel(40, 15)]
    );
    let outlines = sandbox
        .picture("render/sprites.png")
        .1
        .into_iter()
        .filter(|&pixel| pixel == magenta);
    assert_eq!(outlines.count(), 37 * 12);
}
