//! A save as a file, and what can be told of it without the data set.

use vga_modex::host::store::{self, Stored};

use super::schema::Save;
use super::version1;
use crate::data::Identity;

impl Stored for Save {
    const VERSION: u32 = 2;

    fn from_toml(version: u32, text: &str) -> Result<Self, String> {
        match version {
            ..=1 => version1::migrate(&store::parse(text)?),
            _ => store::parse(text),
        }
    }
}

impl Save {
    /// The level that it was saved in, from 0.
    pub(super) fn level(&self) -> usize {
        usize::from(self.level.get()) - 1
    }

    /// The data set that it was saved in. A save of version 1 does not say.
    pub fn set(&self) -> Option<&Identity> {
        self.source.as_ref().map(|source| &source.set)
    }

    /// Sets its [`Playthrough::run`](super::Playthrough::run).
    pub(crate) fn set_run(&mut self, run: String) {
        self.run = Some(run);
    }

    /// Makes it a save of this data set, for a caller that knows the set to have changed its id.
    /// A save of version 1 names no set, and stays as it is.
    pub fn assign_to(&mut self, set: &Identity) {
        if let Some(source) = &mut self.source {
            source.set = set.clone();
        }
    }
}
