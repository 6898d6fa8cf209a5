//! A session in a window: the title, the menus, and the screens between and around the levels.
//!
//! Each screen is a method of one `App` that blocks until the player is done with it.

mod cards;
mod controls;
mod ending;
mod episodes;
mod games;
mod help;
mod help_moves;
mod interlude;
mod map;
mod menu;
mod name;
mod options;
mod pause;
mod play;
mod projector;
mod scores;
mod status;
mod story;
mod title;
mod watch;

use std::error::Error;
use std::io::Write;
use std::path::Path;

use vga_modex::host::store::Store;
use vga_modex::{Closed, Machine};

use crate::data::Juncture;
use crate::data::demo::{Cue, MAX_SEED};
use crate::input::{Controls, KeyboardLayout, Shortcuts};
use crate::jukebox::Jukebox;
use crate::profile::{Profile, Settings, run_of};
use crate::recorder::Recorder;
use crate::save::{Playthrough, Restored};
use crate::timer::Timer;
use crate::view::{Display, Look};
use crate::world::{Content, Difficulty, World};

/// What a session plays, and where its results go.
pub struct Session<'a> {
    /// The levels, pictures and rules.
    pub content: &'a Content,
    /// If they are built in, the other episode that is, for the title to offer too.
    pub other_episode: Option<&'a Content>,
    /// Where they came from, unless they are built in.
    pub folder: Option<&'a Path>,
    /// The user's folder.
    pub store: Store,
    /// How long a frame of live play takes.
    pub retraces_per_frame: u32,
    /// Gets the first game, with which the session then ends.
    pub recorder: Option<Recorder>,
    /// Gets a line for each frame of live play.
    pub trace: Option<Box<dyn Write + 'a>>,
}

/// How a session begins.
pub enum Start<'a> {
    /// At the title.
    Title,
    /// With a new game on this level, counted from 0.
    Level(usize, Difficulty),
    /// In the middle of a game.
    Saved(Box<Restored>),
    /// By showing where these cues lead a game. The session ends when they do.
    Demo(Box<Playthrough>, Box<dyn Iterator<Item = Cue> + 'a>),
}

/// Why the screens are being left, all the way out.
enum Exit {
    /// The player has chosen to, or has closed the window.
    Quit,
    /// The recording or the trace cannot be written.
    Failed(Box<dyn Error>),
}

impl From<Closed> for Exit {
    fn from(_: Closed) -> Self {
        Self::Quit
    }
}

struct App<'a> {
    content: &'a Content,
    display: Display,
    timer: Timer,
    controls: Controls,
    jukebox: Jukebox<'a>,
    profile: Profile<'a>,
    other_profile: Option<Profile<'a>>,
    settings: Settings,
    retraces_per_frame: u32,
    recorder: Option<Recorder>,
    trace: Option<Box<dyn Write + 'a>>,
}

/// Runs a session on `pc` until the player quits.
pub fn run(mut pc: Machine, session: Session, start: Start) -> Result<(), Box<dyn Error>> {
    let layout = KeyboardLayout::of(&pc);
    let profile_of = |content| {
        Profile::new(
            session.store.clone(),
            content,
            session.folder,
            layout.clone(),
        )
    };
    let (mut profile, other_profile) = (
        profile_of(session.content),
        session.other_episode.map(profile_of),
    );
    let settings = profile.settings();
    settings.apply(&mut pc);
    pc.monitor_mut().icon = Some(include_bytes!("../../icon.png"));
    let mut app = App {
        content: session.content,
        timer: Timer::install(&mut pc),
        controls: Controls::install(&mut pc),
        display: Display::new(pc),
        jukebox: Jukebox::new(session.content),
        profile,
        other_profile,
        settings,
        retraces_per_frame: session.retraces_per_frame,
        recorder: session.recorder,
        trace: session.trace,
    };
    let ended = app.run(start);
    app.remember_fullscreen();
    app.recorder.map(Recorder::finish).transpose()?;
    match ended {
        Ok(()) | Err(Exit::Quit) => Ok(()),
        Err(Exit::Failed(error)) => Err(error),
    }
}

/// A game that goes on exactly where it is.
fn unchanged(playthrough: Playthrough) -> Restored {
    Restored {
        playthrough,
        restart: None,
    }
}

impl<'a> App<'a> {
    fn run(&mut self, start: Start) -> Result<(), Exit> {
        if let Start::Demo(playthrough, cues) = start {
            return Ok(self.watch_replay(*playthrough, cues)?);
        }
        self.profiles().for_each(Profile::open_games);
        let mut next = match start {
            Start::Level(level, difficulty) => {
                let mut game = self.new_game(level, difficulty);
                game.playthrough.story_junctures = Juncture::before(level).count();
                Some(game)
            }
            Start::Saved(mut saved) => {
                saved.playthrough.run = Some(run_of(&saved.playthrough));
                Some(*saved)
            }
            Start::Title | Start::Demo(..) => None,
        };
        loop {
            let game = match next {
                Some(game) => game,
                None => self.title()?,
            };
            next = self.play(game)?;
            if self.recorder.is_some() && next.is_none() {
                return Ok(());
            }
        }
    }

    /// As in 1994, the clock gives the first random state.
    fn new_game(&mut self, level: usize, difficulty: Difficulty) -> Restored {
        let seed = self.display.machine().bios_ticks() as u16 & MAX_SEED;
        if let Some(recorder) = &mut self.recorder {
            recorder.start(self.content.data(), seed, level, difficulty);
        }
        self.profile.start_game();
        let world = World::with_difficulty(self.content, seed, level, difficulty);
        let mut playthrough = Playthrough::starting_at(world);
        playthrough.run = Some(format!("{:016x}", vga_modex::host::random_seed()));
        unchanged(playthrough)
    }

    /// Makes a change in this session, and the same in the stored settings.
    fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        self.settings.apply(self.display.machine());
        self.profile.change_settings(change);
    }

    /// The player can switch it at any time.
    fn layout(&mut self) -> KeyboardLayout {
        KeyboardLayout::of(self.display.machine())
    }

    fn shortcuts(&mut self) -> Shortcuts {
        let layout = self.layout();
        self.settings.controls.shortcuts(&layout)
    }

    /// How the settings ask for a frame of `retraces` to be shown.
    fn look(&mut self, retraces: u32) -> Look {
        let is_smooth = *self.settings.smooth_motion(self.content.data());
        let layout = self.layout();
        Look {
            pictures_per_frame: if is_smooth { retraces } else { 1 },
            flashing: self.settings.flashing,
            key_names: (self.settings.controls).key_names(&layout, self.controls.last_was_pad()),
        }
    }

    fn effect(&mut self, name: &str) {
        self.jukebox.effect(self.display.machine(), name);
    }

    fn song(&mut self, name: &'a str) {
        self.jukebox.song(self.display.machine(), name);
    }
}
