//! Creative's VOC files and Windows' WAV files, as samples.

use super::Sample;
use super::adpcm::{self, Decoder};

const VOC_SIGNATURE: &[u8] = b"Creative Voice File\x1a";
/// Half an hour at 22 kHz. Repeats and silences let a small file ask for any length.
const MAX_FRAMES: usize = 40_000_000;

/// Why a file gives no sound.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DecodeError(pub(super) String);

fn refuse<T>(cause: impl Into<String>) -> Result<T, DecodeError> {
    Err(DecodeError(cause.into()))
}

impl Sample {
    /// Reads a VOC or WAV file, by its contents. Its channels are mixed into one.
    ///
    /// # Errors
    /// If it is neither, is damaged, is compressed in any way but a Sound Blaster's, or has more than
    /// 40 million frames.
    pub fn decode(file: &[u8]) -> Result<Self, DecodeError> {
        let mut track = Track::default();
        if file.starts_with(VOC_SIGNATURE) {
            read_voc(file, &mut track)?;
            if let Some(rate) = track.early_silence_rate {
                track.rate.get_or_insert(rate);
                track.frames.clear();
                read_voc(file, &mut track)?;
            }
        } else if file.starts_with(b"RIFF") {
            read_wav(file, &mut track)?;
        } else {
            return refuse("not a VOC or WAV sound");
        }
        let Track { rate, frames, .. } = track;
        Ok(Self::deferred(rate.unwrap_or(1), frames.len(), || frames))
    }
}

#[derive(Default)]
struct Track {
    /// That of the first piece. Later ones are stretched to it.
    rate: Option<u32>,
    frames: Vec<i16>,
    /// A silence must not set the rate, so one that comes first is left for a second reading.
    early_silence_rate: Option<u32>,
}

impl Track {
    fn make_room(&self, frames: u64) -> Result<usize, DecodeError> {
        match usize::try_from(frames) {
            Ok(frames) if frames <= MAX_FRAMES - self.frames.len() => Ok(frames),
            _ => refuse(format!(
                "the sound is longer than the limit of {MAX_FRAMES} frames"
            )),
        }
    }

    fn add(&mut self, rate: u32, channels: usize, samples: &[i16]) -> Result<(), DecodeError> {
        if rate == 0 || channels == 0 {
            return refuse("the sound has a rate of 0, or no channels");
        }
        let (own_rate, rate) = (u64::from(*self.rate.get_or_insert(rate)), u64::from(rate));
        let length = self.make_room((samples.len() / channels) as u64 * own_rate / rate)?;
        self.frames.extend((0..length as u64).map(|at| {
            let frame = &samples[(at * rate / own_rate) as usize * channels..][..channels];
            (frame.iter().map(|&it| i64::from(it)).sum::<i64>() / channels as i64) as i16
        }));
        Ok(())
    }
}

/// A WAV file's codings, and the fields of its format chunk.
#[cfg(feature = "formats")]
mod wav {
    pub const PCM: u16 = 1;
    pub const FLOAT: u16 = 3;
    pub const EXTENSIBLE: u16 = 0xFFFE;
    pub const FRAME_BYTES_AT: usize = 12;
    pub const STORED_BITS: std::ops::Range<usize> = 14..16;
    pub const VALID_BITS: std::ops::Range<usize> = 18..20;
}

#[cfg(feature = "formats")]
fn read_wav(file: &[u8], track: &mut Track) -> Result<(), DecodeError> {
    let (file, coding) = tidied_wav(file)
        .ok_or_else(|| DecodeError("a damaged WAV file (it lacks a format or a sound)".into()))?;
    let failed = |error| {
        let is_plain = matches!(coding, wav::PCM | wav::FLOAT | wav::EXTENSIBLE);
        DecodeError(if is_plain && !matches!(error, hound::Error::Unsupported) {
            format!("a damaged WAV file ({error})")
        } else {
            "the WAV file's coding is not supported; save it as 16-bit PCM".into()
        })
    };
    let mut reader = hound::WavReader::new(&file[..]).map_err(failed)?;
    let format = reader.spec();
    let samples: Result<Vec<i16>, _> = match format.sample_format {
        hound::SampleFormat::Float => {
            let narrow = |level: f32| (level * super::sample::FULL_SCALE) as i16;
            reader.samples().map(|it| it.map(narrow)).collect()
        }
        hound::SampleFormat::Int => {
            let narrow = |level: i32| (i64::from(level) << 16 >> format.bits_per_sample) as i16;
            reader.samples().map(|it| it.map(narrow)).collect()
        }
    };
    track.add(
        format.sample_rate,
        format.channels.into(),
        &samples.map_err(failed)?,
    )
}

/// Only the format and the whole frames that are there, with the coding. `hound` loses its place
/// after a chunk of odd length, and recorders often left the lengths wrong.
#[cfg(feature = "formats")]
fn tidied_wav(file: &[u8]) -> Option<(Vec<u8>, u16)> {
    let chunk = |name| crate::chunks::find(file.get(12..)?, name, u32::from_le_bytes);
    let (mut format, mut data) = (chunk(b"fmt ")?.to_vec(), chunk(b"data")?);
    let data_start = data.as_ptr().addr() - file.as_ptr().addr();
    let stated_length = u32::from_le_bytes(*file[4..].first_chunk()?) as usize;
    // An unfinished recording still has the header of an empty one.
    if data.is_empty() && stated_length <= data_start - 8 {
        data = &file[data_start..];
    }
    let coding = u16::from_le_bytes(*format.first_chunk()?);
    // The valid bits are the high ones, and `hound` would take the low ones.
    if coding == wav::EXTENSIBLE && format.len() >= wav::VALID_BITS.end {
        format.copy_within(wav::STORED_BITS, wav::VALID_BITS.start);
    }
    let frame_bytes = u16::from_le_bytes(*format.get(wav::FRAME_BYTES_AT..)?.first_chunk()?);
    let data = &data[..data.len() - data.len().checked_rem(frame_bytes.into())?];
    let length = |bytes: &[u8]| (bytes.len() as u32).to_le_bytes();
    let parts = [
        &file[..12],
        b"fmt ",
        &length(&format),
        &format,
        b"data",
        &length(data),
        data,
    ];
    Some((parts.concat(), coding))
}

#[cfg(not(feature = "formats"))]
fn read_wav(_: &[u8], _: &mut Track) -> Result<(), DecodeError> {
    refuse("reading WAV needs vga-modex's `formats` feature")
}

/// The kinds of a VOC file's blocks.
mod block {
    pub const END: u8 = 0;
    pub const SOUND: u8 = 1;
    pub const MORE_SOUND: u8 = 2;
    pub const SILENCE: u8 = 3;
    pub const REPEAT: u8 = 6;
    pub const END_OF_REPEAT: u8 = 7;
    /// The Sound Blaster Pro's format, for the next block of sound.
    pub const STEREO_FORMAT: u8 = 8;
    pub const SOUND_16: u8 = 9;
}

#[derive(Clone, Copy)]
struct Format {
    rate: u32,
    channels: u8,
    coding: u16,
}

fn read_voc(file: &[u8], track: &mut Track) -> Result<(), DecodeError> {
    let cut_short = || DecodeError("the VOC file is cut short".into());
    let word = |low: u8, high: u8| u16::from_le_bytes([low, high]);
    let rate_of = |time_constant: u8| 1_000_000 / (256 - u32::from(time_constant));
    let &[low, high] = file[VOC_SIGNATURE.len()..]
        .first_chunk()
        .ok_or_else(cut_short)?;
    let mut rest = file.get(word(low, high).into()..).ok_or_else(cut_short)?;
    let (mut format, mut announced, mut repeat) = (None, None, None);
    let mut decoder = Decoder::default();
    while let Some(&kind) = rest.split_off_first().filter(|&&kind| kind != block::END) {
        let length = rest.split_off(..3).ok_or_else(cut_short)?;
        let length = u32::from_le_bytes([length[0], length[1], length[2], 0]);
        let contents = rest.split_off(..length as usize).ok_or_else(cut_short)?;
        let (new_format, bytes) = match (kind, contents) {
            (block::SOUND, &[constant, coding, ref bytes @ ..]) => {
                let (rate, coding) = (rate_of(constant), coding.into());
                (
                    announced.take().or(Some(Format {
                        rate,
                        channels: 1,
                        coding,
                    })),
                    bytes,
                )
            }
            (
                block::SOUND_16,
                &[
                    a,
                    b,
                    c,
                    d,
                    _,
                    channels,
                    low,
                    high,
                    _,
                    _,
                    _,
                    _,
                    ref bytes @ ..,
                ],
            ) => {
                let (rate, coding) = (u32::from_le_bytes([a, b, c, d]), word(low, high));
                (
                    Some(Format {
                        rate,
                        channels,
                        coding,
                    }),
                    bytes,
                )
            }
            (block::MORE_SOUND, bytes) => (None, bytes),
            (block::STEREO_FORMAT, &[low, high, coding, is_stereo]) => {
                let channels = 1 + u8::from(is_stereo != 0);
                let rate =
                    256_000_000 / (0x1_0000 - u32::from(word(low, high))) / u32::from(channels);
                announced = Some(Format {
                    rate,
                    channels,
                    coding: coding.into(),
                });
                continue;
            }
            (block::SILENCE, &[_, _, constant]) if track.rate.is_none() => {
                track.early_silence_rate = Some(rate_of(constant));
                continue;
            }
            (block::SILENCE, &[low, high, constant]) => {
                track.add(
                    rate_of(constant),
                    1,
                    &vec![0; usize::from(word(low, high)) + 1],
                )?;
                continue;
            }
            (block::REPEAT, &[low, high]) => {
                // A sound that repeats for ever plays once.
                repeat = Some((track.frames.len(), word(low, high))).filter(|it| it.1 != u16::MAX);
                continue;
            }
            (block::END_OF_REPEAT, _) if let Some((start, times)) = repeat.take() => {
                let part = start..track.frames.len();
                if track.make_room(part.len() as u64 * u64::from(times))? > 0 {
                    (0..times).for_each(|_| track.frames.extend_from_within(part.clone()));
                }
                continue;
            }
            (block::SOUND | block::SOUND_16, _) => return Err(cut_short()),
            _ => continue,
        };
        format = new_format.or(format);
        let Some(Format {
            rate,
            channels,
            coding,
        }) = format
        else {
            return refuse("a damaged VOC file (it goes on with a sound that has not begun)");
        };
        let samples = voc_samples(bytes, coding, new_format.is_some(), &mut decoder)?;
        track.add(rate, channels.into(), &samples)?;
    }
    Ok(())
}

/// ADPCM begins with one plain sample.
fn voc_samples(
    mut bytes: &[u8],
    coding: u16,
    is_start: bool,
    decoder: &mut Decoder,
) -> Result<Vec<i16>, DecodeError> {
    let widths = match coding {
        0 => return Ok(bytes.iter().copied().map(super::sample::widen).collect()),
        1 => adpcm::FOUR_BIT,
        2 => adpcm::THREE_BIT,
        3 => adpcm::TWO_BIT,
        4 => {
            return Ok(bytes
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(i16::from_le_bytes)
                .collect());
        }
        _ => {
            return refuse(format!(
                "the VOC file's coding {coding} is not supported; save it as PCM"
            ));
        }
    };
    let mut samples = Vec::new();
    if is_start && let Some(&reference) = bytes.split_off_first() {
        samples.push(decoder.restart(reference));
    }
    for &byte in bytes {
        samples.push(decoder.unpack(byte, widths));
        samples.extend(std::iter::from_fn(|| decoder.next()));
    }
    Ok(samples.into_iter().map(super::sample::widen).collect())
}
