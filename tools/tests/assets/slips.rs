//! An author's slip gets a message with its file and place. What the game can play still builds.

use crate::support::*;

const TILES: &str = "src/tiles/meadow.tsx";
const LAYER: &str = r#"<layer id="3" name="background" width="64" height="20">"#;

/// The build succeeds with these warnings, and no others.
#[track_caller]
fn assert_warns(sandbox: &Sandbox, expected: &[&str]) {
    let messages = sandbox.build_messages().replace("src/levels/../", "src/");
    let warnings: Vec<_> = expected
        .iter()
        .map(|line| format!("warning: src/{line}"))
        .collect();
    assert_eq!(Vec::from_iter(messages.lines()), warnings);
}

/// `check` finds it in the built set too.
#[track_caller]
fn assert_check_warns(sandbox: &Sandbox, file: &str, words: &str) {
    assert_says(
        &sandbox.modex(&["check", "data"]),
        &["warning: ", file, words],
    );
}

/// Changes cells of the starter's layer `name`.
fn paint(sandbox: &Sandbox, name: &str, cells: impl Fn(usize, usize) -> Option<u32>) {
    let map = sandbox.text(MEADOW);
    let start = map.find(&format!("name=\"{name}\"")).unwrap();
    let start = start + map[start..].find("\"csv\">").unwrap() + "\"csv\">".len();
    let end = start + map[start..].find("</data>").unwrap();
    let painted: Vec<_> = (map[start..end].split(',').enumerate())
        .map(|(at, old)| cells(at % 64, at / 64).map_or(old.to_owned(), |gid| gid.to_string()))
        .collect();
    sandbox.write(
        MEADOW,
        [&map[..start], &painted.join(","), &map[end..]].concat(),
    );
}

#[test]
fn our_own_episodes_and_a_1994_set_get_no_warning() {
    let starter = Sandbox::starter();
    assert_eq!(
        starter.build_messages() + &starter.modex(&["check", "data"]),
        ""
    );
    let reference = format!("{REFERENCE}/data");
    for data in [&[][..], &[reference.as_str()]] {
        let sandbox = Sandbox::empty();
        sandbox.modex(&[&["unpack", "-o", "src"], data].concat());
        assert_eq!(
            sandbox.build_messages() + &sandbox.modex(&["check", "data"]),
            ""
        );
    }
}

#[test]
#[ignore = "needs the 1994 disk in $MODEX_REFERENCE/tommy/disk-1994"]
fn the_unpacked_third_party_disk_gets_no_warning() {
    let (sandbox, disk) = (
        Sandbox::empty(),
        test_support::outside_files("tommy/disk-1994/data"),
    );
    sandbox.modex(&["unpack", disk.to_str().unwrap(), "-o", "src"]);
    assert_eq!(
        sandbox.build_messages() + &sandbox.modex(&["check", "data"]),
        ""
    );
}

#[test]
fn a_sound_that_does_not_exist() {
    let sandbox = Sandbox::starter();
    sandbox.replace(RULES, "sound = \"hop\"", "sound = \"hpo\"");
    let line = sandbox.line_of(RULES, "hpo");
    let cause =
        format!(r#"line {line}: there is no sound "hpo" in effects.sfx; did you mean "hop"?"#);
    assert_warns(&sandbox, &[&format!("rules.toml: {cause}")]);
    assert_check_warns(&sandbox, "rules.toml", &cause);
}

#[test]
fn audio_that_nothing_plays() {
    let sandbox = Sandbox::starter();
    sandbox.replace("src/audio/effects.sfx", "effect jump", "effect jmup");
    sandbox.rename("src/audio/title.song", "src/audio/titel.song");
    sandbox.write("src/audio/theme.mid", "");
    assert_warns(
        &sandbox,
        &[
            "audio/theme.mid: it is left out; the game plays only NAME.song and effects.sfx",
            r#"audio/effects.sfx: nothing plays the effect "jmup"; did you mean "jump"?"#,
            "audio/titel.song: nothing plays this song; did you mean title.song?",
        ],
    );
}

#[test]
fn a_levels_own_boss_song_is_no_slip_unless_it_is_misspelt() {
    let sandbox = Sandbox::starter();
    sandbox.replace(MEADOW, r#"value="tomb""#, r#"value="a""#);
    sandbox.rename("src/audio/tomb.song", "src/audio/a.song");
    sandbox.rename("src/audio/boss.song", "src/audio/a-boss.song");
    assert_warns(&sandbox, &[]);
    sandbox.rename("src/audio/a-boss.song", "src/audio/a_boss.song");
    assert_warns(
        &sandbox,
        &["audio/a_boss.song: nothing plays this song; did you mean a-boss.song?"],
    );
}

#[test]
fn any_other_name_that_stands_for_nothing_is_refused_with_the_nearest() {
    for (old, new, cause) in [
        (
            "strip = \"aura\"",
            "strip = \"aurra\"",
            r#"there is no strip "aurra"; did you mean "aura"?"#,
        ),
        (
            "drops = \"battery\"",
            "drops = \"batery\"",
            r#"there is no "batery" among the items; did you mean "battery"?"#,
        ),
        (
            "projectile = \"spore\"",
            "projectile = \"spor\"",
            r#"there is no "spor" among the projectiles; did you mean "spore"?"#,
        ),
        (
            "last_effect = \"puff\"",
            "last_effect = \"puf\"",
            r#"there is no "puf" among the effects; did you mean "puff"?"#,
        ),
    ] {
        let sandbox = Sandbox::starter();
        sandbox.replace(RULES, old, new);
        sandbox.assert_build_refused(&[&format!(
            "rules.toml: line {}: {cause}",
            sandbox.line_of(RULES, new)
        )]);
    }
    for (file, old, new, meant) in [
        (RULES, "health = 40", "helth = 40", "health"),
        (RULES, "ailment = \"sleep\"", "ailment = \"slep\"", "sleep"),
        (
            "src/episode.toml",
            "screens/title.png",
            "screens/titel.png",
            "title.png",
        ),
        ("src/episode.toml", "slide =", "silde =", "slide"),
    ] {
        let sandbox = Sandbox::starter();
        sandbox.replace(file, old, new);
        let place = format!(
            "{}: line {}: ",
            &file["src/".len()..],
            sandbox.line_of(file, new)
        );
        sandbox.assert_build_refused(&[&place, &format!("did you mean {meant:?}?")]);
    }
    let sandbox = Sandbox::starter();
    sandbox.replace(MEADOW, "\"tomb\"", "\"tmob\"");
    sandbox.place(r#"<object id="40" type="mumy" x="200" y="100"/>"#);
    sandbox.assert_build_refused(&[
        r#"meadow.tmx: "mumy" at 200, 100 (object 40): the rules know no such kind; did you mean "mummy"?"#,
        r#"meadow.tmx: its music is "tmob", but there is no tmob.song; did you mean "tomb"?"#,
    ]);
}

#[test]
fn a_misspelt_or_unknown_property() {
    let sandbox = Sandbox::starter();
    sandbox.replace(TILES, "\"hazard\"", "\"hazzard\"");
    sandbox.replace(MEADOW, "\"title\"", "\"titel\"");
    sandbox.place(&format!(
        r#"<object id="40" type="bat" x="200" y="100">{}</object>"#,
        property("Health", "9")
    ));
    assert_warns(
        &sandbox,
        &[
            "levels/meadow.tmx: the map: the game knows no property `titel`; did you mean `title`?",
            "levels/meadow.tmx: object 40 at 200, 100: the game knows no property `health`, so it does nothing",
            r#"tiles/meadow.tsx: tile set "meadow": tile 8: the game knows no property `hazzard`; did you mean `hazard`?"#,
        ],
    );
}

#[test]
fn a_property_in_a_place_where_it_does_nothing() {
    let sandbox = Sandbox::starter();
    sandbox.replace(
        MEADOW,
        LAYER,
        &format!("{LAYER}{}", property("solid", "true")),
    );
    let front_tile = format!(
        r#"<tile id="0">{}</tile></tileset>"#,
        property("solid", "true")
    );
    sandbox.replace("src/tiles/meadow-front.tsx", "</tileset>", &front_tile);
    paint(&sandbox, "foreground", |column, row| {
        Some(if row == 2 && (5..8).contains(&column) {
            73
        } else {
            0
        })
    });
    sandbox.replace(
        TILES,
        "<properties>",
        r#"<properties><property name="music" value="boss"/>"#,
    );
    sandbox.place(&format!(
        r#"<object id="40" type="coin" x="200" y="100">{}</object>"#,
        property("text", "Hi")
    ));
    assert_warns(
        &sandbox,
        &[
            r#"levels/meadow.tmx: layer "background": `solid` does nothing here; it belongs on a tile, in its tile set"#,
            r#"levels/meadow.tmx: layer "foreground", column 5, row 2 and 2 more: `solid` on tile 0 of "meadow-front" does nothing in the foreground; paint it on a background layer"#,
            r#"tiles/meadow.tsx: tile set "meadow": `music` does nothing here; it belongs on the map"#,
            r#"levels/meadow.tmx: "coin" at 200, 100 (object 40): `text` does nothing here; only a "sign" shows it"#,
        ],
    );
}

#[test]
fn other_ways_in_which_tiled_says_solid_or_in_front() {
    let sandbox = Sandbox::starter();
    let shapes = r#"<objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup>"#;
    let tiles = format!(
        r#"<tile id="20" type="Solid"/><tile id="21">{shapes}</tile><tile id="22">{shapes}</tile>"#
    );
    sandbox.replace(TILES, "</tileset>", &(tiles + "</tileset>"));
    sandbox.replace(MEADOW, "\"foreground\"", "\"forground\"");
    assert_warns(
        &sandbox,
        &[
            r#"levels/meadow.tmx: layer "forground" is a part of the background; did you mean "foreground"?"#,
            r#"tiles/meadow.tsx: tile set "meadow": tile 21 and 1 more: collision shapes do nothing; give it a bool property `solid`"#,
            r#"tiles/meadow.tsx: tile set "meadow": tile 20: its class does nothing; give it a bool property `solid`"#,
        ],
    );
}

#[test]
fn a_sign_with_an_unknown_placeholder_or_no_text() {
    let sandbox = Sandbox::starter();
    sandbox.replace(MEADOW, "{jump}", "{jmp}");
    sandbox.place(r#"<object id="40" type="sign" x="200" y="100"/>"#);
    let cause = "{jmp} stands for no key; did you mean {jump}?";
    assert_warns(
        &sandbox,
        &[
            &format!(r#"levels/meadow.tmx: "sign" at 92, 248 (object 2): {cause}"#),
            r#"levels/meadow.tmx: "sign" at 200, 100 (object 40): it says nothing; give it a property `text`"#,
        ],
    );
    assert_check_warns(
        &sandbox,
        "level1.toml",
        &format!(r#""sign" at 92, 248: {cause}"#),
    );
}

#[test]
fn a_level_needs_an_exit_a_goal_or_an_enemy_that_drops_one() {
    let sandbox = Sandbox::starter();
    sandbox.replace(MEADOW, "gid=\"88\"", "gid=\"91\"");
    let cause = r#"the level has no "exit", nor an item that is a `goal`, so it cannot be won"#;
    assert_warns(&sandbox, &[&format!("levels/meadow.tmx: {cause}")]);
    assert_check_warns(&sandbox, "level1.toml", cause);
    sandbox.replace(
        RULES,
        "[characters.hopper]",
        "[characters.hopper]\ndrops = \"scarab\"",
    );
    assert_warns(&sandbox, &[]);
}

#[test]
fn things_buried_in_rock() {
    let sandbox = Sandbox::starter();
    sandbox.place(
        r#"<object id="40" class="mummy" x="200" y="284" width="24" height="20"/>
        <object id="41" class="gem" x="64" y="288" width="16" height="16"/>
        <object id="42" class="gem" x="64" y="264" width="16" height="16"/>"#,
    );
    let cause = "it is buried in solid tiles; move it into the open";
    assert_warns(
        &sandbox,
        &[
            &format!(r#"levels/meadow.tmx: "mummy" at 200, 284 (object 40): {cause}"#),
            &format!(r#"levels/meadow.tmx: "gem" at 64, 288 (object 41): {cause}"#),
        ],
    );
    assert_check_warns(&sandbox, "level1.toml", cause);
}

#[test]
fn a_start_in_rock_under_the_1994_rules() {
    let sandbox = Sandbox::new();
    let objects = r#"<object id="1" type="start" x="32" y="100" width="16" height="38"/>"#;
    sandbox.map(&format!(
        "{}<objectgroup>{objects}</objectgroup>",
        layer("background", |_, _| 2)
    ));
    assert_says(
        &sandbox.build_messages(),
        &[r#"level.tmx: "start" at 32, 100 (object 1): it is buried"#],
    );
}

#[test]
fn a_pit_through_the_bottom_row_unless_it_is_sealed_or_harmful() {
    let sandbox = Sandbox::starter();
    let fill = |rows: std::ops::Range<usize>, gid| {
        paint(&sandbox, "background", |column, row| {
            ((8..=12).contains(&column) && rows.contains(&row)).then_some(gid)
        })
    };
    fill(18..20, 0);
    assert_warns(&sandbox, &[]);
    fill(16..20, 0);
    let cause = "columns 8 to 12, row 19: the map's bottom edge is an invisible floor here, not a fatal drop; paint solid or `hazard` tiles in this row";
    assert_warns(&sandbox, &[&format!("levels/meadow.tmx: {cause}")]);
    assert_check_warns(&sandbox, "level1.toml", cause);
    fill(19..20, 9);
    assert_warns(&sandbox, &[]);
}

#[test]
fn a_projectile_named_like_an_item() {
    let sandbox = Sandbox::starter();
    let line = sandbox.append(
        RULES,
        "[projectiles.coin]\nclip = { strip = \"coin\" }\nspeed = 9\ndamage = 1",
    );
    let cause = format!(
        "line {line}: the projectile \"coin\" has the name of the item, so each of those in a level counts against its `limit` and it may never be fired; rename one"
    );
    assert_warns(&sandbox, &[&format!("rules.toml: {cause}")]);
    assert_check_warns(&sandbox, "rules.toml", &cause);
}

#[test]
fn keys_of_the_rules_that_can_have_no_effect() {
    let sandbox = Sandbox::starter();
    sandbox.replace(RULES, "health = 40", "health = 40\nspeed = 14");
    let ghost = "[characters.ghost]\nmoving = { strip = \"bat\" }\nlurks = true\n[[characters.ghost.attacks]]\nenergy = 5";
    let (ghost, speed) = (
        sandbox.append(RULES, ghost),
        sandbox.line_of(RULES, "health = 40") + 1,
    );
    sandbox.replace(RULES, "hazard_damage = 6", "");
    sandbox.replace(TILES, "#2859ba #3875d3 #519ae7 #9ad3ff", "#ff0055 #ff5500");
    assert_warns(
        &sandbox,
        &[
            &format!("rules.toml: line {speed}: `speed` does nothing for Tommy; it is for enemies"),
            &format!(
                "rules.toml: line {}: `lurks` does nothing without `wakes`",
                ghost + 2
            ),
            &format!(
                "rules.toml: line {}: the \"ghost\" never makes this attack: its own `energy` is only 0",
                ghost + 4
            ),
            "levels/meadow.tmx: column 24, row 16: `hazard` does nothing without a `hazard_damage` in the rules",
            "levels/meadow.tmx: the cycle from #ff0055 does nothing: no tile has exactly one of its colours",
        ],
    );
}

#[test]
fn toml_pasted_from_a_page_or_with_a_quoted_number() {
    for (typed, cause) in [
        (
            "health\u{a0}= 40",
            "the line has a no-break space in place of a plain space",
        ),
        (
            "drops = “coin”",
            "the line has curly quotes in place of a plain \"",
        ),
        (
            "health = \"40\"",
            "expected a whole number in `characters.tommy.health`",
        ),
    ] {
        let sandbox = Sandbox::starter();
        sandbox.replace(RULES, "health = 40", typed);
        let place = format!("rules.toml: line {}: ", sandbox.line_of(RULES, typed));
        sandbox.assert_build_refused(&[&place, cause]);
    }
}

/// What a build says once a picture of the starter is `size` times its own, and repainted.
fn messages_after_repainting(
    name: &str,
    size: [usize; 2],
    pixel: impl Fn(&dyn Fn(usize, usize) -> Rgba, usize, usize) -> Rgba,
) -> String {
    let sandbox = Sandbox::starter();
    let (width, pixels) = sandbox.picture(name);
    let height = pixels.len() / width;
    let old = |x, y| match x < width && y < height {
        true => pixels[y * width + x],
        false => [0; 4],
    };
    sandbox.paint(name, width * size[0], height * size[1], |x, y| {
        pixel(&old, x, y)
    });
    sandbox.build_messages()
}

#[test]
fn a_tile_sheet_that_has_grown_wider_but_not_one_that_has_grown_taller() {
    let grown =
        |size| messages_after_repainting("src/tiles/meadow.png", size, |old, x, y| old(x, y));
    assert_says(
        &grown([2, 1]),
        &["warning: ", "meadow.tsx", "tiles wide and is now"],
    );
    assert_eq!(grown([1, 2]), "");
}

#[test]
fn a_sprite_sheet_that_was_flattened_or_resized() {
    for name in ["src/sprites/tommy.png", "src/sprites/hopper.png"] {
        let flattened = messages_after_repainting(name, [1, 1], |old, x, y| match old(x, y) {
            [.., 0] => [255; 4],
            drawn => drawn,
        });
        assert_says(
            &flattened,
            &["warning: ", name, r##"transparent = "#ffffff""##],
        );
        let scaled = messages_after_repainting(name, [2, 2], |old, x, y| old(x / 2, y / 2));
        assert_says(&scaled, &["warning: ", name, "cut through its figures"]);
    }
    let padded =
        messages_after_repainting("src/sprites/hopper.png", [2, 2], |old, x, y| old(x, y % 32));
    assert_says(&padded, &["hopper.png", "empty frames"]);
}

#[test]
fn a_flag_that_is_neither_true_nor_false() {
    for value in ["", "wall"] {
        let sandbox = Sandbox::new();
        sandbox.map(&top_row("background", &[1]));
        sandbox.replace(
            "src/tiles.tsx",
            r#"type="bool" value="true""#,
            &format!("value={value:?}"),
        );
        let cause = format!("tile 1: `solid` is {value:?}; it must be true or false");
        assert_says(&sandbox.build_messages(), &["warning: ", &cause]);
    }
}

#[test]
fn a_layer_that_is_in_the_foreground_by_accident() {
    for (name, warns) in [
        ("Frontier town", true),
        ("FRONTIER", true),
        ("FrontTrees", false),
        ("fg 2", false),
    ] {
        let sandbox = Sandbox::new();
        sandbox.map(&(top_row("background", &[1]) + &top_row(name, &[4])));
        let messages = sandbox.build_messages();
        assert_eq!(
            messages.contains("because its name starts with"),
            warns,
            "{name}"
        );
        assert!(sandbox.load("data").levels[0].foreground.is_some());
    }
}

#[test]
fn a_fault_elsewhere_draws_no_warning_about_the_sheets() {
    let sandbox = Sandbox::empty();
    sandbox.modex(&["new", "src"]);
    sandbox.paint("src/big.png", 384, 240, |_, _| vga(1, 2, 3));
    sandbox.append(
        "src/episode.toml",
        "[map]\npicture = 'big.png'\nstops = [{ at = [24, 140] }]",
    );
    for cause in ["384x240", "rules.toml"] {
        let message = sandbox.refused(&["build", "src", "-o", "data"]);
        assert!(
            message.contains(cause) && !message.contains("warning"),
            "{message}"
        );
        sandbox.append(RULES, "[");
    }
}

#[test]
fn an_unknown_placeholder_in_the_story() {
    let sandbox = Sandbox::starter();
    let page = "[[story]]\nbefore = 'meadow'\npicture = 'screens/slide.png'\ntext = '{Kick} {jmp}'";
    sandbox.append("src/episode.toml", page);
    assert_warns(
        &sandbox,
        &["episode.toml: story page 1: {jmp} stands for no key; did you mean {jump}?"],
    );
}

#[test]
fn a_tile_of_another_size_is_refused_at_its_cell() {
    let sandbox = Sandbox::new();
    sandbox.paint("src/prop.png", 15, 10, tile_pixel);
    let set = r#"<tileset firstgid="9" name="props" tilewidth="15" tileheight="10" tilecount="1" columns="0">
        <tile id="0"><image source="prop.png" width="15" height="10"/></tile></tileset>"#;
    sandbox.map(
        &[
            set,
            &top_row("ground", &[1, 1, 1]),
            &top_row("decor", &[0, 0, 9]),
        ]
        .concat(),
    );
    sandbox.assert_build_refused(&[r#"level.tmx: layer "decor", column 2, row 0"#, "is 15x10"]);
}
