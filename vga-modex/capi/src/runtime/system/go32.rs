//! DJGPP's forms of the DPMI services.

use vga_modex::pc::{Handler, Registers};
use vga_modex_dos::kernel::blocks;

use super::{dpmi, vectors};
use crate::process::*;
use crate::runtime::heaps;
use crate::runtime::kernel::dos;

/// The members of `_go32_dpmi_seginfo` after its size.
const OFFSET: u32 = 4;
const SELECTOR: u32 = 8;
const REAL_OFFSET: u32 = 10;
const REAL_SEGMENT: u32 = 12;

fn get_vector(p: &mut Process, number: u8, address: Ptr) -> i32 {
    let handler = vectors::get(p, number).address();
    Fields(address)
        .put::<UnsignedLong>(p, handler)
        .put::<Word>(p, 0);
    0
}

fn set_vector(p: &mut Process, number: u8, address: Ptr) -> i32 {
    let handler = p.get::<Ptr>(address);
    vectors::set(p, number, handler);
    0
}

/// The segment of a block, or the most paragraphs that there are.
fn allocate(p: &mut Process, paragraphs: u32) -> Result<u16, u32> {
    let paragraphs = paragraphs.try_into().unwrap_or(u16::MAX);
    blocks::allocate(p.pc, paragraphs, dos(p).program()).map_err(|_| blocks::largest(p.pc).into())
}

fn free(p: &mut Process, selector: u16) -> i32 {
    blocks::free(p.pc, selector).map_or(-1, |()| 0)
}

routines! {
    fn __dpmi_int | _go32_dpmi_simulate_int | __dpmi_simulate_real_mode_interrupt(p, number: Byte, registers: Ptr) -> Int {
        dpmi::simulate(p, number, registers);
        0
    }

    fn __dpmi_get_protected_mode_interrupt_vector(p, number: Byte, address: Ptr) -> Int {
        get_vector(p, number, address)
    }

    fn __dpmi_set_protected_mode_interrupt_vector(p, number: Byte, address: Ptr) -> Int {
        set_vector(p, number, address)
    }

    fn _go32_dpmi_get_protected_mode_interrupt_vector(p, number: Byte, info: Ptr) -> Int {
        get_vector(p, number, info + OFFSET)
    }

    fn _go32_dpmi_set_protected_mode_interrupt_vector(p, number: Byte, info: Ptr) -> Int {
        set_vector(p, number, info + OFFSET)
    }

    /// The old handler runs after the new one.
    fn _go32_dpmi_chain_protected_mode_interrupt_vector(p, number: Byte, info: Ptr) -> Int {
        let (old, new) = (p.pc.vector(number), vectors::real(p.get::<Ptr>(info + OFFSET)));
        p.pc.set_vector(number, Handler::new(move |pc| {
            pc.call_far(new, &mut Registers::default());
            old.call(pc);
        }));
        0
    }

    fn __dpmi_allocate_dos_memory(p, paragraphs: Unsigned, selector_or_most: Ptr) -> Int {
        let outcome = allocate(p, paragraphs);
        p.set::<Unsigned>(selector_or_most, outcome.map_or_else(|most| most, u32::from));
        outcome.map_or(-1, i32::from)
    }

    fn __dpmi_free_dos_memory(p, selector: Word) -> Int {
        free(p, selector)
    }

    fn _go32_dpmi_allocate_dos_memory(p, info: Ptr) -> Int {
        let paragraphs = p.get::<UnsignedLong>(info);
        let outcome = allocate(p, paragraphs);
        match outcome {
            Ok(segment) => {
                for (member, value) in [(SELECTOR, segment), (REAL_OFFSET, 0), (REAL_SEGMENT, segment)] {
                    p.set::<Word>(info + member, value);
                }
            }
            Err(most) => p.set::<UnsignedLong>(info, most),
        }
        outcome.map_or(-1, |_| 0)
    }

    fn _go32_dpmi_free_dos_memory(p, info: Ptr) -> Int {
        let selector = p.get::<Word>(info + SELECTOR);
        free(p, selector)
    }

    fn __dpmi_get_free_memory_information | _go32_dpmi_get_free_memory_information(p, info: Ptr) -> Int {
        dpmi::describe_memory(p, info);
        0
    }

    fn _go32_dpmi_remaining_physical_memory | _go32_dpmi_remaining_virtual_memory(p) -> UnsignedLong {
        heaps::largest_near(p)
    }

    /// Handlers can be ordinary functions, and no memory is ever paged out from under them.
    fn _go32_dpmi_allocate_iret_wrapper | _go32_dpmi_free_iret_wrapper | _go32_dpmi_lock_code | _go32_dpmi_lock_data
        | __dpmi_lock_linear_region | __dpmi_unlock_linear_region(_) -> Int {
        0
    }

    fn __dpmi_yield(p) {
        p.pc.poll().or_quit();
    }
}
