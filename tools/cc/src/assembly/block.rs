//! An `asm` statement, and what its words mean in the C around it.

use std::collections::BTreeMap;

use crate::diagnostic::Position;
use crate::token::Token;

/// One instruction or directive, perhaps with a label before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub at: Position,
    pub text: String,
}

impl Line {
    /// The line that these tokens spell, unless there are none.
    pub(crate) fn of_tokens(tokens: &[Token]) -> Option<Self> {
        let mut text = String::new();
        for token in tokens {
            if token.follows_space && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(token.text);
        }
        let at = tokens.first()?.at;
        Some(Self { at, text })
    }

    /// Every run of letters, digits and underscores that could be a C name.
    fn words(&self) -> impl Iterator<Item = &str> {
        let words = self
            .text
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        words.filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
    }
}

/// A variable or function, by the front end's own number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    /// A parameter or automatic variable, which must then be kept in the frame.
    Local(usize),
    /// Anything with a fixed address.
    Global(usize),
}

/// As much of a C type as assembly can see.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub size: u32,
    /// The size of an array's innermost element, and otherwise `size`.
    pub element_size: u32,
    /// Those of a structure or union, or of an array's element.
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub name: String,
    pub offset: u32,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Name {
    Variable(Reference, Shape),
    Function {
        global: usize,
        is_far: bool,
    },
    Enumerator(i64),
    /// A `typedef`, or a structure's tag.
    Type(Shape),
}

/// The C declarations in force at an `asm` statement.
pub trait Scope {
    fn name(&mut self, name: &str) -> Option<Name>;
    /// A member of any structure or union so far declared, for `[bx].member`.
    fn member(&mut self, name: &str) -> Option<Member>;
}

/// One `asm` statement: a line, or the lines between braces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub lines: Vec<Line>,
    pub names: BTreeMap<String, Name>,
    pub members: BTreeMap<String, Member>,
}

impl Block {
    pub(crate) fn new(lines: Vec<Line>, scope: &mut dyn Scope) -> Self {
        let (mut names, mut members) = (BTreeMap::new(), BTreeMap::new());
        for word in lines.iter().flat_map(Line::words) {
            // Code that went through an outside assembler may spell a global as the linker did.
            let bare = word.strip_prefix('_');
            let name = scope.name(word).or_else(|| scope.name(bare?));
            names.extend(name.map(|name| (word.to_owned(), name)));
            members.extend(scope.member(word).map(|member| (word.to_owned(), member)));
        }
        Self {
            lines,
            names,
            members,
        }
    }

    /// Whether it may reach any variable of its function, by an offset from BP.
    pub(crate) fn names_frame_pointer(&self) -> bool {
        let mut words = self.lines.iter().flat_map(Line::words);
        words.any(|word| word.eq_ignore_ascii_case("bp") || word.eq_ignore_ascii_case("ebp"))
    }

    /// The labels defined here, which C's `goto` can reach too.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> {
        let labels = self
            .lines
            .iter()
            .filter_map(|line| Some(line.text.split_once(':')?.0.trim()));
        labels.filter(|label| label.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
    }
}
