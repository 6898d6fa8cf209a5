//! The far heap, which is the ordinary one. Sizes are read as 32 bits, as DOS's `long` was.

use crate::boundary::{Ptr, size};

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
}
