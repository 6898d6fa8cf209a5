//! Source as DOS compilers accepted it.

use crate::folder::{Folder, WAIT, passes};

#[test]
fn keywords_of_every_compiler_in_every_position() {
    passes(
        r"#include <dos.h>
        char far *a, _far *b, __far *c, near *d, huge *e, * far f, far table[3];
        void interrupt (*old1)(...);
        void interrupt (far *old2)(void);
        void (interrupt far *old3)();
        void (_interrupt _far *old4)(void);
        void (__interrupt __far *old5)();
        static void far interrupt one(...) {}
        void _cdecl _interrupt _far _loadds two(unsigned es, unsigned ds) {}
        int far pascal three(void) { return 40; }
        #pragma argsused
        #pragma warn -par
        int cdecl main(int argc, char far * far *argv) {
            old1 = old2 = getvect(0x1C);
            old3 = old4 = old5 = _dos_getvect(0x1C);
            setvect(0x1C, one); _dos_setvect(0x1C, two); setvect(0x1C, old5);
            return three() + 1 + argc; // one argument
        }",
        WAIT,
    );
}

#[test]
fn main_without_a_status_exits_with_zero() {
    for source in [
        r#"void main(void); void main() { puts("seven"); }"#,
        r#"void far main(void) { if (puts("seven")) return; abort(); }"#,
        r#"main(argc, argv) int argc; char **argv; { puts("seven"); }"#,
    ] {
        let folder = Folder::with(&[("GAME.C", source)]);
        assert_eq!(
            folder.build("GAME.C").run(WAIT).exits_with(0).output,
            "seven\n"
        );
    }
}

#[test]
fn undeclared_functions_return_whole_pointers() {
    let main = r#"
        static count; int unused(a, b);
        early(n) { if (n) return; return 0; }
        main() {
            char *a = malloc(100), *b = (char *)farmalloc(60000L), text[20];
            strcpy(a, name_of(1));
            strcpy(b + 59990L, strupr(itoa(255, text, 16)));
            cprintf("%s", strcat(a, (char *)first_of(b + 59990L)));
            count = strcmp(strchr(a, 'F'), "FF");
            return count ? 1 : 42;
        }"#;
    let other = r#"typedef char *TEXT;
        char far *name_of(n) { return n ? "one" : "zero"; }
        TEXT first_of(text) TEXT text; { return text; }"#;
    Folder::with(&[("MAIN.C", main), ("OTHER.C", other)])
        .build("MAIN.C OTHER.C")
        .passes(WAIT);
}

#[test]
fn a_program_may_take_any_name_that_dos_left_free() {
    let header = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <math.h>\n\
        #include <time.h>\n#include <assert.h>\n#define BLUE 1\n#include <conio.h>\n#include <dos.h>\n\
        int y0, y1, j0, index, link, pause, select, poll, gamma, signal, close, sound, window, unix, linux;
        struct date { char *text; };
        enum shade { trunc, nan };
        char *malloc(), *strcpy(); int getch();";
    let main = r#"#include "game.h"
        int random(int n) { return n; }
        static long clock; int read;
        void sleep(char *why, int ticks) { clock += ticks; }
        main() {
            struct date day; day.text = strcpy(malloc(9), "today");
            y0 = y1 = index = link = pause = select = poll = gamma = signal = close = read = sound = window = 3;
            sleep("tired", 4);
            assert(round(7) == 8 && random(5) == 5 && clock == 4 && nan == 1 && delay(2, 3) == 6);
            assert(fopen("game.h", "r") != NULL);
            clrscr();
            return 42;
        }"#;
    let other =
        "#include \"game.h\"\nround(n) { return n + y1 - 2; }\ndelay(a, b) { return a * b; }";
    Folder::with(&[("GAME.H", header), ("A.C", main), ("B.C", other)])
        .build("A.C B.C")
        .passes("screenshot a.png\nwait 100");
}

#[test]
fn dos_files_and_include_names() {
    let folder = Folder::with(&[
        (
            "Src/Defs.h",
            "\u{feff}#include <SYS\\STAT.H>\r\n#include \"..\\inc\\MORE.H\"\r\n\x1a junk",
        ),
        (
            "INC/more.h",
            "#pragma once\r\n#include <Extra.h>\r\nenum { FORTY = 40 };",
        ),
        ("lib/EXTRA.H", "#define TWO 2 // no newline"),
        ("Src/FASTGRAF.H", "#error the DOS library's own header"),
    ]);
    folder.write(
        "Src/Game.C",
        b"/* \xC9\xCD\xBB */\r\n # include <STDIO.H> /* a\r\nb */\r\n#include \"C:\\TC\\INCLUDE\\DOS.H\"\r\n\
        #include \"conio.h\"\r\n#include \"fastgraf.h\"\r\n#include \"DEFS.H\"\r\n#include \"\\old\\disk\\defs.h\"\r\n\
        int new, class;\r\nmain() { return \"\xDB\xB0\"[1] == '\xB0' && peekb(0x40, 0x49) == 3 ? FORTY + TWO : 1; }\r\n\x1a\x1a\0\0",
    );
    folder.build("SRC\\GAME.C -I LIB").passes(WAIT);
}

#[test]
fn arithmetic_wraps_and_pointers_alias_even_when_optimised() {
    let source = r#"#include <assert.h>
        #include <stdlib.h>
        #include <string.h>
        grows(n) { return n + 1 > n; }
        pun(long *i, float *f) { *i = 1; *f = 0; return *i; }
        main() {
            long word; char c = 200, *name = "Tommy";
            name[0] = 't';
            assert(!grows(32767) && pun(&word, (float *)&word) == 0 && c < 0 && *strupr(name) == 'T');
            if (word) for (;;) ; else word = 1;
            for (int modern = 0; modern < 3; modern++) do word *= 2; while (0);
            if (word == 8) goto done; else return 1;
            done: return max(min(42, 50), 7);
        }"#;
    for level in ["-O0", "-O2"] {
        Folder::with(&[("GAME.C", source)])
            .build(&format!("GAME.C {level}"))
            .passes(WAIT);
    }
}

#[test]
fn early_cpp() {
    let source = r#"#include <iostream.h>
        #include <stdlib.h>
        #include <string.h>
        #include <math.h>
        #include <time.h>
        #include <fcntl.h>
        #include <sys\stat.h>
        #include <alloc.h>
        #include <conio.h>
        #include <dos.h>
        #include <fastgraf.h>
        enum bool { false, true };
        extern "C" int twice(int);
        typedef unsigned word;
        const TWO = 2;
        static and;
        int y1, ticks, sound;
        void interrupt (*old)(...);
        void interrupt tick(...) { ticks++; old(); }
        void interrupt other(void) {}
        class Sprite {
            int x;
            friend Level;
        public:
            Sprite(int start) : x(start) { clrscr(); }
            virtual int where() { return x; }
            void delay(int n);
        } hero(20);
        void Sprite::delay(int n) { ::delay(n); }
        void gotoxy(Sprite *s) { gotoxy(s->where(), 1); }
        void main() {
            char *name = "Tommy", far *text = (char far *)farmalloc(10);
            bool done = false;
            int age;
            old = getvect(0x1C); setvect(0x1C, other); setvect(0x1C, tick);
            while (ticks < 2);
            for (word i = 0; i < 3; i++) if (i) y1++; else { y1 = 0; }
            for (; i < 5; i++) y1++;
            for (int j = 0; j < 2; j++) y1++;
            for (int j = 0; j < 2; j++) y1++;
            Sprite *copy = new Sprite(7);
            copy->delay(1); gotoxy(copy); delete copy;
            delete [TWO] new int[TWO];
            int *gone = new int(5); delete gone; y1 += *gone - 5;
            cin >> age; cin.getline(text, 10);
            cout << name << ' ' << twice(age) + hero.where() << ' ' << y1 << done << text << endl;
        }"#;
    let folder = Folder::with(&[
        ("GAME.CPP", source),
        ("TWICE.C", "twice(n) { return 2 * n; }"),
    ]);
    let outcome = folder
        .build("GAME.CPP TWICE.C")
        .run("wait 200\ntype 11!\npress enter\nwait 100");
    assert_eq!(outcome.exits_with(0).output, "Tommy 42 80!\n");
}

#[test]
fn casts_can_be_assigned_to_and_static_can_come_late() {
    let main = r#"#include <assert.h>
        void twice(int *);
        main() {
            short words[4] = {1, 2, 3, 4}; void *p = words; int n = 5;
            assert(*((short *)p)++ == 1 && *++((short *)p) == 3);
            (char *)p -= 2; *(short *)p = 7; *(short *)p += 1;
            twice(&n);
            return words[1] + n + helper() + other();
        }
        static void twice(int *n) { *n *= 2; }
        static helper() { return 4; }"#;
    let other = "other() { return helper(); }\nstatic helper() { return 20; }";
    Folder::with(&[("A.C", main), ("B.C", other)])
        .build("A.C B.C")
        .passes(WAIT);
}

#[test]
fn a_program_may_bring_its_own_portability_layer() {
    let header = "#ifndef MODEX_H\n#define MODEX_H\n#define outportb outp\n#define inportb(port) inp(port)\n\
        #define MK_FP(s, o) ((void far *) \\\r\n ((unsigned long)(s) << 16 | (o)))\n\
        #define random(n) (rand() % (n))\n#include <stdlib.h>\n#include <dos.h>\n\
        void modex_start(void) { outportb(0x3C8, 39 + random(1)); }\n#endif";
    let main = "#include \"modex.h\"\nmain() { modex_start(); return inportb(0x3C8) + *(char far *)MK_FP(0x40, 0x49); }";
    Folder::with(&[("modex.h", header), ("GAME.C", main)])
        .build("GAME.C")
        .passes(WAIT);
}

#[test]
fn an_empty_prototype_suits_any_parameters() {
    passes(
        "typedef unsigned char byte;
        long add(); int half(), same();
        main() { return add(30, 2L) + half(18.0) + same(1); }
        long add(byte small, long large) { return small + large; }
        int half(float value) { return value / 2; }
        typedef int later;
        int same(later value) { return value; }",
        WAIT,
    );
}

#[test]
fn only_microsofts_c_lets_extra_arguments_pass() {
    let main = "int n; long first(long a) { return a; }\nmain() { int got = first(41, n++); return got + n; }";
    let folder = Folder::with(&[("A.C", main)]);
    folder.build("A.C --compiler microsoft").passes(WAIT);
    folder
        .cc("A.C")
        .fails_with("A.C:2: error: `first` takes 1 argument, not 2");
}
