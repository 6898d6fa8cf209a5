//! Screenshots and animations from a key, in any program.

use std::error::Error;
use std::time::Duration;

use super::{Inspection, KeyEvent, now};
use crate::Machine;
use crate::host::terminal::print_machine_notice;
use crate::pc::Key;
#[cfg(feature = "files")]
use {
    super::capture_file::CaptureFile,
    crate::host::animation::{self, Animation},
};

/// How long a window's title tells of a saved file.
const NEWS_TIME: Duration = Duration::from_secs(4);

const RECORDING: &str = "recording until Ctrl+F12";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[cfg(feature = "files")]
struct Recording {
    animation: Animation,
    file: CaptureFile,
    length: usize,
    /// The virtual time of its last frame.
    last_frame: Duration,
}

#[derive(Default)]
pub struct Camera {
    /// What the files' names begin with.
    stem: String,
    /// The modifiers that are down, which the machine may not have heard of yet.
    held: Vec<Key>,
    /// Whether the last press of the inspector's key was the camera's.
    has_key: bool,
    #[cfg(feature = "files")]
    recording: Option<Recording>,
    /// What last happened, and until when to say so.
    news: (String, Duration),
}

impl Camera {
    pub fn new(title: &str) -> Self {
        const LONGEST_STEM: usize = 40;
        let words = title.split(|it: char| !it.is_alphanumeric() && it != '\'');
        let words = Vec::from_iter(words.filter(|it| !it.is_empty()));
        let stem = words.join("-").replace('\'', "").to_lowercase();
        let stem = if stem.is_empty() { "screen" } else { &stem };
        Self {
            stem: stem.chars().take(LONGEST_STEM).collect(),
            ..Self::default()
        }
    }

    /// Shift+F12 takes a screenshot, and Ctrl+F12 starts or ends an animation. Says whether the
    /// event was one of those.
    pub fn handle_key(&mut self, event: KeyEvent, pc: &Machine) -> bool {
        use Key::{Ctrl, LeftShift, RightCtrl, RightShift};
        match event {
            KeyEvent::Down(key @ (Ctrl | RightCtrl | LeftShift | RightShift)) => {
                self.held.push(key)
            }
            KeyEvent::Down(Inspection::KEY) => {
                self.has_key = !self.held.is_empty();
                if self.has_key {
                    let is_animation = self.held.contains(&Ctrl) || self.held.contains(&RightCtrl);
                    self.shoot(is_animation, pc)
                        .unwrap_or_else(|error| self.tell(error));
                }
                return self.has_key;
            }
            KeyEvent::Up(Inspection::KEY) => return std::mem::take(&mut self.has_key),
            KeyEvent::Up(key) => self.held.retain(|&held| held != key),
            _ => {}
        }
        false
    }

    fn tell(&mut self, news: impl ToString) {
        self.news = (news.to_string(), now() + NEWS_TIME);
        print_machine_notice(&self.news.0);
    }

    /// What to add to the window's title, if anything.
    #[cfg_attr(
        target_arch = "wasm32",
        expect(dead_code, reason = "a page keeps its title")
    )]
    pub fn news(&self) -> Option<&str> {
        let news = (now() < self.news.1).then_some(self.news.0.as_str());
        news.or(self.is_recording().then_some(RECORDING))
    }
}

#[cfg(not(feature = "files"))]
impl Camera {
    fn shoot(&mut self, _is_animation: bool, _: &Machine) -> Outcome {
        Err(format!(
            "saving {}'s pictures needs vga-modex's `files` feature",
            self.stem
        )
        .into())
    }

    fn is_recording(&self) -> bool {
        false
    }

    pub fn follow(&mut self, _: &Machine) {}

    pub fn finish(&mut self) {}
}

#[cfg(feature = "files")]
impl Camera {
    fn shoot(&mut self, is_animation: bool, pc: &Machine) -> Outcome {
        let frame = pc.vga().frame();
        if !is_animation {
            let bytes = crate::host::picture::encode_frame(frame)?;
            self.close(CaptureFile::create(&self.stem, "png")?, &bytes)?;
        } else if self.is_recording() {
            self.finish();
        } else {
            self.recording = Some(Recording {
                animation: Animation::new(frame)?,
                file: CaptureFile::create(&self.stem, "gif")?,
                length: 0,
                last_frame: pc.now(),
            });
            self.tell(RECORDING);
        }
        Ok(())
    }

    fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Adds the newest frame to an animation that is being recorded.
    pub fn follow(&mut self, pc: &Machine) {
        /// A recording that has been forgotten ends by itself at this size.
        const MOST_BYTES: usize = 256 << 20;
        match self.recording.as_mut().map(|it| it.add(pc)) {
            None | Some(Ok(..MOST_BYTES)) => {}
            Some(Ok(_)) => self.finish(),
            Some(Err(error)) => {
                self.recording = None;
                self.tell(error);
            }
        }
    }

    /// Ends an animation that is being recorded.
    pub fn finish(&mut self) {
        if let Some(Recording {
            animation, file, ..
        }) = self.recording.take()
        {
            let rest = animation.finish().map_err(Into::into);
            let outcome = rest.and_then(|rest| self.close(file, &rest));
            outcome.unwrap_or_else(|error| self.tell(error));
        }
    }

    fn close(&mut self, mut file: CaptureFile, last_bytes: &[u8]) -> Outcome {
        file.append(last_bytes, &[])?;
        self.tell(format!("saved {}", file.close()));
        Ok(())
    }
}

#[cfg(feature = "files")]
impl Recording {
    /// Gives the file's length.
    fn add(&mut self, pc: &Machine) -> Outcome<usize> {
        // A snapshot can move the virtual time either way.
        let after = pc
            .now()
            .abs_diff(std::mem::replace(&mut self.last_frame, pc.now()));
        (self.animation).add(pc.vga().frame(), after.min(Duration::from_secs(1)))?;
        let bytes = self.animation.take_bytes();
        if !bytes.is_empty() {
            self.file.append(&bytes, animation::ENDING)?;
        }
        self.length += bytes.len();
        Ok(self.length)
    }
}
