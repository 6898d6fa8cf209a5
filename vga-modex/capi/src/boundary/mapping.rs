//! Memory at fixed addresses, page protection, and the faults that it causes.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::ptr;
use std::sync::OnceLock;

use super::system;

const READ_WRITE: c_int = libc::PROT_READ | libc::PROT_WRITE;

/// Zeroed memory that can appear at several addresses at once. It lasts as long as the process.
pub struct SharedMemory {
    file: File,
    /// A view that is never protected.
    own_view: *mut [u8],
}

impl SharedMemory {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let file = system::memory_file(&[])?;
        file.set_len(bytes as u64)?;
        let start = map(&file, 0..bytes, None)?;
        let own_view = ptr::slice_from_raw_parts_mut(start, bytes);
        Ok(Self { file, own_view })
    }

    /// Makes `part` appear at `address` too, unless something else is there.
    pub fn show(&self, part: Range<usize>, address: usize) -> io::Result<View> {
        let start = map(&self.file, part.clone(), Some(address))?;
        Ok(View { start, part })
    }

    #[inline]
    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the mapping is never removed. C reaches the other views on this same thread, and
        // does not run while the library holds this reference.
        unsafe { &mut *self.own_view }
    }
}

/// One appearance of a part of a [`SharedMemory`]. Only C holds pointers into it.
pub struct View {
    start: *mut u8,
    part: Range<usize>,
}

impl View {
    /// Lets C reach the whole pages `range` of the memory or makes it fault, if this view has them.
    pub fn set_reachable(&self, range: &Range<usize>, is_reachable: bool) -> io::Result<()> {
        if range.start < self.part.start || range.end > self.part.end {
            return Ok(());
        }
        let start = self.start.wrapping_add(range.start - self.part.start);
        let protection = if is_reachable {
            READ_WRITE
        } else {
            libc::PROT_NONE
        };
        // SAFETY: the pages are within this view, which no Rust reference covers.
        system::checked(unsafe { libc::mprotect(start.cast(), range.len(), protection) }).map(drop)
    }
}

fn map(file: &File, part: Range<usize>, address: Option<usize>) -> io::Result<*mut u8> {
    let flags = libc::MAP_SHARED | address.map_or(0, |_| libc::MAP_FIXED_NOREPLACE);
    let hint = ptr::without_provenance_mut(address.unwrap_or(0));
    let offset = part.start as libc::off_t;
    // SAFETY: without MAP_FIXED the call cannot disturb a mapping that exists.
    let start = unsafe {
        libc::mmap(
            hint,
            part.len(),
            READ_WRITE,
            flags,
            file.as_raw_fd(),
            offset,
        )
    };
    if start == libc::MAP_FAILED {
        Err(io::Error::last_os_error())
    } else if address.is_some_and(|address| address != start.expose_provenance()) {
        Err(io::ErrorKind::AddrInUse.into())
    } else {
        Ok(start.cast())
    }
}

static FAULT_HANDLER: OnceLock<fn(usize) -> bool> = OnceLock::new();

/// Passes the address of each segmentation fault to `handler`. If it returns true the access is
/// tried again, and otherwise the process dies of the fault.
///
/// The fault is raised by the program's own access and not at a chance moment, so the handler is
/// in effect a call from C, and may do what any other does.
pub fn handle_faults(handler: fn(usize) -> bool) -> io::Result<()> {
    FAULT_HANDLER.get_or_init(|| handler);
    // SAFETY: zero is a valid `sigaction`, and `on_fault` has the signature that SA_SIGINFO asks for.
    system::checked(unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_fault as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO;
        libc::sigaction(libc::SIGSEGV, &action, ptr::null_mut())
    })
    .map(drop)
}

extern "C" fn on_fault(signal: c_int, details: &libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the details of a SIGSEGV include an address.
    let address = unsafe { details.si_addr() }.addr();
    let is_mended = |handler: &fn(usize) -> bool| super::call("memory access", || handler(address));
    if !FAULT_HANDLER.get().is_some_and(is_mended) {
        // SAFETY: the default action, which then ends the process, is always valid.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}
