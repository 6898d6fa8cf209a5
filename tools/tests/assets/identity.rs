//! An episode stays itself through moves, edits and rebuilds, and is never taken for another.

use crate::support::*;
use std::fs;
use tommy_data::demo::Demo;
use tommy_data::{BuiltIn, DataSet, Identity};

fn build(sandbox: &Sandbox, source: &str, output: &str) -> Identity {
    sandbox.modex(&["build", source, "-o", output]);
    sandbox.load(output).identity()
}

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
}

fn drop_lines(sandbox: &Sandbox, file: &str, is_dropped: impl Fn(&str) -> bool) {
    let text = sandbox.text(file);
    let kept = text.split_inclusive('\n').filter(|line| !is_dropped(line));
    sandbox.write(file, String::from_iter(kept));
}

/// Makes sources in `folder`, and their set in `folder/data`, as version 0.1 left them.
fn forget_identity(sandbox: &Sandbox, folder: &str) -> Identity {
    let (manifest, data) = (format!("{folder}/episode.toml"), format!("{folder}/data"));
    build(sandbox, folder, &data);
    drop_lines(sandbox, &manifest, |line| {
        line.starts_with("id =") || line.starts_with("name =")
    });
    drop_lines(sandbox, &format!("{data}/modex.sum"), |line| {
        line.contains("identity.toml")
    });
    fs::remove_file(sandbox.path(&format!("{data}/identity.toml"))).unwrap();
    sandbox.load(&data).identity()
}

fn set_lives(sandbox: &Sandbox, folder: &str, lives: u32) {
    let rules = format!("{folder}/rules.toml");
    drop_lines(sandbox, &rules, |line| line.starts_with("lives ="));
    sandbox.replace(&rules, "[game]", &format!("[game]\nlives = {lives}"));
}

#[test]
fn each_new_episode_is_another_and_stays_itself() {
    let sandbox = Sandbox::empty();
    sandbox.modex(&["new", "mine/Quest #1"]);
    sandbox.modex(&["new", "yours/Quest #1"]);
    let mine = build(&sandbox, "mine/Quest #1", "data");
    let yours = build(&sandbox, "yours/Quest #1", "other");
    assert_eq!(mine.name, "Quest #1");
    let complaint = mine.accepts(&yours).unwrap_err().to_string();
    assert_says(
        &complaint,
        &["Quest #1", mine.id.as_str(), yours.id.as_str()],
    );

    rename(&sandbox, "data", "moved");
    assert_eq!(sandbox.load("moved").identity(), mine);
    rename(&sandbox, "mine/Quest #1", "renamed");
    set_lives(&sandbox, "renamed", 9);
    assert_eq!(build(&sandbox, "renamed", "elsewhere"), mine);
    assert_eq!(build(&sandbox, "renamed", "other"), mine);
    sandbox.modex(&["unpack", "moved", "-o", "recovered"]);
    assert_eq!(build(&sandbox, "recovered", "again"), mine);
}

#[test]
fn each_copy_of_the_built_in_episode_is_another() {
    let sandbox = Sandbox::empty();
    let built_in = DataSet::load(&BuiltIn::FirstSteps.files())
        .unwrap()
        .identity();
    assert_eq!(
        built_in,
        Identity::new(BuiltIn::FirstSteps.id(), "First Steps")
    );
    let [first, second] = ["a", "b"].map(|folder| {
        sandbox.modex(&["unpack", "--episode", "first-steps", "-o", folder]);
        build(&sandbox, folder, "data")
    });
    assert!(first.accepts(&second).is_err() && first.accepts(&built_in).is_err());
    assert!(sandbox.load("data").attract_demo().is_some());
}

#[test]
fn sources_without_an_id_continue_the_set_that_they_replace() {
    let sandbox = Sandbox::empty();
    sandbox.modex(&["new", "q"]);
    set_lives(&sandbox, "q", 7);
    let old = forget_identity(&sandbox, "q");
    assert_eq!(old.name, "The Meadow");
    set_lives(&sandbox, "q", 8);
    let manifest = sandbox.read("q/episode.toml");
    assert_eq!(build(&sandbox, "q", "q/data"), old);
    assert!(sandbox.read("q/episode.toml") == manifest);

    rename(&sandbox, "q", "moved");
    set_lives(&sandbox, "moved", 9);
    assert_eq!(build(&sandbox, "moved", "elsewhere"), old);
}

#[test]
fn sources_without_an_id_build_to_the_same_bytes_wherever_they_are() {
    let [first, second] = [(); 2].map(|()| {
        let sandbox = Sandbox::new();
        let data = sandbox.build();
        assert_eq!(data.identity().id, data.derived_identity().id);
        sandbox.listing("data")
    });
    assert!(first == second);
}

#[test]
fn sources_without_an_id_do_not_take_that_of_another_episode() {
    let sandbox = Sandbox::new();
    sandbox.modex(&["new", "q"]);
    let other = build(&sandbox, "q", "data");
    assert!(sandbox.build().identity().accepts(&other).is_err());
}

#[test]
fn two_episodes_from_an_old_starter_part_ways_and_each_keeps_its_saves() {
    for command in [&["new"][..], &["unpack", "-o"]] {
        let sandbox = Sandbox::empty();
        let [first, second] = ["a", "b"].map(|folder| {
            sandbox.modex(&[command, &[folder, "--episode", "first-steps"]].concat());
            let old = forget_identity(&sandbox, folder);
            let new = build(&sandbox, folder, &format!("{folder}/data"));
            assert_eq!(new.accepts(&old), Ok(()));
            set_lives(&sandbox, folder, 9);
            assert_eq!(build(&sandbox, folder, "elsewhere"), new);
            new
        });
        assert!(first.accepts(&second).is_err(), "{command:?}");
    }
}

#[test]
fn a_1994_set_keeps_its_identity_through_unpack_and_edits() {
    let sandbox = Sandbox::empty();
    let disk = format!("{REFERENCE}/data");
    sandbox.modex(&["unpack", &disk, "-o", "src"]);
    let (original, rebuilt) = (sandbox.load(&disk), sandbox.build());
    assert_eq!(Demo::recording(&original, 1, 1).fits(&rebuilt), Ok(()));
    drop_lines(&sandbox, "src/episode.toml", |line| {
        line.contains("yard.tmx")
    });
    assert_eq!(build(&sandbox, "src", "elsewhere"), original.identity());
}

#[test]
fn an_outdated_attract_demo_is_noted_and_not_played() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "src/a.demo",
        Demo::recording(&sandbox.build(), 1, 0).to_string(),
    );
    sandbox.write("src/episode.toml", format!("demo = 'a.demo'\n{MANIFEST}"));
    assert!(sandbox.build().attract_demo().is_some());
    sandbox.map(&top_row("background", &[2]));
    let notes = sandbox.modex(&["build", "src", "-o", "data"]);
    assert_says(
        &notes,
        &["episode.toml", "`demo`", "level 1 of \"level\" has changed"],
    );
    assert!(sandbox.load("data").attract_demo().is_none());
}

#[test]
fn a_bad_id_is_refused_with_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("src/episode.toml", format!("{MANIFEST}id = '../x'"));
    sandbox.assert_build_refused(&["episode.toml", "line 6", "an id is"]);
    sandbox.write("src/episode.toml", MANIFEST);
    sandbox.write("src/episode.id", "what");
    sandbox.assert_build_refused(&["episode.id", "line 1"]);
}

#[test]
fn only_sources_without_an_id_inherit_from_a_set_that_was_removed() {
    let sandbox = Sandbox::starter();
    assert!(!build(&sandbox, "src", "new").inherits);
    forget_identity(&sandbox, "src");
    fs::remove_dir_all(sandbox.path("src/data")).unwrap();
    for lives in [8, 9] {
        set_lives(&sandbox, "src", lives);
        assert!(build(&sandbox, "src", "src/data").inherits);
    }
}
