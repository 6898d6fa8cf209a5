//! The spans inside polygons, curves and borders.

use std::collections::BTreeMap;

use super::{Canvas, Point, Rect};

/// Columns `left` to `right` of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub left: i32,
    pub right: i32,
    pub y: i32,
}

impl Span {
    pub fn new(left: i32, right: i32, y: i32) -> Self {
        Self { left, right, y }
    }

    pub fn length(self) -> usize {
        (self.right - self.left + 1).max(0) as usize
    }

    pub fn within(self, area: Rect) -> Option<Self> {
        let part = Rect::new(self.left, self.right, self.y, self.y).intersection(area);
        (!part.is_empty()).then_some(Self::new(part.min_x, part.max_x, self.y))
    }
}

/// The inside of a polygon by the even-odd rule, on the rows of `clip`. Its lowest row is left out.
pub fn polygon_spans(corners: &[Point], clip: Rect) -> Vec<Span> {
    let mut crossings = Vec::new();
    for (&one, &other) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (top, bottom) = if one.y < other.y {
            (one, other)
        } else {
            (other, one)
        };
        let (across, down) = (i64::from(bottom.x - top.x), i64::from(bottom.y - top.y));
        let rows = top.y.max(clip.min_y)..bottom.y.min(clip.max_y + 1);
        crossings.extend(rows.map(|y| (y, top.x + (i64::from(y - top.y) * across / down) as i32)));
    }
    crossings.sort_unstable();
    let pairs = crossings.as_chunks().0.iter();
    pairs
        .map(|&[(y, left), (_, right)]| Span::new(left, right, y))
        .collect()
}

/// Each row from the leftmost of these points to the rightmost.
pub fn spans_between(outline: &[Point]) -> Vec<Span> {
    let mut rows = BTreeMap::new();
    for at in outline {
        let span = rows.entry(at.y).or_insert(Span::new(at.x, at.x, at.y));
        *span = Span::new(span.left.min(at.x), span.right.max(at.x), at.y);
    }
    rows.into_values().collect()
}

/// The region about `seed` that `border` and the clip region enclose. It does not spread to a run
/// for whose row and pixels `is_done` is true.
pub fn region_spans(
    canvas: &mut Canvas,
    seed: Point,
    border: u8,
    is_done: impl Fn(i32, &[u8]) -> bool,
) -> Vec<Span> {
    let clip = canvas.clip();
    if !clip.contains(seed) {
        return Vec::new();
    }
    let ns = canvas.ns;
    // A run is painted with the border once it is taken, which keeps it from being taken again.
    let mut rows: Vec<Option<Vec<u8>>> = vec![None; clip.max_y as usize + 1];
    let (mut spans, mut pending) = (Vec::new(), vec![Span::new(seed.x, seed.x, seed.y)]);
    while let Some(next) = pending.pop() {
        let Some(Span { left, right, y }) = next.within(clip) else {
            continue;
        };
        let row = rows[y as usize].get_or_insert_with(|| canvas.read(Span::new(0, clip.max_x, y)));
        for x in left..=right {
            if row[x as usize] == border {
                continue;
            }
            let is_inside = |&x: &i32| row[x as usize] != border;
            let left = (clip.min_x..x)
                .rev()
                .take_while(is_inside)
                .last()
                .unwrap_or(x);
            let right = (x..=clip.max_x).take_while(is_inside).last().unwrap_or(x);
            let run = &mut row[left as usize..=right as usize];
            if spans.is_empty() || !is_done(y, run) {
                spans.push(Span::new(left, right, y));
                pending.extend([y - 1, y + 1].map(|y| Span::new(left, right, y)));
            }
            run.fill(border);
        }
    }
    // The libraries read less than whole rows, and charge for that themselves.
    canvas.ns = ns;
    spans
}
