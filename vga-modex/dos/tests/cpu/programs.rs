//! Whole programs of ours.

use std::path::Path;

use vga_modex::Machine;
use vga_modex::pc::Speed;
use vga_modex_dos::cpu::Stop;
use vga_modex_dos::kernel::Drive;
use vga_modex_dos::program::Program;

use crate::output::Output;

/// The `.COM` file of a source in `programs`.
pub fn assemble(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cpu/programs");
    test_support::assemble(&folder.join(name))
}

fn run(name: &str, arguments: &[&str]) -> (Stop, String) {
    let (folder, output) = (tempfile::tempdir().unwrap(), Output::default());
    let mut pc = Machine::headless();
    pc.set_speed(Speed::LocalBus486);
    let surroundings = (Drive::new(folder.path()).unwrap(), output.clone());
    let program = Program::load(
        &mut pc,
        surroundings,
        ("TEST.COM", &assemble(name)),
        arguments,
    )
    .unwrap();
    (program.cpu.run(&mut pc), output.0.take().replace('\r', ""))
}

#[test]
#[ignore = "needs nasm"]
fn the_self_checking_program_prints_what_it_does_in_dosbox() {
    let (stop, output) = run("EXEA.ASM", &["ALPHA", "12"]);
    assert_eq!(
        output,
        include_str!("programs/EXEA.expected").replace('\r', "")
    );
    assert_eq!(stop, Stop::Ended(42));
}

#[test]
#[ignore = "needs nasm"]
fn the_speed_test_reaches_its_checksum() {
    let (stop, output) = run("SPEED.ASM", &["3"]);
    assert_eq!((stop, &*output), (Stop::Ended(0), "checksum = 7DA1869D\n"));
}

#[test]
#[ignore = "needs nasm"]
fn the_instructions_of_the_386_and_the_387_give_what_a_real_processor_does() {
    let (stop, output) = run("OPS.ASM", &[]);
    let expected = include_str!("programs/OPS.expected");
    let differing: Vec<_> = output
        .lines()
        .zip(expected.lines())
        .filter(|(ours, theirs)| ours != theirs)
        .collect();
    assert_eq!(differing, []);
    assert_eq!((stop, output.len()), (Stop::Ended(0), expected.len()));
}
