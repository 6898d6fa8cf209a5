//! How files are joined and laid out, and how the host's own code joins them.

use crate::folder::{Folder, Outcome, WAIT, passes};

#[test]
fn files_share_variables_and_keep_their_statics() {
    let folder = Folder::with(&[
        ("A.C", "int shared, table[2]; static own = 1; char far big[40000u]; char far *end = big + 39999u;
            static memcpy() { return own; } int pascal Twice(int, int); uncalled() { nowhere(); }
            main() { set(); return shared + table[3] + memcpy() + Twice(5, 2) + *end; }"),
        ("B.C", "int shared = 20, table[4]; static own = 9; extern char far big[];
            int pascal TWICE(int a, int b) { return 2 * (a - b); }
            set() { table[3] = own; big[39999u] = 6; }"),
    ]);
    folder.build("A.C B.C").passes(WAIT);
    folder.write("C.C", "\nint shared = 1;");
    folder
        .cc("A.C B.C C.C")
        .fails_with("C.C:2: error: `shared` is defined here and at B.C:1");
    folder.write("C.C", "int set, TWICE;");
    folder
        .cc("A.C C.C")
        .fails_with("A.C:3: error: `set` is defined as a variable at C.C:1");
}

/// The distances are those of Borland C++ 3.1's build.
#[test]
fn variables_have_their_old_neighbours() {
    passes(
        "char last; int middle; long first; char one = 1; int two = 2;
        #define GAP(a, b) ((char *)&a - (char *)&b)
        main() {
            char a, b[3]; long c; char d; int e[2];
            if (GAP(last, middle) != 2 || GAP(middle, first) != 4 || GAP(two, one) != 1) return 1;
            return GAP(a, b) == 3 && GAP(a, c) == 7 && GAP(a, d) == 8 && GAP(a, e) == 13 ? 42 : 2;
        }",
        WAIT,
    );
}

#[test]
fn a_program_that_dos_had_no_room_for_is_told_of_the_flat_model() {
    let source = |count: usize| {
        let arrays = String::from_iter((0..count).map(|n| format!("char a{n}[60000u];")));
        format!("{arrays} main() {{ a0[59999u] = 40; a1[0] = 2; return a0[59999u] + a1[0]; }}")
    };
    let folder = passes(&source(3), WAIT);
    folder
        .cc("GAME.C --model small")
        .fails_with("near data takes 17");
    folder.write("GAME.C", source(11));
    let refused = folder.cc("GAME.C");
    refused.fails_with("the program does not fit in DOS");
    refused.fails_with("build with --model flat");
    folder.build("GAME.C --model flat").passes(WAIT);
}

#[test]
fn pointers_wrap_and_division_faults_as_they_did() {
    let folder = passes(
        "#include <dos.h>
        #define CHECK(it) if (!(it)) return __LINE__
        char huge wide[70000L]; int faults, zero, least = -32767 - 1; long double ten = -0.1;
        void interrupt fault() { faults++; }
        struct odd { char a[3]; double b; } make(struct odd from) { from.a[2]++; return from; }
        main(int count, char **words) {
            char far *p = MK_FP(0x9000, 0xFFFF); char huge *h = wide; struct odd odd;
            p++; CHECK(FP_SEG(p) == 0x9000 && FP_OFF(p) == 0);
            h += 69999L; *h = 7; CHECK(wide[69999L] == 7 && wide[4463] == 0 && FP_OFF(h) < 16);
            odd.a[2] = 4; odd.b = 0.25; CHECK(make(odd).a[2] == 5 && make(odd).b == 0.25 && odd.a[2] == 4);
            odd.b = ten /= 3; CHECK(ten * 30 < -0.999 && ten != odd.b);
            if (count > 1) return count / zero;
            setvect(0, fault);
            count = 1 / zero; count = least / (zero - 1); count = (long)least * 65536L / (zero - 1);
            CHECK(faults == 2);
            return 42;
        }",
        WAIT,
    );
    let mut game = folder.command("./game");
    Outcome::of(game.arg("divide").env("MODEX_SCRIPT", "keys.txt")).fails_with("GAME.C:12");
}

#[test]
fn native_functions_get_the_hosts_numbers_and_pointers() {
    let game = r#"#include <string.h>
        long scale(int by, long value, float part); char *fill(char *text); char *outside(void);
        main(int count) {
            char text[20];
            if (count > 1) outside();
            if (scale(-2, 100000L, 0.5f) != -100000L || *fill(text) != 'c') return 1;
            return strcmp(text, "abc") ? 2 : 42;
        }"#;
    let host = r#"#include <string.h>
        long scale(int by, long value, float part) { return by * value * part; }
        char *fill(char *text) { return strcpy(text, "abc") + 2; }
        char *outside(void) { return "host"; }"#;
    let folder = Folder::with(&[("GAME.C", game), ("host.c", host)]);
    folder
        .cc("GAME.C -lm")
        .fails_with("GAME.C:6: error: `scale` is called here");
    folder.build("GAME.C --native host.c -O2").passes(WAIT);
    let mut game = folder.command("./game");
    let stopped = Outcome::of(game.arg("x").env("MODEX_SCRIPT", "keys.txt"));
    stopped.fails_with("GAME.C:5");
    stopped.fails_with("a pointer outside the program's memory");
}

#[test]
fn borlands_makefile_may_shrink_enums_and_its_linker_ignore_case() {
    let main = "enum small { BYTE = 255 }; enum low { MINUS = -1 }; enum big { WORD = 256 };
        extern int TOTAL; enum low low = MINUS;
        main() { return sizeof(enum small) + sizeof low + sizeof(enum big) + low + Get() + TOTAL; }";
    Folder::with(&[
        ("A.C", main),
        ("B.C", "int total = 9; get() { return 30; }"),
        ("MAKEFILE", "game.exe: a.obj b.obj\n\tbcc -b- a.obj b.obj"),
    ])
    .build("MAKEFILE")
    .passes(WAIT);
}

#[test]
fn what_only_an_executable_can_do_is_refused_at_its_line() {
    let made = "char code[] = {0xCB};\nmain() {\n((void (far *)())code)(); return 42; }";
    let folder = Folder::with(&[("GAME.C", made)]);
    let stopped = folder.build("GAME.C").run(WAIT);
    stopped.fails_with("GAME.C:3: ");
    stopped.fails_with("`modex run`");

    let patch = "one() { return 1; }\nmain() { char *code = (char *)one; code[9] = one(); one(); }";
    folder.write("GAME.C", patch);
    let stopped = folder.build("GAME.C").run(WAIT);
    stopped.fails_with("GAME.C:1: the program has changed this function");

    folder.write("GAME.C", "main() {\nplay_module(); }");
    let refused = folder.cc("GAME.C");
    refused.fails_with("GAME.C:2: error: `play_module` is called here");
    refused.fails_with("`modex run`");
}
