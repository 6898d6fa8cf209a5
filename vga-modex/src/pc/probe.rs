//! Opening a machine to the inspector, what a program tells it, and a summary of the frame.

use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;

use super::Machine;
use super::author::Authorship;
use super::machine::Devices;
use super::recorder::Recorder;
use crate::vga::{BeamPosition, Unit, Vga, sequencer};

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
    /// How many of them set the map mask.
    pub map_mask_writes: usize,
    /// How many memory writes stored the latches, and so copied four bytes each.
    pub latch_copies: usize,
    /// The first 4,096 hardware interrupts: where the beam was, and the vector.
    pub interrupts: Vec<(BeamPosition, u8)>,
}

#[derive(Clone, Default)]
pub(super) struct Probe {
    pub is_on: bool,
    pub author: Authorship,
    /// There while it is on, and shared with a [stand-in](super::stand_in).
    pub recorder: Option<Rc<RefCell<Recorder>>>,
    pub port_log: Option<Vec<(u16, u8)>>,
    forces_ports: bool,
    marks: Vec<Mark>,
    clip: Option<Mark>,
    /// The frame in progress, and how many retraces came before it.
    current: Activity,
    retraces: u64,
    finished: Activity,
}

impl Probe {
    pub fn note_caller(&self, caller: &'static Location<'static>) {
        if self.is_on {
            self.author.note_caller(caller);
        }
    }

    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().chain(&self.clip)
    }

    pub fn log_write(&mut self, vga: &Vga, now_ns: u64, port: u16, value: u8) {
        let (log, register) = (&mut self.current, vga.register_at(port));
        log.write_count += 1;
        log.map_mask_writes +=
            usize::from(register == Some((Unit::Sequencer, sequencer::MAP_MASK)));
        if log.writes.len() < MAX_LOGGED {
            log.writes.push(PortWrite {
                beam: vga.beam_position_at(now_ns),
                port,
                value,
                register,
            });
        }
    }

    pub fn log_store(&mut self, vga: &Vga) {
        self.current.latch_copies += usize::from(vga.writes_latches());
    }

    pub fn note_interrupt(&mut self, devices: &Devices, vector: u8) {
        self.record_interrupt(devices, vector);
        if self.is_on && self.current.interrupts.len() < MAX_LOGGED {
            self.current
                .interrupts
                .push((devices.vga.beam_position_at(devices.now_ns), vector));
        }
    }

    /// Starts a new log if a retrace has begun.
    pub fn end_frame(&mut self, devices: &Devices) {
        let retraces = devices.vga.retrace_count();
        if std::mem::replace(&mut self.retraces, retraces) != retraces {
            self.finished = std::mem::take(&mut self.current);
        }
    }

    pub fn start_afresh(&mut self, vga: &Vga) {
        (self.current, self.finished) = Default::default();
        if let Some(recorder) = &self.recorder {
            recorder.borrow_mut().start(vga);
        }
    }
}

impl Machine {
    /// Whether the inspector is open, and so whether [`set_marks`](Self::set_marks) is worth calling.
    #[inline]
    pub fn is_inspected(&self) -> bool {
        self.ask(|pc| pc.probe.is_on)
    }

    /// Whether anyone could tell drawing through the ports from drawing straight into memory: the
    /// inspector is open, the machine has a period speed, or [`force_ports`](Self::force_ports) says
    /// so. A drawing library asks this to choose between the two. It is not counted as a call.
    #[inline]
    pub fn ports_are_observed(&self) -> bool {
        self.probe.is_on
            || self.probe.forces_ports
            || self.throttle.speed != super::Speed::Unlimited
    }

    /// Makes drawing go through the ports even while nobody is looking, or stops doing so. The
    /// pictures and the timing are the same either way.
    pub fn force_ports(&mut self, is_forced: bool) {
        self.begin_call();
        self.probe.forces_ports = is_forced;
        self.revise_mode();
    }

    /// Never 0, and changes whenever the picture's layout, size or addressing, or
    /// [`ports_are_observed`](Self::ports_are_observed), may have. It is not counted as a call.
    #[inline]
    pub fn mode_revision(&self) -> u32 {
        self.devices.vga.mode_revision()
    }

    fn revise_mode(&mut self) {
        self.devices.vga.revise_mode_after(self.mode_revision());
    }

    /// Starts or stops recording for the [inspector](crate::inspector) and for
    /// [`activity`](Self::activity). Hosts call it.
    pub fn set_inspected(&mut self, is_on: bool) {
        self.begin_call();
        self.probe.is_on = is_on;
        self.probe.recorder = is_on.then(Rc::default);
        self.meter.set_watched(is_on);
        self.revise_mode();
        self.probe.start_afresh(&self.devices.vga);
        self.probe.marks.clear();
    }

    /// For comparing two routines: while this holds a list, each write to a port that is not the
    /// card's is added to it, as the port and the byte.
    pub fn port_log(&mut self) -> &mut Option<Vec<(u16, u8)>> {
        self.begin_call();
        &mut self.probe.port_log
    }

    /// Tells the inspector what the program keeps where in video memory.
    pub fn set_marks(&mut self, marks: Vec<Mark>) {
        self.begin_call();
        self.probe.marks = marks;
    }

    /// Tells the inspector where drawing is clipped. A mode set forgets it.
    pub(crate) fn set_clip_mark(&mut self, clip: Mark) {
        self.take_over_from_stand_in();
        self.probe.clip = Some(clip);
    }

    pub(super) fn forget_marks(&mut self) {
        (self.probe.marks, self.probe.clip) = Default::default();
    }

    /// The program's marks, then the clip rectangle.
    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.card_and_probe().1.marks()
    }

    /// While [`is_inspected`](Self::is_inspected): what has happened since the last retrace began,
    /// or, during that retrace, in the whole frame before it.
    pub fn activity(&self) -> &Activity {
        let (vga, probe) = self.card_and_probe();
        if vga.in_retrace() {
            &probe.finished
        } else {
            &probe.current
        }
    }

    /// Where the beam is.
    pub fn beam_position(&self) -> BeamPosition {
        self.ask(|pc| pc.devices.vga.beam_position_at(pc.devices.now_ns))
    }
}
