//! Checking what stands in a level against its map and the rules.

use crate::episode::{
    Cycle, DeviceKind, LevelExtras, MAX_OBJECTS, MAX_PATH_POINTS, MAX_SIGNALS, Placement, Role,
    Rules, SignalNames, Size, TOMMY,
};
use crate::{Attributes, CELL, Level};

const LONGEST_TITLE: usize = 40;
const LONGEST_SIGN: usize = 240;

impl Placement {
    /// Whether all of its rectangle is on the map.
    pub fn is_inside(&self, level: &Level) -> bool {
        let inside = |start: i32, size: i32, cells: usize| {
            start >= 0 && size >= 0 && start.saturating_add(size) <= cells as i32 * CELL
        };
        inside(self.x, self.width, level.map.columns())
            && inside(self.y, self.height, level.map.rows())
    }

    /// The attributes of each cell that a box touches when it stands on this object's feet.
    /// On a slope the rows in which its corners sink into the hill do not count.
    pub fn cells_under(&self, body: Size, level: &Level) -> impl Iterator<Item = Attributes> {
        let (middle, bottom) = self.feet();
        let (left, top) = (middle - body.width / 2, bottom - body.height + 1);
        let cell = |y: i32| level.attributes_at(middle.div_euclid(CELL), y.div_euclid(CELL));
        let is_on_slope = (cell(bottom) | cell(bottom + 1)).intersects(Attributes::SLOPE);
        let sunk = if is_on_slope { body.width / 2 } else { 0 };
        let cells =
            |start: i32, size: i32| start.div_euclid(CELL)..=(start + size - 1).div_euclid(CELL);
        cells(left, body.width).flat_map(move |column| {
            cells(top, body.height - sunk).map(move |row| level.attributes_at(column, row))
        })
    }

    pub(crate) fn fault(&self, rules: &Rules, level: &Level) -> Option<String> {
        let Some(role) = self.role(rules) else {
            let hint = match self.kind.eq_ignore_ascii_case(TOMMY) {
                true => "; Tommy begins at the \"start\"".to_owned(),
                false => rules.placeable_kinds().suggestion(&self.kind),
            };
            return Some(format!("the rules know no such kind{hint}"));
        };
        if !self.is_inside(level) {
            return Some("it is not inside the map".into());
        }
        if matches!(role, Role::Start | Role::Checkpoint) && !self.has_room_for_tommy(rules, level)
        {
            return Some("Tommy would stand in a wall here".into());
        }
        if self.text.chars().count() > LONGEST_SIGN {
            return Some(format!("its text is longer than {LONGEST_SIGN} characters"));
        }
        if role == Role::Start && !self.difficulty.is_empty() {
            return Some("the start cannot have a `difficulty`".into());
        }
        if let Some(word) = self.bad_signal() {
            return Some(format!(
                "{word:?} is no name for a signal; use letters, digits, - and _"
            ));
        }
        if self.phase >= 100 {
            return Some(format!(
                "its `phase` is {}; it must be from 0 to 99",
                self.phase
            ));
        }
        (self.path_fault(level)).or_else(|| self.device_fault(rules.devices.get(&self.kind)?))
    }

    fn path_fault(&self, level: &Level) -> Option<String> {
        if self.path.len() > MAX_PATH_POINTS {
            return Some(format!("its `path` has more than {MAX_PATH_POINTS} points"));
        }
        let (x, y) = self.feet();
        let inside = |start: i32, offset, cells: usize| {
            (-1..=cells as i32 * CELL).contains(&start.saturating_add(offset))
        };
        let (columns, rows) = (level.map.columns(), level.map.rows());
        (self.path.iter())
            .any(|&(dx, dy)| !inside(x, dx, columns) || !inside(y, dy, rows))
            .then(|| "its `path` leads out of the map".into())
    }

    fn device_fault(&self, kind: &DeviceKind) -> Option<String> {
        let goes_somewhere = self.path.iter().any(|&point| point != (0, 0));
        if (kind.travel.is_some() || kind.teleports) && !goes_somewhere {
            return Some("it needs a `path`: a line, or another object".into());
        }
        let area = self.area(kind.size);
        let is_felt = (kind.states().iter()).any(|it| it.clip.is_some() || it.solid.is_some());
        let needs_box = is_felt || kind.liquid.is_some() || !kind.triggers.is_empty();
        (needs_box && area.width.min(area.height) == 0)
            .then(|| "its kind has no `size`, so it must be a rectangle".into())
    }

    fn has_room_for_tommy(&self, rules: &Rules, level: &Level) -> bool {
        rules.characters[TOMMY].body.is_none_or(|body| {
            (self.cells_under(body, level)).all(|cell| !cell.contains(Attributes::SOLID))
        })
    }
}

impl LevelExtras {
    /// Everything that would keep the level from being played.
    pub fn faults(&self, rules: &Rules, level: &Level) -> Vec<String> {
        if self.objects.len() > MAX_OBJECTS {
            return vec![format!(
                "it has {} objects; the most is {MAX_OBJECTS}",
                self.objects.len()
            )];
        }
        let mut faults = Vec::new();
        if self.title.chars().count() > LONGEST_TITLE {
            faults.push(format!(
                "its title is longer than {LONGEST_TITLE} characters"
            ));
        }
        let starts: Vec<_> = (self.objects.iter())
            .filter(|object| object.role(rules) == Some(Role::Start))
            .collect();
        match starts[..] {
            [] => faults.push("it has no object of kind \"start\"".into()),
            [first, second, ..] => faults.push(format!(
                "it has a \"start\" at {}, {} and another at {}, {}; it needs only one",
                first.x, first.y, second.x, second.y
            )),
            [_] => {}
        }
        for &Cycle {
            first,
            count,
            period,
        } in &self.cycles
        {
            if period == 0 || count == 0 || first.checked_add(count - 1).is_none() {
                faults.push(format!(
                    "{count} colours from {first} cannot cycle every {period} steps"
                ));
            }
        }
        let signals = SignalNames::of(&self.objects, rules).all().len();
        if signals > MAX_SIGNALS {
            faults.push(format!(
                "it has {signals} signals and keys; the most is {MAX_SIGNALS}"
            ));
        }
        let fault = |object: &Placement| Some(format!("{object}: {}", object.fault(rules, level)?));
        faults.extend(self.objects.iter().filter_map(fault));
        faults
    }
}
