//! The book's chapters, and the blocks of code in them.

use std::{fs, io};

/// Where the book's Markdown is.
pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/book");

/// A page whose name begins with a number.
pub struct Chapter {
    /// Such as `08-flipping`.
    pub name: String,
    /// In the order of the page.
    pub blocks: Vec<Block>,
}

/// A fenced block of code.
pub struct Block {
    /// What follows the opening fence, such as `vga figure slow=100`.
    pub label: String,
    /// The lines between the fences.
    pub code: String,
    /// The path of the picture that comes straight after it, from [`FOLDER`].
    pub picture: Option<String>,
}

/// Every chapter, in order.
pub fn chapters() -> io::Result<Vec<Chapter>> {
    let mut chapters = Vec::new();
    for entry in fs::read_dir(FOLDER)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(name) = name.strip_suffix(".md")
            && name.starts_with(|it: char| it.is_ascii_digit())
        {
            chapters.push(Chapter {
                name: name.to_owned(),
                blocks: blocks(&fs::read_to_string(&path)?),
            });
        }
    }
    chapters.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(chapters)
}

fn blocks(page: &str) -> Vec<Block> {
    let (mut blocks, mut lines) = (Vec::new(), page.lines());
    while let Some(label) = lines.find_map(|line| line.strip_prefix("```")) {
        let code = lines.by_ref().take_while(|&line| line != "```");
        let code = code.flat_map(|line| [line, "\n"]).collect();
        let next = lines.clone().find(|line| !line.is_empty());
        let picture = next.and_then(|line| line.strip_prefix("![")?.split_once("]("));
        blocks.push(Block {
            label: label.to_owned(),
            code,
            picture: picture.map(|(_, path)| path.trim_end_matches(')').to_owned()),
        });
    }
    blocks
}

impl Chapter {
    /// The name without its number.
    pub fn short_name(&self) -> &str {
        self.name.split_once('-').map_or("", |(_, rest)| rest)
    }

    /// All the Rust that the chapter gives for one file of the reader's crate.
    pub fn file(&self, path: &str) -> String {
        let is_wanted = |block: &&Block| block.label.split(' ').take(2).eq(["rust", path]);
        let blocks = self.blocks.iter().filter(is_wanted);
        blocks.flat_map(|block| [&block.code, "\n"]).collect()
    }
}
