//! What goes into a set's fingerprints, and into the id of one that records none.
//!
//! Users' files hold these numbers, so what is hashed, and in which order, must never change for
//! data that an earlier release could load. Add something new only where a set makes use of it.

use super::episode::{Facing, Placement, RULES_OF_1994, SCREEN_SECTION, TOMMY};
use super::fingerprint::Digest;
use super::{Attributes, DataSet, Fingerprint, Identity, Level, NUMBERED_SPRITES, SetId};
use std::collections::BTreeSet;
use toml::{Table, Value};

/// Keys of the rules whose text or switch is only heard or read.
const SOUNDS_AND_WORDS: &[&str] = &[
    "locked",
    "sound",
    "sounds",
    "last_sound",
    "wake_sound",
    "message",
    "cry",
];
/// Keys of the rules whose clip is only shown.
const ICONS: [&str; 4] = ["icon", "poison_icon", "sleep_icon", "paralysis_icon"];

impl Level {
    /// Covers the map's size, what each cell blocks or hurts, and each object's kind, place and
    /// properties. Pictures, tile numbers, colours, music, the title and the text of signs do not count.
    pub fn fingerprint(&self) -> Fingerprint {
        let mut digest = Digest::default();
        let (columns, rows) = (self.map.columns() as i32, self.map.rows() as i32);
        digest.numbers([columns, rows]);
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        let outside = (-1, -1);
        for (column, row) in cells.chain([outside]) {
            let meaningful = self.attributes_at(column, row) & Attributes::all();
            match meaningful.bits().to_le_bytes() {
                [low, 0] => digest.byte(low),
                [low, high] => digest.numbers([-1, low.into(), high.into()]),
            }
        }
        digest.byte(self.extras.is_some().into());
        for object in self.extras.iter().flat_map(|extras| &extras.objects) {
            digest.text(&object.kind.to_lowercase());
            let facing = object.facing.map_or(0, Facing::sign);
            digest.numbers([object.x, object.y, object.width, object.height, facing]);
            object.wiring().for_each(|entry| digest.text(&entry));
        }
        digest.finish()
    }
}

impl Placement {
    /// Each further property that it has, in one spelling.
    fn wiring(&self) -> impl Iterator<Item = String> {
        let points = self.path.iter().map(|(x, y)| format!("{x},{y}"));
        let path = ("path", Vec::from_iter(points).join(" "));
        let properties = self.properties().into_iter().chain([path]);
        (properties.filter(|(_, value)| !value.is_empty()))
            .map(|(name, value)| format!("{name}={}", value.to_lowercase()))
    }
}

impl DataSet {
    /// The identity that the set records, or else [the one of its contents](Self::derived_identity).
    pub fn identity(&self) -> Identity {
        (self.extras.identity.clone()).unwrap_or_else(|| self.derived_identity())
    }

    /// An id made of the set's fingerprints and its words, and the name of its first level.
    /// Like a fingerprint, it is the same in every release.
    pub fn derived_identity(&self) -> Identity {
        let mut digest = Digest::default();
        digest.include(self.rules_fingerprint());
        for level in &self.levels {
            digest.include(level.fingerprint());
            digest.text(&level.name);
            digest.text(level.extras.as_ref().map_or("", |extras| &extras.title));
        }
        let objects =
            (self.levels.iter().flat_map(|level| &level.extras)).flat_map(|extras| &extras.objects);
        let words = (objects.map(|object| &object.text)).chain([&self.extras.ending_text]);
        (words.filter(|text| !text.is_empty())).for_each(|text| digest.text(text));
        let name = self.levels.first().map(|level| match &level.extras {
            Some(extras) if !extras.title.trim().is_empty() => extras.title.as_str(),
            _ => &level.name,
        });
        let id = SetId::from_number(digest.finish().into());
        Identity::new(id, name.unwrap_or_default())
    }

    /// Covers the rules and the sizes of the sprites that they use, but not sounds, messages, icons
    /// or pixels.
    ///
    /// Only the values that `rules.toml` itself changes count, so a key that a later release adds
    /// leaves the fingerprint as it is.
    pub fn rules_fingerprint(&self) -> Fingerprint {
        let text = self.extras.rules.as_ref().map_or("", |rules| rules.text());
        let (changes, mut strips) = changed_rules(text);
        strips.insert(TOMMY.to_owned());
        let mut digest = Digest::default();
        digest.byte(self.is_episode().into());
        changes.iter().for_each(|change| digest.text(change));
        digest.sprite_sizes(self.sprites.iter().take(*NUMBERED_SPRITES.start()));
        for name in strips {
            let strip = (self.extras.strips.iter()).find(|strip| strip.name.to_lowercase() == name);
            if let Some(strip) = strip {
                digest.text(&name);
                digest.sprite_sizes(strip.sprites.iter());
            }
        }
        digest.finish()
    }
}

/// Each `section.key=value` that differs from 1994, and the strips that those values name.
fn changed_rules(text: &str) -> (BTreeSet<String>, BTreeSet<String>) {
    let entries = |text: &str, strips: &mut BTreeSet<String>| {
        let sections: Table = text.parse().expect("the rules were read from this text");
        let mut entries = BTreeSet::new();
        for (section, keys) in sections
            .iter()
            .filter(|(it, _)| !it.eq_ignore_ascii_case(SCREEN_SECTION))
        {
            let keys = keys.as_table().into_iter().flatten();
            let keys = keys.filter_map(|(key, value)| canonical_entry(key, value, strips));
            entries.extend(keys.map(|entry| format!("{}.{entry}", section.to_lowercase())));
        }
        entries
    };
    let mut strips = BTreeSet::new();
    let of_1994 = entries(RULES_OF_1994, &mut BTreeSet::new());
    (&entries(text, &mut strips) - &of_1994, strips)
}

/// `key=value` in one spelling, unless play does not depend on it.
fn canonical_entry(key: &str, value: &Value, strips: &mut BTreeSet<String>) -> Option<String> {
    let key = key.to_lowercase();
    // The shape is checked too, since an author may call an item `message` or `icon`.
    let is_cosmetic = match value {
        Value::Table(clip) => {
            ICONS.contains(&key.as_str()) && clip.keys().any(|it| it.eq_ignore_ascii_case("strip"))
        }
        _ => SOUNDS_AND_WORDS.contains(&key.as_str()),
    };
    if key == "strip" {
        strips.extend(value.as_str().map(str::to_lowercase));
    }
    (!is_cosmetic).then(|| format!("{key}={}", canonical(value, strips)))
}

fn canonical(value: &Value, strips: &mut BTreeSet<String>) -> String {
    match value {
        Value::String(text) => format!("'{}'", text.to_lowercase()),
        Value::Integer(number) => number.to_string(),
        // `3.0` comes out as `3`.
        Value::Float(number) => number.to_string(),
        Value::Boolean(switch) => switch.to_string(),
        Value::Datetime(time) => time.to_string(),
        Value::Array(items) => {
            let items = items.iter().map(|item| canonical(item, strips));
            format!("[{}]", Vec::from_iter(items).join(","))
        }
        Value::Table(keys) => {
            let keys = keys.iter();
            let keys = keys.filter_map(|(key, value)| canonical_entry(key, value, strips));
            let mut keys = Vec::from_iter(keys);
            keys.sort();
            format!("{{{}}}", keys.join(","))
        }
    }
}
