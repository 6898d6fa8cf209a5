//! Climbing vines and ladders.

use super::moves::Stance;
use super::tommy::Player;
use crate::data::Attributes;
use crate::data::demo::Keys;
use crate::data::episode::Climb;
use crate::world::common::arrows::Arrows;
use crate::world::common::body::{Body, Direction, Facing, Shape};
use crate::world::common::collision::Collision;
use crate::world::common::grid::{CELL, Grid};
use crate::world::episode::model::context::Context;
use crate::world::original::player::State;

/// His hands reach so many rows down from the top of his body.
const HANDS: i32 = 12;
/// How fast he is drawn to the middle of what he climbs.
const CENTRING_SPEED: i32 = 3;
/// He catches hold of nothing in the first moves of a jump, so that he can jump off with Up held.
const JUMP_OFF_MOVES: u32 = 7;
const LADDER_TOP: Attributes = Attributes::CLIMB.union(Attributes::SOLID_TOP);

/// A column of cells, some of which can be climbed.
#[derive(Clone, Copy)]
struct Ladder<'a> {
    grid: Grid<'a>,
    column: i32,
}

impl<'a> Ladder<'a> {
    /// The nearest column within reach that `suits`.
    fn near(
        body: &Body,
        rules: &Climb,
        grid: Grid<'a>,
        suits: impl Fn(Self) -> bool,
    ) -> Option<Self> {
        let ahead = rules.reach * body.facing.sign();
        let ladders = [0, ahead, -ahead].map(|offset| Self {
            grid,
            column: (body.feet().0 + offset).div_euclid(CELL),
        });
        ladders.into_iter().find(|&ladder| suits(ladder))
    }

    fn has(self, attributes: Attributes, top: i32, bottom: i32) -> bool {
        (top.div_euclid(CELL)..=bottom.div_euclid(CELL))
            .any(|row| self.grid.has(attributes, self.column, row))
    }

    /// Whether it has something for his hands, or a ledge for him to climb onto.
    fn leads_up(self, body: &Body) -> bool {
        self.has(Attributes::CLIMB, body.top(), body.top() + HANDS)
            || self.has(LADDER_TOP, body.top(), body.y)
    }

    fn leads_down(self, body: &Body) -> bool {
        self.has(LADDER_TOP, body.y + 1, body.y + 1)
    }

    fn holds(self, body: &Body) -> bool {
        self.has(Attributes::CLIMB, body.top(), body.y + 1)
    }

    /// A body as it meets the floor here: it passes the ledges that the ladder does.
    fn passing_ledges(self, body: &Body) -> Body {
        let shape = if self.leads_down(body) {
            Shape::Heavy
        } else {
            body.shape
        };
        Body { shape, ..*body }
    }
}

impl Player {
    pub(super) fn try_to_climb(&mut self, ctx: &mut Context) {
        let (body, keys) = (self.character.body, self.keys);
        let wants_to = keys.intersects(Keys::UP | Keys::DOWN) && !keys.contains(Keys::SHOOT);
        let Some(rules) = (ctx.rules.climb.as_ref()).filter(|_| wants_to && body.is_boxed()) else {
            return;
        };
        let can = match self.control.state {
            State::Jump => self.control.air.moves >= JUMP_OFF_MOVES,
            State::FallStart | State::Fall => true,
            _ => self.is_on_his_feet() && !keys.has_arrow() && !self.wants_to_jump(ctx),
        };
        let suits = |ladder: Ladder| {
            if keys.contains(Keys::UP) {
                return ladder.leads_up(&body);
            }
            !self.is_airborne()
                && ladder.leads_down(&body)
                && (ctx.terrain).is_free(
                    &ladder.passing_ledges(&self.centred(ladder)),
                    Direction::Down,
                )
        };
        if can && Ladder::near(&body, rules, ctx.terrain.grid, suits).is_some() {
            self.take_stance(Stance::Climbing, ctx);
            self.control.air.buffered = 0;
            ctx.play("grab");
        }
    }

    fn centred(&self, ladder: Ladder) -> Body {
        let mut body = self.character.body;
        body.put_feet((ladder.column * CELL + CELL / 2, body.y));
        body
    }

    /// Jumps off or lets go, if he has a reason to.
    pub(super) fn try_to_leave_ladder(&mut self, ctx: &Context) {
        let is_going_down = self.keys.contains(Keys::DOWN) && !self.keys.has_arrow();
        if self.is_helpless() || (self.wants_to_jump(ctx) && is_going_down) {
            self.let_go(ctx);
        } else if self.wants_to_jump(ctx) {
            self.control.moves.stance = Stance::Upright;
            self.control.state = State::JumpStart;
        }
    }

    pub(super) fn climb(&mut self, rules: &Climb, ctx: &mut Context) {
        let (start, grid) = (self.character.body, ctx.terrain.grid);
        let Some(ladder) = Ladder::near(&start, rules, grid, |ladder| ladder.holds(&start)) else {
            return self.let_go(ctx);
        };
        let (direction, off_centre) = Direction::across(self.centred(ladder).x - start.x);
        let (body, terrain) = (&mut self.character.body, ctx.terrain);
        let shuffled = terrain.slide(body, direction, off_centre.min(CENTRING_SPEED));
        body.facing = self.keys.arrow(Facing::Right).unwrap_or(body.facing);

        let is_going_up = self.keys.contains(Keys::UP);
        if self.keys.contains(Keys::SHOOT) {
            return self.fire(ctx);
        } else if is_going_up {
            for _ in 0..rules.up {
                if ladder.leads_up(body) {
                    terrain.slide(body, Direction::Up, 1);
                }
            }
        } else if self.keys.contains(Keys::DOWN) {
            for _ in 0..rules.down {
                body.y += terrain.reach(&ladder.passing_ledges(body), Direction::Down, 1);
            }
        }
        let is_stuck = body.y == start.y && shuffled == 0;
        let is_done = if is_going_up {
            !ladder.leads_up(body)
        } else {
            is_stuck
        };
        if is_done && !terrain.is_free(body, Direction::Down) {
            self.control.moves.stance = Stance::Upright;
        }
    }
}
