//! Names in the rules that get in each other's way, and keys that can have no effect.

use super::Origins;
use std::collections::HashMap;
use tommy_data::episode::{CharacterKind, Role, Rules, TOMMY};
use tommy_data::{DataSet, Names, TextKind};

/// The keys of a character that the game reads for enemies alone.
const ENEMY_KEYS: &str = "moving dormant touch armour score score_effect last_effect drops boss \
    wakes lurks wake_sound period speed turned_speed gravity careful chases flight attacks phases \
    blocks spiked changes returns returning hurt shake";
/// The keys of an attack that the game does not read for one of Tommy's weapons.
const ENEMY_ATTACK_KEYS: &str = "range phase aimed dash leap damage reach ailment landing shake";

/// The path of a key, with dots between its parts, and what is wrong there.
type Slip = (String, String);

pub fn warn(data: &DataSet, rules: &Rules, origins: &Origins) {
    let lines: HashMap<_, _> = (rules.entries().into_iter())
        .map(|entry| (entry.path.join("."), entry.line))
        .collect();
    let mut slips = name_clashes(rules, &lines);
    for (name, kind) in &rules.characters {
        let within = |(key, cause)| (format!("characters.{name}.{key}"), cause);
        let mut placed =
            (data.levels.iter().flat_map(|level| &level.extras)).flat_map(|it| &it.objects);
        let awaits_signal = placed.any(|it| it.kind == *name && !it.when.is_empty());
        slips.extend(
            character_slips(name, kind, awaits_signal)
                .into_iter()
                .map(within),
        );
    }
    slips.extend(weapon_slips(rules));
    // A slip at a key that the author did not write is none.
    let mut slips: Vec<_> = (slips.into_iter())
        .filter_map(|(path, cause)| Some((lines.get(&path)?, cause)))
        .collect();
    slips.sort();
    for (line, cause) in slips {
        origins.warn(TextKind::RULES_FILE, format!("line {line}: {cause}"));
    }
    let strips = Names::from_iter(data.extras.strips.iter().map(|strip| &strip.name));
    for [one, other] in strips.case_clashes() {
        let cause = format!("the strips {one:?} and {other:?} differ only in case; rename one");
        origins.warn(tommy_data::INDEX_FILE, cause);
    }
}

/// Each is at the name with capitals, since the other may be of 1994, or else at the later one.
fn name_clashes(rules: &Rules, lines: &HashMap<String, usize>) -> Vec<Slip> {
    let mut defined = Vec::from_iter(Role::FIXTURES.map(|(name, _)| ("", "map object", name)));
    let sections: [(_, _, Vec<&String>); 5] = [
        ("characters", "character", rules.characters.keys().collect()),
        ("items", "item", rules.items.keys().collect()),
        ("devices", "device", rules.devices.keys().collect()),
        ("effects", "effect", rules.effects.keys().collect()),
        (
            "projectiles",
            "projectile",
            rules.projectiles.keys().collect(),
        ),
    ];
    for (section, noun, names) in sections {
        defined.extend(names.into_iter().map(|name| (section, noun, name.as_str())));
    }
    let (mut earlier, mut slips) = (HashMap::<_, Vec<_>>::new(), Vec::new());
    for this @ (section, noun, name) in defined {
        let namesakes = earlier.entry(name.to_lowercase()).or_default();
        for &(other_section, other_noun, other) in namesakes.iter().take(Role::FIXTURES.len()) {
            let cause = if name != other {
                format!(
                    "the {noun} {name:?} and the {other_noun} {other:?} differ only in case; rename one"
                )
            } else if section == "projectiles" && name != TOMMY && other_section != "devices" {
                format!(
                    "the projectile {name:?} has the name of the {other_noun}, so each of those in \
                     a level counts against its `limit` and it may never be fired; rename one"
                )
            } else {
                continue;
            };
            let paths = [
                format!("{section}.{name}"),
                format!("{other_section}.{other}"),
            ];
            let rank = |path: &String| Some((*path != path.to_lowercase(), lines.get(path)?));
            slips.extend(paths.into_iter().max_by_key(rank).map(|path| (path, cause)));
        }
        namesakes.push(this);
    }
    slips
}

/// The paths start within the character.
fn character_slips(name: &str, kind: &CharacterKind, awaits_signal: bool) -> Vec<Slip> {
    let mut slips = Vec::new();
    let mut add = |is_slip: bool, key: &str, cause: String| {
        slips.extend(is_slip.then(|| (key.to_owned(), cause)));
    };
    add(
        kind.heavy && kind.body.is_none(),
        "heavy",
        "`heavy` does nothing without a `body`".into(),
    );
    if name == TOMMY {
        for key in ENEMY_KEYS.split_whitespace() {
            add(
                true,
                key,
                format!("`{key}` does nothing for Tommy; it is for enemies"),
            );
        }
        return slips;
    }
    let is_always_awake = kind.wakes.is_none();
    add(
        is_always_awake && kind.lurks,
        "lurks",
        "`lurks` does nothing without `wakes`".into(),
    );
    add(
        is_always_awake && !awaits_signal,
        "dormant",
        "`dormant` does nothing without `wakes`".into(),
    );
    add(
        kind.returns == 0,
        "returning",
        "`returning` does nothing without `returns`".into(),
    );
    for (index, change) in kind.changes.iter().enumerate() {
        let attacks = kind.attacks.len();
        add(
            change.attacks as usize > attacks,
            &format!("changes.{index}.attacks"),
            format!("the {name:?} never makes this change: its `attacks` number only {attacks}"),
        );
    }
    for (index, attack) in kind.attacks.iter().enumerate() {
        let (phases, energy) = (kind.phases.len(), kind.energy);
        let never = format!("the {name:?} never makes this attack");
        let cause = format!("{never}: its `phases` number only {phases}");
        add(
            attack.phase > phases,
            &format!("attacks.{index}.phase"),
            cause,
        );
        add(
            attack.leap == 0,
            &format!("attacks.{index}.landing"),
            "`landing` does nothing without `leap`".into(),
        );
        let cause = format!("{never}: its own `energy` is only {energy}");
        add(
            attack.energy > energy,
            &format!("attacks.{index}.energy"),
            cause,
        );
    }
    slips
}

fn weapon_slips(rules: &Rules) -> Vec<Slip> {
    let (energy, mut slips) = (rules.characters[TOMMY].energy, Vec::new());
    for (name, item) in &rules.items {
        let Some(weapon) = &item.weapon else { continue };
        let path = |key| format!("items.{name}.weapon.{key}");
        if weapon.energy > energy {
            let cause = format!("Tommy can never fire the {name:?}: his `energy` is only {energy}");
            slips.push((path("energy"), cause));
        }
        for key in ENEMY_ATTACK_KEYS.split_whitespace() {
            let cause = format!("`{key}` does nothing in a weapon; it is for an enemy's attack");
            slips.push((path(key), cause));
        }
    }
    slips
}
