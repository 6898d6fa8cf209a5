//! Modes by Fastgraph's numbers, with the answers that the original gives on a colour VGA.
//!
//! The numbers also reach the modes that the VGA took over from older cards, which have no [`Mode`].

use std::borrow::BorrowMut;

use super::backend::Storage;
use super::page_shape::{PAGE_NUMBERS, text_pages};
use super::ram_pages::CGA_PAGE_BYTES;
use super::{Fastgraph, Mode, PcxModeError};
use crate::pc::Machine;
use crate::picture::pcx;

const CURRENT_MODE: i32 = -1;
const CGA_320X200: u8 = 4;
const CGA_640X200: u8 = 6;
const MONOCHROME_TEXT: u8 = 7;
/// Among modes of one size, the first that has enough pages is the best.
const PREFERRED: [u8; 13] = [3, 1, 20, 19, 13, 4, 14, 6, 16, 18, 21, 22, 23];

/// A plain VGA has no mode of that number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("mode {0} {why}; a VGA has modes 0 to 7 and 13 to 23", why = self.why())]
pub struct NoSuchMode(i32);

impl NoSuchMode {
    fn why(self) -> &'static str {
        match self.0 {
            9 => "needs a Tandy 1000 or a PCjr",
            11 | 12 => "needs a Hercules card",
            24..=29 => "needs an SVGA card",
            _ => "does not exist",
        }
    }
}

struct Offer {
    size: (i32, i32),
    pages: u8,
    /// `None` if the mode has no virtual pages.
    virtual_page_bytes: Option<usize>,
}

/// The original offers neither mode 7 nor mode 15 on a colour monitor, though it can set them.
fn offer(number: i32) -> Option<Offer> {
    let (size, pages, virtual_page_bytes) = match number {
        0 | 1 => ((40, 25), text_pages(40), None),
        2 | 3 => ((80, 25), text_pages(80), None),
        4 | 5 => ((320, 200), 1, Some(CGA_PAGE_BYTES)),
        6 => ((640, 200), 1, Some(CGA_PAGE_BYTES)),
        _ => {
            let mode = Mode::from_number(number).filter(|&mode| mode != Mode::Mono640x350)?;
            let bytes = (mode.width() * mode.height()) as usize;
            let is_chained = mode.storage() == Some(Storage::Chained);
            (
                (mode.width(), mode.height()),
                mode.pages(),
                is_chained.then_some(bytes),
            )
        }
    };
    Some(Offer {
        size,
        pages,
        virtual_page_bytes,
    })
}

/// Whether there is a mode of that number with that many pages, counting the virtual ones that fit
/// in `spare_bytes` of RAM (`fg_testmode`).
#[doc(alias = "fg_testmode")]
pub fn test_mode(number: i32, pages: i32, spare_bytes: usize) -> bool {
    offer(number).is_some_and(|offer| {
        let in_ram = offer
            .virtual_page_bytes
            .map_or(0, |bytes| spare_bytes / bytes);
        let all = (usize::from(offer.pages) + in_ram).min(PAGE_NUMBERS.into());
        pages <= all as i32
    })
}

/// The number of the best mode of that size that passes [`test_mode`] (`fg_bestmode`).
#[doc(alias = "fg_bestmode")]
pub fn best_mode(width: i32, height: i32, pages: i32, spare_bytes: usize) -> Option<u8> {
    PREFERRED.into_iter().find(|&number| {
        offer(number.into()).is_some_and(|offer| offer.size == (width, height))
            && test_mode(number.into(), pages, spare_bytes)
    })
}

/// The number of [`Mode::for_pcx`], or of the CGA's mode if the picture is made for one
/// (`fg_pcxmode`).
pub fn pcx_mode(header: &[u8]) -> Result<u8, PcxModeError> {
    let mode = Mode::for_pcx(header)?;
    let header = pcx::Header::parse(header).map_err(|_| PcxModeError::NotPcx)?;
    Ok(
        match (header.bits, header.planes, header.width, header.height) {
            (2, 1, ..=320, ..=200) => CGA_320X200,
            (1, 1, ..=640, ..=200) => CGA_640X200,
            _ => mode.number(),
        },
    )
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// `fg_setmode` to the letter: sets mode 0 to 7 or 13 to 23, or with -1 takes over the card's.
    ///
    /// Beyond what [`set_mode`](Self::set_mode) does, the colour becomes 0 in text too, colours are
    /// [defined](Self::define_colour) to repeat, and the 256-colour modes all have the 8-row font
    /// and white in colours 249, 251 and 253.
    ///
    /// Until the next mode set, four habits of the original's are kept as well:
    ///
    /// - A line that is clipped is drawn between its clipped ends, which can move it by a pixel.
    /// - [`outline`](Self::outline) swaps the two box depths, though its XOR twin does not.
    /// - Below 256 colours, PCX files start at a whole byte.
    /// - Below 256 colours, scrolling moves whole bytes.
    #[doc(alias = "fg_setmode")]
    #[track_caller]
    pub fn set_mode_number(&mut self, number: i32) -> Result<(), NoSuchMode> {
        match (number, Mode::from_number(number)) {
            (_, Some(mode)) => self.set_mode(mode),
            (CURRENT_MODE, _) => self.adopt_mode(),
            (0..=7, _) => {
                self.mouse_finish();
                let set = self.machine_mut().set_video_mode(number as u8);
                set.map_err(|_| NoSuchMode(number))?;
                self.adopt_mode();
            }
            _ => return Err(NoSuchMode(number)),
        }
        let is_new = number != CURRENT_MODE;
        let number = self.mode_number();
        let (cga_bits, colour_mask) = match number {
            4 | 5 => (Some(2), 0x03),
            6 => (Some(1), 0x01),
            13 | 14 | 16 | 18 => (None, 0x0F),
            15 => (None, 0x07),
            17 => (None, 0x01),
            _ => (None, u8::MAX),
        };
        self.state.number.set(Some(number));
        self.state.pages.cga_bits.set(cga_bits);
        self.state.pen.reset_indices(colour_mask);
        self.set_colour(0);
        match number {
            17 if is_new => (0..16).for_each(|index| self.set_palette(index, index % 2)),
            19.. => {
                self.set_font_height(8);
                if is_new {
                    self.whiten_last_odd_colours();
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn is_set_by_number(&self) -> bool {
        self.state.number.get().is_some()
    }

    /// The number of the [`mode`](Self::mode), or of the older card's mode that the BIOS has set
    /// (`fg_getmode`).
    #[doc(alias = "fg_getmode")]
    pub fn mode_number(&self) -> u8 {
        let (nearest, bios) = (self.mode().number(), self.machine().video_mode());
        match (self.shape().storage, bios) {
            (None, 0..=3 | MONOCHROME_TEXT) => bios,
            (Some(Storage::Irregular), CGA_320X200..=CGA_640X200) => bios,
            _ => nearest,
        }
    }
}
