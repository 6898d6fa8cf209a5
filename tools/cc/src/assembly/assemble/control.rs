//! MASM 6's `.IF`, `.WHILE` and `.REPEAT`.

use super::text::{self, first_word};
use super::value::Type;
use super::{Assembler, Outcome};
use crate::diagnostic::Position;

/// Each comparison, and the conditions for it when unsigned and signed.
const COMPARISONS: [(&str, &str, &str); 6] = [
    ("==", "e", "e"),
    ("!=", "ne", "ne"),
    (">=", "ae", "ge"),
    ("<=", "be", "le"),
    (">", "a", "g"),
    ("<", "b", "l"),
];
const FLAGS: [(&str, &str); 5] = [
    ("carry?", "c"),
    ("zero?", "z"),
    ("sign?", "s"),
    ("overflow?", "o"),
    ("parity?", "p"),
];

/// A block whose end has not come yet, with its labels.
#[derive(Clone)]
pub struct Open {
    pub at: Position,
    keyword: String,
    condition: String,
    top: String,
    /// The next branch of an `.IF`, or the test of a loop.
    next: String,
    end: String,
}

/// The two sides of the first `operator` outside parentheses.
fn split<'t>(text: &'t str, operator: &str) -> Option<(&'t str, &'t str)> {
    let found = text::outer_tokens(text, "([", ")]")
        .find(|token| text[token.start..].starts_with(operator))?;
    Some((&text[..found.start], &text[found.start + operator.len()..]))
}

impl Assembler<'_> {
    /// Obeys `word` if it is one of these.
    pub fn control(&mut self, word: &str, condition: &str) -> Outcome<bool> {
        match word {
            ".if" | ".while" | ".repeat" => {
                let [top, next, end] = [(); 3].map(|()| self.make_name());
                let open = Open {
                    at: self.at,
                    keyword: word.into(),
                    condition: condition.into(),
                    top,
                    next,
                    end,
                };
                self.open_controls.push(open.clone());
                match word {
                    ".if" => self.jump_if(condition, false, &open.next)?,
                    ".while" => self.generate_all(&[
                        &format!("jmp {}", open.next),
                        &format!("{}:", open.top),
                    ])?,
                    _ => self.generate(&format!("{}:", open.top))?,
                }
            }
            ".else" | ".elseif" => {
                let (open, next) = (self.close_control(".if")?, self.make_name());
                self.open_controls.push(Open {
                    next: next.clone(),
                    ..open.clone()
                });
                self.generate_all(&[&format!("jmp {}", open.end), &format!("{}:", open.next)])?;
                if word == ".elseif" {
                    self.jump_if(condition, false, &next)?;
                }
            }
            ".endif" | ".endw" | ".until" | ".untilcxz" => {
                let open = self.close_control(match word {
                    ".endif" => ".if",
                    ".endw" => ".while",
                    _ => ".repeat",
                })?;
                self.generate(&format!("{}:", open.next))?;
                self.attempt(|assembler| match word {
                    ".endw" => assembler.jump_if(&open.condition, true, &open.top),
                    ".until" => assembler.jump_if(condition, false, &open.top),
                    ".untilcxz" => assembler.loop_until(condition, &open.top),
                    _ => Ok(()),
                });
                self.generate(&format!("{}:", open.end))?;
            }
            ".break" | ".continue" => {
                let open = self
                    .open_controls
                    .iter()
                    .rfind(|open| open.keyword != ".if")
                    .ok_or("this belongs in a loop")?;
                let target = if word == ".break" {
                    open.end.clone()
                } else {
                    open.next.clone()
                };
                self.jump_if(
                    if condition.is_empty() {
                        "1"
                    } else {
                        first_word(condition).1
                    },
                    true,
                    &target,
                )?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn generate_all(&mut self, lines: &[&str]) -> Outcome {
        lines
            .iter()
            .for_each(|line| self.attempt(|assembler| assembler.generate(line)));
        Ok(())
    }

    fn close_control(&mut self, keyword: &str) -> Outcome<Open> {
        self.open_controls
            .pop_if(|open| open.keyword == keyword)
            .ok_or_else(|| format!("no `{keyword}` is open here"))
    }

    fn loop_until(&mut self, condition: &str, top: &str) -> Outcome {
        let (is_negated, condition) = condition
            .strip_prefix('!')
            .map_or((false, condition), |inner| (true, inner));
        let mnemonic = match text::enclosed(condition, "(", ")").unwrap_or(condition) {
            "" => "loop",
            condition => match self.compare(condition)?.0.as_str() {
                test @ ("e" | "z" | "ne") if (test == "ne") == is_negated => "loopne",
                "e" | "z" | "ne" => "loope",
                _ => return Err("`.UNTILCXZ` can test only for equality".into()),
            },
        };
        self.generate(&format!("{mnemonic} {top}"))
    }

    /// Jumps if the condition's truth is `sense`.
    fn jump_if(&mut self, condition: &str, sense: bool, target: &str) -> Outcome {
        let condition = condition.trim();
        for (operator, decisive) in [("||", true), ("&&", false)] {
            if let Some((left, right)) = split(condition, operator) {
                let past = self.make_name();
                for (side, sense, target) in [
                    (
                        left,
                        decisive,
                        if sense == decisive { target } else { &past },
                    ),
                    (right, sense, target),
                ] {
                    self.attempt(|assembler| {
                        assembler.nested(|assembler| assembler.jump_if(side, sense, target))
                    });
                }
                return self.generate(&format!("{past}:"));
            }
        }
        let inner = condition.strip_prefix('!').map(|inner| (inner, !sense));
        if let Some((inner, sense)) =
            inner.or_else(|| Some((text::enclosed(condition, "(", ")")?, sense)))
        {
            return self.nested(|assembler| assembler.jump_if(inner, sense, target));
        }
        match self.compare(condition)? {
            (test, is_met) if test.is_empty() && is_met != sense => Ok(()),
            (test, _) if test.is_empty() => self.generate(&format!("jmp {target}")),
            (test, _) => {
                let test = if sense {
                    test
                } else {
                    test.strip_prefix('n')
                        .map_or(format!("n{test}"), str::to_owned)
                };
                self.generate(&format!("j{test} {target}"))
            }
        }
    }

    /// Sets the flags, and gives the condition that means true. A constant has none, and its truth.
    fn compare(&mut self, condition: &str) -> Outcome<(String, bool)> {
        if let Some((_, test)) = FLAGS
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(condition))
        {
            return Ok((test.to_string(), true));
        }
        for (operator, unsigned, signed) in COMPARISONS {
            if let Some((left, right)) = split(condition, operator) {
                let is_signed = |side| {
                    self.evaluate(side)
                        .is_ok_and(|value| matches!(value.ty, Some(Type::Signed(_))))
                };
                let test = if is_signed(left) || is_signed(right) {
                    signed
                } else {
                    unsigned
                };
                return self
                    .generate(&format!("cmp {left}, {right}"))
                    .map(|()| (test.into(), true));
            }
        }
        match split(condition, "&") {
            Some((left, right)) => self.generate(&format!("test {left}, {right}"))?,
            None => match self.evaluate(condition)? {
                value if value.register.is_some() || value.is_memory() => {
                    self.generate(&format!("cmp {condition}, 0"))?
                }
                value => return Ok((String::new(), value.number != 0)),
            },
        }
        Ok(("ne".into(), true))
    }
}
