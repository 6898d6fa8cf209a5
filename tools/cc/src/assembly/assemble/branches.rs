//! Jumps and calls.

use super::symbols::Symbol;
use super::value::{Type, Value};
use super::{Assembler, Outcome};
use crate::assembly::RUN_THE_EXECUTABLE;
use crate::assembly::object::{Contents, Purpose};
use crate::assembly::x86::{ADDRESS_SIZE_PREFIX, TWO_BYTE_OPCODE, condition_code};

const SHORT_IF: u8 = 0x70;
const NEAR_IF: u8 = 0x80;
const SHORT_JUMP: u8 = 0xEB;
const NEAR_JUMP: u8 = 0xE9;
const FAR_JUMP: u8 = 0xEA;
const NEAR_CALL: u8 = 0xE8;
const FAR_CALL: u8 = 0x9A;

/// What the passes so far know of a jump. Once long it stays so, and so they come to agree.
#[derive(Clone, Copy, Default)]
pub struct Jump {
    offset: i64,
    is_long: bool,
}

/// The opcode of a jump that tests CX, and the size of CX if the mnemonic gives it.
fn counted(name: &str) -> Option<(u8, Option<u32>)> {
    match name {
        "jcxz" => return Some((0xE3, Some(2))),
        "jecxz" => return Some((0xE3, Some(4))),
        _ => {}
    }
    let suffix = name.strip_prefix("loop")?;
    let size = [('w', 2), ('d', 4)]
        .into_iter()
        .find(|&(letter, _)| suffix.contains(letter))
        .map(|(_, size)| size);
    match suffix.trim_matches(['w', 'd']) {
        "ne" | "nz" => Some((0xE0, size)),
        "e" | "z" => Some((0xE1, size)),
        "" => Some((0xE2, size)),
        _ => None,
    }
}

fn condition(name: &str) -> Option<u8> {
    condition_code(name.strip_prefix('j')?)
}

pub fn is_branch(name: &str) -> bool {
    matches!(name, "jmp" | "call") || condition(name).is_some() || counted(name).is_some()
}

impl Assembler<'_> {
    pub fn branch(&mut self, name: &str, operands: &str) -> Outcome {
        if name == "call" && self.block.is_none() && self.extended_call(operands)? {
            return Ok(());
        }
        // TASM lets a label keep its colon here.
        let operands = operands.trim_end_matches(':');
        let ordinal = self.jumps_seen;
        self.jumps_seen += 1;
        let here = self.here()?;
        self.lasting.jumps.resize(
            self.lasting.jumps.len().max(self.jumps_seen),
            Jump::default(),
        );
        let last_offset = std::mem::replace(&mut self.lasting.jumps[ordinal].offset, here.number);
        // A label outranks a C variable of the same name.
        let word = super::text::tokens(operands)
            .last()
            .map_or("", |token| token.text);
        let is_plain = operands == word
            || super::first_word(operands).0.eq_ignore_ascii_case("short")
                && super::first_word(operands).1 == word;
        let target = match self.symbols.find(word) {
            Some(Symbol::Value(value)) if is_plain => Ok(value.clone()),
            _ => self.evaluate(operands),
        };
        // Keeping the room for it makes the next pass's distances about right.
        let target = target.or_else(|error| self.emit_code(&[SHORT_JUMP, 0]).and(Err(error)))?;
        let is_code = matches!(target.ty, None | Some(Type::Near | Type::Far));
        let is_indirect = target.register.is_some()
            || !target.indexing.is_empty()
            || !is_code
            || target.is_bracketed && self.is_ideal
            || target.segment_override.is_some() && (target.is_bracketed || target.base.is_none());
        if is_indirect {
            if !matches!(name, "jmp" | "call") {
                return Err(format!("`{name}` needs a label"));
            }
            let is_far = target.register.is_none()
                && (target.ty == Some(Type::Far) || target.size() > Some(self.word_size()));
            let name = if is_far {
                format!("{name}f")
            } else {
                name.to_owned()
            };
            let ty = target.ty.clone().filter(|ty| ty.size() == Some(6));
            return self.encode(
                &name,
                None,
                &[Value {
                    ty,
                    is_cast: false,
                    ..target
                }],
            );
        }
        if target.base.is_none() {
            return Err(format!(
                "`{name}` to a fixed address cannot be translated; {RUN_THE_EXECUTABLE}"
            ));
        }
        let (is_far, is_local) = (target.ty == Some(Type::Far), target.base == here.base);
        if name == "call" {
            // Within a segment, assemblers make a far call a byte shorter so.
            if is_far && is_local {
                self.generate("push cs")?;
            }
            return self.transfer(
                if is_far && !is_local {
                    FAR_CALL
                } else {
                    NEAR_CALL
                },
                &target,
            );
        }
        // A label that this pass has not come to is measured from where the jump was in the last.
        let is_ahead = super::text::tokens(operands).any(|token| {
            token.is("@f")
                || self.symbols.find(token.text).is_some()
                    && self.symbols.find(token.text) != self.symbols.defined(token.text)
        });
        let mut short = match (condition(name), counted(name)) {
            (Some(code), _) => vec![SHORT_IF + code],
            (_, Some((opcode, Some(size)))) if size != self.word_size() => {
                vec![ADDRESS_SIZE_PREFIX, opcode]
            }
            (_, Some((opcode, _))) => vec![opcode],
            _ => vec![SHORT_JUMP],
        };
        let length = short.len() as i64 + 1;
        let distance = target
            .number
            .wrapping_sub(if is_ahead { last_offset } else { here.number } + length);
        let jump = &mut self.lasting.jumps[ordinal];
        // The first pass may take another procedure's label for one that is still to come.
        jump.is_long |=
            is_local && i8::try_from(distance).is_err() && !self.symbols.is_first_pass();
        if is_local && !jump.is_long {
            short.push(distance as u8);
            return self.emit_code(&short);
        }
        let opcode = if is_far && !is_local {
            FAR_JUMP
        } else {
            NEAR_JUMP
        };
        let skip = 1 + self.pointer_size(opcode == FAR_JUMP) as u8;
        match condition(name) {
            Some(code) if self.processor >= 3 && opcode == NEAR_JUMP => {
                return self.near(&[TWO_BYTE_OPCODE, NEAR_IF + code], &target);
            }
            Some(code) => self.emit_code(&[SHORT_IF + (code ^ 1), skip])?,
            None if name != "jmp" => {
                short.push(2);
                self.emit_code(&short)?;
                self.emit_code(&[SHORT_JUMP, skip])?;
            }
            None => {}
        }
        self.transfer(opcode, &target)
    }

    fn transfer(&mut self, opcode: u8, target: &Value) -> Outcome {
        if matches!(opcode, NEAR_JUMP | NEAR_CALL) {
            return self.near(&[opcode], target);
        }
        let size = self.word_size();
        let mut bytes = vec![0; size as usize + 3];
        bytes[0] = opcode;
        let segment = self.fixup(
            &Value {
                number: 0,
                ..target.clone()
            },
            1 + size,
            2,
            Purpose::Segment,
        );
        let fixups = self
            .fixup(target, 1, size, Purpose::FarBranch)
            .into_iter()
            .chain(segment)
            .collect();
        self.emit(&Contents { bytes, fixups }, true)
    }

    fn near(&mut self, opcode: &[u8], target: &Value) -> Outcome {
        let size = self.word_size();
        let mut bytes = opcode.to_vec();
        bytes.resize(opcode.len() + size as usize, 0);
        let fixups =
            Vec::from_iter(self.fixup(target, opcode.len() as u32, size, Purpose::NearBranch));
        self.emit(&Contents { bytes, fixups }, true)
    }
}
