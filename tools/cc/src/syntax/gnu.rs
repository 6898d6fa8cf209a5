//! What GNU C and C11 added to expressions, and GNU's `asm` statement.

use super::Parser;
use crate::assembly::{GnuOperand, GnuStatement};
use crate::diagnostic::Result;
use crate::semantics::Value;
use crate::token::intern;
use crate::tree::Statement;

impl Parser<'_> {
    /// What follows `asm` in GNU C. Each operand passes through a variable of its own.
    pub(super) fn gnu_assembly(&mut self) -> Result<Option<Statement>> {
        let (at, serial) = (self.checker.at, self.next);
        let block = self.checker.open_block();
        self.expect("(")?;
        let mut template = self.string_text();
        let mut statement = GnuStatement {
            at,
            serial,
            template: String::new(),
            operands: None,
            clobbers: Vec::new(),
        };
        let (mut before, mut after, mut colons) = (Vec::new(), Vec::new(), 0);
        while !self.eat(")") {
            if self.is(":") || self.is("::") {
                colons += self.advance().text.len();
                statement.operands.get_or_insert_default();
                continue;
            }
            let (Some(operands), true) = (&mut statement.operands, self.checker.is_in_function())
            else {
                return self.expected("`)`");
            };
            let name = self
                .is("[")
                .then(|| self.between("[", "]", Self::identifier))
                .transpose()?;
            if let Some(name) = name {
                template = template.replace(&format!("[{name}]"), &operands.len().to_string());
            }
            let constraint = self.string_text();
            if constraint.is_empty() {
                return self.expected("a string");
            } else if colons > 2 {
                statement.clobbers.push(constraint);
            } else {
                let value = self.between("(", ")", Self::expression)?;
                let mut operand = GnuOperand {
                    constraint,
                    size: 0,
                    constant: None,
                    is_variable: false,
                };
                let variable = intern(&format!("__{}", operands.len()));
                let [loads, stores] =
                    self.checker
                        .assembly_operand(variable, &mut operand, value)?;
                before.extend(loads);
                after.extend(stores);
                operands.push(operand);
            }
            self.eat(",");
        }
        self.expect(";")?;
        statement.template = template;
        before.extend(self.checker.assembly(statement.lines()?));
        before.append(&mut after);
        Ok(Some(self.checker.close_block(block, before)))
    }

    /// The rest of an expression that starts with one of the compiler's own words, if `word` is one.
    pub(super) fn built_in(&mut self, word: &'static str) -> Result<Option<Value>> {
        if !self.is("(") {
            return Ok(None);
        }
        let (number, ty) = match word {
            "_Generic" => return self.between("(", ")", Self::generic).map(Some),
            "__read_or_change" => return self.read_or_change().map(Some),
            "__builtin_expect" => return Ok(self.arguments()?.into_iter().next()),
            "__builtin_unreachable" => {
                self.arguments()?;
                return Ok(Some(Value::Scalar(self.checker.nothing())));
            }
            "__builtin_constant_p" => {
                let value = self.between("(", ")", Self::expression)?;
                (
                    self.checker.constant_int(value, "").is_ok().into(),
                    self.checker.int(),
                )
            }
            "_Alignof" | "__alignof__" | "__alignof" | "alignof" => {
                let ty = self.between("(", ")", Self::type_or_type_of_expression)?;
                (
                    ty.alignment().min(self.peek().packing.into()).into(),
                    self.checker.unsigned(),
                )
            }
            _ => {
                let Some(name) = word.strip_prefix("__builtin_") else {
                    return Ok(None);
                };
                let entity = match self.checker.find(name) {
                    Some(entity) => entity,
                    None => self.checker.declare_implicitly(name)?,
                };
                return self.checker.named(name, entity, false).map(Some);
            }
        };
        Ok(Some(Value::Scalar(self.checker.literal(number, &ty))))
    }

    /// The headers' `__read_or_change(value, lvalue)`, of which only the one that is needed is read.
    fn read_or_change(&mut self) -> Result<Value> {
        let (mut before, mut after) = (self.next.saturating_sub(2), self.closing(self.next) + 1);
        while (self.token(before).text, self.token(after).text) == ("(", ")") && before > 0 {
            (before, after) = (before - 1, after + 1);
        }
        let is_step = |index| matches!(self.token(index).text, "++" | "--");
        let sign = self.token(after).text;
        let is_changed = is_step(before)
            || is_step(after)
            || sign.ends_with('=') && !matches!(sign, "==" | "!=" | "<=" | ">=");
        let end = self.closing(self.next);
        self.advance();
        while is_changed && self.next < end && !self.eat(",") {
            self.next = 1 + if self.is("(") {
                self.closing(self.next)
            } else {
                self.next
            };
        }
        let value = self.assignment()?;
        self.next = end;
        self.expect(")").map(|()| value)
    }

    /// What is inside `_Generic(...)`.
    fn generic(&mut self) -> Result<Value> {
        let control = self.assignment()?;
        let wanted = self.checker.decayed_type_of(&control);
        let (mut chosen, mut default) = (None, None);
        while self.eat(",") {
            let ty = (!self.eat("default"))
                .then(|| self.type_name())
                .transpose()?;
            self.expect(":")?;
            let value = self.assignment()?;
            match ty {
                Some(ty) if ty.kind == wanted.kind => chosen = chosen.or(Some(value)),
                Some(_) => {}
                None => default = Some(value),
            }
        }
        chosen.or(default).map_or_else(
            || self.error(format!("`_Generic` has no choice for `{wanted}`")),
            Ok,
        )
    }
}
