//! Devices that bear, throw and carry him.

use super::*;

/// With Tommy standing `up` cells above the floor.
fn from_above(up: i32, objects: &[Placement]) -> Yard {
    play_with(Plan::new().put("start", START, up), objects, "")
}

#[test]
fn a_crumbling_floor_warns_falls_and_comes_back() {
    let mut yard = from_above(4, &[one("crumble", START, 3)]);
    yard.hold_until(Keys::NONE, |yard| {
        yard.device("crumble").1 == Power::Warning
    });
    assert_eq!(
        yard.hold_until(Keys::NONE, |yard| yard.is_on("crumble")),
        16
    );
    assert_eq!(yard.height(), 4 * CELL);
    assert_eq!(
        yard.hold_until(Keys::NONE, |yard| !yard.is_on("crumble")),
        90
    );
    assert_eq!(yard.height(), 0);
    yard.hold(Keys::JUMP, 22);
    assert_eq!(yard.height(), 4 * CELL);
}

#[test]
fn a_spring_throws_him_by_its_height_and_higher_after_a_kick() {
    let mut yard = from_above(3, &[one("spring", START, 0)]);
    assert_eq!(yard.peak(Keys::NONE, 100), 12 + 120);
    yard.hold_until(Keys::NONE, |yard| yard.height() == 132);
    yard.hold_until(Keys::NONE, |yard| yard.height() < 60);
    let peak = yard.peak(Keys::KICK, 30);
    assert!((12 + 168..=24 + 168).contains(&peak), "{peak}");
}

#[test]
fn a_side_spring_throws_him_the_way_that_it_faces() {
    let mut yard = play(&[one("side-spring", 22, 0).left()]);
    yard.hold_until(Keys::RIGHT, |yard| yard.height() > 0);
    yard.hold(Keys::RIGHT, 10);
    assert!(yard.column() < 16, "{}", yard.column());
}

#[test]
fn a_lantern_bounces_a_kick_and_lets_anything_else_through() {
    for (keys, bounces) in [(Keys::KICK, true), (Keys::NONE, false)] {
        let mut yard = from_above(7, &[one("lantern", START, 3)]);
        yard.hold_until(Keys::NONE, |yard| yard.height() < 100);
        yard.hold(keys, 6);
        assert_eq!(yard.peak(Keys::NONE, 20) > 130, bounces);
    }
}

#[test]
fn what_bounces_in_one_state_alone_ignores_kicks_in_the_other() {
    let rules = "[devices.pot]\ntriggers = ['kick']\nstays = 50\noff = { bounces = true }";
    let mut yard = play_with(Plan::new(), &[one("pot", 21, 1)], rules);
    yard.hold_until(Keys::KICK, |yard| yard.is_on("pot"));
    yard.hold(Keys::NONE, 20);
    yard.tap(Keys::KICK);
    assert_eq!(yard.hold_until(Keys::NONE, |yard| !yard.is_on("pot")), 9);
}

#[test]
fn a_platform_carries_him_out_and_back_with_a_rest_at_each_end() {
    let mut yard = from_above(3, &[at("platform", 19, 2, (3, 1)).path(&[(4, 3)])]);
    let bodies = yard.hold(Keys::NONE, 116);
    let start = bodies[0].x;
    let places = Vec::from_iter(bodies.iter().map(|it| (it.x - start, height_of(it))));
    // The path is five cells long, which takes 40 steps.
    assert_eq!(
        [places[17], places[37], places[57], places[75], places[115]],
        [(0, 48), (32, 72), (64, 96), (64, 96), (0, 48)]
    );
}

#[test]
fn a_platform_goes_round_a_polygon_and_starts_at_its_phase() {
    let square = at("platform", 30, 2, (2, 1)).path(&[(2, 0), (2, 2), (0, 2), (0, 0)]);
    let mut yard = play(&[square.clone().with(|it| it.phase = 61)]);
    let mut corners = Vec::new();
    for _ in 0..3 {
        let area = yard.device("platform").0;
        corners.push((area.x - square.x, square.y - area.y));
        yard.hold(Keys::NONE, 16);
    }
    assert_eq!(corners, [(32, 32), (0, 32), (0, 0)]);
}

#[test]
fn a_platform_waits_for_its_signal_and_finishes_its_trip() {
    let platform = at("platform", 30, 2, (2, 1)).path(&[(5, 0)]).when("go");
    let mut yard = play(&[platform, one("plate", 22, 0).sends("go")]);
    let is_at = |column| move |yard: &Yard| yard.device("platform").0.x == column * CELL;
    yard.hold(Keys::NONE, 50);
    assert!(is_at(30)(&yard));
    yard.walk_to(25);
    yard.hold_until(Keys::NONE, is_at(35));
    yard.hold(Keys::NONE, 100);
    assert!(is_at(30)(&yard));
}

#[test]
fn a_lift_stays_up_while_he_is_on_it_and_then_comes_back() {
    let mut yard = from_above(1, &[at("lift", 19, 0, (3, 1)).path(&[(0, 6)])]);
    yard.hold(Keys::NONE, 200);
    assert_eq!(yard.height(), 7 * CELL);
    yard.walk_to(25);
    yard.hold(Keys::NONE, 90);
    assert_eq!(yard.device("lift").0.bottom(), FLOOR * CELL);
}

#[test]
fn a_conveyor_runs_the_way_that_it_faces_until_a_signal_turns_it() {
    let belt = at("conveyor", 10, 0, (20, 1));
    for (belt, speed) in [
        (belt.clone(), 2),
        (belt.clone().left(), -2),
        (belt.when("never"), -2),
    ] {
        let bodies = from_above(1, &[belt]).hold(Keys::NONE, 6);
        assert_eq!(changes(bodies.iter().map(|it| it.x)), [speed; 5]);
    }
}

#[test]
fn a_crusher_takes_a_life_only_from_one_who_is_under_it() {
    for (column, survives) in [(START, false), (START + 3, true)] {
        let mut yard = play(&[one("crusher", column, 5).path(&[(0, -5)])]);
        yard.hold(Keys::NONE, 50);
        assert_eq!(yard.tommy().is_alive(), survives);
    }
}

#[test]
fn a_teleporter_takes_him_once_for_each_press_and_the_camera_with_him() {
    let mut yard = play(&[
        one("teleporter", START, 0).path(&[(30, 0)]),
        one("teleporter", 50, 0).path(&[(-30, 0)]),
    ]);
    yard.hold(Keys::NONE, 5);
    assert_eq!(yard.column(), START);
    for column in [50, START] {
        yard.hold(Keys::UP, 1);
        let left = yard.world.camera().x.position();
        assert!((left..left + 320).contains(&yard.body().x));
        assert!(
            yard.hold(Keys::UP, 20)
                .iter()
                .all(|it| it.feet() == (column * CELL + 8, FLOOR * CELL - 1))
        );
        yard.hold(Keys::NONE, 1);
    }
}

#[test]
fn wind_blows_him_along_and_low_gravity_lets_him_jump_higher() {
    let bodies = play(&[at("wind", 10, 0, (20, 8)).left()]).hold(Keys::NONE, 6);
    assert_eq!(changes(bodies.iter().map(|it| it.x)), [-3; 5]);
    let usual = play(&[]).peak(Keys::JUMP, 60);
    let light = play(&[at("low-gravity", 10, 0, (20, 20))]).peak(Keys::JUMP, 60);
    assert!(light > 2 * usual, "{light} against {usual}");
}

#[test]
fn a_boulder_smashes_blocks_and_enemies_and_comes_to_rest() {
    let mut yard = play(&[
        one("boulder", 26, 0).path(&[(30, 0)]),
        at("cracked", 52, 0, (1, 3)),
        one("puffcap", 34, 0),
    ]);
    yard.walk_to(START + 2);
    assert_eq!(yard.world.ambience(&yard.content).shake, 1);
    yard.hold(Keys::NONE, 150);
    assert!(yard.is_on("cracked") && !yard.is_on("boulder") && yard.find("puffcap").is_none());
    yard.hold(Keys::RIGHT, 200);
    assert_eq!((yard.column(), yard.tommy().health), (54, 40));
}

#[test]
fn a_boulder_hurries_until_it_is_in_view() {
    let mut yard = play(&[
        one("boulder", 2, 0).path(&[(54, 0)]).when("go"),
        at("trigger", 44, 0, (1, 8)).sends("go"),
    ]);
    yard.walk_to(44);
    yard.hold(Keys::NONE, 30);
    let mut strides = Vec::new();
    while yard.tommy().is_alive() {
        let before = yard.device("boulder").0.x;
        yard.hold(Keys::NONE, 1);
        strides.push(yard.device("boulder").0.x - before);
    }
    assert_eq!(strides[..20], [6; 20]);
    assert!(
        strides
            .iter()
            .rev()
            .take(8)
            .all(|stride| (4..=5).contains(stride))
    );
}

#[test]
fn a_bridge_bears_an_enemy_that_is_awake_far_from_the_window() {
    let rules = "[characters.sentry]
        body = { width = 16, height = 16 }
        moving = { strip = 'coin' }";
    let objects = [at("bridge", 54, 2, (4, 1)), one("sentry", 55, 3)];
    let mut yard = play_with(Plan::new().put("start", 2, 0), &objects, rules);
    yard.hold(Keys::NONE, 30);
    yard.walk_to(50);
    assert_eq!(height_of(&yard.enemy("sentry").body), 3 * CELL);
}

#[test]
fn an_enemy_that_he_teleports_away_from_stops_shaking_the_screen() {
    let rules = "[characters.quaker]
        body = { width = 16, height = 16 }
        wakes = { x = 100, y = 100 }
        attacks = [{ shake = 40 }]
        moving = { strip = 'coin' }";
    let objects = [
        one("teleporter", 4, 0).path(&[(52, 0)]),
        one("quaker", 1, 0),
    ];
    let mut yard = play_with(Plan::new().put("start", 4, 0), &objects, rules);
    let shake = |yard: &Yard| yard.world.ambience(&yard.content).shake;
    yard.hold_until(Keys::NONE, |yard| shake(yard) > 0);
    yard.hold(Keys::UP, 50);
    assert_eq!((yard.column(), shake(&yard)), (56, 0));
}

#[test]
fn an_enemy_waits_for_its_signal_in_silence_and_then_shows_even_if_dormant() {
    let rules = "[characters.lurker]
        body = { width = 16, height = 16 }
        wakes = { x = 60, y = 60 }
        wake_sound = 'screech'
        moving = { strip = 'coin' }";
    let objects = [
        one("lurker", 18, 0).when("go"),
        one("plate", 26, 0).sends("go").stays("always"),
    ];
    let mut yard = play_with(Plan::new(), &objects, rules);
    let signs = |yard: &Yard| {
        let is_seen = yard.enemy("lurker").body.sprite.is_some();
        (is_seen, yard.times_heard("screech"))
    };
    yard.hold(Keys::NONE, 20);
    assert_eq!(signs(&yard), (false, 0));
    yard.walk_to(26);
    assert_eq!(signs(&yard), (true, 0));
    yard.walk_to(START);
    assert_eq!(signs(&yard), (true, 1));
}
