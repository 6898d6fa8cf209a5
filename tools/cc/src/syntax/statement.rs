//! Statements.

use std::collections::BTreeMap;

use super::Parser;
use super::declarator::Form;
use crate::diagnostic::Result;
use crate::semantics::{Exit, Value};
use crate::token::Kind;
use crate::tree::{Expr, LabelId, Statement, StatementKind};
use crate::types::Type;

/// The most values that GNU C's `case 1 ... 9` or `[1 ... 9]` may cover.
pub(super) const WIDEST_RANGE: i64 = 1 << 16;

/// Where the statements that are open let control go.
#[derive(Default)]
pub(super) struct Targets {
    breaks: Vec<Exit>,
    continues: Vec<Exit>,
    switches: Vec<Cases>,
}

struct Cases {
    ty: Type,
    labels: BTreeMap<i64, LabelId>,
    default: Option<LabelId>,
}

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Result<Statement> {
        let (position, block) = (self.peek().at, self.checker.open_block());
        let statements = self.statements_in_braces()?;
        Ok(Statement {
            position,
            ..self.checker.close_block(block, statements)
        })
    }

    pub(super) fn statements_in_braces(&mut self) -> Result<Vec<Statement>> {
        let open = self.peek().at;
        self.between("{", "}", |parser| {
            let mut statements = Vec::new();
            while !parser.is("}") {
                if parser.peek().kind == Kind::End {
                    return Err(open.error("this `{` is never closed"));
                }
                statements.extend(parser.statement()?);
            }
            Ok(statements)
        })
    }

    /// The statement that another one controls.
    fn body(&mut self) -> Result<Vec<Statement>> {
        let alive = self.checker.objects_alive();
        let mut statements = self.nested(Self::statement)?;
        statements.extend(self.checker.destroy_since(alive));
        Ok(statements)
    }

    fn statement(&mut self) -> Result<Vec<Statement>> {
        let mut statements = Vec::new();
        while let Some(label) = self.label()? {
            statements.push(label);
        }
        if statements.is_empty() || !self.is("}") {
            let position = self.peek().at;
            let rest = self.unlabelled()?.into_iter();
            statements.extend(rest.map(|statement| match statement.kind {
                StatementKind::Label(_) | StatementKind::Assembly(_) => statement,
                _ => Statement {
                    position,
                    ..statement
                },
            }));
        }
        Ok(statements)
    }

    fn label(&mut self) -> Result<Option<Statement>> {
        if self.is("case") || self.is("default") {
            return self.case().map(Some);
        }
        if !self.is_identifier(self.peek()) || self.ahead(1) != ":" || self.ahead(2) == ">" {
            return Ok(None);
        }
        let name = self.advance().text;
        self.advance();
        self.checker.label(name).map(Some)
    }

    fn case(&mut self) -> Result<Statement> {
        let word = self.advance().text;
        let first = (word == "case")
            .then(|| self.constant("a `case`"))
            .transpose()?;
        let last = self
            .eat("...")
            .then(|| self.constant("a `case`"))
            .transpose()?
            .or(first);
        self.expect(":")?;
        let label = self.checker.new_label("");
        let Some(cases) = self.jumps.switches.last_mut() else {
            return self.error(format!("`{word}` is outside any `switch`"));
        };
        let is_new = match first.zip(last) {
            Some((first, last)) if last.saturating_sub(first) > WIDEST_RANGE => {
                return self.error("this range is too wide");
            }
            Some((first, last)) => (first..=last).all(|value| {
                cases
                    .labels
                    .insert(cases.ty.int().map_or(value, |int| int.wrap(value)), label)
                    .is_none()
            }),
            None => cases.default.replace(label).is_none(),
        };
        if !is_new {
            return self.error(format!("the `switch` already has this `{word}`"));
        }
        Ok(self.checker.statement(StatementKind::Label(label)))
    }

    fn unlabelled(&mut self) -> Result<Vec<Statement>> {
        match self.peek().text {
            "{" => return Ok(vec![self.block()?]),
            word @ ("if" | "switch" | "while" | "do") => {
                // A condition may open a scope for its variable.
                let outer = self.checker.scope;
                let statements = match word {
                    "if" => self.conditional_statement(),
                    "switch" => self.switch(),
                    _ => self.while_loop(),
                };
                self.checker.scope = outer;
                return statements;
            }
            "for" => return self.for_loop(),
            "break" | "continue" | "goto" | "return" => return self.jump(),
            "else" => return Err(self.peek().at.error("this `else` has no `if`")),
            _ if self.starts_assembly() => return Ok(self.assembly()?.into_iter().collect()),
            _ => {}
        }
        self.simple_statement()
    }

    /// A declaration, an expression or nothing, with its `;`.
    fn simple_statement(&mut self) -> Result<Vec<Statement>> {
        if self.eat(";") || self.empty_declaration()? {
            return Ok(Vec::new());
        } else if self.starts_type(true)? {
            return self.declaration(None);
        }
        let value = self.expression()?;
        self.expect(";")?;
        self.checker.expression_statement(value)
    }

    /// An expression in brackets, or in later C++ a variable with its initialiser.
    fn condition(&mut self) -> Result<Value> {
        self.between("(", ")", |parser| {
            if !parser.checker.is_cpp || !parser.starts_type(false)? {
                return parser.expression();
            }
            parser.checker.enter_scope();
            let specifiers = parser.specifiers(None)?;
            let declarator =
                parser.declarator(&specifiers.ty, specifiers.modifiers, Form::Named)?;
            let name = declarator.name.text;
            let statements = parser.variable(&specifiers, declarator)?;
            parser.checker.declared_value(statements, name)
        })
    }

    fn test(&mut self) -> Result<Expr> {
        let value = self.condition()?;
        self.checker.test(value)
    }

    fn conditional_statement(&mut self) -> Result<Vec<Statement>> {
        self.advance();
        let (test, then) = (self.test()?, self.body()?);
        let otherwise = if self.eat("else") {
            self.body()?
        } else {
            Vec::new()
        };
        Ok(vec![
            self.checker
                .statement(StatementKind::If(test, then, otherwise)),
        ])
    }

    fn switch(&mut self) -> Result<Vec<Statement>> {
        self.advance();
        let value = self.condition()?;
        let value = self.checker.selector(value)?;
        let end = self.checker.new_exit();
        self.jumps.breaks.push(end);
        self.jumps.switches.push(Cases {
            ty: value.ty.clone(),
            labels: BTreeMap::new(),
            default: None,
        });
        let mut statements = self.body()?;
        self.jumps.breaks.pop();
        if let Some(Cases {
            labels, default, ..
        }) = self.jumps.switches.pop()
        {
            let (cases, default) = (labels.into_iter().collect(), default.unwrap_or(end.label));
            statements.insert(
                0,
                self.checker.statement(StatementKind::Switch {
                    value,
                    cases,
                    default,
                }),
            );
        }
        statements.push(self.checker.statement(StatementKind::Label(end.label)));
        Ok(statements)
    }

    /// A loop's body, ending with the label of `continue`, and the label of `break`.
    fn loop_body(&mut self) -> Result<(Vec<Statement>, Statement)> {
        let (end, again) = (self.checker.new_exit(), self.checker.new_exit());
        self.jumps.breaks.push(end);
        self.jumps.continues.push(again);
        let mut body = self.body()?;
        self.jumps.breaks.pop();
        self.jumps.continues.pop();
        body.push(self.checker.statement(StatementKind::Label(again.label)));
        Ok((
            body,
            self.checker.statement(StatementKind::Label(end.label)),
        ))
    }

    fn while_loop(&mut self) -> Result<Vec<Statement>> {
        let tests_first = self.advance().text == "while";
        let mut test = tests_first.then(|| self.test()).transpose()?;
        let (body, end) = self.loop_body()?;
        if !tests_first {
            self.expect("while")?;
            test = Some(self.test()?);
            self.expect(";")?;
        }
        Ok(vec![
            self.checker.statement(StatementKind::Loop {
                test,
                tests_first,
                body,
            }),
            end,
        ])
    }

    fn for_loop(&mut self) -> Result<Vec<Statement>> {
        self.advance();
        // In early C++ the variable outlives the loop.
        let block = (!self.checker.is_cpp).then(|| self.checker.open_block());
        let (mut statements, test, step) = self.between("(", ")", |parser| {
            let start = parser.simple_statement()?;
            let test = (!parser.is(";")).then(|| parser.expression()).transpose()?;
            let test = test.map(|test| parser.checker.test(test)).transpose()?;
            parser.expect(";")?;
            let step = (!parser.is(")")).then(|| parser.expression()).transpose()?;
            Ok((
                start,
                test,
                step.map(|step| parser.checker.expression_statement(step))
                    .transpose()?,
            ))
        })?;
        let position = self.checker.at;
        let (mut body, end) = self.loop_body()?;
        body.extend(step.into_iter().flatten());
        statements.extend([
            Statement {
                kind: StatementKind::Loop {
                    test,
                    tests_first: true,
                    body,
                },
                position,
            },
            end,
        ]);
        Ok(match block {
            Some(block) => vec![self.checker.close_block(block, statements)],
            None => statements,
        })
    }

    fn jump(&mut self) -> Result<Vec<Statement>> {
        let statements = match self.advance().text {
            "return" => {
                let value = (!self.is(";")).then(|| self.expression()).transpose()?;
                self.checker.return_statement(value)?
            }
            "goto" => {
                let name = self.identifier()?;
                vec![self.checker.goto(name)]
            }
            word => match if word == "break" {
                &self.jumps.breaks
            } else {
                &self.jumps.continues
            }
            .last()
            {
                Some(&exit) => self.checker.leave_by(exit),
                None => return self.error(format!("`{word}` is outside any loop")),
            },
        };
        self.expect(";")?;
        Ok(statements)
    }
}
