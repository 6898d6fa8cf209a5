//! The two pages on the card: drawing on the hidden one, keeping it up with the camera, flipping.

use std::mem;

use vga_modex::fastgraph::{Fastgraph, Image, Mode, Rect};
use vga_modex::vga::{Frame, Unit, attribute};
use vga_modex::{Closed, Machine};

use super::canvas::Canvas;
use super::colour::CLEAR;
use super::dirty::DirtyMarks;
use super::page::{Layers, Page, TOP_LEFT};
use super::palette::{ColourTable, FULL_BRIGHTNESS, Filter, Palette, dimmed};
use super::raster::{LINES_PER_ROW, Plan, Raster};
use super::viewport::Viewport;
use crate::data::{Bitmap, Level};
use crate::geometry::{lower_left, shifted};
use crate::video_memory::{
    CELL, MemoryMap, PAGE_HEIGHT, PAGE_WIDTH, STRIP, STRIP_HEIGHT, SURFACE, SURFACE_HEIGHT, WINDOW,
    WINDOW_HEIGHT, inspector_marks, stored_tile,
};

/// A split at this line is none, as the beam never gets there.
const NO_SPLIT: u16 = 1024;

/// How the card is to show a page, besides where its window is.
#[derive(Default)]
pub(crate) struct Showing {
    pub plan: Plan,
    pub has_strip: bool,
}

/// A PC in Mode X, with its video memory laid out for the game.
pub struct Display {
    fg: Fastgraph,
    visible: Page,
    hidden: Page,
    /// Whether the hidden page has moved on, so that the other must follow after the flip.
    stepped: bool,
    memory: MemoryMap,
    raster: Raster,
    is_split: bool,
    /// Whether the scratch area holds a strip that the next flip is to show.
    has_new_strip: bool,
}

impl Display {
    /// Sets the video mode. The screen stays black until a palette is set.
    pub fn new(pc: Machine) -> Self {
        let mut fg = Fastgraph::new(pc);
        fg.set_mode(Mode::X320x200);
        fg.resize(PAGE_WIDTH, SURFACE_HEIGHT);
        fg.set_transparent(CLEAR, true);
        let [visible, hidden] = MemoryMap::OF_1994.pages.map(Page::new);
        let raster = Raster::install(fg.machine_mut());
        let mut display = Self {
            fg,
            visible,
            hidden,
            stepped: false,
            memory: MemoryMap::OF_1994,
            raster,
            is_split: false,
            has_new_strip: false,
        };
        display.blank();
        display
    }

    /// The PC.
    pub fn machine(&mut self) -> &mut Machine {
        self.fg.machine_mut()
    }

    /// Waits for this many ticks of the BIOS clock, at 18.2 a second.
    pub(crate) fn wait_bios_ticks(&mut self, ticks: u32) -> Result<(), Closed> {
        self.fg.wait_ticks(ticks)
    }

    pub(crate) fn palette(&self) -> Palette {
        self.raster.palette()
    }

    /// The table that darkens the picture on the screen behind a panel.
    pub(crate) fn smoke(&self) -> ColourTable {
        let bars = self.raster.plan().copper.map(|it| usize::from(it.colour));
        (self.palette()).filtered(Filter::SMOKE, |index| Some(index) == bars)
    }

    /// What the monitor makes of the visible page. If colours change on the way down, that takes
    /// a pass of the beam.
    pub fn picture(&mut self) -> Result<&Frame, Closed> {
        if !self.raster.is_active() {
            return Ok(self.machine().vga_mut().scan_now());
        }
        self.machine().wait_retrace()?;
        Ok(self.machine().vga().frame())
    }

    /// Call this just after a flip or another wait for retrace, so that no picture has two palettes.
    pub(crate) fn set_palette(&mut self, palette: &Palette) {
        self.set_dimmed_palette(palette, FULL_BRIGHTNESS);
    }

    pub(super) fn set_dimmed_palette(&mut self, full: &Palette, brightness: u16) {
        let palette = Palette(full.0.map(|colour| dimmed(colour, brightness)));
        (self.raster).set_palette(self.fg.machine_mut(), &palette, brightness);
    }

    /// Lays memory out and puts a level's tiles in the stores. Neither page is of use after that.
    pub(super) fn load_tiles(&mut self, level: &Level, memory: MemoryMap) {
        if memory != self.memory {
            [self.visible, self.hidden] = memory.pages.map(Page::new);
            self.memory = memory;
        }
        let foreground = level.foreground.iter();
        let layers = foreground.map(|tiles| (memory.foreground_store, tiles));
        for (store, tiles) in layers.chain([(memory.background_store, &level.background)]) {
            for (number, picture) in (0..=u8::MAX).zip(&tiles.pictures) {
                self.fg.move_to(lower_left(stored_tile(store, number)));
                self.fg.put_image(&Image::from(picture));
            }
        }
        (self.visible.origin, self.hidden.origin) = (None, None);
    }

    /// Makes the hidden page hold the part of the map that `viewport` asks for.
    ///
    /// One cell away from the visible page it is a moved copy of that, and only the uncovered edge
    /// is left to paint. Any further away it is painted afresh.
    pub(crate) fn catch_up(&mut self, Viewport { origin, pan }: Viewport) {
        self.hidden.pan = pan;
        if self.hidden.origin == Some(origin) {
            return;
        }
        let step = (self.visible.origin).map(|old| (origin.x - old.x, origin.y - old.y));
        match step {
            Some((columns @ -1..=1, rows @ -1..=1)) => self.copy_visible_page(columns, rows),
            _ => self.hidden.dirty = DirtyMarks::ALL,
        }
        self.hidden.origin = Some(origin);
        self.stepped = true;
    }

    /// Copies the visible page and its marks to the hidden one, as seen from some cells further on.
    fn copy_visible_page(&mut self, columns: i32, rows: i32) {
        let (dx, dy) = (columns * CELL, rows * CELL);
        let (width, height) = (PAGE_WIDTH - dx.abs(), PAGE_HEIGHT - dy.abs());
        let kept = Rect::with_size((dx.max(0), dy.max(0)), width, height);
        let source = shifted(kept, 0, self.visible.area.min_y);
        let target = shifted(kept, -dx, self.hidden.area.min_y - dy);
        (self.fg).transfer(source, lower_left(target), SURFACE, SURFACE);
        self.hidden.dirty = self.visible.dirty.stepped(columns, rows);
        self.hidden.sky.clone_from(&self.visible.sky);
    }

    /// Repaints the hidden page's dirty cells, which wipes out the sprites of two pictures ago.
    pub(crate) fn repaint_dirty_cells(&mut self, layers: &Layers) {
        self.hidden.mark_sky(layers);
        self.hidden.mark_reveals(layers);
        (self.hidden).draw_background(&mut self.fg, &self.memory, layers);
        self.draw_foreground(layers);
        if self.fg.machine().is_inspected() {
            let repainted = self.hidden.dirty_cells().map(|(place, ..)| place);
            let marks = inspector_marks(&self.memory, repainted);
            self.machine().set_marks(marks);
        }
        self.hidden.dirty = DirtyMarks::default();
        self.hidden.mark_reveals(layers);
    }

    /// Draws the foreground tiles of the hidden page's dirty cells, over whatever made them so.
    pub(crate) fn draw_foreground(&mut self, layers: &Layers) {
        (self.hidden).draw_foreground(&mut self.fg, &self.memory, layers);
    }

    /// Has `draw` put a strip together in the scratch area, for the next flip to show.
    pub(super) fn prepare_strip(&mut self, draw: impl FnOnce(&mut Canvas)) {
        draw(&mut self.scratch());
        self.has_new_strip = true;
    }

    /// Below the line that the CRT controller compares with, the picture starts again at address 0.
    fn split(&mut self, is_split: bool) {
        if mem::replace(&mut self.is_split, is_split) == is_split {
            return;
        }
        let pc = self.machine();
        let line = ((WINDOW_HEIGHT - STRIP_HEIGHT) * LINES_PER_ROW) as u16;
        pc.split_screen_at(if is_split { line } else { NO_SPLIT });
        // Without this the strip would jitter with the playing field's panning.
        let mode = pc.vga().register(Unit::Attribute, attribute::MODE_CONTROL);
        pc.set_attribute(attribute::MODE_CONTROL, mode | attribute::PAN_TOP_ONLY);
    }

    /// The pages trade roles at the next retrace, which this waits for.
    pub(crate) fn flip(&mut self, showing: Showing) -> Result<(), Closed> {
        mem::swap(&mut self.visible, &mut self.hidden);
        self.fg.pan(self.visible.corner())?;
        self.raster.follow(self.fg.machine_mut(), showing.plan)?;
        self.split(showing.has_strip);
        // There is only one strip, but the beam is as far from it now as it can be.
        if mem::take(&mut self.has_new_strip) {
            let prepared = shifted(STRIP, 0, self.memory.scratch.min_y);
            (self.fg).transfer(prepared, lower_left(STRIP), SURFACE, SURFACE);
        }
        if mem::take(&mut self.stepped) {
            self.copy_visible_page(0, 0);
            self.hidden.origin = self.visible.origin;
        }
        Ok(())
    }

    /// The hidden page, in the window's coordinates.
    pub(super) fn hidden(&mut self) -> Canvas<'_> {
        self.hidden.canvas(&mut self.fg, &self.memory)
    }

    /// The page on the screen, in the window's coordinates.
    pub(crate) fn visible(&mut self) -> Canvas<'_> {
        self.visible.canvas(&mut self.fg, &self.memory)
    }

    /// The scratch area, from its top-left corner.
    pub(crate) fn scratch(&mut self) -> Canvas<'_> {
        self.region(self.memory.scratch)
    }

    fn region(&mut self, area: Rect) -> Canvas<'_> {
        Canvas::new(
            &mut self.fg,
            area,
            area.top_left(),
            self.memory.scratch,
            None,
        )
    }

    /// What the screen shows, with the strip and the water's tint made part of the picture.
    pub(crate) fn capture(&mut self) -> Bitmap {
        let mut picture = self.visible().read(WINDOW);
        if let Some(band) = self.raster.plan().band {
            let (top, height) = (band.rows.start as usize, band.rows.len());
            let dry = picture.crop(0, top, picture.width(), height);
            picture.draw(&dry.recoloured(|it| band.table[usize::from(it)]), 0, top);
        }
        if self.is_split {
            let strip = self.region(STRIP).read(STRIP);
            picture.draw(&strip, 0, (WINDOW_HEIGHT - STRIP_HEIGHT) as usize);
        }
        picture
    }

    /// Shows a picture other than the map: `backdrop`, and over it whatever `draw` adds.
    /// Copper bars stay behind it until the screen has been black.
    pub(crate) fn show(
        &mut self,
        backdrop: &Bitmap,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<(), Closed> {
        (self.hidden.origin, self.hidden.pan) = (None, TOP_LEFT);
        let mut canvas = self.hidden();
        canvas.fill(WINDOW, CLEAR);
        canvas.draw(backdrop, 0, 0);
        draw(&mut canvas);
        let copper = self.raster.plan().copper.filter(|_| self.is_lit());
        self.flip(Showing {
            plan: Plan { band: None, copper },
            has_strip: false,
        })
    }
}
