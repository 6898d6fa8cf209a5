//! What the translator accepts of C and C++, and what it says of the rest.

use modex_cc::dialect::{Compiler, Model};
use modex_cc::project::Options;

use crate::damage::translated;
use crate::folder::{Folder, WAIT};

fn messages(name: &'static str, source: &str, options: &Options) -> String {
    let outcome = translated(&[(name, source.into())], options);
    outcome
        .diagnostics
        .iter()
        .map(|it| format!("{it}\n"))
        .collect()
}

#[test]
fn what_borland_let_pass_is_accepted() {
    for (name, programs) in [
        ("A.C", include_str!("language/accepted.c")),
        ("A.CPP", include_str!("language/accepted.cpp")),
    ] {
        for program in programs.lines().skip(1) {
            assert_eq!(
                messages(name, program, &Options::default()),
                "",
                "{program}"
            );
        }
    }
}

#[test]
fn mistakes_are_named_with_their_lines() {
    for (name, line, words) in [
        (
            "A.C",
            "main() { return missing; }",
            "`missing` is not declared",
        ),
        (
            "A.C",
            "main() { int n = 1 return n; }",
            "expected `;` before `return`",
        ),
        ("A.C", "Sprite hero;", "`Sprite` is not a type"),
        (
            "A.C",
            "struct s { int a; } *p; main() { return p.a; }",
            "use `->`",
        ),
        (
            "A.C",
            "struct s { int a; } v; main() { return v.b; }",
            "`s` has no member `b`",
        ),
        (
            "A.C",
            "int f(int); main() { f(1, 2); }",
            "`f` takes 1 argument, not 2",
        ),
        ("A.C", "int t[1] = { 1, 2 };", "too many values"),
        ("A.C", "int n, m = n;", "must be constant"),
        ("A.C", "main() { goto out; }", "no label `out`"),
        (
            "A.C",
            "main() { switch (1) { case 2: case 1 + 1:; } }",
            "already has this `case`",
        ),
        ("A.C", "main() { if (1) {", "`{` is never closed"),
        ("A.C", "enum { BIG = 70000 };", "does not fit in an `int`"),
        (
            "A.C",
            "struct s { char __based(__self) *p; };",
            "`__self` is not supported",
        ),
        (
            "A.CPP",
            "void f(int, int); void f(char *); main() { f(1.5); }",
            "no `f` takes (double)",
        ),
        (
            "A.CPP",
            "struct S { void f(); }; void S::g() {}",
            "`S` has no member `g()`",
        ),
        (
            "A.CPP",
            "main() { try {} catch (...) {} }",
            "`try` is later than",
        ),
        (
            "A.CPP",
            "template <class T> struct S { S<T *> next; }; S<int> s;",
            "instances without end",
        ),
    ] {
        let said = messages(name, &format!("\n{line}\n"), &Options::default());
        assert!(
            said.starts_with(&format!("{name}:2: error: ")) && said.contains(words),
            "{line}\n{said}"
        );
    }
}

/// Watcom's are from its manual.
#[test]
fn each_compiler_has_its_sizes() {
    let types = [
        "int",
        "char *",
        "char far *",
        "void (*)()",
        "long double",
        "enum small",
        "struct mixed",
    ];
    for (compiler, model, sizes, is_char_signed) in [
        (
            Compiler::Borland,
            Model::Small,
            [2, 2, 4, 2, 10, 2, 5],
            true,
        ),
        (
            Compiler::Borland,
            Model::Medium,
            [2, 2, 4, 4, 10, 2, 5],
            true,
        ),
        (
            Compiler::Borland,
            Model::Compact,
            [2, 4, 4, 2, 10, 2, 5],
            true,
        ),
        (Compiler::Borland, Model::Flat, [4, 4, 4, 4, 10, 4, 5], true),
        (
            Compiler::Microsoft,
            Model::Large,
            [2, 4, 4, 4, 10, 2, 6],
            true,
        ),
        (Compiler::Watcom, Model::Large, [2, 4, 4, 4, 8, 1, 5], false),
        (Compiler::Djgpp, Model::Flat, [4, 4, 4, 4, 12, 4, 8], true),
    ] {
        let mut source =
            String::from("enum small { FEW = 3 }; struct mixed { char a; long b; }; main() {}\n");
        for (ty, size) in types.iter().zip(sizes) {
            source += &format!("_Static_assert(sizeof({ty}) == {size}, \"{ty}\");\n");
        }
        source += &format!(
            "_Static_assert(((char)200 < 0) == {}, \"char\");",
            u8::from(is_char_signed)
        );
        let options = Options {
            compiler: Some(compiler),
            model: Some(model),
            ..Options::default()
        };
        assert_eq!(
            messages("A.C", &source, &options),
            "",
            "{compiler:?} {model:?}"
        );
    }
}

#[test]
fn files_share_streams_templates_and_the_operator_new() {
    let header = "#include <iostream.h>
        template <class T> struct Box { static int made; T item; Box() { made++; } };
        template <class T> int Box<T>::made;
        struct Banner { Banner(char *text) { cout << text; } };
        int *make();";
    let main = r#"#include "box.h"
        Banner first("a");
        char pool[16];
        void *operator new(size_t size) { return pool + size; }
        int main() {
            Box<long> mine;
            cout << hex;
            if (int *made = make()) cout << (int)((char *)made - pool) << Box<long>::made << endl;
            return 42;
        }"#;
    let other = r#"#include "box.h"
        #if sizeof(Box<long>) == 4
        Banner second("a");
        #endif
        int *make() { Box<long> theirs; cout << 255; return new int[3]; }"#;
    let folder = Folder::with(&[("BOX.H", header), ("A.CPP", main), ("B.CPP", other)]);
    assert_eq!(folder.build("A.CPP B.CPP").passes(WAIT).output, "aaff62\n");
}

#[test]
fn screen_streams_keep_their_own_windows() {
    let source = r#"#include <constrea.h>
        int main() {
            unsigned far *cells = (unsigned far *)0xB8000000L;
            constream top, side;
            side.window(11, 3, 20, 5);
            top << setclr(YELLOW) << 'a';
            side << setattr(0x1E) << setxy(2, 2) << 7;
            top << 'b' << endl << 'c';
            return cells[1] == 0x0E62 && cells[80] == 0x0E63 && cells[3 * 80 + 11] == 0x1E37 ? 42 : 1;
        }"#;
    Folder::with(&[("GAME.CPP", source)])
        .build("GAME.CPP")
        .passes(WAIT);
}

#[test]
fn old_habits_give_what_borlands_compiler_gave() {
    let source = r"int g = 6, a[9]; float f = 0.1;
        step() { return ++g; }
        long big() { return 0x12345678L; }
        int small() { return 160; }
        by_frame(int x) { asm mov word ptr [bp+6], 9
            return x; }
        next(int x, int y) { int *p = &x; y = 8; return p[1]; }
        main() {
            int count = 32; long one = 1; // in C:\
            one = 3;
            assert(one == 3 && one << count == 0 && -one >> count == -1);
            assert(by_frame(1) == 9 && next(1, 2) == 8 && f == (float)0.1);
            a[step()] = g;
            assert(a[7] == 7);
            big();
            assert((long)(char far *)small() == 160);
            return 42;
        }";
    crate::folder::passes(&format!("#include <assert.h>\n{source}"), WAIT);
}

#[test]
fn a_template_may_call_another_of_its_instances() {
    let source =
        "template<class T> int size(T t, int n) { return n ? size((long)t, 0) : sizeof t; }
        int main() { return 38 + size(1, 1); }";
    Folder::with(&[("A.CPP", source)])
        .build("A.CPP")
        .passes(WAIT);
}
