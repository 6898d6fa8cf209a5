//! What the tests of every package share. A helper that fails panics, which fails the test.

mod desktop;
mod process;
pub mod signal;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs};

pub use desktop::{Desktop, output_of};
pub use process::{Process, child_output, is_child, run_child};

/// How many rounds a seeded property test runs: `usual`, unless `MODEX_FUZZ_ROUNDS` is set.
pub fn fuzz_rounds<Count: FromStr>(usual: Count) -> Count {
    env::var("MODEX_FUZZ_ROUNDS").map_or(usual, |rounds| {
        (rounds.parse().ok()).expect("MODEX_FUZZ_ROUNDS is a number")
    })
}

/// What nasm makes of a source file, which may include those beside it.
pub fn assemble(source: &Path) -> Vec<u8> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let number = COUNT.fetch_add(1, Ordering::Relaxed);
    let output = env::temp_dir().join(format!("modex-nasm-{}-{number}", std::process::id()));
    let mut nasm = Command::new("nasm");
    nasm.current_dir(source.parent().unwrap()).arg(source);
    assert!(
        nasm.arg("-o").arg(&output).status().unwrap().success(),
        "{source:?}"
    );
    let bytes = fs::read(&output).unwrap();
    fs::remove_file(output).unwrap();
    bytes
}

/// A folder of other people's files, inside the one that `MODEX_REFERENCE` names.
pub fn outside_files(folder: &str) -> PathBuf {
    Path::new(&env::var("MODEX_REFERENCE").expect("MODEX_REFERENCE is not set")).join(folder)
}
