//! Borland's project files: Turbo C's lists of names, and the binary ones of its successors.
//!
//! The binary format's numbers were found by changing them and asking PRJ2MAK what they meant.

use super::Project;
use crate::dialect::{Compiler, Model};
use crate::token::{decode, without_mark};

const SIGNATURE: &[u8] = b"Turbo C Project File";
const HEADER_BYTES: usize = 0x20;

/// The file's records.
const OPTIONS: u16 = 0x32;
const ITEMS: u16 = 0x35;
const ITEM_BYTES: usize = 108;
const ITEM_NAME_OFFSET: usize = 20;
/// In the flags that start an item.
const PAST_THE_LAST_ITEM: u16 = 0x8000;

/// The records inside [`OPTIONS`].
const MODEL: u16 = 0xFC;
const WORD_ALIGNMENT: u16 = 0xFF;
const UNSIGNED_CHARACTERS: u16 = 0x104;
const PASCAL_CALLS: u16 = 0x113;
const ENUMS_AS_INTS: u16 = 0x11F;
const INCLUDE_FOLDERS: u16 = 0x12E;
const DEFINITIONS: u16 = 0x133;

/// Reads a `.PRJ` file, or says why it cannot.
pub fn read_project_file(bytes: &[u8]) -> Result<Project, &'static str> {
    let mut project = Project::default();
    project.options.compiler = Some(Compiler::Borland);
    if bytes.starts_with(SIGNATURE) {
        for (kind, contents) in records(bytes.get(HEADER_BYTES..).unwrap_or_default()) {
            match kind {
                OPTIONS => records(contents).for_each(|option| project.set_option(option)),
                ITEMS => project.parts.extend(items(contents)),
                _ => {}
            }
        }
    } else if without_mark(bytes).contains(&0) {
        return Err("it is not a Turbo C project file");
    } else {
        // Brackets hold the headers that a source depends on.
        let text = decode(bytes);
        let lists = text.split(')').filter_map(|part| part.split('(').next());
        let names = lists.flat_map(str::split_whitespace);
        project.parts.extend(names.map(str::to_owned));
    }
    match project.parts.is_empty() {
        true => Err("it lists no sources"),
        false => Ok(project),
    }
}

/// Each is a word for its kind, a word for its length, and its contents.
fn records(mut bytes: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (word(bytes.split_off(..2)?), word(bytes.split_off(..2)?));
        Some((kind, bytes.split_off(..usize::from(length))?))
    })
}

fn items(contents: &[u8]) -> impl Iterator<Item = String> {
    let items = contents.as_chunks::<ITEM_BYTES>().0.iter();
    let items = items.take_while(|item| word(*item) & PAST_THE_LAST_ITEM == 0);
    items.map(|item| text(&item[ITEM_NAME_OFFSET..]))
}

fn word(bytes: &[u8]) -> u16 {
    u16::from_le_bytes([bytes[0], bytes[1]])
}

fn text(bytes: &[u8]) -> String {
    decode(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
}

impl Project {
    fn set_option(&mut self, (kind, value): (u16, &[u8])) {
        let list = || {
            let text = text(value);
            let entries = text.split(';').map(str::trim).filter(|it| !it.is_empty());
            Vec::from_iter(entries.map(str::to_owned))
        };
        let options = &mut self.options;
        match (kind, value) {
            (MODEL, &[number @ ..6]) => options.model = Some(Model::NAMES[usize::from(number)].1),
            (WORD_ALIGNMENT, [1]) => options.packing = Some(2),
            (UNSIGNED_CHARACTERS, [1]) => options.has_signed_char = Some(false),
            (PASCAL_CALLS, [1]) => options.unsupported.push("-p".into()),
            (ENUMS_AS_INTS, [0]) => options.has_byte_enums = true,
            (INCLUDE_FOLDERS, _) => self.include_folders = list(),
            (DEFINITIONS, _) => options.definitions.defined = list(),
            _ => {}
        }
    }
}
