//! The world map, the story, and episodes of many levels.

use crate::support::*;
use tommy_data::Juncture;

const MANIFEST: &str = "src/episode.toml";

/// The starter, with a map and two pages. The status screen's pieces serve as a low picture.
fn with_map_and_story() -> Sandbox {
    let sandbox = Sandbox::starter();
    let text = r#"
[map]
picture = "screens/title.png"
music = "Title"
walker = "hopper"
stops = [{ at = [20, 90] }, { at = [80, 90], via = [[50, 40]] }]

[[story]]
after = "Meadow"
picture = "screens/slide.png"
text = """One "line".\n\nAnother."""

[[story]]
before = "levels/meadow.tmx"
picture = "screens/slide.png"
music = "tomb"
text = "First."
"#;
    sandbox.append(MANIFEST, text);
    sandbox
}

#[test]
fn a_map_and_a_story_are_built_and_come_back_unpacked() {
    let sandbox = with_map_and_story();
    let built = sandbox.build().extras;
    let junctures = Vec::from_iter(built.story.iter().map(|page| page.juncture));
    assert_eq!(junctures, [Juncture::after(0), Juncture::before(0)]);
    assert_eq!(built.map.as_ref().unwrap().stops[1].via, [[50, 40]]);
    sandbox.modex(&["unpack", "data", "-o", "again"]);
    sandbox.modex(&["build", "again", "-o", "rebuilt"]);
    let rebuilt = sandbox.load("rebuilt").extras;
    assert!(rebuilt.map == built.map && rebuilt.story == built.story);
}

#[test]
fn their_faults_are_told_of_the_manifest() {
    let stops = "{ at = [20, 90] }, { at = [80, 90], via = [[50, 40]] }";
    for (old, new, words) in [
        (stops, "", "a stop for each"),
        ("[50, 40]", "[50, 164]", "stop 2"),
        ("[20, 90]", "[-2147483648, 90]", "stop 1"),
        ("\"Title\"", "\"titel\"", "did you mean \"title\""),
        (
            "walker = \"hopper\"",
            "walker = \"hoper\"",
            "did you mean \"hopper\"",
        ),
        ("after = \"Meadow\"", "", "`before` or `after`"),
        (
            "slide.png\"\nmusic",
            "title.png\"\nmusic",
            "story page 2: its picture is 200",
        ),
        ("First.", &"x".repeat(2001), "longer than"),
    ] {
        let sandbox = with_map_and_story();
        sandbox.replace(MANIFEST, old, new);
        assert_says(
            &sandbox.refused(&["build", "src", "-o", "data"]),
            &["episode.toml", words],
        );
    }
}

#[test]
fn a_page_of_no_level_is_warned_of() {
    let sandbox = with_map_and_story();
    sandbox.replace(MANIFEST, "\"Meadow\"", "\"medow\"");
    assert_says(
        &sandbox.build_messages(),
        &["warning", "story page 1", "did you mean \"meadow\""],
    );
}

#[test]
fn an_episode_has_up_to_99_levels() {
    let (sandbox, level) = (Sandbox::starter(), "\"levels/meadow.tmx\",");
    sandbox.replace(MANIFEST, level, &level.repeat(99));
    assert_eq!(sandbox.build().levels.len(), 99);
    sandbox.replace(MANIFEST, "levels = [", &format!("levels = [{level}"));
    assert_says(
        &sandbox.refused(&["build", "src", "-o", "data"]),
        &["100 maps", "1 to 99"],
    );
}
