//! Screenshots and animations from a key, in any program.

use std::error::Error;
use std::time::Duration;

use super::{Inspection, KeyEvent, now};
use crate::Machine;
#[cfg(feature = "files")]
use crate::host::animation::Animation;
use crate::host::terminal::print_machine_notice;
use crate::pc::Key;

/// How long a window's title tells of a saved file.
const NEWS_TIME: Duration = Duration::from_secs(4);

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Default)]
pub struct Camera {
    /// What the files' names begin with.
    stem: String,
    /// The modifiers that are down, which the machine may not have heard of yet.
    held: Vec<Key>,
    /// Whether the last press of the inspector's key was the camera's.
    has_key: bool,
    /// With the virtual time of its last frame.
    #[cfg(feature = "files")]
    recording: Option<(Animation, Duration)>,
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
        (now() < self.news.1).then_some(&self.news.0)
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

    pub fn follow(&mut self, _: &Machine) {}

    pub fn finish(&mut self) {}
}

#[cfg(feature = "files")]
impl Camera {
    fn shoot(&mut self, is_animation: bool, pc: &Machine) -> Outcome {
        let frame = pc.vga().frame();
        if !is_animation {
            self.save("png", &crate::host::picture::encode_frame(frame)?)?;
        } else if self.recording.is_some() {
            self.finish();
        } else {
            self.recording = Some((Animation::new(frame)?, pc.now()));
            self.tell("recording until Ctrl+F12");
            self.news.1 = Duration::MAX;
        }
        Ok(())
    }

    /// Adds the newest frame to an animation that is being recorded.
    pub fn follow(&mut self, pc: &Machine) {
        /// A recording is kept in memory, and ends by itself at this size.
        const MOST_BYTES: usize = 256 << 20;
        if let Some((animation, last)) = &mut self.recording {
            // A snapshot can move the virtual time either way.
            let after = pc.now().abs_diff(std::mem::replace(last, pc.now()));
            let outcome = animation.add(pc.vga().frame(), after.min(Duration::from_secs(1)));
            if outcome.is_err() || animation.bytes_so_far() > MOST_BYTES {
                self.finish();
            }
        }
    }

    /// Ends and saves an animation that is being recorded.
    pub fn finish(&mut self) {
        if let Some((animation, _)) = self.recording.take() {
            let outcome = animation
                .finish()
                .map_err(Into::into)
                .and_then(|it| self.save("gif", &it));
            outcome.unwrap_or_else(|error| self.tell(error));
        }
    }

    #[cfg(target_arch = "wasm32")]
    fn save(&mut self, extension: &str, bytes: &[u8]) -> Outcome {
        let name = format!("{}.{extension}", self.stem);
        crate::host::page::download(&name, bytes);
        self.tell(format!("saved {name}"));
        Ok(())
    }

    /// In the current folder, or else the home folder, under the first number that is free.
    #[cfg(not(target_arch = "wasm32"))]
    fn save(&mut self, extension: &str, bytes: &[u8]) -> Outcome {
        use std::io::{ErrorKind, Write};
        use std::path::PathBuf;

        let save_in = |folder: PathBuf| {
            let mut number = 0;
            loop {
                number += 1;
                let path = folder.join(format!("{}-{number:03}.{extension}", self.stem));
                match std::fs::File::create_new(&path).and_then(|mut file| file.write_all(bytes)) {
                    Ok(()) => return Ok(path),
                    Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                    Err(cause) => return Err(crate::host::HostError::Write { path, cause }),
                }
            }
        };
        let at_home = |error| {
            std::env::home_dir()
                .and_then(|it| save_in(it).ok())
                .ok_or(error)
        };
        let path = save_in(std::env::current_dir().unwrap_or_default()).or_else(at_home)?;
        self.tell(format!("saved {}", path.display()));
        Ok(())
    }
}
