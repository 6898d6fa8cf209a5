//! Clipped pixels and spans, through the card's ports and its window.

use vga_modex::Machine;
use vga_modex::pc::CardBus;
use vga_modex::vga::{PLANE_BYTES, graphics, port, sequencer};

use super::{Operation, Point, Rect, Screen, Span, Storage};

const EGA_WINDOW: u32 = 0xA0000;
const CGA_WINDOW: u32 = 0xB8000;
const CGA_BANK_BYTES: u32 = 0x2000;
const ALL_BITS: u8 = 0xFF;

/// The nanoseconds that a library's inner loops take.
pub struct Pace {
    /// One pixel of a line or a curve.
    pub pixel: u64,
    /// Starting on a row of a fill.
    pub span: u64,
    /// Eight pixels of a solid fill.
    pub solid: u64,
    /// Eight pixels of a pattern.
    pub patterned: u64,
    /// A pixel of an image that is read.
    pub read: u64,
    /// A pixel of an image that is written.
    pub write: u64,
}

/// How an area is filled.
#[derive(Clone, Copy)]
pub struct Ink {
    pub colour: u8,
    /// Rows of bits, the top one leftmost, repeated from the screen's corner.
    pub pattern: [u8; 8],
    /// Whether the pattern's gaps are drawn, in colour 0.
    pub is_opaque: bool,
    pub operation: Operation,
}

impl Ink {
    pub const SOLID: [u8; 8] = [ALL_BITS; 8];

    pub fn solid(colour: u8) -> Self {
        Self {
            colour,
            pattern: Self::SOLID,
            is_opaque: true,
            operation: Operation::Replace,
        }
    }

    pub fn row(&self, y: i32) -> u8 {
        self.pattern[y.rem_euclid(8) as usize]
    }
}

/// One page, for the length of one call.
pub struct Canvas<'pc> {
    bus: CardBus<'pc>,
    pub screen: Screen,
    page_start: u32,
    clip: Rect,
    pace: &'static Pace,
    /// What the card has been told to do with colours, if it is in write mode 2.
    operation: Option<Operation>,
    /// The time that the real library would have taken so far.
    pub ns: u64,
    pub has_drawn: bool,
    pub has_clipped: bool,
}

impl<'pc> Canvas<'pc> {
    pub fn new(
        pc: &'pc mut Machine,
        screen: Screen,
        page: u8,
        clip: Rect,
        pace: &'static Pace,
    ) -> Self {
        let page_bytes = PLANE_BYTES as u32 / u32::from(screen.pages);
        Self {
            bus: pc.card_bus(),
            screen,
            page_start: u32::from(page % screen.pages) * page_bytes,
            clip: clip.intersection(screen.area()),
            pace,
            operation: None,
            ns: 0,
            has_drawn: false,
            has_clipped: false,
        }
    }

    /// Leaves the card ready for plain writes, and gives the time that the call has taken.
    pub fn finish(mut self) -> u64 {
        if self.operation.is_some() {
            self.set(graphics::MODE, 0);
            self.set(graphics::DATA_ROTATE, 0);
            self.set(graphics::BIT_MASK, ALL_BITS);
        }
        self.ns
    }

    pub fn clip(&self) -> Rect {
        self.clip
    }

    pub fn set_clip(&mut self, clip: Rect) {
        self.clip = clip.intersection(self.screen.area());
    }

    pub fn plot(&mut self, at: Point, colour: u8, operation: Operation) {
        if self.visible(Span::new(at.x, at.x, at.y)).is_some() {
            self.ns += self.pace.pixel;
            self.store(at, colour, operation);
        }
    }

    pub fn fill(&mut self, span: Span, ink: &Ink) {
        let Some(span) = self.visible(span) else {
            return;
        };
        let bits = ink.row(span.y);
        let each = if ink.pattern == Ink::SOLID {
            self.pace.solid
        } else {
            self.pace.patterned
        };
        self.ns += self.pace.span + each * span.length() as u64 / 8;
        self.fill_bits(span, bits, ink.colour, ink.operation);
        if ink.is_opaque && bits != ALL_BITS {
            self.fill_bits(span, !bits, 0, ink.operation);
        }
    }

    pub fn fill_rect(&mut self, area: Rect, ink: &Ink) {
        let inside = area.intersection(self.clip);
        self.has_clipped |= inside != area;
        for y in inside.min_y..=inside.max_y {
            self.fill(Span::new(area.min_x, area.max_x, y), ink);
        }
    }

    /// Draws a row of an image.
    pub fn write(&mut self, at: Point, pixels: &[u8], operation: Operation) {
        let whole = Span::new(at.x, at.x + pixels.len() as i32 - 1, at.y);
        let Some(span) = self.visible(whole) else {
            return;
        };
        self.ns += self.pace.write * span.length() as u64;
        for x in span.left..=span.right {
            self.store(
                Point::new(x, span.y),
                pixels[(x - at.x) as usize],
                operation,
            );
        }
    }

    /// Reads a row, whatever the clip region is. Beyond the screen it is colour 0.
    pub fn read(&mut self, span: Span) -> Vec<u8> {
        let mut pixels = vec![0; span.length()];
        let Some(seen) = span.within(self.screen.area()) else {
            return pixels;
        };
        self.ns += self.pace.read * seen.length() as u64;
        let per_byte = 8 / self.screen.plane_bits();
        let (skipped, first) = (
            seen.left as usize % per_byte,
            self.address(seen.left, seen.y),
        );
        let addresses = first..=self.address(seen.right, seen.y);
        let planes: Vec<Vec<u8>> = match self.screen.storage {
            Storage::Planar(masks) => {
                let planes = masks.iter().map(|mask| {
                    self.set(graphics::READ_MAP_SELECT, mask.trailing_zeros() as u8);
                    addresses
                        .clone()
                        .map(|address| self.bus.peek(address))
                        .collect()
                });
                let planes = planes.collect();
                self.set(graphics::READ_MAP_SELECT, 0);
                planes
            }
            _ => vec![addresses.map(|address| self.bus.peek(address)).collect()],
        };
        let row = self
            .screen
            .unpack(planes.iter().map(Vec::as_slice), skipped + seen.length());
        pixels[(seen.left - span.left) as usize..][..seen.length()]
            .copy_from_slice(&row[skipped..]);
        pixels
    }

    pub fn pixel(&mut self, at: Point) -> u8 {
        self.read(Span::new(at.x, at.x, at.y))[0]
    }

    /// Lets drawing reach every plane, whatever the program has done to the map mask.
    pub fn enable_planes(&mut self) {
        if matches!(self.screen.storage, Storage::Planar(_)) {
            (self.bus).set_register(
                port::SEQUENCER_INDEX,
                sequencer::MAP_MASK,
                sequencer::ALL_PLANES,
            );
        }
    }

    fn visible(&mut self, span: Span) -> Option<Span> {
        let visible = span.within(self.clip);
        self.has_drawn |= visible.is_some();
        self.has_clipped |= visible != Some(span);
        visible
    }

    fn address(&self, x: i32, y: i32) -> u32 {
        let bits = self.screen.plane_bits() as u32;
        let (column, y, pitch) = (
            x as u32 * bits / 8,
            y as u32,
            self.screen.width as u32 * bits / 8,
        );
        match self.screen.storage {
            Storage::Cga { .. } => CGA_WINDOW + y % 2 * CGA_BANK_BYTES + y / 2 * pitch + column,
            _ => EGA_WINDOW + self.page_start + y * pitch + column,
        }
    }

    fn fill_bits(&mut self, span: Span, bits: u8, colour: u8, operation: Operation) {
        let Storage::Planar(masks) = self.screen.storage else {
            for x in (span.left..=span.right).filter(|x| bits << (x % 8) >= 0x80) {
                self.store(Point::new(x, span.y), colour, operation);
            }
            return;
        };
        self.prepare(operation);
        let (first, last) = (
            self.address(span.left, span.y),
            self.address(span.right, span.y),
        );
        let planes = masks
            .iter()
            .enumerate()
            .filter(|(bit, _)| colour >> bit & 1 != 0);
        let planes = planes.fold(0, |planes, (_, mask)| planes | mask);
        let mut bit_mask = None;
        for address in first..=last {
            let left = if address == first {
                ALL_BITS >> (span.left % 8)
            } else {
                ALL_BITS
            };
            let right = if address == last {
                ALL_BITS << (7 - span.right % 8)
            } else {
                ALL_BITS
            };
            let mask = bits & left & right;
            if bit_mask.replace(mask) != Some(mask) {
                self.set(graphics::BIT_MASK, mask);
            }
            if mask != ALL_BITS || operation != Operation::Replace {
                self.bus.peek(address);
            }
            self.bus.poke(address, planes);
        }
    }

    fn store(&mut self, at: Point, colour: u8, operation: Operation) {
        if matches!(self.screen.storage, Storage::Planar(_)) {
            return self.fill_bits(Span::new(at.x, at.x, at.y), ALL_BITS, colour, operation);
        }
        let (bits, address) = (self.screen.plane_bits(), self.address(at.x, at.y));
        let shift = 8 - bits - at.x as usize * bits % 8;
        let (mask, old) = (self.screen.max_colour() << shift, self.bus.peek(address));
        let new = match operation {
            Operation::Replace => colour << shift,
            Operation::And => colour << shift & old,
            Operation::Or => colour << shift | old,
            Operation::Xor => colour << shift ^ old,
        };
        self.bus.poke(address, old & !mask | new & mask);
    }

    fn prepare(&mut self, operation: Operation) {
        if self.operation.replace(operation) != Some(operation) {
            let function = match operation {
                Operation::Replace => 0,
                Operation::And => graphics::AND,
                Operation::Or => graphics::OR,
                Operation::Xor => graphics::XOR,
            };
            self.set(graphics::MODE, graphics::WRITE_COLOUR);
            self.set(graphics::DATA_ROTATE, function);
        }
    }

    fn set(&mut self, register: u8, value: u8) {
        self.bus.set_register(port::GRAPHICS_INDEX, register, value);
    }
}
