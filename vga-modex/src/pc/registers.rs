//! What a program passes to a service: the CPU's registers, and addresses made of them.

/// The CPU registers that [`Machine::call_bios`](super::Machine::call_bios) takes and returns: C's
/// `union REGS` and `struct SREGS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    /// The function number is in its high byte, AH.
    pub ax: u16,
    /// BH and BL.
    pub bx: u16,
    /// CH and CL.
    pub cx: u16,
    /// DH and DL.
    pub dx: u16,
    /// The source index.
    pub si: u16,
    /// The destination index.
    pub di: u16,
    /// The base pointer.
    pub bp: u16,
    /// The data segment.
    pub ds: u16,
    /// The extra segment.
    pub es: u16,
    /// The zero flag: INT 16h sets it when no key is waiting.
    pub zero: bool,
    /// The carry flag: set on return if the function is not provided.
    pub carry: bool,
}

/// A real-mode address. As a double word, it has the segment in the high half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FarPointer {
    /// Counts paragraphs of 16 bytes.
    pub segment: u16,
    /// Counts bytes from the start of the segment.
    pub offset: u16,
}

impl FarPointer {
    /// C's `MK_FP`.
    pub const fn new(segment: u16, offset: u16) -> Self {
        Self { segment, offset }
    }

    /// The address on the bus.
    pub const fn physical(self) -> u32 {
        self.segment as u32 * 16 + self.offset as u32
    }
}

impl From<u32> for FarPointer {
    fn from(double_word: u32) -> Self {
        Self::new((double_word >> 16) as u16, double_word as u16)
    }
}

impl From<FarPointer> for u32 {
    fn from(pointer: FarPointer) -> Self {
        u32::from(pointer.segment) << 16 | u32::from(pointer.offset)
    }
}
