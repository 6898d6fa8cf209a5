//! Handlers with variables of their own.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::interrupts::MAX_IN_A_ROW;
use super::{Handler, Machine};

/// The main loop's end of a handler's variables, which in C are `volatile` globals.
///
/// Handlers run only inside calls of the library, so nothing changes between two of these calls.
#[derive(Debug, Default)]
pub struct Shared<T>(Rc<RefCell<T>>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T> Shared<T> {
    /// Reads or changes the value. It borrows the machine so that no handler can run meanwhile.
    ///
    /// # Panics
    /// Like the other methods, if it is used inside that handler or inside another `update`.
    pub fn update<R>(&self, _pc: &mut Machine, change: impl FnOnce(&mut T) -> R) -> R {
        change(&mut self.0.borrow_mut())
    }

    /// A copy of the value.
    pub fn get(&self) -> T
    where
        T: Clone,
    {
        self.0.borrow().clone()
    }

    /// Replaces the value.
    pub fn set(&self, value: T) {
        self.0.replace(value);
    }

    /// Takes the value and leaves its default, such as a count of 0.
    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.0.take()
    }
}

impl Handler {
    /// A handler that may change what it has captured.
    ///
    /// It cannot run inside itself. If it enables interrupts and is called again, the interrupt is
    /// ended at once, and the handler runs once more as soon as it has returned. The
    /// program gets a turn even if that happens every time.
    pub fn new_mut(mut handler: impl FnMut(&mut Machine) + 'static) -> Self {
        Self::with_state((), move |pc, ()| handler(pc)).0
    }

    /// Like [`new_mut`](Self::new_mut), with a `state` that the main loop can reach too.
    ///
    /// ```
    /// use vga_modex::pc::{Handler, Machine, vector};
    ///
    /// let mut pc = Machine::headless();
    /// let (handler, ticks) = Handler::with_state(0, |_, ticks| *ticks += 1);
    /// pc.set_vector(vector::USER_TIMER, handler);
    /// pc.delay(std::time::Duration::from_secs(1))?;
    /// assert_eq!(ticks.take(), 18);
    /// # Ok::<(), vga_modex::Closed>(())
    /// ```
    pub fn with_state<T: 'static>(
        state: T,
        handler: impl FnMut(&mut Machine, &mut T) + 'static,
    ) -> (Self, Shared<T>) {
        let shared = Shared(Rc::new(RefCell::new(state)));
        let (state, handler) = (shared.clone(), RefCell::new(handler));
        let is_wanted = Cell::new(false);
        let handler = Self::new(move |pc| {
            is_wanted.set(true);
            match state.0.try_borrow_mut() {
                Ok(mut state) => {
                    for _ in (0..MAX_IN_A_ROW).take_while(|_| is_wanted.take()) {
                        handler.borrow_mut()(pc, &mut state);
                    }
                    if is_wanted.take() {
                        pc.devices.renew_requests();
                    }
                }
                Err(_) if pc.vectors.nesting > 0 => pc.end_of_interrupt(),
                Err(_) => {}
            }
        });
        (handler, shared)
    }
}
