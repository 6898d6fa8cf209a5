//! Expressions, in MASM's syntax and TASM's ideal one.

use super::symbols::Symbol;
use super::text::{self, Kind, Token};
use super::value::{Type, Value};
use super::{Assembler, Outcome};
use crate::assembly::object::{Base, DATA_GROUP};
use crate::assembly::x86::{Bank, Register};
use crate::dialect::Compiler;

const DEEPEST_NESTING: u32 = 100;

/// How tightly operators bind, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Whole,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Prefix,
    Override,
    Postfix,
}

const PREFIXES: [&str; 20] = [
    "offset", "seg", "type", "this", "high", "low", "highword", "lowword", "length", "lengthof",
    "size", "sizeof", "width", "mask", "not", "short", "small", "large", "opattr", "symtype",
];

impl Assembler<'_> {
    pub fn evaluate(&self, text: &str) -> Outcome<Value> {
        let (value, rest) = self.evaluate_first(text)?;
        match text::tokens(rest).next() {
            None => Ok(value),
            Some(token) => Err(format!(
                "`{}` is out of place in `{}`",
                token.text,
                text.trim()
            )),
        }
    }

    /// The expression that `text` starts with, and what follows it.
    pub fn evaluate_first<'t>(&self, text: &'t str) -> Outcome<(Value, &'t str)> {
        let mut parser = Parser {
            assembler: self,
            tokens: text::tokens(text).collect(),
            next: 0,
            depth: 0,
        };
        let value = parser.expression(Level::Whole)?;
        Ok((
            value,
            &text[parser.peek().map_or(text.len(), |token| token.start)..],
        ))
    }

    pub fn constant(&self, text: &str) -> Outcome<i64> {
        self.evaluate(text)?.constant()
    }

    pub fn built_in_type(&self, name: &str) -> Option<Type> {
        let pointer = |is_far| Type::Unsigned(self.pointer_size(is_far));
        Some(match name.to_ascii_lowercase().as_str() {
            "byte" => Type::Unsigned(1),
            "word" => Type::Unsigned(2),
            "dword" | "real4" => Type::Unsigned(4),
            "fword" | "pword" => Type::Unsigned(6),
            "qword" | "real8" => Type::Unsigned(8),
            "tbyte" | "real10" => Type::Unsigned(10),
            "sbyte" => Type::Signed(1),
            "sword" => Type::Signed(2),
            "sdword" => Type::Signed(4),
            "dataptr" => pointer(self.model.has_far_data()),
            "codeptr" => pointer(self.model.has_far_code()),
            "near" | "near16" | "near32" => Type::Near,
            "far" | "far16" | "far32" => Type::Far,
            "proc" => Type::code(self.model.has_far_code()),
            _ => return None,
        })
    }

    fn number(&self, text: &str) -> Outcome<i64> {
        let mut lower = text.to_ascii_lowercase();
        let mut radix = self.radix;
        if self.block.is_some() {
            lower.truncate(lower.trim_end_matches(['u', 'l']).len());
            let is_octal = lower.starts_with('0') && lower.chars().all(|c| c.is_digit(8));
            if is_octal && self.dialect.compiler != Compiler::Borland {
                radix = 8;
            }
        }
        let (digits, suffix) = lower.split_at(lower.len() - 1);
        let (digits, radix) = match (lower.strip_prefix("0x"), suffix) {
            (Some(digits), _) => (digits, 16),
            (_, "h") => (digits, 16),
            (_, "o" | "q") => (digits, 8),
            (_, "y") => (digits, 2),
            (_, "t") => (digits, 10),
            (_, "b") if radix < 12 => (digits, 2),
            (_, "d") if radix < 14 => (digits, 10),
            _ => (lower.as_str(), radix),
        };
        let number = u64::from_str_radix(digits, radix)
            .map_err(|_| format!("`{text}` is not a whole number"))?;
        Ok(number as i64)
    }

    fn symbol(&self, name: &str) -> Option<Value> {
        match name.to_ascii_lowercase().as_str() {
            "$" => return self.here().ok().map(|here| here.typed(Type::Near)),
            "@b" | "@f" if self.symbols.find(name).is_none() => {
                let number = self.anonymous_labels + u32::from(name.eq_ignore_ascii_case("@f"));
                return self.symbol(&format!("@@ {number}"));
            }
            _ => {}
        }
        self.c_names
            .get(name)
            .cloned()
            .or_else(|| match self.symbols.find(name) {
                Some(Symbol::Value(value)) => Some(value.clone()),
                _ => self.predefined(name),
            })
    }

    fn member(&self, owner: &Value, name: &str) -> Option<Value> {
        let assumed = || self.pointees[usize::from(owner.indexing.base?.number)].as_ref();
        if let Some(Type::Structure(structure)) = owner.ty.as_ref().or_else(assumed) {
            let fields = structure
                .fields
                .iter()
                .filter(|field| field.name.eq_ignore_ascii_case(name));
            if let Some(field) = fields.min_by_key(|field| field.name != name) {
                return Some(field.value.clone());
            }
        }
        match self.symbols.member(name) {
            Some(Symbol::Value(value)) => Some(value.clone()),
            _ => self.c_member(name),
        }
    }
}

struct Parser<'a> {
    assembler: &'a Assembler<'a>,
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: u32,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<Token<'a>> {
        self.tokens.get(self.next).copied()
    }

    fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek().is_some_and(|token| token.is(text));
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> Outcome {
        if self.take(text) {
            Ok(())
        } else {
            Err(format!("`{text}` is missing"))
        }
    }

    /// The next token as an operator between two values, with how many tokens spell it.
    fn infix(&self) -> Option<(String, Level, usize)> {
        let name = self.peek()?.text.to_ascii_lowercase();
        let is_doubled = self
            .tokens
            .get(self.next + 1)
            .is_some_and(|token| token.is(&name));
        let level = match name.as_str() {
            "or" | "xor" | "|" | "^" => Level::Or,
            "and" | "&" => Level::And,
            "eq" | "ne" | "lt" | "le" | "gt" | "ge" => Level::Comparison,
            "<" | ">" if is_doubled => return Some((name, Level::Comparison, 2)),
            "+" | "-" => Level::Sum,
            "*" | "/" | "%" | "mod" | "shl" | "shr" => Level::Product,
            ":" => Level::Override,
            "." | "[" => Level::Postfix,
            _ => return None,
        };
        Some((name, level, 1))
    }

    fn is_at_operand(&self) -> bool {
        self.infix().is_none()
            && self
                .peek()
                .is_some_and(|token| token.kind != Kind::Mark || token.is("("))
    }

    fn expression(&mut self, floor: Level) -> Outcome<Value> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err("this expression is nested too deeply".into());
        }
        let mut left = self.operand()?;
        loop {
            left = match self.infix() {
                Some((name, level, length)) if level > floor => {
                    self.next += length;
                    self.apply(left, &name, level)?
                }
                // `[bx]table` is a sum, unless the word is the next register in TASM's `push [bx] ax`.
                None if floor < Level::Postfix
                    && self.tokens[self.next - 1].is("]")
                    && self.is_at_addend() =>
                {
                    let right = self.expression(Level::Postfix)?;
                    select(left, right)?
                }
                _ => break,
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn is_at_addend(&self) -> bool {
        let is_other = |token: Token| token.is("dup") || Register::named(token.text).is_some();
        self.is_at_operand() && !self.assembler.is_ideal && !self.peek().is_some_and(is_other)
    }

    fn apply(&mut self, left: Value, operator: &str, level: Level) -> Outcome<Value> {
        match operator {
            "[" => return left.add(self.bracketed()?),
            "." => {
                let member = self
                    .peek()
                    .and_then(|name| self.assembler.member(&left, name.text));
                self.next += usize::from(member.is_some());
                return select(
                    left,
                    member.map_or_else(|| self.expression(Level::Postfix), Ok)?,
                );
            }
            _ => {}
        }
        let right = self.expression(level)?;
        let truth = |is_true: bool| -i64::from(is_true);
        let number = match operator {
            "+" => return left.add(right),
            "-" => return left.subtract(right),
            "*" => return left.multiply(right),
            ":" => return overridden(&left, right),
            "eq" | "ne" | "lt" | "le" | "gt" | "ge" => {
                let order = left.subtract(right)?.constant()?.cmp(&0);
                truth(match operator {
                    "eq" => order.is_eq(),
                    "ne" => order.is_ne(),
                    "lt" => order.is_lt(),
                    "le" => order.is_le(),
                    "gt" => order.is_gt(),
                    _ => order.is_ge(),
                })
            }
            // Before the 386, assemblers reckon in 16 bits.
            "shr" if left.number < 0 => {
                let bits = if self.assembler.processor < 3 {
                    0xFFFF
                } else {
                    0xFFFF_FFFF
                };
                (left.constant()? & bits) >> right.constant()?.clamp(0, 63)
            }
            _ => arithmetic(left.constant()?, operator, right.constant()?)
                .ok_or("this divides by zero")?,
        };
        Ok(Value::number(number))
    }

    fn bracketed(&mut self) -> Outcome<Value> {
        let inside = self.expression(Level::Whole)?.into_term()?;
        self.expect("]")?;
        let assembler = self.assembler;
        // MASM takes `[5]` for plain 5.
        let is_borland =
            assembler.block.is_some() && assembler.dialect.compiler != Compiler::Microsoft;
        let is_address = inside.is_address || assembler.is_ideal || is_borland;
        Ok(Value {
            is_bracketed: true,
            is_address,
            ..inside
        })
    }

    fn operand(&mut self) -> Outcome<Value> {
        let token = self.peek().ok_or("an operand is missing")?;
        self.next += 1;
        match (token.kind, token.text) {
            (Kind::Number, text) => self.assembler.number(text).map(Value::number),
            (Kind::Quoted, text) => match text::unquote(text) {
                bytes if bytes.len() > 8 => Err(format!("{text} is too long for a number")),
                bytes => Ok(Value::number(
                    bytes
                        .iter()
                        .fold(0, |number, &byte| number << 8 | i64::from(byte)),
                )),
            },
            (Kind::Word, word) => self.word(word),
            (_, "(") => {
                let inside = self.expression(Level::Whole)?;
                self.expect(")")?;
                self.cast(inside)
            }
            (_, "[") => self.bracketed(),
            (_, "+") => self.expression(Level::Product),
            (_, "-") => self.expression(Level::Product)?.negate(),
            (_, "~") => Ok(Value::number(!self.expression(Level::Product)?.constant()?)),
            (_, ".") if self.take("type") => self.prefix("symtype"),
            (_, mark) => Err(format!("`{mark}` is out of place")),
        }
    }

    fn word(&mut self, word: &str) -> Outcome<Value> {
        if let Some(mut register) = Register::named(word) {
            if register.bank == Bank::Float && self.take("(") {
                let number = self.expression(Level::Whole)?.constant()?;
                register.number = u8::try_from(number)
                    .ok()
                    .filter(|&number| number < 8)
                    .ok_or("there are 8 floating registers")?;
                self.expect(")")?;
            }
            return Ok(Value {
                register: Some(register),
                ..Value::default()
            });
        }
        let lower = word.to_ascii_lowercase();
        let symbol = self.assembler.symbol(word);
        // Programs call their variables `width` and `size`.
        let is_keyword =
            symbol.as_ref().is_none_or(|symbol| symbol.is_type) || self.is_at_operand();
        if is_keyword && PREFIXES.contains(&lower.as_str()) {
            return self.prefix(&lower);
        }
        if self.assembler.block.is_some() && matches!(word, "struct" | "union") {
            return self.expression(Level::Postfix);
        }
        let built_in = self
            .assembler
            .built_in_type(word)
            .filter(|_| is_keyword)
            .map(Value::of_type);
        let value = built_in
            .or(symbol)
            .or_else(|| self.assembler.c_member(word));
        self.cast(value.ok_or_else(|| format!("`{word}` is not defined"))?)
    }

    /// Applies `value` to what follows, if it is a type in front of an operand.
    fn cast(&mut self, value: Value) -> Outcome<Value> {
        let is_at_bracket =
            self.assembler.is_ideal && self.peek().is_some_and(|token| token.is("["));
        let is_at_operand =
            self.is_at_operand() && !self.peek().is_some_and(|token| token.is("dup"));
        if !self.take("ptr") && !(value.is_type && (is_at_operand || is_at_bracket)) {
            return Ok(value);
        }
        let ty = value
            .ty
            .filter(|_| value.is_type)
            .unwrap_or(Type::Unsigned(value.number as u32));
        let operand = self.expression(Level::Prefix)?;
        Ok(Value {
            is_cast: true,
            is_type: false,
            ..operand.typed(ty)
        })
    }

    fn prefix(&mut self, operator: &str) -> Outcome<Value> {
        let operand = self.expression(match operator {
            "not" => Level::Not,
            "short" | "small" | "large" | "opattr" | "symtype" => Level::Whole,
            _ => Level::Prefix,
        });
        if matches!(operator, "opattr" | "symtype") {
            return Ok(Value::number(
                operand.map_or(0, |operand| attributes(&operand)),
            ));
        }
        let operand = operand?;
        let size = i64::from(operand.size().unwrap_or(0));
        let (first, all) = (
            i64::from(operand.length.first.max(1)),
            i64::from(operand.length.all.max(1)),
        );
        Ok(Value::number(match operator {
            "short" => return Ok(operand),
            "small" | "large" if operand.is_memory() => return Ok(operand),
            "small" | "large" => {
                return Ok(Value {
                    is_cast: true,
                    ..operand.typed(Type::Unsigned(if operator == "small" { 2 } else { 4 }))
                });
            }
            "offset" => {
                let (number, base) = (operand.number, operand.base);
                // That of a C local is its distance from BP.
                let indexing = if operand.is_bracketed {
                    operand.indexing
                } else {
                    Default::default()
                };
                return Ok(Value {
                    number,
                    base,
                    indexing,
                    ..Value::default()
                });
            }
            "seg" => {
                return Ok(Value::segment_of(
                    operand.base.unwrap_or(Base::Group(DATA_GROUP)),
                ));
            }
            "this" => {
                return Ok(Value {
                    ty: operand.ty,
                    ..self.assembler.here()?
                });
            }
            "type" => match operand.ty {
                Some(ty) => return Ok(Value::of_type(ty)),
                None => size,
            },
            "length" => first,
            "lengthof" => all,
            "size" => size * first,
            "sizeof" => size * all,
            "width" | "mask" => {
                let (shift, width) = match &operand.ty {
                    Some(Type::Record(record)) => (0, record.width()),
                    _ => (operand.number as u32, operand.length.all),
                };
                if operator == "width" {
                    width.into()
                } else {
                    ((1 << width.min(32)) - 1) << shift.min(31)
                }
            }
            "high" => operand.constant()? >> 8 & 0xFF,
            "highword" => operand.constant()? >> 16 & 0xFFFF,
            "low" | "lowword" if operand.is_address => {
                return Ok(operand.typed(Type::Unsigned(if operator == "low" { 1 } else { 2 })));
            }
            "low" => operand.constant()? & 0xFF,
            "lowword" => operand.constant()? & 0xFFFF,
            _ => !operand.constant()?,
        }))
    }
}

/// A member of what `owner` is or points at.
fn select(mut owner: Value, mut member: Value) -> Outcome<Value> {
    for value in [&mut owner, &mut member] {
        if std::mem::take(&mut value.is_type) {
            value.number = 0;
        }
    }
    if member.ty.is_some() {
        (owner.ty, owner.is_cast) = (None, false);
    }
    owner.add(member)
}

fn overridden(segment: &Value, operand: Value) -> Outcome<Value> {
    match segment.register {
        Some(Register {
            bank: Bank::Segment,
            number,
        }) => {
            let ty = segment.ty.clone().or_else(|| operand.ty.clone());
            Ok(Value {
                segment_override: Some(number),
                ty,
                ..operand.into_term()?
            })
        }
        // Offsets are from the group in any case.
        None if segment.is_segment => Ok(Value {
            is_address: true,
            base: operand.base.or(segment.base),
            ..operand.into_term()?
        }),
        _ => Err("a segment is needed before `:`".into()),
    }
}

fn arithmetic(left: i64, operator: &str, right: i64) -> Option<i64> {
    let count = right.clamp(0, 63);
    Some(match operator {
        "/" => left.checked_div(right)?,
        "mod" | "%" => left.checked_rem(right)?,
        "shl" | "<" => left << count,
        "shr" | ">" => left >> count,
        "and" | "&" => left & right,
        "or" | "|" => left | right,
        _ => left ^ right,
    })
}

/// What OPATTR and .TYPE tell a macro about its argument.
fn attributes(value: &Value) -> i64 {
    let is_code = matches!(value.ty, Some(Type::Near | Type::Far));
    let is_register = value.register.is_some();
    let bits = [
        is_code,
        value.is_memory() && !is_code,
        !value.is_memory() && !is_register,
        value.is_address && value.indexing.is_empty() && !is_code,
        is_register,
        true,
        false,
        matches!(value.base, Some(Base::External(_))),
    ];
    bits.iter()
        .rev()
        .fold(0, |all, &bit| all << 1 | i64::from(bit))
}
