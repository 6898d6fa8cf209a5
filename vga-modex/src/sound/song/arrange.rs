//! Lays a score out in time, as the events that the player sends to the chip.

use std::time::Duration;

use super::instrument::Patch;
use super::part::Note;
use super::score::{Score, Section, Voice};
use crate::sound::syntax::Pitch;

/// Striking a note restarts the channel's wave, which clicks if the last note still sounds. So the
/// channel is damped on the beat, and every note is struck this much later.
const DAMPING: Duration = Duration::from_millis(10);
/// A bend is this many changes of pitch.
const BEND_STEPS: u32 = 12;

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Damp,
    Strike(Patch, Pitch),
    Tune(Pitch),
    Release,
    /// A register and its value, whatever the channel.
    Write(u8, u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub time: Duration,
    /// Decides between events at one time. A stable sort would need as much memory again.
    pub order: u32,
    pub channel: u8,
    pub action: Action,
}

/// After the last event the player goes back to this one, a period later.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    pub first_event: usize,
    pub period: Duration,
    /// Where the loop's first pass begins.
    pub start: Duration,
}

#[derive(Debug)]
pub struct Timeline {
    pub events: Vec<Event>,
    pub channels: u8,
    pub duration: Duration,
    pub repeat: Option<Repeat>,
}

/// The loop is laid out twice and its second pass repeats, so that echoes cross the loop point.
pub fn arrange(score: &Score) -> Timeline {
    let mut arranger = Arranger {
        score,
        events: Vec::new(),
    };
    let mut step = 0;
    for &index in [&score.intro, &score.looped, &score.looped]
        .into_iter()
        .flatten()
    {
        let section = &score.sections[index];
        for voice in &score.voices {
            arranger.add_part(section, voice, step + voice.delay_steps);
        }
        step += section.steps();
    }
    let end = arranger.time(step);
    let duration = arranger.time(step - score.steps_of(&score.looped));
    let start = arranger.time(score.steps_of(&score.intro));
    let mut events = arranger.events;
    events.sort_unstable_by_key(|event| (event.time, event.order));
    let repeat = (end > duration).then(|| {
        events.retain(|event| event.time < end);
        Repeat {
            first_event: events.partition_point(|event| event.time < duration),
            period: end - duration,
            start,
        }
    });
    events.shrink_to_fit();
    Timeline {
        events,
        channels: score.channels_used(),
        duration,
        repeat,
    }
}

struct Arranger<'a> {
    score: &'a Score,
    events: Vec<Event>,
}

impl Arranger<'_> {
    fn time(&self, step: u32) -> Duration {
        Duration::from_secs_f64(f64::from(step) * self.score.seconds_per_step())
    }

    /// Notes take the voice's channels in turn, so that each rings on for as long as it can.
    fn add_part(&mut self, section: &Section, voice: &Voice, first_step: u32) {
        let Some(part) = &section.parts[voice.leader] else {
            return;
        };
        let mut channels = voice.channels.clone().cycle();
        for pass in 0..section.steps() / part.steps {
            for (note, channel) in part.notes.iter().zip(&mut channels) {
                let start = first_step + pass * part.steps + note.start;
                self.add_note(&Note { start, ..*note }, voice, channel);
            }
        }
    }

    fn add_note(&mut self, note: &Note, voice: &Voice, channel: u8) {
        let instrument = &self.score.instruments[note.instrument.unwrap_or(voice.instrument)];
        let patch = instrument.patch.amplified(voice.decibels + note.decibels);
        let pitch = note.pitch.raised(voice.semitones);
        let beat = self.time(note.start);
        let strike = beat + DAMPING;
        let length = self.time(note.start + note.length) - strike;
        let mut add = |time, action| {
            self.events.push(Event {
                time,
                order: self.events.len() as u32,
                channel,
                action,
            })
        };

        add(beat, Action::Damp);
        let bent = instrument.bend.map_or(0.0, |bend| bend.semitones);
        add(strike, Action::Strike(patch, pitch.raised(bent)));
        if let Some(bend) = instrument.bend {
            let span = Duration::from_millis(bend.millis).min(length);
            for step in 1..=BEND_STEPS {
                let left = 1.0 - step as f32 / BEND_STEPS as f32;
                let time = strike + span * step / BEND_STEPS;
                add(time, Action::Tune(pitch.raised(bent * left * left)));
            }
        }
        add(
            strike + length.mul_f64(voice.gate).min(length),
            Action::Release,
        );
    }
}
