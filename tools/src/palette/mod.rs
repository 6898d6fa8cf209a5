//! Fitting art into 256 colours of which the first 32 are fixed.
//!
//! Colours are compared as the VGA shows them, at 6 bits a channel.

pub mod file;
mod quantise;

use crate::image::{Image, Pixel, Rgb};
use crate::report;
use std::collections::HashMap;
use std::path::Path;
use tommy_data::{Bitmap, FIXED_COLOURS, Palette, Picture, as_displayed};

/// Colour 0 is black too, but sprites and foreground tiles cannot draw it.
const OPAQUE_BLACK: u8 = 7;

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Free,
    Static(Rgb),
    /// Part of a palette cycle, and so only for pixels of exactly this colour.
    Cycling(Rgb),
    /// Kept for an effect, and so not for any pixel.
    Reserved(Rgb),
    /// Not the same in every level, and so of no use to sprites.
    Varying,
}

/// A palette in the making.
#[derive(Clone)]
pub struct Slots([Slot; 256]);

impl Slots {
    /// The fixed colours and 224 free slots.
    pub fn new() -> Self {
        let slot = |index| {
            FIXED_COLOURS
                .get(index)
                .copied()
                .map_or(Slot::Free, Slot::Static)
        };
        Self(std::array::from_fn(slot))
    }

    /// The fixed colours, then the rest of `palette`.
    pub fn full(palette: &Palette) -> Self {
        let mut slots = Self::new();
        (0..=u8::MAX)
            .zip(palette)
            .for_each(|(index, &colour)| slots.claim(index, colour));
        slots
    }

    /// What all of `palettes` agree on, or could.
    pub fn common(palettes: &[Self]) -> Self {
        let merge = |common, slot| match (common, slot) {
            (_, Slot::Cycling(_) | Slot::Reserved(_)) => Slot::Varying,
            (Slot::Free, other) | (other, Slot::Free) => other,
            _ if common == slot => common,
            _ => Slot::Varying,
        };
        let slot = |index: usize| {
            palettes
                .iter()
                .map(|slots| slots.0[index])
                .fold(Slot::Free, merge)
        };
        Self(std::array::from_fn(slot))
    }

    pub fn free(&self) -> usize {
        self.0.iter().filter(|&&slot| slot == Slot::Free).count()
    }

    /// Gives slot `index` this colour, if it is still free.
    pub fn claim(&mut self, index: u8, colour: Rgb) {
        let slot = &mut self.0[usize::from(index)];
        if *slot == Slot::Free {
            *slot = Slot::Static(as_displayed(colour));
        }
    }

    /// Lets pixels that come with an index keep it, where the slot is still free.
    pub fn claim_indices<'a>(&mut self, pixels: impl IntoIterator<Item = &'a Pixel>) {
        for pixel in pixels.into_iter().filter(|pixel| pixel.is_drawn()) {
            if let Some(index) = pixel.index {
                self.claim(index, pixel.rgb);
            }
        }
    }

    /// Puts a cycle's colours side by side, where they already are or else as high as they fit.
    /// Returns the first one's index.
    pub fn add_cycle(&mut self, colours: &[Rgb]) -> Option<u8> {
        let colours: Vec<_> = colours.iter().copied().map(as_displayed).collect();
        let already_there = |slots: &[Slot]| {
            slots
                .iter()
                .zip(&colours)
                .try_fold(0, |count, (&slot, &colour)| match slot {
                    Slot::Free => Some(count),
                    _ => (slot == Slot::Static(colour)).then_some(count + 1),
                })
        };
        let (_, first) = self
            .0
            .windows(colours.len())
            .enumerate()
            .skip(FIXED_COLOURS.len())
            .filter_map(|(first, slots)| Some((already_there(slots)?, first)))
            .max()?;
        for (slot, colour) in self.0[first..].iter_mut().zip(colours) {
            *slot = Slot::Cycling(colour);
        }
        Some(first as u8)
    }

    /// The colours among `pixels` that the palette lacks, in order, with their pixel counts.
    pub fn missing<'a>(&self, pixels: impl IntoIterator<Item = &'a Pixel>) -> Vec<(Rgb, u64)> {
        let mut counts = HashMap::new();
        for pixel in pixels.into_iter().filter(|pixel| pixel.is_drawn()) {
            *counts.entry(as_displayed(pixel.rgb)).or_default() += 1;
        }
        for slot in self.0 {
            if let Slot::Static(colour) | Slot::Cycling(colour) = slot {
                counts.remove(&colour);
            }
        }
        let mut missing: Vec<_> = counts.into_iter().collect();
        missing.sort_unstable();
        missing
    }

    /// Gives at most `room` free slots to the colours of `pixels`. If that is too few, returns
    /// a sentence that says so.
    pub fn add<'a>(
        &mut self,
        pixels: impl IntoIterator<Item = &'a Pixel>,
        room: usize,
    ) -> Option<String> {
        let (missing, room) = (self.missing(pixels), room.min(self.free()));
        let given: Vec<_> = self.static_colours().map(|(_, colour)| colour).collect();
        let free = self.0.iter_mut().filter(|slot| **slot == Slot::Free);
        for (slot, colour) in free.zip(quantise::choose(&missing, &given, room)) {
            *slot = Slot::Static(colour);
        }
        let wanted = missing.len();
        (wanted > room).then(|| match room {
            0 => format!(
                "the palette lacks {}; the nearest that it has are used",
                report::counted(wanted, "colour")
            ),
            _ => format!("{wanted} colours were fitted into the {room} left in the palette"),
        })
    }

    /// Keeps at most `room` free slots, from the top, for colours that stand for those `wanted`
    /// (with their weights). Returns their indices.
    pub fn reserve(&mut self, wanted: &[(Rgb, u64)], room: usize) -> Vec<u8> {
        let chosen = quantise::choose(wanted, &[], room.min(self.free()));
        let slots = (0..=u8::MAX).zip(&mut self.0).rev();
        let take = |((index, slot), colour): ((u8, &mut Slot), Rgb)| {
            *slot = Slot::Reserved(as_displayed(colour));
            index
        };
        let free = slots.filter(|(_, slot)| **slot == Slot::Free);
        free.zip(chosen).map(take).collect()
    }

    /// Keeps the colours at `indices` from any further pixels, but for black and those `shared`.
    pub fn withhold(&mut self, indices: impl IntoIterator<Item = u8>, shared: &[Rgb]) {
        for index in indices {
            let slot = &mut self.0[usize::from(index)];
            if let Slot::Static(colour) = *slot
                && colour != [0; 3]
                && !shared.contains(&colour)
            {
                *slot = Slot::Reserved(colour);
            }
        }
    }

    /// The finished palette, with the colours of `spare` in the slots that nothing took.
    pub fn to_palette(&self, spare: Option<&Palette>) -> Palette {
        std::array::from_fn(|index| match self.0[index] {
            Slot::Static(colour) | Slot::Cycling(colour) | Slot::Reserved(colour) => colour,
            Slot::Free | Slot::Varying => spare.map_or([0; 3], |palette| palette[index]),
        })
    }

    /// Finds indices in the palette as it now is.
    pub fn matcher(&self) -> Matcher<'_> {
        Matcher {
            slots: self,
            found: HashMap::new(),
        }
    }

    fn static_colours(&self) -> impl Iterator<Item = (u8, Rgb)> {
        (0..=u8::MAX)
            .zip(self.0)
            .filter_map(|(index, slot)| match slot {
                Slot::Static(colour) => Some((index, colour)),
                _ => None,
            })
    }

    fn closest(&self, colour: Rgb) -> u8 {
        let cycling = self
            .0
            .iter()
            .position(|&slot| slot == Slot::Cycling(colour));
        let unchanging = self
            .static_colours()
            .min_by_key(|&(_, other)| quantise::distance(colour, other));
        cycling
            .map(|index| index as u8)
            .or(unchanging.map(|(index, _)| index))
            .unwrap_or_default()
    }
}

/// What colour 0 means in a bitmap.
#[derive(Clone, Copy, PartialEq)]
pub enum Zero {
    Black,
    Transparent,
}

/// Turns pixels into the indices of their closest colours.
pub struct Matcher<'a> {
    slots: &'a Slots,
    found: HashMap<Rgb, u8>,
}

impl Matcher<'_> {
    pub fn bitmap(&mut self, pixels: &[Pixel], width: usize, zero: Zero) -> Bitmap {
        let indices =
            pixels
                .iter()
                .map(|&pixel| match pixel.is_drawn().then(|| self.index(pixel)) {
                    Some(0) if zero == Zero::Transparent => OPAQUE_BLACK,
                    index => index.unwrap_or(0),
                });
        Bitmap::new(width, pixels.len() / width, indices.collect())
    }

    fn index(&mut self, pixel: Pixel) -> u8 {
        let colour = as_displayed(pixel.rgb);
        let has_colour = |&index: &u8| {
            [Slot::Static(colour), Slot::Cycling(colour)]
                .contains(&self.slots.0[usize::from(index)])
        };
        pixel.index.filter(has_colour).unwrap_or_else(|| {
            *self
                .found
                .entry(colour)
                .or_insert_with(|| self.slots.closest(colour))
        })
    }
}

/// Fits a picture that has a palette to itself into `slots`, and notes if colours of `source` are lost.
pub fn fit(mut image: Image, mut slots: Slots, zero: Zero, source: &Path) -> Picture {
    image.keep_only_game_palette();
    slots.claim_indices(&image.pixels);
    if let Some(loss) = slots.add(&image.pixels, usize::MAX) {
        report::note(source.display(), loss);
    }
    Picture {
        bitmap: slots.matcher().bitmap(&image.pixels, image.width, zero),
        palette: slots.to_palette(image.displayed_palette().as_ref()),
    }
}
