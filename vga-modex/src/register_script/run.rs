//! A script under way.

use std::cell::{Cell, OnceCell, RefCell};
use std::error::Error;
use std::io::Write;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::calls::{self, PIECE_BYTES, PIECE_OF_TIME, Unfinished};
use super::command::WHOLE_CARD_WORK;
use super::evaluate::{Outcome, Slip, Variables, machine, narrow};
use super::program::{Action, Procedure, Program};
use super::{Fault, Target, perform};
use crate::pc::{Author, Handler, Machine};

/// Computing takes no time, but a loop that never waits must still show its picture and see its
/// handlers run. So each step counts as this long, and a script that gets further ahead of the
/// clock than [`FREE_TIME`] waits for it.
const WORK_NS: u64 = 125;
const FREE_TIME: Duration = Duration::from_micros(62_500);
const WORK_IN_A_LINE: u64 = 256;
/// The most that handlers may do before the rest of the script has another step.
const HANDLERS_WORK: u64 = 500_000;

/// A [`RegisterScript`](super::RegisterScript) that goes forward one short step at a time.
///
/// Its interrupt handlers stay in the machine, and go on running after its last line.
pub struct Run {
    shared: Rc<Shared>,
    thread: Thread,
    /// When the work that has been counted would end, at [`WORK_NS`] a step.
    busy_until: Duration,
    counted_work: u64,
}

/// What the script and its handlers have in common.
struct Shared {
    program: Arc<Program>,
    variables: Variables,
    work: Cell<u64>,
    work_before_step: Cell<u64>,
    hooked: RefCell<Vec<u8>>,
    handlers_output: RefCell<Vec<u8>>,
    handlers_fault: OnceCell<Fault>,
}

/// The script's place, or that of one call of a handler.
#[derive(Default)]
struct Thread {
    next: usize,
    returns: Vec<usize>,
    /// With its line.
    unfinished: Option<(Unfinished, usize)>,
    has_gone_back: bool,
    replaced: Option<Handler>,
    arguments: Vec<i64>,
}

impl Run {
    pub(super) fn new(program: Arc<Program>) -> Self {
        let shared = Shared {
            variables: Variables(vec![Cell::new(0); program.slots].into()),
            program,
            work: Cell::new(0),
            work_before_step: Cell::new(0),
            hooked: RefCell::default(),
            handlers_output: RefCell::default(),
            handlers_fault: OnceCell::new(),
        };
        Self {
            shared: Rc::new(shared),
            thread: Thread::default(),
            busy_until: Duration::ZERO,
            counted_work: 0,
        }
    }

    /// The line that the next step belongs to, counted from 1. `None` once the script has ended.
    pub fn line(&self) -> Option<usize> {
        self.thread.line(&self.shared.program)
    }

    /// A measure of the computing done so far, in which a simple step counts as 1.
    pub fn work(&self) -> u64 {
        self.shared.work.get()
    }

    /// Whether the last step went back to an earlier instruction, or left a delay to finish.
    pub(super) fn is_repeating(&self) -> bool {
        self.thread.has_gone_back
            || matches!(self.thread.unfinished, Some((Unfinished::Delay { .. }, _)))
    }

    /// Carries out one instruction, or a piece of a long call. After the script's end it lets about
    /// a scan line pass.
    ///
    /// # Errors
    /// A [`Fault`], the [`io::Error`](std::io::Error) of `out`, or the [`Closed`](crate::Closed) of
    /// a machine.
    pub fn step(
        &mut self,
        target: &mut impl Target,
        out: &mut impl Write,
    ) -> Result<(), Box<dyn Error>> {
        let shared = &self.shared;
        shared.work_before_step.set(shared.work.get());
        let has_ended = self.line().is_none();
        if has_ended {
            shared.count(1);
        } else {
            self.thread.step(shared, target, out)?;
        }
        if let Some(pc) = target.machine() {
            // Only repeating is paid for, so that a plain list of commands takes just its own time.
            let unpaid = shared.work.get() - self.counted_work;
            if has_ended {
                pc.delay(PIECE_OF_TIME)?;
            } else if self.thread.has_gone_back && unpaid >= WORK_IN_A_LINE {
                let now = pc.now();
                self.counted_work += unpaid;
                self.busy_until = self.busy_until.max(now) + Duration::from_nanos(unpaid * WORK_NS);
                if self.busy_until > now + FREE_TIME {
                    pc.delay((self.busy_until - now - FREE_TIME).min(FREE_TIME))?;
                }
            }
        }
        if !shared.handlers_output.borrow().is_empty() {
            out.write_all(&shared.handlers_output.take())?;
        }
        (shared.handlers_fault.get()).map_or(Ok(()), |fault| Err(fault.clone().into()))
    }
}

impl Shared {
    fn count(&self, work: u64) {
        self.work.set(self.work.get() + work);
    }

    fn serve_interrupt(self: &Rc<Self>, mut thread: Thread, pc: &mut Machine) {
        while let Some(line) = thread.line(&self.program)
            && self.handlers_fault.get().is_none()
        {
            let mut printed = Vec::new();
            let outcome = thread.step(self, pc, &mut printed);
            self.handlers_output.borrow_mut().extend(printed);
            let fault = match outcome.map_err(|error| error.downcast::<Fault>()) {
                Err(Ok(fault)) => *fault,
                // The machine has closed, as the script's next wait will find.
                Err(Err(_)) => return,
                Ok(()) if self.work.get() - self.work_before_step.get() > HANDLERS_WORK => Fault {
                    line,
                    cause: "interrupt handlers leave the script no time to run".into(),
                },
                Ok(()) => continue,
            };
            self.handlers_fault.get_or_init(|| fault);
        }
    }
}

impl Thread {
    fn line(&self, program: &Program) -> Option<usize> {
        let next = || Some(program.instructions.get(self.next)?.line);
        self.unfinished.map(|(_, line)| line).or_else(next)
    }

    fn step(
        &mut self,
        shared: &Rc<Shared>,
        target: &mut impl Target,
        out: &mut impl Write,
    ) -> Outcome {
        let (line, position) = (self.line(&shared.program).unwrap_or(0), self.next);
        let author = Author::Source {
            file: "script",
            line: line as u32,
        };
        name_author(target, Some(author));
        let outcome = if let Some((call, _)) = self.unfinished {
            shared.count(u64::from(PIECE_BYTES) / 2);
            call.go_on(target)
        } else {
            shared.count(1);
            self.next += 1;
            let action = &shared.program.instructions[position].action;
            self.act(action, shared, target, out)
        };
        name_author(target, None);
        self.has_gone_back = self.next < position;
        let left = outcome.map_err(|error| match error.downcast::<Slip>() {
            Ok(slip) => Box::new(Fault {
                line,
                cause: slip.0,
            }),
            Err(other) => other,
        })?;
        self.unfinished = left.map(|call| (call, line));
        Ok(())
    }

    fn act(
        &mut self,
        action: &Action,
        shared: &Rc<Shared>,
        target: &mut impl Target,
        out: &mut impl Write,
    ) -> Outcome<Option<Unfinished>> {
        let variables = &shared.variables;
        match action {
            Action::Command(command) => {
                shared.count(command.work());
                perform::perform(command, target, out)?;
            }
            Action::Call(procedure, arguments) => {
                self.arguments.clear();
                for argument in arguments {
                    self.arguments.push(variables.evaluate(argument, target)?);
                }
                shared.count(match procedure {
                    Procedure::Mode | Procedure::ModeX => WHOLE_CARD_WORK,
                    _ => arguments.len(),
                } as u64);
                return calls::begin(*procedure, &self.arguments, self.replaced.as_ref(), target);
            }
            Action::Print(items) => {
                for (text, expression) in items {
                    shared.count(text.len() as u64);
                    match variables.evaluate(expression, target)? {
                        value @ ..10 => writeln!(out, "{text} = {value}")?,
                        value => writeln!(out, "{text} = {value} (0x{value:02X})")?,
                    }
                }
            }
            Action::Discard(expression) => _ = variables.evaluate(expression, target)?,
            Action::Store(place, expression) => {
                let value = variables.evaluate(expression, target)?;
                variables.at(place, target)?.set(value);
            }
            Action::StoreInAll(slots, expression) => {
                shared.count(slots.len() as u64 / u64::from(PIECE_BYTES));
                let value = variables.evaluate(expression, target)?;
                (variables.0[slots.clone()].iter()).for_each(|slot| slot.set(value));
            }
            Action::Jump(to) => self.next = *to,
            Action::JumpUnless(condition, to) => {
                if variables.evaluate(condition, target)? == 0 {
                    self.next = *to;
                }
            }
            Action::Enter(entry) => self.returns.push(std::mem::replace(&mut self.next, *entry)),
            Action::Return => self.next = self.returns.pop().unwrap_or(usize::MAX),
            Action::Hook(vector, entry) => {
                let vector = narrow(variables.evaluate(vector, target)?, "vector")?;
                hook(machine(target)?, vector, *entry, shared)?;
            }
        }
        Ok(None)
    }
}

/// So that the inspector blames the script's line, and not this file.
fn name_author(target: &mut impl Target, author: Option<Author>) {
    if let Some(pc) = target.machine() {
        pc.set_author(author);
    }
}

fn hook(pc: &mut Machine, vector: u8, entry: usize, shared: &Rc<Shared>) -> Result<(), Slip> {
    if shared.hooked.borrow().contains(&vector) {
        return Err(Slip(format!("interrupt {vector} has a handler already")));
    }
    shared.hooked.borrow_mut().push(vector);
    let (shared, replaced) = (Rc::clone(shared), pc.vector(vector));
    let handler = Handler::new(move |pc| {
        let thread = Thread {
            next: entry,
            replaced: Some(replaced.clone()),
            ..Thread::default()
        };
        shared.serve_interrupt(thread, pc);
    });
    pc.set_vector(vector, handler);
    Ok(())
}
