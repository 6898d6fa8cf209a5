//! What inline assembly can see of C.

use super::constant::Constant;
use super::{Checker, Entity, Value};
use crate::assembly::{Block, GnuOperand, Line, Member, Name, Reference, Scope, Shape};
use crate::diagnostic::Result;
use crate::token::intern;
use crate::tree::{Place, PlaceKind, Statement, StatementKind};
use crate::types::{Field, Reach, Type};

/// How deep into nested structures assembly can name members.
const DEEPEST_MEMBER: u32 = 4;

fn shape(ty: &Type, depth: u32) -> Shape {
    let layout = ty
        .element()
        .record()
        .and_then(|record| record.layout())
        .filter(|_| depth > 0);
    let fields = layout.into_iter().flat_map(|layout| &layout.fields);
    Shape {
        size: ty.size(),
        element_size: ty.element().size(),
        members: fields.map(|field| member(field, depth - 1)).collect(),
    }
}

fn member(field: &Field, depth: u32) -> Member {
    Member {
        name: field.name.clone(),
        offset: field.offset,
        shape: shape(&field.ty, depth),
    }
}

impl Scope for Checker {
    fn name(&mut self, name: &str) -> Option<Name> {
        let this = self.body.this.clone().filter(|_| name == "this");
        let entity = this
            .map(|this| Entity::Variable(this, self.body.number))
            .or_else(|| self.find(name));
        Some(
            match entity.or_else(|| self.find_tag(name).map(Entity::Type))? {
                Entity::Variable(place, body) => {
                    let reference = match place.kind {
                        PlaceKind::Local(id) if body == self.body.number => {
                            self.body.function.locals[id.0].in_memory = true;
                            Reference::Local(id.0)
                        }
                        PlaceKind::Symbol(id) => {
                            self.mark_used(id);
                            Reference::Global(id.0)
                        }
                        _ => return None,
                    };
                    Name::Variable(reference, shape(&place.ty, DEEPEST_MEMBER))
                }
                Entity::Functions(functions) => {
                    let function = *functions.first()?;
                    self.require_no_outer_variables(function).ok()?;
                    let callable = self.callable(function);
                    let (symbol, is_far) =
                        (callable.symbol, callable.signature.reach == Reach::Far);
                    self.mark_used(symbol);
                    Name::Function {
                        global: symbol.0,
                        is_far,
                    }
                }
                Entity::Constant(value, _) => Name::Enumerator(value),
                Entity::Type(ty) => Name::Type(shape(&ty, DEEPEST_MEMBER)),
                Entity::Field(_) | Entity::Template(_) => return None,
            },
        )
    }

    fn member(&mut self, name: &str) -> Option<Member> {
        let own = match self.find(name) {
            Some(Entity::Field(class)) => class.field(name),
            _ => None,
        };
        let field = own.or_else(|| {
            self.classes
                .iter()
                .rev()
                .find_map(|class| class.record.field(name))
        })?;
        Some(member(&field, DEEPEST_MEMBER))
    }
}

impl Checker {
    /// Declares the variable that stands for an operand of GNU's `asm`, and completes the operand.
    /// Returns the statements for before the assembly and after it.
    pub fn assembly_operand(
        &mut self,
        name: &'static str,
        operand: &mut GnuOperand,
        value: Value,
    ) -> Result<[Vec<Statement>; 2]> {
        let (mut before, mut target) = (Vec::new(), None);
        operand.size = self.decayed_type_of(&value).size();
        if let Value::Place(
            place @ Place {
                kind: PlaceKind::Local(_) | PlaceKind::Symbol(_),
                offset: 0,
                bits: None,
                ..
            },
        ) = &value
            && operand.is_in_memory()
        {
            operand.is_variable = true;
            self.bind(name, Entity::Variable(place.clone(), self.body.number));
            return Ok(Default::default());
        }
        let value = if operand.is_in_memory() {
            let place = self.object(value)?;
            self.address(place)?
        } else if operand.is_written() {
            let place = self.lvalue(value)?;
            let place = target.insert(self.pin(place, &mut before)).clone();
            self.scalar(Value::Place(place))?
        } else {
            self.operand(value)?
        };
        if let Some(Constant::Int(number)) = self.evaluate(&value)
            && !operand.is_in_memory()
        {
            operand.constant = Some(number);
        }
        let variable = self.temporary(&value.ty);
        self.bind(name, Entity::Variable(variable.clone(), self.body.number));
        if operand.is_read() || operand.is_in_memory() {
            before.push(self.store(value, variable.clone()));
        }
        let after =
            target.map(|target| self.store(self.recast(self.load(variable), &target.ty), target));
        Ok([self.evaluating(before), self.evaluating(after)])
    }

    /// A statement of assembly, or nothing if it is outside any function.
    pub fn assembly(&mut self, lines: Vec<Line>) -> Option<Statement> {
        let position = lines.first()?.at;
        let block = Block::new(lines, self);
        if !self.is_in_function() {
            self.unit.assembly.push(block);
            return None;
        }
        self.body.function.uses_registers = true;
        self.body.is_frame_exposed |= block.names_frame_pointer();
        for label in block.labels() {
            self.mark_label(intern(label));
        }
        Some(Statement {
            kind: StatementKind::Assembly(Box::new(block)),
            position,
        })
    }
}
