//! The kick in the air, and the bounce off what it strikes.

use super::moves::{AirKickState, Bounce, Foot, Stance};
use super::tommy::Player;
use crate::data::demo::Keys;
use crate::data::episode::AirKick;
use crate::world::common::body::{Body, Facing};
use crate::world::episode::combat::kick::{Answer, Kick};
use crate::world::episode::model::character::Hit;
use crate::world::episode::model::context::Context;

/// For so many steps after a bounce he cannot strike the same thing again, nor be hurt by it.
const RECOVERY_STEPS: u32 = 10;

impl AirKickState {
    fn is_recovering(&self) -> bool {
        self.bounce.is_some_and(|(_, steps)| steps < RECOVERY_STEPS)
    }

    /// Forgets the last kick, unless he has only just bounced.
    fn forget(&mut self) {
        if !self.is_recovering() {
            self.bounce = None;
            self.struck.clear();
        }
    }
}

impl Player {
    /// Keeps a key that is still held from a kick in the air from starting one on the ground.
    pub(super) fn ignore_spent_kick_key(&mut self) {
        let kick = &mut self.control.moves.air_kick;
        kick.is_key_spent &= self.held.contains(Keys::KICK);
        if kick.is_key_spent {
            self.keys.remove(Keys::KICK);
        }
    }

    /// `held` and `pressed` are the keys that he obeys.
    pub(super) fn kick_in_air(&mut self, held: Keys, pressed: Keys, ctx: &mut Context) {
        let Some(rules) = &ctx.rules.air_kick else {
            return;
        };
        let is_swimming = self.control.moves.stance == Stance::Swimming;
        let can_kick = (self.is_airborne() || is_swimming) && !self.is_helpless();
        let is_rising = self.character.vy < 0 && !is_swimming;
        let kick = &mut self.control.moves.air_kick;
        if let Some((_, steps)) = &mut kick.bounce {
            *steps = steps.saturating_add(1);
        }
        if !can_kick {
            kick.foot = None;
            return kick.forget();
        }
        let (is_held, is_pressed) = (held.contains(Keys::KICK), pressed.contains(Keys::KICK));
        kick.is_key_spent |= is_held;
        self.control.kick.buffered = 0;

        kick.foot = (kick.foot)
            .filter(|foot| foot.steps_left > 1 || is_held)
            .map(|foot| Foot {
                age: foot.age.saturating_add(1),
                steps_left: if is_pressed {
                    rules.steps
                } else {
                    foot.steps_left.saturating_sub(1)
                },
            });
        // A press during a kick only makes it last, so hammering the key is not good timing.
        let is_fresh = is_pressed && kick.foot.is_none_or(|foot| foot.age >= rules.steps);
        let is_bouncing = kick.is_recovering() || (is_rising && kick.bounce.is_some());
        if is_fresh || (is_held && kick.foot.is_none() && !is_bouncing) {
            kick.forget();
            // A kick from a key that was held all along is past its timing, and can be renewed.
            let age = if is_fresh {
                0
            } else {
                rules.steps.max(rules.timing)
            };
            let steps_left = if is_fresh { rules.steps } else { 1 };
            kick.foot = Some(Foot { age, steps_left });
        } else if (kick.foot.is_some() && kick.bounce.is_some() && !is_bouncing)
            || (is_swimming && kick.foot.is_none())
        {
            kick.forget();
        }
        if is_fresh {
            ctx.play("kick");
        }
        if let Some(foot) = kick.foot {
            self.strike_in_air(foot, rules, ctx);
        }
    }

    fn strike_in_air(&mut self, foot: Foot, rules: &AirKick, ctx: &mut Context) {
        let body = self.character.body;
        let to_the_left = match body.facing {
            Facing::Left => rules.ahead,
            Facing::Right => rules.behind,
        };
        let answer = ctx.offer_kick(&mut Kick {
            area: Body {
                x: body.x - to_the_left,
                y: body.y + rules.below,
                width: body.width + rules.ahead + rules.behind,
                height: body.height + rules.below,
                ..body
            },
            kicker: body,
            hit: Hit {
                damage: rules.damage,
                ailment: rules.ailment,
                from_x: body.feet().0,
            },
            is_airborne: true,
            struck: &mut self.control.moves.air_kick.struck,
        });
        let height = match answer {
            Some(Answer::Bounce) => rules.bounce,
            Some(Answer::Launch(height)) => height,
            Some(Answer::Hurt(damage)) => return self.stub_toe(damage, ctx),
            None => return,
        };
        let (bounce, bonus, effect, sound) = if foot.age < rules.timing {
            (
                Bounce::Timed,
                rules.timed_bonus,
                &rules.timed_effect,
                "rebound-timed",
            )
        } else {
            (Bounce::Plain, 0, &rules.bounce_effect, "rebound")
        };
        self.launch(height + bonus, ctx);
        let kick = &mut self.control.moves.air_kick;
        (kick.foot, kick.bounce) = (None, Some((bounce, 0)));
        ctx.add_effect(effect.as_ref(), (body.feet().0, body.y + rules.below / 2));
        ctx.play(sound);
    }
}
