//! Runs a DOS program that was dropped on the site: `dos-page PROGRAM FOLDER SAVES`.
//!
//! `PROGRAM` is in `FOLDER`, which the page has given and which stays as it is. What the program
//! changes there is kept in `SAVES`.

mod disk;

use std::cell::RefCell;
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use vga_modex::Machine;
use vga_modex::host::{self, store};
use vga_modex::pc::Speed;
use vga_modex_dos::cpu::Stop;
use vga_modex_dos::kernel::{Drive, Parent};
use vga_modex_dos::program::Program;

use disk::{PageDisk, ROOT};

/// The end of a program's output is kept, to say why it failed.
const KEPT_BYTES: usize = 500;
/// Long enough for the page to show what a program left on the screen.
const LAST_LOOK: Duration = Duration::from_millis(100);

#[derive(Clone, Default)]
struct LastWords(Rc<RefCell<Vec<u8>>>);

impl Parent for LastWords {
    fn printed(&self, _: &Machine, bytes: &[u8], _: bool) {
        let mut words = self.0.borrow_mut();
        words.extend(bytes.iter().filter(|it| matches!(it, b'\n' | b' '..=b'~')));
        let excess = words.len().saturating_sub(KEPT_BYTES);
        words.drain(..excess);
    }
}

fn main() -> ExitCode {
    let arguments = host::arguments();
    let [_, name, folder, saves] = &arguments[..] else {
        host::print_notice("usage: dos-page PROGRAM FOLDER SAVES");
        return ExitCode::FAILURE;
    };
    let (name, folder) = (name.to_string_lossy(), Path::new(folder));
    vga_modex::run(&name, |mut pc| {
        let file = store::read_file(&folder.join(&*name), u64::MAX)?;
        let disk = PageDisk::load(folder, saves.as_ref())?;
        let (drive, words) = (
            Drive::on_disk(disk.clone(), ROOT.into()),
            LastWords::default(),
        );
        pc.set_speed(Speed::LocalBus486);
        let program = Program::load(&mut pc, (drive, words.clone()), (&name, &file), &[""; 0])?;
        let stop = program.cpu.run(&mut pc);
        disk.keep_changes();
        pc.set_interrupts_enabled(false);
        pc.delay(LAST_LOOK)?;
        match stop {
            Stop::Ended(0) | Stop::Closed => Ok(()),
            Stop::Ended(status) => {
                let words = String::from_utf8(words.0.take())?;
                Err(format!("it ended with status {status}\n\n{words}").into())
            }
            failure => Err(failure.to_string().into()),
        }
    })
}
