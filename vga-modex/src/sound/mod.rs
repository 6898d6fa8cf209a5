//! The PC speaker, an OPL2 FM chip, the Sound Blaster's output and four sample channels, mixed on
//! the virtual clock.
//!
//! A program reaches the first three through their ports, as under DOS, and the rest through the
//! machine's [`Sound`].

pub(crate) mod adpcm;
mod channels;
mod effects;
mod fm;
mod mixer;
mod sample;
mod sample_file;
mod song;
mod speaker;
mod steps;
mod syntax;

use std::time::Duration;

pub use channels::Channel;
pub use effects::{Effect, Effects};
pub use sample::Sample;
pub use sample_file::DecodeError;
pub use song::Song;
pub use speaker::Speaker;
pub use syntax::{MAX_TEXT_BYTES, ParseError};

use channels::Channels;
use fm::FmChip;
use mixer::{Mixer, Volumes};
use song::Player;

/// Every sound device of the machine, and the mixer behind them.
///
/// What a program can observe does not depend on whether anyone listens. Samples are computed only
/// while an [output rate](Self::set_output_rate) is set.
///
/// ```
/// use std::time::Duration;
/// use vga_modex::sound::{Sound, Speaker};
///
/// let mut sound = Sound::default();
/// sound.set_output_rate(Some(48_000));
/// sound.set_speaker(Speaker::Square { divisor: 2712 }); // 440 Hz
/// sound.advance_to(Duration::from_millis(500));
/// assert_eq!(sound.take_samples().len(), 24_000);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sound {
    now: Duration,
    speaker: Speaker,
    /// When the pulse that holds the speaker low ends.
    pulse_end: Option<Duration>,
    fm: FmChip,
    channels: Channels,
    player: Option<Player>,
    volumes: Volumes,
    mixer: Option<Mixer>,
    has_played: bool,
}

/// The machine's side: time, ports and output.
impl Sound {
    /// Lets virtual time pass. A time that has already passed changes nothing.
    pub fn advance_to(&mut self, now: Duration) {
        while let Some(event) = self.player.as_mut().and_then(|player| player.take_due(now)) {
            self.mix_until(event.time);
            event.perform(&mut self.fm);
        }
        self.mix_until(now);
    }

    fn mix_until(&mut self, time: Duration) {
        if let Some(end) = self.pulse_end.take_if(|end| *end <= time) {
            self.mix_until(end);
            self.drive_speaker(Speaker::High);
        }
        self.now = self.now.max(time);
        if let Some(mixer) = &mut self.mixer {
            mixer.mix_until(self.now, &mut self.fm, self.volumes);
        }
    }

    /// Changes the signal that drives the PC speaker.
    pub fn set_speaker(&mut self, speaker: Speaker) {
        self.pulse_end = None;
        self.drive_speaker(speaker);
    }

    /// Holds the speaker low until `end`, and high from then on.
    pub(crate) fn pulse_speaker(&mut self, end: Duration) {
        self.pulse_end = Some(end);
        self.drive_speaker(Speaker::Low);
    }

    fn drive_speaker(&mut self, speaker: Speaker) {
        self.speaker = speaker;
        self.has_played |= speaker != Speaker::Low;
        if let Some(mixer) = &mut self.mixer {
            mixer.set_speaker(self.now, speaker);
        }
    }

    /// Sets the Sound Blaster's output, from -1 to 1. `rate` is that of its samples, if known.
    pub(crate) fn set_dac(&mut self, level: f32, rate: Option<f32>) {
        self.has_played |= level != 0.0;
        if let Some(mixer) = &mut self.mixer {
            mixer.set_dac(self.now, level, rate);
        }
    }

    /// Sets the gains of the Sound Blaster's mixer, from 0 to 1.
    pub(crate) fn set_card_gains(&mut self, voice: f32, fm: f32) {
        (self.volumes.card_voice, self.volumes.card_fm) = (voice, fm);
    }

    /// A write to port 388h: selects an FM register.
    pub fn write_fm_address(&mut self, register: u8) {
        self.fm.select(register);
    }

    /// A write to port 389h: sets the selected FM register.
    pub fn write_fm_data(&mut self, value: u8) {
        self.fm.write_selected(self.now, value);
    }

    /// A read of port 388h: the flags of the FM chip's two timers.
    pub fn fm_status(&self) -> u8 {
        self.fm.status(self.now)
    }

    /// Whether the program has ever driven the speaker, struck an FM note, or started a sample or
    /// a song. A host that cannot play them can then say so.
    pub fn has_played(&self) -> bool {
        self.has_played || self.fm.has_played()
    }

    /// Starts computing samples at this many a second, or stops. Samples not yet taken are dropped.
    pub fn set_output_rate(&mut self, rate: Option<u32>) {
        let rate = rate.filter(|&rate| rate > 0);
        if rate != self.mixer.as_ref().map(Mixer::rate) {
            self.fm.discard_synthesiser();
            self.mixer = rate.map(|rate| {
                Mixer::new(rate, self.now, self.volumes, self.channels.voices(self.now))
            });
            self.drive_speaker(self.speaker);
        }
    }

    /// Takes over the output rate and the untaken samples, which are the listener's.
    pub(crate) fn keep_output_of(&mut self, other: Self) {
        self.set_output_rate(other.mixer.as_ref().map(Mixer::rate));
        if let (Some(mixer), Some(other)) = (&mut self.mixer, other.mixer) {
            mixer.output = other.output;
        }
    }

    /// Makes a clone of `original` sound just as that would have. The original must not play on.
    pub(crate) fn take_over_from(&mut self, original: &Self) {
        self.fm.take_synthesiser_of(&original.fm);
    }

    /// A copy that is only for asking questions of.
    pub(crate) fn without_output(&self) -> Self {
        Self {
            mixer: None,
            ..self.clone()
        }
    }

    /// Whether every method with `&self` gives the same answer for both.
    pub(crate) fn answers_like(&self, other: &Self) -> bool {
        let answers = |sound: &Self| {
            let samples = Channel::ALL.map(|channel| sound.is_sample_playing(channel));
            let has_played = sound.has_played();
            (
                samples,
                sound.is_song_playing(),
                sound.fm_status(),
                has_played,
            )
        };
        answers(self) == answers(other)
    }

    /// The mono samples computed since the last call; at most the latest ten seconds of them.
    pub fn take_samples(&mut self) -> Vec<i16> {
        self.mixer.as_mut().map(Mixer::take).unwrap_or_default()
    }
}

/// The program's side: samples, songs and volumes.
impl Sound {
    /// Plays a sample in place of whatever is on the channel, unless that has a higher priority.
    ///
    /// Returns whether the sample was accepted.
    pub fn play_sample(&mut self, channel: Channel, sample: &Sample, priority: u8) -> bool {
        let accepted = self.channels.claim(channel, sample, priority, self.now);
        self.has_played = true;
        if accepted && let Some(mixer) = &mut self.mixer {
            mixer.voices.play(channel, sample);
        }
        accepted
    }

    /// Plays a sample on a free channel, or else in place of the one of lowest priority that began
    /// first. It has priority 0. Returns its channel, unless all four have a higher one.
    pub fn play(&mut self, sample: &Sample) -> Option<Channel> {
        let channel = self.channels.least_needed(self.now);
        self.play_sample(channel, sample, 0).then_some(channel)
    }

    /// Plays an effect on its own channel at its own priority. Returns whether it was accepted.
    pub fn play_effect(&mut self, effect: &Effect) -> bool {
        self.play_sample(effect.channel, &effect.sample, effect.priority)
    }

    /// Silences a channel, whatever the priority of its sample.
    pub fn stop_sample(&mut self, channel: Channel) {
        self.channels.free(channel);
        if let Some(mixer) = &mut self.mixer {
            mixer.voices.stop(channel);
        }
    }

    /// Whether a sample is playing on the channel.
    pub fn is_sample_playing(&self, channel: Channel) -> bool {
        self.channels.priority(channel, self.now).is_some()
    }

    /// Plays a song from its start, after fading out the one before.
    ///
    /// It takes the FM chip's channels from the first upwards, as many as its voices need.
    pub fn play_song(&mut self, song: &Song) {
        self.has_played = true;
        let before = self.player.take();
        self.player = Some(Player::start(song, before, self.now, &mut self.fm));
    }

    /// Fades the song out.
    pub fn stop_song(&mut self) {
        if let Some(player) = self.player.take() {
            player.stop(&mut self.fm);
        }
    }

    /// Whether a song has been started and has neither ended nor been stopped.
    pub fn is_song_playing(&self) -> bool {
        self.player
            .as_ref()
            .is_some_and(|player| player.is_playing(self.now))
    }

    /// Sets the loudness of the FM chip, from 0 to the initial 100.
    pub fn set_music_volume(&mut self, percent: u8) {
        self.volumes.music = mixer::gain_of_percent(percent);
    }

    /// Sets the loudness of samples and the speaker, from 0 to the initial 100.
    pub fn set_effect_volume(&mut self, percent: u8) {
        self.volumes.effects = mixer::gain_of_percent(percent);
    }
}
