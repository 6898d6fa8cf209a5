//! The inspector's drawing surface: rectangles and text at one of a few scales.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

/// Colours, as `0x00RRGGBB`.
pub(super) mod ink {
    pub const BACKGROUND: u32 = 0x14_171F;
    pub const PANEL: u32 = 0x1C_212D;
    pub const RAISED: u32 = 0x2C_3447;
    pub const HOVERED: u32 = 0x3D_4862;
    pub const HEADING: u32 = 0xFF_CC66;
    pub const TEXT: u32 = 0xD4_DBEA;
    pub const VALUE: u32 = 0xFF_FFFF;
    pub const FAINT: u32 = 0x93_9EB6;
    pub const DISABLED: u32 = 0x62_6C84;
    pub const AUTHOR: u32 = 0x8C_D0FF;
    pub const GOOD: u32 = 0x7F_E0A0;
    pub const WARNING: u32 = 0xFF_B454;
    pub const BAD: u32 = 0xFF_6670;
}

/// A space at which no line is broken.
pub(super) const UNBROKEN_SPACE: char = '\u{a0}';

/// The sizes of type, the smallest first. Every length grows with them.
const FONTS: [RasterHeight; 4] = [
    RasterHeight::Size16,
    RasterHeight::Size20,
    RasterHeight::Size24,
    RasterHeight::Size32,
];
/// A character's width and a line's height at the smallest.
const CELL: (i32, i32) = (7, 16);
/// A picture is drawn at the largest scale that leaves this much room for its three columns.
const ROOMY: (i32, i32) = (1200, 620);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        let (width, height) = (width.max(0), height.max(0));
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        );
        Self::new(x, y, right - x, bottom - y)
    }

    pub fn inset(self, across: i32, down: i32) -> Self {
        let (width, height) = (self.width - 2 * across, self.height - 2 * down);
        Self::new(self.x + across, self.y + down, width, height)
    }

    /// Cuts a strip off the top, and gives it.
    pub fn take_top(&mut self, height: i32) -> Self {
        let strip = Self::new(self.x, self.y, self.width, height.min(self.height));
        *self = Self::new(self.x, strip.bottom(), self.width, self.height - height);
        strip
    }

    pub fn take_bottom(&mut self, height: i32) -> Self {
        let height = height.min(self.height);
        self.height -= height;
        Self::new(self.x, self.bottom(), self.width, height)
    }

    pub fn take_left(&mut self, width: i32) -> Self {
        let strip = Self::new(self.x, self.y, width.min(self.width), self.height);
        *self = Self::new(strip.right(), self.y, self.width - width, self.height);
        strip
    }
}

/// `share` 256ths of the way from one colour to the other.
pub(super) fn mix(from: u32, to: u32, share: u32) -> u32 {
    let part = |mask: u32| ((from & mask) * (256 - share) + (to & mask) * share) >> 8 & mask;
    part(0xFF_00FF) | part(0x00_FF00)
}

pub(super) struct Canvas {
    pub whole: Area,
    /// Nothing is drawn outside this.
    pub clip: Area,
    pub character_width: i32,
    pub line_height: i32,
    font: RasterHeight,
    pixels: Vec<u32>,
}

fn width_of(font: RasterHeight) -> i32 {
    get_raster_width(FontWeight::Regular, font) as i32
}

impl Canvas {
    pub fn new((width, height): (usize, usize), density: f32) -> Self {
        let whole = Area::new(0, 0, width as i32, height as i32);
        let suits = |&font: &RasterHeight| {
            let has_room = whole.width * CELL.0 >= ROOMY.0 * width_of(font)
                && whole.height * CELL.0 >= ROOMY.1 * width_of(font);
            // A little under the display's density is too small to read; a little over is not.
            has_room || width_of(font) as f32 <= 1.1 * density * CELL.0 as f32
        };
        let font = FONTS.into_iter().rfind(suits).unwrap_or(FONTS[0]);
        Self {
            whole,
            clip: whole,
            character_width: width_of(font),
            line_height: CELL.1 * width_of(font) / CELL.0,
            font,
            pixels: vec![0; width * height],
        }
    }

    /// A length at the smallest scale, at this one.
    pub fn scaled(&self, length: i32) -> i32 {
        (length * self.character_width + CELL.0 / 2) / CELL.0
    }

    pub fn text_width(&self, text: &str) -> i32 {
        text.chars().count() as i32 * self.character_width
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    fn row(&mut self, area: Area, y: i32) -> &mut [u32] {
        let start = (y * self.whole.width + area.x) as usize;
        match area.width {
            0 => &mut [],
            width => &mut self.pixels[start..][..width as usize],
        }
    }

    /// Colours each pixel by its place within the area, and by its present colour.
    pub fn paint(&mut self, area: Area, mut colour: impl FnMut(i32, i32, u32) -> u32) {
        let shown = area.within(self.clip);
        for y in shown.y..shown.bottom() {
            for (pixel, x) in self.row(shown, y).iter_mut().zip(shown.x - area.x..) {
                *pixel = colour(x, y - area.y, *pixel);
            }
        }
    }

    pub fn fill(&mut self, area: Area, colour: u32) {
        let shown = area.within(self.clip);
        (shown.y..shown.bottom()).for_each(|y| self.row(shown, y).fill(colour));
    }

    /// A filled rectangle with its corners off.
    pub fn plate(&mut self, area: Area, colour: u32) {
        let corner = self.scaled(2);
        for cut in 0..=corner {
            self.fill(area.inset(cut, corner - cut), colour);
        }
    }

    pub fn outline(&mut self, area: Area, colour: u32) {
        let (
            Area {
                x,
                y,
                width,
                height,
            },
            pen,
        ) = (area, self.scaled(1));
        self.fill(Area::new(x, y, width, pen), colour);
        self.fill(Area::new(x, area.bottom() - pen, width, pen), colour);
        self.fill(Area::new(x, y, pen, height), colour);
        self.fill(Area::new(area.right() - pen, y, pen, height), colour);
    }

    /// Gives where the text ends.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, colour: u32) -> i32 {
        let raster = |character| match character {
            UNBROKEN_SPACE => get_raster(' ', FontWeight::Regular, self.font),
            _ => get_raster(character, FontWeight::Regular, self.font),
        };
        let glyphs: Vec<_> = (text.chars().filter_map(|it| raster(it).or(raster('?')))).collect();
        for glyph in glyphs {
            let (width, height) = (glyph.width() as i32, glyph.height() as i32);
            let cell = Area::new(x, y + (self.line_height - height) / 2, width, height);
            self.paint(cell, |x, y, under| {
                match u32::from(glyph.pixels()[(y * width + x) as usize]) {
                    0 => under,
                    // Light strokes on a dark ground look thinner than their coverage.
                    cover => mix(under, colour, cover + cover * (256 - cover) / 400),
                }
            });
            x += width;
        }
        x
    }
}
