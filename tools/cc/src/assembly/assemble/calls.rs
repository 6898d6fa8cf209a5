//! Calls that pass arguments: MASM's INVOKE and TASM's extended CALL.

use super::procedures::{Language, Signature};
use super::symbols::Symbol;
use super::text::{self, first_word};
use super::value::Type;
use super::{Assembler, Outcome};
use crate::assembly::x86::{AX, Register};

impl Assembler<'_> {
    pub fn invoke(&mut self, operands: &str) -> Outcome {
        let items = text::list(operands);
        let (target, arguments) = items.split_first().ok_or("INVOKE needs a procedure")?;
        let signature = self
            .signatures
            .get(&target.to_ascii_lowercase())
            .cloned()
            .unwrap_or_default();
        self.call_with(target, arguments, &signature)
    }

    /// Obeys TASM's `call target language, arguments`, if that is what this is.
    pub fn extended_call(&mut self, operands: &str) -> Outcome<bool> {
        let items = text::list(operands);
        let Some((&first, arguments)) = items.split_first() else {
            return Ok(false);
        };
        let last = text::tokens(first).skip(1).last();
        let language = last
            .and_then(|token| Language::named(token.text))
            .filter(|_| !matches!(self.symbols.find(first), Some(Symbol::Value(_))));
        if language.is_none() && arguments.is_empty() {
            return Ok(false);
        }
        let target = last
            .filter(|_| language.is_some())
            .map_or(first, |token| &first[..token.start]);
        self.call_with(
            target,
            arguments,
            &Signature {
                language,
                parameter_sizes: Vec::new(),
            },
        )
        .map(|()| true)
    }

    fn call_with(&mut self, target: &str, arguments: &[&str], signature: &Signature) -> Outcome {
        let language = signature
            .language
            .or(self.language)
            .ok_or("a call with arguments needs a language")?;
        let mut order: Vec<_> = arguments.iter().enumerate().collect();
        if language != Language::Pascal {
            order.reverse();
        }
        let mut bytes = 0;
        for (index, argument) in order {
            bytes += self.push_argument(argument, signature.parameter_sizes.get(index).copied())?;
        }
        self.generate(&format!("call {target}"))?;
        if language.caller_pops() && bytes > 0 {
            self.generate(&format!("add {}, {bytes}t", self.frame_registers()[1]))?;
        }
        Ok(())
    }

    /// Pushes an argument for a parameter of this size, and gives the bytes it took.
    fn push_argument(&mut self, argument: &str, size: Option<u32>) -> Outcome<u32> {
        let word = self.word_size();
        let (ax, unit) = (
            Register::general(AX, word).name(),
            if word == 2 { "word" } else { "dword" },
        );
        let (first, after) = first_word(argument);
        let is_double = size.is_some_and(|size| size > word);
        let mut lines = Vec::new();
        let mut words = 1;
        if first.eq_ignore_ascii_case("addr") {
            let place = self.evaluate(after)?;
            if is_double {
                let register = Register::segment(
                    place
                        .segment_override
                        .unwrap_or(place.indexing.usual_segment()),
                );
                lines.push(if place.base.is_some() {
                    format!("push seg {after}")
                } else {
                    format!("push {}", register.name())
                });
                words = 2;
            }
            if place.indexing.is_empty() {
                lines.push(format!("push offset {after}"));
            } else {
                lines.extend([format!("lea {ax}, {after}"), format!("push {ax}")]);
            }
        } else if argument.contains("::")
            || self
                .evaluate_first(argument)
                .is_ok_and(|(_, rest)| !rest.is_empty())
        {
            let registers = argument.replace("::", " ");
            words = registers.split_whitespace().count() as u32;
            lines.push(format!("push {registers}"));
        } else {
            let value = self.evaluate(argument)?;
            let own = value
                .size()
                .filter(|_| value.is_memory() || value.register.is_some());
            let extension = if matches!(value.ty, Some(Type::Signed(_))) {
                "movsx"
            } else {
                "movzx"
            };
            words = size.or(own).unwrap_or(word).div_ceil(word);
            match own {
                Some(own) if own < word && words == 1 => lines.extend([
                    format!("{extension} {ax}, {argument}"),
                    format!("push {ax}"),
                ]),
                Some(own)
                    if own < words * word && is_double && extension == "movzx" && own == word =>
                {
                    lines.extend(["push 0".into(), format!("push {argument}")]);
                }
                Some(own) if own.div_ceil(word) != words => {
                    return Err(format!("`{argument}` is not the size of its parameter"));
                }
                _ if words == 1 || value.register.is_some() => {
                    lines.push(format!("push {argument}"))
                }
                _ if value.is_memory() => lines.extend(
                    (0..words)
                        .rev()
                        .map(|at| format!("push {unit} ptr {argument} + {}t", at * word)),
                ),
                _ => {
                    let number = value.constant()?;
                    lines.extend((0..words).rev().map(|at| {
                        format!(
                            "push {}t",
                            number >> (8 * at * word).min(63) & ((1 << (8 * word)) - 1)
                        )
                    }));
                }
            }
        }
        lines.iter().try_for_each(|line| self.generate(line))?;
        Ok(words * word)
    }
}
