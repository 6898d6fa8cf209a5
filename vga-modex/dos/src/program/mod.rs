//! Loading an `.EXE` or `.COM` file, for the [CPU](crate::cpu) to run on the [kernel].

mod children;
mod image;
mod open;
mod shell;

use std::rc::Rc;
use std::time::Duration;

use vga_modex::Machine;
use vga_modex::pc::{BLASTER, Handler, Registers};

use crate::cpu::{Cpu, Register, State, Stop};
use crate::kernel::prefix::LONGEST_TAIL;
use crate::kernel::{self, Dos, Drive, Parent};
use crate::{ems, xms};
use image::Image;
pub use open::Terminal;
pub(crate) use open::folder_of;

/// The first program has this much, so that where it is loaded does not depend on its name.
const ENVIRONMENT_BYTES: usize = 1024;
/// The services that have no device here, and the AX with which each says so.
const ABSENT_SERVICES: [(u8, &str, u16); 5] = [
    (0x13, "the disks", 0x8000),
    (0x14, "the serial ports", 0x8000),
    (0x17, "the printer", 0x0100),
    (SECTORS[0], "reading sectors", 0x8002),
    (SECTORS[1], "writing sectors", 0x8002),
];
/// These return with the caller's flags still on the stack.
const SECTORS: [u8; 2] = [0x25, 0x26];
/// A program may seed its random numbers from the clock, and need a seed that is not 0.
const NOON: Duration = Duration::from_secs(12 * 3600);

/// Why a file cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file is empty, or its header describes what it does not hold.
    #[error("it is cut short or damaged")]
    Damaged,
    /// It does not fit in conventional memory, or as a `.COM` file in one segment.
    #[error("it is too big to fit in memory")]
    TooBig,
    /// DOS has no room for that many arguments.
    #[error("its arguments are longer than {LONGEST_TAIL} characters")]
    LongArguments,
}

impl From<kernel::Error> for LoadError {
    fn from(_: kernel::Error) -> Self {
        Self::TooBig
    }
}

impl From<LoadError> for kernel::Error {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Damaged => Self::InvalidFormat,
            _ => Self::NoMemory,
        }
    }
}

/// Stops the CPU when the program ends.
struct Shell<P>(Rc<Cpu>, P);

impl<P: Parent> Parent for Shell<P> {
    fn printed(&self, pc: &Machine, bytes: &[u8], is_error: bool) {
        self.1.printed(pc, bytes, is_error);
    }

    fn refused(&self, name: &[u8]) {
        self.1.refused(name);
    }

    fn ended(&self, _: &mut Machine, status: u8) {
        self.0.stop(Stop::Ended(status));
    }
}

/// A program in memory, ready for [`Cpu::run`].
pub struct Program {
    /// What runs it.
    pub cpu: Rc<Cpu>,
    /// What serves it.
    pub dos: Rc<Dos>,
    /// Where the file's first byte of code or data is. Addresses in a `.MAP` file count from here.
    pub segment: u16,
}

impl Program {
    /// Gives a new machine a CPU, DOS, EMS and XMS, and loads the bytes of a file that is called
    /// `name` on the drive. As in DOS, its first two bytes say whether it is an `.EXE` file.
    ///
    /// # Errors
    /// If DOS would refuse it.
    pub fn load(
        pc: &mut Machine,
        (drive, parent): (Drive, impl Parent + 'static),
        (name, file): (&str, &[u8]),
        arguments: &[impl AsRef<str>],
    ) -> Result<Self, LoadError> {
        let image = Image::of(file)?;
        let tail: String = arguments.iter().flat_map(|it| [" ", it.as_ref()]).collect();
        if tail.len() > LONGEST_TAIL {
            return Err(LoadError::LongArguments);
        }

        pc.set_time_of_day(NOON);
        let cpu = Cpu::install(pc);
        xms::install(pc);
        ems::install(pc);
        let dos = Dos::install(pc, drive, Shell(cpu.clone(), parent));
        children::install(pc, &dos);
        install_absent_services(pc);

        let strings = format!("COMSPEC=C:\\COMMAND.COM\0PATH=C:\\\0BLASTER={BLASTER}\0");
        let full_name = format!("C:\\{}", name.to_ascii_uppercase());
        let mut environment = image::environment(strings.as_bytes(), full_name.as_bytes());
        environment.resize(ENVIRONMENT_BYTES, 0);
        let start = image.load(pc, &dos, &environment, name, tail.as_bytes())?;
        start.parse_arguments(pc, tail.as_bytes());
        start.enter(State::of(pc));
        State::of(pc).is_a20_on = false;
        let segment = start.segment;
        Ok(Self { cpu, dos, segment })
    }
}

/// Each call fails as if its device had timed out.
fn install_absent_services(pc: &mut Machine) {
    for (number, device, timed_out) in ABSENT_SERVICES {
        let service = move |pc: &mut Machine, registers: &mut Registers| {
            pc.name_unsupported(&format!("INT {number:02X}h, for {device},"));
            (registers.ax, registers.carry) = (timed_out, true);
            if SECTORS.contains(&number) {
                let state = State::of(pc);
                state.set_word(Register::Sp, state.word(Register::Sp).wrapping_sub(2));
            }
        };
        pc.set_vector(number, Handler::with_registers(service));
    }
}
