//! Segments, groups and models, and putting bytes in them.

use std::path::Path;

use super::procedures::Language;
use super::text::{self, Kind, first_word};
use super::value::Value;
use super::{Assembler, Outcome};
use crate::assembly::object::{
    Base, Combining, Contents, DATA_GROUP, Fixup, Purpose, Section, Span,
};
use crate::assembly::x86::{Bank, CS, DS, NOP, Register, SS};
use crate::dialect::Model;

/// The segments that C's startup code puts in DGROUP.
const NEAR_DATA: [&str; 3] = ["_DATA", "_BSS", "CONST"];
const LARGEST_FLAT_SECTION: u64 = 16 << 20;

impl Assembler<'_> {
    pub fn empty_sections(&mut self) {
        for section in &mut self.lasting.sections {
            (section.contents, section.cursor) = Default::default();
            section.spans.clear();
            section.procedures.clear();
        }
    }

    /// The structure or segment that bytes go into.
    pub fn section(&mut self) -> Outcome<&mut Section> {
        match (self.open_structures.last_mut(), self.open_sections.last()) {
            (Some(open), _) => Ok(&mut open.section),
            (_, Some(&index)) => Ok(&mut self.lasting.sections[index]),
            _ => Err("this is outside any segment".into()),
        }
    }

    pub fn here(&self) -> Outcome<Value> {
        if let Some(open) = self.open_structures.last() {
            return Ok(Value::number(open.section.cursor.into()));
        }
        let &index = self
            .open_sections
            .last()
            .ok_or("this is outside any segment")?;
        let offset = Value::number(self.lasting.sections[index].cursor.into());
        Ok(Value {
            base: Some(Base::Section(index)),
            is_address: true,
            ..offset
        })
    }

    pub fn word_size(&self) -> u32 {
        self.open_sections
            .last()
            .map_or(self.dialect.word_size(), |&index| {
                self.lasting.sections[index].word_size
            })
    }

    pub fn pointer_size(&self, is_far: bool) -> u32 {
        self.word_size() + if is_far { 2 } else { 0 }
    }

    /// Refuses to let a segment grow to this size, if it cannot.
    pub fn check_size(&self, size: u64) -> Outcome {
        match self.word_size() {
            2 if size > 0x10000 => Err("this makes the segment larger than 64 KiB".into()),
            _ if size > LARGEST_FLAT_SECTION => {
                Err("this makes the segment larger than 16 MiB".into())
            }
            _ => Ok(()),
        }
    }

    pub fn emit(&mut self, contents: &Contents, is_instruction: bool) -> Outcome {
        let (at, start) = (self.at, self.section()?.cursor);
        self.check_size(u64::from(start) + contents.bytes.len() as u64)?;
        self.charge(contents.bytes.len() / 8)?;
        let section = self.section()?;
        section.contents.put(start, contents);
        section.cursor += contents.bytes.len() as u32;
        // After ORG has moved back, the new bytes replace the old.
        while let Some(last) = section
            .spans
            .last_mut()
            .filter(|last| last.range.end > start)
        {
            last.range.end = start;
            if last.range.is_empty() {
                section.spans.pop();
            }
        }
        if section.cursor > start {
            section.spans.push(Span {
                range: start..section.cursor,
                at,
                is_instruction,
            });
        }
        Ok(())
    }

    pub fn emit_code(&mut self, bytes: &[u8]) -> Outcome {
        self.emit(
            &Contents {
                bytes: bytes.to_vec(),
                fixups: Vec::new(),
            },
            true,
        )
    }

    /// What the linker must add to a field for it to hold `value`, if anything.
    pub fn fixup(&self, value: &Value, offset: u32, size: u32, purpose: Purpose) -> Option<Fixup> {
        let purpose = if value.is_segment {
            Purpose::Segment
        } else {
            purpose
        };
        Some(Fixup {
            offset,
            size,
            base: value.base?,
            addend: value.number,
            purpose,
            at: self.at,
        })
    }

    pub fn origin(&mut self, operands: &str) -> Outcome {
        let offset = u64::try_from(self.evaluate(operands)?.number)
            .map_err(|_| "an origin cannot be negative")?;
        self.check_size(offset)?;
        let section = self.section()?;
        section.cursor = offset as u32;
        section.contents.put(section.cursor, &Contents::default());
        Ok(())
    }

    pub fn align(&mut self, boundary: i64) -> Outcome {
        let boundary = u16::try_from(boundary)
            .ok()
            .filter(|boundary| boundary.is_power_of_two());
        let boundary = u32::from(boundary.ok_or("an alignment is a power of two")?);
        let section = self.section()?;
        section.alignment = section.alignment.max(boundary);
        let padding = section.cursor.next_multiple_of(boundary) - section.cursor;
        let is_code = section.spans.iter().any(|span| span.is_instruction);
        let bytes = vec![if is_code { NOP } else { 0 }; padding as usize];
        self.emit(
            &Contents {
                bytes,
                fixups: Vec::new(),
            },
            false,
        )
    }

    fn section_named(&mut self, name: &str) -> Outcome<usize> {
        let upper = name.to_ascii_uppercase();
        let sections = &mut self.lasting.sections;
        let index = sections
            .iter()
            .position(|section| section.name == upper)
            .unwrap_or(sections.len());
        if index == sections.len() {
            let group = NEAR_DATA.contains(&upper.as_str()).then_some(DATA_GROUP);
            let word_size = self.dialect.word_size();
            sections.push(Section {
                name: upper,
                at: self.at,
                group,
                alignment: 1,
                word_size,
                ..Section::default()
            });
        }
        self.symbols
            .define(name, Value::segment_of(Base::Section(index)), false)?;
        Ok(index)
    }

    pub fn start_segment(&mut self, name: &str, attributes: &str) -> Outcome {
        let index = self.section_named(name)?;
        self.open_sections.push(index);
        let mut rest = attributes;
        while let Some(token) = text::tokens(rest).next() {
            rest = &rest[token.end()..];
            let address = token
                .is("at")
                .then(|| self.evaluate_first(rest))
                .transpose()?;
            let section = &mut self.lasting.sections[index];
            match token.text.to_ascii_lowercase().as_str() {
                "word" => section.alignment = section.alignment.max(2),
                "dword" => section.alignment = section.alignment.max(4),
                "para" | "page" | "mempage" => section.alignment = section.alignment.max(16),
                "public" | "stack" | "memory" | "virtual" => section.combining = Combining::Public,
                "common" => section.combining = Combining::Common,
                "use16" => section.word_size = 2,
                "use32" | "flat" => section.word_size = 4,
                "byte" | "private" | "readonly" | "uninit" => {}
                _ if token.kind == Kind::Quoted => {}
                _ => {
                    let (paragraph, after) = address
                        .ok_or_else(|| format!("`{}` says nothing of a segment", token.text))?;
                    (section.combining, rest) =
                        (Combining::At(paragraph.constant()? as u16), after);
                }
            }
        }
        Ok(())
    }

    pub fn end_segment(&mut self) {
        self.open_sections.pop();
    }

    pub fn group(&mut self, name: &str, members: &str) -> Outcome {
        let (groups, upper) = (&mut self.lasting.groups, name.to_ascii_uppercase());
        let group = groups
            .iter()
            .position(|known| *known == upper)
            .unwrap_or(groups.len());
        if group == groups.len() {
            groups.push(upper);
        }
        for member in text::list(members) {
            let index = self.section_named(member)?;
            self.lasting.sections[index].group = Some(group);
        }
        self.symbols
            .define(name, Value::segment_of(Base::Group(group)), false)
    }

    pub fn declare_model(&mut self, operands: &str) -> Outcome {
        let words = || text::tokens(operands).map(|token| token.text);
        let model = words()
            .find_map(Model::named)
            .ok_or_else(|| format!("`{operands}` names no memory model"))?;
        // Watcom's 32-bit programs call themselves small.
        self.model = if self.dialect.is_flat() {
            Model::Flat
        } else {
            model
        };
        if self.dialect.is_flat()
            != (model == Model::Flat || self.processor >= 3 && self.dialect.is_flat())
        {
            return Err(format!(
                "this file is for the {} model, and the program's is {}",
                model.name(),
                self.dialect.model.name()
            ));
        }
        self.language = words().find_map(Language::named);
        self.has_model = true;
        for register in [DS, SS] {
            self.assumed[usize::from(register)] = Some(Base::Group(DATA_GROUP));
        }
        self.section_named("_DATA").map(drop)
    }

    /// Obeys `.CODE`, `DATASEG` and the like.
    pub fn simplified_segment(&mut self, word: &str, operands: &str) -> Outcome<bool> {
        let file = Path::new(self.at.file)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let own = |usual: &str| {
            if operands.is_empty() {
                usual.to_owned()
            } else {
                operands.to_owned()
            }
        };
        let (name, alias) = match word {
            ".code" | "codeseg" if self.model.has_far_code() => {
                (own(&format!("{file}_TEXT")), "@code")
            }
            ".code" | "codeseg" => ("_TEXT".into(), "@code"),
            ".data" | "dataseg" => ("_DATA".into(), ""),
            ".data?" | "udataseg" => ("_BSS".into(), ""),
            ".const" | "const" => ("CONST".into(), ""),
            ".fardata" | "fardata" => (own("FAR_DATA"), "@fardata"),
            ".fardata?" | "ufardata" => (own("FAR_BSS"), "@fardata?"),
            // The program has C's stack.
            ".stack" | "stack" => return Ok(true),
            _ => return Ok(false),
        };
        if !self.has_model {
            self.declare_model(self.model.name())?;
        }
        let index = self.section_named(&name)?;
        let section = &mut self.lasting.sections[index];
        section.alignment = section.alignment.max(section.word_size);
        if !alias.starts_with("@far") {
            section.combining = Combining::Public;
        }
        if !alias.is_empty() {
            self.symbols.assign(
                alias,
                super::symbols::Symbol::Value(Value::segment_of(Base::Section(index))),
            );
        }
        self.open_sections = vec![index];
        Ok(true)
    }

    pub fn assume(&mut self, operands: &str) -> Outcome {
        for item in text::list(operands) {
            let (name, after) = first_word(item);
            let subject = after.trim_start_matches(':').trim();
            let is_nothing =
                subject.eq_ignore_ascii_case("nothing") || subject.eq_ignore_ascii_case("error");
            match Register::named(name) {
                Some(Register {
                    bank: Bank::Segment,
                    number,
                }) => {
                    self.assumed[usize::from(number)] = if is_nothing {
                        None
                    } else {
                        self.evaluate(subject)?.base
                    };
                }
                Some(register) => {
                    let ptr = text::tokens(subject).find(|word| word.is("ptr"));
                    let pointee = ptr.map(|ptr| self.declared_type(&subject[ptr.end()..]));
                    self.pointees[usize::from(register.number)] = pointee.transpose()?;
                }
                None if name.eq_ignore_ascii_case("nothing") => {
                    (self.assumed, self.pointees) = Default::default()
                }
                None => return Err(format!("`{name}` is not a register")),
            }
        }
        Ok(())
    }

    /// The group or section that a segment register must hold to reach `base`, if that is known.
    pub fn frame(&self, base: Base) -> Option<Base> {
        match base {
            Base::Section(index) => {
                Some(self.lasting.sections[index].group.map_or(base, Base::Group))
            }
            Base::Group(_) => Some(base),
            Base::External(index) => self.frame(Base::Section(self.lasting.externals[index].home?)),
        }
    }

    /// The segment register that reaches `base`, given the one that needs no prefix.
    pub fn register_for(&self, base: Base, usual: u8) -> u8 {
        let Some(frame) = self.frame(base) else {
            return usual;
        };
        let holds = |register: u8| {
            let code = self.open_sections.last().map(|&index| Base::Section(index));
            let held = if register == CS {
                code
            } else {
                self.assumed[usize::from(register)]
            };
            held.and_then(|held| self.frame(held)) == Some(frame)
        };
        let mut registers = [usual, DS, SS]
            .into_iter()
            .chain(0..self.assumed.len() as u8);
        registers
            .find(|&register| self.dialect.is_flat() || holds(register))
            .unwrap_or(usual)
    }
}

impl Contents {
    /// Writes `other` at an offset, over whatever is there.
    pub fn put(&mut self, offset: u32, other: &Self) {
        let range = offset as usize..offset as usize + other.bytes.len();
        if range.start < self.bytes.len() {
            self.fixups.retain(|fixup| {
                (fixup.offset + fixup.size) as usize <= range.start
                    || fixup.offset as usize >= range.end
            });
        }
        self.bytes.resize(self.bytes.len().max(range.end), 0);
        self.bytes[range].copy_from_slice(&other.bytes);
        self.fixups.extend(other.fixups.iter().map(|&fixup| Fixup {
            offset: offset + fixup.offset,
            ..fixup
        }));
    }

    pub fn append(&mut self, other: &Self) {
        self.put(self.bytes.len() as u32, other);
    }
}
