//! Enemies: when they wake, attack, touch Tommy and die. Every kind is this code with other numbers.

use super::turn::Turn;
use crate::data::episode::{Attack, CharacterKind, Range};
use crate::world::common::body::{Body, Facing};
use crate::world::common::timer::Timer;
use crate::world::episode::model::character::{ActionKind, AttackSource, Character, Hit};
use crate::world::episode::model::context::Context;
use crate::world::episode::model::message::Ink;
use crate::world::episode::model::object::{Enemy, Fixture, Home, Object};
use crate::world::episode::player::tommy::Player;

/// An enemy that can be dormant becomes so again this far outside the window.
const FORGET_DISTANCE: i32 = 240;
const ROAR_STEPS: u32 = 35;
/// The steps between the blasts on a dying boss.
const EXPLOSION_STEPS: u32 = 7;

impl Enemy {
    /// A new enemy. `place` sets its position, once its body has a size.
    pub(crate) fn new(
        kind: &str,
        facing: Facing,
        ctx: &mut Context,
        place: impl FnOnce(&mut Body),
    ) -> Self {
        let mut character = Character::new(
            kind,
            Body {
                facing,
                ..ctx.new_body()
            },
            ctx.rules,
        );
        let rules = character.rules(ctx.rules);
        if let Some(clip) = rules.dormant.as_ref().or(rules.moving.as_ref()) {
            character
                .body
                .show(ctx.content.once(clip, 0), ctx.content.sprites());
        }
        place(&mut character.body);
        ctx.terrain.lift_onto_slope(&mut character.body);
        // Its first attack does not come the moment that it wakes.
        character.charge /= 2;
        Self {
            home: Home {
                x: character.body.x,
                feet: character.body.feet(),
                facing,
            },
            character,
            speed: rules.speed,
            is_awake: rules.wakes.is_none(),
            timer: Timer::default(),
            moves: 0,
            next_attack: 0,
            phases: 0,
        }
    }

    /// The same enemy as it was when the level began.
    pub(crate) fn respawned(&self, ctx: &mut Context) -> Self {
        let home = self.home;
        Self::new(&self.character.kind, home.facing, ctx, |body| {
            (body.x, body.y) = (home.x, home.feet.1)
        })
    }

    pub(crate) fn take_turn(&mut self, player: &mut Player, ctx: &mut Context) -> Turn {
        let rules = self.character.rules(ctx.rules);
        let tommy = player.character.body;
        if !self.stays_awake(rules, &tommy, ctx) {
            return Turn::GoesOn;
        }
        ctx.terrain.carry(&mut self.character.body);
        let was_alive = self.character.is_alive();
        let ended = self.character.update(ctx);
        if !self.character.is_alive() {
            if was_alive {
                self.count_defeat(ctx);
            }
            return self.dying_turn(rules, ctx);
        }
        if let Some(kind) = ended {
            self.finish_action(kind, &tommy, ctx);
        }
        if self.timer.fires(ctx.ticks, rules.period) {
            self.decide(rules, player, ctx);
            self.make_move(rules, &tommy, ctx);
            self.animate(rules, ctx);
            self.touch(rules, player, ctx);
        }
        Turn::GoesOn
    }

    /// Wakes it or lets it go dormant. Says whether it is awake.
    fn stays_awake(&mut self, rules: &CharacterKind, tommy: &Body, ctx: &mut Context) -> bool {
        let Some(range) = rules.wakes else {
            return true;
        };
        let body = &self.character.body;
        let is_near = range.holds(body.feet(), tommy.feet());
        if self.is_awake {
            let is_busy = self.character.action.is_some() || !self.character.is_alive();
            self.is_awake = is_near || is_busy || ctx.field.camera.sees(body, FORGET_DISTANCE);
        } else if body.overlaps(tommy)
            || is_near && (!rules.lurks || ctx.terrain.has_line_of_sight(body, tommy))
        {
            self.wake(ctx);
        }
        self.is_awake
    }

    /// A dying enemy's turn. What it drops appears where it comes to rest.
    fn dying_turn(&mut self, rules: &CharacterKind, ctx: &mut Context) -> Turn {
        self.character.show_condition(ctx);
        self.fall(rules, ctx);
        if let Some(action) = &self.character.action {
            if rules.boss && action.elapsed.is_multiple_of(EXPLOSION_STEPS) {
                self.explode_a_piece(rules, ctx);
            }
            return Turn::GoesOn;
        }
        ctx.add_effect(rules.last_effect.as_ref(), self.character.body.middle());
        self.drop_item(rules.drops.as_ref(), ctx);
        Turn::Finished
    }

    /// Shows a blast at a random point of a dying boss.
    fn explode_a_piece(&self, rules: &CharacterKind, ctx: &mut Context) {
        let (body, luck) = (&self.character.body, &mut ctx.field.luck);
        let point = (
            body.x + luck.below(body.width),
            body.y - luck.below(body.height),
        );
        ctx.add_effect(rules.last_effect.as_ref(), point);
        ctx.play_at(body, Some("blast"));
    }

    fn drop_item(&self, item: Option<&String>, ctx: &mut Context) {
        if let Some(item) = item {
            let item = Fixture::item(item, self.character.body.feet(), ctx);
            ctx.add(Object::Fixture(item));
        }
    }

    /// A warning leads to its strike, and the strike of a leap lasts until it lands.
    fn finish_action(&mut self, kind: ActionKind, tommy: &Body, ctx: &mut Context) {
        let (ActionKind::WindUp(source) | ActionKind::Strike(source)) = &kind else {
            return;
        };
        let Some(attack) = self.character.attack(source, ctx.rules) else {
            return;
        };
        if matches!(kind, ActionKind::WindUp(_)) {
            self.character
                .strike(source.clone(), attack, Some(tommy), ctx);
            self.start_strike_motion(attack, tommy, ctx);
        } else if attack.leap > 0 && self.is_airborne(ctx) {
            self.character.begin(kind, 1);
        }
    }

    /// Begins a phase or an attack, if it is time for one.
    fn decide(&mut self, rules: &CharacterKind, player: &Player, ctx: &mut Context) {
        let character = &mut self.character;
        let is_due = |health| character.health * 100 <= rules.health * health;
        let phase = rules
            .phases
            .get(self.phases)
            .filter(|phase| is_due(phase.health));
        if let Some(phase) = phase.filter(|_| character.action.is_none()) {
            character.begin(ActionKind::Roar(self.phases), ROAR_STEPS);
            (character.charge_rate, self.speed) = (phase.charge_rate, phase.speed);
            self.phases += 1;
            ctx.say(&character.body, &phase.cry, Ink::Bad);
            ctx.play_at(&character.body, rules.wake_sound.as_ref());
            self.drop_item(phase.drops.as_ref(), ctx);
        } else if character.is_ready() && player.is_in_play() {
            self.choose_attack(rules, &player.character.body, ctx);
        }
    }

    /// Takes its attacks in turn, passing over those that it cannot make.
    fn choose_attack(&mut self, rules: &CharacterKind, tommy: &Body, ctx: &Context) {
        let attacks = rules.attacks.iter().enumerate();
        let mut in_turn = attacks.clone().skip(self.next_attack).chain(attacks);
        if let Some((index, attack)) = in_turn.find(|(_, attack)| self.can_make(attack, tommy, ctx))
        {
            self.next_attack = index + 1;
            self.character.body.face(tommy.feet().0);
            self.character.wind_up(AttackSource::Own(index), attack);
        }
    }

    /// Whether it can make an attack now.
    ///
    /// No attack comes from outside the window, where its warning could not be seen.
    fn can_make(&self, attack: &Attack, tommy: &Body, ctx: &Context) -> bool {
        let body = &self.character.body;
        let sees = |range: Range| {
            range.holds(body.feet(), tommy.feet()) && ctx.terrain.has_line_of_sight(body, tommy)
        };
        attack.phase <= self.phases
            && attack.energy <= self.character.energy
            && ctx
                .field
                .camera
                .sees(body, -body.width.min(body.height) / 2)
            && attack.range.is_none_or(sees)
    }

    fn animate(&mut self, rules: &CharacterKind, ctx: &Context) {
        if self.character.stun.is_none() {
            self.moves = self.moves.wrapping_add(1);
        }
        if let (false, Some(clip)) = (self.character.show_condition(ctx), &rules.moving) {
            self.character
                .body
                .show(ctx.content.looped(clip, self.moves), ctx.content.sprites());
        }
    }

    /// Hits Tommy if it overlaps him. A strike adds its reach, damage and ailment.
    fn touch(&self, rules: &CharacterKind, player: &mut Player, ctx: &mut Context) {
        let strike = self.striking(ctx);
        let body = self
            .character
            .body
            .reaching(strike.map_or(0, |strike| strike.reach));
        if self.character.stun.is_none()
            && !player.is_immune_to(&self.character.body)
            && body.overlaps(&player.character.body)
        {
            let hit = Hit {
                damage: rules.touch + strike.map_or(0, |strike| strike.damage),
                ailment: strike.and_then(|strike| strike.ailment),
                from_x: self.character.body.feet().0,
            };
            player.take_hit(hit, ctx);
        }
    }
}
