//! Seeded random code.

use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;
use test_support::fuzz_rounds;
use vga_modex::Machine;
use vga_modex::pc::CONVENTIONAL_BYTES;
use vga_modex_dos::cpu::{Cpu, Register, Segment, State, Stop};

use crate::damage::Impatient;
use crate::{CODE, at, boot, boot_on};

fn scramble(pc: &mut Machine, rng: &mut Rng, code: &[u8]) {
    pc.write_memory(at(0).physical(), code);
    let state = State::of(pc);
    for register in Register::ALL {
        state.set_double_word(register, rng.u32(..) >> rng.u32(..32));
    }
    for segment in [Segment::Es, Segment::Ss, Segment::Ds, Segment::Fs] {
        state.set_segment(
            segment,
            [CODE, CODE, 0x9FF0, 0xB800, 0xE000, 0xFFFF][rng.usize(..6)],
        );
    }
}

#[test]
fn any_bytes_do_no_harm_and_let_time_pass() {
    for seed in 0..fuzz_rounds(200) {
        let (mut pc, cpu) = boot_on(Machine::new(Impatient), &[]);
        let (mut rng, mut code) = (Rng::with_seed(seed), [0; 2048]);
        rng.fill(&mut code);
        scramble(&mut pc, &mut rng, &code);
        for _ in 0..10 {
            let before = pc.now();
            match cpu.run_for(&mut pc, Duration::from_micros(100)) {
                Ok(()) => assert!(pc.now() > before),
                Err(_) => State::of(&mut pc).jump(at(rng.u16(..2048))),
            }
        }
    }
}

/// Ports, interrupts, `popf`, `rep` and far jumps, which depend on the moment or lead far away.
fn is_unruly(byte: u8) -> bool {
    matches!(byte, 0x6C..=0x6F | 0x9A | 0x9D | 0xC2 | 0xC3 | 0xCA..=0xCF | 0xE4..=0xEF | 0xF1..=0xF4 | 0xFB)
}

/// Whether the code has written such a byte where the next instruction may be.
fn has_turned_unruly(pc: &mut Machine) -> bool {
    let (place, mut bytes) = (State::of(pc).code(), [0; 8]);
    pc.read_memory(place.physical(), &mut bytes);
    bytes.into_iter().any(is_unruly)
}

fn outcome(pc: &mut Machine) -> (Duration, State, Vec<u8>) {
    let (now, mut memory) = (pc.now(), vec![0; CONVENTIONAL_BYTES]);
    pc.read_memory(0, &mut memory);
    (now, State::of(pc).clone(), memory)
}

#[test]
fn decoded_traces_do_what_single_steps_do() {
    let (mut pc, cpu) = boot(&[]);
    State::of(&mut pc).set_flags(0);
    let (blank, mut compared) = (pc.snapshot(), 0);
    let rounds = fuzz_rounds(1000);
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed);
        let bytes = std::iter::repeat_with(|| if rng.u8(..8) == 0 { 0x66 } else { rng.u8(..) });
        let code: Vec<_> = bytes.filter(|&byte| !is_unruly(byte)).take(1024).collect();
        pc.restore(&blank);
        scramble(&mut pc, &mut rng, &code);
        let start = pc.snapshot();

        // Finds how far it gets, and the last step that reaches a new address.
        let mut places = vec![at(0)];
        while places.len() < 100 && !has_turned_unruly(&mut pc) && cpu.step(&mut pc).is_ok() {
            match State::of(&mut pc).code() {
                place if place.segment == CODE && usize::from(place.offset) < code.len() => {
                    places.push(place)
                }
                _ => break,
            }
        }
        let steps = (0..places.len())
            .rfind(|&step| !places[..step].contains(&places[step]))
            .unwrap();
        pc.restore(&start);
        (0..steps).for_each(|_| cpu.step(&mut pc).unwrap());
        let stepped = outcome(&mut pc);

        pc.restore(&start);
        cpu.set_trap(
            places[steps],
            Some(Rc::new(|cpu: &Cpu, _: &mut Machine| {
                cpu.stop(Stop::Ended(0))
            })),
        );
        assert_eq!(
            cpu.run_for(&mut pc, Duration::from_millis(1)),
            Err(Stop::Ended(0)),
            "seed {seed}"
        );
        cpu.set_trap(places[steps], None);
        let traced = outcome(&mut pc);
        assert_eq!((traced.0, traced.1), (stepped.0, stepped.1), "seed {seed}");
        let differing = (0..CONVENTIONAL_BYTES).find(|&at| traced.2[at] != stepped.2[at]);
        assert_eq!(differing, None, "seed {seed}");
        compared += steps as u64;
    }
    assert!(compared > 10 * rounds, "{compared}");
}
