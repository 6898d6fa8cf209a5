//! Playing the machine's sound on the default sound card.
//!
//! The game only ever pushes to a queue. A thread of ours opens the card and keeps it open, and the
//! card's own thread drains the queue through a [`Playback`].

mod keeper;
mod playback;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, FromSample, SampleFormat, SizedSample, StreamConfig};
use rtrb::{Producer, RingBuffer};

use keeper::{Signal, Waits};
use playback::Playback;

/// The rate of the queue. It is fixed so that the game need not wait to learn the card's.
const SAMPLE_RATE: u32 = 48_000;
const QUEUE_SAMPLES: usize = SAMPLE_RATE as usize;
/// A sound server can be slow to answer; the first picture waits only this long for it.
const OPEN_TIMEOUT: Duration = Duration::from_millis(15);
/// A system takes a moment to choose its next default card, and none tells of a first one.
const WAITS: Waits = Waits {
    after_loss: Duration::from_millis(100),
    after_failure: Duration::from_secs(2),
};
/// Defaults range from one frame to several seconds, and PipeWire wants a power of two.
const PREFERRED_BUFFER: BufferSize = BufferSize::Fixed(512);
/// Further channels are surround speakers, which stay silent.
const FRONT_CHANNELS: usize = 2;

/// The sound card could not be opened. The message is a complete notice for the player.
#[derive(Debug, thiserror::Error)]
#[error("playing without sound: {0}")]
pub struct AudioError(String);

impl From<cpal::Error> for AudioError {
    fn from(error: cpal::Error) -> Self {
        Self(match error.kind() {
            cpal::ErrorKind::DeviceNotAvailable => NO_CARD.into(),
            _ => error.to_string().replace('\n', " "),
        })
    }
}

const NO_CARD: &str = "no sound card is available";

/// The default sound card, open until this is dropped. It is for a [`Host`](crate::pc::Host) of
/// your own; a window plays through it already.
///
/// When the card is unplugged or another becomes the default, the sound moves to that one.
pub struct Audio {
    queue: Producer<i16>,
    has_card: Arc<AtomicBool>,
    signals: mpsc::Sender<Signal>,
}

impl Audio {
    /// Opens the card. If that is slow it goes on in the background, and a late failure is printed.
    pub fn open() -> Result<Self, AudioError> {
        let (audio, failure) = Self::open_or_await();
        failure.map_or(Ok(audio), Err)
    }

    /// As [`open`](Self::open), but after a failure it goes on looking for a card.
    pub(super) fn open_or_await() -> (Self, Option<AudioError>) {
        let (queue, drain) = RingBuffer::new(QUEUE_SAMPLES);
        let (report, failure) = mpsc::sync_channel(0);
        let (signals, signalled) = mpsc::channel();
        let audio = Self {
            queue,
            has_card: Arc::new(AtomicBool::new(true)),
            signals: signals.clone(),
        };
        let has_card = Arc::clone(&audio.has_card);
        let spawned = thread::Builder::new().name("audio".into()).spawn(move || {
            // It outlives each stream. Only one is open at a time, so the lock is never contended.
            let playback = Arc::new(Mutex::new(Playback::new(drain, SAMPLE_RATE, SAMPLE_RATE)));
            let open = || {
                let stream = start(&playback, &signals);
                has_card.store(stream.is_ok(), Ordering::Relaxed);
                stream
            };
            let first = open().map_err(|error| {
                if let Err(mpsc::SendError(late)) = report.send(error) {
                    super::print_notice(late);
                }
            });
            drop(report);
            keeper::keep(first.ok(), || open().ok(), &signalled, WAITS);
        });
        let failure = match spawned {
            Ok(_) => failure.recv_timeout(OPEN_TIMEOUT).ok(),
            Err(error) => Some(AudioError(error.to_string())),
        };
        (audio, failure)
    }

    /// Whether anything takes the samples. It is true too while a card is being opened.
    pub fn has_card(&self) -> bool {
        self.has_card.load(Ordering::Relaxed)
    }

    /// The rate at which [`queue`](Self::queue) expects samples.
    pub fn sample_rate(&self) -> u32 {
        SAMPLE_RATE
    }

    /// Queues mono samples without blocking. They are dropped if the card has stopped taking any.
    pub fn queue(&mut self, samples: &[i16]) {
        let _ = self.queue.push_partial_slice(samples);
    }
}

impl Drop for Audio {
    fn drop(&mut self) {
        let _ = self.signals.send(Signal::Stop);
    }
}

fn start(
    playback: &Arc<Mutex<Playback>>,
    signals: &mpsc::Sender<Signal>,
) -> Result<cpal::Stream, AudioError> {
    // ALSA prints eight lines for a missing card unless its messages have somewhere to go.
    #[cfg(target_os = "linux")]
    let _messages = alsa::Output::local_error_handler();
    let device = cpal::default_host().default_output_device();
    let device = device.ok_or_else(|| AudioError(NO_CARD.into()))?;
    let native = device.default_output_config()?;
    let build = match native.sample_format() {
        SampleFormat::I8 => build::<i8>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::I64 => build::<i64>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::U24 => build::<cpal::U24>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::U64 => build::<u64>,
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        other => return Err(AudioError(format!("the card wants {other} samples"))),
    };
    if let Ok(mut playback) = playback.lock() {
        playback.change_card(native.sample_rate());
    }
    let attempt = |buffer_size| {
        let config = StreamConfig {
            buffer_size,
            ..native.config()
        };
        build(&device, config, playback.clone(), signals)
    };
    let stream = attempt(PREFERRED_BUFFER).or_else(|_| attempt(BufferSize::Default))?;
    stream.play()?;
    Ok(stream)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    playback: Arc<Mutex<Playback>>,
    signals: &mpsc::Sender<Signal>,
) -> Result<cpal::Stream, cpal::Error> {
    let channels = usize::from(config.channels);
    let mut throttle = Throttle::new(config.sample_rate);
    let fill = move |buffer: &mut [T], _: &cpal::OutputCallbackInfo| {
        let frames = buffer.len() / channels;
        throttle.apply(frames);
        buffer.fill(T::EQUILIBRIUM);
        if let Ok(mut playback) = playback.lock() {
            for (frame, value) in buffer.chunks_mut(channels).zip(playback.play(frames)) {
                frame[..channels.min(FRONT_CHANNELS)].fill(T::from_sample(value));
            }
        }
    };
    device.build_output_stream(config, fill, keeper::watch(signals), None)
}

/// Holds a device that has no clock to real time.
///
/// ALSA's `null` and `file` devices take samples as fast as they come, which would occupy a core,
/// fill a disk and tear the sound to pieces.
struct Throttle {
    rate: u32,
    since: Instant,
    played: Duration,
    is_active: bool,
}

impl Throttle {
    /// No card with a clock gets this far ahead of double speed, even while filling its buffers.
    const HEAD_START: Duration = Duration::from_secs(2);

    fn new(rate: u32) -> Self {
        Self {
            rate,
            since: Instant::now(),
            played: Duration::ZERO,
            is_active: false,
        }
    }

    fn apply(&mut self, frames: usize) {
        let elapsed = self.since.elapsed();
        if self.is_active {
            thread::sleep(self.played.saturating_sub(elapsed));
        } else if self.played > elapsed * 2 + Self::HEAD_START {
            self.is_active = true;
            self.played = elapsed;
        }
        self.played += Duration::from_secs(frames as u64) / self.rate;
    }
}
