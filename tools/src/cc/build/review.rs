//! Finding what has to be edited by hand.

use super::tokens::Tokens;

/// The far addresses and the segments of video memory.
const VIDEO_LITERALS: [&str; 4] = ["0xa000", "0xb800", "0xa0000000", "0xb8000000"];

/// The file and line of each piece of DOS inline assembly. A run of `asm` lines counts once.
pub fn assembly(tokens: &Tokens) -> Vec<(String, usize)> {
    let statements = tokens.program().filter(|&index| {
        let is_gnu = matches!(tokens.at(index + 1), "(" | "volatile" | "__volatile__");
        matches!(tokens.at(index), "asm" | "_asm" | "__asm") && !is_gnu
            || tokens.at(index) == "__emit__"
    });
    let watcom = tokens.pragmas.iter().filter(|pragma| {
        let text = tokens.spelling(pragma);
        text.split_whitespace().nth(1) == Some("aux") && text.contains('=')
    });
    let places: Vec<_> = statements
        .map(|index| &tokens.list[index])
        .chain(watcom)
        .map(|token| tokens.place(token))
        .collect();
    let runs = places.chunk_by(|(file, line), (next_file, next_line)| {
        file == next_file && line.abs_diff(*next_line) <= 1
    });
    runs.map(|run| run[0].clone()).collect()
}

/// The places where `int` or `long` being wider than on DOS builds well and then goes wrong, each
/// with what to do.
pub fn widths(tokens: &Tokens) -> impl Iterator<Item = ((String, usize), &'static str)> {
    tokens.program().filter_map(|index| {
        let advice = if reads_wide_items(tokens, index) {
            "int and long are twice as wide as on DOS; to read a DOS file, make the variables short and int"
        } else if points_wide_at_video(tokens, index) {
            "int and long are twice as wide as on DOS; point at video memory with short and int"
        } else {
            return None;
        };
        Some((tokens.place(&tokens.list[index]), advice))
    })
}

fn is_wide(tokens: &Tokens, last_word: usize) -> bool {
    matches!(tokens.at(last_word), "int" | "unsigned" | "long")
        && tokens.before(last_word, 1) != "short"
}

/// `fread(&count, sizeof(int), 1, file)`.
fn reads_wide_items(tokens: &Tokens, call: usize) -> bool {
    let is_wide_size =
        |index| tokens.at(index) == "sizeof" && is_wide(tokens, tokens.end(index + 1) - 1);
    matches!(tokens.at(call), "vga_modex_fread" | "vga_modex_read")
        && (call..tokens.end(call + 1)).any(is_wide_size)
}

/// `(unsigned far *)0xB8000000L`, or `unsigned far *p = MK_FP(0xB800, 0)`.
fn points_wide_at_video(tokens: &Tokens, last_word: usize) -> bool {
    if !is_wide(tokens, last_word) || tokens.at(last_word + 1) != "*" {
        return false;
    }
    let value = match (tokens.at(last_word + 2), tokens.at(last_word + 3)) {
        (")", _) => last_word + 3,
        (_, "=") => last_word + 4,
        _ => return false,
    };
    (value..=tokens.end(value)).any(|index| {
        VIDEO_LITERALS.contains(
            &tokens
                .at(index)
                .to_ascii_lowercase()
                .trim_end_matches(['l', 'u']),
        )
    })
}
