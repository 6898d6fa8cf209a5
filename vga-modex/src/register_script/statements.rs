//! From a script's statements to its instructions.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use super::command::{self, Command};
use super::expressions::{Defined, Reader, check_count};
use super::program::{Action, Expression, Instruction, Operator, Place, Procedure, Program};
use super::tokens::{self, Kind};
use super::{SyntaxError, names};

const MAX_SLOTS: usize = 1 << 17;
const MAX_DEPTH: usize = 40;
/// Stands for a jump's target until that is known.
const LATER: usize = usize::MAX;

pub fn parse(script: &str) -> Result<Program, SyntaxError> {
    let tokens = tokens::split(script)?;
    if tokens.is_empty() {
        return Err(SyntaxError::Empty);
    }
    let mut parser = Parser {
        reader: Reader::new(tokens),
        program: Program::default(),
        statement_line: 1,
        breaks: None,
        depth: 0,
    };
    match parser.script() {
        Ok(()) => Ok(parser.program),
        Err(cause) => Err(SyntaxError::AtLine(parser.reader.line, cause)),
    }
}

struct Parser<'a> {
    reader: Reader<'a>,
    program: Program,
    statement_line: usize,
    /// The jumps that leave the innermost loop, if there is one.
    breaks: Option<Vec<usize>>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn script(&mut self) -> Result<(), String> {
        self.statement()?;
        let first = self.program.instructions.first().map(|it| &it.action);
        if !matches!(
            first,
            Some(
                Action::Command(Command::Mode(_))
                    | Action::Call(Procedure::Mode | Procedure::ModeX, _)
            )
        ) {
            return Err("a script must begin with `mode`, as in `mode 13` or `mode(0x13)`".into());
        }
        while !self.reader.is_at_end() {
            self.statement()?;
        }
        Ok(())
    }

    fn here(&self) -> usize {
        self.program.instructions.len()
    }

    fn emit(&mut self, action: Action) -> usize {
        let line = self.statement_line;
        self.program.instructions.push(Instruction { line, action });
        self.here() - 1
    }

    /// Makes an earlier jump lead to the next instruction.
    fn land(&mut self, jump: usize) {
        let here = self.here();
        if let Action::Jump(target) | Action::JumpUnless(_, target) =
            &mut self.program.instructions[jump].action
        {
            *target = here;
        }
    }

    fn slots(&mut self, count: usize) -> Result<Range<usize>, String> {
        let start = self.program.slots;
        if count > MAX_SLOTS - start {
            return Err(format!(
                "variables and tables hold {MAX_SLOTS} numbers at most"
            ));
        }
        self.program.slots += count;
        Ok(start..start + count)
    }

    fn define(&mut self, name: &'a str, meaning: Defined) {
        if let Some(scope) = self.reader.scopes.last_mut() {
            scope.insert(name, meaning);
        }
    }

    fn store(&mut self, slot: usize, value: Expression) {
        self.emit(Action::Store(Place::Variable(slot), value));
    }

    fn statement(&mut self) -> Result<(), String> {
        let token = self.reader.take();
        self.statement_line = token.line;
        self.reader.terms = 0;
        match (token.kind, token.text) {
            (Kind::LineEnd, _) | (Kind::Sign, ";") => return Ok(()),
            (Kind::Command, line) => _ = self.emit(Action::Command(command::parse(line)?)),
            (Kind::Name, "let") => self.definition()?,
            (Kind::Name, "if") => self.choice()?,
            (Kind::Name, "for") => self.counting_loop()?,
            (Kind::Name, "loop") => self.repeat(Expression::Number(1), None, None)?,
            (Kind::Name, "while") => {
                let condition = self.reader.expression()?.into_condition();
                self.repeat(condition, None, None)?;
            }
            (Kind::Name, "break") => {
                let jump = self.emit(Action::Jump(LATER));
                let breaks = self.breaks.as_mut();
                breaks.ok_or("`break` is outside any loop")?.push(jump);
            }
            (Kind::Name, "fn") => self.function()?,
            (Kind::Name, "on") => {
                let vector = self.reader.expression()?;
                let entry = self.body(HashMap::new())?;
                self.emit(Action::Hook(vector, entry));
            }
            (Kind::Name, "else") => return Err("`else` belongs on the line of its `}`".into()),
            (Kind::Name, name) if self.reader.take_if("(") => self.call(name)?,
            (Kind::Name, name) => self.assignment(name)?,
            _ => return Err(format!("unexpected {}", token.described())),
        }
        match self.reader.next() {
            next if matches!(next.text, "" | ";" | "}") => Ok(()),
            next => Err(format!("unexpected {}", next.described())),
        }
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<(), String>) -> Result<(), String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("blocks may be {MAX_DEPTH} deep at most"));
        }
        read(self)?;
        self.depth -= 1;
        Ok(())
    }

    fn block(&mut self, names: HashMap<&'a str, Defined>) -> Result<(), String> {
        self.reader.expect("{")?;
        let line = self.statement_line;
        self.reader.scopes.push(names);
        while !self.reader.take_if("}") {
            if self.reader.is_at_end() {
                self.reader.line = line;
                return Err("a `{` is never closed".into());
            }
            self.nested(Self::statement)?;
        }
        self.reader.scopes.pop();
        self.statement_line = line;
        Ok(())
    }

    fn definition(&mut self) -> Result<(), String> {
        self.reader.take_if("mut");
        let name = self.reader.name()?;
        self.reader.expect("=")?;
        let is_table = self.reader.take_if("[");
        let first = self.reader.expression()?;
        let meaning = if !is_table {
            let slot = self.slots(1)?.start;
            self.store(slot, first);
            Defined::Variable(slot)
        } else if self.reader.take_if(";") {
            let length = tokens::number(self.reader.take().text)?;
            self.reader.expect("]")?;
            let slots = self.slots(length as usize)?;
            self.emit(Action::StoreInAll(slots.clone(), first));
            Defined::Table(slots)
        } else {
            if self.reader.next().text != "]" {
                self.reader.expect(",")?;
            }
            let rest = self.reader.list("]", Reader::expression)?;
            let slots = self.slots(1 + rest.len())?;
            for (slot, value) in slots.clone().zip([first].into_iter().chain(rest)) {
                self.store(slot, value);
            }
            Defined::Table(slots)
        };
        self.define(name, meaning);
        Ok(())
    }

    fn assignment(&mut self, name: &str) -> Result<(), String> {
        let Some(place) = self.reader.place(name)? else {
            names::constant(name)?;
            return Err(format!(
                "`{name}` is not a variable; `set` and `outb` write to the card"
            ));
        };
        let sign = self.reader.take();
        let change = (sign.text.strip_suffix('=')).and_then(Operator::written);
        let value = match (sign.text, change) {
            ("=", _) => self.reader.expression()?,
            (text, Some((operator, _))) if !matches!(text, "<=" | ">=") => {
                let old = Expression::Load(place.clone());
                Expression::binary(operator, old, self.reader.expression()?)
            }
            _ => return Err(format!("expected `=`, not {}", sign.described())),
        };
        self.emit(Action::Store(place, value));
        Ok(())
    }

    fn choice(&mut self) -> Result<(), String> {
        let condition = self.reader.expression()?.into_condition();
        let mut skip = self.emit(Action::JumpUnless(condition, LATER));
        self.block(HashMap::new())?;
        if self.reader.take_if("else") {
            let to_else = mem::replace(&mut skip, self.emit(Action::Jump(LATER)));
            self.land(to_else);
            self.statement_line = self.reader.line;
            if self.reader.take_if("if") {
                self.nested(Self::choice)?;
            } else {
                self.block(HashMap::new())?;
            }
        }
        self.land(skip);
        Ok(())
    }

    fn counting_loop(&mut self) -> Result<(), String> {
        let name = self.reader.name()?;
        self.reader.expect("in")?;
        let first = self.reader.expression()?;
        let comparison = if self.reader.take_if("..=") {
            Operator::AtMost
        } else {
            self.reader.expect("..")?;
            Operator::Less
        };
        let last = self.reader.expression()?;
        if let (Expression::Number(first), Expression::Number(last)) = (&first, &last)
            && first > last
        {
            return Err(format!(
                "a `for` counts only upwards; count from 0, and use `{first} - {name}`"
            ));
        }
        let (counter, limit) = (self.slots(1)?.start, self.slots(1)?.start);
        self.store(counter, first);
        self.store(limit, last);
        let load = |slot| Expression::Load(Place::Variable(slot));
        let next = Expression::binary(Operator::Add, load(counter), Expression::Number(1));
        self.repeat(
            Expression::binary(comparison, load(counter), load(limit)),
            Some((name, Defined::Variable(counter))),
            Some(Action::Store(Place::Variable(counter), next)),
        )
    }

    fn repeat(
        &mut self,
        condition: Expression,
        counter: Option<(&'a str, Defined)>,
        count: Option<Action>,
    ) -> Result<(), String> {
        let top = self.emit(Action::JumpUnless(condition, LATER));
        let outer = self.breaks.replace(vec![top]);
        self.block(counter.into_iter().collect())?;
        for action in count.into_iter().chain([Action::Jump(top)]) {
            self.emit(action);
        }
        for jump in mem::replace(&mut self.breaks, outer).into_iter().flatten() {
            self.land(jump);
        }
        Ok(())
    }

    /// A block that runs only when it is called. Gives its first instruction.
    fn body(&mut self, parameters: HashMap<&'a str, Defined>) -> Result<usize, String> {
        let (skip, outer) = (self.emit(Action::Jump(LATER)), self.breaks.take());
        self.block(parameters)?;
        self.emit(Action::Return);
        self.land(skip);
        self.breaks = outer;
        Ok(skip + 1)
    }

    /// It gets its name only at its end, so it cannot call itself and needs no stack of variables.
    fn function(&mut self) -> Result<(), String> {
        let name = self.reader.name()?;
        self.reader.expect("(")?;
        let names = self.reader.list(")", Reader::name)?;
        let parameters = self.slots(names.len())?;
        let variables = parameters.clone().map(Defined::Variable);
        let entry = self.body(names.into_iter().zip(variables).collect())?;
        self.define(name, Defined::Function { entry, parameters });
        Ok(())
    }

    fn call(&mut self, name: &str) -> Result<(), String> {
        let action =
            if let Some(Defined::Function { entry, parameters }) = self.reader.defined(name) {
                let arguments = self.reader.list(")", Reader::expression)?;
                let (wanted, given) = (parameters.len(), arguments.len());
                if wanted != given {
                    return Err(format!(
                        "`{name}` has {wanted} parameters, and is given {given}"
                    ));
                }
                (parameters.zip(arguments)).for_each(|(slot, value)| self.store(slot, value));
                Action::Enter(entry)
            } else if let Some((procedure, signature)) = Procedure::named(name) {
                let arguments = self.reader.list(")", Reader::expression)?;
                check_count(name, &signature, arguments.len())?;
                Action::Call(procedure, arguments)
            } else if name == "set" {
                let (unit, index) = self.reader.register()?;
                self.reader.expect(",")?;
                let value = self.reader.expression()?;
                self.reader.expect(")")?;
                Action::Call(Procedure::Set(unit), vec![index, value])
            } else if name == "print" {
                Action::Print(self.reader.list(")", Reader::expression_with_text)?)
            } else {
                Action::Discard(self.reader.function(name)?)
            };
        self.emit(action);
        Ok(())
    }
}
