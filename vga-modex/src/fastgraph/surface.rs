//! A page as rows of one-byte pixels, whatever holds it and whichever back end draws on it.
//!
//! Every shape is written once on top of this. Coordinates are not checked against the page. They
//! become a pixel number, which wraps at the end of memory.

use super::backend::direct::Direct;
use super::backend::ports::Ports;
use super::backend::ram::Ram;
use super::backend::{Block, Spans};
use super::{Operation, Point, Rect};

pub(super) enum Backend<'a> {
    Direct(Direct<'a>),
    Ports(Ports<'a>),
    Ram(Ram<'a>),
}

/// Where a page is in the memory that holds it.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The number of the page's top-left pixel.
    pub start: usize,
    /// Pixels from one row to the next.
    pub pitch: usize,
    /// The pixels that the memory holds: a power of two.
    pub capacity: usize,
}

impl Placement {
    /// A point's pixel number.
    #[inline]
    pub fn locate(self, at: Point) -> usize {
        let row = (at.y as usize).wrapping_mul(self.pitch);
        self.start.wrapping_add(row).wrapping_add(at.x as usize) & (self.capacity - 1)
    }

    #[inline]
    pub fn spans(self, top_left: Point, width: usize, height: usize) -> Spans {
        Spans {
            first: self.locate(top_left),
            pitch: self.pitch,
            width,
            height,
        }
    }

    /// How many of a block's rows fit in memory. More would wrap round and draw over them again.
    #[inline]
    pub fn rows_before_wrap(self, width: usize, height: usize) -> usize {
        let step = self.pitch.max(width);
        // Nearly every block fits, and is spared the division.
        if height.saturating_mul(step) <= self.capacity {
            height
        } else {
            self.capacity.div_ceil(step)
        }
    }
}

/// One page.
pub(super) struct Surface<'a> {
    pub backend: Backend<'a>,
    pub place: Placement,
    pub operation: Operation,
}

impl<'a> Surface<'a> {
    #[inline(always)]
    pub fn new(backend: Backend<'a>, place: Placement) -> Self {
        Self {
            backend,
            place,
            operation: Operation::Replace,
        }
    }

    #[inline]
    pub fn pixel(&mut self, at: Point) -> u8 {
        match &mut self.backend {
            Backend::Direct(memory) => memory.pixel(self.place.locate(at)),
            Backend::Ports(_) | Backend::Ram(_) => {
                let mut pixel = [0];
                self.read(at, &mut pixel);
                pixel[0]
            }
        }
    }

    /// Reads one span.
    pub fn read(&mut self, at: Point, pixels: &mut [u8]) {
        self.read_spans(self.place.spans(at, pixels.len(), 1), pixels);
    }

    /// The pixels of a rectangle of bounded size, top row first.
    pub fn read_rect(&mut self, area: Rect) -> Vec<u8> {
        let (width, height) = (area.width() as usize, area.height() as usize);
        let mut pixels = vec![0; width * height];
        self.read_spans(
            self.place.spans(area.top_left(), width, height),
            &mut pixels,
        );
        pixels
    }

    pub fn read_spans(&mut self, spans: Spans, pixels: &mut [u8]) {
        match &mut self.backend {
            Backend::Direct(memory) => memory.read(spans, pixels),
            Backend::Ports(ports) => ports.read(spans, pixels),
            Backend::Ram(ram) => ram.read(spans, pixels),
        }
    }

    #[inline(always)]
    pub fn plot(&mut self, at: Point, colour: u8) {
        let spans = self.place.spans(at, 1, 1);
        match &mut self.backend {
            Backend::Direct(memory) => memory.plot(spans.first, colour, self.operation),
            Backend::Ports(ports) => ports.fill(spans, colour, self.operation),
            Backend::Ram(ram) => ram.fill(spans, colour, self.operation),
        }
    }

    /// Fills one span.
    #[inline]
    pub fn fill(&mut self, at: Point, length: usize, colour: u8) {
        self.fill_spans(self.place.spans(at, length, 1), colour);
    }

    pub fn fill_rect(&mut self, area: Rect, colour: u8) {
        if area.is_empty() {
            return;
        }
        let place = self.place;
        let height = place.rows_before_wrap(place.pitch, area.height() as usize);
        let mut spans = place.spans(area.top_left(), area.width() as usize, height);
        if spans.width >= spans.pitch {
            // The rows touch, so they are one span.
            (spans.width, spans.height) = (spans.extent().min(place.capacity), 1);
        }
        self.fill_spans(spans, colour);
    }

    #[inline(always)]
    fn fill_spans(&mut self, spans: Spans, colour: u8) {
        match &mut self.backend {
            Backend::Direct(memory) => memory.fill(spans, colour, self.operation),
            Backend::Ports(ports) => ports.fill(spans, colour, self.operation),
            Backend::Ram(ram) => ram.fill(spans, colour, self.operation),
        }
    }

    /// Draws the colour that `colour_at` gives for each column and row, or leaves the pixel.
    #[inline]
    pub fn paint(&mut self, spans: Spans, colour_at: impl Fn(usize, usize) -> Option<u8>) {
        match &mut self.backend {
            Backend::Direct(memory) => memory.draw(spans, self.operation, colour_at),
            Backend::Ports(ports) => ports.draw(spans, self.operation, colour_at),
            Backend::Ram(ram) => ram.draw(spans, self.operation, &colour_at),
        }
    }

    /// Draws a block of pixels. `KEYED` leaves out colour 0, and `MIRRORED` swaps left and right.
    #[inline(always)]
    pub fn draw<const KEYED: bool, const MIRRORED: bool>(&mut self, spans: Spans, source: Block) {
        match &mut self.backend {
            Backend::Direct(memory) if self.operation == Operation::Replace => {
                memory.draw_block::<KEYED, MIRRORED>(spans, source);
            }
            _ => self.draw_pixel_by_pixel(spans, source, KEYED, MIRRORED),
        }
    }

    #[inline(never)]
    fn draw_pixel_by_pixel(
        &mut self,
        spans: Spans,
        source: Block,
        is_keyed: bool,
        is_mirrored: bool,
    ) {
        self.paint(spans, |x, y| {
            let colour = source.row(y)[if is_mirrored { source.width - 1 - x } else { x }];
            (!is_keyed || colour != 0).then_some(colour)
        });
    }

    /// The spans that a block covers.
    #[inline]
    pub fn under(&self, top_left: Point, source: Block) -> Spans {
        self.place.spans(top_left, source.width, source.height)
    }

    /// [`draw`](Self::draw)s every pixel of a block, the right way round.
    pub fn put(&mut self, top_left: Point, source: Block) {
        self.draw::<false, false>(self.under(top_left, source), source);
    }

    /// Draws `colour` wherever `bits` has a 1, top bit first.
    pub fn stencil(&mut self, top_left: Point, bits: Block, colour: u8) {
        let width = bits.width.saturating_mul(8);
        let spans = self.place.spans(top_left, width, bits.height);
        match &mut self.backend {
            Backend::Direct(memory) => memory.stencil(spans, bits, colour, self.operation),
            Backend::Ports(_) | Backend::Ram(_) => self.paint(spans, |x, y| {
                (bits.row(y)[x / 8] << (x % 8) >= 0x80).then_some(colour)
            }),
        }
    }
}
