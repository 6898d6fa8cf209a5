//! Video pages: where each one is, and which are active, visual and hidden.

use std::borrow::BorrowMut;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::backend::direct::Direct;
use super::backend::ram::Ram;
use super::backend::{Block, Storage, ports};
use super::page_shape::PageShape;
use super::surface::{Backend, Placement, Surface};
use super::{Fastgraph, Point};
use crate::pc::{Closed, Machine};

/// Where a page is, if not at its usual place on the card.
pub(super) enum Home {
    /// In memory of its own: a byte a pixel if the mode can draw there, and otherwise a block.
    Own(Vec<u8>),
    /// At a physical address of the machine's RAM.
    Ram(u32),
    /// On the card, from this pixel or character on.
    Card(usize),
}

#[derive(Default)]
pub(super) struct Pages {
    pub shape: Cell<PageShape>,
    pub active: Cell<u8>,
    pub visual: Cell<u8>,
    pub hidden: Cell<u8>,
    /// How many pages are at their usual places on the card while the back end is direct.
    direct: Cell<u8>,
    /// Those that take the fastest path: the same while the mode is unchained, and otherwise none.
    direct_unchained: Cell<u8>,
    /// The visual page is always on the card.
    pub homes: RefCell<BTreeMap<u8, Home>>,
    /// The bits of a pixel, if Fastgraph has set one of the CGA's graphics modes.
    pub cga_bits: Cell<Option<usize>>,
}

impl Pages {
    pub fn reset(&self, shape: PageShape) {
        self.shape.set(shape);
        for page in [&self.active, &self.visual, &self.hidden] {
            page.set(0);
        }
        self.homes.take();
        self.cga_bits.take();
    }

    /// Changes the size of the pages, and keeps their numbers as far as they still exist.
    pub fn reshape(&self, shape: PageShape) {
        self.shape.set(shape);
        self.active.update(|page| self.resolve(page));
    }

    /// Call it whenever the shape or the machine's back end may have changed.
    pub fn choose_back_end(&self, pc: &Machine) {
        let shape = self.shape.get();
        let first_moved = self.homes.borrow().keys().next().copied();
        let usual = shape.count.min(first_moved.unwrap_or(u8::MAX));
        let has_direct = !matches!(shape.storage, None | Some(Storage::Irregular));
        let direct = if has_direct && !pc.ports_are_observed() {
            usual
        } else {
            0
        };
        let is_unchained = shape.storage == Some(Storage::Unchained);
        self.direct.set(direct);
        self.direct_unchained
            .set(if is_unchained { direct } else { 0 });
    }

    /// Whether the mode has virtual pages. In the others a page in RAM can only be copied whole.
    pub fn draws_in_ram(&self) -> bool {
        self.shape.get().storage == Some(Storage::Chained) || self.cga_bits.get().is_some()
    }

    pub fn is_in_ram(&self, page: u8) -> bool {
        matches!(
            self.homes.borrow().get(&page),
            Some(Home::Own(_) | Home::Ram(_))
        )
    }

    #[inline(never)]
    pub fn exists(&self, page: u8) -> bool {
        page < self.shape.get().count
            || page == self.visual.get()
            || self.homes.borrow().contains_key(&page)
                && (self.draws_in_ram() || !self.is_in_ram(page))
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
        Placement {
            start: self.start(page),
            pitch: self.shape.get().pitch,
            capacity: storage.capacity(),
        }
    }

    /// The number of a page's top-left pixel or character in the memory that holds it.
    pub fn start(&self, page: u8) -> usize {
        // Such a page has a memory to itself, on the card or in RAM.
        if self.draws_in_ram() {
            return 0;
        }
        let page = self.resolve(page);
        match self.homes.borrow().get(&page) {
            Some(&Home::Card(start)) => start,
            _ => usize::from(page) * self.shape.get().spacing,
        }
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

    /// A page that needs no looking up, in any mode that has the direct back end.
    #[inline(always)]
    pub fn direct<'pc>(&self, pc: &'pc mut Machine, page: u8) -> Option<(Direct<'pc>, Placement)> {
        let shape = self.shape.get();
        let storage = shape.storage.filter(|_| page < self.direct.get())?;
        let place = Placement {
            start: usize::from(page) * shape.spacing,
            pitch: shape.pitch,
            capacity: storage.capacity(),
        };
        Some((Direct::of(pc.card_bus().into_vga(), storage)?, place))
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
        if let Some((memory, place)) = self.direct(pc, page) {
            return draw(Surface::new(Backend::Direct(memory), place));
        }
        let Some(storage) = self.shape.get().storage else {
            return R::default();
        };
        let (page, place) = (self.resolve(page), self.placement(page, storage));
        // A handler may draw in the middle of drawing on the machine, so the borrow ends here.
        let address = match self.homes.borrow_mut().get_mut(&page) {
            _ if !self.draws_in_ram() => None,
            Some(Home::Own(pixels)) => {
                return draw(Surface::new(Backend::Direct(Direct::Bytes(pixels)), place));
            }
            Some(&mut Home::Ram(address)) => Some(address),
            Some(Home::Card(_)) | None => None,
        };
        if let Some(address) = address {
            let ram = Ram::new(pc, address, self.cga_bits.get());
            return draw(Surface::new(Backend::Ram(ram), place));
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
        if self.draws_in_ram() && self.is_in_ram(page) {
            let area = self.shape.get().area();
            let (width, height) = (area.width() as usize, area.height() as usize);
            pc.without_mouse_cursor(|pc| {
                let both = [page, old].map(|from| self.open(pc, from, |mut it| it.read_rect(area)));
                for (pixels, to) in both.iter().zip([old, page]) {
                    let block = Block::new(pixels, width, width, height);
                    self.open(pc, to, |mut it| it.put(Point::default(), block));
                }
            });
            let mut homes = self.homes.borrow_mut();
            if let Some(home) = homes.remove(&page) {
                homes.insert(old, home);
            }
            drop(homes);
            self.choose_back_end(pc);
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
        if self.is_text() {
            self.show_text_page(page);
        }
        self.set_start_address()
    }

    /// Shows the active page at the next retrace, and makes another page active: the one that was
    /// showing, or the first time page 0 or 1. Draw each frame whole, and then call this.
    ///
    /// A mode with room for only one page shows drawing as it happens, and this then only waits. In
    /// mode 19 a second page is made in RAM.
    #[track_caller]
    pub fn flip(&mut self) -> Result<(), Closed> {
        let (active, visual) = (self.page(), self.visual_page());
        if active != visual {
            // A page in RAM shows as it is copied, so its wait comes first.
            let is_copied = self.state.pages.is_in_ram(active);
            if is_copied {
                self.machine_mut().wait_retrace()?;
            }
            let skipped = self.state.skips_retrace.replace(is_copied);
            let shown = self.set_visual_page(active);
            self.state.skips_retrace.set(skipped);
            self.set_page(visual);
            return if self.is_text() {
                self.machine_mut().wait_retrace()
            } else {
                shown
            };
        }
        let other = u8::from(active == 0);
        if self.state.pages.draws_in_ram() {
            // It may exist already.
            let _ = self.allocate(other);
        }
        if self.whole_page(other) == self.shape().area() {
            self.set_page(other);
        }
        self.machine_mut().wait_retrace()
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
