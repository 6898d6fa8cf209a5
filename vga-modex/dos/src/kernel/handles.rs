//! Open files and devices.

use std::cell::RefCell;
use std::io::{Read, SeekFrom};
use std::rc::Rc;
use std::time::Duration;

use vga_modex::Machine;

use super::path::{host_name, parts, short_name, without_drive};
use super::{Dos, Entry, Error, OpenFile, Stamp};
use crate::ems;

/// The number of an open file.
pub type Handle = u16;

/// The bit of [`Dos::device_information`] that tells a device from a file.
pub const IS_DEVICE: u16 = 0x80;

/// As with `FILES=255`.
const MOST_HANDLES: usize = 255;
/// A hard disk of 1993, with a cache in front of it.
const OPEN_TIME: Duration = Duration::from_millis(1);
const TRANSFER_NS: u64 = 100_000;
const NS_PER_BYTE: u64 = 400;

/// What a file is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Access {
    Read,
    Write,
    Both,
}

impl Access {
    /// From the low bits of an open mode.
    pub fn from_mode(mode: u16) -> Result<Self, Error> {
        let access = [Self::Read, Self::Write, Self::Both].get(usize::from(mode & 7));
        access.copied().ok_or(Error::InvalidAccess)
    }
}

/// What [`Dos::create`] does with a file that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Creation {
    Keep,
    Empty,
    Refuse,
}

type File = Rc<RefCell<Box<dyn OpenFile>>>;

#[derive(Clone)]
enum Open {
    Console {
        is_error: bool,
    },
    /// NUL, and the printers and serial ports, which have nothing attached.
    Nothing,
    MemoryManager,
    File(File, Access),
}

#[derive(Clone)]
pub(super) struct Handles(Vec<Option<Open>>);

impl Default for Handles {
    fn default() -> Self {
        let [input, output, error] =
            [false, false, true].map(|is_error| Open::Console { is_error });
        let mut handles = Vec::from([input, output, error, Open::Nothing, Open::Nothing].map(Some));
        handles.resize(MOST_HANDLES, None);
        Self(handles)
    }
}

/// A device has its name in every directory, and with any extension.
fn device(pc: &mut Machine, name: &[u8]) -> Option<Open> {
    let name = short_name(parts(without_drive(&host_name(name))).last()?);
    match name.split(['.', ':']).next()?.as_bytes() {
        b"CON" => Some(Open::Console { is_error: false }),
        b"NUL"
        | b"PRN"
        | b"AUX"
        | [b'L', b'P', b'T', b'1'..=b'3']
        | [b'C', b'O', b'M', b'1'..=b'4'] => Some(Open::Nothing),
        name if name == ems::DEVICE_NAME && ems::is_installed(pc) => Some(Open::MemoryManager),
        _ => None,
    }
}

fn wait_for_disk(pc: &mut Machine, bytes: usize) -> Result<(), Error> {
    Ok(pc.compute(Duration::from_nanos(
        TRANSFER_NS + NS_PER_BYTE * bytes as u64,
    ))?)
}

impl Dos {
    fn add(&self, open: Open) -> Result<Handle, Error> {
        let handles = &mut self.handles.borrow_mut().0;
        let handle = handles
            .iter()
            .position(Option::is_none)
            .ok_or(Error::TooManyFiles)?;
        handles[handle] = Some(open);
        Ok(handle as Handle)
    }

    fn get(&self, handle: Handle) -> Result<Open, Error> {
        let handles = &self.handles.borrow().0;
        handles
            .get(usize::from(handle))
            .cloned()
            .flatten()
            .ok_or(Error::InvalidHandle)
    }

    fn file(&self, handle: Handle) -> Result<Option<File>, Error> {
        Ok(match self.get(handle)? {
            Open::File(file, _) => Some(file),
            _ => None,
        })
    }

    /// Whether any program has a file open that fits this description.
    pub(super) fn has_open(&self, entry: Entry) -> bool {
        let (own, idle) = (self.handles.borrow(), self.idle_handles.borrow());
        let mut all = idle
            .values()
            .chain([&*own])
            .flat_map(|it| it.0.iter().flatten());
        all.any(
            |open| matches!(open, Open::File(file, _) if file.borrow().entry().ok() == Some(entry)),
        )
    }

    /// Opens a file that exists, or a device.
    pub fn open(&self, pc: &mut Machine, name: &[u8], access: Access) -> Result<Handle, Error> {
        self.open_or_create(pc, name, access, None)
    }

    /// Opens a file, and makes it if there is none.
    pub fn create(
        &self,
        pc: &mut Machine,
        name: &[u8],
        access: Access,
        creation: Creation,
    ) -> Result<Handle, Error> {
        self.open_or_create(pc, name, access, Some(creation))
    }

    fn open_or_create(
        &self,
        pc: &mut Machine,
        name: &[u8],
        access: Access,
        creation: Option<Creation>,
    ) -> Result<Handle, Error> {
        if let Some(device) = device(pc, name) {
            return self.add(device);
        }
        pc.compute(OPEN_TIME)?;
        let writes = access != Access::Read || creation.is_some();
        let file = self.drive.open(&self.path(name)?, writes, creation)?;
        self.add(Open::File(Rc::new(file.into()), access))
    }

    /// Closes a handle.
    pub fn close(&self, handle: Handle) -> Result<(), Error> {
        self.get(handle)?;
        self.handles.borrow_mut().0[usize::from(handle)] = None;
        Ok(())
    }

    /// Another handle of the same file, which shares its position.
    pub fn duplicate(&self, handle: Handle) -> Result<Handle, Error> {
        self.add(self.get(handle)?)
    }

    /// Makes `copy` a handle of the same file, whatever it was.
    pub fn redirect(&self, handle: Handle, copy: Handle) -> Result<(), Error> {
        let open = self.get(handle)?;
        let handles = &mut self.handles.borrow_mut().0;
        *handles
            .get_mut(usize::from(copy))
            .ok_or(Error::InvalidHandle)? = Some(open);
        Ok(())
    }

    /// Reads up to `length` bytes. The console gives a line at a time.
    pub fn read(&self, pc: &mut Machine, handle: Handle, length: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        match self.get(handle)? {
            Open::Console { .. } => return Ok(self.read_console(pc, length)?),
            Open::Nothing | Open::MemoryManager => {}
            Open::File(_, Access::Write) => return Err(Error::AccessDenied),
            Open::File(file, _) => {
                (&mut *file.borrow_mut())
                    .take(length as u64)
                    .read_to_end(&mut bytes)?;
                wait_for_disk(pc, bytes.len())?;
            }
        }
        Ok(bytes)
    }

    /// Writes bytes. Writing none ends the file at its position.
    pub fn write(&self, pc: &mut Machine, handle: Handle, bytes: &[u8]) -> Result<(), Error> {
        match self.get(handle)? {
            Open::Console { is_error } => self.write_console(pc, bytes, is_error)?,
            Open::Nothing | Open::MemoryManager => {}
            Open::File(_, Access::Read) => return Err(Error::AccessDenied),
            Open::File(file, _) => {
                self.drive.write(&mut **file.borrow_mut(), bytes)?;
                // They are written, whether or not the machine lasts long enough to see it.
                wait_for_disk(pc, bytes.len()).ok();
            }
        }
        Ok(())
    }

    /// Moves by `distance` from the start, the position or the end, for an `origin` of 0, 1 or 2.
    /// Gives the new position.
    pub fn seek(&self, handle: Handle, distance: i32, origin: u8) -> Result<u32, Error> {
        let Some(file) = self.file(handle)? else {
            return Ok(0);
        };
        let start = match origin {
            0 => 0,
            1 => file.borrow_mut().stream_position()?,
            2 => file.borrow().entry()?.length.into(),
            _ => return Err(Error::InvalidFunction),
        };
        // DOS lets it go before the start, where nothing can be read.
        let position = (start as u32).wrapping_add_signed(distance);
        file.borrow_mut().seek(SeekFrom::Start(position.into()))?;
        Ok(position)
    }

    /// A file's length. A device has none.
    pub fn length(&self, handle: Handle) -> Result<u32, Error> {
        self.file(handle)?
            .map_or(Ok(0), |file| Ok(file.borrow().entry()?.length))
    }

    /// When a file was last written.
    pub fn stamp(&self, handle: Handle) -> Result<Stamp, Error> {
        (self.file(handle)?).map_or(Ok(Stamp::default()), |file| {
            Ok(file.borrow().entry()?.stamp)
        })
    }

    /// Sets that.
    pub fn set_stamp(&self, handle: Handle, stamp: Stamp) -> Result<(), Error> {
        (self.file(handle)?).map_or(Ok(()), |file| Ok(file.borrow_mut().set_stamp(stamp)?))
    }

    /// The word that function 4400h gives.
    pub fn device_information(&self, handle: Handle) -> Result<u16, Error> {
        const DRIVE_C: u16 = 2;
        Ok(match self.get(handle)? {
            Open::Console { .. } => 0x80D3,
            Open::Nothing => 0x8084,
            Open::MemoryManager => 0xC080,
            Open::File(..) => DRIVE_C,
        })
    }
}
