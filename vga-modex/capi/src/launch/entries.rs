//! What the program's native code calls.

use std::cell::Cell;

use vga_modex::pc::FarPointer;

use crate::abi::{Function, Host, Landing, Message, Program};
use crate::process::*;
use crate::runtime::{self, ports};

/// Calling a routine and returning from it.
const CALL_CYCLES: i32 = 8;

pub const HOST: Host = Host {
    catch_up,
    halt,
    read,
    write,
    copy,
    input,
    output,
    interrupt,
    find,
    library,
    set_jump,
    forget_landing: forget,
    divide_error,
    stop,
};

struct Binding {
    name: &'static str,
    routine: &'static Routine,
    /// Whether its pointers are far in any model.
    is_far_form: bool,
}

thread_local! {
    /// By the program's numbers for them.
    static BINDINGS: Cell<&'static [Binding]> = const { Cell::new(&[]) };
    /// Where [`call_machine`] is to go.
    static TARGET: Cell<u32> = const { Cell::new(0) };
}

pub fn bind(program: &Program) -> Result<(), String> {
    let bindings = program.routines.iter().map(|&name| {
        let routine = crate::all_routines().find(|routine| routine.names.contains(&name));
        Ok(Binding {
            name,
            routine: routine.ok_or_else(|| format!("the library has no {name}"))?,
            is_far_form: !program.dialect.is_flat
                && (name.starts_with("_fstr") || name.starts_with("_fmem")),
        })
    });
    BINDINGS.set(bindings.collect::<Result<Vec<_>, String>>()?.leak());
    Ok(())
}

extern "C" fn catch_up() {
    enter(|_| {});
}

extern "C" fn halt() {
    enter(|p| p.pc.wait_interrupt().or_quit());
}

extern "C" fn read(address: u32, bytes: u32) -> u32 {
    enter(|p| match bytes {
        1 => p.pc.peek(p.bus_address(address)).into(),
        _ => p.read_bits(Ptr::linear(address), bytes) as u32,
    })
}

extern "C" fn write(address: u32, bytes: u32, value: u32) {
    enter(|p| match bytes {
        1 => p.pc.poke(p.bus_address(address), value as u8),
        _ => p.write_bits(Ptr::linear(address), bytes, value.into()),
    });
}

extern "C" fn copy(to: u32, from: u32, bytes: u32) {
    enter(|p| runtime::copy(p, Ptr::linear(to), Ptr::linear(from), bytes));
}

extern "C" fn input(port: u32, bytes: u32) -> u32 {
    enter(|p| ports::input(p, port as u16, bytes))
}

extern "C" fn output(port: u32, bytes: u32, value: u32) {
    enter(|p| ports::output(p, port as u16, bytes, value));
}

extern "C" fn interrupt(number: u32) {
    enter(|p| runtime::interrupt(p, number as u8));
}

extern "C" fn find(address: u32) -> Function {
    Current::program().function_at(address).unwrap_or_else(|| {
        TARGET.set(address);
        call_machine
    })
}

extern "C" fn call_machine() {
    let target = TARGET.get();
    enter(|p| runtime::call_from_program(p, Ptr::linear(target)));
}

extern "C" fn library(number: u32, return_bytes: u32) {
    let binding = &BINDINGS.get()[number as usize];
    Current::program()
        .cpu
        .budget
        .update(|budget| budget - CALL_CYCLES);
    enter(|p| {
        Current::set_routine(binding.name);
        p.dialect.has_far_data |= binding.is_far_form;
        p.move_stack(return_bytes as i32);
        let arguments = Fields(p.stack());
        (binding.routine.run)(p, arguments);
    });
}

extern "C" fn set_jump(landing: Landing, return_bytes: u32) {
    enter(|p| {
        p.move_stack(return_bytes as i32);
        let buffer = p.get::<Ptr>(p.stack());
        p.set_jump(landing, buffer);
    });
}

extern "C" fn forget(landing: Landing) {
    forget_landing(landing);
}

extern "C" fn divide_error() {
    const VECTOR: u8 = 0;
    enter(|p| {
        let handler = FarPointer::from(p.get::<UnsignedLong>(Ptr::far(0, 0)));
        match p.program.function_at(handler.physical()) {
            Some(_) => runtime::interrupt(p, VECTOR),
            None => runtime::arithmetic_error(p, "Divide error"),
        }
    });
}

extern "C" fn stop(message: Message) {
    enter::<()>(|_| fail(message.text()));
}
