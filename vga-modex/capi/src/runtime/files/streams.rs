//! What lies behind a `FILE`: buffers of the file's own bytes, translated as they pass.
//!
//! No record stays borrowed while DOS works, because a handler may print meanwhile.

use std::collections::VecDeque;

use vga_modex_dos::kernel::{Access, Handle};

use super::handles::{self, END_OF_TEXT, FROM_END, FROM_HERE};
use crate::process::*;
use crate::runtime::errors::{Errno, checked, fail_with};
use crate::runtime::kernel::dos;

/// A `FILE` holds only its handle.
pub const FILE_BYTES: u32 = 2;
pub const MOST_STREAMS: u32 = 64;
const STANDARD_STREAMS: u16 = 5;
const BUFFER_BYTES: usize = 512;
/// What `getc` or `putc` takes, beyond the call.
const BYTE_CYCLES: u32 = 20;

pub struct Record {
    pub handle: Handle,
    access: Access,
    input: VecDeque<u8>,
    output: Vec<u8>,
    pub is_buffered: bool,
    pub has_ended: bool,
    pub has_failed: bool,
    /// The name of a file that goes when it is closed.
    pub temporary: Option<Vec<u8>>,
}

#[derive(Default)]
struct Records(Vec<Option<Record>>);

/// A place in the table of streams, which may not be open.
#[derive(Clone, Copy)]
pub struct Stream(usize);

pub fn start(p: &mut Process) {
    p.borrow::<Records>()
        .0
        .resize_with(MOST_STREAMS as usize, || None);
    for handle in 0..STANDARD_STREAMS {
        Stream(handle.into()).attach(
            p,
            handle,
            if handle == 0 {
                Access::Read
            } else {
                Access::Write
            },
        );
    }
}

pub fn open_streams(p: &Process) -> Vec<Stream> {
    let records = p.borrow::<Records>();
    (0..records.0.len())
        .filter(|&index| records.0[index].is_some())
        .map(Stream)
        .collect()
}

/// Writes out what every stream holds, and deletes the temporary files.
pub fn flush_all(p: &mut Process) {
    for stream in open_streams(p) {
        stream.close(p);
    }
}

impl Stream {
    pub const INPUT: Self = Self(0);
    pub const OUTPUT: Self = Self(1);

    /// A pointer that is no `FILE` gives a stream that is not open.
    pub fn at(p: &Process, file: Ptr) -> Self {
        Self(
            (file
                .address()
                .wrapping_sub(p.variable("_streams").address())
                / FILE_BYTES) as usize,
        )
    }

    pub fn unused(p: &mut Process) -> Option<Self> {
        let index = p.borrow::<Records>().0.iter().position(Option::is_none);
        index
            .map(Self)
            .or_else(|| fail_with(p, Errno::TooManyFiles, None))
    }

    pub fn is_standard(self) -> bool {
        self.0 < STANDARD_STREAMS.into()
    }

    /// Opens it on a handle, and gives its `FILE`.
    pub fn attach(self, p: &mut Process, handle: Handle, access: Access) -> Ptr {
        let record = Record {
            handle,
            access,
            input: VecDeque::new(),
            output: Vec::new(),
            is_buffered: !handles::is_device(p, handle),
            has_ended: false,
            has_failed: false,
            temporary: None,
        };
        p.borrow::<Records>().0[self.0] = Some(record);
        let file = p.variable("_streams") + FILE_BYTES * self.0 as u32;
        p.set::<Word>(file, handle);
        file
    }

    pub fn with<R>(self, p: &Process, body: impl FnOnce(&mut Record) -> R) -> Option<R> {
        p.borrow::<Records>().0.get_mut(self.0)?.as_mut().map(body)
    }

    /// Its handle, unless it is open only for the other direction.
    fn handle_unless(self, p: &Process, wrong: Access) -> Option<Handle> {
        self.with(p, |record| {
            record.has_failed |= record.access == wrong;
            (record.access != wrong).then_some(record.handle)
        })?
    }

    fn write_out(self, p: &mut Process) -> Option<()> {
        let (handle, bytes) = self.with(p, |record| {
            (record.handle, std::mem::take(&mut record.output))
        })?;
        let is_written = bytes.is_empty() || handles::write_translated(p, handle, &bytes);
        self.with(p, |record| record.has_failed |= !is_written);
        is_written.then_some(())
    }

    /// Forgets what was read ahead, and moves the file back to where the program is.
    fn unread(self, p: &mut Process) -> Option<()> {
        match self.with(p, |record| {
            (record.handle, std::mem::take(&mut record.input).len())
        })? {
            (_, 0) => {}
            (handle, ahead) => _ = dos(p).seek(handle, -(ahead as i32), FROM_HERE),
        }
        Some(())
    }

    pub fn flush(self, p: &mut Process) -> Option<()> {
        self.unread(p)?;
        self.write_out(p)
    }

    pub fn close(self, p: &mut Process) -> Option<()> {
        let flushed = self.write_out(p);
        let record = p.borrow::<Records>().0.get_mut(self.0)?.take()?;
        handles::close(p, record.handle);
        if let Some(name) = record.temporary {
            dos(p).delete(&name).ok();
        }
        flushed
    }

    /// The next of the file's own bytes, which stays. It reads at least `wanted` if it must.
    fn peek(self, p: &mut Process, handle: Handle, wanted: usize) -> Option<u8> {
        if let Some(&byte) = self
            .with(p, |record| record.input.front().copied())?
            .as_ref()
        {
            return Some(byte);
        }
        self.write_out(p)?;
        let outcome = dos(p).read(p.pc, handle, wanted.max(BUFFER_BYTES));
        let bytes = checked(p, outcome);
        self.with(p, |record| {
            record.has_failed |= bytes.is_none();
            record.input = bytes.unwrap_or_default().into();
            record.input.front().copied()
        })?
    }

    pub fn get(self, p: &mut Process) -> Option<u8> {
        p.spend(BYTE_CYCLES);
        let handle = self.handle_unless(p, Access::Write)?;
        let is_text = handles::mode(p, handle).is_text;
        loop {
            let byte = self
                .peek(p, handle, 1)
                .filter(|&byte| !is_text || byte != END_OF_TEXT);
            self.with(p, |record| {
                record.has_ended = byte.is_none();
                byte.and_then(|_| record.input.pop_front())
            })??;
            let is_dropped = is_text
                && byte == Some(b'\r')
                && (handles::drops_lone_returns(p) || self.peek(p, handle, 1) == Some(b'\n'));
            if !is_dropped {
                return byte;
            }
        }
    }

    pub fn unget(self, p: &Process, byte: u8) -> Option<()> {
        self.with(p, |record| {
            record.input.push_front(byte);
            record.has_ended = false;
        })
    }

    pub fn read(self, p: &mut Process, length: usize) -> Vec<u8> {
        let Some(handle) = self.handle_unless(p, Access::Write) else {
            return Vec::new();
        };
        if handles::mode(p, handle).is_text {
            return std::iter::from_fn(|| self.get(p)).take(length).collect();
        }
        let mut bytes = Vec::new();
        while bytes.len() < length && self.peek(p, handle, length - bytes.len()).is_some() {
            self.with(p, |record| {
                bytes.extend(
                    record
                        .input
                        .drain(..record.input.len().min(length - bytes.len())),
                )
            });
        }
        self.with(p, |record| record.has_ended = bytes.len() < length);
        p.spend(BYTE_CYCLES + bytes.len() as u32);
        bytes
    }

    pub fn write(self, p: &mut Process, bytes: &[u8]) -> Option<()> {
        let handle = self.handle_unless(p, Access::Read)?;
        self.unread(p)?;
        let text = handles::mode(p, handle)
            .is_text
            .then(|| handles::with_returns(bytes));
        let is_due = self.with(p, |record| {
            record.output.extend(text.as_deref().unwrap_or(bytes));
            !record.is_buffered || record.output.len() >= BUFFER_BYTES
        })?;
        if is_due {
            self.write_out(p)?;
        }
        p.spend(BYTE_CYCLES + bytes.len() as u32);
        Some(())
    }

    pub fn tell(self, p: &mut Process) -> Option<i32> {
        let (handle, ahead, behind) = self.with(p, |record| {
            (record.handle, record.input.len(), record.output.len())
        })?;
        let origin = if behind > 0 && handles::mode(p, handle).appends {
            FROM_END
        } else {
            FROM_HERE
        };
        let position = checked(p, dos(p).seek(handle, 0, origin))?;
        Some(position as i32 - ahead as i32 + behind as i32)
    }

    pub fn seek(self, p: &mut Process, distance: i32, origin: u8) -> Option<()> {
        self.flush(p)?;
        let handle = self.with(p, |record| {
            record.has_ended = false;
            record.handle
        })?;
        checked(p, dos(p).seek(handle, distance, origin)).map(drop)
    }
}
