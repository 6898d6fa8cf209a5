//! The part of a save that outlasts a level: the ways there and back.

use std::sync::Arc;

use super::gear::sort_out;
use super::schema::{Earned, Gear, Journey, Record, Save, Stack};
use crate::world::Content;
use crate::world::episode::journey::Kit;
use crate::world::episode::model::inventory::Inventory;
use crate::world::episode::{self, Game};

pub fn earned(kit: &Kit) -> Earned {
    let stacks = |inventory: &Inventory| {
        let stack = |it: &episode::model::inventory::Stack| Stack {
            name: it.name.clone(),
            count: it.count,
        };
        inventory.0.iter().map(stack).collect()
    };
    Earned {
        score: kit.score,
        lives: kit.lives,
        energy: kit.energy,
        gear: Gear {
            items: stacks(&kit.gear.items),
            weapons: stacks(&kit.gear.weapons),
        },
    }
}

pub fn record(journey: &episode::Journey, content: &Content) -> Journey {
    let record = |(&level, record): (&usize, &episode::Record)| Record {
        level_name: content.data().levels[level].name.clone(),
        score: record.score,
        seconds: record.seconds,
        secrets: record.secrets.into(),
        treasures: record.treasures.into(),
    };
    Journey {
        cleared: journey.cleared,
        entry: earned(&journey.entry),
        records: journey.records.iter().map(record).collect(),
    }
}

/// Gives `game` the journey of `save`, as far as the data set still has its levels. A save from
/// before the set kept journeys starts one.
pub fn restore(save: &Save, game: &mut Game, content: &Content) {
    let mut journey = episode::Journey::starting(content, game.level, game.kit());
    if let Some((journey, saved)) = journey.as_mut().zip(save.journey.as_ref()) {
        let levels = &content.data().levels;
        if save.level() < saved.cleared {
            journey.cleared = saved.cleared.clamp(game.level + 1, levels.len());
        }
        journey.entry = kit(&saved.entry, game, content);
        let record = |saved: &Record| {
            let level = levels.iter().position(|it| it.name == saved.level_name)?;
            let record = episode::Record {
                score: saved.score,
                seconds: saved.seconds,
                secrets: saved.secrets.into(),
                treasures: saved.treasures.into(),
            };
            Some((level, record))
        };
        journey.records = saved.records.iter().filter_map(record).collect();
    }
    game.journey = journey.map(Arc::new);
}

fn kit(saved: &Earned, game: &Game, content: &Content) -> Kit {
    let most_energy = game.tommy().rules(content.rules()).energy;
    Kit {
        score: saved.score,
        lives: saved.lives.max(1),
        energy: saved.energy.clamp(0, most_energy),
        gear: sort_out(&saved.gear, content).0,
    }
}
