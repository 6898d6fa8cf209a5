//! The worked example of `docs/enemies.md`, followed as it is written.

use crate::support::*;
use tommy::world::{Content, World};
use tommy_data::demo::{Input, Keys};

const GUIDE: &str = include_str!("../../../docs/enemies.md");

#[test]
fn the_guides_slime_loses_its_helmet_to_a_kick_and_can_then_be_shot() {
    let blocks = GUIDE.split("```toml").skip(1);
    let blocks = Vec::from_iter(blocks.filter_map(|rest| rest.split("```").next()));
    let sandbox = Sandbox::starter();
    let sheet = include_bytes!("../../../docs/images/slime.png");
    sandbox.write("src/sprites/slime.png", sheet);
    let strips = format!("strips = [{}", blocks[0]);
    sandbox.replace("src/episode.toml", "strips = [", &strips);
    sandbox.append("src/rules.toml", blocks[1]);
    sandbox.build_messages();
    let (x, y) = World::new(&Content::new(sandbox.load("data")), 1, 0)
        .tommy()
        .feet();
    let (x, y) = (x + 60, y - 15);
    sandbox.place(&format!(
        r#"<object id="999" type="helmet-slime" x="{x}" y="{y}" width="16" height="16"/>"#
    ));
    assert_eq!(sandbox.build_messages(), "");

    let content = Content::new(sandbox.load("data"));
    let mut world = World::new(&content, 1, 0);
    let mut slime_after = |keys, steps| {
        for _ in 0..steps {
            world.step(&content, Input { ticks: 4, keys });
        }
        let mut kinds = world
            .episode()
            .unwrap()
            .objects()
            .iter()
            .map(|it| it.kind());
        kinds
            .find(|kind| kind.ends_with("slime"))
            .map(str::to_owned)
    };
    assert_eq!(slime_after(Keys::SHOOT, 25).unwrap(), "helmet-slime");
    assert_eq!(slime_after(Keys::KICK, 25).unwrap(), "slime");
    assert_eq!(slime_after(Keys::SHOOT, 70), None);
}

#[test]
fn keys_that_do_nothing_get_warnings_and_a_changed_kinds_signal_counts() {
    let sandbox = Sandbox::starter();
    sandbox.append(
        "src/rules.toml",
        "[characters.egg]
         moving = { strip = 'coin' }
         dormant = { strip = 'coin' }
         changes = [{ after = 9, into = 'chick' }]
         [characters.chick]
         moving = { strip = 'coin' }
         returning = { strip = 'coin' }
         attacks = [{ landing = [] }]
         changes = [{ attacks = 2, into = 'egg', signal = 'hatch' }]",
    );
    sandbox.place(&format!(
        r#"<object id="999" type="egg" x="200" y="16" width="16" height="16">{}</object>"#,
        property("when", "!hatch")
    ));
    let messages = sandbox.build_messages();
    let slips = [
        "without `returns`",
        "without `leap`",
        "`attacks` number only 1",
    ];
    assert_says(&messages, &slips);
    assert_eq!(messages.lines().count(), slips.len(), "{messages}");
}
