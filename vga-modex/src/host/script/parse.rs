//! From a script's lines to its steps.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::{Direction, Framing, MemoryView, Request, Step};
use crate::pc::{Key, MouseButton};
use crate::text;
use crate::vga::PLANES;

/// Long enough for a program that looks at the keys on every BIOS tick.
const TAP: Duration = Duration::from_millis(60);
const MAX_LENGTH: Duration = Duration::from_secs(24 * 60 * 60);

/// An error is the line's number and what is wrong with it.
pub(super) fn steps(script: &str) -> Result<Vec<Step>, (usize, String)> {
    let (mut steps, mut length) = (Vec::new(), Duration::ZERO);
    for (number, line) in text::lines(script) {
        for step in line_steps(line).map_err(|cause| (number, cause))? {
            if let Step::Wait(duration) = step {
                length += duration;
            }
            if length > MAX_LENGTH {
                return Err((number, "a script may last 24 hours at most".into()));
            }
            steps.push(step);
        }
    }
    Ok(steps)
}

fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace)
        .map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

pub(super) fn line_steps(line: &str) -> Result<Vec<Step>, String> {
    let (command, rest) = first_word(line);
    Ok(match command.to_ascii_lowercase().as_str() {
        "wait" => vec![Step::Wait(Duration::from_millis(
            number::<u32>(rest, "milliseconds")?.into(),
        ))],
        "press" => tap(
            &rest.split('+').map(key).collect::<Result<Vec<_>, _>>()?,
            Step::Key,
        ),
        "down" => vec![key_or_button(rest, Direction::Down)?],
        "up" => vec![key_or_button(rest, Direction::Up)?],
        "type" => rest.chars().flat_map(typing).collect(),
        "leave" | "return" if !rest.is_empty() => {
            return Err(format!("expected nothing after {command}, found {rest:?}"));
        }
        "leave" => vec![Step::Leave],
        "return" => vec![Step::Return],
        "mouse" => vec![pixels(rest, Step::PointAt)?],
        "move" => vec![pixels(rest, Step::MoveBy)?],
        "click" => tap(&[button(rest)?], Step::Button),
        "screenshot" => vec![screenshot(rest)?],
        "inspector" => vec![inspector(rest)?],
        "inspect" => vec![Step::Inspect(Request::parse(rest)?)],
        "wav" => vec![Step::Wav(file(rest)?)],
        _ => {
            return Err(format!(
                "unknown command {command:?} (use wait, press, down, up, type, mouse, move, click, leave, return, screenshot, inspector, inspect or wav)"
            ));
        }
    })
}

/// Presses the things in order, and lets go of them in the opposite order.
fn tap<T: Copy>(things: &[T], step: impl Fn(T, Direction) -> Step) -> Vec<Step> {
    let downs = things.iter().map(|&thing| step(thing, Direction::Down));
    let ups = things.iter().rev().map(|&thing| step(thing, Direction::Up));
    downs
        .chain([Step::Wait(TAP)])
        .chain(ups)
        .chain([Step::Wait(TAP)])
        .collect()
}

fn number<T: FromStr>(word: &str, meaning: &str) -> Result<T, String> {
    word.parse()
        .map_err(|_| format!("expected a whole number of {meaning}, found {word:?}"))
}

fn pixels(words: &str, step: fn(i32, i32) -> Step) -> Result<Step, String> {
    let (x, y) = first_word(words);
    Ok(step(number(x, "pixels across")?, number(y, "pixels down")?))
}

fn key(name: &str) -> Result<Key, String> {
    Key::from_str(name.trim()).map_err(|error| error.to_string())
}

fn key_or_button(name: &str, direction: Direction) -> Result<Step, String> {
    Ok(match first_word(name) {
        (word, name) if word.eq_ignore_ascii_case("button") => {
            Step::Button(button(name)?, direction)
        }
        _ => Step::Key(key(name)?, direction),
    })
}

/// The line that makes a step, if that is input to the program.
pub(super) fn input_line(step: &Step) -> Option<String> {
    let line = match step {
        Step::Key(key, direction) => format!("{direction:?} {}", key.name()),
        Step::Button(button, direction) => format!("{direction:?} button {button:?}"),
        Step::Type(character) if !character.is_whitespace() => format!("type {character}"),
        Step::Leave => "leave".into(),
        Step::Return => "return".into(),
        Step::PointAt(x, y) => format!("mouse {x} {y}"),
        Step::MoveBy(x, y) => format!("move {x} {y}"),
        _ => return None,
    };
    Some(line)
}

/// Presses the keys of a US keyboard, if it has the character.
fn typing(character: char) -> Vec<Step> {
    match (Key::typing(character, false), Key::typing(character, true)) {
        (Some(key), _) => tap(&[key], Step::Key),
        (_, Some(key)) => tap(&[Key::LeftShift, key], Step::Key),
        _ => vec![Step::Type(character), Step::Wait(2 * TAP)],
    }
}

fn button(name: &str) -> Result<MouseButton, String> {
    match name.to_ascii_lowercase().as_str() {
        "left" | "" => Ok(MouseButton::Left),
        "right" => Ok(MouseButton::Right),
        "middle" => Ok(MouseButton::Middle),
        _ => Err(format!("expected left, right or middle, found {name:?}")),
    }
}

fn file(name: &str) -> Result<PathBuf, String> {
    if name.is_empty() {
        Err("expected a file name".into())
    } else {
        Ok(name.into())
    }
}

fn screenshot(arguments: &str) -> Result<Step, String> {
    Ok(match first_word(arguments) {
        (word, name) if word.eq_ignore_ascii_case("border") => {
            Step::Screenshot(Framing::WithBorder, file(name)?)
        }
        _ => Step::Screenshot(Framing::Picture, file(arguments)?),
    })
}

fn inspector(arguments: &str) -> Result<Step, String> {
    let (word, rest) = first_word(arguments);
    if !word.eq_ignore_ascii_case("plane") {
        return Ok(Step::Inspector(None, file(arguments)?));
    }
    let (plane, name) = first_word(rest);
    match plane.parse() {
        Ok(plane @ ..PLANES) => Ok(Step::Inspector(Some(MemoryView::Plane(plane)), file(name)?)),
        _ => Err(format!("expected a plane from 0 to 3, found {plane:?}")),
    }
}
