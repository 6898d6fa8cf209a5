//! The DAC (ports 3C6h to 3C9h): 256 colours of three 6-bit components.
//!
//! Each pixel's index is ANDed with the PEL mask and looked up as the beam passes, so a changed entry
//! recolours the screen from the next scan line on. A program gives an entry's number once, and then
//! reads or writes red, green and blue in turn; the number steps on after each blue.
//!
//! See FreeVGA, "DAC Operation" and "Color Registers", and Abrash, chapters 33 and 34.
//!
//! | Quirk | Shown by |
//! |---|---|
//! | The top two bits of a component are dropped | `dac-six-bits.vga` |
//! | Port 3C7h reads back a state, not the index that was written to it | `dac-state.vga` |
//! | The PEL mask changes the picture but not the entries | `pel-mask.vga` |
//! | One entry can show a different colour on every line | the `copper_bars` example |

/// The 16 standard colours as EGA colours.
pub(crate) const STANDARD_COLOURS: [u8; 16] =
    [0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63];
/// Where red, green and blue are in each half of an EGA colour, `rgbRGB`.
const EGA_BITS: [u8; 3] = [2, 1, 0];
const ONE_THIRD: u8 = Rgb::MAX / 3;
/// What port 3C7h says after a write to it, and after a write to 3C8h.
const READING: u8 = 3;
const WRITING: u8 = 0;

/// A colour as the DAC holds it: red, green and blue from 0 to 63.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The brightest value of a component.
    pub const MAX: u8 = 63;

    /// Keeps the top six bits of each component.
    pub fn from_8bit(components: [u8; 3]) -> Self {
        Self(components.map(|component| component >> 2))
    }

    /// Widens the components so that 63 becomes 255.
    pub fn to_8bit(self) -> [u8; 3] {
        self.0
            .map(|component| component << 2 | (component & Self::MAX) >> 4)
    }

    /// The colour that is `step` of `steps` along the way to `other`, as in a fade.
    #[must_use]
    pub fn towards(self, other: Self, step: u16, steps: u16) -> Self {
        if step >= steps {
            return other;
        }
        Self(std::array::from_fn(|at| {
            let (old, new) = (u32::from(self.0[at]), u32::from(other.0[at]));
            ((old * u32::from(steps - step) + new * u32::from(step)) / u32::from(steps)) as u8
        }))
    }

    /// The number of the first of `choices` that is most like this colour.
    pub fn nearest(self, choices: impl IntoIterator<Item = (u8, Self)>) -> Option<u8> {
        let distance = |(_, Self(choice)): &(u8, Self)| -> u32 {
            let error = |(&level, own): (&u8, u8)| u32::from(level.abs_diff(own)).pow(2);
            choice.iter().zip(self.0).map(error).sum()
        };
        choices.into_iter().min_by_key(distance).map(|it| it.0)
    }

    /// The bits `rgb` are worth a third of full brightness, and `RGB` two thirds.
    pub(crate) fn from_ega(value: u8) -> Self {
        Self(EGA_BITS.map(|bit| (2 * (value >> bit & 1) + (value >> (bit + 3) & 1)) * ONE_THIRD))
    }

    pub(crate) fn nearest_ega(self) -> u8 {
        std::iter::zip(self.0, EGA_BITS).fold(0, |value, (component, bit)| {
            let thirds = ((component & Self::MAX) + ONE_THIRD / 2) / ONE_THIRD;
            value | (thirds >> 1) << bit | (thirds & 1) << (bit + 3)
        })
    }

    /// The colour as `0x00RRGGBB`.
    pub(crate) fn to_word(self) -> u32 {
        let [red, green, blue] = self.to_8bit();
        u32::from_be_bytes([0, red, green, blue])
    }

    pub(crate) fn from_word(word: u32) -> Self {
        let [_, components @ ..] = word.to_be_bytes();
        Self::from_8bit(components)
    }
}

#[derive(Clone)]
pub(super) struct Dac {
    entries: [Rgb; 256],
    /// The entries as the scan-out wants them.
    words: [u32; 256],
    pub pel_mask: u8,
    pub write_index: u8,
    read_index: u8,
    /// Which of red, green and blue the data port is at.
    pub component: usize,
    /// An entry changes only when its third component arrives.
    unfinished: Rgb,
    is_reading: bool,
}

impl Dac {
    pub fn new() -> Self {
        Self {
            entries: [Rgb::default(); 256],
            words: [0; 256],
            pel_mask: 0xFF,
            write_index: 0,
            read_index: 0,
            component: 0,
            unfinished: Rgb::default(),
            is_reading: false,
        }
    }

    pub fn entries(&self) -> &[Rgb; 256] {
        &self.entries
    }

    /// What the monitor gets for an index, as `0x00RRGGBB`.
    pub fn output(&self, index: u8) -> u32 {
        self.words[usize::from(index & self.pel_mask)]
    }

    /// [`Self::output`] for every index.
    pub fn outputs(&self) -> [u32; 256] {
        if self.pel_mask == 0xFF {
            self.words
        } else {
            std::array::from_fn(|index| self.output(index as u8))
        }
    }

    pub fn state(&self) -> u8 {
        if self.is_reading { READING } else { WRITING }
    }

    pub fn start_writing(&mut self, index: u8) {
        (self.write_index, self.component, self.is_reading) = (index, 0, false);
    }

    pub fn start_reading(&mut self, index: u8) {
        (self.read_index, self.component, self.is_reading) = (index, 0, true);
        // The chip has one address register, which steps on as soon as the entry is fetched.
        self.write_index = index.wrapping_add(1);
    }

    pub fn write(&mut self, value: u8) {
        self.unfinished.0[self.component] = value & Rgb::MAX;
        if self.next_component() {
            let index = usize::from(self.write_index);
            self.entries[index] = self.unfinished;
            self.words[index] = self.unfinished.to_word();
            self.write_index = self.write_index.wrapping_add(1);
        }
    }

    pub fn read(&mut self) -> u8 {
        let value = self.entries[usize::from(self.read_index)].0[self.component];
        if self.next_component() {
            self.read_index = self.read_index.wrapping_add(1);
        }
        value
    }

    /// Returns whether that completed an entry.
    fn next_component(&mut self) -> bool {
        self.component = (self.component + 1) % 3;
        self.component == 0
    }
}
