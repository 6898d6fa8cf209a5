//! Calls in both directions between the program's native code and the library.

use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use vga_modex::Machine;
use vga_modex::pc::Author;

use super::ending::Leaving;
use super::{CodePtr, Process, Ptr, fail, jumps, warn};
use crate::abi::{Function, Loan, Program, flag};

thread_local! {
    static MACHINE: Loan<Machine> = const { Loan::new() };
    static PROGRAM: Cell<Option<&'static Program>> = const { Cell::new(None) };
    static ROUTINE: Cell<&'static str> = const { Cell::new("") };
    static BEFORE_ENDING: Cell<fn(&mut Process)> = const { Cell::new(|_| {}) };
}

/// The one program that this thread runs.
pub struct Current;

impl Current {
    /// `before_ending` runs however the program ends.
    pub fn start(program: &'static Program, mut pc: Machine, before_ending: fn(&mut Process)) {
        // No line of the library's is ever taken for the program's.
        pc.set_author(Some(Author::System));
        PROGRAM.set(Some(program));
        BEFORE_ENDING.set(before_ending);
        MACHINE.with(|loan| loan.give(Box::leak(Box::new(pc))));
    }

    #[inline]
    pub fn program() -> &'static Program {
        PROGRAM
            .get()
            .expect("only the program's thread calls the library")
    }

    /// The name by which the program last called the library.
    pub fn routine() -> &'static str {
        ROUTINE.get()
    }

    #[inline]
    pub fn set_routine(name: &'static str) {
        ROUTINE.set(name);
    }
}

/// Every way from the program into the library: the machine catches up, and `body` runs.
#[inline(always)]
pub fn enter<R: Copy>(body: impl FnOnce(&mut Process) -> R) -> R {
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        with_process(|p| {
            p.catch_up();
            if p.pc.is_inspected() {
                p.name_author();
            }
            body(p)
        })
    }));
    match outcome {
        Ok(result) => result,
        Err(payload) => leave(payload),
    }
}

#[inline(always)]
fn with_process<R>(body: impl FnOnce(&mut Process) -> R) -> R {
    let result = MACHINE.with(|loan| loan.borrow(|pc| body(&mut Process::of(pc))));
    result.expect("the machine is lent while the program runs")
}

#[cold]
fn leave(payload: Box<dyn Any + Send>) -> ! {
    let status = match payload.downcast().ok().map(|leaving| *leaving) {
        Some(Leaving::Jumping) => jumps::carry_on(),
        Some(Leaving::Closed) => 0,
        Some(Leaving::Failed(message)) => {
            warn(message);
            1
        }
        // The panic has printed its own message.
        None => 1,
    };
    with_process(|p| p.end(status))
}

impl Process<'_> {
    /// Tells the inspector which line of the program has called the library.
    #[cold]
    fn name_author(&mut self) {
        let place = self.program.position().rsplit_once(':');
        let author = place.and_then(|(file, line)| {
            let line = line.parse().ok()?;
            Some(Author::Source { file, line })
        });
        self.pc.set_author(Some(author.unwrap_or(Author::System)));
    }

    /// Ends the program without running any more of it.
    pub fn end(&mut self, status: i32) -> ! {
        self.set_interrupts_enabled(false);
        // A second failure must not hide the first.
        let _ = catch_unwind(AssertUnwindSafe(|| BEFORE_ENDING.replace(|_| {})(self)));
        self.pc.close();
        if let Some(fault) = self.pc.host_fault().get() {
            warn(fault);
            std::process::exit(1);
        }
        std::process::exit(status)
    }

    /// Runs native code whose frame is on the stack.
    pub fn run(&mut self, function: Function) {
        let (routine, program) = (ROUTINE.get(), self.program);
        self.cpu
            .set_flag(flag::INTERRUPTS, self.pc.are_interrupts_enabled());
        MACHINE.with(|loan| loan.lend(self.pc, || program.run(function, jumps::begin_call)));
        ROUTINE.set(routine);
        jumps::end_call();
    }

    /// The code that a pointer leads to.
    pub fn function(&self, pointer: Ptr) -> Function {
        self.program
            .function_at(pointer.address())
            .unwrap_or_else(|| self.no_code_at(pointer))
    }

    pub fn no_code_at(&self, pointer: Ptr) -> ! {
        if pointer.is_null() {
            fail("the program called a null pointer");
        }
        fail(format_args!(
            "the program called address {:05X}h, where none of its functions begins. Code that it \
             makes or loads while it runs cannot be translated; run its DOS executable with `modex run` instead",
            pointer.address()
        ))
    }

    /// Calls a function of the model's own kind. `push_arguments` pushes the last one first, and
    /// the result is left in the registers.
    pub fn call(&mut self, function: Function, push_arguments: impl FnOnce(&mut Self)) {
        let sp = self.cpu.sp.get();
        push_arguments(self);
        self.push::<CodePtr>(Ptr::far(self.program.code_segment, 0));
        self.run(function);
        self.cpu.sp.set(sp);
    }
}
