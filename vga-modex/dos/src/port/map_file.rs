//! Reading the names in a linker's map.
//!
//! | From | A name's line |
//! |---|---|
//! | Borland's TLINK, Microsoft's LINK | ` 01A3:0042 idle  _plot`, after "Publics by" |
//! | Watcom's WLINK | `01a3:0042*     plot_`, after "Memory Map" |
//! | nasm's `[map symbols]` | `  142  142  plot`, after "Real Virtual Name" |

use std::path::Path;

use vga_modex::host::store;
use vga_modex::text;

use super::{Address, Result};
use crate::program::folder_of;

const MAX_BYTES: u64 = 16 << 20;

pub type Names = Vec<(String, Address)>;

/// The names in the map that is called as a program is, in any case of letters.
pub fn beside(program: &Path) -> Option<Names> {
    let wanted = program.with_extension("map");
    let entries = folder_of(program).read_dir().ok()?.flatten();
    let name = wanted.file_name()?;
    let paths = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    read(&paths.map(|entry| entry.path()).min()?).ok()
}

pub fn read(path: &Path) -> Result<Names> {
    let shown = path.display();
    let bytes = store::read_file(path, MAX_BYTES)
        .map_err(|cause| format!("cannot read {shown}: {cause}"))?;
    let names = parse(&text::decode(&bytes));
    if names.is_empty() {
        let advice = "link with /m (Borland), /MAP (Microsoft) or OPTION MAP (Watcom)";
        return Err(format!("{shown} lists no public names: {advice}").into());
    }
    Ok(names)
}

fn parse(text: &str) -> Names {
    let mut names = Names::new();
    let mut entry: fn(&[&str]) -> Option<(String, Address)> = |_| None;
    for line in text.split(['\r', '\n']) {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            ["Address", "Publics", "by", ..] | ["Address", "Symbol"] => entry = linkers_entry,
            ["Real", "Virtual", "Name"] => entry = nasms_entry,
            ["Line", "numbers", ..] => entry = |_| None,
            _ => names.extend(entry(&words)),
        }
    }
    names
}

fn linkers_entry(words: &[&str]) -> Option<(String, Address)> {
    let (address, rest) = words.split_first()?;
    // Watcom marks a name that is unused, used only in its module, or static.
    let address = Address::parse(address.trim_end_matches(['*', '+', 's']))?;
    let name = match rest {
        // A number, or something in another program.
        [] | ["Abs" | "Imp" | "Unr", _, ..] => return None,
        ["idle" | "Res" | "Ovl", name @ ..] if !name.is_empty() => name,
        name => name,
    };
    Some((name.join(" "), address))
}

fn nasms_entry(words: &[&str]) -> Option<(String, Address)> {
    let &[_, offset, name] = words else {
        return None;
    };
    let offset = u16::from_str_radix(offset, 16).ok()?;
    // A local label is a place within a routine.
    (!name.contains('.')).then(|| (name.to_owned(), Address { segment: 0, offset }))
}
