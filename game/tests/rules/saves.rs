//! Saved games: exact while the data set is as it was, and a restart of the level once it is not.

use crate::mixtures::{Case, cases, mixture};
use crate::yard::{EPISODE, Plan, START};
use std::fs;
use tommy::data::demo::Demo;
use tommy::data::episode::Rules;
use tommy::data::{DataSet, Identity, SetId};
use tommy::save::{CannotSave, Playthrough, Refusal, Restart, Restored, Save};
use tommy::world::{Content, Input, Keys, Outcome, World};
use vga_modex::host::store::{Slot, Stored};

const FULL_RUN: &str = include_str!("../../../assets/first-steps/demos/full-run.demo");
/// Saved in the third level of the built-in episode, with three kinds of item and a weapon.
const VERSION_1: &str = include_str!("../version-1/quick.toml");

fn text_of(game: &Playthrough, content: &Content) -> String {
    toml::to_string(&Save::of(game, content).unwrap()).unwrap()
}

/// Saves a game, and reads the text back.
fn saved(game: &Playthrough, content: &Content) -> Save {
    Save::from_toml(2, &text_of(game, content)).unwrap()
}

/// The full run, every so many frames.
fn full_run(content: &Content, every: u64) -> Vec<Playthrough> {
    let demo = Demo::parse(FULL_RUN).unwrap();
    let (mut game, mut stops) = (Playthrough::new(content, demo.seed, 0), Vec::new());
    for input in demo.inputs() {
        game.frames += 1;
        game.world.step(content, input);
        stops.extend(game.frames.is_multiple_of(every).then(|| game.clone()));
    }
    stops.push(game);
    stops
}

/// A game some way into the third level, and its save.
fn third_level() -> (Content, Playthrough, Save) {
    let content = Content::new(EPISODE.clone());
    let stops = full_run(&content, 300).into_iter();
    let mut game = stops.filter(|game| game.world.level() == 2).nth(1).unwrap();
    game.run = Some("a run".into());
    let save = saved(&game, &content);
    (content, game, save)
}

fn edited(edit: impl FnOnce(&mut DataSet)) -> Content {
    let mut data = EPISODE.clone();
    edit(&mut data);
    Content::new(data)
}

/// Gives a character or an item another name, in the rules and in every level. Its strips keep theirs.
fn rename(data: &mut DataSet, old: &str, new: &str) {
    let mut text = data.extras.rules.as_ref().unwrap().text().to_owned();
    for context in ["characters.", "items.", "drops = \""] {
        text = text.replace(&format!("{context}{old}"), &format!("{context}{new}"));
    }
    data.extras.rules = Some(Rules::parse(&text).unwrap());
    let levels = data.levels.iter_mut().flat_map(|level| &mut level.extras);
    let objects = levels.flat_map(|extras| &mut extras.objects);
    objects
        .filter(|object| object.kind == old)
        .for_each(|object| object.kind = new.into());
}

fn change_rule(data: &mut DataSet, old: &str, new: &str) {
    let text = data.extras.rules.as_ref().unwrap().text();
    assert!(text.contains(old), "{old}");
    data.extras.rules = Some(Rules::parse(&text.replacen(old, new, 1)).unwrap());
}

fn move_exit(data: &mut DataSet, level: usize) {
    let objects = &mut data.levels[level].extras.as_mut().unwrap().objects;
    objects
        .iter_mut()
        .find(|object| object.kind == "exit")
        .unwrap()
        .x -= 32;
}

/// The `earned` table of a game's save.
fn earned(game: &Playthrough, content: &Content) -> toml::Value {
    text_of(game, content).parse::<toml::Table>().unwrap()["earned"].clone()
}

#[track_caller]
fn assert_exact(game: &Playthrough, content: &Content) {
    let Restored {
        playthrough,
        restart,
    } = saved(game, content).restore(content).unwrap();
    assert!(
        restart.is_none() && playthrough == *game,
        "frame {}",
        game.frames
    );
}

#[test]
fn a_save_is_the_very_same_game() {
    let content = Content::new(EPISODE.clone());
    let stops = full_run(&content, 97);
    stops.iter().for_each(|game| assert_exact(game, &content));
    for case in cases() {
        case.finish(case.start(), |game| {
            if game.frames.is_multiple_of(131) && game.world.can_save() {
                assert_exact(game, &case.content);
            }
        });
    }
}

#[test]
fn a_save_goes_by_names() {
    let (content, game, _) = third_level();
    let text = text_of(&game, &content);
    let level_name = format!("level_name = {:?}", EPISODE.levels[2].name);
    for name in [
        &level_name,
        "id = \"tommys-adventures\"",
        "name = \"medkit\"",
        "strip = \"tommy\"",
    ] {
        assert!(text.contains(name), "{name}");
    }
    assert!(!text.contains("number = "));
}

#[test]
fn an_edit_that_play_does_not_depend_on_restarts_nothing() {
    let (content, game, save) = third_level();
    let edits: [fn(&mut DataSet); 7] = [
        |data| data.levels[2].name = "grotto".into(),
        |data| data.levels[2].background.pictures.reverse(),
        |data| data.levels[2].palette[40] = [1, 2, 3],
        |data| data.extras.songs.clear(),
        |data| change_rule(data, "[game]", "# A remark.\n[game]"),
        |data| move_exit(data, 1),
        |data| data.levels.truncate(3),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let restored = save.restore(&edited(edit)).unwrap();
        assert!(
            restored.restart.is_none() && restored.playthrough == game,
            "edit {index}"
        );
    }

    // Other sprite numbers, the same pictures.
    let later = edited(|data| data.extras.strips.reverse());
    let world = save.restore(&later).unwrap().playthrough.world;
    let pictures = |world: &World, content: &Content| {
        Vec::from_iter(
            world
                .figures(content)
                .map(|figure| content.sprites()[figure.sprite].clone()),
        )
    };
    assert!(world != game.world && pictures(&world, &later) == pictures(&game.world, &content));
}

#[test]
fn after_an_edit_he_keeps_what_he_earned_and_the_level_starts_again() {
    type Edit = fn(&mut DataSet);
    let (content, game, save) = third_level();
    let edits: [(Edit, usize, Restart); 10] = [
        (|data| move_exit(data, 2), 2, Restart::LevelChanged),
        (|data| data.levels.swap(2, 4), 4, Restart::LevelMoved),
        (
            |data| data.levels[..4].rotate_right(1),
            3,
            Restart::LevelMoved,
        ),
        (|data| drop(data.levels.remove(0)), 1, Restart::LevelMoved),
        (
            |data| {
                move_exit(data, 2);
                data.levels[2].name = "grotto".into();
                data.levels.swap(2, 3)
            },
            3,
            Restart::LevelChanged,
        ),
        (|data| drop(data.levels.remove(2)), 2, Restart::LevelGone),
        (|data| data.levels.truncate(2), 1, Restart::LevelGone),
        (
            |data| change_rule(data, "health = 40", "health = 45"),
            2,
            Restart::RulesChanged,
        ),
        (
            |data| rename(data, "turret", "cannon"),
            2,
            Restart::RulesChanged,
        ),
        (
            |data| {
                move_exit(data, 2);
                data.levels.swap(2, 0)
            },
            0,
            Restart::LevelChanged,
        ),
    ];
    for (index, (edit, level, why)) in edits.into_iter().enumerate() {
        let later = edited(edit);
        let Restored {
            playthrough,
            restart,
        } = save.restore(&later).unwrap();
        let (world, fresh) = (&playthrough.world, World::new(&later, 0, level));
        assert_eq!((restart, world.level()), (Some(why), level), "edit {index}");
        assert_eq!(
            (world.tommy(), world.objects()),
            (fresh.tommy(), fresh.objects())
        );
        assert_eq!(earned(&playthrough, &later), earned(&game, &content));
        assert_eq!(
            (&playthrough.run, playthrough.frames),
            (&game.run, game.frames)
        );
    }
}

#[test]
fn a_level_that_is_named_after_its_place_is_followed_by_its_contents_or_its_title() {
    let number = |data: &mut DataSet| {
        (data.levels.iter_mut().zip(1..)).for_each(|(level, n)| level.name = format!("level{n}"))
    };
    let content = edited(number);
    let save = saved(&Playthrough::new(&content, 1, 2), &content);
    let swapped = edited(|data| {
        data.levels.swap(2, 4);
        number(data)
    });
    let swapped_and_changed = edited(|data| {
        *data = swapped.data().clone();
        move_exit(data, 4)
    });
    for later in [swapped, swapped_and_changed] {
        assert_eq!(save.restore(&later).unwrap().playthrough.world.level(), 4);
    }
}

#[test]
fn what_the_set_no_longer_knows_is_kept_until_it_does() {
    let (content, game, mut save) = third_level();
    let renamed = edited(|data| {
        rename(data, "medkit", "bandage");
        rename(data, "launcher", "bazooka")
    });
    for _ in 0..3 {
        let later = save.restore(&renamed).unwrap().playthrough;
        assert_eq!(later.world.hud(&renamed).weapon.unwrap().name, "grenades");
        save = saved(&later.resumed(&renamed), &renamed);
    }
    let back = save.restore(&content).unwrap().playthrough;

    let items = |game| {
        let earned = earned(game, &content);
        let items = ["items", "weapons"]
            .into_iter()
            .flat_map(|list| earned["gear"][list].as_array().unwrap());
        std::collections::BTreeSet::from_iter(items.map(ToString::to_string))
    };
    for name in ["medkit", "launcher"] {
        assert!(items(&game).iter().any(|item| item.contains(name)));
    }
    assert_eq!(items(&back), items(&game));
}

#[test]
fn a_set_that_gains_or_loses_its_rules_keeps_the_score() {
    let [plain, ruled] = ["-", "cast"].map(|names| {
        let mut data = mixture(names).data().clone();
        data.extras.identity = Some(Identity::new(SetId::from_number(1), "Yard"));
        Content::new(data)
    });
    for (from, to) in [(&plain, &ruled), (&ruled, &plain)] {
        let text = text_of(&Playthrough::new(from, 1, 1), from).replace("score = 0", "score = 700");
        let restored = Save::from_toml(2, &text).unwrap().restore(to).unwrap();
        assert_eq!(
            (restored.restart, restored.playthrough.world.score()),
            (Some(Restart::RulesChanged), 700)
        );
    }
}

#[test]
fn the_save_of_another_set_is_refused_by_name() {
    let (content, _, mut save) = third_level();
    let identity = Identity::new(SetId::from_number(1), "Moon Mines");
    let other = edited(|data| data.extras.identity = Some(identity.clone()));
    let refusal = save.restore(&other).unwrap_err();
    assert!(matches!(refusal, Refusal::OtherSet(_)));
    assert!(
        refusal
            .to_string()
            .contains(&content.data().identity().name)
    );

    save.assign_to(&identity);
    assert!(save.restore(&other).is_ok() && save.restore(&content).is_err());
}

#[test]
fn a_dead_or_dying_tommy_cannot_be_saved() {
    let mut yard = Plan::new().put("turret", START + 6, 0).play();
    let (mut game, mut refusals) = (Playthrough::new(&yard.content, 1, 0), 0);
    while yard.outcome != Outcome::GameOver {
        yard.hold_until(Keys::NONE, |yard| {
            yard.tommy().health == 0 || yard.outcome == Outcome::Revived
        });
        game.world = yard.world.clone();
        let expected = (yard.outcome != Outcome::Revived).then_some(CannotSave);
        assert_eq!(Save::of(&game, &yard.content).err(), expected);
        refusals += expected.iter().count();
    }
    assert!(refusals > 30);
}

#[test]
fn a_save_of_version_1_is_held_to_the_present_limits_and_gains_nothing() {
    let save = Save::from_toml(1, VERSION_1).unwrap();
    for (limits, expected) in [
        ("health = 25\nenergy = 12", (25, 12)),
        ("health = 60\nenergy = 50", (40, 22)),
    ] {
        let later = edited(|data| change_rule(data, "health = 40\nenergy = 30", limits));
        let restored = save.restore(&later).unwrap();
        let hud = restored.playthrough.world.hud(&later);
        assert_eq!(
            (restored.restart, (hud.health.value, hud.energy.value)),
            (None, expected)
        );
    }
    assert!(matches!(
        save.restore(&mixture("-")),
        Err(Refusal::Damaged(_))
    ));
}

#[test]
fn a_save_of_version_1_restarts_its_level_if_its_own_set_has_lost_something() {
    type Edit = fn(&mut DataSet);
    let (content, save) = (edited(|_| {}), Save::from_toml(1, VERSION_1).unwrap());
    let whole = save.restore_own(&content).unwrap();
    assert_eq!(whole.restart, None);
    let edits: [(Edit, usize); 3] = [
        (|data| rename(data, "gem", "jewel"), 2),
        (|data| rename(data, "bat", "moth"), 2),
        (|data| data.levels.truncate(2), 1),
    ];
    for (edit, level) in edits {
        let later = edited(edit);
        assert!(matches!(save.restore(&later), Err(Refusal::Damaged(_))));
        let restored = save.restore_own(&later).unwrap();
        assert_eq!(
            (restored.restart, restored.playthrough.world.level()),
            (Some(Restart::SetChanged), level)
        );
        assert_eq!(
            earned(&restored.playthrough, &later),
            earned(&whole.playthrough, &content)
        );
    }
}

#[test]
fn a_save_of_version_1_restarts_its_level_if_tommy_is_now_in_rock() {
    let (content, save) = (edited(|_| {}), Save::from_toml(1, VERSION_1).unwrap());
    let whole = save.restore(&content).unwrap().playthrough;
    let body = crate::yard::game(&whole.world).tommy().body;
    let with_rock = |rows_up: i32, hop: &str| {
        edited(|data| {
            change_rule(data, "hop = 0", hop);
            let level = &mut data.levels[2];
            let mut tiles = level.background.attributes.iter();
            let rock = tiles.position(|&it| it == tommy::data::Attributes::SOLID);
            let (column, row) = (body.x / 16, body.y / 16 - rows_up);
            (level.map).set(column as usize, row as usize, rock.unwrap() as u8, None);
        })
    };
    // He is in the air above his checkpoint. One rock is at his head and the other at its foot.
    for later in [with_rock(2, "hop = 0"), with_rock(-1, "hop = 0")] {
        let restored = save.restore(&later).unwrap();
        assert_eq!(restored.restart, Some(Restart::WalledIn));
        assert_eq!(
            earned(&restored.playthrough, &later),
            earned(&whole, &content)
        );
    }
    for allowed in [with_rock(3, "hop = 0"), with_rock(2, "hop = 9")] {
        assert_eq!(save.restore(&allowed).unwrap().restart, None);
    }
}

#[test]
fn a_save_that_is_cut_short_is_refused() {
    let content = mixture("cast");
    let text = text_of(&Playthrough::new(&content, 1, 0), &content);
    for (end, _) in text.trim_end().match_indices('\n') {
        assert!(Save::from_toml(2, &text[..end]).is_err(), "{end}");
    }
}

/// Changes one number or word of a save, or drops or doubles a line.
pub fn mutate(lines: &mut Vec<String>, random: &mut fastrand::Rng) {
    const NUMBERS: &str = "0 -1 1 7 255 4000 65535 2147483647 -2147483648 4294967295";
    let (index, other) = (random.usize(..lines.len()), random.usize(..lines.len()));
    let value = match random.u8(..8) {
        0 => return drop(lines.remove(index)),
        1 => return lines.insert(index, lines[other].clone()),
        2 | 3 => lines[other].rsplit("= ").next().unwrap().to_owned(),
        _ => random
            .choice(Vec::from_iter(NUMBERS.split(' ')))
            .unwrap()
            .to_owned(),
    };
    if let Some((key, old)) = lines[index].rsplit_once("= ") {
        lines[index] = match old.rsplit_once(", ") {
            Some((pair, _)) => format!("{key}= {pair}, {value}]"),
            None => format!("{key}= {value}"),
        };
    }
}

#[test]
fn a_tampered_save_is_refused_or_plays() {
    let (rounds, mut random) = (test_support::fuzz_rounds(600), fastrand::Rng::with_seed(3));
    let (episode, cases) = (Content::new(EPISODE.clone()), cases());
    let version_2 =
        |game: &Playthrough, content| format!("version = 2\n{}", text_of(game, content));
    let mut saves = vec![(VERSION_1.to_owned(), &episode)];
    saves.extend(
        full_run(&episode, 2500)
            .iter()
            .map(|game| (version_2(game, &episode), &episode)),
    );
    for (text, Case { content, .. }) in crate::mixtures::old_saves(&cases) {
        let game = Save::from_toml(1, &text)
            .unwrap()
            .restore(content)
            .unwrap()
            .playthrough;
        saves.extend(
            game.world
                .can_save()
                .then(|| (version_2(&game, content), content)),
        );
        saves.push((text, content));
    }

    let folder = tempfile::tempdir().unwrap();
    let (path, mut played) = (folder.path().join("a.toml"), 0);
    for (save, content) in saves.iter().cycle().take(rounds) {
        let mut lines = Vec::from_iter(save.lines().map(str::to_owned));
        // Most of a save is its list of objects, which would leave the rest alone too often.
        let split = if random.bool() { lines.len() } else { 140 };
        let tail = lines.split_off(split.min(lines.len()));
        mutate(&mut lines, &mut random);
        fs::write(&path, [lines, tail].concat().join("\n")).unwrap();
        if let Some(Ok(restored)) = Slot::<Save>::file(&path)
            .load()
            .value
            .map(|save| save.restore(content))
        {
            let keys = (0..40).map(|_| Keys::from_bits_truncate(random.u16(..)));
            let inputs = keys.map(|keys| Input { ticks: 4, keys });
            tommy::replay::replay(content, restored.playthrough, inputs, Default::default())
                .unwrap();
            played += 1;
        }
    }
    assert!((rounds / 20..rounds).contains(&played), "{played}");
}
