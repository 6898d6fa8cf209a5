//! Which part of the map is in view, and how that follows Tommy.

use super::CELL;
use super::body::{Body, Direction};
use super::terrain::Terrain;
use crate::data::episode::Camera as Tuning;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The cells of the page, across and down, within which Tommy does not push the camera.
const DEAD_COLUMNS: RangeInclusive<i32> = 4..=14;
const DEAD_ROWS: RangeInclusive<i32> = 5..=11;
/// Looking stops when his feet are this far down the page.
const LOOK_DOWN_LIMIT: i32 = 48;
const LOOK_UP_LIMIT: i32 = 200;

/// A gliding camera closes this fraction of the way to its aim in a step.
const EASE: i32 = 5;
/// How fast its lead swings round.
const LEAD_SPEED: i32 = 3;
/// It keeps still through a jump of this height.
const STILL_JUMP: i32 = 80;
/// In a fall it aims at where he will be in this many steps.
const FALL_FORESIGHT: i32 = 6;

/// The sizes along one axis.
#[derive(Clone, Copy)]
struct Extent {
    window: i32,
    page_cells: i32,
    map_cells: i32,
}

impl Extent {
    const WINDOW: (i32, i32) = (320, 200);
    const PAGE_CELLS: (i32, i32) = (22, 15);

    fn of(terrain: Terrain) -> (Self, Self) {
        let (window, page) = (Self::WINDOW, Self::PAGE_CELLS);
        (
            Self {
                window: window.0,
                page_cells: page.0,
                map_cells: terrain.columns,
            },
            Self {
                window: window.1,
                page_cells: page.1,
                map_cells: terrain.rows,
            },
        )
    }

    fn last_pan(self) -> i32 {
        self.page_cells * CELL - self.window
    }

    fn last_origin(self) -> i32 {
        self.map_cells - self.page_cells
    }

    fn limit(self) -> i32 {
        self.map_cells * CELL - self.window
    }
}

/// The camera along one axis. The same position can be split in several ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Axis {
    /// The map cell at the page's edge.
    pub origin: i32,
    /// The window's offset in the page.
    pub pan: i32,
}

impl Axis {
    /// The map pixel at the window's edge.
    pub fn position(self) -> i32 {
        self.origin * CELL + self.pan
    }

    fn seated(position: i32, extent: Extent) -> Self {
        if position < CELL {
            Self {
                origin: 0,
                pan: position,
            }
        } else if position >= extent.limit() {
            Self {
                origin: extent.last_origin(),
                pan: extent.last_pan(),
            }
        } else {
            Self {
                origin: position / CELL - 1,
                pan: CELL + position % CELL,
            }
        }
    }

    /// At the map's edge nothing moves, not even part of the distance.
    fn advance(&mut self, distance: i32, extent: Extent) {
        if self.pan + distance <= extent.last_pan() {
            self.pan += distance;
        } else if self.origin < extent.last_origin() {
            self.origin += 1;
            self.pan += distance - CELL;
        }
    }

    fn retreat(&mut self, distance: i32) {
        if self.pan >= distance {
            self.pan -= distance;
        } else if self.origin > 0 {
            self.origin -= 1;
            self.pan += CELL - distance;
        }
    }

    fn ease_towards(&mut self, aim: i32, extent: Extent) {
        let gap = aim.clamp(0, extent.limit()) - self.position();
        let distance = ((gap.abs() + EASE - 1) / EASE).min(CELL - 1);
        if gap < 0 {
            self.retreat(distance);
        } else {
            self.advance(distance, extent);
        }
    }
}

/// What a gliding camera needs to know of Tommy.
pub(super) struct Subject<'a> {
    pub body: &'a Body,
    pub is_moving: bool,
    pub is_grounded: bool,
    pub fall_speed: i32,
    /// -1 when he looks up, 1 when he looks down.
    pub look: i32,
}

/// The window onto the map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Camera {
    /// Across.
    pub x: Axis,
    /// Down.
    pub y: Axis,
    /// Whether it was seated in this step, so that the whole page must be painted.
    pub seated: bool,
    /// How far right of Tommy a gliding camera aims.
    pub(super) lead: i32,
    /// The map row that a gliding camera treats as the ground.
    pub(super) ground: i32,
}

impl Camera {
    /// Jumps to a position, splitting both axes afresh.
    pub(super) fn seat(&mut self, (x, y): (i32, i32), terrain: Terrain) {
        let (across, down) = Extent::of(terrain);
        (self.x, self.y) = (Axis::seated(x, across), Axis::seated(y, down));
        self.seated = true;
    }

    fn scroll(&mut self, direction: Direction, distance: i32, terrain: Terrain) {
        let (across, down) = Extent::of(terrain);
        match direction {
            Direction::Left => self.x.retreat(distance),
            Direction::Right => self.x.advance(distance, across),
            Direction::Up => self.y.retreat(distance),
            Direction::Down if distance < CELL => self.y.advance(distance, down),
            Direction::Down => {
                let y = (self.y.position() + distance).min(down.limit());
                self.seat((self.x.position(), y), terrain);
            }
        }
    }

    /// Scrolls if `body` is outside the dead zone on that side.
    pub(super) fn follow(
        &mut self,
        body: &Body,
        direction: Direction,
        distance: i32,
        terrain: Terrain,
    ) {
        let (column, row) = (body.x / CELL - self.x.origin, body.y / CELL - self.y.origin);
        let is_outside = match direction {
            Direction::Left => column < *DEAD_COLUMNS.start(),
            Direction::Right => column > *DEAD_COLUMNS.end(),
            Direction::Up => row < *DEAD_ROWS.start(),
            Direction::Down => row > *DEAD_ROWS.end(),
        };
        if is_outside {
            self.scroll(direction, distance, terrain);
        }
    }

    /// Scrolls up or down by a pixel while that keeps `body` on the page.
    pub(super) fn look(&mut self, body: &Body, direction: Direction, terrain: Terrain) {
        let feet = body.y - self.y.origin * CELL;
        let may = if direction == Direction::Down {
            feet > LOOK_DOWN_LIMIT
        } else {
            feet < LOOK_UP_LIMIT
        };
        if may {
            self.scroll(direction, 1, terrain);
        }
    }

    /// Jumps to where it would come to rest on `body`.
    pub(super) fn frame(&mut self, body: &Body, tuning: &Tuning, terrain: Terrain) {
        (self.lead, self.ground) = (tuning.lead * body.facing.sign(), body.y);
        let (x, y) = self.aim(body, tuning);
        self.seat((x.max(0), y.max(0)), terrain);
    }

    /// Eases towards a view of what is ahead of Tommy and, in a fall, below him.
    pub(super) fn glide(&mut self, subject: &Subject, tuning: &Tuning, terrain: Terrain) {
        let body = subject.body;
        if subject.is_moving {
            let swing = tuning.lead * body.facing.sign() - self.lead;
            self.lead += swing.clamp(-LEAD_SPEED, LEAD_SPEED);
        }
        let slack = if subject.is_grounded { 0 } else { STILL_JUMP };
        let is_below_ground = body.y > self.ground;
        self.ground = self.ground.clamp(body.y, body.y + slack);
        let foresight = if is_below_ground {
            subject.fall_speed * FALL_FORESIGHT
        } else {
            0
        };
        let to_floor = terrain.reach(body, Direction::Down, foresight);

        let (x, y) = self.aim(body, tuning);
        let (across, down) = Extent::of(terrain);
        self.x.ease_towards(x, across);
        self.y
            .ease_towards(y + to_floor + subject.look * tuning.look, down);
    }

    fn aim(&self, body: &Body, tuning: &Tuning) -> (i32, i32) {
        (
            body.feet().0 + self.lead - Extent::WINDOW.0 / 2,
            self.ground - tuning.ground_row,
        )
    }

    /// Whether any cell that `body` would make dirty is on the page.
    pub(super) fn has_on_page(&self, body: &Body) -> bool {
        let meets = |first: i32, last: i32, origin, cells| {
            last / CELL >= origin && first / CELL < origin + cells
        };
        let (x, (columns, rows)) = (body.x + body.shift, Extent::PAGE_CELLS);
        meets(x, x + body.width, self.x.origin, columns)
            && meets(body.y - body.height, body.y, self.y.origin, rows)
    }

    /// Whether `x` is within `margin` of the page less its outermost columns.
    pub(super) fn spans(&self, x: i32, margin: i32) -> bool {
        let (first, last) = (self.x.origin + 1, self.x.origin + Extent::PAGE_CELLS.0 - 1);
        (first * CELL - margin..=last * CELL + margin).contains(&x)
    }

    /// Whether any of `body` is within `margin` of the window.
    pub(super) fn sees(&self, body: &Body, margin: i32) -> bool {
        let (width, height) = Extent::WINDOW;
        let window = Body {
            x: self.x.position(),
            y: self.y.position() + height,
            width,
            height,
            ..Body::NOWHERE
        };
        window.is_within(margin, body)
    }
}
