//! Who is making the present access.
//!
//! Methods that reach the card are `#[track_caller]`. Their caller is noted on the
//! [meter](super::meter)'s slow path, which every call takes while the inspector is open, and it
//! stays the author of all that the library then does on its behalf.

use std::cell::Cell;
use std::fmt;
use std::panic::Location;

use super::{FarPointer, Machine};

/// The folder of the library's sources, as the compiler names it.
const LIBRARY: &str = file!().split_at(file!().len() - "pc/author.rs".len()).0;

/// The place in a program that the inspector credits with an access.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Author {
    /// A line of a source file.
    Source {
        /// The file's name or path.
        file: &'static str,
        /// Counted from 1.
        line: u32,
    },
    /// An instruction of an executable.
    Code(FarPointer),
    /// The BIOS, or an interrupt handler of the library's own.
    #[default]
    System,
}

/// With `{:#}`, a file is named without its folders, or with the last if it is a `mod.rs`.
impl fmt::Display for Author {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Source { file, line } if f.alternate() => {
                let folders = usize::from(file.ends_with("mod.rs"));
                let slash = file.rmatch_indices(['/', '\\']).nth(folders);
                write!(f, "{}:{line}", &file[slash.map_or(0, |it| it.0 + 1)..])
            }
            Self::Source { file, line } => write!(f, "{file}:{line}"),
            Self::Code(at) => write!(f, "{:04X}:{:04X}", at.segment, at.offset),
            Self::System => f.write_str("the system"),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Authorship {
    author: Cell<Author>,
    /// Whether a client names the authors, so that its own lines are not taken for the program's.
    is_named: bool,
}

impl Authorship {
    pub fn get(&self) -> Author {
        self.author.get()
    }

    pub fn note_caller(&self, caller: &'static Location<'static>) {
        let (file, line) = (caller.file(), caller.line());
        if !self.is_named && !file.starts_with(LIBRARY) {
            self.author.set(Author::Source { file, line });
        }
    }

    /// Begins a handler, and gives what to put back after it.
    pub fn interrupt(&self) -> Self {
        Self {
            author: Cell::new(self.author.take()),
            is_named: self.is_named,
        }
    }
}

impl Machine {
    /// Names the author of the accesses that follow, for a client that runs someone else's code.
    /// `None` goes back to the file and line of the Rust that calls the machine.
    ///
    /// An interrupt handler starts as [`Author::System`], and the interrupted author is put back
    /// after it. This is not counted as a call, and matters only while
    /// [`is_inspected`](Self::is_inspected).
    ///
    /// ```
    /// use vga_modex::pc::{Author, FarPointer, Machine};
    ///
    /// let mut pc = Machine::headless();
    /// pc.set_author(Some(Author::Source { file: "GAME.C", line: 120 }));
    /// pc.poke(0xB8000, b'A');
    /// pc.set_author(Some(Author::Code(FarPointer::new(0x1234, 0x0100))));
    /// pc.poke(0xB8002, b'B');
    /// ```
    #[inline]
    pub fn set_author(&mut self, author: Option<Author>) {
        if self.stand_in.get().is_some() {
            self.take_over_from_stand_in();
        }
        self.probe.author = Authorship {
            author: Cell::new(author.unwrap_or_default()),
            is_named: author.is_some(),
        };
    }
}
