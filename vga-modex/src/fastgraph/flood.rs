//! Flood fill.

use std::borrow::BorrowMut;

use super::geometry::pixels_in;
use super::surface::Surface;
use super::{Fastgraph, Point, Rect};
use crate::pc::Machine;

/// The original asks the card about each pixel and its neighbours. At period speed, that and the
/// work between take about as long as this many reads.
const READS_PER_PIXEL: u64 = 6;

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
            let colour = self.ink();
            let filled =
                self.on_active_page(|mut page| fill_region(&mut page, bounds, seed, colour));
            let mut card = self.machine_mut().card_bus();
            card.pay(filled * READS_PER_PIXEL * card.timing().memory_read_ns);
        }
    }
}

/// Counts the pixels that it fills.
fn fill_region(page: &mut Surface, bounds: Rect, seed: Point, colour: u8) -> u64 {
    let old = page.pixel(seed);
    // Progress is kept in a copy, because an AND or OR may leave a filled pixel as it was. A row is
    // copied when the fill first reaches it.
    let mut copy: Vec<Option<Vec<u8>>> = vec![None; bounds.height() as usize];
    let read_row = |page: &mut Surface, y: usize| {
        page.read_rect(Rect::with_size(
            bounds.top_left().offset(0, y as i32),
            bounds.width(),
            1,
        ))
    };
    let mut seeds = vec![(
        (seed.x - bounds.min_x) as usize,
        (seed.y - bounds.min_y) as usize,
    )];
    let mut filled = 0;
    while let Some((x, y)) = seeds.pop() {
        let row = copy[y].get_or_insert_with(|| read_row(page, y));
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
        filled += (end - start) as u64;

        for y in [y.wrapping_sub(1), y + 1] {
            let Some(row) = copy.get_mut(y) else {
                continue;
            };
            let row = row.get_or_insert_with(|| read_row(page, y));
            let starts_run = |&x: &usize| row[x] == old && (x == start || row[x - 1] != old);
            seeds.extend((start..end).filter(starts_run).map(|x| (x, y)));
        }
    }
    filled
}
