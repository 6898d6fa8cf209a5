//! Joins the files of a program, and gives each function and object its place in the PC's memory.

mod image;
mod layout;
mod resolve;

use std::collections::{BTreeSet, HashMap};

use crate::assembly::{Address, Block, Export, Inline, Modules};
use crate::diagnostic::Diagnostic;
use crate::dialect::Dialect;
use crate::tree::{Data, Function, Symbol, SymbolId, Unit};
use crate::types::Reach;

pub use image::{Image, pointer};
pub use resolve::Missing;

/// What the run-time library offers.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// The C through which a program reaches the machine.
    pub header: &'static str,
    pub routines: BTreeSet<&'static str>,
    pub variables: Vec<LibraryVariable>,
}

/// A variable that the library keeps in the program's data segment.
#[derive(Clone, Copy, Debug)]
pub struct LibraryVariable {
    pub name: &'static str,
    pub bytes: u32,
    pub initial: &'static [u8],
}

/// An index into [`Program::items`].
pub type ItemId = usize;

/// Something with a name that the program uses.
pub struct Item<'a> {
    pub what: What<'a>,
    pub address: Address,
    /// Whether anything takes its address, and so may call it through a pointer.
    pub is_pointed_to: bool,
    /// Whether assembly or a near pointer expects it in DGROUP.
    pub must_be_near: bool,
    /// Whether it is a function that a pointer to data may lead to, so that it may be patched.
    pub is_exposed: bool,
}

pub enum What<'a> {
    Function(Origin<'a>, &'a Function, Option<InlineAssembly<'a>>),
    Data(Origin<'a>, &'a Data),
    /// One of the library's, and the return address that a pointer to it is called with.
    Routine(&'static str, Reach),
    Variable(LibraryVariable),
    Assembly(Export),
    /// A function of the host's, by its name.
    Native(&'a str),
}

/// Where in the sources something is defined.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub unit: usize,
    pub id: SymbolId,
    pub symbol: &'a Symbol,
}

/// A function's `asm` statements, and their machine code, which starts at [`INLINE_OFFSET`].
pub struct InlineAssembly<'a> {
    pub blocks: Vec<&'a Block>,
    pub code: Inline,
}

/// How far a function's inline assembly lies past the function's own address.
pub const INLINE_OFFSET: u32 = 4;
/// The room of a function that [is exposed](Item::is_exposed), in which a patch is noticed.
pub const EXPOSED_BYTES: u32 = 256;

pub struct Program<'a> {
    pub dialect: Dialect,
    pub library: &'a Library,
    pub assembly: &'a Modules,
    pub items: Vec<Item<'a>>,
    /// What each file's symbols stand for, as far as the program uses them.
    pub bindings: HashMap<(usize, SymbolId), ItemId>,
    /// The same for the names that files of assembly use.
    pub assembly_bindings: HashMap<String, ItemId>,
    pub main: ItemId,
    /// The functions to call before and after `main`, in turn.
    pub startup: Vec<ItemId>,
    pub exit: Vec<ItemId>,
    /// Where each of the library's variables is, which may be one that the program defines.
    pub variables: Vec<(&'static str, ItemId)>,
    pub map: Map,
}

/// The outline of the program in memory.
#[derive(Default)]
pub struct Map {
    /// The segments of near functions and near data, or 0 in the flat model.
    pub code_segment: u16,
    pub data_segment: u16,
    /// The address of each of the assembly's pieces.
    pub pieces: Vec<Address>,
    /// The linear addresses at which it ends, in the first megabyte and above that.
    pub end: u32,
    pub flat_end: u32,
}

/// Why a program does not link.
#[derive(Default)]
pub struct Failure {
    pub missing: Vec<Missing>,
    pub errors: Vec<Diagnostic>,
}

/// Links what `main` can reach. Undefined functions are the host's if `has_native_code`.
pub fn link<'a>(
    units: &'a [Unit],
    assembly: &'a Modules,
    library: &'a Library,
    dialect: Dialect,
    has_native_code: bool,
) -> Result<Program<'a>, Failure> {
    let mut program = resolve::resolve(units, assembly, library, dialect, has_native_code)?;
    layout::lay_out(&mut program)?;
    Ok(program)
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self {
            missing: Vec::new(),
            errors: vec![error],
        }
    }
}

impl<'a> Item<'a> {
    pub fn origin(&self) -> Option<Origin<'a>> {
        match self.what {
            What::Function(origin, ..) | What::Data(origin, _) => Some(origin),
            _ => None,
        }
    }

    pub fn is_code(&self) -> bool {
        match &self.what {
            What::Function(..) | What::Routine(..) | What::Native(_) => true,
            What::Data(..) | What::Variable(_) => false,
            What::Assembly(export) => export.is_code,
        }
    }

    /// The bytes of memory that it needs.
    pub fn size(&self) -> u32 {
        match &self.what {
            What::Data(origin, data) => origin.symbol.ty.size().max(data.bytes.len() as u32),
            What::Variable(variable) => variable.bytes,
            What::Function(.., Some(inline)) => INLINE_OFFSET + inline.code.size(),
            What::Function(..) if self.is_exposed => EXPOSED_BYTES,
            What::Function(..) | What::Routine(..) => INLINE_OFFSET,
            What::Assembly(_) | What::Native(_) => 0,
        }
    }
}

/// Segment times 16 plus offset.
pub fn linear(address: Address) -> u32 {
    (u32::from(address.segment) * 16).wrapping_add(address.offset)
}

/// The reach of a function that does not say.
pub fn usual_code_reach(dialect: Dialect) -> Reach {
    match (dialect.is_flat(), dialect.model.has_far_code()) {
        (true, _) => Reach::Flat,
        (_, true) => Reach::Far,
        (_, false) => Reach::Near,
    }
}
