//! Rectangles of video memory, kept by the program just as the card holds them.
//!
//! A block has all the rows of one plane from the top, and then those of the next.

use std::borrow::BorrowMut;

use super::backend::{Block, Storage};
use super::geometry::pixels_in;
use super::page_shape::MAX_PAGE_WIDTH;
use super::{Fastgraph, Rect};
use crate::packing::{pack, unpack};
use crate::pc::Machine;
use crate::vga::PLANES;

const ALL_PLANES: [usize; PLANES] = [0, 1, 2, 3];

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// The bytes of a rectangle of the active page, widened to whole addresses (`fg_getblock`).
    #[doc(alias = "fg_getblock")]
    #[track_caller]
    pub fn get_block(&mut self, area: Rect) -> Vec<u8> {
        self.begin_drawing(pixels_in(area));
        self.read_block(self.page(), area, &ALL_PLANES)
    }

    /// Puts back what [`get_block`](Self::get_block) gave, in a rectangle that widens to the same
    /// size (`fg_putblock`). Missing bytes are 0.
    #[doc(alias = "fg_putblock")]
    #[track_caller]
    pub fn put_block(&mut self, area: Rect, block: &[u8]) {
        self.begin_drawing(pixels_in(area));
        self.write_block(self.page(), area, &ALL_PLANES, block, usize::MAX);
    }

    /// How many bytes [`get_block`](Self::get_block) gives for a rectangle.
    pub fn block_size(&self, area: Rect) -> usize {
        self.begin();
        let area = self.block_area(area);
        self.image_size(area.width() as usize, area.height() as usize)
    }

    /// Widened, and no larger than video memory.
    fn block_area(&self, area: Rect) -> Rect {
        let area = self.widened(area);
        let rows = self.shape().clip_limits().max_y + 1;
        Rect::with_size(
            area.top_left(),
            area.width().min(MAX_PAGE_WIDTH),
            area.height().min(rows),
        )
    }

    /// Of a 16-colour mode, only these planes are read.
    pub(super) fn read_block(&mut self, page: u8, area: Rect, planes: &[usize]) -> Vec<u8> {
        let area = self.block_area(area);
        let Some(storage) = self.shape().storage else {
            return self.read_cells(page, area).into_flattened();
        };
        let pixels = self.on_page(page, |mut page| page.read_rect(area));
        match storage {
            Storage::Planar => {
                let plane_of = |&plane: &usize| pack(&pixels, 1, move |pixel| pixel >> plane);
                planes.iter().flat_map(plane_of).collect()
            }
            Storage::Unchained => {
                let plane_of = |plane| pixels.iter().skip(plane).step_by(PLANES).copied();
                (0..PLANES).flat_map(plane_of).collect()
            }
            _ => pack(&pixels, self.image_bits(), |pixel| pixel).collect(),
        }
    }

    /// Writes at most `rows` of the block.
    pub(super) fn write_block(
        &mut self,
        page: u8,
        area: Rect,
        planes: &[usize],
        block: &[u8],
        rows: usize,
    ) {
        let area = self.block_area(area);
        let (width, height) = (area.width() as usize, area.height() as usize);
        let count = width * height;
        let mut block = block.to_vec();
        block.resize(2 * count, 0);
        let pixels: Vec<u8> = match self.shape().storage {
            None => return self.write_cells(page, area, block.as_chunks().0),
            Some(Storage::Planar) => {
                let bits = unpack(&block[..count / 8 * planes.len()], 1);
                let part = |at: usize, (n, plane): (usize, &usize)| bits[n * count + at] << plane;
                let pixel = |at| planes.iter().enumerate().map(|plane| part(at, plane)).sum();
                (0..count).map(pixel).collect()
            }
            Some(Storage::Unchained) => (0..count)
                .map(|at| block[at % PLANES * (count / PLANES) + at / PLANES])
                .collect(),
            Some(_) => unpack(&block[..count], self.image_bits()),
        };
        let pixels = Block::new(&pixels, width, width, height.min(rows));
        self.on_page(page, |mut page| page.put(area.top_left(), pixels));
    }
}
