//! Tommy's turn: his actions, his keys, his state, and then his sprite and the camera.

use super::tommy::{Departure, Player};
use crate::data::demo::Keys;
use crate::world::common::arrows::Arrows;
use crate::world::content::choices::CameraKind;
use crate::world::episode::model::camera::Target;
use crate::world::episode::model::character::ActionKind;
use crate::world::episode::model::context::Context;
use crate::world::original::player::State;
use crate::world::original::sprite as pose;

/// The keys of which a press counts, and not only that they are held.
const PRESS_KEYS: Keys = Keys::JUMP
    .union(Keys::KICK)
    .union(Keys::USE)
    .union(Keys::SPECIAL)
    .union(Keys::NEXT_ITEM)
    .union(Keys::NEXT_WEAPON);

/// Whether a state can move him. The others only lead to one that does.
fn moves_him(state: State) -> bool {
    matches!(
        state,
        State::Run | State::Jump | State::Fall | State::Kick | State::Shoot
    )
}

impl Player {
    /// Says how his time in the level has ended, if it has.
    pub fn take_turn(&mut self, held: Keys, ctx: &mut Context) -> Option<Departure> {
        let pressed = (held & PRESS_KEYS) - self.held;
        self.held = held & PRESS_KEYS;
        let y = self.character.body.y;
        ctx.terrain.carry(&mut self.character.body);
        self.control.kick.base += self.character.body.y - y;
        let was_alive = self.character.is_alive();
        match self.character.update(ctx) {
            Some(ActionKind::Die) if ctx.rules.game.mortal => return Some(Departure::Died),
            Some(ActionKind::Cheer) => return Some(Departure::Exited),
            Some(kind) => self.finish_action(kind, ctx),
            None => {}
        }
        if was_alive && !self.character.is_alive() {
            self.run_out_of_health(ctx);
        }
        let is_helpless = !self.is_in_play()
            || self.character.stun.is_some()
            || self.character.action_kind() == Some(&ActionKind::Reel);
        let obeyed = if is_helpless { Keys::NONE } else { Keys::all() };
        self.keys = held & obeyed;
        self.handle_gear(pressed & obeyed, ctx);
        self.buffer_jump_key(pressed & obeyed, ctx);
        self.buffer_kick_key(pressed & obeyed, ctx);
        self.run_states(ctx);
        self.check_hazards(ctx);
        self.choose_sprite(ctx);
        self.glide_camera(ctx);
        self.keys = Keys::NONE;
        None
    }

    /// Runs the present state. Under prompt rules the states that it leads to follow at once, so
    /// long as only one of them moves him.
    fn run_states(&mut self, ctx: &mut Context) {
        let mut has_moved = false;
        loop {
            let state = self.control.state;
            self.run_state(ctx);
            has_moved |= moves_him(state);
            let next = self.control.state;
            let must_wait = has_moved && (moves_him(next) || next == State::Stand);
            if !ctx.rules.game.prompt || next == state || must_wait {
                return;
            }
        }
    }

    fn run_state(&mut self, ctx: &mut Context) {
        match self.control.state {
            State::Stand => self.stand(ctx),
            State::Run => self.run(ctx),
            State::JumpStart => self.start_jump(ctx),
            State::Jump => self.jump(ctx),
            State::FallStart => self.start_fall(ctx),
            State::Fall => self.fall(ctx),
            State::KickStart => self.start_kick(ctx),
            State::Kick => self.kick(ctx),
            State::ShootStart => self.start_shooting(ctx),
            State::Shoot => self.shoot(ctx),
        }
    }

    fn glide_camera(&self, ctx: &mut Context) {
        if ctx.modes.camera != CameraKind::Gliding {
            return;
        }
        let state = self.control.state;
        let look =
            i32::from(self.keys.intersects(Keys::DOWN)) - i32::from(self.keys.intersects(Keys::UP));
        let target = Target {
            body: &self.character.body,
            is_moving: self.keys.has_arrow() || state == State::Shoot,
            is_grounded: !self.is_airborne(),
            fall_speed: self.character.vy.max(0),
            look: if state == State::Stand { look } else { 0 },
        };
        ctx.field.gliding.glide(
            &mut ctx.field.camera,
            &target,
            &ctx.rules.camera,
            ctx.terrain,
        );
    }

    /// Chooses his picture: that of an action or a stun, a stride with the gun, a landing or his
    /// breathing if the rules have one, and otherwise the pose.
    fn choose_sprite(&mut self, ctx: &Context) {
        let (content, poses, control) = (ctx.content, &ctx.rules.poses, &mut self.control);
        control.landing = control.landing.saturating_sub(1);
        if self.character.show_condition(ctx) {
            return;
        }
        let at_rest = if control.landing > 0 {
            &poses.landing
        } else {
            &poses.breathing
        };
        let is_at_rest = control.state == State::Stand
            && (control.pose == pose::STANDING || control.landing > 0);
        let sprite = match (control.gun_strides, at_rest) {
            (Some(strides), _) => content.looped(&ctx.rules.shoot.running, strides),
            (None, Some(clip)) if is_at_rest => content.looped(clip, ctx.field.clock),
            _ => content.pose(control.pose),
        };
        self.character.body.show(sprite, content.sprites());
    }
}
