//! BGI and graph.h, beside the real libraries.
//!
//! Each program in `graphics/` writes `RESULT.OUT`. `NAME.expected` is what it wrote in DOSBox when
//! Borland C++ 3.1 or Microsoft C 7 had built it.

use std::fs;
use std::path::Path;

use crate::folder::Folder;

fn agrees_with_the_real_library(name: &str) {
    let probes = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cc/graphics");
    let read = |name: &str| fs::read_to_string(probes.join(name)).unwrap();
    let folder = Folder::with(&[
        ("GAME.C", &read(&format!("{name}.C"))),
        ("PROBE.H", &read("PROBE.H")),
    ]);
    folder.build("GAME.C").run("wait 300000").exits_with(0);
    let written = fs::read_to_string(folder.path("RESULT.OUT")).unwrap();
    let expected = read(&format!("{name}.expected"));
    let differences = Vec::from_iter(
        written
            .lines()
            .zip(expected.lines())
            .filter(|(a, b)| a != b),
    );
    assert!(
        differences.is_empty(),
        "ours, then theirs: {differences:#?}"
    );
    assert_eq!(written.lines().count(), expected.lines().count());
}

#[test]
fn borlands_shapes() {
    agrees_with_the_real_library("BGIDRAW");
}

#[test]
fn borlands_modes_and_settings() {
    agrees_with_the_real_library("BGISTATE");
}

#[test]
fn borlands_text() {
    agrees_with_the_real_library("BGITEXT");
}

#[test]
fn microsofts_shapes() {
    agrees_with_the_real_library("MSDRAW");
}

#[test]
fn microsofts_modes_and_settings() {
    agrees_with_the_real_library("MSSTATE");
}
