//! `modex new-game`: a crate with a small game on the library.

use crate::output::{Contents, Overwrite};
use crate::report;
use std::error::Error;
use std::path::{Path, PathBuf};
use tommy_data::Problem;

macro_rules! starter_files {
    ($($path:literal $(from $stored:literal)?),*) => {
        [$(($path, starter_files!(@bytes $($stored)? $path))),*]
    };
    (@bytes $stored:literal $($path:literal)?) => {
        include_bytes!(concat!("../starter-game/", $stored))
    };
}

/// These have blanks to fill in. Some are stored under names that Cargo and git do not act on.
const TEXTS: [(&str, &[u8]); 5] = starter_files![
    "Cargo.toml" from "manifest.toml",
    ".cargo/config.toml" from "config.toml",
    ".gitignore" from "gitignore",
    "README.md",
    "src/main.rs"
];
const OTHERS: [(&str, &[u8]); 5] = starter_files![
    "icon.png",
    "assets/sky.png",
    "assets/sprites.png",
    "assets/gem.voc",
    "assets/tune.song"
];

/// Cargo refuses these as the name of a program.
const RESERVED_NAMES: [&str; 5] = ["build", "deps", "examples", "incremental", "vga-modex"];

/// The arguments of `modex new-game`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder to make, which also names the game
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Take the library from this repository, not from the sources that modex was built from
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// Writes the crate.
pub fn run(args: Args) -> Result<(), Box<dyn Error>> {
    let destination = args.overwrite.open(&args.folder)?;
    let folder = args.folder.canonicalize();
    let folder = folder.map_err(|cause| Problem::new(args.folder.display(), cause))?;
    let title = folder.file_name().unwrap_or_default().to_string_lossy();
    let checkout = checkout();
    let string = |text: &str| toml::Value::from(text).to_string();
    let library = match (&args.git, checkout) {
        (Some(url), _) => format!("git = {}", string(url)),
        (None, Some(root)) => format!(
            "path = {}",
            string(&root.join("vga-modex").to_string_lossy())
        ),
        (None, None) => format!("version = {}", string(env!("CARGO_PKG_VERSION"))),
    };
    let quoted = |word: &str| format!("'{}'", word.replace('\'', r"'\''"));
    let builder = match (args.git.as_deref(), checkout) {
        (None, Some(root)) => quoted(&root.join("tools/site/build").to_string_lossy()),
        (url, _) => {
            let url = quoted(url.unwrap_or("URL-OF-VGA-MODEX"));
            format!("git clone {url} target/vga-modex   # once\ntarget/vga-modex/tools/site/build")
        }
    };
    let page_command = format!("{builder} page --crate . --title {}", quoted(&title));
    let name = package_name(&title);
    // The user's own words go in last, so that nothing in them is taken for a blank.
    let fill_in = |path: &str, text: String| match path {
        "Cargo.toml" => text.replace("NAME", &name).replace("LIBRARY", &library),
        "README.md" => text
            .replace("NAME", &name)
            .replace("BUILD_PAGE", &page_command),
        "src/main.rs" => text.replace("\"TITLE\"", &format!("{title:?}")),
        _ => text,
    };
    let mut contents = Contents::from_iter(OTHERS.map(|(path, bytes)| (path.into(), bytes.into())));
    for (path, bytes) in TEXTS {
        let text = fill_in(path, String::from_utf8_lossy(bytes).into());
        contents.insert(path.into(), text.into());
    }
    destination.plan_sources(contents)?.commit()?;
    report::summary(format!(
        "made a game in {}. In that folder, `cargo run --release` plays it, and README.md says how \
         to make a web page of it",
        args.folder.display()
    ));
    Ok(())
}

/// The sources that this program was built from, if they are still there.
fn checkout() -> Option<&'static Path> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent();
    root.filter(|root| root.join("tools/site/build").is_file())
}

/// Cargo takes ASCII letters, digits and hyphens, with a letter first.
fn package_name(title: &str) -> String {
    let words = title.split(|it: char| !it.is_ascii_alphanumeric());
    let name = Vec::from_iter(words.filter(|it| !it.is_empty())).join("-");
    let name = name.to_ascii_lowercase();
    if name.starts_with(char::is_alphabetic) && !RESERVED_NAMES.contains(&name.as_str()) {
        name
    } else {
        format!("game-{name}").trim_end_matches('-').into()
    }
}
