//! Loading a level's scenery and its backdrops' pictures.

use super::Loader;
use crate::{Backdrop, PackedBitmap, Picture, Scenery};

impl Loader<'_> {
    /// That of the level `number`, counted from 1.
    pub(super) fn scenery(&mut self, number: usize) -> Option<Scenery> {
        let mut scenery = self.parse_if_present(&Scenery::file(number), Scenery::parse)?;
        let backdrops = scenery.sky.iter_mut().flat_map(|sky| &mut sky.backdrops);
        for (backdrop, layer) in backdrops.zip(1..) {
            let (files, name) = (self.files, Scenery::backdrop_file(number, layer));
            let parse = |bytes: &[u8]| {
                Picture::parse_sized(bytes, Backdrop::check_size)
                    .map(|_| PackedBitmap::of_file(files, &name, bytes))
            };
            backdrop.picture = self.parse(&name, parse)?;
        }
        Some(scenery)
    }
}
