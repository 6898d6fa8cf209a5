//! Running a routine and its replacement from the same state, and comparing what they leave.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use vga_modex::Machine;
use vga_modex::pc::{CONVENTIONAL_BYTES, EXTENDED_MEMORY, FarPointer, PAGE_FRAME};
use vga_modex::vga::{self, Unit, Vga, port};

use super::call::{Frame, is_above};
use super::session::Session;
use super::symbols::Symbols;
use super::value::{further, load};
use super::{Call, Convention, Reg, Replacement, Result};
use crate::cpu::State;
use crate::cpu::watch::{Ran, Watcher};

/// The RAM that a segment and an offset can reach.
const MEMORY: [Range<u32>; 3] = [
    0..CONVENTIONAL_BYTES as u32,
    vga::ADDRESSES.end..PAGE_FRAME.end,
    EXTENDED_MEMORY..EXTENDED_MEMORY + 0x1_0000,
];
/// Once this many more calls have been impossible to check than possible, no more are tried.
const PATIENCE: u64 = 4;
const SHOWN_ARGUMENT_WORDS: u16 = 12;

/// The first thing in which a replacement is unlike the original.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{routine} differs at call {call}: {what} is {original} in the original and {rust} in Rust\n  {context}"
)]
#[non_exhaustive]
pub struct Difference {
    /// Its name or address.
    pub routine: String,
    /// Counted from 1.
    pub call: u64,
    /// A register, a byte of memory, a port write or a part of the card.
    pub what: String,
    /// What the original left there.
    pub original: String,
    /// What the replacement did.
    pub rust: String,
    /// The caller, the arguments and the registers at entry.
    pub context: String,
}

/// Finds how much of the stack is used. What is left there means nothing.
pub struct StackGauge(Cell<FarPointer>);

impl StackGauge {
    pub fn reach(&self, top: FarPointer) {
        if is_above(self.0.get(), top) {
            self.0.set(top);
        }
    }
}

impl Watcher for StackGauge {
    fn note(&self, ran: &Ran) {
        self.reach(ran.after.stack);
    }
}

/// What a routine has left.
pub struct Outcome {
    state: State,
    memory: [Vec<u8>; MEMORY.len()],
    port_writes: Vec<(u16, u8)>,
    card: Vga,
}

/// What differs, and its value after the original and after Rust.
type Unlike = (String, String, String);

pub fn run_both(session: &Session, pc: &mut Machine, it: &Replacement, frame: Frame) -> Result {
    let gauge = Rc::new(StackGauge(Cell::new(frame.entry.stack)));
    let tally = it.tally.borrow().clone();
    let original = match tally.obstacle {
        Some(reason) if tally.unchecked >= tally.checked + PATIENCE => Err(reason),
        _ => (session.twin.borrow_mut()).run_original(pc, &frame, gauge.clone()),
    };
    let original = match original {
        Ok(outcome) => outcome,
        Err(reason) => {
            it.tally.borrow_mut().unchecked += 1;
            it.tally.borrow_mut().obstacle = Some(reason);
            return Call::make(pc, session, frame, &it.body).map(drop);
        }
    };

    let argument_bytes = (frame.convention.pascal_bytes()).unwrap_or(it.argument_bytes as u16);
    let context = context(pc, &frame, argument_bytes, &session.symbols);
    let earlier_writes = pc.port_log().get_or_insert_default().len();
    let were_held = session.cpu.holds_interrupts.replace(true);
    session.gauges.borrow_mut().push(gauge.clone());
    let given = (session.cpu).watching(gauge.clone(), || Call::make(pc, session, frame, &it.body));
    session.gauges.borrow_mut().pop();
    session.cpu.holds_interrupts.set(were_held);
    let rust = Outcome::of(pc, earlier_writes);
    if !were_held {
        *pc.port_log() = None;
    }

    let mut registers = [given?, it.given.clone(), kept(frame.convention)].concat();
    registers.retain(|register| !it.spoiled.contains(register));
    // A routine may use its arguments as variables.
    let (lowest, end) = (gauge.0.get(), further(frame.arguments(), argument_bytes));
    let used_bytes = u32::from(end.offset.wrapping_sub(lowest.offset));
    let mut rubbish: Vec<_> = it.scratch(&session.symbols).collect();
    rubbish.push(lowest.physical()..lowest.physical() + used_bytes);

    let unlike = (original.unlike_in_registers(&rust, &registers))
        .or_else(|| original.unlike_in_memory(&rust, &rubbish, &session.symbols))
        .or_else(|| original.unlike_in_ports(&rust))
        .or_else(|| unlike_cards(original.card, rust.card));
    it.tally.borrow_mut().checked += 1;
    unlike.map_or(Ok(()), |(what, original, rust)| {
        Err(Box::new(Difference {
            routine: tally.name,
            call: tally.calls,
            what,
            original,
            rust,
            context,
        }))
    })
}

/// The registers that a caller relies on.
fn kept(convention: Convention) -> Vec<Reg> {
    use Reg::*;
    let more: &[Reg] = match convention {
        Convention::NearPascal(_) | Convention::FarPascal(_) => &[],
        Convention::NearC | Convention::FarC => &[Si, Di],
        Convention::Interrupt => &[Ax, Bx, Cx, Dx, Si, Di, Es, Carry, Zero],
    };
    [more, &[Bp, Sp, Ds, Ss, Direction, Interrupt]].concat()
}

fn context(pc: &mut Machine, frame: &Frame, argument_bytes: u16, symbols: &Symbols) -> String {
    use Reg::*;
    let mut words: Vec<_> = (0..SHOWN_ARGUMENT_WORDS.min(argument_bytes / 2))
        .map(|index| load::<i16>(pc, further(frame.arguments(), 2 * index)))
        .collect();
    if frame.convention.pascal_bytes().is_some() {
        words.reverse();
    }
    let arguments = match words[..] {
        [] => String::new(),
        _ => format!("the words {words:?} and "),
    };
    let registers = [Ax, Bx, Cx, Dx, Si, Di, Ds, Es].map(|register| {
        let (name, value) = register.describe(State::of(pc));
        format!("{name}={}", value.trim_end_matches('h'))
    });
    let caller = (symbols.name_before(frame.caller.physical()))
        .unwrap_or_else(|| symbols.address(frame.caller).to_string());
    format!(
        "called from {caller} with {arguments}{}",
        registers.join(" ")
    )
}

/// The first index at which two slices differ, other than those to pass over.
fn first_unlike(a: &[u8], b: &[u8], counts: impl Fn(usize) -> bool) -> Option<usize> {
    const STRETCH: usize = 1024;
    let stretches = a.chunks(STRETCH).zip(b.chunks(STRETCH)).enumerate();
    (stretches.filter(|(_, (a, b))| a != b))
        .flat_map(|(number, (a, _))| number * STRETCH..number * STRETCH + a.len())
        .find(|&index| a[index] != b[index] && counts(index))
}

fn unlike_bytes(what: String, original: u8, rust: u8) -> Option<Unlike> {
    (original != rust).then(|| (what, format!("{original:02X}h"), format!("{rust:02X}h")))
}

impl Outcome {
    /// The port log may begin with the writes of a routine that called this one.
    pub fn of(pc: &mut Machine, earlier_writes: usize) -> Self {
        let log = pc.port_log().iter().flatten().skip(earlier_writes);
        Self {
            port_writes: log.copied().collect(),
            state: State::of(pc).clone(),
            memory: MEMORY.map(|range| {
                let mut bytes = vec![0; range.len()];
                pc.read_memory(range.start, &mut bytes);
                bytes
            }),
            card: pc.vga().clone(),
        }
    }

    fn unlike_in_registers(&self, rust: &Self, registers: &[Reg]) -> Option<Unlike> {
        let register = (registers.iter()).find(|it| it.get(&self.state) != it.get(&rust.state))?;
        let (name, original) = register.describe(&self.state);
        Some((name, original, register.describe(&rust.state).1))
    }

    fn unlike_in_memory(
        &self,
        rust: &Self,
        rubbish: &[Range<u32>],
        symbols: &Symbols,
    ) -> Option<Unlike> {
        let mut parts = MEMORY.into_iter().zip(self.memory.iter().zip(&rust.memory));
        parts.find_map(|(range, (a, b))| {
            let address = |index| range.start + index as u32;
            let counts = |index| !rubbish.iter().any(|it| it.contains(&address(index)));
            let index = first_unlike(a, b, counts)?;
            let place = symbols.describe_byte(address(index), Reg::Ds.get(&self.state));
            unlike_bytes(format!("the byte at {place}"), a[index], b[index])
        })
    }

    fn unlike_in_ports(&self, rust: &Self) -> Option<Unlike> {
        let (a, b) = (&self.port_writes, &rust.port_writes);
        let index = (0..a.len().max(b.len())).find(|&index| a.get(index) != b.get(index))?;
        let [original, rust] = [a, b].map(|writes| match writes.get(index) {
            Some((port, value)) => format!("{value:02X}h to port {port:X}h"),
            None => "missing".to_owned(),
        });
        Some((format!("port write {}", index + 1), original, rust))
    }
}

/// The card is judged by its state, so Rust may reach that in its own way.
fn unlike_cards(mut a: Vga, mut b: Vga) -> Option<Unlike> {
    let mut registers = (Unit::ALL.into_iter()).flat_map(|unit| {
        unit.registers()
            .iter()
            .map(move |it| (unit, it.index, it.name))
    });
    let is_unlike = |&(unit, index, _): &_| a.register(unit, index) != b.register(unit, index);
    if let Some((unit, index, name)) = registers.find(is_unlike) {
        let what = format!("{}::{name}", unit.module_name());
        return unlike_bytes(what, a.register(unit, index), b.register(unit, index));
    }
    if let Some(entry) = (0..256).find(|&entry| a.palette()[entry] != b.palette()[entry]) {
        let [original, rust] = [&a, &b].map(|card| format!("{:?}", card.palette()[entry].0));
        return Some((format!("DAC entry {entry}"), original, rust));
    }
    if let Some(index) = first_unlike(a.memory(), b.memory(), |_| true) {
        return unlike_bytes(video_byte(&a, index), a.memory()[index], b.memory()[index]);
    }
    // Programs rely on the register that was left selected.
    let ports = [
        port::SEQUENCER_INDEX,
        port::GRAPHICS_INDEX,
        port::CRTC_INDEX,
        port::PEL_MASK,
        port::MISC_OUTPUT_READ,
    ];
    ports.into_iter().find_map(|port| {
        unlike_bytes(
            format!("port {port:X}h"),
            a.read_port(port),
            b.read_port(port),
        )
    })
}

fn video_byte(card: &Vga, index: usize) -> String {
    let width = card.screen_size().0.max(1);
    match (0..0x1_0000).find(|&offset| card.is_chained() && vga::chained_index(offset) == index) {
        Some(offset) => format!("the pixel at ({}, {})", offset % width, offset / width),
        None => format!(
            "plane {} at {:04X}h",
            index % vga::PLANES,
            index / vga::PLANES
        ),
    }
}
