//! What a file of assembly becomes: bytes, and what the linker must fill in.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Reference;
use crate::diagnostic::Position;
use crate::dialect::Dialect;

/// The group that C's own data is in, which is first in every object's list.
pub const DATA_GROUP: usize = 0;

#[derive(Clone, Debug, Default)]
pub struct Object {
    pub(super) dialect: Dialect,
    pub(super) sections: Vec<Section>,
    /// Their names, in capitals.
    pub(super) groups: Vec<String>,
    pub(super) externals: Vec<External>,
    pub(super) publics: Vec<Public>,
}

/// One file's share of a segment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    /// In capitals.
    pub name: String,
    pub at: Position,
    pub group: Option<usize>,
    pub combining: Combining,
    pub alignment: u32,
    /// 2 or 4.
    pub word_size: u32,
    pub contents: Contents,
    /// Where the next byte goes.
    pub cursor: u32,
    pub spans: Vec<Span>,
    pub procedures: Vec<(Range<u32>, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Combining {
    #[default]
    Private,
    /// Follows the sections of that name in other files.
    Public,
    /// Lies over them.
    Common,
    /// Names what is in memory at this segment, and takes no room.
    At(u16),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents {
    pub bytes: Vec<u8>,
    pub fixups: Vec<Fixup>,
}

/// The bytes that a line made.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub range: Range<u32>,
    pub at: Position,
    pub is_instruction: bool,
}

/// Something whose address is the linker's to choose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Base {
    Section(usize),
    Group(usize),
    External(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fixup {
    pub offset: u32,
    pub size: u32,
    pub base: Base,
    pub addend: i64,
    pub purpose: Purpose,
    pub at: Position,
}

/// What a fixup is filled with, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Segment,
    /// An offset that the program may do anything with.
    Offset,
    /// The offset of an operand in memory.
    Access {
        reach: Reach,
        written_size: u32,
    },
    /// The offset in a far call or jump.
    FarBranch,
    /// The distance of a near call or jump.
    NearBranch,
}

/// How an instruction came by its segment register.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    Written,
    Usual,
    /// A prefix that ASSUME called for.
    Assumed,
}

#[derive(Clone, Debug)]
pub struct External {
    /// As the linker knew it.
    pub name: String,
    /// The section that it was declared in, and so is taken to be in.
    pub home: Option<usize>,
    /// What inline assembly means by it.
    pub reference: Option<Reference>,
}

#[derive(Clone, Debug)]
pub struct Public {
    /// As the linker knew it.
    pub name: String,
    pub at: Position,
    /// None for a constant.
    pub section: Option<usize>,
    pub offset: u32,
    /// Whether a procedure returns far.
    pub is_far: Option<bool>,
    pub is_code: bool,
}

/// How closely a linker's name matches one of C's: 0 is best.
pub fn distance(link_name: &str, c_name: &str) -> Option<usize> {
    let bare = link_name.strip_prefix('_');
    // Borland's C++ spells `plot(int)` as `@plot$qi`.
    let demangled = link_name
        .strip_prefix('@')
        .and_then(|name| name.split('$').next());
    let exact = [bare, Some(link_name), demangled].map(|name| name == Some(c_name));
    let loose = [bare, Some(link_name), demangled]
        .map(|name| name.is_some_and(|name| name.eq_ignore_ascii_case(c_name)));
    exact.into_iter().chain(loose).position(|is_match| is_match)
}

/// What C calls something that assembly imports.
pub fn c_name(link_name: &str) -> &str {
    match link_name.strip_prefix('@') {
        Some(mangled) => mangled.split('$').next().unwrap_or_default(),
        None => link_name.strip_prefix('_').unwrap_or(link_name),
    }
}

impl Object {
    pub(crate) fn defines(&self, c_name: &str) -> bool {
        self.publics
            .iter()
            .any(|public| distance(&public.name, c_name).is_some())
    }

    /// The names that it needs from elsewhere, as C spells them.
    pub(crate) fn imports(&self) -> Vec<String> {
        self.used_externals()
            .into_keys()
            .map(|name| c_name(name).to_owned())
            .collect()
    }

    /// Each with a line that uses it.
    pub(super) fn used_externals(&self) -> BTreeMap<&str, Position> {
        let fixups = self
            .sections
            .iter()
            .flat_map(|section| &section.contents.fixups)
            .rev();
        let externals = fixups.filter_map(|fixup| match fixup.base {
            Base::External(index) => Some((&self.externals[index], fixup.at)),
            _ => None,
        });
        externals
            .filter(|(external, _)| external.reference.is_none())
            .map(|(external, at)| (external.name.as_str(), at))
            .collect()
    }
}
