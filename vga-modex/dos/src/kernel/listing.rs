//! Finding files by a pattern.

use std::collections::VecDeque;

use super::path::{SLASHES, dos_name, host_name, short_name, without_drive};
use super::{Dos, Entry, Error, attribute};

/// The size of what a search finds: 21 bytes of DOS's own, the attributes, the time, the date, the
/// length and the name.
pub const FOUND_BYTES: usize = 43;
type Found = [u8; FOUND_BYTES];

pub(super) const ATTRIBUTES: usize = 21;
pub(super) const NAME: usize = 30;
/// Programs never say that they have finished with a search, so the oldest are forgotten.
const MOST_SEARCHES: usize = 256;

#[derive(Default)]
pub(super) struct Searches {
    /// Each has a number. The one that was last used comes last.
    open: VecDeque<(u32, Vec<Found>)>,
    count: u32,
}

/// A name as eight characters and three, filled with spaces, or with question marks after a star.
fn padded(name: &str) -> Vec<char> {
    let (stem, extension) = match name {
        "." | ".." => (name, ""),
        _ => name.split_once('.').unwrap_or((name, "")),
    };
    let field = |text: &str, length| -> Vec<char> {
        let (text, filling) = text
            .split_once('*')
            .map_or((text, ' '), |(text, _)| (text, '?'));
        let characters = text.chars().map(|character| character.to_ascii_uppercase());
        characters
            .chain(std::iter::repeat(filling))
            .take(length)
            .collect()
    };
    [field(stem, 8), field(extension, 3)].concat()
}

/// Whether a name without a folder fits a pattern, which may have DOS's wildcards.
pub fn name_matches(pattern: &str, name: &str) -> bool {
    (padded(pattern).into_iter().zip(padded(name)))
        .all(|(wanted, it)| wanted == '?' || wanted == it)
}

fn found(entry: Entry, name: &str) -> Option<Found> {
    let fields = [
        &[entry.attributes][..],
        &entry.stamp.time.to_le_bytes(),
        &entry.stamp.date.to_le_bytes(),
        &entry.length.to_le_bytes(),
        &dos_name(name),
    ]
    .concat();
    let mut found = [0; FOUND_BYTES];
    // The last byte ends the name.
    found[ATTRIBUTES..FOUND_BYTES - 1]
        .get_mut(..fields.len())?
        .copy_from_slice(&fields);
    Some(found)
}

impl Dos {
    /// The first file that matches, in the order of names. Directories are among them if
    /// `attributes` says so.
    pub fn find_first(&self, pattern: &[u8], attributes: u8) -> Result<Found, Error> {
        let text = host_name(pattern);
        let last_part = without_drive(&text)
            .rsplit(SLASHES)
            .next()
            .unwrap_or_default();
        let folder =
            self.folder(format!("{}.", &text[..text.len() - last_part.len()]).as_bytes())?;
        let mut names: Vec<_> = (self.drive.disk.list(&folder)?.into_iter())
            .filter(|name| !name.starts_with('.'))
            .map(|name| (short_name(&name), folder.join(name)))
            .collect();
        if !self.is_root(&folder) {
            names.extend([".", ".."].map(|name| (name.into(), folder.clone())));
        }
        names.sort();
        names.dedup_by(|one, other| one.0 == other.0);

        let found = (names
            .iter()
            .filter(|(name, _)| name_matches(last_part, name) && attributes != attribute::LABEL))
        .filter(|(_, path)| self.drive.is_open(path))
        .filter_map(|(name, path)| found(self.drive.disk.entry(path).ok()?, name))
        .filter(|found| found[ATTRIBUTES] & attribute::FOLDER & !attributes == 0);

        let mut searches = self.searches.borrow_mut();
        searches.count = searches.count.wrapping_add(1);
        let number = searches.count;
        if searches.open.len() == MOST_SEARCHES {
            searches.open.pop_front();
        }
        searches.open.push_back((number, found.collect()));
        searches.take(number, 0)
    }

    /// The names of all the files that match.
    pub fn file_names(&self, pattern: &[u8]) -> Vec<Vec<u8>> {
        let first = self.find_first(pattern, 0).ok();
        std::iter::successors(first, |last| self.find_next(last).ok())
            .map(|found| {
                found[NAME..]
                    .iter()
                    .copied()
                    .take_while(|&byte| byte != 0)
                    .collect()
            })
            .collect()
    }

    /// The file after one that was found.
    pub fn find_next(&self, last: &Found) -> Result<Found, Error> {
        let [number, index] =
            [0, 4].map(|at| u32::from_le_bytes(std::array::from_fn(|byte| last[at + byte])));
        self.searches
            .borrow_mut()
            .take(number, index.saturating_add(1))
    }
}

impl Searches {
    fn take(&mut self, number: u32, index: u32) -> Result<Found, Error> {
        let place = self.open.iter().position(|search| search.0 == number);
        let search = place
            .and_then(|place| self.open.remove(place))
            .ok_or(Error::NoMoreFiles)?;
        let mut found = *search.1.get(index as usize).ok_or(Error::NoMoreFiles)?;
        self.open.push_back(search);
        found[..4].copy_from_slice(&number.to_le_bytes());
        found[4..8].copy_from_slice(&index.to_le_bytes());
        Ok(found)
    }
}
