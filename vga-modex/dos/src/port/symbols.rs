//! Names and addresses of a program's routines and variables.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use vga_modex::pc::{CONVENTIONAL_BYTES, FarPointer};

use super::Result;

/// An address as a map has it. Its segment counts from where an `.EXE` file is loaded, or from the
/// PSP of a `.COM` file, which so begins at `0000:0100`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    /// Paragraphs from the start of the program.
    pub segment: u16,
    /// Bytes from the start of the segment.
    pub offset: u16,
}

impl Address {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (segment, offset) = text.split_once(':')?;
        let number = |digits| u16::from_str_radix(digits, 16).ok();
        Some(Self {
            segment: number(segment)?,
            offset: number(offset)?,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{:04X}:{:04X}", self.segment, self.offset))
    }
}

/// A routine or a variable: a name, an [`Address`] or its text such as `"01A3:0042"`, or a
/// [`FarPointer`] that the program has made.
///
/// A name may be given without its compiler's underscores, capitals and parameter list, unless that
/// would fit two.
pub trait Place {
    #[doc(hidden)]
    fn locate(&self, symbols: &Symbols) -> Result<FarPointer>;
}

impl Place for FarPointer {
    fn locate(&self, _: &Symbols) -> Result<FarPointer> {
        Ok(*self)
    }
}

impl Place for Address {
    fn locate(&self, symbols: &Symbols) -> Result<FarPointer> {
        Ok(symbols.pointer(*self))
    }
}

impl Place for &str {
    fn locate(&self, symbols: &Symbols) -> Result<FarPointer> {
        let address = Address::parse(self).map_or_else(|| symbols.look_up(self), Ok)?;
        Ok(symbols.pointer(address))
    }
}

pub struct Symbols {
    /// The segment that addresses count from.
    origin: u16,
    /// By their [`plain`] form.
    by_name: BTreeMap<String, BTreeSet<(String, Address)>>,
    /// By physical address.
    by_place: BTreeMap<u32, (String, Address)>,
}

/// A name as its source had it, in lower case.
fn plain(name: &str) -> String {
    let name = name.split('(').next().unwrap_or(name);
    // Watcom puts the type of a C++ function first.
    let name = name.split_whitespace().last().unwrap_or(name);
    let bare = (name.strip_prefix(['_', '@'])).or_else(|| name.strip_suffix('_'));
    bare.unwrap_or(name).to_ascii_lowercase()
}

impl Symbols {
    pub(super) fn new(origin: u16) -> Self {
        Self {
            origin,
            by_name: BTreeMap::new(),
            by_place: BTreeMap::new(),
        }
    }

    pub(super) fn extend(&mut self, names: impl IntoIterator<Item = (String, Address)>) {
        for symbol in names {
            (self.by_place).insert(self.pointer(symbol.1).physical(), symbol.clone());
            let namesakes = self.by_name.entry(plain(&symbol.0)).or_default();
            namesakes.insert(symbol);
        }
    }

    pub(super) fn find(&self, place: impl Place) -> Result<FarPointer> {
        place.locate(self)
    }

    fn look_up(&self, wanted: &str) -> Result<Address> {
        // The source's `_start` is the map's `__start`.
        let keys = BTreeSet::from([plain(wanted), wanted.to_ascii_lowercase()]);
        let alike = || {
            keys.iter()
                .filter_map(|key| self.by_name.get(key))
                .flatten()
        };
        let tests: [&dyn Fn(&str) -> bool; 3] = [
            &|name| name == wanted,
            &|name| name.contains(wanted),
            &|_| true,
        ];
        for fits in tests {
            let found: Vec<_> = alike().filter(|(name, _)| fits(name)).collect();
            match found[..] {
                [] => {}
                [(_, first), ..] if found.iter().all(|it| it.1 == *first) => return Ok(*first),
                _ => {
                    let each = found.iter().map(|(name, at)| format!("{name} at {at}"));
                    let choices = each.collect::<Vec<_>>().join(" or ");
                    return Err(format!("{wanted:?} could be {choices}").into());
                }
            }
        }
        let key = plain(wanted);
        let similar = self.by_name.iter().filter(|(name, _)| name.contains(&key));
        let similar: Vec<_> = (similar.flat_map(|it| it.1).take(5))
            .map(|it| it.0.as_str())
            .collect();
        let advice = match similar[..] {
            _ if self.by_name.is_empty() => {
                ": no linker's map was found, so give an address such as 01A3:0042".to_owned()
            }
            [] => String::new(),
            _ => format!("; there is {}", similar.join(", ")),
        };
        Err(format!("nothing is named {wanted:?}{advice}").into())
    }

    pub(super) fn pointer(&self, address: Address) -> FarPointer {
        FarPointer::new(address.segment.wrapping_add(self.origin), address.offset)
    }

    pub(super) fn address(&self, pointer: FarPointer) -> Address {
        Address {
            segment: pointer.segment.wrapping_sub(self.origin),
            offset: pointer.offset,
        }
    }

    pub(super) fn name_at(&self, pointer: FarPointer) -> Option<&str> {
        Some(&self.by_place.get(&pointer.physical())?.0)
    }

    /// The variable at an offset in the data segment, which linkers put last.
    pub(super) fn variable_at(&self, offset: u16) -> Option<&str> {
        let segment = self.by_place.last_key_value()?.1.1.segment;
        self.name_at(self.pointer(Address { segment, offset }))
    }

    /// The last name at or before a physical address in the same segment, as `ball+2`.
    pub(super) fn name_before(&self, physical: u32) -> Option<String> {
        let (start, (name, address)) = self.by_place.range(..=physical).next_back()?;
        let further = u16::try_from(physical - start).ok()?;
        address.offset.checked_add(further)?;
        (physical < CONVENTIONAL_BYTES as u32).then(|| match further {
            0 => name.clone(),
            1..10 => format!("{name}+{further}"),
            _ => format!("{name}+0x{further:X}"),
        })
    }

    /// A byte's address in the segment of the name before it, or else in the data segment.
    pub(super) fn describe_byte(&self, physical: u32, data_segment: u16) -> String {
        let named = self.by_place.range(..=physical).next_back();
        let segment = named.map_or(data_segment, |(_, it)| self.pointer(it.1).segment);
        let start = FarPointer::new(segment, 0).physical();
        match u16::try_from(physical.wrapping_sub(start)) {
            Ok(offset) if segment >= self.origin => {
                let address = self.address(FarPointer::new(segment, offset));
                let name = self.name_before(physical);
                name.map_or(address.to_string(), |name| format!("{address} ({name})"))
            }
            _ => format!("physical address {physical:05X}h"),
        }
    }

    /// A name, or failing that an address.
    pub(super) fn describe(&self, pointer: FarPointer) -> String {
        (self.name_at(pointer)).map_or_else(|| self.address(pointer).to_string(), str::to_owned)
    }
}
