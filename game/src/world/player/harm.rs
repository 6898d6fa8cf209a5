//! Being hit, blinking, hazards and losing a life.

use super::Player;
use crate::world::CELL;
use crate::world::character::{Blow, Deed};
use crate::world::message::Tone;
use crate::world::stage::Stage;
use crate::world::timer::Timer;
use serde::{Deserialize, Serialize};

/// Ticks between changes of the blink.
const BLINK_PERIOD: u32 = 6;
/// The upward speed of a knock-back.
const KNOCK_RISE: i32 = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Blink {
    timer: Timer,
    count: u32,
}

/// What keeps harm away.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::world) struct Guard {
    /// Whether this step draws him as a silhouette.
    pub is_dark: bool,
    pub shield_steps: u32,
    blink: Option<Blink>,
}

impl Player {
    /// Whether the touch of an enemy does him no harm.
    pub fn is_immune(&self) -> bool {
        self.stance.kick.is_immune
    }

    pub fn take(&mut self, blow: Blow, stage: &mut Stage) {
        let rules = &stage.rules.hurt;
        if !self.absorb(blow, stage) || rules.knock_back == 0 {
            return;
        }
        self.throw_up(KNOCK_RISE, stage);
        let away = if blow.from_x > self.character.body.feet().0 {
            -1
        } else {
            1
        };
        self.character.vx = away * rules.knock_back;
        if self.character.is_alive() {
            self.character.begin(Deed::Reel, rules.reel_steps);
        }
    }

    /// Says whether the blow cost him health.
    fn absorb(&mut self, blow: Blow, stage: &mut Stage) -> bool {
        let guard = &self.stance.guard;
        if guard.blink.is_some() || guard.shield_steps > 0 || !self.is_in_play() {
            return false;
        }
        if blow.damage > 0 && stage.rules.game.mortal {
            stage.say(
                &self.character.body,
                &format!("-{}", blow.damage),
                Tone::Bad,
            );
        }
        self.character.suffer(blow, stage);
        if blow.damage == 0 {
            return false;
        }
        if self.character.is_alive() {
            stage.play("hurt");
        } else {
            self.collapse(stage);
        }
        if self.character.is_alive() {
            self.start_blinking();
        }
        true
    }

    pub fn start_blinking(&mut self) {
        self.stance.guard.blink = Some(Blink::default());
    }

    /// His health has run out. If he cannot die it comes back at the cost of a life, and so do
    /// his lives when they run out.
    pub(super) fn collapse(&mut self, stage: &mut Stage) {
        let game = &stage.rules.game;
        stage.play("die");
        if !game.mortal {
            self.character.health = self.character.rules(stage.rules).health;
            self.character.action = None;
            self.lives = if self.lives > 1 {
                self.lives - 1
            } else {
                game.lives
            };
        }
    }

    pub(super) fn mind_hazards(&mut self, stage: &mut Stage) {
        let (body, rules) = (self.character.body, &stage.rules.hurt);
        if rules.hazard_damage == 0 || !self.is_in_play() {
            return;
        }
        let Some(row) = stage.terrain.hazard_row(&body) else {
            return;
        };
        self.absorb(
            Blow {
                damage: rules.hazard_damage,
                ailment: None,
                from_x: body.x,
            },
            stage,
        );
        let is_underfoot = (row + 1) * CELL > body.middle().1;
        if is_underfoot
            && self.character.vy >= 0
            && self.character.is_alive()
            && rules.hazard_bounce > 0
        {
            self.throw_up(rules.hazard_bounce, stage);
        }
    }

    /// Runs down the shield, and the blink if he is about to be drawn.
    pub fn advance_guard(&mut self, stage: &Stage) {
        let guard = &mut self.stance.guard;
        guard.shield_steps = guard.shield_steps.saturating_sub(1);
        guard.is_dark = false;
        let is_drawn = stage.scene.camera.has_on_page(&self.character.body);
        if let Some(blink) = guard.blink.as_mut().filter(|_| is_drawn) {
            let has_changed = blink.timer.fires(stage.ticks, BLINK_PERIOD);
            blink.count = blink.count.saturating_add(has_changed.into());
            guard.is_dark = blink.count.is_multiple_of(2);
            guard
                .blink
                .take_if(|blink| blink.count >= stage.rules.hurt.blinks);
        }
    }
}
