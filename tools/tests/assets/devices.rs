//! Devices from Tiled to a data set and back.

use crate::support::*;
use std::fs;
use tommy_data::episode::{Placement, Stays};
use tommy_data::{DataSet, Difficulty};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// The starter, with the rules of the examples in `docs/devices.md` and the pictures that they name.
fn with_examples() -> Sandbox {
    let (sandbox, read) = (Sandbox::starter(), |name| {
        fs::read_to_string(format!("{ROOT}/{name}")).unwrap()
    });
    for block in read("docs/devices.md").split("```toml").skip(1) {
        sandbox.append(RULES, block.split("```").next().unwrap());
    }
    let (manifest, rules) = (read("assets/episode.toml"), sandbox.text(RULES));
    for line in manifest
        .lines()
        .filter(|line| line.contains("sprites/devices/"))
    {
        let path = line.split('"').nth(1).unwrap();
        let name = path
            .trim_start_matches("sprites/devices/")
            .trim_end_matches(".png");
        if rules.contains(&format!("strip = \"{name}\"")) {
            sandbox.write(
                &format!("src/{path}"),
                fs::read(format!("{ROOT}/assets/{path}")).unwrap(),
            );
            sandbox.replace(
                "src/episode.toml",
                "strips = [",
                &format!("strips = [\n{line}"),
            );
        }
    }
    sandbox
}

/// An object of one cell in the meadow's sky.
fn object(id: u32, kind: &str, properties: &[(&str, &str)]) -> String {
    let properties: String = properties
        .iter()
        .map(|(name, value)| property(name, value))
        .collect();
    let properties = properties.replace("</properties><properties>", "");
    format!(
        r#"<object id="{id}" type="{kind}" x="{}" y="64" width="16" height="16">{properties}</object>"#,
        id * 4
    )
}

const LINES: &str = r#"<object id="90" name="Rail" x="5" y="7"><polyline points="10,10 42,10 42,26.2"/></object>
<object id="91" x="0" y="0"><polygon points="0,0 32,0 0,32"/></object>"#;

fn wired() -> Sandbox {
    let sandbox = with_examples();
    let objects = [
        object(
            50,
            "platform",
            &[
                ("Path", "rail"),
                ("phase", "50"),
                ("difficulty", "Hard, easy"),
            ],
        ),
        object(55, "platform", &[("path", "91"), ("when", " Go, !stop")]),
        object(60, "teleporter", &[("path", "70")]),
        object(70, "switch", &[("sends", "go stop"), ("stays", "Toggled")]),
        object(80, "water", &[]),
    ];
    sandbox.place(&(objects.concat() + LINES));
    sandbox
}

fn last_objects(data: &DataSet) -> &[Placement; 5] {
    (data.levels[0].extras.as_ref().unwrap().objects.last_chunk()).unwrap()
}

#[test]
fn the_guides_examples_build_with_no_warning_and_survive_unpacking() {
    let sandbox = wired();
    assert_eq!(sandbox.build_messages(), "");
    let data = sandbox.load("data");
    let [shuttle, round, teleporter, switch, _] = last_objects(&data);
    assert_eq!(
        (&shuttle.path[..], shuttle.phase),
        (&[(32, 0), (32, 16)][..], 50)
    );
    assert_eq!(shuttle.difficulty, [Difficulty::Easy, Difficulty::Hard]);
    assert_eq!(round.path, [(32, 0), (0, 32), (0, 0)]);
    assert_eq!(round.when, ["go", "!stop"]);
    assert_eq!(
        (&teleporter.path[..], switch.stays),
        (&[(40, 0)][..], Some(Stays::Toggled))
    );

    sandbox.modex(&["unpack", "data", "-o", "again"]);
    assert_eq!(sandbox.modex(&["build", "again", "-o", "rebuilt"]), "");
    assert_eq!(last_objects(&sandbox.load("rebuilt")), last_objects(&data));
}

#[test]
fn each_property_changes_the_levels_fingerprint() {
    let level = wired().build().levels.remove(0);
    let changes: [fn(&mut Placement); 6] = [
        |it| it.when.push("a".into()),
        |it| it.sends.push("a".into()),
        |it| it.path.push((1, 1)),
        |it| it.phase = 1,
        |it| it.stays = Some(Stays::Life),
        |it| it.difficulty.push(Difficulty::Easy),
    ];
    for change in changes {
        let mut changed = level.clone();
        change(&mut changed.extras.as_mut().unwrap().objects[0]);
        assert_ne!(changed.fingerprint(), level.fingerprint());
    }
}

#[test]
fn render_draws_a_device_its_path_and_a_liquid() {
    let pictures = [with_examples(), wired()].map(|sandbox| {
        sandbox.build();
        sandbox.modex(&["render", "data"]);
        sandbox.picture("render/meadow.png")
    });
    let [(width, bare), (_, full)] = &pictures;
    for (x, y) in [(284, 68), (240, 84), (328, 72)] {
        let mut square = (0..16).map(|at| (y + at / 4) * width + x + at % 4);
        assert!(square.any(|at| bare[at] != full[at]), "{x}, {y}");
    }
}

#[test]
fn loose_signals_and_misplaced_devices_get_warnings() {
    let sandbox = with_examples();
    let objects = [
        object(50, "switch", &[("sends", "gate")]),
        object(51, "door", &[("when", "gaet")]),
        object(52, "red-door", &[]),
        object(53, "door", &[]),
        object(54, "mark", &[]),
        object(55, "coin", &[("phase", "5")]),
    ];
    sandbox.place(&objects.concat());
    let expected = [
        r#"(object 50): nothing hears the signal "gate"; did you mean "gaet"?"#,
        r#"(object 51): nothing sends the signal "gaet"; did you mean "gate"?"#,
        r#"(object 52): it needs the "red-key", which is not in the level"#,
        "(object 53): with no `when` it is on from the start",
        "(object 54): it is in no liquid's rectangle",
        "(object 55): `phase` does nothing",
    ];
    let messages = sandbox.build_messages();
    assert_says(&messages, &expected);
    assert_eq!(messages.lines().count(), expected.len(), "{messages}");
}

#[test]
fn a_property_that_cannot_be_played_is_refused_at_its_object() {
    let sandbox = with_examples();
    let map = sandbox.text(MEADOW);
    let far = r#"<object id="9000" x="0" y="0"><polyline points="0,0 1e30,0"/></object>"#;
    for (kind, name, value, more, cause) in [
        ("platform", "phase", "0", "", "needs a `path`"),
        ("platform", "path", "nowhere", "", "no such object"),
        ("platform", "path", "9000", far, "leads out of the map"),
        ("beam", "phase", "100", "", "from 0 to 99"),
        ("switch", "stays", "ever", "", "toggled, life, always"),
        ("door", "when", "a+b", "", "no name for a signal"),
        ("coin", "difficulty", "brutal", "", "easy, normal or hard"),
    ] {
        sandbox.write(MEADOW, &map);
        sandbox.place(&(object(50, kind, &[(name, value)]) + more));
        sandbox.assert_build_refused(&["meadow.tmx", "object 50", cause]);
    }
}

#[test]
fn a_kind_that_cannot_be_played_is_refused_at_its_line() {
    let sandbox = Sandbox::starter();
    let rules = sandbox.text(RULES);
    for (definition, cause) in [
        ("devices.coin = {}", "it is an item too"),
        ("devices.a = { key = 'coin' }", "`key = true`"),
        ("devices.a = { travel = { speed = 0 } }", "at least 0.0625"),
        ("devices.a = { mark = true, floats = true }", "only one of"),
        ("devices.a = { triggers = ['stand'] }", "never `solid`"),
        ("devices.a = { stays = 0 }", "from 1 to 10000 steps"),
    ] {
        sandbox.write(RULES, format!("\n{definition}\n{rules}"));
        sandbox.assert_build_refused(&["rules.toml", "line 2", cause]);
    }
}

#[test]
fn one_build_tells_every_slip_of_the_objects_and_blames_a_line_last() {
    let sandbox = with_examples();
    let map = sandbox.text(MEADOW);
    let rail = r#"<object id="90" name="rail" x="5" y="7"><polyline points="0,0 32,0"/></object>"#;
    let several = [
        object(50, "swich", &[]),
        object(51, "platform", &[("path", "rial")]),
        object(52, "beam", &[("phase", "x"), ("facing", "up")]),
    ];
    let cases: [(_, &[_]); 3] = [
        (
            several.concat(),
            &["4 problems", "swich", "rial", "`phase`", "`facing`"],
        ),
        (
            object(50, "platform", &[]),
            &["object 50", "needs a `path`"],
        ),
        (String::new(), &["object 90", "nothing follows"]),
    ];
    for (objects, parts) in cases {
        sandbox.write(MEADOW, &map);
        sandbox.place(&format!("{objects}{rail}"));
        let message = sandbox.refused(&["build", "src", "-o", "data"]);
        assert_says(&message, parts);
        assert_eq!(message.contains("object 90"), objects.is_empty());
    }
}
