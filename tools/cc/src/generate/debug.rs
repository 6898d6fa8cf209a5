//! The program's types as C declares them, so that a debugger can show what is in memory.

use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use super::names::Names;
use super::value::{integer_of, type_name};
use crate::types::{Field, Float, Kind, Record, RecordKind, Scalar, Type};

#[derive(Default)]
pub struct DebugTypes {
    /// The definitions so far, each after those that it needs.
    pub definitions: String,
    by_address: HashMap<*const Record, String>,
    /// Files that share a header have records of their own with the same name and members.
    by_text: HashMap<(String, String), String>,
    tags: Names<'static>,
}

impl DebugTypes {
    /// The declaration of `inner` as what memory holds for this type. A pointer is a number.
    pub fn declare(&mut self, ty: &Type, inner: &str) -> String {
        let name = match (&ty.kind, ty.scalar()) {
            (Kind::Array(element, length), _) => {
                return self.declare(element, &format!("{inner}[{}]", length.unwrap_or(0)));
            }
            (Kind::Record(record), _) => self.record(record),
            (_, Some(Scalar::Float(Float::Single))) => "float".into(),
            (_, Some(Scalar::Float(Float::Double))) => "double".into(),
            (_, Some(Scalar::Float(_))) => return format!("dos_u8 {inner}[{}]", ty.size()),
            (_, Some(_)) => type_name(integer_of(ty)).into(),
            (_, None) => "dos_u8".into(),
        };
        format!("{name} {inner}")
    }

    /// The declaration of `name` as a host's pointer to this type.
    pub fn declare_view(&mut self, to: &Type, name: &str) -> String {
        self.declare(to, &format!("(*{name})"))
    }

    fn record(&mut self, record: &Rc<Record>) -> String {
        if let Some(known) = self.by_address.get(&Rc::as_ptr(record)) {
            return known.clone();
        }
        let keyword = if record.kind == RecordKind::Union {
            "union"
        } else {
            "struct"
        };
        let key = (format!("{keyword} {}", record.name), self.members(record));
        let name = self.by_text.entry(key).or_insert_with_key(|(_, members)| {
            let tag = if record.name.is_empty() {
                "unnamed"
            } else {
                &record.name
            };
            let tag = self.tags.claim(tag);
            let _ = writeln!(
                self.definitions,
                "{keyword} __attribute__((packed)) {tag} {{{members} }};"
            );
            format!("{keyword} {tag}")
        });
        self.by_address.insert(Rc::as_ptr(record), name.clone());
        name.clone()
    }

    fn members(&mut self, record: &Record) -> String {
        let Some(layout) = record.layout() else {
            return String::new();
        };
        let mut fields = Vec::from_iter(layout.bases.iter().map(|base| Field {
            name: base.record.name.clone(),
            ty: Kind::Record(base.record.clone()).into(),
            offset: base.offset,
            bits: None,
        }));
        fields.extend(layout.fields.iter().cloned());
        fields.sort_by_key(|field| field.offset);
        let (mut text, mut names) = (String::new(), Names::default());
        // Bit-fields with no name fill the gaps, since a debugger does not show them.
        let (mut next_bit, mut end_bit) = (0, 0);
        let pad = |text: &mut String, bits: u64| {
            let widths = (0..bits).step_by(64).map(|done| (bits - done).min(64));
            text.extend(widths.map(|width| format!(" dos_u64 :{width};")));
        };
        for field in fields {
            let name = names.claim(if field.name.is_empty() {
                "unnamed"
            } else {
                &field.name
            });
            let shift = field.bits.map_or(0, |bits| bits.shift);
            let start = 8 * u64::from(field.offset) + u64::from(shift);
            pad(&mut text, start.saturating_sub(next_bit));
            let (declaration, width) = match field.bits {
                Some(bits) => {
                    let sign = if integer_of(&field.ty).signed {
                        'i'
                    } else {
                        'u'
                    };
                    (
                        format!("dos_{sign}32 {name}:{}", bits.width),
                        bits.width.into(),
                    )
                }
                None => (
                    self.declare(&field.ty, &name),
                    8 * u64::from(field.ty.size()),
                ),
            };
            let _ = write!(text, " {declaration};");
            end_bit = end_bit.max(start + width);
            next_bit = if record.kind == RecordKind::Union {
                0
            } else {
                end_bit
            };
        }
        let size = u64::from(layout.size);
        match record.kind {
            RecordKind::Struct => pad(&mut text, (8 * size).saturating_sub(end_bit)),
            RecordKind::Union if end_bit.div_ceil(8) < size => {
                let _ = write!(text, " dos_u8 dos_bytes[{size}];");
            }
            RecordKind::Union => {}
        }
        text
    }
}
