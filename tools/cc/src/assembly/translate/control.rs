//! Jumps, calls and returns, and the run of lines that a stretch of code becomes.
//!
//! A call is a native call as well as a push, and a return to the address that was pushed is a
//! native return. Any other return is a jump, as `helpers/control.h` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::cycles::{TAKEN, cycles};
use super::flow::Step;
use super::operands::{Operands, general, hex};
use super::{escaped, line_directive, stop};
use crate::assembly::image::Image;
use crate::assembly::x86::decode::Operand;
use crate::assembly::x86::{CX, condition_code};
use crate::diagnostic::Position;

/// The code of one native function.
pub struct Body<'a> {
    pub image: &'a Image,
    /// In order.
    pub steps: Vec<&'a Step>,
    /// Where control may arrive other than from the line above.
    pub labelled: BTreeSet<u32>,
    /// The label for going from a step to an address, if that is in this function.
    pub label: &'a dyn Fn(&Step, u32) -> Option<String>,
    /// The functions of assembly, by address. A call to a label that is none of them is a `goto`.
    pub functions: &'a BTreeMap<u32, String>,
}

pub fn label(address: u32) -> String {
    format!("asm_{address:x}")
}

impl Body<'_> {
    /// The variables that the lines use.
    pub fn variables(&self, entry: &str) -> String {
        let segment = self.steps.first().map_or(0, |step| step.address.segment);
        format!("struct dos_asm_frame asm_frame; dos_asm_enter(&asm_frame, {entry}, {segment:#x});")
    }

    /// The lines for some of the steps. `label_after` is where falling off their end leads.
    pub fn lines(
        &self,
        steps: &[&Step],
        label_after: Option<&str>,
        before: &dyn Fn(u32) -> String,
    ) -> String {
        let (mut out, mut owed) = (String::new(), 0);
        let spend = |owed: &mut u32| match std::mem::take(owed) {
            0 => String::new(),
            cycles => format!("dos_spend({cycles}); "),
        };
        for (index, &step) in steps.iter().enumerate() {
            let operands = Operands {
                step,
                image: self.image,
            };
            out += &line_directive(step.at);
            if self.labelled.contains(&step.start()) {
                let _ = write!(out, "{}{}:; ", before(step.start()), label(step.start()));
            }
            out += &self.guard(step);
            owed += cycles(&step.instruction, self.image.word_size);
            match operands.integer().or_else(|| operands.float()) {
                Some(statement) => {
                    // A device must see the time that has passed.
                    if matches!(step.instruction.name, "in" | "out" | "int" | "hlt") {
                        out += &spend(&mut owed);
                    }
                    out += &statement;
                }
                None => out += &(spend(&mut owed) + &self.transfer(operands)),
            }
            let following = steps.get(index + 1).map(|following| following.start());
            if following != step.next()
                || following.is_some_and(|following| self.labelled.contains(&following))
            {
                out += &format!(" {}", spend(&mut owed));
            }
            if let Some(next) = step.next().filter(|&next| Some(next) != following) {
                match (self.label)(step, next) {
                    Some(label) if following.is_none() && Some(label.as_str()) == label_after => {}
                    Some(label) => out += &format!("goto {label};"),
                    None => out += &stop("the program has run off the end of its code"),
                }
            }
            out.push('\n');
        }
        out
    }

    /// Checks the bytes of an instruction that was written as data, if the program can name them.
    fn guard(&self, step: &Step) -> String {
        let Some((chunk, offset)) = self
            .image
            .locate(step.start())
            .filter(|_| !self.image.is_instruction(step.start()))
        else {
            return String::new();
        };
        let fields = step
            .instruction
            .operands
            .iter()
            .flat_map(|&operand| match operand {
                Operand::Memory {
                    displacement: field,
                    ..
                }
                | Operand::Immediate(field, _)
                | Operand::Far { offset: field, .. } => Some(field),
                _ => None,
            });
        let fixed = fields
            .filter(|field| field.size > 0)
            .map(|field| field.offset)
            .min()
            .unwrap_or(step.instruction.length);
        if !self
            .image
            .mentions
            .iter()
            .any(|mention| (step.start()..step.start() + fixed).contains(&mention.to))
        {
            return String::new();
        }
        unchanged(
            step.start(),
            &chunk.bytes[offset as usize..][..fixed as usize],
            step.at,
        )
    }

    /// Checks that the code is as it was assembled, if the program holds an address in it.
    pub fn check(&self) -> String {
        let is_inside = |address: u32| {
            let before = self.steps.partition_point(|step| step.start() <= address);
            before > 0
                && address < self.steps[before - 1].end()
                && self.image.is_instruction(address)
        };
        let Some((span, _)) = self
            .image
            .mentions
            .iter()
            .find(|mention| is_inside(mention.to))
            .and_then(|mention| self.image.span(mention.to))
        else {
            return String::new();
        };
        let addresses = self.steps.iter().flat_map(|step| {
            (step.start()..step.end()).filter(|&address| !step.follows_changes_to(address))
        });
        let addresses: Vec<u32> = addresses
            .filter(|&address| self.image.is_instruction(address))
            .collect();
        let byte = |&address: &u32| {
            self.image
                .locate(address)
                .map(|(chunk, offset)| chunk.bytes[offset as usize])
        };
        let runs = addresses.chunk_by(|a, b| a + 1 == *b).map(|run| {
            unchanged(
                run[0],
                &run.iter().filter_map(byte).collect::<Vec<_>>(),
                span.at,
            )
        });
        runs.collect()
    }

    /// Where returns and computed jumps go. `cases` are the labels that they may reach.
    pub fn dispatch(&self, cases: &BTreeMap<u32, String>, is_entry: &str) -> String {
        let cases: String = cases
            .iter()
            .map(|(address, label)| format!(" case {address:#x}: goto {label};"))
            .collect();
        format!(
            "asm_returned: {check}if (dos_asm_is_back(&asm_frame)) return; \
             if (0) {{ asm_jumped: {check}asm_frame.may_unwind = 0; }} else asm_frame.may_unwind = !{is_entry}; \
             switch (asm_frame.target) {{{cases} }} dos_asm_leave(&asm_frame); return;",
            check = self.check(),
        )
    }

    fn transfer(&self, operands: Operands) -> String {
        let step = operands.step;
        let instruction = &step.instruction;
        let (name, bits) = (instruction.name, 8 * instruction.operand_size);
        let count = general(CX, instruction.address_size);
        let condition = match name {
            "" => {
                return stop("the program has come to an instruction that cannot be translated");
            }
            "call" | "callf" => return self.call(operands),
            "jmp" | "jmpf" => return self.jump(operands),
            "retn" | "retf" | "iret" => {
                let segment = if name == "retn" {
                    hex(step.address.segment.into(), 2)
                } else {
                    format!("(dos_u16)dos_pop{bits}()")
                };
                let rest = match operands.read(0) {
                    _ if name == "iret" => {
                        format!(" dos_asm_restore_flags(dos_pop{bits}(), {bits});")
                    }
                    count if count.is_empty() => count,
                    count => format!(" DOS_SP += {count};"),
                };
                return format!(
                    "DOS_ASM_AIM(dos_pop{bits}()); asm_frame.target += {segment} * 16u;{rest} goto asm_returned;"
                );
            }
            "jcxz" => format!("!{count}"),
            "loop" => format!("--{count}"),
            "loope" => format!("--{count} && dos.flags & DOS_ZERO"),
            "loopne" => format!("--{count} && !(dos.flags & DOS_ZERO)"),
            _ => format!(
                "dos_asm_holds({})",
                condition_code(&name[1..]).unwrap_or_default()
            ),
        };
        format!(
            "if ({condition}) {{ dos.budget -= {TAKEN}; {} }}",
            self.jump(operands)
        )
    }

    /// A statement that sets `asm_frame.target`.
    fn aim(&self, operands: Operands) -> String {
        let step = operands.step;
        let size = step.instruction.operand_size;
        let target = match (step.target, operands.get(0)) {
            (Some(target), _) => format!("{target:#x}"),
            (_, Some(Operand::Far { segment, offset })) => format!(
                "{} * 16u + {}",
                operands.field(segment, 2),
                operands.field(offset, size)
            ),
            (_, Some(Operand::Memory { .. })) if step.instruction.name.ends_with('f') => {
                let segment = if self.image.word_size == 4 {
                    String::new()
                } else {
                    format!(" + dos_read16(at + {size}) * 16u")
                };
                format!("dos_read{}(at){segment}", 8 * size)
            }
            _ => format!(
                "{} * 16u + {}",
                hex(step.address.segment.into(), 2),
                operands.read(0)
            ),
        };
        operands.with_address(format!("DOS_ASM_AIM({target});"))
    }

    fn jump(&self, operands: Operands) -> String {
        let target = operands.step.target;
        if let Some(label) = target.and_then(|target| (self.label)(operands.step, target)) {
            return format!("goto {label};");
        }
        match target.and_then(|target| self.image.natives.get(&target)) {
            Some(native) => format!("{native}(); return;"),
            None => self.aim(operands) + " goto asm_jumped;",
        }
    }

    fn call(&self, operands: Operands) -> String {
        let step = operands.step;
        let bits = 8 * step.instruction.operand_size;
        let back = step.address.plus(step.instruction.length);
        let mut push = format!("dos_push{bits}({:#x});", back.offset);
        if step.instruction.name == "callf" {
            push = format!("dos_push{bits}({:#x}); {push}", back.segment);
        }
        let resume = format!(
            "if (dos_asm_unwinds(&asm_frame, {:#x})) goto asm_returned;",
            back.linear()
        );
        let Some(target) = step.target else {
            return format!(
                "{} {push} dos_asm_call(&asm_frame); {resume}",
                self.aim(operands)
            );
        };
        // This only asks where it is, and never returns.
        if target == back.linear() {
            return push;
        }
        match (
            self.image.natives.get(&target),
            self.functions.get(&target),
            (self.label)(step, target),
        ) {
            (Some(native), ..) => format!("{push} {native}();"),
            (_, Some(function), _) => {
                format!("{push} dos_asm_announce({target:#x}); {function}(); {resume}")
            }
            (_, _, Some(label)) => format!("{push} goto {label};"),
            _ => format!(
                "{} {push} dos_asm_call(&asm_frame); {resume}",
                self.aim(operands)
            ),
        }
    }
}

fn unchanged(address: u32, bytes: &[u8], at: Position) -> String {
    let text: String = bytes.iter().map(|byte| format!("\\{byte:o}")).collect();
    format!(
        "dos_asm_check({address:#x}, \"{text}\", {}, \"{}:{}\"); ",
        bytes.len(),
        escaped(at.file),
        at.line
    )
}

/// The addresses that these steps go to other than by falling into the next of them.
pub fn destinations(steps: &[&Step]) -> BTreeSet<u32> {
    let following = steps
        .iter()
        .skip(1)
        .map(|step| Some(step.start()))
        .chain([None]);
    let leads = steps.iter().zip(following).map(|(step, following)| {
        [
            step.target,
            step.next()
                .filter(|&next| step.is_call() || Some(next) != following),
        ]
    });
    leads.flatten().flatten().collect()
}
