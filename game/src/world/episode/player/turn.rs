//! Tommy's turn: his actions, his keys, his state, and then his sprite and the camera.

use super::tommy::{Departure, Player};
use crate::data::demo::Keys;
use crate::world::episode::model::character::ActionKind;
use crate::world::episode::model::context::Context;
use crate::world::original::player::State;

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
        let carried = self.be_carried(ctx);
        if !pressed.is_empty() {
            self.character.struggle(ctx);
        }
        let was_alive = self.character.is_alive();
        match self.character.update(ctx) {
            Some(ActionKind::Die) if ctx.rules.game.mortal || !was_alive => {
                return Some(Departure::Died);
            }
            Some(ActionKind::Cheer) => return Some(Departure::Exited),
            Some(kind) => self.finish_action(kind, ctx),
            None => {}
        }
        if was_alive && !self.character.is_alive() {
            self.run_out_of_health(ctx);
        }
        let obeyed = if self.is_helpless() {
            Keys::NONE
        } else {
            Keys::all()
        };
        self.keys = held & obeyed;
        self.handle_gear(pressed & obeyed, ctx);
        self.buffer_jump_key(pressed & obeyed, ctx);
        self.buffer_kick_key(pressed & obeyed, ctx);
        self.ignore_spent_kick_key();
        self.choose_stance(ctx);
        if !self.move_in_stance(ctx) {
            self.jump_instantly(ctx);
            self.run_states(ctx);
        }
        self.kick_in_air(held & obeyed, pressed & obeyed, ctx);
        self.check_for_death(ctx);
        self.check_hazards(ctx);
        self.choose_sprite(ctx);
        self.glide_camera(carried, ctx);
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
}
