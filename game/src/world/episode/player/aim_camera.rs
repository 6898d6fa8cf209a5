//! What the gliding camera is told of him.

use super::moves::Stance;
use super::surroundings::height_from;
use super::tommy::Player;
use crate::data::demo::Keys;
use crate::world::common::arrows::Arrows;
use crate::world::content::choices::CameraKind;
use crate::world::episode::model::camera::Target;
use crate::world::episode::model::context::Context;
use crate::world::original::player::State;

/// How much lower it aims while he climbs or swims, which puts him in the middle of the window.
const HANGING_TILT: i32 = 20;

impl Player {
    /// `carried` is how far solids have moved him in this step.
    pub(super) fn glide_camera(&mut self, carried: (i32, i32), ctx: &mut Context) {
        if ctx.modes.camera != CameraKind::Gliding {
            return;
        }
        let (state, arc) = (self.control.state, self.control.moves.arc);
        let tilt = self.tilt(ctx);
        let is_soaring = arc.is_launched && state == State::Jump;
        let is_on_foot = matches!(
            self.control.moves.stance,
            Stance::Upright | Stance::Crouching
        );
        let target = Target {
            body: &self.character.body,
            is_moving: self.keys.has_arrow() || state == State::Shoot,
            is_grounded: !self.is_airborne(),
            is_at_rest: state == State::Stand && is_on_foot && tilt == 0 && carried == (0, 0),
            fall_speed: self.character.vy.max(0) * i32::from(is_on_foot),
            rise_to_come: i32::from(is_soaring) * (arc.lift + height_from(-self.character.vy - 1)),
            is_coming_down: arc.is_launched && !is_soaring,
            carried,
            tilt,
        };
        let field = &mut *ctx.field;
        (field.gliding).glide(&mut field.camera, &target, &ctx.rules.camera, ctx.terrain);
    }

    /// How far below its usual aim he looks.
    fn tilt(&mut self, ctx: &Context) -> i32 {
        let (tuning, way) = (&ctx.rules.camera, self.vertical_arrow());
        let moves = &mut self.control.moves;
        let is_looking = way != 0
            && self.control.state == State::Stand
            && (moves.stance == Stance::Upright || !self.keys.contains(Keys::SHOOT));
        let is_due = moves.looking >= tuning.look_delay;
        moves.looking =
            (moves.looking.saturating_add(1)).min(tuning.look_delay) * u32::from(is_looking);
        match moves.stance {
            Stance::Climbing | Stance::Swimming => HANGING_TILT + way * tuning.look / 4,
            _ => way * tuning.look * i32::from(is_looking && is_due),
        }
    }
}
