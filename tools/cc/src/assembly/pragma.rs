//! Watcom's `#pragma aux`, which gives a function its code or its registers.

use super::Line;
use super::object::{Object, Public};
use super::x86::{AX, BP, BX, Bank, CX, DX, Register, SP};
use crate::diagnostic::{Position, Result};
use crate::dialect::{Compiler, Dialect};
use crate::token::{Kind, Pragma, Token, intern};

/// Registers in the order that arguments take them.
const SINGLES: &str =
    "eax edx ebx ecx esi edi ebp ax dx bx cx si di bp al ah dl dh bl bh cl ch es ds fs gs";
/// Pairs for what is twice as wide as a register, high half first. The 386 has the same, extended.
const PAIRS: &str =
    "dx:ax cx:bx cx:ax cx:si dx:bx di:ax cx:di dx:si di:bx si:ax cx:dx dx:di di:si si:bx bx:ax";

#[derive(Clone, Debug)]
pub struct Aux {
    pub name: String,
    at: Position,
    word_size: u32,
    code: Vec<String>,
    /// Whether the code is the pragma's own, and not a call.
    pub is_inline: bool,
    /// A set for each argument. The last serves for the rest, and what finds no register is pushed.
    parameters: Vec<Vec<Register>>,
    caller_pops: bool,
    result: Vec<Register>,
}

impl Object {
    /// What Watcom took for granted of a function whose name ends in `_`: that it takes registers.
    ///
    /// These go before the pragmas of each C file.
    pub(crate) fn implied_pragmas(&self) -> Vec<Pragma> {
        let is_watcom = self.dialect.compiler == Compiler::Watcom;
        let functions = self
            .publics
            .iter()
            .filter(|public| public.is_code && is_watcom);
        let registers = usual_registers(self.dialect.word_size());
        let pragma = |public: &Public| {
            let name = intern(public.name.strip_suffix('_')?);
            let words = ["aux", name, "parm", "["]
                .into_iter()
                .chain(registers.iter().map(|register| register.name()))
                .chain(["]"]);
            let token = |text| Token {
                kind: Kind::Word,
                text,
                at: public.at,
                follows_space: true,
                starts_line: false,
                packing: 1,
            };
            Some(Pragma {
                tokens: words.map(token).collect(),
            })
        };
        functions.filter_map(pragma).collect()
    }
}

fn usual_registers(word_size: u32) -> Vec<Register> {
    [AX, DX, BX, CX]
        .map(|number| Register::general(number, word_size))
        .into()
}

impl Aux {
    /// Reads the tokens from `aux` on. A pragma that changes nothing here gives nothing.
    pub fn parse(tokens: &[Token], dialect: Dialect) -> Result<Option<Self>> {
        let mut words = tokens.iter().skip(1).map(|token| token.text).peekable();
        // An alias in parentheses may come first.
        if words.next_if_eq(&"(").is_some() {
            words.find(|&word| word == ")");
        }
        let (Some(first), Some(name)) = (tokens.first(), words.next()) else {
            return Ok(None);
        };
        let mut aux = Self {
            name: name.into(),
            at: first.at,
            word_size: dialect.word_size(),
            code: Vec::new(),
            is_inline: false,
            parameters: Vec::new(),
            caller_pops: false,
            result: Vec::new(),
        };
        let (mut clause, mut link_name, mut is_far) =
            ("", format!("{name}_"), dialect.model.has_far_code());
        while let Some(word) = words.next() {
            match (
                word.trim_start_matches('_'),
                word.strip_prefix('"')
                    .and_then(|text| text.strip_suffix('"')),
            ) {
                (_, Some(text)) if clause == "=" => aux.code.extend(
                    text.split(';')
                        .next()
                        .map(|text| text.replace("\\t", " ").replace("\\n", "")),
                ),
                (_, Some(pattern)) => {
                    link_name = pattern
                        .replace('*', name)
                        .replace('^', &name.to_ascii_uppercase())
                }
                (keyword @ ("=" | "parm" | "value" | "modify"), _) => clause = keyword,
                (distance @ ("near" | "far"), _) => is_far = distance == "far",
                ("caller", _) if clause == "parm" => aux.caller_pops = true,
                ("[", _) => {
                    let names = words
                        .by_ref()
                        .take_while(|&word| word != "]")
                        .map(|word| word.trim_start_matches('_'))
                        .collect::<Vec<_>>();
                    let mut set: Vec<_> = names
                        .iter()
                        .filter_map(|name| Register::named(name))
                        .collect();
                    set.extend(Register::named("st").filter(|_| names.contains(&"8087")));
                    match clause {
                        "parm" => aux.parameters.push(set),
                        "value" => aux.result = set,
                        _ => {}
                    }
                }
                (number, _)
                    if clause == "=" && number.starts_with(|c: char| c.is_ascii_digit()) =>
                {
                    aux.code.push(format!("db {number}"))
                }
                ("offset" | "seg" | "reloff" | "reverse", _) => {
                    return Err(aux
                        .at
                        .error(format!("`{word}` in `#pragma aux` is not supported")));
                }
                _ => {}
            }
        }
        aux.is_inline = !aux.code.is_empty();
        if !aux.is_inline {
            let is_like_cdecl = aux.caller_pops && aux.parameters.iter().all(Vec::is_empty);
            if is_like_cdecl || aux.parameters.is_empty() && aux.result.is_empty() {
                return Ok(None);
            }
            aux.code = vec![
                format!("extrn {link_name}:{}", if is_far { "far" } else { "near" }),
                format!("call {link_name}"),
            ];
        }
        if aux.parameters.is_empty() {
            aux.parameters.push(usual_registers(aux.word_size));
        }
        Ok(Some(aux))
    }

    /// The body of a C function that does the same, whose parameters are `__0`, `__1` and so on.
    pub fn lines(&self, parameter_sizes: &[u32], result_size: u32) -> Result<Vec<Line>> {
        let word = self.word_size;
        let [ax, dx, sp, bp] =
            [AX, DX, SP, BP].map(|number| Register::general(number, word).name());
        let (mut pushes, mut loads, mut taken) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &size) in parameter_sizes.iter().enumerate() {
            let set = &self.parameters[index.min(self.parameters.len() - 1)];
            if set.iter().any(|register| register.bank == Bank::Float) {
                loads.insert(0, format!("fld __{index}"));
                continue;
            }
            let free: Vec<_> = set
                .iter()
                .copied()
                .filter(|register| !taken.contains(register))
                .collect();
            let part = |at: u32, size| {
                format!(
                    "{} ptr __{index} + {}",
                    ["byte", "word", "", "dword"][size as usize - 1],
                    at * word
                )
            };
            match self.choose(&free, size).filter(|_| pushes.is_empty()) {
                Some(registers) => {
                    let parts = registers.iter().rev().zip(0..);
                    loads.extend(parts.map(|(register, at)| {
                        format!("mov {}, {}", register.name(), part(at, register.size()))
                    }));
                    taken.extend(registers);
                }
                None => pushes
                    .extend((0..size.div_ceil(word)).map(|at| format!("push {}", part(at, word)))),
            }
        }
        // The frame is reached through BP, so that is loaded last.
        loads.sort_by_key(|load| load.starts_with(&format!("mov {bp}")));
        let mut lines = vec![format!("push {bp}"), "push ds".into()];
        let cleanup = (self.caller_pops && !pushes.is_empty())
            .then(|| format!("add {sp}, {}", pushes.len() as u32 * word));
        lines.extend(
            pushes
                .into_iter()
                .rev()
                .chain(loads)
                .chain(self.code.clone())
                .chain(cleanup),
        );
        if result_size > 0 && !self.result.is_empty() && self.result[0].bank != Bank::Float {
            let registers = self
                .choose(&self.result, result_size)
                .or_else(|| self.choose(&self.result, 1));
            match registers
                .ok_or_else(|| self.at.error("the result does not fit these registers"))?[..]
            {
                [high, low] => lines.extend([
                    format!("push {}", high.name()),
                    format!("mov {ax}, {}", low.name()),
                    format!("pop {dx}"),
                ]),
                [only] if only.size() < result_size => {
                    lines.push(format!("movzx {ax}, {}", only.name()))
                }
                [only] => lines.push(format!(
                    "mov {}, {}",
                    Register::general(AX, only.size()).name(),
                    only.name()
                )),
                _ => {}
            }
        }
        lines.extend(["pop ds".into(), format!("pop {bp}")]);
        Ok(lines
            .into_iter()
            .map(|text| Line { at: self.at, text })
            .collect())
    }

    /// The register or the pair, high half first, that holds a value of this size.
    fn choose(&self, set: &[Register], size: u32) -> Option<Vec<Register>> {
        let singles = SINGLES
            .split(' ')
            .filter_map(Register::named)
            .filter(|register| set.contains(register));
        if size <= self.word_size {
            return singles
                .filter(|register| register.size() >= size)
                .min_by_key(|register| (!register.is_general(), register.size()))
                .map(|only| vec![only]);
        }
        let widened = |name| {
            Register::named(name).map(|register| Register::general(register.number, self.word_size))
        };
        let mut pairs = PAIRS
            .split(' ')
            .map(|pair| pair.split(':').filter_map(widened).collect::<Vec<_>>());
        let far_pointer = || {
            Some(vec![
                singles.clone().find(|register| !register.is_general())?,
                singles.clone().find(|register| register.is_general())?,
            ])
        };
        far_pointer()
            .or_else(|| pairs.find(|pair| pair.iter().all(|register| set.contains(register))))
            .filter(|_| size == 2 * self.word_size)
    }
}
