//! A second machine with the same program, which nobody sees or hears and which changes no file.
//!
//! It first rehearses the program's start. Whatever the packer, unpacking is only computing, so it
//! is over by the time that the program turns to the screen, the keyboard or its files. That shows
//! the true code. Later the twin runs the originals of the routines that are checked.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use vga_modex::Machine;
use vga_modex::pc::{CONVENTIONAL_BYTES, FarPointer, Registers, Speed};

use super::Result;
use super::call::Frame;
use super::check::{Outcome, StackGauge};
use super::session::pause_at;
use super::value::load;
use crate::cpu::{Cpu, State, Stop};
use crate::program::Program;

const LONGEST_UNPACKING: Duration = Duration::from_secs(5);
/// Interrupts wait during a check, so a routine that waits for one never returns.
const LONGEST_CHECK: Duration = Duration::from_millis(250);

const VIDEO: u8 = 0x10;
const KEYBOARD: u8 = 0x16;
const DOS: u8 = 0x21;
const VECTOR_TABLE_BYTES: usize = 0x400;
/// The head and the tail of the BIOS's keystrokes.
const KEY_QUEUE: FarPointer = FarPointer::new(0x40, 0x1A);
const FIRST_FILE_HANDLE: u16 = 5;

/// Says why the twin must not make a call to an interrupt's service.
type Objection = fn(&mut Machine, u8, Registers) -> Option<&'static str>;

/// The version and the vectors.
fn is_in_snapshots(dos_function: u8) -> bool {
    matches!(dos_function, 0x25 | 0x30 | 0x35)
}

/// A packer may also print a line, take memory, and read the rest of its file.
fn objection_to_unpacking(_: &mut Machine, number: u8, r: Registers) -> Option<&'static str> {
    let [al, ah] = r.ax.to_le_bytes();
    let is_allowed = match (number, ah) {
        (VIDEO, 1..) | (DOS, 0x02 | 0x09 | 0x3E | 0x42 | 0x48..=0x4A | 0x51 | 0x62) => true,
        (DOS, 0x3D) => al & 3 == 0,
        (DOS, 0x3F) => r.bx >= FIRST_FILE_HANDLE,
        _ => number == DOS && is_in_snapshots(ah),
    };
    (!is_allowed).then_some("it has started")
}

fn objection_to_checking(pc: &mut Machine, number: u8, r: Registers) -> Option<&'static str> {
    let [_, ah] = r.ax.to_le_bytes();
    let [head, tail]: [u16; 2] = load(pc, KEY_QUEUE);
    match (number, ah) {
        (DOS, _) if !is_in_snapshots(ah) => Some("it calls DOS"),
        (KEYBOARD, 0x00 | 0x10) if head == tail => Some("it waits for a key"),
        _ => None,
    }
}

pub struct Twin {
    pub pc: Machine,
    cpu: Rc<Cpu>,
    /// The entries of the services that are guarded.
    services: [(u8, FarPointer); 3],
    objection: Rc<Cell<Option<&'static str>>>,
    /// Conventional memory and the time, as the rehearsal ended.
    unpacked: Vec<u8>,
    started: Duration,
}

impl Twin {
    pub fn rehearse(path: &Path, arguments: &[String], speed: Speed) -> Result<Self> {
        let mut pc = Machine::headless();
        pc.set_speed(speed);
        let cpu = Program::open(&mut pc, path, arguments, ())?.cpu;
        let services = [VIDEO, KEYBOARD, DOS].map(|number| {
            (
                number,
                load(&mut pc, FarPointer::new(0, 4 * u16::from(number))),
            )
        });
        let mut twin = Self {
            pc,
            cpu,
            services,
            objection: Rc::default(),
            unpacked: vec![0; CONVENTIONAL_BYTES],
            started: Duration::ZERO,
        };
        twin.guard(objection_to_unpacking);
        // However it stops, the real run will say so.
        let _ = twin.cpu.run_for(&mut twin.pc, LONGEST_UNPACKING);
        twin.pc.read_memory(0, &mut twin.unpacked);
        twin.started = twin.pc.now();
        twin.guard(objection_to_checking);
        twin.cpu.holds_interrupts.set(true);
        Ok(twin)
    }

    fn guard(&self, object: Objection) {
        for (number, entry) in self.services {
            let objection = self.objection.clone();
            let trap = move |cpu: &Cpu, pc: &mut Machine| {
                let registers = State::of(pc).registers();
                if let Some(reason) = object(pc, number, registers) {
                    objection.set(Some(reason));
                    cpu.stop(Stop::Closed);
                }
            };
            self.cpu.set_trap(entry, Some(Rc::new(trap)));
        }
    }

    /// Whether the code at a place in the real machine is a packer's, which the program's will
    /// overwrite. A routine may patch a few bytes of itself.
    pub fn is_yet_to_be_unpacked(&self, pc: &mut Machine, place: FarPointer) -> bool {
        let later = self.unpacked.iter().skip(place.physical() as usize);
        let present: [u8; 8] = load(pc, place);
        let changes = present.iter().zip(later).filter(|(a, b)| a != b).count();
        pc.now() < self.started && changes > present.len() / 2
    }

    /// Runs the routine that the real machine has just entered, or says why that cannot be done.
    pub fn run_original(
        &mut self,
        real: &mut Machine,
        frame: &Frame,
        gauge: Rc<StackGauge>,
    ) -> std::result::Result<Outcome, &'static str> {
        let (pc, cpu) = (&mut self.pc, &self.cpu);
        pc.set_speed(real.speed());
        pc.restore(&real.snapshot());
        // A snapshot leaves some vectors as they were.
        let mut vectors = [0; VECTOR_TABLE_BYTES];
        real.read_memory(0, &mut vectors);
        pc.write_memory(0, &vectors);

        *pc.port_log() = Some(Vec::new());
        self.objection.set(None);
        pause_at(cpu, frame.caller);
        let end = pc.now() + LONGEST_CHECK;
        let is_over = |pc: &mut Machine| frame.has_returned(State::of(pc)) || pc.now() >= end;
        if cpu.watching(gauge, || cpu.run_until(pc, is_over)).is_err() {
            // This takes the reason from the CPU, which can then run again.
            let _ = cpu.run_for(pc, Duration::ZERO);
            return Err(self.objection.get().unwrap_or("it ends the program"));
        }
        if !frame.has_returned(State::of(pc)) {
            return Err("it waits for an interrupt, or takes over a quarter of a second");
        }
        Ok(Outcome::of(pc, 0))
    }
}
