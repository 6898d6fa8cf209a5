//! The host's calls that the standard library does not wrap.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, FromRawFd};
use std::ptr;

use super::streams::Stream;

/// Turns a C call's negative result into `errno`'s error.
pub fn checked(result: c_int) -> io::Result<c_int> {
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(result)
    }
}

/// A file that lives in memory.
pub fn memory_file(contents: &[u8]) -> io::Result<File> {
    // SAFETY: the name is a C string, and nothing else owns the new descriptor.
    let mut file = unsafe {
        File::from_raw_fd(checked(libc::memfd_create(
            c"vga-modex".as_ptr(),
            libc::MFD_CLOEXEC,
        ))?)
    };
    file.write_all(contents)?;
    Ok(file)
}

/// C's `open`, which sets `errno` for the program.
pub fn open(path: &CStr, flags: c_int) -> c_int {
    // SAFETY: the path is a C string.
    unsafe { libc::open(path.as_ptr(), flags, 0o666) }
}

/// C's `access`, which sets `errno` for the program.
pub fn access(path: &CStr, mode: c_int) -> c_int {
    // SAFETY: the path is a C string.
    unsafe { libc::access(path.as_ptr(), mode) }
}

/// Closes a descriptor that C owns.
pub fn close(descriptor: c_int) -> io::Result<()> {
    // SAFETY: C answers for the descriptor's being its own.
    checked(unsafe { libc::close(descriptor) }).map(drop)
}

/// Makes a descriptor that C owns refer to `file`.
pub fn redirect(descriptor: c_int, file: &File) -> io::Result<()> {
    // SAFETY: C answers for the descriptor's being its own.
    checked(unsafe { libc::dup2(file.as_raw_fd(), descriptor) }).map(drop)
}

/// Uses a descriptor that C owns as a file, and leaves it open.
pub fn with_file<R>(descriptor: c_int, body: impl FnOnce(&File) -> io::Result<R>) -> io::Result<R> {
    if descriptor < 0 {
        return Err(io::Error::from_raw_os_error(libc::EBADF));
    }
    // SAFETY: C answers for the descriptor's being its own, and it is never closed here.
    body(&ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) }))
}

/// The calendar fields of a moment, in the user's time zone.
pub fn local_time(seconds: libc::time_t) -> libc::tm {
    // SAFETY: zero is a valid `tm`, and both pointers are references.
    unsafe {
        let mut fields = std::mem::zeroed();
        libc::localtime_r(&seconds, &mut fields);
        fields
    }
}

/// The function at an address that C has passed as a number, and that is not 0.
pub fn function_at(address: usize) -> extern "C" fn() {
    // SAFETY: C answers for there being a function, as it does when it passes a pointer.
    unsafe {
        std::mem::transmute::<*const (), extern "C" fn()>(ptr::with_exposed_provenance(address))
    }
}

/// Calls `hook` after the program's own `atexit` functions.
pub fn at_exit(hook: extern "C" fn()) -> io::Result<()> {
    // SAFETY: the function lasts as long as the process.
    checked(unsafe { libc::atexit(hook) }).map(drop)
}

/// Ends the process with its files written, but without running its `atexit` functions, which
/// would call a machine that is gone.
pub fn exit_now(status: c_int) -> ! {
    Stream::NULL.flush();
    // SAFETY: it takes any status.
    unsafe { libc::_exit(status) }
}

/// Loads a shared object and runs its `main`, whose result it returns.
pub fn run_main(library: &CStr, arguments: Vec<CString>) -> Result<c_int, String> {
    type Main = extern "C" fn(c_int, *mut *mut c_char, *mut *mut c_char) -> c_int;
    unsafe extern "C" {
        static environ: *mut *mut c_char;
    }
    let count = arguments.len() as c_int;
    let pointers = arguments
        .into_iter()
        .map(CString::into_raw)
        .chain([ptr::null_mut()]);
    let pointers = Vec::from_iter(pointers).leak().as_mut_ptr();
    // SAFETY: the library is the program that the user asked to run, and its `main` is C's. A
    // failure of either call leaves a message for `dlerror`.
    unsafe {
        let handle = libc::dlopen(library.as_ptr(), libc::RTLD_NOW);
        let main = if handle.is_null() {
            handle
        } else {
            libc::dlsym(handle, c"main".as_ptr())
        };
        if main.is_null() {
            return Err(CStr::from_ptr(libc::dlerror())
                .to_string_lossy()
                .into_owned());
        }
        Ok(std::mem::transmute::<*mut c_void, Main>(main)(
            count, pointers, environ,
        ))
    }
}
