//! The names that things have in the generated C, and so in a debugger: their own, where C allows.

use std::collections::HashSet;

/// Keywords, macros of the hosts' compilers, and functions that a compiler may call unasked.
const RESERVED: &str = "asm auto break case char const continue default do double else enum extern \
    float for goto if inline int long register restrict return short signed sizeof static struct \
    switch typedef typeof union unsigned void volatile while defined linux unix i386 WIN32 WIN64 \
    WINNT _cdecl _stdcall _fastcall _thiscall memcpy memmove memset memcmp sincos dos far near";

#[derive(Default)]
pub struct Names<'a> {
    taken: HashSet<String>,
    /// The headers, whose `__builtin_` functions may call the host's of the same name.
    headers: &'a str,
}

impl<'a> Names<'a> {
    pub fn new(headers: &'a str) -> Self {
        let taken = HashSet::new();
        Self { taken, headers }
    }

    pub fn reserve(&mut self, name: &str) {
        self.taken.insert(name.into());
    }

    pub fn release(&mut self, name: &str) {
        self.taken.remove(name);
    }

    /// A name as like `wanted` as can be that nothing else has.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut plain = identifier(wanted);
        if self.headers.contains(&format!("__builtin_{plain}(")) {
            plain.push('_');
        }
        let mut name = plain.clone();
        let mut number = 1;
        while !self.taken.insert(name.clone()) {
            // Searching from 2 every time would be slow for thousands of one name.
            number = if number < 16 {
                number + 1
            } else {
                number + self.taken.len()
            };
            name = format!("{plain}_{number}");
        }
        name
    }
}

/// A C identifier for a name of C or C++: `Ship::~Ship` becomes `Ship___Ship`.
pub fn identifier(name: &str) -> String {
    let letters = name
        .chars()
        .map(|it| if it.is_ascii_alphanumeric() { it } else { '_' });
    let name = String::from_iter(letters);
    match name.as_bytes() {
        [] | [b'0'..=b'9', ..] | [b'_', b'_' | b'A'..=b'Z', ..] => format!("x{name}"),
        _ if ["dos_", "DOS_", "asm_"]
            .iter()
            .any(|own| name.starts_with(own)) =>
        {
            format!("my_{name}")
        }
        _ if RESERVED.split(' ').any(|word| word == name) => name + "_",
        _ => name,
    }
}
