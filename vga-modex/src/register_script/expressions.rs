//! Reading tokens, and the expressions that they make.

use std::collections::HashMap;
use std::ops::Range;

use super::names;
use super::program::{Expression, Function, Operator, Place, Procedure, Signature};
use super::tokens::{self, Kind, Token};
use crate::vga::Unit;

/// Expressions are read and worked out by recursion, so this keeps them within the stack.
const MAX_TERMS: usize = 100;

/// What a script has given a name to.
#[derive(Clone)]
pub enum Defined {
    Variable(usize),
    Table(Range<usize>),
    Function {
        entry: usize,
        parameters: Range<usize>,
    },
}

pub struct Reader<'a> {
    /// The last is a line's end, and is never passed.
    tokens: Vec<Token<'a>>,
    position: usize,
    /// The line of the last token taken, to which an error belongs.
    pub line: usize,
    /// The names of each open block, the outermost first.
    pub scopes: Vec<HashMap<&'a str, Defined>>,
    /// How many the present expression has had.
    pub terms: usize,
}

impl<'a> Reader<'a> {
    pub fn new(tokens: Vec<Token<'a>>) -> Self {
        Self {
            tokens,
            position: 0,
            line: 1,
            scopes: vec![HashMap::new()],
            terms: 0,
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.position + 1 == self.tokens.len()
    }

    pub fn next(&self) -> Token<'a> {
        self.tokens[self.position]
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.next();
        self.line = token.line;
        self.position += usize::from(!self.is_at_end());
        token
    }

    pub fn take_if(&mut self, text: &str) -> bool {
        let is_there = self.next().text == text;
        if is_there {
            self.take();
        }
        is_there
    }

    pub fn expect(&mut self, text: &str) -> Result<(), String> {
        match self.take() {
            token if token.text == text => Ok(()),
            token => Err(format!("expected `{text}`, not {}", token.described())),
        }
    }

    pub fn name(&mut self) -> Result<&'a str, String> {
        match self.take() {
            token if token.kind == Kind::Name => Ok(token.text),
            token => Err(format!("expected a name, not {}", token.described())),
        }
    }

    pub fn defined(&self, name: &str) -> Option<Defined> {
        (self.scopes.iter().rev()).find_map(|scope| scope.get(name).cloned())
    }

    /// Items with commas between them, as far as the closing bracket.
    pub fn list<T>(
        &mut self,
        closing: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        let mut items = Vec::new();
        while !self.take_if(closing) {
            items.push(item(self)?);
            if self.next().text != closing {
                self.expect(",")?;
            }
        }
        Ok(items)
    }

    /// An expression that is no part of another.
    pub fn expression(&mut self) -> Result<Expression, String> {
        self.terms = 0;
        self.operations(0)
    }

    pub fn expression_with_text(&mut self) -> Result<(String, Expression), String> {
        let start = self.position;
        let expression = self.expression()?;
        let words = self.tokens[start..self.position].iter();
        let text: String = words
            .flat_map(|it| [if it.follows_space { " " } else { "" }, it.text])
            .collect();
        Ok((text.trim_start().to_owned(), expression))
    }

    /// The first argument of `get` or `set`: the unit, and the register's index.
    pub fn register(&mut self) -> Result<(Unit, Expression), String> {
        let token = self.take();
        if token.kind != Kind::Name {
            let found = token.described();
            return Err(format!(
                "expected a register, such as `crtc::OFFSET`, not {found}"
            ));
        }
        let (unit, register) = names::register(token.text)?;
        Ok((unit, Expression::Number(register.index.into())))
    }

    /// A variable, or an element of a table, whose name has been taken.
    pub fn place(&mut self, name: &str) -> Result<Option<Place>, String> {
        Ok(match self.defined(name) {
            Some(Defined::Variable(slot)) => Some(Place::Variable(slot)),
            Some(Defined::Table(slots)) => {
                self.expect("[")?;
                let index = self.operations(0)?;
                self.expect("]")?;
                Some(Place::Element(slots, Box::new(index)))
            }
            _ => None,
        })
    }

    /// A call that gives a value, whose name and `(` have been taken.
    pub fn function(&mut self, name: &str) -> Result<Expression, String> {
        if name == "get" {
            let (unit, index) = self.register()?;
            self.expect(")")?;
            return Ok(Expression::Function(Function::Get(unit), vec![index]));
        }
        let Some((function, signature)) = Function::named(name) else {
            let is_procedure = Procedure::named(name).is_some()
                || matches!(name, "set" | "print")
                || matches!(self.defined(name), Some(Defined::Function { .. }));
            return Err(if is_procedure {
                format!("`{name}` gives no value")
            } else {
                format!("no call is named `{name}`; a `fn` must end before it is used")
            });
        };
        let arguments = self.list(")", |reader| reader.operations(0))?;
        check_count(name, &signature, arguments.len())?;
        Ok(Expression::Function(function, arguments))
    }

    fn operations(&mut self, looser_than_all: u8) -> Result<Expression, String> {
        let mut left = self.term()?;
        while let Some((operator, binding)) = Operator::written(self.next().text)
            && binding > looser_than_all
        {
            self.take();
            let mut right = self.operations(binding)?;
            if matches!(operator, Operator::Either | Operator::Both) {
                (left, right) = (left.into_condition(), right.into_condition());
            }
            left = Expression::binary(operator, left, right);
        }
        Ok(left)
    }

    fn term(&mut self) -> Result<Expression, String> {
        self.terms += 1;
        if self.terms > MAX_TERMS {
            return Err(format!("an expression may have {MAX_TERMS} terms at most"));
        }
        let token = self.take();
        Ok(match (token.kind, token.text) {
            (Kind::Number, text) => Expression::Number(tokens::number(text)?),
            (Kind::Sign, "!") => Expression::Not(Box::new(self.term()?)),
            (Kind::Sign, "-") => {
                Expression::binary(Operator::Subtract, Expression::Number(0), self.term()?)
            }
            (Kind::Sign, "(") => {
                let inner = self.operations(0)?;
                self.expect(")")?;
                inner
            }
            (Kind::Name, name) if self.take_if("(") => self.function(name)?,
            (Kind::Name, name) => match self.place(name)? {
                Some(place) => Expression::Load(place),
                None => Expression::Number(names::constant(name)?),
            },
            _ => return Err(format!("expected a value, not {}", token.described())),
        })
    }
}

pub fn check_count(name: &str, (names, counts): &Signature, count: usize) -> Result<(), String> {
    if counts.contains(&count) {
        Ok(())
    } else {
        Err(format!("the call is written `{name}({names})`"))
    }
}
