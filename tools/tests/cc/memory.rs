//! Pointers into the PC's memory.

use crate::folder::colour::*;
use crate::folder::{Folder, WAIT, passes};

const PRELUDE: &str = "#include <assert.h>\n#include <conio.h>\n#include <dos.h>\n#include <fastgraf.h>\n\
    #include <stdio.h>\n#include <string.h>\ntypedef unsigned char byte;\n\
    void mode(int n) { _AX = n; geninterrupt(0x10); }\n";

fn program(text: &str) -> String {
    format!("{PRELUDE}{text}")
}

#[test]
fn every_spelling_reaches_mode_13h_and_the_picture_outlasts_the_program() {
    let source = program(
        r"#define OWN_FP(s, o) ((void far *)((unsigned long)(s) << 16 | (o)))
        byte far *screen = MK_FP(0xA000, 0);
        main() {
            byte far *p; unsigned segment = 0xA000;
            mode(0x13);
            screen[0] = 4;
            ((byte far *)0xA0000000L)[1] = 4;
            ((byte huge *)0x9FFF0000L)[18] = 4;
            *(byte far *)OWN_FP(segment, 3) = 4;
            *(byte far *)MK_FP(segment + 20, 4) = 4;
            pokeb(0xA000, 5, 4); poke(0xA000, 6, 0x0404); vga_poke(8, 4);
            FP_SEG(p) = 0xA000; FP_OFF(p) = 9; *p = 4;
            p = 0; FP_OFF(p) = 30, FP_SEG(p) = segment; p[-20] = 4;
            assert(FP_SEG(p) == 0xA000 && FP_OFF(p) == 30);
            assert(!memcmp(screen, (byte *)0xA0000000, 11));
            screen[-1] = screen[65000] = 14;
            return screen[0] + screen[1] + screen[2] + screen[3] + screen[324] + peekb(0xA000, 5) + screen[6] + screen[7]
                + vga_peek(8) + screen[9] + screen[10] - 2;
        }",
    );
    let picture = passes(&source, "wait 100\nscreenshot a.png").picture("a.png");
    assert_eq!(
        (picture.extent(RED), picture.extent(YELLOW)),
        (Some([0, 10, 0, 1]), None)
    );
}

#[test]
fn the_pointer_the_bios_and_fastgraph_share_one_picture() {
    let source = program(
        r#"byte far *screen = MK_FP(0xA000, 0), line[320];
        void interrupt draw() { screen[63999]++; }
        main() {
            FILE *file = fopen("PICTURE.RAW", "w+b"); int i;
            fg_setmode(19); fg_setcolor(1);
            for (i = 0; i < 100; i++) {
                screen[i] = 2; assert(fg_getpixel(i, 0) == 2);
                fg_point(i, 0); assert(screen[i] == 1);
            }
            _AX = 0x0C09; _BX = 0; _CX = 5; _DX = 1; geninterrupt(0x10);
            assert(screen[325] == 9);
            fg_rect(0, 319, 0, 199);
            assert(fwrite(screen, 1, 64000, file) == 64000);
            mode(0x13); assert(screen[325] == 0);
            fg_erase(); rewind(file);
            assert(fread(screen, 320, 200, file) == 200 && fg_getpixel(319, 199) == 1);
            memset(line, 7, 320); movedata(FP_SEG(line), FP_OFF(line), 0xA000, 640, 320);
            assert(fg_getpixel(319, 2) == 7);
            outport(0x3C4, 0x0102); memset(screen, 9, 8); outport(0x3C4, 0x0F02);
            assert(screen[0] == 9 && screen[1] == 1 && screen[4] == 9);
            setvect(0x1C, draw); fg_waitfor(3);
            return 38 + fg_getpixel(319, 199);
        }"#,
    );
    passes(&source, WAIT);
}

#[test]
fn raw_accesses_in_planar_modes_go_through_the_card() {
    let source = program(
        r"byte far *vga = (byte far *)0xA0000000L, row[4] = {5, 6, 7, 8};
        struct three { byte bytes[3]; } three = {{1, 2, 3}};
        main() {
            byte latch;
            fg_setmode(20);
            outport(0x3C4, 0x0202); vga[0] = 9; *(short far *)(vga + 1) = 0x0B0A;
            outport(0x3C4, 0x0402); vga[0] = 12; memcpy(vga + 80, row, 4); *(struct three *)(vga + 160) = three;
            assert(fg_getpixel(0, 0) == 0 && fg_getpixel(1, 0) == 9 && fg_getpixel(2, 0) == 12);
            assert(fg_getpixel(5, 0) == 10 && fg_getpixel(9, 0) == 11 && fg_getpixel(14, 1) == 8 && fg_getpixel(10, 2) == 3);
            outport(0x3CE, 0x0104); assert(vga[0] == 9 && *(short *)(vga + 1) == 0x0B0A);
            vga[0] += 1; assert(fg_getpixel(2, 0) == 10);
            vga[0] = 0; assert(fg_getpixel(2, 0) == 0 && vga[0] == 9);
            outport(0x3C4, 0x0F02); outport(0x3CE, 0x4105);
            latch = vga[0]; vga[800] = 0; _fmemcpy(vga + 880, vga, 3);
            assert(fg_getpixel(1, 10) == 9 && fg_getpixel(9, 11) == 11);

            fg_setmode(18);
            outport(0x3CE, 0x0205); outport(0x3CE, 0x8008); latch = *vga; *vga = 5;
            outport(0x3CE, 0x4008); latch = vga_peek(0); vga_poke(0, 14);
            assert(fg_getpixel(0, 0) == 5 && fg_getpixel(1, 0) == 14 && fg_getpixel(2, 0) == 0);

            mode(0x13); vga[1] = 3; outport(0x3C4, 0x0604); outport(0x3CE, 0x0104);
            return 39 + vga[0];
        }",
    );
    passes(&source, WAIT);
}

#[test]
fn loops_without_calls_see_handlers_and_the_bios_clock() {
    let source = program(
        r"static int count; int flag;
        void interrupt tick() { count++; flag = 1; }
        main() {
            unsigned far *spellings[4]; int i; unsigned then;
            spellings[0] = MK_FP(0x40, 0x6C); spellings[1] = MK_FP(0, 0x46C);
            spellings[2] = (unsigned far *)0x0000046CL; spellings[3] = (unsigned far *)(0x0040006C);
            for (i = 0; i < 4; i++) { then = *spellings[i]; while (*spellings[i] == then); assert(*spellings[i] == i + 1); }
            setvect(0x1C, tick);
            while (!flag);
            do {} while (count < 2);
            for (; count < 3;);
            again: if (count < 4) goto again;
            disable(); for (long turn = 0; turn < 2000000; turn++); assert(count == 4);
            enable();
            return 37 + count;
        }",
    );
    for level in ["-O0", "-O2"] {
        Folder::with(&[("GAME.C", &source)])
            .build(&format!("GAME.C {level}"))
            .passes(WAIT);
    }
}

#[test]
fn an_endless_loop_ends_with_the_script() {
    let folder = Folder::with(&[(
        "GAME.C",
        &program("main() { mode(0x13); *(byte *)0xA0000 = 15; for (;;); }"),
    )]);
    folder
        .build("GAME.C")
        .run("wait 100\nscreenshot a.png")
        .exits_with(0);
    assert_eq!(folder.picture("a.png").extent(WHITE), Some([0, 0, 0, 0]));
}

#[test]
fn text_memory_bios_variables_and_the_rom_font() {
    let source = program(
        r#"main() {
            byte far *text = (byte far *)0xB8000000L, far *font, far *rom = MK_FP(0xF000, 0xFA6E);
            struct REGPACK r;
            assert(text[0] == ' ' && text[1] == 7);
            text[160] = 219; text[161] = 14; printf("Hi");
            assert(text[2] == 'i' && *(byte *)0xB80000A0 == 219 && peek(0x40, 0x4A) == 80);
            r.r_ax = 0x1130; r.r_bx = 0x0300; intr(0x10, &r);
            font = MK_FP(r.r_es, r.r_bp);
            assert(!memcmp(font, rom, 1024) && font[219 * 8] == 0xFF && font[' ' * 8 + 3] == 0);
            while (!(*(byte far *)MK_FP(0x40, 0x17) & 2));
            assert(kbhit());
            poke(0x40, 0x1A, peek(0x40, 0x1C));
            return 42 + kbhit();
        }"#,
    );
    let picture = passes(
        &source,
        "press a\ndown left-shift\nwait 100\nscreenshot a.png",
    )
    .picture("a.png");
    assert_eq!(picture.extent(YELLOW), Some([0, 8, 16, 31]));
}

#[test]
fn only_loops_that_wait_are_slowed() {
    let source = program(
        r"main() {
            unsigned n = 5000, bits = 1; char *p = calloc(5000, 1), *end = p + 4999;
            while (n--);
            while (*p++ != 1 && p < end) {}
            do n++; while (n < 5000);
            do { n--; } while (n);
            for (; n < 100; n++) { bits = 1; while (bits <<= 1); }
            return 42 + *(byte *)MK_FP(0x40, 0x6C);
        }",
    );
    passes(&source, WAIT);
}

#[test]
fn a_block_can_be_known_by_its_segment_alone() {
    let source = program(
        r"main() {
            unsigned segment;
            mode(0x13);
            assert(allocmem(4000, &segment) == -1);
            pokeb(segment, 63999, 40); *(byte far *)MK_FP(segment + 1, 0) = 2;
            movedata(segment, 0, 0xA000, 0, 64000);
            return freemem(segment) + vga_peek(63999) + vga_peek(16);
        }",
    );
    passes(&source, WAIT);
}
