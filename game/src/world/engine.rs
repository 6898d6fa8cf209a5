//! A game in progress, whichever rules it is played by, and what can be seen of it.

use super::common::ambience::Ambience;
use super::common::body::Body;
use super::common::camera::Camera;
use super::common::figure::Figure;
use super::common::hud::Hud;
use super::content::Content;
use super::content::choices::RuleSet;
use super::episode::Journey;
use super::episode::model::message::Message;
use super::{episode, original};
use crate::data::Difficulty;

/// The game that [`RuleSet`] has chosen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Engine {
    Original(Box<original::Game>),
    Episode(Box<episode::Game>),
}

/// A game in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub(crate) scoreboard_shown: bool,
    pub(crate) engine: Engine,
}

impl World {
    /// A new game at the start of `level`, counted from 0, on normal.
    ///
    /// # Panics
    /// If there is no such level.
    pub fn new(content: &Content, seed: u16, level: usize) -> Self {
        Self::with_difficulty(content, seed, level, Difficulty::Normal)
    }

    /// As [`new`](Self::new), at any difficulty. The 1994 game has only one.
    pub fn with_difficulty(
        content: &Content,
        seed: u16,
        level: usize,
        difficulty: Difficulty,
    ) -> Self {
        let engine = match content.rule_set() {
            RuleSet::Original => {
                Engine::Original(original::Game::new(content.data(), seed, level).into())
            }
            RuleSet::Episode => {
                Engine::Episode(episode::Game::new(content, seed, level, difficulty).into())
            }
        };
        Self {
            scoreboard_shown: true,
            engine,
        }
    }

    /// This game as "continue" starts it: at the last checkpoint, healed, and with no fewer lives
    /// than a new game. The 1994 game has no checkpoints, so its level starts again.
    pub fn resumed(&self, content: &Content) -> Self {
        let mut world = self.clone();
        match &mut world.engine {
            Engine::Original(game) => game.start_level(content.data(), game.level),
            Engine::Episode(game) => game.resume(content),
        }
        world
    }

    /// Leaves the level for the start of `level`, as a choice on the map does.
    ///
    /// # Panics
    /// If there is no such level.
    pub fn enter_level(&mut self, content: &Content, level: usize) {
        match &mut self.engine {
            Engine::Original(game) => game.start_level(content.data(), level),
            Engine::Episode(game) => game.enter_level(content, level),
        }
    }

    /// How far the game has come and how well, if its episode keeps track.
    pub fn journey(&self) -> Option<&Journey> {
        self.episode()?.journey.as_deref()
    }

    /// Whether he is back in a level that he has cleared.
    pub fn is_revisit(&self) -> bool {
        self.journey()
            .is_some_and(|it| it.has_cleared(self.level()))
    }

    /// The characters and objects of an episode, for a bot or a test to look at.
    pub fn episode(&self) -> Option<&episode::Game> {
        match &self.engine {
            Engine::Original(_) => None,
            Engine::Episode(game) => Some(game),
        }
    }

    /// Whether the game may be saved: not while Tommy is dead or dying.
    pub fn can_save(&self) -> bool {
        self.episode().is_none_or(|game| game.tommy().is_alive())
    }

    /// The level being played, from 0.
    pub fn level(&self) -> usize {
        match &self.engine {
            Engine::Original(game) => game.level,
            Engine::Episode(game) => game.level,
        }
    }

    /// How hard the game is.
    pub fn difficulty(&self) -> Difficulty {
        self.episode()
            .map_or(Difficulty::Normal, |game| game.field.difficulty)
    }

    /// The score so far.
    pub fn score(&self) -> u32 {
        match &self.engine {
            Engine::Original(game) => game.score,
            Engine::Episode(game) => game.field.score,
        }
    }

    /// Whether the scoreboard is switched on.
    pub fn scoreboard_shown(&self) -> bool {
        self.scoreboard_shown
    }

    /// Which part of the map is in view.
    pub fn camera(&self) -> &Camera {
        match &self.engine {
            Engine::Original(game) => &game.camera,
            Engine::Episode(game) => &game.field.camera,
        }
    }

    /// Where Tommy is.
    pub fn tommy(&self) -> &Body {
        match &self.engine {
            Engine::Original(game) => &game.player.body,
            Engine::Episode(game) => &game.tommy().body,
        }
    }

    /// The name and the place of everything else in the level, oldest first.
    pub fn objects(&self) -> Vec<(&str, &Body)> {
        match &self.engine {
            Engine::Original(game) => (game.objects.list.iter())
                .map(|object| (object.kind.name(), &object.body))
                .collect(),
            Engine::Episode(game) => (game.objects().iter())
                .map(|object| (object.kind(), object.body()))
                .collect(),
        }
    }

    /// Everything to draw, back to front.
    pub fn figures(&self, content: &Content) -> impl Iterator<Item = Figure> + use<> {
        let mut figures: Vec<_> = match &self.engine {
            Engine::Original(game) => game.figures().collect(),
            Engine::Episode(game) => game.figures(content).collect(),
        };
        figures.sort_by_key(|figure| figure.depth);
        figures.into_iter()
    }

    /// The level's liquids, lights and shaking.
    pub fn ambience(&self, content: &Content) -> Ambience {
        (self.episode()).map_or_else(Ambience::default, |game| game.ambience(content))
    }

    /// Steps since the game began, for whatever moves by itself. The 1994 game has no such thing.
    pub fn clock(&self) -> u32 {
        self.episode().map_or(0, |game| game.field.clock)
    }

    /// What the scoreboard shows.
    pub fn hud(&self, content: &Content) -> Hud {
        match &self.engine {
            Engine::Original(game) => game.hud(),
            Engine::Episode(game) => game.hud(content),
        }
    }

    /// The words that float over characters.
    pub fn messages(&self) -> &[Message] {
        self.episode().map_or(&[], |game| &game.field.messages.0)
    }

    /// The text of the nearest sign, if he is near enough to read it.
    pub fn sign<'a>(&self, content: &'a Content) -> Option<&'a str> {
        self.episode()?.sign(content)
    }

    /// A line of a trace, less the frame number before it and the picture's checksum after it.
    pub fn trace(&self, content: &Content) -> String {
        let Body {
            x,
            y,
            facing,
            sprite,
            ..
        } = *self.tommy();
        let Hud {
            score, hits, lives, ..
        } = self.hud(content);
        let (camera_x, camera_y) = (self.camera().x.position(), self.camera().y.position());
        let objects: Vec<_> = (self.objects().iter())
            .map(|(name, body)| format!("{name}@{},{}", body.x, body.y))
            .collect();
        let objects = if objects.is_empty() {
            "-".into()
        } else {
            objects.join(";")
        };
        let (level, sprite) = (self.level() + 1, sprite.unwrap_or_default());
        format!(
            "{level} {x} {y} {facing} {sprite} {camera_x} {camera_y} {score} {hits} {lives} {objects}"
        )
    }
}
