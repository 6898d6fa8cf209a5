//! Palette files, in each form that paint programs save.

use crate::support::*;

/// 256 different colours, in the DAC's 6 bits.
fn levels() -> Vec<[usize; 3]> {
    (0..256)
        .map(|index| [index % 64, 9 + index / 64 * 11, 30])
        .collect()
}

fn colours() -> Vec<Rgba> {
    levels()
        .into_iter()
        .map(|[red, green, blue]| vga(red, green, blue))
        .collect()
}

fn lines(colours: &[Rgba], end: &str) -> String {
    colours
        .iter()
        .map(|[r, g, b, _]| format!("{r:3} {g:3} {b:3}{end}"))
        .collect()
}

/// The colour that a picture of nearly `colour` gets from the palette in `name`.
fn fitted(sandbox: &Sandbox, name: &str, [red, green, blue, alpha]: Rgba) -> Rgba {
    sandbox.paint("in.png", 1, 1, |_, _| [red, green + 4, blue, alpha]);
    sandbox.modex(&["convert", "in.png", "out.png", "--force", "--palette", name]);
    sandbox.picture("out.png").1[0]
}

#[test]
fn every_kind_of_palette_file_gives_the_same_colours_at_the_same_indices() {
    let colours = colours();
    let entries: Vec<_> = colours
        .iter()
        .flat_map(|&[r, g, b, _]| [r, g, b, 0])
        .collect();
    let riff = [
        &b"RIFF\x1a\x04\0\0PAL note\x01\0\0\0x\0data\x04\x04\0\0\0\x03\0\x01"[..],
        &entries,
    ]
    .concat();
    let gimp = format!(
        "\u{feff}GIMP Palette\nName: Dusk\nColumns: 16\n# by me\n\n{}",
        lines(&colours, "\tSky #2\n")
    );
    let files: [(&str, Vec<u8>); 5] = [
        ("a.gpl", gimp.into()),
        (
            "jasc.PAL",
            format!("JASC-PAL\r\n0100\r\n256\r\n{}", lines(&colours, "\r\n")).into(),
        ),
        ("riff.pal", riff),
        (
            "six.pal",
            levels()
                .concat()
                .into_iter()
                .map(|level| level as u8)
                .collect(),
        ),
        (
            "eight.pal",
            colours
                .iter()
                .flat_map(|colour| colour[..3].to_vec())
                .collect(),
        ),
    ];
    let sandbox = Sandbox::empty();
    for (name, bytes) in files {
        sandbox.write(name, bytes);
        assert_eq!(fitted(&sandbox, name, colours[200]), colours[200], "{name}");
        let png = png::Decoder::new(std::io::Cursor::new(sandbox.read("out.png")))
            .read_info()
            .unwrap();
        let written = png.info().palette.as_ref().unwrap().chunks(3);
        assert!(
            written
                .skip(32)
                .eq(colours[32..].iter().map(|colour| &colour[..3])),
            "{name}"
        );
    }
}

#[test]
fn a_short_palette_is_not_hidden_by_the_fixed_colours() {
    let (sandbox, colours) = (Sandbox::empty(), [vga(50, 20, 33), vga(5, 40, 33)]);
    sandbox.write(
        "two.gpl",
        format!("GIMP Palette\n{}", lines(&colours, "\n")),
    );
    assert_eq!(
        colours.map(|colour| fitted(&sandbox, "two.gpl", colour)),
        colours
    );
}

#[test]
fn a_faulty_palette_is_refused_with_its_place() {
    let sandbox = Sandbox::empty();
    sandbox.paint("in.png", 1, 1, |_, _| vga(1, 2, 3));
    for (text, cause) in [
        (
            "GIMP Palette\n1 2 3\n1 256 3",
            "line 3: expected red, green and blue",
        ),
        ("GIMP Palette\n", "it has 0 colours"),
        (
            &format!("GIMP Palette\n{}", "1 2 3\n".repeat(257)),
            "it has 257 colours",
        ),
        (
            "JASC-PAL\n0100\n3\n1 2 3\n",
            "line 3: it says 3 colours, but 1 follow",
        ),
        (
            "RIFF\0\0\0\0PAL data\0\0\0\0\0\x03\x09\0abcd",
            "the file is cut short",
        ),
        ("RIFF\0\0\0\0WAVE", "a RIFF file, but not a palette"),
        ("1 2 3", "not a GIMP, JASC or RIFF palette"),
    ] {
        sandbox.write("bad.pal", text);
        let message = sandbox.refused(&["convert", "in.png", "out.png", "--palette", "bad.pal"]);
        assert_says(&message, &[&format!("bad.pal: {cause}")]);
    }
}

#[test]
fn a_cga_picture_takes_its_colours_from_the_header_s_background_and_palette_number() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "cga.pcx",
        include_bytes!("../../../vga-modex/tests/pictures/cga-4.pcx"),
    );
    sandbox.modex(&["convert", "cga.pcx", "cga.png"]);
    let expected = [
        vga(0, 0, 42),
        vga(21, 63, 21),
        vga(63, 21, 21),
        vga(63, 63, 21),
    ];
    assert_eq!(sandbox.picture("cga.png").1, expected);
}

#[test]
fn colours_that_a_given_palette_lacks_are_counted() {
    let sandbox = Sandbox::empty();
    sandbox.write("a.gpl", "GIMP Palette\n10 200 30\n");
    sandbox.paint("a.png", 3, 1, |x, _| vga(20 + x, 7, 33));
    let note = sandbox.modex(&["convert", "--palette", "a.gpl", "a.png", "b.png"]);
    assert_says(&note, &["a.png: the palette lacks 3 colours; the nearest"]);
}
