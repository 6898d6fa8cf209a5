//! The tune language of `fg_music`.

use std::ops::RangeInclusive;
use std::time::Duration;

/// A stretch of one pitch, or of silence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Note {
    pub hz: Option<u32>,
    pub length: Duration,
}

const END: u8 = b'$';
const LENGTHS: RangeInclusive<u32> = 1..=64;
const OCTAVES: RangeInclusive<u32> = 0..=6;
const TEMPOS: RangeInclusive<u32> = 32..=255;
/// The eighths of a note that sound, for `S0`, `S1` and `S2`.
const SOUNDING_EIGHTHS: [u32; 3] = [8, 7, 6];
/// Semitones above C of the notes A to G.
const SEMITONES: [u32; 7] = [9, 11, 0, 2, 4, 5, 7];
const CONCERT_A_HZ: f64 = 440.0;
/// The A above middle C, in semitones from the C of octave 0.
const CONCERT_A: f64 = 57.0;

struct Reader<'a> {
    rest: &'a [u8],
    /// Notes to the whole note.
    length: u32,
    octave: u32,
    sounding_eighths: u32,
    /// Quarter notes a minute.
    tempo: u32,
    notes: Vec<Note>,
}

/// The notes of a tune, in either letter case. Whatever is not a valid command is skipped.
pub(super) fn parse(tune: &[u8]) -> Vec<Note> {
    let mut reader = Reader {
        rest: tune,
        length: 4,
        octave: 4,
        sounding_eighths: 7,
        tempo: 120,
        notes: Vec::new(),
    };
    while let Some(&command) = reader
        .rest
        .split_off_first()
        .filter(|&&command| command != END)
    {
        reader.obey(command.to_ascii_uppercase());
    }
    reader.notes
}

impl Reader<'_> {
    fn obey(&mut self, command: u8) {
        match command {
            b'A'..=b'G' => self.note(SEMITONES[usize::from(command - b'A')]),
            b'P' => {
                let length = self.dotted_length();
                self.notes.push(Note { hz: None, length });
            }
            b'L' => self.length = self.number(LENGTHS).unwrap_or(self.length),
            b'T' => self.tempo = self.number(TEMPOS).unwrap_or(self.tempo),
            b'O' if self.take(b'+') => self.octave = (self.octave + 1).min(*OCTAVES.end()),
            b'O' if self.take(b'-') => self.octave = self.octave.saturating_sub(1),
            b'O' => self.octave = self.number(OCTAVES).unwrap_or(self.octave),
            b'S' => {
                if let Some(style) = self.number(0..=2) {
                    self.sounding_eighths = SOUNDING_EIGHTHS[style as usize];
                }
            }
            _ => {}
        }
    }

    fn note(&mut self, semitone: u32) {
        let pitch = 12 * self.octave + semitone + u32::from(self.take(b'#'));
        let hz = CONCERT_A_HZ * ((f64::from(pitch) - CONCERT_A) / 12.0).exp2();
        let length = self.dotted_length();
        let sounding = length * self.sounding_eighths / 8;
        self.notes.push(Note {
            hz: Some(hz.round() as u32),
            length: sounding,
        });
        if sounding < length {
            self.notes.push(Note {
                hz: None,
                length: length - sounding,
            });
        }
    }

    /// The current length, with each dot that follows adding half of what the last one did.
    fn dotted_length(&mut self) -> Duration {
        let mut part = Duration::from_secs(4 * 60) / (self.tempo * self.length);
        let mut length = part;
        while self.take(b'.') {
            part /= 2;
            length += part;
        }
        length
    }

    fn take(&mut self, byte: u8) -> bool {
        let rest = self.rest.strip_prefix(&[byte]);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn number(&mut self, allowed: RangeInclusive<u32>) -> Option<u32> {
        let count = self
            .rest
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        let digits = self.rest.split_off(..count)?;
        let number = str::from_utf8(digits).ok()?.parse().ok()?;
        allowed.contains(&number).then_some(number)
    }
}
