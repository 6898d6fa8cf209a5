//! Pictures in the program's own memory: files, sprite sheets and fonts.
//!
//! A file becomes [`Art`], which is a [`Bitmap`] and its palette.
//! [`Fastgraph::draw_bitmap`](crate::fastgraph::Fastgraph::draw_bitmap) puts a bitmap on the screen.
//!
//! ```
//! use vga_modex::fastgraph::{Fastgraph, Mode};
//! use vga_modex::picture::{Art, Font};
//!
//! # let pixels = vga_modex::picture::Pixels::Rgb(vec![[9; 3]; 256]);
//! # let picture = vga_modex::picture::Picture { width: 16, height: 16, origin: (0, 0), pixels };
//! # let file = &vga_modex::pcx::encode(&picture)?;
//! let sheet = Art::decode(file)?;
//! let frames = sheet.bitmap.cells(16, 16);
//!
//! let mut fg = Fastgraph::new(vga_modex::Machine::headless());
//! fg.set_mode(Mode::X320x240);
//! fg.machine_mut().set_palette(&sheet.palette);
//! fg.draw_bitmap(&frames[0], (100, 50));
//! fg.draw_bitmap(&Font::bios(8).render("Ready").coloured(3), (4, 4));
//! # Ok::<(), vga_modex::picture::Error>(())
//! ```

mod art;
mod bitmap;
mod bmp;
mod file;
mod font;
#[cfg(feature = "formats")]
pub mod gif;
mod lbm;
pub mod pcx;
#[cfg(feature = "formats")]
mod png;

pub use art::Art;
pub use bitmap::{Bitmap, overlay};
pub use file::{Decoded, Error, decode};
pub use font::Font;
pub use pcx::{Picture, Pixels};
