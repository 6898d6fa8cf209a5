//! A step: a decoded instruction, with the function that runs it and then calls the next step.
//!
//! Those calls are the last thing that each function does, so an optimised build makes jumps of them.

use vga_modex::pc::CONVENTIONAL_BYTES;

use super::engine::{Engine, Flow};
use super::instruction::Instruction;
use super::state::Segment;

/// Why steps have stopped calling one another. CS:IP is right in each case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// For a reason that depends on what has been decoded, and so must not end the burst.
    Resume,
    /// After a jump, with no fuel left.
    Jumped,
    /// Before an instruction that is no longer what was decoded.
    Stale,
    Yield,
}

/// The steps of every trace, end to end.
pub type Steps = Vec<Step>;
/// Takes all the steps, and those from the one to run onwards.
pub type Run = fn(&mut Engine, &Steps, &[Step]) -> Exit;

#[derive(Clone, Copy)]
pub struct Step {
    pub run: Run,
    pub it: Instruction,
    /// What the trace has taken once this step is done.
    pub elapsed_ns: u16,
}

/// The most bytes that [`check`] compares.
pub const CHECKED_BYTES: usize = 8;

impl Step {
    /// The step that addresses with no trace lead to.
    pub const MISSING: Self = Self {
        run: |_, _, _| Exit::Resume,
        it: Instruction::nothing(0),
        elapsed_ns: 0,
    };

    /// Goes on to the trace at an address, with no jump in the program.
    pub fn link(address: u16, elapsed_ns: u16) -> Self {
        Self {
            run: link,
            it: Instruction::nothing(address),
            elapsed_ns,
        }
    }

    /// Lets the next step run only if its instruction, at that address, still has these bytes.
    pub fn check(address: u16, bytes: &[u8], elapsed_ns: u16) -> Self {
        let value = bytes
            .iter()
            .rev()
            .fold(0, |value, &byte| value << 8 | u64::from(byte));
        let (displacement, immediate) = (value as u32, (value >> 32) as u32);
        let it = Instruction {
            displacement,
            immediate,
            length: bytes.len() as u8,
            ..Instruction::nothing(address)
        };
        Self {
            run: if bytes.len() <= CHECKED_BYTES {
                check
            } else {
                stale
            },
            it,
            elapsed_ns,
        }
    }
}

/// Pays for the trace up to `step`, and goes to an offset in CS.
#[inline(always)]
pub fn jump(cpu: &mut Engine, all: &Steps, step: &Step, ip: u16) -> Exit {
    leave(cpu, all, step, ip, Exit::Jumped)
}

#[inline(always)]
fn leave(cpu: &mut Engine, all: &Steps, step: &Step, ip: u16, when_empty: Exit) -> Exit {
    cpu.state.ip = ip;
    cpu.fuel -= i64::from(step.elapsed_ns);
    if cpu.fuel <= 0 {
        return when_empty;
    }
    let entry = cpu.map.entries.get(cpu.state.code_address());
    match entry.and_then(|&entry| all.get(entry as usize..)) {
        Some(steps @ [first, ..]) => (first.run)(cpu, all, steps),
        _ => Exit::Resume,
    }
}

fn link(cpu: &mut Engine, all: &Steps, steps: &[Step]) -> Exit {
    let [step, ..] = steps else {
        return Exit::Resume;
    };
    leave(cpu, all, step, cpu.ip_at(step.it.end), Exit::Resume)
}

/// A link to a trap that follows a load of SS. The burst ends there, but no interrupt may come.
pub fn shielded_link(cpu: &mut Engine, _: &Steps, steps: &[Step]) -> Exit {
    let [step, ..] = steps else {
        return Exit::Resume;
    };
    (cpu.state.ip, cpu.state.is_shielded) = (cpu.ip_at(step.it.end), true);
    cpu.fuel -= i64::from(step.elapsed_ns);
    Exit::Yield
}

fn check(cpu: &mut Engine, all: &Steps, steps: &[Step]) -> Exit {
    let [Step { it, .. }, next, ..] = steps else {
        return Exit::Resume;
    };
    let address = cpu.physical(Segment::Cs, cpu.ip_at(it.end).into()) as usize;
    if address <= CONVENTIONAL_BYTES - CHECKED_BYTES
        && let Some(&bytes) = cpu.ram[address..].first_chunk()
    {
        let expected = u64::from(it.immediate) << 32 | u64::from(it.displacement);
        let unused_bits = 64u32.wrapping_sub(8 * u32::from(it.length));
        if (u64::from_le_bytes(bytes) ^ expected).wrapping_shl(unused_bits) == 0 {
            return (next.run)(cpu, all, &steps[1..]);
        }
    }
    stale(cpu, all, steps)
}

#[inline(never)]
fn stale(cpu: &mut Engine, all: &Steps, steps: &[Step]) -> Exit {
    let [step, ..] = steps else {
        return Exit::Resume;
    };
    cpu.state.ip = cpu.ip_at(step.it.end);
    cpu.fuel -= i64::from(step.elapsed_ns);
    cpu.stale_step = all.len() - steps.len();
    Exit::Stale
}

/// Runs any instruction, by the general path.
#[inline(never)]
pub fn general(cpu: &mut Engine, all: &Steps, steps: &[Step]) -> Exit {
    let [step, next, ..] = steps else {
        return Exit::Resume;
    };
    cpu.unpaid_ns = step.elapsed_ns.into();
    let flow = cpu.execute(&step.it);
    cpu.unpaid_ns = 0;
    let has_patched_code = std::mem::take(&mut cpu.has_patched_code);
    match flow {
        Flow::Next if !has_patched_code => (next.run)(cpu, all, &steps[1..]),
        Flow::Jump => jump(cpu, all, step, cpu.state.ip),
        _ => {
            cpu.fuel -= i64::from(step.elapsed_ns);
            if flow == Flow::Yield {
                Exit::Yield
            } else {
                Exit::Resume
            }
        }
    }
}
