//! Structures, unions and classes, and where each compiler put their members.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Type;
use crate::dialect::Compiler;

/// A structure, union or class. Each is equal only to itself.
pub struct Record {
    /// Its number in its source file.
    pub id: usize,
    /// Its tag, with those of the classes round it. It is empty if there is none.
    pub name: String,
    /// Whether its members overlap.
    pub kind: RecordKind,
    layout: OnceCell<Layout>,
}

/// Whether a record's members overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    /// `struct` or `class`.
    Struct,
    /// `union`.
    Union,
}

/// The inside of a complete record.
#[derive(Default)]
pub struct Layout {
    /// Its size in bytes.
    pub size: u32,
    /// The boundary that it lies on inside another.
    pub alignment: u32,
    /// Its own data members. One with no name is an anonymous union or structure.
    pub fields: Vec<Field>,
    /// The classes that it derives from.
    pub bases: Vec<Base>,
}

/// A data member.
#[derive(Clone)]
pub struct Field {
    /// Its name.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// Where it starts in the record, in bytes.
    pub offset: u32,
    /// Its bits from there, if it is a bit-field.
    pub bits: Option<BitField>,
}

/// The bits of a bit-field, in the [`BitField::bytes`] that it touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitField {
    /// How many lie below it in its first byte: 0 to 7.
    pub shift: u8,
    /// How many it has: 1 to 32.
    pub width: u8,
}

impl BitField {
    /// How many bytes it touches: 1 to 5.
    pub fn bytes(self) -> u8 {
        (self.shift + self.width).div_ceil(8)
    }
}

/// A base class.
#[derive(Clone)]
pub struct Base {
    /// The class.
    pub record: Rc<Record>,
    /// Where it starts in the derived class, in bytes.
    pub offset: u32,
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Record {
    /// A record whose members are not known yet.
    pub fn new(id: usize, name: String, kind: RecordKind) -> Rc<Self> {
        Rc::new(Self {
            id,
            name,
            kind,
            layout: OnceCell::new(),
        })
    }

    /// Its tag alone, which its constructors are named by.
    pub fn own_name(&self) -> &str {
        let last = self
            .name
            .rsplit_once('>')
            .map_or(&self.name[..], |(_, rest)| {
                if rest.is_empty() { &self.name } else { rest }
            });
        let plain = last.split('<').next().unwrap_or(last);
        plain.rsplit("::").next().unwrap_or(plain)
    }

    /// Its members, once it is complete.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.get()
    }

    /// Gives it its members, if it has none yet.
    pub fn complete(&self, layout: Layout) {
        self.layout.get_or_init(|| layout);
    }

    /// Its member of that name, looking into anonymous members but not into bases.
    pub fn field(&self, name: &str) -> Option<Field> {
        self.layout()?
            .fields
            .iter()
            .find_map(|field| match field.name.as_str() {
                "" => {
                    let inner = field.ty.record()?.field(name)?;
                    Some(Field {
                        offset: field.offset + inner.offset,
                        ..inner
                    })
                }
                own => (own == name).then(|| field.clone()),
            })
    }
}

/// Places members one after another.
pub struct RecordBuilder {
    compiler: Compiler,
    kind: RecordKind,
    /// The widest boundary that a member is given.
    packing: u32,
    layout: Layout,
    /// The first free bit, and the last bit that any member has reached.
    next_bit: u64,
    end_bit: u64,
    /// Microsoft's open unit of bit-fields: its size in bits, and where it ends.
    unit: Option<(u64, u64)>,
    /// Whether the last member was a bit-field.
    follows_bits: bool,
}

impl RecordBuilder {
    /// Starts a record whose members lie on boundaries of at most `packing` bytes.
    pub fn new(compiler: Compiler, kind: RecordKind, packing: u32) -> Self {
        let layout = Layout {
            alignment: 1,
            ..Layout::default()
        };
        Self {
            compiler,
            kind,
            packing,
            layout,
            next_bit: 0,
            end_bit: 0,
            unit: None,
            follows_bits: false,
        }
    }

    /// Makes room for a value, and returns its offset.
    pub fn reserve(&mut self, ty: &Type, is_packed: bool) -> u32 {
        self.close_unit();
        self.follows_bits = false;
        let alignment = if is_packed { 1 } else { self.align_for(ty) };
        let start = self.start().next_multiple_of(8 * u64::from(alignment));
        self.reach(start + 8 * u64::from(ty.size()));
        bytes(start)
    }

    /// Adds the first `size` bytes of a base class, and returns their offset.
    pub fn add_base(&mut self, record: Rc<Record>, size: u32) -> u32 {
        let offset = self.reserve(&super::Kind::Record(record.clone()).into(), false);
        (self.next_bit, self.end_bit) = (0, 0);
        self.reach(8 * (u64::from(offset) + u64::from(size)));
        self.layout.bases.push(Base { record, offset });
        offset
    }

    /// The size so far.
    pub fn size(&mut self) -> u32 {
        self.close_unit();
        let boundary = 8 * u64::from(self.layout.alignment);
        bytes(self.end_bit.next_multiple_of(boundary))
    }

    /// Adds a member.
    pub fn add(&mut self, name: String, ty: Type, is_packed: bool) {
        let offset = self.reserve(&ty, is_packed);
        self.layout.fields.push(Field {
            name,
            ty,
            offset,
            bits: None,
        });
    }

    /// Adds a bit-field. One with no name is padding, and one with no width ends its unit.
    pub fn add_bits(&mut self, name: String, ty: Type, width: u8) {
        let (wanted, unit) = (u64::from(width), 8 * u64::from(ty.size()));
        let boundary = 8 * u64::from(self.align_for(&ty));
        let mut start = self.start();
        match self.compiler {
            Compiler::Microsoft => {
                let fits = |(size, end)| size == unit && start + wanted <= end;
                if width == 0 || !self.unit.is_some_and(fits) {
                    self.close_unit();
                    start = self.start().next_multiple_of(boundary);
                    self.unit = (width > 0).then_some((unit, start + unit));
                }
            }
            // With word alignment, a run of fields starts a word, and none lies across two.
            Compiler::Borland if self.packing > 1 => {
                let word = unit.max(16);

                if width == 0 || !self.follows_bits && unit > 8 || start % 16 + wanted > word {
                    start = start.next_multiple_of(16);
                }
            }
            // Borland reads a field as the word at its first byte, whatever its type.
            Compiler::Borland if width > 0 && start % 8 + wanted <= unit.max(16) => {}
            Compiler::Djgpp if width > 0 && self.packing == 1 => {}
            _ if width > 0 && start % boundary + wanted <= unit => {}
            _ => start = start.next_multiple_of(boundary),
        }
        self.reach(start + wanted);
        self.follows_bits = true;
        if !name.is_empty() && width > 0 {
            let bits = Some(BitField {
                shift: (start % 8) as u8,
                width,
            });
            self.layout.fields.push(Field {
                name,
                ty,
                offset: bytes(start),
                bits,
            });
        }
    }

    /// The finished layout, of at least `least` bytes.
    pub fn finish(mut self, least: u32) -> Layout {
        let size = self.size().max(least);
        Layout {
            size,
            ..self.layout
        }
    }

    fn align_for(&mut self, ty: &Type) -> u32 {
        let alignment = ty.alignment().min(self.packing);
        self.layout.alignment = self.layout.alignment.max(alignment);
        alignment
    }

    fn start(&self) -> u64 {
        if self.kind == RecordKind::Union {
            0
        } else {
            self.next_bit
        }
    }

    fn reach(&mut self, bit: u64) {
        self.next_bit = bit;
        self.end_bit = self.end_bit.max(bit);
    }

    fn close_unit(&mut self) {
        if let Some((_, end)) = self.unit.take() {
            self.reach(end);
        }
    }
}

/// The byte that a bit is in. A record too large for this is refused by its size.
fn bytes(bit: u64) -> u32 {
    u32::try_from(bit / 8).unwrap_or(u32::MAX)
}
