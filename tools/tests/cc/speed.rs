//! Period speed, as a C program measures it with the timer.

use crate::folder::{Folder, Outcome, WAIT, passes};

/// `TAKES` checks that a statement takes so many microseconds, to within 3% and a slice. `ADDS`
/// checks how much longer 10,000 turns take when `p` leads to the card than when it leads to RAM.
const PRELUDE: &str = r#"#include <assert.h>
    #include <conio.h>
    #include <dos.h>
    #include <fastgraf.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    unsigned char far *screen = MK_FP(0xA000, 0), buffer[64000];
    int failed;
    unsigned count() { unsigned low; outp(0x43, 0); low = inp(0x40); return low | inp(0x40) << 8; }
    void start() { outp(0x43, 0x34); outp(0x40, 0); outp(0x40, 0); count(); }
    long microseconds() { return (unsigned short)-count() * 1000L / 1193; }
    long took;
    void check(char *work, long expected) {
        if (labs(took - expected) > expected / 33 + 60) failed = fprintf(stderr, "%s took %ld\n", work, took);
    }
    #define TAKES(expected, work) start(); work; took = microseconds(); check(#work, expected)
    #define TURNS(place, work) { unsigned char far *p = place; int i; start(); for (i = 0; i < 10000; i++) work; }
    #define ADDS(expected, work) TURNS(buffer, work) took = -microseconds(); \
        TURNS(screen, work) took += microseconds(); check(#work, expected)
"#;

#[test]
fn video_memory_costs_the_same_however_a_program_reaches_it() {
    let main = r"main() {
        fg_setmode(19);
        /* A 486 unless told otherwise: 150 ns for four bytes. */
        TAKES(2400, memset(screen, 1, 64000));
        ADDS(1500, p[i] = 2);
        vga_modex_set_speed(386);
        TAKES(19200, memset(screen, 1, 64000));
        TAKES(19200, memcpy(screen, buffer, 64000));
        TAKES(32000, memcpy(buffer, screen, 64000));
        ADDS(6000, p[i] = 0);
        ADDS(6000, ((short far *)p)[i] = 2);
        ADDS(6000, pokeb(FP_SEG(p), FP_OFF(p) + i, 3));
        TAKES(19500, fg_rect(0, 319, 0, 199));
        fg_setmode(20);
        TAKES(4800, memset(screen, 1, 16000));
        ADDS(6000, p[i] = 2);
        TAKES(25600, memcpy(screen + 16000, screen, 16000));
        vga_modex_set_speed(0);
        ADDS(0, p[i] = 2);
        return 42 + !!failed;
    }";
    passes(&format!("{PRELUDE}{main}"), WAIT);
}

#[test]
fn a_handler_sees_a_fill_half_done_and_a_move_over_itself_is_whole() {
    let main = r"int halves;
    void interrupt look() { halves += screen[0] != screen[63999]; }
    main() {
        int i;
        vga_modex_set_speed(386);
        fg_setmode(19);
        setvect(0x1C, look);
        for (i = 0; i < 10; i++) memset(screen, i, 64000);
        assert(halves >= 2);
        for (i = 0; i < 2000; i++) buffer[i] = screen[i] = i % 251;
        memmove(screen + 7, screen, 2000);
        assert(!memcmp(screen + 7, buffer, 2000));
        memmove(screen, screen + 7, 2000);
        return 42 + !!memcmp(screen, buffer, 2000);
    }";
    passes(&format!("{PRELUDE}{main}"), WAIT);
}

#[test]
fn the_environment_chooses_the_speed_and_a_wrong_one_is_refused() {
    let main =
        "main() { fg_setmode(19); TAKES(19200, memset(screen, 1, 64000)); return 42 + !!failed; }";
    let folder = Folder::with(&[("a.c", &format!("{PRELUDE}{main}")), ("wait.txt", WAIT)]);
    folder.build("a.c");
    let run = |speed| {
        let mut command = folder.command("./game");
        Outcome::of(
            command
                .env("MODEX_SCRIPT", "wait.txt")
                .env("MODEX_SPEED", speed),
        )
    };
    run("386").exits_with(42);
    run("fast").fails_with("MODEX_SPEED: \"fast\" is not a speed; choose 386, 486 or unlimited");
}
