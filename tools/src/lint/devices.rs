//! Signals that lead nowhere, and devices that cannot do their job where they are.

use std::collections::{BTreeMap, BTreeSet};
use tommy_data::episode::{
    CharacterKind, Circuit, DeviceKind, LevelExtras, MAX_OBJECTS, Motion, PlacedDevice, Placement,
    Power, Role, Rules, TOMMY,
};
use tommy_data::{Attributes, Level, Names};

/// Each with the place of its object among the level's.
pub fn slips(level: &Level, extras: &LevelExtras, rules: &Rules) -> Vec<(usize, String)> {
    if extras.objects.len() > MAX_OBJECTS {
        return Vec::new();
    }
    let mut slips = loose_signals(&extras.objects, rules);
    for (index, object) in extras.objects.iter().enumerate() {
        slips.extend(idle_properties(object, rules).map(|slip| (index, slip)));
    }
    for device in &Circuit::of(level, rules).devices {
        let slip = misplacement(device, level, rules);
        slips.extend(slip.map(|slip| (device.placement, slip.to_owned())));
    }
    slips.sort_by_key(|&(index, _)| index);
    slips
}

/// Each signal is told of once, at the first object that names it.
fn loose_signals(objects: &[Placement], rules: &Rules) -> Vec<(usize, String)> {
    let key_of = |object: &Placement| rules.devices.get(&object.kind)?.key.as_deref();
    let (mut raised, mut dropped) = (Vec::new(), Vec::new());
    for kind in enemy_kinds(objects, rules) {
        let phases = kind.phases.iter().map(|it| (&it.signal, &it.drops));
        let changes = kind.changes.iter().map(|it| (&it.signal, &it.drops));
        for (signal, item) in phases.chain(changes).chain([(&None, &kind.drops)]) {
            raised.extend(signal.as_deref());
            dropped.extend(item.as_deref());
        }
    }
    let is_key = |name: &&str| {
        rules
            .keys()
            .any(|(key, _)| key.to_lowercase() == name.to_lowercase())
    };
    let kinds = objects.iter().map(|object| object.kind.as_str());
    let keys = kinds.chain(dropped).filter(is_key);
    let sent = (objects.iter().flat_map(Placement::sent)).chain(raised);
    let sent = Names::from_iter(sent.chain(keys));
    let heard = Names::from_iter(objects.iter().flat_map(|it| it.heard().chain(key_of(it))));

    let (mut slips, mut told) = (Vec::new(), BTreeSet::new());
    for (index, object) in objects.iter().enumerate() {
        let unsent =
            (object.heard().chain(key_of(object))).filter(|name| sent.find(name).is_none());
        let unsent = unsent.map(|name| match is_key(&name) {
            true => format!("it needs the {name:?}, which is not in the level"),
            false => format!("nothing sends the signal {name:?}{}", sent.suggestion(name)),
        });
        let unheard = object.sent().filter(|name| heard.find(name).is_none());
        let unheard = unheard.map(|name| {
            format!(
                "nothing hears the signal {name:?}{}",
                heard.suggestion(name)
            )
        });
        let new = unsent
            .chain(unheard)
            .filter(|slip| told.insert(slip.clone()));
        slips.extend(new.map(|slip| (index, slip)));
    }
    slips
}

/// The kinds of the placed enemies, and all that those can change into.
fn enemy_kinds<'a>(objects: &[Placement], rules: &'a Rules) -> Vec<&'a CharacterKind> {
    let mut names = Vec::from_iter(objects.iter().map(|object| &object.kind));
    let mut kinds = BTreeMap::new();
    while let Some(name) = names.pop() {
        if let Some(kind) = rules.characters.get(name)
            && kinds.insert(name, kind).is_none()
        {
            names.extend(kind.changes.iter().map(|change| &change.into));
        }
    }
    kinds.into_values().collect()
}

fn idle_properties(object: &Placement, rules: &Rules) -> impl Iterator<Item = String> {
    let (role, kind) = (object.role(rules), rules.devices.get(&object.kind));
    let motion = rules.characters.get(&object.kind).map(|kind| &kind.motion);
    let flies_a_path = matches!(motion, Some(Motion::Hover(hover)) if hover.travel.parts() > 0);
    let is_timed = matches!(motion, Some(Motion::Hover(_) | Motion::Leap(_)));
    let has = |test: fn(&DeviceKind) -> bool| kind.is_some_and(test);
    let can_send = !matches!(role, Some(Role::Start | Role::Exit | Role::Sign));
    let follows_path = flies_a_path || has(|kind| kind.travel.is_some() || kind.teleports);
    let has_cycle = is_timed || has(|kind| kind.travel.is_some() || kind.beat.is_some());
    let properties = [
        ("when", !object.when.is_empty(), role != Some(Role::Start)),
        ("sends", !object.sends.is_empty(), can_send),
        ("path", !object.path.is_empty(), follows_path),
        ("phase", object.phase > 0, has_cycle),
        ("stays", object.stays.is_some(), kind.is_some()),
    ];
    (properties.into_iter())
        .filter(move |&(_, is_set, has_use)| is_set && !has_use && role.is_some())
        .map(|(name, ..)| format!("`{name}` does nothing on this kind"))
}

fn misplacement(device: &PlacedDevice, level: &Level, rules: &Rules) -> Option<&'static str> {
    let kind = &device.kind;
    if (kind.mark || kind.floats) && device.basins.is_empty() {
        return Some("it is in no liquid's rectangle");
    }
    let is_gone_while_on =
        kind.state(Power::Off).solid.is_some() && kind.state(Power::On).solid.is_none();
    if device.is_clockwork() && kind.beat.is_none() && is_gone_while_on {
        return Some("with no `when` it is on from the start, and so never solid");
    }
    let (x, y) = device.destination();
    let arrival = Placement {
        x,
        y: y + 1,
        ..Placement::default()
    };
    let tommy = rules.characters[TOMMY].body.filter(|_| kind.teleports)?;
    (arrival.cells_under(tommy, level))
        .any(|cell| cell.contains(Attributes::SOLID))
        .then_some("its `path` ends where Tommy would stand in a wall")
}
