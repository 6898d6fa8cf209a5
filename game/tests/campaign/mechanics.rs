//! Each level needs its own mechanic: with that taken out of its data, no way leads to the exit.

use crate::{CAMPAIGN, campaign, demo, name, replay};
use tommy::data::episode::{CharacterKind, DeviceKind, Placement, Role, Rules};
use tommy::data::reach::Reach;
use tommy::data::{Difficulty, Level};

/// A level with its rules, to take things out of.
#[derive(Clone)]
struct Stage {
    level: Level,
    rules: Rules,
}

impl Stage {
    fn named(name: &str) -> Self {
        let level = CAMPAIGN.levels.iter().find(|it| it.name == name).unwrap();
        Self {
            level: level.clone(),
            rules: CAMPAIGN.extras.rules.clone().unwrap(),
        }
    }

    fn reaches(&self) -> [Reach; 3] {
        Difficulty::ALL.map(|it| Reach::of(&self.level, &self.rules, it).unwrap())
    }

    fn remove(&mut self, is_chosen: impl Fn(&Placement, &Rules) -> bool) {
        let objects = &mut self.level.extras.as_mut().unwrap().objects;
        objects.retain(|it| !is_chosen(it, &self.rules));
    }

    fn remove_devices(&mut self, is_chosen: impl Fn(&DeviceKind) -> bool) {
        self.remove(|it, rules| rules.devices.get(&it.kind).is_some_and(&is_chosen));
    }

    /// The level can be won, but on no difficulty once `take_out` has changed it.
    #[track_caller]
    fn needs(&self, take_out: impl FnOnce(&mut Self)) {
        assert!(self.reaches().iter().all(Reach::can_be_won));
        let mut without = self.clone();
        take_out(&mut without);
        let is_won = without.reaches().map(|it| it.can_be_won());
        assert_eq!(is_won, [false; 3]);
    }
}

fn moves(kind: &DeviceKind) -> bool {
    kind.travel.is_some()
}

#[test]
fn every_exit_key_and_secret_is_within_reach() {
    for level in &CAMPAIGN.levels {
        let stage = Stage::named(&level.name);
        for (reach, difficulty) in stage.reaches().iter().zip(Difficulty::ALL) {
            assert!(reach.can_be_won(), "{}", level.name);
            for (index, object) in level.extras.as_ref().unwrap().objects.iter().enumerate() {
                let is_needed = object.role(&stage.rules) == Some(Role::Secret)
                    || stage.rules.keys().any(|(name, _)| *name == object.kind);
                let is_missed = is_needed && object.is_on(difficulty) && !reach.attains(index);
                assert!(!is_missed, "{}: {object}", level.name);
            }
        }
    }
}

/// The tests below are only as good as this.
#[test]
fn the_bot_gets_nowhere_that_is_called_out_of_reach() {
    let rules = CAMPAIGN.extras.rules.as_ref().unwrap();
    let of = |level| Reach::of(level, rules, Difficulty::Normal).unwrap();
    let reaches = Vec::from_iter(CAMPAIGN.levels.iter().map(of));
    replay(&demo("secrets"), &campaign(), |game, _| {
        let (level, feet) = (game.world.level(), game.world.tommy().feet());
        assert!(
            reaches[level].has_feet_at(feet),
            "{} at {feet:?}",
            name(level)
        );
    });
}

#[test]
fn the_dunes_need_the_bounce() {
    Stage::named("dunes").needs(|it| it.rules.air_kick = None);
}

#[test]
fn the_three_wings_need_each_key() {
    let stage = Stage::named("wings");
    for key in ["red-key", "green-key", "blue-key", "gold-key"] {
        stage.needs(|it| it.remove(|object, _| object.kind == key));
    }
}

#[test]
fn the_crypt_needs_its_torches() {
    Stage::named("crypt").needs(|it| it.remove(|object, _| object.kind.ends_with("torch")));
}

#[test]
fn the_canopy_needs_springs_and_vines() {
    let stage = Stage::named("canopy");
    stage.needs(|it| it.remove_devices(|kind| kind.spring.is_some()));
    stage.needs(|it| it.rules.climb = None);
}

#[test]
fn the_cistern_needs_swimming_and_the_switches_that_move_its_water() {
    let stage = Stage::named("cistern");
    stage.needs(|it| it.rules.swim = None);
    let objects = &stage.level.extras.as_ref().unwrap().objects;
    let marks = objects.iter().filter(|it| it.kind == "mark");
    let heard = Vec::from_iter(marks.flat_map(Placement::heard));
    stage.needs(|it| it.remove(|object, _| object.sent().any(|signal| heard.contains(&signal))));
}

#[test]
fn the_forge_needs_its_moving_platforms() {
    Stage::named("forge").needs(|it| it.remove_devices(moves));
}

/// [`Reach`] lets him bounce without end on what flies after him or is fired for him to kick back,
/// anywhere that it could be, which no player can. So those enemies are left out.
#[test]
fn the_docks_need_lifts_and_conveyors() {
    let mut stage = Stage::named("docks");
    stage.remove(|object, rules| {
        let follows = |kind: &CharacterKind| {
            let mut shots = kind.attacks.iter().flat_map(|attack| &attack.shots);
            kind.flight.is_some()
                || shots.any(|shot| rules.projectiles[&shot.projectile].kicked_into.is_some())
        };
        rules.characters.get(&object.kind).is_some_and(follows)
    });
    stage.needs(|it| it.remove_devices(moves));
    stage.needs(|it| it.remove_devices(|kind| kind.states().iter().any(|it| it.belt.is_some())));
}

#[test]
fn the_hull_needs_low_gravity() {
    let lightens = |kind: &DeviceKind| kind.states().iter().any(|it| it.gravity.is_some());
    Stage::named("hull").needs(|it| it.remove_devices(lightens));
}

#[test]
fn the_reactor_needs_its_teleporters() {
    Stage::named("reactor").needs(|it| it.remove_devices(|kind| kind.teleports));
}
