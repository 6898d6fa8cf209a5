//! Syntax that only DOS compilers had.

use super::super::declarations::Kind;
use super::super::tokens::Tokens;
use super::{Edits, Language, Unit};

const INTEGER_TYPES: [&str; 6] = ["register", "unsigned", "char", "short", "int", "long"];

pub fn mend(unit: &Unit, edits: &mut Edits) {
    give_main_a_status(unit, edits);
    let tokens = &unit.tokens;
    for index in tokens.program() {
        match (unit.language, tokens.at(index)) {
            // Borland's interrupt handlers: `void interrupt (*old)(...)`.
            (Language::C, "...") if tokens.before(index, 1) == "(" => edits.replace(index, ""),
            (Language::Cpp, "for") => _ = widen_loop_scope(index, edits),
            _ => {}
        }
    }
}

/// `void main()`, and a `main` that just ends, exit with 0.
fn give_main_a_status(unit: &Unit, edits: &mut Edits) {
    let tokens = &unit.tokens;
    for (_, main) in unit.declared(false).filter(|(name, _)| *name == "main") {
        if tokens.before(main.name, 1) == "void" {
            edits.replace(main.name - 1, "int");
        }
        if let Kind::Function(Some(body)) = main.kind {
            let bare_returns = (body..tokens.end(body))
                .filter(|&index| tokens.at(index) == ";" && tokens.before(index, 1) == "return");
            bare_returns.for_each(|semicolon| edits.insert_before(semicolon, " 0"));
            edits.insert_before(tokens.end(body), "; return 0;");
        }
    }
}

/// In early C++ the `i` of `for (int i = 0; ...)` lasted to the end of the enclosing block. Where the
/// block goes on to use it, its declaration moves out of the loop.
fn widen_loop_scope(keyword: usize, edits: &mut Edits) -> Option<()> {
    let tokens = edits.tokens;
    let is_type = |index| INTEGER_TYPES.contains(&tokens.at(index));
    let counter = (keyword + 2..)
        .find(|&index| !is_type(index))
        .filter(|&index| is_type(index - 1))?;
    let after_loop = statement_end(tokens, keyword)? + 1;
    let next_mention = (after_loop..tokens.find(after_loop, &["}"])?)
        .find(|&index| tokens.at(index) == tokens.at(counter))?;
    if matches!(tokens.before(keyword, 1), ";" | "{" | "}") && !is_type(next_mention - 1) {
        edits.replace(tokens.find(counter, &[";"])?, "; for (;");
        edits.replace(keyword, "");
        edits.replace(keyword + 1, "");
    }
    Some(())
}

/// The last token of the statement that begins at `start`.
fn statement_end(tokens: &Tokens, start: usize) -> Option<usize> {
    let ends = tokens
        .same_level(start)
        .filter(|&index| matches!(tokens.at(index), ";" | "{"));
    ends.map(|index| tokens.end(index))
        .find(|&end| tokens.at(end + 1) != "else")
}

/// The file and line of each piece of DOS inline assembly. A run of `asm` lines counts once.
pub fn assembly(unit: &Unit) -> Vec<(String, usize)> {
    let tokens = &unit.tokens;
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
