//! The program's stack in the PC's memory, and the native one beside it.

use std::cell::Cell;

use super::{CType, Process, Ptr, fail};

/// Enough for the deepest calls that the program's own stack allows.
pub const NATIVE_STACK_BYTES: usize = 256 << 20;

thread_local! {
    /// SS, and the lowest SP that is within the stack.
    static FLOOR: Cell<(u16, u32)> = const { Cell::new((0, 0)) };
    static NATIVE_FLOOR: Cell<usize> = const { Cell::new(0) };
}

#[inline]
fn native_depth() -> usize {
    let local = 0u8;
    (&raw const local).addr()
}

impl Process<'_> {
    /// From now on the program stops if its stack goes below this offset.
    pub fn guard_stack(&self, floor: u32) {
        FLOOR.set((self.cpu.ss.get(), floor));
        NATIVE_FLOOR.set(native_depth().saturating_sub(NATIVE_STACK_BYTES / 2));
    }

    /// How many more bytes the stack can take.
    pub fn stack_room(&self) -> u32 {
        self.cpu.sp.get().saturating_sub(FLOOR.get().1)
    }

    #[inline]
    pub(super) fn check_stack(&self) {
        let (segment, floor) = FLOOR.get();
        if self.cpu.sp.get() < floor
            && self.cpu.ss.get() == segment
            && self.cpu.has(crate::abi::flag::INTERRUPTS)
            || native_depth() < NATIVE_FLOOR.get()
        {
            fail("stack overflow");
        }
    }

    /// SS:SP.
    #[inline]
    pub fn stack(&self) -> Ptr {
        match self.dialect.is_flat {
            true => Ptr::linear(self.cpu.sp.get()),
            false => Ptr::far(self.cpu.ss.get(), self.cpu.sp.word()),
        }
    }

    /// Pops that many bytes, or makes room for them if it is negative.
    #[inline]
    pub fn move_stack(&mut self, bytes: i32) {
        let sp = self.cpu.sp.get().wrapping_add_signed(bytes);
        match self.dialect.is_flat {
            true => self.cpu.sp.set(sp),
            false => self.cpu.sp.set_word(sp as u16),
        }
    }

    pub fn push<T: CType>(&mut self, value: T::Value) {
        let bytes = T::bytes(self.dialect).next_multiple_of(self.dialect.int_bytes());
        self.move_stack(-(bytes as i32));
        self.write_bits(self.stack(), bytes, T::to_bits(self, value));
    }
}
