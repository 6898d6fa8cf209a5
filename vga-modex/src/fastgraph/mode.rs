//! The video modes and what each offers.

use super::backend::Storage;
use super::page_shape::{page_spacing, text_pages};
use crate::pc::Unchained;
use crate::picture::pcx;

/// A video mode. The values are Fastgraph's mode numbers; up to 19 they are the BIOS's too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// 80x25 text, 4 pages. Coordinates are columns and rows, and lines and curves draw nothing.
    #[default]
    Text80x25 = 3,
    /// 16 colours, 8 pages.
    Ega320x200 = 13,
    /// 16 colours, 4 pages.
    Ega640x200 = 14,
    /// Monochrome, 2 pages. Colours 0, 1 and 5 are black, normal and bold.
    Mono640x350 = 15,
    /// 16 colours, 2 pages.
    Ega640x350 = 16,
    /// 2 colours, 1 page and part of another.
    Mono640x480 = 17,
    /// 16 colours, 1 page and part of another.
    Vga640x480 = 18,
    /// Mode 13h: 256 colours, 1 page and any that are allocated in RAM.
    Linear320x200 = 19,
    /// 256 colours, unchained, 4 pages.
    X320x200 = 20,
    /// 256 colours, unchained, 2 pages.
    X320x400 = 21,
    /// Mode X itself: 256 colours, square pixels, 3 pages and part of another.
    X320x240 = 22,
    /// 256 colours, unchained, 1 page and part of another.
    X320x480 = 23,
}

/// Why [`Mode::for_pcx`] has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PcxModeError {
    /// The bytes are not a PCX header.
    #[error("not a PCX header")]
    NotPcx,
    /// No mode has that many colours.
    #[error("no video mode suits the picture")]
    NoMode,
}

impl Mode {
    /// The mode with the most features on a colour VGA (`fg_automode`).
    #[doc(alias = "fg_automode")]
    pub const AUTO: Self = Self::Vga640x480;

    /// Every mode, in the order of their numbers.
    pub const ALL: [Self; 12] = [
        Self::Text80x25,
        Self::Ega320x200,
        Self::Ega640x200,
        Self::Mono640x350,
        Self::Ega640x350,
        Self::Mono640x480,
        Self::Vga640x480,
        Self::Linear320x200,
        Self::X320x200,
        Self::X320x400,
        Self::X320x240,
        Self::X320x480,
    ];

    /// The mode with that Fastgraph number.
    pub fn from_number(number: i32) -> Option<Self> {
        Self::ALL.into_iter().find(|&mode| mode as i32 == number)
    }

    /// Fastgraph's number for it.
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// The screen's width in pixels, or in columns of text.
    pub const fn width(self) -> i32 {
        match self {
            Self::Text80x25 => 80,
            Self::Ega640x200
            | Self::Mono640x350
            | Self::Ega640x350
            | Self::Mono640x480
            | Self::Vga640x480 => 640,
            _ => 320,
        }
    }

    /// The screen's height in pixels, or in rows of text.
    pub const fn height(self) -> i32 {
        match self {
            Self::Text80x25 => 25,
            Self::Ega320x200 | Self::Ega640x200 | Self::Linear320x200 | Self::X320x200 => 200,
            Self::X320x240 => 240,
            Self::Mono640x350 | Self::Ega640x350 => 350,
            Self::X320x400 => 400,
            Self::Mono640x480 | Self::Vga640x480 | Self::X320x480 => 480,
        }
    }

    /// How many colours it shows at once.
    pub const fn colours(self) -> u16 {
        match self {
            Self::Mono640x480 => 2,
            Self::Mono640x350 => 4,
            _ if self as u8 >= Self::Linear320x200 as u8 => 256,
            _ => 16,
        }
    }

    /// How many whole pages the card holds.
    pub fn pages(self) -> u8 {
        self.storage().map_or(text_pages(self.width()), |storage| {
            let spacing = page_spacing(storage, self.width() as usize, self.height());
            (storage.capacity() / spacing) as u8
        })
    }

    /// Whether the card holds that many whole pages. See also [`test_mode`](super::test_mode).
    pub fn has_pages(self, pages: i32) -> bool {
        pages <= self.pages().into()
    }

    /// The mode of that size with the most colours and at least that many pages, or the lowest
    /// numbered of several. [`best_mode`](super::best_mode) chooses as the original did.
    pub fn best(width: i32, height: i32, pages: i32) -> Option<Self> {
        let suits =
            |mode: &Self| (mode.width(), mode.height()) == (width, height) && mode.has_pages(pages);
        Self::ALL
            .into_iter()
            .rev()
            .filter(suits)
            .max_by_key(|mode| mode.colours())
    }

    /// The smallest mode with the colours of a PCX file that shows all of it, or else the largest
    /// with those colours (`fg_pcxmode`). The file's first 128 bytes are enough.
    #[doc(alias = "fg_pcxmode", alias = "fg_pcxhead")]
    pub fn for_pcx(header: &[u8]) -> Result<Self, PcxModeError> {
        let header = pcx::Header::parse(header).map_err(|_| PcxModeError::NotPcx)?;
        let colours = match header.colours().ok_or(PcxModeError::NoMode)? {
            4 | 8 => 16,
            colours => colours,
        };
        let modes = || {
            Self::ALL
                .into_iter()
                .filter(|mode| mode.storage().is_some() && mode.colours() == colours)
        };
        let area = |mode: &Self| mode.width() * mode.height();
        let fits = |mode: &Self| {
            mode.width() >= header.width.into() && mode.height() >= header.height.into()
        };
        let smallest = modes().filter(fits).min_by_key(area);
        smallest
            .or_else(|| modes().max_by_key(area))
            .ok_or(PcxModeError::NoMode)
    }

    /// `None` for text.
    pub(super) const fn storage(self) -> Option<Storage> {
        match self {
            Self::Text80x25 => None,
            Self::Linear320x200 => Some(Storage::Chained),
            _ if self.colours() == 256 => Some(Storage::Unchained),
            _ => Some(Storage::Planar),
        }
    }

    pub(super) const fn unchained(self) -> Option<Unchained> {
        match self {
            Self::X320x200 => Some(Unchained::X320x200),
            Self::X320x400 => Some(Unchained::X320x400),
            Self::X320x240 => Some(Unchained::X320x240),
            Self::X320x480 => Some(Unchained::X320x480),
            _ => None,
        }
    }
}
