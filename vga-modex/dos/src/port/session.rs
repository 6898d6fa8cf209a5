//! A port while it plays: passing control between machine code and the replacements.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::ops::Range;
use std::rc::Rc;

use vga_modex::pc::FarPointer;
use vga_modex::{Closed, Machine};

use super::call::Frame;
use super::check::{self, StackGauge};
use super::symbols::Symbols;
use super::twin::Twin;
use super::{Address, Call, Convention, Function, Port, Reg, Result, Tally};
use crate::cpu::watch::Position;
use crate::cpu::{Cpu, State, Stop, Trap};

/// Replacements that call back use the host's stack, and one that `longjmp` leaves never frees it.
const MAX_DEPTH: usize = 100;

type Body = Box<dyn Fn(&mut Call) -> Result>;

/// A replaced routine, and how it is to be checked.
pub struct Replacement {
    pub(super) entry: FarPointer,
    pub(super) body: Body,
    pub(super) argument_bytes: usize,
    is_checked: bool,
    pub(super) given: Vec<Reg>,
    pub(super) spoiled: Vec<Reg>,
    pub(super) scratch: Vec<(Address, u32)>,
    pub(super) tally: RefCell<Tally>,
}

impl Replacement {
    pub(super) fn new<S, F: Function<S>>(name: String, entry: FarPointer, function: F) -> Self {
        Self {
            entry,
            body: Box::new(move |call| function.run(call)),
            argument_bytes: F::ARGUMENT_BYTES,
            is_checked: false,
            given: Vec::new(),
            spoiled: Vec::new(),
            scratch: Vec::new(),
            tally: RefCell::new(Tally {
                name,
                ..Tally::default()
            }),
        }
    }

    /// At each call, also runs the original on a copy of the machine, and ends the program at the
    /// first [`Difference`](super::Difference). Hardware interrupts wait meanwhile.
    ///
    /// The registers that are compared are those that the function sets or returns, and those that
    /// a compiler expects to be kept: SI and DI (but not in Pascal), BP, SP, DS, SS and the
    /// direction and interrupt flags. An interrupt handler must keep all.
    pub fn check(&mut self) -> &mut Self {
        self.is_checked = true;
        self
    }

    /// Has the check compare these registers too, in which the original returns something.
    pub fn gives(&mut self, registers: &[Reg]) -> &mut Self {
        self.given.extend(registers);
        self
    }

    /// Has the check pass over registers in which the original leaves rubbish.
    pub fn spoils(&mut self, registers: &[Reg]) -> &mut Self {
        self.spoiled.extend(registers);
        self
    }

    /// Has the check pass over memory in which the original leaves rubbish, such as code that it
    /// patches. The address is the map's segment and offset.
    pub fn spoils_memory(&mut self, (segment, offset): (u16, u16), bytes: u32) -> &mut Self {
        self.scratch.push((Address { segment, offset }, bytes));
        self
    }

    pub(super) fn scratch(&self, symbols: &Symbols) -> impl Iterator<Item = Range<u32>> {
        self.scratch.iter().map(|&(address, bytes)| {
            let start = symbols.pointer(address).physical();
            start..start.saturating_add(bytes)
        })
    }
}

pub struct Session {
    pub cpu: Rc<Cpu>,
    pub symbols: Symbols,
    pub twin: RefCell<Twin>,
    pub replacements: BTreeMap<u32, Replacement>,
    pub failure: Cell<Option<Box<dyn Error>>>,
    /// One for each check that is under way.
    pub gauges: RefCell<Vec<Rc<StackGauge>>>,
    conventions: RefCell<BTreeMap<u32, Convention>>,
    /// The originals that Rust is running. One may loop back to its first instruction.
    originals: RefCell<Vec<Position>>,
    /// The return addresses at which the CPU pauses.
    waypoints: RefCell<BTreeSet<u32>>,
    depth: Cell<usize>,
}

impl Session {
    pub fn start(port: Port) -> Rc<Self> {
        let session = Rc::new(Self {
            cpu: port.program.cpu,
            symbols: port.symbols,
            twin: RefCell::new(port.twin),
            replacements: port.replacements,
            failure: Cell::default(),
            gauges: RefCell::default(),
            conventions: RefCell::new(port.conventions),
            originals: RefCell::default(),
            waypoints: RefCell::default(),
            depth: Cell::new(0),
        });
        for (&address, replacement) in &session.replacements {
            let weak = Rc::downgrade(&session);
            let trap: Trap = Rc::new(move |_, pc| {
                if let Some(session) = weak.upgrade() {
                    session.arrive(pc, &session.replacements[&address]);
                }
            });
            session.cpu.set_trap(replacement.entry, Some(trap));
            session.waypoints.borrow_mut().insert(address);
        }
        session
    }

    fn arrive(&self, pc: &mut Machine, replacement: &Replacement) {
        let is_first = replacement.tally.borrow().calls == 0;
        if self
            .originals
            .borrow()
            .contains(&Position::of(State::of(pc)))
            || is_first
                && self
                    .twin
                    .borrow()
                    .is_yet_to_be_unpacked(pc, replacement.entry)
        {
            return;
        }
        replacement.tally.borrow_mut().calls += 1;
        self.depth.update(|depth| depth + 1);
        let outcome = self.stand_in(pc, replacement);
        self.depth.update(|depth| depth - 1);
        let Err(error) = outcome else { return };
        let stop = error.downcast_ref::<Stop>().copied();
        if stop.is_none() && !error.is::<Closed>() {
            let named = match error.is::<check::Difference>() {
                true => error,
                false => format!("in {}: {error}", replacement.tally.borrow().name).into(),
            };
            self.failure.set(self.failure.take().or(Some(named)));
        }
        self.cpu.stop(stop.unwrap_or(Stop::Closed));
    }

    fn stand_in(&self, pc: &mut Machine, replacement: &Replacement) -> Result {
        if self.depth.get() > MAX_DEPTH {
            return Err(format!("{MAX_DEPTH} replaced routines have not yet returned").into());
        }
        let convention = self.convention(pc, replacement.entry)?;
        if replacement.argument_bytes != 0 {
            self.expect_arguments(replacement.entry, convention, replacement.argument_bytes)?;
        }
        let frame = Frame::on_stack(pc, convention);
        if replacement.is_checked {
            check::run_both(self, pc, replacement, frame)
        } else {
            Call::make(pc, self, frame, &replacement.body).map(drop)
        }
    }

    pub fn convention(&self, pc: &mut Machine, routine: FarPointer) -> Result<Convention> {
        if let Some(&known) = self.conventions.borrow().get(&routine.physical()) {
            return Ok(known);
        }
        let found = Convention::of_routine(pc, routine).map_err(|cause| {
            let name = self.symbols.describe(routine);
            format!("cannot tell how {name} is called, as {cause}; say so with set_convention")
        })?;
        (self.conventions.borrow_mut()).insert(routine.physical(), found);
        Ok(found)
    }

    pub fn expect_arguments(&self, routine: FarPointer, of: Convention, bytes: usize) -> Result {
        match of.pascal_bytes() {
            Some(taken) if usize::from(taken) != bytes => {
                let name = self.symbols.describe(routine);
                Err(format!("{name} takes {taken} bytes of arguments, not {bytes}").into())
            }
            _ => Ok(()),
        }
    }

    /// Runs a routine that has been entered, even if it is replaced.
    pub fn run_original(&self, pc: &mut Machine, frame: &Frame) -> Result {
        self.originals.borrow_mut().push(frame.entry);
        let outcome = self.run_to_return(pc, frame);
        self.originals.borrow_mut().pop();
        outcome
    }

    pub fn run_to_return(&self, pc: &mut Machine, frame: &Frame) -> Result {
        if self.waypoints.borrow_mut().insert(frame.caller.physical()) {
            pause_at(&self.cpu, frame.caller);
        }
        Ok((self.cpu).run_until(pc, |pc| frame.has_returned(State::of(pc)))?)
    }

    /// Rust has pushed that far.
    pub fn note_stack(&self, top: FarPointer) {
        self.gauges.borrow().iter().for_each(|it| it.reach(top));
    }

    pub fn tallies(&self) -> Vec<Tally> {
        let replacements = self.replacements.values();
        replacements.map(|it| it.tally.borrow().clone()).collect()
    }
}

/// Makes a burst end at an address, so that a run can.
pub fn pause_at(cpu: &Cpu, place: FarPointer) {
    cpu.set_trap(place, Some(Rc::new(|_, _| {})));
}
