//! Seeded programs that are mangled, or that call every service with any registers.

use std::error::Error;
use std::time::Duration;

use fastrand::Rng;
use test_support::fuzz_rounds;
use vga_modex::pc::{Host, Speed};
use vga_modex::{Closed, Machine};
use vga_modex_dos::kernel::Drive;
use vga_modex_dos::program::Program;

const PATIENCE: Duration = Duration::from_millis(100);
const HEADER_BYTES: usize = 48;

/// Closes the window, which is all that ends a wait for a key or a handler that never returns.
pub struct Impatient;

impl Host for Impatient {
    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        if pc.now() < PATIENCE {
            Ok(())
        } else {
            Err(Closed.into())
        }
    }
}

/// Says whether the file could be loaded.
fn run(seed: u64, file: &[u8]) -> bool {
    // A failing test shows this.
    println!("seed {seed}");
    let (folder, mut pc) = (tempfile::tempdir().unwrap(), Machine::new(Impatient));
    pc.set_speed(Speed::Isa386);
    pc.set_inspected(seed.is_multiple_of(8));
    let surroundings = (Drive::new(folder.path()).unwrap(), ());
    let Ok(program) = Program::load(&mut pc, surroundings, ("TEST.EXE", file), &[""; 0]) else {
        return false;
    };
    program.cpu.run(&mut pc);
    true
}

fn any_word(rng: &mut Rng) -> [u8; 2] {
    let edges = [0, 1, 5, 0x80, 0x7FFF, 0x8000, 0x9FFF, 0xA000, 0xFFFF];
    let edge = edges[rng.usize(..edges.len())];
    [edge, rng.u16(..) >> rng.u32(..16)][rng.usize(..2)].to_le_bytes()
}

/// Code that loads the registers, and then calls a service or writes to a device, many times over.
fn wild_calls(rng: &mut Rng) -> Vec<u8> {
    const SERVICES: [(u8, u8); 12] = [
        (0x10, 0x1D),
        (0x10, 0x13),
        (0x13, 0x20),
        (0x15, 0xC4),
        (0x16, 0x13),
        (0x1A, 0x08),
        (0x21, 0x6D),
        (0x21, 0x6D),
        (0x21, 0x6D),
        (0x2F, 0x4B),
        (0x33, 0x01),
        (0x67, 0x5E),
    ];
    const DEVICES: [u16; 9] = [0, 0x20, 0x40, 0x60, 0x70, 0x220, 0x380, 0x3C0, 0x3D0];
    let mut code = Vec::new();
    for _ in 0..30 {
        // mov ax; mov ds, ax, and the same for ES
        for segment in [0xD8, 0xC0] {
            code.extend([&[0xB8][..], &any_word(rng), &[0x8E, segment]].concat());
        }
        // mov ax, cx, dx, bx, bp, si and di
        for opcode in [0xB8, 0xB9, 0xBA, 0xBB, 0xBD, 0xBE, 0xBF] {
            code.extend([&[opcode][..], &any_word(rng)].concat());
        }
        if rng.bool() {
            let (number, functions) = SERVICES[rng.usize(..SERVICES.len())];
            code.extend([0xB4, rng.u8(..functions), 0xCD, number]); // mov ah; int
        } else {
            let [low, high] = (DEVICES[rng.usize(..DEVICES.len())] + rng.u16(..16)).to_le_bytes();
            code.extend([0xBA, low, high, 0xEF, 0xEC]); // mov dx; out dx, ax; in al, dx
        }
    }
    code
}

#[test]
fn any_call_of_a_service_or_a_device_does_no_harm() {
    for seed in 0..fuzz_rounds(100) {
        assert!(run(seed, &wild_calls(&mut Rng::with_seed(seed))));
    }
}

#[test]
fn a_mangled_executable_is_refused_or_does_no_harm() {
    let (rounds, mut loaded) = (fuzz_rounds(100), 0);
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed);
        // Four pages, with two relocations at 1Ch and a stack after the code.
        let header = [0x5A4D, 0, 4, 2, 3, 0x40, 0xFFFF, 0x80, 0x400, 0, 0, 0, 0x1C];
        let mut file = header.map(u16::to_le_bytes).concat();
        file.resize(HEADER_BYTES, 0);
        file.extend(wild_calls(&mut rng));
        for _ in 0..rng.usize(1..4) {
            let place = 2 * rng.usize(1..HEADER_BYTES / 2);
            file[place..][..2].copy_from_slice(&any_word(&mut rng));
        }
        for _ in 0..rng.usize(..20) {
            let place = rng.usize(HEADER_BYTES..file.len());
            file[place] = rng.u8(..);
        }
        file.truncate(rng.usize(..4 * file.len()));
        loaded += u64::from(run(seed, &file));
    }
    assert!((rounds / 2..rounds).contains(&loaded), "{loaded}");
}
