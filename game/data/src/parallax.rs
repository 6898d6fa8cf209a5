//! Laying a sky's backdrops over each other, a row of pixels at a time.

use super::{Backdrop, Bitmap, Sky, overlay};

/// A narrow picture is repeated to this width beforehand, so that a row takes few pieces.
const LEAST_WIDTH: usize = 256;

/// A time since the game began, fine enough for the pictures between two steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment(pub i64);

impl Moment {
    /// The parts in a step.
    pub const PARTS: i64 = 60;

    /// The end of this step.
    pub fn of_step(step: u32) -> Self {
        Self(i64::from(step) * Self::PARTS)
    }
}

/// Where on the map each backdrop has its top-left pixel, for one picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Corners(Vec<[i64; 2]>);

/// How much of what is behind it a row of a picture hides.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Nothing,
    Some,
    All,
}

struct Layer<'a> {
    backdrop: &'a Backdrop,
    picture: Bitmap,
    covers: Vec<Cover>,
}

impl<'a> Layer<'a> {
    fn new(backdrop: &'a Backdrop) -> Self {
        let (source, repeats) = (backdrop.picture.unpack(), backdrop.repeats[0]);
        let copies = if repeats {
            LEAST_WIDTH.div_ceil(source.width())
        } else {
            1
        };
        let mut rows = Vec::from_iter(source.rows().map(|row| row.repeat(copies)));
        if !backdrop.repeats[1] {
            // One more row at each end stands for all that is beyond it.
            rows.insert(0, plain(&rows[0]));
            rows.push(plain(&rows[source.height()]));
        }
        let cover = |row: &Vec<u8>| match row.iter().filter(|&&it| it != 0).count() {
            0 => Cover::Nothing,
            drawn if drawn == row.len() && repeats => Cover::All,
            _ => Cover::Some,
        };
        Self {
            backdrop,
            picture: Bitmap::new(source.width() * copies, rows.len(), rows.concat()),
            covers: rows.iter().map(cover).collect(),
        }
    }

    /// Which row of the picture is `y` below its top.
    fn row_at(&self, y: i64) -> usize {
        let height = self.picture.height() as i64;
        match self.backdrop.repeats[1] {
            true => y.rem_euclid(height) as usize,
            false => (y + 1).clamp(0, height - 1) as usize,
        }
    }

    /// Lays a row over `out`, which starts `x` right of the picture's left edge.
    fn paint(&self, row: usize, x: i64, mut out: &mut [u8]) {
        let width = self.picture.width();
        let pixels = &self.picture.pixels()[row * width..][..width];
        if !self.backdrop.repeats[0] {
            let skipped = |count: i64, length: usize| count.clamp(0, length as i64) as usize;
            let before = skipped(-x, out.len());
            return overlay(&mut out[before..], &pixels[skipped(x, width)..]);
        }
        let mut piece = &pixels[x.rem_euclid(width as i64) as usize..];
        while !out.is_empty() {
            let (now, later) = out.split_at_mut(piece.len().min(out.len()));
            overlay(now, piece);
            (out, piece) = (later, pixels);
        }
    }
}

/// A row as long as this one, in its commonest colour. The row itself would make a stripe of a star.
fn plain(row: &[u8]) -> Vec<u8> {
    let mut counts = [0; 256];
    row.iter().for_each(|&it| counts[usize::from(it)] += 1);
    let commonest = (0..=u8::MAX).max_by_key(|&it| counts[usize::from(it)]);
    vec![commonest.unwrap_or_default(); row.len()]
}

/// A sky, made ready to paint.
pub struct Parallax<'a> {
    colour: u8,
    layers: Vec<Layer<'a>>,
}

impl<'a> Parallax<'a> {
    /// Looks through the backdrops once, for the rows that are empty or full.
    pub fn new(sky: &'a Sky) -> Self {
        Self {
            colour: sky.colour,
            layers: sky.backdrops.iter().map(Layer::new).collect(),
        }
    }

    /// Where the backdrops are when the screen's top-left pixel is the map's pixel `camera`.
    pub fn corners(&self, camera: [i32; 2], now: Moment) -> Corners {
        let corner = |Layer { backdrop, .. }: &Layer| {
            [0, 1].map(|axis| {
                let camera = i64::from(camera[axis]);
                let drifted = i64::from(backdrop.drift[axis]) * now.0 / Moment::PARTS;
                let scrolled = i64::from(backdrop.parallax[axis]) * camera - drifted;
                let on_screen =
                    i64::from(backdrop.offset[axis]) - scrolled.div_euclid(Backdrop::WHOLE.into());
                camera + on_screen
            })
        };
        Corners(self.layers.iter().map(corner).collect())
    }

    /// Fills `out` with the sky from the map's pixel (`x`, `y`) rightwards.
    pub fn paint_row(&self, corners: &Corners, x: i32, y: i32, out: &mut [u8]) {
        let mut rows = [0; Sky::MOST_LAYERS];
        let mut hindmost = 0;
        for (number, (layer, [_, top])) in self.layers.iter().zip(&corners.0).enumerate().rev() {
            rows[number] = layer.row_at(i64::from(y) - top);
            if layer.covers[rows[number]] == Cover::All {
                hindmost = number;
                break;
            }
        }
        out.fill(self.colour);
        let seen = self.layers.iter().zip(&corners.0).zip(rows).skip(hindmost);
        for ((layer, [left, _]), row) in seen {
            if layer.covers[row] != Cover::Nothing {
                layer.paint(row, i64::from(x) - left, out);
            }
        }
    }
}
