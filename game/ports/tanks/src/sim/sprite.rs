//! A thing in the arena.

use serde::Serialize;

use super::{Layer, Vector};
use vga_modex::picture::Bitmap;

use crate::art::{Kind, Picture};

/// Counts timer ticks, and comes due once in each period. A period of 0 is never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Task(u8);

impl Task {
    pub fn is_due(&mut self, period: u8) -> bool {
        if period == 0 {
            return false;
        }
        self.0 = (self.0 + 1) % period;
        self.0 == 0
    }
}

/// Anything that is drawn over the ground.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sprite {
    /// What it is.
    pub kind: Kind,
    /// Its centre.
    pub position: Vector,
    /// How far each run of its movement task takes it.
    pub velocity: Vector,
    /// Which run of frames in its sheet it shows: a tank's heading, or a wall's direction.
    pub variant: u8,
    /// The frame within that run.
    pub frame: u8,
    /// The hits that it can still take. What has none to begin with cannot be broken.
    pub health: u8,
    /// The player who fired a shell, whose tank it passes through. Its one bounce clears this.
    pub(super) owner: Option<usize>,
    pub(super) is_removed: bool,
    pub(super) movement_task: Task,
    pub(super) frame_task: Task,
}

impl Sprite {
    /// At rest, on its first frame.
    pub fn new(kind: Kind, position: Vector) -> Self {
        Self {
            kind,
            position,
            velocity: Vector::default(),
            variant: 0,
            frame: 0,
            health: 0,
            owner: None,
            is_removed: false,
            movement_task: Task::default(),
            frame_task: Task::default(),
        }
    }

    /// The layer that it is drawn in.
    pub fn layer(&self) -> Layer {
        self.kind.frame_set().layer
    }

    pub(crate) fn picture(&self) -> &'static Picture {
        self.kind.picture(
            usize::from(self.variant) * usize::from(self.kind.frame_set().frames)
                + usize::from(self.frame),
        )
    }

    /// Whether a pixel of this sprite's picture meets a pixel of the other's. Shadows do not count.
    pub fn touches(&self, other: &Self) -> bool {
        self.shapes_overlap(&self.picture().solid, other, &other.picture().solid)
    }

    /// Like [`touches`](Self::touches), but a tank counts as a disc, so that it is always free to turn.
    pub(super) fn obstructs(&self, other: &Self) -> bool {
        self.shapes_overlap(self.footprint(), other, other.footprint())
    }

    pub(super) fn is_tank(&self) -> bool {
        matches!(self.kind, Kind::BlueTank | Kind::RedTank)
    }

    fn footprint(&self) -> &'static Bitmap {
        &if self.is_tank() || self.kind == Kind::Wreck {
            Kind::Footprint.picture(0)
        } else {
            self.picture()
        }
        .solid
    }

    fn shapes_overlap(&self, own: &Bitmap, other: &Self, others: &Bitmap) -> bool {
        let corner = |sprite: &Self, shape: &Bitmap| {
            let ((x, y), half) = (sprite.position.pixel(), shape.width() as i32 / 2);
            (x - half, y - half)
        };
        own.touches(corner(self, own), others, corner(other, others))
    }
}
