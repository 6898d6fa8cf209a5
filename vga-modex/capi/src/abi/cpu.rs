//! The register file. The program changes it whenever it runs, so every part is a cell.

use std::cell::Cell;
use std::ffi::c_char;

use vga_modex::pc::Registers;

/// The bits of [`Cpu::flags`].
pub mod flag {
    pub const CARRY: u32 = 0x001;
    pub const ZERO: u32 = 0x040;
    pub const INTERRUPTS: u32 = 0x200;
    pub const DIRECTION: u32 = 0x400;
}

#[repr(transparent)]
#[derive(Clone)]
pub struct Register(Cell<u32>);

impl Register {
    #[inline]
    pub fn get(&self) -> u32 {
        self.0.get()
    }

    #[inline]
    pub fn set(&self, value: u32) {
        self.0.set(value);
    }

    #[inline]
    pub fn word(&self) -> u16 {
        self.get() as u16
    }

    #[inline]
    pub fn set_word(&self, value: u16) {
        self.set(self.get() & 0xFFFF_0000 | u32::from(value));
    }
}

#[repr(C)]
#[derive(Clone)]
pub struct Cpu {
    pub ax: Register,
    pub cx: Register,
    pub dx: Register,
    pub bx: Register,
    pub sp: Register,
    pub bp: Register,
    pub si: Register,
    pub di: Register,
    pub es: Cell<u16>,
    pub cs: Cell<u16>,
    pub ss: Cell<u16>,
    pub ds: Cell<u16>,
    pub fs: Cell<u16>,
    pub gs: Cell<u16>,
    pub flags: Cell<u32>,
    pub budget: Cell<i32>,
    top: Cell<u32>,
    pub float_status: Cell<u16>,
    pub float_control: Cell<u16>,
    pub(super) position: Cell<*const c_char>,
    floats: [Cell<f64>; 8],
}

/// The registers at one moment.
pub struct SavedCpu(Cpu);

impl SavedCpu {
    pub fn stack_pointer(&self) -> u32 {
        self.0.sp.get()
    }
}

impl Cpu {
    #[inline]
    pub fn has(&self, flag: u32) -> bool {
        self.flags.get() & flag != 0
    }

    #[inline]
    pub fn set_flag(&self, flag: u32, is_set: bool) {
        let others = self.flags.get() & !flag;
        self.flags.set(if is_set { others | flag } else { others });
    }

    pub fn push_float(&self, value: f64) {
        self.top.set(self.top.get().wrapping_sub(1));
        self.floats[self.top.get() as usize % 8].set(value);
    }

    /// The part that a service sees.
    pub fn registers(&self) -> Registers {
        Registers {
            ax: self.ax.word(),
            bx: self.bx.word(),
            cx: self.cx.word(),
            dx: self.dx.word(),
            si: self.si.word(),
            di: self.di.word(),
            bp: self.bp.word(),
            ds: self.ds.get(),
            es: self.es.get(),
            zero: self.has(flag::ZERO),
            carry: self.has(flag::CARRY),
        }
    }

    pub fn set_registers(&self, registers: &Registers) {
        self.ax.set_word(registers.ax);
        self.bx.set_word(registers.bx);
        self.cx.set_word(registers.cx);
        self.dx.set_word(registers.dx);
        self.si.set_word(registers.si);
        self.di.set_word(registers.di);
        self.bp.set_word(registers.bp);
        self.ds.set(registers.ds);
        self.es.set(registers.es);
        self.set_flag(flag::ZERO, registers.zero);
        self.set_flag(flag::CARRY, registers.carry);
    }

    pub fn save(&self) -> SavedCpu {
        SavedCpu(self.clone())
    }

    /// Puts back everything but the budget.
    pub fn restore(&self, saved: &SavedCpu) {
        let budget = self.budget.get();
        // SAFETY: every field is a cell, and the two are different values.
        unsafe { std::ptr::from_ref(self).cast_mut().write(saved.0.clone()) };
        self.budget.set(budget);
    }
}
