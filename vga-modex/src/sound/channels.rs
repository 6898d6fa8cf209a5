//! The four sample channels: who holds each, and the voices that play them.

use std::time::Duration;

use super::Sample;
use super::sample::FULL_SCALE;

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

#[derive(Clone, Debug)]
struct Claim {
    sample: Sample,
    priority: u8,
    since: Duration,
}

/// What holds each channel. It depends on the clock alone, not on whether anyone listens.
#[derive(Clone, Debug, Default)]
pub(super) struct Channels([Option<Claim>; Channel::ALL.len()]);

impl Channels {
    fn holder(&self, channel: Channel, now: Duration) -> Option<&Claim> {
        let claim = self.0[channel as usize].as_ref();
        claim.filter(|claim| now - claim.since < claim.sample.duration())
    }

    pub fn priority(&self, channel: Channel, now: Duration) -> Option<u8> {
        self.holder(channel, now).map(|claim| claim.priority)
    }

    pub fn least_needed(&self, now: Duration) -> Channel {
        let need = |&channel: &Channel| self.holder(channel, now).map(|it| (it.priority, it.since));
        Channel::ALL
            .into_iter()
            .min_by_key(need)
            .unwrap_or(Channel::A)
    }

    /// Takes the channel unless a higher priority holds it.
    pub fn claim(
        &mut self,
        channel: Channel,
        sample: &Sample,
        priority: u8,
        now: Duration,
    ) -> bool {
        let accepted = self.priority(channel, now) <= Some(priority);
        if accepted {
            self.0[channel as usize] = Some(Claim {
                sample: sample.clone(),
                priority,
                since: now,
            });
        }
        accepted
    }

    pub fn free(&mut self, channel: Channel) {
        self.0[channel as usize] = None;
    }

    /// What a listener who arrives now hears.
    pub fn voices(&self, now: Duration) -> Voices {
        let voice = |channel| {
            let claim = self.holder(channel, now)?;
            Some(Voice::new(channel, &claim.sample, now - claim.since))
        };
        Voices(Channel::ALL.into_iter().filter_map(voice).collect())
    }
}

#[derive(Clone, Debug)]
struct Voice {
    sample: Sample,
    /// Where it began and where it is, in frames of the sample.
    onset: f64,
    position: f64,
    /// `None` once the voice has lost its channel and is fading.
    channel: Option<Channel>,
    gain: f32,
}

impl Voice {
    fn new(channel: Channel, sample: &Sample, skipped: Duration) -> Self {
        let onset = skipped.as_secs_f64() * f64::from(sample.rate());
        Self {
            sample: sample.clone(),
            onset,
            position: onset,
            channel: Some(channel),
            gain: 1.0,
        }
    }

    /// The next output value, or `None` when the sound is over.
    fn next(&mut self, output_rate: u32) -> Option<f32> {
        let frames = self.sample.frames();
        let rate = f64::from(self.sample.rate());
        let index = self.position as usize;
        let before = f32::from(*frames.get(index)?);
        let after = frames.get(index + 1).copied().map_or(before, f32::from);
        let value = before + (after - before) * self.position.fract() as f32;

        let from_edge = (self.position - self.onset).min(frames.len() as f64 - self.position);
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
        self.0.push(Voice::new(channel, sample, Duration::ZERO));
    }

    pub fn stop(&mut self, channel: Channel) {
        self.0.retain_mut(|voice| {
            let stopped = voice.channel.take_if(|held| *held == channel).is_some();
            // One that has not yet been heard needs no fade.
            !stopped || voice.position > voice.onset
        });
    }

    pub fn next(&mut self, output_rate: u32) -> f32 {
        let mut sum = 0.0;
        self.0
            .retain_mut(|voice| voice.next(output_rate).map(|value| sum += value).is_some());
        sum
    }
}
