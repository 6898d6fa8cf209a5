//! A player who knows each fight, but sees it late and times his moves loosely.

use super::{ARENAS, Arena, STEPS_A_SECOND, arrow, gaps, is_open, keys_if, objects};
use std::collections::VecDeque;
use tommy::data::Difficulty;
use tommy::data::episode::{Blow, Motion};
use tommy::world::{Body, Keys, World};

const FIGHTS: u64 = 24;
/// He acts on what he saw this many steps ago: a fifth to a third of a second.
const REACTION: std::ops::RangeInclusive<usize> = 7..=12;
/// He misjudges distances by up to this many pixels.
const ERROR: i32 = 8;
/// For one second in so many he overlooks whatever has been fired at him.
const LAPSES: u32 = 10;
const JUMP_STEPS: u32 = 14;
const SAFE_GAP: i32 = 100;
/// The health at which a heart is not wasted.
const HURT: i32 = 30;

struct Mover<'a> {
    arena: &'a Arena,
    /// The world of late, oldest first.
    sights: VecDeque<World>,
    reaction: usize,
    random: fastrand::Rng,
    error: i32,
    is_distracted: bool,
    /// Steps left of a press of the jump key.
    jump: u32,
    /// A way that he has decided to run, and for how many more steps.
    dash: (i32, u32),
    step: usize,
}

/// Something that he has seen, where he expects it to be by now.
struct Guess {
    body: Body,
    /// Across and down.
    speed: (i32, i32),
}

impl Mover<'_> {
    fn guess(&self, before: Option<&Body>, seen: &Body) -> Guess {
        let speed = before.map_or((0, 0), |it| (seen.feet().0 - it.feet().0, seen.y - it.y));
        let mut body = *seen;
        body.x += speed.0 * self.reaction as i32 + self.error;
        Guess { body, speed }
    }

    fn keys(&mut self, world: &World) -> Keys {
        self.sights.push_back(world.clone());
        if self.sights.len() < self.reaction + 2 {
            return Keys::NONE;
        }
        self.step += 1;
        if self.step.is_multiple_of(STEPS_A_SECOND) {
            self.error = self.random.i32(-ERROR..=ERROR);
            self.is_distracted = self.random.u32(..LAPSES) == 0;
        }
        let before = self.sights.pop_front().unwrap();
        let keys = self.decide(&before, &self.sights[0].clone(), world);
        if self.jump == 0 && keys.contains(Keys::JUMP) && !world.episode().unwrap().is_airborne() {
            self.jump = JUMP_STEPS + 2;
        }
        self.jump = self.jump.saturating_sub(1);
        (keys - Keys::JUMP) | keys_if(self.jump > 1, Keys::JUMP)
    }

    fn decide(&mut self, before: &World, seen: &World, now: &World) -> Keys {
        let (arena, tommy) = (self.arena, now.tommy());
        let x = tommy.feet().0;
        let floor = self.sights.iter().map(|it| it.tommy().y).max().unwrap();
        let (boss, kind) = arena.boss(seen);
        let boss = self.guess(Some(&arena.boss(before).0.body), &boss.body);
        let (to_boss, (gap, rise)) = (boss.body.feet().0 - x, gaps(tommy, &boss.body));
        let has_room = |way: i32, room: i32| arena.safe_floor.contains(&(x + way.signum() * room));
        let to_middle = (arena.floor.start + arena.floor.end) / 2 - x;
        let tap = keys_if(self.step.is_multiple_of(2), Keys::KICK);

        let is_approaching = boss.speed.0 * to_boss < 0;
        let is_low = floor - boss.body.y < tommy.height;
        if self.dash.1 == 0 && kind.spiked {
            let away = if to_boss > 0 { -1 } else { 1 };
            let is_pouncing = boss.speed.1.abs() > 2 && gap < 200;
            if is_pouncing {
                let is_overhead = matches!(kind.motion, Motion::Walk {}) || !has_room(away, 70);
                self.dash = (
                    if is_overhead && !has_room(away, 90) {
                        -away
                    } else {
                        away
                    },
                    16,
                );
            } else if is_low && is_approaching && boss.speed.0.abs() > 3 && gap < 50 {
                self.dash = (-away, 20);
                return arrow(-away) | Keys::JUMP;
            }
        }

        let mut reflex = None;
        for (body, rules) in arena.missiles(seen).filter(|_| !self.is_distracted) {
            let earlier = arena.missiles(before).map(|(body, _)| body);
            let earlier = earlier.filter(|it| (it.x - body.x).abs() < 12 && it.width == body.width);
            let missile = self.guess(earlier.min_by_key(|it| (it.y - body.y).abs()), body);
            let (offset, gap) = (missile.body.feet().0 - x, gaps(tommy, &missile.body).0);
            let is_coming = missile.speed.0 * offset < 0 || gap < 0;
            let away = if offset > 0 { -1 } else { 1 };
            let away = if has_room(away, 40) { away } else { -away };
            reflex = reflex.or(if rules.delay > 0 {
                let aside = if gap < 14 { arrow(away) } else { Keys::NONE };
                (gap < 30).then_some(aside)
            } else if rules.kicked_into.is_some() && is_coming {
                let is_facing = tommy.facing.sign() * offset > 0 || gap < 0;
                let is_high = floor - body.y > 50 && gap < 70;
                Some(match (is_high, is_facing) {
                    (true, _) if has_room(away, 50) => arrow(away),
                    (_, false) => arrow(offset),
                    _ => keys_if(gap < 32, tap),
                })
            } else if missile.speed.1 > 0 {
                // It is aimed down at him, so he leaves the place where it will arrive.
                let arrival =
                    |y: i32| body.feet().0 + missile.speed.0 * (y - body.y) / missile.speed.1;
                let ends = [floor - tommy.height, floor].map(|y| arrival(y) - x);
                let (left, right) = (ends[0].min(ends[1]) - 24, ends[0].max(ends[1]) + 24);
                let is_left = has_room(-1, 8 - left) && (-left < right || !has_room(1, right + 8));
                (left < 0 && right > 0).then_some(arrow(if is_left { -1 } else { 1 }))
            } else if is_coming && floor - body.y > 25 {
                (gap < 70).then_some(Keys::DOWN)
            } else {
                (is_coming && gap < 36).then_some(Keys::JUMP)
            });
        }
        if self.dash.1 > 0 {
            self.dash.1 -= 1;
            return arrow(self.dash.0) | (reflex.unwrap_or(Keys::NONE) & Keys::JUMP);
        }
        if let Some(keys) = reflex {
            return keys;
        }
        if !has_room(0, 0) {
            return arrow(to_middle);
        }

        let go = |offset: i32, slack| keys_if(offset.abs() > slack, arrow(offset));
        if is_open(kind, Blow::Shot) {
            return go(to_boss, 14) | keys_if(gap < 10, Keys::UP | Keys::SHOOT);
        }
        if is_open(kind, Blow::Kick) {
            let is_airborne = now.episode().unwrap().is_airborne();
            let stones = arena.stepping_stones(seen);
            let stone = stones.min_by_key(|it| (it.feet().0 - x - to_boss).abs());
            return match stone {
                Some(stone) if rise > 30 && !(is_airborne && tommy.y < stone.y - 50) => {
                    let offset = stone.feet().0 - x;
                    let is_there = offset.abs() < 24 && gap < 60;
                    go(offset, 10)
                        | keys_if(is_there, Keys::JUMP)
                        | keys_if(is_airborne, Keys::KICK)
                }
                _ if is_airborne => go(to_boss, 10) | Keys::KICK,
                _ if rise > 0 => go(to_boss, 10) | keys_if(gap < 40, Keys::JUMP),
                _ => go(to_boss, 10) | keys_if(gap < 14, tap),
            };
        }

        let hearts = objects(seen).filter(|it| it.kind() == "heart");
        let mut hearts = hearts.map(|it| (it.body().feet().0 - x, floor - it.body().y));
        let is_safe = |way: i32| !is_low || !kind.spiked || way * to_boss < 0 || way.abs() < gap;
        let heart = hearts.find(|&(way, height)| height < 110 && is_safe(way));
        match heart.filter(|_| now.episode().unwrap().tommy().health <= HURT) {
            Some((way, height)) => go(way, 6) | keys_if(height > 30 && way.abs() < 30, Keys::JUMP),
            None if gap < SAFE_GAP && has_room(-to_boss, 20) => arrow(-to_boss),
            // Cornered, he gets past while it is harmless or high.
            None if gap < SAFE_GAP / 2 && (kind.touch == 0 || !is_low) => {
                self.dash = (to_middle, 24);
                Keys::NONE
            }
            None => keys_if(gap > SAFE_GAP + 40, arrow(to_boss)),
        }
    }
}

/// How long each win takes, of [`FIGHTS`] by players who never press the keys `lacking`.
fn wins(arena: &Arena, difficulty: Difficulty, lacking: Keys) -> Vec<usize> {
    let fight = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let wait = random.usize(..100);
        let mut mover = Mover {
            arena,
            sights: VecDeque::new(),
            reaction: random.usize(REACTION),
            random,
            error: 0,
            is_distracted: false,
            jump: 0,
            dash: (0, 0),
            step: 0,
        };
        arena.fight(difficulty, wait, |world| mover.keys(world) - lacking)
    };
    (0..FIGHTS).filter_map(fight).collect()
}

#[test]
fn a_player_who_moves_wins_in_a_few_tries_of_one_to_three_minutes() {
    for arena in ARENAS.iter() {
        let [easy, normal, hard] = Difficulty::ALL.map(|it| wins(arena, it, Keys::NONE));
        let seconds = normal.iter().sum::<usize>() / normal.len().max(1) / STEPS_A_SECOND;
        let [easy, normal, hard] = [easy, normal, hard].map(|wins| wins.len() as u64);
        let report = format!(
            "{}: {easy}, {normal} and {hard} wins, in {seconds} s",
            arena.name
        );
        println!("{report}");
        assert!(
            normal * 4 >= FIGHTS && hard * 8 >= FIGHTS && easy >= normal && normal >= hard,
            "{report}"
        );
        assert!((60..=180).contains(&seconds), "{report}");
    }
}

#[test]
fn he_cannot_win_without_the_kick() {
    for arena in ARENAS.iter() {
        assert_eq!(
            wins(arena, Difficulty::Easy, Keys::KICK),
            [],
            "{}",
            arena.name
        );
    }
}
