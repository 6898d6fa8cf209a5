//! The C preprocessor, with the habits of DOS's.

mod condition;
mod includes;
mod lexer;
mod macros;
mod pragmas;
mod predefined;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::{Compiler, Dialect, Language};
use crate::files::{File, Files};
use crate::token::{Kind, Token, Tokens, intern};
use macros::{Item, Macro, Pending};

/// How many tokens one source may take to read, with its headers and all that its macros make.
const MAX_TOKENS: usize = 8_000_000;
/// How many times each token so far counts, when a condition has it parsed for the size of a type.
const SIZEOF_COST: usize = 2;
/// What C++ has without asking.
const CPP_PRELUDE: &str = "vga_modex_new.h";

/// What the command line says about macros.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    /// Each is `NAME` or `NAME=VALUE`.
    pub defined: Vec<String>,
    pub undefined: Vec<String>,
}

pub struct Preprocessed {
    pub tokens: Tokens,
    /// As the source's pragmas left it.
    pub dialect: Dialect,
    /// The library's headers that the program's files included, such as `dos.h`.
    pub included_headers: BTreeSet<&'static str>,
    /// The program's own files that were included.
    pub included_files: BTreeSet<&'static str>,
    pub warnings: Vec<Diagnostic>,
}

pub fn preprocess(
    source: &File,
    language: Language,
    dialect: Dialect,
    definitions: &Definitions,
    files: &dyn Files,
) -> Result<Preprocessed> {
    let mut preprocessor = Preprocessor::new(language, dialect, files);
    let predefined = predefined::macros(dialect, language);
    for definition in predefined.iter().chain(&definitions.defined) {
        let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
        let text = String::from_iter(format!("{name} {value}").bytes().map(char::from));
        let file = intern(&format!("-D{name}"));
        let tokens = lexer::tokens(&text, file, language, dialect.compiler)?;
        preprocessor.define(Position { file, line: 0 }, &tokens)?;
    }
    for name in &definitions.undefined {
        preprocessor.macros.remove(name.as_str());
    }
    preprocessor.run(source)
}

/// The text of tokens, with a space wherever there was any.
fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        text.extend((token.follows_space && !text.is_empty()).then_some(' '));
        text += token.text;
    }
    text
}

struct OpenFile {
    name: &'static str,
    tokens: Rc<[Token]>,
    next: usize,
    /// What `#line` has made of the name, and added to the lines.
    shown_name: &'static str,
    line_shift: u32,
}

impl OpenFile {
    fn new(name: &'static str, tokens: Rc<[Token]>) -> Self {
        Self {
            name,
            tokens,
            next: 0,
            shown_name: name,
            line_shift: 0,
        }
    }

    fn take_if(&mut self, is_wanted: fn(&Token) -> bool) -> Option<Token> {
        let mut token = self.tokens.get(self.next).copied().filter(is_wanted)?;
        self.next += 1;
        token.at.file = self.shown_name;
        token.at.line = token.at.line.wrapping_add(self.line_shift);
        Some(token)
    }
}

/// An `#if` whose `#endif` has not come yet.
struct Conditional {
    at: Position,
    is_reading: bool,
    /// Whether no later branch may be read.
    is_settled: bool,
}

/// A file's name and its tokens.
type Included = (&'static str, Rc<[Token]>);

struct Preprocessor<'a> {
    language: Language,
    dialect: Dialect,
    files: &'a dyn Files,
    open: Vec<OpenFile>,
    /// What an `#include` gave, by what it said and the file that it was in.
    found: HashMap<(String, &'static str), Included>,
    read_once: HashSet<&'static str>,
    included_headers: BTreeSet<&'static str>,
    included_files: BTreeSet<&'static str>,
    conditionals: Vec<Conditional>,
    macros: HashMap<&'static str, Rc<Macro>>,
    /// A stack, whose top is read next.
    pending: Vec<Pending>,
    expanding: HashSet<&'static str>,
    nesting: usize,
    tokens_spent: usize,
    packing: u8,
    pushed_packings: Vec<u8>,
    output: Tokens,
    warnings: Vec<Diagnostic>,
}

impl<'a> Preprocessor<'a> {
    fn new(language: Language, dialect: Dialect, files: &'a dyn Files) -> Self {
        Self {
            language,
            dialect,
            files,
            open: Vec::new(),
            found: HashMap::new(),
            read_once: HashSet::new(),
            included_headers: BTreeSet::new(),
            included_files: BTreeSet::new(),
            conditionals: Vec::new(),
            macros: HashMap::new(),
            pending: Vec::new(),
            expanding: HashSet::new(),
            nesting: 0,
            tokens_spent: 0,
            packing: dialect.packing,
            pushed_packings: Vec::new(),
            output: Tokens::default(),
            warnings: Vec::new(),
        }
    }

    fn run(mut self, source: &File) -> Result<Preprocessed> {
        let tokens = self.read(source)?;
        let (file, line) = (source.name, tokens.last().map_or(1, |last| last.at.line));
        self.open.push(OpenFile::new(file, tokens));
        if self.language == Language::Cpp
            && let Some(prelude) = self.files.library_header(CPP_PRELUDE)
        {
            self.open
                .push(OpenFile::new(prelude.name, self.read(&prelude)?));
        }
        while let Some(Item { token, .. }) = self.next_expanded()? {
            let packing = self.packing;
            self.output.tokens.push(Token { packing, ..token });
        }
        if let Some(conditional) = self.conditionals.last() {
            return Err(conditional.at.error("this #if has no #endif"));
        }
        self.output.tokens.push(Token {
            kind: Kind::End,
            text: "",
            at: Position { file, line },
            follows_space: true,
            starts_line: true,
            packing: self.packing,
        });
        Ok(Preprocessed {
            tokens: self.output,
            dialect: self.dialect,
            included_headers: self.included_headers,
            included_files: self.included_files,
            warnings: self.warnings,
        })
    }

    fn spend(&mut self, tokens: usize, at: Position) -> Result<()> {
        self.tokens_spent += tokens;
        if self.tokens_spent > MAX_TOKENS {
            let message = format!("with its headers and macros, this is over {MAX_TOKENS} tokens");
            return Err(at.error(message));
        }
        Ok(())
    }

    fn is_reading(&self) -> bool {
        self.conditionals.last().is_none_or(|last| last.is_reading)
    }

    /// The next token that is neither in a directive nor left out by one.
    fn next_in_source(&mut self) -> Result<Option<Token>> {
        while let Some(file) = self.open.last_mut() {
            let Some(token) = file.take_if(|_| true) else {
                self.open.pop();
                continue;
            };
            if token.starts_line && token.text == "#" {
                let line = std::iter::from_fn(|| file.take_if(|token| !token.starts_line));
                let line = Vec::from_iter(line);
                self.spend(line.len() + 1, token.at)?;
                self.directive(token.at, &line)?;
            } else {
                self.spend(1, token.at)?;
                if self.is_reading() {
                    return Ok(Some(token));
                }
            }
        }
        Ok(None)
    }

    fn directive(&mut self, at: Position, line: &[Token]) -> Result<()> {
        let Some((name, rest)) = line.split_first() else {
            return Ok(());
        };
        // Borland's directives end at a digit, as in `#if0`.
        let word = name.text.trim_end_matches(|c: char| c.is_ascii_digit());
        if matches!(word, "if" | "elif") && word != name.text {
            let number = Token {
                kind: Kind::Number,
                text: &name.text[word.len()..],
                ..*name
            };
            let parted = [
                Token {
                    text: word,
                    ..*name
                },
                number,
            ];
            return self.directive(at, &[&parted, rest].concat());
        }
        match name.text {
            "if" | "ifdef" | "ifndef" => {
                let was_reading = self.is_reading();
                let is_reading = was_reading && self.test(name, rest)?;
                self.conditionals.push(Conditional {
                    at,
                    is_reading,
                    is_settled: is_reading || !was_reading,
                });
            }
            "elif" | "else" | "endif" => {
                let Some(mut conditional) = self.conditionals.pop() else {
                    return Err(at.error(format!("this #{} has no #if", name.text)));
                };
                if name.text != "endif" {
                    conditional.is_reading = !conditional.is_settled && self.test(name, rest)?;
                    conditional.is_settled |= conditional.is_reading;
                    self.conditionals.push(conditional);
                }
            }
            _ if !self.is_reading() => {}
            "define" => self.define(at, rest)?,
            "undef" => _ = self.macros.remove(macro_name(at, rest)?.text),
            "include" => self.include(at, rest)?,
            "pragma" => self.pragma(at, rest)?,
            "line" => self.renumber(at, rest)?,
            _ if name.kind == Kind::Number => self.renumber(at, line)?,
            "error" => return Err(at.error(format!("#error {}", spell(rest)))),
            "warning" => self.warnings.push(at.warning(spell(rest))),
            "ident" => {}
            other => return Err(at.error(format!("#{other} is not a directive"))),
        }
        Ok(())
    }

    /// A second definition replaces the first, as it did with only a warning.
    fn define(&mut self, at: Position, rest: &[Token]) -> Result<()> {
        let name = macro_name(at, rest)?;
        let definition = Macro::parse(name, &rest[1..])?;
        self.macros.insert(name.text, Rc::new(definition));
        Ok(())
    }

    fn is_defined(&self, name: &Token) -> bool {
        self.macros.contains_key(name.text) || matches!(name.text, "__LINE__" | "__FILE__")
    }

    /// Whether the branch that a directive starts is the one to read.
    fn test(&mut self, directive: &Token, mut rest: &[Token]) -> Result<bool> {
        let at = directive.at;
        match directive.text {
            "else" => return Ok(true),
            "ifdef" => return Ok(self.is_defined(macro_name(at, rest)?)),
            "ifndef" => return Ok(!self.is_defined(macro_name(at, rest)?)),
            _ => {}
        }
        let mut tokens = Vec::new();
        while let Some(&(mut token)) = rest.split_off_first() {
            if token.text == "defined" {
                let name;
                (name, rest) = match rest {
                    [open, name, close, after @ ..] if (open.text, close.text) == ("(", ")") => {
                        (name, after)
                    }
                    _ => (macro_name(at, rest)?, &rest[1..]),
                };
                token.kind = Kind::Number;
                token.text = if self.is_defined(name) { "1" } else { "0" };
            }
            tokens.push(token);
        }
        let mut tokens = self.expand_line(&tokens)?;
        // Borland's `sizeof` knows all that has been declared so far.
        while let Some(start) = tokens.iter().position(|token| token.text == "sizeof") {
            self.spend(SIZEOF_COST * self.output.tokens.len() + tokens.len(), at)?;
            let (size, length) = crate::syntax::size_after(
                &self.output.tokens,
                &tokens[start..],
                self.dialect,
                self.language,
            )?;
            let size = Token {
                kind: Kind::Number,
                text: intern(&size.to_string()),
                ..tokens[start]
            };
            tokens.splice(start..start + length, [size]);
        }
        condition::holds(&tokens, at)
    }

    fn expand_line(&mut self, line: &[Token]) -> Result<Vec<Token>> {
        let items = Vec::from_iter(line.iter().copied().map(Item::from));
        let expanded = self.expand_alone(&items)?;
        Ok(expanded.into_iter().map(|item| item.token).collect())
    }

    fn renumber(&mut self, at: Position, rest: &[Token]) -> Result<()> {
        let rest = self.expand_line(rest)?;
        let number = rest.first().and_then(|number| number.text.parse().ok());
        let number: u16 = number.ok_or_else(|| at.error("#line needs a number up to 65535"))?;
        if let Some(file) = self.open.last_mut() {
            let next_line = at.line.wrapping_sub(file.line_shift).wrapping_add(1);
            file.line_shift = u32::from(number).wrapping_sub(next_line);
            if let Some(name) = rest.get(1).filter(|name| name.kind == Kind::String) {
                file.shown_name = name.text.trim_matches('"');
            }
        }
        Ok(())
    }
}

fn macro_name(at: Position, rest: &[Token]) -> Result<&Token> {
    let name = rest.first().filter(|name| name.kind == Kind::Word);
    name.ok_or_else(|| at.error("a macro's name is missing"))
}

/// Whether a condition of numbers alone holds, as in a makefile.
pub fn arithmetic_holds(text: &str) -> Option<bool> {
    let tokens = lexer::tokens(text, "", Language::C, Compiler::Borland).ok()?;
    condition::holds(&tokens, Position::default()).ok()
}
