//! The inspector in a window of its own.

use super::window::Window;
use crate::Machine;
use crate::host::HostError;
use crate::host::live::Inspection;
use crate::inspector::Inspector;

pub(super) struct InspectorWindow {
    pub window: Window,
    pub inspection: Inspection,
}

impl InspectorWindow {
    pub fn open() -> Result<Self, HostError> {
        Ok(Self {
            window: Window::open("VGA inspector", Inspector::SIZE)?,
            inspection: Inspection::new(),
        })
    }

    pub fn present(&mut self, pc: &Machine) -> Result<(), HostError> {
        if !self.inspection.is_stale() && !self.window.needs_repaint() {
            return Ok(());
        }
        self.window.show(self.inspection.draw(pc), Inspector::SIZE)
    }
}
