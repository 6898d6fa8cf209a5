//! Timing short jobs on a machine that is doing other things too.

use std::time::{Duration, Instant};

const ROUNDS: usize = 301;
const ROUND_LENGTH: Duration = Duration::from_micros(500);

/// The best time of each job, in microseconds. The jobs take turns, so that a busy spell costs them
/// all a round instead of costing one of them the race.
pub fn race(jobs: &mut [impl FnMut()]) -> Vec<f64> {
    let repeats: Vec<u32> = jobs.iter_mut().map(repeats_in_a_round).collect();
    let mut best = vec![f64::INFINITY; jobs.len()];
    for _ in 0..ROUNDS {
        for ((job, &repeats), best) in jobs.iter_mut().zip(&repeats).zip(&mut best) {
            // Once untimed, to warm the caches that the last job took over.
            job();
            *best = best.min(time(job, repeats).as_secs_f64() * 1e6 / f64::from(repeats));
        }
    }
    best
}

fn repeats_in_a_round(job: &mut impl FnMut()) -> u32 {
    let once = (0..5).map(|_| time(job, 1)).min().unwrap_or(ROUND_LENGTH);
    (ROUND_LENGTH.div_duration_f64(once) as u32).clamp(1, 100_000)
}

fn time(job: &mut impl FnMut(), repeats: u32) -> Duration {
    let start = Instant::now();
    (0..repeats).for_each(|_| job());
    start.elapsed()
}
