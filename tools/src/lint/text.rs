//! Characters that the game's fonts lack and placeholders that it does not know, wherever a player would read them.

use super::Origins;
use crate::report;
use tommy_data::episode::{PLACEHOLDERS, Rules, braced_words};
use tommy_data::{
    DataSet, IDENTITY_FILE, INDEX_FILE, Names, STORY_FILE, TextKind, font, level_extras_file,
};

/// The keys of the rules whose values are shown.
const SHOWN_KEYS: [&str; 3] = ["message", "cry", "locked"];

pub fn note(data: &DataSet, rules: &Rules, origins: &Origins) {
    let note = |file: &str, place: &str, text: &str| note_lacking(origins.file(file), place, text);
    for (index, level) in data.levels.iter().enumerate() {
        let Some(extras) = &level.extras else {
            continue;
        };
        let (file, origin) = (level_extras_file(index + 1), origins.map(index));
        note(&file, "`title`", &extras.title);
        for (index, object) in extras.objects.iter().enumerate() {
            note(&file, &origin.object(index, object), &object.text);
        }
    }
    for entry in rules.entries() {
        if let ([.., key], Some(text)) = (&entry.path[..], &entry.text)
            && SHOWN_KEYS.contains(&key.as_str())
        {
            note(TextKind::RULES_FILE, &format!("line {}", entry.line), text);
        }
    }
    let typed_out = |file: &str, place: &str, text: &str| {
        note(file, place, text);
        for slip in placeholder_slips(text) {
            origins.warn(file, format!("{place}: {slip}"));
        }
    };
    typed_out(INDEX_FILE, "`ending_text`", &data.extras.ending_text);
    for (page, number) in data.extras.story.iter().zip(1..) {
        typed_out(STORY_FILE, &format!("story page {number}"), &page.text);
    }
    if let Some(identity) = &data.extras.identity {
        note(IDENTITY_FILE, "`name`", &identity.name);
    }
}

/// The braces in `text` that would be shown as they are.
pub fn placeholder_slips(text: &str) -> Vec<String> {
    let known = Names::from_iter(PLACEHOLDERS);
    let unknown = braced_words(text).filter(|word| known.find(word).is_none());
    let slip = |word| match known.nearest(word) {
        Some(near) => format!("{{{word}}} stands for no key; did you mean {{{near}}}?"),
        None => format!(
            "{{{word}}} stands for no key; these do: {}",
            PLACEHOLDERS.join(", ")
        ),
    };
    let is_unclosed = |rest: &str| !rest.contains('}');
    let unclosed = text.split('{').skip(1).any(is_unclosed);
    (unknown.map(slip))
        .chain(unclosed.then(|| "its text has a { with no }".into()))
        .collect()
}

/// Notes the characters of `text`, which is at `place` in `file`, that the game cannot show.
pub fn note_lacking(file: impl std::fmt::Display, place: &str, text: &str) {
    if let Some(lack) = describe_lack(text) {
        report::note(file, format!("{place}: {lack}"));
    }
}

fn describe_lack(text: &str) -> Option<String> {
    let lacking = font::lacking(text);
    if lacking.contains(&char::REPLACEMENT_CHARACTER) {
        return Some("some letters will show as ?, because the file is not saved as UTF-8".into());
    }
    let list = lacking
        .iter()
        .map(|&c| format!("{c:?} (U+{:04X})", u32::from(c)));
    let list = Vec::from_iter(list).join(", ");
    (!list.is_empty()).then(|| format!("the game's font lacks {list}, which will show as ?"))
}
