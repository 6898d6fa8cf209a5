//! Compresses the built-in episodes, which would otherwise be a sixth of the game's memory.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=built-in");
    let out = env::var("OUT_DIR")?;
    // A web page is compressed as a whole, and better if this has not been.
    let level = if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        0
    } else {
        6
    };
    for episode in ["campaign", "first-steps"] {
        let mut entries =
            fs::read_dir(Path::new("built-in").join(episode))?.collect::<Result<Vec<_>, _>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        let mut list = String::new();
        for entry in entries.iter().filter(|entry| entry.path().is_file()) {
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = format!("{out}/{episode}-{name}");
            let contents = fs::read(entry.path())?;
            fs::write(
                &path,
                miniz_oxide::deflate::compress_to_vec(&contents, level),
            )?;
            writeln!(list, "({name:?}, include_bytes!({path:?})),")?;
        }
        fs::write(format!("{out}/{episode}.rs"), format!("&[{list}]"))?;
    }
    Ok(())
}
