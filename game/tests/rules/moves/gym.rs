//! Small levels drawn in text, in which Tommy moves as he does in the campaign.

use crate::yard::{CELL, EPISODE, FLOOR, Yard, game};
use std::collections::BTreeSet;
use toml::{Table, Value};
use tommy::data::episode::{LevelExtras, Placement, Rules};
use tommy::data::{Attributes, DataSet, Level, Map, Strip};
use tommy::world::{Body, Keys};

/// The map's column of a drawing's first.
const MARGIN: i32 = 12;
/// The first of the camera's rows that the scoreboard's strip leaves in view.
pub const TOP_ROW: i32 = 20;
const COLUMNS: i32 = 70;
const ROWS: i32 = FLOOR + 8;
const HIS_SECTIONS: &str = "game run jump fall air kick air_kick crouch shoot_up climb swim shoot \
    hurt camera screen effects";

fn tiles() -> [(char, Attributes); 13] {
    let slope = |heights: &str| Attributes::empty().with_slope(heights.parse().unwrap());
    [
        (' ', Attributes::empty()),
        ('#', Attributes::SOLID),
        ('=', Attributes::SOLID_TOP),
        ('H', Attributes::CLIMB),
        ('T', Attributes::CLIMB | Attributes::SOLID_TOP),
        ('X', Attributes::DEADLY),
        ('/', slope("0 16")),
        ('\\', slope("16 0")),
        ('a', slope("0 8")),
        ('b', slope("8 16")),
        ('c', slope("16 8")),
        ('d', slope("8 0")),
        ('-', slope("8 8")),
    ]
}

const THINGS: [(char, &str); 4] = [
    ('@', "start"),
    ('o', "dummy"),
    ('w', "walker"),
    ('W', "giant"),
];

/// Columns count from a drawing's first, and heights in cells from its last row, which is on the floor.
pub struct Gym {
    level: Level,
    objects: Vec<Placement>,
    rules: Table,
}

impl Gym {
    pub fn new(drawing: &[&str]) -> Self {
        let mut level = Level::new("gym", Map::new(COLUMNS as usize, ROWS as usize));
        level.background.attributes[..tiles().len()].copy_from_slice(&tiles().map(|tile| tile.1));
        let mut gym = Self {
            level,
            objects: Vec::new(),
            rules: rules(),
        };
        gym = gym.fill('#', -MARGIN..COLUMNS - MARGIN, FLOOR - ROWS..0);
        for (row, height) in drawing.iter().rev().zip(0..) {
            for (letter, column) in row.chars().zip(0..) {
                gym = match THINGS.iter().find(|thing| thing.0 == letter) {
                    Some((_, kind)) => gym.put(kind, (column, height), (1, 1), &[]),
                    None => gym.fill(letter, column..column + 1, height..height + 1),
                };
            }
        }
        gym
    }

    pub fn fill(
        mut self,
        letter: char,
        columns: std::ops::Range<i32>,
        heights: std::ops::Range<i32>,
    ) -> Self {
        let tile = tiles().iter().position(|tile| tile.0 == letter).unwrap() as u8;
        for column in columns {
            for height in heights.clone() {
                let (column, row) = (column + MARGIN, FLOOR - 1 - height);
                self.level
                    .map
                    .set(column as usize, row as usize, tile, None);
            }
        }
        self
    }

    /// An object by its lower-left cell, its size in cells, and its path in pixels.
    pub fn put(
        mut self,
        kind: &str,
        (column, height): (i32, i32),
        (columns, rows): (i32, i32),
        path: &[(i32, i32)],
    ) -> Self {
        self.objects.push(Placement {
            kind: kind.into(),
            x: left_of(column),
            y: (FLOOR - height - rows) * CELL,
            width: columns * CELL,
            height: rows * CELL,
            path: path.into(),
            ..Placement::default()
        });
        self
    }

    pub fn with_rule(mut self, section: &str, key: &str, value: impl Into<Value>) -> Self {
        let keys = self.rules[section].as_table_mut().unwrap();
        keys.insert(key.into(), value.into());
        self
    }

    pub fn without(mut self, section: &str) -> Self {
        self.rules.remove(section).unwrap();
        self
    }

    pub fn rules(&mut self) -> &mut Table {
        &mut self.rules
    }

    pub fn play(&self) -> Yard {
        self.try_to_play().unwrap()
    }

    pub fn try_to_play(&self) -> Result<Yard, String> {
        let mut level = self.level.clone();
        level.extras = Some(LevelExtras {
            objects: self.objects.clone(),
            ..LevelExtras::parse("version = 1\nobjects = []")?
        });
        let mut data = DataSet::new(vec![level], EPISODE.sprites.clone());
        let rules = Rules::parse(&self.rules.to_string())?;
        let clips = rules.entries().into_iter();
        let clips = clips.filter(|entry| entry.path.last().is_some_and(|key| key == "strip"));
        let names: BTreeSet<_> = clips.filter_map(|entry| entry.text).collect();
        let strip = |name| Strip {
            name,
            sprites: vec![EPISODE.sprites[27].clone(); 64],
        };
        data.extras.strips = names.into_iter().map(strip).collect();
        data.extras.rules = Some(rules);
        Ok(Yard::new(data, 1))
    }
}

fn rules() -> Table {
    let campaign: Table = include_str!("../../../../assets/rules.toml")
        .parse()
        .unwrap();
    let mut rules: Table = include_str!("gym.toml").parse().unwrap();
    for section in HIS_SECTIONS.split_whitespace() {
        rules.extend(
            campaign
                .get(section)
                .map(|keys| (section.into(), keys.clone())),
        );
    }
    for (section, name) in [
        ("characters", "tommy"),
        ("projectiles", "bullet"),
        ("projectiles", "bullet-up"),
    ] {
        let kinds = rules.entry(section).or_insert(Table::new().into());
        (kinds.as_table_mut().unwrap()).insert(name.into(), campaign[section][name].clone());
    }
    rules
}

/// The first pixel of a drawing's column.
pub fn left_of(column: i32) -> i32 {
    (MARGIN + column) * CELL
}

impl Yard {
    pub fn is_airborne(&self) -> bool {
        game(&self.world).is_airborne()
    }

    pub fn is_unhurt(&self) -> bool {
        self.hud().hits == 0
    }

    /// Holds keys until he stops rising, and returns how high he then is.
    pub fn rise(&mut self, keys: Keys) -> i32 {
        loop {
            let height = self.height();
            self.hold(keys, 1);
            if self.height() <= height {
                return height;
            }
        }
    }

    /// Where a body's feet are in the window.
    pub fn in_window(&self, body: &Body) -> (i32, i32) {
        let camera = self.world.camera();
        (
            body.feet().0 - camera.x.position(),
            body.y - camera.y.position(),
        )
    }
}
