//! Plays a song by writing the FM chip's registers when its events fall due.

use std::sync::Arc;
use std::time::Duration;

use super::Song;
use super::arrange::{Action, Event, Timeline};
use super::instrument::Patch;
use crate::sound::fm::FmChip;
use crate::sound::fm::register::*;
use crate::sound::syntax::Pitch;

/// A release rate that takes off about 60 dB between a beat and its strike.
const DAMP_RATE: u8 = 12;
/// A release rate that does the same in `FADE`.
const FADE_RATE: u8 = 9;
const FADE: Duration = Duration::from_millis(80);

#[derive(Clone, Debug)]
pub struct Player {
    timeline: Arc<Timeline>,
    next_event: usize,
    /// The time from which the song's events count. Each repeat moves it on.
    origin: Duration,
}

impl Player {
    /// Starts a song, after fading out the one before.
    pub fn start(song: &Song, before: Option<Self>, now: Duration, fm: &mut FmChip) -> Self {
        let wait = before.map_or(Duration::ZERO, |player| {
            player.stop(fm);
            FADE
        });
        fm.write(TEST, WAVE_SELECT_ENABLE);
        fm.write(RHYTHM, DEEP_VIBRATO);
        Self {
            timeline: song.timeline(),
            next_event: 0,
            origin: now + wait,
        }
    }

    pub fn stop(self, fm: &mut FmChip) {
        for channel in 0..self.timeline.channels {
            silence(fm, channel, FADE_RATE);
        }
        if self.timeline.channels > BASS_DRUM_CHANNEL {
            fm.write(RHYTHM, fm.get(RHYTHM) & !DRUM_KEYS);
        }
    }

    pub fn is_playing(&self, now: Duration) -> bool {
        self.timeline.repeat.is_some() || now < self.origin + self.timeline.duration
    }

    /// Takes the next event if it is due by `now`, with its time on the machine's clock.
    pub fn take_due(&mut self, now: Duration) -> Option<Event> {
        let timeline = &self.timeline;
        let event = timeline.events.get(self.next_event)?;
        let time = self.origin + event.time;
        if time > now {
            return None;
        }
        self.next_event += 1;
        if self.next_event == timeline.events.len()
            && let Some(repeat) = timeline.repeat
        {
            self.next_event = repeat.first_event;
            self.origin += repeat.period;
        }
        Some(Event { time, ..*event })
    }
}

impl Event {
    pub fn perform(&self, fm: &mut FmChip) {
        let channel = self.channel;
        match self.action {
            Action::Damp => silence(fm, channel, DAMP_RATE),
            Action::Strike(patch, pitch) => {
                load(fm, channel, &patch);
                tune(fm, channel, pitch, KEY_ON);
            }
            Action::Tune(pitch) => {
                tune(fm, channel, pitch, fm.get(KEY_AND_BLOCK + channel) & KEY_ON);
            }
            Action::Write(register, value) => fm.write(register, value),
            Action::Release => release(fm, channel),
        }
    }
}

fn load(fm: &mut FmChip, channel: u8, patch: &Patch) {
    for (offset, operator) in operators(channel)
        .into_iter()
        .zip([patch.modulator, patch.carrier])
    {
        fm.write(CHARACTER + offset, operator.character);
        fm.write(LEVEL + offset, operator.level);
        fm.write(ATTACK_DECAY + offset, operator.attack_decay);
        fm.write(SUSTAIN_RELEASE + offset, operator.sustain_release);
        fm.write(WAVE + offset, operator.wave);
    }
    fm.write(CONNECTION + channel, patch.connection);
}

/// The lowest block that can hold the frequency gives the finest tuning.
fn tune(fm: &mut FmChip, channel: u8, pitch: Pitch, key: u8) {
    const MAX_NUMBER: u16 = 1023;
    let in_block_0 = pitch.hertz() * (1 << 20) as f32 / oplon::OPL_NATIVE_RATE as f32;
    let number = |block: u8| (in_block_0 / f32::from(1_u8 << block)).round() as u16;
    let block = (0..BLOCK_MASK)
        .find(|&block| number(block) <= MAX_NUMBER)
        .unwrap_or(BLOCK_MASK);
    let [low, high] = number(block).min(MAX_NUMBER).to_le_bytes();
    fm.write(FREQUENCY_LOW + channel, low);
    fm.write(KEY_AND_BLOCK + channel, key | block << BLOCK_SHIFT | high);
}

fn release(fm: &mut FmChip, channel: u8) {
    let register = KEY_AND_BLOCK + channel;
    fm.write(register, fm.get(register) & !KEY_ON);
}

fn silence(fm: &mut FmChip, channel: u8, release_rate: u8) {
    for offset in operators(channel) {
        fm.write(SUSTAIN_RELEASE + offset, release_rate);
    }
    release(fm, channel);
}
