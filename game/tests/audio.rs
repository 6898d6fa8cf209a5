//! The episode's music and effects neither clip nor click, and are about equally loud.

use std::fs;
use std::time::Duration;

use test_support::signal::peak;
use vga_modex::sound::{Effects, Song, Sound};

const RATE: usize = 48_000;
/// Below the level at which the mixer's limiter steps in, so nothing is hidden by it.
const HIGHEST_PEAK: u16 = 24_000;

fn read(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/audio");
    fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

fn record(seconds: u64, start: impl FnOnce(&mut Sound)) -> Vec<i16> {
    let mut sound = Sound::default();
    sound.set_output_rate(Some(RATE as u32));
    start(&mut sound);
    let second = |second| {
        sound.advance_to(Duration::from_secs(second));
        sound.take_samples()
    };
    (1..=seconds).flat_map(second).collect()
}

fn decibels(samples: &[i16]) -> f64 {
    let power = |&sample| (f64::from(sample) / 32_768.0).powi(2);
    10.0 * (samples.iter().map(power).sum::<f64>() / samples.len() as f64).log10()
}

/// The times, in seconds, at which the wave breaks.
///
/// A break is a kink far sharper than any other nearby. Drums and bright notes have sharp kinks
/// too, but many together.
fn clicks(samples: &[i16]) -> Vec<f64> {
    const BLOCK: usize = 16;
    const NEARBY_BLOCKS: usize = RATE / 50 / BLOCK;
    const AUDIBLE_KINK: i32 = 200;
    let kink = |run: &[i16]| (i32::from(run[0]) - 2 * i32::from(run[1]) + i32::from(run[2])).abs();
    let kinks: Vec<i32> = samples.windows(3).map(kink).collect();
    let sharpest = |kinks: &[i32]| kinks.iter().copied().max().unwrap_or(0);
    let blocks: Vec<i32> = kinks.chunks(BLOCK).map(sharpest).collect();
    let is_click = |&index: &usize| {
        let before = &blocks[index.saturating_sub(NEARBY_BLOCKS)..index.saturating_sub(1)];
        let after = &blocks[index + 2..blocks.len().min(index + NEARBY_BLOCKS)];
        blocks[index] > AUDIBLE_KINK.max(3 * sharpest(before).max(sharpest(after)))
    };
    let seconds = |index| (index * BLOCK) as f64 / RATE as f64;
    (0..blocks.len() - 2)
        .filter(is_click)
        .map(seconds)
        .collect()
}

/// Records a song until three seconds past its end or its loop point.
fn check_song(name: &str) -> (Song, Vec<i16>) {
    let song = Song::parse(&read(&format!("{name}.song"))).unwrap();
    let samples = record(song.duration().as_secs() + 4, |sound| {
        sound.play_song(&song)
    });
    assert!(
        peak(&samples) < HIGHEST_PEAK,
        "{name} peaks at {}",
        peak(&samples)
    );
    assert_eq!(clicks(&samples), [0.0; 0], "{name} clicks");
    let level = decibels(&samples[..song.duration().as_secs() as usize * RATE]);
    assert!((-24.0..-19.0).contains(&level), "{name} is at {level} dB");
    (song, samples)
}

#[test]
fn the_looping_songs_are_clean_and_never_pause() {
    let tomb = ["dunes", "tomb", "crypt", "tomb-boss"];
    let caverns = ["canopy", "cavern", "forge", "cavern-boss"];
    let station = ["station", "hull", "boss"];
    let screens = ["title", "map", "ending"];
    for name in [&tomb[..], &caverns, &station, &screens].concat() {
        let (song, samples) = check_song(name);
        let period = song.duration() - song.loop_start().unwrap();
        assert!((45..=90).contains(&period.as_secs()), "{name}: {period:?}");
        let quietest = samples.chunks(RATE / 10).map(decibels).fold(0.0, f64::min);
        assert!(quietest > -45.0, "{name} falls to {quietest} dB");
    }
}

#[test]
fn the_jingles_are_clean_and_end() {
    for name in ["game-over", "level-clear"] {
        let (song, samples) = check_song(name);
        assert_eq!(song.loop_start(), None);
        assert!(
            decibels(&samples[samples.len() - RATE..]) < -60.0,
            "{name} rings on"
        );
    }
}

#[test]
fn the_effects_are_clean_and_audible() {
    let effects = Effects::parse(&read("effects.sfx")).unwrap();
    assert_ne!(effects.names().count(), 0);
    for name in effects.names() {
        let samples = record(3, |sound| {
            assert!(sound.play_effect(effects.get(name).unwrap()))
        });
        assert!(
            (2000..HIGHEST_PEAK).contains(&peak(&samples)),
            "{name}: {}",
            peak(&samples)
        );
        assert_eq!(clicks(&samples), [0.0; 0], "{name} clicks");
    }
}

#[test]
fn the_click_detector_finds_a_splice() {
    let song = Song::parse(&read("cavern.song")).unwrap();
    let mut samples = record(2, |sound| sound.play_song(&song));
    let jump = (RATE..).find(|&index| samples[index].abs_diff(samples[RATE]) > 1000);
    samples.drain(RATE + 1..jump.unwrap());
    assert!(
        clicks(&samples)
            .iter()
            .any(|time| (time - 1.0).abs() < 0.001)
    );
}
