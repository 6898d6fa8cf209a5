//! FM songs: text is read into a score, arranged into timed events, and played on the chip.

mod arrange;
mod imf;
mod instrument;
mod part;
mod player;
mod score;

use std::sync::Arc;
use std::time::Duration;

pub(super) use player::Player;

use super::{DecodeError, ParseError};
use arrange::Timeline;

/// Music for the FM chip, in the text format that `docs/sound.md` describes. Clones share the data.
///
/// ```
/// use vga_modex::sound::{Song, Sound};
///
/// let song = Song::parse("
///     tempo 120
///     voice tune flute
///     voice drums kick
///     section verse
///       tune   c5:4 e5:2 g5:2 c6:8 | b5:4 g5:4 d5:8
///       drums  kick:4 hat:4 snare:4 hat:4
///     loop verse
/// ")?;
/// assert_eq!(song.duration().as_secs(), 4);
/// Sound::default().play_song(&song);
/// # Ok::<(), vga_modex::sound::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Song(Source);

#[derive(Clone, Debug)]
enum Source {
    /// Its events take a hundred times the room, so they are laid out only while it plays.
    Score(Arc<score::Score>),
    Events(Arc<Timeline>),
}

impl Song {
    /// Reads a song.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Ok(Self(Source::Score(score::Score::parse(text)?.into())))
    }

    fn timeline(&self) -> Arc<Timeline> {
        match &self.0 {
            Source::Score(score) => arrange::arrange(score).into(),
            Source::Events(timeline) => Arc::clone(timeline),
        }
    }

    /// Reads IMF music, which loops. The file does not say how fast it goes: that is 280 ticks a
    /// second in *Duke Nukem II*, 700 in *Wolfenstein 3D* and `.WLF` files, and 560 in most others.
    ///
    /// # Errors
    /// If it is cut short, has no notes, or is longer than 1 MiB.
    pub fn from_imf(file: &[u8], ticks_a_second: u32) -> Result<Self, DecodeError> {
        imf::read(file, ticks_a_second).map(|timeline| Self(Source::Events(timeline.into())))
    }

    /// The time until the song ends or first goes back to its loop's start.
    pub fn duration(&self) -> Duration {
        self.timeline().duration
    }

    /// The time to which the song goes back, if it loops.
    pub fn loop_start(&self) -> Option<Duration> {
        self.timeline().repeat.map(|repeat| repeat.start)
    }
}
