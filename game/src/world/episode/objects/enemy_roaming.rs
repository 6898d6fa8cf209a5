//! How enemies hover, leap from hiding, swim, cling and drift.

use crate::data::episode::{Area, CharacterKind, FlightPath, Hover, Leap, Motion, Range};
use crate::world::common::body::{Body, Direction};
use crate::world::common::collision::Collision;
use crate::world::episode::model::context::Context;
use crate::world::episode::model::object::Enemy;

/// How far a ceiling or a wall may be from the place that the map gives one that clings to it.
const CLINGING_REACH: i32 = 32;

impl Enemy {
    /// Everywhere that its feet can be, if the level's clock alone says where it is.
    pub(super) fn timed_range(&self, rules: &CharacterKind, ctx: &Context) -> Option<Area> {
        let home = Area::default().shifted(self.home.feet);
        match &rules.motion {
            Motion::Hover(hover) if rules.speed == 0 => {
                let path = self.flight_path(ctx).map_or(home, |path| path.range);
                Some(path.grown(hover.reach()))
            }
            Motion::Leap(leap) => Some(home.grown(leap.height.max(leap.length))),
            _ => None,
        }
    }

    fn flight_path<'a>(&self, ctx: &Context<'a>) -> Option<&'a FlightPath> {
        ctx.circuit.flights[self.placement?].as_ref()
    }

    fn phase(&self, ctx: &Context) -> u8 {
        self.placement.map_or(0, |it| ctx.placements[it].phase)
    }

    /// Goes to its place. With a `speed` it flies there, and stops to attack.
    pub(super) fn hover(
        &mut self,
        hover: &Hover,
        rules: &CharacterKind,
        tommy: &Body,
        ctx: &Context,
    ) {
        if self.speed > 0 && !self.is_free() {
            return self.dive(ctx);
        }
        let (clock, phase) = (ctx.field.devices.clock, self.phase(ctx));
        let along = (self.flight_path(ctx)).map_or((0, 0), |path| path.offset(clock, phase));
        let (sway, home) = (hover.offset(clock, phase), self.home.feet);
        let body = &mut self.character.body;
        let (x, y) = body.feet();
        let limit = if self.speed > 0 { self.speed } else { i32::MAX };
        let dx = (home.0 + along.0 + sway.0 - x).clamp(-limit, limit);
        let dy = (home.1 + along.1 + sway.1 - y).clamp(-limit, limit);
        if self.character.action.is_none() {
            let is_watching = (rules.chases).is_some_and(|it| it.holds((x, y), tommy.feet()));
            body.face(if is_watching { tommy.feet().0 } else { x + dx });
        }
        body.put_feet((x + dx, y + dy));
    }

    /// Keeps the speeds of a strike in the air, if one is under way.
    pub(super) fn dive(&mut self, ctx: &Context) {
        if self.striking(ctx).is_some() {
            self.character.slide_across(ctx);
            self.character.slide_down(ctx);
        }
    }

    pub(super) fn leap(&mut self, leap: &Leap, rules: &CharacterKind, ctx: &mut Context) {
        let point = leap.at(ctx.field.devices.clock, self.phase(ctx));
        let (body, home, content) = (&mut self.character.body, self.home, ctx.content);
        body.facing = if point.is_homeward && leap.length > 0 {
            home.facing.opposite()
        } else {
            home.facing
        };
        let (x, y) = home.feet;
        body.put_feet((x + point.ahead * home.facing.sign(), y - point.up));
        self.is_hidden = point.step < 0;
        let warned = point.step + leap.warning_steps as i32;
        let sprite = match (u32::try_from(point.step), u32::try_from(warned)) {
            (Ok(step), _) => {
                (rules.moving.as_ref()).map(|clip| content.stretched(clip, step, leap.steps))
            }
            (_, Ok(step)) => Some(content.looped(&leap.warning, step)),
            _ => None,
        };
        body.sprite = None;
        sprite.inspect(|&sprite| body.show(sprite, content.sprites()));
        if point.step == 0 {
            ctx.play_at(body, leap.sound.as_ref());
        }
    }

    /// Patrols at the depth of its home or makes for Tommy. Out of water it falls and lies.
    pub(super) fn swim(
        &mut self,
        range: Range,
        rules: &CharacterKind,
        tommy: &Body,
        ctx: &Context,
    ) {
        let is_wet = |body: &Body| ctx.medium(body.middle()).is_water();
        let (body, home) = (self.character.body, self.home.feet);
        if !is_wet(&body) {
            self.fall(rules, ctx);
            return;
        }
        let is_chasing = is_wet(tommy)
            && range.holds(home, tommy.feet())
            && (rules.chases).is_some_and(|range| range.holds(body.feet(), tommy.feet()));
        let (dx, dy) = if self.striking(ctx).is_some() {
            (self.character.vx, self.character.vy)
        } else if self.is_free() {
            if is_chasing {
                self.turn_to(tommy);
            }
            let depth = if is_chasing {
                tommy.middle().1 + body.height / 2
            } else {
                home.1
            };
            let across = self.speed * self.character.body.facing.sign();
            (across, (depth - body.y).signum())
        } else {
            return;
        };
        let keeps_under = |body: &Body| ctx.medium((body.feet().0, body.top())).is_water();
        let has_swum = self.roam(Direction::across(dx), range, is_wet, ctx);
        self.roam(
            Direction::downwards(dy),
            range,
            |it| dy > 0 || keeps_under(it),
            ctx,
        );
        if !has_swum && !is_chasing && self.is_free() {
            self.turn_round();
        }
    }

    /// Goes to and fro along the surface that is to one `side` of it.
    pub(super) fn cling(&mut self, side: Direction, range: Range, ctx: &Context) {
        if !self.is_free() {
            return;
        }
        let body = &mut self.character.body;
        // A box that is larger than the cell beside the surface starts partly inside that.
        let mut backed_out = (0..CLINGING_REACH).map(|far| body.moved(side, -far));
        *body = backed_out
            .find(|it| !ctx.terrain.buries(it))
            .unwrap_or(*body);
        if ctx.terrain.reach(body, side, CLINGING_REACH) < CLINGING_REACH {
            ctx.terrain.slide(body, side, CLINGING_REACH);
        }
        let is_overhead = side == Direction::Up;
        let way = if is_overhead {
            body.forward()
        } else {
            Direction::downwards(self.character.vy).0
        };
        let has_hold = |body: &Body| {
            let tip = if is_overhead { body.width } else { body.height } - 1;
            !ctx.terrain.is_free(&body.moved(way, tip), side)
        };
        if self.speed == 0 || self.roam((way, self.speed), range, has_hold, ctx) {
            return;
        }
        if is_overhead {
            self.turn_round();
        } else {
            self.character.vy = if way == Direction::Up { 1 } else { -1 };
        }
    }

    pub(super) fn drift(&mut self, range: Range, ctx: &Context) {
        if !self.is_free() {
            return self.dive(ctx);
        }
        let (across, (down, _)) = (
            self.character.body.forward(),
            Direction::downwards(self.character.vy),
        );
        if !self.roam((across, self.speed), range, |_| true, ctx) {
            self.turn_round();
        }
        if !self.roam((down, self.speed), range, |_| true, ctx) {
            self.character.vy = if down == Direction::Up { 1 } else { -1 };
        }
    }

    fn turn_round(&mut self) {
        self.character.body.facing = self.character.body.facing.opposite();
    }

    /// Makes a move that ends in a place that `suits` it and takes it no further out of its
    /// range. Says whether it moved.
    fn roam(
        &mut self,
        (direction, distance): (Direction, i32),
        range: Range,
        suits: impl Fn(&Body) -> bool,
        ctx: &Context,
    ) -> bool {
        let (mut next, home) = (self.character.body, self.home.feet);
        let beyond = |body: &Body| {
            let (x, y) = body.feet();
            ((x - home.0).abs() - range.x).max(0) + ((y - home.1).abs() - range.y).max(0)
        };
        let has_moved = ctx.terrain.slide(&mut next, direction, distance) > 0
            && beyond(&next) <= beyond(&self.character.body)
            && suits(&next);
        if has_moved {
            self.character.body = next;
        }
        has_moved
    }
}
