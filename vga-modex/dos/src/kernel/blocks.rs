//! Conventional memory, as a chain of blocks that each follow a paragraph which describes them.
//!
//! Sizes are in paragraphs of 16 bytes, and a block is known by its segment.

use vga_modex::Machine;
use vga_modex::pc::FarPointer;

use super::Error;

/// The segment of the first block's header. What lies below is the kernel's.
pub const FIRST: u16 = 0x0600;
const END: u16 = 0xA000;
const FREE: u16 = 0;
const MORE_FOLLOW: u8 = b'M';
const LAST: u8 = b'Z';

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
        let mut header = [0; 5];
        pc.read_memory(Block::header(segment), &mut header);
        let [owner, size] = [1, 3].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        if !matches!(header[0], MORE_FOLLOW | LAST) || size > END - segment {
            return Err(Error::BlocksDestroyed);
        }
        match blocks.last_mut() {
            Some(last) if last.owner == FREE && owner == FREE => last.size += size + 1,
            _ => blocks.push(Block {
                segment,
                owner,
                size,
            }),
        }
        segment += size + 1;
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

/// Takes the first free block that is large enough, for the program whose PSP is at `owner`.
pub fn allocate(pc: &mut Machine, size: u16, owner: u16) -> Result<u16, Error> {
    let mut blocks = chain(pc)?.into_iter();
    let block = blocks
        .find(|block| block.owner == FREE && block.size >= size)
        .ok_or(Error::NoMemory)?;
    // With no program running, DOS marks a block as its own.
    Block {
        owner: owner.max(8),
        ..block
    }
    .cut(pc, size);
    Ok(block.segment)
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

/// A block, with all that is free after it.
fn grown(pc: &mut Machine, segment: u16) -> Result<Block, Error> {
    let mut blocks = chain(pc)?.into_iter();
    let block = blocks
        .find(|block| block.segment == segment && block.owner != FREE)
        .ok_or(Error::InvalidBlock)?;
    let room = blocks
        .next()
        .filter(|next| next.owner == FREE)
        .map_or(0, |next| next.size + 1);
    Ok(Block {
        size: block.size + room,
        ..block
    })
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
    Block {
        owner: FREE,
        ..grown(pc, segment)?
    }
    .store(pc);
    Ok(())
}
