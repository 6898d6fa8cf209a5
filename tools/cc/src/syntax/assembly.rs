//! Collecting inline assembly, in each compiler's form, for the assembler.

use std::collections::HashSet;

use super::Parser;
use crate::assembly::{Aux, Line};
use crate::diagnostic::Result;
use crate::semantics::{Entity, FunctionId, Parameter, ScopeId, Value};
use crate::token::{Kind, Token, intern};
use crate::tree::{Statement, StatementKind};

fn is_keyword(token: Token) -> bool {
    matches!(token.text, "asm" | "_asm" | "__asm" | "__asm__")
}

impl Parser<'_> {
    pub(super) fn starts_assembly(&self) -> bool {
        is_keyword(self.peek()) && self.checker.find(self.peek().text).is_none()
    }

    /// An `asm` statement: the rest of its line, or the lines between its braces.
    pub(super) fn assembly(&mut self) -> Result<Option<Statement>> {
        let keyword = self.advance();
        let mut lines = Vec::new();
        if self.qualifier_word().is_some() || self.is("(") {
            return self.nested(Self::gnu_assembly);
        } else if self.eat("{") {
            while !self.eat("}") {
                if self.peek().kind == Kind::End {
                    return Err(keyword.at.error("this `{` is never closed"));
                }
                self.next += usize::from(is_keyword(self.peek()));
                lines.extend(self.assembly_line());
            }
            if self.ahead(1) == "else" {
                self.eat(";");
            }
        } else if !self.peek().starts_line {
            lines.extend(self.assembly_line());
        }
        Ok(self.checker.assembly(lines))
    }

    fn assembly_line(&mut self) -> Option<Line> {
        let start = self.next;
        while !matches!(self.peek().text, ";" | "}")
            && self.peek().kind != Kind::End
            && !is_keyword(self.peek())
            && (self.next == start || !self.peek().starts_line)
        {
            self.advance();
        }
        let line = Line::of_tokens(&self.tokens[start..self.next]);
        self.eat(";");
        line
    }

    /// The arguments of Borland's `__emit__`, as the code that they are.
    pub(super) fn emitted_bytes(&mut self) -> Result<Value> {
        let (at, mut bytes) = (self.checker.at, Vec::new());
        for argument in self.arguments()? {
            let size = self.checker.type_of(&argument).size() as usize;
            let value = self
                .checker
                .constant_int(argument, "an argument of `__emit__`")?;
            let size = if (-128..256).contains(&value) && size <= 2 {
                1
            } else {
                size
            };
            bytes.extend(value.to_le_bytes().iter().take(size).map(u8::to_string));
        }
        let code = self.checker.assembly(vec![Line {
            at,
            text: format!("db {}", bytes.join(",")),
        }]);
        let block = self
            .checker
            .statement(StatementKind::Block(Vec::new(), code.into_iter().collect()));
        Ok(self.checker.statement_value(block))
    }

    /// Watcom's `#pragma aux`, which gives a function that is not yet `done` a body of assembly.
    pub(super) fn auxiliary(
        &mut self,
        tokens: &[Token],
        done: &mut HashSet<FunctionId>,
    ) -> Result<()> {
        let Some(aux) = Aux::parse(tokens, self.checker.dialect)? else {
            return Ok(());
        };
        let Some(Entity::Functions(functions)) = self.checker.find_from(ScopeId::FILE, &aux.name)
        else {
            return Ok(());
        };
        let Some(&function) = functions.first() else {
            return Ok(());
        };
        let symbol = self.checker.symbol_of(function);
        let known = &self.checker.unit.symbols[symbol.0];
        if known.first_use.is_none()
            || known.definition.is_some() && !aux.is_inline
            || !done.insert(function)
        {
            return Ok(());
        }
        self.checker.set_definition_aside(symbol);
        let signature = self.checker.signature_of(function);
        let sizes: Vec<_> = signature.parameters.iter().map(|ty| ty.size()).collect();
        let parameter = |(index, ty)| Parameter {
            name: intern(&format!("__{index}")),
            ty,
        };
        let parameters: Vec<_> = signature
            .parameters
            .iter()
            .cloned()
            .enumerate()
            .map(parameter)
            .collect();
        self.checker.at = tokens[0].at;
        let outer_scope = self.checker.enter_scope();
        let outer = self.checker.begin_function(function, &parameters)?;
        let body = self
            .checker
            .assembly(aux.lines(&sizes, signature.result.size())?);
        self.checker.scope = outer_scope;
        self.checker.end_function(outer, body.into_iter().collect())
    }
}
