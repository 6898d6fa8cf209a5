//! `setjmp` and `longjmp`.
//!
//! The native stack has the program's frames and the library's in turns, as when a handler
//! interrupts a wait. A jump skips each run of the program's and unwinds each run of the library's.

use std::cell::{Cell, RefCell};

use vga_modex::pc::HandlerDepth;

use super::ending::Leaving;
use super::{CType, Current, Int, Process, Ptr, UnsignedLong, misuse};
use crate::abi::{Landing, SavedCpu, flag};

/// A call of `setjmp` whose function has not returned.
struct Target {
    /// What its `jmp_buf` holds.
    number: u32,
    landing: Landing,
    /// How many calls from the library were under way.
    calls: usize,
    handlers: HandlerDepth,
    cpu: SavedCpu,
}

#[derive(Default)]
struct Jumps {
    /// Where each call from the library to the program can be ended.
    calls: RefCell<Vec<Landing>>,
    targets: RefCell<Vec<Target>>,
    last_number: Cell<u32>,
    /// The place in `targets` that a jump is on its way to, and its value.
    pending: Cell<Option<(usize, i32)>>,
}

fn jumps() -> &'static Jumps {
    thread_local!(static JUMPS: &'static Jumps = Box::leak(Box::default()));
    JUMPS.with(|jumps| *jumps)
}

pub(super) fn begin_call(landing: Landing) {
    jumps().calls.borrow_mut().push(landing);
}

pub(super) fn end_call() {
    jumps().calls.borrow_mut().pop();
    if jumps().pending.get().is_some() {
        Leaving::Jumping.unwind();
    }
}

/// The function that holds this landing is returning.
pub fn forget_landing(landing: Landing) {
    jumps()
        .targets
        .borrow_mut()
        .retain(|target| target.landing != landing);
}

/// Takes a jump on from the place where the program called the library.
pub(super) fn carry_on() -> ! {
    let landing = next_landing();
    #[allow(unsafe_code, reason = "the program's frames are native")]
    // SAFETY: targets are forgotten as their frames go, and the library's frames are unwound.
    unsafe {
        Current::program().jump(landing)
    }
}

fn next_landing() -> Landing {
    let (calls, mut targets) = (jumps().calls.borrow(), jumps().targets.borrow_mut());
    let (index, value) = jumps().pending.get().expect("a jump is under way");
    let target = &targets[index];
    if target.calls < calls.len() {
        return calls[calls.len() - 1];
    }
    jumps().pending.set(None);
    let (landing, depth) = (target.landing, target.calls);
    let cpu = Current::program().cpu;
    cpu.restore(&target.cpu);
    cpu.ax.set(value as u32);
    // Deeper frames have lower stack pointers. Those of the same function stay.
    let sp = cpu.sp.get();
    let mut place = 0..;
    targets
        .retain(|other| place.next() <= Some(index) || other.calls == depth && other.is_beside(sp));
    landing
}

impl Target {
    fn is_beside(&self, sp: u32) -> bool {
        self.cpu.stack_pointer() >= sp
    }
}

impl Process<'_> {
    pub fn set_jump(&mut self, landing: Landing, buffer: Ptr) {
        let mut targets = jumps().targets.borrow_mut();
        // One call that fills several buffers in turn keeps its number.
        let known = targets.iter().position(|target| target.landing == landing);
        let number = known
            .map(|index| targets.remove(index).number)
            .unwrap_or_else(|| {
                jumps()
                    .last_number
                    .update(|number| number.wrapping_add(1).max(1));
                jumps().last_number.get()
            });
        targets.push(Target {
            number,
            landing,
            calls: jumps().calls.borrow().len(),
            handlers: self.pc.handler_depth(),
            cpu: self.cpu.save(),
        });
        drop(targets);
        self.set::<UnsignedLong>(buffer, number);
        Int::give(self, 0);
    }

    pub fn long_jump(&mut self, buffer: Ptr, value: i32) -> ! {
        let number = self.get::<UnsignedLong>(buffer);
        let targets = jumps().targets.borrow();
        let Some(index) = targets.iter().position(|target| target.number == number) else {
            misuse("no function that is still running has given this buffer to setjmp");
        };
        self.pc.leave_handlers(targets[index].handlers);
        self.cpu.set_flag(flag::DIRECTION, false);
        jumps()
            .pending
            .set(Some((index, if value == 0 { 1 } else { value })));
        Leaving::Jumping.unwind()
    }
}
