//! The probes in `devices/`: DOS programs that question the hardware as games do.
//!
//! `NAME.expected` holds what a probe printed when Borland C++ 3.1 built it and DOSBox 0.74-3 ran
//! it, less the lines where DOSBox is known to differ from the chips. `NAME.keys` is its script.

use std::fs;
use std::path::Path;

use crate::folder::{Folder, passes};

/// For a probe that has no script.
const WAIT: &str = "wait 120000";

/// A file of the probes' folder, if it is there.
pub fn file(name: &str) -> Option<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cc/devices");
    fs::read_to_string(folder.join(name)).ok()
}

/// A folder in which the probe has been built.
pub fn built(name: &str) -> Folder {
    let source = format!("{name}.C");
    let folder = Folder::with(&[]);
    for name in [&source, "PROBE.H"] {
        folder.write(name, file(name).unwrap());
    }
    folder.build(&source);
    folder
}

fn prints_what_is_expected(name: &str) {
    let script = file(&format!("{name}.keys"));
    let expected = file(&format!("{name}.expected")).unwrap();
    built(name).prints(script.as_deref().unwrap_or(WAIT), name, &expected);
}

macro_rules! probes {
    ($($test:ident: $name:literal,)*) => {$(
        #[test]
        fn $test() {
            prints_what_is_expected($name);
        }
    )*};
}

probes! {
    how_games_look_for_hardware_and_drivers: "DEV",

    the_beam_of_each_mode: "FRAME",
    text_of_200_and_350_lines: "SCAN200",
    the_retrace_flag: "VRETIRQ",

    finding_ems_and_xms: "EMSXMS",
    finding_the_sound_blaster: "SBDMA",

    the_timers_modes_2_and_3: "PIT",

    the_grey_arrows_prefixes: "KEYS",

    the_keyboards_acknowledgements: "KBDACK",

    a_loop_that_reads_and_recentres_the_mouse: "RECENTRE",
    the_mouses_callback: "MOUSECB",

    the_real_time_clock_and_its_interrupt: "RTC",
}

#[test]
fn a_port_that_nothing_answers_is_reported_once() {
    let source = r#"#include <dos.h>
        main() {
            int i;
            for (i = 0; i < 100; i++) { outportb(0x80, 0); inportb(0x24E); inportb(0x3FD); }
            return 42;
        }"#;
    let folder = Folder::with(&[("GAME.C", source)]);
    assert_eq!(
        folder.build("GAME.C").passes(WAIT).messages,
        "vga-modex: nothing answers port 3FDh, as on a PC without serial port COM1\n"
    );
}

#[test]
fn the_bios_and_dos_share_one_calendar_and_an_event_wait_reaches_a_variable() {
    let source = r#"#include <assert.h>
        #include <dos.h>
        #include <time.h>
        char flag;
        main() {
            union REGS r; struct SREGS s; struct date d;
            r.h.ah = 5; r.x.cx = 0x1996; r.x.dx = 0x0229; int86(0x1A, &r, &r);
            getdate(&d); assert(d.da_year == 1996 && d.da_mon == 2 && d.da_day == 29);
            r.h.ah = 0x2A; intdos(&r, &r); assert(r.x.cx == 1996 && r.h.al == 4);
            segread(&s); s.es = FP_SEG(&flag); r.x.bx = FP_OFF(&flag);
            r.x.ax = 0x8300; r.x.cx = 0x0F; r.x.dx = 0x4240; int86x(0x15, &r, &r, &s);
            while (!(flag & 0x80));
            assert(clock() == 18);
            return 42;
        }"#;
    passes(source, WAIT);
}
