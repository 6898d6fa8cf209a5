//! Choosing between the 1994 states and crouching, climbing and swimming.

use super::moves::Stance;
use super::tommy::{AirState, Player};
use crate::world::episode::model::context::Context;
use crate::world::original::player::State;
use crate::world::original::sprite as pose;

impl Player {
    /// Leaves or takes a stance, before he moves, so that a key acts in the step of its press.
    pub(super) fn choose_stance(&mut self, ctx: &mut Context) {
        match (self.control.moves.stance, &ctx.rules.swim) {
            (Stance::Swimming, Some(rules)) => return self.try_to_leave_water(rules, ctx),
            _ => self.try_to_swim(ctx),
        }
        match self.control.moves.stance {
            Stance::Swimming => {}
            Stance::Climbing => self.try_to_leave_ladder(ctx),
            Stance::Upright | Stance::Crouching => {
                self.try_to_drop(ctx);
                if self.control.moves.stance == Stance::Upright {
                    self.try_to_climb(ctx);
                }
                if self.control.moves.stance == Stance::Upright {
                    self.try_to_crouch(ctx);
                }
                if self.control.moves.stance == Stance::Crouching {
                    self.try_to_rise(ctx);
                }
            }
        }
    }

    /// Makes this step's move in a stance other than the upright one. Says whether he is in one.
    pub(super) fn move_in_stance(&mut self, ctx: &mut Context) -> bool {
        let (start, rules) = (self.character.body, ctx.rules);
        match (self.control.moves.stance, &rules.climb, &rules.swim) {
            (Stance::Crouching, ..) => self.crouch(ctx),
            (Stance::Climbing, Some(rules), _) => self.climb(rules, ctx),
            (Stance::Swimming, _, Some(rules)) => self.swim(rules, ctx),
            _ => return false,
        }
        self.follow_from(&start, ctx);
        true
    }

    /// Stops whatever he was doing.
    pub(super) fn take_stance(&mut self, stance: Stance, ctx: &Context) {
        (self.control.moves.stance, self.control.moves.flung) = (stance, 0);
        self.control.moves.arc.is_launched = false;
        self.control.state = State::Stand;
        self.control.kick.is_immune = false;
        (self.character.vx, self.character.vy) = (0, 0);
        self.set_pose(pose::STANDING, ctx);
    }

    /// Starts a fall from which he cannot jump.
    pub(super) fn let_go(&mut self, ctx: &Context) {
        self.control.moves.stance = Stance::Upright;
        self.control.air = AirState::default();
        self.start_fall(ctx);
    }
}
