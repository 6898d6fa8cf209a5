//! Turns the accesses of an inspected machine into the [records](FrameRecord) of its last frames.

use std::collections::{HashMap, VecDeque};

use super::breaks::{Break, Breaks};
use super::frame_record::{FrameRecord, MAX_DRAWING_ROWS, Setting, Stamp, Stamps, Tearing, Way};
use super::log_entry::{Effect, Entry, Event, Origin, Run, is_status};
use super::{Author, Mark};
use crate::vga::{BeamPosition, Bytes, MEMORY_BYTES, Unit, Vga, sequencer};

/// How many frames the inspector can step back through.
pub(crate) const KEPT_FRAMES: usize = 24;
/// Fewer are kept if their logs have more rows than this between them.
const MAX_KEPT_ROWS: usize = 1_000_000;
/// In place of a scan line, for a byte that is not in the picture.
const UNSEEN: u16 = u16::MAX;
/// Memory is searched for direct drawing this many bytes at a time.
const COMPARED_BYTES: usize = 256;

/// The card at the moment of an access, and who is making it.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub vga: &'a Vga,
    pub beam: BeamPosition,
    pub author: Author,
}

pub(crate) struct PastFrame {
    /// As the frame ended.
    pub card: Vga,
    pub record: FrameRecord,
}

#[derive(Default)]
pub(crate) struct Recorder {
    pub frame: FrameRecord,
    /// The oldest first.
    pub past: VecDeque<PastFrame>,
    pub breaks: Breaks,
    authors: Vec<Author>,
    author_numbers: HashMap<Author, u32>,
    last_author: u32,
    /// Memory as the recorded writes have left it.
    known: Vec<u8>,
    /// Who may have drawn straight into memory since it was last compared with that.
    direct_author: Option<Author>,
    /// For each byte, the first scan line that shows it. Empty until it is needed.
    shown_on: Vec<u16>,
    /// Where the latches were loaded from, if that was seen.
    latched_address: Option<u16>,
    /// A write to one start address register that none to the other has followed: its index and row.
    half_start: Option<(u8, u32)>,
}

impl Recorder {
    pub fn new(vga: &Vga) -> Self {
        let mut recorder = Self {
            known: vga.memory().to_vec(),
            ..Self::default()
        };
        recorder.begin_picture(vga);
        recorder
    }

    /// Forgets all but the breaks that are set.
    pub(super) fn start(&mut self, vga: &Vga) {
        let Breaks { set, stride, .. } = std::mem::replace(self, Self::new(vga)).breaks;
        (self.breaks.set, self.breaks.stride) = (set, stride);
    }

    /// For a new frame, or a new mode.
    pub(super) fn begin_picture(&mut self, vga: &Vga) {
        let frame = &mut self.frame;
        (frame.number, frame.start) = (vga.retrace_count(), vga.latched_start());
        (frame.tearing, frame.sources) = (Tearing::default(), Vec::new());
        self.shown_on.clear();
        self.half_start = None;
        self.forecast(vga);
    }

    fn forecast(&mut self, vga: &Vga) {
        let sources = vga.line_sources(&self.frame.sources);
        if sources != self.frame.sources {
            self.frame.sources = sources;
            self.shown_on.clear();
        }
    }

    pub(super) fn end_frame(&mut self, vga: &Vga, marks: Vec<Mark>, divisor: u32) {
        let next = FrameRecord {
            stamps: self.frame.stamps.clone(),
            setters: self.frame.setters.clone(),
            ..FrameRecord::default()
        };
        let mut record = std::mem::replace(&mut self.frame, next);
        (record.marks, record.divisor) = (marks, divisor);
        let card = vga.clone();
        self.past.push_back(PastFrame { card, record });
        while self.past.len() > KEPT_FRAMES || self.kept_rows() > MAX_KEPT_ROWS {
            self.past.pop_front();
        }
        self.begin_picture(vga);
    }

    fn kept_rows(&self) -> usize {
        self.past.iter().map(|past| past.record.log.len()).sum()
    }

    pub fn author(&self, origin: Origin) -> Author {
        self.authors[origin.author as usize]
    }

    fn entry(&mut self, scene: Scene, event: Event) -> Entry {
        if self.authors.get(self.last_author as usize) != Some(&scene.author) {
            let number = self.author_numbers.entry(scene.author).or_insert_with(|| {
                self.authors.push(scene.author);
                self.authors.len() as u32 - 1
            });
            self.last_author = *number;
        }
        let line = scene.beam.line as u16;
        Entry {
            origin: Origin {
                author: self.last_author,
                frame: self.frame.number as u32,
                line,
            },
            character: scene.beam.character as u16,
            last_line: line,
            event,
        }
    }

    /// Adds to the last row if the entry goes on with it, and says which row has it.
    fn list(&mut self, entry: Entry) -> u32 {
        let log = &mut self.frame.log;
        let limit = if entry.event.is_drawing() { 1 } else { 2 } * MAX_DRAWING_ROWS;
        if log.len() >= limit {
            self.frame.unlisted += 1;
            return u32::MAX;
        }
        if !log.last_mut().is_some_and(|last| last.join(entry)) {
            log.push(entry);
        }
        log.len() as u32 - 1
    }

    pub(super) fn interrupt(&mut self, scene: Scene, vector: u8) {
        let author = Author::System;
        let entry = self.entry(Scene { author, ..scene }, Event::Interrupt(vector));
        self.list(entry);
    }

    pub(super) fn port_read(&mut self, scene: Scene, port: u16, value: u8) {
        let traffic = &mut self.frame.traffic;
        match is_status(port) {
            true => traffic.polls += 1,
            false => traffic.ins += 1,
        }
        let count = 1;
        let entry = self.entry(scene, Event::Read { port, value, count });
        self.list(entry);
        self.breaks.check(entry);
    }

    /// The low half of a word that selects a register. Only a break on its port makes it a row.
    pub(super) fn select(&mut self, scene: Scene, port: u16, value: u8) {
        if self.breaks.set.contains(&Break::PortWrite(port)) {
            self.port_write(scene, port, value, Effect::Other);
        }
    }

    /// The card has taken the write already.
    pub(super) fn port_write(&mut self, scene: Scene, port: u16, value: u8, effect: Effect) {
        let write = Event::Write {
            port,
            value,
            effect,
        };
        let entry = self.entry(scene, write);
        let setting = match (effect, effect.register()) {
            (_, Some((unit, index))) => Some(Setting::register(unit, index)),
            (Effect::Colour(entry, _), _) => Some(Setting::Colour(entry)),
            (Effect::Divisor(_), _) => Some(Setting::Divisor),
            _ => None,
        };
        self.frame.setters.extend(setting.zip(Some(entry.origin)));
        let row = self.list(entry);
        match effect {
            Effect::StartAddress(index, address) => self.pair_start_address(index, address, row),
            Effect::Register(Unit::Sequencer, sequencer::MAP_MASK) => {
                self.frame.traffic.map_masks += 1;
            }
            Effect::Register(Unit::Sequencer | Unit::Crtc | Unit::Attribute, _) => {
                self.forecast(scene.vga);
            }
            _ => {}
        }
        self.breaks.check(entry);
    }

    /// The first half of a start address means nothing until the second has come.
    fn pair_start_address(&mut self, index: u8, address: u16, row: u32) {
        let Some((other, first_row)) = self.half_start.take().filter(|it| it.0 != index) else {
            self.half_start = Some((index, row));
            return;
        };
        if let Some(first) = self.frame.log.get_mut(first_row as usize)
            && let Event::Write { effect, .. } = &mut first.event
        {
            *effect = Effect::StartAddress(other, address);
        }
    }

    pub(super) fn memory_read(&mut self, scene: Scene, address: u32, value: u8) {
        self.frame.traffic.reads += 1;
        if let Some(bytes) = scene.vga.write_target(address) {
            self.latched_address = Some(bytes.address);
        }
        let run = Run {
            reads: 1,
            ..one_access(address, value)
        };
        let entry = self.entry(scene, Event::Memory(run));
        self.list(entry);
        self.breaks.check(entry);
    }

    /// The card has taken the write already.
    pub(super) fn memory_write(&mut self, scene: Scene, address: u32, value: u8) {
        let is_copy = scene.vga.writes_latches();
        let run = Run {
            writes: 1,
            copies: is_copy.into(),
            ..one_access(address, value)
        };
        let entry = self.entry(scene, Event::Memory(run));
        let (row, frame) = (self.list(entry), &mut self.frame);
        frame.traffic.writes += 1;
        frame.traffic.copies += u64::from(is_copy);
        let lines = frame.line_writes.len().max(scene.beam.line + 1);
        frame.line_writes.resize(lines, 0);
        frame.line_writes[scene.beam.line] += 1;
        if let Some(bytes) = scene.vga.write_target(address) {
            let way = match is_copy {
                true => Way::Copied(self.latched_address),
                false => Way::Stored,
            };
            self.stamp(scene.vga, bytes, entry, row, way);
        }
        self.breaks.check(entry);
    }

    /// A mode set has cleared all of memory.
    pub(super) fn clearing(&mut self, scene: Scene) {
        let (bytes, late) = (MEMORY_BYTES as u32, 0);
        let entry = self.entry(scene, Event::Direct { bytes, late });
        self.known.copy_from_slice(scene.vga.memory());
        self.frame.overwritten.clear();
        self.frame.stamps = Stamps::all(Stamp {
            origin: entry.origin,
            row: self.list(entry),
            way: Way::Cleared,
            count: 1,
            ..Stamp::default()
        });
    }

    /// Memory may be about to change without the bus.
    pub(super) fn expect_direct(&mut self, scene: Scene) {
        if self.direct_author != Some(scene.author) {
            self.find_direct(scene);
            self.direct_author = Some(scene.author);
        }
    }

    /// Credits what has changed since [`expect_direct`](Self::expect_direct), if that was called.
    pub(super) fn find_direct(&mut self, scene: Scene) {
        let Some(author) = self.direct_author.take() else {
            return;
        };
        // Whoever holds the card may have written its registers too.
        self.forecast(scene.vga);
        let memory = scene.vga.memory();
        for start in (0..MEMORY_BYTES).step_by(COMPARED_BYTES) {
            let block = start..start + COMPARED_BYTES;
            if memory[block.clone()] == self.known[block.clone()] {
                continue;
            }
            for index in block {
                if memory[index] != self.known[index] {
                    let event = Event::Direct { bytes: 1, late: 0 };
                    let entry = self.entry(Scene { author, ..scene }, event);
                    let row = self.list(entry);
                    self.frame.traffic.direct += 1;
                    self.stamp(scene.vga, Bytes::at(index), entry, row, Way::Direct);
                }
            }
        }
    }

    fn stamp(&mut self, vga: &Vga, bytes: Bytes, entry: Entry, row: u32, way: Way) {
        if self.shown_on.is_empty() {
            self.map_picture(vga);
        }
        let (frame, origin) = (&mut self.frame, entry.origin);
        let (was_torn, mut late_changes) = (frame.tearing.is_torn(), 0);
        for index in bytes.indices() {
            let value = vga.memory()[index];
            let has_changed = std::mem::replace(&mut self.known[index], value) != value;
            let is_after_beam = usize::from(self.shown_on[index]) < vga.lines_drawn();
            // Below the picture, drawing is for the next one.
            let is_seen = has_changed && self.shown_on[index] != UNSEEN && !vga.is_below_picture();
            let is_late = is_seen && is_after_beam;
            let is_racing = is_seen && !is_after_beam && vga.lines_drawn() > 0;

            let stamp = frame.stamps.get_mut(index);
            let earlier = Some(*stamp).filter(|it| it.origin.frame == origin.frame);
            let earlier = earlier.unwrap_or_default();
            let tearing = &mut frame.tearing;
            tearing.has_early |= is_seen && !is_late;
            tearing.late.count(is_late && !earlier.is_late, origin);
            (tearing.racing).count(is_racing && !earlier.is_racing, origin);
            if is_seen && vga.start_address() != vga.latched_start() {
                tearing.pending_start = Some(vga.start_address());
            }
            late_changes += u32::from(is_late);
            if is_after_beam && !earlier.is_after_beam {
                frame.overwritten.push((index as u32, *stamp));
            }
            *stamp = Stamp {
                origin,
                row,
                way,
                count: earlier.count.saturating_add(1),
                is_late: is_late || earlier.is_late,
                is_racing: is_racing || earlier.is_racing,
                is_after_beam,
            };
        }
        if let Some(Event::Memory(Run { late, .. }) | Event::Direct { late, .. }) =
            frame.log.get_mut(row as usize).map(|it| &mut it.event)
        {
            *late += late_changes;
        }
        let has_torn = frame.tearing.is_torn() && !was_torn;
        self.breaks.check_change(entry, bytes, has_torn);
    }

    fn map_picture(&mut self, vga: &Vga) {
        self.shown_on.resize(MEMORY_BYTES, UNSEEN);
        let (locate, sources) = (vga.pixel_locator(), &self.frame.sources);
        for (line, &source) in sources.iter().enumerate() {
            if line > 0 && sources[line - 1] == source {
                continue;
            }
            for index in (0..vga.screen_size().0).flat_map(|x| locate(source, x).indices()) {
                self.shown_on[index] = self.shown_on[index].min(line as u16);
            }
        }
    }
}

fn one_access(address: u32, value: u8) -> Run {
    Run {
        low: address,
        high: address,
        value,
        ..Run::default()
    }
}
