//! DOS, as small programs of ours find it. One that is not content prints the numbers of its lines.

mod hostile;
#[path = "../output/mod.rs"]
mod output;

use std::fs;
use std::path::Path;
use std::time::Duration;

use vga_modex::Machine;
use vga_modex::pc::Speed;
use vga_modex_dos::cpu::Stop;
use vga_modex_dos::kernel::Drive;
use vga_modex_dos::program::Program;

use output::Output;

/// Assembles the source that has the file's stem, and puts the file in a folder.
fn build(folder: &Path, file: &str) -> Vec<u8> {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/executables");
    let bytes = test_support::assemble(&sources.join(file).with_extension("ASM"));
    fs::write(folder.join(file), &bytes).unwrap();
    bytes
}

fn run_in(folder: &Path, name: &str) -> (u8, String) {
    let (file, output) = (build(folder, name), Output::default());
    let mut pc = Machine::new(output.clone());
    pc.set_speed(Speed::LocalBus486);
    let surroundings = (Drive::new(folder).unwrap(), output.clone());
    let program = Program::load(&mut pc, surroundings, (name, &file), &[""; 0]).unwrap();
    match program.cpu.run_for(&mut pc, Duration::from_secs(5)) {
        Err(Stop::Ended(status)) => (status, output.0.take()),
        other => panic!("{other:?} after {:?}", output.0.take()),
    }
}

fn run(name: &str) -> String {
    run_in(tempfile::tempdir().unwrap().path(), name).1
}

#[test]
#[ignore = "needs nasm"]
fn memory_is_a_chain_of_blocks_that_follows_the_strategy() {
    assert_eq!(run("MEMORY.COM"), "done");
}

#[test]
#[ignore = "needs nasm"]
fn files_are_reached_by_handles_and_by_control_blocks() {
    assert_eq!(run("FILES.COM"), ">done");
}

#[test]
#[ignore = "needs nasm"]
fn children_run_end_and_stay_resident_and_overlays_load() {
    let folder = tempfile::tempdir().unwrap();
    build(folder.path(), "CHILD.COM");
    build(folder.path(), "OVERLAY.EXE");
    fs::write(folder.path().join("stale.a"), "").unwrap();
    let printed = " oneC:\\CHILD.COM twoC:\\CHILD.COMthree\r\n fourC:\\CHILD.COMdone";
    assert_eq!(run_in(folder.path(), "PARENT.COM"), (42, printed.into()));
    let shared = fs::read(folder.path().join("shared.txt")).unwrap();
    assert_eq!(shared, b" one two four");
}

#[test]
#[ignore = "needs nasm"]
fn an_unsupported_call_is_named_once() {
    assert_eq!(
        run("ABSENT.COM"),
        "[INT 21h function 32h is not supported]\
         [INT 21h function 440Dh is not supported]\
         [VESA (INT 10h function 4Fh) is not supported]\
         [INT 13h, for the disks, is not supported]\
         [INT 25h, for reading sectors, is not supported]done"
    );
}
