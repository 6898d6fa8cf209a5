//! The four compilers' libraries, and their headers.

use std::collections::BTreeSet;

use crate::folder::{Folder, WAIT, passes};

const LIBC: &str = include_str!("library/LIBC.C");

#[test]
fn borlands_and_microsofts_give_what_the_real_ones_did() {
    for (options, expected) in [
        ("borland", include_str!("library/LIBC.borland")),
        (
            "borland --model small",
            include_str!("library/LIBC.borland"),
        ),
        ("microsoft", include_str!("library/LIBC.microsoft")),
    ] {
        let folder = Folder::with(&[("LIBC.C", LIBC)]);
        folder.build(&format!("LIBC.C --compiler {options}"));
        folder.prints(WAIT, "LIBC", expected);
    }
}

#[test]
fn borlands_console_heap_and_handles_do_what_the_real_ones_did() {
    let folder = Folder::with(&[("BORLAND.C", include_str!("library/BORLAND.C"))]);
    let expected = include_str!("library/BORLAND.expected");
    folder.build("BORLAND.C").prints(WAIT, "BORLAND", expected);
}

#[test]
fn the_headers_declare_every_routine() {
    let files = vga_modex_c::HEADERS.files();
    let folders = vga_modex_c::HEADERS
        .dirs()
        .flat_map(|folder| folder.files());
    let names = files
        .chain(folders)
        .map(|file| file.path().display().to_string());
    let includes = names.filter(|name| name.ends_with(".h") && !name.contains("strea"));
    let for_cpp = ["iomanip.h", "ios.h", "new.h", "vga_modex_new.h"];
    let includes = includes.filter(|name| !for_cpp.contains(&name.as_str()));
    let mut source = String::from_iter(includes.map(|name| format!("#include <{name}>\n")));
    // Watcom's graph.h has all that Microsoft's has, and more.
    source = source.replace(
        "#include <graph.h>",
        "#define __WATCOMC__\n#include <graph.h>\n#undef __WATCOMC__",
    );
    let routines = Vec::from_iter(vga_modex_c::routines());
    assert_eq!(
        BTreeSet::from_iter(&routines).len(),
        routines.len(),
        "a name is used twice"
    );
    // As with Borland's header, a program declares the later fonts itself.
    source += "void script_font(), simplex_font(), triplex_scr_font(), complex_font();
        void european_font(), euro_font(), bold_font();\n";
    source += "main() {}\nstatic void unused() {\n";
    source.extend(routines.iter().map(|name| format!("take({name});\n")));
    source += "}";
    Folder::with(&[("ALL.C", &source)]).build("ALL.C --compiler borland --model flat");
}

#[test]
fn handlers_chain_in_every_compiler() {
    let source = r"#include <assert.h>
        #include <dos.h>
        void (__interrupt __far *clock)(), (__interrupt __far *video)();
        volatile int ticks, calls;
        void __interrupt __far tick() { ticks++; _chain_intr(clock); }
        void __interrupt __far hook() { calls++; _chain_intr(video); }
        main() {
            union REGS r;
            clock = _dos_getvect(8); _dos_setvect(8, tick);
            video = _dos_getvect(0x10); _dos_setvect(0x10, hook);
            while (ticks < 3);
            assert(peek(0x40, 0x6C) == 3);
            r.w.ax = 0x0F00; int86(0x10, &r, &r);
            assert(calls == 1 && r.w.ax == 0x5003);
            return 42;
        }";
    let folder = Folder::with(&[("GAME.C", source)]);
    for options in [
        "borland --model small",
        "microsoft",
        "watcom",
        "borland --model flat",
    ] {
        folder
            .build(&format!("GAME.C --compiler {options}"))
            .passes(WAIT);
    }
}

#[test]
fn watcom_reaches_the_bios_and_dos_through_its_extender() {
    passes(
        r#"#include <assert.h>
        #include <conio.h>
        #include <i86.h>
        #include <string.h>
        struct { long edi, esi, ebp, zero, ebx, edx, ecx, eax; short flags, es, ds, fs, gs, ip, cs, sp, ss; } real;
        main() {
            union REGS r; union REGPACK pack; struct SREGS s; char *low, text[9], colour[3] = {7, 8, 9};
            r.w.ax = 0x13; int386(0x10, &r, &r); segread(&s);
            r.x.eax = 0x100; r.x.ebx = 1; int386(0x31, &r, &r); assert(!r.x.cflag);
            low = (char *)((r.x.eax & 0xFFFF) << 4); memcpy(low, "\1\2\3", 3);
            real.eax = 0x1012; real.ebx = 5; real.ecx = 1; real.es = r.w.ax;
            r.w.ax = 0x300; r.w.bx = 0x10; r.w.cx = 0; s.es = FP_SEG(&real); r.x.edi = FP_OFF(&real);
            int386x(0x31, &r, &r, &s);
            r.w.ax = 0x1012; r.w.bx = 6; r.w.cx = 1; r.x.edx = FP_OFF(colour); int386x(0x10, &r, &r, &s);
            outp(0x3C7, 5); assert(inp(0x3C9) == 1 && inp(0x3C9) == 2 && inp(0x3C9) == 3 && inp(0x3C9) == 7);
            r.w.ax = 0x3D00; r.x.edx = (unsigned)"game.c"; int386(0x21, &r, &r); assert(!r.x.cflag);
            r.w.bx = r.w.ax; r.h.ah = 0x3F; r.x.ecx = 8; r.x.edx = (unsigned)text; int386(0x21, &r, &r);
            assert(r.x.eax == 8 && !memcmp(text + 1, "include", 7));
            memset(&pack, 0, sizeof pack); pack.h.ah = 0x0F; intr(0x10, &pack);
            return pack.h.al + 23;
        }"#,
        WAIT,
    );
}

#[test]
fn the_flat_model_keeps_segments_for_a_16_bit_compilers_program() {
    let source = r#"#include <alloc.h>
        #include <assert.h>
        #include <dos.h>
        char colour[3] = {1, 2, 3};
        main() {
            union REGS r; struct SREGS s; char far *p, *big = malloc(3000000), *small = malloc(9);
            r.x.ax = 0x13; int86(0x10, &r, &r);
            r.x.ax = 0x1012; r.x.bx = 9; r.x.cx = 1; s.es = FP_SEG(colour); r.x.dx = FP_OFF(colour);
            int86x(0x10, &r, &r, &s);
            outportb(0x3C7, 9); assert(sizeof(int) == 4 && inportb(0x3C9) == 1);
            FP_SEG(p) = 0xA000; FP_OFF(p) = 40000; *p = 5; big[2999999] = 1;
            assert(peekb(0xA000, 40000) == 5 && FP_SEG(p) == 0xA000 && FP_OFF(p) == 40000);
            assert(*(char *)VGA_MODEX_PHYSICAL(0xA0000 + 40000) == 5);
            assert(MK_FP(FP_SEG(small), FP_OFF(small)) == small && MK_FP(FP_SEG(big), FP_OFF(big)) == big);
            return 42;
        }"#;
    Folder::with(&[("GAME.C", source)])
        .build("GAME.C --model flat")
        .passes(WAIT);
}

#[test]
fn a_programs_macros_leave_the_headers_alone() {
    passes(
        r"#define MONO 0
        #define delay(n) wait_frames(n)
        #define x 40
        #include <conio.h>
        #include <dos.h>
        #include <math.h>
        #include <stdlib.h>
        main() {
            unsigned most = 0, i, n;
            for (i = 0; i < 100; i++) if ((n = random(64000)) > most) most = n;
            return x + MONO + sqrtf(4) * (most > 32767 && most < 64000);
        }",
        WAIT,
    );
}

#[test]
fn a_compilers_inner_headers_are_there_and_its_missing_ones_are_explained() {
    let names = [
        "_defs", "_nfile", "_null", "ios", "istream", "ostream", "streamb",
    ];
    let includes = names.map(|name| format!("#include <{name}.h>\n")).concat();
    let main = format!("{includes}int main() {{ return cout.good() ? 42 : NULL; }}");
    let folder = Folder::with(&[("A.CPP", &main)]);
    folder.build("A.CPP").passes(WAIT);
    for (header, words) in [
        (
            "complex.h",
            "that part of the compiler's library is not provided",
        ),
        ("vector", "if it is standard C++'s"),
        ("own.h", "name its folder with -I"),
    ] {
        folder.write("B.CPP", format!("#include <{header}>"));
        folder
            .cc("B.CPP")
            .fails_with(&format!("B.CPP:1: error: cannot find {header}; {words}"));
    }
}

#[test]
fn error_numbers_and_their_messages_are_each_compilers_own() {
    let main = r#"#include <errno.h>
        #include <stdio.h>
        #include <stdlib.h>
        main() {
            printf("%d %d %d %d %d|", EFAULT, EPERM, EIO, ENOSPC, sys_nerr);
            printf("%s|%s|%s|\n", sys_errlist[13], sys_errlist[EEXIST], sys_errlist[EIO]);
            return 0;
        }"#;
    let folder = Folder::with(&[("A.C", main)]);
    for (compiler, expected) in [
        (
            "borland",
            "14 37 40 28 48|Invalid data|File already exists||",
        ),
        ("microsoft", "14 1 5 28 37|Permission denied|File exists||"),
    ] {
        folder.build(&format!("A.C --compiler {compiler}"));
        folder.prints(WAIT, "A", expected);
    }
}
