//! Procedures with their arguments, locals and frames.

use super::linkage::Why;
use super::symbols::Claim;
use super::text::{self, first_word};
use super::value::{Length, Type, Value};
use super::{Assembler, Outcome};
use crate::assembly::x86::{BP, Indexing, Register, SP};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    C,
    Syscall,
    Stdcall,
    Pascal,
}

impl Language {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "c" | "cpp" => Self::C,
            "syscall" => Self::Syscall,
            "stdcall" => Self::Stdcall,
            "pascal" | "basic" | "fortran" => Self::Pascal,
            _ => return None,
        })
    }

    pub fn caller_pops(self) -> bool {
        matches!(self, Self::C | Self::Syscall)
    }
}

/// What INVOKE needs to know.
#[derive(Clone, Default)]
pub struct Signature {
    pub language: Option<Language>,
    pub parameter_sizes: Vec<u32>,
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Type,
    count: u32,
    /// On the stack.
    size: u32,
}

#[derive(Default)]
pub struct Procedure {
    name: String,
    section: usize,
    start: u32,
    pub is_far: bool,
    language: Option<Language>,
    arguments: Vec<Variable>,
    local_bytes: u32,
    saved: Vec<String>,
    has_prologue: bool,
    outer_scope: String,
}

impl Procedure {
    /// Without a language, the source makes its own frame.
    fn has_frame(&self) -> bool {
        self.language.is_some() && (!self.arguments.is_empty() || self.local_bytes > 0)
    }

    fn argument_bytes(&self) -> u32 {
        self.arguments.iter().map(|argument| argument.size).sum()
    }
}

/// What stands between PROC or PROTO and the parameters.
struct Heading<'t> {
    is_far: bool,
    language: Option<Language>,
    why: Option<Why>,
    saved: Vec<String>,
    parameters: &'t str,
}

/// The arguments, and those after RETURNS, which the caller pops whatever the language.
fn split_results(list: &str) -> (&str, &str) {
    let returns = text::tokens(list).find(|token| token.is("returns"));
    returns.map_or((list, ""), |token| {
        (&list[..token.start], &list[token.end()..])
    })
}

impl Assembler<'_> {
    fn heading<'t>(&self, mut rest: &'t str) -> Heading<'t> {
        let mut heading = Heading {
            is_far: self.model.has_far_code() && self.has_model,
            language: self.language,
            why: Some(Why::Procedure),
            saved: Vec::new(),
            parameters: "",
        };
        let mut is_in_uses = false;
        loop {
            let (word, after) = first_word(rest);
            match (word.to_ascii_lowercase().as_str(), self.built_in_type(word)) {
                _ if after.starts_with(':') && !word.is_empty() => break,
                (_, Some(ty @ (Type::Near | Type::Far))) => heading.is_far = ty == Type::Far,
                ("nolanguage", _) => heading.language = None,
                ("public" | "export", _) => heading.why = Some(Why::Public),
                ("private", _) => heading.why = None,
                ("uses", _) => is_in_uses = true,
                ("normal" | "arg", _) => {}
                ("", _) if after.starts_with(',') => {
                    rest = &after[1..];
                    continue;
                }
                ("", _) if after.starts_with('<') => {
                    rest = after.split_once('>').unwrap_or_default().1;
                    continue;
                }
                _ if is_in_uses && Register::named(word).is_some() => {
                    heading.saved.push(word.to_owned())
                }
                _ if Language::named(word).is_some() => heading.language = Language::named(word),
                _ => break,
            }
            rest = after;
        }
        Heading {
            parameters: rest,
            ..heading
        }
    }

    /// The parts of `name[count]:type:count`.
    pub fn declaration<'t>(&self, item: &'t str) -> Outcome<(&'t str, Type, Option<u32>)> {
        let (name, after) = first_word(item);
        let mut parts = after.split(':').map(str::trim);
        let before = parts.next().filter(|count| !count.is_empty());
        let mut parts = parts.filter(|part| !part.is_empty());
        let ty = match parts.next() {
            Some(ty) if !ty.eq_ignore_ascii_case("vararg") => self.declared_type(ty)?,
            _ => Type::Unsigned(self.word_size()),
        };
        let mut count = None;
        for factor in before
            .into_iter()
            .chain(parts)
            .filter(|&factor| factor != "?")
        {
            let product = self
                .evaluate(factor)?
                .number
                .saturating_mul(count.unwrap_or(1).into());
            self.check_size(product.saturating_mul(ty.size().unwrap_or(1).max(1).into()) as u64)?;
            count = Some(product as u32);
        }
        Ok((name, ty, count))
    }

    /// A list of arguments or locals, and the name after `=` that is to have their size.
    fn variables<'t>(&self, list: &'t str) -> Outcome<(Vec<Variable>, Option<&'t str>)> {
        let (list, total) = list.split_once('=').map_or((list, None), |(list, total)| {
            (list, Some(first_word(total).0))
        });
        let mut variables = Vec::new();
        for item in text::list(list).into_iter().filter(|item| !item.is_empty()) {
            let (name, ty, count) = self.declaration(item)?;
            let ty = if ty.size().is_none() {
                Type::Unsigned(self.pointer_size(ty == Type::Far))
            } else {
                ty
            };
            let size = ty.size().unwrap_or(0);
            // TASM packs what has a count.
            let size = count.map_or(size.next_multiple_of(self.word_size()), |count| {
                count * size
            });
            variables.push(Variable {
                name: name.to_owned(),
                ty,
                count: count.unwrap_or(1),
                size,
            });
        }
        self.check_size(
            variables
                .iter()
                .map(|variable| u64::from(variable.size))
                .sum(),
        )?;
        Ok((variables, total))
    }

    fn sign(&mut self, name: &str, heading: &Heading) -> Outcome {
        let parameter_sizes = self
            .variables(split_results(heading.parameters).0)?
            .0
            .iter()
            .map(|variable| variable.size)
            .collect();
        self.signatures.insert(
            name.to_ascii_lowercase(),
            Signature {
                language: heading.language,
                parameter_sizes,
            },
        );
        Ok(())
    }

    pub fn prototype(&mut self, name: &str, operands: &str) -> Outcome {
        let heading = self.heading(operands);
        self.declare_procedure(name, heading.language, heading.is_far);
        self.sign(name, &heading)
    }

    pub fn start_procedure(&mut self, name: &str, operands: &str) -> Outcome {
        let heading = self.heading(operands);
        let here = self.here()?.typed(Type::code(heading.is_far));
        self.open_procedures.push(Procedure {
            name: name.to_owned(),
            section: *self
                .open_sections
                .last()
                .ok_or("this is outside any segment")?,
            start: here.number as u32,
            is_far: heading.is_far,
            language: heading.language,
            saved: heading.saved.clone(),
            outer_scope: std::mem::replace(&mut self.symbols.scope, name.to_owned()),
            ..Procedure::default()
        });
        self.symbols.define(name, here, false)?;
        if let Some(why) = heading.why {
            self.export(name, heading.language, why);
        }
        self.sign(name, &heading)?;
        self.arguments(heading.parameters)
    }

    pub fn end_procedure(&mut self) -> Outcome {
        let procedure = self.open_procedures.pop().ok_or("this ENDP has no PROC")?;
        self.symbols.scope = procedure.outer_scope;
        let section = &mut self.lasting.sections[procedure.section];
        section
            .procedures
            .push((procedure.start..section.cursor, procedure.name));
        Ok(())
    }

    fn procedure(&mut self) -> Outcome<&mut Procedure> {
        self.open_procedures
            .last_mut()
            .ok_or("this belongs in a procedure".into())
    }

    fn in_frame(&mut self, variable: Variable, offset: i64) {
        let indexing = Indexing {
            base: Some(Register::general(BP, self.word_size())),
            index: None,
        };
        let value = Value {
            indexing,
            length: Length::of(variable.count),
            ..Value::number(offset).typed(variable.ty)
        };
        self.symbols.offer(&variable.name, Claim::Argument, value);
    }

    fn name_total(&mut self, name: Option<&str>, bytes: u32) {
        if let Some(name) = name {
            self.symbols
                .offer(name, Claim::Argument, Value::number(bytes.into()));
        }
    }

    pub fn arguments(&mut self, list: &str) -> Outcome {
        let (arguments, results) = split_results(list);
        let (variables, total) = self.variables(arguments)?;
        let results = self.variables(results)?.0;
        let word_size = self.word_size();
        let procedure = self.procedure()?;
        procedure.arguments.extend(variables);
        let (mut upwards, bytes) = (procedure.arguments.clone(), procedure.argument_bytes());
        if procedure.language == Some(Language::Pascal) {
            upwards.reverse();
        }
        // Below them are BP and the return address.
        let mut offset = i64::from(word_size * if procedure.is_far { 3 } else { 2 });
        self.check_size(bytes.into())?;
        for variable in upwards.into_iter().chain(results) {
            let size = variable.size;
            self.in_frame(variable, offset);
            offset += i64::from(size);
        }
        self.name_total(total, bytes);
        Ok(())
    }

    pub fn locals(&mut self, list: &str) -> Outcome {
        let (variables, total) = self.variables(list)?;
        let mut bytes = self.procedure()?.local_bytes;
        for variable in variables {
            bytes += variable.size;
            self.in_frame(variable, -i64::from(bytes));
        }
        self.check_size(bytes.into())?;
        self.procedure()?.local_bytes = bytes;
        self.name_total(total, bytes);
        Ok(())
    }

    pub fn uses(&mut self, list: &str) -> Outcome {
        let registers = text::tokens(list).filter(|token| !token.is(","));
        self.procedure()?
            .saved
            .extend(registers.map(|token| token.text.to_owned()));
        Ok(())
    }

    pub fn frame_registers(&self) -> [&'static str; 2] {
        [BP, SP].map(|number| Register::general(number, self.word_size()).name())
    }

    /// Makes the open procedure's frame, now that its declarations are over.
    pub fn finish_prologue(&mut self) -> Outcome {
        let [bp, sp] = self.frame_registers();
        let Some(procedure) = self.open_procedures.last_mut() else {
            return Ok(());
        };
        let is_elsewhere = self.open_sections.last() != Some(&procedure.section)
            || !self.open_structures.is_empty();
        if is_elsewhere
            || std::mem::replace(&mut procedure.has_prologue, true)
            || self.omits_prologue
        {
            return Ok(());
        }
        let mut lines = Vec::new();
        if procedure.has_frame() {
            lines.extend([format!("push {bp}"), format!("mov {bp}, {sp}")]);
            lines.extend(
                (procedure.local_bytes > 0)
                    .then(|| format!("sub {sp}, {}t", procedure.local_bytes)),
            );
        }
        lines.extend(
            procedure
                .saved
                .iter()
                .filter(|_| procedure.language.is_some())
                .map(|register| format!("push {register}")),
        );
        lines.iter().try_for_each(|line| self.generate(line))
    }

    /// RET, which undoes the frame and returns as far as the procedure was called from.
    pub fn leave_procedure(&mut self, operands: &str) -> Outcome {
        let [bp, sp] = self.frame_registers();
        let Some(procedure) = self.open_procedures.last() else {
            return self.generate(&format!("retn {operands}"));
        };
        let (mut lines, mut popped) = (Vec::new(), operands.to_owned());
        if let Some(language) = procedure.language.filter(|_| !self.omits_epilogue) {
            lines.extend(
                procedure
                    .saved
                    .iter()
                    .rev()
                    .map(|register| format!("pop {register}")),
            );
            lines.extend((procedure.local_bytes > 0).then(|| format!("mov {sp}, {bp}")));
            lines.extend(procedure.has_frame().then(|| format!("pop {bp}")));
            if !language.caller_pops() && popped.is_empty() {
                popped = format!("{}t", procedure.argument_bytes());
            }
        }
        lines.push(format!(
            "ret{} {popped}",
            if procedure.is_far { 'f' } else { 'n' }
        ));
        lines.iter().try_for_each(|line| self.generate(line))
    }
}
