//! Finding the instructions that can run, and where each leads.

use std::collections::{BTreeMap, BTreeSet};

use crate::assembly::RUN_THE_EXECUTABLE;
use crate::assembly::image::{Address, Image};
use crate::assembly::object::Purpose;
use crate::assembly::x86::CS;
use crate::assembly::x86::decode::{Field, Instruction, Operand, decode};
use crate::diagnostic::{Position, Result};

/// An instruction at its address. Bytes that are no instruction have an empty name.
pub struct Step {
    pub instruction: Instruction,
    pub address: Address,
    pub at: Position,
    /// Where a jump or call goes, if it always goes there.
    pub target: Option<u32>,
    /// Whether the program may store to its constants and displacements.
    is_patched: bool,
}

impl Step {
    pub fn start(&self) -> u32 {
        self.address.linear()
    }

    pub fn end(&self) -> u32 {
        self.start() + self.instruction.length
    }

    pub fn is_call(&self) -> bool {
        matches!(self.instruction.name, "call" | "callf")
    }

    pub fn is_return(&self) -> bool {
        matches!(self.instruction.name, "retn" | "retf" | "iret")
    }

    pub fn is_computed_jump(&self) -> bool {
        self.instruction.name == "jmp" && self.target.is_none()
    }

    /// The address that it goes on to without jumping.
    pub fn next(&self) -> Option<u32> {
        (!self.is_return() && !matches!(self.instruction.name, "jmp" | "jmpf" | ""))
            .then(|| self.end())
    }

    /// Whether a number in it is a variable: it is patched, or was written as data, as after `db 0EAh`.
    pub fn is_variable(&self, field: Field, image: &Image) -> bool {
        let address = self.start() + field.offset;
        field.size > 0 && (!image.is_instruction(address) || self.follows_changes_to(address))
    }

    /// Whether this byte is part of a number that is read afresh each time.
    pub fn follows_changes_to(&self, address: u32) -> bool {
        let holds_it = |operand: &Operand| match *operand {
            Operand::Memory {
                displacement: field,
                ..
            }
            | Operand::Immediate(field, _) => {
                address.wrapping_sub(self.start() + field.offset) < field.size
            }
            _ => false,
        };
        self.is_patched && self.instruction.operands.iter().any(holds_it)
    }

    fn stores_through_pointer_to_code(&self) -> bool {
        let first = self.instruction.operands.first();
        self.instruction.name == "mov"
            && self.instruction.segment == Some(CS)
            && matches!(first, Some(Operand::Memory { indexing, .. }) if !indexing.is_empty())
    }
}

/// By linear address.
pub struct Flow {
    pub steps: BTreeMap<u32, Step>,
    /// For each jump through a register or a table, an address that stands for its procedure.
    pub computed_jumps: Vec<(u32, u32)>,
    /// By that address, the procedure's instructions: code that is unrolled is entered anywhere.
    pub landings: BTreeMap<u32, Vec<u32>>,
}

impl Flow {
    pub fn explore(image: &Image, roots: impl IntoIterator<Item = u32>) -> Result<Self> {
        let mut flow = Self {
            steps: BTreeMap::new(),
            computed_jumps: Vec::new(),
            landings: BTreeMap::new(),
        };
        let mut pending: Vec<u32> = roots.into_iter().collect();
        while let Some(address) = pending.pop() {
            let Some(step) = step(image, address).filter(|_| !flow.steps.contains_key(&address))
            else {
                continue;
            };
            pending.extend(step.next().into_iter().chain(step.target));
            if step.is_computed_jump() {
                let neighbours = neighbours(image, address);
                let first = neighbours.first().copied().unwrap_or(address);
                flow.computed_jumps.push((address, first));
                flow.landings.entry(first).or_insert_with(|| {
                    pending.extend(&neighbours);
                    neighbours
                });
            }
            flow.steps.insert(address, step);
        }
        flow.find_patches(image);
        flow.refuse_self_modification(image)?;
        Ok(flow)
    }

    /// Marks whole procedures, because a store with an index can reach any step of an unrolled loop.
    fn find_patches(&mut self, image: &Image) {
        let has_pointers = (self.steps.values()).any(Step::stores_through_pointer_to_code);
        for mention in &image.mentions {
            let may_be_stored_to = match mention.purpose {
                Purpose::Access { written_size, .. } => written_size > 0,
                _ => has_pointers || !image.starts_code(mention.to),
            };
            let holder = self.steps.range(..=mention.to).next_back();
            let is_news = holder.is_some_and(|(_, it)| mention.to < it.end() && !it.is_patched);
            if may_be_stored_to && is_news && image.is_instruction(mention.to) {
                for address in neighbours(image, mention.to) {
                    (self.steps.entry(address)).and_modify(|step| step.is_patched = true);
                }
            }
        }
    }

    fn refuse_self_modification(&self, image: &Image) -> Result<()> {
        let holder = |address: u32| {
            let (_, step) = self.steps.range(..=address).next_back()?;
            (address < step.end() && image.is_instruction(address)).then_some(step)
        };
        for mention in &image.mentions {
            if let Purpose::Access { written_size, .. } = mention.purpose
                && holder(mention.from).is_some()
                && let Some(changed) = (0..written_size)
                    .map(|byte| mention.to.wrapping_add(byte))
                    .find(|&address| {
                        holder(address).is_some_and(|it| !it.follows_changes_to(address))
                    })
                && let Some((span, _)) = image.span(changed)
            {
                let message = format!(
                    "this changes the instruction at {}, and code that modifies itself cannot be translated; {RUN_THE_EXECUTABLE}",
                    span.at
                );
                return Err(mention.at.error(message));
            }
        }
        Ok(())
    }

    /// Every address that a jump with a computed target may reach.
    pub fn computed_targets(&self, image: &Image) -> BTreeSet<u32> {
        self.landings
            .values()
            .flatten()
            .copied()
            .chain(image.mentioned_code())
            .collect()
    }
}

fn step(image: &Image, linear: u32) -> Option<Step> {
    let (chunk, offset) = image.locate(linear)?;
    let instruction = decode(&chunk.bytes[offset as usize..], image.word_size).unwrap_or_default();
    let line = chunk
        .spans
        .partition_point(|span| span.range.start <= offset)
        .saturating_sub(1);
    let at = chunk
        .spans
        .get(line)
        .map(|span| span.at)
        .unwrap_or_default();
    let mut step = Step {
        instruction,
        address: chunk.address.plus(offset),
        at,
        target: None,
        is_patched: false,
    };
    let mask = if image.word_size == 2 {
        0xFFFF
    } else {
        u32::MAX
    };
    let target = match step.instruction.operands.first() {
        Some(&Operand::Relative(distance)) => Some(
            step.address
                .plus(step.instruction.length.wrapping_add(distance as u32)),
        ),
        Some(&Operand::Far { segment, offset }) if !step.is_variable(offset, image) => {
            Some(Address {
                segment: segment.value as u16,
                offset: offset.value as u32,
            })
        }
        _ => None,
    };
    step.target = target.map(|target| {
        Address {
            offset: target.offset & mask,
            ..target
        }
        .linear()
    });
    Some(step)
}

/// The instructions of the procedure that holds an address, or of the gap between two.
fn neighbours(image: &Image, address: u32) -> Vec<u32> {
    let Some((chunk, offset)) = image.locate(address) else {
        return Vec::new();
    };
    let edges = || {
        chunk
            .procedures
            .iter()
            .flat_map(|(range, _)| [range.start, range.end])
    };
    let start = edges().filter(|&edge| edge <= offset).max().unwrap_or(0);
    let end = edges()
        .filter(|&edge| edge > offset)
        .min()
        .unwrap_or(u32::MAX);
    let starts = chunk
        .spans
        .iter()
        .map(|span| span.range.start)
        .filter(|offset| (start..end).contains(offset));
    starts
        .map(|offset| chunk.address.linear() + offset)
        .filter(|&address| image.starts_code(address))
        .collect()
}
