//! Where an enemy and its shots can be, to bounce Tommy or to knock him back.

use super::feature::{Effect, Feature, cell, point, swept, widened};
use super::{CELL, Physique};
use crate::episode::{
    Area, Attack, CharacterKind, Fine, Motion, Origin, Path, Placement, Range, Rules, Shot, Size,
};
use crate::{Attributes, Level, PICTURE_WIDTH};
use std::collections::BTreeSet;

/// That of an enemy or a shot that is as large as its picture.
const USUAL_SIZE: Size = Size {
    width: 64,
    height: 64,
};
/// More than any map's side.
const FAR: i32 = 4096;
/// How far one that clings may be from its place, and one that flies from its station.
const STRAY: i32 = 32;

/// A column and a row.
type Cell = (i32, i32);

/// Where Tommy can be as a shot of his hits an area. Walls are not counted.
pub fn in_range_of(area: Area) -> Area {
    widened(area, 2 * PICTURE_WIDTH as i32, FAR, FAR)
}

/// Every kind that an enemy can turn into, its own first.
pub fn forms<'a>(object: &'a Placement, rules: &'a Rules) -> Vec<&'a CharacterKind> {
    let (mut names, mut done) = (vec![&object.kind], 0);
    while let Some(&name) = names.get(done) {
        for change in &rules.characters[name].changes {
            if !names.contains(&&change.into) {
                names.push(&change.into);
            }
        }
        done += 1;
    }
    names.iter().map(|&name| &rules.characters[name]).collect()
}

/// The level as enemies meet it. No device stops them.
pub struct Habitat<'a> {
    level: &'a Level,
    rules: &'a Rules,
    /// The cells in which a device can bear an enemy.
    borne: BTreeSet<Cell>,
}

impl<'a> Habitat<'a> {
    /// `solids` are the places of the devices that can be stood on.
    pub fn new(level: &'a Level, rules: &'a Rules, solids: impl Iterator<Item = Area>) -> Self {
        let borne = solids.flat_map(|area| cells_of(widened(area, CELL, 1, 0)));
        Self {
            level,
            rules,
            borne: borne.collect(),
        }
    }

    /// Everywhere that an enemy's feet can be.
    pub fn haunts(&self, object: &Placement) -> Vec<Area> {
        let (forms, mut haunts) = (forms(object, self.rules), vec![point(object.feet())]);
        let changes = forms.iter().flat_map(|form| &form.changes);
        let thrown = changes.map(|it| it.knock_back).max().unwrap_or(0);
        // A later form may turn back into an earlier.
        for form in forms.iter().cycle().take(2 * forms.len() - 1) {
            let more = self.roaming(form, object, thrown, &haunts);
            haunts.extend(more);
        }
        haunts
    }

    pub fn features(&self, object: &Placement, haunts: &[Area], tommy: &Physique) -> Vec<Feature> {
        let (rules, mut all) = (self.rules, Vec::new());
        let bounce = (rules.air_kick.as_ref())
            .map(|kick| Effect::Pad(Physique::launch(kick.bounce + kick.timed_bonus)));
        let knock = (rules.hurt.knock_back > 0).then_some(Effect::Danger);
        let mut add = |areas: &[Area], bounces: bool, harm: Option<i32>| {
            for &area in areas {
                let kicking = tommy.kicking(area, rules);
                all.extend(bounce.filter(|_| bounces).map(|it| (kicking, it)));
                all.extend(harm.zip(knock).map(|(far, it)| (kicking.grown(far), it)));
            }
        };
        for form in forms(object, rules) {
            let Size { width, height } = form.body.unwrap_or(USUAL_SIZE);
            let body = |&feet: &Area| widened(feet, width / 2, height - 1, 0);
            let bodies = Vec::from_iter(haunts.iter().map(body));
            let reach = form.attacks.iter().map(|it| it.reach).max();
            add(
                &bodies,
                !form.spiked,
                reach.or((form.touch > 0).then_some(0)),
            );
            for attack in &form.attacks {
                for shot in attack.shots.iter().chain(&attack.landing) {
                    let kind = &rules.projectiles[&shot.projectile];
                    let harm = (kind.damage > 0).then_some(kind.blast);
                    let areas = self.flown(shot, attack, &bodies);
                    add(&areas, kind.kicked_into.is_some(), harm);
                }
            }
        }
        all
    }

    fn roaming(
        &self,
        form: &CharacterKind,
        object: &Placement,
        thrown: i32,
        from: &[Area],
    ) -> Vec<Area> {
        let dashes = form
            .attacks
            .iter()
            .map(|it| it.dash * it.strike_steps as i32);
        let (home, dash) = (point(object.feet()), dashes.max().unwrap_or(0).min(FAR));
        let round_home =
            |Range { x, y }| self.fill(from, widened(home, x, y, y).grown(dash + STRAY));
        match (&form.motion, form.flight) {
            (Motion::Walk {}, None) => self.walking(form, thrown, from),
            (Motion::Walk {}, Some(flight)) => round_home(Range {
                x: flight.territory.x + flight.distance,
                y: flight.territory.y + flight.height,
            }),
            (Motion::Hover(hover), _) => {
                let [x, y] = [hover.x, hover.y].map(|it| it.map_or(0, |it| it.reach.abs()));
                let area = widened(home, x, y, y).shifted((0, -hover.up)).grown(dash);
                swept(area, &Path::new(&object.path))
            }
            (Motion::Leap(leap), _) => vec![widened(home, leap.length, leap.height, 0)],
            (
                &(Motion::Swim { range }
                | Motion::Ceiling { range }
                | Motion::Wall { range }
                | Motion::Drift { range }),
                _,
            ) => round_home(range),
        }
    }

    /// `thrown` is the speed at which a blow can send it up and away.
    fn walking(&self, form: &CharacterKind, thrown: i32, from: &[Area]) -> Vec<Area> {
        let leaps = form.attacks.iter().map(|it| (it.leap, it.dash));
        let (rise, dash) = leaps.fold((thrown, thrown / 2), |(a, b), (c, d)| (a.max(c), b.max(d)));
        let moves = match form.gravity {
            0 if rise > 0 => FAR,
            gravity => rise / gravity.max(1),
        };
        let (height, length) = ((rise * moves / 2).min(FAR), (2 * moves * dash).min(FAR));
        let is_mobile = form.speed + dash > 0 || form.phases.iter().any(|it| it.speed > 0);
        let is_careful = form.careful && thrown == 0;
        let overhang = (form.body.unwrap_or(USUAL_SIZE).width / 2 + CELL - 1) / CELL;
        let cells = self.flood(from, |here @ (column, row), next| {
            let is_borne = self.borne.contains(&here);
            if form.gravity > 0 && (form.heavy || !self.has_floor(here)) {
                next.push((column, row + 1));
            }
            if is_borne || self.tile(here).slope().is_some() {
                next.push((column, row - 1));
            }
            let mut under = column - overhang..=column + overhang;
            let is_standing = form.gravity == 0 || under.any(|it| self.has_ground((it, row)));
            if is_borne || (is_mobile && is_standing) {
                let sides = [(column - 1, row), (column + 1, row)].into_iter();
                next.extend(sides.filter(|&it| is_borne || !is_careful || self.has_ground(it)));
                let sides = if is_careful { 0 } else { length / CELL * CELL };
                let leap = widened(cell(here), sides, height / CELL * CELL, 0);
                next.extend(cells_of(leap).filter(|&it| self.has_ground(it)));
            }
        });
        let sides = if is_careful { 0 } else { length };
        let leaping = cells.into_iter().map(|it| widened(it, sides, height, 0));
        leaping.collect()
    }

    /// Everywhere that a shot can be, if an enemy's body is in `from`.
    fn flown(&self, shot: &Shot, attack: &Attack, from: &[Area]) -> Vec<Area> {
        let kind = &self.rules.projectiles[&shot.projectile];
        let (fuse, gravity) = (i64::from(kind.fuse), i64::from(kind.gravity.parts()));
        let pixels = |parts: i64| (parts / i64::from(Fine::PARTS)).clamp(0, FAR.into()) as i32;
        let gained = |gain: i64| gain * fuse * (fuse + 1) / 2;
        let speed = i64::from(kind.speed.parts().abs());
        let mut sides = pixels(speed * fuse + gained(kind.thrust.parts().abs().into()));
        let aim = speed * i64::from(attack.aimed && gravity <= 0);
        let lift = i64::from(kind.lift.parts() + shot.lift.parts());
        let mut above = match gravity {
            1.. => pixels(lift * lift / (2 * gravity)),
            _ => pixels((lift.abs() + aim) * fuse - gained(gravity)),
        };
        let mut below = pixels((lift.abs() + aim) * fuse + gained(gravity.abs()));
        if shot.origin == Origin::Above {
            (sides, above, below) = (FAR, FAR, FAR);
        }
        let Some(all) = from.iter().copied().reduce(Area::joined) else {
            return Vec::new();
        };
        let muzzle = shot.ahead.abs().max(shot.up.abs() - all.height);
        let bounds = widened(all, sides, above, below).grown(muzzle);
        let cells = self.fill(from, bounds);
        let Size { width, height } = kind.body.unwrap_or(USUAL_SIZE);
        let body = |it| widened(it, width / 2, height / 2, height / 2);
        cells.into_iter().map(body).collect()
    }

    fn tile(&self, (column, row): Cell) -> Attributes {
        self.level.attributes_at(column, row)
    }

    fn has_floor(&self, (column, row): Cell) -> bool {
        self.tile((column, row + 1)).contains(Attributes::SOLID_TOP)
            || row + 1 == self.level.map.rows() as i32
    }

    /// Whether an enemy can stand with its feet in a cell.
    fn has_ground(&self, here @ (column, row): Cell) -> bool {
        self.has_floor(here)
            || (self.tile(here) | self.tile((column, row + 1))).intersects(Attributes::SLOPE)
            || self.borne.contains(&here)
    }

    /// What can be flown to within `bounds`.
    fn fill(&self, from: &[Area], bounds: Area) -> Vec<Area> {
        self.flood(from, |(column, row), next| {
            let ways = [(-1, 0), (1, 0), (0, -1), (0, 1)];
            let cells = ways.map(|(across, down)| (column + across, row + down));
            next.extend(cells.into_iter().filter(|&it| cell(it).meets(bounds)));
        })
    }

    /// The cells of `from` and the open ones that `step` leads to from them, in upright runs.
    fn flood(&self, from: &[Area], step: impl Fn(Cell, &mut Vec<Cell>)) -> Vec<Area> {
        let (columns, rows) = (self.level.map.columns(), self.level.map.rows());
        let mut is_seen = vec![false; columns * rows];
        let mut see = |&(column, row): &Cell| {
            (0..columns as i32).contains(&column)
                && (0..rows as i32).contains(&row)
                && !std::mem::replace(&mut is_seen[column as usize * rows + row as usize], true)
        };
        let mut seen = Vec::from_iter(from.iter().flat_map(|&it| cells_of(it)).filter(&mut see));
        let (mut next, mut done) = (Vec::new(), 0);
        while let Some(&here) = seen.get(done) {
            step(here, &mut next);
            let open = (next.drain(..)).filter(|&it| !self.tile(it).contains(Attributes::SOLID));
            seen.extend(open.filter(&mut see));
            done += 1;
        }
        seen.sort_unstable();
        let runs = seen.chunk_by(|&(column, row), &next| next == (column, row + 1));
        (runs.map(|run| cell(run[0]).joined(cell(run[run.len() - 1])))).collect()
    }
}

fn cells_of(area: Area) -> impl Iterator<Item = Cell> {
    let span = |first: i32, end: i32| first.max(0) / CELL..=(end.min(FAR) - 1).div_euclid(CELL);
    span(area.x, area.right())
        .flat_map(move |column| span(area.y, area.bottom()).map(move |row| (column, row)))
}
