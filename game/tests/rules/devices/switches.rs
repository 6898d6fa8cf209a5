//! Keys, switches, doors and the signals between them.

use super::*;
use tommy::data::Difficulty;
use tommy::world::{Depth, World};

fn door(column: i32) -> Placement {
    at("door", column, 0, (1, 8))
}

#[test]
fn a_key_opens_its_door_and_stays_in_its_level() {
    let mut yard = play(&[
        at("red-door", 24, 0, (1, 8)),
        one("red-key", 16, 0),
        one("exit", 30, 0),
    ]);
    yard.hold(Keys::RIGHT, 30);
    assert_eq!(yard.column(), 23);
    assert!(yard.says("It needs the red key") && yard.hud().keys.is_empty());
    yard.walk_to(16);
    assert_eq!((yard.hud().keys.len(), yard.is_on("red-door")), (1, false));
    yard.hold_until(Keys::RIGHT, |yard| yard.world.level() == 1);
    assert!(yard.hud().keys.is_empty() && !yard.is_on("red-door"));
}

#[test]
fn a_kick_or_a_shot_works_a_switch_and_a_touch_does_not() {
    for (keys, column, works) in [
        (Keys::KICK, 21, true),
        (Keys::SHOOT, 26, true),
        (Keys::KICK, 26, false),
        (Keys::NONE, 20, false),
    ] {
        let mut yard = play(&[
            one("switch", column, 0).sends("gate"),
            door(30).when("gate"),
        ]);
        yard.tap(keys);
        yard.hold(Keys::RIGHT, 60);
        assert_eq!(yard.column() > 30, works, "{keys:?} at {column}");
    }
}

#[test]
fn a_door_waits_for_all_its_signals_and_any_sender_will_do() {
    let plate = |column, signal| one("plate", column, 0).sends(signal).stays("always");
    let mut yard = play(&[
        plate(22, "a"),
        plate(2, "a"),
        plate(25, "b"),
        plate(28, "c"),
        door(40).when("A b !c"),
    ]);
    let seen = [22, 25, 28].map(|column| {
        yard.walk_to(column);
        yard.is_on("door")
    });
    assert_eq!(seen, [false, true, false]);
}

#[test]
fn toggles_that_send_the_same_signal_move_together() {
    let toggle = |column| one("switch", column, 0).sends("flood").stays("toggled");
    let mut yard = play(&[toggle(21), toggle(31)]);
    let seen = [20, 30, 30].map(|column| {
        yard.walk_to(column);
        yard.tap(Keys::KICK);
        yard.hears("flood")
    });
    assert_eq!(seen, [true, false, true]);
}

#[test]
fn a_timed_switch_counts_down_aloud_and_in_sight_however_far_he_runs() {
    let mut yard = play_with(
        Plan::new().put("start", 1, 0),
        &[one("timed-switch", 2, 0).sends("gate")],
        "",
    );
    yard.hold_until(Keys::KICK, |yard| yard.hears("gate"));
    let (mut said, mut steps) = (Vec::new(), 0);
    while yard.hears("gate") {
        said.extend(yard.world.messages().last().map(|it| it.text.clone()));
        yard.hold(Keys::RIGHT, 1);
        steps += 1;
    }
    said.dedup();
    assert_eq!((steps, said.concat().as_str()), (175, "54321"));
    assert_eq!(yard.times_heard("bounce"), 3 + 10);
}

#[test]
fn of_several_timers_only_the_newest_shows_and_one_number_at_a_time() {
    let mut yard = play(&[
        one("timed-switch", 21, 0).stays("700"),
        one("timed-switch", 27, 0).sends("second"),
    ]);
    let said = |yard: &Yard| Vec::from_iter(yard.world.messages().iter().map(|it| it.text.clone()));
    yard.tap(Keys::KICK);
    assert_eq!(said(&yard), ["20"]);
    yard.walk_to(26);
    yard.hold_until(Keys::KICK, |yard| yard.hears("second"));
    let mut counts = Vec::new();
    while yard.hears("second") {
        counts.push(said(&yard).join("/"));
        yard.hold(Keys::NONE, 1);
    }
    counts.dedup();
    assert_eq!(counts, ["5", "4", "3", "2", "1"]);
    yard.hold(Keys::NONE, 40);
    assert!(said(&yard)[0].parse::<u32>().unwrap() > 5);
}

#[test]
fn a_door_does_not_close_while_he_is_in_it() {
    let mut yard = play(&[
        one("plate", 22, 0).sends("gate").stays("30"),
        at("door", 25, 0, (1, 3)).when("gate"),
    ]);
    yard.walk_to(25);
    let place = yard.body();
    yard.hold(Keys::NONE, 100);
    assert_eq!((yard.body().x, yard.tommy().health), (place.x, 40));
    yard.walk_to(28);
    yard.hold(Keys::NONE, 12);
    yard.hold(Keys::LEFT, 30);
    assert_eq!(yard.column(), 26);
}

#[test]
fn a_door_slides_out_of_sight_and_is_cut_off_at_its_frame() {
    let mut yard = play(&[
        one("plate", 20, 0).sends("gate"),
        at("door", 25, 0, (1, 3)).when("gate"),
    ]);
    let mut heights = Vec::new();
    for _ in 0..13 {
        let mut figures = yard.world.figures(&yard.content);
        let door = figures.find(|it| it.x == 25 * CELL && it.depth == Depth::Behind);
        heights.push(door.map_or((0, 48), |it| (it.repeat.unwrap().1, it.offset.1)));
        yard.hold(Keys::NONE, 1);
    }
    assert!(
        heights
            .into_iter()
            .eq((0..13).map(|step| (48 - 4 * step, 4 * step)))
    );
}

#[test]
fn a_bridge_bears_him_only_while_it_is_out() {
    for (column, is_out) in [(21, true), (10, false)] {
        let pit = Plan::new().fill(Tile::Air, 26..32, -1..0);
        let plate = one("plate", column, 0).sends("span").stays("always");
        let mut yard = play_with(pit, &[plate, at("bridge", 26, -1, (6, 1)).when("span")], "");
        yard.hold(Keys::RIGHT, 50);
        assert_eq!(yard.height() == 0, is_out);
    }
}

#[test]
fn torches_light_the_level_and_open_a_door_only_by_burning_together() {
    let torches = [
        one("torch", 21, 0).sends("a"),
        one("torch", 27, 0).sends("b"),
    ];
    for (pause, opens) in [(0, true), (280, false)] {
        let mut yard = play(&[&torches[..], &[door(40).when("a b").stays("always")]].concat());
        let lights = |yard: &Yard| yard.world.ambience(&yard.content).lights;
        yard.tap(Keys::KICK);
        assert_eq!(
            Vec::from_iter(lights(&yard).iter().map(|it| it.reach)),
            [180]
        );
        yard.hold(Keys::NONE, pause);
        yard.walk_to(26);
        yard.tap(Keys::KICK);
        yard.hold(Keys::NONE, 300);
        assert_eq!((yard.is_on("door"), lights(&yard).len()), (opens, 0));
    }
}

#[test]
fn a_cracked_block_keeps_its_item_until_it_is_kicked() {
    let mut yard = play(&[at("cracked", 22, 0, (1, 3)), one("gem", 22, 0)]);
    yard.hold(Keys::RIGHT, 20);
    yard.tap(Keys::SHOOT);
    assert_eq!((yard.column(), yard.world.score()), (21, 0));
    yard.tap(Keys::KICK);
    yard.walk_to(24);
    assert_eq!(yard.world.score(), 250);
}

#[test]
fn an_item_and_an_exit_are_not_there_until_their_signal() {
    let mut yard = play(&[
        one("gem", 22, 0).when("rich"),
        one("coin", 26, 0).sends("rich"),
        one("exit", 24, 0).when("rich"),
    ]);
    yard.hold(Keys::NONE, 1);
    assert_eq!(yard.find("gem").unwrap().body().sprite, None);
    yard.walk_to(27);
    assert_eq!(yard.world.score(), 10);
    assert!(yard.find("gem").unwrap().body().sprite.is_some());
    yard.hold_until(Keys::LEFT, |yard| yard.world.level() == 1);
}

#[test]
fn a_cover_fades_while_he_is_behind_it() {
    let mut yard = play(&[at("cover", 24, 0, (3, 3))]);
    let faded = [22, 26, 32].map(|column| {
        yard.walk_to(column);
        yard.hold(Keys::NONE, 8);
        (yard.world.ambience(&yard.content).reveals.first()).map(|&(_, amount)| amount)
    });
    assert_eq!(faded, [None, Some(16), None]);
}

#[test]
fn a_beam_warns_before_it_hurts_and_its_phase_shifts_it() {
    let beam = at("beam", START, 0, (1, 4));
    let mut yard = play(std::slice::from_ref(&beam));
    let is_warning = |yard: &Yard| yard.device("beam").1 == Power::Warning;
    assert_eq!(yard.hold_until(Keys::NONE, is_warning), 42);
    assert_eq!(
        yard.hold_until(Keys::NONE, |yard| yard.tommy().health < 40),
        21
    );
    assert_eq!(yard.tommy().health, 32);
    assert_eq!(
        play(&[beam.with(|it| it.phase = 20)]).hold_until(Keys::NONE, is_warning),
        21
    );
}

#[test]
fn an_arena_holds_the_camera_while_it_is_on() {
    let rules = "[devices.arena]\non = { holds_camera = true }";
    let objects = [
        at("arena", 10, -1, (20, 13)).when("!won"),
        one("plate", 29, 0).sends("won"),
    ];
    let mut yard = play_with(Plan::new(), &objects, rules);
    let lefts = [27, 29].map(|column| {
        yard.walk_to(column);
        yard.hold(Keys::NONE, 40);
        yard.world.camera().x.position()
    });
    assert!(lefts[0] == 10 * CELL && lefts[1] > 20 * CELL, "{lefts:?}");
}

#[test]
fn a_difficulty_leaves_out_devices_items_and_their_signals() {
    let hard = |it: &mut Placement| it.difficulty = vec![Difficulty::Hard];
    let objects = [
        at("cracked", 25, 0, (1, 8)).with(hard),
        one("gem", 22, 0).with(hard),
        one("plate", 23, 0).sends("a").stays("life").with(hard),
    ];
    for difficulty in Difficulty::ALL {
        let (mut yard, is_hard) = (play(&objects), difficulty == Difficulty::Hard);
        yard.world = World::with_difficulty(&yard.content, 1, 0, difficulty);
        yard.hold(Keys::RIGHT, 40);
        assert_eq!(
            [yard.column() < 25, yard.world.score() > 0, yard.hears("a")],
            [is_hard; 3]
        );
    }
}

#[test]
fn no_kick_works_a_switch_through_a_door_or_a_wall_but_one_does_over_a_step() {
    let long_kick = |plan: Plan, objects: &[Placement]| {
        let mut data = data(plan, objects, "");
        data.extras.rules.as_mut().unwrap().kick.reach = 32;
        let mut yard = Yard::new(data, 1);
        yard.hold(Keys::RIGHT, 20);
        yard.tap(Keys::KICK);
        yard.is_on("switch")
    };
    let wall = |height| Plan::new().fill(Tile::Wall, 22..23, 0..height);
    let switch = || one("switch", 23, 0);
    assert!(!long_kick(Plan::new(), &[switch(), door(22).when("never")]));
    assert!(!long_kick(wall(8), &[switch()]));
    assert!(long_kick(wall(1), &[switch()]));
}

#[test]
fn a_signal_may_be_named_in_capitals_of_any_alphabet() {
    let mut yard = play(&[one("plate", 22, 0).sends("ΦΩΣ"), door(40).when("φως")]);
    yard.walk_to(22);
    assert!(yard.is_on("door"));
}
