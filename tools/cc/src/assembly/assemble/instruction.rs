//! Instructions other than direct jumps and calls.

use super::text::{self, first_word};
use super::value::{Type, Value};
use super::{Assembler, Outcome};
use crate::assembly::object::{Contents, Purpose, Reach};
use crate::assembly::x86::encode::{Argument, Number, Request};
use crate::assembly::x86::{self, Bank, DS, Register, SEGMENT_PREFIXES};

const STRINGS: [&str; 7] = ["movs", "cmps", "stos", "lods", "scas", "ins", "outs"];
/// Those that leave their first operand as it was. The x87's stores all start with `fst`, `fist` or `fns`.
const READERS: [&str; 14] = [
    "cmp", "test", "push", "bt", "mul", "imul", "div", "idiv", "jmp", "jmpf", "call", "callf",
    "bound", "lea",
];
/// Those that need protected mode's tables or a later processor, or are too rare to have been done.
const UNSUPPORTED: &str = "arpl clts lar lsl lgdt lidt lldt lmsw ltr sgdt sidt sldt str verr verw invd invlpg wbinvd \
    cpuid rdtsc rdmsr wrmsr cmpxchg cmpxchg8b xadd esc fbld fbstp fldenv fstenv fnstenv";

const SPECIAL_REGISTERS: &str = "cr2 cr3 cr4 dr0 dr1 dr2 dr3 dr6 dr7 tr3 tr4 tr5 tr6 tr7";
const UNDEFINED_OPCODE: [u8; 2] = [x86::TWO_BYTE_OPCODE, 0x0B];

/// The table's name for a mnemonic, and the operand size that the mnemonic implies.
fn canonical(name: &str) -> (&str, Option<u32>) {
    for (letter, size) in [('b', 1), ('w', 2), ('d', 4)] {
        let stem = name.strip_suffix(letter).unwrap_or_default();
        if STRINGS.contains(&stem)
            || size > 1 && ["push", "pusha", "popa", "pushf", "popf", "iret"].contains(&stem)
        {
            return (stem, Some(size));
        }
    }
    match name {
        "cbw" | "cwd" => (name, Some(2)),
        "cwde" => ("cbw", Some(4)),
        "cdq" => ("cwd", Some(4)),
        "sal" => ("shl", None),
        "xlatb" => ("xlat", None),
        "fwait" => ("wait", None),
        "fstsw" => ("fnstsw", None),
        "fstcw" => ("fnstcw", None),
        "fclex" => ("fnclex", None),
        "finit" => ("fninit", None),
        "fsave" => ("fnsave", None),
        "feni" | "fneni" | "fdisi" | "fndisi" | "fsetpm" => ("fnop", None),
        _ => (name, None),
    }
}

fn prefix(name: &str) -> Option<u8> {
    Some(match name {
        "rep" | "repe" | "repz" => x86::REPEAT_PREFIX,
        "repne" | "repnz" => x86::REPEAT_UNEQUAL_PREFIX,
        "lock" => x86::LOCK_PREFIX,
        _ => {
            let register = Register::named(name.trim_start_matches("seg"))
                .filter(|register| register.bank == Bank::Segment)?;
            SEGMENT_PREFIXES[usize::from(register.number)]
        }
    })
}

impl Assembler<'_> {
    /// Assembles `word`, which is in lower case, if it is a mnemonic.
    pub fn instruction(&mut self, word: &str, operands: &str) -> Outcome<bool> {
        let (name, size) = canonical(word);
        if let ("mov", [to, from]) = (name, &text::operands(operands)[..]) {
            match [to, from].map(|operand| {
                operand.eq_ignore_ascii_case("cr0") && self.evaluate(operand).is_err()
            }) {
                [true, _] => return self.instruction("mov_to_cr0", from),
                [_, true] => return self.instruction("mov_from_cr0", to),
                _ => {}
            }
        }
        let is_special = |token: text::Token| {
            SPECIAL_REGISTERS
                .split(' ')
                .any(|register| token.is(register))
                && self.evaluate(token.text).is_err()
        };
        let is_unsupported = UNSUPPORTED.split(' ').any(|known| known == name)
            && (self.data_type(first_word(operands).0).is_none() || operands.contains('['));
        if is_unsupported || name == "mov" && text::tokens(operands).any(is_special) {
            // Tests for the processor step around these, so only running into one stops the program.
            self.finish_prologue()?;
            return self.emit_code(&UNDEFINED_OPCODE).map(|()| true);
        }
        let is_branch = super::branches::is_branch(name);
        if !x86::is_mnemonic(name) && !is_branch && prefix(name).is_none() && name != "ret" {
            return Ok(false);
        }
        self.finish_prologue()?;
        if self.word_size() != self.dialect.word_size() {
            let (own, program) = (8 * self.word_size(), 8 * self.dialect.word_size());
            return Err(format!("this is {own}-bit code in a {program}-bit program"));
        }
        if let Some(prefix) = prefix(name) {
            self.emit_code(&[prefix])?;
            self.nested(|assembler| assembler.generate(operands.trim_start_matches(':')))?;
        } else if name == "ret" {
            self.leave_procedure(operands)?;
        } else if is_branch {
            self.branch(name, operands)?;
        } else if matches!(name, "push" | "pop" | "inc" | "dec") {
            // TASM takes several operands, with spaces between.
            let mut rest = operands;
            loop {
                let (value, after) = self.evaluate_first(rest)?;
                self.with_values(name, size, vec![value])?;
                rest = after.trim_start_matches(',');
                if rest.is_empty() {
                    break;
                }
            }
        } else {
            let values = text::operands(operands)
                .into_iter()
                .map(|operand| self.evaluate(operand));
            self.with_values(name, size, values.collect::<Outcome<_>>()?)?;
        }
        Ok(true)
    }

    /// Spells out the operands that a short way of writing leaves implied.
    fn with_values(
        &mut self,
        name: &str,
        mut size: Option<u32>,
        mut values: Vec<Value>,
    ) -> Outcome {
        let float = |number| Value {
            register: Some(Register {
                bank: Bank::Float,
                number,
            }),
            ..Value::default()
        };
        let is_arithmetic = ["fadd", "fmul", "fsub", "fsubr", "fdiv", "fdivr"]
            .contains(&name.trim_end_matches('p'));
        let is_comparison = matches!(name, "fxch" | "fcom" | "fcomp" | "fucom" | "fucomp");
        let is_immediate = |value: &Value| value.register.is_none() && !value.is_memory();
        match (name, &values[..]) {
            _ if STRINGS.contains(&name) || name == "xlat" => {
                return self.string(name, size, &values);
            }
            // MASM takes a label for its offset where nothing else would make sense.
            ("mov" | "cmp", [_, label])
                if label.ty == Some(Type::Near)
                    && !label.is_bracketed
                    && label.indexing.is_empty()
                    && label.segment_override.is_none() =>
            {
                values[1].is_address = false
            }
            // Watcom's assembler ignores it, and no other gives it a meaning.
            ("mov", [_, _, extra]) if extra.register.is_some() => values.truncate(2),
            ("aam" | "aad", []) => values.push(Value::number(10)),
            ("retn" | "retf", [count]) if *count == Value::number(0) => values.clear(),
            ("imul", [target, factor]) if is_immediate(factor) => values.insert(0, target.clone()),
            ("push", [value]) if is_immediate(value) && value.is_cast => size = value.size(),
            // A 16-bit processor pushes a far pointer as two words.
            ("push" | "pop", [value])
                if value.is_memory()
                    && value.size() == Some(4)
                    && self.processor < 3
                    && self.block.is_none() =>
            {
                let half = |offset| Value {
                    number: value.number + offset,
                    ty: None,
                    ..value.clone()
                };
                let offsets = if name == "push" { [2, 0] } else { [0, 2] };
                return offsets
                    .into_iter()
                    .try_for_each(|offset| self.encode(name, None, &[half(offset)]));
            }
            (_, []) if is_arithmetic => {
                return self.encode(
                    &format!("{}p", name.trim_end_matches('p')),
                    None,
                    &[float(1), float(0)],
                );
            }
            (_, [only]) if is_arithmetic && only.register.is_some() => {
                values.insert(usize::from(name.ends_with('p')), float(0))
            }
            (_, []) if is_comparison => values.push(float(1)),
            (_, [first, _]) if is_comparison => {
                drop(values.remove(usize::from(*first != float(0))))
            }
            _ => {}
        }
        self.encode(name, size, &values)
    }

    /// The operands of a string instruction give only its size and its source's segment.
    fn string(&mut self, name: &str, size: Option<u32>, values: &[Value]) -> Outcome {
        let mut sized = values
            .iter()
            .filter(|value| value.is_memory() || name != "ins" && name != "outs");
        let size = size
            .or_else(|| sized.find_map(Value::size))
            .filter(|size| matches!(size, 1 | 2 | 4));
        if size.is_none() && name != "xlat" {
            return Err(format!("`{name}` needs a size"));
        }
        let mut places = values.iter().filter(|value| value.is_memory());
        let source = match name {
            "movs" => places.next_back(),
            "stos" | "scas" | "ins" => None,
            _ => places.next(),
        };
        if let Some(segment) = source
            .map(|source| self.segment_for(source, DS))
            .filter(|&segment| segment != DS)
        {
            self.emit_code(&[SEGMENT_PREFIXES[usize::from(segment)]])?;
        }
        if values
            .iter()
            .flat_map(|value| value.indexing.registers())
            .any(|register| register.size() != self.word_size())
        {
            self.emit_code(&[x86::ADDRESS_SIZE_PREFIX])?;
        }
        self.encode(name, size.filter(|_| name != "xlat"), &[])
    }

    fn segment_for(&self, value: &Value, usual: u8) -> u8 {
        let assumed = value
            .base
            .filter(|_| value.is_address)
            .map(|base| self.register_for(base, usual));
        value.segment_override.or(assumed).unwrap_or(usual)
    }

    pub fn encode(&mut self, name: &str, size: Option<u32>, values: &[Value]) -> Outcome {
        let word_size = self.word_size();
        let has_register = values.iter().any(|value| {
            value
                .register
                .is_some_and(|register| register.is_general() || register.bank == Bank::Segment)
        });
        let is_sized_by_register = has_register
            && !matches!(
                name,
                "movzx" | "movsx" | "rol" | "ror" | "rcl" | "rcr" | "shl" | "shr" | "sar"
            );
        let declared = values
            .iter()
            .find(|value| value.is_memory())
            .and_then(Value::size)
            .filter(|&size| size > 0);
        let hinted = values
            .iter()
            .find(|value| value.is_cast)
            .and_then(Value::size);
        // A register's size outranks a variable's, and where nothing has a size TASM takes a word.
        let sizes = match declared.or(hinted) {
            _ if is_sized_by_register && declared.is_some() => vec![declared, None],
            Some(size) => vec![Some(size)],
            None if is_sized_by_register || name.starts_with('f') || name.ends_with('f') => {
                vec![None]
            }
            None if name.starts_with("mov") && has_register => vec![Some(1)],
            None => vec![Some(word_size), None],
        };
        for memory_size in sizes {
            let argument = |value: &Value| {
                let number = Number {
                    value: value.number,
                    is_relocated: value.base.is_some(),
                };
                match value.register {
                    Some(register) => Argument::Register(register),
                    None if value.is_memory() || name == "lea" => Argument::Memory {
                        indexing: value.indexing,
                        displacement: number,
                        size: memory_size,
                    },
                    None => Argument::Immediate(number),
                }
            };
            let arguments: Vec<_> = values.iter().map(argument).collect();
            let Some(encoding) = (Request {
                name,
                arguments: &arguments,
                size,
                word_size,
            })
            .encode()?
            else {
                continue;
            };
            let mut contents = Contents::default();
            let mut purposes = vec![Purpose::Offset; values.len()];
            for (index, value) in values
                .iter()
                .enumerate()
                .filter(|(_, value)| value.is_memory() && name != "lea")
            {
                let usual = value.indexing.usual_segment();
                let segment = self.segment_for(value, usual);
                contents
                    .bytes
                    .extend((segment != usual).then_some(SEGMENT_PREFIXES[usize::from(segment)]));
                let reach = match value.segment_override {
                    None if value.is_address => {
                        if segment == usual {
                            Reach::Usual
                        } else {
                            Reach::Assumed
                        }
                    }
                    _ => Reach::Written,
                };
                let is_store = if name.starts_with('f') {
                    ["fst", "fist", "fns"]
                        .iter()
                        .any(|store| name.starts_with(store))
                } else {
                    !READERS.contains(&name)
                };
                let is_written =
                    (index == 0 && is_store || name == "xchg") && value.indexing.is_empty();
                purposes[index] = Purpose::Access {
                    reach,
                    written_size: if is_written { encoding.memory_size } else { 0 },
                };
            }
            let fixups = encoding.fields.iter().filter_map(|field| {
                self.fixup(
                    &values[field.argument],
                    field.offset,
                    field.size,
                    purposes[field.argument],
                )
            });
            contents.append(&Contents {
                fixups: fixups.collect(),
                bytes: encoding.bytes,
            });
            return self.emit(&contents, true);
        }
        Err(format!("`{name}` cannot have these operands"))
    }
}
