//! What the player keeps between runs: settings, and each data set's games and high scores.

mod games;
mod import;
mod latest;
mod set_folder;
mod settings;

use std::collections::HashSet;
use std::path::Path;

use vga_modex::host::scores::HighScores;
use vga_modex::host::store::{Slot, Store, StoreError, Stored};

pub use self::games::{SaveId, SaveKind, SavedGame, Summary};
pub use self::settings::{FULL_VOLUME, Settings};
use crate::data::{BuiltIn, Identity, SetId};
use crate::input::KeyboardLayout;
use crate::save::Playthrough;
use crate::world::Content;

/// How many rows the high-score table has.
pub const PLACES: usize = 8;
pub type Scores = HighScores<PLACES>;

/// The run that a game belongs to. A save that records none is known by the point that it had
/// reached, so that it is the same run each time that it is loaded.
pub fn run_of(playthrough: &Playthrough) -> String {
    let Playthrough {
        run, frames, world, ..
    } = playthrough;
    let by_point = || format!("{frames}-{}-{}", world.level() + 1, world.score());
    run.clone().unwrap_or_else(by_point)
}

/// Gives a game its row in `scores` if it has earned one or beaten its own, and returns that row.
pub fn enter_score(
    scores: &mut Scores,
    playthrough: &Playthrough,
    name: &str,
    content: &Content,
) -> Option<usize> {
    let world = &playthrough.world;
    let place = scores.insert_run(&run_of(playthrough), name, world.score())?;
    if content.has_difficulties() {
        scores.set_label(place, world.difficulty().name());
    }
    Some(place)
}

/// The player's files. One that fails is reported, and the game goes on without it.
#[derive(Clone)]
pub struct Profile<'a> {
    content: &'a Content,
    /// The user folder.
    store: Store,
    /// The folder in it for this data set, and the id that it is named after.
    set_store: Store,
    folder_id: SetId,
    /// Of the data set's path, unless it is built in.
    path_checksum: Option<String>,
    /// The set's identity, if saves in its folder may record one that it had before an edit.
    edited_identity: Option<Identity>,
    /// The number of the game being played, once it has saved something.
    current_game: Option<u32>,
    /// The one in use at the start, by which settings of version 1 are read.
    layout: KeyboardLayout,
    reported: HashSet<String>,
    warning: Option<String>,
}

impl<'a> Profile<'a> {
    /// `folder` is where the data set came from, unless it is built in. Nothing is read yet.
    pub fn new(
        store: Store,
        content: &'a Content,
        folder: Option<&Path>,
        layout: KeyboardLayout,
    ) -> Self {
        let folder_id = content.data().identity().id;
        Self {
            content,
            set_store: set_folder::store_of(&store, &folder_id),
            store,
            folder_id,
            path_checksum: folder.map(set_folder::path_checksum),
            edited_identity: None,
            current_game: None,
            layout,
            reported: HashSet::new(),
            warning: None,
        }
    }

    /// The data set that its games and scores belong to.
    pub fn content(&self) -> &'a Content {
        self.content
    }

    /// Gathers the data set's games and scores, wherever they were last kept.
    pub fn open_games(&mut self) {
        self.find_folder();
        // The old files that no path names are those of the one episode that was built in then.
        if self.path_checksum.is_some() || self.folder_id == BuiltIn::FirstSteps.id() {
            self.import_old_files();
        }
    }

    pub fn settings(&mut self) -> Settings {
        let mut settings = self.read(&self.settings_slot()).unwrap_or_default();
        settings.migrate_keys(&self.layout);
        settings
    }

    /// Makes one change to the settings as they are stored now, and leaves the rest alone.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let layout = self.layout.clone();
        self.update(&self.settings_slot(), |settings| {
            settings.migrate_keys(&layout);
            change(settings);
        });
    }

    pub fn scores(&mut self) -> Scores {
        self.read(&self.scores_slot()).unwrap_or_default()
    }

    /// Enters a run's score in the table as it is stored now.
    pub fn add_score(&mut self, playthrough: &Playthrough, name: &str) {
        let content = self.content;
        self.update(&self.scores_slot(), |it| {
            enter_score(it, playthrough, name, content)
        });
        self.remember_folder();
    }

    /// A few words for the screen about the latest file that failed. Standard error has the rest.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    fn settings_slot(&self) -> Slot<'a, Settings> {
        self.store
            .slot("settings")
            .checked_by(|settings: &mut Settings| settings.check())
    }

    fn scores_slot(&self) -> Slot<'a, Scores> {
        self.set_store.slot("scores")
    }

    fn read<T: Stored>(&mut self, slot: &Slot<T>) -> Option<T> {
        let loaded = slot.load();
        for problem in &loaded.problems {
            self.report(problem);
        }
        loaded.value
    }

    fn write<T: Stored>(&mut self, slot: &Slot<T>, value: &T) -> bool {
        // Reading first reports a damaged file that the slot is about to pass over.
        self.read(slot);
        let saved = slot.save(value);
        saved.inspect_err(|problem| self.report(problem)).is_ok()
    }

    fn update<T: Stored + Default, R>(
        &mut self,
        slot: &Slot<T>,
        change: impl FnOnce(&mut T) -> R,
    ) -> Option<R> {
        self.read(slot);
        let updated = slot.update(change);
        updated.inspect_err(|problem| self.report(problem)).ok()
    }

    fn report(&mut self, problem: &StoreError) {
        if !self.reported.insert(problem.to_string()) {
            return;
        }
        crate::warn(problem);
        self.warning = Some(match problem {
            StoreError::Unreadable { path, .. } => {
                let name = path.file_name().unwrap_or_default();
                format!("Cannot read {}", name.display())
            }
            _ => "Cannot write to the user folder".to_owned(),
        });
    }
}
