//! Giving an episode an identity, and keeping it from build to build.

use crate::manifest::Manifest;
use crate::{input, report};
use std::fs;
use std::path::{Path, PathBuf};
use tommy_data::{DataSet, Files, Identity, MAX_FILE_BYTES, Problem, SetId};

/// The ids derived from what `modex new` and `modex unpack` gave everybody in version 0.1.
/// The test of these makes an old episode from `starter`, so its map has to stay as it is.
const STARTER_IDS: [u64; 2] = [0x2a75_6617_9573_0cd4, 0x21bb_06a8_96ec_05af];

/// An id that no other episode has.
pub fn fresh_id() -> Result<SetId, Problem> {
    let number = getrandom::u64().map_err(|error| Problem::new("cannot make an id", error))?;
    Ok(SetId::from_number(number))
}

/// Whether many people's episodes began with this id.
pub fn is_starter(id: &SetId) -> bool {
    STARTER_IDS.map(SetId::from_number).contains(id)
}

/// The identity that a build gives its data set.
pub struct Choice {
    pub identity: Identity,
    /// The file to keep it in, if the sources do not have it yet.
    unrecorded: Option<PathBuf>,
}

impl Choice {
    /// The id is the manifest's. Without one, the first build chooses it and keeps it beside the
    /// manifest, in a file of the same name that ends in `.id`.
    pub fn make(
        manifest: &Manifest,
        manifest_path: &Path,
        data: &DataSet,
        output: &Path,
    ) -> Result<Self, Problem> {
        let derived = data.derived_identity();
        let name = (manifest.name.as_deref())
            .filter(|name| !name.trim().is_empty())
            .unwrap_or(&derived.name);
        let id_file = manifest_path.with_extension("id");
        let (identity, unrecorded) = if let Some(id) = &manifest.id {
            (Identity::new(id.clone(), name), None)
        } else if let Some(kept) = read_id_file(&id_file)? {
            (kept, None)
        } else {
            (first_identity(&derived, output)?, Some(id_file))
        };
        Ok(Self {
            identity: identity.named(name),
            unrecorded,
        })
    }

    /// Keeps a new identity with the sources. Sources that are read-only still build.
    pub fn record(&self) {
        let Some(path) = &self.unrecorded else {
            return;
        };
        let comment =
            "# Saves and demos know this episode by its id. Keep this file with the sources.";
        if let Err(error) = fs::write(path, format!("{comment}\n{}", self.identity.to_toml())) {
            let id = &self.identity.id;
            let advice =
                format!("add `id = \"{id}\"` to the manifest, so that saves outlast edits");
            report::note(path.display(), format!("{error}; {advice}"));
        }
    }
}

/// An empty file is one whose writing was interrupted.
fn read_id_file(path: &Path) -> Result<Option<Identity>, Problem> {
    if !fs::metadata(path).is_ok_and(|file| file.len() > 0) {
        return Ok(None);
    }
    let identity = Identity::parse(&input::read(path, MAX_FILE_BYTES)?);
    (identity.map(Some)).map_err(|cause| Problem::new(path.display(), cause))
}

/// Continues the set in `output`. One that records an identity came from other sources, which
/// know their id, unless its contents are these.
fn first_identity(derived: &Identity, output: &Path) -> Result<Identity, Problem> {
    let replaced = Files::folder(output).and_then(|files| DataSet::load(&files));
    let is_ancestor =
        |old: &DataSet| old.extras.identity.is_none() || old.derived_identity().id == derived.id;
    let heir = Identity {
        inherits: true,
        ..derived.clone()
    };
    let identity = (replaced.ok().filter(is_ancestor)).map_or(heir, |old| old.identity());
    if !is_starter(&identity.id) {
        return Ok(identity);
    }
    Ok(Identity {
        id: fresh_id()?,
        formerly: Some(identity.id),
        ..identity
    })
}
