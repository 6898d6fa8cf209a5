//! Devices, in small levels that are played with the rules of the examples in `docs/devices.md`.

mod carriers;
mod deaths;
mod liquids;
mod random;
mod switches;

use crate::yard::*;
use tommy::data::episode::{Area, Facing, Placement, Power, Rules};
use tommy::data::{DataSet, Strip};
use tommy::world::{Keys, Outcome};

const GUIDE: &str = include_str!("../../../../docs/devices.md");
const AIR_KICK: &str = "[air_kick]
steps = 10
timing = 3
below = 10
ahead = 12
behind = 4
damage = 4
bounce = 70
timed_bonus = 0
";

/// An object of a plan, `width` by `height` cells, whose lower-left cell is `up` above the floor.
pub fn at(kind: &str, column: i32, up: i32, (width, height): (i32, i32)) -> Placement {
    Placement {
        kind: kind.into(),
        x: column * CELL,
        y: (FLOOR - up - height) * CELL,
        width: width * CELL,
        height: height * CELL,
        ..Placement::default()
    }
}

pub fn one(kind: &str, column: i32, up: i32) -> Placement {
    at(kind, column, up, (1, 1))
}

/// The properties of an object, as Tiled would set them.
pub trait Properties: Sized {
    fn with(self, change: impl FnOnce(&mut Placement)) -> Placement;

    fn when(self, signals: &str) -> Placement {
        self.with(|it| it.when = signals.split(' ').map(String::from).collect())
    }

    fn sends(self, signal: &str) -> Placement {
        self.with(|it| it.sends = vec![signal.into()])
    }

    fn stays(self, word: &str) -> Placement {
        self.with(|it| it.stays = Some(word.parse().unwrap()))
    }

    /// Through points that are so many cells right and up.
    fn path(self, cells: &[(i32, i32)]) -> Placement {
        self.with(|it| it.path = cells.iter().map(|(x, y)| (x * CELL, -y * CELL)).collect())
    }

    fn left(self) -> Placement {
        self.with(|it| it.facing = Some(Facing::Left))
    }
}

impl Properties for Placement {
    fn with(mut self, change: impl FnOnce(&mut Placement)) -> Placement {
        change(&mut self);
        self
    }
}

fn examples() -> String {
    let blocks = GUIDE.split("```toml").skip(1);
    blocks.map(|it| it.split("```").next().unwrap()).collect()
}

/// The plan with these objects in it, and `more_rules` after those of the examples.
fn data(plan: Plan, objects: &[Placement], more_rules: &str) -> DataSet {
    let first_steps = EPISODE.extras.rules.as_ref().unwrap().text();
    let rules = Rules::parse(&[first_steps, AIR_KICK, &examples(), more_rules].join("\n")).unwrap();

    let mut strips = EPISODE.extras.strips.clone();
    let coin = strips.iter().find(|it| it.name == "coin").unwrap().sprites[0].clone();
    for entry in rules
        .entries()
        .into_iter()
        .filter(|it| it.path.last().unwrap() == "strip")
    {
        let (name, sprites) = (entry.text.unwrap(), vec![coin.clone(); 16]);
        if strips.iter().all(|strip| strip.name != name) {
            strips.push(Strip { name, sprites });
        }
    }
    let mut level = plan.level();
    (level.extras.as_mut().unwrap().objects).extend_from_slice(objects);
    let mut data = DataSet::new(vec![level; 2], EPISODE.sprites.clone());
    (data.extras.strips, data.extras.rules) = (strips, Some(rules));
    data
}

fn faults(data: &DataSet) -> Vec<String> {
    let (level, rules) = (&data.levels[0], data.extras.rules.as_ref().unwrap());
    level.extras.as_ref().unwrap().faults(rules, level)
}

fn play_with(plan: Plan, objects: &[Placement], more_rules: &str) -> Yard {
    let data = data(plan, objects, more_rules);
    assert_eq!(faults(&data), [""; 0]);
    Yard::new(data, 1)
}

fn play(objects: &[Placement]) -> Yard {
    play_with(Plan::new(), objects, "")
}

impl Yard {
    /// The first device of a kind.
    fn device(&self, kind: &str) -> (Area, Power) {
        let (level, content) = (self.world.level(), &*self.content);
        let objects = &content.data().levels[level]
            .extras
            .as_ref()
            .unwrap()
            .objects;
        let mut devices = content.circuit(level).devices.iter();
        let index = devices.position(|it| objects[it.placement].kind == kind);
        game(&self.world).device(content, index.unwrap()).unwrap()
    }

    fn is_on(&self, kind: &str) -> bool {
        self.device(kind).1 == Power::On
    }

    fn hears(&self, signal: &str) -> bool {
        game(&self.world).is_signal_on(&self.content, signal)
    }

    /// The column of cells that his middle is in.
    fn column(&self) -> i32 {
        self.body().feet().0 / CELL
    }

    #[track_caller]
    fn walk_to(&mut self, column: i32) {
        let keys = if column < self.column() {
            Keys::LEFT
        } else {
            Keys::RIGHT
        };
        self.hold_until(keys, |yard| yard.column() == column);
        self.hold(Keys::NONE, 2);
    }

    /// The greatest height that he reaches in these steps.
    fn peak(&mut self, keys: Keys, steps: usize) -> i32 {
        self.hold(keys, steps).iter().map(height_of).max().unwrap()
    }

    #[track_caller]
    fn die(&mut self, keys: Keys) {
        self.hold_until(keys, |yard| yard.outcome == Outcome::Revived);
    }
}
