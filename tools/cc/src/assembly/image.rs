//! Machine code at its final addresses.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::Reference;
use super::object::{External, Fixup, Purpose, Reach, Span, c_name};
use crate::diagnostic::{Position, Result};

/// In the flat model the segment is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub segment: u16,
    pub offset: u32,
}

impl Address {
    pub(crate) fn linear(self) -> u32 {
        (u32::from(self.segment) * 16).wrapping_add(self.offset)
    }

    pub(crate) fn plus(self, bytes: u32) -> Self {
        Self {
            offset: self.offset.wrapping_add(bytes),
            ..self
        }
    }
}

/// A variable or function that assembly names.
#[derive(Clone, Debug, Default)]
pub struct Target {
    pub address: Address,
    /// A function's name in the generated C.
    pub native: Option<String>,
}

/// What the layout knows of the rest of the program.
pub trait Linker {
    /// DGROUP's segment.
    fn data_group(&self) -> u16;
    /// What has this external name in C or the library.
    fn named(&self, c_name: &str) -> Option<Target>;
    fn global(&self, id: usize) -> Target;
    /// The distance of a local from BP.
    fn local(&self, id: usize) -> i32;
    /// A C label's name in the generated C.
    fn label(&self, name: &str) -> String;
}

/// A run of bytes, with offsets from its start.
#[derive(Clone, Default)]
pub struct Chunk {
    pub address: Address,
    pub bytes: Vec<u8>,
    /// In order.
    pub spans: Vec<Span>,
    pub procedures: Vec<(Range<u32>, String)>,
}

/// An address that the program holds, other than as the target of a jump or call.
pub struct Mention {
    /// Where the address is.
    pub from: u32,
    pub to: u32,
    pub purpose: Purpose,
    pub at: Position,
}

/// Addresses here are linear.
#[derive(Default)]
pub struct Image {
    pub word_size: u32,
    pub chunks: Vec<Chunk>,
    pub mentions: Vec<Mention>,
    /// The functions that are C's or the library's.
    pub natives: BTreeMap<u32, String>,
    /// By the address of a displacement: the segment that its variable is really in.
    pub true_segments: HashMap<u32, u16>,
}

impl Image {
    /// Fills in a fixup, whose section starts `start` bytes into a chunk.
    pub fn fill(&mut self, chunk: usize, start: u32, fixup: &Fixup, target: Address) -> Result<()> {
        let chunk = &mut self.chunks[chunk];
        let place = chunk.address.plus(start + fixup.offset);
        let mut reached = target.plus(fixup.addend as u32);
        if self.word_size == 2 && fixup.size <= 2 {
            reached.offset &= 0xFFFF;
        }
        let value = match fixup.purpose {
            Purpose::Segment => u32::from(target.segment).wrapping_add(fixup.addend as u32),
            Purpose::NearBranch if target.segment != place.segment => {
                return Err(fixup.at.error("this near call or jump goes to another segment; do the files agree on the memory model?"));
            }
            Purpose::NearBranch => reached.offset.wrapping_sub(place.offset + fixup.size),
            Purpose::FarBranch => reached.offset,
            purpose @ (Purpose::Offset | Purpose::Access { .. }) => {
                self.mentions.push(Mention {
                    from: place.linear(),
                    to: reached.linear(),
                    purpose,
                    at: fixup.at,
                });
                reached.offset
            }
        };
        if fixup.size < self.word_size && !super::x86::fits(value.into(), fixup.size) {
            return Err(fixup.at.error("this address does not fit in its place"));
        }
        let field = chunk
            .bytes
            .iter_mut()
            .skip((start + fixup.offset) as usize)
            .take(fixup.size as usize);
        field
            .zip(value.to_le_bytes())
            .for_each(|(byte, new)| *byte = new);
        Ok(())
    }

    /// Fills in a fixup for something that another file defines.
    ///
    /// The assembler could only guess which segment register reaches it, and a DOS linker would
    /// have bent the offset to suit. Here the instruction goes straight to the right segment.
    pub fn fill_external(
        &mut self,
        chunk: usize,
        start: u32,
        fixup: &Fixup,
        target: Target,
        data_group: u16,
    ) -> Result<()> {
        let Target { address, native } = target;
        self.natives
            .extend(native.map(|native| (address.linear(), native)));
        if let Purpose::Access { reach, .. } = fixup.purpose
            && (reach == Reach::Assumed || reach == Reach::Usual && address.segment != data_group)
        {
            self.true_segments.insert(
                self.chunks[chunk].address.linear() + start + fixup.offset,
                address.segment,
            );
        }
        self.fill(chunk, start, fixup, address)
    }

    /// The chunk that holds an address, and the offset in it.
    pub fn locate(&self, address: u32) -> Option<(&Chunk, u32)> {
        self.chunks.iter().find_map(|chunk| {
            let offset = address.checked_sub(chunk.address.linear())?;
            ((offset as usize) < chunk.bytes.len()).then_some((chunk, offset))
        })
    }

    /// The line that made the byte at an address, and whether that is its first.
    pub fn span(&self, address: u32) -> Option<(&Span, bool)> {
        let (chunk, offset) = self.locate(address)?;
        let span = chunk
            .spans
            .get(chunk.spans.partition_point(|span| span.range.end <= offset))?;
        span.range
            .contains(&offset)
            .then_some((span, span.range.start == offset))
    }

    /// Whether the byte was written as an instruction, and not as data.
    pub fn is_instruction(&self, address: u32) -> bool {
        self.span(address)
            .is_some_and(|(span, _)| span.is_instruction)
    }

    /// Whether code plainly starts at an address.
    pub fn starts_code(&self, address: u32) -> bool {
        let Some(((chunk, offset), (span, true))) = self.locate(address).zip(self.span(address))
        else {
            return false;
        };
        let leads_instruction =
            span.range.len() <= 2 && self.is_instruction(address + span.range.len() as u32);
        span.is_instruction
            || leads_instruction
            || chunk
                .procedures
                .iter()
                .any(|(range, _)| range.start == offset)
    }

    /// The starts of the code that the program holds addresses of.
    pub fn mentioned_code(&self) -> impl Iterator<Item = u32> {
        let offsets = self
            .mentions
            .iter()
            .filter(|mention| mention.purpose == Purpose::Offset);
        offsets
            .map(|mention| mention.to)
            .filter(|&address| self.starts_code(address))
    }
}

impl External {
    /// Finds it in C or the library.
    pub fn resolve(&self, linker: &dyn Linker, at: Position) -> Result<Target> {
        match self.reference {
            Some(Reference::Global(id)) => Ok(linker.global(id)),
            Some(Reference::Local(id)) => {
                let address = Address {
                    segment: linker.data_group(),
                    offset: linker.local(id) as u32,
                };
                Ok(Target {
                    address,
                    native: None,
                })
            }
            None => linker
                .named(c_name(&self.name))
                .ok_or_else(|| at.error(format!("nothing defines `{}`", self.name))),
        }
    }
}
