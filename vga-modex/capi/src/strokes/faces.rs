//! The typefaces that stand-ins are made from.
//!
//! All but [`Face::Small`] are the Hershey Fonts, created by Dr. A. V. Hershey at the U.S. National
//! Bureau of Standards, in James Hurt's format. See `hershey/LICENSE`.

use super::{Outline, extras};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Face {
    /// For sizes at which curves have too few pixels.
    Small,
    Simplex,
    Duplex,
    Complex,
    Triplex,
    TriplexItalic,
    Gothic,
    Script,
}

/// The characters from `!` to `~`, in five columns and nine rows of which the third is the
/// baseline. A stroke is pairs of digits, the column and then the row.
const SMALL: &str = "\
    0804 0202|0807 2827|1713 3733 0444 0646|4717061535443303 2822|0347 0818170708 3343423233|\
    4206071827260403122244|181706|28161422|08161402|0644 0446 2723|0545 2723|131201|0545|\
    0212130302|0347|120307183847433212|172822 1232|07183847460242|07183847463525 354443321203|\
    3238050444|480806364543321203|38280603123243443505|0848472422|\
    15060718384746351504031232434435|12224447381807061545|0616150506 0313120203|\
    0616150506 131201|380532|0646 0444|083502|071838474624 2222|3212030718384744242646|\
    0206284642 0444|02083847463505 3544433202|4738180703123243|02083847433202|48080242 0535|\
    480802 0535|47381807031232434525|0208 4248 0545|0828 1812 0222|0312324348|0208 481505 1542|\
    080242|0208254842|0208 0743 4248|120307183847433212|02083847463505|120307183847433212 2442|\
    02083847463505 1542|473818070615354443321203|0848 2822|080312324348|0805224548|0802244248|\
    08074342 48470302|08072522 484725|0848470302 0242|28080222|0743|08282202|062846|0141|081726|\
    16364542 441403 031242|08023243453606|46160503123243|48421203051646|321203051636454404|\
    12172838 0636|1030414616050312 42|0802 06364542|061612 0222 1818|2636312010 3838|\
    0802 361404 1432|081812 0222|0206162523 25364542|0206364542|120305163645433212|\
    00063645433202|40461605031242|0206 04263645|4616051434433202|18132232 0636|06031242 4642|\
    0604224446|06031223324346 2325|0642 0246|06031242 46413010|06460242|382817160514132232|0802|\
    081827263524231202|0718273647";

impl Face {
    pub fn outline(self, code: u8) -> Outline {
        match (code, extras::accented(code)) {
            (b' '..=b'~', _) => self.ascii(code),
            (_, Some((letter, mark))) => extras::with_mark(self.ascii(letter), mark),
            _ => extras::traced(code),
        }
    }

    fn ascii(self, code: u8) -> Outline {
        let file = match self {
            Self::Small => return small(code),
            Self::Simplex => include_str!("hershey/rowmans.jhf"),
            Self::Duplex => include_str!("hershey/rowmand.jhf"),
            Self::Complex => include_str!("hershey/timesr.jhf"),
            Self::Triplex => include_str!("hershey/rowmant.jhf"),
            Self::TriplexItalic => include_str!("hershey/timesib.jhf"),
            Self::Gothic => include_str!("hershey/gothiceng.jhf"),
            Self::Script => include_str!("hershey/scripts.jhf"),
        };
        file.lines()
            .nth((code - b' ').into())
            .map(hershey)
            .unwrap_or_default()
    }
}

/// After eight columns of numbers come the two bearings and the points, as letters about `R`.
fn hershey(line: &str) -> Outline {
    const CAPITALS: f32 = 21.0;
    const BASELINE: u8 = b'[';
    const PEN_UP: [u8; 2] = *b" R";
    let pairs = line.as_bytes()[8..].as_chunks().0;
    let [left, right] = pairs[0];
    let from = |origin: u8, value: u8| (f32::from(value) - f32::from(origin)) / CAPITALS;
    let stroke = |points: &[[u8; 2]]| {
        points
            .iter()
            .map(|&[x, y]| (from(left, x), -from(BASELINE, y)))
            .collect()
    };
    Outline {
        strokes: pairs[1..]
            .split(|&pair| pair == PEN_UP)
            .map(stroke)
            .collect(),
        advance: from(left, right),
    }
}

fn small(code: u8) -> Outline {
    const CAPITALS: f32 = 6.0;
    let units = |digit: u8, origin: u8| (f32::from(digit) - f32::from(origin)) / CAPITALS;
    let stroke = |digits: &str| {
        let points = digits.as_bytes().as_chunks().0.iter();
        points
            .map(|&[x, y]| (units(x, b'0'), units(y, b'2')))
            .collect()
    };
    let index = code.checked_sub(b'!');
    let glyph = index
        .and_then(|index| SMALL.split('|').nth(index.into()))
        .unwrap_or_default();
    let widest = glyph
        .split(' ')
        .flat_map(|digits| digits.bytes().step_by(2))
        .max();
    Outline {
        strokes: glyph.split(' ').map(stroke).collect(),
        advance: units(widest.unwrap_or(b'2') + 2, b'0'),
    }
}
