//! The manifest and its sprite sheets.

use crate::support::*;

#[test]
fn frames_sizes_and_bounding_widths_pick_from_a_grid_of_cells() {
    let sandbox = Sandbox::new();
    sandbox.paint("src/Grid.png", 8, 8, |x, y| {
        if x == 5 {
            vga(63, 0, 63)
        } else {
            vga(x, y, 20)
        }
    });
    let entry = r##"sheet = "Grid.png", cell = [4, 4], frames = [3, 0], sizes = [[2, 3], [4, 4]], bounding_width = 9, transparent = "#ff00ff""##;
    sandbox.write(
        "src/episode.toml",
        format!("{MANIFEST}strips = [{{ {entry} }}]"),
    );
    let data = sandbox.build();
    let sprite = &data.strip("grid").unwrap()[0];
    assert_eq!(
        (
            sprite.bitmap.width(),
            sprite.bitmap.height(),
            sprite.bounding_width
        ),
        (2, 3, 9)
    );
    assert_eq!(
        data.levels[0].palette[usize::from(sprite.bitmap.pixel(0, 0))],
        vga(4, 5, 20)[..3]
    );
    assert_eq!(sprite.bitmap.pixel(1, 0), 0);
}

#[test]
fn a_faulty_manifest_is_refused_with_the_place() {
    let cases: [(&str, &str, &[&str]); 9] = [
        ("title.png", "", &["episode.toml", "`title` has an empty"]),
        ("title =", "titel =", &["episode.toml: line 2", "titel"]),
        ("[\"level.tmx\"]", "[]", &["episode.toml", "0 maps"]),
        ("[4, 4]", "[5, 4]", &["sprites.png", "148x4", "5x4"]),
        ("[4, 4]", "[0, 4]", &["sprites.png", "0x4"]),
        (
            "[4, 4]",
            "[4, 4], frames = 36",
            &["episode.toml", "36 sprites"],
        ),
        (
            "[4, 4]",
            "[4, 4], frames = [37]",
            &["sprites.png", "cell 37"],
        ),
        (
            "[4, 4]",
            "[4, 4], sizes = [[1, 1]]",
            &["sprites.png", "`sizes` has 1"],
        ),
        ("slide.png", "title.png", &["title.png", "320x44"]),
    ];
    for (old, new, parts) in cases {
        let sandbox = Sandbox::new();
        sandbox.replace("src/episode.toml", old, new);
        sandbox.assert_build_refused(parts);
    }
}

#[test]
fn every_faulty_source_is_named_in_one_run() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "src/episode.toml",
        format!("{MANIFEST}audio = \"sound\"\nrules = \"mine.toml\""),
    );
    for file in [
        "tiles.png",
        "sprites.png",
        "title.png",
        "sound/Tune.SONG",
        "mine.toml",
    ] {
        sandbox.write(&format!("src/{file}"), "nonsense");
    }
    sandbox.assert_build_refused(&[
        "5 problems",
        "tiles.png",
        "sprites.png",
        "title.png",
        "Tune.SONG: line 1",
        "mine.toml: line 1",
    ]);
}

#[test]
fn text_saved_on_windows_builds_the_same() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "src/episode.toml",
        format!("{MANIFEST}rules = \"rules.toml\"\nending_text = '''\na\nb'''"),
    );
    sandbox.write("src/rules.toml", "# As in 1994.\nversion = 1\n");
    sandbox.build();
    for file in [
        "src/episode.toml",
        "src/level.tmx",
        "src/tiles.tsx",
        "src/rules.toml",
    ] {
        sandbox.write(
            file,
            format!("\u{feff}{}", sandbox.text(file).replace('\n', "\r\n")),
        );
    }
    sandbox.modex(&["build", "src/episode.toml", "-o", "again"]);
    assert!(sandbox.listing("again") == sandbox.listing("data"));
}
