//! Defining and expanding macros.

use std::rc::Rc;

use super::{Preprocessor, lexer, spell};
use crate::diagnostic::Result;
use crate::token::{Kind, Token, intern};

/// How deep macros may be used in each other's arguments.
const MAX_NESTING: usize = 256;
/// The longest token that `#` or `##` may make, in bytes.
const MAX_MADE_TOKEN: usize = 0x1_0000;

pub struct Macro {
    /// `None` for a macro without brackets.
    parameters: Option<Vec<&'static str>>,
    /// Whether the last parameter takes all the arguments that are left.
    is_variadic: bool,
    body: Vec<Token>,
    /// The program's own macros leave the library's headers alone.
    is_from_library: bool,
}

#[derive(Clone, Copy)]
pub struct Item {
    pub token: Token,
    /// It names a macro but was met inside that macro, so it is never expanded.
    is_spent: bool,
}

/// What is read before the file is.
pub enum Pending {
    Item(Item),
    EndOfMacro(&'static str),
    /// The end of an argument or a directive that is being expanded by itself.
    Barrier,
}

impl From<Token> for Item {
    fn from(token: Token) -> Self {
        let is_spent = false;
        Self { token, is_spent }
    }
}

impl Macro {
    /// Reads what follows the name in a `#define`.
    pub fn parse(name: &Token, mut rest: &[Token]) -> Result<Self> {
        let (mut parameters, mut is_variadic) = (None, false);
        if let [open, inside @ ..] = rest
            && open.text == "("
            && !open.follows_space
        {
            let bad = || (name.at).error(format!("cannot read the parameters of `{}`", name.text));
            let end = inside.iter().position(|token| token.text == ")");
            let (list, after) = inside.split_at(end.ok_or_else(bad)?);
            rest = &after[1..];
            let names = parameters.insert(Vec::new());
            let entries = list.split(|token| token.text == ",");
            for entry in entries.filter(|_| !list.is_empty()) {
                is_variadic = entry.last().is_some_and(|last| last.text == "...");
                names.push(match &entry[..entry.len() - usize::from(is_variadic)] {
                    [] if is_variadic => "__VA_ARGS__",
                    [word] if word.kind == Kind::Word => word.text,
                    _ => return Err(bad()),
                });
            }
        }
        let body = rest.to_vec();
        Ok(Self {
            parameters,
            is_variadic,
            body,
            is_from_library: name.at.is_in_library(),
        })
    }

    fn parameter(&self, token: &Token) -> Option<usize> {
        let names = self.parameters.as_ref()?;
        names.iter().position(|&name| name == token.text)
    }
}

impl Preprocessor<'_> {
    /// The next token with no macro left in it, or `None` at a barrier or the end.
    pub(super) fn next_expanded(&mut self) -> Result<Option<Item>> {
        let (mut starts_line, mut follows_space) = (false, false);
        while let Some(mut item) = self.next_unexpanded()? {
            // A macro's place on its line passes to whatever comes first in its stead.
            starts_line |= item.token.starts_line;
            follows_space |= item.token.follows_space;
            if !self.expand(&mut item)? {
                item.token.starts_line = starts_line;
                item.token.follows_space = follows_space;
                return Ok(Some(item));
            }
        }
        Ok(None)
    }

    /// Expands the macros in `items`, with no regard to what follows them.
    pub(super) fn expand_alone(&mut self, items: &[Item]) -> Result<Vec<Item>> {
        let Some(first) = items.first() else {
            return Ok(Vec::new());
        };
        if self.nesting == MAX_NESTING {
            return Err(first.token.at.error("macros are nested too deeply"));
        }
        self.spend(items.len(), first.token.at)?;
        self.nesting += 1;
        self.pending.push(Pending::Barrier);
        (self.pending).extend(items.iter().rev().copied().map(Pending::Item));
        let mut expanded = Vec::new();
        while let Some(item) = self.next_expanded()? {
            expanded.push(item);
        }
        self.pending.pop();
        self.nesting -= 1;
        Ok(expanded)
    }

    fn next_unexpanded(&mut self) -> Result<Option<Item>> {
        loop {
            match self.pending.pop() {
                Some(Pending::Item(mut item)) => {
                    item.is_spent |= self.expanding.contains(item.token.text);
                    return Ok(Some(item));
                }
                Some(Pending::EndOfMacro(name)) => _ = self.expanding.remove(name),
                Some(Pending::Barrier) => {
                    self.pending.push(Pending::Barrier);
                    return Ok(None);
                }
                None => return Ok(self.next_in_source()?.map(Item::from)),
            }
        }
    }

    /// If `item` starts the use of a macro, puts what that makes in its place.
    fn expand(&mut self, item: &mut Item) -> Result<bool> {
        let name = item.token;
        if name.kind != Kind::Word || item.is_spent {
            return Ok(false);
        }
        let Some(definition) = self.macros.get(name.text).map(Rc::clone) else {
            (item.token.kind, item.token.text) = match name.text {
                "__LINE__" => (Kind::Number, intern(&name.at.line.to_string())),
                "__FILE__" => (Kind::String, intern(&quote_file(name.at.file))),
                _ => return Ok(false),
            };
            return Ok(false);
        };
        if name.at.is_in_library() && !definition.is_from_library {
            return Ok(false);
        }
        let mut arguments = Vec::new();
        if let Some(parameters) = &definition.parameters {
            let next = self.next_unexpanded()?;
            if next.is_none_or(|next| next.token.text != "(") {
                self.pending.extend(next.map(Pending::Item));
                return Ok(false);
            }
            arguments = self.arguments(&name, parameters.len(), definition.is_variadic)?;
        }
        let mut made = self.substitute(&name, &definition, &arguments)?;
        for (index, item) in made.iter_mut().enumerate() {
            item.token.at = name.at;
            item.token.starts_line = false;
            item.token.follows_space &= index > 0;
        }
        self.expanding.insert(name.text);
        self.pending.push(Pending::EndOfMacro(name.text));
        (self.pending).extend(made.into_iter().rev().map(Pending::Item));
        Ok(true)
    }

    /// Reads to the closing bracket. Missing arguments are empty, as Microsoft's compiler had it.
    fn arguments(
        &mut self,
        name: &Token,
        count: usize,
        takes_rest: bool,
    ) -> Result<Vec<Vec<Item>>> {
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            let Some(item) = self.next_unexpanded()? else {
                let message = format!("the arguments of macro `{}` never end", name.text);
                return Err(name.at.error(message));
            };
            match item.token.text {
                ")" if depth == 0 => break,
                "," if depth == 0 && !(takes_rest && arguments.len() + 1 == count) => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            current.push(item);
        }
        if !current.is_empty() || count > 0 {
            arguments.push(current);
        }
        let given = arguments.len();
        if given > count || given + usize::from(takes_rest) < count {
            let message = format!("macro `{}` takes {count} arguments, not {given}", name.text);
            self.warnings.push(name.at.warning(message));
        }
        arguments.resize(count, Vec::new());
        Ok(arguments)
    }

    fn substitute(
        &mut self,
        name: &Token,
        definition: &Macro,
        arguments: &[Vec<Item>],
    ) -> Result<Vec<Item>> {
        let mut made: Vec<Item> = Vec::new();
        let mut body = definition.body.iter().peekable();
        // Whether `##` came last, and whether what came before it made any token.
        let (mut is_pasting, mut has_left) = (false, false);
        while let Some(token) = body.next() {
            if token.text == "##" {
                is_pasting = true;
                continue;
            }
            let next = body.peek();
            let is_pasted = is_pasting || next.is_some_and(|next| next.text == "##");
            let quoted = next.and_then(|next| definition.parameter(next));
            let parameter = definition.parameter(token);
            let mut piece = match (quoted.filter(|_| token.text == "#"), parameter) {
                (Some(index), _) => {
                    body.next();
                    vec![quote_argument(name, &arguments[index])?.into()]
                }
                (_, Some(index)) if is_pasted => arguments[index].clone(),
                (_, Some(index)) => self.expand_alone(&arguments[index])?,
                _ => vec![Item::from(*token)],
            };
            self.spend(piece.len() + 1, name.at)?;
            if let Some(first) = piece.first_mut() {
                first.token.follows_space = token.follows_space;
            }
            let is_empty = piece.is_empty();
            if is_pasting && has_left {
                let is_rest = definition.is_variadic && parameter == Some(arguments.len() - 1);
                if is_rest && made.last().is_some_and(|last| last.token.text == ",") {
                    // GNU's `, ## rest` drops the comma if nothing follows it.
                    made.pop_if(|_| is_empty);
                } else if let Some(left) = made.pop_if(|_| !is_empty) {
                    let joined = self.paste(name, &left.token, &piece[0].token)?;
                    piece.splice(..1, joined);
                }
            }
            has_left = !is_empty || is_pasting && has_left;
            is_pasting = false;
            made.extend(piece);
        }
        Ok(made)
    }

    fn paste(&mut self, name: &Token, left: &Token, right: &Token) -> Result<Vec<Item>> {
        let text = within_limit(name, [left.text, right.text].concat())?;
        self.spend(text.len(), name.at)?;
        let mut tokens = lexer::tokens(&text, name.at.file, self.language, self.dialect.compiler)
            .unwrap_or_default();
        if let Some(first) = tokens.first_mut() {
            first.follows_space = left.follows_space;
        }
        Ok(tokens.into_iter().map(Item::from).collect())
    }
}

fn within_limit(name: &Token, text: String) -> Result<String> {
    let too_long = || (name.at).error(format!("macro `{}` makes too long a token", name.text));
    (Some(text).filter(|text| text.len() <= MAX_MADE_TOKEN)).ok_or_else(too_long)
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}

fn quote_file(file: &str) -> String {
    format!(
        "\"{}\"",
        escape(&String::from_iter(file.bytes().map(char::from)))
    )
}

fn quote_argument(name: &Token, argument: &[Item]) -> Result<Token> {
    let mut tokens = Vec::from_iter(argument.iter().map(|item| item.token));
    for token in &mut tokens {
        if matches!(token.kind, Kind::String | Kind::Character) {
            token.text = intern(&escape(token.text));
        }
    }
    Ok(Token {
        kind: Kind::String,
        text: intern(&within_limit(name, format!("\"{}\"", spell(&tokens)))?),
        ..*name
    })
}
