//! The card against other emulators, through register scripts.
//!
//! The expected files in `cases` were recorded from DOSBox, QEMU and Bochs. They must never be
//! regenerated from this project.

mod language;

use std::fs;

use vga_modex::Machine;
use vga_modex::register_script::{RegisterScript, Target};
use vga_modex::vga::Vga;

fn check_every_case<T: Target>(fresh: impl Fn() -> T) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/register_scripts/cases");
    let scripts: Vec<_> = (fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "vga")
        .collect();
    assert!(scripts.len() >= 70);
    for path in scripts {
        let script = RegisterScript::parse(&fs::read_to_string(&path).unwrap()).unwrap();
        let mut printed = Vec::new();
        script.run(&mut fresh(), &mut printed).unwrap();
        let expected = fs::read_to_string(path.with_extension("expected")).unwrap();
        let printed = String::from_utf8(printed).unwrap();
        assert_eq!(printed, expected, "{}", path.display());
    }
}

#[test]
fn the_card_alone_prints_what_other_emulators_print() {
    check_every_case(Vga::new);
}

#[test]
fn the_card_in_a_machine_prints_what_other_emulators_print() {
    check_every_case(Machine::headless);
}

#[test]
fn mutated_scripts_run_or_are_refused() {
    const SAMPLE: &str = "mode 12\nout 3C0 31 05\noutw 3D4 0C11 2C18\nin 3DA 09\nins 3C9 3\npoke A0000 1 2\n\
        peek BFFFE 2\nfill A0000 10 7\ncopy A0000 A0001 8\nnoise A0100 20 1\nretrace\n";
    let rounds = test_support::fuzz_rounds(3000);
    let mut random = fastrand::Rng::with_seed(3);
    let (mut pc, mut accepted) = (Machine::headless(), 0);
    for _ in 0..rounds {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            let byte = random.choice(*b"0123456789ABCF \n#-\xff").unwrap();
            bytes.splice(
                at..at + random.usize(..2),
                std::iter::repeat_n(byte, random.usize(..3)),
            );
        }
        match RegisterScript::parse(&String::from_utf8_lossy(&bytes)) {
            Ok(script) => {
                accepted += 1;
                script.run(&mut pc, &mut std::io::sink()).unwrap();
            }
            Err(error) => assert!(error.to_string().starts_with("line "), "{error}"),
        }
    }
    assert!(accepted > rounds / 20 && accepted < rounds);
}
