//! Instructions as a real 286 ran them, from Daniel Balsom's SingleStepTests.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::time::Duration;

use serde::Deserialize;
use vga_modex::Machine;
use vga_modex::pc::{CONVENTIONAL_BYTES, FarPointer};
use vga_modex_dos::cpu::{Cpu, Register, Segment, State};

const WORDS: [&str; 8] = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"];
const SEGMENTS: [&str; 4] = ["es", "cs", "ss", "ds"];
/// The tests have RAM where a PC has its card and its ROMs, so their segments are moved up by this.
const MOVED: u32 = 0x20_0000;
const VECTOR_TABLE_BYTES: u32 = 0x400;
/// A 386 can set these.
const HIGH_FLAGS: u16 = 0xF000;
const SEGMENT_OVERRUN: u8 = 13;

#[derive(Deserialize)]
struct Case {
    op: String,
    name: String,
    bytes: Vec<u8>,
    initial: Side,
    r#final: Side,
    flags_mask: u16,
    exception: Option<Exception>,
}

#[derive(Deserialize)]
struct Side {
    regs: BTreeMap<String, u16>,
    ram: Vec<(u32, u8)>,
}

#[derive(Deserialize)]
struct Exception {
    number: u8,
    flag_address: u32,
}

impl Case {
    fn load(&self, pc: &mut Machine, offset: u32) {
        for &(address, byte) in &self.initial.ram {
            pc.poke(address + offset, byte);
            if address < VECTOR_TABLE_BYTES {
                pc.poke(address, byte);
            }
        }
        let (registers, state) = (&self.initial.regs, State::of(pc));
        *state = State::default();
        state.jump(FarPointer::new(0, registers["ip"]));
        state.set_flags(registers["flags"] & !HIGH_FLAGS);
        for (name, register) in WORDS.into_iter().zip(Register::ALL) {
            state.set_word(register, registers[name]);
        }
        for (name, segment) in SEGMENTS.into_iter().zip(Segment::ALL) {
            state.set_segment(segment, registers[name]);
            state.set_base(segment, state.base(segment) + offset);
        }
    }

    fn differences(&self, pc: &mut Machine, offset: u32) -> Vec<String> {
        let (state, mask) = (State::of(pc).clone(), self.flags_mask & !HIGH_FLAGS);
        let words = WORDS
            .into_iter()
            .zip(Register::ALL.map(|it| state.word(it)));
        let segments = SEGMENTS
            .into_iter()
            .zip(Segment::ALL.map(|it| state.segment(it)));
        let mut differences = Vec::new();
        for (name, found) in words
            .chain(segments)
            .chain([("ip", state.ip), ("flags", state.flags())])
        {
            let wanted = *self
                .r#final
                .regs
                .get(name)
                .unwrap_or(&self.initial.regs[name]);
            if (found ^ wanted) & if name == "flags" { mask } else { u16::MAX } != 0 {
                differences.push(format!("{name} is {found:04X}, not {wanted:04X}"));
            }
        }
        let memory: BTreeMap<_, _> = self
            .initial
            .ram
            .iter()
            .chain(&self.r#final.ram)
            .copied()
            .collect();
        for (address, wanted) in memory {
            let place = self
                .exception
                .as_ref()
                .map(|it| address.wrapping_sub(it.flag_address) as usize);
            let mask = place
                .and_then(|place| mask.to_le_bytes().get(place).copied())
                .unwrap_or(0xFF);
            let found = pc.peek(address + offset);
            if (found ^ wanted) & mask != 0 {
                differences.push(format!("[{address:X}] is {found:02X}, not {wanted:02X}"));
            }
        }
        differences
    }

    fn is_in_conventional_memory(&self) -> bool {
        let mut places = self.initial.ram.iter().chain(&self.r#final.ram);
        places.all(|&(address, _)| address < CONVENTIONAL_BYTES as u32)
    }

    fn has_repeat(&self) -> bool {
        self.name.starts_with("rep")
    }
}

#[test]
#[ignore = "needs other people's files"]
fn third_party_vectors_of_a_286_pass() {
    let file = File::open(test_support::outside_files("dos/cpu").join("vectors.jsonl.gz")).unwrap();
    let mut pc = Machine::headless();
    let (cpu, power_on) = (Cpu::install(&mut pc), pc.snapshot());
    let (mut failures, mut passes) = (Vec::new(), [0; 2]);
    for line in BufReader::new(flate2::read::GzDecoder::new(file)).lines() {
        let case: Case = serde_json::from_str(&line.unwrap()).unwrap();
        // Our segments have no limit.
        if case
            .exception
            .as_ref()
            .is_some_and(|it| it.number == SEGMENT_OVERRUN && !case.op.starts_with("CD"))
        {
            continue;
        }
        // A 286 has no FS or GS.
        if [",fs", ",gs", " fs,", " gs,"]
            .iter()
            .any(|name| case.name.contains(name))
        {
            continue;
        }
        // Their ports all read FFh, and some of ours have devices.
        let port = match &*case.op {
            "E4" | "E5" => case.bytes.iter().rev().nth(1).map(|&port| port.into()),
            "EC" | "ED" | "6C" | "6D" => Some(case.initial.regs["dx"]),
            _ => None,
        };
        let answers = |pc: &mut Machine, port: u16| {
            [port, port.wrapping_add(1)]
                .iter()
                .any(|&it| pc.inb(it) != Ok(0xFF))
        };
        if port.is_some_and(|port| answers(&mut pc, port)) {
            continue;
        }
        for (passes, offset) in passes.iter_mut().zip([MOVED, 0]) {
            if offset == MOVED {
                case.load(&mut pc, MOVED);
                let (start, mut steps) = (State::of(&mut pc).ip, 0..u16::MAX);
                cpu.step(&mut pc).unwrap();
                while case.has_repeat() && State::of(&mut pc).ip == start && steps.next().is_some()
                {
                    cpu.step(&mut pc).unwrap();
                }
                // Their IP is past a `hlt`, which waits after every instruction but itself.
                let state = State::of(&mut pc);
                state.ip = state.ip.wrapping_add((case.op != "F4").into());
            } else if case.is_in_conventional_memory() {
                // Here it runs as a trace, up to the `hlt`.
                pc.restore(&power_on);
                pc.outb(0x21, 0xFF);
                case.load(&mut pc, 0);
                _ = cpu.run_for(&mut pc, Duration::from_millis(10));
            } else {
                continue;
            }
            match case.differences(&mut pc, offset) {
                differences if differences.is_empty() => *passes += 1,
                differences => failures.push(format!(
                    "{} {}: {}",
                    case.op,
                    case.name,
                    differences.join("; ")
                )),
            }
        }
    }
    assert!(
        failures.is_empty(),
        "{} fail:\n{}",
        failures.len(),
        failures.join("\n")
    );
    println!("{passes:?}");
    assert!(passes[0] > 6_500 && passes[1] > 2_000, "{passes:?}");
}
