//! Video pages: where each one is, and which are active, visual and hidden.

use std::borrow::BorrowMut;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::backend::direct::Direct;
use super::backend::{Block, Storage, ports};
use super::display::Display;
use super::surface::{Backend, Placement, Surface};
use super::{Fastgraph, Point, Rect};
use crate::pc::{Closed, Machine};

/// The widest page: what the card's offset register can span in a 16-colour mode.
pub(super) const MAX_PAGE_WIDTH: i32 = 4080;
const MAX_PAGE_HEIGHT: i32 = i16::MAX as i32;
const PAGE_NUMBERS: u8 = 64;
const RAM_PAGE_BYTES: usize = Storage::Chained.capacity();

/// Why a page in RAM could not be created or freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PageError {
    /// The page is in the card's memory.
    #[error("the page is in video memory")]
    Physical,
    /// The page has been allocated already.
    #[error("the page is already allocated")]
    Exists,
    /// The page was never allocated.
    #[error("the page was never allocated")]
    Missing,
    /// Only mode 19 has pages in RAM, numbered 1 to 63.
    #[error("only mode 19 has pages in RAM, numbered 1 to 63")]
    Unavailable,
}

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
    count: u8,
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
        let spacing = storage.map_or(pitch * height as usize, |storage| {
            page_spacing(storage, pitch, height)
        });
        let count = match storage {
            // Fastgraph's 60 Hz modes offer what is left after the last whole page, too.
            Some(storage) if storage.has_latch_copy() && height % 240 == 0 => {
                storage.capacity().div_ceil(spacing)
            }
            Some(storage) if storage.has_latch_copy() => storage.capacity() / spacing,
            _ => 1,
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

#[derive(Default)]
pub(super) struct Pages {
    pub shape: Cell<PageShape>,
    pub active: Cell<u8>,
    pub visual: Cell<u8>,
    pub hidden: Cell<u8>,
    /// How many pages take the fastest path: all that there are while the mode is unchained and
    /// the back end direct, and otherwise none.
    direct_unchained: Cell<u8>,
    /// The pages of mode 19 other than the visual one, which is always on the card.
    ram: RefCell<BTreeMap<u8, Vec<u8>>>,
}

impl Pages {
    pub fn reset(&self, shape: PageShape) {
        self.shape.set(shape);
        for page in [&self.active, &self.visual, &self.hidden] {
            page.set(0);
        }
        self.ram.take();
    }

    /// Changes the size of the pages, and keeps their numbers as far as they still exist.
    pub fn reshape(&self, shape: PageShape) {
        self.shape.set(shape);
        self.active.update(|page| self.resolve(page));
    }

    /// Call it whenever the shape or the machine's back end may have changed.
    pub fn choose_back_end(&self, pc: &Machine) {
        let shape = self.shape.get();
        let is_fastest = shape.storage == Some(Storage::Unchained) && !pc.ports_are_observed();
        self.direct_unchained
            .set(if is_fastest { shape.count } else { 0 });
    }

    #[inline(never)]
    fn exists(&self, page: u8) -> bool {
        page < self.shape.get().count
            || page == self.visual.get()
            || self.ram.borrow().contains_key(&page)
    }

    /// The page that a number stands for: numbers past the last page start again.
    #[inline]
    pub fn resolve(&self, page: u8) -> u8 {
        let count = self.shape.get().count;
        if page < count || self.exists(page) {
            page
        } else {
            page % count
        }
    }

    /// Where a page is in the memory that holds it.
    #[inline]
    pub fn placement(&self, page: u8, storage: Storage) -> Placement {
        let shape = self.shape.get();
        let start = match storage {
            // Such a page has a memory to itself, on the card or in RAM.
            Storage::Chained => 0,
            _ => usize::from(self.resolve(page)) * shape.spacing,
        };
        Placement {
            start,
            pitch: shape.pitch,
            capacity: storage.capacity(),
        }
    }

    /// The number of a page's top-left pixel in the memory that holds it.
    pub fn start(&self, page: u8) -> usize {
        let storage = self.shape.get().storage;
        storage.map_or(0, |storage| self.placement(page, storage).start)
    }

    /// A page's place on the card, if it takes the fastest path.
    #[inline(always)]
    pub fn direct_unchained(&self, page: u8) -> Option<Placement> {
        let shape = self.shape.get();
        (page < self.direct_unchained.get()).then_some(Placement {
            start: usize::from(page) * shape.spacing,
            pitch: shape.pitch,
            capacity: Storage::Unchained.capacity(),
        })
    }

    /// Runs `draw` on a page. In text mode there is none, and the result is the default value.
    #[inline(always)]
    pub fn open<R: Default>(
        &self,
        pc: &mut Machine,
        page: u8,
        draw: impl FnOnce(Surface) -> R,
    ) -> R {
        // Mode X gets its own copy of `draw`, from which the other cases compile away.
        let Some(place) = self.direct_unchained(page) else {
            return self.open_any(pc, page, draw);
        };
        let memory = Direct::Bytes(pc.card_bus().into_vga().memory_mut());
        draw(Surface::new(Backend::Direct(memory), place))
    }

    #[inline(never)]
    fn open_any<R: Default>(
        &self,
        pc: &mut Machine,
        page: u8,
        draw: impl FnOnce(Surface) -> R,
    ) -> R {
        let Some(storage) = self.shape.get().storage else {
            return R::default();
        };
        let (page, place) = (self.resolve(page), self.placement(page, storage));
        // A handler may draw in the middle of drawing on the card, so the borrow ends here.
        if let Some(pixels) = self.ram.borrow_mut().get_mut(&page) {
            return draw(Surface::new(Backend::Direct(Direct::Bytes(pixels)), place));
        }
        let memory = match pc.ports_are_observed() {
            true => None,
            false => Direct::of(pc.card_bus().into_vga(), storage),
        };
        match memory {
            Some(memory) => draw(Surface::new(Backend::Direct(memory), place)),
            None => ports::open(pc, storage, |ports| {
                draw(Surface::new(Backend::Ports(ports), place))
            }),
        }
    }

    /// Makes `page` the visual one. A page in RAM changes places with the one on the card.
    fn show(&self, pc: &mut Machine, page: u8) {
        let old = self.visual.get();
        let in_ram = self.ram.borrow_mut().remove(&page);
        if let Some(pixels) = in_ram {
            let mut shown = vec![0; RAM_PAGE_BYTES];
            pc.without_mouse_cursor(|pc| {
                self.open(pc, old, |mut card| {
                    card.read(Point::default(), &mut shown);
                    card.put(Point::default(), Block::new(&pixels, 0, RAM_PAGE_BYTES, 1));
                });
            });
            self.ram.borrow_mut().insert(old, shown);
        }
        self.visual.set(page);
    }
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Chooses the active page, which drawing and reading use (`fg_setpage`). A page that does not
    /// exist is ignored.
    #[doc(alias = "fg_setpage")]
    pub fn set_page(&mut self, page: u8) {
        self.begin();
        if self.state.pages.exists(page) {
            self.state.pages.active.set(page);
            self.mark_clip();
        }
    }

    /// The active page (`fg_getpage`).
    #[doc(alias = "fg_getpage")]
    #[inline]
    pub fn page(&self) -> u8 {
        self.begin();
        self.state.pages.active.get()
    }

    /// Shows a page, panned as the last one was (`fg_setvpage`). Waits for the next retrace unless
    /// the page is showing already. Numbers past the last page start again from 0.
    #[doc(alias = "fg_setvpage")]
    #[track_caller]
    pub fn set_visual_page(&mut self, page: u8) -> Result<(), Closed> {
        self.begin();
        let page = self.state.pages.resolve(page);
        if page == self.visual_page() {
            return Ok(());
        }
        self.state.pages.show(self.pc.borrow_mut(), page);
        self.set_start_address()
    }

    /// The page on the screen (`fg_getvpage`).
    #[doc(alias = "fg_getvpage")]
    pub fn visual_page(&self) -> u8 {
        self.begin();
        self.state.pages.visual.get()
    }

    /// Chooses the hidden page, for [`save`](Self::save), [`restore`](Self::restore) and
    /// [`fade_in`](Self::fade_in) (`fg_sethpage`).
    #[doc(alias = "fg_sethpage")]
    pub fn set_hidden_page(&mut self, page: u8) {
        self.begin();
        self.state.pages.hidden.set(page);
    }

    /// The hidden page (`fg_gethpage`).
    #[doc(alias = "fg_gethpage")]
    pub fn hidden_page(&self) -> u8 {
        self.begin();
        self.state.pages.hidden.get()
    }

    /// Creates a black page in RAM, which lasts until the next mode set (`fg_allocate`).
    #[doc(alias = "fg_allocate")]
    pub fn allocate(&mut self, page: u8) -> Result<(), PageError> {
        self.begin();
        let pages = &self.state.pages;
        if page < pages.shape.get().count {
            return Err(PageError::Physical);
        }
        if self.shape().storage != Some(Storage::Chained) || page >= PAGE_NUMBERS {
            return Err(PageError::Unavailable);
        }
        if pages.exists(page) {
            return Err(PageError::Exists);
        }
        pages.ram.borrow_mut().insert(page, vec![0; RAM_PAGE_BYTES]);
        Ok(())
    }

    /// Frees a page in RAM (`fg_freepage`). While a page is visual it counts as physical.
    #[doc(alias = "fg_freepage")]
    pub fn free_page(&mut self, page: u8) -> Result<(), PageError> {
        self.begin();
        let pages = &self.state.pages;
        if page < pages.shape.get().count || page == pages.visual.get() {
            return Err(PageError::Physical);
        }
        pages
            .ram
            .borrow_mut()
            .remove(&page)
            .ok_or(PageError::Missing)?;
        pages.active.set(pages.resolve(pages.active.get()));
        Ok(())
    }

    /// The page's last column (`fg_getmaxx`).
    #[doc(alias = "fg_getmaxx")]
    pub fn max_x(&self) -> i32 {
        self.begin();
        self.shape().width - 1
    }

    /// The page's last row (`fg_getmaxy`).
    #[doc(alias = "fg_getmaxy")]
    pub fn max_y(&self) -> i32 {
        self.begin();
        self.shape().height - 1
    }

    #[inline]
    pub(super) fn shape(&self) -> PageShape {
        self.state.pages.shape.get()
    }

    /// Runs `draw` on a page, with pixels replacing what is there.
    #[inline(always)]
    pub(super) fn on_page<R: Default>(&mut self, page: u8, draw: impl FnOnce(Surface) -> R) -> R {
        self.state.pages.open(self.pc.borrow_mut(), page, draw)
    }

    /// Runs `draw` on the active page, with the current operation.
    #[inline(always)]
    pub(super) fn on_active_page<R: Default>(&mut self, draw: impl FnOnce(Surface) -> R) -> R {
        let operation = self.state.pen.operation.get();
        self.on_page(
            self.state.pages.active.get(),
            #[inline(always)]
            move |surface| {
                draw(Surface {
                    operation,
                    ..surface
                })
            },
        )
    }
}
