//! The ranges of the numbers in the rules, enforced as they are read, so that the rules can do
//! plain arithmetic on them.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// The camera scrolls by less than a cell.
const FASTEST: i32 = 15;
const FARTHEST: i32 = 400;
const LONGEST_TEXT: usize = 40;

fn within<T: PartialOrd + Display, E: Error>(range: RangeInclusive<T>, value: T) -> Result<T, E> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(E::custom(format!(
        "{value} is not from {} to {}",
        range.start(),
        range.end()
    )))
}

macro_rules! limited {
    ($($name:ident: $type:ty = $range:expr;)*) => {$(
        pub(super) fn $name<'de, D: Deserializer<'de>>(input: D) -> Result<$type, D::Error> {
            within($range, <$type>::deserialize(input)?)
        }
    )*};
}

limited! {
    speed: i32 = 0..=FASTEST;
    distance: i32 = 0..=FARTHEST;
    offset: i32 = -FARTHEST..=FARTHEST;
    side: i32 = 1..=160;
    amount: i32 = 0..=10_000;
    positive: i32 = 1..=10_000;
    percent: i32 = 0..=100;
    scale: i32 = 10..=400;
    rate: i32 = 1..=100;
    count: u32 = 0..=10_000;
    period: u32 = 1..=10_000;
    few: u32 = 1..=99;
    score: u32 = 0..=1_000_000;
    weight: i32 = 10..=100;
}

/// A table of speeds, which may reach a whole cell.
pub(super) fn speeds<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<i32>, D::Error> {
    let speeds = Vec::<i32>::deserialize(input)?;
    if speeds.is_empty() {
        return Err(D::Error::custom("the list is empty"));
    }
    speeds
        .into_iter()
        .map(|speed| within(1..=FASTEST + 1, speed))
        .collect()
}

/// Words that float over a character.
pub(super) fn words<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    let text = String::deserialize(input)?;
    if text.chars().count() > LONGEST_TEXT {
        return Err(D::Error::custom(format!(
            "it is longer than {LONGEST_TEXT} characters"
        )));
    }
    Ok(text)
}

/// A fixed-point speed in pixels a step: written as a decimal, and kept in sixteenths so that
/// replays are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Fine(i32);

impl Fine {
    /// The parts in a pixel.
    pub const PARTS: i32 = 16;
    /// The highest speed.
    pub const FASTEST: Self = Self(FASTEST * Self::PARTS);

    /// The whole pixels that a steady speed in sixteenths covers in the step at `clock`.
    pub fn whole_pixels(parts: i32, clock: u32) -> i32 {
        let step = (clock % Self::PARTS as u32) as i32;
        (step + 1) * parts / Self::PARTS - step * parts / Self::PARTS
    }

    /// The value in sixteenths.
    pub fn parts(self) -> i32 {
        self.0
    }
}

impl TryFrom<f64> for Fine {
    type Error = serde::de::value::Error;

    fn try_from(pixels: f64) -> Result<Self, Self::Error> {
        let fastest = f64::from(FASTEST);
        let pixels = within(-fastest..=fastest, pixels)?;
        Ok(Self((pixels * f64::from(Self::PARTS)).round() as i32))
    }
}
