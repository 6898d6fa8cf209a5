//! The command line, the environment and the command interpreter.

use std::ops::Range;

use super::files::streams::{self, Stream};
use super::kernel::dos;
use super::{console, errors, heaps, keyboard};
use crate::process::*;

/// Each is `NAME=value`.
#[derive(Default)]
struct Environment(Vec<Vec<u8>>);

/// A list of strings that ends with a null pointer.
fn list(p: &mut Process, strings: &[Vec<u8>]) -> Ptr {
    let pointers: Vec<_> = strings
        .iter()
        .map(|text| heaps::duplicate(p, text))
        .chain([Ptr::NULL])
        .collect();
    let list = heaps::allocate(p, Ptr::bytes(p.dialect) * pointers.len() as u32);
    let list = list.unwrap_or_else(|| fail("there is no memory left for the command line"));
    p.set_array::<Ptr>(list, pointers);
    list
}

/// Sets the library up, and gives `argv` and `envp`.
pub fn start(
    p: &mut Process,
    near_heap: Range<u32>,
    words: &[Vec<u8>],
    environment: &[Vec<u8>],
) -> (Ptr, Ptr) {
    heaps::start(p, near_heap);
    streams::start(p);
    let (argv, envp) = (list(p, words), list(p, environment));
    super::error_messages::start(p);
    p.borrow::<Environment>().0 = environment.to_vec();
    p.set::<Word>(p.variable("_psp"), dos(p).program());
    p.set::<Int>(p.variable("_argc"), words.len() as i32);
    p.set::<Ptr>(p.variable("_argv"), argv);
    p.set::<Ptr>(p.variable("environ"), envp);
    (argv, envp)
}

fn refuse_to_start(p: &mut Process, name: Ptr) -> i32 {
    let (position, name) = (p.program.position(), p.string(name));
    warn(format_args!(
        "{position}: {} was not started; `modex run` runs DOS executables",
        String::from_utf8_lossy(&name)
    ));
    errors::fail_with(p, errors::Errno::NoFile, -1)
}

routines! {
    /// A name that DOS's environment lacks is looked for in the host's.
    fn getenv(p, name: Ptr) -> Ptr {
        let name = p.string(name);
        let own = p.borrow::<Environment>().0.iter().rev().find_map(|entry| {
            Some(entry.strip_prefix(&name[..])?.strip_prefix(b"=")?.to_vec())
        });
        let hosts = || std::env::var(str::from_utf8(&name).ok()?).ok().map(String::into_bytes);
        own.or_else(hosts).filter(|value| !value.is_empty()).map_or(Ptr::NULL, |value| heaps::constant(p, &value))
    }

    fn putenv | _putenv(p, entry: Ptr) -> Int {
        let entry = p.string(entry);
        let is_entry = entry.contains(&b'=');
        p.borrow::<Environment>().0.extend(is_entry.then_some(entry));
        if is_entry { 0 } else { -1 }
    }

    fn getpsp | getpid | _getpid(p) -> Unsigned {
        dos(p).program().into()
    }

    /// A DOS command is never passed to the host's shell.
    fn system(p, command: Ptr) -> Int {
        match &command.given().map_or(Vec::new(), |command| p.string(command)).trim_ascii().to_ascii_lowercase()[..] {
            b"" => {}
            b"cls" => console::clear(p),
            b"pause" => {
                Stream::OUTPUT.write(p, b"Press any key to continue . . .\n");
                keyboard::read(p);
            }
            other => {
                let position = p.program.position();
                warn(format_args!("{position}: system: the DOS command \"{}\" was not run", other.escape_ascii()));
                return -1;
            }
        }
        0
    }

    fn spawnl | spawnle | spawnlp | spawnv | spawnve | spawnvp(p, _mode: Int, name: Ptr) -> Int {
        refuse_to_start(p, name)
    }

    fn execl | execle | execlp | execv | execve | execvp(p, name: Ptr) -> Int {
        refuse_to_start(p, name)
    }

    fn setlocale(p, _category: Int, name: Ptr) -> Ptr {
        match name.given().map(|name| p.string(name)).as_deref() {
            None | Some(b"" | b"C") => heaps::constant(p, b"C"),
            Some(_) => Ptr::NULL,
        }
    }
}
