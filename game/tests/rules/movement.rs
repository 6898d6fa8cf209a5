//! How the episode's Tommy moves.

use crate::yard::{CELL, COLUMNS, Plan, START, Tile, Yard, changes, height_of};
use tommy::world::{Facing, Keys};

/// How far a running jump goes.
fn running_jump(arrow: Keys) -> i32 {
    let mut yard = Plan::new().play();
    yard.hold(arrow, 8);
    let from = yard.hold(arrow | Keys::JUMP, 2)[0].x;
    yard.hold_until(arrow | Keys::JUMP, |yard| yard.height() == 0);
    yard.body().x - from
}

fn jump_height(held_steps: usize) -> i32 {
    let mut yard = Plan::new().play();
    let path = [yard.hold(Keys::JUMP, held_steps), yard.hold(Keys::NONE, 30)].concat();
    path.iter().map(height_of).max().unwrap()
}

/// Tommy on a shelf that ends two cells to his right.
fn on_a_shelf(height: i32) -> Yard {
    Plan::new()
        .fill(Tile::Wall, 0..START + 3, 0..height)
        .put("start", START, height)
        .play()
}

#[test]
fn a_running_jump_clears_seven_cells_either_way() {
    assert_eq!(running_jump(Keys::LEFT), -running_jump(Keys::RIGHT));
    assert!(running_jump(Keys::RIGHT) > 7 * CELL);
}

#[test]
fn he_keeps_his_speed_in_every_step_of_a_run_jump_and_landing() {
    for gun in [Keys::NONE, Keys::SHOOT] {
        let mut yard = Plan::new().play();
        let run = Keys::RIGHT | gun;
        yard.hold(run, 8);
        let path = [
            yard.hold(run, 3),
            yard.hold(run | Keys::JUMP, 14),
            yard.hold(run, 20),
        ]
        .concat();
        assert_eq!(changes(path.iter().map(|body| body.x)), [5; 36]);
        assert_eq!((yard.height(), yard.times_heard("land")), (0, 1));
    }
}

#[test]
fn he_coasts_when_the_arrow_is_let_go_in_the_air() {
    let mut yard = Plan::new().play();
    yard.hold(Keys::RIGHT, 8);
    yard.hold(Keys::RIGHT | Keys::JUMP, 3);
    let speeds = changes(yard.hold(Keys::JUMP, 14).iter().map(|body| body.x));
    assert!(
        speeds[0] >= 4 && speeds.is_sorted_by(|a, b| a >= b) && speeds.ends_with(&[0]),
        "{speeds:?}"
    );
}

#[test]
fn a_full_jump_climbs_four_cells_but_not_five() {
    assert!((4 * CELL + 8..5 * CELL).contains(&jump_height(30)));
}

#[test]
fn a_shorter_press_jumps_lower() {
    let heights = [1, 3, 6, 30].map(jump_height);
    assert!(
        heights.is_sorted_by(|a, b| a < b) && heights[0] < 2 * CELL,
        "{heights:?}"
    );
}

#[test]
fn he_answers_a_key_in_the_step_that_it_is_pressed() {
    let yard = Plan::new().play();
    assert!(yard.clone().hold(Keys::RIGHT, 1)[0].x > yard.body().x);
    assert!(yard.clone().hold(Keys::JUMP, 1)[0].y < yard.body().y);
    let mut shooting = yard.clone();
    shooting.hold(Keys::SHOOT, 1);
    assert!(shooting.find("bullet").is_some());
}

#[test]
fn a_tap_of_kick_is_not_lost_while_he_shoots() {
    let mut yard = Plan::new().play();
    yard.hold(Keys::SHOOT, 1);
    yard.hold(Keys::SHOOT | Keys::KICK, 1);
    yard.hold(Keys::SHOOT, 30);
    assert_eq!(yard.times_heard("kick"), 1);
}

#[test]
fn holding_jump_jumps_once() {
    let mut yard = Plan::new().play();
    yard.hold(Keys::JUMP, 100);
    assert_eq!(yard.times_heard("jump"), 1);
}

#[test]
fn a_press_just_before_landing_jumps() {
    let mut yard = on_a_shelf(8);
    yard.hold_until(Keys::RIGHT, |yard| yard.height() < 2 * CELL);
    yard.hold(Keys::JUMP, 8);
    assert_eq!(yard.times_heard("jump"), 1);
}

#[test]
fn he_can_jump_just_after_a_ledge_but_not_later() {
    for (late, jumps) in [(1, 1), (5, 0)] {
        let mut yard = on_a_shelf(12);
        yard.hold_until(Keys::RIGHT, |yard| yard.height() < 12 * CELL);
        yard.hold(Keys::RIGHT, late);
        yard.hold(Keys::RIGHT | Keys::JUMP, 3);
        assert_eq!(yard.times_heard("jump"), jumps);
    }
}

#[test]
fn he_can_turn_back_in_a_fall() {
    let mut yard = Plan::new().put("start", START, 14).play();
    let furthest = yard.hold(Keys::RIGHT, 8)[7].x;
    yard.hold(Keys::LEFT, 12);
    assert!(yard.height() > 0 && yard.body().x < furthest - CELL);
    assert_eq!(yard.body().facing, Facing::Left);
}

#[test]
fn he_stops_flush_against_a_wall_whatever_he_is_doing() {
    let plan = Plan::new()
        .fill(Tile::Wall, START - 4..START - 3, 0..9)
        .fill(Tile::Wall, START + 4..START + 5, 0..9);
    for action in [Keys::NONE, Keys::SHOOT, Keys::KICK, Keys::JUMP] {
        for (arrow, column) in [(Keys::LEFT, START - 3), (Keys::RIGHT, START + 3)] {
            assert_eq!(
                plan.play().hold(arrow | action, 60)[59].x,
                column * CELL,
                "{action:?}"
            );
        }
    }
}

#[test]
fn a_block_at_waist_height_stops_him() {
    let mut yard = Plan::new()
        .fill(Tile::Wall, START + 4..START + 5, 1..2)
        .play();
    assert_eq!(yard.hold(Keys::RIGHT, 40)[39].x, (START + 3) * CELL);
}

#[test]
fn the_sides_of_the_map_are_walls() {
    let mut yard = Plan::new().play();
    assert_eq!(yard.hold(Keys::LEFT, 100)[99].x, 0);
    assert_eq!(yard.hold(Keys::RIGHT, 250)[249].x, (COLUMNS - 1) * CELL);
}

#[test]
fn shooting_off_a_ledge_he_falls_all_the_way() {
    let mut yard = on_a_shelf(3);
    yard.hold(Keys::RIGHT | Keys::SHOOT, 30);
    assert_eq!(yard.height(), 0);
}

#[test]
fn he_jumps_up_through_a_ledge_and_stands_on_it() {
    let mut yard = Plan::new().fill(Tile::Ledge, 0..COLUMNS, 3..4).play();
    yard.hold(Keys::JUMP, 30);
    assert_eq!(yard.height(), 4 * CELL);
}

#[test]
fn a_ceiling_ends_a_jump() {
    let mut yard = Plan::new().fill(Tile::Wall, 0..COLUMNS, 4..5).play();
    let top = yard.hold(Keys::JUMP, 20).iter().map(height_of).max();
    assert_eq!(
        (top, yard.height()),
        (Some(4 * CELL - yard.body().height), 0)
    );
}

#[test]
fn the_camera_glides_and_shows_more_ahead_than_behind() {
    let mut yard = Plan::new().play();
    for (arrow, sign) in [(Keys::RIGHT, 1), (Keys::LEFT, -1)] {
        let step = |_| {
            yard.hold(arrow, 1);
            yard.world.camera().x.position()
        };
        let speeds = changes((0..60).map(step));
        assert!(
            changes(speeds.clone()).iter().all(|jerk| jerk.abs() <= 2),
            "{speeds:?}"
        );
        let middle = yard.world.camera().x.position() + 160;
        assert!((middle - yard.body().feet().0) * sign >= 24);
    }
}

#[test]
fn the_camera_keeps_still_through_a_jump() {
    let mut yard = Plan::new().play();
    let before = yard.world.camera().y;
    for _ in 0..30 {
        yard.hold(Keys::JUMP, 1);
        assert_eq!(yard.world.camera().y, before);
    }
}

#[test]
fn in_a_long_fall_the_camera_shows_what_is_below() {
    let mut yard = on_a_shelf(22);
    yard.hold_until(Keys::RIGHT, |yard| yard.height() < 6 * CELL);
    let below = yard.world.camera().y.position() + 200 - yard.body().y;
    assert!(below >= 4 * CELL, "{below}");
}

#[test]
fn down_looks_down_until_it_is_let_go() {
    let mut yard = Plan::new().play();
    let before = yard.world.camera().y.position();
    yard.hold(Keys::DOWN, 30);
    assert_eq!(yard.world.camera().y.position(), before + 64);
    yard.hold(Keys::NONE, 30);
    assert_eq!(yard.world.camera().y.position(), before);
}
