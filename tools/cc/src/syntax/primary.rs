//! Primary expressions, and the operators that follow them.

use super::Parser;
use super::name::Qualifier;
use crate::diagnostic::Result;
use crate::semantics::{DESTRUCTOR, Value};
use crate::token::Kind;

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Result<Value> {
        match self.peek().kind {
            Kind::Number => return self.number(),
            Kind::Character => return self.character(),
            Kind::String => {
                let bytes = self.string_bytes();
                return Ok(self.checker.string(bytes));
            }
            _ => {}
        }
        if self.is("(") && self.ahead(1) == "{" && self.checker.is_in_function() {
            let block = self.between("(", ")", Self::block)?;
            return Ok(self.checker.statement_value(block));
        } else if self.is("(") {
            return self.between("(", ")", Self::expression);
        } else if self.eat("...") {
            return self.checker.unnamed_arguments();
        } else if self.checker.is_cpp && self.eat("this") {
            return self.checker.this();
        }
        if let Some(ty) = self
            .checker
            .is_cpp
            .then(|| self.simple_type())
            .transpose()?
            .flatten()
        {
            if !self.is("(") {
                return self.error(format!("`{ty}` is a type, where a value is needed"));
            }
            let arguments = self.arguments()?;
            return self.checker.constructed(&ty, arguments);
        }
        if self.starts_name() {
            self.named_value()
        } else {
            self.expected("an expression")
        }
    }

    fn named_value(&mut self) -> Result<Value> {
        let qualifier = self.qualifier()?;
        let name = self.name_in(qualifier)?;
        let class = name.qualifier.class();
        if let Some(entity) = self.find(&name.qualifier, name.text) {
            return self.checker.named(name.text, entity, class.is_some());
        }
        match class {
            Some(class) if class.own_name() == name.text && self.is("(") => {
                let arguments = self.arguments()?;
                self.checker
                    .constructed(&crate::types::Kind::Record(class).into(), arguments)
            }
            Some(class) => self.error(format!("`{}` has no member `{}`", class.name, name.text)),
            None => self.undeclared(name.text),
        }
    }

    /// A name that the compiler knows by itself, or a function that C declares by calling it.
    fn undeclared(&mut self, name: &'static str) -> Result<Value> {
        if let Some(register) = self.checker.pseudo_register(name) {
            return Ok(register);
        }
        if let Some(value) = self.built_in(name)? {
            return Ok(value);
        }
        match name {
            "nullptr" | "__null" => Ok(Value::Scalar(
                self.checker
                    .literal(0, &self.checker.pointer_to(&crate::types::Type::VOID)),
            )),
            "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__" => {
                let bytes = self.checker.function_name().into();
                Ok(self.checker.string(bytes))
            }
            "static_cast" | "reinterpret_cast" | "const_cast" if self.is("<") => {
                let ty = self.between("<", ">", Self::type_name)?;
                let value = self.between("(", ")", Self::expression)?;
                self.checker.cast(value, &ty)
            }
            "__emit__" if self.checker.is_in_function() => self.emitted_bytes(),
            "try" | "throw" | "dynamic_cast" | "typeid" if self.checker.is_cpp => {
                self.error(format!("`{name}` is later than the C++ that is supported"))
            }
            _ if self.is("(") && !self.checker.is_cpp => {
                let entity = self.checker.declare_implicitly(name)?;
                self.checker.named(name, entity, false)
            }
            _ if self.is_identifier(self.peek()) && !self.peek().starts_line => {
                self.error(format!("`{name}` is not a type"))
            }
            _ => self.error(format!("`{name}` is not declared")),
        }
    }

    /// Values between brackets, as a call has them.
    pub(super) fn arguments(&mut self) -> Result<Vec<Value>> {
        self.between("(", ")", |parser| {
            let mut values = Vec::new();
            while if values.is_empty() {
                !parser.is(")")
            } else {
                parser.eat(",")
            } {
                values.push(parser.assignment()?);
            }
            Ok(values)
        })
    }

    pub(super) fn postfix(&mut self, mut value: Value) -> Result<Value> {
        loop {
            value = match self.peek().text {
                "[" => {
                    let index = self.between("[", "]", Self::expression)?;
                    self.operate("[]", [value, index], |checker, [array, index]| {
                        checker.subscript(array, index)
                    })?
                }
                "(" => self.call(value)?,
                "." => self.selection(value)?,
                "->" => {
                    while let Some(pointer) =
                        self.own_operator("->", std::slice::from_ref(&value))?
                    {
                        self.deepen()?;
                        value = pointer;
                    }
                    let ty = self.checker.decayed_type_of(&value);
                    if ty.pointee().is_none() {
                        let hint = if ty.record().is_some() {
                            ": use `.`"
                        } else {
                            ""
                        };
                        return self.error(format!(
                            "`->` needs a pointer, not a `{}`{hint}",
                            ty.plain()
                        ));
                    }
                    let object = self.checker.unary("*", value)?;
                    self.selection(object)?
                }
                sign @ ("++" | "--") => {
                    self.advance();
                    let operands = [
                        value,
                        Value::Scalar(self.checker.literal(0, &self.checker.int())),
                    ];
                    match (self.own_operator(sign, &operands)?, operands) {
                        (Some(result), _) => result,
                        // Early C++ had one operator for both sides.
                        (None, [value, _]) => self.operate(sign, [value], |checker, [value]| {
                            checker.step(sign, value, true)
                        })?,
                    }
                }
                _ => return Ok(value),
            };
            self.deepen()?;
        }
    }

    fn call(&mut self, mut callee: Value) -> Result<Value> {
        let at = self.peek().at;
        let mut arguments = self.arguments()?;
        self.checker.at = at;
        if let Value::Functions(set) = &mut callee {
            set.functions
                .extend(self.expand_for_call(set.name, &arguments)?);
        } else if self.checker.type_of(&callee).record().is_some() {
            arguments.insert(0, callee);
            if let Some(result) = self.own_operator("()", &arguments)? {
                return Ok(result);
            }
            callee = arguments.remove(0);
        }
        self.checker.call(callee, arguments)
    }

    /// A `.` or a `->`, and the member after it.
    fn selection(&mut self, object: Value) -> Result<Value> {
        self.advance();
        let qualifier = if self.ahead(1) == "::" {
            self.qualifier()?
        } else {
            Qualifier::None
        };
        let name = self.name_in(qualifier)?;
        match name.conversion {
            Some(ty) if self.arguments()?.is_empty() => self.checker.cast(object, &ty),
            _ if name.text == DESTRUCTOR => {
                self.between("(", ")", |_| Ok(()))?;
                match self
                    .checker
                    .member(object, name.qualifier.class(), name.text)?
                {
                    destructor @ Value::Functions(_) => self.checker.call(destructor, Vec::new()),
                    nothing => Ok(nothing),
                }
            }
            _ => self
                .checker
                .member(object, name.qualifier.class(), name.text),
        }
    }
}
