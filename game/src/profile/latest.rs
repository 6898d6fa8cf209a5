//! Which of the built-in episodes was saved last, so that *Continue* can go on with it.

use serde::{Deserialize, Serialize};
use vga_modex::host::store::{Slot, Stored};

use super::Profile;
use crate::data::SetId;

#[derive(Serialize, Deserialize)]
struct Latest {
    episode: SetId,
}

impl Stored for Latest {
    const VERSION: u32 = 1;
}

impl<'a> Profile<'a> {
    /// Whether this is the built-in episode that was saved last.
    pub fn is_latest(&mut self) -> bool {
        let latest = self.read(&self.latest_slot());
        latest.is_some_and(|it| it.episode == self.folder_id)
    }

    pub(super) fn note_as_latest(&mut self) {
        if self.path_checksum.is_none() && !self.is_latest() {
            let episode = self.folder_id.clone();
            self.write(&self.latest_slot(), &Latest { episode });
        }
    }

    fn latest_slot(&self) -> Slot<'a, Latest> {
        self.store.slot("latest")
    }
}
