//! GIF, LBM, BMP and PNG files: some written out by their formats' rules, and some by ImageMagick.

#[cfg(feature = "formats")]
use vga_modex::picture;
use vga_modex::picture::{Art, Error};
use vga_modex::vga::Rgb;

const COLOURS: [[u8; 3]; 4] = [[0, 0, 0], [252, 0, 0], [0, 128, 0], [0, 0, 64]];

fn lbm(
    kind: &[u8],
    [width, height, planes, masking, compression]: [u8; 5],
    body: &[u8],
) -> Vec<u8> {
    let chunk = |name: &[u8], bytes: &[u8]| {
        let length = (bytes.len() as u32).to_be_bytes();
        [name, &length, bytes, &[0][..bytes.len() % 2]].concat()
    };
    let mut header = vec![
        0,
        width,
        0,
        height,
        0,
        0,
        0,
        0,
        planes,
        masking,
        compression,
    ];
    header.resize(20, 0);
    let chunks = [
        kind.to_vec(),
        chunk(b"BMHD", &header),
        chunk(b"ANNO", b"odd"),
        chunk(b"CMAP", COLOURS.as_flattened()),
        chunk(b"BODY", body),
    ];
    chunk(b"FORM", &chunks.concat())
}

fn bmp(width: i32, height: i32, bits: i32, compression: i32, data: &[u8]) -> Vec<u8> {
    let fields = [
        0,
        0,
        70,
        40,
        width,
        height,
        1 | bits << 16,
        compression,
        0,
        0,
        0,
        4,
        0,
    ];
    let palette = COLOURS.map(|[red, green, blue]| [blue, green, red, 0]);
    [
        b"BM",
        fields.map(i32::to_le_bytes).as_flattened(),
        palette.as_flattened(),
        data,
    ]
    .concat()
}

/// Each is 3×2, of the colours 1 2 3 and 0 0 1.
fn indexed_files() -> Vec<Vec<u8>> {
    vec![
        lbm(b"PBM ", [3, 2, 8, 0, 0], &[1, 2, 3, 9, 0, 0, 1, 9]),
        lbm(
            b"PBM ",
            [3, 2, 8, 0, 1],
            &[3, 1, 2, 3, 9, 0x80, 0xFF, 0, 1, 1, 9],
        ),
        lbm(b"ILBM", [3, 2, 2, 0, 0], &[0xA0, 0, 0x60, 0, 0x20, 0, 0, 0]),
        lbm(
            b"ILBM",
            [3, 2, 2, 1, 0],
            &[0xA0, 0, 0x60, 0, 9, 9, 0x20, 0, 0, 0, 9, 9],
        ),
        bmp(3, 2, 8, 0, &[0, 0, 1, 9, 1, 2, 3]),
        bmp(3, -2, 4, 0, &[0x12, 0x39, 9, 9, 0x00, 0x19, 9, 9]),
        bmp(
            3,
            2,
            8,
            1,
            &[0, 2, 2, 0, 1, 1, 0, 0, 0, 3, 1, 2, 3, 9, 0, 1],
        ),
        bmp(
            3,
            2,
            4,
            2,
            &[1, 0x00, 2, 0x01, 0, 0, 2, 0x12, 1, 0x39, 0, 1],
        ),
    ]
}

#[test]
fn lbm_and_bmp_files_keep_their_colour_numbers() {
    for (number, file) in indexed_files().iter().enumerate() {
        let art = Art::decode(file).unwrap();
        assert_eq!(art.bitmap.pixels(), [1, 2, 3, 0, 0, 1], "file {number}");
        assert_eq!(
            (art.bitmap.width(), art.palette),
            (3, COLOURS.map(Rgb::from_8bit).to_vec())
        );
    }
}

#[test]
fn only_a_brush_has_a_transparent_colour() {
    let mut file = lbm(b"PBM ", [3, 1, 8, 2, 0], &[0, 2, 3, 9]);
    // The low byte of the header's transparent colour.
    file[33] = 3;
    assert_eq!(Art::decode(&file).unwrap().bitmap.pixels(), [0, 2, 3]);
    file.extend(b"GRAB\0\0\0\0");
    assert_eq!(Art::decode(&file).unwrap().bitmap.pixels(), [3, 2, 0]);
}

#[cfg(feature = "formats")]
#[test]
fn a_gif_is_read_interlaced_or_not_and_placed_on_its_screen() {
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..300 {
        let (width, height) = (random.usize(1..40), random.usize(1..40));
        let bitmap = picture::Bitmap::from_fn(width, height, |_, _| random.u8(..40).min(3));
        let rows = Vec::from_iter(bitmap.rows());
        let mut order = Vec::from_iter(0..height);
        let is_interlaced = round % 4 > 0;
        if is_interlaced {
            order.sort_by_key(|y| std::cmp::Reverse(y.trailing_zeros().min(3)));
        }
        let mut file = picture::gif::encode(picture::Picture {
            width: width as u16,
            height: height as u16,
            origin: (2, 1),
            pixels: picture::Pixels::Indexed {
                indices: order.iter().flat_map(|&y| rows[y]).copied().collect(),
                palette: COLOURS.to_vec(),
            },
        })
        .unwrap();
        let descriptor = file
            .windows(5)
            .position(|it| it == [b',', 2, 0, 1, 0])
            .unwrap();
        file[descriptor + 9] |= u8::from(is_interlaced) << 6;
        let screen = Art::decode(&file).unwrap().bitmap;
        assert_eq!(screen.crop(2, 1, width, height), bitmap, "round {round}");
    }
}

#[test]
fn true_colour_is_numbered_from_1_until_the_palette_is_full() {
    let art = Art::decode(&bmp(3, 1, 24, 0, &[0, 0, 0, 0, 0, 252, 1, 1, 1])).unwrap();
    assert_eq!(art.bitmap.pixels(), [1, 2, 1]);
    assert_eq!(art.palette[2], Rgb([63, 0, 0]));
    let fitted = art.fitted_to(&[Rgb([0; 3]), Rgb([50, 9, 9]), Rgb([9; 3])]);
    assert_eq!(fitted.pixels(), [2, 1, 2]);

    let ramp = |count: i32| {
        let pixels = (0..count).flat_map(|it| [(it % 64 * 4) as u8, (it / 64 * 4) as u8, 0, 0]);
        Art::decode(&bmp(count, 1, 32, 0, &Vec::from_iter(pixels)))
    };
    assert_eq!(ramp(256).unwrap().palette[0], Rgb([0, 3, 63]));
    assert_eq!(ramp(257), Err(Error::TooManyColours));
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    let message = |file: Vec<u8>| {
        vga_modex::host::Asset::new("A.PIC", file)
            .art()
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        message(b"hello".to_vec()),
        "A.PIC: not a PCX, GIF, LBM, BMP or PNG picture"
    );
    assert_eq!(
        message(bmp(3, 2, 8, 0, &[0; 6])),
        "A.PIC: a damaged BMP file (it is cut short)"
    );
    assert_eq!(
        message(lbm(b"PBM ", [3, 2, 8, 0, 1], &[9])),
        "A.PIC: a damaged LBM file (it is cut short)"
    );
    assert!(message(bmp(50_000, i32::MIN, 8, 1, &[0, 1])).contains("more than the limit"));
}

#[cfg(feature = "files")]
#[test]
fn a_file_is_found_in_any_letter_case() {
    use vga_modex::host::Asset;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("SHIP.LBM"), &indexed_files()[0]).unwrap();
    let ship = Asset::read(folder.path().join("ship.lbm")).unwrap();
    assert_eq!(ship.art().unwrap().bitmap.width(), 3);
    let error = Asset::read(folder.path().join("boat.lbm")).unwrap_err();
    assert!(error.to_string().contains("boat.lbm: "));
}

#[test]
fn damaged_files_give_a_whole_picture_or_an_error() {
    let mut files = indexed_files();
    files.extend([
        bmp(1, 2, 16, 3, &[7; 8]),
        lbm(b"ILBM", [1, 1, 24, 0, 1], &[0xD1, 0xFF]),
    ]);
    #[cfg(feature = "formats")]
    files.extend([
        picture::gif::encode(picture::decode(&files[0]).unwrap().picture).unwrap(),
        include_bytes!("../../../tools/starter-game/assets/sprites.png").to_vec(),
    ]);
    let (mut random, mut decoded) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..test_support::fuzz_rounds(6000_usize) {
        let mut file = files[round % files.len()].clone();
        for _ in 0..random.u8(1..4) {
            let at = random.usize(..file.len());
            file[at] = [0, 1, 0x80, 0xFF, random.u8(..)][random.usize(..5)];
        }
        file.truncate(random.usize(..4 * file.len()));
        if let Ok(art) = Art::decode(&file) {
            assert!(!art.fitted_to(&art.palette).pixels().is_empty() && art.palette.len() <= 256);
            decoded += 1;
        }
    }
    assert!(decoded > 0);
}

#[cfg(feature = "formats")]
#[test]
#[ignore = "needs ImageMagick"]
fn every_kind_that_imagemagick_writes_has_its_colours() {
    use test_support::output_of;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture").display().to_string();
    for options in [
        "-colors 200 -compress none bmp3",
        "-colors 200 -compress rle bmp3",
        "-colors 13 bmp3",
        "-monochrome bmp3",
        "-colors 200 bmp2",
        "-type truecolor bmp2",
        "-type truecolor bmp",
        "-alpha set bmp",
        "-colors 200 gif",
        "-colors 13 -interlace line gif87",
        "-colors 13 -interlace line png",
        "-colorspace gray png",
        "-depth 8 png48",
    ] {
        output_of(&format!("convert rose: -resize 67x45! {options}:{path}"));
        let expected = output_of(&format!("convert {path} -depth 8 rgb:-"));
        let found = picture::decode(&std::fs::read(&path).unwrap())
            .unwrap()
            .picture;
        assert!(found.to_rgb().as_flattened() == expected, "{options}");
    }
    for format in ["gif", "png8", "png32", "bmp"] {
        output_of(&format!(
            "convert xc:black xc:red xc:none xc:black +append {format}:{path}"
        ));
        let Art { bitmap, palette } = Art::decode(&std::fs::read(&path).unwrap()).unwrap();
        let shown = |&it: &u8| (it != 0).then(|| palette[usize::from(it)].0[0]);
        let reds = Vec::from_iter(bitmap.pixels().iter().map(shown));
        assert_eq!(reds, [Some(0), Some(63), None, Some(0)], "{format}");
    }
}
