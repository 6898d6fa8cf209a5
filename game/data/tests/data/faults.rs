//! Each fault names its file, and its place there.

use crate::{Contents, reference, version_1};
use std::fs;
use tommy_data::{DataSet, Files, MAX_FILE_BYTES};

fn problems(files: &Files) -> Vec<String> {
    DataSet::check(files)
        .err()
        .unwrap_or_default()
        .iter()
        .map(ToString::to_string)
        .collect()
}

/// The problems of the sample episode after `edit` has changed one file.
fn after(name: &str, edit: impl FnOnce(&mut Vec<u8>)) -> Vec<String> {
    let mut files = version_1();
    edit(files.entry(name.into()).or_default());
    problems(&Files::memory("", files))
}

fn replaced(name: &str, old: &str, new: &str) -> Vec<String> {
    after(name, |bytes| {
        *bytes = String::from_utf8_lossy(bytes).replace(old, new).into()
    })
}

#[track_caller]
fn assert_only(problems: Vec<String>, start: &str) {
    assert!(
        problems.len() == 1 && problems[0].starts_with(start),
        "{problems:#?}"
    );
}

#[cfg(unix)]
fn on_disk(files: Contents) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("data")).unwrap();
    for (name, bytes) in files {
        fs::write(root.path().join("data").join(name), bytes).unwrap();
    }
    root
}

#[test]
fn every_file_that_the_game_needs_is_missed_and_may_not_be_cut_short() {
    for name in reference().keys().filter(|name| !name.ends_with("f.att")) {
        assert_only(after(name, |bytes| bytes.truncate(bytes.len() / 2)), name);
        let mut files = reference();
        files.remove(name);
        assert_only(
            problems(&Files::memory("", files)),
            &format!("{name}: the file is missing"),
        );
    }
}

#[test]
fn all_problems_are_listed_and_loading_gives_the_first() {
    let mut files = reference();
    files.get_mut("yard.lev").unwrap()[4 + 48 * 5 + 7] = 240;
    files.remove("shaftb.att");
    files.insert("sprites.dat".into(), b"2 ../stand.lst run.lst".into());
    files.get_mut("run.lst").unwrap()[2..4].fill(0xff);
    let files = Files::memory("", files);
    let expected = [
        "yard.lev: column 5, row 7: background tile 240; the last is 239",
        "shaftb.att: the file is missing",
        "sprites.dat: line 1: \"../stand.lst\" is not a plain file name: every file must be in the data folder itself",
        "run.lst: sprite 0 (of 6, from 0): it is -1x40; a sprite is from 1x1 to 320x200",
    ];
    assert_eq!(problems(&files), expected);
    assert_eq!(DataSet::load(&files).unwrap_err().to_string(), expected[0]);
}

#[test]
fn a_flood_of_faults_in_one_file_is_summed_up() {
    let problems = after("yard.lev", |map| map[4..104].fill(250));
    assert_eq!(
        (problems.len(), &*problems[20]),
        (21, "yard.lev: and 80 more like these")
    );
}

#[test]
fn counts_and_sizes_have_limits() {
    assert_only(
        replaced("game.dat", "2", "100"),
        "game.dat: line 1: expected the number of levels",
    );
    assert_only(
        replaced("sprites.dat", "7", "6"),
        "sprites.dat: its lists hold 31 sprites",
    );
    assert_only(
        after("yard.lev", |map| map[0] = 241),
        "yard.lev: the map is 241x48 cells",
    );
    assert_only(
        after("yard.lev", |map| map[2] = 18),
        "yard.lev: the map is 104x18 cells",
    );
    assert_only(
        after("slide.spr", |runs| {
            runs.resize(MAX_FILE_BYTES as usize + 1, 1)
        }),
        "slide.spr: 8388609 bytes",
    );
}

#[test]
fn a_sheet_must_hold_the_tiles_that_the_map_uses() {
    let problems = after("yardf.pcx", |sheet| sheet[10] = 110);
    assert!(
        problems[0].starts_with("yardf.pcx: at 320x111 it is too small to hold foreground tile")
    );
}

#[test]
fn the_extra_files_are_checked_too() {
    assert_only(
        replaced("extras.toml", "version = 1", "version = 2"),
        "extras.toml: it is version 2",
    );
    assert_only(
        replaced("extras.toml", "2]", "3]"),
        "strips.lst: it holds 3 sprites",
    );
    assert_only(
        replaced("level1.toml", "scorpion", "dragon"),
        "rules.toml: the file is missing, and level1.toml has a \"dragon\" at 120, 120",
    );
    assert_only(
        replaced("level1.toml", "scorpion", "scorpoin"),
        "level1.toml: \"scorpoin\" at 120, 120: the rules know no such kind; did you mean \"scorpion\"?",
    );
    assert_only(
        replaced("level1.toml", "title", "music"),
        "level1.toml: its music is \"The Yard\"",
    );
    assert_only(replaced("noise.song", "", "nonsense"), "noise.song: line 1");
    assert_only(
        replaced("attract.demo", "", "nonsense"),
        "attract.demo: line 1",
    );
}

#[test]
fn a_name_cannot_lead_out_of_the_folder() {
    for name in [
        "../yard.lev",
        "..\\yard.lev",
        "/yard.lev",
        "c:yard.lev",
        "..",
    ] {
        assert_only(
            replaced("game.dat", "yard.lev", name),
            &format!("game.dat: line 2: {name:?} is not a plain"),
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_must_stay_inside_the_folder() {
    let root = on_disk(reference());
    let (data, link) = (root.path().join("data"), root.path().join("data/yard.lev"));
    fs::rename(&link, root.path().join("outside.lev")).unwrap();
    std::os::unix::fs::symlink("../outside.lev", &link).unwrap();
    assert_only(
        problems(&Files::folder(&data).unwrap()),
        &format!("{}: a link that leads outside", link.display()),
    );
    fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink("shaft.lev", &link).unwrap();
    assert_eq!(problems(&Files::folder(&data).unwrap()), [""; 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn two_files_that_differ_only_in_case_are_not_guessed_between() {
    let mut files = reference();
    files.insert("Yard.Lev".into(), files["shaft.lev"].clone());
    let root = on_disk(files);
    let problems = problems(&Files::folder(&root.path().join("data")).unwrap());
    assert!(problems[0].ends_with("Yard.Lev and yard.lev differ only in case: keep one"));
}

#[test]
fn every_faulty_sprite_of_a_list_is_named() {
    let problems = after("run.lst", |list| {
        let word = |at: usize| usize::from(u16::from_le_bytes([list[at], list[at + 1]]));
        let second = 2 + 16 + word(2) * word(4);
        for record in [2, second] {
            list[record + 12..][..2].fill(0xff);
        }
        list.pop();
    });
    let expected = [
        "run.lst: sprite 0 (of 6, from 0): its bounding width is -1, not from 0 to 320",
        "run.lst: sprite 1 (of 6, from 0): its bounding width is -1, not from 0 to 320",
        "run.lst: sprite 5 (of 6, from 0): the file is cut short",
    ];
    assert_eq!(problems, expected);
}
