//! Sorting and searching with the program's own comparison.

use std::cmp::Ordering;

use crate::abi::Function;
use crate::process::*;

/// The library's own work for each comparison.
const CYCLES: u32 = 40;

fn compare(p: &mut Process, comparison: Function, one: Ptr, other: Ptr) -> Ordering {
    p.spend(CYCLES);
    p.call(comparison, |p| {
        p.push::<Ptr>(other);
        p.push::<Ptr>(one);
    });
    Int::from_bits(p, p.cpu.ax.get().into()).cmp(&0)
}

/// A merge sort. Unlike Rust's, it bears a comparison that contradicts itself.
fn sorted(items: &[u32], is_after: &mut impl FnMut(u32, u32) -> bool) -> Vec<u32> {
    if items.len() < 2 {
        return items.to_vec();
    }
    let (left, right) = items.split_at(items.len() / 2);
    let (left, right) = (sorted(left, is_after), sorted(right, is_after));
    let (mut left, mut right, mut merged) =
        (&left[..], &right[..], Vec::with_capacity(items.len()));
    while let (Some(&one), Some(&other)) = (left.first(), right.first()) {
        let side = if is_after(one, other) {
            &mut right
        } else {
            &mut left
        };
        merged.extend(side.split_off_first());
    }
    [&merged, left, right].concat()
}

fn find(
    p: &mut Process,
    key: Ptr,
    base: Ptr,
    count: u32,
    size: u32,
    comparison: Ptr,
) -> Option<Ptr> {
    let comparison = p.function(comparison);
    (0..count)
        .map(|index| base + index.wrapping_mul(size))
        .find(|&element| compare(p, comparison, key, element).is_eq())
}

routines! {
    /// Equal elements keep their order.
    fn qsort(p, base: Ptr, count: Unsigned, size: Unsigned, comparison: CodePtr) {
        if count < 2 || size == 0 {
            return;
        }
        let (comparison, old) = (p.function(comparison), p.bytes(base, count as usize * size as usize));
        let offsets: Vec<u32> = (0..count).map(|index| index * size).collect();
        let order = sorted(&offsets, &mut |one, other| compare(p, comparison, base + one, base + other).is_gt());
        let new: Vec<u8> = order.iter().flat_map(|&offset| &old[offset as usize..][..size as usize]).copied().collect();
        p.write(base, &new);
        p.spend(count.ilog2() * new.len() as u32);
    }

    fn bsearch(p, key: Ptr, base: Ptr, count: Unsigned, size: Unsigned, comparison: CodePtr) -> Ptr {
        let mut range = 0..count;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            let element = base + middle.wrapping_mul(size);
            match compare(p, p.function(comparison), key, element) {
                Ordering::Equal => return element,
                Ordering::Less => range.end = middle,
                Ordering::Greater => range.start = middle + 1,
            }
        }
        Ptr::NULL
    }

    fn lfind | _lfind(p, key: Ptr, base: Ptr, count: Ptr, size: Unsigned, comparison: CodePtr) -> Ptr {
        let count = p.get::<Unsigned>(count);
        find(p, key, base, count, size, comparison).unwrap_or(Ptr::NULL)
    }

    fn lsearch | _lsearch(p, key: Ptr, base: Ptr, count: Ptr, size: Unsigned, comparison: CodePtr) -> Ptr {
        let known = p.get::<Unsigned>(count);
        find(p, key, base, known, size, comparison).unwrap_or_else(|| {
            let end = base + known.wrapping_mul(size);
            p.copy(end, key, size as usize);
            p.set::<Unsigned>(count, known.wrapping_add(1));
            end
        })
    }
}
