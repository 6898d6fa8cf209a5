use super::gym::{Gym, left_of};
use crate::yard::{CELL, Yard, changes, height_of};
use tommy::world::Keys;

const HILLS: [&str; 4] = [
    r"          /#\                      ",
    r"         /###cd  /\    ab#\        ",
    r"       ab######\/##\ ab####cd      ",
    r"      /######################\     ",
];

fn hills(walker: &str) -> Gym {
    Gym::new(&HILLS).put(walker, (2, 0), (1, 1), &[])
}

#[test]
fn he_runs_over_hills_both_ways_at_full_speed_and_never_leaves_the_ground() {
    for gun in [Keys::NONE, Keys::SHOOT] {
        let mut yard = hills("start").play();
        for (arrow, speed) in [(Keys::RIGHT, 5), (Keys::LEFT, -5)] {
            yard.hold(arrow | gun, 8);
            let path = Vec::from_iter((0..96).map(|_| {
                yard.hold(arrow | gun, 1);
                assert!(!yard.is_airborne(), "{:?}", yard.body());
                yard.body()
            }));
            assert_eq!(changes(path.iter().map(|body| body.x)), [speed; 95]);
            assert_eq!(path.iter().map(height_of).max(), Some(4 * CELL));
            assert_eq!(yard.height(), 0);
        }
    }
}

#[test]
fn his_middle_is_on_the_surface_however_he_got_there() {
    let mut yard = Gym::new(&["    /#", "   /##", "@ /###"]).play();
    let surface = |yard: &Yard| yard.body().feet().0 - left_of(2) + 1;
    yard.hold_until(Keys::RIGHT, |yard| yard.height() > 20);
    yard.hold(Keys::NONE, 10);
    assert_eq!(yard.height(), surface(&yard));
    for keys in [Keys::JUMP, Keys::KICK, Keys::KICK | Keys::RIGHT] {
        yard.hold(keys, 6);
        yard.hold(Keys::NONE, 40);
        assert_eq!(yard.height(), surface(&yard), "{keys:?}");
    }
}

#[test]
fn careful_enemies_of_any_width_cross_hills_and_turn_at_a_cliff() {
    for kind in ["walker", "giant"] {
        let gym = hills(kind).fill(' ', 36..40, -8..0).fill('#', -2..-1, 0..4);
        let mut yard = gym.put("start", (-6, 0), (1, 1), &[]).play();
        let path = Vec::from_iter((0..700).map(|_| {
            yard.hold(Keys::NONE, 1);
            yard.enemy(kind).body
        }));
        let farthest = path.iter().map(|body| body.x + body.width).max();
        assert_eq!(farthest, Some(left_of(36)), "{kind}");
        assert!(
            path[300..].iter().any(|body| body.x == left_of(-1)),
            "{kind}"
        );
        let [across, up] = [|body: &tommy::world::Body| body.x, height_of]
            .map(|measure| changes(path.iter().map(measure)));
        let follows = |(dx, dy): (&i32, &i32)| *dx != 0 && dy.abs() <= dx.abs();
        let stumble = across.iter().zip(&up).position(|step| !follows(step));
        assert_eq!(stumble.map(|step| &path[step..step + 2]), None, "{kind}");
    }
}

#[test]
fn the_high_side_of_a_slope_and_a_half_block_are_walls() {
    for drawing in [r"@  \", "@  -", "@  c"] {
        let mut yard = Gym::new(&[drawing]).play();
        yard.hold(Keys::RIGHT, 30);
        assert_eq!((yard.body().x + 16, yard.height()), (left_of(3), 0));
    }
}

#[test]
fn the_top_of_a_ramp_holds_his_heel_as_any_edge_does() {
    let mut yard = Gym::new(&["@ /"]).play();
    yard.hold_until(Keys::RIGHT, |yard| yard.is_airborne());
    assert!(yard.body().x >= left_of(3) && yard.height() == CELL);
}

#[test]
fn a_shot_ends_on_a_hillside() {
    let mut yard = Gym::new(&["       /#", "      /##", "@    /###"]).play();
    yard.hold(Keys::SHOOT, 1);
    yard.hold_until(Keys::NONE, |yard| yard.find("spark").is_some());
    let (x, _) = yard.find("spark").unwrap().body().feet();
    assert!((x - left_of(6)).abs() <= 3, "{}", x - left_of(6));
}

#[test]
fn a_start_inside_a_slope_is_on_top_of_it() {
    let yard = Gym::new(&["/"]).put("start", (0, 0), (1, 1), &[]).play();
    assert_eq!(yard.height(), 9);
}
