//! Macros and repeats.

use std::rc::Rc;

use super::statement::Flow;
use super::symbols::Symbol;
use super::text::{self, Kind, first_word, is_word_character, word_length};
use super::{Assembler, Outcome};
use crate::assembly::Line;
use crate::diagnostic::Position;

const REPEATS: [&str; 7] = ["rept", "repeat", "while", "irp", "for", "irpc", "forc"];

#[derive(Debug, PartialEq)]
pub struct Macro {
    parameters: Vec<Parameter>,
    body: Vec<Line>,
}

#[derive(Debug, Default, PartialEq)]
struct Parameter {
    name: String,
    default: String,
    is_required: bool,
    takes_rest: bool,
}

impl Parameter {
    fn parse(text: &str) -> Self {
        let (name, after) = first_word(text);
        let kind = after.trim_start_matches(':').trim();
        Self {
            name: name.to_owned(),
            default: kind.strip_prefix('=').map(literal).unwrap_or_default(),
            is_required: kind.eq_ignore_ascii_case("req"),
            takes_rest: kind.eq_ignore_ascii_case("vararg") || kind.eq_ignore_ascii_case("rest"),
        }
    }
}

/// The text without the angle brackets around it, and with each `!` obeyed.
pub fn literal(text: &str) -> String {
    let text = text.trim();
    let Some(inside) = text
        .strip_prefix('<')
        .and_then(|text| text.strip_suffix('>'))
    else {
        return text.to_owned();
    };
    let (mut literal, mut is_escaped) = (String::new(), false);
    for token in text::tokens(inside).scan(0, |end, token| {
        Some(&inside[std::mem::replace(end, token.end())..token.end()])
    }) {
        is_escaped = !is_escaped && token.trim() == "!";
        literal.push_str(if is_escaped {
            &token[..token.len() - 1]
        } else {
            token
        });
    }
    literal
}

/// Takes the lines up to the matching ENDM.
fn take_body<'l>(rest: &mut &'l [Line]) -> Outcome<&'l [Line]> {
    let mut depth = 0;
    for (index, line) in rest.iter().enumerate() {
        let (mut word, mut after) = first_word(line.text.trim_start_matches('%'));
        if let Some(labelled) = after.strip_prefix(':') {
            (word, after) = first_word(labelled);
        }
        let word = word.to_ascii_lowercase();
        let second = line.text.split_whitespace().nth(1).unwrap_or_default();
        if word == "macro"
            || second.eq_ignore_ascii_case("macro")
            || REPEATS.contains(&word.as_str()) && !after.is_empty()
        {
            depth += 1;
        } else if word == "endm" && depth > 0 {
            depth -= 1;
        } else if word == "endm" {
            let body = &rest[..index];
            *rest = &rest[index + 1..];
            return Ok(body);
        }
    }
    *rest = &[];
    Err("this has no ENDM".into())
}

/// Replaces words. In quotes a word counts only beside `&`, which joins it to its neighbours.
pub fn substitute<'r>(text: &str, replacement: impl Fn(&str) -> Option<&'r str>) -> String {
    let (mut out, mut rest, mut quote) = (String::new(), text, None);
    while let Some(c) = rest.chars().next() {
        let is_joined = c == '&' && rest[1..].starts_with(is_word_character);
        let start = usize::from(is_joined);
        let end = (start + word_length(&rest[start..])).max(c.len_utf8());
        let joins = rest[end..].starts_with('&');
        match replacement(&rest[start..end]).filter(|_| quote.is_none() || is_joined || joins) {
            Some(new) => {
                out.push_str(new);
                // One `&` may serve the words on both sides.
                let next = rest
                    .get(end + 1..)
                    .filter(|_| joins)
                    .map(|next| &next[..word_length(next)]);
                rest = &rest
                    [end + usize::from(next.is_some_and(|next| replacement(next).is_none()))..];
            }
            None => {
                out.push_str(&rest[..end]);
                rest = &rest[end..];
                if matches!(c, '\'' | '"') && quote.is_none_or(|open| open == c) {
                    quote = quote.xor(Some(c));
                }
            }
        }
    }
    out
}

impl Assembler<'_> {
    /// Obeys the line if it defines, repeats, calls or leaves a macro.
    pub fn macro_statement(
        &mut self,
        word: &str,
        after: &str,
        rest: &mut &[Line],
    ) -> Outcome<Option<Flow>> {
        let lower = word.to_ascii_lowercase();
        let (second, parameters) = first_word(after);
        if lower == "macro" || second.eq_ignore_ascii_case("macro") {
            let body = take_body(rest)?.to_vec();
            let parameters = text::list(parameters.trim_start_matches(','));
            let words = parameters.iter().flat_map(|item| {
                if item.contains(':') {
                    vec![*item]
                } else {
                    item.split_whitespace().collect()
                }
            });
            let definition = Macro {
                parameters: words.map(Parameter::parse).collect(),
                body,
            };
            self.symbols.assign(
                if lower == "macro" { second } else { word },
                Symbol::Macro(Rc::new(definition)),
            );
            return Ok(Some(Flow::Next));
        }
        if after.starts_with([':', '='])
            || super::data::unit_size(&second.to_ascii_lowercase()).is_some()
                && self.symbols.defined(word).is_none()
        {
            return Ok(None);
        }
        Ok(Some(match (lower.as_str(), self.symbols.defined(word)) {
            (_, Some(Symbol::Macro(definition))) => {
                let definition = definition.clone();
                let is_function = definition
                    .body
                    .iter()
                    .any(|line| line.text.to_ascii_lowercase().starts_with("exitm <"));
                if is_function && after.starts_with('(') {
                    return Ok(None);
                }
                self.call_macro(&definition, after)?;
                Flow::Next
            }
            ("exitm", _) => Flow::Exit(self.text_item(after)?),
            ("goto", _) => Flow::Goto(after.to_owned()),
            ("purge", _) => {
                text::list(after)
                    .into_iter()
                    .for_each(|name| self.symbols.forget(name));
                Flow::Next
            }
            (keyword, _) if REPEATS.contains(&keyword) => {
                self.repeat(keyword, after, take_body(rest)?)?
            }
            _ => return Ok(None),
        }))
    }

    /// Runs a macro, and gives the text after its EXITM.
    pub fn call_macro(&mut self, definition: &Macro, operands: &str) -> Outcome<String> {
        let mut items = text::list(operands);
        // Older assemblers part arguments at spaces too.
        if items.len() == 1 && definition.parameters.len() > 1 {
            let is_operator = |word: &str| {
                [
                    "ptr", "offset", "seg", "size", "not", "shl", "shr", "or", "and",
                ]
                .contains(&word.to_ascii_lowercase().as_str())
            };
            if text::tokens(operands)
                .all(|token| token.kind != Kind::Mark && !is_operator(token.text))
            {
                items = text::tokens(operands).map(|token| token.text).collect();
            }
        }
        let mut bindings = Vec::new();
        for (index, parameter) in definition.parameters.iter().enumerate() {
            let count = if parameter.takes_rest { items.len() } else { 1 };
            let arguments = items
                .iter()
                .skip(index)
                .take(count)
                .map(|item| self.argument(item));
            let argument = arguments.collect::<Outcome<Vec<_>>>()?.join(",");
            if argument.is_empty() && parameter.is_required {
                return Err(format!(
                    "this macro needs an argument for `{}`",
                    parameter.name
                ));
            }
            bindings.push((
                parameter.name.clone(),
                if argument.is_empty() {
                    parameter.default.clone()
                } else {
                    argument
                },
            ));
        }
        match self.run_body(&definition.body, bindings, Some(self.at))? {
            Flow::Exit(text) => Ok(text),
            _ => Ok(String::new()),
        }
    }

    fn argument(&mut self, item: &str) -> Outcome<String> {
        if item.starts_with('%') {
            self.text_item(item)
        } else {
            Ok(literal(item))
        }
    }

    fn repeat(&mut self, keyword: &str, operands: &str, body: &[Line]) -> Outcome<Flow> {
        let (name, items) = operands.split_once(',').unwrap_or((operands, ""));
        let mut items: Box<dyn Iterator<Item = Option<String>>> = match keyword {
            "while" => Box::new(std::iter::repeat(None)),
            "rept" | "repeat" => {
                let count = self.expand(operands)?;
                Box::new((0..self.constant(&count)?).map(|_| None))
            }
            "irpc" | "forc" => Box::new(
                literal(items)
                    .chars()
                    .map(|c| Some(c.into()))
                    .collect::<Vec<_>>()
                    .into_iter(),
            ),
            _ => {
                let items = literal(items);
                let items = text::list(&items)
                    .into_iter()
                    .map(|item| self.argument(item).map(Some));
                Box::new(items.collect::<Outcome<Vec<_>>>()?.into_iter())
            }
        };
        while let Some(item) = items.next().filter(|_| !self.has_ended) {
            if keyword == "while" {
                let condition = self.expand(operands)?;
                if self.constant(&condition)? == 0 {
                    break;
                }
            }
            let binding = item.map(|item| (Parameter::parse(name).name, item));
            match self.run_body(body, binding.into_iter().collect(), None)? {
                Flow::Next => {}
                Flow::Exit(text) if text.is_empty() => break,
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    /// What a macro makes is at the line of its `call`. What a repeat makes keeps its own line.
    fn run_body(
        &mut self,
        mut body: &[Line],
        mut bindings: Vec<(String, String)>,
        call: Option<Position>,
    ) -> Outcome<Flow> {
        self.charge(0)?;
        while let Some((line, following)) = body.split_first()
            && let (word, names) = first_word(&line.text)
            && word.eq_ignore_ascii_case("local")
            && !names.contains(':')
        {
            bindings.extend(
                text::list(names)
                    .into_iter()
                    .map(|name| (name.to_owned(), self.make_name())),
            );
            body = following;
        }
        let longest = bindings
            .iter()
            .map(|(_, text)| text.len())
            .max()
            .unwrap_or(0);
        let mut lines = Vec::new();
        for line in body {
            if line.text.len().saturating_mul(longest) > super::MOST_WORK {
                self.charge(super::MOST_WORK)?;
            }
            let text = substitute(&line.text, |word| {
                let matching = bindings
                    .iter()
                    .filter(|(name, _)| !name.is_empty() && name.eq_ignore_ascii_case(word));
                matching
                    .min_by_key(|(name, _)| name != word)
                    .map(|(_, text)| text.as_str())
            });
            self.work += text.len() / 4;
            lines.push(Line {
                at: call.unwrap_or(line.at),
                text,
            });
        }
        let at = self.at;
        let flow = self.nested(|assembler| Ok(assembler.run(&lines)));
        self.at = at;
        if self.is_exhausted {
            Err(String::new())
        } else {
            flow
        }
    }
}
