//! Register scripts: port and memory accesses written as text, to try a card with no compiler.
//!
//! `modex run` carries them out, the book's figures are made of them, and so are the card's
//! conformance tests. `docs/book/scripts.md` describes the language.
//!
//! ```
//! use vga_modex::register_script::RegisterScript;
//! use vga_modex::vga::Vga;
//!
//! let script = RegisterScript::parse("mode 13\nfor x in 0..2 { poke(VIDEO + x, 60 + x) }\npeek A0000 2")?;
//! let mut printed = Vec::new();
//! script.run(&mut Vga::new(), &mut printed)?;
//! assert_eq!(printed, b"peek A0000 = 3C 3D\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calls;
mod command;
mod evaluate;
mod expressions;
mod names;
mod perform;
mod program;
mod run;
mod statements;
mod target;
mod tokens;

use std::error::Error;
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

pub use names::{constant, register};
pub use run::Run;
pub use target::Target;

/// How long [`RegisterScript::run`] lets a loop go on, on the card's clock and in steps.
const LOOP_TIME: Duration = Duration::from_secs(5);
const LOOP_WORK: u64 = 50_000_000;

/// Why a register script was refused.
#[derive(Debug, thiserror::Error)]
pub enum SyntaxError {
    /// It has only comments and blank lines.
    #[error("there are no commands; a script begins with one such as `mode 13`")]
    Empty,
    /// The line, counted from 1, and what is wrong with it.
    #[error("line {0}: {1}")]
    AtLine(usize, String),
}

/// A slip that showed only when its line ran, such as a division by zero.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    /// Counted from 1.
    pub line: usize,
    /// What went wrong.
    pub cause: String,
}

/// [`RegisterScript::run`] has stopped a script that showed no sign of ending.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: stopped in a loop that had not ended")]
pub struct StillLooping {
    /// Where the loop begins, counted from 1.
    pub line: usize,
}

/// A script that has been read and checked.
#[derive(Debug)]
pub struct RegisterScript(Arc<program::Program>);

impl RegisterScript {
    /// Checks the whole script before any of it runs.
    ///
    /// # Errors
    /// At the first line that makes no sense.
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        statements::parse(text).map(|program| Self(Arc::new(program)))
    }

    /// Begins a run that the caller takes forward a step at a time.
    pub fn start(&self) -> Run {
        Run::new(Arc::clone(&self.0))
    }

    /// Carries the script out, and writes what it reads to `out`.
    ///
    /// # Errors
    /// A [`Fault`], the [`io::Error`](std::io::Error) of `out`, or the [`Closed`](crate::Closed) of
    /// a machine. [`StillLooping`] if a loop or a function is at work after five seconds of the
    /// card's time, or after fifty million steps.
    pub fn run(
        &self,
        target: &mut impl Target,
        out: &mut impl Write,
    ) -> Result<(), Box<dyn Error>> {
        let (mut run, end) = (self.start(), target.vga().now() + LOOP_TIME);
        while let Some(line) = run.line() {
            if run.is_repeating() && (run.work() > LOOP_WORK || target.vga().now() > end) {
                return Err(StillLooping { line }.into());
            }
            run.step(target, out)?;
        }
        Ok(())
    }

    /// [`run`](Self::run) for a machine with a window, whose user ends an endless script.
    pub fn run_without_limit(
        &self,
        target: &mut impl Target,
        out: &mut impl Write,
    ) -> Result<(), Box<dyn Error>> {
        let mut run = self.start();
        while run.line().is_some() {
            run.step(target, out)?;
        }
        Ok(())
    }
}
