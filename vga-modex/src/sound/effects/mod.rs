//! Sound effects described in text and synthesised into samples.

mod layer;
mod synth;

use std::collections::BTreeMap;

use super::syntax::{Parsed, Words, check_room, lookup, quote, read_statements, unknown};
use super::{Channel, ParseError, Sample};
use layer::{Layer, WAVES};
use synth::{Echo, Recipe};

const MAX_EFFECTS: usize = 256;
const MAX_LAYERS: usize = 32;
const MAX_SECONDS: f32 = 5.0;
const CHANNELS: [(&str, Channel); 4] = [
    ("a", Channel::A),
    ("b", Channel::B),
    ("c", Channel::C),
    ("d", Channel::D),
];

/// A sample with the channel and priority at which to play it.
#[derive(Clone, Debug)]
pub struct Effect {
    /// Where it plays.
    pub channel: Channel,
    /// It is refused while its channel plays something of higher priority.
    pub priority: u8,
    /// The sound.
    pub sample: Sample,
}

/// Named effects, in the text format that `docs/sound.md` describes.
///
/// Reading them is quick, since each is synthesised only when it is first heard.
///
/// ```
/// use vga_modex::sound::{Effects, Sound};
///
/// let effects = Effects::parse("
///     effect coin channel b priority 2
///       square b5,e6 200 every 70
/// ")?;
/// let coin = effects.get("coin").unwrap();
/// assert_eq!(coin.sample.duration().as_millis(), 270);
/// assert!(Sound::default().play_effect(coin));
/// # Ok::<(), vga_modex::sound::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Effects(BTreeMap<String, Effect>);

impl Effects {
    /// Reads a list of effects.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut drafts: Vec<Draft> = Vec::new();
        read_statements(text, |line, keyword, words| {
            if keyword != "effect" {
                let draft = drafts.last_mut();
                let draft = draft.ok_or_else(|| unknown("statement", keyword, "effect"))?;
                return draft.read(keyword, words);
            }
            check_room(drafts.len(), MAX_EFFECTS, "effects")?;
            let draft = Draft::parse(line, words)?;
            if drafts.iter().any(|earlier| earlier.name == draft.name) {
                return Err(format!("there is an effect {} already", quote(&draft.name)));
            }
            drafts.push(draft);
            Ok(())
        })?;
        drafts
            .into_iter()
            .map(Draft::finish)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// The effect of this name, in any letter case.
    pub fn get(&self, name: &str) -> Option<&Effect> {
        self.0.get(&name.to_lowercase())
    }

    /// The names, in lower case and alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

/// An effect whose lines are still being read.
struct Draft {
    name: String,
    line: usize,
    channel: Channel,
    priority: u8,
    recipe: Recipe,
}

impl Draft {
    fn parse(line: usize, words: &mut Words) -> Parsed<Self> {
        let mut draft = Self {
            name: words.word("effect's name")?.into(),
            line,
            channel: Channel::A,
            priority: 0,
            recipe: Recipe::default(),
        };
        while let Some(option) = words.next() {
            match option {
                "channel" => draft.channel = words.choice("channel", &CHANNELS)?,
                "priority" => draft.priority = words.number("priority", 0..=u8::MAX)?,
                "level" => draft.recipe.decibels = words.number("level", -60.0..=0.0)?,
                _ => return Err(unknown("option", option, "channel, priority or level")),
            }
        }
        Ok(draft)
    }

    fn read(&mut self, keyword: &str, words: &mut Words) -> Parsed<()> {
        if keyword == "echo" {
            self.recipe.echo = Some(Echo {
                seconds: layer::seconds(words, "echo's delay", 1.0)?,
                gain: synth::gain(words.number("echo's level", -60.0..=-3.0)?),
            });
        } else {
            let known = "effect, echo, sine, triangle, square, saw, noise or rumble";
            let wave =
                lookup(keyword, &WAVES).ok_or_else(|| unknown("statement", keyword, known))?;
            for layer in Layer::parse(wave, words)? {
                check_room(self.recipe.layers.len(), MAX_LAYERS, "layers in one effect")?;
                self.recipe.layers.push(layer);
            }
        }
        if self.recipe.seconds() > MAX_SECONDS {
            return Err(format!("the effect lasts more than {MAX_SECONDS} seconds"));
        }
        Ok(())
    }

    fn finish(self) -> Result<(String, Effect), ParseError> {
        let Self {
            name,
            line,
            channel,
            priority,
            recipe,
        } = self;
        if recipe.layers.is_empty() {
            let message = format!("effect {} has no layers", quote(&name));
            return Err(ParseError { line, message });
        }
        let sample = Sample::deferred(synth::RATE, recipe.frames(), move || recipe.render());
        Ok((
            name,
            Effect {
                channel,
                priority,
                sample,
            },
        ))
    }
}
