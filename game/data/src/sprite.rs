//! Sprite lists (`.lst`).

use super::problem::Faults;
use super::{Bitmap, PICTURE_HEIGHT, PICTURE_WIDTH};
use byteorder::{LittleEndian, ReadBytesExt};
use std::ops::RangeInclusive;

/// How many numbered sprites a data set has: the game draws 37 and has room for 100.
pub const NUMBERED_SPRITES: RangeInclusive<usize> = 37..=100;

/// One picture of something that moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// Facing right; colour 0 is transparent.
    pub bitmap: Bitmap,
    /// How far right of its left edge the 1994 rules probe for walls and floors.
    pub bounding_width: usize,
}

/// A named animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strip {
    /// What the rules call it.
    pub name: String,
    /// Its frames.
    pub sprites: Vec<Sprite>,
}

impl Sprite {
    /// Says why a sprite cannot have these measures, if so.
    pub fn check_size(width: i64, height: i64, bounding_width: i64) -> Result<(), String> {
        let (widest, tallest) = (PICTURE_WIDTH as i64, PICTURE_HEIGHT as i64);
        if !(1..=widest).contains(&width) || !(1..=tallest).contains(&height) {
            return Err(format!(
                "it is {width}x{height}; a sprite is from 1x1 to {widest}x{tallest}"
            ));
        }
        if !(0..=widest).contains(&bounding_width) {
            return Err(format!(
                "its bounding width is {bounding_width}, not from 0 to {widest}"
            ));
        }
        Ok(())
    }

    /// Takes one record from the front of `bytes`, or all of them if its end cannot be found.
    fn parse(bytes: &mut &[u8]) -> Result<Self, String> {
        const CUT_SHORT: &str = "the file is cut short";
        let (mut rest, mut header) = (std::mem::take(bytes), [0; 8]);
        rest.read_i16_into::<LittleEndian>(&mut header)
            .map_err(|_| CUT_SHORT)?;
        // The other words are the 1994 sprite editor's: its origin and more of the bounding box.
        let [width, height, .., bounding_width, _] = header.map(i64::from);
        Self::check_size(width, height, width)?;
        let pixels = rest
            .split_off(..(width * height) as usize)
            .ok_or(CUT_SHORT)?;
        *bytes = rest;
        Self::check_size(width, height, bounding_width)?;
        Ok(Self {
            bitmap: Bitmap::new(width as usize, height as usize, pixels.to_vec()).upside_down(),
            bounding_width: bounding_width as usize,
        })
    }
}

pub(super) fn parse_list(mut bytes: &[u8]) -> Result<Vec<Sprite>, Faults> {
    let count = bytes
        .read_i16::<LittleEndian>()
        .map_err(|_| "cut short in the header")?;
    if count < 0 {
        return Err(format!("the number of sprites is {count}").into());
    }
    let (mut sprites, mut faults) = (Vec::new(), Vec::new());
    for index in 0..count {
        match Sprite::parse(&mut bytes) {
            Ok(sprite) => sprites.push(sprite),
            Err(cause) => {
                faults.push(format!("sprite {index} (of {count}, from 0): {cause}"));
                if bytes.is_empty() {
                    break;
                }
            }
        }
    }
    Faults::ok_if_none(sprites, faults)
}

pub(super) fn list_to_bytes(sprites: &[Sprite]) -> Vec<u8> {
    let word = |value: usize| (value as i16).to_le_bytes();
    let mut bytes = word(sprites.len()).to_vec();
    for sprite in sprites {
        let (width, height) = (sprite.bitmap.width(), sprite.bitmap.height());
        let header = [width, height, 0, 0, 0, 0, sprite.bounding_width, height];
        bytes.extend(header.map(word).as_flattened());
        bytes.extend(sprite.bitmap.upside_down().pixels());
    }
    bytes
}
