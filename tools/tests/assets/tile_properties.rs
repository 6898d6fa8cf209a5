//! Slopes, and tiles that can be climbed or that kill.

use crate::support::*;
use tommy_data::{Attributes, Level};

/// A project whose fourth tile has this property, and whose top row is these tiles.
fn with_property(name: &str, value: &str, row: &[u32]) -> Sandbox {
    let sandbox = Sandbox::new();
    let tile = format!("<tile id=\"3\">{}</tile></tileset>", property(name, value));
    sandbox.replace("src/tiles.tsx", "</tileset>", &tile);
    sandbox.map(&top_row("background", row));
    sandbox
}

fn shape(level: &Level, column: i32) -> String {
    match level.attributes_at(column, 0) {
        Attributes::SOLID => "solid".into(),
        other => other.slope().unwrap().to_string(),
    }
}

#[test]
fn a_slope_turns_with_its_tile_and_is_solid_where_it_is_no_floor() {
    let row = [0, FLIP_H, FLIP_V, FLIP_D, FLIP_D | FLIP_H].map(|flips| 4 | flips);
    for (slope, shapes) in [
        ("0 16", ["0 16", "16 0", "solid", "0 16", "16 0"]),
        (" 8, 16 ", ["8 16", "16 8", "solid", "solid", "solid"]),
    ] {
        let level = with_property("Slope", slope, &row).level();
        assert_eq!([0, 1, 2, 3, 4].map(|column| shape(&level, column)), shapes);
    }
}

#[test]
fn a_slope_that_the_game_lacks_is_refused() {
    for slope in ["true", "16", "0 0", "0 15", "0 32", "0 8 16", "-4 4"] {
        with_property("slope", slope, &[4]).assert_build_refused(&["tiles.tsx", slope, "\"0 16\""]);
    }
}

#[test]
fn each_property_changes_the_fingerprint_and_survives_unpacking() {
    let mut fingerprints = vec![with_property("climb", "false", &[4]).level().fingerprint()];
    for (name, value) in [
        ("slope", "0 8"),
        ("slope", "8 0"),
        ("climb", "true"),
        ("deadly", "true"),
    ] {
        let sandbox = with_property(name, value, &[4]);
        let data = sandbox.build();
        let fingerprint = data.levels[0].fingerprint();
        assert!(!fingerprints.contains(&fingerprint), "{name}");
        fingerprints.push(fingerprint);

        let copy = Sandbox::empty();
        for (name, bytes) in data.to_files() {
            copy.write(&format!("built/{name}"), bytes);
        }
        copy.modex(&["unpack", "built", "-o", "src"]);
        assert_eq!(
            copy.level().attributes_at(0, 0),
            data.levels[0].attributes_at(0, 0)
        );
    }
}

#[test]
fn moves_that_cannot_be_made_get_a_warning() {
    let sandbox = with_property("climb", "true", &[4]);
    let start = r#"<objectgroup><object id="1" type="start" x="32" y="100" width="16" height="38"/></objectgroup>"#;
    sandbox.map(&(top_row("background", &[1, 4]) + start));
    sandbox.append("src/episode.toml", "rules = \"rules.toml\"");
    sandbox.write(
        RULES,
        "[crouch]\nheight = 20\nmuzzle = { left = 0, right = 0, up = 0 }",
    );
    let parts = [
        "column 1, row 0",
        "`climb` does nothing",
        "line 1",
        "`crouch` does nothing",
    ];
    assert_says(&sandbox.build_messages(), &parts);
}
