//! The command line of `modex cc`, and what it says about source that it cannot build.

use std::fs;

use crate::folder::{Folder, Outcome, WAIT};

#[test]
fn the_program_is_named_after_its_source_and_runs_anywhere() {
    let folder = Folder::with(&[("My \"Game\".C", "main() { return ANSWER + __LINE__; }")]);
    let mut cc = folder.command(env!("CARGO_BIN_EXE_modex"));
    cc.env("CC", "cc -pipe");
    Outcome::of(cc.args(["cc", "my \"game\".c", "-DANSWER=41", "-lm"])).exits_with(0);
    let elsewhere = Folder::with(&[]);
    fs::rename(folder.path("my \"game\""), elsewhere.path("game")).unwrap();
    elsewhere.passes(WAIT);
}

#[test]
fn errors_name_the_original_file_and_line() {
    let folder = Folder::with(&[
        (
            "BROKEN.C",
            "#include <dos.h>\r\n#include \"defs.h\"\r\nmain() {}",
        ),
        ("DEFS.H", "\r\n\r\nint x = ;\r\n"),
        ("LACKS.C", "\n#include \"ABSENT.H\""),
        ("CALLS.C", "main() {\n spawn_all(); }"),
        ("PART.C", "part() {}"),
    ]);
    folder.cc("BROKEN.C").fails_with("DEFS.H:3:");
    folder.cc("LACKS.C").fails_with("LACKS.C:2:");
    folder
        .cc("CALLS.C")
        .fails_with("CALLS.C:2: error: `spawn_all` is called here");
    folder
        .cc("PART.C")
        .fails_with("no source file defines main");
}

#[test]
fn bad_arguments_are_refused_and_nothing_is_lost() {
    let source = "#include \"GAME.H\"\nmain() {}";
    let folder = Folder::with(&[
        ("GAME.C", source),
        ("GAME.H", "/**/"),
        ("OLD.C", "old"),
        ("ZERO.C", "#include \"/dev/zero\""),
    ]);
    fs::File::create(folder.path("HUGE.C"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    folder.cc("NONE.C").fails_with("NONE.C: No such file");
    folder.cc("GAME.H").fails_with("GAME.H: is not a source");
    folder
        .cc("GAME.C FGL.LIB")
        .fails_with("FGL.LIB: DOS object code");
    folder
        .cc("HUGE.C")
        .fails_with("HUGE.C: it is larger than the limit");
    folder
        .cc("ZERO.C")
        .fails_with("/dev/zero: it is not a regular file");
    folder.cc("GAME.C -o .").fails_with("is not a plain file");
    folder
        .cc("GAME.C -o no/game")
        .fails_with("no/game: its folder does not exist");
    folder
        .cc("GAME.C -o game.c")
        .fails_with("game.c: is a name for source");
    folder
        .cc("GAME.C -o OLD.C")
        .fails_with("OLD.C: is a name for source");
    folder
        .cc("GAME.C -o GAME.C --force")
        .fails_with("GAME.C: is a name for source");
    assert_eq!(fs::read_to_string(folder.path("GAME.C")).unwrap(), source);
    let mut cc = folder.command(env!("CARGO_BIN_EXE_modex"));
    Outcome::of(cc.args(["cc", "GAME.C"]).env("CC", "no-such-compiler"))
        .fails_with("Install it with `sudo apt install gcc`");
    folder
        .cc("GAME.C --windows GAME.H")
        .fails_with("GAME.H: is not modex for Windows");
    folder
        .cc("GAME.C --emit-c GAME.H")
        .fails_with("is also an input");
    folder
        .cc("GAME.C --emit-c OLD.C")
        .fails_with("is not C that `modex cc` made");
}

#[test]
fn the_program_replaces_only_an_earlier_program_unless_forced() {
    let kept = [
        ("G.C", "#include \"g.h\"\nmain() { return 0; }"),
        ("G.H", "#include \"deep.inc\""),
        ("DEEP.INC", "/* deep */"),
        ("UNUSED.H", "/* unused */"),
        ("g", "a level, perhaps"),
    ];
    let folder = Folder::with(&kept);
    std::os::unix::fs::symlink("G.H", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("G.H"), folder.path("hard")).unwrap();
    for output in ["G.H", "g.h", "./G.H", "DEEP.INC", "soft", "hard"] {
        (folder.cc(&format!("G.C -o {output}"))).fails_with("is also an input; --force");
    }
    for arguments in ["G.C -o UNUSED.H", "G.C"] {
        (folder.cc(arguments)).fails_with("is not a program that `modex cc` made; --force");
    }
    for (name, text) in kept {
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), text);
    }
    let names = || fs::read_dir(folder.path("")).unwrap().count();
    assert_eq!(names(), 7);
    for arguments in ["G.C --force", "G.C"] {
        folder.cc(arguments).exits_with(0);
        assert!(fs::read(folder.path("g")).unwrap().starts_with(b"\x7fELF"));
    }
    assert_eq!(names(), 7);
}

#[test]
fn the_compiler_and_model_come_from_the_options_or_the_source() {
    let folder = Folder::with(&[]);
    for (source, options, dialect) in [
        ("", "", "borland --model large"),
        (
            "",
            "--compiler Watcom --model small",
            "watcom --model small",
        ),
        ("", "-D__DJGPP__", "djgpp --model flat"),
        ("#include <go32.h>", "", "djgpp --model flat"),
        ("#include <i86.h>", "", "watcom --model flat"),
        ("#include <graph.h>", "", "microsoft --model large"),
        ("f() { _asm cli }", "", "microsoft --model large"),
        (
            "#include <alloc.h>\nf() { _asm cli; }",
            "",
            "borland --model large",
        ),
        (
            "#ifdef __DJGPP__\n#include <go32.h>\n#endif",
            "",
            "borland --model large",
        ),
        (
            "char *screen = (char *)0xA0000;",
            "",
            "borland --model flat",
        ),
    ] {
        folder.write("PART.C", source);
        let outcome = folder.cc(&format!("PART.C {options}"));
        outcome.fails_with(&format!("it was read as --compiler {dialect}"));
    }
}

#[test]
fn the_generated_c_can_be_kept_and_compiles_by_itself() {
    let folder = Folder::with(&[(
        "GAME.C",
        "main() { return sizeof __DATE__ + sizeof __TIME__ + 21; }",
    )]);
    folder.build("GAME.C --emit-c out.c").passes(WAIT);
    Outcome::of(folder.command("cc").args(["-fsyntax-only", "out.c"])).exits_with(0);
    let text = fs::read_to_string(folder.path("out.c")).unwrap();
    assert!(text.contains("#line 1 \"GAME.C\"\nstatic void main(void) {"));
}
