//! A 386 in real mode, with a 387: one more client of a [`Machine`].
//!
//! It computes on the machine's clock, at the machine's [`Speed`](vga_modex::pc::Speed). It takes
//! hardware interrupts through the vector table, and an address that a Rust
//! [`Handler`](vga_modex::pc::Handler) has runs that handler. Its registers are a [`State`], which
//! the machine keeps.
//!
//! ```
//! use vga_modex::pc::{FarPointer, Machine};
//! use vga_modex_dos::cpu::{Cpu, Register, State, Stop};
//!
//! let mut pc = Machine::headless();
//! let cpu = Cpu::install(&mut pc);
//! let start = FarPointer::new(0x1000, 0);
//! pc.write_memory(start.physical(), &[0xCD, 0x12, 0xFA, 0xF4]); // int 12h, cli, hlt
//! State::of(&mut pc).jump(start);
//! State::of(&mut pc).set_stack(FarPointer::new(0x2000, 0));
//! assert!(matches!(cpu.run(&mut pc), Stop::Halted(_)));
//! assert_eq!(State::of(&mut pc).word(Register::Ax), 640);
//! ```

mod alu;
mod burst;
mod code_map;
mod coprocessor;
mod decode;
mod engine;
mod execute;
mod flags;
mod fpu;
mod idle;
mod instruction;
mod ports;
mod quick;
mod services;
mod state;
mod step;
mod strings;
mod traces;
pub(crate) mod watch;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use vga_modex::pc::{Author, CONVENTIONAL_BYTES, ConventionalMemory, FarPointer};
use vga_modex::{Closed, Machine};

use code_map::CodeMap;
use engine::Engine;
pub use flags::flag;
pub use state::{Register, Segment, State};
use step::{Step, Steps};

/// Why the CPU has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The program has ended, with this status.
    #[error("the program ended with status {0}")]
    Ended(u8),
    /// The user has closed the window, or a script has ended.
    #[error("{Closed}")]
    Closed,
    /// The program has tried to leave real mode.
    #[error("the program switches to protected mode at {}; only programs for real mode can run, not those with a DOS extender", Author::Code(*.0))]
    ProtectedMode(FarPointer),
    /// The bytes there are no instruction of a 386, and the program has no handler for that.
    #[error("the program reached {}, where there is no instruction of a 386", Author::Code(*.0))]
    InvalidInstruction(FarPointer),
    /// A quotient did not fit, and the program has no handler for that.
    #[error("divide overflow at {}", Author::Code(*.0))]
    DivideOverflow(FarPointer),
    /// A `hlt` before that address waits for an interrupt, and they are disabled.
    #[error("the program halted at {} with interrupts disabled", Author::Code(*.0))]
    Halted(FarPointer),
}

impl Stop {
    /// What a command that ran the program ends with. A closed window is a success.
    ///
    /// # Errors
    /// If the program could not go on.
    pub fn exit_status(self) -> Result<u8, Self> {
        match self {
            Self::Ended(status) => Ok(status),
            Self::Closed => Ok(0),
            failure => Err(failure),
        }
    }
}

impl From<Closed> for Stop {
    fn from(_: Closed) -> Self {
        Self::Closed
    }
}

/// Rust that runs when the program reaches an address. See [`Cpu::set_trap`].
pub type Trap = Rc<dyn Fn(&Cpu, &mut Machine)>;

/// What is kept from one burst to the next. None of it changes what a program does.
struct Cache {
    spare_memory: Box<ConventionalMemory>,
    map: CodeMap,
    steps: Steps,
    /// The pace that the steps were decoded for.
    instruction_ns: u16,
}

impl Default for Cache {
    fn default() -> Self {
        Self {
            spare_memory: code_map::zeros(),
            map: CodeMap::default(),
            steps: vec![Step::MISSING],
            instruction_ns: 0,
        }
    }
}

/// The CPU of one machine.
#[derive(Default)]
pub struct Cpu {
    /// Empty during a burst.
    cache: Cell<Option<Cache>>,
    /// By physical address.
    traps: RefCell<BTreeMap<usize, Trap>>,
    stop: Cell<Option<Stop>>,
    /// Of the registers as the last burst began.
    digest: Cell<u64>,
    watchers: RefCell<Vec<Rc<dyn watch::Watcher>>>,
    /// Keeps hardware interrupts waiting, whatever the program does with its flag.
    pub(crate) holds_interrupts: Cell<bool>,
}

impl Cpu {
    /// Gives a machine a CPU. From now on a vector or a callback can lead to machine code.
    pub fn install(pc: &mut Machine) -> Rc<Self> {
        let cpu = Rc::new(Self::default());
        pc.attach_processor(cpu.clone());
        cpu
    }

    /// Runs the program at CS:IP until it stops.
    pub fn run(&self, pc: &mut Machine) -> Stop {
        loop {
            if let Err(stop) = self.run_for(pc, Duration::MAX) {
                return stop;
            }
        }
    }

    /// Runs the program for at least that long, and returns between two of its instructions. A
    /// snapshot that is taken then holds all of it, and it goes on the same way from there.
    ///
    /// A service is not cut short while it waits, as for a key, or calls the program back.
    ///
    /// # Errors
    /// The reason, if it stopped sooner.
    pub fn run_for(&self, pc: &mut Machine, duration: Duration) -> Result<(), Stop> {
        let end = pc.now().saturating_add(duration);
        self.run_until(pc, |pc| pc.now() >= end)
            .inspect_err(|_| self.stop.set(None))
    }

    /// Runs one instruction, with no hardware interrupt before it. One with `rep` may need more calls.
    ///
    /// # Errors
    /// The reason, if that stopped the program.
    pub fn step(&self, pc: &mut Machine) -> Result<(), Stop> {
        pc.set_interrupts_enabled(false);
        let place = State::of(pc).code();
        if pc.has_handler_at(place) {
            services::serve(pc);
        } else {
            self.burst(pc, |engine, _| self.run_one_watched(engine));
        }
        self.stop.take().map_or(Ok(()), Err)
    }

    /// For a service or a trap: stops the program once that has returned.
    pub fn stop(&self, reason: Stop) {
        self.stop.set(self.stop.get().or(Some(reason)));
    }

    /// Has `trap` run whenever the program reaches an address, or with `None` ends that. The trap
    /// stays whatever is loaded there. Unless it changes CS:IP, the instruction runs after it.
    pub fn set_trap(&self, address: FarPointer, trap: Option<Trap>) {
        let (address, mut traps) = (address.physical() as usize, self.traps.borrow_mut());
        match trap {
            Some(trap) => traps.insert(address, trap),
            None => traps.remove(&address),
        };
        let mut cache = self.cache.take();
        if let Some(cache) = cache.as_mut().filter(|_| address < CONVENTIONAL_BYTES) {
            cache.map.drop_traces(address..address + 1);
        }
        self.cache.set(cache);
    }

    pub(crate) fn run_until(
        &self,
        pc: &mut Machine,
        mut is_done: impl FnMut(&mut Machine) -> bool,
    ) -> Result<(), Stop> {
        // The machine must leave interrupts to us.
        pc.set_interrupts_enabled(false);
        loop {
            if let Some(stop) = self.stop.get() {
                return Err(stop);
            }
            if is_done(pc) {
                return Ok(());
            }
            self.take_turn(pc);
        }
    }

    /// Takes an interrupt, runs a handler or a trap, or runs a burst.
    fn take_turn(&self, pc: &mut Machine) {
        let state = State::of(pc);
        let (place, address, is_halted) = (state.code(), state.code_address(), state.is_halted);
        let is_interruptible = state.flags.has(flag::INTERRUPT) && !state.is_shielded;
        if is_interruptible
            && !self.holds_interrupts.get()
            && let Some(number) = pc.accept_interrupt()
        {
            self.burst(pc, |engine, _| _ = engine.interrupt(number));
        } else if is_halted && !is_interruptible {
            self.stop(Stop::Halted(place));
        } else if is_halted {
            pc.wait_interrupt()
                .unwrap_or_else(|closed| self.stop(closed.into()));
        } else if let Some(trap) = self.trap_at(address) {
            trap(self, pc);
            pc.set_interrupts_enabled(false);
            if self.stop.get().is_some() {
                return;
            }
            if State::of(pc).code() == place {
                self.step(pc).unwrap_or_else(|stop| self.stop(stop));
            } else {
                self.burst(pc, |engine, _| engine.linger(1));
            }
        } else if address >= traces::END_OF_TRACES && pc.has_handler_at(place) {
            services::serve(pc);
            self.burst(pc, |engine, _| engine.linger(services::COST));
        } else if place == burst::RETURN_TO_HOST {
            self.stop(Stop::InvalidInstruction(place));
        } else {
            let is_trap = |address| self.traps.borrow().contains_key(&address);
            self.burst(pc, |engine, steps| {
                if self.is_watched() {
                    return self.run_watched(engine, is_trap);
                }
                let digest = engine.state.digest();
                let seems_idle = self.digest.replace(digest) == digest;
                if !(seems_idle && engine.try_idling(is_trap)) {
                    engine.run(steps, is_trap);
                }
            });
        }
    }

    fn trap_at(&self, address: usize) -> Option<Trap> {
        self.traps.borrow().get(&address).cloned()
    }

    /// Lends the machine to the engine, and then lets the time pass that this took.
    fn burst(&self, pc: &mut Machine, work: impl FnOnce(&mut Engine, &mut Steps)) {
        let Cache {
            spare_memory,
            map,
            mut steps,
            instruction_ns,
        } = self.cache.take().unwrap_or_default();
        let mut engine = Engine::new(pc, spare_memory, map);
        if engine.instruction_ns != instruction_ns {
            engine.drop_all_traces(&mut steps);
        }
        work(&mut engine, &mut steps);
        let spent = Duration::from_nanos(engine.finish());
        let Engine {
            ram: spare_memory,
            map,
            instruction_ns,
            stop,
            is_inspected,
            ..
        } = engine;
        self.cache.set(Some(Cache {
            spare_memory,
            map,
            steps,
            instruction_ns,
        }));
        if is_inspected {
            pc.set_author(Some(Author::System));
        }
        if let Some(stop) = stop.or(pc.compute(spent).err().map(Stop::from)) {
            self.stop(stop);
        }
    }
}
