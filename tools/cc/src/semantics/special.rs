//! What constructors and destructors do besides their bodies, and the functions that C++ writes
//! for a class that lacks them.

use std::rc::Rc;

use super::class::Class;
use super::member::{field_in, part};
use super::{
    CONSTRUCTOR, Checker, DESTRUCTOR, Declaration, FunctionId, MemberInitializer, Role, Value,
};
use crate::diagnostic::Result;
use crate::tree::{Expr, Linkage, Place, Statement, SymbolId};
use crate::types::{Field, Kind, Record, RecordKind, Type};

const ASSIGNMENT: &str = "operator=";

/// What a function that the source does not define should do.
#[derive(Clone, Copy)]
pub(super) enum Synthetic {
    /// What C++ gives a class that lacks this function.
    Member,
    /// Call the virtual function that this is a copy of, through the object's table.
    Dispatch,
    /// Call that function with `this` moved by so many bytes.
    Adjust(i32),
}

/// A part of an object that is constructed by itself.
enum Part {
    VirtualBase(Rc<Record>),
    Base(Rc<Record>),
    Field(Field),
}

impl Checker {
    fn declare_implied(
        &mut self,
        record: &Rc<Record>,
        name: &'static str,
        result: Type,
        parameters: Vec<Type>,
    ) -> Result<FunctionId> {
        let ty = Kind::Function(Rc::new(self.signature(result, parameters))).into();
        let declaration = Declaration {
            class: Some(record.clone()),
            is_inline: true,
            ..Declaration::new(name, ty)
        };
        let function = self.declare_function(declaration)?;
        self.synthetic.insert(
            self.symbol_of(function),
            (function, function, Synthetic::Member),
        );
        Ok(function)
    }

    /// Whether some base or member of a class is of a class that passes a test.
    fn has_part(&self, record: &Record, members: &[Type], test: impl Fn(&Class) -> bool) -> bool {
        let bases = self
            .class(record)
            .parents
            .iter()
            .map(|parent| &parent.record);
        let members = members.iter().filter_map(|ty| ty.element().record());
        record.kind == RecordKind::Struct && bases.chain(members).any(|part| test(self.class(part)))
    }

    pub(super) fn declare_destructor(
        &mut self,
        record: &Rc<Record>,
        members: &[Type],
    ) -> Result<()> {
        let mut destructor = self.functions_in(self.scope_of(record), DESTRUCTOR).pop();
        if destructor.is_none() && self.has_part(record, members, |part| part.destructor.is_some())
        {
            let implied =
                self.declare_implied(record, DESTRUCTOR, self.pointer_to(&Type::VOID), Vec::new())?;
            self.add_method(record, implied);
            destructor = Some(implied);
        }
        self.class_mut(record).destructor = destructor;
        Ok(())
    }

    /// Declares the constructors and the assignment that a class needs and lacks.
    pub(super) fn declare_copying(
        &mut self,
        record: &Rc<Record>,
        members: &[Type],
        has_virtual_bases: bool,
    ) -> Result<()> {
        if !self.is_cpp {
            return Ok(());
        }
        let own: Type = Kind::Record(record.clone()).into();
        let reference = |ty: Type| Type::from(Kind::Reference(ty.into(), self.data_reach(None)));
        let (result, source) = (
            reference(own.clone()),
            reference(Type {
                is_const: true,
                ..own.clone()
            }),
        );
        let copies = |name| {
            self.functions_in(self.scope_of(record), name)
                .into_iter()
                .any(|function| {
                    let callable = self.callable(function);
                    let parameters = &callable.signature.parameters;
                    parameters
                        .first()
                        .is_some_and(|first| first.referent().kind == own.kind)
                        && (parameters.len() == 1
                            || matches!(callable.defaults.get(1), Some(Some(_))))
                })
        };
        let (has_copy, has_assignment) = (copies(CONSTRUCTOR), copies(ASSIGNMENT));
        let has_own = !self.constructors(record).is_empty();
        let has_hidden = has_virtual_bases || self.class(record).table_pointer.is_some();
        let needs_default =
            has_hidden || self.has_part(record, members, |part| part.has_constructors);
        let needs_copy = has_hidden || self.has_part(record, members, |part| !part.copies_bitwise);
        let needs_assignment =
            has_hidden || self.has_part(record, members, |part| !part.assigns_bitwise);
        if needs_default && !has_own {
            self.declare_implied(record, CONSTRUCTOR, Type::VOID, Vec::new())?;
        }
        if needs_copy && !has_copy {
            self.declare_implied(record, CONSTRUCTOR, Type::VOID, vec![source.clone()])?;
        }
        // This one also hides the assignments of the bases.
        if !has_assignment && (needs_assignment || self.find_member(record, ASSIGNMENT).is_some()) {
            self.declare_implied(record, ASSIGNMENT, result, vec![source])?;
        }
        let class = self.class_mut(record);
        class.has_constructors = has_own || needs_default;
        class.copies_bitwise = !has_copy && !needs_copy;
        class.assigns_bitwise = !has_assignment && !needs_assignment;
        Ok(())
    }

    /// A private function with the type of another, which is written if it is used.
    pub(super) fn synthetic_copy(
        &mut self,
        original: FunctionId,
        synthetic: Synthetic,
    ) -> FunctionId {
        let mut callable = self.callable(original).clone();
        let model = &self.unit.symbols[callable.symbol.0];
        let (name, ty) = (format!("{} thunk", model.name), model.ty.clone());
        callable.symbol = self.new_symbol(name.clone(), name, Linkage::Internal, ty);
        let copy = FunctionId(self.functions.len());
        self.synthetic
            .insert(callable.symbol, (copy, original, synthetic));
        self.functions.push(callable);
        copy
    }

    /// Defines a symbol if it is a function that waits to be written.
    pub fn synthesize(&mut self, symbol: SymbolId) -> Result<()> {
        let Some((function, original, synthetic)) = self.synthetic.remove(&symbol) else {
            return Ok(());
        };
        self.at = self.unit.symbols[symbol.0].position;
        let outer = self.begin_function(function, &[])?;
        let source = self
            .body
            .incoming
            .last()
            .filter(|last| last.ty.is_reference())
            .cloned();
        let source = source.map(|source| self.referred(source));
        let statements = match (synthetic, self.role_of(function), source) {
            (Synthetic::Dispatch, ..) => self.forward(original, None)?,
            (Synthetic::Adjust(bytes), ..) => self.forward(original, Some(bytes))?,
            (_, Role::Method, Some(source)) => self.assign_parts(source)?,
            (_, Role::Constructor, source) => self.construct_parts(Vec::new(), source)?,
            _ => self.begin_destructor()?,
        };
        self.end_function(outer, statements)
    }

    /// `*this` and its class.
    pub(super) fn own_object(&mut self) -> Result<(Place, Rc<Record>)> {
        let this = self.this()?;
        let object = self.unary("*", this)?;
        let object = self.object(object)?;
        match object.ty.record().cloned() {
            Some(record) => Ok((object, record)),
            None => self.error("this is not a member function"),
        }
    }

    /// The parts of a class in the order of their construction.
    fn parts(&self, record: &Record) -> Vec<Part> {
        let class = self.class(record);
        let virtual_bases = class
            .virtual_bases
            .iter()
            .map(|base| Part::VirtualBase(base.record.clone()));
        let bases = class
            .parents
            .iter()
            .filter(|parent| !parent.is_virtual)
            .map(|parent| Part::Base(parent.record.clone()));
        let fields = record
            .layout()
            .into_iter()
            .flat_map(|layout| layout.fields.iter().cloned().map(Part::Field));
        virtual_bases.chain(bases).chain(fields).collect()
    }

    fn place_of(&mut self, object: Place, part: &Part) -> Result<Place> {
        let path = object.ty.record().and_then(|class| {
            let is_it = |parent: &&super::class::Parent| matches!(part, Part::Base(base) if *base == parent.record);
            self.class(class).parents.iter().find(is_it).cloned()
        });
        match (part, path) {
            (Part::Field(field), _) => Ok(field_in(object, field)),
            (_, Some(parent)) => self.follow(object, &[parent]),
            (Part::Base(base) | Part::VirtualBase(base), None) => self.base_of(object, base),
        }
    }

    /// Runs an action on a part, but on a virtual base only if the object is a whole one.
    fn if_own(&self, part: &Part, action: Expr) -> Expr {
        match (part, self.body.is_whole_object.clone()) {
            (Part::VirtualBase(_), Some(is_whole)) => self.when(self.load(is_whole), action),
            _ => action,
        }
    }

    /// The statements before a constructor's body.
    pub fn begin_constructor(
        &mut self,
        initializers: Vec<MemberInitializer>,
    ) -> Result<Vec<Statement>> {
        self.construct_parts(initializers, None)
    }

    /// Constructs each part from its initialiser, or from the same part of `source`.
    fn construct_parts(
        &mut self,
        mut initializers: Vec<MemberInitializer>,
        source: Option<Place>,
    ) -> Result<Vec<Statement>> {
        let (object, record) = self.own_object()?;
        let mut actions = vec![self.locate_virtual_bases(&object, &record)?];
        let mut has_tables = false;
        for part in self.parts(&record) {
            if matches!(part, Part::Field(_)) && !std::mem::replace(&mut has_tables, true) {
                actions.extend(self.set_tables(&object, &record)?);
            }
            let mut place = self.place_of(object.clone(), &part)?;
            let index = initializers
                .iter()
                .position(|initializer| match (initializer, &part) {
                    (
                        MemberInitializer::Base(named, _),
                        Part::Base(base) | Part::VirtualBase(base),
                    ) => named == base,
                    (MemberInitializer::Field(name, _), Part::Field(field)) => {
                        field.name == *name
                            || field.name.is_empty()
                                && field
                                    .ty
                                    .record()
                                    .is_some_and(|inner| inner.field(name).is_some())
                    }
                    _ => false,
                });
            let is_whole = matches!(part, Part::Field(_));
            let action = match (index.map(|index| initializers.remove(index)), &source) {
                (Some(MemberInitializer::Base(_, arguments)), _) => {
                    self.construct(place, arguments, false)?
                }
                (Some(MemberInitializer::Field(name, mut arguments)), _) => {
                    place = record
                        .field(name)
                        .map_or(place, |field| field_in(object.clone(), &field));
                    if arguments.is_empty() && place.ty.scalar().is_some() {
                        arguments.push(Value::Scalar(self.literal(0, &self.int())));
                    }
                    self.construct(place, arguments, true)?
                }
                (None, Some(source)) => {
                    let from = self.place_of(source.clone(), &part)?;
                    self.copy_part(from, place, &|checker, from, to| {
                        checker.construct(to, vec![Value::Place(from)], is_whole)
                    })?
                }
                // A class that is only ever a base need not be able to construct its virtual bases.
                (None, None) if matches!(&part, Part::VirtualBase(base) if self.cheapest(&self.constructors(base), false, &[], false).is_none()) =>
                {
                    continue;
                }
                (None, None) => self.construct(place, Vec::new(), is_whole)?,
            };
            actions.push(self.if_own(&part, action));
        }
        if !has_tables {
            actions.extend(self.set_tables(&object, &record)?);
        }
        if let Some(left) = initializers.first() {
            let name = match left {
                MemberInitializer::Field(name, _) => name,
                MemberInitializer::Base(base, _) => base.name.as_str(),
            };
            return self.error(format!(
                "`{name}` is not a member or a direct base of `{}`",
                record.name
            ));
        }
        let all = self.full(self.after(actions, self.nothing()));
        Ok(self.evaluating([all]))
    }

    /// Copies a part: each object of a class by `copy`, and anything else by its bits.
    fn copy_part(
        &mut self,
        from: Place,
        to: Place,
        copy: &dyn Fn(&mut Self, Place, Place) -> Result<Expr>,
    ) -> Result<Expr> {
        if to.ty.scalar().is_some() {
            return Ok(self.store(self.load(from), to));
        }
        if to.ty.element().record().is_none() {
            return Ok(self.copy(from, to));
        }
        if !to.ty.is_array() {
            return copy(self, from, to);
        }
        let first = self.address(Place {
            ty: from.ty.element().clone(),
            ..from
        })?;
        let cursor = self.temporary(&first.ty);
        let start = self.store(first, cursor.clone());
        let each = self.for_elements_of(to, false, |checker, element| {
            let next = checker.step("++", Value::Place(cursor), true)?;
            let next = checker.scalar(next)?;
            let from = checker.pointed_at(next);
            copy(checker, from, element)
        })?;
        Ok(self.sequence(start, each))
    }

    fn assign_parts(&mut self, source: Place) -> Result<Vec<Statement>> {
        let (object, record) = self.own_object()?;
        let mut actions = Vec::new();
        for part in self.parts(&record) {
            let (from, to) = (
                self.place_of(source.clone(), &part)?,
                self.place_of(object.clone(), &part)?,
            );
            let action = self.copy_part(from, to, &|checker, from, to| {
                let operands = vec![Value::Place(to.clone()), Value::Place(from.clone())];
                let Some(function) = checker.find_operator(ASSIGNMENT, &operands) else {
                    return Ok(checker.copy(from, to));
                };
                let result = checker.call_operator(function, operands)?;
                checker.discard(result)
            })?;
            actions.push(self.full(action));
        }
        let mut statements = self.evaluating(actions);
        statements.extend(self.return_statement(Some(Value::Place(object)))?);
        Ok(statements)
    }

    /// The statements before a destructor's body. The parts are destroyed as it returns.
    pub fn begin_destructor(&mut self) -> Result<Vec<Statement>> {
        let (object, record) = self.own_object()?;
        for part in self.parts(&record) {
            let place = self.place_of(object.clone(), &part)?;
            if self.needs_destruction(&place.ty) && record.kind == RecordKind::Struct {
                let destroy = self.destroy(place, matches!(part, Part::Field(_)))?;
                let destroy = self.if_own(&part, destroy);
                self.body.jumps.add_object(destroy);
            }
        }
        let actions = self.set_tables(&object, &record)?;
        Ok(self.evaluating(actions))
    }

    /// In a whole object, tells each part where its virtual bases are.
    fn locate_virtual_bases(&mut self, object: &Place, record: &Rc<Record>) -> Result<Expr> {
        let (mut actions, bases) = (Vec::new(), &self.class(record).virtual_bases);
        for subobject in self.subobjects(record) {
            for parent in self
                .class(&subobject.record)
                .parents
                .iter()
                .filter(|parent| parent.is_virtual)
            {
                let base = bases
                    .iter()
                    .find(|base| base.record == parent.record)
                    .map_or(0, |base| base.offset);
                let distance =
                    self.literal(i64::from(base) - i64::from(subobject.offset), &self.int());
                actions.push(self.store(
                    distance,
                    part(object.clone(), subobject.offset + parent.offset, self.int()),
                ));
            }
        }
        Ok(match actions.is_empty() {
            true => self.nothing(),
            false => self.if_own(
                &Part::VirtualBase(record.clone()),
                self.after(actions, self.nothing()),
            ),
        })
    }
}
