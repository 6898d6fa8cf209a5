//! PCX files, written out by the format's own rules.

use vga_modex::pcx::{self, Error, Picture, Pixels};

const RED: [u8; 3] = [200, 0, 0];
const GREEN: [u8; 3] = [0, 150, 0];
const BLUE: [u8; 3] = [0, 0, 100];
const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];

/// A run-length coded version 5 file at (0, 0) whose header palette starts red, green, blue.
fn file([width, height]: [u16; 2], [bits, planes, line_bytes]: [u8; 3], body: &[u8]) -> Vec<u8> {
    let mut file = vec![0; 128];
    file[..4].copy_from_slice(&[10, 5, 1, bits]);
    file[8..12].copy_from_slice([width - 1, height - 1].map(u16::to_le_bytes).as_flattened());
    file[16..25].copy_from_slice([RED, GREEN, BLUE].as_flattened());
    (file[65], file[66], file[68]) = (planes, line_bytes, 1);
    [&file, body].concat()
}

fn with_palette(file: Vec<u8>) -> Vec<u8> {
    [file, vec![12], BLUE.to_vec(), vec![77; 765]].concat()
}

fn indices(file: &[u8]) -> Vec<u8> {
    match pcx::decode(file).unwrap().pixels {
        Pixels::Indexed { indices, .. } => indices,
        other => panic!("{other:?}"),
    }
}

fn colours(file: &[u8]) -> Vec<[u8; 3]> {
    pcx::decode(file).unwrap().to_rgb()
}

#[test]
fn packed_pixels_start_at_the_top_bit() {
    assert_eq!(indices(&file([3, 1], [1, 1, 1], &[0b1010_0000])), [1, 0, 1]);
    assert_eq!(indices(&file([3, 1], [2, 1, 1], &[0b1001_1100])), [2, 1, 3]);
    assert_eq!(indices(&file([3, 1], [4, 1, 2], &[0x1f, 0x90])), [1, 15, 9]);
}

#[test]
fn the_first_plane_is_the_lowest_bit() {
    assert_eq!(
        indices(&file([2, 1], [1, 4, 1], &[0x80, 0x40, 0x00, 0x80])),
        [9, 2]
    );
}

#[test]
fn three_or_four_planes_of_bytes_are_true_colour() {
    assert_eq!(
        colours(&file([2, 1], [8, 3, 2], &[1, 2, 3, 4, 5, 6])),
        [[1, 3, 5], [2, 4, 6]]
    );
    let with_alpha = pcx::decode(&file([1, 1], [8, 4, 1], &[1, 2, 3, 4])).unwrap();
    assert_eq!(with_alpha.pixels, Pixels::Rgba(vec![[1, 2, 3, 4]]));
}

#[test]
fn runs_may_cross_padding_and_lines() {
    let file = with_palette(file([3, 2], [8, 1, 4], &[1, 0xc5, 0xee, 2, 0]));
    assert_eq!(indices(&file), [1, 0xee, 0xee, 0xee, 0xee, 2]);
}

#[test]
fn an_uncoded_file_has_no_runs() {
    let mut file = with_palette(file([2, 1], [8, 1, 2], &[0xc5, 7]));
    file[2] = 0;
    assert_eq!(indices(&file), [0xc5, 7]);
}

#[test]
fn two_colours_come_from_the_header_unless_it_has_none() {
    let mut file = file([2, 1], [1, 1, 1], &[0x40]);
    assert_eq!(colours(&file), [RED, GREEN]);
    file[16..22].fill(0);
    assert_eq!(colours(&file), [BLACK, WHITE]);
}

/// One pixel of each colour, on a screen of 320x200, with the first 12 bytes of the palette given.
fn cga_file(bits: u8, palette: &[u8]) -> Vec<u8> {
    let pixels = if bits == 2 {
        0b00_01_10_11
    } else {
        0b0100_0000
    };
    let mut file = file([1 << bits, 1], [bits, 1, 2], &[pixels, 0]);
    file[12..16].copy_from_slice([320, 200].map(u16::to_le_bytes).as_flattened());
    file[16..28].fill(0);
    file[16..][..palette.len()].copy_from_slice(palette);
    file
}

fn hex_colours(file: &[u8]) -> Vec<u32> {
    let word = |[r, g, b]: [u8; 3]| u32::from_be_bytes([0, r, g, b]);
    colours(file).into_iter().map(word).collect()
}

#[test]
fn a_cga_colour_map_gives_a_background_and_one_of_the_sets() {
    assert_eq!(
        hex_colours(include_bytes!("cga-4.pcx")),
        [0x0000AA, 0x55FF55, 0xFF5555, 0xFFFF55]
    );
    for (background, select, expected) in [
        (0x00, 0x00, [0x000000, 0x00AA00, 0xAA0000, 0xAA5500]),
        (0x60, 0x40, [0xAA5500, 0x00AAAA, 0xAA00AA, 0xAAAAAA]),
        (0x80, 0x60, [0x555555, 0x55FFFF, 0xFF55FF, 0xFFFFFF]),
        (0xF0, 0x80, [0xFFFFFF, 0x00AAAA, 0xAA0000, 0xAAAAAA]),
        (0x00, 0xE0, [0x000000, 0x55FFFF, 0xFF5555, 0xFFFFFF]),
        // The low bits are ignored.
        (0x1F, 0x3F, [0x0000AA, 0x55FF55, 0xFF5555, 0xFFFF55]),
    ] {
        let file = cga_file(2, &[background, 0, 0, select]);
        assert_eq!(hex_colours(&file), expected, "{background:X} {select:X}");
    }
}

#[test]
fn a_two_colour_cga_picture_has_its_colour_on_black() {
    assert_eq!(hex_colours(&cga_file(1, &[0x10])), [0, 0x0000AA]);
    assert_eq!(
        hex_colours(&cga_file(1, &[0xF0, 0, 0, 0x60])),
        [0, 0xFFFFFF]
    );
}

/// The headers here and in the next test are those of pictures that say in words what colours
/// they have: `CGA_BW`, `CGA_RGBI` and `CGA_TST1`, among TwelveMonkeys' test files.
#[test]
fn an_old_two_colour_picture_may_fill_the_whole_byte() {
    let mut file = cga_file(1, &[0xFF]);
    file[12..14].copy_from_slice(&640u16.to_le_bytes());
    file[68] = 0;
    assert_eq!(hex_colours(&file), [0, 0xFFFFFF]);
}

#[test]
fn a_later_paintbrush_names_the_set_by_its_first_colour() {
    assert_eq!(
        hex_colours(&cga_file(2, &[0x13, 0x13, 0x13, 0xA4, 0xFF, 0x67])),
        [0x0000AA, 0x55FF55, 0xFF5555, 0xFFFF55]
    );
    assert_eq!(
        hex_colours(&cga_file(2, &[0x3E, 0x3E, 0x3E, 0xF0, 0, 0])),
        [0x00AAAA, 0x00AAAA, 0xAA00AA, 0xAAAAAA]
    );
}

#[test]
fn a_cga_picture_need_not_use_all_of_its_colours() {
    let mut file = cga_file(2, &[0x13, 0x13, 0x13, 0xA4, 0xFF, 0x67]);
    file[128] = 0b00_11_11_00;
    assert_eq!(hex_colours(&file), [0x0000AA, 0xFFFF55, 0xFFFF55, 0x0000AA]);
}

#[test]
fn four_colours_without_a_palette_are_those_that_a_cga_starts_with() {
    let mut file = cga_file(2, &[]);
    file[1] = 3;
    assert_eq!(hex_colours(&file), [0, 0x55FFFF, 0xFF55FF, 0xFFFFFF]);
}

#[test]
fn rgb_palettes_that_resemble_a_cga_colour_map_are_kept() {
    for palette in [
        [[16, 0, 0], [32, 0, 0], [48, 0, 0], [64, 0, 0]],
        [RED, GREEN, BLACK, WHITE],
        [BLACK, [128, 0, 0], BLUE, BLACK],
    ] {
        assert_eq!(colours(&cga_file(2, palette.as_flattened())), palette);
    }
    let mut three_colours = cga_file(2, [RED, GREEN].as_flattened());
    three_colours[128] = 0b00_01_10_10;
    assert_eq!(colours(&three_colours), [RED, GREEN, BLACK, BLACK]);

    let maroon = [128, 0, 0];
    let on_black = cga_file(1, [BLACK, maroon].as_flattened());
    assert_eq!(colours(&on_black), [BLACK, maroon]);
    for resolution in [[72, 0, 72, 0], [2, 0, 1, 0], [0; 4]] {
        let mut not_from_a_cga = cga_file(1, &maroon);
        not_from_a_cga[12..16].copy_from_slice(&resolution);
        assert_eq!(colours(&not_from_a_cga), [maroon, BLACK]);
    }
    assert_eq!(colours(&cga_file(1, &[255])), [[255, 0, 0], BLACK]);
}

#[test]
fn version_3_has_the_colours_of_the_ega() {
    let mut file = file([2, 1], [4, 1, 1], &[0x69]);
    file[1] = 3;
    assert_eq!(colours(&file), [[0xaa, 0x55, 0], [0x55, 0x55, 0xff]]);
}

#[test]
fn the_palette_is_found_before_a_transfer_s_padding() {
    let padded = [with_palette(file([1, 1], [8, 1, 1], &[0])), vec![0x1a; 90]].concat();
    assert_eq!(colours(&padded), [BLUE]);
}

#[test]
fn only_a_grey_picture_may_lack_its_palette() {
    let mut file = file([1, 1], [8, 1, 1], &[9]);
    assert_eq!(pcx::decode(&file), Err(Error::NoPalette));
    file[68] = 2;
    assert_eq!(colours(&file), [[9; 3]]);
}

#[test]
fn faulty_files_are_told_apart() {
    let error = |file: &[u8]| pcx::decode(file).unwrap_err();
    assert_eq!(error(b"GIF89a"), Error::NotPcx);
    assert_eq!(
        error(&file([4, 4], [8, 1, 4], &[1, 2, 3])),
        Error::Truncated
    );
    assert_eq!(error(&file([4, 4], [8, 1, 3], &[])), Error::Size);
    assert_eq!(
        error(&file([4, 4], [8, 2, 4], &[])),
        Error::Depth { planes: 2, bits: 8 }
    );
    assert_eq!(
        error(&file([60000, 60000], [8, 3, 4], &[])),
        Error::TooLarge(60000, 60000)
    );
}

#[test]
fn written_runs_end_with_their_line() {
    let pixels = Pixels::Indexed {
        indices: vec![5; 8],
        palette: vec![BLACK; 6],
    };
    let file = pcx::encode(&Picture {
        width: 4,
        height: 2,
        origin: (0, 0),
        pixels,
    })
    .unwrap();
    assert_eq!(file[128..133], [0xc4, 5, 0xc4, 5, 12]);
}

#[test]
fn a_picture_whose_pixels_do_not_fill_it_is_not_written() {
    let picture = Picture {
        width: 2,
        height: 2,
        origin: (0, 0),
        pixels: Pixels::Rgb(vec![RED]),
    };
    assert_eq!(pcx::encode(&picture), Err(Error::Size));
}

fn random_picture(random: &mut fastrand::Rng) -> Picture {
    let (width, height, kind) = (random.u16(1..90), random.u16(1..6), random.u8(..3));
    let (count, origin) = (
        usize::from(width * height),
        (random.u16(..99), random.u16(..99)),
    );
    let mut sample = || random.choice([0, 0, 0, 0, 191, 192, 255]).unwrap();
    let pixels = match kind {
        0 => Pixels::Indexed {
            indices: (0..count).map(|_| sample()).collect(),
            palette: (0..=255).map(|index| [index, sample(), 3]).collect(),
        },
        1 => Pixels::Rgb((0..count).map(|_| [sample(), sample(), 0]).collect()),
        _ => Pixels::Rgba((0..count).map(|_| [sample(), 1, 2, sample()]).collect()),
    };
    Picture {
        width,
        height,
        origin,
        pixels,
    }
}

#[test]
fn pictures_come_back_as_written_and_damage_never_panics() {
    let rounds = test_support::fuzz_rounds(2000);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..rounds {
        let picture = random_picture(&mut random);
        let mut file = pcx::encode(&picture).unwrap();
        assert_eq!(pcx::decode(&file).unwrap(), picture);
        assert!(pcx::decode(&file[..random.usize(..file.len() - 2)]).is_err());
        for _ in 0..3 {
            let at = random
                .choice([1, 2, 3, 4, 8, 9, 10, 65, 66, 68, 128, 129])
                .unwrap();
            file[at] = random.choice([0, 1, 2, 3, 4, 8, 200, 255]).unwrap();
        }
        if let Ok(damaged) = pcx::decode(&file) {
            assert_eq!(
                damaged.to_rgb().len(),
                usize::from(damaged.width) * usize::from(damaged.height)
            );
        }
    }
}
