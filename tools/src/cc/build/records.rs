//! The structures that a program reads from files or writes to them, whose layout is the file's.
//!
//! Like [`declarations`](super::declarations), this knows a name by its neighbours.

use std::collections::BTreeSet;

use super::tokens::Tokens;

/// Each function, and which of its arguments is the buffer.
pub const READERS: [(&str, usize); 3] = [
    ("vga_modex_fread", 0),
    ("vga_modex_read", 1),
    ("_dos_read", 1),
];
pub const WRITERS: [(&str, usize); 3] = [
    ("vga_modex_fwrite", 0),
    ("vga_modex_write", 1),
    ("_dos_write", 1),
];

/// The opening brace of each structure or union that the program defines.
pub fn bodies(tokens: &Tokens) -> impl Iterator<Item = usize> {
    tokens.program().filter(|&brace| is_body(tokens, brace))
}

fn is_body(tokens: &Tokens, brace: usize) -> bool {
    tokens.at(brace) == "{"
        && [1, 2]
            .iter()
            .any(|&back| matches!(tokens.before(brace, back), "struct" | "union"))
}

/// The [bodies] of the structures that are passed to `functions`, and of those inside them.
pub fn passed_to(tokens: &Tokens, functions: &[(&str, usize)]) -> BTreeSet<usize> {
    let mut waiting = Vec::from_iter(tokens.program().filter_map(|call| {
        let (_, buffer) = functions
            .iter()
            .find(|(name, _)| *name == tokens.at(call))?;
        structure_of(tokens, buffer_name(tokens, call, *buffer)?)
    }));
    let mut found = BTreeSet::new();
    while let Some(body) = waiting.pop() {
        if found.insert(body) {
            let inside = body + 1..tokens.end(body);
            waiting.extend(inside.clone().filter(|&index| is_body(tokens, index)));
            let types = inside.filter(|&index| tokens.is_name(index) && tokens.is_name(index + 1));
            waiting.extend(types.filter_map(|name| structure_of(tokens, name)));
        }
    }
    found
}

/// The last name in a call's argument: `header` in `(char *)&image->header`.
fn buffer_name(tokens: &Tokens, call: usize, argument: usize) -> Option<usize> {
    let arguments = Vec::from_iter(tokens.inside(call + 1));
    let mut argument = arguments
        .split(|&index| tokens.at(index) == ",")
        .nth(argument)?
        .to_vec();
    while let Some(last) = argument.pop() {
        if tokens.is_name(last) {
            return Some(last);
        } else if tokens.at(last) == "(" {
            argument = tokens.inside(last).collect();
        }
    }
    None
}

/// Follows a variable, member, type or tag back through its declarations to a structure's body.
fn structure_of(tokens: &Tokens, mention: usize) -> Option<usize> {
    let mut earlier = (0..mention)
        .rev()
        .filter(|&index| tokens.at(index) == tokens.at(mention));
    let ours =
        |body: usize| (is_body(tokens, body) && !tokens.list[body].in_library).then_some(body);
    if matches!(tokens.before(mention, 1), "struct" | "union") {
        // `typedef struct tag name;` may come before the body.
        return bodies(tokens).find(|&body| tokens.before(body, 1) == tokens.at(mention));
    }
    earlier.find_map(|name| {
        if is_body(tokens, name + 1) {
            return Some(ours(name + 1));
        }
        let kind = declared_type(tokens, name)?;
        Some(match tokens.at(kind) {
            "{" => ours(kind),
            _ => structure_of(tokens, kind),
        })
    })?
}

/// If the name at `name` is being declared, its type's last word or opening brace.
fn declared_type(tokens: &Tokens, name: usize) -> Option<usize> {
    let mut next = name;
    for index in (0..name).rev() {
        match tokens.at(index) {
            _ if index >= next => continue,
            "}" => return tokens.opener(index).filter(|&body| is_body(tokens, body)),
            "]" => next = tokens.opener(index)?,
            "*" | "," => {}
            "return" | "else" | "sizeof" => return None,
            _ if !tokens.is_name(index) => return None,
            // An earlier variable of the same declaration.
            _ if matches!(tokens.at(index + 1), "," | "[") => {}
            _ => return Some(index),
        }
    }
    None
}
