//! Compiles the drivers of the two C peers, and links their libraries.

fn main() {
    println!("cargo::rerun-if-changed=c");
    let mut build = cc::Build::new();
    let libraries = [("sdl2", "libsdl2-dev"), ("allegro", "liballegro4-dev")];
    for (library, package) in libraries {
        let found = pkg_config::Config::new()
            .cargo_metadata(false)
            .probe(library);
        let Ok(found) = found else {
            return println!(
                "cargo::error=pkg-config cannot find {library}; on Debian, install {package}"
            );
        };
        build.includes(found.include_paths);
    }
    build.files(["c/sdl.c", "c/allegro.c"]).compile("peers");
    // Libraries must follow the code that uses them on the linker's command line.
    for (library, _) in libraries {
        pkg_config::probe_library(library).expect("it was found above");
    }
}
