//! Defining a structure, union or class.

use std::rc::Rc;

use super::{CONSTRUCTOR, Checker, Entity, FunctionId, LARGEST_OBJECT, ScopeId, Value};
use crate::diagnostic::Result;
use crate::dialect::Model;
use crate::token::intern;
use crate::tree::SymbolId;
use crate::types::{Base, Kind, Reach, Record, RecordBuilder, RecordKind, Type};

/// How many bases a class may have in all, counting each way of reaching one.
const MOST_BASES: usize = 256;

/// What C++ knows of a record besides its layout.
#[derive(Clone)]
pub(super) struct Class {
    pub record: Rc<Record>,
    pub scope: ScopeId,
    /// Whether its definition has begun.
    is_begun: bool,
    pub parents: Vec<Parent>,
    /// How many bases it has in all.
    ancestors: usize,
    /// Every virtual base, in the order of construction, with its offset in a whole object.
    pub virtual_bases: Vec<Base>,
    /// Its size without those.
    own_size: u32,
    /// Its member functions, in order.
    pub methods: Vec<FunctionId>,
    /// The offset of the pointer to its table of virtual functions.
    pub table_pointer: Option<u32>,
    /// The functions in that table.
    pub slots: Vec<FunctionId>,
    /// The tables of a whole object, once they are needed, by the offset of each one's part.
    pub tables: Vec<(u32, SymbolId)>,
    pub has_constructors: bool,
    pub copies_bitwise: bool,
    pub assigns_bitwise: bool,
    pub destructor: Option<FunctionId>,
}

/// A direct base.
#[derive(Clone)]
pub(super) struct Parent {
    pub record: Rc<Record>,
    pub is_virtual: bool,
    /// Where it is, or for a virtual one where the `int` is that says so.
    pub offset: u32,
}

impl Class {
    /// Whether it is no more than a structure of C.
    pub fn is_plain(&self) -> bool {
        !self.has_constructors && self.destructor.is_none()
    }
}

/// A data member whose place is not yet known.
struct Member {
    name: &'static str,
    ty: Type,
    width: Option<u8>,
    is_packed: bool,
}

/// A record whose members are being read.
pub struct ClassBuilder {
    pub record: Rc<Record>,
    members: Vec<Member>,
}

impl ClassBuilder {
    pub fn new(record: Rc<Record>) -> Self {
        Self {
            record,
            members: Vec::new(),
        }
    }
}

/// What a constructor says of a member or a base, before its body.
pub enum MemberInitializer {
    Field(&'static str, Vec<Value>),
    Base(Rc<Record>, Vec<Value>),
}

impl Checker {
    pub(super) fn class(&self, record: &Record) -> &Class {
        &self.classes[record.id]
    }

    pub(super) fn class_mut(&mut self, record: &Record) -> &mut Class {
        &mut self.classes[record.id]
    }

    pub fn scope_of(&self, record: &Record) -> ScopeId {
        self.class(record).scope
    }

    /// A record with no members yet, whose scope is inside `parent`.
    pub fn new_record(&mut self, name: String, kind: RecordKind, parent: ScopeId) -> Rc<Record> {
        let record = Record::new(self.classes.len(), name, kind);
        let scope = self.new_scope(parent, Some(record.clone()));
        self.classes.push(Class {
            record: record.clone(),
            scope,
            is_begun: false,
            parents: Vec::new(),
            ancestors: 0,
            virtual_bases: Vec::new(),
            own_size: 0,
            methods: Vec::new(),
            table_pointer: None,
            slots: Vec::new(),
            tables: Vec::new(),
            has_constructors: false,
            copies_bitwise: true,
            assigns_bitwise: true,
            destructor: None,
        });
        record
    }

    /// Notes that a record's definition starts here, and says whether that is the first.
    pub fn begin_class(&mut self, record: &Record) -> bool {
        !std::mem::replace(&mut self.class_mut(record).is_begun, true)
    }

    pub fn add_base(&mut self, class: &Record, base: &Type, is_virtual: bool) -> Result<()> {
        let Some(record) = base.record().cloned() else {
            return self.error(format!("`{base}` is not a class"));
        };
        self.require_complete(base)?;
        let ancestors = self.class(class).ancestors + self.class(&record).ancestors + 1;
        if ancestors > MOST_BASES {
            return self.error(format!("a class may have at most {MOST_BASES} bases"));
        }
        let class = self.class_mut(class);
        class.ancestors = ancestors;
        class.parents.push(Parent {
            record,
            is_virtual,
            offset: 0,
        });
        Ok(())
    }

    /// The only direct base, which early C++ let a constructor leave unnamed.
    pub fn only_base(&self, class: &Record) -> Option<Rc<Record>> {
        match &self.class(class).parents[..] {
            [parent] => Some(parent.record.clone()),
            _ => None,
        }
    }

    /// Adds a data member. One with no name is an anonymous union, or padding.
    pub fn add_field(
        &mut self,
        class: &mut ClassBuilder,
        name: &'static str,
        ty: Type,
        width: Option<i64>,
        is_packed: bool,
    ) -> Result<()> {
        if !matches!(&ty.kind, Kind::Array(element, None) if element.is_complete()) {
            self.require_complete(&ty)?;
        }
        let most = ty
            .int()
            .map_or(-1, |int| (8 * i64::from(int.bytes)).clamp(16, 32));
        if width.is_some_and(|width| width < i64::from(!name.is_empty()) || width > most) {
            return self.error(format!("a bit-field of `{ty}` cannot have that width"));
        }
        let mut names = vec![name];
        if name.is_empty() {
            names = ty
                .record()
                .map(|record| field_names(record))
                .unwrap_or_default();
        }
        let scope = self.scope_of(&class.record);
        for name in names {
            if let Some(Entity::Field(_)) = self.find_in(scope, name) {
                return self.error(format!("there is already a member `{name}`"));
            }
            self.bind_in(scope, name, Entity::Field(class.record.clone()));
        }
        class.members.push(Member {
            name,
            ty,
            width: width.map(|width| width as u8),
            is_packed,
        });
        Ok(())
    }

    pub fn add_method(&mut self, class: &Record, function: FunctionId) {
        self.class_mut(class).methods.push(function);
    }

    /// Lays a record out, and declares the functions that C++ gives it.
    pub fn complete_class(&mut self, class: ClassBuilder, packing: u32) -> Result<()> {
        let ClassBuilder { record, members } = class;
        let mut builder = RecordBuilder::new(self.dialect.compiler, record.kind, packing.max(1));
        let mut parents = self.class(&record).parents.clone();
        for parent in parents.iter_mut().filter(|parent| !parent.is_virtual) {
            parent.offset =
                builder.add_base(parent.record.clone(), self.class(&parent.record).own_size);
        }
        for parent in parents.iter_mut().filter(|parent| parent.is_virtual) {
            parent.offset = builder.reserve(&self.int(), false);
        }
        self.class_mut(&record).parents = parents;
        let virtual_bases = self.virtual_bases_of(&record);
        let types: Vec<_> = members.iter().map(|member| member.ty.clone()).collect();
        self.declare_destructor(&record, &types)?;
        self.assign_slots(&record);
        if self.class(&record).table_pointer.is_none() && !self.class(&record).slots.is_empty() {
            self.class_mut(&record).table_pointer =
                Some(builder.reserve(&self.table_pointer_type(), false));
        }
        self.declare_copying(&record, &types, !virtual_bases.is_empty())?;
        for Member {
            name,
            ty,
            width,
            is_packed,
        } in members
        {
            match width {
                Some(width) => builder.add_bits(name.into(), ty, width),
                None => builder.add(name.into(), ty, is_packed),
            }
        }
        let least = u32::from(self.is_cpp);
        self.class_mut(&record).own_size = builder.size().max(least);
        for base in virtual_bases {
            let offset = builder.add_base(base.clone(), self.class(&base).own_size);
            self.class_mut(&record).virtual_bases.push(Base {
                record: base,
                offset,
            });
        }
        if builder.size() > LARGEST_OBJECT {
            return self.error("this structure is larger than the machine's memory");
        }
        record.complete(builder.finish(least));
        Ok(())
    }

    fn virtual_bases_of(&self, record: &Record) -> Vec<Rc<Record>> {
        let mut found = Vec::new();
        for parent in &self.class(record).parents {
            let inherited = self
                .class(&parent.record)
                .virtual_bases
                .iter()
                .map(|base| &base.record);
            for base in inherited.chain(parent.is_virtual.then_some(&parent.record)) {
                if !found.contains(base) {
                    found.push(base.clone());
                }
            }
        }
        found
    }

    /// Borland keeps the tables in DGROUP, so that the pointer is near, except in the huge model.
    pub(super) fn table_pointer_type(&self) -> Type {
        let reach = if self.dialect.model == Model::Huge {
            Reach::Far
        } else {
            Reach::Near
        };
        Type::VOID.pointer(self.data_reach(Some(reach)))
    }

    /// Whether braces give a type's members one by one.
    pub fn is_aggregate(&self, ty: &Type) -> bool {
        match &ty.kind {
            Kind::Record(record) => {
                let class = self.class(record);
                let is_own = |&method: &FunctionId| self.callable(method).name == CONSTRUCTOR;
                class.slots.is_empty()
                    && class.parents.is_empty()
                    && !class.methods.iter().any(is_own)
            }
            kind => matches!(kind, Kind::Array(..)),
        }
    }
}

/// The names of a record's data members, with those of its anonymous ones.
fn field_names(record: &Record) -> Vec<&'static str> {
    let fields = record
        .layout()
        .map_or(&[][..], |layout| &layout.fields)
        .iter();
    let names = fields.flat_map(|field| match field.ty.record() {
        Some(inner) if field.name.is_empty() => field_names(inner),
        _ => vec![intern(&field.name)],
    });
    names.collect()
}
