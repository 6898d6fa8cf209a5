//! One rule to a test, and the rollback library's own check that replays agree.

use fortress_rollback::{PlayerHandle, SessionBuilder};
use tanks::net::{RollbackConfig, Snapshot, handle_requests};
use tanks::pilot::{Difficulty, Pilot};
use tanks::sim::{Controls, FULL_HEALTH, Kind, Phase, Sound, Sprite, Vector, World};

const IDLE: Controls = Controls(0);

/// A fight with no cover: blue at (30, 104) faces red at (290, 104).
fn open_field(rounds_to_win: u8) -> World {
    let mut world = World::new(rounds_to_win);
    world.sprites.truncate(2);
    world.phase = Phase::Fight;
    world
}

/// Returns everything that was heard.
fn hold(world: &mut World, blue: Controls, ticks: u32) -> Vec<Sound> {
    let mut tick = |_| {
        world.tick([blue, IDLE]);
        world.sounds.clone()
    };
    (0..ticks).flat_map(&mut tick).collect()
}

fn shoot_once(world: &mut World) -> Vec<Sound> {
    [hold(world, Controls::FIRE, 1), hold(world, IDLE, 220)].concat()
}

#[test]
fn a_tank_gathers_speed_and_brakes_harder_than_it_coasts() {
    let mut world = open_field(3);
    hold(&mut world, Controls::FORWARD, 5);
    let early = world.tanks[0].speed;
    hold(&mut world, Controls::FORWARD, 40);
    assert!(0 < early && early * 3 < world.tanks[0].speed);

    let mut coasting = world.clone();
    hold(&mut coasting, IDLE, 10);
    hold(&mut world, Controls::BACK, 10);
    assert!(world.tanks[0].speed < coasting.tanks[0].speed / 2);
}

#[test]
fn a_tap_turns_by_one_heading_either_way() {
    for (key, heading) in [(Controls::RIGHT, 1), (Controls::LEFT, 63)] {
        let mut world = open_field(3);
        hold(&mut world, key, 4);
        assert_eq!(world.tanks[0].heading.index(), heading);
    }
}

#[test]
fn tracks_turn_only_while_the_tank_moves() {
    let mut world = open_field(3);
    assert_eq!(hold(&mut world, IDLE, 30), []);
    assert_eq!(hold(&mut world, Controls::FORWARD, 27), [Sound::Tracks; 3]);
}

#[test]
fn tanks_cannot_pass_through_each_other_or_the_fence() {
    let mut world = open_field(3);
    for _ in 0..900 {
        world.tick([Controls::FORWARD; 2]);
        let [blue, red] = [0, 1].map(|player| world.sprites[player].position);
        assert!((blue - red).length() >= 18 * tanks::sim::PIXEL);
        assert!((16..=304).contains(&blue.pixel().0) && (16..=192).contains(&blue.pixel().1));
    }
}

#[test]
fn a_hit_is_decided_by_pixels_not_rectangles() {
    let tank = Sprite::new(Kind::RedTank, Vector::at(100, 100));
    let is_hit =
        |x: i32, y: i32| Sprite::new(Kind::Shell, Vector::at(100 + x, 100 + y)).touches(&tank);
    assert!(is_hit(16, 0), "the barrel");
    assert!(
        !is_hit(16, 8),
        "beside the barrel, inside the tank's rectangle"
    );
    assert!(!is_hit(-16, 0), "behind it");
}

#[test]
fn a_shell_bounces_once_and_can_then_hit_its_own_tank() {
    let mut world = open_field(3);
    world.sprites[1].position = Vector::at(290, 30);
    assert_eq!(
        shoot_once(&mut world)
            .into_iter()
            .filter(|&sound| sound != Sound::Tracks)
            .collect::<Vec<_>>(),
        [Sound::BlueFire, Sound::Ricochet, Sound::Clang]
    );
    assert_eq!(world.sprites[0].health, FULL_HEALTH - 1);
}

/// The first tick of each of the first twelve rounds, over rematches and in every arena.
fn round_starts() -> Vec<World> {
    let (mut world, mut starts) = (World::new(2), Vec::new());
    for tick in 0.. {
        world.tick([Controls::default().with(Controls::FIRE, tick % 2 == 0); 2]);
        if world.phase == Phase::Fight {
            starts.push(world.clone());
            world.sprites[starts.len() % 2] = Sprite::new(Kind::Wreck, Vector::at(160, 104));
            world.tick([IDLE; 2]);
        }
        if starts.len() == 12 {
            break;
        }
    }
    starts
}

#[test]
fn firing_from_the_start_never_hits_the_owner_in_any_arena_even_a_little_off_line() {
    let starts = round_starts();
    assert!((0..3).all(|arena| starts.iter().any(|world| world.arena == arena)));
    for start in starts {
        for (player, turn) in (0..2).flat_map(|player| (-3..=3).map(move |turn| (player, turn))) {
            let mut world = start.clone();
            world.tanks[player].heading = world.tanks[player].heading.turned(turn);
            let mut controls = [IDLE; 2];
            for tick in 0..600 {
                // Straight ahead, fire is held down throughout.
                controls[player] = IDLE.with(Controls::FIRE, tick == 0 || turn == 0);
                world.tick(controls);
            }
            let case = format!("arena {}, player {player}, turned {turn}", world.arena);
            assert_eq!(world.sprites[player].health, FULL_HEALTH, "{case}");
            // An aimed shot may bank onto the other tank, but one straight ahead must not.
            assert!(
                turn != 0 || world.sprites[1 - player].health == FULL_HEALTH,
                "{case}"
            );
        }
    }
}

#[test]
fn the_same_press_always_turns_by_the_same_amount() {
    let mut world = open_field(3);
    for press in 1..=4 {
        hold(&mut world, Controls::RIGHT, 7);
        hold(&mut world, IDLE, 1);
        assert_eq!(world.tanks[0].heading.index(), 2 * press);
    }
    hold(&mut world, Controls::RIGHT, 7);
    hold(&mut world, Controls::LEFT, 4);
    assert_eq!(
        world.tanks[0].heading.index(),
        9,
        "a tap straight after a turn"
    );
}

#[test]
fn a_round_is_not_awarded_while_a_shell_can_still_make_it_a_draw() {
    let mut world = open_field(1);
    world.sprites[0].health = 1;
    world.sprites[1] = Sprite::new(Kind::Wreck, Vector::at(290, 30));
    // Blue's shell takes three seconds to come back from the far fence.
    shoot_once(&mut world);
    hold(&mut world, IDLE, 30);
    assert_eq!((world.phase, world.score), (Phase::RoundOver(None), [0, 0]));
}

#[test]
fn a_wreck_points_the_nearest_way_to_its_tank() {
    for (turn, picture) in [(1, 8), (3, 9), (-1, 8), (31, 0)] {
        let mut world = open_field(3);
        world.sprites[1].health = 1;
        world.tanks[1].heading = world.tanks[1].heading.turned(turn);
        shoot_once(&mut world);
        let wreck = &world.sprites[1];
        assert_eq!((wreck.kind, wreck.variant), (Kind::Wreck, picture));
    }
}

#[test]
fn a_barrels_blast_frame_hurts_a_tank_beside_it() {
    let mut world = open_field(3);
    let mut barrel = Sprite::new(Kind::Barrel, Vector::at(270, 104));
    barrel.health = 1;
    world.sprites.push(barrel);
    assert!(shoot_once(&mut world).contains(&Sound::Explosion));
    assert_eq!(world.sprites[1].health, FULL_HEALTH - 2);
}

#[test]
fn the_last_hit_leaves_a_wreck_and_scores_and_the_next_round_is_elsewhere() {
    let mut world = open_field(3);
    world.sprites[1].health = 1;
    shoot_once(&mut world);
    assert_eq!(
        (world.sprites[1].kind, world.phase, world.score),
        (Kind::Wreck, Phase::RoundOver(Some(0)), [1, 0])
    );
    hold(&mut world, IDLE, 100);
    assert_eq!(
        (world.phase, world.arena, world.sprites[1].health),
        (Phase::Ready, 1, FULL_HEALTH)
    );
}

#[test]
fn two_wrecks_are_a_draw() {
    let mut world = open_field(1);
    (world.sprites[0].health, world.sprites[1].health) = (1, 1);
    world.tick([Controls::FIRE; 2]);
    hold(&mut world, IDLE, 200);
    assert_eq!((world.phase, world.score), (Phase::RoundOver(None), [0, 0]));
}

#[test]
fn a_rematch_needs_a_fresh_press_from_both() {
    let mut world = open_field(1);
    world.sprites[1].health = 1;
    hold(&mut world, Controls::FIRE, 400);
    world.tick([Controls::FIRE; 2]);
    assert_eq!(
        world.phase,
        Phase::MatchOver {
            winner: 0,
            rematch: [false, true]
        }
    );
    hold(&mut world, IDLE, 1);
    hold(&mut world, Controls::FIRE, 2);
    assert_eq!((world.phase, world.score), (Phase::Ready, [0, 0]));
}

#[test]
fn the_computer_finds_and_beats_a_sitting_tank_in_every_arena() {
    let (mut world, mut pilot) = (World::new(3), Pilot::new(1, Difficulty::Normal));
    let is_over = (0..6000).any(|_| {
        world.tick([IDLE, pilot.decide(&world)]);
        world.is_match_over()
    });
    assert!(is_over);
    assert_eq!(world.score, [0, 3]);
}

#[test]
fn the_sync_test_passes_over_10000_frames_of_random_input() {
    let mut session = SessionBuilder::<RollbackConfig>::new()
        .with_check_distance(7)
        .start_synctest_session()
        .unwrap();
    let (mut random, mut state, mut controls) = (
        fastrand::Rng::with_seed(7),
        Snapshot {
            tick: 0,
            world: World::new(1),
        },
        [IDLE; 2],
    );
    let mut explosions = 0;
    for _ in 0..10_000 {
        for (player, held) in controls.iter_mut().enumerate() {
            if random.u8(..12) == 0 {
                *held = Controls(random.u8(..));
            }
            session
                .add_local_input(PlayerHandle::new(player), *held)
                .unwrap();
        }
        handle_requests(session.advance_frame().unwrap(), &mut state, |_, _| {}).unwrap();
        explosions += usize::from(state.world.sounds.contains(&Sound::Explosion));
    }
    assert_eq!(state.tick, 10_000);
    assert!(explosions > 2, "{explosions}");
}

#[test]
fn each_difficulty_beats_the_one_below_it_from_either_side() {
    use Difficulty::{Easy, Hard, Normal};
    for (better, worse, side) in [
        (Normal, Easy, 0),
        (Normal, Easy, 1),
        (Hard, Normal, 0),
        (Hard, Normal, 1),
    ] {
        let mut world = World::new(9);
        let mut pilots =
            [0, 1].map(|player| Pilot::new(player, if player == side { better } else { worse }));
        for _ in 0..60 * 60 * 20 {
            if !world.is_match_over() {
                world.tick(pilots.each_mut().map(|pilot| pilot.decide(&world)));
            }
        }
        let (won, lost) = (world.score[side], world.score[1 - side]);
        assert!(won == 9 && lost <= 5, "{better:?} {won}, {worse:?} {lost}");
    }
}
