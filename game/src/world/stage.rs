//! What Tommy and the objects act upon.

use super::dice::Dice;
use super::enemy::Enemy;
use super::level::Progress;
use super::message::{Messages, Tone};
use super::object::{Effect, Object};
use super::terrain::Terrain;
use super::{Body, Camera, Content, Report};
use crate::data::episode::Rules;
use serde::{Deserialize, Serialize};
use std::mem;

/// Tommy's id. No object has it.
pub(super) const TOMMY_ID: u32 = 0;

/// The part of the world that is not the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Scene {
    pub score: u32,
    /// Steps since the game began, for pictures that loop.
    pub clock: u32,
    last_id: u32,
    pub dice: Dice,
    pub camera: Camera,
    pub progress: Progress,
    pub messages: Messages,
    pub objects: Vec<Object>,
}

impl Scene {
    pub fn new(seed: u16) -> Self {
        Self {
            score: 0,
            clock: 0,
            last_id: TOMMY_ID,
            dice: Dice::new(seed),
            camera: Camera::default(),
            progress: Progress::default(),
            messages: Messages::default(),
            objects: Vec::new(),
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

/// A scene, with all that is needed to change it for one step.
pub(super) struct Stage<'a> {
    pub content: &'a Content,
    pub rules: &'a Rules,
    pub terrain: Terrain<'a>,
    /// At least 1.
    pub ticks: u32,
    pub scene: &'a mut Scene,
    pub report: &'a mut Report,
}

impl<'a> Stage<'a> {
    pub fn new(
        content: &'a Content,
        level: usize,
        ticks: u32,
        scene: &'a mut Scene,
        report: &'a mut Report,
    ) -> Self {
        let terrain = Terrain::new(&content.data().levels[level]);
        Self {
            content,
            rules: content.rules(),
            terrain,
            ticks: ticks.max(1),
            scene,
            report,
        }
    }

    fn new_id(&mut self) -> u32 {
        self.scene.last_id = self.scene.last_id.checked_add(1).unwrap_or(TOMMY_ID + 1);
        self.scene.last_id
    }

    /// A body with an id of its own, yet to be sized and placed.
    pub fn new_body(&mut self) -> Body {
        Body {
            id: self.new_id(),
            ..Body::NOWHERE
        }
    }

    pub fn add(&mut self, object: Object) {
        self.scene.objects.push(object);
    }

    /// Shows an effect about a point.
    pub fn add_effect(&mut self, name: Option<&String>, middle: (i32, i32)) {
        if let Some(name) = name {
            let mut effect = Effect::new(name, self);
            effect.body.put_middle(middle);
            self.add(Object::Effect(effect));
        }
    }

    pub fn play(&mut self, sound: &str) {
        if self.rules.game.sounds && !self.report.sounds.iter().any(|asked| asked == sound) {
            self.report.sounds.push(sound.to_owned());
        }
    }

    /// Plays a sound, if there is one and its source is in or near the window.
    pub fn play_at<Name: AsRef<str>>(&mut self, source: &Body, sound: Option<Name>) {
        const EARSHOT: i32 = 48;
        if let Some(sound) = sound.filter(|_| self.scene.camera.sees(source, EARSHOT)) {
            self.play(sound.as_ref());
        }
    }

    pub fn say(&mut self, speaker: &Body, text: &str, tone: Tone) {
        if !text.is_empty() {
            let id = self.new_id();
            self.scene.messages.add(id, speaker, text, tone);
        }
    }

    /// Calls `act` with each live enemy that `is_chosen`, oldest first. Says whether there was any.
    pub fn with_enemies(
        &mut self,
        is_chosen: impl Fn(&Body) -> bool,
        mut act: impl FnMut(&mut Enemy, &mut Self),
    ) -> bool {
        let mut any = false;
        for index in 0..self.scene.objects.len() {
            let place = &mut self.scene.objects[index];
            if !matches!(place, Object::Enemy(enemy) if enemy.character.is_alive() && is_chosen(&enemy.character.body))
            {
                continue;
            }
            let mut object = mem::take(place);
            if let Object::Enemy(enemy) = &mut object {
                act(enemy, self);
            }
            self.scene.objects[index] = object;
            any = true;
        }
        any
    }
}
