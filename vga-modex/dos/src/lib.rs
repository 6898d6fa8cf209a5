//! Runs DOS executables on a [`vga_modex::Machine`] ([`program`], [`cpu`]), and replaces their
//! routines with Rust ([`port`]).
//!
//! What DOS adds to a machine also works with no CPU: files, the console and blocks of memory
//! ([`kernel`]), expanded memory ([`ems`]) and extended memory ([`xms`]).
//!
//! The last two are drivers. Once one is installed, as by `CONFIG.SYS`, a program finds it and calls
//! it through the vectors. Its memory is the machine's, so DMA reaches it and snapshots hold it.
//!
//! ```
//! use vga_modex::pc::{FarPointer, Machine, Registers};
//!
//! let mut pc = Machine::headless();
//! vga_modex_dos::ems::install(&mut pc);
//! let mut ems = |ax, bx, dx| {
//!     let mut registers = Registers { ax, bx, dx, ..Registers::default() };
//!     pc.call_bios(0x67, &mut registers, &mut []).map(|()| registers)
//! };
//! let frame = FarPointer::new(ems(0x4100, 0, 0)?.bx, 0);
//! let handle = ems(0x4300, 8, 0)?.dx; // eight pages of 16 KiB
//! assert_eq!(ems(0x4400, 5, handle)?.ax >> 8, 0); // page 5 at the start of the frame
//! pc.write_memory(frame.physical(), b"level 2");
//! # Ok::<(), vga_modex::Closed>(())
//! ```

pub mod cpu;
pub mod ems;
pub mod kernel;
mod memory;
pub mod port;
pub mod program;
pub mod xms;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/porting-an-executable.md")]
struct Tutorial;
