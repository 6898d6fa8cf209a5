//! What the world tells the picture besides its figures: liquids, lights and shaking.

use vga_modex::fastgraph::Rect;

/// What a [`Pool`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Liquid {
    /// It tints whatever is in it.
    Water,
    /// It hides whatever is in it.
    Lava,
}

/// A body of liquid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pool {
    /// The same from step to step.
    pub id: u64,
    /// What it holds.
    pub liquid: Liquid,
    /// The map pixels that it fills now. The top row is its surface.
    pub area: Rect,
}

/// A flame or a lamp, which brightens a dark level while Tommy is near.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Light {
    /// In map pixels.
    pub x: i32,
    /// In map pixels.
    pub y: i32,
    /// How far from it the dark is complete.
    pub reach: i32,
}

/// The state of a level's surroundings after a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ambience {
    /// In any order. They may overlap, and may be out of sight.
    pub pools: Vec<Pool>,
    /// Those that are lit.
    pub lights: Vec<Light>,
    /// Parts of the foreground to see through, each with how many of each 16 pixels are left out.
    pub reveals: Vec<(Rect, u8)>,
    /// How many pixels the picture shakes each way.
    pub shake: i32,
}
