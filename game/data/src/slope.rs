//! Tiles that are solid only below a straight line.

use super::{Attributes, CELL};
use std::fmt;
use std::str::FromStr;

/// An edge's height is a multiple of this.
const QUARTER: i32 = CELL / 4;
/// Where the two edges' heights are among the bits of [`Attributes::SLOPE`].
const LEFT_SHIFT: u32 = Attributes::SLOPE.bits().trailing_zeros();
const RIGHT_SHIFT: u32 = LEFT_SHIFT + 3;
const EDGE_MASK: u16 = 0b111;

/// The ground in a tile, by its height in pixels at each edge. It is never steeper than 45°.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slope {
    left: i32,
    right: i32,
}

impl Slope {
    /// Every slope that a tile can have.
    pub fn all() -> impl Iterator<Item = Self> {
        let heights = || (0..=CELL).step_by(QUARTER as usize);
        let all = heights().flat_map(move |left| heights().map(move |right| Self { left, right }));
        all.filter(|slope| slope.left + slope.right > 0)
    }

    /// The height at the tile's left edge.
    pub fn left(self) -> i32 {
        self.left
    }

    /// The height at the tile's right edge.
    pub fn right(self) -> i32 {
        self.right
    }

    /// How many pixels of the tile's pixel column `x` are ground: at least 1.
    pub fn height_at(self, x: i32) -> i32 {
        let in_half_pixels = 2 * CELL * self.left + (self.right - self.left) * (2 * x + 1);
        (in_half_pixels + 2 * CELL - 1) / (2 * CELL)
    }

    /// Whether a pixel, counted from the tile's top-left corner, is ground.
    pub fn covers(self, x: i32, y: i32) -> bool {
        y >= CELL - self.height_at(x)
    }
}

/// The two heights, as in `0 16`.
impl fmt::Display for Slope {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.left, self.right)
    }
}

impl FromStr for Slope {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words = text.split(|letter: char| letter.is_whitespace() || letter == ',');
        let heights: Vec<_> = (words.filter(|word| !word.is_empty()).map(str::parse)).collect();
        let slope = Self::all().find(|slope| heights == [Ok(slope.left), Ok(slope.right)]);
        slope.ok_or(
            "the ground's height at the left and the right edge, such as \"0 16\": each is 0, 4, \
             8, 12 or 16, and not both 0",
        )
    }
}

impl Attributes {
    /// The tile's slope, if it has one.
    pub fn slope(self) -> Option<Slope> {
        let height = |shift: u32| (i32::from(self.bits() >> shift & EDGE_MASK) * QUARTER).min(CELL);
        self.intersects(Self::SLOPE).then(|| Slope {
            left: height(LEFT_SHIFT),
            right: height(RIGHT_SHIFT),
        })
    }

    /// These attributes with a slope in place of any other, and of any solid side.
    pub fn with_slope(self, slope: Slope) -> Self {
        let bits = |height: i32, shift: u32| ((height / QUARTER) as u16) << shift;
        let slope = bits(slope.left, LEFT_SHIFT) | bits(slope.right, RIGHT_SHIFT);
        (self - Self::SOLID - Self::SLOPE) | Self::from_bits_retain(slope)
    }
}
