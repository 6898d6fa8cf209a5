//! What the inspector says of Tommy, asked from a script.

use std::fs;
use std::process::Command;

/// A 16×16 tile has four addresses to a row.
const ADDRESSES_PER_TILE: usize = 4 * 16;

fn answers(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("keys"), script).unwrap();
    let mut tommy = Command::new(env!("CARGO_BIN_EXE_tommy"));
    tommy
        .args(["--episode", "first-steps", "--level", "1"])
        .current_dir(&folder);
    tommy
        .env("MODEX_SCRIPT", "keys")
        .env("MODEX_HOME", folder.path());
    let output = tommy.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn number(word: Option<&str>) -> usize {
    let digits = word.unwrap().replace([',', '('], "");
    digits.parse().unwrap()
}

#[test]
fn tiles_are_latch_copies_and_sprites_set_the_map_mask() {
    let text = answers("wait 4000\ninspect filter 3C5 MAP_MASK\ninspect print outlines bus log");
    let before = |words| number(text.split_once(words).unwrap().0.split(' ').next_back());
    let after = |words| number(text.split_once(words).unwrap().1.lines().next());
    let dirty_tiles = after("dirty tiles: ");
    assert!(dirty_tiles > 0);
    assert_eq!(before(" latch copies"), dirty_tiles * ADDRESSES_PER_TILE);

    let logged = text.matches("3C5 MAP_MASK").count();
    assert_eq!(logged, before(" to the map mask"));
    assert!(
        logged >= dirty_tiles + 4,
        "a sprite takes a pass for each plane"
    );
}

#[test]
fn a_script_finds_the_timers_divisor_the_flip_and_a_pixels_author() {
    let text = answers(
        "inspect break port 40\ninspect run\ninspect step port\ninspect print status\n\
         inspect unbreak\nwait 4000\n\
         inspect break START_ADDRESS_HIGH\ninspect run\ninspect step frame\n\
         inspect point 160 150\ninspect print card tearing pixel",
    );
    for expected in [
        "(divisor 8192: 145.65 Hz) by game/src/timer.rs:",
        "flips to",
        "CRTC 0Ch, 0Dh set by game/src/view/",
        "No tearing.",
        "written: by game/src/view/",
    ] {
        assert!(
            text.replace('\\', "/").contains(expected),
            "{expected}:\n{text}"
        );
    }
}
