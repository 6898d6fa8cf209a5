//! The variables of drivers that live outside this crate, kept where snapshots hold them.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::Arc;

use super::Machine;

#[derive(Clone, Default)]
pub(super) struct Drivers(BTreeMap<TypeId, Arc<dyn Any + Send + Sync>>);

impl Machine {
    /// The machine's one value of type `T`, as [`with_driver_state`](Self::with_driver_state) gives
    /// it, for a quick look or change. It is not counted as a call.
    pub fn driver_state<T: Any + Clone + Default + Send + Sync>(&mut self) -> &mut T {
        self.take_over_from_stand_in();
        let stored = self.devices.drivers.0.entry(TypeId::of::<T>());
        let stored = stored.or_insert_with(|| Arc::new(T::default()));
        if Arc::strong_count(stored) > 1 {
            *stored = Arc::new(stored.downcast_ref::<T>().cloned().unwrap_or_default());
        }
        let state = Arc::get_mut(stored).and_then(|state| state.downcast_mut());
        state.expect("the value is stored under its type, and no snapshot shares it")
    }

    /// For a driver, such as a memory manager: runs `body` with the machine's one value of type `T`,
    /// which starts as the default. Unlike what a handler captures, it goes back with a snapshot.
    ///
    /// Interrupts wait meanwhile, so that their handlers can call the driver too.
    pub fn with_driver_state<T: Any + Clone + Default + Send + Sync, R>(
        &mut self,
        body: impl FnOnce(&mut Self, &mut T) -> R,
    ) -> R {
        let were_enabled = self.set_interrupts_enabled(false);
        let stored = self.devices.drivers.0.get(&TypeId::of::<T>());
        let stored = stored.and_then(|state| state.downcast_ref::<T>());
        let mut state = stored.cloned().unwrap_or_default();
        let result = body(self, &mut state);
        self.begin_call();
        (self.devices.drivers.0).insert(TypeId::of::<T>(), Arc::new(state));
        self.set_interrupts_enabled(were_enabled);
        result
    }
}
