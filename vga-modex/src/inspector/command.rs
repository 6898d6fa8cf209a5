//! The one language of the inspector's buttons, its command line and scripts.

use std::str::FromStr;

use super::names::{UNITS, register_name};
use super::view::{MemoryView, Overlay, Pane, Picture, Place};
use super::wording::Kind;
use crate::pc::breaks::{Break, Stride};
use crate::vga::{self, PLANES};

/// Something for [`Controls::perform`](super::Controls::perform) to do, parsed from a line such as
/// `break START_ADDRESS_HIGH`, `step 10` or `point 160 100`. `docs/inspector.md` lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command(pub(super) Act);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Act {
    Run,
    Pause,
    Step(Stride),
    StepLines,
    StepFrame,
    Back(usize),
    /// To the frame that is so many before the latest.
    Visit(usize),
    Slow,
    Point(Place),
    Break(Break),
    /// At the pixel that is pointed at.
    BreakAtPixel,
    Unbreak(Option<Break>),
    Filter(String),
    ToggleKind(Kind),
    Scroll(i32),
    Show(Pane),
    /// The frame and the row of the log that wrote the pixel that is pointed at.
    ShowWrite,
    View(MemoryView),
    Overlay(Overlay),
    /// Opens the command line with these words in it.
    Type(&'static str),
}

impl From<Act> for Command {
    fn from(act: Act) -> Self {
        Self(act)
    }
}

/// Why a [`Command`] could not be read or carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CommandError(pub(super) String);

fn expected<T>(what: &str, found: &[&str]) -> Result<T, CommandError> {
    Err(CommandError(match found {
        [] => format!("expected {what}"),
        _ => format!("expected {what}, found {:?}", found.join(" ")),
    }))
}

impl FromStr for Command {
    type Err = CommandError;

    fn from_str(line: &str) -> Result<Self, CommandError> {
        let line = line.to_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();
        Ok(Self(match words[..] {
            ["run"] => Act::Run,
            ["pause"] => Act::Pause,
            ["step"] => Act::Step(Stride::Accesses(1)),
            ["step", "port"] => Act::Step(Stride::PortWrite),
            ["step", "lines"] => Act::StepLines,
            ["step", "frame"] => Act::StepFrame,
            ["step", ref rest @ ..] => match rest.join(" ").parse() {
                Ok(count @ 1..) => Act::Step(Stride::Accesses(count)),
                _ => return expected("a number of accesses, port, lines or frame", rest),
            },
            ["back"] => Act::Back(1),
            ["back", count] => Act::Back(number(count, "a number of frames")?),
            ["point", x, y] => point(Picture::Screen, x, y)?,
            ["point", "memory", x, y] => point(Picture::Memory(MemoryView::Picture), x, y)?,
            ["point", ref rest @ ..] => return expected("X Y, or memory X Y", rest),
            ["break", "pixel"] => Act::BreakAtPixel,
            ["break", ref rest @ ..] => Act::Break(parse_break(rest)?),
            ["unbreak"] => Act::Unbreak(None),
            ["unbreak", ref rest @ ..] => Act::Unbreak(Some(parse_break(rest)?)),
            ["filter", ref rest @ ..] => Act::Filter(rest.join(" ")),
            ["scroll", rows] => Act::Scroll(number(rows, "a number of rows")?),
            ["show", ref rest @ ..] => show(rest)?,
            _ => {
                let commands =
                    "run, pause, step, back, point, break, unbreak, filter, scroll or show";
                return expected(commands, &words);
            }
        }))
    }
}

fn number<T: FromStr>(word: &str, what: &str) -> Result<T, CommandError> {
    word.parse().or_else(|_| expected(what, &[word]))
}

fn point(picture: Picture, x: &str, y: &str) -> Result<Act, CommandError> {
    let x = number::<u16>(x, "a number of pixels across")?.into();
    let y = number::<u16>(y, "a number of pixels down")?.into();
    Ok(Act::Point(Place { picture, x, y }))
}

fn show(words: &[&str]) -> Result<Act, CommandError> {
    let is_named = |(_, name): &(Pane, &str)| words == [name.to_lowercase()];
    Ok(match words {
        ["write"] => Act::ShowWrite,
        ["plain"] => Act::Overlay(Overlay::Plain),
        ["heat"] => Act::Overlay(Overlay::Heat),
        ["beam"] => Act::Overlay(Overlay::Beam),
        ["picture"] => Act::View(MemoryView::Picture),
        ["plane", plane] => match plane.parse() {
            Ok(plane @ ..PLANES) => Act::View(MemoryView::Plane(plane)),
            _ => return expected("a plane from 0 to 3", &[plane]),
        },
        _ => match Pane::ALL.into_iter().find(is_named) {
            Some((pane, _)) => Act::Show(pane),
            None => {
                let things = "screen, memory, card, log, registers, palette, hex, picture, plane N, plain, heat, beam or write";
                return expected(things, words);
            }
        },
    })
}

fn hexadecimal(word: &str) -> Option<u32> {
    let digits = word.strip_prefix("0x").or(word.strip_suffix('h'));
    u32::from_str_radix(digits.unwrap_or(word), 16).ok()
}

fn port(word: &str) -> Option<u16> {
    hexadecimal(word)?.try_into().ok()
}

/// `A4B00`, `A000:4B00` or `A4B00-A4B4F`.
fn addresses(word: &str) -> Option<(u32, u32)> {
    let address = |word: &str| {
        let address = match word.split_once(':') {
            Some((segment, offset)) => 16 * u32::from(port(segment)?) + u32::from(port(offset)?),
            None => hexadecimal(word)?,
        };
        vga::ADDRESSES.contains(&address).then_some(address)
    };
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    address(first).zip(address(last)).filter(|it| it.0 <= it.1)
}

/// By its name, which its unit's may come before, or by its unit's name and its index.
fn register(unit_name: Option<&str>, word: &str) -> Option<Break> {
    let mut units = (UNITS.iter()).filter(|it| unit_name.is_none_or(|name| name == it.word));
    units.find_map(|names| {
        let named = names.unit.registers().iter();
        let index = (named.filter(|it| it.name.eq_ignore_ascii_case(word)))
            .map(|it| it.index)
            .next()
            .or_else(|| unit_name.and(hexadecimal(word)?.try_into().ok()))?;
        register_name(names.unit, index).map(|_| Break::Register(names.unit, index))
    })
}

fn parse_break(words: &[&str]) -> Result<Break, CommandError> {
    let found = match *words {
        ["tearing"] => Some(Break::Tearing),
        ["colour", entry] => entry.parse().ok().map(Break::Colour),
        ["port", number] => port(number).map(Break::PortWrite),
        ["read", "port", number] => port(number).map(Break::PortRead),
        ["read", range] => addresses(range).map(|(first, last)| Break::Read(first, last)),
        [unit, name] => register(Some(unit), name),
        [word] => register(None, word).or(addresses(word).map(|it| Break::Write(it.0, it.1))),
        _ => None,
    };
    let breaks =
        "a register's name, port 3C9, an address from A0000 to BFFFF, colour 15, pixel or tearing";
    found.map_or_else(|| expected(breaks, words), Ok)
}
