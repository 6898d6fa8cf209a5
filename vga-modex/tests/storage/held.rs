//! A file that another program is holding, as on Windows.

use std::any::Any;
use std::io::{self, ErrorKind};
use std::path::Path;

use vga_modex::host::store::{FileSystem, Storage};

use super::*;

/// Files, of which `scores.toml` cannot be replaced.
#[derive(Debug)]
struct Held {
    can_be_read: bool,
}

fn refuse_if_held(path: &Path) -> io::Result<()> {
    match path.ends_with("scores.toml") {
        true => Err(ErrorKind::ResourceBusy.into()),
        false => Ok(()),
    }
}

impl Storage for Held {
    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        FileSystem.list(folder)
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        FileSystem.modified(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if !self.can_be_read {
            refuse_if_held(path)?;
        }
        FileSystem.read(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        refuse_if_held(path).and_then(|()| FileSystem.write(path, bytes))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        refuse_if_held(path).and_then(|()| FileSystem.remove(path))
    }

    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>> {
        FileSystem.lock(folder)
    }
}

/// Ann's score, in a slot as it is while it is held and afterwards.
fn held_slot(can_be_read: bool) -> (TempDir, [Slot<'static, Table>; 2]) {
    let folder = tempfile::tempdir().unwrap();
    let free = Store::at(folder.path()).slot("scores");
    free.save(&table(&[("Ann", 5)])).unwrap();
    let file = fs::File::options()
        .write(true)
        .open(folder.path().join("scores.toml"));
    let earlier = SystemTime::now() - Duration::from_secs(60);
    file.unwrap().set_modified(earlier).unwrap();
    let held = Store::in_storage(Held { can_be_read }, folder.path()).slot("scores");
    (folder, [held, free])
}

#[test]
fn a_save_goes_beside_it_and_counts_from_then_on() {
    for can_be_read in [true, false] {
        let (_folder, [held, free]) = held_slot(can_be_read);
        held.save(&table(&[("Bob", 3)])).unwrap();
        assert_eq!(free.load().value, Some(table(&[("Bob", 3)])));
    }
}

#[test]
fn an_update_never_loses_what_is_in_it() {
    let both = table(&[("Ann", 5), ("Bob", 3)]);
    for (can_be_read, expected) in [(true, both), (false, table(&[("Ann", 5)]))] {
        let (_folder, [held, free]) = held_slot(can_be_read);
        assert_eq!(held.update(|it| it.insert("Bob", 3)).is_ok(), can_be_read);
        assert_eq!(free.load().value, Some(expected));
    }
}
