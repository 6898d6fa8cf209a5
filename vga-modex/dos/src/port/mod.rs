//! Porting an executable: it runs as it is, and Rust takes over one routine at a time.
//!
//! ```no_run
//! use vga_modex_dos::port::{self, Call, Result};
//!
//! /// `void plot(int x, int y, char colour)`
//! fn plot(call: &mut Call, x: u16, y: u16, colour: u8) -> Result {
//!     call.poke(0xA0000 + u32::from(y) * 320 + u32::from(x), colour);
//!     Ok(())
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     port::run("GAME.EXE", |port| {
//!         port.replace("plot", plot)?;
//!         Ok(())
//!     })
//! }
//! ```
//!
//! A routine's return instruction tells whether it is near or far, and C or Pascal: see
//! [`Convention`]. A packed program needs nothing more.

mod call;
mod check;
mod code;
mod function;
mod launch;
mod map_file;
mod profile;
mod register;
mod report;
mod session;
mod symbols;
mod twin;
mod value;

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use vga_modex::Machine;

pub use call::Call;
pub use check::Difference;
pub use code::Convention;
pub use function::{Arguments, Function, Returned};
pub use launch::run;
pub use profile::Profiled;
pub use register::Reg;
pub use report::{Report, Tally};
pub use session::Replacement;
pub use symbols::{Address, Place};
pub use value::Value;
pub use vga_modex::pc::FarPointer;

use crate::kernel::Parent;
use crate::program::Program;
use session::Session;
use symbols::Symbols;
use twin::Twin;

/// Any error ends the program. [`Closed`](vga_modex::Closed) and [`Stop`](crate::cpu::Stop) are
/// not failures of the port, and `?` carries them out of a replacement.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A program that is loaded and has not started, and what is to become of its routines.
pub struct Port {
    program: Program,
    twin: Twin,
    symbols: Symbols,
    /// These two are by physical address.
    replacements: BTreeMap<u32, Replacement>,
    conventions: BTreeMap<u32, Convention>,
    is_profiled: bool,
}

impl Port {
    /// Loads a program into a new machine, with its folder as drive C. A linker's map of the same
    /// name beside it is read too. [`run`] does this and the rest of a port's `main`.
    ///
    /// # Errors
    /// If the file cannot be read, or DOS would refuse it.
    pub fn load(
        pc: &mut Machine,
        path: &Path,
        arguments: &[String],
        parent: impl Parent + 'static,
    ) -> Result<Self> {
        let program = Program::open(pc, path, arguments, parent)?;
        let mut symbols = Symbols::new(program.origin(pc));
        // Many a game keeps its levels in a file of that name.
        symbols.extend(map_file::beside(path).unwrap_or_default());
        Ok(Self {
            twin: Twin::rehearse(path, arguments, pc.speed())?,
            program,
            symbols,
            replacements: BTreeMap::new(),
            conventions: BTreeMap::new(),
            is_profiled: false,
        })
    }

    /// Adds the names in a map from Borland's, Microsoft's or Watcom's linker, or from nasm.
    ///
    /// # Errors
    /// If the file cannot be read, or has no names.
    pub fn read_map(&mut self, path: impl AsRef<Path>) -> Result {
        self.symbols.extend(map_file::read(path.as_ref())?);
        Ok(())
    }

    /// Gives a name to a routine or a variable, at an address such as `"01A3:0042"`.
    ///
    /// # Errors
    /// Like each method that takes a [`Place`], if it is an unknown name.
    pub fn name(&mut self, name: &str, place: impl Place) -> Result {
        let address = self.symbols.address(self.symbols.find(place)?);
        self.symbols.extend([(name.to_owned(), address)]);
        Ok(())
    }

    /// Has `function` run in place of a routine. It takes a [`Call`], and then the routine's
    /// arguments in the order of their declaration.
    ///
    /// # Errors
    /// If the place is unknown or is replaced already.
    pub fn replace<Signature>(
        &mut self,
        place: impl Place,
        function: impl Function<Signature>,
    ) -> Result<&mut Replacement> {
        let entry = self.symbols.find(place)?;
        let name = self.symbols.describe(entry);
        if self.replacements.contains_key(&entry.physical()) {
            return Err(format!("{name} is replaced twice").into());
        }
        let slot = self.replacements.entry(entry.physical());
        Ok(slot.or_insert(Replacement::new(name, entry, function)))
    }

    /// The options of a routine that has been replaced.
    ///
    /// # Errors
    /// If it has not.
    pub fn replacement(&mut self, place: impl Place) -> Result<&mut Replacement> {
        let entry = self.symbols.find(place)?;
        (self.replacements.get_mut(&entry.physical()))
            .ok_or_else(|| format!("{} is not replaced", self.symbols.describe(entry)).into())
    }

    /// Says how a routine returns, where its code does not show that.
    ///
    /// # Errors
    /// If the place is unknown.
    pub fn set_convention(&mut self, place: impl Place, convention: Convention) -> Result {
        (self.conventions).insert(self.symbols.find(place)?.physical(), convention);
        Ok(())
    }

    /// [Checks](Replacement::check) every routine that has been replaced so far.
    pub fn check_all(&mut self) {
        for replacement in self.replacements.values_mut() {
            replacement.check();
        }
    }

    /// Puts a [profile](Report::profile) in the report. The program runs more slowly in real time.
    pub fn profile(&mut self) {
        self.is_profiled = true;
    }

    /// The instructions that a routine can reach, as they are once the program is unpacked.
    ///
    /// # Errors
    /// If the place is unknown, or has no code then.
    pub fn disassemble(&mut self, place: impl Place) -> Result<String> {
        let entry = self.symbols.find(place)?;
        if value::load::<[u8; 8]>(&mut self.twin.pc, entry) == [0; 8] {
            let advice = "if it is a child program's, open that program itself";
            let name = self.symbols.describe(entry);
            return Err(
                format!("no code is at {name} once the program has started; {advice}").into(),
            );
        }
        Ok(code::listing(&mut self.twin.pc, entry, &self.symbols))
    }

    /// Runs the program on the machine that it was loaded into, until it stops.
    ///
    /// # Errors
    /// The first error of a replacement, or the first [`Difference`] that a check finds.
    pub fn play(self, pc: &mut Machine) -> Result<Report> {
        let is_profiled = self.is_profiled;
        let session = Session::start(self);
        let profile = Rc::new(profile::Profile::default());
        let stop = if is_profiled {
            (session.cpu).watching(profile.clone(), || session.cpu.run(pc))
        } else {
            session.cpu.run(pc)
        };
        session.failure.take().map_or(Ok(()), Err)?;
        Ok(Report {
            stop,
            replaced: session.tallies(),
            profile: profile.rows(&session),
        })
    }
}
