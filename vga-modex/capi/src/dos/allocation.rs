//! The far heap, which is the ordinary one. Sizes are read as 32 bits, as DOS's `long` was.

use crate::boundary::{Ptr, size};
use crate::memory::far;

/// What a well-configured PC had free. Asking never lowers it.
const FREE_BYTES: u64 = 600_000;

export! {
    /// Zeroed, as fresh DOS memory usually was.
    fn farmalloc | _fmalloc | _nmalloc(bytes: i32) -> Ptr {
        Ptr::allocate(size(bytes, "size"), 1)
    }

    fn farcalloc | _fcalloc | halloc | _halloc(count: i32, item_bytes: i32) -> Ptr {
        Ptr::allocate(size(count, "count"), size(item_bytes, "size"))
    }

    fn farrealloc | _frealloc(block: Ptr, bytes: i32) -> Ptr {
        block.reallocate(size(bytes, "size"))
    }

    fn farfree | _ffree | _nfree | hfree | _hfree(block: Ptr) {
        block.free();
    }

    fn coreleft | farcoreleft | _memavl | _memmax() -> u64 {
        FREE_BYTES
    }

    fn _dos_allocmem(paragraphs: i32, segment: Ptr<u32>) -> i32 {
        let block = Ptr::allocate(usize::from(paragraphs as u16), far::PARAGRAPH);
        segment.set(far::segment(block.address()).into());
        0
    }

    fn allocmem(paragraphs: i32, segment: Ptr<u32>) -> i32 {
        _dos_allocmem(paragraphs, segment) - 1
    }

    fn freemem | _dos_freemem(segment: i32) -> i32 {
        far::pointer(segment, 0).free();
        0
    }
}
