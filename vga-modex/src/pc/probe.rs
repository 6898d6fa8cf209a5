//! What the machine notes down for the inspector. It costs nothing while nobody is looking.

use super::Machine;
use super::machine::Devices;
use crate::vga::{BeamPosition, Unit};

/// A program that sets the map mask for every pixel makes far more than anyone could read.
const MAX_LOGGED: usize = 4096;

/// A named rectangle of video memory for the inspector to outline, in pixels of the surface that
/// begins at address 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Marks with the same label share a colour and a line of the legend.
    pub label: &'static str,
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// Pixels across.
    pub width: i32,
    /// Pixels down.
    pub height: i32,
}

/// One byte written to a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortWrite {
    /// Where the beam was.
    pub beam: BeamPosition,
    /// The port.
    pub port: u16,
    /// The byte.
    pub value: u8,
    /// The indexed register of the card that it reached, if any.
    pub register: Option<(Unit, u8)>,
}

/// What a program did from one retrace to the next.
#[derive(Clone, Debug, Default)]
pub struct Activity {
    /// The first 4,096 port writes, in order.
    pub writes: Vec<PortWrite>,
    /// How many writes there were in all.
    pub write_count: usize,
    /// The first 4,096 hardware interrupts: where the beam was, and the vector.
    pub interrupts: Vec<(BeamPosition, u8)>,
}

#[derive(Default)]
pub(super) struct Probe {
    pub is_on: bool,
    marks: Vec<Mark>,
    clip: Option<Mark>,
    /// The frame in progress, and how many retraces came before it.
    current: Activity,
    retraces: u64,
    finished: Activity,
}

impl Probe {
    pub fn note_write(&mut self, devices: &Devices, port: u16, value: u8) {
        self.current.write_count += 1;
        if self.current.writes.len() < MAX_LOGGED {
            let (beam, register) = (
                devices.vga.beam_position(devices.now_ns),
                devices.vga.register_at(port),
            );
            self.current.writes.push(PortWrite {
                beam,
                port,
                value,
                register,
            });
        }
    }

    pub fn note_interrupt(&mut self, devices: &Devices, vector: u8) {
        if self.is_on && self.current.interrupts.len() < MAX_LOGGED {
            self.current
                .interrupts
                .push((devices.vga.beam_position(devices.now_ns), vector));
        }
    }

    /// Starts a new log if a retrace has begun.
    pub fn turn_page(&mut self, devices: &Devices) {
        let retraces = devices.vga.retrace_count();
        if std::mem::replace(&mut self.retraces, retraces) != retraces {
            self.finished = std::mem::take(&mut self.current);
        }
    }

    pub fn forget_activity(&mut self) {
        (self.current, self.finished) = Default::default();
    }
}

impl Machine {
    /// Whether the inspector is open, and so whether [`set_marks`](Self::set_marks) is worth calling.
    #[inline]
    pub fn is_inspected(&self) -> bool {
        self.probe.is_on
    }

    /// Starts or stops the log of [`activity`](Self::activity). Hosts call it for the inspector.
    pub fn set_inspected(&mut self, is_on: bool) {
        self.probe.is_on = is_on;
        self.probe.forget_activity();
        self.probe.marks.clear();
    }

    /// Tells the inspector what the program keeps where in video memory.
    pub fn set_marks(&mut self, marks: Vec<Mark>) {
        self.probe.marks = marks;
    }

    /// Tells the inspector where drawing is clipped. A mode set forgets it.
    pub(crate) fn set_clip_mark(&mut self, clip: Mark) {
        self.probe.clip = Some(clip);
    }

    pub(super) fn forget_marks(&mut self) {
        (self.probe.marks, self.probe.clip) = Default::default();
    }

    /// The program's marks, then the clip rectangle.
    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.probe.marks.iter().chain(&self.probe.clip)
    }

    /// While [`is_inspected`](Self::is_inspected): what has happened since the last retrace began,
    /// or, during that retrace, in the whole frame before it.
    pub fn activity(&self) -> &Activity {
        if self.vga().in_retrace() {
            &self.probe.finished
        } else {
            &self.probe.current
        }
    }

    /// Where the beam is.
    pub fn beam_position(&self) -> BeamPosition {
        self.vga().beam_position(self.devices.now_ns)
    }
}
