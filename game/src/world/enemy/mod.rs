//! Enemies: when they wake, attack, touch Tommy and die. Every kind is this code with other numbers.

mod motion;

use super::character::{Arm, Blow, Character, Deed};
use super::fixture::Fixture;
use super::message::Tone;
use super::object::{Effect, Object, Turn};
use super::player::Player;
use super::stage::Stage;
use super::timer::Timer;
use super::{Body, Facing};
use crate::data::episode::{Attack, CharacterKind};
use serde::{Deserialize, Serialize};

/// Where a score effect appears, from the enemy's lower-left corner.
const SCORE_EFFECT_OFFSET: (i32, i32) = (16, -8);
/// An enemy that can be dormant becomes so again this far outside the window.
const FORGET_DISTANCE: i32 = 240;
const ROAR_STEPS: u32 = 35;
/// Between the effects on a dying boss.
const THROES_STEPS: u32 = 7;

/// A character that the rules control.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub(super) character: Character,
    /// Where it started.
    pub(super) home: Body,
    pub(super) speed: i32,
    is_awake: bool,
    timer: Timer,
    /// Moves made, for its pictures.
    moves: u32,
    /// The attack that it tries first next time.
    next_attack: usize,
    /// How many of its phases it has entered.
    phases: usize,
}

impl Enemy {
    /// One that `place` gives its position.
    pub(super) fn new(
        kind: &str,
        facing: Facing,
        stage: &mut Stage,
        place: impl FnOnce(&mut Body),
    ) -> Self {
        let mut character = Character::new(
            kind,
            Body {
                facing,
                ..stage.new_body()
            },
            stage.rules,
        );
        let rules = character.rules(stage.rules);
        if let Some(clip) = rules.dormant.as_ref().or(rules.moving.as_ref()) {
            character
                .body
                .show(stage.content.once(clip, 0), stage.content);
        }
        place(&mut character.body);
        // Its first attack does not come the moment that it wakes.
        character.charge /= 2;
        Self {
            home: character.body,
            character,
            speed: rules.speed,
            is_awake: rules.wakes.is_none(),
            timer: Timer::default(),
            moves: 0,
            next_attack: 0,
            phases: 0,
        }
    }

    /// Its health and ailments.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// Whether it is waiting for Tommy to come near.
    pub fn is_dormant(&self) -> bool {
        !self.is_awake
    }

    /// The same enemy as it was when the level began.
    pub(super) fn afresh(&self, stage: &mut Stage) -> Self {
        let home = self.home;
        Self::new(&self.character.kind, home.facing, stage, |body| {
            (body.x, body.y) = (home.x, home.y)
        })
    }

    pub(super) fn take_turn(&mut self, player: &mut Player, stage: &mut Stage) -> Turn {
        let rules = self.character.rules(stage.rules);
        let tommy = player.character.body;
        if !self.stays_awake(rules, &tommy, stage) {
            return Turn::GoesOn;
        }
        let was_alive = self.character.is_alive();
        let landed = self.character.live(stage);
        if !self.character.is_alive() {
            if was_alive {
                self.count_defeat(stage);
            }
            return self.sink(rules, stage);
        }
        if let Some(deed) = landed {
            self.finish(deed, &tommy, stage);
        }
        if self.timer.fires(stage.ticks, rules.period) {
            self.decide(rules, player, stage);
            self.make_move(rules, &tommy, stage);
            self.animate(rules, stage);
            self.touch(rules, player, stage);
        }
        Turn::GoesOn
    }

    fn stays_awake(&mut self, rules: &CharacterKind, tommy: &Body, stage: &mut Stage) -> bool {
        let Some(range) = rules.wakes else {
            return true;
        };
        let body = &self.character.body;
        let is_near = range.holds(body.feet(), tommy.feet());
        if self.is_awake {
            let is_busy = self.character.action.is_some() || !self.character.is_alive();
            self.is_awake = is_near || is_busy || stage.scene.camera.sees(body, FORGET_DISTANCE);
        } else if body.overlaps(tommy)
            || is_near && (!rules.lurks || stage.terrain.has_sight(body, tommy))
        {
            self.wake(stage);
        }
        self.is_awake
    }

    fn wake(&mut self, stage: &mut Stage) {
        if !self.is_awake {
            self.is_awake = true;
            stage.play_at(
                &self.character.body,
                self.character.rules(stage.rules).wake_sound.as_ref(),
            );
        }
    }

    /// A dying enemy's turn. What it drops appears where it comes to rest.
    fn sink(&mut self, rules: &CharacterKind, stage: &mut Stage) -> Turn {
        self.character.show_condition(stage);
        self.fall(rules, stage);
        if let Some(action) = &self.character.action {
            if rules.boss && action.elapsed.is_multiple_of(THROES_STEPS) {
                self.throe(rules, stage);
            }
            return Turn::GoesOn;
        }
        stage.add_effect(rules.last_effect.as_ref(), self.character.body.middle());
        self.drop_item(rules.drops.as_ref(), stage);
        Turn::Finished
    }

    /// A boss comes apart bit by bit.
    fn throe(&self, rules: &CharacterKind, stage: &mut Stage) {
        let (body, dice) = (&self.character.body, &mut stage.scene.dice);
        let point = (
            body.x + dice.below(body.width),
            body.y - dice.below(body.height),
        );
        stage.add_effect(rules.last_effect.as_ref(), point);
        stage.play_at(body, Some("blast"));
    }

    fn drop_item(&self, item: Option<&String>, stage: &mut Stage) {
        if let Some(item) = item {
            let item = Fixture::item(item, self.character.body.feet(), stage);
            stage.add(Object::Fixture(item));
        }
    }

    fn finish(&mut self, deed: Deed, tommy: &Body, stage: &mut Stage) {
        let (Deed::WindUp(arm) | Deed::Strike(arm)) = &deed else {
            return;
        };
        let Some(attack) = self.character.attack(arm, stage.rules) else {
            return;
        };
        if matches!(deed, Deed::WindUp(_)) {
            self.character
                .strike(arm.clone(), attack, Some(tommy), stage);
            self.spring(attack, tommy, stage);
        } else if attack.leap > 0 && self.is_airborne(stage) {
            self.character.begin(deed, 1);
        }
    }

    /// Begins a phase or an attack, if it is time for one.
    fn decide(&mut self, rules: &CharacterKind, player: &Player, stage: &mut Stage) {
        let character = &mut self.character;
        let is_due = |health| character.health * 100 <= rules.health * health;
        let phase = rules
            .phases
            .get(self.phases)
            .filter(|phase| is_due(phase.health));
        if let Some(phase) = phase.filter(|_| character.action.is_none()) {
            character.begin(Deed::Roar(self.phases), ROAR_STEPS);
            (character.charge_rate, self.speed) = (phase.charge_rate, phase.speed);
            self.phases += 1;
            stage.say(&character.body, &phase.cry, Tone::Bad);
            stage.play_at(&character.body, rules.wake_sound.as_ref());
            self.drop_item(phase.drops.as_ref(), stage);
        } else if character.is_ready() && player.is_in_play() {
            self.choose_attack(rules, &player.character.body, stage);
        }
    }

    /// Takes its attacks in turn, passing over those that it cannot make.
    fn choose_attack(&mut self, rules: &CharacterKind, tommy: &Body, stage: &Stage) {
        let attacks = rules.attacks.iter().enumerate();
        let mut in_turn = attacks.clone().skip(self.next_attack).chain(attacks);
        if let Some((index, attack)) =
            in_turn.find(|(_, attack)| self.can_make(attack, tommy, stage))
        {
            self.next_attack = index + 1;
            self.character.body.face(tommy.feet().0);
            self.character.wind_up(Arm::Own(index), attack);
        }
    }

    /// No attack comes from outside the window, where its warning could not be seen.
    fn can_make(&self, attack: &Attack, tommy: &Body, stage: &Stage) -> bool {
        let body = &self.character.body;
        let sees = |range: crate::data::episode::Range| {
            range.holds(body.feet(), tommy.feet()) && stage.terrain.has_sight(body, tommy)
        };
        attack.phase <= self.phases
            && attack.energy <= self.character.energy
            && stage
                .scene
                .camera
                .sees(body, -body.width.min(body.height) / 2)
            && attack.range.is_none_or(sees)
    }

    /// The attack whose strike is under way.
    fn striking<'a>(&self, stage: &Stage<'a>) -> Option<&'a Attack> {
        match self.character.deed()? {
            Deed::Strike(arm) => self.character.attack(arm, stage.rules),
            _ => None,
        }
    }

    fn animate(&mut self, rules: &CharacterKind, stage: &Stage) {
        if self.character.stun.is_none() {
            self.moves = self.moves.wrapping_add(1);
        }
        if let (false, Some(clip)) = (self.character.show_condition(stage), &rules.moving) {
            self.character
                .body
                .show(stage.content.looped(clip, self.moves), stage.content);
        }
    }

    fn touch(&self, rules: &CharacterKind, player: &mut Player, stage: &mut Stage) {
        let strike = self.striking(stage);
        let body = self
            .character
            .body
            .reaching(strike.map_or(0, |strike| strike.reach));
        if self.character.stun.is_none()
            && !player.is_immune()
            && body.overlaps(&player.character.body)
        {
            let blow = Blow {
                damage: rules.touch + strike.map_or(0, |strike| strike.damage),
                ailment: strike.and_then(|strike| strike.ailment),
                from_x: self.character.body.feet().0,
            };
            player.take(blow, stage);
        }
    }

    pub(super) fn take(&mut self, blow: Blow, stage: &mut Stage) {
        self.wake(stage);
        self.character.suffer(blow, stage);
        if !self.character.is_alive() {
            self.count_defeat(stage);
        } else if blow.damage > 0 {
            stage.play_at(&self.character.body, Some("hit"));
        }
    }

    fn count_defeat(&self, stage: &mut Stage) {
        let (body, rules) = (&self.character.body, self.character.rules(stage.rules));
        stage.scene.progress.enemies.add_found();
        stage.play_at(body, Some("enemy-die"));
        if let Some(effect) = &rules.score_effect {
            let mut effect = Effect::new(effect, stage);
            (effect.body.x, effect.body.y) = (
                body.x + SCORE_EFFECT_OFFSET.0,
                body.y + SCORE_EFFECT_OFFSET.1,
            );
            stage.add(Object::Effect(effect));
        } else if rules.score > 0 {
            stage.say(body, &rules.score.to_string(), Tone::Rich);
        }
    }
}
