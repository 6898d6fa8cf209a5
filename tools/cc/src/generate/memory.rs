//! Loads and stores of each type, wherever in the PC's memory.

use super::value::{Nature, Value, integer_of};
use crate::types::{BitField, Float, Scalar, Type};

#[derive(Clone)]
pub enum Memory {
    /// Plain RAM, at an offset from a host's pointer.
    Ram(&'static str, i64),
    /// Whatever is at a linear address.
    Bus(Value),
}

/// The accesses that make up so many bytes: each one's offset and size.
fn pieces(bytes: u32) -> impl Iterator<Item = (u32, u32)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let size = [4, 2, 1].into_iter().find(|size| offset + size <= bytes)?;
        offset += size;
        Some((offset - size, size))
    })
}

/// Whether a load or a store of this type spells out its address and its value only once.
pub fn is_one_access(ty: &Type, bits: Option<BitField>) -> bool {
    bits.is_none() && ty.size() <= 4
}

impl Memory {
    pub fn linear(&self) -> Value {
        match self {
            Self::Ram("dos_memory", offset) => Value::fixed(format!("{offset:#x}")),
            Self::Ram(base, offset) => Value::fixed(format!("({base} - dos_memory + {offset})")),
            Self::Bus(address) => address.clone(),
        }
    }

    fn cell(base: &str, offset: i64, size: u32) -> String {
        format!("(*(dos_cell{} *)({base} + {offset}))", 8 * size)
    }

    fn moved(address: &Value, offset: u32) -> String {
        match offset {
            0 => address.text.clone(),
            _ => format!("{address} + {offset}"),
        }
    }

    /// Up to eight bytes, as an unsigned integer.
    fn read(&self, start: u32, bytes: u32) -> Value {
        let parts = Vec::from_iter(pieces(bytes).map(|(offset, size)| {
            let part = match self {
                Self::Ram(base, at) => Self::cell(base, at + i64::from(start + offset), size),
                Self::Bus(at) => {
                    format!("dos_read{}({})", 8 * size, Self::moved(at, start + offset))
                }
            };
            match offset {
                0 => part,
                _ => format!("(dos_u64){part} << {}", 8 * offset),
            }
        }));
        let nature = match self {
            Self::Ram(..) => Nature::Changing,
            Self::Bus(_) => Nature::Sensitive,
        };
        Value::new(
            nature,
            match &parts[..] {
                [only] => only.clone(),
                _ => format!("({})", parts.join(" | ")),
            },
        )
    }

    /// The statements that store the low bytes of an integer.
    pub fn write(&self, start: u32, bytes: u32, value: &str) -> String {
        let parts = pieces(bytes).map(|(offset, size)| {
            let value = match offset {
                0 => value.to_owned(),
                _ => format!("{value} >> {}", 8 * offset),
            };
            match self {
                Self::Ram(base, at) => {
                    format!(
                        "{} = {value};",
                        Self::cell(base, at + i64::from(start + offset), size)
                    )
                }
                Self::Bus(at) => {
                    format!(
                        "dos_write{}({}, {value});",
                        8 * size,
                        Self::moved(at, start + offset)
                    )
                }
            }
        });
        Vec::from_iter(parts).join(" ")
    }

    pub fn load(&self, ty: &Type, bits: Option<BitField>) -> Value {
        match (ty.scalar(), bits) {
            (_, Some(field)) => narrow(&self.read(0, field.bytes().into()), ty, field),
            (Some(Scalar::Float(Float::Single)), _) => {
                self.read(0, 4).map(|it| format!("dos_from_single({it})"))
            }
            (Some(Scalar::Float(_)), _) if ty.size() == 8 => {
                self.read(0, 8).map(|it| format!("dos_from_double({it})"))
            }
            (Some(Scalar::Float(_)), _) => (self.read(0, 8))
                .with(&self.read(8, 2), |digits, top| {
                    format!("dos_from_ten_bytes({digits}, {top})")
                }),
            _ => {
                let int = integer_of(ty);
                let bits = self.read(0, int.bytes.into());
                if int.signed { bits.cast(int) } else { bits }
            }
        }
    }

    /// The bytes that a bit-field touches, with a new value in it.
    pub fn merge(&self, field: BitField, value: &Value) -> Value {
        let (shift, mask) = (field.shift, ((1u64 << field.width) - 1) << field.shift);
        let old = self.read(0, field.bytes().into());
        old.with(value, |old, new| {
            format!("({old} & ~{mask:#x}ull | (dos_u64){new} << {shift} & {mask:#x})")
        })
    }

    /// The statements that store a whole value.
    pub fn store(&self, ty: &Type, value: &Value) -> String {
        match ty.scalar() {
            Some(Scalar::Float(Float::Single)) => {
                self.write(0, 4, &format!("dos_single_bits({value})"))
            }
            Some(Scalar::Float(_)) if ty.size() == 8 => {
                self.write(0, 8, &format!("dos_double_bits({value})"))
            }
            Some(Scalar::Float(_)) => {
                self.write(0, 8, &format!("dos_real_digits({value})"))
                    + &self.write(8, 2, &format!("dos_real_top({value})"))
            }
            _ => self.write(0, integer_of(ty).bytes.into(), &value.text),
        }
    }
}

/// A bit-field's value, from the bytes that it touches.
pub fn narrow(bytes: &Value, ty: &Type, field: BitField) -> Value {
    let int = integer_of(ty);
    let (up, down) = (64 - field.shift - field.width, 64 - field.width);
    let wide = if int.signed { "dos_i64" } else { "dos_u64" };
    (bytes.map(|bytes| format!("(({wide})((dos_u64){bytes} << {up}) >> {down})"))).cast(int)
}

/// What a floating value is once it has been stored as this type.
pub fn rounded(value: &Value, ty: &Type) -> Value {
    match ty.size() {
        4 => value.map(|value| format!("(dos_real)(float){value}")),
        8 => value.map(|value| format!("(dos_real)(double){value}")),
        _ => value.clone(),
    }
}
