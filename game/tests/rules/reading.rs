//! Rules and level objects that make no sense are refused, and any others can be played.

use crate::episode::RandomKeys;
use crate::yard::{COLUMNS, EPISODE, Plan, START, Tile, Yard};
use tommy::data::DataSet;
use tommy::data::episode::Rules;

fn episode_rules() -> &'static Rules {
    EPISODE.extras.rules.as_ref().unwrap()
}

fn missing_pictures(rules: &Rules) -> Vec<String> {
    rules.faults(&EPISODE.extras.strips)
}

#[test]
fn a_key_replaces_only_itself() {
    let (rules, original) = (Rules::parse("[run]\nspeed = 3").unwrap(), Rules::default());
    assert_eq!(
        (rules.run.speed, rules.run.period),
        (3, original.run.period)
    );
    assert_eq!(rules.characters, original.characters);
}

#[test]
fn nonsense_is_refused_in_one_line_that_says_where() {
    for (text, words) in [
        ("\n[run", &["line 2"][..]),
        ("version = 2\nnovelty = 1", &["version 2"]),
        ("[run]\nsped = 3", &["sped", "run"]),
        (
            "[run]\nspeed = 16",
            &["16 is not from 0 to 15", "run.speed"],
        ),
        ("[air]\nperiod = 0", &["air.period"]),
        ("[fall]\ndrops = []", &["empty", "fall.drops"]),
        ("[kick]\nleft = { poses = [] }", &["no poses"]),
        (
            "[shoot]\nprojectile = 'pea'",
            &["\"pea\" among the projectiles"],
        ),
        ("[characters.ghost]", &["\"ghost\" has no `moving`"]),
        (
            "[items.exit]\nclip = { strip = 'tommy' }",
            &["\"exit\" stands for two things"],
        ),
        (
            "[projectiles.pea]\nclip = { strip = 'tommy' }\ndamage = 1\nspeed = nan",
            &["pea.speed"],
        ),
    ] {
        let error = Rules::parse(text).unwrap_err();
        assert!(
            words.iter().all(|word| error.contains(word)) && !error.contains('\n'),
            "{error}"
        );
    }
}

#[test]
fn missing_pictures_are_named() {
    let rules = Rules::parse(
        "[markers]\nexit = { strip = 'door' }\nsign = { strip = 'coin', frames = [6] }",
    );
    assert_eq!(
        missing_pictures(&rules.unwrap()),
        [
            "line 2: there is no strip \"door\"",
            "line 3: the strip \"coin\" has no frame 6: it has 6, from 0",
        ]
    );
}

#[test]
fn objects_must_be_known_inside_the_map_and_out_of_walls() {
    for (plan, fault) in [
        (Plan::new().put("dragon", 3, 0), "no such kind"),
        (Plan::new().put("tommy", 3, 0), "no such kind"),
        (Plan::new().put("coin", COLUMNS, 0), "not inside the map"),
        (
            Plan::new().fill(Tile::Wall, START..START + 1, 2..3),
            "stand in a wall",
        ),
    ] {
        let level = plan.level();
        let faults = level
            .extras
            .as_ref()
            .unwrap()
            .faults(episode_rules(), &level);
        assert!(
            matches!(&faults[..], [only] if only.contains(fault)),
            "{faults:?}"
        );
    }
}

/// Takes a line away, or gives the first value in it an extreme.
fn mutate(line: &mut String, random: &mut fastrand::Rng) {
    const EXTREMES: [&str; 10] = ["0", "0", "1", "1", "15", "-15", "99", "160", "400", "10000"];
    let numbers: Vec<_> = line.match_indices(" = ").map(|(at, _)| at + 3).collect();
    match random.choice(numbers) {
        Some(at) if line[at..].starts_with(|first: char| first.is_ascii_digit()) => {
            let length = line[at..].find([' ', ',']).unwrap_or(line.len() - at);
            line.replace_range(at..at + length, random.choice(EXTREMES).unwrap());
        }
        Some(_) => line.clear(),
        None => {}
    }
}

#[test]
fn any_rules_that_are_accepted_can_be_played() {
    play_mutants(episode_rules(), 0, 100);
}

#[test]
fn any_enemies_that_are_accepted_can_be_played() {
    let rules = Rules::parse(&crate::foes::rules()).unwrap();
    play_mutants(&rules, episode_rules().text().lines().count(), 40);
}

/// Plays all that `rules` can place, while the lines from `first` on are changed at random.
fn play_mutants(rules: &Rules, first: usize, rounds: usize) {
    let mut random = fastrand::Rng::with_seed(8);
    let cast = rules
        .characters
        .keys()
        .filter(|kind| *kind != "tommy")
        .chain(rules.items.keys());
    let plan = Plan::new().fill(Tile::Spikes, START - 6..START - 4, 0..1);
    let plan = cast
        .filter(|kind| *kind != "scarab")
        .fold(plan, |plan, kind| {
            plan.put(kind, START + random.i32(-9..9), 0)
        });
    let mut data = DataSet::new(vec![plan.level()], EPISODE.sprites.clone());
    data.extras.strips = EPISODE.extras.strips.clone();

    // Mutations pile up for as long as the result is accepted.
    let mut lines: Vec<_> = rules.text().lines().map(String::from).collect();
    let (rounds, mut played) = (test_support::fuzz_rounds(rounds), 0);
    for round in 0..rounds {
        let mut mutant = if round % 500 == 0 {
            rules.text().lines().map(String::from).collect()
        } else {
            lines.clone()
        };
        (0..3).for_each(|_| mutate(&mut mutant[random.usize(first..lines.len())], &mut random));
        data.extras.rules = Rules::parse(&mutant.join("\n"))
            .ok()
            .filter(|rules| missing_pictures(rules).is_empty());
        if data.extras.rules.is_some() {
            let (mut yard, mut keys) =
                (Yard::new(data.clone(), 1), RandomKeys::new(random.u64(..)));
            for _ in 0..200 {
                yard.hold(keys.next(), 1);
                assert!(!yard.fails_to_save());
                assert!(yard.world.figures(&yard.content).count() > 0 && yard.hud().lives < 100);
            }
            (lines, played) = (mutant, played + 1);
        }
    }
    assert!(
        (rounds / 10..rounds).contains(&played),
        "{played} of {rounds}"
    );
}
