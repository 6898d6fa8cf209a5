//! A tiny level, played with the episode's rules and pictures.

use std::sync::LazyLock;
use tommy::data::episode::{LevelExtras, Placement, Rules, VERSION};
use tommy::data::{Attributes, BuiltIn, DataSet, Level, Map};
use tommy::save::{Playthrough, Save};
use tommy::world::episode::{Character, Game, Object};
use tommy::world::{Body, Content, Hud, Input, Keys, Outcome, World};

pub static EPISODE: LazyLock<DataSet> =
    LazyLock::new(|| DataSet::load(&BuiltIn::FirstSteps.files()).unwrap());

pub const CELL: i32 = 16;
pub const COLUMNS: i32 = 60;
/// The row of cells that is the floor.
pub const FLOOR: i32 = 30;
/// The column in which Tommy starts.
pub const START: i32 = 20;

#[derive(Clone, Copy)]
pub enum Tile {
    Air,
    Wall,
    Ledge,
    Spikes,
}

/// A floor with Tommy on it, to which a test adds what it needs. Heights count cells above the floor.
pub struct Plan {
    map: Map,
    objects: Vec<Placement>,
    rules: String,
}

impl Plan {
    pub fn new() -> Self {
        let rules = EPISODE.extras.rules.as_ref().unwrap().text().to_owned();
        let plan = Self {
            map: Map::new(COLUMNS as usize, FLOOR as usize + 8),
            objects: Vec::new(),
            rules,
        };
        plan.fill(Tile::Wall, 0..COLUMNS, -1..0)
            .put("start", START, 0)
    }

    pub fn fill(
        mut self,
        tile: Tile,
        columns: std::ops::Range<i32>,
        heights: std::ops::Range<i32>,
    ) -> Self {
        for column in columns {
            for height in heights.clone() {
                self.map.set(
                    column as usize,
                    (FLOOR - 1 - height) as usize,
                    tile as u8,
                    None,
                );
            }
        }
        self
    }

    /// An object that fills one cell. A second start replaces the first.
    pub fn put(mut self, kind: &str, column: i32, height: i32) -> Self {
        self.objects
            .retain(|object| object.kind != "start" || kind != "start");
        let (x, y) = (column * CELL, (FLOOR - 1 - height) * CELL);
        let text = format!("the {kind} in column {column}");
        self.objects.push(Placement {
            kind: kind.into(),
            x,
            y,
            width: CELL,
            height: CELL,
            text,
            ..Placement::default()
        });
        self
    }

    /// Changes the first `old` in the rules.
    pub fn with_rule(mut self, old: &str, new: &str) -> Self {
        assert!(self.rules.contains(old), "{old}");
        self.rules = self.rules.replacen(old, new, 1);
        self
    }

    pub fn level(&self) -> Level {
        let mut level = Level::new("yard", self.map.clone());
        let attributes = [Attributes::SOLID, Attributes::SOLID_TOP, Attributes::HAZARD];
        level.background.attributes[1..=3].copy_from_slice(&attributes);
        let (title, objects) = ("Yard".into(), self.objects.clone());
        level.extras = Some(LevelExtras {
            version: VERSION,
            title,
            music: None,
            cycles: Vec::new(),
            objects,
        });
        level
    }

    /// A game of two such levels.
    pub fn play(&self) -> Yard {
        let mut data = DataSet::new(vec![self.level(); 2], EPISODE.sprites.clone());
        data.extras.strips = EPISODE.extras.strips.clone();
        data.extras.rules = Some(Rules::parse(&self.rules).unwrap());
        Yard::new(data, 1)
    }
}

/// A game, and what it has reported.
#[derive(Clone)]
pub struct Yard {
    pub content: std::rc::Rc<Content>,
    pub world: World,
    pub sounds: Vec<String>,
    pub outcome: Outcome,
}

impl Yard {
    pub fn new(data: DataSet, seed: u16) -> Self {
        let content = Content::new(data);
        let world = World::new(&content, seed, 0);
        Self {
            content: content.into(),
            world,
            sounds: Vec::new(),
            outcome: Outcome::Playing,
        }
    }

    /// The same game from its start, with other luck.
    pub fn reseeded(&self, seed: u16) -> Self {
        Self {
            world: World::new(&self.content, seed, 0),
            ..self.clone()
        }
    }

    /// Whether a save of the game would be refused, or not be the same game.
    pub fn fails_to_save(&self) -> bool {
        let mut game = Playthrough::new(&self.content, 0, 0);
        game.world = self.world.clone();
        let save = Save::of(&game, &self.content);
        save.is_ok_and(|save| {
            !save
                .restore(&self.content)
                .is_ok_and(|restored| restored.playthrough == game)
        })
    }

    pub fn step(&mut self, ticks: u32, keys: Keys) {
        let report = self.world.step(&self.content, Input { ticks, keys });
        self.sounds.extend(report.sounds);
        self.outcome = report.outcome;
    }

    /// Returns where Tommy was after each step.
    pub fn hold(&mut self, keys: Keys, steps: usize) -> Vec<Body> {
        let step = |_| {
            self.step(4, keys);
            self.body()
        };
        (0..steps).map(step).collect()
    }

    /// Presses a key for one step and waits for what it starts.
    pub fn tap(&mut self, keys: Keys) {
        self.hold(keys, 1);
        self.hold(Keys::NONE, 20);
    }

    /// Returns the number of steps that it took.
    #[track_caller]
    pub fn hold_until(&mut self, keys: Keys, is_done: impl Fn(&Self) -> bool) -> usize {
        let is_last = |_: &usize| {
            self.step(4, keys);
            is_done(self)
        };
        (1..20_000).find(is_last).expect("it never happened")
    }

    pub fn tommy(&self) -> &Character {
        game(&self.world).tommy()
    }

    pub fn body(&self) -> Body {
        *self.world.tommy()
    }

    /// Pixels between his feet and the floor.
    pub fn height(&self) -> i32 {
        height_of(&self.body())
    }

    pub fn hud(&self) -> Hud {
        self.world.hud(&self.content)
    }

    pub fn find(&self, kind: &str) -> Option<&Object> {
        game(&self.world)
            .objects()
            .iter()
            .find(|object| object.kind() == kind)
    }

    #[track_caller]
    pub fn enemy(&self, kind: &str) -> &Character {
        match self.find(kind) {
            Some(Object::Enemy(enemy)) => enemy.character(),
            other => panic!("{other:?} is no {kind}"),
        }
    }

    /// The health that the first enemy of a kind has lost.
    pub fn wounds(&self, kind: &str) -> i32 {
        self.content.rules().characters[kind].health - self.enemy(kind).health
    }

    pub fn says(&self, text: &str) -> bool {
        self.world
            .messages()
            .iter()
            .any(|message| message.text == text)
    }

    pub fn times_heard(&self, sound: &str) -> usize {
        self.sounds.iter().filter(|heard| *heard == sound).count()
    }
}

/// The characters and objects of a world that is an episode.
pub fn game(world: &World) -> &Game {
    world.episode().unwrap()
}

pub fn height_of(body: &Body) -> i32 {
    FLOOR * CELL - 1 - body.y
}

/// The changes from each number to the next.
pub fn changes(numbers: impl IntoIterator<Item = i32>) -> Vec<i32> {
    let numbers: Vec<_> = numbers.into_iter().collect();
    numbers.windows(2).map(|pair| pair[1] - pair[0]).collect()
}
