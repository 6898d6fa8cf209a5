//! Counting what each routine does. A routine is whatever a call or an interrupt leads to.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use vga_modex::pc::{CONVENTIONAL_BYTES, FarPointer};

use super::Address;
use super::call::is_above;
use super::session::Session;
use crate::cpu::watch::{Position, Ran, Transfer, Watcher};

/// A program may call without ever returning.
const MAX_DEPTH: usize = 256;
const VIDEO: u8 = 0x10;

/// A routine that ran. The BIOS's and DOS's time counts as their caller's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profiled {
    /// Where it begins.
    pub address: Address,
    /// Its name, or how far it is after one, or nothing.
    pub name: String,
    /// Whether Rust ran in its place, whose writes are not counted.
    pub is_replaced: bool,
    /// How often it was entered.
    pub calls: u64,
    /// The machine's time in its own instructions.
    pub own_time: Duration,
    /// The same with what it called.
    pub whole_time: Duration,
    /// The bytes that it wrote to video memory.
    pub screen_bytes: u64,
    /// Its `out` instructions.
    pub port_writes: u64,
    /// Its calls of the video BIOS.
    pub bios_calls: u64,
}

#[derive(Default)]
struct Counts {
    entry: FarPointer,
    calls: u64,
    own_ns: u64,
    whole_ns: u64,
    screen_bytes: u64,
    port_writes: u64,
    bios_calls: u64,
    /// How many of its calls have not returned, and when the first of them began.
    active: usize,
    since_ns: u64,
}

#[derive(Default)]
pub struct Profile(RefCell<Record>);

#[derive(Default)]
struct Record {
    routines: Vec<Counts>,
    /// Places in `routines`, by physical address.
    indices: BTreeMap<u32, usize>,
    /// The routines that are running, each with its stack pointer at entry. The first is the program.
    running: Vec<(usize, FarPointer)>,
    last: Position,
    now_ns: u64,
}

impl Record {
    fn enter(&mut self, at: Position) {
        let is_system = at.code.physical() >= CONVENTIONAL_BYTES as u32;
        if is_system && !self.running.is_empty() {
            return;
        }
        if self.running.len() == MAX_DEPTH {
            self.leave_to(MAX_DEPTH - 1);
        }
        let index = *(self.indices.entry(at.code.physical())).or_insert(self.routines.len());
        if index == self.routines.len() {
            self.routines.push(Counts::default());
        }
        let counts = &mut self.routines[index];
        if counts.active == 0 {
            (counts.entry, counts.since_ns) = (at.code, self.now_ns);
        }
        counts.active += 1;
        counts.calls += 1;
        self.running.push((index, at.stack));
    }

    fn leave_to(&mut self, depth: usize) {
        for (index, _) in self.running.drain(depth..) {
            let counts = &mut self.routines[index];
            counts.active -= 1;
            if counts.active == 0 {
                counts.whole_ns += self.now_ns - counts.since_ns;
            }
        }
    }

    /// Leaves the routines whose return addresses are no longer on the stack.
    fn unwind(&mut self, stack: FarPointer) {
        while let Some(depth) = (self.running.iter()).rposition(|it| it.1.segment == stack.segment)
            && depth > 0
            && is_above(stack, self.running[depth].1)
        {
            self.leave_to(depth);
        }
    }

    /// Credits the running routine with the time up to a moment.
    fn spend(&mut self, until_ns: u64) -> Option<&mut Counts> {
        let spent_ns = until_ns.saturating_sub(self.now_ns);
        self.now_ns += spent_ns;
        let counts = &mut self.routines[self.running.last()?.0];
        counts.own_ns += spent_ns;
        Some(counts)
    }
}

impl Watcher for Profile {
    fn note(&self, ran: &Ran) {
        let record = &mut *self.0.borrow_mut();
        // No instruction led here: it is a hardware interrupt, or Rust has called or returned.
        if ran.before != record.last {
            record.spend(ran.now_ns);
            if record.running.is_empty() || is_above(record.last.stack, ran.before.stack) {
                record.enter(ran.before);
            } else {
                record.unwind(ran.before.stack);
            }
        }
        record.last = ran.after;
        if let Some(counts) = record.spend(ran.now_ns) {
            counts.screen_bytes += u64::from(ran.card_bytes);
            counts.port_writes += u64::from(ran.port_writes);
            counts.bios_calls += u64::from(ran.transfer == Some(Transfer::Interrupt(VIDEO)));
        }
        match ran.transfer {
            Some(Transfer::Call | Transfer::Interrupt(_)) => record.enter(ran.after),
            Some(Transfer::Return) => record.unwind(ran.after.stack),
            None => {}
        }
    }
}

impl Profile {
    /// The busiest come first.
    pub fn rows(&self, session: &Session) -> Vec<Profiled> {
        let mut record = self.0.take();
        record.leave_to(0);
        let row = |counts: &Counts| {
            let physical = counts.entry.physical();
            let replacement = session.replacements.get(&physical);
            Profiled {
                address: session.symbols.address(counts.entry),
                name: session.symbols.name_before(physical).unwrap_or_default(),
                is_replaced: replacement.is_some(),
                calls: replacement.map_or(counts.calls, |it| it.tally.borrow().calls),
                own_time: Duration::from_nanos(counts.own_ns),
                whole_time: Duration::from_nanos(counts.whole_ns),
                screen_bytes: counts.screen_bytes,
                port_writes: counts.port_writes,
                bios_calls: counts.bios_calls,
            }
        };
        let mut rows: Vec<_> = record.routines.iter().map(row).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.own_time));
        rows
    }
}
