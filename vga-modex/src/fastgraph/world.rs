//! World space: coordinates of the program's choosing, with y growing upwards.
//!
//! The original has a twin of most routines for it. Here the coordinates are converted instead:
//!
//! ```
//! use vga_modex::Machine;
//! use vga_modex::fastgraph::{Fastgraph, Mode, World};
//!
//! let mut fg = Fastgraph::new(Machine::headless());
//! fg.set_mode(Mode::X320x240);
//! fg.set_world(World { min_x: -1.0, max_x: 1.0, min_y: 0.0, max_y: 1.0 });
//! fg.set_colour(14);
//! fg.point(fg.world_point(1.0, 0.0)); // fg_pointw
//! assert_eq!(fg.pixel((319, 239)), 14);
//! ```

use std::borrow::BorrowMut;

use super::{Fastgraph, Point, Rect};
use crate::pc::Machine;

/// A rectangle in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    /// The left edge.
    pub min_x: f64,
    /// The right edge.
    pub max_x: f64,
    /// The bottom edge.
    pub min_y: f64,
    /// The top edge.
    pub max_y: f64,
}

impl Default for World {
    fn default() -> Self {
        Self {
            min_x: 0.0,
            max_x: 1.0,
            min_y: 0.0,
            max_y: 1.0,
        }
    }
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Says where the page's first and last columns and rows are in the world (`fg_setworld`). Until
    /// then they are at 0 and 1.
    #[doc(alias = "fg_setworld", alias = "fg_initw")]
    pub fn set_world(&mut self, edges: World) {
        self.count_call();
        self.state.world.set(edges);
    }

    /// The page's edges in the world (`fg_getworld`).
    #[doc(alias = "fg_getworld")]
    pub fn world(&self) -> World {
        self.count_call();
        self.state.world.get()
    }

    /// The columns and the rows in one unit of the world.
    pub(super) fn world_scale(&self) -> (f64, f64) {
        let world = self.world();
        (
            f64::from(self.max_x()) / (world.max_x - world.min_x),
            f64::from(self.max_y()) / (world.max_y - world.min_y),
        )
    }

    /// The pixel nearest to a place in the world (`fg_xscreen`, `fg_yscreen`).
    #[doc(
        alias = "fg_xscreen",
        alias = "fg_yscreen",
        alias = "fg_pointw",
        alias = "fg_paintw",
        alias = "fg_panw"
    )]
    pub fn world_point(&self, x: f64, y: f64) -> Point {
        let (world, (across, down)) = (self.world(), self.world_scale());
        Point::new(
            ((x - world.min_x) * across).round() as i32,
            ((world.max_y - y) * down).round() as i32,
        )
    }

    /// Where a pixel is in the world (`fg_xworld`, `fg_yworld`).
    #[doc(alias = "fg_xworld", alias = "fg_yworld")]
    pub fn in_world(&self, point: impl Into<Point>) -> (f64, f64) {
        let (point, world, (across, down)) = (point.into(), self.world(), self.world_scale());
        (
            world.min_x + f64::from(point.x) / across,
            world.max_y - f64::from(point.y) / down,
        )
    }

    /// The pixels of a rectangle in the world.
    #[doc(
        alias = "fg_rectw",
        alias = "fg_boxw",
        alias = "fg_setclipw",
        alias = "fg_savew"
    )]
    pub fn world_rect(&self, area: World) -> Rect {
        let near = self.world_point(area.min_x, area.max_y);
        let far = self.world_point(area.max_x, area.min_y);
        Rect::new(near.x, far.x, near.y, far.y)
    }

    /// The columns and the rows that a width and a height in the world come to.
    #[doc(alias = "fg_circlew", alias = "fg_ellipsew")]
    pub fn world_size(&self, width: f64, height: f64) -> (i32, i32) {
        let (across, down) = self.world_scale();
        (
            (width * across).round() as i32,
            (height * down).round() as i32,
        )
    }

    /// [`world_point`](Self::world_point) for a place that the cursor is about to go to. The exact
    /// place is remembered, so that [steps](Self::world_step) from it gather no rounding.
    #[doc(alias = "fg_movew", alias = "fg_draww", alias = "fg_dashw")]
    pub fn world_target(&self, x: f64, y: f64) -> Point {
        self.state.world_cursor.set((x, y));
        self.world_point(x, y)
    }

    /// The [`world_target`](Self::world_target) that is that far from the cursor.
    #[doc(alias = "fg_moverw", alias = "fg_drawrw", alias = "fg_dashrw")]
    pub fn world_step(&self, dx: f64, dy: f64) -> Point {
        let (x, y) = self.world_position();
        self.world_target(x + dx, y + dy)
    }

    pub(super) fn world_position(&self) -> (f64, f64) {
        match self.state.world_cursor.get() {
            (x, y) if self.world_point(x, y) == self.position() => (x, y),
            _ => self.in_world(self.position()),
        }
    }
}
