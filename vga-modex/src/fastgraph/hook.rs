//! An interrupt handler that is installed for a while, in front of whichever was there.

use crate::Machine;
use crate::pc::Handler;

pub(super) struct Hook {
    vector: u8,
    replaced: Handler,
}

impl Hook {
    /// `handler` is also given the one that it replaces, to chain to.
    pub fn install(
        pc: &mut Machine,
        vector: u8,
        handler: impl Fn(&mut Machine, &Handler) + 'static,
    ) -> Self {
        let replaced = pc.vector(vector);
        let next = replaced.clone();
        pc.set_vector(vector, Handler::new(move |pc| handler(pc, &next)));
        Self { vector, replaced }
    }

    pub fn remove(self, pc: &mut Machine) {
        pc.set_vector(self.vector, self.replaced);
    }
}
