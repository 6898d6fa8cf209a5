//! How enemies walk, fall, fly, dash and leap.

use crate::data::episode::{Attack, CharacterKind, Flight, Motion};
use crate::world::common::body::{Body, Direction};
use crate::world::common::collision::Collision;
use crate::world::episode::combat::launch::towards;
use crate::world::episode::model::character::ActionKind;
use crate::world::episode::model::context::Context;
use crate::world::episode::model::object::Enemy;

const TOP_FALL_SPEED: i32 = 12;
/// A chaser does not turn for less than this, so it does not dither under Tommy.
const CHASE_SLACK: i32 = 12;
/// How a flier bobs about its station, and for how many moves each height lasts.
const BOB: [i32; 8] = [0, 2, 3, 2, 0, -2, -3, -2];
const BOB_MOVES: u32 = 4;

impl Enemy {
    pub(super) fn make_move(&mut self, rules: &CharacterKind, tommy: &Body, ctx: &mut Context) {
        match &rules.motion {
            Motion::Walk {} => self.walk_or_fly(rules, tommy, ctx),
            Motion::Hover(hover) => self.hover(hover, rules, tommy, ctx),
            Motion::Leap(leap) => self.leap(leap, rules, ctx),
            Motion::Swim { range } => self.swim(*range, rules, tommy, ctx),
            Motion::Ceiling { range } => self.cling(Direction::Up, *range, ctx),
            Motion::Wall { range } => self.cling(self.home.facing.opposite().into(), *range, ctx),
            Motion::Drift { range } => self.drift(*range, ctx),
        }
    }

    /// Whether it is neither busy nor stunned.
    pub(super) fn is_free(&self) -> bool {
        self.character.action.is_none() && self.character.stun.is_none()
    }

    /// Faces Tommy, unless he is nearly over or under it.
    pub(super) fn turn_to(&mut self, tommy: &Body) {
        let body = &mut self.character.body;
        if (tommy.feet().0 - body.feet().0).abs() > CHASE_SLACK {
            body.face(tommy.feet().0);
        }
    }

    fn walk_or_fly(&mut self, rules: &CharacterKind, tommy: &Body, ctx: &Context) {
        let (is_striking, is_free) = (self.striking(ctx).is_some(), self.is_free());
        match rules.flight.filter(|_| self.character.stun.is_none()) {
            Some(flight) if is_free => self.fly(flight, tommy, ctx),
            Some(_) => self.dive(ctx),
            None => {
                let has_fallen = self.fall(rules, ctx);
                if self.form.is_thrown {
                    self.character.slide_across(ctx);
                    self.form.is_thrown = self.character.vy < 0 || self.is_airborne(ctx);
                } else if is_striking {
                    self.dash(rules, ctx);
                } else if is_free && !has_fallen {
                    self.walk(rules, tommy, ctx);
                }
            }
        }
    }

    /// The attack whose strike is under way.
    pub(super) fn striking<'a>(&self, ctx: &Context<'a>) -> Option<&'a Attack> {
        match self.character.action_kind()? {
            ActionKind::Strike(source) => self.character.attack(source, ctx.rules),
            _ => None,
        }
    }

    pub(super) fn is_airborne(&self, ctx: &Context) -> bool {
        ctx.terrain.is_free(&self.character.body, Direction::Down)
    }

    /// Says whether it moved.
    pub(super) fn fall(&mut self, rules: &CharacterKind, ctx: &Context) -> bool {
        self.character.vy = (self.character.vy + rules.gravity).min(TOP_FALL_SPEED);
        self.character.slide_down(ctx) > 0
    }

    /// How much of `distance` it is willing to go. A careful enemy stops at drops and hazards.
    fn safe_distance(&self, distance: i32, rules: &CharacterKind, ctx: &Context) -> i32 {
        if rules.careful {
            ctx.terrain.safe_footing(&self.character.body, distance)
        } else {
            distance
        }
    }

    fn walk(&mut self, rules: &CharacterKind, tommy: &Body, ctx: &Context) {
        let feet = self.character.body.feet();
        let is_chasing = (rules.chases).is_some_and(|range| range.holds(feet, tommy.feet()));
        if is_chasing {
            self.turn_to(tommy);
        }
        let body = &self.character.body;
        let is_stopped =
            !ctx.terrain.is_free(body, body.forward()) || self.safe_distance(1, rules, ctx) == 0;
        if is_stopped && !is_chasing && self.speed > 0 {
            self.character.body.facing = self.character.body.facing.opposite();
            if rules.turned_speed > 0 {
                self.speed = rules.turned_speed;
            }
        }
        let (forward, distance) = (
            self.character.body.forward(),
            self.safe_distance(self.speed, rules, ctx),
        );
        ctx.terrain
            .stride(&mut self.character.body, forward, distance);
    }

    fn dash(&mut self, rules: &CharacterKind, ctx: &Context) {
        if !self.is_airborne(ctx) {
            let has_landed = self.striking(ctx).is_some_and(|attack| attack.leap > 0);
            let speed = if has_landed {
                0
            } else {
                self.safe_distance(self.character.vx.abs(), rules, ctx)
            };
            self.character.vx = speed * self.character.body.facing.sign();
        }
        self.character.slide_across(ctx);
    }

    /// Sets the speeds with which a strike begins.
    pub(super) fn start_strike_motion(&mut self, attack: &Attack, tommy: &Body, ctx: &Context) {
        let (body, rules) = (self.character.body, self.character.rules(ctx.rules));
        if matches!(rules.motion, Motion::Ceiling { .. } | Motion::Wall { .. }) {
            return;
        }
        if (rules.flight.is_some() || rules.motion != Motion::Walk {}) && attack.aimed {
            (self.character.vx, self.character.vy) = towards(&body, tommy, attack.dash);
            return;
        }
        let mut speed = attack.dash;
        if attack.leap > 0 {
            let air_moves = (2 * attack.leap / rules.gravity.max(1)).max(1);
            let to_tommy = (tommy.feet().0 - body.feet().0).abs() + air_moves / 2;
            let length = if attack.aimed {
                to_tommy.min(speed * air_moves)
            } else {
                speed * air_moves
            };
            speed = self.safe_distance(length, rules, ctx) / air_moves;
        }
        (self.character.vx, self.character.vy) = (speed * body.facing.sign(), -attack.leap);
    }

    /// Makes for its station by Tommy, or for home once he has left its territory.
    fn fly(&mut self, flight: Flight, tommy: &Body, ctx: &Context) {
        let character = &mut self.character;
        let ((x, y), (tommy_x, tommy_y)) = (character.body.feet(), tommy.feet());
        let (station_x, station_y) = if flight.territory.holds(self.home.feet, tommy.feet()) {
            character.body.face(tommy_x);
            (
                tommy_x - flight.distance * character.body.facing.sign(),
                tommy_y - flight.height,
            )
        } else {
            character.body.face(self.home.feet.0);
            self.home.feet
        };
        let bob = BOB[(self.moves / BOB_MOVES) as usize % BOB.len()];
        character.vx = (station_x - x).clamp(-self.speed, self.speed);
        character.vy = (station_y + bob - y).clamp(-self.speed, self.speed);
        character.slide_across(ctx);
        character.slide_down(ctx);
    }
}
