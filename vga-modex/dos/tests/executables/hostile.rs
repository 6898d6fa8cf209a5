//! Programs that mean harm, or are damaged.

use std::fs;
use std::path::Path;
use std::time::Duration;

use fastrand::Rng;
use test_support::fuzz_rounds;
use vga_modex::Machine;
use vga_modex::pc::{Closed, Speed};
use vga_modex_dos::kernel::Drive;
use vga_modex_dos::program::{LoadError, Program};

/// Runs `body` on a folder that has a file beside it, and checks that nothing there has changed.
fn in_inner_folder(body: impl FnOnce(&Path)) {
    let outer = tempfile::tempdir().unwrap();
    let (inner, secret) = (outer.path().join("game"), outer.path().join("secret"));
    fs::create_dir(&inner).unwrap();
    fs::write(&secret, "kept").unwrap();
    body(&inner);
    assert_eq!(fs::read(secret).unwrap(), b"kept");
    assert_eq!(outer.path().read_dir().unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
#[ignore = "needs nasm"]
fn a_program_cannot_leave_its_folder_or_fill_the_disk() {
    in_inner_folder(|folder| {
        std::os::unix::fs::symlink("..", folder.join("link")).unwrap();
        assert_eq!(crate::run_in(folder, "OUTSIDE.COM").1, "done");
    });
}

/// Ends a wait for a key, as a user would.
struct Impatient;

impl vga_modex::pc::Host for Impatient {
    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn std::error::Error>> {
        match pc.now() < Duration::from_millis(200) {
            true => Ok(()),
            false => Err(Closed.into()),
        }
    }
}

fn try_running(folder: &Path, file: &[u8], time: Duration) -> Result<(), LoadError> {
    let mut pc = Machine::new(Impatient);
    pc.set_speed(Speed::Isa386);
    let surroundings = (Drive::new(folder).unwrap(), ());
    let program = Program::load(&mut pc, surroundings, ("A", file), &[""; 0])?;
    program.cpu.run_for(&mut pc, time).ok();
    Ok(())
}

#[test]
fn a_mangled_header_is_refused_or_runs() {
    let (mut loaded, rounds) = (0, fuzz_rounds(200));
    in_inner_folder(|folder| {
        for seed in 0..rounds {
            let mut rng = Rng::with_seed(seed);
            let mut file = vec![0; rng.usize(2..2000)];
            rng.fill(&mut file);
            for word in file.chunks_exact_mut(2).take(14) {
                word.copy_from_slice(
                    &((rng.u32(..) >> rng.u32(16..32).max(rng.u32(..32))) as u16).to_le_bytes(),
                );
            }
            file[..2].copy_from_slice(b"MZ");
            loaded += u64::from(try_running(folder, &file, Duration::from_millis(1)).is_ok());
        }
    });
    assert!((1..rounds).contains(&loaded), "{loaded}");
}

#[test]
fn any_call_with_any_registers_does_no_harm() {
    const NAMES: &[u8] = b"\xEB\x1E..\\secret\0A\0*.*\0\\\0command.com\0\0";
    // Of `mov` to CX, DX, BX, SI and DI.
    const MOVES: [u8; 5] = [0xB9, 0xBA, 0xBB, 0xBE, 0xBF];
    // They would end the program, or wait for a key.
    const SKIPPED: [u8; 8] = [0x00, 0x01, 0x07, 0x08, 0x0A, 0x0C, 0x31, 0x4C];
    in_inner_folder(|folder| {
        for seed in 0..fuzz_rounds(150) {
            let (mut rng, mut file) = (Rng::with_seed(seed), NAMES.to_vec());
            // mov ah, 4Ah; mov bh, 10h; int 21h: leaves room for children.
            file.extend([0xB4, 0x4A, 0xB7, 0x10, 0xCD, 0x21]);
            for _ in 0..40 {
                for opcode in MOVES {
                    let name = rng.choice([0x102, 0x10C, 0x10E, 0x112, 0x114]).unwrap();
                    let value = [name, name, rng.u16(..8), rng.u16(..)][rng.usize(..4)];
                    file.extend([opcode].into_iter().chain(value.to_le_bytes()));
                }
                let function =
                    std::iter::repeat_with(|| rng.u8(..0x6D)).find(|it| !SKIPPED.contains(it));
                file.extend([0xB8, rng.u8(..4), function.unwrap(), 0xCD, 0x21]);
            }
            file.extend([0xCD, 0x20]);
            fs::write(folder.join("A"), &file).ok();
            try_running(folder, &file, Duration::from_millis(50)).unwrap();
        }
    });
}
