//! Assembly, inline and in files.
//!
//! Each `.expected` file is what its program printed in DOSBox, built by Borland C++ 3.1 with
//! TASM and MASM 6.

use std::fs;
use std::io;
use std::path::PathBuf;

use modex_cc::assembly::{Address, Linker, Modules, Object, Target};
use modex_cc::diagnostic::Result;
use modex_cc::dialect::Dialect;
use modex_cc::files::{File, Files};

use crate::folder::{Folder, WAIT, passes};

const ADVICE: &str = "run the program's executable with `modex run` instead";

fn sample(name: &str) -> String {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/cc/assembly");
    fs::read_to_string(folder.join(name)).unwrap()
}

#[track_caller]
fn prints_what_it_did_on_dos(name: &str, others: &[&str]) {
    let main = format!("{name}.C");
    let folder = Folder::with(&[(&main, &sample(&main))]);
    others
        .iter()
        .for_each(|name| folder.write(name, sample(name)));
    let sources = others.iter().filter(|name| name.ends_with(".ASM"));
    let arguments = sources.fold(main, |all, name| format!("{all} {name}"));
    let output = folder.build(&arguments).run(WAIT).exits_with(0).output;
    assert_eq!(
        output.replace('\r', ""),
        sample(&format!("{name}.expected"))
    );
}

#[test]
fn instructions_give_the_processors_results_and_flags() {
    prints_what_it_did_on_dos("FLAGS", &["FLAGS.ASM"]);
}

#[test]
fn files_for_each_assembler_call_c_and_are_called() {
    prints_what_it_did_on_dos(
        "CALLS",
        &["IDEAL.ASM", "SHARED.INC", "OLD.ASM", "MASM6.ASM"],
    );
}

#[test]
fn borlands_statements_mix_with_c() {
    prints_what_it_did_on_dos("INLINE", &[]);
}

#[test]
fn microsofts_blocks_have_labels_comments_and_macros() {
    passes(
        r#"#include <assert.h>
        #define DOUBLE(r) __asm { __asm add r, r __asm nop }
        struct point { int x, y; } corner = {3, 4};
        int measure(int skip) {
            long list[5];
            _asm mov ax, 010    ; octal, and that's a comment
            if (skip) goto inside;
            _asm {
                add ax, [5]
                add ax, SIZE list + TYPE list + LENGTH list
                jmp SHORT $+2
            inside:
                add ax, corner.y
                lea bx, corner
                add ax, [bx]point.x
                _emit 0x40
            }
            DOUBLE(ax)
        }
        main() { assert(measure(0) == 100 && measure(1) == 32); return 42; }"#,
        WAIT,
    );
}

#[test]
fn watcoms_pragmas_and_flat_files_take_registers() {
    let c = r#"#include <assert.h>
        long scale(long a, long b);
        #pragma aux scale = "imul edx" "shrd eax,edx,16" parm [eax] [edx] value [eax] modify [edx];
        char second(char *text);
        #pragma aux second = 0x8A 0x5E 1 parm [esi] value [bl];
        int minus(int a, int b);
        #pragma aux minus parm [edi] [esi] value [ecx];
        int usual(int a, int b, int c, int d, int e);
        void __cdecl fill(void *to, int count);
        int colour = 0x07060504;
        main() {
            char *screen = (char *)0xA0000;
            int got;
            _asm { mov eax, 13h
                   int 10h
                   mov eax, colour
                   mov got, eax }
            fill(screen + 320, 2);
            assert(scale(0x30000, -0x8000) == -0x18000 && second("ab") == 'b' && got == colour);
            assert(minus(9, 2) == 7 && usual(1, 2, 3, 4, 5) == 0x12345);
            assert(screen[319] == 0 && screen[327] == 7 && screen[328] == 0);
            return 42;
        }"#;
    let assembly = "
            .386
            .model flat
            extrn _colour:dword
            public minus_, usual_
            .code
            public _fill
    _fill   proc
            push edi
            mov edi, [esp + 8]
            mov ecx, [esp + 12]
            mov eax, _colour
            rep stosd
            pop edi
            ret
    _fill   endp
    minus_: mov ecx, edi
            sub ecx, esi
            ret
    usual_: irp next, <edx, ebx, ecx, [esp + 4]>
            shl eax, 4
            or eax, next
            endm
            ret 4
            end";
    let folder = Folder::with(&[("GAME.C", c), ("FAST.ASM", assembly)]);
    folder.build("--compiler watcom .").passes(WAIT);
}

#[test]
fn djgpps_statements_take_operands() {
    let c = r#"#include <assert.h>
        int base = 100;
        int scale(int a, int b) {
            int result;
            __asm__ __volatile__("imull %2; shrdl $16, %%edx, %%eax" : "=a"(result) : "0"(a), "r"(b) : "%edx");
            return result;
        }
        main() {
            short from[4] = {1, 2, 3, 4}, to[4] = {0};
            int sum = 0, count = 4;
            asm("cld; rep; movsw" : : "S"(from), "D"(to), "c"(3) : "memory");
            asm("1: movzwl -2(%2,%1,2), %%eax\n addl %%eax, %0\n decl %1\n jnz 1b" : "+m"(sum), "+r"(count) : "r"(to) : "eax");
            __asm__ __volatile__("
                addl $2, _base
                addl $3, _base");
            assert(scale(0x30000, 0x8000) == 0x18000 && sum == 6 && count == 0 && base == 105);
            return 42;
        }"#;
    Folder::with(&[("GAME.C", c)])
        .build("--compiler djgpp GAME.C")
        .passes(WAIT);
}

#[test]
fn numbers_inside_instructions_may_be_patched() {
    let c = "#include <assert.h>
        int named(int), indexed(int), from_c(void);
        extern int step;
        int in_line(int n) {
            asm mov ax, n
            asm mov word ptr cs:spot + 1, ax
            asm jmp spot
            asm spot: mov ax, 1234h
            return _AX;
        }
        main() {
            assert(named(2) == 22 && named(4) == 34);
            assert(indexed(7) == 14 && indexed(-300) == -600);
            assert(from_c() == 1000);
            step = 5;
            assert(from_c() == 5 && in_line(77) == 77);
            return 42;
        }";
    let assembly = "ideal
        model large
        dataseg
        table dw 10, 20, 30
        codeseg
        public c named, c indexed, c from_c, c step
        proc c named
        arg n:word
        mov ax, [n]
        mov [byte cs:addend], al
        add [word cs:place], ax
        push ax
        jmp $ + 2
        place = $ + 1
        mov ax, [table]
        addend = $ + 1
        mov bl, 0
        add al, bl
        pop bx
        sub [word cs:place], bx
        ret
        endp
        proc c indexed
        arg n:word
        mov ax, [n]
        mov bx, offset unrolled
        mov [cs:bx + 1], ax
        mov [cs:bx + 4], ax
        jmp unrolled
        unrolled: mov ax, 1000
        add ax, 1000
        ret
        endp
        proc c from_c
        step = word ptr $ + 1
        mov ax, 1000
        ret
        endp";
    Folder::with(&[("GAME.C", c), ("PATCH.ASM", assembly)])
        .build("GAME.C PATCH.ASM")
        .passes(WAIT);
}

#[test]
fn what_cannot_be_followed_stops_the_program_at_its_line() {
    let c = "#include <conio.h>\nvoid patch(void), wild(void), later(void);
        main() { int key = getch(); if (key == 'a') patch(); else if (key == 'b') wild(); else later(); return 42; }";
    let assembly = ".model large, c
        .data
        made db 0CBh
        .code
        patch proc
        mov bx, offset spot
        mov byte ptr cs:[bx], 0B4h
        spot: mov al, 1
        ret
        patch endp
        wild proc
        push ds
        push offset made
        retf
        wild endp
        later proc
        lgdt fword ptr [bx]
        later endp";
    let folder = Folder::with(&[("GAME.C", c), ("ODD.ASM", assembly)]);
    folder.build("GAME.C ODD.ASM");
    for (key, line) in [('a', 8), ('b', 14), ('c', 17)] {
        let outcome = folder.run(&format!("press {key}\n{WAIT}"));
        outcome.fails_with(&format!("ODD.ASM:{line}"));
        outcome.fails_with("executable");
    }
}

/// Stands in for the disk and for C.
struct Alone;

impl Files for Alone {
    fn include(&self, name: &str, _: &str) -> io::Result<Option<File>> {
        let text = match name {
            "shared.inc" => sample("SHARED.INC"),
            "again.inc" => "include again.inc".into(),
            _ => return Ok(None),
        };
        Ok(Some(File {
            name: "OTHER.INC",
            text,
        }))
    }

    fn library_header(&self, _: &str) -> Option<File> {
        None
    }
}

impl Linker for Alone {
    fn data_group(&self) -> u16 {
        0
    }

    fn named(&self, _: &str) -> Option<Target> {
        Some(Target::default())
    }

    fn global(&self, _: usize) -> Target {
        Target::default()
    }

    fn local(&self, _: usize) -> i32 {
        0
    }

    fn label(&self, name: &str) -> String {
        name.into()
    }
}

/// The bytes of a file's segments, after its code has been translated too.
fn assemble(text: &str) -> Result<Vec<u8>> {
    let file = File {
        name: "T.ASM",
        text: text.into(),
    };
    let modules = Modules::new(vec![Object::assemble(
        &file,
        &Alone,
        Dialect::default(),
        &[],
    )?])?;
    let addresses = (1..=modules.pieces.len() as u16).map(|n| Address {
        segment: n << 12,
        offset: 0,
    });
    let names = ["start", "total", "tricks", "choose", "describe"];
    let used: Vec<_> = names
        .into_iter()
        .filter_map(|name| modules.export(name))
        .collect();
    Ok(modules
        .translate(&addresses.collect::<Vec<_>>(), &used, &Alone)?
        .images
        .concat())
}

#[test]
fn bad_source_is_refused_at_its_line() {
    for (source, expected) in [
        (
            "mov ax, nowhere",
            "T.ASM:4: error: `nowhere` is not defined",
        ),
        (
            "mov al, bx",
            "T.ASM:4: error: `mov` cannot have these operands",
        ),
        (
            "mov ax, [cx]",
            "T.ASM:4: error: these registers cannot make an address",
        ),
        (
            "nop\nstart: nop",
            "T.ASM:5: error: `start` is defined twice",
        ),
        ("bits 16", "T.ASM:4: error: `bits` is NASM's"),
        ("db 256", "T.ASM:4: error: 256 is too large"),
        ("dw 1 / 0", "T.ASM:4: error: this divides by zero"),
        ("include lost.inc", "T.ASM:4: error: cannot find lost.inc"),
        (
            "include again.inc",
            "OTHER.INC:1: error: macros or includes are nested",
        ),
        (
            "m macro\nm\nm\nendm\nm",
            "T.ASM:8: error: macros or includes are nested",
        ),
        (
            "m macro x\nm <x x>\nendm\nm a",
            "T.ASM:7: error: macros and repeats make more than",
        ),
        (
            "a equ <b>\nb equ <a>\ndw a",
            "T.ASM:6: error: macros or includes are nested",
        ),
        (
            "while 1\nendm",
            "T.ASM:4: error: macros and repeats make more than",
        ),
        ("rept 3\nnop", "T.ASM:4: error: this has no ENDM"),
        ("if 0\nnop", "T.ASM:4: error: this IF has no ENDIF"),
        (
            "db 60000 dup (60000 dup (1))",
            "T.ASM:4: error: this makes the segment larger than 64 KiB",
        ),
        (
            "db 1 - (over - $) dup (0)\nover:",
            "T.ASM: error: the sizes and addresses here depend",
        ),
        (
            "mov byte ptr spot, 0B4h\nspot: mov al, 1",
            "T.ASM:4: error: this changes the instruction at T.ASM:5",
        ),
        (".startup", ADVICE),
    ] {
        let error = assemble(&format!(
            ".model large, c\n.code\nstart: public start\n{source}\nret"
        ))
        .unwrap_err();
        assert!(error.to_string().contains(expected), "{source}: {error}");
    }
}

#[test]
fn slips_that_an_assembler_let_pass_are_harmless() {
    let bytes = |line| assemble(&format!(".model large\n.code\n{line}\nnop\nover: ret")).unwrap();
    assert_eq!(bytes("je over:"), [0x74, 1, 0x90, 0xC3]);
    assert_eq!(bytes("mov ax, 0, bx"), [0xB8, 0, 0, 0x90, 0xC3]);
}

#[test]
fn letter_case_and_line_ends_change_nothing() {
    let clean = sample("OLD.ASM");
    let saved = clean.to_ascii_uppercase().replace('\n', "\r\n\r\n") + "\x1Ajunk";
    assert_eq!(assemble(&saved).unwrap(), assemble(&clean).unwrap());
}

#[test]
fn damaged_source_never_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    let samples = ["IDEAL.ASM", "OLD.ASM", "MASM6.ASM"].map(sample);
    let strange =
        "-1 0 7FFFFFFFFFFFFFFFh 65535 $ < > ( ) [ ] ' \u{E9} % & : . , ? \\ dup ptr endm ends \n";
    let words: Vec<&str> = samples
        .iter()
        .flat_map(|text| text.split_whitespace())
        .collect();
    let mut assembled = 0;
    for _ in 0..400 {
        let mut parts: Vec<&str> = random
            .choice(&samples)
            .unwrap()
            .split_inclusive([' ', '\n'])
            .filter(|&part| part != " ")
            .collect();
        for _ in 0..random.usize(1..4) {
            let word = if random.bool() {
                random.choice(strange.split(' ').collect::<Vec<_>>())
            } else {
                random.choice(&words).copied()
            };
            let at = random.usize(..parts.len());
            parts.splice(at..at + random.usize(..2), word);
        }
        match assemble(&parts.concat()) {
            Ok(_) => assembled += 1,
            Err(error) => assert!(
                !error.at.file.is_empty() && !error.message.is_empty(),
                "{error}"
            ),
        }
    }
    assert!(
        assembled > 0,
        "nothing was left whole enough to reach the translator"
    );
}

#[test]
fn a_pragmas_code_outranks_the_functions_body_in_its_own_file() {
    let main = r#"int pick(void);
        main() { return pick() + Elsewhere(); }
        int pick(void) {
            #pragma aux pick = "mov eax, 7" value [eax];
            #pragma aux pick = "mov eax, 40" value [eax];
            return 2;
        }"#;
    Folder::with(&[("A.C", main), ("B.C", "elsewhere() { return pick(); }")])
        .build("A.C B.C")
        .passes(WAIT);
}

#[test]
fn a_label_may_share_its_line_with_endm_or_a_conditional() {
    let assembly = "
            .model small
            .code
    atmost  macro limit
            local fits
            cmp ax, limit
            jle fits
            mov ax, limit
    fits:   endm
            public _answer
    _answer proc
            mov ax, 99
            atmost 40
            atmost 50
            jmp first
    first:  ifdef ABSENT
            dec ax
    second: else
            jmp third
            dec ax
    third:  endif
    second: add ax, 2
            ret
    _answer endp
            end";
    Folder::with(&[("A.C", "main() { return answer(); }"), ("B.ASM", assembly)])
        .build("A.C B.ASM")
        .passes(WAIT);
}

#[test]
fn a_name_without_an_underscore_is_not_the_one_that_c_defines() {
    let main = r#"int speed = 30, count;
        main() { count = 1; return speed + own() + count + atoi("2"); }"#;
    let assembly = "
            .model small
            public speed, count, atoi, _own
            .data
    speed   dw 4
    count   dw 5
            .code
    atoi:   mov ax, speed
            add ax, count
            ret
    _own:   jmp atoi
            end";
    Folder::with(&[("A.C", main), ("B.ASM", assembly)])
        .build("A.C B.ASM")
        .passes(WAIT);
}

#[test]
fn an_option_may_define_a_symbol_as_a_type() {
    let assembly = "
            .model large
            extrn _answer:DISTANCE
            public _relay
            .code
    _relay  proc DISTANCE
            call _answer
            ret
    _relay  endp
            end";
    let main = "answer() { return 42; } main() { return relay(); }";
    Folder::with(&[("A.C", main), ("B.ASM", assembly)])
        .build("A.C B.ASM -DDISTANCE=FAR")
        .passes(WAIT);
}
