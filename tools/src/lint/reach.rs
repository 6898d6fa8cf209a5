//! Exits, keys and secrets that Tommy cannot get to.

use super::{MapOrigin, Origins};
use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use tommy_data::episode::{LevelExtras, Placement, Role, Rules};
use tommy_data::reach::Reach;
use tommy_data::{DataSet, Difficulty, Level, TILE_SIZE};

/// One for each such object, with its place in the level's list.
pub type Slips = Vec<(usize, String)>;

/// By the level's index. This is most of a build's time, so every core takes levels.
pub fn of_each_level(data: &DataSet, rules: &Rules, origins: &Origins) -> BTreeMap<usize, Slips> {
    let next = AtomicUsize::new(0);
    let take_level = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let level = data.levels.get(index)?;
        let in_objects = |it: &LevelExtras| slips(level, &it.objects, rules, &origins.map(index));
        Some((
            index,
            level.extras.as_ref().map(in_objects).unwrap_or_default(),
        ))
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let start = |_| scope.spawn(|| Vec::from_iter(std::iter::from_fn(take_level)));
        let workers = Vec::from_iter((0..cores.min(data.levels.len())).map(start));
        let results = workers
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)));
        results.flatten().collect()
    })
}

fn slips(level: &Level, objects: &[Placement], rules: &Rules, origin: &MapOrigin) -> Slips {
    let is_alike_on_all = objects.iter().all(|it| it.difficulty.is_empty());
    let reaches = (Difficulty::ALL.into_iter())
        .filter(|&it| !is_alike_on_all || it == Difficulty::Normal)
        .filter_map(|it| Some((it, Reach::of(level, rules, it)?)));
    let reaches = Vec::from_iter(reaches);
    let cell = |(x, y): (i32, i32)| {
        let (column, row) = (x / TILE_SIZE as i32, y / TILE_SIZE as i32);
        let (left, top) = origin.corner;
        format!("column {}, row {}", column + left, row + top)
    };
    let slip = |(index, object): (usize, &Placement)| {
        let is_key = rules.items.get(&object.kind).is_some_and(|item| item.key);
        let is_needed = |reach: &Reach| {
            is_key
                || object.role(rules) == Some(Role::Secret)
                || (ends_level(object, rules) && !reach.can_be_won())
        };
        let missed = Vec::from_iter(reaches.iter().filter(|(difficulty, reach)| {
            object.is_on(*difficulty) && is_needed(reach) && !reach.attains(index)
        }));
        let nearest = cell(missed.first()?.1.nearest(object.feet())?);
        let names = Vec::from_iter(missed.iter().map(|(difficulty, _)| difficulty.name()));
        let on = match missed.len() < reaches.len() {
            true => format!(" on {}", names.join(" or ")),
            false => String::new(),
        };
        let wait = match object.when.is_empty() {
            true => String::new(),
            false => format!(", while `{}` holds", object.when.join(" ")),
        };
        let place = cell(object.feet());
        let slip = format!(
            "Tommy cannot reach it{on}, in {place}{wait}; the nearest that he gets is {nearest}"
        );
        Some((index, slip))
    };
    objects.iter().enumerate().filter_map(slip).collect()
}

/// Whether it is an exit, a goal, or an enemy that drops a goal.
pub fn ends_level(object: &Placement, rules: &Rules) -> bool {
    let is_goal = |name: &String| rules.items.get(name).is_some_and(|item| item.goal);
    let drops_goal = rules.characters.get(&object.kind).is_some_and(|kind| {
        let in_phases = kind.phases.iter().flat_map(|phase| &phase.drops);
        in_phases.chain(&kind.drops).any(is_goal)
    });
    object.role(rules) == Some(Role::Exit) || is_goal(&object.kind) || drops_goal
}
