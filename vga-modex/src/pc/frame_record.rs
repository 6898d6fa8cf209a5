//! What is kept of one frame, from the start of a retrace to the start of the next.

use std::rc::Rc;

use super::log_entry::{Entry, Origin};
use super::{Mark, Speed};
use crate::vga::{MEMORY_BYTES, Source, Unit};

/// Past this many rows, drawing is counted but not listed. Anything else has as many again.
pub(crate) const MAX_DRAWING_ROWS: usize = 200_000;
/// The machines that a frame's accesses are held against.
pub(crate) const PERIOD_SPEEDS: [Speed; 2] = [Speed::Isa386, Speed::LocalBus486];

/// How a byte got into memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Way {
    #[default]
    Stored,
    /// Through the latches, and the plane address that they were loaded from if that was seen.
    Copied(Option<u16>),
    Direct,
    /// By a mode set.
    Cleared,
}

/// The last write to one byte.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stamp {
    pub origin: Origin,
    /// Its row in that frame's log.
    pub row: u32,
    pub way: Way,
    /// The writes to the byte in that frame; 0 if none was ever seen.
    pub count: u8,
    /// Whether one of them changed it behind the beam.
    pub is_late: bool,
    /// Whether one of them changed it ahead of the beam, once the picture had begun.
    pub is_racing: bool,
    /// Whether one of them came after the beam had shown it.
    pub is_after_beam: bool,
}

const PAGE_STAMPS: usize = 1024;

/// A stamp for each byte of video memory. Frames share the pages that they do not change.
#[derive(Clone)]
pub(crate) struct Stamps(Vec<Rc<[Stamp; PAGE_STAMPS]>>);

impl Default for Stamps {
    fn default() -> Self {
        Self::all(Stamp::default())
    }
}

impl Stamps {
    pub fn all(stamp: Stamp) -> Self {
        let page = Rc::new([stamp; PAGE_STAMPS]);
        Self(vec![page; MEMORY_BYTES / PAGE_STAMPS])
    }

    pub fn get(&self, index: usize) -> Option<&Stamp> {
        Some(&self.0[index / PAGE_STAMPS][index % PAGE_STAMPS]).filter(|stamp| stamp.count > 0)
    }

    pub fn get_mut(&mut self, index: usize) -> &mut Stamp {
        &mut Rc::make_mut(&mut self.0[index / PAGE_STAMPS])[index % PAGE_STAMPS]
    }
}

/// Something that keeps its value from frame to frame, and whose last writer is remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Setting {
    /// A unit by its number, and an index.
    Register(u8, u8),
    Colour(u8),
    Divisor,
}

impl Setting {
    pub fn register(unit: Unit, index: u8) -> Self {
        Self::Register(unit as u8, index)
    }
}

/// A frame's accesses.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traffic {
    pub byte_outs: u64,
    pub word_outs: u64,
    pub map_masks: u64,
    pub ins: u64,
    /// Reads of the status port, which are waiting and not work.
    pub polls: u64,
    pub reads: u64,
    pub writes: u64,
    pub copies: u64,
    pub direct: u64,
    /// For each period speed, the time saved by bytes that shared an access with their neighbours.
    pub saved_ns: [u64; PERIOD_SPEEDS.len()],
}

impl Traffic {
    /// How long each period machine's bus would be busy.
    pub fn busy_ns(&self) -> [u64; PERIOD_SPEEDS.len()] {
        std::array::from_fn(|machine| {
            let timing = PERIOD_SPEEDS[machine].timing();
            let ns = self.byte_outs * timing.port_write_ns
                + self.word_outs * timing.port_word_write_ns
                + self.ins * timing.port_read_ns
                + self.reads * timing.memory_read_ns
                + self.writes * timing.memory_write_ns;
            ns.saturating_sub(self.saved_ns[machine])
        })
    }
}

/// The changes to bytes that the frame shows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tearing {
    /// Whether any was made before the beam came to its byte, and so is in the picture.
    pub has_early: bool,
    /// Those of them that were made once the picture had begun.
    pub racing: Changes,
    /// Made after the beam had passed but before it left the picture, and so missing from it.
    pub late: Changes,
    /// A start address that was waiting for its retrace when the visible page was drawn on.
    pub pending_start: Option<u16>,
}

impl Tearing {
    /// Whether the picture is neither what memory held before the drawing nor what it held after.
    pub fn is_torn(&self) -> bool {
        self.has_early && self.late.bytes > 0
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Changes {
    /// Each counts once, however often it changed.
    pub bytes: u32,
    pub first: Option<Origin>,
}

impl Changes {
    pub fn count(&mut self, is_new: bool, origin: Origin) {
        if is_new {
            self.bytes += 1;
            self.first.get_or_insert(origin);
        }
    }
}

#[derive(Default)]
pub(crate) struct FrameRecord {
    /// The retraces before it.
    pub number: u64,
    /// The start address that the card took up as it began.
    pub start: u16,
    /// Where each line of the picture came from, or will if no register changes.
    pub sources: Vec<Source>,
    pub log: Vec<Entry>,
    /// The accesses that the log had no room for.
    pub unlisted: u64,
    pub traffic: Traffic,
    /// The memory writes during each scan line.
    pub line_writes: Vec<u32>,
    pub tearing: Tearing,
    pub stamps: Stamps,
    /// Bytes that were written after the beam had shown them: the index, and the stamp until then.
    pub overwritten: Vec<(u32, Stamp)>,
    pub setters: std::collections::BTreeMap<Setting, Origin>,
    /// These two are filled in as the frame ends.
    pub marks: Vec<Mark>,
    pub divisor: u32,
}
