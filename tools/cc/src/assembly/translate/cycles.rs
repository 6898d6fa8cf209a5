//! What instructions cost on a 486, from Intel's tables. Where they give a range, this is its middle.

use crate::assembly::x86::Bank;
use crate::assembly::x86::decode::{Instruction, Operand};

/// What a conditional jump costs beyond [`cycles`] when it is taken.
pub const TAKEN: u32 = 2;

/// String instructions count their own, and the machine those of ports and interrupts.
pub fn cycles(instruction: &Instruction, word_size: u32) -> u32 {
    let operands = &instruction.operands;
    let is_memory = |operand: &Operand| matches!(operand, Operand::Memory { .. });
    let (uses_memory, changes_memory) = (
        operands.iter().any(is_memory),
        operands.first().is_some_and(is_memory),
    );
    let is_segment = |operand: &Operand| matches!(operand, Operand::Register(register) if register.bank == Bank::Segment);
    let by_size = |costs: [u32; 3]| match operands.first() {
        Some(Operand::Register(register)) => costs[register.size() as usize / 2],
        Some(Operand::Memory { size, .. }) => costs[*size as usize / 2],
        _ => costs[1],
    };
    let prefixes = u32::from(instruction.segment.is_some())
        + u32::from(instruction.operand_size == 6 - word_size);
    prefixes
        + match instruction.name {
            "mov" | "push" | "pop" if operands.iter().any(is_segment) => 3,
            "mov" | "lea" | "nop" => 1,
            "push" | "pop" if uses_memory => 5,
            "cmp" | "test" if uses_memory => 2,
            "add" | "adc" | "sub" | "sbb" | "and" | "or" | "xor" | "inc" | "dec" | "neg"
            | "not" => 1 + u32::from(uses_memory) + u32::from(changes_memory),
            "shl" | "shr" | "sar" | "rol" | "ror" | "rcl" | "rcr" | "shld" | "shrd" => {
                3 + u32::from(uses_memory)
            }
            "clc" | "stc" | "cmc" | "cld" | "std" | "sahf" | "daa" | "das" | "fabs" => 2,
            "xchg" | "movzx" | "movsx" | "cbw" | "cwd" | "lahf" | "aaa" | "aas" | "bt" | "jmp"
            | "call" => 3 + 2 * u32::from(uses_memory),
            "xlat" | "pushf" | "fld" | "fxch" | "fcom" | "fcomp" | "fcompp" | "ftst" => 4,
            "retn" | "leave" | "cli" | "sti" | "loop" | "loope" | "loopne" | "jcxz" => 5,
            "les" | "lds" | "lss" | "lfs" | "lgs" | "bts" | "btr" | "btc" | "fchs" => 6,
            "fst" | "fstp" => 7,
            "popf" | "popa" | "pusha" | "fadd" | "faddp" | "fsub" | "fsubp" | "fsubr"
            | "fsubrp" => 10,
            "retf" | "iret" | "enter" | "aam" | "aad" | "jmpf" | "fild" | "fmul" | "fmulp" => 15,
            "callf" => 18,
            "mul" | "imul" => by_size([15, 19, 27]),
            "div" => by_size([16, 24, 40]),
            "idiv" => by_size([19, 27, 43]),
            "bsf" | "bsr" | "fiadd" | "fisub" | "fisubr" | "fimul" | "ficom" | "ficomp"
            | "frndint" => 24,
            "fist" | "fistp" | "fscale" => 32,
            "fdiv" | "fdivp" | "fdivr" | "fdivrp" => 73,
            "fidiv" | "fidivr" | "fsqrt" | "fprem" | "fprem1" => 85,
            "fnsave" | "frstor" => 140,
            "fsin" | "fcos" | "fptan" | "f2xm1" => 242,
            "fsincos" | "fpatan" | "fyl2x" | "fyl2xp1" => 300,
            name if name.starts_with(['f', 's']) => 3,
            _ => 1,
        }
}
