//! Variables and tables.

use super::symbols::{Claim, Symbol};
use super::text::{self, Kind};
use super::value::{Length, Record, Structure, Type, Value};
use super::{Assembler, Outcome};
use crate::assembly::object::{Contents, Purpose};
use crate::assembly::x86::fits;

/// The size that `DB` and the like define.
pub fn unit_size(word: &str) -> Option<u32> {
    Some(match word {
        "db" => 1,
        "dw" => 2,
        "dd" => 4,
        "df" | "dp" => 6,
        "dq" => 8,
        "dt" => 10,
        _ => return None,
    })
}

impl Assembler<'_> {
    /// The type that a line defines data of, if `word` is one.
    pub fn data_type(&self, word: &str) -> Option<Type> {
        let named = || match self.symbols.find(word)? {
            Symbol::Value(value) if value.is_type => value.ty.clone(),
            _ => None,
        };
        let ty = unit_size(&word.to_ascii_lowercase())
            .map(Type::Unsigned)
            .or_else(named)
            .or_else(|| self.built_in_type(word));
        ty.filter(|ty| ty.size().is_some())
    }

    pub fn data(&mut self, name: Option<&str>, ty: &Type, items: &str) -> Outcome {
        self.finish_prologue()?;
        self.start_field(ty)?;
        let made = self.items(ty, items);
        if let Some(name) = name {
            // The name must exist even while the items cannot be worked out, as they may use it.
            self.name_here(
                name,
                ty.clone(),
                made.as_ref().map_or(Length::of(1), |(_, length)| *length),
            )?;
        }
        self.emit(&made?.0, false)
    }

    /// Names a variable or a member at the current place.
    pub fn name_here(&mut self, name: &str, ty: Type, length: Length) -> Outcome {
        let value = Value {
            length,
            ..self.here()?.typed(ty)
        };
        match self.open_structures.last_mut() {
            Some(open) => {
                open.fields.push(super::value::Field {
                    name: name.to_owned(),
                    value: value.clone(),
                });
                self.symbols.offer(name, Claim::Member, value);
                Ok(())
            }
            None => self.symbols.define(name, value, name.starts_with("@@")),
        }
    }

    fn items(&mut self, ty: &Type, items: &str) -> Outcome<(Contents, Length)> {
        let (mut contents, mut first) = (Contents::default(), None);
        let items = if self.block.is_some() {
            text::operands(items)
        } else {
            text::list(items)
        };
        for item in items.iter().copied().chain(items.is_empty().then_some("?")) {
            let dup = text::outer_tokens(item, "([{<", ")]}>").find(|token| token.is("dup"));
            let (count, element) = match dup {
                Some(dup) => {
                    let count = u32::try_from(self.constant(&item[..dup.start])?)
                        .map_err(|_| "DUP cannot have this count")?;
                    let repeated = &item[dup.end()..];
                    let repeated = text::enclosed(repeated, "(", ")").unwrap_or(repeated);
                    (
                        count,
                        self.nested(|assembler| assembler.items(ty, repeated))?.0,
                    )
                }
                None => (1, self.item(ty, item, contents.bytes.len())?),
            };
            first.get_or_insert(count);
            let size = u64::from(count) * element.bytes.len() as u64;
            self.check_size(contents.bytes.len() as u64 + size)?;
            self.work += size as usize / 8;
            if size > 0 {
                (0..count).for_each(|_| contents.append(&element));
            }
        }
        let all = contents.bytes.len() as u32 / ty.size().unwrap_or(1).max(1);
        Ok((
            contents,
            Length {
                first: first.unwrap_or(1),
                all,
            },
        ))
    }

    /// One element, which follows `offset` bytes of its line.
    fn item(&mut self, ty: &Type, item: &str, offset: usize) -> Outcome<Contents> {
        let size = ty.size().unwrap_or(0);
        let plain = |bytes: Vec<u8>| {
            Ok(Contents {
                bytes,
                fixups: Vec::new(),
            })
        };
        let fields = text::enclosed(item, "<", ">").or_else(|| text::enclosed(item, "{", "}"));
        let mut tokens = text::tokens(item);
        match (
            ty,
            fields,
            tokens.next().filter(|_| tokens.next().is_none()),
        ) {
            _ if item.trim_matches(['(', ')', ' ']) == "?" || item.is_empty() => {
                return plain(vec![0; size as usize]);
            }
            (Type::Structure(structure), Some(fields), _) => {
                return self.nested(|assembler| assembler.instance(structure, fields));
            }
            (Type::Structure(_), ..) => {
                return Err("a structure's values go between `<` and `>`".into());
            }
            (Type::Record(record), Some(fields), _) => {
                return plain(integer(self.record_value(record, fields)?, size));
            }
            (_, _, Some(token)) if token.kind == Kind::Quoted && size == 1 => {
                return plain(text::unquote(token.text));
            }
            _ => {}
        }
        if let Some(bytes) = real(item, size)? {
            return plain(bytes);
        }
        self.section()?.cursor += offset as u32;
        let value = self.evaluate(item);
        self.section()?.cursor -= offset as u32;
        let value = value?;
        if value.register.is_some() || !value.indexing.is_empty() {
            return Err("a register cannot be data".into());
        }
        if value.base.is_none() && !fits(value.number, size) {
            return Err(format!("{} is too large", value.number));
        }
        let near = size.min(self.word_size());
        let mut fixups = Vec::from_iter(self.fixup(&value, 0, near, Purpose::Offset));
        if size > near && value.is_address {
            fixups.extend(self.fixup(
                &Value {
                    number: 0,
                    ..value.clone()
                },
                near,
                2,
                Purpose::Segment,
            ));
        }
        Ok(Contents {
            bytes: integer(if fixups.is_empty() { value.number } else { 0 }, size),
            fixups,
        })
    }

    fn instance(&mut self, structure: &Structure, values: &str) -> Outcome<Contents> {
        let mut contents = structure.defaults.clone();
        for (index, item) in text::list(values)
            .into_iter()
            .enumerate()
            .filter(|(_, item)| !item.is_empty())
        {
            let (field, item) = match named_value(item) {
                Some((name, item)) => (
                    structure
                        .fields
                        .iter()
                        .find(|field| field.name.eq_ignore_ascii_case(name)),
                    item,
                ),
                None => (structure.fields.get(index), item),
            };
            let field = field.ok_or_else(|| format!("the structure has no field for `{item}`"))?;
            let ty = field.value.ty.clone().unwrap_or(Type::Unsigned(1));
            let is_array = field.value.length.all > 1;
            let elements = text::enclosed(item, "<", ">")
                .or_else(|| text::enclosed(item, "{", "}"))
                .filter(|_| is_array);
            let (mut value, _) = self.items(&ty, elements.unwrap_or(item))?;
            let room = (field.value.length.all * ty.size().unwrap_or(0)) as usize;
            if value.bytes.len() > room {
                return Err(format!("`{item}` is too long for `{}`", field.name));
            }
            // In ideal mode the rest of the default stays.
            if item.starts_with(['"', '\'']) && ty.size() == Some(1) && !self.is_ideal {
                value.bytes.resize(room, b' ');
            }
            contents.put(field.value.number as u32, &value);
        }
        Ok(contents)
    }

    pub fn record_value(&self, record: &Record, values: &str) -> Outcome<i64> {
        let mut numbers: Vec<i64> = record.fields.iter().map(|field| field.default).collect();
        for (index, item) in text::list(values)
            .into_iter()
            .enumerate()
            .filter(|(_, item)| !item.is_empty())
        {
            let position = |name: &str| {
                record
                    .fields
                    .iter()
                    .position(|field| field.name.eq_ignore_ascii_case(name))
            };
            let (index, item) = named_value(item)
                .map_or((Some(index), item), |(name, item)| (position(name), item));
            let number = index
                .and_then(|index| numbers.get_mut(index))
                .ok_or_else(|| format!("the record has no field for `{item}`"))?;
            *number = if item == "?" { 0 } else { self.constant(item)? };
        }
        Ok(record
            .fields
            .iter()
            .zip(numbers)
            .map(|(field, number)| (number & ((1 << field.width) - 1)) << field.shift)
            .sum())
    }
}

/// TASM's `field = value`.
fn named_value(item: &str) -> Option<(&str, &str)> {
    let (name, after) = text::first_word(item);
    Some((name, after.strip_prefix('=')?.trim()))
}

fn integer(number: i64, size: u32) -> Vec<u8> {
    i128::from(number)
        .to_le_bytes()
        .into_iter()
        .chain(std::iter::repeat(0))
        .take(size as usize)
        .collect()
}

/// The bytes of `item`, if it is a floating-point number.
fn real(item: &str, size: u32) -> Outcome<Option<Vec<u8>>> {
    let text: String = item.split_whitespace().collect();
    let is_numeric = text
        .trim_start_matches(['+', '-'])
        .starts_with(|c: char| c.is_ascii_digit());
    if let Some(bits) = text
        .strip_suffix(['r', 'R'])
        .filter(|_| is_numeric)
        .and_then(|digits| u128::from_str_radix(digits, 16).ok())
    {
        return Ok(Some(
            bits.to_le_bytes().into_iter().take(size as usize).collect(),
        ));
    }
    let Some(number) = text
        .parse::<f64>()
        .ok()
        .filter(|_| is_numeric && text.contains(['.', 'e', 'E']))
    else {
        return Ok(None);
    };
    Ok(Some(match size {
        4 => (number as f32).to_le_bytes().to_vec(),
        8 => number.to_le_bytes().to_vec(),
        10 => crate::types::extended(number).to_vec(),
        _ => return Err("a floating-point number needs 4, 8 or 10 bytes".into()),
    }))
}
