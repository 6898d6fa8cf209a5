//! A layer of an effect: one oscillator under one envelope.

use crate::sound::syntax::{Parsed, Pitch, Words, number, unknown};

use super::MAX_SECONDS;
use super::synth::gain;

#[derive(Clone, Copy, Debug)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    /// Noise in a band around the layer's pitch.
    Noise,
    /// Noise below the layer's pitch.
    Rumble,
}

pub const WAVES: [(&str, Wave); 6] = [
    ("sine", Wave::Sine),
    ("triangle", Wave::Triangle),
    ("square", Wave::Square),
    ("saw", Wave::Saw),
    ("noise", Wave::Noise),
    ("rumble", Wave::Rumble),
];

/// Frequencies in hertz, spread evenly over a layer's length, with glides between them.
#[derive(Clone, Debug)]
pub struct Sweep(Vec<f32>);

impl Sweep {
    fn parse(text: &str) -> Parsed<Self> {
        let hertz = |word| match Pitch::from_name(word) {
            Some(pitch) => Ok(pitch.hertz()),
            None => number(word, "pitch, if not a note such as f+4,", 10.0..=16_000.0),
        };
        text.split('>').map(hertz).collect::<Parsed<_>>().map(Self)
    }

    /// The frequency when `progress`, from 0 to 1, of the layer has passed.
    pub fn at(&self, progress: f32) -> f32 {
        let last = self.0.len() - 1;
        let position = progress * last as f32;
        let point = |index: usize| self.0[index.min(last)];
        let (from, to) = (point(position as usize), point(position as usize + 1));
        from * (to / from).powf(position.fract())
    }
}

/// Times are in seconds.
#[derive(Clone, Debug)]
pub struct Layer {
    pub wave: Wave,
    pub pitch: Sweep,
    pub start: f32,
    pub length: f32,
    pub attack: f32,
    pub hold: f32,
    pub gain: f32,
    /// The share of a square wave's period that is high.
    pub duty: f32,
    pub vibrato_hertz: f32,
    pub vibrato_semitones: f32,
    pub fm_ratio: f32,
    /// In radians, at the envelope's peak.
    pub fm_depth: f32,
    pub low_pass: Option<Sweep>,
}

impl Layer {
    /// Reads the rest of a line, which makes one layer for each of its comma-separated pitches.
    pub fn parse(wave: Wave, words: &mut Words) -> Parsed<Vec<Self>> {
        let pitches = words.word("pitch")?.split(',').map(Sweep::parse);
        let pitches = pitches.collect::<Parsed<Vec<_>>>()?;
        let mut first = Self {
            wave,
            pitch: Sweep(Vec::new()),
            start: 0.0,
            length: seconds(words, "length", 1.0)?,
            attack: 0.002,
            hold: 0.0,
            gain: 1.0,
            duty: 0.5,
            vibrato_hertz: 0.0,
            vibrato_semitones: 0.0,
            fm_ratio: 0.0,
            fm_depth: 0.0,
            low_pass: None,
        };
        let mut spacing = 0.0;
        while let Some(option) = words.next() {
            match option {
                "every" => spacing = seconds(words, "spacing", 0.0)?,
                _ => first.read_option(option, words)?,
            }
        }
        if first.attack + first.hold >= first.length {
            return Err("the attack and the hold leave no time to die away".into());
        }
        // More than an effect can hold is enough for the caller to refuse.
        let layers = pitches.into_iter().take(super::MAX_LAYERS + 1).enumerate();
        let layer = |(index, pitch)| Self {
            pitch,
            start: first.start + spacing * index as f32,
            ..first.clone()
        };
        Ok(layers.map(layer).collect())
    }

    fn read_option(&mut self, option: &str, words: &mut Words) -> Parsed<()> {
        match option {
            "start" => self.start = seconds(words, "start", 0.0)?,
            "attack" => self.attack = seconds(words, "attack", 0.5)?,
            "hold" => self.hold = seconds(words, "hold", 0.0)?,
            "level" => self.gain = gain(words.number("level", -60.0..=20.0)?),
            "duty" => self.duty = words.number("duty", 5.0..=95.0)? / 100.0,
            "low-pass" => self.low_pass = Some(Sweep::parse(words.word("cut-off")?)?),
            "vibrato" => {
                self.vibrato_hertz = words.number("vibrato's rate", 0.0..=200.0)?;
                self.vibrato_semitones = words.number("vibrato's depth", 0.0..=24.0)?;
            }
            "fm" => {
                self.fm_ratio = words.number("fm ratio", 0.0..=16.0)?;
                self.fm_depth = words.number("fm depth", 0.0..=16.0)?;
            }
            _ => {
                let known = "start, every, attack, hold, level, duty, low-pass, vibrato or fm";
                return Err(unknown("option", option, known));
            }
        }
        Ok(())
    }

    /// The loudness, from 0 to 1, at a time since the layer's start.
    pub fn envelope(&self, time: f32) -> f32 {
        let rise = time / self.attack;
        let fall = (self.length - time) / (self.length - self.attack - self.hold);
        rise.min(1.0) * fall.clamp(0.0, 1.0).powi(3)
    }
}

/// Reads a time in milliseconds.
pub fn seconds(words: &mut Words, what: &str, least_millis: f32) -> Parsed<f32> {
    Ok(words.number(what, least_millis..=MAX_SECONDS * 1000.0)? / 1000.0)
}
