//! What the world looks like: things to draw, the scoreboard's numbers and the trace.

use super::body::{Body, Fit};
use super::character::{Character, FULL_CHARGE};
use super::inventory::Stack;
use super::object::Object;
use super::{Content, Count, Facing, World};
use crate::data::episode::{Ailment, Clip, Range, Role};

/// How near a sign he must be to read it.
const READING_RANGE: Range = Range { x: 56, y: 48 };
/// Between a head and the icon over it.
const ICON_GAP: i32 = 3;
/// A shield flickers for its last steps, changing this often.
const SHIELD_WARNING_STEPS: u32 = 64;
const SHIELD_FLICKER_STEPS: u32 = 8;

/// How a figure's colours are changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    /// They are not.
    None,
    /// Tommy's silhouette after a hit.
    Blink,
    /// An enemy lit up by a blow.
    Struck,
}

/// A sprite to draw, in map pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    /// The same from step to step for as long as the thing lasts.
    pub id: u64,
    /// An index into [`Content::sprites`].
    pub sprite: usize,
    /// Left column.
    pub x: i32,
    /// Bottom row.
    pub y: i32,
    /// Facing left mirrors it.
    pub facing: Facing,
    /// How its colours are changed.
    pub tint: Tint,
}

/// What is drawn over a character. Each gives the figure an id of its own.
#[derive(Clone, Copy)]
enum Overlay {
    Icon = 1,
    Shield = 2,
}

/// How full something is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gauge {
    /// From 0.
    pub value: i32,
    /// The most that it holds.
    pub full: i32,
}

/// The chosen item or weapon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Its name in the rules.
    pub name: String,
    /// Its icon, an index into [`Content::sprites`].
    pub sprite: usize,
    /// How many he has; of a weapon, how many shots his energy pays for.
    pub count: u32,
}

/// What the scoreboard shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hud {
    /// Points.
    pub score: u32,
    /// This one included.
    pub lives: u32,
    /// Health lost.
    pub hits: u32,
    /// Tommy's health.
    pub health: Gauge,
    /// His energy.
    pub energy: Gauge,
    /// His charge.
    pub charge: Gauge,
    /// What Use would use.
    pub item: Option<Slot>,
    /// What Special would fire.
    pub weapon: Option<Slot>,
    /// The health of a boss that is awake.
    pub boss: Option<Gauge>,
    /// This level's secrets.
    pub secrets: Count,
}

impl Figure {
    fn of(body: &Body, tint: Tint, content: &Content) -> Option<Self> {
        let sprite = body.sprite?;
        let bitmap = &content.sprites()[sprite].bitmap;
        let (spare_x, spare_y) = (
            bitmap.width() as i32 - body.width,
            bitmap.height() as i32 - body.height,
        );
        let x = body.x + body.shift - spare_x / 2;
        let y = body.y
            + if body.fit == Fit::Floating {
                spare_y / 2
            } else {
                0
            };
        Some(Self {
            id: body.id.into(),
            sprite,
            x,
            y,
            facing: body.facing,
            tint,
        })
    }
}

impl Character {
    fn health_gauge(&self, content: &Content) -> Gauge {
        Gauge {
            value: self.health,
            full: self.rules(content.rules()).health,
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

impl World {
    /// Everything to draw, back to front: the objects, Tommy, then what hangs over characters.
    pub fn figures<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = Figure> + 'a {
        // A 1994 enemy, which has no box, is not lit up.
        let objects = self.objects().iter().map(|object| match object {
            Object::Enemy(enemy) if enemy.character.struck > 0 && object.body().is_boxed() => {
                (object.body(), Tint::Struck)
            }
            _ => (object.body(), Tint::None),
        });
        let blink = if self.player.stance.guard.is_dark {
            Tint::Blink
        } else {
            Tint::None
        };
        let characters = self
            .scene
            .enemies()
            .map(|enemy| &enemy.character)
            .chain([self.tommy()]);
        let icons = characters.filter_map(move |character| {
            let over_head = character.body.top() - ICON_GAP;
            self.overlay(
                Overlay::Icon,
                character.icon(content)?,
                &character.body,
                over_head,
                content,
            )
        });
        (objects.chain([(&self.tommy().body, blink)]))
            .filter_map(|(body, tint)| Figure::of(body, tint, content))
            .chain(self.shield(content))
            .chain(icons)
    }

    fn shield(&self, content: &Content) -> Option<Figure> {
        let (body, steps) = (&self.tommy().body, self.player.stance.guard.shield_steps);
        let is_shown =
            steps >= SHIELD_WARNING_STEPS || !(steps / SHIELD_FLICKER_STEPS).is_multiple_of(2);
        let clip = content.rules().poses.shield.as_ref().filter(|_| is_shown)?;
        self.overlay(Overlay::Shield, clip, body, body.y + ICON_GAP, content)
    }

    fn overlay(
        &self,
        overlay: Overlay,
        clip: &Clip,
        over: &Body,
        y: i32,
        content: &Content,
    ) -> Option<Figure> {
        let sprite = Some(content.looped(clip, self.scene.clock));
        let body = Body {
            sprite,
            y,
            facing: Facing::Right,
            ..*over
        };
        let id = (overlay as u64) << u32::BITS | u64::from(over.id);
        Some(Figure {
            id,
            ..Figure::of(&body, Tint::None, content)?
        })
    }

    /// The text of the nearest sign, if he is near enough to read it.
    pub fn sign<'a>(&self, content: &'a Content) -> Option<&'a str> {
        let feet = self.tommy().body.feet();
        let placements = &content.data().levels[self.level].extras.as_ref()?.objects;
        (placements.iter())
            .filter(|placement| READING_RANGE.holds(placement.feet(), feet))
            .filter(|placement| placement.role(content.rules()) == Some(Role::Sign))
            .min_by_key(|sign| (sign.feet().0 - feet.0).abs())
            .map(|sign| sign.text.as_str())
    }

    /// What the scoreboard shows.
    pub fn hud(&self, content: &Content) -> Hud {
        let (tommy, gear, rules) = (self.tommy(), &self.player.gear, content.rules());
        let health = tommy.health_gauge(content);
        let mut awake = self.scene.enemies().filter(|enemy| !enemy.is_dormant());
        let boss = awake.find(|enemy| enemy.character.rules(rules).boss);
        Hud {
            score: self.scene.score,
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
            boss: boss.map(|boss| boss.character.health_gauge(content)),
            secrets: self.scene.progress.secrets,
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
            sprite: content.once(item.icon.as_ref().unwrap_or(&item.clip), 0),
            count: shots.map_or(stack.count, i32::unsigned_abs),
        }
    }

    /// A line of a trace, less the frame number before it and the picture's checksum after it.
    pub fn trace(&self, content: &Content) -> String {
        let Body {
            x,
            y,
            facing,
            sprite,
            ..
        } = self.tommy().body;
        let Hud {
            score, hits, lives, ..
        } = self.hud(content);
        let (camera_x, camera_y) = (self.camera().x.position(), self.camera().y.position());
        let objects: Vec<_> = (self.objects().iter())
            .map(|object| format!("{}@{},{}", object.kind(), object.body().x, object.body().y))
            .collect();
        let objects = if objects.is_empty() {
            "-".into()
        } else {
            objects.join(";")
        };
        let (level, sprite) = (self.level + 1, sprite.unwrap_or_default());
        format!(
            "{level} {x} {y} {facing} {sprite} {camera_x} {camera_y} {score} {hits} {lives} {objects}"
        )
    }
}
