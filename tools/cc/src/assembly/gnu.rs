//! GNU C's `asm` statement, rewritten in Intel's syntax.

use super::Line;
use super::assemble::{first_word, operands, tokens};
use super::x86::{self, Register};
use crate::diagnostic::{Position, Result};

/// The registers that each letter of a constraint allows, in the order they are given out.
const CLASSES: [(&str, &[u8]); 8] = [
    ("a", &[x86::AX]),
    ("b", &[x86::BX]),
    ("c", &[x86::CX]),
    ("d", &[x86::DX]),
    ("S", &[x86::SI]),
    ("D", &[x86::DI]),
    ("q", &[x86::AX, x86::DX, x86::CX, x86::BX]),
    (
        "rg",
        &[x86::AX, x86::DX, x86::CX, x86::BX, x86::SI, x86::DI],
    ),
];

const RENAMED: [(&str, &str); 9] = [
    ("cbtw", "cbw"),
    ("cwtl", "cwde"),
    ("cwtd", "cwd"),
    ("cltd", "cdq"),
    ("lret", "retf"),
    (".byte", "db"),
    (".word", "dw"),
    (".short", "dw"),
    (".long", "dd"),
];

/// An output or input. The parser keeps it in a variable named `__0`, `__1` and so on.
pub struct GnuOperand {
    pub constraint: String,
    pub size: u32,
    pub constant: Option<i64>,
    /// Whether the name stands for the program's own variable, so that nothing needs copying.
    pub is_variable: bool,
}

impl GnuOperand {
    /// Whether its variable holds its address, and not its value.
    pub fn is_in_memory(&self) -> bool {
        !self.is_variable && self.constraint.trim_start_matches(['=', '+', '&']) == "m"
    }

    pub fn is_read(&self) -> bool {
        !self.constraint.starts_with('=')
    }

    pub fn is_written(&self) -> bool {
        self.constraint.starts_with(['=', '+'])
    }
}

pub struct GnuStatement {
    pub at: Position,
    /// Tells its labels from those of the function's other statements.
    pub serial: usize,
    pub template: String,
    /// Outputs, then inputs. None for a statement without colons, where `%` is not special.
    pub operands: Option<Vec<GnuOperand>>,
    pub clobbers: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Home {
    Register(u8),
    /// EDX:EAX.
    Pair,
    Constant(i64),
    /// Its variable, for want of a register.
    Frame,
}

impl GnuStatement {
    pub fn lines(&self) -> Result<Vec<Line>> {
        let operands = self.operands.as_deref().unwrap_or_default();
        let homes = self.homes(operands)?;
        let (mut lines, mut stores) = (Vec::new(), Vec::new());
        for (index, (operand, &home)) in operands.iter().zip(&homes).enumerate() {
            let parts = match home {
                Home::Register(number) if operand.is_in_memory() => {
                    vec![Register::general(number, 4)]
                }
                Home::Register(number)
                    if operand.size == 1 && number > x86::BX || operand.size > 4 =>
                {
                    return Err(self
                        .at
                        .error(format!("operand {index} does not fit its register")));
                }
                Home::Register(number) => vec![Register::general(number, operand.size)],
                Home::Pair => [x86::AX, x86::DX]
                    .map(|number| Register::general(number, 4))
                    .into(),
                Home::Constant(_) | Home::Frame => Vec::new(),
            };
            for (register, offset) in parts.iter().zip([0, 4]) {
                if operand.is_read() || operand.is_in_memory() {
                    lines.push(format!("mov {}, __{index} + {offset}", register.name()));
                }
                if operand.is_written() && !operand.is_in_memory() {
                    stores.push(format!("mov __{index} + {offset}, {}", register.name()));
                }
            }
        }
        let text = if self.operands.is_some() {
            self.filled(operands, &homes)?
        } else {
            self.template.clone()
        };
        let statements = text
            .lines()
            .flat_map(|line| line.split('#').next().unwrap_or_default().split(';'));
        let mut labels = Vec::new();
        for statement in statements {
            lines.push(self.in_intel_syntax(statement, &mut labels)?);
        }
        Ok(lines
            .into_iter()
            .chain(stores)
            .map(|text| Line { at: self.at, text })
            .collect())
    }

    fn homes(&self, operands: &[GnuOperand]) -> Result<Vec<Home>> {
        let named = self
            .clobbers
            .iter()
            .map(String::as_str)
            .chain([self.template.as_str()])
            .flat_map(tokens);
        let named = named
            .filter_map(|word| Register::named(word.text))
            .filter(|register| register.is_general());
        let mut taken: Vec<u8> = named
            .map(|register| register.number % if register.size() == 1 { 4 } else { 8 })
            .collect();
        let class = |operand: &GnuOperand| {
            let letters = if operand.is_in_memory() {
                "r"
            } else {
                &operand.constraint
            };
            let classes = CLASSES
                .iter()
                .filter(|(known, _)| letters.contains(|letter| known.contains(letter)));
            let allowed = classes
                .map(|(_, allowed)| *allowed)
                .next_back()
                .unwrap_or_default();
            &allowed[..allowed
                .len()
                .min(if operand.size == 1 && !operand.is_in_memory() {
                    4
                } else {
                    8
                })]
        };
        for operand in operands {
            taken.extend(class(operand).iter().filter(|_| class(operand).len() == 1));
            taken.extend(
                [x86::AX, x86::DX]
                    .iter()
                    .filter(|_| operand.constraint.contains('A')),
            );
        }
        let mut homes: Vec<Home> = Vec::new();
        for operand in operands {
            let allows = |letters: &str| {
                operand
                    .constraint
                    .contains(|letter| letters.contains(letter))
            };
            let free = class(operand).iter().find(|number| !taken.contains(number));
            let home = match (
                operand.constraint.parse::<usize>(),
                operand.constant,
                class(operand),
                free,
            ) {
                (Ok(same), ..) => homes.get(same).copied().filter(|home| *home != Home::Frame),
                (_, Some(number), ..) if allows("ingIJKMN") => Some(Home::Constant(number)),
                _ if allows("A") => Some(if operand.size > 4 {
                    Home::Pair
                } else {
                    Home::Register(x86::AX)
                }),
                (_, _, &[number], _) | (.., Some(&number)) => Some(Home::Register(number)),
                _ => (allows("gm") && !operand.is_in_memory()).then_some(Home::Frame),
            };
            let home = home.ok_or_else(|| {
                self.at.error(format!(
                    "the constraint \"{}\" cannot be met",
                    operand.constraint
                ))
            })?;
            if let Home::Register(number) = home {
                taken.push(number);
            }
            homes.push(home);
        }
        Ok(homes)
    }

    /// The template with its operands put in.
    fn filled(&self, operands: &[GnuOperand], homes: &[Home]) -> Result<String> {
        let (mut out, mut rest) = (String::new(), self.template.as_str());
        while let Some((before, after)) = rest.split_once('%') {
            out += before;
            if let Some(following) = after.strip_prefix(['%', '=']) {
                out += &if after.starts_with('%') {
                    "%".into()
                } else {
                    self.serial.to_string()
                };
                rest = following;
                continue;
            }
            let (letter, after) =
                after.split_at(usize::from(after.starts_with(['b', 'h', 'w', 'k', 'c'])));
            let (digits, following) = after.split_at(
                after
                    .find(|c: char| !c.is_ascii_digit())
                    .unwrap_or(after.len()),
            );
            let index = digits
                .parse::<usize>()
                .ok()
                .filter(|&index| index < homes.len());
            let index =
                index.ok_or_else(|| self.at.error("a `%` in this template names no operand"))?;
            let register = |number: u8| match letter {
                "b" => Register::general(number, 1),
                "h" => Register::general(number % 4 + 4, 1),
                "w" => Register::general(number, 2),
                "k" => Register::general(number, 4),
                _ => Register::general(number, operands[index].size),
            };
            out += &match homes[index] {
                Home::Register(number) if operands[index].is_in_memory() => {
                    format!("(%{})", Register::general(number, 4).name())
                }
                Home::Register(number) => format!("%{}", register(number).name()),
                Home::Pair => "%eax".into(),
                Home::Constant(number) => {
                    format!("{}{number}", if letter == "c" { "" } else { "$" })
                }
                Home::Frame => format!("__{index}"),
            };
            rest = following;
        }
        Ok(out + rest)
    }

    /// `labels` are the numbered ones so far, which may be defined again and again.
    fn in_intel_syntax(&self, statement: &str, labels: &mut Vec<String>) -> Result<String> {
        let (mut out, mut statement) = (String::new(), statement);
        let numbered = |labels: &[String], number: &str, ahead: usize| {
            let count = labels.iter().filter(|label| *label == number).count();
            format!("@{}_{number}_{}", self.serial, count + ahead)
        };
        let (mnemonic, rest) = loop {
            match first_word(statement) {
                (label, rest) if rest.starts_with(':') => {
                    labels.push(label.to_owned());
                    let is_numbered = label.parse::<u32>().is_ok();
                    out += &if is_numbered {
                        numbered(labels, label, 0)
                    } else {
                        label.replace('.', "@")
                    };
                    out += ": ";
                    statement = &rest[1..];
                }
                (prefix, rest) if prefix.starts_with("rep") || prefix == "lock" => {
                    out += &format!("{prefix} ");
                    statement = rest;
                }
                (mnemonic, rest) => break (mnemonic.to_ascii_lowercase(), rest),
            }
        };
        if mnemonic.contains("align") {
            return Ok(out);
        }
        if mnemonic.starts_with('f') {
            return Err(self
                .at
                .error("floating point is not supported in GNU's `asm`"));
        }
        let (name, size) = intel_mnemonic(&mnemonic);
        let is_plain = name.starts_with('j')
            || name.starts_with("loop")
            || name == "call"
            || mnemonic.starts_with('.');
        let mut converted = Vec::new();
        for operand in operands(rest) {
            converted.push(
                match operand
                    .strip_suffix(['b', 'f'])
                    .filter(|number| number.parse::<u32>().is_ok())
                {
                    Some(number) => numbered(labels, number, usize::from(operand.ends_with('f'))),
                    None if is_plain && !operand.starts_with('*') => operand.replace('.', "@"),
                    None if operand == "(%dx)" => "dx".into(),
                    None => intel_operand(operand.trim_start_matches('*'), size),
                },
            );
        }
        if !mnemonic.starts_with('.') && name != "enter" {
            converted.reverse();
        }
        if matches!(
            name.as_str(),
            "rol" | "ror" | "rcl" | "rcr" | "shl" | "sal" | "shr" | "sar"
        ) && converted.len() == 1
        {
            converted.push("1".into());
        } else if matches!(name.as_str(), "shld" | "shrd") && converted.len() == 2 {
            converted.push("cl".into());
        } else if matches!(name.as_str(), "div" | "idiv") && converted.len() == 2 {
            converted.remove(0);
        }
        Ok(format!("{out}{name} {}", converted.join(", ")))
    }
}

/// The name, and the size that its last letter gives an operand in memory.
fn intel_mnemonic(mnemonic: &str) -> (String, &'static str) {
    if let Some((_, name)) = RENAMED.iter().find(|(known, _)| *known == mnemonic) {
        return (name.to_string(), "");
    }
    let size = |letter: &str| {
        [("b", "byte ptr "), ("w", "word ptr "), ("l", "dword ptr ")]
            .into_iter()
            .find(|(known, _)| *known == letter)
            .map(|(_, size)| size)
    };
    let (stem, letter) = mnemonic.split_at(mnemonic.len().saturating_sub(1));
    match size(letter) {
        Some(_) if matches!(stem, "movzb" | "movzw" | "movsb" | "movsw") => (
            format!("{}x", &stem[..4]),
            size(&stem[4..]).unwrap_or_default(),
        ),
        Some(_)
            if [
                "movs", "cmps", "stos", "lods", "scas", "ins", "outs", "pusha", "popa", "pushf",
                "popf", "iret",
            ]
            .contains(&stem) =>
        {
            (format!("{stem}{}", letter.replace('l', "d")), "")
        }
        Some(_) if mnemonic == "pushw" => (mnemonic.into(), ""),
        Some(size)
            if !x86::is_mnemonic(mnemonic)
                && (x86::is_mnemonic(stem) || matches!(stem, "sal" | "ret"))
                && mnemonic != "xlatb" =>
        {
            (stem.into(), size)
        }
        _ => (mnemonic.into(), ""),
    }
}

fn intel_operand(operand: &str, size: &str) -> String {
    let bare = operand.replace('%', "");
    if let Some(value) = bare.strip_prefix('$') {
        return format!("offset ({value})");
    }
    if Register::named(&bare).is_some() {
        return bare;
    }
    let (segment, address) = bare.split_at(bare.find(':').map_or(0, |colon| colon + 1));
    let has_registers = operand
        .rsplit_once('(')
        .is_some_and(|(_, inside)| inside.contains('%'));
    let (displacement, registers) = address
        .rsplit_once('(')
        .filter(|_| has_registers)
        .unwrap_or((address, ""));
    let parts: Vec<&str> = registers
        .trim_end_matches(')')
        .split(',')
        .map(str::trim)
        .collect();
    let index = parts[1..].join("*");
    let terms = [displacement, parts[0], &index]
        .into_iter()
        .filter(|term| !term.trim().is_empty());
    format!("{size}{segment}[{}]", terms.collect::<Vec<_>>().join(" + "))
}
