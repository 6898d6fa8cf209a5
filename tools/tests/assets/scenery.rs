//! Backdrops, and the other scenery that a map's layers and properties ask for.

use crate::support::*;
use tommy_data::{Level, Water};

const BACKDROP: &str = r#"<property name="backdrop" type="bool" value="true"/>"#;

fn hills(x: usize, y: usize) -> Rgba {
    if y < 4 { [0; 4] } else { vga(x, 40, y) }
}

fn image_layer(attributes: &str, properties: &str) -> String {
    let inside = format!(r#"<image source="../hills.png"/><properties>{properties}</properties>"#);
    format!(r#"<imagelayer name="hills" {attributes}>{inside}</imagelayer>"#)
}

/// The small project, with this before its tiles. Its fourth tile has holes.
fn with(xml: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.paint("hills.png", 8, 8, hills);
    sandbox.map(&(xml.to_owned() + &top_row("background", &[1, 2, 3, 4])));
    sandbox
}

/// The starter episode, with a kind of water and one of lava.
fn starter_with(properties: &str, layers: &str) -> Sandbox {
    let sandbox = Sandbox::starter();
    sandbox.paint("src/hills.png", 8, 8, hills);
    sandbox.replace(
        MEADOW,
        "</properties>",
        &format!("{properties}</properties>"),
    );
    sandbox.replace(MEADOW, "<layer ", &format!("{layers}<layer "));
    sandbox.append(RULES, "[devices.pond]\nliquid = { speed = 1 }");
    sandbox.append(
        RULES,
        "[devices.magma]\nliquid = { speed = 1 }\nalways = { deadly = true }",
    );
    sandbox
}

fn colour(level: &Level, index: u8) -> Rgba {
    let [red, green, blue] = level.palette[usize::from(index)];
    [red, green, blue, 255]
}

#[test]
fn an_image_layer_changes_nothing_unless_it_asks_to_be_a_backdrop() {
    let sketched = with(&image_layer(r#"parallaxx="0.5" repeatx="1""#, ""));
    assert_says(&sketched.build_messages(), &["left out", "`backdrop`"]);
    assert!(sketched.level() == with("").level());
}

#[test]
fn a_backdrop_is_placed_as_tiled_shows_it_and_the_tiles_keep_their_holes() {
    let drift = r#"<property name="Drift X" type="float" value="-0.25"/>"#;
    let layer = image_layer(r#"offsety="30" parallaxx="0.5" repeatx="1""#, drift);
    let group = r#"<group name="sky" offsetx="7" parallaxx="0.5" parallaxy="0">"#;
    let sandbox = with(&format!(
        "{group}<properties>{BACKDROP}</properties>{layer}</group>"
    ));
    sandbox.replace(
        "src/level.tmx",
        "<map ",
        r##"<map parallaxoriginy="60" backgroundcolor="#410000" "##,
    );
    let level = sandbox.level();
    let [backdrop] = level.scenery.backdrops() else {
        panic!()
    };
    // Tiled adds (1 − factor) × (the middle of its view − the origin).
    assert_eq!(backdrop.offset, [7 + 120, 30 + 40]);
    assert_eq!((backdrop.parallax, backdrop.drift), ([250, 0], [-250, 0]));
    assert_eq!(backdrop.picture.unpack().pixel(3, 3), 0);
    assert_eq!(
        colour(&level, backdrop.picture.unpack().pixel(3, 5)),
        hills(3, 5)
    );
    let holed = &level.background.pictures[usize::from(level.map.background(3, 0))];
    assert!(holed.pixel(0, 0) == 0 && holed.pixel(9, 0) != 0);

    sandbox.modex(&["render", "data"]);
    let (width, pixels) = sandbox.picture("render/level.png");
    assert_eq!(pixels[48], vga(16, 0, 0));
    assert_eq!(pixels[75 * width + 127 + 3], hills(3, 5));
}

#[test]
fn a_backdrop_that_cannot_be_shown_is_refused_by_name() {
    let drift = |value| format!(r#"{BACKDROP}<property name="drift_y" value="{value}"/>"#);
    for (layers, cause) in [
        (image_layer(r#"parallaxx="1e30""#, BACKDROP), "from -4 to 4"),
        (
            image_layer(r#"repeaty="1""#, &drift("99")),
            "from -15 to 15",
        ),
        (image_layer("", &drift("1")), "repeat in y"),
        (image_layer("", &drift("NaN")), "must be a number"),
    ] {
        with(&layers).assert_build_refused(&["level.tmx", "\"hills\"", cause]);
    }
    let layer = image_layer("", BACKDROP);
    with(&layer.repeat(9)).assert_build_refused(&["9 backdrops", "the most is 8"]);
    let wide = with(&layer);
    wide.paint("hills.png", 1025, 1, hills);
    wide.assert_build_refused(&["\"hills\"", "1025x1", "1024x1024"]);
}

#[test]
fn a_property_that_is_no_colour_is_a_warning() {
    for name in ["darkness", "glow", "water", "lava", "copper"] {
        let sandbox = with(&property(name, "true"));
        assert_says(
            &sandbox.build_messages(),
            &["warning", name, "does nothing"],
        );
        assert!(sandbox.level() == with("").level());
    }
}

#[test]
fn in_the_dark_tiles_share_with_sprites_only_the_colours_that_glow() {
    let glow = r##"<property name="glow" value="#04cb04"/>"##;
    let dark = r##"<property name="darkness" type="color" value="#ff404060"/>"##;
    let sandbox = with(&format!("<properties>{glow}{dark}</properties>"));
    sandbox.paint("src/tiles.png", 64, 16, |x, _| vga(x % 3, 50, 1));
    let data = sandbox.build();
    let tile = &data.levels[0].background.pictures[0];
    let is_shared = |x: usize| tile.pixel(x, 0) == data.sprites[x].bitmap.pixel(0, 3);
    assert_eq!([0, 1, 2].map(is_shared), [false, true, false]);
    assert_eq!(colour(&data.levels[0], tile.pixel(2, 0)), vga(2, 50, 1));
}

#[test]
fn a_level_keeps_colours_for_the_liquids_that_are_placed_in_it() {
    let sandbox = starter_with("", "");
    assert_eq!(sandbox.level().scenery, Default::default());
    sandbox.place(r#"<object id="90" type="Pond" x="16" y="16" width="64" height="64"/>"#);
    let scenery = sandbox.level().scenery;
    let water = scenery.water.unwrap();
    assert!(water.tint == Water::USUAL_TINT && water.colours.len() >= 32 && scenery.lava.is_none());
    sandbox.place(r#"<object id="91" type="magma" x="96" y="16" width="64" height="64"/>"#);
    assert!(!sandbox.build_messages().contains("cycle"));
    let level = sandbox.level();
    assert!(
        level
            .extras
            .unwrap()
            .cycles
            .contains(&level.scenery.lava.unwrap())
    );
}

#[test]
fn scenery_survives_unpacking_and_is_in_no_fingerprint() {
    let properties = [
        ("darkness", "#303050"),
        ("glow", "#ffff00"),
        ("water", "#208060"),
        ("lava", "3 #820000 #c34100 #ffc341"),
        ("copper", "#ff0000 #00ff00"),
    ]
    .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    let drifting = format!(r#"{BACKDROP}<property name="drift_x" value="0.125"/>"#);
    let layers = image_layer(r#"parallaxx="0.3" parallaxy="0.07" repeatx="1""#, &drifting)
        + &image_layer(r#"offsetx="-9" parallaxy="1.5" repeaty="1""#, BACKDROP);
    let sandbox = starter_with(&properties.concat(), &layers);
    let level = sandbox.level();
    assert_eq!(
        level.fingerprint(),
        starter_with("", "").level().fingerprint()
    );
    sandbox.modex(&["unpack", "data", "-o", "again"]);
    sandbox.modex(&["build", "again", "-o", "copy"]);
    let copy = sandbox.load("copy").levels.remove(0);
    assert!(copy.scenery == level.scenery && copy.background == level.background);
    assert_eq!(copy.palette, level.palette);
}

#[test]
fn a_damaged_scenery_file_is_refused_by_name() {
    let sandbox = with(&image_layer("", BACKDROP));
    sandbox.build();
    sandbox.replace("data/scene1.toml", "colour = 255", "colour = 3");
    assert_says(
        &sandbox.refused(&["check", "data"]),
        &["scene1.toml", "below 32"],
    );
    sandbox.replace("data/scene1.toml", "colour = 3", "colour = 255");
    sandbox.write("data/sky1-1.pcx", "");
    assert_says(&sandbox.refused(&["check", "data"]), &["sky1-1.pcx"]);
}
