//! What an episode looks like: things to draw, signs to read and the scoreboard's numbers.

use super::devices;
use super::game::Game;
use super::model::character::{Character, FULL_CHARGE};
use super::model::inventory::Stack;
use super::model::object::Object;
use crate::data::Difficulty;
use crate::data::episode::{Ailment, Clip, ItemKind, Range, Role};
use crate::world::common::body::{Body, Facing, Shape};
use crate::world::common::figure::{Figure, Tint};
use crate::world::common::hud::{Gauge, Hud, Slot};
use crate::world::content::Content;

/// How near a sign he must be to read it.
const READING_RANGE: Range = Range { x: 56, y: 48 };
/// Between a head and the icon over it.
const ICON_GAP: i32 = 3;
/// A shield flickers for its last steps, changing this often.
const SHIELD_WARNING_STEPS: u32 = 64;
const SHIELD_FLICKER_STEPS: u32 = 8;

/// What is drawn over a character. Each gives the figure an id of its own.
#[derive(Clone, Copy)]
enum Overlay {
    Icon = 1,
    Shield = 2,
    TimeLeft = 3,
}

/// A body's sprite, placed on its box as its [`Shape`] says.
fn figure(body: &Body, tint: Tint, content: &Content) -> Option<Figure> {
    let mut figure = Figure::of(body, tint)?;
    let bitmap = &content.sprites()[figure.sprite].bitmap;
    figure.x -= (bitmap.width() as i32 - body.width) / 2;
    if body.shape == Shape::Floating {
        figure.y += (bitmap.height() as i32 - body.height) / 2;
    }
    Some(figure)
}

/// An item's sprite on the scoreboard.
fn icon(item: &ItemKind, content: &Content) -> usize {
    content.once(item.icon.as_ref().unwrap_or(&item.clip), 0)
}

impl Character {
    fn health_gauge(&self, difficulty: Difficulty, content: &Content) -> Gauge {
        Gauge {
            value: self.health,
            full: content.rules().full_health(&self.kind, difficulty),
        }
    }

    fn icon<'a>(&self, content: &'a Content) -> Option<&'a Clip> {
        let rules = &content.rules().ailments;
        match self
            .stun
            .or(self.is_poisoned().then_some(Ailment::Poison))?
        {
            Ailment::Poison => rules.poison_icon.as_ref(),
            Ailment::Sleep => rules.sleep_icon.as_ref(),
            Ailment::Paralysis => rules.paralysis_icon.as_ref(),
        }
    }
}

impl Game {
    /// Everything to draw, back to front: the objects, Tommy, then what hangs over characters.
    pub(crate) fn figures<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = Figure> + 'a {
        // Only an enemy with a box flashes, so that the 1994 ones look as they did.
        let objects = self.objects().iter().map(|object| match object {
            Object::Enemy(enemy) if enemy.character.flash_steps > 0 && object.body().is_boxed() => {
                (object.body(), Tint::Struck)
            }
            _ => (object.body(), Tint::None),
        });
        let blink = self.player.control.blink.tint();
        let characters = self
            .field
            .enemies()
            .map(|enemy| &enemy.character)
            .chain([self.tommy()]);
        let icons = characters.filter_map(move |character| {
            let over_head = character.body.top() - ICON_GAP;
            self.overlay(
                Overlay::Icon,
                content.looped(character.icon(content)?, self.field.clock),
                &character.body,
                over_head,
                content,
            )
        });
        (objects.chain([(&self.tommy().body, blink)]))
            .filter_map(|(body, tint)| figure(body, tint, content))
            .chain(self.shield(content))
            .chain(icons)
            .chain(devices::figures(&self.field, content, self.level))
            .chain(self.time_left(content))
    }

    /// How much of Tommy's stun is left, between his head and its icon.
    fn time_left(&self, content: &Content) -> Option<Figure> {
        let (tommy, rules) = (self.tommy(), &content.rules().ailments);
        let steps = Some(rules.steps_of(tommy.stun?)).filter(|&steps| steps > 0)?;
        let passed = steps.saturating_sub(tommy.stun_steps);
        let sprite = content.stretched(rules.time_left.as_ref()?, passed, steps);
        self.overlay(
            Overlay::TimeLeft,
            sprite,
            &tommy.body,
            tommy.body.top() + ICON_GAP,
            content,
        )
    }

    fn shield(&self, content: &Content) -> Option<Figure> {
        let (body, steps) = (&self.tommy().body, self.player.control.shield_steps);
        let is_shown =
            steps >= SHIELD_WARNING_STEPS || !(steps / SHIELD_FLICKER_STEPS).is_multiple_of(2);
        let clip = content.rules().poses.shield.as_ref().filter(|_| is_shown)?;
        let sprite = content.looped(clip, self.field.clock);
        self.overlay(Overlay::Shield, sprite, body, body.y + ICON_GAP, content)
    }

    fn overlay(
        &self,
        overlay: Overlay,
        sprite: usize,
        over: &Body,
        y: i32,
        content: &Content,
    ) -> Option<Figure> {
        let body = Body {
            sprite: Some(sprite),
            y,
            facing: Facing::Right,
            ..*over
        };
        let id = (overlay as u64) << u32::BITS | u64::from(over.id);
        Some(Figure {
            id,
            ..figure(&body, Tint::None, content)?
        })
    }

    /// The text of the nearest sign, if he is near enough to read it.
    pub(crate) fn sign<'a>(&self, content: &'a Content) -> Option<&'a str> {
        let feet = self.tommy().body.feet();
        let placements = &content.data().levels[self.level].extras.as_ref()?.objects;
        let wires = &content.circuit(self.level).wires;
        (placements.iter().zip(wires))
            .filter(|(_, wires)| wires.when.holds(self.signals()))
            .map(|(placement, _)| placement)
            .filter(|placement| placement.is_on(self.field.difficulty))
            .filter(|placement| READING_RANGE.holds(placement.feet(), feet))
            .filter(|placement| placement.role(content.rules()) == Some(Role::Sign))
            .min_by_key(|sign| (sign.feet().0 - feet.0).abs())
            .map(|sign| sign.text.as_str())
    }

    /// What the scoreboard shows.
    pub(crate) fn hud(&self, content: &Content) -> Hud {
        let (tommy, gear, rules) = (self.tommy(), &self.player.gear, content.rules());
        let health = tommy.health_gauge(self.field.difficulty, content);
        let mut awake = self.field.enemies().filter(|enemy| !enemy.is_dormant());
        let boss = awake.find(|enemy| enemy.character.rules(rules).boss);
        let held_keys = (rules.keys()).filter(|(name, _)| self.is_signal_on(content, name));
        Hud {
            score: self.field.score,
            lives: self.player.lives,
            hits: health.full.abs_diff(health.value),
            health,
            energy: Gauge {
                value: tommy.energy,
                full: tommy.rules(rules).energy,
            },
            charge: Gauge {
                value: tommy.charge,
                full: FULL_CHARGE,
            },
            item: gear.items.chosen().map(|stack| self.slot(stack, content)),
            weapon: gear.weapons.chosen().map(|stack| self.slot(stack, content)),
            keys: held_keys.map(|(_, key)| icon(key, content)).collect(),
            boss: boss.map(|boss| boss.character.health_gauge(self.field.difficulty, content)),
            secrets: self.field.stats.secrets,
        }
    }

    fn slot(&self, stack: &Stack, content: &Content) -> Slot {
        let item = &content.rules().items[&stack.name];
        let shots = item
            .weapon
            .as_ref()
            .and_then(|weapon| self.tommy().energy.checked_div(weapon.energy));
        Slot {
            name: stack.name.clone(),
            sprite: icon(item, content),
            count: shots.map_or(stack.count, i32::unsigned_abs),
        }
    }
}
