//! Damaged input gets a message from the translator, and never a panic or a hang.

use std::fs;
use std::path::Path;

use modex_cc::dialect::{Compiler, Language, Model};
use modex_cc::files::{File, Files};
use modex_cc::project::{Options, read_makefile, read_project_file};
use modex_cc::token::{decode, intern};
use modex_cc::{Library, Outcome, Request, Source, translate};

use crate::cases;
use crate::folder::capi;

const PIECES: &str = "long|far|huge|near|_seg|struct|union|enum|typedef|static|extern|void|double|\
    unsigned|interrupt|pascal|asm|_asm|_AX|sizeof|goto|case 1:|return|class|virtual|new|operator|\
    template|::|...|,|[|]|(|)|{|}|;|:|?|\"|'|\\|=|*|&|/|%|->|.|++|<<|0|-1|70000|4294967295|1e999|\
    [65535]|[0]|:0|/*|*/|\x1a|\n|\n#include <|\n#if|\n#else|\n#define f(x)|##|main|dup|segment|ends|\
    macro|endm|proc|org|$|$(|\n!if|&&";

struct HeadersOnly;

impl Files for HeadersOnly {
    fn include(&self, _: &str, _: &str) -> std::io::Result<Option<File>> {
        Ok(None)
    }

    fn library_header(&self, name: &str) -> Option<File> {
        Some(File {
            text: decode(vga_modex_c::HEADERS.get_file(name)?.contents()),
            name: intern(&format!("<{name}>")),
        })
    }
}

pub fn translated(sources: &[(&'static str, String)], options: &Options) -> Outcome {
    let source = |(name, text): &(&'static str, String)| Source {
        language: Language::of_extension(name.rsplit('.').next().unwrap()).unwrap(),
        file: File {
            name,
            text: text.clone(),
        },
        is_spare: false,
    };
    let library = Library {
        routines: vga_modex_c::routines().collect(),
        ..Library::default()
    };
    let request = Request {
        sources: &Vec::from_iter(sources.iter().map(source)),
        options,
        files: &HeadersOnly,
        library: &library,
        has_native_code: true,
    };
    let outcome = translate(&request).unwrap();
    assert!(outcome.c.is_some() || !outcome.diagnostics.is_empty());
    outcome
}

/// Swaps a few words for others, which often leaves something that nearly makes sense.
fn damaged(text: &str, random: &mut fastrand::Rng) -> String {
    let pieces = Vec::from_iter(PIECES.split('|'));
    let mut words =
        Vec::from_iter(text.split_inclusive(|it: char| !it.is_alphanumeric() && it != '_'));
    for _ in 0..random.usize(1..4) {
        let (at, other) = (random.usize(..words.len()), random.usize(..words.len()));
        match random.u8(..4) {
            0 => words[at] = words[other],
            1 => words[at] = "",
            _ => _ = words.splice(at..at, [" ", pieces[random.usize(..pieces.len())], " "]),
        }
    }
    words.concat()
}

#[test]
fn damaged_sources() {
    let read = |path: &Path| decode(&fs::read(path).unwrap());
    let case = |name| (name, read(&cases::folder().join(name)));
    let programs = [
        vec![("RALLY.C", read(&capi().join("examples/RALLY.C")))],
        vec![case("ASMFILE.C"), case("ASMFILE.ASM")],
        vec![case("ASMPTR.C")],
        vec![case("MSASM.C")],
        vec![case("LAXC.C")],
        vec![case("LAXCPP.CPP")],
        vec![case("PACK.C")],
        vec![case("CLASSES.CPP")],
        vec![case("GNUC.C")],
        vec![case("JUMPOUT.C")],
    ];
    let (mut random, mut built) = (fastrand::Rng::with_seed(6), 0);
    let rounds = test_support::fuzz_rounds(240);
    for round in 0..rounds {
        let mut sources = programs[round % programs.len()].clone();
        let (_, text) = sources.last_mut().unwrap();
        *text = damaged(text, &mut random);
        let mut options = Options::default();
        if random.bool() {
            options.compiler = random
                .choice(Compiler::NAMES)
                .map(|(_, it): (_, Compiler)| it);
            options.model = random.choice(Model::NAMES).map(|(_, it): (_, Model)| it);
        }
        let outcome = std::panic::catch_unwind(|| translated(&sources, &options).c.is_some());
        built += usize::from(outcome.unwrap_or_else(|_| panic!("{options:?}\n{sources:?}")));
    }
    assert!(built > rounds / 20, "only {built} reached the generator");
}

#[test]
fn deep_and_long_sources() {
    const COUNT: usize = 100_000;
    for (before, middle, after) in [
        ("(", "n", ")"),
        ("-", "n", ""),
        ("n + ", "n", ""),
        ("n = ", "n", ""),
        ("n ? 1 : ", "n", ""),
        ("n, ", "n", ""),
        ("{", "n;", "}"),
        ("if (n) ; else ", "", ""),
        ("while (n) ", "", ""),
        ("main(", "", ")"),
    ] {
        let body = [before.repeat(COUNT), middle.into(), after.repeat(COUNT)].concat();
        translated(
            &[("DEEP.C", format!("int n; main() {{ {body}; }}"))],
            &Options::default(),
        );
    }
}

#[test]
fn damaged_projects() {
    let makefile =
        "M = l\n!if $(M) == l\nF = -m$(M) -DX=1 -I..\\inc\n!endif\nO = a.obj $(P:.c=.obj)
.c.obj:\n  bcc $(F) {$< }\ng.exe: $(O) x.lib\n  tlink @&&|\n$(O)\n|\nx.lib: \u{e9}.obj\n";
    let (mut random, mut read) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..test_support::fuzz_rounds(1000) {
        let text = damaged(makefile, &mut random);
        read += read_makefile(&text, &|_| None).len();
        let binary = [b"Turbo C Project File", text.as_bytes()].concat();
        assert!(read_project_file(&binary).is_err());
    }
    assert!(read > 0);
}
