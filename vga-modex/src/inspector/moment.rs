//! The frame that the inspector is showing: the one in progress, or one that is over.

use super::canvas::ink;
use super::facts::{Fact, counted};
use crate::Machine;
use crate::pc::breaks::{Break, Stop};
use crate::pc::frame_record::{FrameRecord, Setting};
use crate::pc::log_entry::{Event, Origin};
use crate::pc::recorder::{PastFrame, Recorder};
use crate::pc::{Author, Mark, Speed, port};
use crate::vga::{BeamPosition, Vga};

pub(super) struct Moment<'a> {
    pub vga: &'a Vga,
    pub record: &'a FrameRecord,
    recorder: &'a Recorder,
    /// `None` once the frame is over.
    pub beam: Option<BeamPosition>,
    /// How many frames before the latest this one is, and how many more could be.
    pub back: usize,
    pub most_back: usize,
    pub marks: Vec<Mark>,
    pub divisor: u32,
    pub speed: Speed,
    /// Whether files are named with only their last folder, to fit the picture.
    pub is_brief: bool,
}

/// Runs `look` at the frame that is `back` before the latest.
pub(super) fn look<R>(pc: &Machine, back: usize, look: impl FnOnce(&mut Moment) -> R) -> R {
    // Time may pass in a question, so they all come before the recorder is borrowed.
    let (marks, divisor) = (pc.marks().copied().collect(), pc.timer_divisor());
    let (beam, vga) = (pc.beam_position(), pc.vga());
    let (borrowed, mut unused) = (pc.recorder(), None);
    let recorder = borrowed
        .as_deref()
        .unwrap_or_else(|| unused.insert(Recorder::new(vga)));

    // A timer's tick does not make a frame worth seeing.
    let has_begun = recorder.frame.log.iter().any(|entry| match entry.event {
        Event::Write { port, .. } => port != port::PIC_COMMAND,
        Event::Memory(_) | Event::Direct { .. } => true,
        Event::Read { .. } | Event::Interrupt(_) => false,
    });
    // As a retrace begins, the frame worth seeing is the one that it ends.
    let is_live = has_begun || !vga.in_retrace() || pc.is_stopped() || recorder.past.is_empty();
    let most_back = recorder.past.len() + usize::from(is_live) - 1;
    let back = back.min(most_back);
    let mut moment = Moment {
        vga,
        record: &recorder.frame,
        recorder,
        beam: Some(beam),
        back,
        most_back,
        marks,
        // A divisor of 0 stands for 65,536.
        divisor: u32::from(divisor.wrapping_sub(1)) + 1,
        speed: pc.speed(),
        is_brief: false,
    };
    if let Some(PastFrame { card, record }) = recorder.past.get(most_back - back) {
        (moment.vga, moment.record, moment.beam) = (card, record, None);
        (moment.marks, moment.divisor) = (record.marks.clone(), record.divisor);
    }
    look(&mut moment)
}

impl Moment<'_> {
    pub fn author(&self, origin: Origin) -> Author {
        self.recorder.author(origin)
    }

    pub fn name(&self, origin: Origin) -> String {
        let name = self.author(origin).to_string();
        match name.rmatch_indices(['/', '\\']).nth(1) {
            Some((slash, _)) if self.is_brief => name[slash + 1..].into(),
            _ => name,
        }
    }

    /// How many frames before this one something happened.
    pub fn age(&self, origin: Origin) -> u32 {
        (self.record.number as u32).wrapping_sub(origin.frame)
    }

    /// Whether it happened in this frame.
    pub fn has(&self, origin: Origin) -> bool {
        self.age(origin) == 0
    }

    pub fn breaks(&self) -> &[Break] {
        &self.recorder.breaks.set
    }

    /// The access that the machine is stopped at, if this is its frame.
    pub fn stop(&self) -> Option<Stop> {
        self.beam.and(self.recorder.breaks.stop)
    }

    /// The frames that can be stepped back through, the oldest first.
    pub fn frames(&self) -> impl Iterator<Item = &FrameRecord> {
        let past = self.recorder.past.iter().map(|past| &past.record);
        past.chain([&self.recorder.frame]).take(self.most_back + 1)
    }

    pub fn setter(&self, setting: Setting) -> Option<Origin> {
        self.record.setters.get(&setting).copied()
    }

    /// How many lines of the picture have been drawn.
    pub fn lines_drawn(&self) -> usize {
        match self.beam {
            Some(_) => self.vga.lines_drawn(),
            None => self.vga.frame().scan_lines().len(),
        }
    }

    /// How many lines into the frame a scan line comes, since frames begin with their retrace.
    pub fn lines_into_frame(&self, line: usize) -> usize {
        let timing = self.vga.timing();
        (line + timing.total_lines - timing.retrace_start) % timing.total_lines
    }

    /// Ends a fact with who did something and when.
    pub fn credit(&self, fact: Fact, origin: Option<Origin>) -> Fact {
        let Some(origin) = origin else {
            return fact.aside("before the inspector opened");
        };
        let fact = fact.say("by ").inked(ink::AUTHOR, self.name(origin));
        let fact = fact.say(format_args!(" on scan line {}", origin.line));
        match self.age(origin) {
            0 => fact,
            frames => fact.say(format_args!(", {} ago", counted(frames, "frame"))),
        }
    }
}
