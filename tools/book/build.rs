//! Makes the book's Rust listings into modules, so that the code on the page is the code that runs.
//!
//! A chapter's `src/main.rs` blocks make one program. Its `src/vga.rs` has the blocks of that name
//! from the chapters so far, just as the reader's has.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "src/pages.rs"]
mod pages;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={}", pages::FOLDER);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (mut toolbox, mut modules, mut table) = (String::new(), String::new(), String::new());
    for chapter in pages::chapters()? {
        toolbox += &chapter.file("src/vga.rs");
        let program = chapter.file("src/main.rs");
        if program.is_empty() {
            continue;
        }
        let (name, folder) = (chapter.short_name(), out.join(&chapter.name));
        let (module, main) = (name.replace('-', "_"), folder.join("main.rs"));
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("vga.rs"), &toolbox)?;
        fs::write(&main, program + "pub const MAIN: crate::Main = main;\n")?;
        writeln!(modules, "#[path = {main:?}] mod {module};")?;
        write!(table, "({name:?}, {module}::MAIN),")?;
    }
    writeln!(modules, "const LISTINGS: &[(&str, Main)] = &[{table}];")?;
    Ok(fs::write(out.join("listings.rs"), modules)?)
}
