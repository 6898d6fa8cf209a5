//! Enemies: when they wake, attack, touch Tommy and die. Every kind is this code with other numbers.

use super::turn::Turn;
use crate::data::episode::{Area, Attack, CharacterKind, Motion, Range};
use crate::video_memory::STRIP_HEIGHT;
use crate::world::common::body::{Body, Facing};
use crate::world::common::timer::Timer;
use crate::world::episode::model::character::{ActionKind, AttackSource, Character, Hit};
use crate::world::episode::model::context::Context;
use crate::world::episode::model::object::{Enemy, Form, Home, Projectile};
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
        character.health = ctx.rules.full_health(kind, ctx.field.difficulty);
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
            placement: None,
            form: Form::default(),
            is_hidden: false,
            away_steps: 0,
            shake_steps: 0,
            dropped: Vec::new(),
        }
    }

    /// The enemy that one of the map's objects stands for.
    pub(crate) fn placed(index: usize, ctx: &mut Context) -> Self {
        let placement = &ctx.placements[index];
        let facing = placement.facing.unwrap_or(Facing::Left);
        let enemy = Self::new(&placement.kind, facing, ctx, |body| {
            body.put_feet(placement.feet())
        });
        let is_plain = placement.heard().chain(placement.sent()).next().is_none()
            && placement.path.is_empty()
            && placement.phase == 0;
        enemy.wired_to((!is_plain).then_some(index), ctx)
    }

    /// One that waits for signals starts out waiting.
    fn wired_to(mut self, placement: Option<usize>, ctx: &Context) -> Self {
        self.placement = placement;
        if placement.is_some_and(|index| !ctx.placements[index].when.is_empty()) {
            self.wait(self.character.rules(ctx.rules), ctx);
        }
        self
    }

    /// Whether it is in the level again after Tommy's death.
    pub(crate) fn outlasts_tommy(&self, ctx: &Context) -> bool {
        self.character.is_alive() || self.character.rules(ctx.rules).returns > 0
    }

    /// The same enemy as it was when the level began.
    pub(crate) fn respawned(&self, ctx: &mut Context) -> Self {
        let home = self.home;
        let enemy = Self::new(self.first_kind(), home.facing, ctx, |body| {
            (body.x, body.y) = (home.x, home.feet.1)
        });
        enemy.wired_to(self.placement, ctx)
    }

    /// Whether it can skip its turn, with nowhere that it may be within `margin` of the window.
    pub(super) fn is_idle(&self, margin: i32, ctx: &Context) -> bool {
        let camera = &ctx.field.camera;
        if self.shake_steps > 0 || camera.sees(&self.character.body, margin) {
            return false;
        }
        if self.is_dormant() && self.placement.is_none() {
            return true;
        }
        let is_far = |range: Area| {
            let area = Body {
                x: range.x,
                y: range.bottom(),
                width: range.width,
                height: range.height,
                ..Body::NOWHERE
            };
            !camera.sees(&area, margin / 2)
        };
        match self.timed_range(self.character.rules(ctx.rules), ctx) {
            Some(range) => self.character.is_alive() && is_far(range),
            None => self.is_dormant(),
        }
    }

    pub(crate) fn take_turn(&mut self, player: &mut Player, ctx: &mut Context) -> Turn {
        let rules = self.character.rules(ctx.rules);
        let tommy = player.character.body;
        self.shake_steps = self.shake_steps.saturating_sub(1);
        if self.character.is_alive() && self.placement.is_some_and(|index| !ctx.is_due(index)) {
            self.wait(rules, ctx);
            return Turn::GoesOn;
        }
        // A leap decides for itself when it comes out.
        if !matches!(rules.motion, Motion::Leap(_))
            && std::mem::take(&mut self.is_hidden)
            && rules.dormant.is_none()
        {
            self.show_moving(rules, ctx);
        }
        if !self.stays_awake(rules, &tommy, ctx) {
            return Turn::GoesOn;
        }
        if !matches!(rules.motion, Motion::Hover(_) | Motion::Leap(_)) {
            if self.is_beyond_solids(ctx) {
                return Turn::GoesOn;
            }
            ctx.terrain.carry(&mut self.character.body);
        }
        self.form.hurt_steps = self.form.hurt_steps.saturating_sub(1);
        let was_alive = self.character.is_alive();
        let ended = self.character.update(ctx);
        if self.character.is_alive() && self.has_perished(rules, ctx) {
            self.character.perish(ctx);
        }
        if !self.character.is_alive() {
            if was_alive {
                self.count_defeat(ctx);
            }
            return self.dying_turn(rules, ctx);
        }
        if let Some(kind) = ended {
            self.finish_action(kind, &tommy, ctx);
        }
        if !rules.changes.is_empty() {
            self.form.age = self.form.age.saturating_add(1);
        }
        if let Some(change) = self.due_change(None, rules, ctx) {
            self.change(change, tommy.feet().0, ctx);
        } else if self.timer.fires(ctx.ticks, rules.period) {
            self.decide(rules, player, ctx);
            self.make_move(rules, &tommy, ctx);
            self.animate(rules, ctx);
            self.touch(rules, player, ctx);
        }
        Turn::GoesOn
    }

    /// Whether it must stand still, because doors and bridges block nothing this far from the window.
    fn is_beyond_solids(&self, ctx: &Context) -> bool {
        !ctx.circuit.devices.is_empty()
            && self.character.is_alive()
            && self.character.action.is_none()
            && !ctx.field.camera.sees(&self.character.body, FORGET_DISTANCE)
    }

    /// Stays out of play while its `when` does not hold, unseen unless it has `dormant` pictures.
    fn wait(&mut self, rules: &CharacterKind, ctx: &Context) {
        (self.is_awake, self.is_hidden) = (false, true);
        let body = &mut self.character.body;
        body.sprite = None;
        if let Some(clip) = &rules.dormant {
            body.show(ctx.content.once(clip, 0), ctx.content.sprites());
        }
    }

    /// Whether it has walked or been thrown into lava or a pit.
    fn has_perished(&self, rules: &CharacterKind, ctx: &Context) -> bool {
        let body = &self.character.body;
        matches!(rules.motion, Motion::Walk {})
            && !rules.boss
            && (ctx.terrain.kills(body) || ctx.medium(body.middle()).is_deadly)
    }

    /// Wakes it or lets it go dormant. Says whether it is awake.
    fn stays_awake(&mut self, rules: &CharacterKind, tommy: &Body, ctx: &mut Context) -> bool {
        let Some(range) = rules.wakes else {
            self.wake(ctx);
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
        if self.away_steps > 0 {
            self.come_back(rules, ctx);
            return Turn::GoesOn;
        }
        self.character.show_condition(ctx);
        self.fall(rules, ctx);
        if let Some(action) = &self.character.action {
            if rules.boss && action.elapsed.is_multiple_of(EXPLOSION_STEPS) {
                self.explode_a_piece(rules, ctx);
            }
            return Turn::GoesOn;
        }
        ctx.add_effect(rules.last_effect.as_ref(), self.character.body.middle());
        if let Some(index) = self.placement {
            ctx.send(index);
        }
        if rules.returns > 0 {
            (self.away_steps, self.character.body.sprite) = (rules.returns, None);
            return Turn::GoesOn;
        }
        self.drop_item(rules.drops.as_ref(), ctx);
        Turn::Finished
    }

    /// Counts down its time away, the end of which is announced at the place where it comes back.
    fn come_back(&mut self, rules: &CharacterKind, ctx: &mut Context) {
        self.away_steps -= 1;
        let content = ctx.content;
        let announced = (rules.returning.as_ref()).and_then(|clip| {
            let step = content.duration(clip).checked_sub(self.away_steps)?;
            Some(content.once(clip, step))
        });
        if self.away_steps > 0 && announced.is_none() {
            return;
        }
        let mut new = self.respawned(ctx);
        let (rules, body) = (new.character.rules(ctx.rules), new.character.body);
        if new.timed_range(rules, ctx).is_some() {
            new.make_move(rules, &body, ctx);
        }
        new.character.body.id = self.character.body.id;
        match announced.filter(|_| self.away_steps > 0) {
            Some(sprite) => {
                self.character.body = new.character.body;
                self.character.body.show(sprite, content.sprites());
            }
            None => *self = new,
        }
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
            if attack.leap == 0 {
                self.shake(attack.shake);
            }
        } else if attack.leap > 0 && self.is_airborne(ctx) {
            self.character.begin(kind, 1);
        } else if attack.leap > 0 {
            self.shake(attack.shake);
            Projectile::fire(
                &attack.landing,
                &self.character.body,
                Some(tommy),
                false,
                ctx,
            );
        }
    }

    /// Begins a phase or an attack, if it is time for one.
    fn decide(&mut self, rules: &CharacterKind, player: &Player, ctx: &mut Context) {
        let phase = (rules.phases.get(self.phases)).filter(|it| self.is_down_to(it.health, ctx));
        let character = &mut self.character;
        if let Some(phase) = phase.filter(|_| character.action.is_none()) {
            character.begin(ActionKind::Roar(self.phases), ROAR_STEPS);
            (character.charge_rate, self.speed) = (phase.charge_rate, phase.speed);
            self.phases += 1;
            ctx.play_at(&character.body, rules.wake_sound.as_ref());
            self.announce(&phase.cry, phase.signal.as_ref(), ctx);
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
            if !matches!(rules.motion, Motion::Wall { .. }) {
                self.character.body.face(tommy.feet().0);
            }
            self.character.wind_up(AttackSource::Own(index), attack);
            let warning = self.character.scales(ctx).warning;
            if let Some(action) = &mut self.character.action {
                action.steps = warning.of(action.steps as i32) as u32;
            }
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
        // A scoreboard may take the window's top rows, where those that do not walk can be.
        let is_too_high = !matches!(self.character.rules(ctx.rules).motion, Motion::Walk {})
            && body.middle().1 < ctx.field.camera.y.position() + STRIP_HEIGHT;
        attack.phase <= self.phases
            && !is_too_high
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
        // A leap chooses its own pictures.
        if self.character.show_condition(ctx) || matches!(rules.motion, Motion::Leap(_)) {
            return;
        }
        let content = ctx.content;
        match rules.hurt.as_ref().filter(|_| self.form.hurt_steps > 0) {
            Some(clip) => {
                let step = content.duration(clip).saturating_sub(self.form.hurt_steps);
                (self.character.body).show(content.once(clip, step), content.sprites());
            }
            None => self.show_moving(rules, ctx),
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
            && !self.is_hidden
            && (rules.spiked || !player.is_immune_to(&self.character.body))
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
