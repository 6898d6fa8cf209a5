//! A program that misuses the library stops with a message.

use crate::folder::{Folder, Outcome, WAIT};

const CASES: [(&str, &str); 18] = [
    ("fg_rect(0, 9, 0, 9)", "fg_rect: no video mode is set"),
    (
        "fg_showpcx(\"GAME.C\", 0)",
        "fg_showpcx: no video mode is set",
    ),
    ("fg_setmode(26)", "fg_setmode: mode 26 is not provided"),
    (
        "fg_setmode(20); fg_drwimage(NULL, 4, 4)",
        "fg_drwimage: a pointer argument is null",
    ),
    (
        "fg_setmode(20); fg_getimage(text, -4, 4)",
        "fg_getimage: the width is negative (-4)",
    ),
    (
        "fg_setmode(20); fg_print(text, -1)",
        "fg_print: the length is negative",
    ),
    (
        "fg_setmode(20); fg_setdacs(0, 768, text)",
        "fg_setdacs: the count is 768",
    ),
    (
        "fg_setmode(19); fg_putimage(MK_FP(0xA000, 0), 4, 4)",
        "cannot point into video memory",
    ),
    (
        "fg_intkey(NULL, text)",
        "fg_intkey: a pointer argument is null",
    ),
    ("int86(0x10, NULL, &r)", "int86: a pointer argument is null"),
    (
        "r.x.ax = 0x1012; r.x.cx = 1; r.x.dx = 0x1234; int86(0x10, &r, &r)",
        "pass FP_SEG(pointer) and FP_OFF(pointer)",
    ),
    ("setvect(8, NULL)", "setvect: the handler is null"),
    ("getvect(256)", "getvect: there is no interrupt 256"),
    ("_fmemset(text, 0, -1)", "_fmemset: the length is negative"),
    (
        "fread(text, 1, 4, fopen(\"NONE\", \"rb\"))",
        "fread: the file is null",
    ),
    (
        "fg_setmode(20); strcpy(MK_FP(0xA000, 0), \"unseen\")",
        "Use vga_poke(offset, value)",
    ),
    ("*(char *)NULL = 1", "it used a null pointer"),
    (
        "r.x.eax = 0x46C; *text = *(char *)(size_t)r.x.eax",
        "write it as MK_FP(0x40, offset)",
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
