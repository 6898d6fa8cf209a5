//! The `asm` statements of one C function.

use super::assemble::{Blocks, assemble_blocks, tokens};
use super::image::{Address, Chunk, Image, Linker};
use super::object::{Base, Object, Purpose};
use super::{Block, Reference, translate};
use crate::diagnostic::Result;
use crate::dialect::Dialect;

pub struct Inline {
    object: Object,
    blocks: Blocks,
    saved: Vec<&'static str>,
}

pub struct InlineCode {
    /// What its memory holds at the start.
    pub image: Vec<u8>,
    /// For the very top of the function, while the return address is on top of the stack.
    pub declarations: String,
    /// One for each block.
    pub statements: Vec<String>,
}

impl Inline {
    /// `blocks` are in the source's order, and may jump to the function's `c_labels`.
    pub fn assemble(blocks: &[&Block], c_labels: &[&str], dialect: Dialect) -> Result<Self> {
        let words = || {
            blocks
                .iter()
                .flat_map(|block| &block.lines)
                .flat_map(|line| tokens(&line.text))
        };
        let is_named = |register: &&str| {
            words().any(|word| word.is(register) || word.is(&format!("e{register}")))
        };
        let kept: &[_] = if dialect.is_flat() {
            &["si", "di", "bx"]
        } else {
            &["si", "di"]
        };
        let saved = kept.iter().copied().filter(is_named).collect();
        let (object, blocks) = assemble_blocks(blocks, c_labels, dialect)?;
        if let Some(other) = object.sections.get(1) {
            return Err(other.at.error("inline assembly cannot start a segment"));
        }
        Ok(Self {
            object,
            blocks,
            saved,
        })
    }

    /// The bytes that it needs in the function's code segment.
    pub fn size(&self) -> u32 {
        self.object.sections[0].contents.bytes.len() as u32
    }

    /// The registers that the compiler saved on entry, because the assembly names them.
    pub fn saved_registers(&self) -> Vec<&'static str> {
        self.saved.clone()
    }

    /// The external names that it uses without a declaration in C.
    pub fn imports(&self) -> Vec<String> {
        self.object.imports()
    }

    pub fn translate(&self, address: Address, linker: &dyn Linker) -> Result<InlineCode> {
        let section = &self.object.sections[0];
        let chunk = Chunk {
            address,
            bytes: section.contents.bytes.clone(),
            spans: section.spans.clone(),
            procedures: Vec::new(),
        };
        let mut image = Image {
            word_size: self.object.dialect.word_size(),
            chunks: vec![chunk],
            ..Image::default()
        };
        for fixup in &section.contents.fixups {
            match fixup.base {
                Base::Section(_)
                    if matches!(fixup.purpose, Purpose::Access { .. })
                        && fixup.addend >= self.blocks.end().into() =>
                {
                    return Err(fixup.at.error(format!(
                        "what is at a C label cannot be read or written; {}",
                        super::RUN_THE_EXECUTABLE
                    )));
                }
                Base::Section(_) => image.fill(0, 0, fixup, address)?,
                Base::Group(_) => image.fill(
                    0,
                    0,
                    fixup,
                    Address {
                        segment: linker.data_group(),
                        offset: 0,
                    },
                )?,
                Base::External(index) => {
                    let external = &self.object.externals[index];
                    image.fill_external(
                        0,
                        0,
                        fixup,
                        external.resolve(linker, fixup.at)?,
                        linker.data_group(),
                    )?;
                    if let Some(Reference::Local(_)) = external.reference {
                        // Its distance from BP is no address.
                        image.mentions.pop_if(|_| fixup.purpose != Purpose::Segment);
                    }
                }
            }
        }
        let bytes = image.chunks[0].bytes.clone();
        image.chunks[0].bytes.truncate(self.blocks.end() as usize);
        let (declarations, statements) =
            translate::statements(&image, &self.blocks, &|name| linker.label(name))?;
        Ok(InlineCode {
            image: bytes,
            declarations,
            statements,
        })
    }
}
