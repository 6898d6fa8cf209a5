//! The static and the shared library, used without `modex cc`.

use std::path::PathBuf;

use crate::folder::colour::RED;
use crate::folder::{Folder, Outcome, WAIT, capi};

const SOURCE: &str = r"#include <dos.h>
    #include <fastgraf.h>
    #include <conio.h>
    int main(void) {
        char far *screen = MK_FP(0xA000, 0);
        fg_setmode(19);
        screen[0] = 38;
        while (*(long far *)MK_FP(0x40, 0x6C) < 2) {}
        int answer = fg_getpixel(0, 0);
        if (answer) for (int i = 0; i < 2; i++) fg_setmode(20);
        outport(0x3C4, 0x0602);
        vga_poke(81, 4);
        delay(100);
        if (kbhit()) screen[0] = 1;
        return answer + fg_getpixel(5, 1);
    }";

/// Cargo puts the libraries beside the test.
fn built(name: &str) -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(name)
}

fn check_linked_with(library: &str, others: &[&str]) {
    let folder = Folder::with(&[("game.c", SOURCE)]);
    let mut cc = folder.command("cc");
    cc.args([
        "-O2", "-Wall", "-Werror", "game.c", "-o", "game", "-isystem",
    ])
    .arg(capi().join("include"));
    Outcome::of(cc.arg(built(library)).args(others)).exits_with(0);
    folder.passes("wait 1000\nscreenshot a.png");
    assert_eq!(folder.picture("a.png").extent(RED), Some([5, 6, 1, 1]));
    folder
        .run("press a\nwait 1000")
        .fails_with("Use vga_poke(offset, value)");
}

#[test]
fn the_shared_library() {
    check_linked_with("libvga_modex_c.so", &[]);
}

#[test]
fn the_static_library() {
    check_linked_with(
        "libvga_modex_c.a",
        &["-l:libasound.so.2", "-l:libudev.so.1", "-lm"],
    );
}

#[test]
fn every_function_that_the_headers_declare_exists() {
    let headers = [
        "alloc",
        "bios",
        "conio",
        "dir",
        "dos",
        "fastgraf",
        "graph",
        "io",
        "vga_modex_ports",
        "stdio",
        "stdlib",
        "string",
        "time",
    ];
    let mut source: String = headers
        .map(|name| format!("#include <{name}.h>\n"))
        .concat();
    let mut names = Vec::new();
    for header in headers {
        let text = std::fs::read_to_string(capi().join(format!("include/{header}.h"))).unwrap();
        let block = text
            .split("VGA_MODEX_BEGIN")
            .skip(1)
            .filter_map(|rest| rest.split("VGA_MODEX_END").next());
        let prototypes = block
            .flat_map(str::lines)
            .filter(|line| line.contains(");") && !line.starts_with(' '));
        let calls = prototypes
            .flat_map(|line| line.split_inclusive('('))
            .filter_map(|start| start.strip_suffix('('));
        names.extend(
            calls
                .filter_map(|start| start.rsplit([' ', '*']).next())
                .map(str::to_owned),
        );
    }
    assert!(names.len() > 300, "{}", names.len());
    source += &format!(
        "void *all[] = {{ {} }};\nmain() {{ return 42; }}",
        names.join(", ")
    );
    crate::folder::passes(&source, WAIT);
}
