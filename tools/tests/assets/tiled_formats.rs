//! Maps from older versions of Tiled, and in JSON, give the level that today's XML gives.

use crate::support::*;
use tommy_data::Level;

const OBJECTS: &str = r#"<objectgroup>
 <object id="1" type="start" x="32" y="100" width="16" height="38"/>
 <object id="2" type="exit" gid="1" x="64" y="100" width="16" height="16"/>
 <object id="3" type="sign" x="90" y="100"><point/><properties><property name="text" value="A &lt;b&gt;&#10;c"/></properties></object>
</objectgroup>"#;

const JSON_TILE_SET: &str = r#"{"name": "stone", "type": "tileset", "tilewidth": 16, "tileheight": 16,
 "tilecount": 4, "columns": 4, "image": "tiles.png", "imagewidth": 64, "imageheight": 16, "tiles": [
 {"id": 1, "properties": [{"name": "solid", "type": "bool", "value": true}]},
 {"id": 2, "properties": [{"name": "solid_top", "type": "bool", "value": true}]}]}"#;

const JSON_SIGN: &str = r#"{"id": 3, "class": "sign", "x": 90, "y": 100, "point": true,
 "properties": [{"name": "text", "type": "string", "value": "A <b>\nc"}]}"#;

/// The sandbox with an XML map, and its level.
fn in_xml() -> (Sandbox, Level) {
    let sandbox = Sandbox::new();
    sandbox.map(&(top_row("background", &[1, 2, 3 | FLIP_V, 4]) + OBJECTS));
    let level = sandbox.level();
    (sandbox, level)
}

fn use_json_map(sandbox: &Sandbox, name: &str, tile_set: &str, sign: &str) {
    let mut cells = vec![1, 2, 3 | FLIP_V, 4];
    cells.resize(COLUMNS * ROWS, 0);
    let size = format!(r#""width": {COLUMNS}, "height": {ROWS}"#);
    let map = format!(
        r#"{{"type": "map", "version": 1.2, "orientation": "orthogonal", {size}, "infinite": false,
        "tilewidth": 16, "tileheight": 16, "tilesets": [{{"firstgid": 1, {tile_set}}}], "layers": [
        {{"type": "group", "name": "all", "layers": [
         {{"type": "tilelayer", "name": "background", "visible": true, "opacity": 1, {size}, "data": {cells:?}}}]}},
        {{"type": "objectgroup", "objects": [
         {{"id": 1, "type": "start", "x": 32, "y": 100, "width": 16, "height": 38, "rotation": 0}},
         {{"id": 2, "type": "exit", "gid": 1, "x": 64, "y": 100, "width": 16, "height": 16}}, {sign}]}}]}}"#
    );
    sandbox.write(&format!("src/{name}"), map);
    sandbox.write("src/episode.toml", MANIFEST.replace("level.tmx", name));
}

#[test]
fn a_map_from_before_tile_counts_builds_alike() {
    let (sandbox, expected) = in_xml();
    let wang = r#"<wangsets><wangset name="w" tile="-1"><wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets>"#;
    sandbox.replace(
        "src/tiles.tsx",
        r#" tilecount="4" columns="4">"#,
        &format!(">{wang}"),
    );
    sandbox.replace("src/tiles.tsx", r#" width="64" height="16""#, "");
    sandbox.replace(
        "src/level.tmx",
        r#"<map version="1.8""#,
        "<!DOCTYPE map SYSTEM \"map.dtd\">\n<map",
    );
    sandbox.replace(
        "src/level.tmx",
        r#"y="100" width="16" height="16""#,
        r#"y="100""#,
    );
    assert!(sandbox.level() == expected);
    let embedded = sandbox
        .text("src/tiles.tsx")
        .replace("<tileset", "<tileset firstgid=\"1\"");
    sandbox.replace(
        "src/level.tmx",
        r#"<tileset firstgid="1" source="tiles.tsx"/>"#,
        &embedded,
    );
    assert!(sandbox.level() == expected);
}

#[test]
fn json_and_xml_files_mix_in_any_way() {
    let (sandbox, expected) = in_xml();
    sandbox.write("src/tiles.tsj", JSON_TILE_SET);
    sandbox.write(
        "src/sign.tj",
        format!(r#"{{"type": "template", "object": {JSON_SIGN}}}"#),
    );
    let (before, sign) = OBJECTS.split_at(OBJECTS.find("<object id=\"3\"").unwrap());
    sandbox.write(
        "src/sign.tx",
        format!("<template>{}", sign.replace("objectgroup", "template")),
    );

    let instance = r#"<object id="3" template="sign.tj" x="90" y="100"/></objectgroup>"#;
    sandbox.replace("src/level.tmx", OBJECTS, &format!("{before}{instance}"));
    sandbox.replace("src/level.tmx", "tiles.tsx", "tiles.tsj");
    assert!(sandbox.level() == expected, "JSON in XML");
    let instance = r#"{"id": 3, "template": "sign.tx", "x": 90, "y": 100}"#;
    for (name, tile_set, sign) in [
        ("level.tmj", r#""source": "tiles.tsx""#, instance),
        ("level.tmj", r#""source": "tiles.tsj""#, JSON_SIGN),
        (
            "level.json",
            &JSON_TILE_SET[1..JSON_TILE_SET.len() - 1],
            JSON_SIGN,
        ),
    ] {
        use_json_map(&sandbox, name, tile_set, sign);
        assert!(sandbox.level() == expected, "{name} with {tile_set}");
    }
}

#[test]
fn json_from_before_tiled_1_2_builds_alike() {
    let (sandbox, expected) = in_xml();
    let tile_set = r#""name": "stone", "tilewidth": 16.0, "tileheight": 16, "image": "tiles.png",
        "properties": {}, "tileproperties": {"1": {"solid": "true"}, "2": {"solid_top": true}}"#;
    let sign = r#"{"type": "sign", "x": 90, "y": 100, "width": 0, "height": 0, "properties": {"text": "A <b>\nc"}}"#;
    use_json_map(&sandbox, "level.json", tile_set, sign);
    assert!(sandbox.level() == expected);
}

#[test]
fn json_gets_the_checks_that_xml_gets() {
    let sandbox = Sandbox::new();
    let edit = |old: &str, new: &str| {
        use_json_map(&sandbox, "level.tmj", r#""source": "tiles.tsx""#, JSON_SIGN);
        sandbox.replace("src/level.tmj", old, new);
    };
    for (old, new, cause) in [
        ("\"width\": 24", "\"width\": 241", "the map is 241x20 cells"),
        (
            "[1, 2, ",
            "[1, ",
            "layer \"background\": it holds fewer than the 480 cells",
        ),
        (
            "[1, 2, ",
            "[1, -2, ",
            "layer \"background\": -2 is not a tile number",
        ),
        ("[1, 2, ", "[1, 9, ", "background, column 1, row 0"),
        (
            "\"rotation\": 0",
            "\"rotation\": 45",
            "object 1 at 32, 100: it is rotated",
        ),
        (
            "\"tileheight\": 16,",
            "\"tileheight\": 16",
            "line 2, column",
        ),
        ("\"tileheight\": 16,", "", "the map has no `tileheight`"),
        (
            "\"layers\"",
            "\"lairs\"",
            "it is a tile set, where a map is needed",
        ),
        (
            "\"opacity\": 1",
            &format!("\"deep\": {}", "[".repeat(50_000)),
            "line 4, column",
        ),
    ] {
        edit(old, new);
        sandbox.assert_build_refused(&[&format!("level.tmj: {cause}")]);
    }
    edit(
        "\"opacity\": 1",
        r#""properties": [{"name": "solid", "value": true}]"#,
    );
    assert_says(
        &sandbox.build_messages(),
        &["level.tmj: layer \"background\": `solid` does nothing"],
    );
}

#[test]
fn a_json_map_keeps_the_points_of_a_path() {
    let (sandbox, _) = in_xml();
    let objects = r#"{"id": 3, "type": "hopper", "x": 90, "y": 100, "point": true,
     "properties": [{"name": "path", "type": "object", "value": 4}]},
     {"id": 4, "x": 9, "y": 9, "polyline": [{"x": 0, "y": 0}, {"x": 32.4, "y": -16}]}"#;
    use_json_map(&sandbox, "level.tmj", r#""source": "tiles.tsx""#, objects);
    assert_eq!(sandbox.level().extras.unwrap().objects[2].path, [(32, -16)]);
}
