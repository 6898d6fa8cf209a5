//! The built-in campaign, held to its design. `docs/bot.md` tells how to record its demos again.

mod fairness;
mod mechanics;
mod runs;

use std::sync::LazyLock;
use tommy::data::demo::Demo;
use tommy::data::episode::{Placement, Role};
use tommy::data::{BuiltIn, DataSet};
use tommy::save::Playthrough;
use tommy::world::episode::Character;
use tommy::world::{Content, Input, Keys, Report, World};

const STAGES: usize = 12;
const STEPS_A_SECOND: usize = 35;

static CAMPAIGN: LazyLock<DataSet> =
    LazyLock::new(|| DataSet::load(&BuiltIn::Campaign.files()).unwrap());

fn campaign() -> Content {
    Content::new(CAMPAIGN.clone())
}

fn demo(name: &str) -> Demo {
    let path = format!("{}/../assets/demos/{name}.demo", env!("CARGO_MANIFEST_DIR"));
    let demo = Demo::parse(&std::fs::read_to_string(path).unwrap()).unwrap();
    demo.fits(&CAMPAIGN).unwrap();
    demo
}

/// Plays a demo, calling `watch` after each frame.
fn replay(demo: &Demo, content: &Content, mut watch: impl FnMut(&Playthrough, Report)) {
    let mut game = Playthrough::of_demo(content, demo);
    for input in demo.inputs() {
        game.frames += 1;
        let report = game.world.step(content, input);
        watch(&game, report);
    }
}

fn step(world: &mut World, content: &Content, keys: Keys) -> Report {
    world.step(content, Input { ticks: 4, keys })
}

fn tommy(world: &World) -> &Character {
    world.episode().unwrap().tommy()
}

fn name(level: usize) -> &'static str {
    &CAMPAIGN.levels[level].name
}

fn placed(level: usize, role: Role) -> impl Iterator<Item = &'static Placement> {
    let rules = CAMPAIGN.extras.rules.as_ref().unwrap();
    let objects = &CAMPAIGN.levels[level].extras.as_ref().unwrap().objects;
    objects
        .iter()
        .filter(move |it| it.role(rules) == Some(role))
}

fn has_boss(level: usize) -> bool {
    let rules = CAMPAIGN.extras.rules.as_ref().unwrap();
    placed(level, Role::Enemy).any(|enemy| rules.characters[&enemy.kind].boss)
}
