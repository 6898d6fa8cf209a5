//! Instruments: the settings of an FM channel's two operators.

use crate::sound::fm::register::*;
use crate::sound::syntax::{Parsed, Pitch, Words, quote, unknown};

const DECIBELS_PER_LEVEL: f32 = 0.75;
const WAVES: [(&str, u8); 4] = [("sine", 0), ("half", 1), ("rectified", 2), ("pulse", 3)];
/// The chip has no 11, 13 or 14.
const RATIOS: [(&str, u8); 13] = [
    ("0.5", 0),
    ("1", 1),
    ("2", 2),
    ("3", 3),
    ("4", 4),
    ("5", 5),
    ("6", 6),
    ("7", 7),
    ("8", 8),
    ("9", 9),
    ("10", 10),
    ("12", 12),
    ("15", 15),
];
/// Decibels an octave. The chip has the two bits in this odd order.
const ROLL_OFFS: [(&str, u8); 4] = [("0", 0), ("1.5", 2), ("3", 1), ("6", 3)];

/// The five registers of an operator.
#[derive(Clone, Copy, Debug)]
pub struct Operator {
    pub character: u8,
    pub level: u8,
    pub attack_decay: u8,
    pub sustain_release: u8,
    pub wave: u8,
}

impl Operator {
    /// An operator that never starts its attack.
    const SILENT: Self = Self {
        character: 1,
        level: LEVEL_MASK,
        attack_decay: 0,
        sustain_release: 0x0F,
        wave: 0,
    };

    pub fn parse(words: &mut Words) -> Parsed<Self> {
        let mut rate = |what| words.number(what, 0..=15_u8);
        let mut operator = Self {
            attack_decay: rate("attack")? << 4 | rate("decay")?,
            sustain_release: rate("sustain")? << 4 | rate("release")?,
            ..Self::SILENT
        };
        let (mut ratio, mut flags, mut roll_off, mut decibels) = (1, 0, 0, 0.0);
        while let Some(option) = words.next() {
            match option {
                "ratio" => ratio = words.choice("ratio", &RATIOS)?,
                "level" => decibels = words.number("level", -48.0..=0.0)?,
                "wave" => operator.wave = words.choice("wave", &WAVES)?,
                "roll-off" => roll_off = words.choice("roll-off", &ROLL_OFFS)?,
                "hold" => flags |= HOLD,
                "vibrato" => flags |= VIBRATO,
                "tremolo" => flags |= TREMOLO,
                "key-rate" => flags |= KEY_SCALES_RATE,
                _ => {
                    let known = "ratio, level, wave, roll-off, hold, vibrato, tremolo or key-rate";
                    return Err(unknown("option", option, known));
                }
            }
        }
        operator.character = flags | ratio;
        operator.level = roll_off << ROLL_OFF_SHIFT;
        operator.amplify(decibels);
        Ok(operator)
    }

    fn amplify(&mut self, decibels: f32) {
        let attenuation = f32::from(self.level & LEVEL_MASK) - decibels / DECIBELS_PER_LEVEL;
        self.level = self.level & !LEVEL_MASK | (attenuation.round() as u8).min(LEVEL_MASK);
    }
}

/// The registers of a channel, but for its pitch.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub modulator: Operator,
    pub carrier: Operator,
    pub connection: u8,
}

impl Patch {
    /// The same timbre at another loudness.
    pub fn amplified(mut self, decibels: f32) -> Self {
        self.carrier.amplify(decibels);
        if self.connection & ADDITIVE != 0 {
            self.modulator.amplify(decibels);
        }
        self
    }
}

/// Each note starts this far from its pitch and glides there.
#[derive(Clone, Copy, Debug)]
pub struct Bend {
    pub semitones: f32,
    pub millis: u64,
}

#[derive(Clone, Debug)]
pub struct Instrument {
    pub name: String,
    pub patch: Patch,
    pub bend: Option<Bend>,
    /// A drum's own pitch; its name then serves as a note.
    pub drum: Option<Pitch>,
}

impl Instrument {
    pub fn parse(words: &mut Words) -> Parsed<Self> {
        let name = words.word("instrument's name")?.to_owned();
        let (mut feedback, mut additive, mut bend, mut drum) = (0, 0, None, None);
        while let Some(option) = words.next() {
            match option {
                "feedback" => feedback = words.number("feedback", 0..=7_u8)?,
                "additive" => additive = ADDITIVE,
                "bend" => {
                    let semitones = words.number("bend", -48.0..=48.0)?;
                    let millis = words.number("bend's time", 1..=2000)?;
                    bend = Some(Bend { semitones, millis });
                }
                "drum" => drum = Some(pitch(words.word("drum's note")?)?),
                _ => {
                    return Err(unknown(
                        "option",
                        option,
                        "feedback, additive, bend or drum",
                    ));
                }
            }
        }
        let patch = Patch {
            modulator: Operator::SILENT,
            carrier: Operator::SILENT,
            connection: feedback << FEEDBACK_SHIFT | additive,
        };
        Ok(Self {
            name,
            patch,
            bend,
            drum,
        })
    }
}

pub fn pitch(name: &str) -> Parsed<Pitch> {
    let hint = "write c4, f+4 or bb4, in octaves 0 to 7; # starts a comment";
    Pitch::from_name(name).ok_or_else(|| format!("{} is not a note ({hint})", quote(name)))
}

/// The place of an instrument in the list. A song's own hides a built-in one of the same name.
pub fn find(instruments: &[Instrument], name: &str) -> Parsed<usize> {
    let index = instruments.iter().rposition(|known| known.name == name);
    index.ok_or_else(|| format!("there is no instrument {}", quote(name)))
}
