//! What Tommy and the objects act upon.

use super::camera::GlidingCamera;
use super::collision::Terrain;
use super::devices::{Devices, Medium};
use super::message::{Ink, Messages};
use super::object::{Effect, Enemy, Object};
use super::random::Congruential;
use crate::data::Difficulty;
use crate::data::episode::{Circuit, Placement, Rules};
use crate::world::common::body::{Body, Facing, Ids};
use crate::world::common::camera::Camera;
use crate::world::common::grid::Grid;
use crate::world::common::report::{Count, Report};
use crate::world::content::Content;
use crate::world::content::choices::Modes;
use crate::world::original::random::Xorshift;
use std::mem;

/// A place for Tommy to stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpawnPoint {
    pub feet: (i32, i32),
    pub facing: Facing,
}

/// What he has done in this level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelStats {
    pub ticks: u32,
    pub secrets: Count,
    pub treasures: Count,
    pub enemies: Count,
}

/// Everything in a game that is not the player.
#[derive(Clone, Debug, PartialEq)]
pub struct Playfield {
    pub difficulty: Difficulty,
    pub score: u32,
    /// Steps since the game began, for pictures that loop.
    pub clock: u32,
    pub ids: Ids,
    /// The 1994 generator, for the idle faces.
    pub idle_random: Xorshift,
    /// The generator for everything else.
    pub luck: Congruential,
    pub camera: Camera,
    pub gliding: GlidingCamera,
    pub stats: LevelStats,
    /// The start, or the last checkpoint. A level that places no objects has neither.
    pub checkpoint: Option<SpawnPoint>,
    pub messages: Messages,
    pub objects: Vec<Object>,
    pub devices: Devices,
}

impl Playfield {
    pub fn new(seed: u16, difficulty: Difficulty) -> Self {
        Self {
            difficulty,
            score: 0,
            clock: 0,
            ids: Ids::default(),
            idle_random: Xorshift::new(seed),
            luck: Congruential { state: seed.into() },
            camera: Camera::default(),
            gliding: GlidingCamera::default(),
            stats: LevelStats::default(),
            checkpoint: None,
            messages: Messages::default(),
            objects: Vec::new(),
            devices: Devices::default(),
        }
    }

    pub fn add_score(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    pub fn enemies(&self) -> impl Iterator<Item = &Enemy> {
        self.objects.iter().filter_map(|object| match object {
            Object::Enemy(enemy) => Some(enemy),
            _ => None,
        })
    }
}

/// The playfield, with all that is needed to change it for one step.
pub struct Context<'a> {
    pub content: &'a Content,
    pub rules: &'a Rules,
    pub modes: &'a Modes,
    pub terrain: Terrain<'a>,
    /// What the map places.
    pub placements: &'a [Placement],
    pub circuit: &'a Circuit,
    /// Since the last step. At least 1.
    pub ticks: u32,
    pub field: &'a mut Playfield,
    pub report: &'a mut Report,
}

impl<'a> Context<'a> {
    pub fn new(
        content: &'a Content,
        level: usize,
        ticks: u32,
        field: &'a mut Playfield,
        report: &'a mut Report,
    ) -> Self {
        let terrain = Terrain {
            is_bottomless: content.rules().hurt.bottomless,
            ..Terrain::of(Grid::new(&content.data().levels[level]))
        };
        let extras = content.data().levels[level].extras.as_ref();
        Self {
            content,
            placements: extras.map_or(&[], |extras| &extras.objects),
            circuit: content.circuit(level),
            rules: content.rules(),
            terrain,
            modes: content.modes(),
            ticks,
            field,
            report,
        }
    }

    /// What fills a point: air, water or lava, with its gravity and its current.
    pub fn medium(&self, point: (i32, i32)) -> Medium {
        self.field.devices.medium(point, self.circuit)
    }

    /// Whether the `when` of one of the [`placements`](Self::placements) holds.
    pub fn is_due(&self, placement: usize) -> bool {
        let when = self.circuit.wires[placement].when;
        when.holds(self.field.devices.signals())
    }

    /// Turns on the signals that a placement `sends`, for good.
    pub fn send(&mut self, placement: usize) {
        self.field.devices.keep(self.circuit.wires[placement].sends);
    }

    /// Turns a signal on or off, if the level has it. Tommy's death turns it off.
    pub fn set_signal(&mut self, name: &str, is_on: bool) {
        let (raised, bit) = (&mut self.field.devices.raised, self.circuit.names.bit(name));
        *raised = if is_on { *raised | bit } else { *raised & !bit };
    }

    /// A body with an id of its own, yet to be sized and placed.
    pub fn new_body(&mut self) -> Body {
        self.field.ids.new_body()
    }

    pub fn add(&mut self, object: Object) {
        self.field.objects.push(object);
    }

    /// An effect that is yet to be placed and added.
    pub fn new_effect(&mut self, kind: &str) -> Effect {
        let mut body = self.new_body();
        let sprite = self.content.once(&self.rules.effects[kind].clip, 0);
        body.show(sprite, self.content.sprites());
        Effect {
            kind: kind.to_owned(),
            body,
            age: 0,
        }
    }

    /// Shows an effect, if there is one, centred on a point.
    pub fn add_effect(&mut self, name: Option<&String>, middle: (i32, i32)) {
        if let Some(name) = name {
            let mut effect = self.new_effect(name);
            effect.body.put_middle(middle);
            self.add(Object::Effect(effect));
        }
    }

    /// Asks for a sound, once in a step.
    pub fn play(&mut self, sound: &str) {
        if self.rules.game.sounds && !self.report.sounds.iter().any(|asked| asked == sound) {
            self.report.sounds.push(sound.to_owned());
        }
    }

    /// Plays a sound, if there is one and its source is in or near the window.
    pub fn play_at<Name: AsRef<str>>(&mut self, source: &Body, sound: Option<Name>) {
        const EARSHOT: i32 = 48;
        if let Some(sound) = sound.filter(|_| self.field.camera.sees(source, EARSHOT)) {
            self.play(sound.as_ref());
        }
    }

    /// Floats words over a character.
    pub fn say(&mut self, speaker: &Body, text: &str, ink: Ink) {
        if !text.is_empty() {
            let id = self.field.ids.take();
            self.field.messages.add(id, speaker, text, ink);
        }
    }

    /// Calls `act` with each live enemy that `is_chosen`, oldest first. Says whether there was any.
    pub fn with_enemies(
        &mut self,
        is_chosen: impl Fn(&Body) -> bool,
        mut act: impl FnMut(&mut Enemy, &mut Self),
    ) -> bool {
        let mut any = false;
        for index in 0..self.field.objects.len() {
            let place = &mut self.field.objects[index];
            if !matches!(place, Object::Enemy(enemy) if enemy.is_present() && is_chosen(&enemy.character.body))
            {
                continue;
            }
            let mut object = mem::take(place);
            if let Object::Enemy(enemy) = &mut object {
                act(enemy, self);
            }
            self.field.objects[index] = object;
            any = true;
        }
        any
    }
}
