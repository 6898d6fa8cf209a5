//! Names for numbers and for text.

use std::borrow::Cow;

use super::macros::{literal, substitute};
use super::symbols::Symbol;
use super::text::{self, Kind, first_word};
use super::value::Value;
use super::{Assembler, Outcome};
use crate::assembly::object::{Base, DATA_GROUP};
use crate::dialect::{Compiler, Model};

const TEXT_OPERATORS: [&str; 5] = ["textequ", "catstr", "substr", "instr", "sizestr"];

impl Assembler<'_> {
    /// Obeys the line if it gives `name` a value or a text.
    pub fn equate(&mut self, name: &str, after: &str) -> Outcome<bool> {
        let (keyword, operands) = first_word(after);
        let symbol = match keyword.to_ascii_lowercase().as_str() {
            _ if name.is_empty() => return Ok(false),
            "" if after.starts_with('=') => {
                let expanded = self.expand(&after[1..])?;
                Symbol::Value(self.evaluate(&expanded)?)
            }
            "equ" => self.equivalent(operands)?,
            keyword if TEXT_OPERATORS.contains(&keyword) => {
                self.text_operator(keyword, operands, Self::text_item)?
            }
            _ => return Ok(false),
        };
        match symbol {
            Symbol::Value(value) if name.starts_with("@@") => {
                self.symbols
                    .offer(name, super::symbols::Claim::Argument, value)
            }
            symbol => self.symbols.assign(name, symbol),
        }
        Ok(true)
    }

    /// EQU makes a number of what it can, except in ideal mode, and text of the rest.
    fn equivalent(&mut self, operands: &str) -> Outcome<Symbol> {
        if operands.starts_with('<') {
            return Ok(Symbol::Text(literal(operands).into()));
        }
        let expanded = self.expand(operands)?;
        let is_single = text::tokens(&expanded).count() == 1;
        let is_plain =
            |value: &Value| value.register.is_none() && value.indexing.is_empty() && !value.is_type;
        let is_string = text::tokens(&expanded).all(|token| token.kind == Kind::Quoted);
        Ok(match self.evaluate(&expanded) {
            Ok(value)
                if is_plain(&value)
                    && !is_string
                    && (!self.is_ideal || is_single && !value.is_address) =>
            {
                Symbol::Value(value)
            }
            _ => Symbol::Text(expanded.as_ref().into()),
        })
    }

    fn text_operator(
        &mut self,
        keyword: &str,
        operands: &str,
        item: fn(&mut Self, &str) -> Outcome<String>,
    ) -> Outcome<Symbol> {
        let items = text::list(operands);
        let number = |assembler: &mut Self, text: &str| {
            let expanded = assembler.expand(text)?;
            usize::try_from(assembler.constant(&expanded)?)
                .map_err(|_| format!("`{text}` is negative"))
        };
        let count = |count: usize| Symbol::Value(Value::number(count as i64));
        Ok(match (keyword, &items[..]) {
            ("textequ" | "catstr", _) => {
                let joined = items
                    .iter()
                    .map(|text| item(self, text))
                    .collect::<Outcome<String>>()?;
                Symbol::Text(joined.into())
            }
            ("sizestr", [text]) => count(item(self, text)?.chars().count()),
            ("substr", [text, start, length @ ..]) => {
                let length = length
                    .first()
                    .map_or(Ok(usize::MAX), |length| number(self, length))?;
                let skipped = number(self, start)?.saturating_sub(1);
                Symbol::Text(
                    item(self, text)?
                        .chars()
                        .skip(skipped)
                        .take(length)
                        .collect::<String>()
                        .into(),
                )
            }
            ("instr", [start @ .., text, sought]) => {
                let start = start.iter().find(|start| !start.is_empty());
                let skipped = start
                    .map_or(Ok(1), |start| number(self, start))?
                    .saturating_sub(1);
                let (text, sought) = (item(self, text)?, item(self, sought)?);
                count(
                    text.get(skipped..)
                        .and_then(|text| text.find(&sought))
                        .map_or(0, |found| skipped + found + 1),
                )
            }
            _ => return Err(format!("`{keyword}` has the wrong number of operands")),
        })
    }

    /// The text of `<literal>`, `%expression` or a text macro.
    pub fn text_item(&mut self, item: &str) -> Outcome<String> {
        let text = match item.strip_prefix('%') {
            _ if item.starts_with('<') => literal(item),
            None => self.expand(item)?.into_owned(),
            Some(expression) => {
                let expanded = self.expand(expression)?;
                match self.constant(&expanded) {
                    Ok(number) if self.radix == 16 => format!("{number:X}"),
                    Ok(number) => number.to_string(),
                    Err(_) if matches!(expanded, Cow::Owned(_)) => expanded.into_owned(),
                    Err(error) => return Err(error),
                }
            }
        };
        self.charge(text.len())?;
        Ok(text)
    }

    /// The text with its text macros and macro functions replaced.
    pub fn expand<'t>(&mut self, text: &'t str) -> Outcome<Cow<'t, str>> {
        let (mut out, mut copied) = (String::new(), 0);
        for token in text::tokens(text).filter(|token| token.kind == Kind::Word) {
            // `.code` is a directive whatever `code` may be.
            if token.start < copied || text[..token.start] == *"." {
                continue;
            }
            let after = &text[token.end()..];
            let call = || {
                let close = text::outer_tokens(after, "(", ")")
                    .nth(1)
                    .filter(|_| after.trim_start().starts_with('('))?;
                Some((
                    &after.trim_start()[1..close.start - (after.len() - after.trim_start().len())],
                    close.end(),
                ))
            };
            let built_in = token.text.strip_prefix('@').map(str::to_ascii_lowercase);
            let built_in = built_in.filter(|name| TEXT_OPERATORS.contains(&name.as_str()));
            let (replacement, length) = match (self.symbols.defined(token.text).cloned(), built_in)
            {
                (Some(Symbol::Text(replacement)), _)
                    if !replacement.eq_ignore_ascii_case(token.text) =>
                {
                    (replacement.to_string(), 0)
                }
                (Some(Symbol::Macro(definition)), _) => match call() {
                    Some((operands, length)) => (self.call_macro(&definition, operands)?, length),
                    None => continue,
                },
                (_, Some(name)) => {
                    let (operands, length) = call().ok_or("`(` is missing")?;
                    let item = |assembler: &mut Self, item: &str| {
                        if item.starts_with('%') {
                            assembler.text_item(item)
                        } else {
                            Ok(literal(item))
                        }
                    };
                    match self.text_operator(&name, operands, item)? {
                        Symbol::Value(value) => (value.number.to_string(), length),
                        Symbol::Text(text) => (text.to_string(), length),
                        Symbol::Macro(_) => continue,
                    }
                }
                _ => continue,
            };
            self.charge(replacement.len())?;
            out.push_str(&text[copied..token.start]);
            out.push_str(&self.nested(|assembler| assembler.expand(&replacement))?);
            copied = token.end() + length;
        }
        Ok(if copied == 0 {
            Cow::Borrowed(text)
        } else {
            Cow::Owned(out + &text[copied..])
        })
    }

    /// What a line that starts with `%` becomes: text macros are replaced even in literals.
    pub fn expand_everywhere(&mut self, text: &str) -> Outcome<String> {
        self.expand(text)?;
        Ok(substitute(text, |word| match self.symbols.defined(word) {
            Some(Symbol::Text(text)) => Some(text),
            _ => None,
        }))
    }

    /// Defines what the compiler's own assembler would have.
    pub fn predefine(&mut self) {
        let mut define = |name: &str, number| {
            self.symbols
                .assign(name, Symbol::Value(Value::number(number)))
        };
        if self.dialect.compiler == Compiler::Borland {
            define("??version", 0x400);
            define(
                &format!("__{}__", self.dialect.model.name().to_ascii_uppercase()),
                1,
            );
            define("__CDECL__", 1);
        } else {
            define("@Version", 611);
        }
    }

    /// A symbol that follows from the model or the processor.
    pub fn predefined(&self, name: &str) -> Option<Value> {
        let model = self.model;
        Some(Value::number(match name.to_ascii_lowercase().as_str() {
            "dgroup" | "@data" | "@stack" | "flat" => {
                return Some(Value::segment_of(Base::Group(DATA_GROUP)));
            }
            "@curseg" => {
                return Some(Value::segment_of(Base::Section(
                    *self.open_sections.last()?,
                )));
            }
            "@codesize" => model.has_far_code().into(),
            "@datasize" => i64::from(model.has_far_data()) + i64::from(model == Model::Huge),
            "@model" => {
                let order = [
                    Model::Tiny,
                    Model::Small,
                    Model::Compact,
                    Model::Medium,
                    Model::Large,
                    Model::Huge,
                    Model::Flat,
                ];
                order.iter().position(|&known| known == model)? as i64 + 1
            }
            "@wordsize" => self.word_size().into(),
            "@32bit" => self.dialect.is_flat().into(),
            // A bit for each processor up to this one, and one for the 8087.
            "@cpu" => 0x100 | ((2 << self.processor) - 1),
            "@line" => self.at.line.into(),
            _ => return None,
        }))
    }
}
