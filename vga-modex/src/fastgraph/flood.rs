//! Flood fill.

use std::borrow::BorrowMut;

use super::geometry::pixels_in;
use super::surface::Surface;
use super::{Fastgraph, Point, Rect};
use crate::pc::Machine;

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Gives the current colour to every pixel of the seed's colour that is joined to the seed by
    /// its sides, as far as the edges of the page (`fg_paint`).
    #[doc(alias = "fg_paint")]
    #[track_caller]
    pub fn paint(&mut self, seed: impl Into<Point>) {
        self.begin_drawing(pixels_in(self.shape().area()));
        self.fill_within(self.whole_page(self.page()), seed.into());
    }

    /// [`paint`](Self::paint), stopping at the clip region as well (`fg_flood`).
    #[doc(alias = "fg_flood")]
    #[track_caller]
    pub fn flood(&mut self, seed: impl Into<Point>) {
        self.begin_drawing(pixels_in(self.shape().area()));
        let bounds = self.whole_page(self.page()).intersection(self.clip());
        self.fill_within(bounds, seed.into());
    }

    fn fill_within(&mut self, bounds: Rect, seed: Point) {
        if bounds.contains(seed) {
            let colour = self.colour();
            self.on_active_page(|mut page| fill_region(&mut page, bounds, seed, colour));
        }
    }
}

fn fill_region(page: &mut Surface, bounds: Rect, seed: Point, colour: u8) {
    let old = page.pixel(seed);
    // Progress is kept in a copy, because an AND or OR may leave a filled pixel as it was.
    let mut copy = page.read_rect(bounds);
    let width = bounds.width() as usize;
    let mut seeds = vec![(
        (seed.x - bounds.min_x) as usize,
        (seed.y - bounds.min_y) as usize,
    )];
    while let Some((x, y)) = seeds.pop() {
        let row = &mut copy[y * width..][..width];
        if row[x] != old {
            continue;
        }
        let start = x - row[..x]
            .iter()
            .rev()
            .take_while(|&&pixel| pixel == old)
            .count();
        let end = x + row[x..].iter().take_while(|&&pixel| pixel == old).count();
        row[start..end].fill(!old);
        page.fill(
            bounds.top_left().offset(start as i32, y as i32),
            end - start,
            colour,
        );

        for y in [y.wrapping_sub(1), y + 1] {
            let Some(row) = copy.chunks(width).nth(y) else {
                continue;
            };
            let starts_run = |&x: &usize| row[x] == old && (x == start || row[x - 1] != old);
            seeds.extend((start..end).filter(starts_run).map(|x| (x, y)));
        }
    }
}
