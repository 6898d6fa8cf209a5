//! Tiled itself saves the maps and draws the pictures to compare with.

use crate::support::*;
use std::path::Path;

fn tiled_tool(sandbox: &Sandbox, program: &str, arguments: &[&str]) {
    let output = sandbox.run(program, arguments);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

#[track_caller]
fn assert_drawn_alike(sandbox: &Sandbox, map: &str, rendered: &str) {
    tiled_tool(
        sandbox,
        "tmxrasterizer",
        &["--hide-layer", "objects", map, "tiled.png"],
    );
    assert!(
        sandbox.picture("tiled.png") == sandbox.picture(rendered),
        "{map}"
    );
}

/// Every tile in every flip, behind and in front.
fn flipped_layers() -> String {
    let flips = |row: usize| (row as u32 % 8) << 29;
    layer("background", |column, row| {
        (1 + column as u32 % 3) | flips(row)
    }) + &layer("foreground", |column, row| {
        if column % 5 == 0 {
            4 | flips(row / 2)
        } else {
            0
        }
    })
}

#[test]
#[ignore = "needs Tiled"]
fn maps_saved_by_tiled_in_each_format_build_alike_and_look_as_in_tiled() {
    let sandbox = Sandbox::new();
    sandbox.map(&flipped_layers());
    let expected = sandbox.level();
    sandbox.modex(&["render", "data"]);
    assert_drawn_alike(&sandbox, "src/level.tmx", "render/level.png");

    let base64 = |compression| format!(r#" encoding="base64" compression="{compression}""#);
    let plain = ["", r#" encoding="csv""#, r#" encoding="base64""#].map(String::from);
    for (format, variant) in [plain, ["zlib", "gzip", "zstd"].map(base64)]
        .concat()
        .iter()
        .flat_map(|format| [(format, 0), (format, 1)])
    {
        // Tiled saves every layer in the format of the last one that it read.
        let last = format!(r#"<layer width="{COLUMNS}" height="{ROWS}"><data{format}/></layer>"#);
        sandbox.map(&(flipped_layers() + &last));
        sandbox.replace(
            "src/level.tmx",
            "infinite=\"0\"",
            &format!("infinite=\"{variant}\""),
        );
        let export = [
            "--embed-tilesets",
            "--export-map",
            "tmx",
            "src/level.tmx",
            "src/level.tmx",
        ];
        tiled_tool(&sandbox, "tiled", &export[variant..]);
        assert_says(
            &sandbox.text("src/level.tmx"),
            &[&format!("<data{format}>"), ["<image", "<chunk"][variant]],
        );
        assert!(sandbox.level() == expected, "{format}, variant {variant}");
    }
}

fn check_unpacked(data: &Path) {
    let (sandbox, data) = (Sandbox::empty(), data.to_str().unwrap());
    sandbox.modex(&["unpack", data, "-o", "src"]);
    sandbox.modex(&["render", data]);
    let levels = sandbox.build().levels;
    for level in &levels {
        let map = format!("src/levels/{}.tmx", level.name);
        assert_drawn_alike(&sandbox, &map, &format!("render/{}.png", level.name));
        tiled_tool(&sandbox, "tiled", &["--export-map", "tmx", &map, &map]);
    }
    assert!(
        sandbox.build().levels == levels,
        "saving in Tiled changed a level"
    );
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_what_unpack_wrote_as_render_does() {
    check_unpacked(&Path::new(REFERENCE).join("data"));
    check_unpacked(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("../game/data/built-in/first-steps"),
    );
}

#[test]
#[ignore = "needs Tiled, and the 1994 disk in $MODEX_REFERENCE/tommy/disk-1994"]
fn tiled_draws_the_unpacked_third_party_disk_as_render_does() {
    check_unpacked(&test_support::outside_files("tommy/disk-1994/data"));
}

#[test]
#[ignore = "needs Tiled"]
fn the_new_episode_is_the_same_after_tiled_has_saved_it() {
    let sandbox = Sandbox::empty();
    sandbox.modex(&["new", "src"]);
    let (level, map) = (sandbox.level(), "src/levels/meadow.tmx");
    tiled_tool(&sandbox, "tiled", &["--export-map", "tmx", map, map]);
    assert!(sandbox.level() == level);
}

#[test]
#[ignore = "needs Tiled"]
fn what_tiled_exports_as_json_builds_as_the_xml_does() {
    let sandbox = Sandbox::starter();
    let expected = sandbox.level();
    let export = |arguments: &[&str]| tiled_tool(&sandbox, "tiled", arguments);
    sandbox.replace("src/episode.toml", "meadow.tmx", "meadow.tmj");
    export(&[
        "--embed-tilesets",
        "--export-map",
        "json",
        MEADOW,
        "src/levels/meadow.tmj",
    ]);
    assert!(sandbox.level() == expected, "with embedded tile sets");
    for set in ["tiles/meadow", "things/things"] {
        let [xml, json] = ["tsx", "tsj"].map(|extension| format!("{set}.{extension}"));
        export(&[
            "--export-tileset",
            "json",
            &format!("src/{xml}"),
            &format!("src/{json}"),
        ]);
        sandbox.replace(MEADOW, &xml, &json);
    }
    export(&["--export-map", "json", MEADOW, "src/levels/meadow.tmj"]);
    assert_says(
        &sandbox.text("src/levels/meadow.tmj"),
        &["meadow.tsj", "meadow-front.tsx"],
    );
    assert_eq!(sandbox.build_messages(), "");
    assert!(sandbox.level() == expected, "with tile sets of both kinds");
}
