//! Measurements of recorded sound.

use std::f64::consts::TAU;

use crate::RATE;

pub fn peak(samples: &[i16]) -> u16 {
    samples
        .iter()
        .map(|sample| sample.unsigned_abs())
        .max()
        .unwrap()
}

pub fn steepest(samples: &[i16]) -> u16 {
    samples
        .windows(2)
        .map(|pair| pair[0].abs_diff(pair[1]))
        .max()
        .unwrap()
}

/// Counts whole cycles between the first and the last rise through half the peak.
#[track_caller]
pub fn assert_pitch(samples: &[i16], hertz: f64, cents: f64) {
    let threshold = (peak(samples) / 2) as i16;
    let mut was_low = false;
    let mut rises = Vec::new();
    for (index, &sample) in samples.iter().enumerate() {
        was_low |= sample < 0;
        if sample > threshold && std::mem::take(&mut was_low) {
            rises.push(index);
        }
    }
    let span = rises[rises.len() - 1] - rises[0];
    let heard = (rises.len() - 1) as f64 * f64::from(RATE) / span as f64;
    let error = 1200.0 * (heard / hertz).log2();
    assert!(error.abs() < cents, "heard {heard} Hz, not {hertz}");
}

/// The amplitude of one frequency, through a Hann window.
pub fn amplitude_at(samples: &[i16], hertz: f64) -> f64 {
    let length = samples.len() as f64;
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, &sample) in samples.iter().enumerate() {
        let value = f64::from(sample) * (1.0 - (TAU * index as f64 / length).cos());
        let angle = TAU * hertz * index as f64 / f64::from(RATE);
        real += value * angle.cos();
        imaginary += value * angle.sin();
    }
    2.0 * f64::hypot(real, imaginary) / length
}
