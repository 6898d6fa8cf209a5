//! The inspector in a window of its own.

use super::event::KeyEvent;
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

    /// Acts on the pointer, and gives the keys, which count in either window.
    pub fn poll(&mut self, pc: &mut Machine) -> Result<Vec<KeyEvent>, HostError> {
        let keys = self.window.poll()?;
        for event in self.window.take_pointer_events() {
            self.inspection.handle_pointer(event, pc);
        }
        Ok(keys)
    }

    pub fn present(&mut self, pc: &Machine) -> Result<(), HostError> {
        if !self.inspection.is_stale() && !self.window.needs_repaint() {
            return Ok(());
        }
        self.inspection.resize(self.window.size(), 1.0);
        let (pixels, size) = self.inspection.draw(pc);
        self.window.show(pixels, size)
    }
}
