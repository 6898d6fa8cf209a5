//! dos.h, bios.h, conio.h, graph.h and the additions to the standard headers.

use crate::folder::{Folder, WAIT, passes};

/// `shows(row, column, text)` asserts what is on the text screen, counting from 1.
const SCREEN: &str = "#include <assert.h>\n#include <dos.h>\n#include <stdio.h>\n#include <string.h>\n\
    char *cell(row, column) { return (char *)MK_FP(0xB800, 0) + (row - 1) * 160 + (column - 1) * 2; }\n\
    void shows(int row, int column, char *text) { while (*text) assert(*cell(row, column++) == *text++); }\n";

#[test]
fn registers_and_buffers_reach_the_bios() {
    passes(
        r#"#include <assert.h>
        #include <dos.h>
        #include <string.h>
        char colours[6] = {1, 2, 3, 4, 5, 6};
        main() {
            union REGS r; struct SREGS s; char back[7];
            r.w.ax = 0x13; int86(0x10, &r, &r);
            r.x.ax = 0x0F00; assert(int86(0x10, &r, &r) == 0x2813 && r.h.al == 0x13 && r.h.ah == 40);
            segread(&s);
            r.h.ah = 0x10; r.h.al = 0x12; r.x.bx = 100; r.x.cx = 2; s.es = FP_SEG(colours); r.x.dx = FP_OFF(colours);
            int86x(0x10, &r, &r, &s);
            outp(0x3C7, 101); assert(inp(0x3C9) == 4 && inportb(0x3C9) == 5);
            _ES = FP_SEG(back + 1); _DX = FP_OFF(back + 1); _BX = 100; _CX = 2; _AH = 0x10; _AL = 0x17; geninterrupt(0x10);
            assert(!memcmp(back + 1, colours, 6) && MK_FP(FP_SEG(back), FP_OFF(back) + 3) == back + 3);
            r.x.ax = 3; int86(0x10, &r, &r);
            r.h.ah = 9; r.x.dx = FP_OFF("Hello$"); intdos(&r, &r);
            assert(peekb(0xB800, 8) == 'o' && peekb(0xB800, 10) == ' ');
            r.x.ax = 0; int86(0x33, &r, &r); assert(r.x.ax == 0xFFFF);
            do { r.x.ax = 3; int86(0x33, &r, &r); } while (!r.x.bx);
            r.x.ax = 0x4F00; int86(0x10, &r, &r); assert(r.x.cflag);
            bdos(0x4C, 0, 42);
        }"#,
        "wait 100\nclick left\nwait 100",
    );
}

#[test]
fn handlers_chain_and_are_put_back() {
    passes(
        r"#include <assert.h>
        #include <bios.h>
        #include <conio.h>
        #include <fastgraf.h>
        #include <stdlib.h>
        void interrupt (*old)();
        int codes, ticks, last;
        void interrupt key() { last = inportb(0x60); codes++; (*old)(); }
        void interrupt tick() { fg_point(ticks++, 0); }
        void restore(void) { setvect(9, old); fg_setmode(3); }
        main() {
            int i; long start; union REGS r;
            old = getvect(9);
            for (i = 0; i < 100; i++) { setvect(9, key); assert(getvect(9) == key); setvect(9, old); assert(getvect(9) == old); }
            setvect(9, key); atexit(restore);
            assert(getch() == 'a' && last == 30 && codes == 1);
            fg_setmode(20); fg_setcolor(5); fg_waitfor(1);
            setvect(0x1C, tick); set_rate(8); set_rate(4); start = biostime(0, 0);
            fg_waitfor(10);
            assert(ticks == 80 && biostime(0, 0) - start == 10 && fg_getpixel(79, 0) == 5);
            set_rate(0); fg_waitfor(2); setvect(0x60, tick); int86(0x60, &r, &r);
            return ticks - 41;
        }",
        "press a\nwait 2000",
    );
}

#[test]
fn keys_in_each_spelling() {
    passes(
        r"#include <assert.h>
        #include <bios.h>
        #include <conio.h>
        main() {
            assert(!kbhit() && !bioskey(1));
            while (!_kbhit());
            assert(getch() == 0 && kbhit() && _getch() == 72);
            while (!bioskey(1));
            assert(bioskey(1) == 0x1E61 && _bios_keybrd(_KEYBRD_READ) == 0x1E61);
            assert(getche() == 'b' && wherex() == 2);
            ungetch('x'); assert(kbhit() && getch() == 'x');
            while (!(bioskey(2) & 4));
            return 42;
        }",
        "wait 100\npress up\ntype ab\ndown ctrl\nwait 100",
    );
}

#[test]
fn standard_streams_are_the_screen_and_the_keyboard() {
    let source = format!(
        r#"{SCREEN}main() {{
            char name[20], line[12]; int age;
            printf("%Fs\t%d? ", "Name", 1); gets(name);
            fputs("Age? ", stdout); scanf("%d", &age); fflush(stdin);
            line[0] = 4; assert(!strcmp(cgets(line), "abc") && line[1] == 3);
            puts(""); putchar(getchar());
            shows(1, 1, "Name    1? Tom "); shows(2, 1, "Age? 42 or so"); shows(3, 1, "abc "); shows(5, 1, "z");
            assert(!strcmp(name, "Tom") && system("del *.*") == -1 && system("CLS") == 0);
            shows(1, 1, "    ");
            return age;
        }}"#
    );
    let script = "type Tomm\npress backspace\npress left\npress enter\ntype 42 or so\npress enter\ntype abcde\npress enter\ntype z\npress enter";
    let outcome = Folder::with(&[("GAME.C", &source)])
        .build("GAME.C")
        .passes(script);
    assert_eq!(outcome.output, "Name\t1? Age? \nz");
}

#[test]
fn borland_text_windows() {
    let body = r#"#include <conio.h>
        main() {
            struct text_info info; char saved[8];
            textcolor(YELLOW + BLINK); textbackground(BLUE); window(11, 6, 14, 7); clrscr();
            cprintf("%s\r\n%d", "abcdef", 12);
            shows(6, 10, " ef   "); shows(7, 11, "12");
            assert(cell(7, 14)[1] == (char)0x9E && cell(7, 15)[1] == 7 && wherex() == 3 && wherey() == 2);
            gotoxy(5, 1); gettextinfo(&info);
            assert(info.winleft == 11 && info.winbottom == 7 && info.screenwidth == 80 && info.screenheight == 25 && info.curx == 3);
            assert(gettext(11, 6, 12, 7, saved) && puttext(1, 1, 2, 2, saved) && movetext(1, 1, 2, 1, 79, 25) && !gettext(0, 1, 2, 2, saved));
            shows(2, 1, "12"); shows(25, 79, "ef");
            gotoxy(2, 1); clreol(); shows(6, 11, "e ");
            insline(); shows(7, 11, "e "); delline(); shows(6, 11, "e "); shows(7, 11, " ");
            textmode(C80); normvideo(); highvideo(); putch('x'); _setcursortype(_NOCURSOR);
            _wscroll = 0; gotoxy(80, 25); putch('y'); shows(25, 80, "y");
            return cell(1, 1)[1] + 27;
        }"#;
    passes(&format!("{SCREEN}{body}"), WAIT);
}

#[test]
fn microsoft_text_and_drawing() {
    let body = r#"#include <graph.h>
        main() {
            _setbkcolor(1L); _clearscreen(_GCLEARSCREEN); _settextcolor(14); _settextposition(3, 5); _outtext("one\ntwo");
            shows(3, 5, "one"); shows(4, 1, "two");
            assert(cell(3, 5)[1] == 0x1E && _gettextposition().col == 4 && _settextcolor(30) == 14 && _gettextcolor() == 30);
            assert(_displaycursor(_GCURSOROFF) && _setvideomode(_MRES256COLOR) == 25 && !_setvideomode(0x70));
            _setcolor(9); _rectangle(_GFILLINTERIOR, 20, 20, 10, 10); _moveto(0, 0); _lineto(5, 0);
            assert(_getpixel(15, 15) == 9 && vga_peek(5) == 9 && vga_peek(6) == 0);
            _ellipse(_GBORDER, 100, 50, 140, 70);
            assert(_getpixel(100, 60) == 9 && _getpixel(120, 70) == 9 && _getpixel(120, 60) == 0);
            return _setvideomode(_DEFAULTMODE) + 17;
        }"#;
    passes(&format!("{SCREEN}{body}"), WAIT);
}

#[test]
fn clocks_run_on_virtual_time() {
    passes(
        r#"#include <assert.h>
        #include <bios.h>
        #include <string.h>
        #include <sys\timeb.h>
        #include <time.h>
        main() {
            time_t start = time(NULL); struct time t; struct dosdate_t d; struct timeb b; long ticks; char text[9];
            sound(440); assert((inp(0x61) & 3) == 3); delay(2500); nosound(); assert(!(inp(0x61) & 3));
            sleep(3); gettime(&t); _dos_getdate(&d); ftime(&b); _bios_timeofday(_TIME_GETCLOCK, &ticks);
            assert(time(NULL) - start == 5 && clock() == 100 && ticks == 100 && b.millitm == 490);
            assert(t.ti_sec == 5 && t.ti_hund == 49 && d.year == 1994 && d.month == 6);
            assert(!strcmp(_strtime(text), "00:00:05") && !strcmp(_strdate(text) + 5, "/94"));
            while (clock() / CLK_TCK < 7);
            assert(time(NULL) - start == 7);
            return biostime(1, 42L);
        }"#,
        WAIT,
    );
}

#[test]
fn strings_and_random_numbers() {
    let source = r#"#include <alloc.h>
        #include <assert.h>
        #include <dir.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #define SAME(a, b) assert(!strcmp(a, b))
        main() {
            char text[40], drive[3], folder[20], name[9], extension[5], seen[6] = {0}; int i;
            SAME(itoa(-120, text, 10), "-120"); SAME(itoa(0, text, 2), "0"); SAME(ltoa(100000L, text, 16), "186a0");
            SAME(ultoa(4000000000UL, text, 10), "4000000000"); SAME(strrev(strlwr(strdup("AbC"))), "cba");
            SAME(strnset(strcpy(text, "abc"), '*', 2), "**c");
            assert(!stricmp("Tommy", "TOMMY") && strcmpi("a", "B") < 0 && stricmp("ab", "A") > 0 && !strnicmp("abX", "ABY", 2));
            assert(fnsplit("C:\\A.B\\MAP.LEV", drive, folder, name, extension) == (DRIVE | DIRECTORY | FILENAME | EXTENSION));
            SAME(folder, "\\A.B\\"); _makepath(text, drive, "X", name, "PCX"); SAME(text, "C:X\\MAP.PCX");
            assert(RAND_MAX == 32767 && rand() == 346 && rand() == 130 && _rotl(0x8001, 1) == 3 && farcoreleft() > 400000L);
            for (i = 0; i < 1000; i++) seen[random(5)] = 1;
            SAME(seen, "\1\1\1\1\1");
            randomize(); printf("%d", rand());
            return 42;
        }"#;
    let folder = passes(source, WAIT);
    assert_eq!(
        folder.passes(WAIT).output,
        folder.passes(WAIT).output,
        "a scripted run repeats"
    );
}

#[test]
fn the_heap_forgives_what_dos_forgave() {
    passes(
        r"#include <stdlib.h>
        struct node { struct node *next; int value; };
        main() {
            struct node *list = 0, *node; int i, sum = 0, *numbers = malloc(200 * 2), *after = calloc(200, 2);
            for (i = 0; i < 200; i++) numbers[i] = i;
            for (i = 0; i < 200; i++) { node = malloc(sizeof *node); node->next = list; node->value = 1 + after[i]; list = node; }
            for (node = list; node; node = node->next) { free(node); free(node); sum += node->value; }
            numbers = realloc(numbers, 400 * 2);
            return sum - numbers[158];
        }",
        WAIT,
    );
}

#[test]
fn fifty_lines_and_the_cost_of_a_bios_call() {
    passes(
        r"#include <assert.h>
        #include <bios.h>
        #include <conio.h>
        #include <time.h>
        main() {
            struct text_info screen; union REGS r; long calls;
            textmode(C4350); gettextinfo(&screen); gotoxy(1, 50);
            assert(screen.screenheight == 50 && wherey() == 50);
            for (calls = 0; calls < 100000; calls++) int86(0x11, &r, &r);
            assert(biosequip() & 2 && clock() >= 18 && clock() <= 21);
            return 42;
        }",
        WAIT,
    );
}
