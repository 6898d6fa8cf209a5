//! Unpacking and rebuilding loses nothing that the game can tell.

use crate::support::*;
use std::fs;
use std::path::Path;
use tommy::replay::{Outputs, replay};
use tommy::save::Playthrough;
use tommy::world::Content;
use tommy_data::demo::Demo;
use tommy_data::{Bitmap, BuiltIn, DataSet, Files, Level, as_displayed};

fn rebuilt(original: &DataSet) -> DataSet {
    let sandbox = Sandbox::empty();
    for (name, bytes) in original.to_files() {
        sandbox.write(&format!("original/{name}"), bytes);
    }
    sandbox.modex(&["unpack", "original", "-o", "src"]);
    sandbox.build()
}

fn load(folder: &Path) -> DataSet {
    DataSet::load(&Files::folder(&folder.join("data")).unwrap()).unwrap()
}

fn assert_same(copy: &DataSet, original: &DataSet) {
    let displayed = |level: &Level| Level {
        palette: level.palette.map(as_displayed),
        ..level.clone()
    };
    assert!(
        copy.levels
            .iter()
            .map(displayed)
            .eq(original.levels.iter().map(displayed))
    );
    assert!(copy.sprites == original.sprites && copy.slide == original.slide);
    assert!(copy.title.bitmap == original.title.bitmap);
    assert!(copy.title.palette == original.title.palette.map(as_displayed));
    let (copy, original) = (&copy.extras, &original.extras);
    assert!(copy.strips == original.strips && copy.texts == original.texts);
    assert!(copy.ending == original.ending && copy.ending_text == original.ending_text);
    assert!(copy.map == original.map && copy.story == original.story);
}

/// Returns how many demos `folder` has.
fn check_traces(folder: &Path) -> usize {
    let sandbox = Sandbox::empty();
    sandbox.modex(&["unpack", folder.join("data").to_str().unwrap(), "-o", "src"]);
    let content = Content::new(sandbox.build());
    assert_same(content.data(), &load(folder));
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let demos: Vec<_> = paths
        .filter(|path| path.extension() == Some("demo".as_ref()))
        .collect();
    for path in &demos {
        let (demo, mut trace) = (
            Demo::parse(&fs::read_to_string(path).unwrap()).unwrap(),
            Vec::new(),
        );
        let outputs = Outputs {
            trace: Some(&mut trace),
            screenshot: None,
            wav: None,
        };
        replay(
            &content,
            Playthrough::new(&content, demo.seed, demo.level),
            demo.inputs(),
            outputs,
        )
        .unwrap();
        assert!(
            trace == fs::read(path.with_extension("expected")).unwrap(),
            "{}",
            path.display()
        );
    }
    demos.len()
}

#[test]
fn the_rebuilt_reference_set_gives_every_trace() {
    assert_eq!(check_traces(Path::new(REFERENCE)), 17);
}

#[test]
#[ignore = "needs the 1994 disk, in $MODEX_REFERENCE/tommy/disk-1994"]
fn the_rebuilt_third_party_disk_gives_every_trace() {
    assert_ne!(
        check_traces(&test_support::outside_files("tommy/disk-1994")),
        0
    );
}

#[test]
fn the_built_in_episodes_come_back_with_all_their_extras() {
    let choices = [
        (BuiltIn::Campaign, &[][..]),
        (BuiltIn::FirstSteps, &["--episode", "first-steps"]),
    ];
    for (episode, option) in choices {
        let sandbox = Sandbox::empty();
        sandbox.modex(&[&["unpack", "-o", "src"], option].concat());
        assert_same(&sandbox.build(), &DataSet::load(&episode.files()).unwrap());
    }
}

#[test]
fn any_indices_and_palettes_come_back() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut data = load(Path::new(REFERENCE));
    let mut noise = |bitmap: &mut Bitmap| {
        let pixels = bitmap.pixels().iter().map(|_| random.u8(..)).collect();
        *bitmap = Bitmap::new(bitmap.width(), bitmap.height(), pixels);
    };
    data.sprites.extend_from_within(..9);
    data.sprites
        .iter_mut()
        .for_each(|sprite| noise(&mut sprite.bitmap));
    noise(&mut data.title.bitmap);
    noise(&mut data.slide);
    // One level uses every index, and has many of them alike; the other leaves most unused.
    data.levels[0]
        .background
        .pictures
        .iter_mut()
        .for_each(&mut noise);
    data.levels[0].palette[100..200].fill([0; 3]);
    data.levels[1]
        .background
        .pictures
        .fill(Bitmap::new(16, 16, vec![40; 256]));
    assert_same(&rebuilt(&data), &data);
}
