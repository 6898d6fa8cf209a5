//! The library's variables, which live in the program's data segment.

/// A variable that every program has, unless it defines its own of that name.
pub struct Variable {
    /// Its name in C.
    pub name: &'static str,
    /// Its size, which is enough in every dialect.
    pub bytes: u32,
    /// Its first bytes when the program starts. The rest are zero.
    pub initial: &'static [u8],
}

const fn variable(name: &'static str, bytes: u32, initial: &'static [u8]) -> Variable {
    Variable {
        name,
        bytes,
        initial,
    }
}

pub const VARIABLES: &[Variable] = &[variable("errno", 4, &[]), variable("_doserrno", 4, &[])];
