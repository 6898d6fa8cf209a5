//! Building a folder, a project file or a makefile.

use crate::folder::{Folder, WAIT};

const MAIN: (&str, &str) = (
    "SRC/MAIN.C",
    "#include \"PART.C\"\nextern bonus;\nmain() { return part() + helper() + bonus; }",
);
const PART: (&str, &str) = ("SRC/PART.C", "part() { return 30 + sizeof(char *); }");
const HELPER: (&str, &str) = ("SRC/HELPER.C", "int bonus = 1;\nhelper() { return STEP; }");

#[test]
fn a_folder_gives_what_its_one_program_needs() {
    let folder = Folder::with(&[
        MAIN,
        PART,
        HELPER,
        ("SRC/NOTES.C", "not C"),
        ("SRC/UNUSED.C", "unused() {}"),
    ]);
    let built = folder.cc("src -DSTEP=7").exits_with(0);
    assert_eq!(
        built.messages,
        "--compiler borland --model large: SRC/MAIN.C SRC/HELPER.C\n"
    );
    std::fs::rename(folder.path("main"), folder.path("game")).unwrap();
    folder.passes(WAIT);
    folder.cc("SRC").fails_with("SRC/HELPER.C:2: error:");
    folder.write("SRC/EDIT.C", "main() { return helper(); }");
    folder
        .cc("SRC -DSTEP=7")
        .fails_with("several programs here: SRC/EDIT.C, SRC/MAIN.C;");
    folder.build("SRC/EDIT.C SRC -DSTEP=42").passes(WAIT);
}

#[test]
fn what_is_missing_is_sought_in_the_folders_below() {
    let folder = Folder::with(&[
        (
            "SRC/MAIN.C",
            "#include \"C:\\WORK\\LIB\\STEP.H\"\nmain() { return helper() + STEP; }",
        ),
        ("SRC/LIB/STEP.H", "#define STEP 2"),
        ("SRC/LIB/HELPER.C", "helper() { return 40; }"),
        ("SRC/TOOLS/PACK.C", "main() {}"),
    ]);
    folder.build("SRC").passes(WAIT);
    folder.write("SRC/MAKEFILE", "game.exe: main.obj\n  tcc main.obj\n");
    folder.build("SRC/MAKEFILE").passes(WAIT);
}

#[test]
fn a_makefile_gives_the_sources_the_model_and_the_macros() {
    let makefile =
        "all: edit.exe game.exe\r\n.c.obj:\r\n  tcc -c -ms -DSTEP=9 $<\r\nedit.exe: edit.obj\r
game.exe: main.obj helper.obj egavga.obj\r\n  tcc -ms main.obj helper.obj graphics.lib\r\n";
    let folder = Folder::with(&[
        MAIN,
        PART,
        HELPER,
        ("SRC/MAKEFILE", makefile),
        ("SRC/EDIT.C", "main() { lost(); }"),
    ]);
    folder.build("SRC").passes(WAIT);
    let first = folder.cc("SRC");
    first.fails_with("building edit; -o chooses another of game");
    first.fails_with("SRC/EDIT.C:1: error: `lost` is called here");
}

#[test]
fn a_project_file_gives_the_sources() {
    let folder = Folder::with(&[
        MAIN,
        PART,
        HELPER,
        (
            "SRC/GAME.PRJ",
            "main (part.c)\r\nc:\\work\\helper.c\r\ngraphics.lib\r\n",
        ),
    ]);
    folder.cc("SRC -DSTEP=7").exits_with(0);
    folder.passes(WAIT);
    folder.write("SRC/OLD.PRJ", "gone.c");
    folder
        .cc("SRC")
        .fails_with("several projects, so name one: SRC/GAME.PRJ, SRC/OLD.PRJ");
    folder
        .cc("src/old.prj")
        .fails_with("OLD.PRJ: it lists gone.c, which is not there");
}

#[test]
fn a_listed_source_may_be_below_the_makefile_if_only_one_has_its_name() {
    let folder = Folder::with(&[
        ("MAKEFILE", "all:\n\ttasm step.asm\n\ttcc play.c step.obj"),
        ("SRC/PLAY.C", "extern int step; main() { return step; }"),
        (
            "SRC/ASM/STEP.ASM",
            ".model small\n.data\npublic _step\n_step dw 42\nend",
        ),
    ]);
    folder.build(".").passes(WAIT);
    folder.write("OLD/PLAY.C", "main() {}");
    folder
        .cc(".")
        .fails_with("it lists play.c, which could be OLD/PLAY.C or SRC/PLAY.C");
}

#[test]
fn a_makefile_may_name_a_cross_compiler() {
    let makefile = "game.exe: a.c\n\ti586-pc-msdosdjgpp-gcc -DBASE=38 -o game.exe a.c";
    Folder::with(&[
        ("Makefile", makefile),
        ("a.c", "main() { return BASE + sizeof(int); }"),
    ])
    .build(".")
    .passes(WAIT);
}

#[test]
fn a_source_that_is_not_needed_has_no_say_in_the_dialect() {
    let main = ("SRC/MAIN.C", "main() { return 40 + sizeof(int); }");
    let spare = ("SRC/DJ.C", "#include <pc.h>\nunused() {}");
    Folder::with(&[main, spare]).build("SRC").passes(WAIT);
}
