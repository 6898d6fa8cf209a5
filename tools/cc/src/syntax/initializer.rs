//! Initialisers, with their optional braces and C99's designators.

use super::Parser;
use crate::diagnostic::Result;
use crate::semantics::{Initializer, LARGEST_OBJECT, Slot, Value};
use crate::token::Kind as TokenKind;
use crate::types::{Kind, RecordKind};

/// How a list of parts was entered.
#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Braces,
    /// By a value that is for its first part.
    Value,
    /// By a designator that goes on into it.
    Designator,
}

impl Parser<'_> {
    /// What follows a variable's `=`.
    pub(super) fn initializer(&mut self, variable: &mut Initializer) -> Result<()> {
        let whole = variable.whole();
        if self.is("{") || whole.ty.is_array() && self.string_length_in_tokens() > 0 {
            return self.part(variable, &whole, &mut None);
        }
        if whole.ty.is_array() {
            return self.error("an array's values must be in braces");
        }
        let value = self.assignment()?;
        self.checker.initialize_slot(variable, &whole, value)
    }

    /// Reads the initialiser of one part. `early` is its first value, if that has been read.
    fn part(
        &mut self,
        variable: &mut Initializer,
        slot: &Slot,
        early: &mut Option<Value>,
    ) -> Result<()> {
        let is_text = matches!(&slot.ty.kind, Kind::Array(element, _) if element.int().is_some() && element.size() == 1);
        let is_aggregate = self.checker.is_aggregate(&slot.ty);
        if early.is_none() && self.is("{") {
            return self.between("{", "}", |parser| {
                if is_aggregate && !(is_text && parser.string_length_in_tokens() > 0) {
                    return parser.parts(variable, slot, Entry::Braces, early);
                }
                if !parser.is("}") {
                    parser.part(variable, slot, early)?;
                    parser.eat(",");
                }
                Ok(())
            });
        }
        let is_string = early.is_none() && self.string_length_in_tokens() > 0;
        if is_text && is_string {
            return self.text(variable, slot);
        }
        if early.is_none() && !(is_aggregate && is_string) {
            *early = Some(self.assignment()?);
        }
        let is_whole = |value: &mut Value| {
            !is_aggregate || !slot.ty.is_array() && self.checker.type_of(value).kind == slot.ty.kind
        };
        match early.take_if(is_whole) {
            Some(value) => self.checker.initialize_slot(variable, slot, value),
            None => self.nested(|parser| parser.parts(variable, slot, Entry::Value, early)),
        }
    }

    /// How many tokens the next value has if it is only a string, and otherwise 0.
    fn string_length_in_tokens(&self) -> usize {
        let count = self.tokens[self.next..]
            .iter()
            .take_while(|token| token.kind == TokenKind::String)
            .count();
        if matches!(self.ahead(count), "," | "}" | ";") {
            count
        } else {
            0
        }
    }

    fn text(&mut self, variable: &mut Initializer, slot: &Slot) -> Result<()> {
        let mut bytes = self.string_bytes();
        bytes.push(0);
        if let Kind::Array(_, Some(length)) = slot.ty.kind {
            if bytes.len() - 1 > length as usize {
                return self.error(format!("this string does not fit in {length} characters"));
            }
            bytes.truncate(length as usize);
        }
        variable.write(slot.offset, &bytes);
        variable.set_length(bytes.len() as u32, slot);
        Ok(())
    }

    fn parts(
        &mut self,
        variable: &mut Initializer,
        whole: &Slot,
        mut entry: Entry,
        early: &mut Option<Value>,
    ) -> Result<()> {
        if whole.ty.record().is_some() {
            self.checker.require_complete(&whole.ty)?;
        }
        variable.start_parts();
        let is_union = whole
            .ty
            .record()
            .is_some_and(|record| record.kind == RecordKind::Union);
        let (mut index, mut count) = (0, 0);
        while early.is_some() || !self.is("}") {
            let is_designated =
                early.is_none() && entry != Entry::Value && self.starts_designator(0);
            let mut last = index;
            if is_designated {
                (index, last) = self.designator(whole)?;
            }
            let start = self.next;
            loop {
                self.next = start;
                let Some(slot) =
                    part_of(whole, index).filter(|_| is_designated || !is_union || index == 0)
                else {
                    return Err(self
                        .peek()
                        .at
                        .error(format!("there are too many values for a `{}`", whole.ty)));
                };
                if is_designated && self.starts_designator(0) {
                    self.nested(|parser| parser.parts(variable, &slot, Entry::Designator, early))?;
                } else {
                    if is_designated && !self.eat(":") {
                        self.eat("=");
                    }
                    self.part(variable, &slot, early)?;
                }
                index += 1;
                if index > last {
                    break;
                }
            }
            count = count.max(index);
            if entry != Entry::Braces {
                entry = Entry::Value;
                if is_union
                    || part_of(whole, index).is_none()
                    || self.ahead(1) == "}"
                    || self.starts_designator(1)
                {
                    break;
                }
            }
            if !self.eat(",") {
                break;
            }
        }
        variable.set_length(count, whole);
        if !self.checker.needs_construction(&whole.ty)
            || matches!(whole.ty.kind, Kind::Array(_, None))
        {
            return Ok(());
        }
        if let Kind::Array(element, Some(length)) = &whole.ty.kind {
            let rest = Slot {
                ty: element.array(Some(length - count)),
                offset: whole.offset + count * element.size(),
                bits: None,
            };
            return if count < *length {
                self.checker.construct_slot(variable, &rest, Vec::new())
            } else {
                Ok(())
            };
        }
        for slot in (count..).map_while(|index| part_of(whole, index)) {
            self.checker.construct_slot(variable, &slot, Vec::new())?;
        }
        Ok(())
    }

    /// `.member`, `[index]` or GNU C's `member:`.
    fn starts_designator(&self, distance: usize) -> bool {
        matches!(self.ahead(distance), "." | "[")
            || self.is_identifier(self.token(self.next + distance))
                && self.ahead(distance + 1) == ":"
    }

    /// Reads a designator, and returns the indices of the first and last parts that it names.
    fn designator(&mut self, whole: &Slot) -> Result<(u32, u32)> {
        if self.is("[") && whole.ty.is_array() {
            return self.between("[", "]", |parser| {
                let first = parser.constant("an index")?;
                let last = if parser.eat("...") {
                    parser.constant("an index")?
                } else {
                    first
                };
                if last.saturating_sub(first) > super::statement::WIDEST_RANGE {
                    return parser.error("this range is too wide");
                }
                Ok([first, last]
                    .map(|index| u32::try_from(index).unwrap_or(u32::MAX))
                    .into())
            });
        }
        let start = self.next;
        self.eat(".");
        let name = self.identifier()?;
        let fields = whole
            .ty
            .record()
            .and_then(|record| record.layout())
            .map_or(&[][..], |layout| &layout.fields);
        if let Some(index) = fields.iter().position(|field| field.name == name) {
            return Ok((index as u32, index as u32));
        }
        // A member of an anonymous part is named again inside that.
        self.next = start;
        let holds = |field: &crate::types::Field| {
            field.name.is_empty()
                && field
                    .ty
                    .record()
                    .is_some_and(|inner| inner.field(name).is_some())
        };
        match fields.iter().position(holds) {
            Some(index) => Ok((index as u32, index as u32)),
            None => self.error(format!("`{}` has no member `{name}`", whole.ty)),
        }
    }
}

/// An element of an array or a member of a record.
fn part_of(whole: &Slot, index: u32) -> Option<Slot> {
    match &whole.ty.kind {
        Kind::Array(element, length) => {
            let offset = index
                .checked_mul(element.size())?
                .checked_add(whole.offset)?;
            let exists = length.is_none_or(|length| index < length)
                && offset < LARGEST_OBJECT
                && element.size() > 0;
            exists.then(|| Slot {
                ty: (**element).clone(),
                offset,
                bits: None,
            })
        }
        Kind::Record(record) => {
            let field = record.layout()?.fields.get(index as usize)?;
            Some(Slot {
                ty: field.ty.clone(),
                offset: whole.offset + field.offset,
                bits: field.bits,
            })
        }
        _ => None,
    }
}
