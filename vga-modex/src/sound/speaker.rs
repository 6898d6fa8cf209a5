//! The PC speaker: a one-bit signal, turned into samples without aliasing.
//!
//! Each edge adds a band-limited impulse at its exact time between two samples, and the output is
//! the running sum of the impulses. Tones and bit-banged sound take the same path.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

const PIT_TICKS_PER_SECOND: f64 = 1_193_182.0;

/// The width of an impulse, in output samples.
const TAPS: usize = 32;
/// How many positions between two samples have an impulse of their own.
const PHASES: usize = 64;
/// The impulse passes this share of the band below half the output rate.
const BANDWIDTH: f32 = 0.84;
/// The running sum leaks this much a sample, so that rounding errors cannot pile up.
const LEAK: f32 = 1.0 / 4096.0;

static IMPULSES: LazyLock<[[f32; TAPS]; PHASES + 1]> =
    LazyLock::new(|| std::array::from_fn(|phase| impulse(phase as f32 / PHASES as f32)));

/// A sinc under a Blackman window, `delay` of a sample late, whose taps sum to one.
fn impulse(delay: f32) -> [f32; TAPS] {
    let taps: [f32; TAPS] = std::array::from_fn(|tap| {
        let x = tap as f32 + 1.0 - delay - (TAPS / 2) as f32;
        let turn = TAU * x / TAPS as f32;
        let window = 0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos();
        let angle = PI * BANDWIDTH * x;
        window * if x == 0.0 { 1.0 } else { angle.sin() / angle }
    });
    let sum: f32 = taps.iter().sum();
    taps.map(|tap| tap / sum)
}

/// The signal on the speaker's wire, which port 61h and channel 2 of the PIT make together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Speaker {
    /// The cone is at rest.
    #[default]
    Low,
    /// The cone is pushed out.
    High,
    /// The PIT drives the cone with a square wave.
    Square {
        /// PIT ticks in one period, from 1 to 65,536.
        divisor: u32,
    },
}

/// Turns the signal into samples. Times are in output samples from the start of the one being made.
#[derive(Clone, Debug, Default)]
pub(super) struct Cone {
    level: f32,
    tone: Option<Tone>,
    impulses: [f32; TAPS],
    sum: f32,
}

#[derive(Clone, Copy, Debug)]
struct Tone {
    half_period: f64,
    next_edge: f64,
}

impl Cone {
    pub fn set(&mut self, time: f64, speaker: Speaker, output_rate: u32) {
        self.play_tone_until(time);
        match speaker {
            Speaker::Low => self.hold(time, 0.0),
            Speaker::High => self.hold(time, 1.0),
            Speaker::Square { divisor } => {
                let period = f64::from(divisor) / PIT_TICKS_PER_SECOND * f64::from(output_rate);
                self.set_tone(time, period / 2.0);
            }
        }
    }

    fn hold(&mut self, time: f64, level: f32) {
        self.tone = None;
        self.step_to(time, level);
    }

    fn set_tone(&mut self, time: f64, half_period: f64) {
        if half_period <= 1.0 {
            // Too high to sample or hear: only the average is left.
            return self.hold(time, 0.5);
        }
        // As in the PIT, a new divisor takes over at the next edge, so sweeps are smooth.
        let next_edge = self.tone.map_or(time, |tone| tone.next_edge);
        self.tone = Some(Tone {
            half_period,
            next_edge,
        });
    }

    fn play_tone_until(&mut self, time: f64) {
        while let Some(tone) = &mut self.tone
            && tone.next_edge < time
        {
            let edge = tone.next_edge;
            tone.next_edge += tone.half_period;
            self.step_to(edge, if self.level < 1.0 { 1.0 } else { 0.0 });
        }
    }

    fn step_to(&mut self, time: f64, level: f32) {
        let rise = level - self.level;
        self.level = level;
        let position = time as f32 * PHASES as f32;
        let phase = (position as usize).min(PHASES - 1);
        let blend = position - phase as f32;
        let neighbours = IMPULSES[phase].iter().zip(&IMPULSES[phase + 1]);
        for (total, (early, late)) in self.impulses.iter_mut().zip(neighbours) {
            *total += rise * (early + (late - early) * blend);
        }
    }

    pub fn next(&mut self) -> f32 {
        self.play_tone_until(1.0);
        if let Some(tone) = &mut self.tone {
            tone.next_edge -= 1.0;
        }
        self.sum = super::mixer::flush_to_zero(self.sum * (1.0 - LEAK) + self.impulses[0]);
        self.impulses.copy_within(1.., 0);
        self.impulses[TAPS - 1] = 0.0;
        self.sum
    }
}
