//! Writing down a live game, so that it replays to the same states.

use std::fs;
use std::path::{Path, PathBuf};

use vga_modex::host::store::replace_file;

use crate::data::demo::Demo;
use crate::data::{DataSet, Difficulty, Problem};
use crate::save::Playthrough;
use crate::world::Input;

/// The file is brought up to date every second or so, in case the program is killed.
const FRAMES_BETWEEN_WRITES: u64 = 35;

/// A demo in the making.
pub struct Recorder {
    path: PathBuf,
    /// Whether this recorder made the file.
    is_new_file: bool,
    /// None until a game starts: a file that it is to replace lasts until then.
    demo: Option<Demo>,
    /// The quick save, and the demo that leads to it.
    quick_save: Option<(Playthrough, Demo)>,
}

impl Recorder {
    /// Makes sure, before anything is played, that `path` can be written.
    pub fn new(path: &Path) -> Result<Self, Problem> {
        let recorder = Self {
            path: path.to_owned(),
            is_new_file: path.symlink_metadata().is_err(),
            demo: None,
            quick_save: None,
        };
        if !path.is_file() {
            recorder.write(&Demo::new(0, 0))?;
        }
        Ok(recorder)
    }

    pub(crate) fn start(
        &mut self,
        data: &DataSet,
        seed: u16,
        level: usize,
        difficulty: Difficulty,
    ) {
        self.demo
            .insert(Demo::recording(data, seed, level))
            .difficulty = difficulty;
    }

    /// Adds the frame that has led to `playthrough`.
    pub(crate) fn push(
        &mut self,
        data: &DataSet,
        input: Input,
        playthrough: &Playthrough,
    ) -> Result<(), Problem> {
        if let Some(demo) = &mut self.demo {
            demo.push(input);
            demo.enter_level(data, playthrough.world.level());
        }
        if playthrough.frames.is_multiple_of(FRAMES_BETWEEN_WRITES) {
            self.flush()?;
        }
        Ok(())
    }

    /// Adds the choice of a level on the map.
    pub(crate) fn push_enter(&mut self, data: &DataSet, level: usize) {
        if let Some(demo) = &mut self.demo {
            demo.push_enter(level);
            demo.enter_level(data, level);
        }
    }

    pub(crate) fn note_quick_save(&mut self, playthrough: &Playthrough) {
        self.quick_save = self.demo.clone().map(|demo| (playthrough.clone(), demo));
    }

    /// Takes back the frames since the quick save, and returns the game as it was there.
    /// A save from before the recording is no use: no demo leads to it.
    pub(crate) fn rewind(&mut self) -> Option<Playthrough> {
        let (playthrough, demo) = self.quick_save.clone()?;
        self.demo = Some(demo);
        Some(playthrough)
    }

    /// Writes the last frames. If no game was started, it leaves no file in the way of the next try.
    pub fn finish(self) -> Result<(), Problem> {
        if self.demo.is_none() && self.is_new_file {
            return fs::remove_file(&self.path).map_err(|it| Problem::new(self.path.display(), it));
        }
        self.flush()
    }

    fn flush(&self) -> Result<(), Problem> {
        self.demo.iter().try_for_each(|demo| self.write(demo))
    }

    fn write(&self, demo: &Demo) -> Result<(), Problem> {
        replace_file(&self.path, demo.to_string().as_bytes())
            .map_err(|error| Problem::new(self.path.display(), error))
    }
}
