//! Pages that are not at their usual place on the card.
//!
//! A *virtual* page is in RAM and can be drawn on and shown. Only modes 4 to 6 and 19 have them,
//! because the others draw with the card's help. A *logical* page, in any mode, only keeps a copy of
//! a whole page.

use std::borrow::BorrowMut;

use super::backend::Storage;
use super::page_shape::PAGE_NUMBERS;
use super::pages::Home;
use super::{Fastgraph, Mode};
use crate::pc::Machine;
use crate::vga::{self, PLANES};

const GRAPHICS_WINDOW: u32 = 0xA_0000;
pub(super) const CGA_WINDOW: u32 = 0xB_8000;
pub(super) const CGA_PAGE_BYTES: usize = 0x4000;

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
    /// The number is above 63, or the mode has no virtual pages.
    #[error("pages in RAM are numbered 1 to 63, and only modes 4 to 6 and 19 draw on them")]
    Unavailable,
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Creates a black page in RAM, which lasts until the next mode set (`fg_allocate`). Only modes
    /// 4 to 6 and 19 have these virtual pages.
    #[doc(alias = "fg_allocate")]
    pub fn allocate(&mut self, page: u8) -> Result<(), PageError> {
        if !self.has_virtual_pages() && page >= self.shape().count {
            return Err(PageError::Unavailable);
        }
        self.allocate_logical(page)
    }

    /// Whether the mode can draw on pages in RAM, and show them.
    pub fn has_virtual_pages(&self) -> bool {
        self.begin();
        self.state.pages.draws_in_ram()
    }

    /// [`allocate`](Self::allocate) in any mode, for a page that only [`copy_page`](Self::copy_page)
    /// uses (`fg_alloccms`, `fg_allocems`, `fg_allocxms`).
    #[doc(alias = "fg_alloccms", alias = "fg_allocems", alias = "fg_allocxms")]
    pub fn allocate_logical(&mut self, page: u8) -> Result<(), PageError> {
        self.begin();
        let pages = &self.state.pages;
        if page < self.shape().count {
            return Err(PageError::Physical);
        } else if page >= PAGE_NUMBERS {
            return Err(PageError::Unavailable);
        } else if pages.exists(page) || pages.is_in_ram(page) {
            return Err(PageError::Exists);
        }
        let drawable = self.shape().storage.filter(|_| pages.draws_in_ram());
        let bytes = vec![0; drawable.map_or(0, Storage::capacity)];
        pages.homes.borrow_mut().insert(page, Home::Own(bytes));
        Ok(())
    }

    /// Frees a page in RAM (`fg_freepage`). While a page is visual it counts as physical.
    #[doc(alias = "fg_freepage")]
    pub fn free_page(&mut self, page: u8) -> Result<(), PageError> {
        self.begin();
        let pages = &self.state.pages;
        if page < self.shape().count || page == pages.visual.get() {
            return Err(PageError::Physical);
        }
        pages
            .homes
            .borrow_mut()
            .remove(&page)
            .ok_or(PageError::Missing)?;
        pages.active.set(pages.resolve(pages.active.get()));
        Ok(())
    }

    /// Makes a page of the memory at a physical address, on the card or in the machine's RAM, until
    /// the next mode set (`fg_setentry`). In RAM it takes [`page_bytes`](Self::page_bytes).
    #[doc(alias = "fg_setentry")]
    pub fn place_page(&mut self, page: u8, address: u32) -> Result<(), PageError> {
        self.begin();
        let home = if vga::ADDRESSES.contains(&address) {
            let offset = address.saturating_sub(self.window()) as usize;
            Home::Card(
                self.shape()
                    .storage
                    .map_or(offset / 2, |it| offset * it.pixels_per_address()),
            )
        } else if page == self.visual_page() {
            return Err(PageError::Physical);
        } else {
            Home::Ram(address)
        };
        if page >= PAGE_NUMBERS {
            return Err(PageError::Unavailable);
        }
        self.state.pages.homes.borrow_mut().insert(page, home);
        self.state.pages.choose_back_end(self.pc.borrow());
        Ok(())
    }

    /// A page's physical address (`fg_getaddr`, `fg_getentry`). One that does not exist has none,
    /// and nor has one that [`allocate`](Self::allocate) made, which is outside the machine.
    #[doc(alias = "fg_getaddr", alias = "fg_getentry")]
    pub fn page_address(&self, page: u8) -> Option<u32> {
        self.begin();
        let pages = &self.state.pages;
        match pages.homes.borrow().get(&page) {
            Some(Home::Own(_)) => return None,
            Some(&Home::Ram(address)) => return Some(address),
            Some(Home::Card(_)) | None => {}
        }
        let start = pages.start(page);
        let offset = self
            .shape()
            .storage
            .map_or(2 * start, |it| start / it.pixels_per_address());
        pages.exists(page).then(|| self.window() + offset as u32)
    }

    /// The bytes that a page takes in RAM (`fg_pagesize`).
    #[doc(alias = "fg_pagesize")]
    pub fn page_bytes(&self) -> usize {
        self.begin();
        let shape = self.shape();
        match shape.storage {
            None => 2 * shape.spacing,
            Some(_) if self.state.pages.cga_bits.get().is_some() => CGA_PAGE_BYTES,
            Some(Storage::Planar) => shape.spacing / 8 * self.shown_planes().len(),
            Some(_) => shape.spacing,
        }
    }

    /// The address at which the CPU sees the start of video memory.
    pub(super) fn window(&self) -> u32 {
        const MONOCHROME_TEXT: u8 = 7;
        const MONOCHROME_WINDOW: u32 = 0xB_0000;
        match self.is_text() {
            true if self.machine().video_mode() == MONOCHROME_TEXT => MONOCHROME_WINDOW,
            false if self.state.pages.cga_bits.get().is_none() => GRAPHICS_WINDOW,
            _ => CGA_WINDOW,
        }
    }

    fn shown_planes(&self) -> &'static [usize] {
        const ALL: [usize; PLANES] = [0, 1, 2, 3];
        match self.mode() {
            Mode::Mono640x350 => &[0, 2],
            Mode::Mono640x480 => &[0],
            _ => &ALL,
        }
    }

    pub(super) fn is_logical(&self, page: u8) -> bool {
        self.state.pages.is_in_ram(page) && !self.state.pages.draws_in_ram()
    }

    /// A whole page as a block, of the planes that show.
    pub(super) fn take_page(&mut self, page: u8) -> Vec<u8> {
        let address = match self.state.pages.homes.borrow().get(&page) {
            Some(Home::Own(block)) => return block.clone(),
            Some(&Home::Ram(address)) => Some(address),
            Some(Home::Card(_)) | None => None,
        };
        let Some(address) = address else {
            return self.read_block(page, self.shape().area(), self.shown_planes());
        };
        let mut block = vec![0; self.page_bytes().min(vga::MEMORY_BYTES)];
        self.machine_mut().read_memory(address, &mut block);
        block
    }

    pub(super) fn store_page(&mut self, page: u8, block: &[u8]) {
        let address = match self.state.pages.homes.borrow_mut().get_mut(&page) {
            Some(Home::Own(own)) => return block.clone_into(own),
            Some(&mut Home::Ram(address)) => Some(address),
            Some(Home::Card(_)) | None => None,
        };
        match address {
            Some(address) => self.machine_mut().write_memory(address, block),
            None => {
                let rows = self.whole_page(page).height() as usize;
                self.write_block(page, self.shape().area(), self.shown_planes(), block, rows);
            }
        }
    }
}
