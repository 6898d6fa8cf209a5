//! Programs made from a seed, against what each compiler's own build of them wrote.
//!
//! The results are from Borland C++ 3.1 (`-ml`) and Microsoft C 7 (`/AL /Od`) in DOSBox, and for
//! DJGPP from gcc for the 386 (`-m32 -fwrapv`). To record others, build the `GAME.C` that a failing
//! test leaves in the target folder, and keep its `RESULTS.OUT`.

mod dice;
mod expressions;
mod layouts;

use std::fs;
use std::path::Path;

use crate::folder::Folder;

const SEED: u32 = 7919;
const EXPRESSIONS_IN_A_PROGRAM: usize = 800;
const RECORDS: usize = 100;

/// The cases whose results differ from the recorded lines, each with both results.
fn misses<'a>(
    (cases, source): (Vec<String>, String),
    options: &str,
    recorded: &mut impl Iterator<Item = &'a str>,
) -> Vec<String> {
    let folder = Folder::with(&[("GAME.C", &source)]);
    folder
        .build(&format!("GAME.C {options}"))
        .run("wait 100000")
        .exits_with(0);
    let results = fs::read_to_string(folder.path("RESULTS.OUT")).unwrap();
    assert_eq!(results.lines().count(), cases.len());
    let compared = cases
        .iter()
        .zip(results.lines())
        .filter_map(|(case, result)| {
            let wanted = recorded.next().unwrap_or("nothing");
            (result != wanted).then(|| format!("{case} gives {result}, not {wanted}"))
        });
    let misses = Vec::from_iter(compared);
    if !misses.is_empty() {
        fs::write(
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("GAME.C"),
            source,
        )
        .unwrap();
    }
    misses
}

fn values_missed(options: &str, has_segments: bool, recorded: &str) -> Vec<String> {
    let programs = recorded.lines().count() / EXPRESSIONS_IN_A_PROGRAM;
    assert!(programs > 0);
    let mut recorded = recorded.lines();
    let seeds = (1..=programs as u32).map(|number| number * SEED);
    let programs =
        seeds.map(|seed| expressions::program(seed, EXPRESSIONS_IN_A_PROGRAM, has_segments));
    programs
        .flat_map(|program| misses(program, options, &mut recorded))
        .collect()
}

#[test]
fn borland_expressions() {
    let missed = values_missed("--compiler borland", true, include_str!("borland.values"));
    assert_eq!(missed, [""; 0]);
}

#[test]
fn microsoft_expressions() {
    // That compiler slips here, and compares as if unsigned.
    let known = "tm = ((0x80000000 || u0) > (7 - i2)), tm--, tm gives 0, not ffffffff";
    let missed = values_missed(
        "--compiler microsoft",
        true,
        include_str!("microsoft.values"),
    );
    assert_eq!(missed, [known]);
}

#[test]
fn djgpp_expressions() {
    let missed = values_missed("--compiler djgpp", false, include_str!("djgpp.values"));
    assert_eq!(missed, [""; 0]);
}

#[test]
fn sizes_packing_and_bit_fields() {
    for (compiler, first_line, recorded) in [
        ("borland", "", include_str!("borland.layouts")),
        (
            "borland",
            "#pragma option -a\n",
            include_str!("borland-aligned.layouts"),
        ),
        ("microsoft", "", include_str!("microsoft.layouts")),
        ("djgpp", "", include_str!("djgpp.layouts")),
    ] {
        let (records, source) = layouts::program(SEED, RECORDS);
        let program = (records, format!("{first_line}{source}"));
        let missed = misses(
            program,
            &format!("--compiler {compiler}"),
            &mut recorded.lines(),
        );
        assert_eq!(missed, [""; 0], "{compiler} {first_line}");
    }
}
