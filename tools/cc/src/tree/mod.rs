//! One source file as a small typed tree, into which C and C++ are both lowered.
//!
//! Nothing in it is implicit: every conversion is a node, and the order of evaluation is fixed.

mod expression;
mod walk;

pub use expression::{
    Argument, Binary, Call, Callee, Comparison, Expr, ExprKind, Place, PlaceKind, Register, Unary,
};

use crate::assembly::Block;
use crate::diagnostic::Position;
use crate::types::{Reach, Type};

/// An index into [`Unit::symbols`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId(pub usize);

/// An index into [`Function::locals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocalId(pub usize);

/// An index into [`Function::labels`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LabelId(pub usize);

/// A translated source file.
#[derive(Debug, Default)]
pub struct Unit {
    /// Every function and static object that it declares, in the order of first mention.
    pub symbols: Vec<Symbol>,
    /// The functions to call before `main`, lowest priority first across all files.
    pub startup: Vec<Hook>,
    /// The functions to call at `exit`, highest priority first.
    pub exit: Vec<Hook>,
    /// Assembly outside any function.
    pub assembly: Vec<Block>,
}

/// A function of no arguments that `#pragma startup` or `exit` names, or that looks after objects.
#[derive(Clone, Copy, Debug)]
pub struct Hook {
    /// The function.
    pub function: SymbolId,
    /// Its turn. The pragmas default to 100, and static objects have 32.
    pub priority: u8,
}

/// A function, a global, a static local or a literal.
#[derive(Debug)]
pub struct Symbol {
    /// Its name for a person, such as `score` or `Ship::draw`. A literal has none.
    pub name: String,
    /// The name that joins files: a C name with no underscore added, or `Ship::draw(int)` in C++.
    pub link_name: String,
    /// Which files share it.
    pub linkage: Linkage,
    /// Its type.
    pub ty: Type,
    /// `Far` or `Huge` if an object was declared so, and lies outside DGROUP. Otherwise `Near`.
    pub space: Reach,
    /// Where it is defined, or else first declared.
    pub position: Position,
    /// Where it is first used. An unused declaration needs no definition.
    pub first_use: Option<Position>,
    /// What this file defines it as.
    pub definition: Option<Definition>,
}

/// Which files share a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// This one alone. Link names of this kind may repeat.
    Internal,
    /// All. One may define it.
    External,
    /// All, and many may define it: an object with no initialiser, an inline function, a template
    /// or a table of virtual functions. An `External` definition wins, and otherwise the largest.
    Shared,
}

/// What a symbol is defined as.
#[derive(Debug)]
pub enum Definition {
    /// An object.
    Data(Data),
    /// A function.
    Function(Function),
}

/// The first contents of a static object.
#[derive(Clone, Debug, Default)]
pub struct Data {
    /// Its first bytes. The rest of its type's size is zero; a flexible array may make it longer.
    pub bytes: Vec<u8>,
    /// The addresses to write over them.
    pub relocations: Vec<Relocation>,
}

/// An address in static data.
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    /// Where in the object it goes.
    pub at: u32,
    /// Whose address it is.
    pub symbol: SymbolId,
    /// Bytes to add, as a pointer of that part's kind would.
    pub addend: i32,
    /// How much of the address is written.
    pub part: AddressPart,
}

/// How much of an address a relocation writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressPart {
    /// A pointer: `Near`, `Far`, `Huge` or `Flat`.
    Pointer(Reach),
    /// The word that is its segment.
    Segment,
}

/// The body of a function. Its symbol's signature gives its convention and its reach.
#[derive(Debug, Default)]
pub struct Function {
    /// Its parameters, variables and temporaries. Names may repeat, in different blocks.
    pub locals: Vec<Local>,
    /// The bytes of arguments that it declares, which a `pascal` function removes.
    pub argument_bytes: u32,
    /// The names of its labels, empty where the source has none. Assembly may jump to any of them,
    /// and defines those that no statement places.
    pub labels: Vec<String>,
    /// Its statements. Running off their end leaves the registers as they are.
    pub body: Vec<Statement>,
    /// Whether it has inline assembly or pseudo-registers, which may expect BP to be its frame.
    pub uses_registers: bool,
    /// Whether it loads DS with DGROUP and restores it: `huge`, `_loadds` and `interrupt`.
    pub loads_ds: bool,
    /// Whether it restores every register but its result: `_saveregs`.
    pub saves_registers: bool,
    /// Its closing brace.
    pub end: Position,
}

/// A parameter, an automatic variable or a temporary.
#[derive(Clone, Debug)]
pub struct Local {
    /// Its name. A temporary has none.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// For a parameter, how far it lies above the lowest argument on the stack. An `interrupt`
    /// function's count from the last register saved.
    pub argument_offset: Option<u32>,
    /// Whether it must be on the DOS stack: it is no scalar, its address is taken or assembly names
    /// it. Otherwise it appears only as a whole [`PlaceKind::Local`] of its own type.
    pub in_memory: bool,
}

/// A statement.
#[derive(Clone, Debug)]
pub struct Statement {
    /// What it does.
    pub kind: StatementKind,
    /// Where it starts.
    pub position: Position,
}

/// What a statement does. A test is any scalar, and passes unless it is zero.
#[derive(Clone, Debug)]
pub enum StatementKind {
    /// Evaluates an expression and drops its value. A load from video memory still happens.
    Evaluate(Expr),
    /// Statements, and the named locals that only they see. Other locals are the whole function's.
    Block(Vec<LocalId>, Vec<Statement>),
    /// A test, what to do if it passes, and what to do if not.
    If(Expr, Vec<Statement>, Vec<Statement>),
    /// `while`, `do` or `for`. `break` and `continue` are jumps to labels.
    Loop {
        /// Ends the loop when it fails. With none it never ends.
        test: Option<Expr>,
        /// Whether the test comes before the first turn.
        tests_first: bool,
        /// A turn, ending with a `for` loop's step.
        body: Vec<Statement>,
    },
    /// Jumps to the label of an integer's value.
    Switch {
        /// The integer.
        value: Expr,
        /// Distinct values of its type.
        cases: Vec<(i64, LabelId)>,
        /// Where any other goes.
        default: LabelId,
    },
    /// A place to jump to.
    Label(LabelId),
    /// A jump, which may enter any block.
    Goto(LabelId),
    /// Leaves the function, with a scalar in the registers that its type is returned in.
    Return(Option<Expr>),
    /// Inline assembly.
    Assembly(Box<Block>),
}
