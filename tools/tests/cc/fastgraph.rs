//! That fastgraf.h passes arguments and results the right way. The library's own tests cover what
//! each routine draws. The two programs in `fastgraph/` are held to what Fastgraph/Light 3.05 gave.

use std::fs;

use crate::folder::colour::YELLOW;
use crate::folder::{Folder, WAIT, passes};

fn program(body: &str) -> String {
    format!(
        "#include <assert.h>\n#include <dos.h>\n#include <fastgraf.h>\n#include <stdio.h>\n#include <string.h>\n\
        #define AT(x, y, colour) assert(fg_getpixel(x, y) == colour)\nmain() {{ {body} return 42; }}"
    )
}

/// Runs a program that writes NAME.OUT, and compares that line by line.
fn writes(name: &str, source: &str, expected: &str) {
    let folder = Folder::with(&[("GAME.C", source)]);
    folder.build("GAME.C").run("wait 600000").exits_with(0);
    let written = fs::read_to_string(folder.path(&format!("{name}.OUT"))).unwrap();
    let pairs = written.lines().zip(expected.lines());
    let wrong: Vec<_> = pairs.filter(|(ours, theirs)| ours != theirs).collect();
    assert_eq!(wrong, []);
    assert_eq!(written.lines().count(), expected.lines().count());
}

#[test]
fn every_routine_draws_the_originals_pixels() {
    writes(
        "SAME",
        include_str!("fastgraph/SAME.C"),
        include_str!("fastgraph/SAME.expected"),
    );
}

#[test]
fn questions_get_the_originals_answers() {
    writes(
        "FGT",
        include_str!("cases/FGT.C"),
        include_str!("cases/FGT.expected"),
    );
}

#[test]
fn pages_in_ram_take_the_pcs_memory() {
    let body = r"long spare = fg_memavail(); int address, kind; unsigned char far *pixels;
        assert(fg_testmode(19, 4) && !fg_testmode(19, 12));
        fg_setmode(19); assert(fg_allocate(1) == 0 && spare - fg_memavail() >= 64000L);
        fg_setpage(1); pixels = MK_FP(fg_getaddr(), 0); pixels[321] = 7; AT(1, 1, 7);
        fg_setcolor(9); fg_point(2, 1); assert(pixels[322] == 9);
        assert(fg_freepage(1) == 0 && fg_memavail() == spare);
        fg_setmode(18); assert(fg_allocate(2) == 1 && fg_allocxms(2) == -1 && fg_initxms() == 0 && fg_initems() == 0);
        assert(fg_allocxms(2) == 0 && fg_allocems(2) == -3 && fg_allocems(64) == -2 && fg_allocems(3) == 0);
        fg_setcolor(12); fg_point(639, 479); fg_copypage(0, 2); fg_getentry(2, &address, &kind); assert(kind == 4);
        fg_setmode(18); fg_setentry(5, address, kind); fg_copypage(5, 0); AT(639, 479, 12); assert(fg_freepage(5) == 0);
        for (kind = 2; fg_alloccms(kind) == 0; kind++); assert(kind > 3 && fg_alloccms(kind) == -4);";
    passes(&program(body), WAIT);
}

#[test]
fn far_buffers_world_space_and_gif_files_in_every_model() {
    let body = r#"static char far block[64]; double xs[] = {0, 1, 1}, ys[] = {0, 0, 1}, left, right, bottom, top; int r, g, b;
        fg_setmode(19); fg_initw(); fg_setworld(-1.0, 1.0, -2.0, 2.0); fg_getworld(&left, &right, &bottom, &top);
        assert(left == -1 && top == 2 && fg_xscreen(1.0) == 319 && fg_yscreen(2.0) == 0 && fg_yworld(199) == -2);
        fg_setcolor(5); fg_rectw(-1.0, -0.5, -2.0, -1.0); AT(0, 199, 5); AT(80, 149, 5); AT(81, 149, 0); AT(80, 148, 0);
        fg_polygonw(xs, ys, 3); AT(319, 60, 5); fg_movew(0.0, 1.0); fg_drawrw(-1.0, 1.0); AT(0, 0, 5);
        fg_setsize(21); fg_movew(-0.5, 0.0); fg_swtext("H", 1, -1); AT(89, 80, 5); AT(90, 80, 0); assert(fg_swlength("HH", 2) > fg_swlength("H", 1));
        fg_getblock(block, 78, 85, 149, 150); fg_putblock(block, 200, 207, 0, 1); AT(202, 1, 5); AT(203, 1, 0);
        fg_setrgb(5, 1, 2, 3); assert(fg_makegif(70, 89, 140, 159, "Shot.gif") == 0);
        fg_setmode(20); assert(fg_showgif("SHOT.GIF", 0) == 0); AT(80, 149, 5); AT(69, 149, 0);
        fg_getrgb(5, &r, &g, &b); assert(r == 1 && b == 3);
        assert(fg_showgif("SHOT.GIF", 2) == 0 && fg_showgif("GAME.C", 0) == 2 && fg_showgif("NONE.GIF", 0) == 1); AT(10, 9, 5);"#;
    let folder = Folder::with(&[("GAME.C", &program(body))]);
    for model in ["small", "large", "flat"] {
        folder
            .build(&format!("--model {model} GAME.C"))
            .passes(WAIT);
    }
}

#[test]
fn the_inspector_names_the_line_that_called_the_library() {
    let game = r#"#include <fastgraf.h>
        int corners[] = {1, 0, 1, 9, 0, 9};
        main() { fg_setmode(20); fg_setcolor(5);
            fg_polyline(corners, 3);
            fg_point(0, 0);
            fg_move(2, 0); fg_display("\3\1", 1, 1);
            fg_transfer(0, 3, 0, 0, 4, 0, 0, 0);
            fg_waitkey(); }"#;
    let questions = [0, 1, 2, 4].map(|x| format!("\ninspect point {x} 0\ninspect print pixel"));
    let script = format!("wait 200{}", questions.concat());
    let folder = Folder::with(&[("GAME.C", game)]);
    let outcome = folder.build("GAME.C").run(&script).exits_with(0);
    let writes = outcome.output.split("written: by ").skip(1);
    assert_eq!(
        Vec::from_iter(writes.filter_map(|write| write.split(' ').next())),
        ["GAME.C:5", "GAME.C:4", "GAME.C:6", "GAME.C:7"]
    );
}

#[test]
fn drawing_takes_a_486s_time() {
    // A frame of 70 Hz has room for some dozens of such sprites, not for one or for thousands.
    let body = "static char sprite[32 * 32]; long start, count = 0;
        fg_setmode(20); memset(sprite, 1, sizeof sprite); fg_move(0, 99); fg_waitfor(1);
        for (start = fg_getclock(); fg_getclock() < start + 4; count++) fg_drwimage(sprite, 32, 32);
        assert(count > 20 * 15 && count < 80 * 15);";
    passes(&program(body), WAIT);
}

#[test]
fn modes_pages_and_the_palette() {
    let body = r"char colours[6] = {1, 2, 3, 4, 5, 6}, back[6]; int r, g, b, values[16] = {6};
        assert(fg_getmode() == 3 && fg_testmode(20, 4) && !fg_testmode(20, 5) && !fg_testmode(26, 0));
        assert(fg_automode() == 18 && fg_bestmode(320, 240, 1) == 22 && fg_bestmode(99, 99, 1) == -1);
        fg_setmode(19); assert(fg_allocate(0) == 1 && fg_allocate(1) == 0 && fg_freepage(1) == 0 && fg_freepage(1) == 9);
        fg_setmode(20); fg_setpage(2); fg_setpage(-1); fg_setvpage(1); fg_sethpage(3);
        assert(fg_getmode() == 20 && fg_getpage() == 2 && fg_getvpage() == 1 && fg_gethpage() == 3);
        fg_getdacs(248, 2, back); assert(!back[0] && back[3] == 63);
        fg_setdacs(255, 2, colours); fg_getdacs(255, 2, back); assert(!memcmp(colours, back, 6));
        fg_getrgb(0, &r, &g, &b); assert(r == 4 && g == 5 && b == 6);
        fg_palettes(values); fg_getrgb(0, &r, &g, &b); assert(r == 42 && g == 42 && b == 0);
        fg_setmode(20); fg_resize(352, 744); fg_pan(5, 7); assert(fg_getmaxx() == 351 && fg_getmaxy() == 743);
        outportb(0x3D4, 0x0D); assert(inportb(0x3D5) == (7 * 88 + 1) % 256);";
    passes(&program(body), WAIT);
}

#[test]
fn shapes_and_copies() {
    let body = r"int xs[] = {100, 110, 100}, ys[] = {10, 10, 20}, xy[] = {120, 10, 130, 10, 120, 20};
        fg_setmode(20); fg_setcolor(257); fg_rect(1, 5, 2, 3); AT(1, 2, 1); AT(5, 3, 1); AT(6, 3, 0); AT(5, 4, 0);
        fg_transfer(1, 5, 2, 3, 9, 11, 0, 0); AT(9, 10, 1); AT(13, 11, 1); AT(14, 11, 0);
        fg_setcolor(2); fg_rect(20, 30, 0, 5); fg_tcmask(1); fg_tcxfer(0, 5, 2, 3, 21, 1, 0, 0); AT(21, 0, 2); AT(22, 0, 1);
        fg_setclip(40, 50, 0, 199); fg_clprect(0, 319, 0, 0); AT(39, 0, 0); AT(50, 0, 2); fg_setclip(0, 319, 0, 199);
        fg_boxdepth(2, 1); fg_box(60, 70, 0, 9); AT(61, 5, 0); AT(65, 1, 2); fg_boxx(60, 70, 0, 9); AT(60, 5, 0); AT(61, 5, 2);
        fg_move(0, 30); fg_draw(4, 32); fg_moverel(1, 2); AT(1, 31, 2); assert(fg_getxpos() == 5 && fg_getypos() == 34);
        fg_dash(20, 34, 0x8000); AT(5, 34, 2); AT(6, 34, 0);
        fg_polygon(xs, ys, 3); AT(105, 15, 2); AT(102, 12, 0); fg_paint(102, 12); AT(103, 12, 2);
        fg_polyfill(xy, NULL, 3); AT(122, 12, 2); AT(129, 19, 0);
        fg_move(200, 100); fg_ellipsef(20, 5); AT(219, 100, 2); AT(200, 106, 0);
        fg_sethpage(1); fg_save(0, 319, 0, 199); fg_erase(); fg_restore(200, 200, 100, 100); AT(200, 100, 2); AT(201, 100, 0);
        fg_scroll(200, 200, 100, 110, 3, 0); AT(200, 103, 2); fg_setcolor(7); fg_scroll(200, 200, 103, 103, 2, 1); AT(200, 104, 7); AT(200, 105, 2);
        fg_fadein(0); AT(219, 100, 2);
        fg_setmode(13); fg_setcolor(6); fg_point(0, 0); fg_setfunc(3); fg_setcolor(3); fg_point(0, 0); AT(0, 0, 5);";
    passes(&program(body), WAIT);
}

#[test]
fn images_text_and_files() {
    let body = r#"char image[] = {1, 0, 3, 4}, back[4], runs[] = {7, 3}, packed[] = {0x89, 1, 1}, header[128];
        FILE *file = fopen("RUNS.SPR", "wb");
        fg_setmode(20); fg_setcolor(9); fg_fillpage(); fg_move(0, 1);
        fg_drwimage(image, 2, 2); AT(0, 1, 1); AT(1, 1, 9); AT(1, 0, 4);
        fg_flpimage(image, 2, 2); AT(0, 0, 4); fg_putimage(image, 2, 2); fg_getimage(back, 2, 2);
        assert(!memcmp(image, back, 4) && fg_imagesiz(3, 5) == 15); fg_drwimage(NULL, 0, 0);
        assert(fg_makepcx(0, 7, 0, 1, "Shot.pcx") == 0 && fg_makepcx(0, 7, 0, 1, "NO\\SHOT.PCX") == 1);
        fg_display(runs, 1, 2); AT(1, 1, 7); AT(0, 0, 7); fg_displayp(packed, 2, 2); AT(0, 1, 8); AT(1, 1, 9);
        fg_setcolor(5); fg_drawmap("\x40", 1, 1); AT(1, 1, 5); fg_getmap(back, 1, 1); assert(back[0] == 0x40);
        fwrite(runs, 1, 2, file); fclose(file); fg_dispfile("runs.spr", 3, 0); AT(2, 1, 7);
        fg_move(40, 50); assert(fg_showpcx("SHOT.PCX", 2) == 0); AT(40, 50, 3); AT(40, 51, 1);
        assert(fg_showpcx("NONE.PCX", 0) == 1 && fg_showpcx("GAME.C", 0) == 2);
        assert(fg_pcxhead("NONE.PCX", header) == -1 && fg_pcxhead("game.c", header) == -2);
        assert(fg_pcxhead("shot.PCX", header) == 0 && fg_pcxmode(header) == 19);
        fg_move(100, 107); fg_print("\xDB?", 1); AT(100, 100, 5); assert(fg_getxpos() == 108);
        fg_locate(2, 3); fg_text("\xDB", 1); AT(24, 16, 5);"#;
    passes(&program(body), WAIT);
}

#[test]
fn input_time_and_sound() {
    let body = r#"unsigned char key, aux; int x, y, buttons, count, tones[] = {440, 10, 880, 10, 0}; long start;
        assert(fg_mouseini() > 0); fg_mousefin(); fg_reset();
        fg_setmode(20); fg_intkey(&key, &aux); assert(!key && !aux);
        fg_getkey(&key, &aux); assert(key == 'a' && !aux);
        do fg_intkey(&key, &aux); while (!aux); assert(!key && aux == 75);
        fg_kbinit(1); while (!fg_kbtest(57)); assert(!fg_kbtest(1) && !fg_kbtest(999)); fg_kbinit(0);
        fg_setnum(1); assert(fg_numlock() && fg_mouseini() > 0 && fg_initjoy(1) == -1);
        do fg_mousepos(&x, &y, &buttons); while (!buttons); assert(x == 30 && y == 40 && buttons == 2);
        fg_mousebut(2, &count, &x, &y); assert(count == 1);
        fg_mouselim(0, 9, 0, 19); fg_mousemov(50, 50); fg_mousepos(&x, &y, &buttons); assert(x == 9 && y == 19); fg_mousefin();
        start = fg_getclock(); fg_waitfor(3); fg_sound(440, 2); assert(fg_getclock() - start == 5);
        fg_sounds(tones, 1); assert(fg_playing()); fg_waitfor(7); assert(!fg_playing());
        fg_musicb("CDE$", -1); fg_waitfor(60); assert(fg_playing()); fg_hush(); assert(!fg_playing());"#;
    passes(
        &program(body),
        "wait 100\ntype a\npress left\npress space\nmouse 30 40\nclick right\nwait 9000",
    );
}

#[test]
fn it_draws_in_a_mode_that_the_bios_set_and_sees_keys_without_a_handler() {
    let body = "union REGS r; r.x.ax = 0x13; int86(0x10, &r, &r);
        fg_setcolor(14); fg_clprect(310, 400, 190, 300); assert(fg_getmaxx() == 319);
        assert(peekb(0xA000, 63999) == 14 && peekb(0xA000, 63989) == 0);
        while (!fg_kbtest(57)); assert(getch() == ' ');";
    let source = format!("#include <conio.h>\n{}", program(body));
    passes(&source, "wait 100\ndown space\nwait 100");
}

#[test]
fn a_loop_of_one_routine_shows_its_picture_and_ends_with_its_window() {
    for routine in [
        "fg_point(1, 1)",
        "fg_paint(0, 0)",
        "fg_setcolor(14)",
        "fg_getmaxx()",
        "fg_kbtest(1)",
    ] {
        let body = format!(
            "fg_setmode(20); fg_setcolor(14); fg_point(5, 5); again: {routine}; goto again;"
        );
        let folder = Folder::with(&[("GAME.C", &program(&body))]);
        folder
            .build("GAME.C")
            .run("wait 50\nscreenshot shown.png")
            .exits_with(0);
        assert_eq!(folder.picture("shown.png").at(5, 5), YELLOW, "{routine}");
    }
}

#[test]
fn a_handler_may_rewrite_the_buffers_that_the_library_is_working_on() {
    let body = r#"static char line[8];
        old = getvect(0x1C); setvect(0x1C, scribble); target = line;
        assert(fread(line, 1, 3, stdin) == 3 && !memcmp(line, "ab\n", 3) && ticks > 5);
        setvect(0x1C, old);"#;
    let handler = "#include <dos.h>
        char *target; int ticks; void interrupt (*old)();
        void interrupt scribble() { target[0] = '?'; ticks++; }";
    passes(
        &format!("{handler}\n{}", program(body)),
        "wait 500\ntype ab\npress enter\nwait 100",
    );
}
