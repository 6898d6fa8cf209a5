//! A place for a `&mut` that must pass through C.

use std::cell::Cell;
use std::ptr::NonNull;

/// Holds an exclusive reference for one borrower at a time.
///
/// An interrupt handler is given the machine while an outer call is using it, and the C handler that
/// it calls has no parameter to pass it by. So the handler lends it here for as long as C runs.
pub struct Loan<T>(Cell<Option<NonNull<T>>>);

impl<T> Loan<T> {
    pub const fn new() -> Self {
        Self(Cell::new(None))
    }

    /// Lends a value for good.
    pub fn give(&self, value: &'static mut T) {
        self.0.set(Some(value.into()));
    }

    /// Lends a value while `body` runs.
    pub fn lend(&self, value: &mut T, body: impl FnOnce()) {
        let _restore = Restore(self, self.0.replace(Some(value.into())));
        body();
    }

    /// Runs `body` with the value, unless there is none or it is in use.
    #[inline(always)]
    pub fn borrow<R>(&self, body: impl FnOnce(&mut T) -> R) -> Option<R> {
        let mut value = self.0.take()?;
        let _restore = Restore(self, Some(value));
        // SAFETY: it came from a `&mut` whose owner is waiting in `lend` or gave it up, and taking
        // it out of the cell keeps other borrowers away.
        Some(body(unsafe { value.as_mut() }))
    }
}

/// Puts a loan back as it was, even in a panic.
struct Restore<'a, T>(&'a Loan<T>, Option<NonNull<T>>);

impl<T> Drop for Restore<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.0.set(self.1);
    }
}
