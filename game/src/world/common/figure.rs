//! The sprites that the view is asked to draw.

use vga_modex::fastgraph::Rect;

use super::body::{Body, Facing};

/// How a figure's colours are changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    /// They are not.
    None,
    /// Tommy's silhouette after a hit.
    Blink,
    /// An enemy lit up by a hit.
    Struck,
}

/// Where a figure lies among the others. The foreground's tiles are before them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Behind the characters.
    Behind,
    /// With them, in the order of their turns.
    Among,
    /// Before them.
    Before,
}

/// A sprite to draw, in map pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    /// The same from step to step for as long as the thing lasts.
    pub id: u64,
    /// An index into [`Content::sprites`](crate::world::Content::sprites).
    pub sprite: usize,
    /// Left column.
    pub x: i32,
    /// Bottom row.
    pub y: i32,
    /// Facing left mirrors it.
    pub facing: Facing,
    /// How its colours are changed.
    pub tint: Tint,
    /// Where it lies among the others.
    pub depth: Depth,
    /// The width and height of a rectangle that the sprite fills, over and over from the top left,
    /// cut off at the right and the bottom. Without one the sprite is drawn once.
    pub repeat: Option<(i32, i32)>,
    /// The pixel of a repeated sprite that is at the rectangle's top left.
    pub offset: (i32, i32),
    /// How many of each 16 pixels are left out.
    pub fade: u8,
}

impl Figure {
    /// A body's sprite with its lower-left pixel at the body's, shifted. `None` if it has no sprite.
    pub(crate) fn of(body: &Body, tint: Tint) -> Option<Self> {
        Some(Self {
            id: body.id.into(),
            sprite: body.sprite?,
            x: body.x + body.shift,
            y: body.y,
            facing: body.facing,
            tint,
            depth: Depth::Among,
            repeat: None,
            offset: (0, 0),
            fade: 0,
        })
    }

    /// A sprite repeated over `area`. Bodies and what hangs over them have the ids below 2⁴⁰.
    pub(crate) fn repeated(id: u64, sprite: usize, area: Rect, depth: Depth) -> Self {
        Self {
            id,
            sprite,
            x: area.min_x,
            y: area.max_y,
            facing: Facing::Right,
            tint: Tint::None,
            depth,
            repeat: Some((area.width(), area.height())),
            offset: (0, 0),
            fade: 0,
        }
    }
}
