//! Running one instruction at a time, for a profile or a check that must see each.

use std::rc::Rc;

use vga_modex::pc::FarPointer;

use super::Cpu;
use super::burst::RETURN_TO_HOST;
use super::engine::{Engine, Flow};
use super::flags::flag;
use super::instruction::{Instruction, Kind};
use super::state::State;

/// CS:IP and SS:SP.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    pub code: FarPointer,
    pub stack: FarPointer,
}

impl Position {
    pub fn of(state: &State) -> Self {
        Self {
            code: state.code(),
            stack: state.stack(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transfer {
    Call,
    Interrupt(u8),
    Return,
}

/// What one instruction did.
pub struct Ran {
    pub before: Position,
    pub after: Position,
    pub transfer: Option<Transfer>,
    /// The machine's time as it ended.
    pub now_ns: u64,
    pub card_bytes: u32,
    pub port_writes: u32,
}

pub trait Watcher {
    fn note(&self, ran: &Ran);
}

impl Cpu {
    /// Shows `watcher` every instruction that runs during `work`.
    pub(crate) fn watching<R>(&self, watcher: Rc<dyn Watcher>, work: impl FnOnce() -> R) -> R {
        self.watchers.borrow_mut().push(watcher);
        let result = work();
        self.watchers.borrow_mut().pop();
        result
    }

    pub(super) fn is_watched(&self) -> bool {
        !self.watchers.borrow().is_empty()
    }

    /// [`Engine::run`], in sight of the watchers.
    pub(super) fn run_watched(&self, engine: &mut Engine, is_trap: impl Fn(usize) -> bool) {
        if engine.state.is_shielded || engine.state.flags.has(flag::TRAP) {
            return self.run_one_watched(engine);
        }
        loop {
            engine.refuel();
            let (place, address) = (engine.state.code(), engine.state.code_address());
            let is_in_rom = address >= super::traces::END_OF_TRACES;
            if is_trap(address)
                || is_in_rom && (place == RETURN_TO_HOST || engine.pc.has_handler_at(place))
            {
                return;
            }
            match self.watch(engine, |engine, it| engine.run_decoded(it)) {
                Flow::Yield => return,
                Flow::Jump if engine.left_ns() <= 0 => return,
                _ => {}
            }
        }
    }

    /// [`Engine::run_one`], in sight of any watchers.
    pub(super) fn run_one_watched(&self, engine: &mut Engine) {
        if self.is_watched() {
            self.watch(engine, |engine, _| engine.run_one());
        } else {
            engine.run_one();
        }
    }

    fn watch<R>(&self, engine: &mut Engine, run: impl FnOnce(&mut Engine, &Instruction) -> R) -> R {
        let (it, before) = (engine.fetch(), Position::of(&engine.state));
        (engine.card_bytes, engine.port_writes) = (0, 0);
        let result = run(engine, &it);
        let ran = Ran {
            before,
            after: Position::of(&engine.state),
            transfer: match it.kind {
                Kind::Call | Kind::CallIndirect | Kind::CallFar => Some(Transfer::Call),
                Kind::Interrupt => Some(Transfer::Interrupt(it.immediate as u8)),
                Kind::Return | Kind::ReturnFar | Kind::InterruptReturn => Some(Transfer::Return),
                _ => None,
            },
            now_ns: (engine.pc.now().as_nanos() as i64 + engine.unsynced_ns()) as u64,
            card_bytes: engine.card_bytes,
            port_writes: engine.port_writes,
        };
        for watcher in &*self.watchers.borrow() {
            watcher.note(&ran);
        }
        result
    }
}
