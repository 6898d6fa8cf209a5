//! The game's own episode, and the one that `new` makes.

use crate::support::*;
use std::collections::BTreeSet;
use tommy::world::{Content, Outcome, World};
use tommy_data::BuiltIn;
use tommy_data::demo::{Input, Keys};

#[test]
fn the_built_in_campaign_is_what_its_sources_build_to() {
    check_built_in(BuiltIn::Campaign, "assets", "campaign");
}

#[test]
fn the_built_in_first_steps_is_what_its_sources_build_to() {
    check_built_in(BuiltIn::FirstSteps, "assets/first-steps", "first-steps");
}

fn check_built_in(episode: BuiltIn, sources: &str, folder: &str) {
    let sandbox = Sandbox::empty();
    let path = format!("{}/../{sources}", env!("CARGO_MANIFEST_DIR"));
    let notes = sandbox.modex(&["build", &path, "-o", "data"]);
    assert_eq!(notes, "", "the sources should need no fitting");
    assert_eq!(sandbox.load("data").identity().id, episode.id());
    let (built, built_in) = (sandbox.listing("data"), episode.files());
    let advice = format!("run `modex build {sources} -o game/data/built-in/{folder}`");
    assert!(
        built_in.names().eq(built.keys()),
        "the files differ: {advice}"
    );
    for (name, bytes) in built {
        assert!(
            *built_in.read(&name).unwrap() == bytes,
            "{name} differs: {advice}"
        );
    }
}

#[test]
fn a_new_episode_builds_and_can_be_won() {
    let sandbox = Sandbox::empty();
    sandbox.modex(&["new", "src"]);
    assert_eq!(sandbox.modex(&["build", "src", "-o", "data"]), "");
    let content = Content::new(sandbox.load("data"));
    let mut world = World::new(&content, 1, 0);
    let is_won = (0..2000).any(|step| {
        let keys = Keys::RIGHT
            | if step % 30 < 12 {
                Keys::JUMP
            } else {
                Keys::SHOOT
            };
        matches!(
            world.step(&content, Input { ticks: 4, keys }).outcome,
            Outcome::Won(_)
        )
    });
    assert!(is_won);
}

#[test]
fn a_new_episode_has_the_campaigns_rules_and_a_tile_for_all_that_they_can_place() {
    let sandbox = Sandbox::empty();
    sandbox.modex(&["new", "src"]);
    let (built, campaign) = (sandbox.build(), BuiltIn::Campaign.files());
    assert!(sandbox.read("src/rules.toml") == *campaign.read("rules.toml").unwrap());
    let rules = built.extras.rules.as_ref().unwrap();
    let kinds = (rules.items.keys().chain(rules.devices.keys())).chain(rules.characters.keys());
    let things = sandbox.text("src/things/things.tsx");
    for kind in kinds
        .map(String::as_str)
        .filter(|&it| it != "tommy")
        .chain(["secret"])
    {
        assert!(things.contains(&format!("type=\"{kind}\"")), "{kind}");
    }
    let objects = &built.levels[0].extras.as_ref().unwrap().objects;
    let placed = BTreeSet::from_iter(objects.iter().map(|it| it.kind.as_str()));
    let meant = "start exit checkpoint sign coin gem heart scorpion hopper";
    assert_eq!(placed, meant.split(' ').collect());
}
