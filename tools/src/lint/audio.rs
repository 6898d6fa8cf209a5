//! Sounds that the rules ask for in vain, and songs and effects that nothing plays.

use super::Origins;
use tommy_data::episode::{Entry, Rules};
use tommy_data::{BuiltIn, DataSet, Names, TextKind};
use vga_modex::sound::Effects;
use vga_modex::text;

const SOUND_KEYS: [&str; 3] = ["sound", "wake_sound", "last_sound"];
/// The songs that the game plays without a level naming them.
const GAME_SONGS: [&str; 5] = ["title", "boss", "level-clear", "game-over", "ending"];

pub fn warn(data: &DataSet, rules: &Rules, origins: &Origins) {
    let sound = |entry: Entry| {
        let is_sound = SOUND_KEYS.contains(&entry.path.last()?.as_str());
        Some((entry.line, entry.text.filter(|_| is_sound)?))
    };
    let sounds: Vec<_> = rules.entries().into_iter().filter_map(sound).collect();
    for (line, cause) in unheard_sounds(&sounds, data.extras.effects.as_ref(), rules) {
        origins.warn(TextKind::RULES_FILE, format!("line {line}: {cause}"));
    }
    if let Some(effects) = &data.extras.effects {
        let named = sounds.iter().map(|(_, name)| name).collect();
        let usual = built_in_effects();
        for (name, meant) in misspelt(effects.names(), &named, usual.names()) {
            let cause = format!("nothing plays the effect {name:?}; did you mean {meant:?}?");
            origins.warn(TextKind::EFFECTS_FILE, cause);
        }
    }
    let music = (data.levels.iter()).filter_map(|level| level.extras.as_ref()?.music.as_ref());
    let boss_songs = Vec::from_iter(music.clone().map(|song| format!("{song}-boss")));
    let expected = (GAME_SONGS.into_iter()).chain(boss_songs.iter().map(String::as_str));
    let music = music
        .chain(data.extras.map.iter().flat_map(|map| &map.music))
        .chain(data.extras.story.iter().flat_map(|page| &page.music));
    let songs = data.extras.songs.keys().map(String::as_str);
    for (name, meant) in misspelt(songs, &music.collect(), expected) {
        let cause = format!("nothing plays this song; did you mean {meant}.song?");
        origins.warn(&format!("{name}.song"), cause);
    }
}

/// Each with its line. A cause that silences them all is told at the first.
fn unheard_sounds(
    sounds: &[(usize, String)],
    effects: Option<&Effects>,
    rules: &Rules,
) -> Vec<(usize, String)> {
    let Some((first, _)) = sounds.first() else {
        return Vec::new();
    };
    let file = TextKind::EFFECTS_FILE;
    let Some(effects) = effects else {
        return vec![(
            *first,
            format!("the rules name sounds, but {file} is missing"),
        )];
    };
    let known = Names::from_iter(effects.names());
    let unknown = sounds.iter().filter(|(_, name)| known.find(name).is_none());
    let unknown = unknown.map(|(line, name)| {
        (
            *line,
            format!(
                "there is no sound {name:?} in {file}{}",
                known.suggestion(name)
            ),
        )
    });
    let muted = "no sound is played without `sounds = true` under [game]";
    unknown
        .chain((!rules.game.sounds).then(|| (*first, muted.to_owned())))
        .collect()
}

/// Each of `defined` that is neither `named` nor `expected` but is near an expected name that
/// has no definition, with that name.
fn misspelt<'a>(
    defined: impl Iterator<Item = &'a str>,
    named: &Names,
    expected: impl Iterator<Item = &'a str>,
) -> Vec<(&'a str, String)> {
    let (defined, expected) = (Vec::from_iter(defined), Vec::from_iter(expected));
    let lacking = Names::from_iter(expected.iter().filter(|name| !defined.contains(name)));
    (defined.iter())
        .filter(|name| named.find(name).is_none() && !expected.contains(name))
        .filter_map(|&name| Some((name, lacking.nearest(name)?.to_owned())))
        .collect()
}

/// They include every effect that the game asks for by itself.
fn built_in_effects() -> Effects {
    let files = BuiltIn::Campaign.files();
    let bytes = files
        .read(TextKind::EFFECTS_FILE)
        .expect("the built-in episode has effects");
    Effects::parse(&text::decode(&bytes)).expect("the built-in effects are valid")
}
