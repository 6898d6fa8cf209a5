//! What Tommy sets off in the places that he can get to, until that gets him no farther.

use super::devices::{Devices, Powers};
use super::feature::{Feature, swept, widened};
use super::foes::{Habitat, forms, in_range_of};
use super::{CELL, Physique, Reach, Space, terrain};
use crate::episode::{
    Area, CHECKPOINT_SIZE, Circuit, DOOR_SIZE, DeviceState, Placement, Role, Route, Rules, Signals,
    Size, Stays, Trigger,
};
use crate::{Difficulty, Level};

/// An item is as large as its picture, which is taken to be no larger than this.
const ITEM_SIZE: Size = Size {
    width: 48,
    height: 48,
};

pub struct Progress<'a> {
    level: &'a Level,
    objects: &'a [Placement],
    rules: &'a Rules,
    difficulty: Difficulty,
    circuit: Circuit,
    tommy: Physique,
    checkpoints: Vec<(i32, i32)>,
    space: Space,
    /// Those that can be on. Any can be off.
    signals: Signals,
    /// For each device.
    powers: Vec<Powers>,
    /// What each has added to the space.
    features: Vec<Vec<Feature>>,
    /// For each object that is an enemy and can be there.
    haunts: Vec<Option<Vec<Area>>>,
    is_attained: Vec<bool>,
    /// Places where he is put, and that are yet to be explored.
    arrivals: Vec<(i32, i32)>,
    can_be_won: bool,
}

impl<'a> Progress<'a> {
    pub fn new(
        level: &'a Level,
        objects: &'a [Placement],
        rules: &'a Rules,
        difficulty: Difficulty,
    ) -> Option<Self> {
        let circuit = Circuit::of(level, rules);
        let is_carried = circuit.devices.iter().any(|it| {
            let carries = |state: &DeviceState| {
                let moves = it.kind.travel.is_some() || it.kind.floats || state.belt.is_some();
                state.current.is_some() || (moves && state.solid.is_some())
            };
            it.kind.states().into_iter().any(carries)
        });
        let tommy = Physique::of(rules, is_carried)?;
        let (width, height) = (level.map.columns() as i32, level.map.rows() as i32);
        let pit = tommy.body.height * i32::from(rules.hurt.bottomless);
        let rows = tommy.least_height - 1..=height * CELL - 1 + pit;
        let mut space = Space::new(tommy.clone(), width * CELL, rows);
        for feature in terrain::features(level, rules, &tommy) {
            space.add(feature, None);
        }
        let feet_of = |role| {
            let those = objects
                .iter()
                .filter(move |it| it.role(rules) == Some(role));
            those.map(Placement::feet)
        };
        Some(Self {
            level,
            objects,
            rules,
            difficulty,
            tommy,
            checkpoints: (feet_of(Role::Start).chain(feet_of(Role::Checkpoint))).collect(),
            space,
            signals: 0,
            powers: vec![Powers::default(); circuit.devices.len()],
            features: vec![Vec::new(); circuit.devices.len()],
            haunts: vec![None; objects.len()],
            is_attained: vec![false; objects.len()],
            arrivals: feet_of(Role::Start).collect(),
            can_be_won: false,
            circuit,
        })
    }

    pub fn finish(mut self) -> Reach {
        let (level, rules) = (self.level, self.rules);
        let solids = self.circuit.devices.iter().flat_map(|it| {
            let is_solid = it.kind.states().iter().any(|state| state.solid.is_some());
            let places = match it.kind.travel {
                Some(_) => swept(it.area, &it.path),
                None => vec![it.range],
            };
            places.into_iter().filter(move |_| is_solid)
        });
        let habitat = Habitat::new(level, rules, solids);
        loop {
            let before = (self.signals, self.powers.clone(), self.is_attained.clone());
            self.work_devices();
            self.meet_objects(&habitat);
            self.space.explore(&std::mem::take(&mut self.arrivals));
            let (signals, powers, is_attained) = before;
            if (signals, &powers, &is_attained) == (self.signals, &self.powers, &self.is_attained) {
                return Reach {
                    space: self.space,
                    is_attained,
                    can_be_won: self.can_be_won,
                };
            }
        }
    }

    fn devices(&self) -> Devices<'_> {
        Devices {
            circuit: &self.circuit,
            powers: &self.powers,
            rules: self.rules,
            tommy: &self.tommy,
            checkpoints: &self.checkpoints,
        }
    }

    fn is_due(&self, object: usize) -> bool {
        self.circuit.wires[object].when.on & !self.signals == 0
    }

    fn work_devices(&mut self) {
        let mut has_news = false;
        for (index, placed) in self.circuit.devices.iter().enumerate() {
            if !self.objects[placed.placement].is_on(self.difficulty) {
                continue;
            }
            let (kind, wires, before) = (&placed.kind, placed.wires, self.powers[index]);
            let is_toggled = placed.stays == Stays::Toggled;
            let has_twin = is_toggled && wires.sends != 0 && wires.sends & !self.signals == 0;
            let powers = Powers {
                off: !kind.triggers.is_empty()
                    || kind.beat.is_some()
                    || is_toggled
                    || (kind.travel.as_ref()).is_some_and(|it| it.route == Route::Once)
                    || wires.when.on | (wires.when.off & self.signals) != 0,
                on: before.on || has_twin || (self.is_due(placed.placement) && self.fires(index)),
            };
            if powers.on && !before.on {
                self.signals |= wires.sends;
                self.is_attained[placed.placement] = true;
                (self.arrivals).extend(kind.teleports.then(|| placed.destination()));
            }
            has_news |= powers != before;
            self.powers[index] = powers;
        }
        for index in (0..self.powers.len()).filter(|_| has_news) {
            let features = self.devices().features(index);
            if features != self.features[index] {
                self.space.open(index);
                (features.iter()).for_each(|&feature| self.space.add(feature, Some(index)));
                self.features[index] = features;
            }
        }
    }

    fn fires(&self, index: usize) -> bool {
        let (devices, triggers) = (self.devices(), &self.circuit.devices[index].kind.triggers);
        let is_smashed = |area: Area| {
            let smashers = (self.circuit.smashers.iter())
                .filter(|&&it| devices.states(it).any(|state| state.smashes));
            (smashers.flat_map(|&it| devices.places(it))).any(|it| it.grown(1).meets(area))
        };
        let is_pulled = |area| {
            triggers.iter().any(|&trigger| match trigger {
                Trigger::Smash => is_smashed(area),
                _ => self.space.meets(devices.pulling(trigger, area)),
            })
        };
        triggers.is_empty() || devices.places(index).into_iter().any(is_pulled)
    }

    fn meet_objects(&mut self, habitat: &Habitat) {
        for (index, object) in self.objects.iter().enumerate() {
            if self.is_attained[index] || !object.is_on(self.difficulty) || !self.is_due(index) {
                continue;
            }
            let touches = |size| self.space.meets(self.tommy.touching(object.area(size)));
            let role = object.role(self.rules);
            self.is_attained[index] = match role {
                Some(Role::Device) | None => continue,
                Some(Role::Start) => true,
                Some(Role::Secret) => touches(None),
                Some(Role::Exit | Role::Sign) => touches(Some(DOOR_SIZE)),
                Some(Role::Checkpoint) => touches(Some(CHECKPOINT_SIZE)),
                Some(Role::Item) => touches(Some(ITEM_SIZE)),
                Some(Role::Enemy) => self.meet_enemy(index, habitat),
            };
            if self.is_attained[index] {
                self.signals |= self.circuit.wires[index].sends;
                match role {
                    Some(Role::Exit) => self.can_be_won = true,
                    Some(Role::Checkpoint) => self.arrivals.push(object.feet()),
                    Some(Role::Item) => self.take(&object.kind),
                    _ => {}
                }
            }
        }
    }

    fn take(&mut self, name: &str) {
        let item = &self.rules.items[name];
        self.can_be_won |= item.goal;
        if item.key {
            self.signals |= self.circuit.names.bit(name);
        }
    }

    /// He can beat an enemy from afar. Says whether he can also get to what it drops.
    fn meet_enemy(&mut self, index: usize, habitat: &Habitat) -> bool {
        let object = &self.objects[index];
        let haunts = self.haunts[index].get_or_insert_with(|| {
            let haunts = habitat.haunts(object);
            for feature in habitat.features(object, &haunts, &self.tommy) {
                self.space.add(feature, None);
            }
            haunts
        });
        let all = haunts
            .iter()
            .copied()
            .reduce(Area::joined)
            .unwrap_or_default();
        if !self.space.meets(in_range_of(all)) {
            return false;
        }
        let forms = forms(object, self.rules);
        let stages = forms.iter().flat_map(|form| {
            let phases = form.phases.iter().map(|it| (&it.signal, &it.drops));
            let changes = form.changes.iter().map(|it| (&it.signal, &it.drops));
            phases.chain(changes).chain([(&None, &form.drops)])
        });
        self.signals |= self.circuit.wires[index].sends;
        let depth = self.level.map.rows() as i32 * CELL;
        let fallen = widened(all, ITEM_SIZE.width, ITEM_SIZE.height, depth);
        let is_near = self.space.meets(self.tommy.touching(fallen));
        for (signal, drop) in stages {
            self.signals |= self.circuit.names.bits(signal.as_deref());
            drop.iter().filter(|_| is_near).for_each(|it| self.take(it));
        }
        is_near
    }
}
