//! The PC around the card: the clock, ports, timer, interrupts, keyboard, mouse, joysticks and BIOS.
//!
//! There is no emulated CPU. Your program is the CPU: it calls [`Machine`] where a DOS program
//! would execute `in`, `out` or `int`, and interrupt handlers are closures. An emulator can take
//! that place as a [`Processor`].

mod absent;
mod author;
mod bcd;
mod bios;
mod blaster;
pub(crate) mod breaks;
mod bus;
mod card_bus;
mod clock;
mod dma;
mod drivers;
mod ending;
mod fast_timer;
pub(crate) mod frame_record;
mod handler_state;
mod host_link;
mod interrupts;
mod joystick;
mod key;
mod keyboard;
mod keyboard_commands;
mod keyboard_controller;
pub(crate) mod log_entry;
mod low_memory;
mod machine;
mod meter;
mod mouse;
mod mouse_axis;
mod mouse_cursor;
mod palette;
mod pic;
mod pit;
pub mod port;
mod probe;
mod processor;
mod real_time;
pub(crate) mod recorder;
mod registers;
pub mod rom;
mod rtc;
mod scan_codes;
mod sequences;
mod sound_ports;
mod speed;
mod stand_in;
mod vectors;
mod watch;

pub use author::Author;
pub use bios::Keystroke;
pub use blaster::BLASTER;
pub use card_bus::CardBus;
pub use fast_timer::FastTimer;
pub use handler_state::Shared;
pub use host_link::{Closed, Host, HostFault, Monitor};
pub use interrupts::vector;
pub use joystick::{Joystick, JoystickButtons};
pub use key::{Key, UnknownKey};
pub use low_memory::{
    CONVENTIONAL_BYTES, ConventionalMemory, EXTENDED_MEMORY, PAGE_BYTES, PAGE_FRAME, ProgramMemory,
    RAM_BYTES,
};
pub use machine::{Machine, Snapshot};
pub use mouse::{Clicks, Mouse, MouseButton};
pub use pit::PIT_HZ;
pub use probe::{Activity, Mark, PortWrite};
pub use processor::Processor;
pub use real_time::Alarm;
pub use registers::{FarPointer, Registers};
pub use rtc::Date;
pub use scan_codes::KeyDecoder;
pub use speed::{Speed, Timing, UnknownSpeed};
pub use vectors::{Handler, HandlerDepth};

pub use crate::vga::{Unchained, UnknownMode, font};
