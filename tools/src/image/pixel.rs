//! Colours, with their opacity.

/// Red, green and blue, 8 bits each.
pub type Rgb = [u8; 3];

/// A colour and how much of it there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pixel {
    pub rgb: Rgb,
    pub alpha: u8,
    /// Its number in the picture's palette, if there is one.
    pub index: Option<u8>,
}

impl Pixel {
    pub const CLEAR: Self = Self::new([0; 4]);

    pub const fn new([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self {
            rgb: [red, green, blue],
            alpha,
            index: None,
        }
    }

    pub const fn opaque([red, green, blue]: Rgb) -> Self {
        Self::new([red, green, blue, u8::MAX])
    }

    /// The game has no half-transparent pixels: one is drawn if it is at least half opaque.
    pub fn is_drawn(self) -> bool {
        self.alpha > u8::MAX / 2
    }

    /// This pixel laid over `below`.
    pub fn over(self, below: Self) -> Self {
        match (self.alpha, below.alpha) {
            (0, _) => below,
            (u8::MAX, _) | (_, 0) => self,
            _ => {
                let top = u32::from(self.alpha) * 255;
                let under = u32::from(below.alpha) * u32::from(!self.alpha);
                let total = top + under;
                let mix = |i: usize| u32::from(self.rgb[i]) * top + u32::from(below.rgb[i]) * under;
                let [red, green, blue] = [0, 1, 2].map(|i| ((mix(i) + total / 2) / total) as u8);
                Self::new([red, green, blue, (total / 255) as u8])
            }
        }
    }
}

/// Reads `#rrggbb`, with or without the `#`.
pub fn parse_colour(text: &str) -> Option<Rgb> {
    let tiled::Color {
        red, green, blue, ..
    } = text.parse().ok()?;
    Some([red, green, blue])
}

/// Writes each colour as `#rrggbb`, with spaces between.
pub fn format_colours(colours: &[Rgb]) -> String {
    let words = colours
        .iter()
        .map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"));
    Vec::from_iter(words).join(" ")
}
