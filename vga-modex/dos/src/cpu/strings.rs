//! String instructions. One with `rep` stops when its burst does, and is then begun again.

use std::ops::Range;

use vga_modex::pc::CONVENTIONAL_BYTES;
use vga_modex::vga;

use super::alu::Binary;
use super::engine::{Engine, Flow, UPPER_MEMORY};
use super::flags::flag;
use super::instruction::{Instruction, Repeat, StringOperation};
use super::state::Register::{self, Ax, Cx, Di, Dx, Si};
use super::state::Segment;

/// The most bytes that are moved at once.
const BATCH_BYTES: usize = 512;
/// Fewer elements are quicker one by one.
const WORTH_A_BATCH: u32 = 4;

impl Engine<'_> {
    pub fn string(&mut self, it: &Instruction, operation: StringOperation) -> Flow {
        use StringOperation::*;
        let is_port = matches!(operation, In | Out);
        if is_port && self.left_ns() <= 0 {
            return self.put_off();
        }
        if it.repeat == Repeat::Once {
            self.element(it, operation);
        }
        while it.repeat != Repeat::Once && self.state.get(Cx, it.address_width) != 0 {
            let done = self.batch(it, operation).unwrap_or_else(|| {
                self.element(it, operation);
                1
            });
            let left = self.state.get(Cx, it.address_width) - done;
            self.state.set(Cx, it.address_width, left);
            self.linger(done);
            if left == 0 || matches!(operation, Compare | Scan) && !self.goes_on(it.repeat) {
                break;
            }
            if self.left_ns() <= 0 {
                return self.put_off();
            }
        }
        if is_port && self.left_ns() <= 0 {
            Flow::Yield
        } else {
            Flow::Next
        }
    }

    /// Moves SI or DI on by that many elements, and gives the address that it had.
    fn advance(&mut self, it: &Instruction, pointer: Register, elements: u32) -> u32 {
        let (offset, distance) = (
            self.state.get(pointer, it.address_width),
            elements * it.width.bytes(),
        );
        let moved = match self.state.flags.has(flag::DIRECTION) {
            true => offset.wrapping_sub(distance),
            false => offset.wrapping_add(distance),
        };
        self.state.set(pointer, it.address_width, moved);
        self.physical(
            if pointer == Si {
                it.segment
            } else {
                Segment::Es
            },
            offset,
        )
    }

    fn take(&mut self, it: &Instruction, pointer: Register) -> u32 {
        let address = self.advance(it, pointer, 1);
        self.read(address, it.width)
    }

    fn element(&mut self, it: &Instruction, operation: StringOperation) {
        use StringOperation::*;
        let (width, port) = (it.width, self.state.word(Dx));
        let value = match operation {
            Move | Compare | Load | Out => self.take(it, Si),
            Store | Scan => self.state.get(Ax, width),
            In => self.read_port(port, width),
        };
        match operation {
            Move | Store | In => {
                let address = self.advance(it, Di, 1);
                self.write(address, width, value);
            }
            Compare | Scan => {
                let other = self.take(it, Di);
                self.state.flags.binary(Binary::Cmp, width, value, other);
            }
            Load => self.state.set(Ax, width, value),
            Out => self.write_port(port, width, value),
        }
    }

    /// The addresses of the next bytes at SI or DI, unless the offset wraps among them.
    fn span(
        &self,
        it: &Instruction,
        segment: Segment,
        pointer: Register,
        length: u32,
    ) -> Option<Range<usize>> {
        let offset = self.state.get(pointer, it.address_width);
        let start = self.physical(segment, offset);
        (offset.checked_add(length - 1)? <= it.address_width.mask()).then_some(())?;
        Some(start as usize..start.checked_add(length)? as usize)
    }

    /// Does at once just what that many elements would, and gives their number.
    fn batch(&mut self, it: &Instruction, operation: StringOperation) -> Option<u32> {
        let (size, is_move) = (it.width.bytes(), operation == StringOperation::Move);
        let count = self
            .state
            .get(Cx, it.address_width)
            .min(BATCH_BYTES as u32 / size);
        let is_suitable = is_move || operation == StringOperation::Store;
        (is_suitable && count >= WORTH_A_BATCH && !self.state.flags.has(flag::DIRECTION))
            .then_some(())?;

        let start = self.physical(Segment::Es, self.state.get(Di, it.address_width));
        let is_to_card = vga::ADDRESSES.contains(&start);
        let card_ns = |address| self.card_ns(address, size, self.timing.memory_write_ns);
        // Words that straddle a wider bus take turns at costing one access and two.
        let card_ns = match is_to_card {
            true => Some(card_ns(start)).filter(|&ns| ns == card_ns(start + size))?,
            false => 0,
        };
        let element_ns = card_ns + i64::from(self.instruction_ns);
        let count = count.min((self.left_ns().max(1) as u32).div_ceil(element_ns as u32));
        let target = self.span(it, Segment::Es, Di, count * size)?;
        let is_plain = target.end <= CONVENTIONAL_BYTES && !self.map.is_watched(target.clone());
        (is_plain || is_to_card && target.end <= vga::ADDRESSES.end as usize).then_some(())?;

        let mut buffer = [0; BATCH_BYTES];
        let bytes = &mut buffer[..target.len()];
        if is_move {
            let source = self.span(it, it.segment, Si, count * size)?;
            // A target just ahead of its source repeats a pattern.
            (!source.contains(&target.start)).then_some(())?;
            if UPPER_MEMORY.contains(&(source.start as u32))
                && source.end <= UPPER_MEMORY.end as usize
            {
                self.pc.read_memory(source.start as u32, bytes);
            } else {
                bytes.copy_from_slice(self.ram.get(source)?);
            }
            self.advance(it, Si, count);
        } else {
            let pattern = self.state.get(Ax, it.width) * (u32::MAX / it.width.mask());
            buffer.as_chunks_mut().0[..target.len().div_ceil(4)].fill(pattern.to_le_bytes());
        }
        let bytes = &buffer[..target.len()];
        if !is_to_card {
            self.ram[target].copy_from_slice(bytes);
            self.has_acted = true;
        } else if self.is_inspected {
            for (address, element) in (start..)
                .step_by(size as usize)
                .zip(bytes.chunks(size as usize))
            {
                self.write_card(address, element);
            }
        } else {
            self.write_card(start, bytes);
        }
        self.fuel -= i64::from(count) * card_ns;
        self.advance(it, Di, count);
        Some(count)
    }
}
