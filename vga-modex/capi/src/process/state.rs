//! What the libraries remember between calls.

use std::any::{Any, TypeId};
use std::cell::{RefCell, RefMut};

use super::{Process, misuse};

thread_local! {
    /// Never dropped, because the thread ends with the process.
    static STATES: &'static RefCell<Vec<(TypeId, &'static dyn Any)>> = Box::leak(Box::default());
}

impl Process<'_> {
    /// The process's one value of type `T`, which starts as the default.
    #[inline]
    pub fn state<T: Any + Default>(&self) -> &'static T {
        let states = STATES.with(|states| *states);
        let known = states
            .borrow()
            .iter()
            .find(|it| it.0 == TypeId::of::<T>())
            .map(|it| it.1);
        known.and_then(<dyn Any>::downcast_ref).unwrap_or_else(|| {
            let state: &'static T = Box::leak(Box::default());
            states.borrow_mut().push((TypeId::of::<T>(), state));
            state
        })
    }

    /// The process's one `RefCell<T>`, to change. The program stops if an interrupt handler asks
    /// for it meanwhile, so let go of it before a wait.
    #[inline]
    pub fn borrow<T: Any + Default>(&self) -> RefMut<'static, T> {
        (self.state::<RefCell<T>>().try_borrow_mut())
            .unwrap_or_else(|_| misuse("an interrupt handler called it while it was busy"))
    }
}
