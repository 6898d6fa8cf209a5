//! Pointers that C passes in.

use std::ffi::CStr;

use super::misuse;
use crate::memory;

/// A pointer from C. C answers for what no check can see: that it points
/// to as many items as the function's other arguments say, which nothing else touches meanwhile.
///
/// `T` must be plain data that is valid whatever its bits.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Ptr<T = u8>(*mut T);

impl<T: Copy> Ptr<T> {
    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn address(self) -> usize {
        self.0.addr()
    }

    #[inline]
    fn non_null(self) -> *mut T {
        if self.is_null() {
            misuse("a pointer argument is null");
        }
        self.0
    }

    /// A pointer that is fit to hold as a reference while the machine runs.
    #[inline]
    fn ordinary(self) -> *mut T {
        if memory::is_video(self.address()) {
            misuse("this argument cannot point into video memory; copy the data with memcpy first");
        }
        if !self.0.is_aligned() {
            misuse("an array is not aligned for its type");
        }
        self.non_null()
    }

    /// The item at an index.
    pub fn at(self, index: usize) -> T {
        // SAFETY: the type's contract.
        unsafe { self.non_null().add(index).read_unaligned() }
    }

    pub fn get(self) -> T {
        self.at(0)
    }

    pub fn set(self, value: T) {
        // SAFETY: the type's contract.
        unsafe { self.non_null().write_unaligned(value) }
    }

    #[inline]
    pub fn slice(&self, length: usize) -> &[T] {
        if length == 0 {
            return &[];
        }
        // SAFETY: the type's contract; `ordinary` checks the rest.
        unsafe { std::slice::from_raw_parts(self.ordinary(), length) }
    }

    #[inline]
    pub fn slice_mut(&mut self, length: usize) -> &mut [T] {
        if length == 0 {
            return &mut [];
        }
        // SAFETY: the type's contract; `ordinary` checks the rest.
        unsafe { std::slice::from_raw_parts_mut(self.ordinary(), length) }
    }
}

impl Ptr {
    /// The pointer that a segment and an offset stand for. C answers for it as for any other.
    pub fn from_far(segment: u16, offset: u16) -> Self {
        Self(std::ptr::with_exposed_provenance_mut(memory::far::address(
            segment, offset,
        )))
    }

    /// A C string, without its final zero.
    pub fn text(&self) -> &[u8] {
        // SAFETY: the type's contract.
        unsafe { CStr::from_ptr(self.ordinary().cast()) }.to_bytes()
    }

    pub fn text_mut(&mut self) -> &mut [u8] {
        let length = self.text().len();
        self.slice_mut(length)
    }

    /// Stores a C string.
    pub fn set_text(mut self, text: &[u8]) {
        let (start, zero) = self.slice_mut(text.len() + 1).split_at_mut(text.len());
        start.copy_from_slice(text);
        zero[0] = 0;
    }

    /// The bytes before the first that is one of `ends`.
    pub fn until(&self, ends: &[u8]) -> &[u8] {
        self.slice(
            (0..)
                .take_while(|&index| !ends.contains(&self.at(index)))
                .count(),
        )
    }

    /// `memmove` to here. Unlike a slice, it may reach a mirrored video window.
    pub fn copy_from(self, source: Self, length: usize) {
        // SAFETY: the type's contract, for both.
        unsafe { std::ptr::copy(source.non_null(), self.non_null(), length) }
    }

    /// Like [`Self::copy_from`], from Rust's memory.
    pub fn store(self, bytes: &[u8]) {
        self.copy_from(Self(bytes.as_ptr().cast_mut()), bytes.len());
    }

    /// Like [`Self::copy_from`], to Rust's memory.
    pub fn load(self, bytes: &mut [u8]) {
        Self(bytes.as_mut_ptr()).copy_from(self, bytes.len());
    }

    /// `memset`. Unlike a slice, it may reach a mirrored video window.
    pub fn fill(self, value: u8, length: usize) {
        // SAFETY: the type's contract.
        unsafe { self.non_null().write_bytes(value, length) }
    }

    /// The C library's `realloc`, which allocates when the pointer is null.
    pub fn reallocate(self, bytes: usize) -> Self {
        // SAFETY: C passes what an allocation gave it, or null.
        Self(unsafe { libc::realloc(self.0.cast(), bytes) }.cast())
    }

    /// The C library's `calloc`.
    pub fn allocate(count: usize, item_bytes: usize) -> Self {
        // SAFETY: any arguments will do.
        Self(unsafe { libc::calloc(count, item_bytes) }.cast())
    }

    /// The C library's `free`.
    pub fn free(self) {
        // SAFETY: C passes what an allocation gave it, or null.
        unsafe { libc::free(self.0.cast()) }
    }
}
