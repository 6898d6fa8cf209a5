//! `modex run`, as a user calls it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn run(script: &Path, more: &[&Path]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_modex"))
        .arg("run")
        .arg(script)
        .args(more)
        .env_remove("DISPLAY")
        .output()
        .unwrap()
}

fn run_text(text: &str, more: &[&Path]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("case.vga");
    fs::write(&script, text).unwrap();
    run(&script, more)
}

#[test]
fn a_script_prints_what_it_reads() {
    let script = "mode 13\noutw 3C4 0604 0502\nfill A0000 2 0E\nin 3C5\npeek A0000 3\n";
    let output = run_text(script, &[]);
    assert_eq!(output.stdout, b"in 3C5 = 05\npeek A0000 = 0E 0E 00\n");
    assert!(output.status.success());
}

#[test]
fn a_dos_program_gives_its_output_and_status_and_ends_with_its_keys() {
    // mov ah, 2; mov dl, "A"; int 21h; mov ax, 4C07h; int 21h
    let prints = b"\xB4\x02\xB2A\xCD\x21\xB8\x07\x4C\xCD\x21";
    // mov ax, 13h; int 10h; and again
    let sets_modes = b"\xB8\x13\x00\xCD\x10\xEB\xF9";
    for (code, status, printed) in [(&prints[..], 7, "A"), (sets_modes, 0, "")] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.com"), code).unwrap();
        fs::write(folder.path().join("keys"), "wait 20").unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_modex"));
        command.args(["run", "a.com"]).env("MODEX_SCRIPT", "keys");
        let output = command.current_dir(&folder).output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stdout[..]),
            (Some(status), printed.as_bytes())
        );
    }
}

#[test]
fn a_script_saved_on_windows_gives_the_same_result() {
    let output = run_text(
        "\u{feff}MODE 13\r\n\r\n\tPoke a0000  3c # note\r\npeek A0000\r\n\x1a",
        &[],
    );
    assert_eq!(output.stdout, b"peek A0000 = 3C\n");
}

#[test]
fn an_error_gives_the_file_the_line_and_the_cause_before_anything_runs() {
    let mistakes = [
        ("jump 4", "unknown command \"jump\""),
        ("out 3C4", "the byte is missing"),
        ("out 3C4 100", "the byte \"100\" is more than FF"),
        ("in 0x3DA", "not a hexadecimal number"),
        ("peek 9FFFF", "outside video memory"),
        ("fill BFFFF FFFFFFFF 0", "run past the end"),
        ("ins 3C9 FFFFFFFF", "more than the limit"),
        ("mode 77", "no video mode 77h"),
        ("frame 2", "unexpected \"2\""),
    ];
    for (line, cause) in mistakes {
        let output = run_text(&format!("mode 13\nframe\n\n{line}\n"), &[]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            message.contains("case.vga: line 4: ") && message.contains(cause),
            "{message}"
        );
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    }
}

#[test]
fn png_saves_the_last_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    assert!(
        run_text("mode 13\npoke A0001 0E\n", &[Path::new("--png"), &path])
            .status
            .success()
    );
    let mut reader = png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; 320 * 200 * 3];
    let info = reader.next_frame(&mut pixels).unwrap();
    assert_eq!(
        (info.width, info.height, &pixels[..6]),
        (320, 200, &[0, 0, 0, 255, 255, 85][..])
    );
}

#[test]
#[cfg(target_os = "linux")]
fn window_without_a_display_is_one_clear_line() {
    let output = run_text("mode 13\n", &[Path::new("--window")]);
    assert_eq!(
        output.stderr,
        b"modex: cannot open a window: there is no display (DISPLAY is not set)\n"
    );
    assert_eq!(output.status.code(), Some(1));
}
