//! A program that misuses the library stops with a message.

use crate::folder::{Folder, Outcome, WAIT};

const CASES: &[(&str, &str)] = &[
    (
        "fg_rect(0, 9, 0, 9)",
        "GAME.C:5: fg_rect: no video mode is set",
    ),
    (
        "fg_showpcx(\"GAME.C\", 0)",
        "fg_showpcx: no video mode is set",
    ),
    ("fg_setmode(26)", "fg_setmode: mode 26 needs an SVGA card"),
    (
        "fg_setmode(20); fg_getimage(text, -4, 4)",
        "fg_getimage: the width is negative (-4)",
    ),
    (
        "fg_setmode(20); fg_print(text, -1)",
        "fg_print: the length is negative",
    ),
    ("setvect(8, NULL); delay(100)", "called a null pointer"),
    (
        "((void (*)())text)()",
        "run its DOS executable with `modex run`",
    ),
    (
        "longjmp(text, 1)",
        "longjmp: no function that is still running",
    ),
    ("main(argc, argv)", "stack overflow"),
    ("argc /= argc - 2", "Divide error"),
    (
        "return spawnl(0, \"SETUP.EXE\", NULL)",
        "SETUP.EXE was not started",
    ),
];

#[test]
fn each_misuse_is_named() {
    let cases = CASES
        .iter()
        .enumerate()
        .map(|(number, (code, _))| format!("case {number}: {code}; break;\n"));
    let source = format!(
        "#include <dos.h>\n#include <fastgraf.h>\n#include <stdio.h>\n#include <string.h>\n\
        main(int argc, char **argv) {{ char text[800]; union REGS r; switch (atoi(argv[1])) {{ {} }} }}",
        cases.collect::<String>()
    );
    let folder = Folder::with(&[("GAME.C", &source), ("keys.txt", WAIT)]);
    folder.build("GAME.C");
    for (number, (_, message)) in CASES.iter().enumerate() {
        Outcome::of(
            folder
                .command("./game")
                .arg(number.to_string())
                .env("MODEX_SCRIPT", "keys.txt"),
        )
        .fails_with(message);
    }
}

#[test]
fn a_host_that_fails_is_reported() {
    let folder = Folder::with(&[("GAME.C", "main() { getch(); }")]);
    folder.build("GAME.C");
    folder.run("jump 3").fails_with("keys.txt");
    folder
        .run("screenshot no/such/a.png")
        .fails_with("no/such/a.png");
    folder
        .run("press a\nscreenshot no/such/b.png")
        .fails_with("no/such/b.png");
}
