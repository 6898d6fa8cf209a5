//! A disk in memory, which begins as the dropped folder with the changes of earlier visits.
//!
//! The browser's store has only files. In `written` are those that the program has made or changed,
//! and in `removed` an empty one for each dropped file that it has deleted.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use vga_modex::host::print_notice;
use vga_modex::host::store::{FileSystem, Storage, read_file};
use vga_modex_dos::kernel::{Disk, Entry, OpenFile, Stamp, attribute};

pub const ROOT: &str = "/drive";
const WRITTEN: &str = "written";
const REMOVED: &str = "removed";
/// A stored file of this name stands for the folder that it is in.
const FOLDER_MARK: &str = ".folder";
/// Every page of the site reads the whole store as it opens.
const MOST_KEPT_BYTES: usize = 16 << 20;

#[derive(Default)]
struct Content {
    bytes: Cursor<Vec<u8>>,
    attributes: u8,
    stamp: Stamp,
    /// Whether the store has yet to hear of its bytes or its name.
    is_changed: bool,
    /// How many of its bytes are in the store.
    kept_bytes: usize,
}

impl Content {
    fn entry(&self) -> Entry {
        Entry {
            attributes: self.attributes,
            length: self.bytes.get_ref().len() as u32,
            stamp: self.stamp,
        }
    }
}

type Node = Rc<RefCell<Content>>;

fn new_node(attributes: u8, is_changed: bool) -> Node {
    Rc::new(RefCell::new(Content {
        attributes,
        is_changed,
        ..Content::default()
    }))
}

#[derive(Clone)]
pub struct PageDisk {
    /// By their paths below the root, which is among them.
    nodes: Rc<RefCell<BTreeMap<PathBuf, Node>>>,
    dropped: PathBuf,
    saves: PathBuf,
}

/// The paths of all the files in one of the page's folders, from there.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for name in FileSystem.list(folder)? {
        match files_in(&folder.join(&name))? {
            inside if inside.is_empty() => files.push(name.into()),
            inside => files.extend(inside.iter().map(|it| Path::new(&name).join(it))),
        }
    }
    Ok(files)
}

fn below_root(path: &Path) -> io::Result<&Path> {
    path.strip_prefix(ROOT).or(Err(ErrorKind::NotFound.into()))
}

impl PageDisk {
    pub fn load(dropped: &Path, saves: &Path) -> io::Result<Self> {
        let (written, removed) = (saves.join(WRITTEN), files_in(&saves.join(REMOVED))?);
        let mut nodes = BTreeMap::new();
        for (source, is_kept) in [(dropped, false), (&written, true)] {
            for path in files_in(source)?
                .iter()
                .filter(|it| is_kept || !removed.contains(it))
            {
                for folder in path.ancestors().skip(1) {
                    nodes.insert(folder.into(), new_node(attribute::FOLDER, false));
                }
                if path.ends_with(FOLDER_MARK) {
                    continue;
                }
                let bytes = read_file(&source.join(path), u64::MAX)
                    .map_err(|cause| io::Error::other(format!("{}: {cause}", path.display())))?;
                let content = Content {
                    kept_bytes: if is_kept { bytes.len() } else { 0 },
                    bytes: Cursor::new(bytes),
                    attributes: attribute::ARCHIVE,
                    stamp: FileSystem
                        .modified(&source.join(path))
                        .map(Stamp::from)
                        .unwrap_or_default(),
                    is_changed: false,
                };
                nodes.insert(path.clone(), Rc::new(content.into()));
            }
        }
        Ok(Self {
            nodes: Rc::new(nodes.into()),
            dropped: dropped.into(),
            saves: saves.into(),
        })
    }

    fn node(&self, path: &Path) -> io::Result<Node> {
        let node = self.nodes.borrow().get(below_root(path)?).cloned();
        node.ok_or(ErrorKind::NotFound.into())
    }

    fn stored_path(&self, path: &Path, content: &Content) -> PathBuf {
        let stored = self.saves.join(WRITTEN).join(path);
        match content.entry().is_folder() {
            true => stored.join(FOLDER_MARK),
            false => stored,
        }
    }

    /// The page tells of a store that fails, and the program goes on with what is in memory.
    pub fn keep_changes(&self) {
        let nodes = self.nodes.borrow();
        for (path, node) in nodes.iter().filter(|(_, node)| node.borrow().is_changed) {
            let all_kept: usize = nodes.values().map(|it| it.borrow().kept_bytes).sum();
            let content = &mut *node.borrow_mut();
            content.is_changed = false;
            let (stored, bytes) = (self.stored_path(path, content), content.bytes.get_ref());
            if all_kept - content.kept_bytes + bytes.len() > MOST_KEPT_BYTES {
                let (name, most) = (path.display(), MOST_KEPT_BYTES >> 20);
                print_notice(format_args!(
                    "{name} is not saved: the browser keeps {most} MiB for a program"
                ));
            } else if FileSystem.write(&stored, bytes).is_ok() {
                content.kept_bytes = bytes.len();
                if content.stamp == Stamp::default() {
                    content.stamp = FileSystem
                        .modified(&stored)
                        .map(Stamp::from)
                        .unwrap_or_default();
                }
            }
        }
    }

    /// Takes a name out of the store. The page tells of a failure, as above.
    fn forget(&self, path: &Path, content: &Content) {
        let _ = FileSystem.remove(&self.stored_path(path, content));
        if FileSystem.modified(&self.dropped.join(path)).is_some() {
            let _ = FileSystem.write(&self.saves.join(REMOVED).join(path), &[]);
        }
    }
}

impl Disk for PageDisk {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        Ok(self.node(path)?.borrow().entry())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let (folder, nodes) = (below_root(folder)?, self.nodes.borrow());
        let inside = nodes.keys().filter(|path| path.parent() == Some(folder));
        Ok((inside.filter_map(|path| Some(path.file_name()?.to_str()?.into()))).collect())
    }

    fn open(&self, path: &Path, for_writing: bool) -> io::Result<Box<dyn OpenFile>> {
        if for_writing && self.node(path).is_err() {
            let node = new_node(attribute::ARCHIVE, true);
            self.nodes
                .borrow_mut()
                .insert(below_root(path)?.into(), node);
        }
        Ok(Box::new(PageFile {
            disk: self.clone(),
            node: self.node(path)?,
            position: 0,
        }))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let node = self.node(path)?;
        if !self.list(path)?.is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        self.nodes.borrow_mut().remove(below_root(path)?);
        self.forget(below_root(path)?, &node.borrow());
        Ok(())
    }

    fn rename(&self, old: &Path, new: &Path) -> io::Result<()> {
        let (old, new) = (below_root(old)?, below_root(new)?);
        if new.starts_with(old) {
            return Err(ErrorKind::InvalidInput.into());
        }
        let moved: Vec<_> = (self
            .nodes
            .borrow_mut()
            .extract_if(.., |path, _| path.starts_with(old)))
        .collect();
        for (path, node) in &moved {
            node.borrow_mut().is_changed = true;
            let path = new.iter().chain(path.iter().skip(old.iter().count()));
            self.nodes.borrow_mut().insert(path.collect(), node.clone());
        }
        self.keep_changes();
        for (path, node) in moved {
            self.forget(&path, &node.borrow());
        }
        Ok(())
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        if self.node(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let node = new_node(attribute::FOLDER, true);
        self.nodes
            .borrow_mut()
            .insert(below_root(path)?.into(), node);
        self.keep_changes();
        Ok(())
    }

    fn set_read_only(&self, path: &Path, is_read_only: bool) -> io::Result<()> {
        let protection = if is_read_only {
            attribute::READ_ONLY
        } else {
            0
        };
        self.node(path)?.borrow_mut().attributes = attribute::ARCHIVE | protection;
        Ok(())
    }
}

struct PageFile {
    disk: PageDisk,
    node: Node,
    position: u64,
}

impl PageFile {
    fn at_position<T>(&mut self, act: impl FnOnce(&mut Cursor<Vec<u8>>) -> T) -> T {
        let bytes = &mut self.node.borrow_mut().bytes;
        bytes.set_position(self.position);
        let result = act(bytes);
        self.position = bytes.position();
        result
    }

    /// It gets its date when it is stored, unless the program gives it one.
    fn touch(&self) {
        let content = &mut *self.node.borrow_mut();
        (content.is_changed, content.stamp) = (true, Stamp::default());
    }
}

impl Read for PageFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.at_position(|bytes| bytes.read(buffer))
    }
}

impl Write for PageFile {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.touch();
        self.at_position(|bytes| bytes.write(buffer))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for PageFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.at_position(|bytes| bytes.seek(to))
    }
}

impl OpenFile for PageFile {
    fn entry(&self) -> io::Result<Entry> {
        Ok(self.node.borrow().entry())
    }

    fn set_length(&mut self, length: u64) -> io::Result<()> {
        self.touch();
        self.at_position(|bytes| bytes.get_mut().resize(length as usize, 0));
        Ok(())
    }

    fn set_stamp(&mut self, stamp: Stamp) -> io::Result<()> {
        self.node.borrow_mut().stamp = stamp;
        Ok(())
    }
}

impl Drop for PageFile {
    fn drop(&mut self) {
        if self.node.borrow().is_changed {
            self.disk.keep_changes();
        }
    }
}
