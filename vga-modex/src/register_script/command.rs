//! The short form of a command: its name, and hexadecimal numbers, as in `outw 3C4 0F02`.

use std::ops::Range;
use std::str::SplitWhitespace;

use crate::vga::{ADDRESSES, UnknownMode};

/// The most that one `ins` may read: as much as one `peek` can.
const MAX_PORT_READS: u32 = 0x2_0000;
/// The work of a command that goes through all of memory, or all of a picture.
pub const WHOLE_CARD_WORK: usize = 20_000;
const COMMANDS: &str =
    "mode, out, outw, in, ins, poke, peek, fill, copy, noise, retrace, planes and frame";

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Mode(u8),
    Out {
        port: u16,
        bytes: Vec<u8>,
    },
    OutWords {
        port: u16,
        words: Vec<u16>,
    },
    In {
        port: u16,
        mask: u8,
    },
    InMany {
        port: u16,
        count: u32,
    },
    Poke {
        addresses: Range<u32>,
        bytes: Vec<u8>,
    },
    Peek(Range<u32>),
    Fill {
        addresses: Range<u32>,
        byte: u8,
    },
    Copy {
        from: Range<u32>,
        to: Range<u32>,
    },
    Noise {
        addresses: Range<u32>,
        seed: u32,
    },
    Retrace,
    Planes,
    Frame,
}

impl Command {
    /// About how many steps of a script take as long to compute.
    pub fn work(&self) -> u64 {
        let accesses = match self {
            Self::Out { bytes, .. } | Self::Poke { bytes, .. } => bytes.len(),
            Self::OutWords { words, .. } => words.len(),
            Self::In { .. } => 1,
            Self::InMany { count, .. } => *count as usize,
            Self::Peek(addresses)
            | Self::Fill { addresses, .. }
            | Self::Noise { addresses, .. }
            | Self::Copy { to: addresses, .. } => addresses.len(),
            Self::Mode(_) | Self::Retrace | Self::Planes | Self::Frame => WHOLE_CARD_WORK,
        };
        accesses as u64
    }
}

pub fn parse(line: &str) -> Result<Command, String> {
    let mut words = Words(line.split_whitespace());
    let name = words.0.next().unwrap_or_default();
    let command = match name.to_ascii_lowercase().as_str() {
        "mode" => Command::Mode(
            UnknownMode::check(words.number("mode")?).map_err(|error| error.to_string())?,
        ),
        "out" => Command::Out {
            port: words.number("port")?,
            bytes: words.list("byte")?,
        },
        "outw" => Command::OutWords {
            port: words.number("port")?,
            words: words.list("word")?,
        },
        "in" => Command::In {
            port: words.number("port")?,
            mask: words.optional("mask")?.unwrap_or(0xFF),
        },
        "ins" => match (words.number("port")?, words.number("count")?) {
            (port, count @ ..=MAX_PORT_READS) => Command::InMany { port, count },
            (_, count) => {
                return Err(format!(
                    "the count {count:X} is more than the limit of {MAX_PORT_READS:X}"
                ));
            }
        },
        "poke" => {
            let (start, bytes) = (words.number("address")?, words.list("byte")?);
            Command::Poke {
                addresses: addresses(start, bytes.len() as u32)?,
                bytes,
            }
        }
        "peek" => Command::Peek(addresses(
            words.number("address")?,
            words.optional("count")?.unwrap_or(1),
        )?),
        "fill" => Command::Fill {
            addresses: words.addresses()?,
            byte: words.number("byte")?,
        },
        "copy" => {
            let (source, to) = (words.number("source address")?, words.addresses()?);
            Command::Copy {
                from: addresses(source, to.len() as u32)?,
                to,
            }
        }
        "noise" => Command::Noise {
            addresses: words.addresses()?,
            seed: words.number("seed")?,
        },
        "retrace" => Command::Retrace,
        "planes" => Command::Planes,
        "frame" => Command::Frame,
        _ => {
            return Err(format!(
                "unknown command {}; the commands are {COMMANDS}, and a call needs parentheses",
                quoted(name)
            ));
        }
    };
    match words.0.next() {
        Some(extra) => Err(format!(
            "unexpected {} after `{name}`'s arguments",
            quoted(extra)
        )),
        None => Ok(command),
    }
}

/// Escaped and cut short, as the file may not be text at all.
pub fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(24).collect::<String>())
}

pub fn addresses(start: u32, count: u32) -> Result<Range<u32>, String> {
    if !ADDRESSES.contains(&start) {
        Err(format!(
            "the address {start:X}h is outside video memory, A0000h to BFFFFh"
        ))
    } else if count > ADDRESSES.end - start {
        Err(format!(
            "{count:X}h bytes from {start:X}h run past the end of video memory, BFFFFh"
        ))
    } else {
        Ok(start..start + count)
    }
}

/// A line's arguments. Each method's `meaning` names the argument in its error.
struct Words<'a>(SplitWhitespace<'a>);

impl Words<'_> {
    fn optional<T: TryFrom<u32>>(&mut self, meaning: &str) -> Result<Option<T>, String> {
        let Some(word) = self.0.next() else {
            return Ok(None);
        };
        if !word.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(format!(
                "the {meaning} {} is not a hexadecimal number (write 3C4, not 0x3C4 or 3C4h; names need a call, with parentheses)",
                quoted(word)
            ));
        }
        let number = u32::from_str_radix(word, 16)
            .ok()
            .and_then(|number| T::try_from(number).ok());
        let largest = "FF".repeat(size_of::<T>());
        number
            .map(Some)
            .ok_or_else(|| format!("the {meaning} {} is more than {largest}", quoted(word)))
    }

    fn number<T: TryFrom<u32>>(&mut self, meaning: &str) -> Result<T, String> {
        self.optional(meaning)?
            .ok_or_else(|| format!("the {meaning} is missing"))
    }

    /// One or more.
    fn list<T: TryFrom<u32>>(&mut self, meaning: &str) -> Result<Vec<T>, String> {
        let first = self.number(meaning);
        std::iter::once(first)
            .chain(std::iter::from_fn(|| self.optional(meaning).transpose()))
            .collect()
    }

    fn addresses(&mut self) -> Result<Range<u32>, String> {
        addresses(self.number("address")?, self.number("count")?)
    }
}
