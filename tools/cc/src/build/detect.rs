//! Tells a program's compiler and model from what only one of them would have accepted.

use std::collections::HashSet;

use crate::dialect::{Compiler, Dialect, Model};
use crate::preprocess::Preprocessed;
use crate::project::Options;

/// Facts are the names of headers, words of the program, and these.
const PRAGMA_AUX: &str = "#pragma aux";
const LINEAR_VIDEO_POINTER: &str = "(char *)0xA0000";
/// Video memory and the ROM's font, as only a flat program could point to them.
const LINEAR_ADDRESSES: [&str; 4] = ["0xa0000", "0xb0000", "0xb8000", "0xffa6e"];

/// The first row with a fact that holds decides. Borland accepted Microsoft's keywords too.
const SIGNS: [(Compiler, &[&str]); 6] = [
    (
        Compiler::Djgpp,
        &[
            "go32.h",
            "dpmi.h",
            "pc.h",
            "crt0.h",
            "sys/nearptr.h",
            "sys/farptr.h",
            "sys/movedata.h",
        ],
    ),
    (
        Compiler::Watcom,
        &["i86.h", "int386", "int386x", PRAGMA_AUX],
    ),
    (
        Compiler::Borland,
        &[
            "alloc.h",
            "dir.h",
            "graphics.h",
            "asm",
            "_AX",
            "_AH",
            "_AL",
            "_stklen",
        ],
    ),
    (
        Compiler::Microsoft,
        &["graph.h", "pgchart.h", "vmemory.h", "_based", "__based"],
    ),
    (
        Compiler::Borland,
        &[
            "outportb",
            "inportb",
            "getvect",
            "setvect",
            "farmalloc",
            "clrscr",
        ],
    ),
    (Compiler::Microsoft, &["_asm", "__asm"]),
];

/// The macros that choose a compiler when the command line defines them.
const MACROS: [(&str, Compiler); 4] = [
    ("__WATCOMC__", Compiler::Watcom),
    ("__DJGPP__", Compiler::Djgpp),
    ("DJGPP", Compiler::Djgpp),
    ("_MSC_VER", Compiler::Microsoft),
];

#[derive(Default)]
pub struct Evidence {
    facts: HashSet<&'static str>,
    /// What the first file of assembly that names a model says.
    pub assembly_model: Option<Model>,
}

/// The compiler that the options name, if any.
pub fn named_compiler(options: &Options) -> Option<Compiler> {
    let names = options
        .definitions
        .defined
        .iter()
        .filter_map(|it| it.split('=').next());
    let mut chosen = names.filter_map(|name| MACROS.into_iter().find(|&(known, _)| known == name));
    options
        .compiler
        .or(chosen.next().map(|(_, compiler)| compiler))
}

impl Evidence {
    pub fn add(&mut self, source: &Preprocessed) {
        let tokens = &source.tokens.tokens;
        self.facts.extend(&source.included_headers);
        self.facts.extend(
            tokens
                .iter()
                .filter(|it| !it.at.is_in_library())
                .map(|it| it.text),
        );
        let mut pragmas = source
            .tokens
            .pragmas
            .iter()
            .filter_map(|it| it.tokens.first());
        self.facts
            .extend(pragmas.any(|it| it.text == "aux").then_some(PRAGMA_AUX));
        let is_linear = |text: &str| {
            let digits = text.to_ascii_lowercase();
            LINEAR_ADDRESSES.contains(&digits.trim_end_matches(['l', 'u']))
        };
        let unbracketed = tokens.iter().map(|it| it.text).filter(|&text| text != "(");
        let casts = Vec::from_iter(unbracketed)
            .array_windows()
            .any(|&[star, close, number]| (star, close) == ("*", ")") && is_linear(number));
        self.facts.extend(casts.then_some(LINEAR_VIDEO_POINTER));
    }

    pub fn dialect(&self, options: &Options) -> Dialect {
        let has = |facts: &[&str]| facts.iter().any(|fact| self.facts.contains(fact));
        let signed = SIGNS.into_iter().find(|(_, facts)| has(facts));
        let compiler = named_compiler(options)
            .or(signed.map(|(compiler, _)| compiler))
            .unwrap_or_default();
        let model = match compiler {
            Compiler::Djgpp => Model::Flat,
            _ if has(&[LINEAR_VIDEO_POINTER, "int386", "int386x"]) => Model::Flat,
            _ if let Some(model) = self.assembly_model => model,
            Compiler::Watcom if has(&["int86", "int86x"]) => Model::Large,
            _ => compiler.usual_model(),
        };
        options.dialect(compiler, options.model.unwrap_or(model))
    }
}
