//! `modex compare`, on the tutorial's game and on spoilt copies of it.

use std::fs;
use std::path::Path;
use std::process::Command;

const BRICKS: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../vga-modex/dos/examples/bricks"
);

/// What is printed, and whether a picture is left, for a port whose source has one change.
fn compare(change: [&str; 2], options: &[&str]) -> (Option<i32>, String, bool) {
    let folder = tempfile::tempdir().unwrap();
    let source = fs::read_to_string(Path::new(BRICKS).join("BRICKS.ASM")).unwrap();
    assert!(source.contains(change[0]));
    let changed = source.replacen(change[0], change[1], 1);
    for (name, source) in [("OLD.COM", source), ("NEW.COM", changed)] {
        let path = folder.path().join("GAME.ASM");
        fs::write(&path, source).unwrap();
        fs::write(folder.path().join(name), test_support::assemble(&path)).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_modex"))
        .args(["compare", "OLD.COM", "NEW.COM", "--script"])
        .arg(Path::new(BRICKS).join("keys.txt"))
        .args(options)
        .current_dir(&folder)
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let has_picture = folder.path().join("difference.png").exists();
    (output.status.code(), printed, has_picture)
}

#[test]
#[ignore = "needs nasm"]
fn a_port_agrees_at_half_the_pace() {
    let line = ".play:  call play_frame";
    let (status, printed, has_picture) = compare([line, &format!("{line}\ncall wait_frame")], &[]);
    assert_eq!((status, has_picture), (Some(0), false), "{printed}");
}

#[test]
#[ignore = "needs nasm"]
fn a_changed_rule_is_found() {
    let (status, printed, has_picture) = compare(["cmp ax, 272", "cmp ax, 268"], &[]);
    assert_eq!((status, has_picture), (Some(1), true), "{printed}");
    assert!(printed.contains("another picture"), "{printed}");
}

#[test]
#[ignore = "needs nasm"]
fn a_changed_digit_is_found_unless_it_is_ignored() {
    let change = ["0o26227", "0o26226"];
    let (status, printed, _) = compare(change, &[]);
    assert_eq!(status, Some(1), "{printed}");
    assert!(printed.contains("4 pixels"), "{printed}");
    assert_eq!(compare(change, &["--ignore", "0,0,64,16"]).0, Some(0));
}

#[test]
#[ignore = "needs nasm"]
fn a_port_that_ends_early_does_not_agree() {
    let (status, printed, _) = compare(["held + ESC", "held + LEFT"], &[]);
    assert_eq!(status, Some(1), "{printed}");
    assert!(printed.contains("The port ends"), "{printed}");
}

#[test]
#[ignore = "needs nasm"]
fn pictures_that_are_never_whole_do_not_count_as_agreeing() {
    let folder = tempfile::tempdir().unwrap();
    for (name, colour) in [("OLD.COM", 2), ("NEW.COM", 4)] {
        // It lengthens a bar, paced by a loop, and then shows a screen that both share.
        let source = format!(
            "org 100h\nmov ax, 13h\nint 10h\npush 0A000h\npop es\nxor di, di
            grow: mov al, {colour}\nstosb\nmov ecx, 300000
            idle: dec ecx\njnz idle\ncmp di, 50\njb grow
            xor di, di\nmov al, 7\nmov cx, 50\nrep stosb\nxor ax, ax\nint 16h\nret"
        );
        let path = folder.path().join("GAME.ASM");
        fs::write(&path, source).unwrap();
        fs::write(folder.path().join(name), test_support::assemble(&path)).unwrap();
    }
    fs::write(folder.path().join("keys"), "wait 2000").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_modex"));
    command.args(["compare", "OLD.COM", "NEW.COM", "--script", "keys"]);
    let output = command.current_dir(&folder).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(
        !output.status.success() && printed.contains("Too few"),
        "{printed}"
    );
}
