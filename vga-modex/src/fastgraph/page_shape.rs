//! The size of a page, and how many of them the card holds.

use super::Rect;
use super::backend::Storage;
use super::display::Display;

/// The widest page: what the card's offset register can span in a 16-colour mode.
pub(super) const MAX_PAGE_WIDTH: i32 = 4080;
const MAX_PAGE_HEIGHT: i32 = i16::MAX as i32;
pub(super) const PAGE_NUMBERS: u8 = 64;
/// The characters that the window at B8000h holds.
const TEXT_CELLS: usize = 0x4000;
/// Text pages begin at multiples of this many characters.
const TEXT_PAGE_ALIGNMENT: usize = 0x80;

/// The size and spacing that all pages share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PageShape {
    /// `None` in text mode.
    pub storage: Option<Storage>,
    pub width: i32,
    pub height: i32,
    /// Pixels from one row to the next.
    pub pitch: usize,
    /// Pixels from one page to the next.
    pub spacing: usize,
    /// The pages in the card's memory.
    pub count: u8,
    /// Whether the program chose the size, which then no longer follows the screen's.
    is_resized: bool,
    /// The rows that they keep however short the screen becomes.
    least_height: i32,
}

/// Pixels from the start of one page to the next. The EGA's modes keep the BIOS's round numbers.
pub(super) fn page_spacing(storage: Storage, pitch: usize, height: i32) -> usize {
    const EGA_LINES: i32 = 350;
    let pixels = pitch * height as usize;
    if storage == Storage::Planar && height <= EGA_LINES {
        pixels.next_power_of_two()
    } else {
        pixels
    }
}

impl PageShape {
    /// Pages as tall as the screen, and as wide as the card's rows.
    pub fn of(display: Display) -> Self {
        let Display {
            storage,
            height,
            pitch,
            ..
        } = display;
        let spacing = match storage {
            Some(storage) => page_spacing(storage, pitch, height),
            None => (pitch * height as usize).next_multiple_of(TEXT_PAGE_ALIGNMENT),
        };
        let count = match storage {
            // Fastgraph's 60 Hz modes offer what is left after the last whole page, too.
            Some(storage) if storage.has_latch_copy() && height % 240 == 0 => {
                storage.capacity().div_ceil(spacing)
            }
            Some(storage) if storage.has_latch_copy() => storage.capacity() / spacing,
            Some(_) => 1,
            None => (TEXT_CELLS / spacing).min(text_pages(display.width).into()),
        };
        Self {
            storage,
            width: pitch as i32,
            height,
            pitch,
            spacing,
            count: count.clamp(1, PAGE_NUMBERS.into()) as u8,
            is_resized: false,
            least_height: height,
        }
    }

    pub fn resized(storage: Storage, width: i32, height: i32) -> Self {
        let (width, height) = (
            width.clamp(1, MAX_PAGE_WIDTH),
            height.clamp(1, MAX_PAGE_HEIGHT),
        );
        // The offset register counts pairs of addresses.
        let pitch = (width as usize).next_multiple_of(2 * storage.pixels_per_address());
        let spacing = pitch * height as usize;
        let count = (storage.capacity() / spacing).clamp(1, PAGE_NUMBERS.into()) as u8;
        Self {
            storage: Some(storage),
            width,
            height,
            pitch,
            spacing,
            count,
            is_resized: true,
            least_height: height,
        }
    }

    /// The value that gives the card this pitch, unless the pitch is more than it can span.
    pub fn offset_register(self, storage: Storage) -> u8 {
        (self.pitch / storage.pixels_per_address() / 2) as u8
    }

    /// The pages once the card's rows have a new length, and its offset register this value.
    pub fn with_pitch_of(self, display: Display, offset_register: u8) -> Self {
        match self.storage.filter(|_| self.is_resized) {
            None => Self::of(display),
            // `resize` lays the pages out before it tells the card.
            Some(storage) if offset_register == self.offset_register(storage) => self,
            Some(storage) => Self::resized(storage, display.pitch as i32, self.height),
        }
    }

    /// The pages once the screen has a new height. Wipes and mosaics shorten the screen for a
    /// while, and must not move the pages from under their pictures.
    pub fn with_height_of(self, display: Display) -> Self {
        if self.is_resized {
            return self;
        }
        let height = display.height.max(self.least_height);
        Self {
            least_height: self.least_height,
            ..Self::of(Display { height, ..display })
        }
    }

    /// The page, less any rows that memory cannot hold.
    pub fn area(self) -> Rect {
        Rect::with_size((0, 0), self.width, self.height).intersection(self.clip_limits())
    }

    /// Where clipped drawing can go. Any further out it would only wrap round memory once more, so
    /// this bounds the work that a call can ask for.
    pub fn clip_limits(self) -> Rect {
        let capacity = self.storage.map_or(self.spacing, Storage::capacity);
        let (pitch, rows) = (self.pitch as i32, (capacity / self.pitch) as i32);
        Rect::new(-pitch, 2 * pitch - 1, -rows, rows - 1)
    }
}

impl Default for PageShape {
    fn default() -> Self {
        Self::of(Display::default())
    }
}

/// Fastgraph uses the pages that a CGA had, however many more a VGA holds.
pub(super) fn text_pages(columns: i32) -> u8 {
    if columns <= 40 { 8 } else { 4 }
}
