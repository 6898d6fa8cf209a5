//! Conventional memory, as a chain of blocks that each follow a paragraph which describes them.
//!
//! Sizes are in paragraphs of 16 bytes, and a block is known by its segment.

use vga_modex::Machine;
use vga_modex::pc::FarPointer;

use super::Error;
use crate::memory::Fields;

/// The segment of the first block's header. What lies below is the kernel's.
///
/// It puts the first program at 0192h, as DOSBox does. Some small ones count on that.
pub(crate) const FIRST: u16 = 0x0150;
/// The segment after the last block.
pub(crate) const END: u16 = 0xA000;
const FREE: u16 = 0;
const MORE_FOLLOW: u8 = b'M';
const LAST: u8 = b'Z';
// Places in a header.
const OWNER: u32 = 1;
const NAME: u32 = 8;

/// Which free block [`allocate`] takes, as function 58h sets it. The higher bits are about upper
/// memory, which has no blocks.
#[derive(Clone, Default)]
pub(super) struct Strategy(pub u16);

impl Strategy {
    const FIT: u16 = 0x3F;
    const FIRST_FIT: u16 = 0;
    const BEST_FIT: u16 = 1;
}

#[derive(Clone, Copy)]
struct Block {
    segment: u16,
    owner: u16,
    size: u16,
}

impl Block {
    fn header(segment: u16) -> u32 {
        FarPointer::new(segment - 1, 0).physical()
    }

    fn at(pc: &mut Machine, segment: u16) -> Option<Self> {
        let room = END.checked_sub(segment).filter(|_| segment > FIRST)?;
        let mut header = Fields::at(pc, FarPointer::new(segment - 1, 0));
        let ([mark], owner, size) = (header.bytes(), header.word(), header.word());
        (matches!(mark, MORE_FOLLOW | LAST) && size <= room).then_some(Self {
            segment,
            owner,
            size,
        })
    }

    fn end(self) -> u16 {
        self.segment + self.size
    }

    fn store(self, pc: &mut Machine) {
        let mark = if self.end() == END { LAST } else { MORE_FOLLOW };
        let fields = [
            &[mark][..],
            &self.owner.to_le_bytes(),
            &self.size.to_le_bytes(),
        ];
        pc.write_memory(Self::header(self.segment), &fields.concat());
    }

    /// Keeps that much of it, and frees the rest.
    fn cut(self, pc: &mut Machine, size: u16) {
        Self { size, ..self }.store(pc);
        if size < self.size {
            let (segment, size) = (self.segment + size + 1, self.size - size - 1);
            Self {
                segment,
                owner: FREE,
                size,
            }
            .store(pc);
        }
    }
}

/// Every block, with free neighbours counted as one.
fn chain(pc: &mut Machine) -> Result<Vec<Block>, Error> {
    let (mut blocks, mut segment) = (Vec::<Block>::new(), FIRST + 1);
    while segment <= END {
        let block = Block::at(pc, segment).ok_or(Error::BlocksDestroyed)?;
        match blocks.last_mut() {
            Some(last) if last.owner == FREE && block.owner == FREE => last.size += block.size + 1,
            _ => blocks.push(block),
        }
        segment = block.end() + 1;
    }
    Ok(blocks)
}

pub(super) fn reset(pc: &mut Machine) {
    let (segment, size) = (FIRST + 1, END - FIRST - 1);
    Block {
        segment,
        owner: FREE,
        size,
    }
    .store(pc);
}

/// Takes a free block for the program whose PSP is at `owner`: the first that is large enough,
/// unless the program has chosen another strategy.
pub fn allocate(pc: &mut Machine, size: u16, owner: u16) -> Result<u16, Error> {
    let fit = pc.driver_state::<Strategy>().0 & Strategy::FIT;
    let mut fitting = (chain(pc)?.into_iter()).filter(|it| it.owner == FREE && it.size >= size);
    let block = match fit {
        Strategy::FIRST_FIT => fitting.next(),
        Strategy::BEST_FIT => fitting.min_by_key(|block| block.size),
        _ => fitting.next_back(),
    };
    let mut block = block.ok_or(Error::NoMemory)?;
    if fit > Strategy::BEST_FIT && size < block.size {
        block.cut(pc, block.size - size - 1);
        (block.segment, block.size) = (block.end() - size, size);
    }
    // With no program running, DOS marks a block as its own.
    block.owner = owner.max(8);
    block.cut(pc, size);
    Ok(block.segment)
}

/// Hands a block to a program, and writes that program's name in its header.
pub(crate) fn give(pc: &mut Machine, segment: u16, owner: u16, name: &[u8]) {
    let mut padded = name.to_ascii_uppercase();
    padded.resize(8, 0);
    pc.write_memory(Block::header(segment) + OWNER, &owner.to_le_bytes());
    pc.write_memory(Block::header(segment) + NAME, &padded);
}

/// The most that [`allocate`] can give.
pub fn largest(pc: &mut Machine) -> u16 {
    let blocks = chain(pc).unwrap_or_default().into_iter();
    blocks
        .filter(|block| block.owner == FREE)
        .map(|block| block.size)
        .max()
        .unwrap_or(0)
}

/// A block, with all that is free after it. Like DOS, it trusts any header that has the mark.
fn grown(pc: &mut Machine, segment: u16) -> Result<Block, Error> {
    let mut block = Block::at(pc, segment).ok_or(Error::InvalidBlock)?;
    while let Some(next) = Block::at(pc, block.end() + 1).filter(|next| next.owner == FREE) {
        block.size += next.size + 1;
    }
    Ok(block)
}

/// The most that [`resize`] can make a block.
pub fn room(pc: &mut Machine, segment: u16) -> u16 {
    grown(pc, segment).map_or(0, |block| block.size)
}

/// Changes a block's size where it is.
pub fn resize(pc: &mut Machine, segment: u16, size: u16) -> Result<(), Error> {
    let block = Some(grown(pc, segment)?).filter(|block| block.size >= size);
    block
        .map(|block| block.cut(pc, size))
        .ok_or(Error::NoMemory)
}

/// Gives a block back.
pub fn free(pc: &mut Machine, segment: u16) -> Result<(), Error> {
    let block = Block::at(pc, segment).ok_or(Error::InvalidBlock)?;
    Block {
        owner: FREE,
        ..block
    }
    .store(pc);
    Ok(())
}

/// Gives back all of a program's blocks.
pub(crate) fn free_all(pc: &mut Machine, owner: u16) -> Result<(), Error> {
    let mut owned = chain(pc)?.into_iter().filter(|block| block.owner == owner);
    owned.try_for_each(|block| free(pc, block.segment))
}
