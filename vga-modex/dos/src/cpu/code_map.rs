//! Which bytes of conventional memory have been decoded, so that a write to them is noticed.

use std::ops::Range;

use vga_modex::pc::CONVENTIONAL_BYTES;

/// No trace covers more, so those that cover a byte are found by looking back this far.
pub const MAX_TRACE_BYTES: usize = 128;

type PerByte<T> = Box<[T; CONVENTIONAL_BYTES]>;

/// Zeros cost nothing until they are written to.
pub fn zeros<T: Clone + Default>() -> PerByte<T> {
    let zeros = vec![T::default(); CONVENTIONAL_BYTES].try_into();
    zeros.unwrap_or_else(|_| unreachable!("the length is the array's"))
}

pub struct CodeMap {
    /// The first step of the trace that begins at each address, or 0.
    pub entries: PerByte<u32>,
    /// How many bytes that trace covers.
    lengths: PerByte<u8>,
    /// Not 0 where a trace may rely on the byte.
    pub watched: PerByte<u8>,
    /// Where the program has changed code that it had run. Traces check such bytes as they go.
    patched: PerByte<bool>,
}

impl Default for CodeMap {
    fn default() -> Self {
        Self {
            entries: zeros(),
            lengths: zeros(),
            watched: zeros(),
            patched: zeros(),
        }
    }
}

impl CodeMap {
    pub fn add_trace(&mut self, bytes: Range<usize>, first_step: usize) {
        self.entries[bytes.start] = first_step as u32;
        self.lengths[bytes.start] = bytes.len() as u8;
    }

    pub fn is_patched(&self, bytes: Range<usize>) -> bool {
        self.patched[bytes].contains(&true)
    }

    pub fn is_watched(&self, bytes: Range<usize>) -> bool {
        // With no early exit, it is done many bytes at a time.
        self.watched[bytes].iter().fold(0, |any, &mark| any | mark) != 0
    }

    /// Drops the traces that cover any of the bytes, and says whether there were some.
    pub fn drop_traces(&mut self, bytes: Range<usize>) -> bool {
        let mut has_dropped = false;
        for start in bytes.start.saturating_sub(MAX_TRACE_BYTES)..bytes.end {
            if self.entries[start] != 0 && start + usize::from(self.lengths[start]) > bytes.start {
                (self.entries[start], has_dropped) = (0, true);
            }
        }
        self.watched[bytes].fill(0);
        has_dropped
    }

    /// The program has changed a watched byte. Says whether it was still code.
    pub fn note_patch(&mut self, address: usize) -> bool {
        let was_code = self.drop_traces(address..address + 1);
        self.patched[address] |= was_code;
        was_code
    }

    /// DOS or a snapshot has replaced the bytes.
    pub fn note_load(&mut self, bytes: Range<usize>) {
        if self.is_watched(bytes.clone()) {
            self.drop_traces(bytes.clone());
            self.patched[bytes].fill(false);
        }
    }
}
