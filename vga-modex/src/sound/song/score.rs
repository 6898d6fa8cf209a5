//! The statements of a song's text.

use std::ops::Range;

use super::instrument::{self, Instrument, Operator};
use super::part::{Context, Part};
use crate::sound::ParseError;
use crate::sound::fm::register::CHANNELS;
use crate::sound::syntax::{Parsed, Words, check_room, quote, read_statements, unknown};

const BUILT_IN_INSTRUMENTS: &str = include_str!("instruments.song");
const MAX_INSTRUMENTS: usize = 128;
const MAX_SECTIONS: usize = 64;
const MAX_SONG_STEPS: u32 = 8192;
const KEYWORDS: &str =
    "tempo, beat, bar, instrument, modulator, carrier, voice, section, play, loop";

/// A performer, who owns some of the chip's channels.
#[derive(Debug)]
pub struct Voice {
    name: String,
    pub instrument: usize,
    pub channels: Range<u8>,
    pub decibels: f32,
    /// The share of a note's length for which its key is down.
    pub gate: f64,
    pub semitones: f32,
    /// The voice whose parts this one plays: itself, unless it follows another.
    pub leader: usize,
    pub delay_steps: u32,
}

#[derive(Debug)]
pub struct Section {
    name: String,
    line: usize,
    /// The earlier section that supplies the parts that this one leaves out.
    model: Option<usize>,
    /// By voice; a shorter part repeats until the longest ends.
    pub parts: [Option<Part>; CHANNELS as usize],
}

impl Section {
    fn part_steps(&self) -> impl Iterator<Item = u32> {
        self.parts.iter().flatten().map(|part| part.steps)
    }

    pub fn steps(&self) -> u32 {
        self.part_steps().max().unwrap_or(0)
    }

    fn check(&self) -> Parsed<()> {
        let (name, steps) = (quote(&self.name), self.steps());
        if steps == 0 {
            return Err(format!("section {name} is empty"));
        }
        match self.part_steps().find(|&part| !steps.is_multiple_of(part)) {
            None => Ok(()),
            Some(part) => Err(format!(
                "section {name} has {steps} steps, which a part of {part} cannot fill by repeating"
            )),
        }
    }
}

#[derive(Debug)]
pub struct Score {
    beats_per_minute: f64,
    steps_per_beat: u32,
    steps_per_bar: u32,
    pub instruments: Vec<Instrument>,
    pub voices: Vec<Voice>,
    pub sections: Vec<Section>,
    /// The sections played once, and then those played for ever.
    pub intro: Vec<usize>,
    pub looped: Vec<usize>,
}

impl Score {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut score = Self {
            beats_per_minute: 120.0,
            steps_per_beat: 4,
            steps_per_bar: 16,
            instruments: Vec::new(),
            voices: Vec::new(),
            sections: Vec::new(),
            intro: Vec::new(),
            looped: Vec::new(),
        };
        score.read(BUILT_IN_INSTRUMENTS)?;
        let line = score.read(text)?;
        score.complete_sections()?;
        score
            .check_length()
            .map_err(|message| ParseError { line, message })?;
        Ok(score)
    }

    pub fn seconds_per_step(&self) -> f64 {
        60.0 / self.beats_per_minute / f64::from(self.steps_per_beat)
    }

    pub fn steps_of(&self, order: &[usize]) -> u32 {
        order
            .iter()
            .map(|&index| self.sections[index].steps())
            .sum()
    }

    fn read(&mut self, text: &str) -> Result<usize, ParseError> {
        let first_own = self.instruments.len();
        read_statements(text, |line, keyword, words| {
            match keyword {
                "tempo" | "beat" | "bar" | "voice" if !self.sections.is_empty() => {
                    return Err(format!("`{keyword}` must come before the first section"));
                }
                "tempo" => self.beats_per_minute = words.number("tempo", 20.0..=300.0)?,
                "beat" => self.steps_per_beat = words.number("beat", 1..=8)?,
                "bar" => self.steps_per_bar = words.number("bar", 1..=64)?,
                "instrument" => {
                    check_room(
                        self.instruments.len() - first_own,
                        MAX_INSTRUMENTS,
                        "instruments",
                    )?;
                    self.instruments.push(Instrument::parse(words)?);
                }
                "modulator" | "carrier" => self.read_operator(keyword, words, first_own)?,
                "voice" => self.read_voice(words)?,
                "section" => self.read_section(line, words)?,
                "play" if !self.looped.is_empty() => {
                    return Err("`play` must come before `loop`, which never ends".into());
                }
                "play" => self.intro.extend(self.read_order(words)?),
                "loop" => self.looped.extend(self.read_order(words)?),
                voice => self.read_part(voice, words)?,
            }
            Ok(())
        })
    }

    fn read_operator(&mut self, role: &str, words: &mut Words, first_own: usize) -> Parsed<()> {
        let instrument = self.instruments[first_own..].last_mut();
        let instrument = instrument.ok_or(format!("a {role} needs an `instrument` before it"))?;
        let operator = match role {
            "modulator" => &mut instrument.patch.modulator,
            _ => &mut instrument.patch.carrier,
        };
        *operator = Operator::parse(words)?;
        Ok(())
    }

    fn read_voice(&mut self, words: &mut Words) -> Parsed<()> {
        let name = words.word("voice's name")?;
        if self.find_voice(name).is_ok() || KEYWORDS.split(", ").any(|keyword| keyword == name) {
            return Err(format!("the name {} is taken", quote(name)));
        }
        let first = self.channels_used();
        let mut voice = Voice {
            name: name.into(),
            instrument: instrument::find(&self.instruments, words.word("instrument")?)?,
            channels: first..first + 1,
            decibels: 0.0,
            gate: 1.0,
            semitones: 0.0,
            leader: self.voices.len(),
            delay_steps: 0,
        };
        while let Some(option) = words.next() {
            self.read_voice_option(&mut voice, option, words)?;
        }
        check_room(
            (voice.channels.end - 1).into(),
            CHANNELS.into(),
            "channels in all",
        )?;
        self.voices.push(voice);
        Ok(())
    }

    fn read_voice_option(&self, voice: &mut Voice, option: &str, words: &mut Words) -> Parsed<()> {
        match option {
            "channels" => {
                let count = words.number("number of channels", 1..=CHANNELS)?;
                voice.channels.end = voice.channels.start + count;
            }
            "level" => voice.decibels = words.number("level", -48.0..=12.0)?,
            "gate" => voice.gate = words.number("gate", 1.0..=100.0)? / 100.0,
            "transpose" => voice.semitones = words.number("transposition", -36.0..=36.0)?,
            "follow" => voice.leader = self.voices[self.find_voice(words.word("voice")?)?].leader,
            "delay" => voice.delay_steps = words.number("delay", 0..=64)?,
            _ => {
                let known = "channels, level, gate, transpose, follow or delay";
                return Err(unknown("option", option, known));
            }
        }
        Ok(())
    }

    pub fn channels_used(&self) -> u8 {
        self.voices.last().map_or(0, |voice| voice.channels.end)
    }

    fn read_section(&mut self, line: usize, words: &mut Words) -> Parsed<()> {
        check_room(self.sections.len(), MAX_SECTIONS, "sections")?;
        let name = words.word("section's name")?;
        if self.find_section(name).is_ok() {
            return Err(format!("there is a section {} already", quote(name)));
        }
        let model = match words.next() {
            Some("like") => Some(self.find_section(words.word("section")?)?),
            Some(option) => return Err(unknown("option", option, "like")),
            None => None,
        };
        self.sections.push(Section {
            name: name.into(),
            line,
            model,
            parts: Default::default(),
        });
        Ok(())
    }

    fn read_part(&mut self, name: &str, words: &mut Words) -> Parsed<()> {
        let known = format!("a voice's name or {KEYWORDS}");
        let index = self
            .find_voice(name)
            .map_err(|_| unknown("statement", name, &known))?;
        let voice = &self.voices[index];
        if voice.leader != index {
            return Err(format!(
                "{} follows another voice and has no notes of its own",
                quote(name)
            ));
        }
        let context = Context {
            instruments: &self.instruments,
            steps_per_bar: self.steps_per_bar,
            channels: voice.channels.end - voice.channels.start,
        };
        let section = self
            .sections
            .last_mut()
            .ok_or("notes need a `section` before them")?;
        section.parts[index]
            .get_or_insert_default()
            .read_line(words, &context)
    }

    fn read_order(&self, words: &mut Words) -> Parsed<Vec<usize>> {
        let first = words.word("section")?;
        let names = [first].into_iter().chain(words);
        names.map(|name| self.find_section(name)).collect()
    }

    fn find_voice(&self, name: &str) -> Parsed<usize> {
        let index = self.voices.iter().position(|voice| voice.name == name);
        index.ok_or_else(|| format!("there is no voice {}", quote(name)))
    }

    fn find_section(&self, name: &str) -> Parsed<usize> {
        let index = self.sections.iter().position(|known| known.name == name);
        index.ok_or_else(|| format!("there is no section {} before this line", quote(name)))
    }

    fn complete_sections(&mut self) -> Result<(), ParseError> {
        for index in 0..self.sections.len() {
            let (earlier, rest) = self.sections.split_at_mut(index);
            let section = &mut rest[0];
            let inherited = section
                .model
                .iter()
                .flat_map(|&model| &earlier[model].parts);
            for (part, inherited) in section.parts.iter_mut().zip(inherited) {
                *part = part.take().or_else(|| inherited.clone());
            }
            let line = section.line;
            section
                .check()
                .map_err(|message| ParseError { line, message })?;
        }
        Ok(())
    }

    fn check_length(&self) -> Parsed<()> {
        let loop_steps = self.steps_of(&self.looped);
        let outlasts_loop = |voice: &Voice| (1..=voice.delay_steps).contains(&loop_steps);
        match self.steps_of(&self.intro) + loop_steps {
            0 => Err("nothing is played: the song needs a `play` or `loop` line".into()),
            steps if steps > MAX_SONG_STEPS => {
                Err(format!("the song is longer than {MAX_SONG_STEPS} steps"))
            }
            _ if self.voices.iter().any(outlasts_loop) => {
                Err("the loop must be longer than every voice's delay".into())
            }
            _ => Ok(()),
        }
    }
}
