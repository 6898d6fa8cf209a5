//! A register-level VGA and the PC around it, for games that own their main loop.
//!
//! A DOS program writes to ports, is interrupted by a timer and waits for the beam. This crate lets
//! ordinary Rust do the same. It emulates the devices and not the CPU, on one virtual clock, so a
//! program runs at native speed and the same on every run.
//!
//! ```
//! use vga_modex::Machine;
//! use vga_modex::pc::Unchained;
//! use vga_modex::vga::{port, sequencer};
//!
//! let mut pc = Machine::headless(); // or `vga_modex::run`, for a window
//! pc.set_unchained_mode(Unchained::X320x240);
//!
//! // Pixel (x, y) is in plane x mod 4, at address 80y + x/4.
//! let (x, y) = (161, 120);
//! pc.set_register(port::SEQUENCER_INDEX, sequencer::MAP_MASK, 1 << (x % 4));
//! pc.poke(0xA0000 + 80 * y + x / 4, 14);
//!
//! pc.wait_retrace()?;
//! assert_eq!(pc.vga().frame().pixel(161, 120), 14);
//! # Ok::<(), vga_modex::Closed>(())
//! ```
//!
//! | To | Read |
//! |---|---|
//! | learn how the card works | [`vga`], one module for each of its units |
//! | put the card in an emulator of your own | [`vga::Vga`], and the `embed` example |
//! | use ports, memory, interrupts, keys and the BIOS | [`Machine`], in [`pc`] |
//! | draw sprites, tiles and shapes | [`fastgraph`]; search for a routine by its `fg_` name |
//! | load pictures, cut sprite sheets and render text | [`picture`], and [`asset!`] |
//! | make a noise | [`sound`] |
//! | open a window, or test with scripted keys | [`host`] |
//! | watch the card at work | [`inspector`] |
//!
//! # Features
//!
//! None needs another. With none, the crate touches no window, sound card, thread, file or wall
//! clock.
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `files` | screenshots and recordings, scripted runs, saved files | yes |
//! | `formats` | reading GIF, PNG and WAV; PCX, LBM, BMP, VOC and IMF need no feature | yes |
//! | `simd` | the processor's byte shuffles, chosen at run time, through fearless_simd | yes |
//! | `window` | `run` and `host::open`, through minifb | yes |
//! | `audio` | sound in a window, and `host::Audio`, through cpal; on Linux it builds against `libasound2-dev` | no |
//! | `gamepad` | gamepads in a window, and `host::Gamepads`, through gilrs; on Linux it builds against `libudev-dev` | no |

mod chunks;
mod colour;
pub mod fastgraph;
pub mod host;
pub mod inspector;
mod packing;
pub mod pc;
pub mod picture;
pub mod random;
pub mod register_script;
mod simd;
pub mod sound;
pub mod text;
pub mod vga;

#[cfg(feature = "window")]
pub use host::run;
pub use pc::{Closed, Machine};
pub use picture::pcx;

#[cfg(doctest)]
#[doc = include_str!("../../docs/fastgraph.md")]
struct DrawingPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/sound.md")]
struct SoundPage;

#[cfg(all(doctest, feature = "formats"))]
#[doc = include_str!("../../docs/assets.md")]
struct AssetsPage;
