//! The four sample channels: who holds each, and the voices that play them.

use std::time::Duration;

use super::Sample;
use super::mixer::FULL_SCALE;

/// A recording may start or end away from zero, so its ends are rounded off over this long.
const EDGE_SECONDS: f64 = 0.001;
/// A stopped or replaced sound dies away over this long.
const FADE_SECONDS: f32 = 0.008;

/// One of the four sample channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// The first channel.
    A,
    /// The second channel.
    B,
    /// The third channel.
    C,
    /// The fourth channel.
    D,
}

impl Channel {
    /// The channels in order.
    pub const ALL: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];
}

#[derive(Clone, Copy, Debug, Default)]
struct Claim {
    priority: u8,
    until: Duration,
}

/// Which priority holds each channel, and until when. It depends on the clock alone.
#[derive(Clone, Debug, Default)]
pub(super) struct Channels([Claim; Channel::ALL.len()]);

impl Channels {
    pub fn priority(&self, channel: Channel, now: Duration) -> Option<u8> {
        let claim = self.0[channel as usize];
        (now < claim.until).then_some(claim.priority)
    }

    /// Takes the channel unless a higher priority holds it.
    pub fn claim(&mut self, channel: Channel, priority: u8, now: Duration, span: Duration) -> bool {
        let accepted = self.priority(channel, now) <= Some(priority);
        if accepted {
            let until = now.saturating_add(span);
            self.0[channel as usize] = Claim { priority, until };
        }
        accepted
    }

    pub fn free(&mut self, channel: Channel) {
        self.0[channel as usize] = Claim::default();
    }
}

#[derive(Clone, Debug)]
struct Voice {
    sample: Sample,
    /// In frames of the sample.
    position: f64,
    /// `None` once the voice has lost its channel and is fading.
    channel: Option<Channel>,
    gain: f32,
}

impl Voice {
    /// The next output value, or `None` when the sound is over.
    fn next(&mut self, output_rate: u32) -> Option<f32> {
        let frames = self.sample.frames();
        let rate = f64::from(self.sample.rate());
        let index = self.position as usize;
        let before = f32::from(*frames.get(index)?);
        let after = frames.get(index + 1).copied().map_or(before, f32::from);
        let value = before + (after - before) * self.position.fract() as f32;

        let from_edge = self.position.min(frames.len() as f64 - self.position);
        let edge_gain = (from_edge / (rate * EDGE_SECONDS)).min(1.0) as f32;
        self.position += rate / f64::from(output_rate);
        if self.channel.is_none() {
            self.gain -= 1.0 / (FADE_SECONDS * output_rate as f32);
        }
        (self.gain > 0.0).then_some(value / FULL_SCALE * edge_gain * self.gain)
    }
}

/// The samples that can be heard: one for each busy channel, and those fading out.
#[derive(Clone, Debug, Default)]
pub(super) struct Voices(Vec<Voice>);

impl Voices {
    pub fn play(&mut self, channel: Channel, sample: &Sample) {
        self.stop(channel);
        self.0.push(Voice {
            sample: sample.clone(),
            position: 0.0,
            channel: Some(channel),
            gain: 1.0,
        });
    }

    pub fn stop(&mut self, channel: Channel) {
        self.0.retain_mut(|voice| {
            let stopped = voice.channel.take_if(|held| *held == channel).is_some();
            // One that has not yet been heard needs no fade.
            !stopped || voice.position > 0.0
        });
    }

    pub fn next(&mut self, output_rate: u32) -> f32 {
        let mut sum = 0.0;
        self.0
            .retain_mut(|voice| voice.next(output_rate).map(|value| sum += value).is_some());
        sum
    }
}
