//! A player who goes to one spot and stays there, whatever else he does.

use super::{ARENAS, Arena, arrow, gaps, is_open, keys_if};
use tommy::data::Difficulty;
use tommy::data::episode::Blow;
use tommy::world::{Keys, World};

/// The pixels between the spots that are tried.
const SPACING: usize = 8;

/// When a key is pressed.
#[derive(Clone, Copy, Debug)]
enum Habit {
    Never,
    Always,
    /// Every so many steps.
    Beat(usize),
    /// At the right moment, with no delay.
    Timely,
}

impl Habit {
    fn any(random: &mut fastrand::Rng) -> Self {
        let beat = Self::Beat(random.usize(4..40));
        let all = [Self::Never, Self::Always, beat, Self::Timely, Self::Timely];
        random.choice(all).unwrap()
    }

    fn presses(self, step: usize, is_time: bool) -> bool {
        match self {
            Self::Never => false,
            Self::Always => true,
            Self::Beat(steps) => step % steps < steps * 2 / 3,
            Self::Timely => is_time,
        }
    }
}

#[derive(Debug)]
struct Stayer {
    spot: i32,
    facing: i32,
    fire: Habit,
    up: Habit,
    crouch: Habit,
    jump: Habit,
    kick: Habit,
    step: usize,
}

impl Stayer {
    fn keys(&mut self, arena: &Arena, world: &World) -> Keys {
        self.step += 1;
        let (tommy, (boss, kind)) = (world.tommy(), arena.boss(world));
        let is_airborne = world.episode().unwrap().is_airborne();
        // He walks back after a blow has thrown him off his spot.
        let astray = self.spot - tommy.feet().0;
        if astray.abs() > SPACING as i32 {
            return arrow(astray);
        }
        if tommy.facing.sign() != self.facing {
            return arrow(self.facing);
        }
        let is_near = |body, across, up| {
            let (x, y) = gaps(tommy, body);
            x < across && y < up
        };
        let (mut must_duck, mut must_jump, mut can_return) = (false, false, false);
        for (body, kind) in arena.missiles(world) {
            let is_high = tommy.y - body.y > 25;
            can_return |= kind.kicked_into.is_some() && is_near(body, 30, 10);
            must_duck |= kind.kicked_into.is_none() && is_high && is_near(body, 30, 0);
            must_jump |= kind.kicked_into.is_none() && !is_high && is_near(body, 30, 0);
        }
        let is_kickable = is_open(kind, Blow::Kick);
        let is_over_stone = arena.stepping_stones(world).any(|it| is_near(it, 16, 12));
        must_jump |= kind.spiked && is_near(&boss.body, 36, 0);
        must_jump |= is_kickable && is_near(&boss.body, 60, 200) && !is_near(&boss.body, 60, 0);
        let can_kick = is_kickable && (is_near(&boss.body, 18, 12) || is_airborne && is_over_stone);
        let is_shootable = is_open(kind, Blow::Shot);
        let is_fresh = self.step.is_multiple_of(2);
        [
            (self.fire, is_shootable, Keys::SHOOT),
            (
                self.up,
                is_shootable && !is_near(&boss.body, 400, 0),
                Keys::UP,
            ),
            (self.crouch, must_duck, Keys::DOWN),
            (self.jump, must_jump && is_fresh || is_airborne, Keys::JUMP),
            (self.kick, (can_kick || can_return) && is_fresh, Keys::KICK),
        ]
        .into_iter()
        .map(|(habit, is_time, key)| keys_if(habit.presses(self.step, is_time), key))
        .collect()
    }
}

/// Every spot and facing meets a player who does everything at the right moment, on easy, and
/// then players with random habits on any difficulty.
#[test]
fn no_boss_loses_to_a_player_who_stays_on_one_spot() {
    let (mut random, mut wins) = (fastrand::Rng::with_seed(15), Vec::new());
    for arena in ARENAS.iter() {
        let spots = (arena.floor.start + 8..=arena.floor.end - 8).step_by(SPACING);
        let stances = Vec::from_iter(spots.flat_map(|spot| [(spot, -1), (spot, 1)]));
        let rounds = stances.len() + test_support::fuzz_rounds(2 * stances.len());
        let mut has_wounded = false;
        for (round, &(spot, facing)) in stances.iter().cycle().take(rounds).enumerate() {
            let is_flawless = round < stances.len();
            let [fire, up, crouch, jump, kick] = [(); 5].map(|()| match is_flawless {
                true => Habit::Timely,
                false => Habit::any(&mut random),
            });
            let difficulty = Difficulty::ALL[if is_flawless { 0 } else { random.usize(..3) }];
            let mut stayer = Stayer {
                spot,
                facing,
                fire,
                up,
                crouch,
                jump,
                kick,
                step: 0,
            };
            let win = arena.fight(difficulty, random.usize(..100), |world| {
                let boss = arena.boss(world).0;
                has_wounded |=
                    boss.health < arena.content.rules().full_health(&boss.kind, difficulty);
                stayer.keys(arena, world)
            });
            wins.extend(win.map(|_| format!("{} on {difficulty}: {stayer:?}", arena.name)));
        }
        assert!(
            has_wounded,
            "these players are no test of the {}",
            arena.name
        );
    }
    assert!(wins.is_empty(), "{}", wins.join("\n"));
}
