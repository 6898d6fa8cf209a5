//! The types that a file can define.

use std::rc::Rc;

use super::symbols::{Claim, Symbol};
use super::text::{self, first_word};
use super::value::{Bits, Field, Length, Record, Structure, Type, Value};
use super::{Assembler, Outcome};
use crate::assembly::object::{Contents, Section};

/// A structure or union whose ENDS has not come yet.
pub struct Open {
    name: String,
    is_union: bool,
    /// The most that a field is aligned to, and the most that one has been.
    packing: u32,
    alignment: u32,
    pub fields: Vec<Field>,
    pub section: Section,
}

impl Assembler<'_> {
    pub fn start_structure(&mut self, name: &str, is_union: bool, operands: &str) -> Outcome {
        let packing = text::list(operands)
            .first()
            .and_then(|packing| self.constant(packing).ok())
            .unwrap_or(1)
            .clamp(1, 16) as u32;
        let section = Section {
            at: self.at,
            ..Section::default()
        };
        self.open_structures.push(Open {
            name: name.to_owned(),
            is_union,
            packing,
            alignment: 1,
            fields: Vec::new(),
            section,
        });
        Ok(())
    }

    /// Moves to where a field of this type goes, if a structure is open.
    pub fn start_field(&mut self, ty: &Type) -> Outcome {
        if let Some(open) = self.open_structures.last_mut() {
            let alignment = ty.size().unwrap_or(1).clamp(1, open.packing);
            open.alignment = open.alignment.max(alignment);
            open.section.cursor = if open.is_union {
                0
            } else {
                open.section.cursor.next_multiple_of(alignment)
            };
        }
        Ok(())
    }

    pub fn end_structure(&mut self) -> Outcome {
        let Some(Open {
            name,
            alignment,
            fields,
            section,
            ..
        }) = self.open_structures.pop()
        else {
            return Ok(());
        };
        let mut defaults = section.contents;
        let size = (defaults.bytes.len() as u32).next_multiple_of(alignment);
        defaults.put(size, &Contents::default());
        let structure = Rc::new(Structure {
            size,
            fields,
            defaults,
        });
        let ty = Type::Structure(structure.clone());
        if self.open_structures.is_empty() {
            return self.symbols.define(&name, Value::of_type(ty), false);
        }
        // One inside another is a field of it, or if it has no name, lends it its own.
        self.start_field(&ty)?;
        let start = self.section()?.cursor;
        if name.is_empty() {
            for field in &structure.fields {
                self.section()?.cursor = start + field.value.number as u32;
                self.name_here(
                    &field.name,
                    field.value.ty.clone().unwrap_or(Type::Near),
                    field.value.length,
                )?;
            }
            self.section()?.cursor = start;
        } else {
            self.name_here(&name, ty, Length::of(1))?;
        }
        self.emit(&structure.defaults, false)
    }

    pub fn record(&mut self, name: &str, operands: &str) -> Outcome {
        let (mut fields, mut shift) = (Vec::new(), 0);
        for item in text::list(text::enclosed(operands, "{", "}").unwrap_or(operands))
            .into_iter()
            .rev()
        {
            let (name, after) = item
                .split_once(':')
                .ok_or("a record's field needs a width")?;
            let (width, default) = after.split_once('=').unwrap_or((after, "0"));
            let width = u32::try_from(self.constant(width)?)
                .ok()
                .filter(|&width| width <= 32 - shift)
                .ok_or("a record holds 32 bits at most")?;
            self.symbols.offer(
                name.trim(),
                Claim::Member,
                Value {
                    length: Length::of(width),
                    ..Value::number(shift.into())
                },
            );
            fields.insert(
                0,
                Bits {
                    name: name.trim().to_owned(),
                    shift,
                    width,
                    default: self.constant(default)?,
                },
            );
            shift += width;
        }
        self.symbols.define(
            name,
            Value::of_type(Type::Record(Rc::new(Record { fields }))),
            false,
        )
    }

    pub fn enumeration(&mut self, name: &str, operands: &str) -> Outcome {
        let (mut next, mut largest) = (0i64, 0);
        for item in text::list(text::enclosed(operands, "{", "}").unwrap_or(operands)) {
            let (member, after) = first_word(item);
            let number = after
                .strip_prefix('=')
                .map_or(Ok(next), |value| self.constant(value))?;
            self.symbols
                .assign(member, Symbol::Value(Value::number(number)));
            (next, largest) = (number.wrapping_add(1), largest.max(number));
        }
        let size = [1, 2]
            .into_iter()
            .find(|size| largest >> (8 * size) == 0)
            .unwrap_or(4);
        self.symbols
            .define(name, Value::of_type(Type::Unsigned(size)), false)
    }

    pub fn type_definition(&mut self, name: &str, operands: &str) -> Outcome {
        let ty = self.declared_type(operands)?;
        self.symbols.define(name, Value::of_type(ty), false)
    }

    /// The type in a declaration: a name, or a pointer such as `FAR PTR BYTE`.
    pub fn declared_type(&self, text: &str) -> Outcome<Type> {
        let (word, after) = first_word(text);
        let is_distance = matches!(self.built_in_type(word), Some(Type::Near | Type::Far));
        if word.eq_ignore_ascii_case("ptr") {
            let is_code = matches!(self.built_in_type(after), Some(Type::Near | Type::Far));
            return Ok(Type::Unsigned(self.pointer_size(if is_code {
                self.model.has_far_code()
            } else {
                self.model.has_far_data()
            })));
        }
        if is_distance && first_word(after).0.eq_ignore_ascii_case("ptr") {
            return Ok(Type::Unsigned(
                self.pointer_size(self.built_in_type(word) == Some(Type::Far)),
            ));
        }
        if word.eq_ignore_ascii_case("proto") {
            return Ok(Type::code(self.model.has_far_code()));
        }
        if word.eq_ignore_ascii_case("unknown") || text.is_empty() {
            return Ok(Type::Unsigned(0));
        }
        let value = self.evaluate(text)?;
        value
            .ty
            .filter(|_| value.is_type)
            .ok_or_else(|| format!("`{}` is not a type", text.trim()))
    }
}
