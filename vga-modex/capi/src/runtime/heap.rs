//! An allocator of addresses. Its records are the library's own, where no stray store can reach.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

#[derive(Default)]
pub struct Heap {
    /// The end of each gap, by its start.
    gaps: BTreeMap<u32, u32>,
    /// The end of each block, by its start.
    blocks: HashMap<u32, u32>,
}

impl Heap {
    /// Makes these addresses free.
    pub fn add(&mut self, mut range: Range<u32>) {
        if let Some(start) = self.gap_before(range.start) {
            range.start = start;
        }
        if let Some(end) = self.gaps.remove(&range.end) {
            range.end = end;
        }
        if !range.is_empty() {
            self.gaps.insert(range.start, range.end);
        }
    }

    /// The start of the gap that ends at this address.
    pub fn gap_before(&self, end: u32) -> Option<u32> {
        let (&start, _) = self
            .gaps
            .range(..end)
            .next_back()
            .filter(|gap| *gap.1 == end)?;
        Some(start)
    }

    /// Takes a gap out of the heap.
    pub fn remove_gap(&mut self, start: u32) {
        self.gaps.remove(&start);
    }

    /// The start of the lowest gap that has room.
    pub fn allocate(&mut self, bytes: u32) -> Option<u32> {
        let (&start, _) = self
            .gaps
            .iter()
            .find(|&(start, end)| end - start >= bytes)?;
        self.blocks.insert(start, start);
        self.resize(start, bytes).then_some(start)
    }

    /// Changes a block's size where it is, if there is room.
    pub fn resize(&mut self, start: u32, bytes: u32) -> bool {
        let Some(&end) = self.blocks.get(&start) else {
            return false;
        };
        let limit = self.gaps.get(&end).copied().unwrap_or(end);
        if bytes > limit - start {
            return false;
        }
        self.gaps.remove(&end);
        self.blocks.insert(start, start + bytes);
        if start + bytes < limit {
            self.gaps.insert(start + bytes, limit);
        }
        true
    }

    pub fn size(&self, start: u32) -> Option<u32> {
        self.blocks.get(&start).map(|end| end - start)
    }

    /// Does nothing unless a block starts there.
    pub fn free(&mut self, start: u32) {
        if let Some(end) = self.blocks.remove(&start) {
            self.add(start..end);
        }
    }

    pub fn largest(&self) -> u32 {
        self.gaps
            .iter()
            .map(|(start, end)| end - start)
            .max()
            .unwrap_or(0)
    }
}
