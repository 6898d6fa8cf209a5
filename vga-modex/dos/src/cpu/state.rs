//! The registers.

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Registers};

use super::flags::{Flags, flag};
use super::fpu::Fpu;

/// A register. Its width is chosen with each access: the byte of `Ax` is AL, and its double word
/// is EAX.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[expect(missing_docs, reason = "these are Intel's names")]
pub enum Register {
    // Each value is the register's place in `State::file`.
    Ax = 0,
    Ah = 1,
    Cx = 4,
    Ch = 5,
    Dx = 8,
    Dh = 9,
    Bx = 12,
    Bh = 13,
    Sp = 16,
    Bp = 20,
    Si = 24,
    Di = 28,
    /// Holds 0, and stands for the register that an address does not have.
    #[doc(hidden)]
    Zero = 32,
}

impl Register {
    /// The general registers, in the order of their numbers in an instruction.
    pub const ALL: [Self; 8] = {
        use Register::*;
        [Ax, Cx, Dx, Bx, Sp, Bp, Si, Di]
    };
}

/// A segment register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are Intel's names")]
pub enum Segment {
    Es,
    Cs,
    Ss,
    Ds,
    Fs,
    Gs,
}

impl Segment {
    /// In the order of their numbers in an instruction.
    pub const ALL: [Self; 6] = [Self::Es, Self::Cs, Self::Ss, Self::Ds, Self::Fs, Self::Gs];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    Byte = 1,
    Word = 2,
    Double = 4,
}

impl Width {
    #[inline(always)]
    pub const fn of(bytes: u8) -> Self {
        match bytes {
            1 => Self::Byte,
            2 => Self::Word,
            _ => Self::Double,
        }
    }

    #[inline(always)]
    pub const fn bytes(self) -> u32 {
        self as u32
    }

    #[inline(always)]
    pub const fn bits(self) -> u32 {
        8 * self as u32
    }

    #[inline(always)]
    pub const fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits())
    }

    #[inline(always)]
    pub const fn signed(self, value: u32) -> i32 {
        (value << (32 - self.bits())) as i32 >> (32 - self.bits())
    }

    #[inline(always)]
    pub const fn is_negative(self, value: u32) -> bool {
        value >> (self.bits() - 1) & 1 != 0
    }

    /// The number that begins `bytes`.
    #[inline(always)]
    pub fn load(self, bytes: &[u8; 4]) -> u32 {
        match self {
            Self::Byte => bytes[0].into(),
            Self::Word => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::Double => u32::from_le_bytes(*bytes),
        }
    }

    #[inline(always)]
    pub fn store(self, bytes: &mut [u8; 4], value: u32) {
        match self {
            Self::Byte => bytes[0] = value as u8,
            Self::Word => [bytes[0], bytes[1]] = (value as u16).to_le_bytes(),
            Self::Double => *bytes = value.to_le_bytes(),
        }
    }
}

/// The registers of the 386 and the 387. The machine keeps them, so snapshots hold them.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    file: [u8; Register::Zero as usize + 4],
    bases: [u32; Segment::ALL.len()],
    selectors: [u16; Segment::ALL.len()],
    /// The offset of the next instruction.
    pub ip: u16,
    /// While this is off, segment FFFFh wraps round to address 0 as on an 8086. EXEPACK relies on it.
    pub is_a20_on: bool,
    pub(super) flags: Flags,
    /// No interrupt may come before the next instruction, as after `sti`.
    pub(super) is_shielded: bool,
    pub(super) is_halted: bool,
    pub(super) fpu: Fpu,
}

impl Default for State {
    fn default() -> Self {
        Self {
            file: [0; _],
            bases: [0; _],
            selectors: [0; _],
            ip: 0,
            is_a20_on: true,
            flags: Flags::from_word(flag::INTERRUPT),
            is_shielded: false,
            is_halted: false,
            fpu: Fpu::default(),
        }
    }
}

impl State {
    /// A machine's registers.
    pub fn of(pc: &mut Machine) -> &mut Self {
        pc.driver_state()
    }

    #[inline(always)]
    pub(super) fn get(&self, register: Register, width: Width) -> u32 {
        let bytes = self.file[register as usize..].first_chunk();
        bytes.map_or(0, |bytes| width.load(bytes))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Register, width: Width, value: u32) {
        if let Some(bytes) = self.file[register as usize..].first_chunk_mut() {
            width.store(bytes, value);
        }
    }

    /// AL, AH or the like.
    #[inline(always)]
    pub fn byte(&self, register: Register) -> u8 {
        self.get(register, Width::Byte) as u8
    }

    /// AX or the like.
    #[inline(always)]
    pub fn word(&self, register: Register) -> u16 {
        self.get(register, Width::Word) as u16
    }

    /// EAX or the like.
    #[inline(always)]
    pub fn double_word(&self, register: Register) -> u32 {
        self.get(register, Width::Double)
    }

    /// Changes AL, AH or the like.
    #[inline(always)]
    pub fn set_byte(&mut self, register: Register, value: u8) {
        self.set(register, Width::Byte, value.into());
    }

    /// Changes AX or the like.
    #[inline(always)]
    pub fn set_word(&mut self, register: Register, value: u16) {
        self.set(register, Width::Word, value.into());
    }

    /// Changes EAX or the like.
    #[inline(always)]
    pub fn set_double_word(&mut self, register: Register, value: u32) {
        self.set(register, Width::Double, value);
    }

    /// A segment register.
    #[inline(always)]
    pub fn segment(&self, segment: Segment) -> u16 {
        self.selectors[segment as usize]
    }

    /// Loads a segment register.
    #[inline(always)]
    pub fn set_segment(&mut self, segment: Segment, value: u16) {
        self.selectors[segment as usize] = value;
        self.bases[segment as usize] = u32::from(value) * 16;
    }

    /// The physical address at which a segment begins.
    #[inline(always)]
    pub fn base(&self, segment: Segment) -> u32 {
        self.bases[segment as usize]
    }

    /// Moves a segment within the 16 MiB until its register is next loaded, as `loadall` can.
    pub fn set_base(&mut self, segment: Segment, address: u32) {
        self.bases[segment as usize] = address % vga_modex::pc::RAM_BYTES;
    }

    /// FLAGS. [`flag`] names its bits.
    pub fn flags(&self) -> u16 {
        self.flags.word()
    }

    /// Loads FLAGS, as `popf` does.
    pub fn set_flags(&mut self, word: u16) {
        self.flags = Flags::from_word(word);
    }

    /// CS:IP.
    pub fn code(&self) -> FarPointer {
        FarPointer::new(self.segment(Segment::Cs), self.ip)
    }

    /// Sets CS:IP, and ends a `hlt`.
    pub fn jump(&mut self, target: FarPointer) {
        self.set_segment(Segment::Cs, target.segment);
        (self.ip, self.is_halted) = (target.offset, false);
    }

    /// SS:SP.
    pub fn stack(&self) -> FarPointer {
        FarPointer::new(self.segment(Segment::Ss), self.word(Register::Sp))
    }

    /// Sets SS:SP.
    pub fn set_stack(&mut self, top: FarPointer) {
        self.set_segment(Segment::Ss, top.segment);
        self.set_word(Register::Sp, top.offset);
    }

    /// The physical address of the next instruction.
    #[inline(always)]
    pub(super) fn code_address(&self) -> usize {
        self.base(Segment::Cs) as usize + usize::from(self.ip)
    }

    /// Likely to differ if a general register or IP does.
    pub(super) fn digest(&self) -> u64 {
        let parts = self
            .file
            .as_chunks()
            .0
            .iter()
            .map(|&part| u64::from_le_bytes(part));
        parts.fold(self.ip.into(), |digest, part| digest.rotate_left(13) ^ part)
    }

    /// The registers that a service takes.
    pub fn registers(&self) -> Registers {
        let [ax, cx, dx, bx, _, bp, si, di] = Register::ALL.map(|register| self.word(register));
        let [es, _, _, ds, ..] = self.selectors;
        let (zero, carry) = (self.flags.zero(), self.flags.carry);
        Registers {
            ax,
            bx,
            cx,
            dx,
            si,
            di,
            bp,
            ds,
            es,
            zero,
            carry,
        }
    }

    /// Loads the registers that a service gives back.
    pub fn set_registers(&mut self, r: &Registers) {
        let words = [
            r.ax,
            r.cx,
            r.dx,
            r.bx,
            self.word(Register::Sp),
            r.bp,
            r.si,
            r.di,
        ];
        for (register, word) in Register::ALL.into_iter().zip(words) {
            self.set_word(register, word);
        }
        self.set_segment(Segment::Ds, r.ds);
        self.set_segment(Segment::Es, r.es);
        self.flags.set(flag::ZERO, r.zero);
        self.flags.carry = r.carry;
    }
}
