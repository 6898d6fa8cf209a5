//! Expressions, from the comma down to the prefix operators.

use super::Parser;
use super::declarator::Form;
use crate::diagnostic::Result;
use crate::dialect::Compiler;
use crate::semantics::{Checker, Entity, Initializer, Operator, Value};
use crate::token::intern;
use crate::tree::{Binary, Comparison};
use crate::types::Type;

/// What a sign between two values does, and how tightly it binds.
fn infix(sign: &str) -> Option<(Operator, u8)> {
    use Operator::{Arithmetic, Compare};
    Some(match sign {
        "||" => (Operator::Or, 1),
        "&&" => (Operator::And, 2),
        "|" => (Arithmetic(Binary::Or), 3),
        "^" => (Arithmetic(Binary::Xor), 4),
        "&" => (Arithmetic(Binary::And), 5),
        "==" => (Compare(Comparison::Equal), 6),
        "!=" => (Compare(Comparison::NotEqual), 6),
        "<" => (Compare(Comparison::Less), 7),
        "<=" => (Compare(Comparison::LessOrEqual), 7),
        ">" => (Compare(Comparison::Greater), 7),
        ">=" => (Compare(Comparison::GreaterOrEqual), 7),
        "<<" => (Arithmetic(Binary::ShiftLeft), 8),
        ">>" => (Arithmetic(Binary::ShiftRight), 8),
        "+" => (Arithmetic(Binary::Add), 9),
        "-" => (Arithmetic(Binary::Subtract), 9),
        "*" => (Arithmetic(Binary::Multiply), 10),
        "/" => (Arithmetic(Binary::Divide), 10),
        "%" => (Arithmetic(Binary::Remainder), 10),
        _ => return None,
    })
}

impl Parser<'_> {
    /// The program's own operator for these operands, if it has one.
    pub(super) fn own_operator(&mut self, sign: &str, operands: &[Value]) -> Result<Option<Value>> {
        if !self.checker.may_be_overloaded(operands) {
            return Ok(None);
        }
        let name = intern(&format!("operator{sign}"));
        self.expand_for_call(name, operands)?;
        let function = self.checker.find_operator(name, operands);
        function
            .map(|function| self.checker.call_operator(function, operands.to_vec()))
            .transpose()
    }

    /// Applies the program's own operator, or else the built-in one.
    pub(super) fn operate<const N: usize>(
        &mut self,
        sign: &str,
        operands: [Value; N],
        built_in: impl FnOnce(&mut Checker, [Value; N]) -> Result<Value>,
    ) -> Result<Value> {
        match self.own_operator(sign, &operands)? {
            Some(result) => Ok(result),
            None => built_in(&mut self.checker, operands),
        }
    }

    pub(super) fn expression(&mut self) -> Result<Value> {
        self.nested(|parser| {
            let mut value = parser.assignment()?;
            while parser.eat(",") {
                parser.deepen()?;
                let next = parser.assignment()?;
                value =
                    parser.operate(",", [value, next], |checker, [a, b]| checker.comma(a, b))?;
            }
            Ok(value)
        })
    }

    pub(super) fn constant(&mut self, what: &str) -> Result<i64> {
        let value = self.nested(Self::conditional)?;
        self.checker.constant_int(value, what)
    }

    pub(super) fn assignment(&mut self) -> Result<Value> {
        self.nested(|parser| {
            let target = parser.conditional()?;
            let sign = parser.peek().text;
            let operator = match sign.strip_suffix('=').map(infix) {
                Some(Some((Operator::Arithmetic(operator), _))) => Some(operator),
                _ if sign == "=" => None,
                _ => return Ok(target),
            };
            let at = parser.advance().at;
            let value = parser.assignment()?;
            parser.checker.at = at;
            parser.operate(
                sign,
                [target, value],
                |checker, [target, value]| match operator {
                    Some(operator) => checker.update(operator, sign, target, value),
                    None => checker.assign(target, value),
                },
            )
        })
    }

    fn conditional(&mut self) -> Result<Value> {
        let test = self.binary(1)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let (test, then) = if self.is(":") {
            self.checker.twice(test)?
        } else {
            (test, self.expression()?)
        };
        self.expect(":")?;
        let otherwise = self.assignment()?;
        self.checker.conditional(test, then, otherwise)
    }

    /// Operators that bind at least as tightly as `loosest`.
    fn binary(&mut self, loosest: u8) -> Result<Value> {
        let mut left = self.member_pointer()?;
        while let Some((operator, tightness)) = infix(self.peek().text)
            && tightness >= loosest
            && !(self.is_in_angles && self.is(">"))
        {
            let sign = self.advance();
            self.deepen()?;
            let right = self.nested(|parser| parser.binary(tightness + 1))?;
            self.checker.at = sign.at;
            left = self.operate(sign.text, [left, right], |checker, [a, b]| {
                checker.binary(operator, sign.text, a, b).map(Value::Scalar)
            })?;
        }
        Ok(left)
    }

    /// `.*`, `->*` and Microsoft's `:>`.
    fn member_pointer(&mut self) -> Result<Value> {
        let mut left = self.unary()?;
        while self.is(".*") || self.is("->*") || self.is(":") && self.ahead(1) == ">" {
            let sign = self.advance().text;
            self.deepen()?;
            self.next += usize::from(sign == ":");
            let right = self.unary()?;
            left = match sign {
                ":" => self.checker.join_segment(left, right)?,
                ".*" => self.checker.member_at(left, right)?,
                _ => self.operate(sign, [left, right], |checker, [pointer, member]| {
                    let object = checker.unary("*", pointer)?;
                    checker.member_at(object, member)
                })?,
            };
        }
        Ok(left)
    }

    /// A cast, or an expression with prefix operators.
    pub(super) fn unary(&mut self) -> Result<Value> {
        let sign = self.peek().text;
        match if sign == "::" { self.ahead(1) } else { sign } {
            word @ ("new" | "delete") if self.checker.is_cpp => {
                let is_global = self.eat("::");
                self.advance();
                self.nested(|parser| {
                    if word == "new" {
                        parser.new_object(is_global)
                    } else {
                        parser.delete(is_global)
                    }
                })
            }
            "(" if self.type_follows_bracket()? => self.nested(Self::cast),
            "sizeof" => self.nested(Self::size_of),
            "&&" if self.checker.dialect.compiler == Compiler::Djgpp => Err(self
                .peek()
                .at
                .error("a label has no address here: use a `switch`")),
            "++" | "--" | "-" | "+" | "~" | "!" | "*" | "&" | "__extension__" => {
                self.advance();
                if let Some(pointer) = self.field_pointer(sign)? {
                    return Ok(pointer);
                }
                let operand = self.nested(Self::unary)?;
                self.operate(sign, [operand], |checker, [operand]| match sign {
                    "++" | "--" => checker.step(sign, operand, false),
                    "__extension__" => Ok(operand),
                    _ => checker.unary(sign, operand),
                })
            }
            _ => self.nested(|parser| {
                let value = parser.primary()?;
                parser.postfix(value)
            }),
        }
    }

    /// `&Class::member`, if that is what the sign began.
    fn field_pointer(&mut self, sign: &str) -> Result<Option<Value>> {
        let start = self.next;
        if sign == "&"
            && let Some(class) = self.qualifier()?.class()
            && let Some(Entity::Field(owner)) = self.checker.find_member(&class, self.peek().text)
            && !matches!(self.ahead(1), "[" | "." | "->")
        {
            let name = self.advance().text;
            return self.checker.field_pointer(owner, name).map(Some);
        }
        self.next = start;
        Ok(None)
    }

    fn cast(&mut self) -> Result<Value> {
        let ty = self.between("(", ")", Self::type_name)?;
        if self.is("{") {
            let mut literal = Initializer::new(self.checker.nameless_variable(&ty, false));
            self.initializer(&mut literal)?;
            let value = self.checker.compound_literal(literal)?;
            return self.postfix(value);
        }
        let value = self.unary()?;
        self.checker.cast(value, &ty)
    }

    fn size_of(&mut self) -> Result<Value> {
        self.advance();
        if self.is("(")
            && self.type_follows_bracket()?
            && self.token(self.closing(self.next) + 1).text != "{"
        {
            let ty = self.between("(", ")", Self::type_name)?;
            return self.checker.size_of(&ty);
        }
        let value = self.unevaluated(Self::unary)?;
        self.checker
            .varying_size(&value)
            .map_or_else(|| self.checker.size_of(&self.checker.type_of(&value)), Ok)
    }

    pub(super) fn unevaluated(&mut self, read: fn(&mut Self) -> Result<Value>) -> Result<Value> {
        self.checker.unevaluated += 1;
        let value = read(self)?;
        self.checker.unevaluated -= 1;
        Ok(value)
    }

    fn new_object(&mut self, is_global: bool) -> Result<Value> {
        let is_placed = self.is("(") && !self.type_follows_bracket()?;
        let placement = if is_placed {
            self.arguments()?
        } else {
            Vec::new()
        };
        let (ty, count) = match self.is("(") {
            true => self.between("(", ")", |parser| parser.new_type(true))?,
            false => self.new_type(false)?,
        };
        let arguments = if self.is("(") {
            self.arguments()?
        } else {
            Vec::new()
        };
        self.checker
            .new_object(is_global, placement, &ty, count, arguments)
    }

    /// The type of what `new` makes, and how many if it is an array.
    fn new_type(&mut self, is_in_brackets: bool) -> Result<(Type, Option<Value>)> {
        let ty = self.pointer_type_name()?;
        let count = self
            .is("[")
            .then(|| self.between("[", "]", Self::expression))
            .transpose()?;
        let ty = match is_in_brackets || self.is("[") {
            true => self.declarator(&ty, Default::default(), Form::Abstract)?.ty,
            false => ty,
        };
        Ok(match (&ty.kind, count) {
            (crate::types::Kind::Array(element, Some(length)), None) => {
                let length = self.checker.literal((*length).into(), &self.checker.long());
                (Type::clone(element), Some(Value::Scalar(length)))
            }
            (_, count) => (ty, count),
        })
    }

    fn delete(&mut self, is_global: bool) -> Result<Value> {
        let is_array = self.is("[");
        if is_array {
            self.skip_brackets()?;
        }
        let pointer = self.unary()?;
        self.checker.delete(is_global, is_array, pointer)
    }
}
