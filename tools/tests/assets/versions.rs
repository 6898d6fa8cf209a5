//! Sources of version 1, whose maps may use the names of later properties for notes of their own.

use crate::support::*;

fn properties(all: &[(&str, &str)]) -> String {
    let each = all.iter().map(|(name, value)| property(name, value));
    String::from_iter(each).replace("</properties><properties>", "")
}

#[test]
fn later_properties_change_nothing_in_version_1_whatever_their_values() {
    let sandbox = Sandbox::starter();
    sandbox.replace("src/episode.toml", "version = 2\n", "");
    let coin = r#"<object id="50" type="coin" x="64" y="200" width="16" height="16">"#;
    sandbox.place(&format!("{coin}</object>"));
    let layer = r#"<imagelayer name="sketch"><image source="../tiles/meadow.png"/>"#;
    sandbox.replace(MEADOW, "</map>", &format!("{layer}</imagelayer></map>"));
    sandbox.build();
    let plain = sandbox.listing("data");

    let of_object = properties(&[
        ("when", "at night?"),
        ("Sends", "gate"),
        ("path", "C:/art"),
        ("phase", "two"),
        ("stays", "always"),
        ("difficulty", "hard"),
    ]);
    sandbox.replace(MEADOW, coin, &format!("{coin}{of_object}"));
    let of_layer = properties(&[("backdrop", "true"), ("Drift X", "1"), ("drift-y", "no")]);
    sandbox.replace(MEADOW, layer, &format!("{layer}{of_layer}"));
    for name in ["darkness", "torchlight", "glow", "water", "lava", "copper"] {
        let own = format!(r##"<properties><property name="{name}" value="#203040"/>"##);
        sandbox.replace(MEADOW, "<properties>", &own);
    }
    for (name, value) in [("slope", "steep"), ("climb", "true"), ("deadly", "true")] {
        let own = format!(r#"<properties><property name="{name}" value="{value}"/>"#);
        let text = sandbox.text("src/tiles/meadow.tsx");
        let (head, tiles) = text.split_at(text.find("<tile ").unwrap());
        let tiles = tiles.replace("<properties>", &own);
        sandbox.write("src/tiles/meadow.tsx", format!("{head}{tiles}"));
    }
    assert_says(
        &sandbox.build_messages(),
        &[
            "meadow.tmx",
            "`when`",
            "meadow.tsx",
            "`slope`",
            "`version = 2`",
        ],
    );
    assert!(sandbox.listing("data") == plain);
}

#[test]
fn a_version_that_is_yet_to_come_is_refused() {
    let sandbox = Sandbox::starter();
    sandbox.replace("src/episode.toml", "version = 2", "version = 3");
    sandbox.assert_build_refused(&["episode.toml", "line", "version 3"]);
}
