//! The placeholders in a sign or the story, such as `{jump}`, which the game shows as the player's keys.

/// What may stand between the braces.
pub const PLACEHOLDERS: [&str; 11] = [
    "left", "right", "up", "down", "jump", "shoot", "kick", "special", "weapon", "use", "next",
];

/// What stands between each pair of braces in `text`.
pub fn braced_words(text: &str) -> impl Iterator<Item = &str> {
    let after_braces = text.split('{').skip(1);
    after_braces.filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// `text` with `{Jump}` as `{jump}`.
pub fn with_lower_case_placeholders(text: &str) -> String {
    let lower = |part: &str| match part.split_once('}') {
        Some((word, rest)) if PLACEHOLDERS.contains(&word.to_lowercase().as_str()) => {
            format!("{{{}}}{rest}", word.to_lowercase())
        }
        _ => format!("{{{part}"),
    };
    let mut parts = text.split('{');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| text + &lower(part))
}
