//! A part: what one voice plays in one section.

use super::instrument::{self, Instrument};
use crate::sound::syntax::{Parsed, Pitch, Words, number};

const MAX_STEPS: u32 = 1024;
const ACCENT_DECIBELS: f32 = 3.0;
const GHOST_DECIBELS: f32 = -6.0;

/// One note; a chord is several with the same start. Times are in steps.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub start: u32,
    pub length: u32,
    pub pitch: Pitch,
    pub decibels: f32,
    /// `None` for the voice's own.
    pub instrument: Option<usize>,
}

/// What a part's words mean depends on these.
pub struct Context<'a> {
    pub instruments: &'a [Instrument],
    pub steps_per_bar: u32,
    pub channels: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Part {
    pub notes: Vec<Note>,
    pub steps: u32,
    instrument: Option<usize>,
}

impl Part {
    /// Appends a line of whole bars.
    pub fn read_line(&mut self, words: &mut Words, context: &Context) -> Parsed<()> {
        for word in words.chain(["|"]) {
            match word {
                "|" => self.check_bar_line(context.steps_per_bar)?,
                "%" => self.repeat_bar(context.steps_per_bar)?,
                _ => match word.strip_prefix('@') {
                    Some(name) => {
                        self.instrument = Some(instrument::find(context.instruments, name)?);
                    }
                    None => self.read_timed(word, context)?,
                },
            }
            if self.steps > MAX_STEPS {
                return Err(format!("the part is longer than {MAX_STEPS} steps"));
            }
        }
        if self.steps == 0 {
            return Err("the notes are missing".into());
        }
        Ok(())
    }

    fn check_bar_line(&self, steps_per_bar: u32) -> Parsed<()> {
        match self.steps % steps_per_bar {
            0 => Ok(()),
            over => Err(format!(
                "a bar has {steps_per_bar} steps, but this one ends {over} into bar {} of the part",
                self.steps / steps_per_bar + 1
            )),
        }
    }

    fn repeat_bar(&mut self, steps_per_bar: u32) -> Parsed<()> {
        self.check_bar_line(steps_per_bar)?;
        let bar_start = self.steps.checked_sub(steps_per_bar);
        let bar_start = bar_start.ok_or("`%` has no bar before it to repeat")?;
        let first = self.notes.partition_point(|note| note.start < bar_start);
        let copies = self.notes.len();
        self.notes.extend_from_within(first..);
        for note in &mut self.notes[copies..] {
            note.start += steps_per_bar;
        }
        self.steps += steps_per_bar;
        Ok(())
    }

    /// Reads a rest, tie, note or chord, with its length.
    fn read_timed(&mut self, word: &str, context: &Context) -> Parsed<()> {
        let (sound, length) = word.split_once(':').unwrap_or((word, "1"));
        let length = number(length, "length", 1..=MAX_STEPS)?;
        match sound {
            "." => {}
            "-" => self.tie(length)?,
            _ => self.add_chord(sound, length, context)?,
        }
        self.steps += length;
        Ok(())
    }

    fn tie(&mut self, length: u32) -> Parsed<()> {
        let sounding = |note: &Note| note.start + note.length == self.steps;
        let first = self.notes.partition_point(|note| !sounding(note));
        if first == self.notes.len() {
            return Err("`-` has no note before it to hold".into());
        }
        for note in &mut self.notes[first..] {
            note.length += length;
        }
        Ok(())
    }

    fn add_chord(&mut self, chord: &str, length: u32, context: &Context) -> Parsed<()> {
        let (chord, decibels) = match (chord.strip_suffix('!'), chord.strip_suffix('?')) {
            (Some(chord), _) => (chord, ACCENT_DECIBELS),
            (_, Some(chord)) => (chord, GHOST_DECIBELS),
            _ => (chord, 0.0),
        };
        let size = chord.split('/').count();
        if size > context.channels.into() {
            return Err(format!("this chord needs a voice with `channels {size}`"));
        }
        for name in chord.split('/') {
            let (pitch, instrument) = match drum(context.instruments, name) {
                Some((pitch, drum)) => (pitch, Some(drum)),
                None => (instrument::pitch(name)?, self.instrument),
            };
            self.notes.push(Note {
                start: self.steps,
                length,
                pitch,
                decibels,
                instrument,
            });
        }
        Ok(())
    }
}

fn drum(instruments: &[Instrument], name: &str) -> Option<(Pitch, usize)> {
    let index = instruments.iter().rposition(|known| known.name == name)?;
    Some((instruments[index].drum?, index))
}
