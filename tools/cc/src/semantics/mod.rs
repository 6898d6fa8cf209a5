//! What C and C++ mean. The parser calls the [`Checker`] as it reads, and gets tree nodes back.
//!
//! It accepts at least what the DOS compilers did. It does not look for every mistake that they
//! would have caught: `private` and `const`, for example, forbid nothing.

mod assembly;
mod assign;
mod basic;
mod body;
mod build;
mod call;
mod choose;
mod class;
mod constant;
mod convert;
mod declare;
mod heap;
mod initialize;
mod jump;
mod lifetime;
mod member;
mod narrow;
mod nested;
mod operator;
mod order;
mod overload;
mod scope;
mod special;
mod value;
mod virtuals;

use std::collections::HashMap;

pub use body::Parameter;
pub use class::{ClassBuilder, MemberInitializer};
pub use declare::{CONSTRUCTOR, CONVERSION, DESTRUCTOR, Declaration, FunctionId, Role, Storage};
pub use initialize::{Initializer, LARGEST_OBJECT, Slot};
pub use jump::Exit;
pub use operator::Operator;
pub use overload::DefaultArgument;
pub use scope::{Entity, ScopeId};
pub use value::Value;

use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::{Dialect, Language};
use crate::tree::{Expr, Hook, Place, Statement, SymbolId, Unit};

/// The turn of static objects among the functions that run before `main` and at `exit`.
const OBJECT_PRIORITY: u8 = 32;

/// All that is known of a source file so far.
pub struct Checker {
    pub dialect: Dialect,
    pub is_cpp: bool,
    /// Where the parser has got to.
    pub at: Position,
    /// The innermost scope.
    pub scope: ScopeId,
    /// How many `sizeof` the parser is inside. Nothing there counts as used.
    pub unevaluated: u32,
    /// Symbols that have been used, for the parser to define those that wait for that.
    pub newly_used: Vec<SymbolId>,
    pub warnings: Vec<Diagnostic>,
    pub unit: Unit,
    scopes: Vec<scope::Scope>,
    functions: Vec<declare::Callable>,
    /// By the number of the record.
    classes: Vec<class::Class>,
    /// The function being read. Outside any, it is the one that constructs static objects.
    body: body::Body,
    bodies_begun: usize,
    /// The values of static `const` integers.
    constants: HashMap<SymbolId, i64>,
    /// The segments that `__based` pointers count from.
    pub bases: Vec<Expr>,
    /// Functions that are written here if they are used, each with the one that it stands for.
    synthetic: HashMap<SymbolId, (FunctionId, FunctionId, special::Synthetic)>,
    startup: Vec<Statement>,
    /// Each static object that has a destructor, after the flag that it has been made.
    destroyed_at_exit: Vec<(Place, Place)>,
}

impl Checker {
    pub fn new(dialect: Dialect, language: Language) -> Self {
        let mut checker = Self {
            dialect,
            is_cpp: language == Language::Cpp,
            at: Position::default(),
            scope: ScopeId::FILE,
            unevaluated: 0,
            newly_used: Vec::new(),
            warnings: Vec::new(),
            unit: Unit::default(),
            scopes: scope::outermost(),
            functions: Vec::new(),
            classes: Vec::new(),
            body: body::Body::default(),
            bodies_begun: 0,
            constants: HashMap::new(),
            bases: Vec::new(),
            synthetic: HashMap::new(),
            startup: Vec::new(),
            destroyed_at_exit: Vec::new(),
        };
        checker.declare_bool();
        checker
    }

    /// An error at the parser's position.
    pub fn error<T>(&self, message: impl Into<String>) -> Result<T> {
        Err(self.at.error(message))
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.warnings.push(self.at.warning(message));
    }

    /// Notes that the program needs a symbol.
    pub fn mark_used(&mut self, id: SymbolId) {
        let symbol = &mut self.unit.symbols[id.0];
        if self.unevaluated == 0 && symbol.first_use.is_none() {
            symbol.first_use = Some(self.at);
            self.newly_used.push(id);
        }
    }

    /// Writes the functions that construct and destroy the static objects declared so far.
    pub fn define_static_objects(&mut self) -> Result<()> {
        let hook = |function| Hook {
            function,
            priority: OBJECT_PRIORITY,
        };
        if !self.startup.is_empty() {
            let function = self.helper("construct_static_objects", crate::types::Type::VOID);
            let statements = std::mem::take(&mut self.startup);
            self.body.owner = Some(function);
            self.end_function(body::Body::default(), statements)?;
            self.unit.startup.push(hook(self.symbol_of(function)));
        }
        if !self.destroyed_at_exit.is_empty() {
            let objects = std::mem::take(&mut self.destroyed_at_exit);
            let function = self.destroying_function(objects)?;
            self.unit.exit.push(hook(self.symbol_of(function)));
        }
        Ok(())
    }

    /// The finished unit.
    pub fn finish(mut self) -> Result<Unit> {
        self.complete_tentative_objects()?;
        self.match_early_calls()?;
        Ok(self.unit)
    }
}
