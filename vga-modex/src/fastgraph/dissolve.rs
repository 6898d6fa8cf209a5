//! Dissolves.

use std::borrow::BorrowMut;

use super::Fastgraph;
use crate::pc::{Closed, Machine};

/// A dissolve takes this many frames, plus its delay.
const STEPS: u32 = 32;
/// How often each step stalls for the caller's delay.
const STALLS_PER_STEP: u32 = 32;

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Dissolves the visual page into the current colour (`fg_fadeout`). It takes 32 frames, and
    /// 1,024 times `delay` [stall units](Self::stall) more.
    #[doc(alias = "fg_fadeout")]
    #[track_caller]
    pub fn fade_out(&mut self, delay: u32) -> Result<(), Closed> {
        self.begin();
        let colour = self.ink();
        self.dissolve(delay, |_| colour)
    }

    /// Dissolves the visual page into a copy of the hidden page, as fast as
    /// [`fade_out`](Self::fade_out) (`fg_fadein`).
    #[doc(alias = "fg_fadein")]
    #[track_caller]
    pub fn fade_in(&mut self, delay: u32) -> Result<(), Closed> {
        self.begin();
        let area = self.whole_page(self.visual_page());
        let hidden = self.on_page(self.hidden_page(), |mut page| page.read_rect(area));
        self.dissolve(delay, |index| {
            hidden.get(index).copied().unwrap_or_default()
        })
    }

    /// `colour_of` is given the pixel's place in row order.
    fn dissolve(&mut self, delay: u32, colour_of: impl Fn(usize) -> u8) -> Result<(), Closed> {
        let area = self.whole_page(self.visual_page());
        let width = area.width() as usize;
        for step in 0..STEPS {
            self.on_page(self.visual_page(), |mut page| {
                let spans = page
                    .place
                    .spans(area.top_left(), width, area.height() as usize);
                page.paint(spans, |x, y| {
                    let index = y * width + x;
                    (step_of(index) == step).then(|| colour_of(index))
                });
            });
            self.stall(delay.saturating_mul(STALLS_PER_STEP))?;
            self.machine_mut().wait_retrace()?;
        }
        Ok(())
    }
}

/// The step at which a pixel changes: a hash, so that no pattern shows.
fn step_of(index: usize) -> u32 {
    const GOLDEN_RATIO: u32 = 0x9E37_79B9;
    let mixed = (index as u32).wrapping_mul(GOLDEN_RATIO);
    (mixed ^ mixed >> 15).wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - STEPS.ilog2())
}
