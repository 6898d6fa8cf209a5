//! `modex cc`: builds a DOS program's sources into a program for this computer.
//!
//! The [translator](modex_cc) makes one file of C of them, and the host's compiler makes that a
//! shared object. It is attached to a copy of this executable, which has the DOS libraries in it.
//! So a build needs nothing but the compiler, and its result needs nothing at all.

mod args;
mod disk;
mod error;
mod host_compiler;
mod inputs;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use modex_cc::{Generated, Library, LibraryVariable, Request};
use vga_modex::host::output::{Kind, Outputs};
use vga_modex::host::print_notice;
use vga_modex::host::store::read_file;

use crate::output::Transaction;
pub use args::Args;
use error::{Error, about, refuse};
use inputs::Inputs;
pub use vga_modex_c::run_attached_program;

const MAX_EXECUTABLE_BYTES: u64 = 1 << 30;

/// Builds the program.
pub fn run(args: Args) -> Result<(), Box<dyn std::error::Error>> {
    if !cfg!(target_os = "linux") && !args.is_for_windows() {
        return Err("cc builds only for Linux, or with --windows for Windows".into());
    }
    let host = host_executable(&args)?;
    let mut inputs = Inputs::gather(&args)?;
    let (c, name) = translate(&mut inputs, &args)?;
    let mut output = args.output.clone().unwrap_or(name.into());
    if args.is_for_windows() && output.extension().is_none() {
        output.set_extension("exe");
    }
    let read = [
        inputs.disk.files_read(),
        args.native.clone(),
        vec![host.clone()],
    ]
    .concat();
    let mut outputs = args.overwrite.outputs().reading(&read);
    claim_program(&output, &mut outputs)?;
    if let Some(path) = &args.emit_c {
        let matches = &|path: &Path| starts_with(path, Generated::FIRST_LINE.as_bytes());
        outputs.claim(
            path,
            Kind::Other {
                name: "C that `modex cc` made",
                matches,
            },
        )?;
        replace(path, false, |file| file.write_all(c.whole().as_bytes()))?;
    }
    let shared_object = host_compiler::compile(&c, &args)?;
    Ok(replace(&output, true, |file| {
        vga_modex_c::attach_program(&host, &shared_object, file)
    })?)
}

/// The copy of `modex` that the program will run in.
fn host_executable(args: &Args) -> Result<PathBuf, Error> {
    let Some(path) = &args.windows else {
        return std::env::current_exe().map_err(about(Path::new("modex")));
    };
    let bytes = read_file(path, MAX_EXECUTABLE_BYTES).map_err(about(path))?;
    // Each modex holds the header that says how its programs call it.
    let header = vga_modex_c::PROGRAM_HEADER.as_bytes();
    let is_header = |part: &[u8]| part[0] == header[0] && part == header;
    match bytes.starts_with(b"MZ") && bytes.windows(header.len()).any(is_header) {
        true => Ok(path.clone()),
        false => refuse(path, "is not modex for Windows, of this version"),
    }
}

fn starts_with(path: &Path, start: &[u8]) -> bool {
    let mut bytes = vec![0; start.len()];
    let read = |mut file: File| file.read_exact(&mut bytes);
    path.is_file() && File::open(path).and_then(read).is_ok() && bytes == start
}

/// Gives the C, and the program's usual name.
fn translate(inputs: &mut Inputs, args: &Args) -> Result<(Generated, String), Error> {
    let variables = vga_modex_c::variables()
        .iter()
        .map(|variable| LibraryVariable {
            name: variable.name,
            bytes: variable.bytes,
            initial: variable.initial,
        });
    let library = Library {
        header: vga_modex_c::PROGRAM_HEADER,
        routines: vga_modex_c::routines().collect(),
        variables: variables.collect(),
    };
    let attempt = |inputs: &Inputs| {
        let request = Request {
            sources: &inputs.sources,
            options: &inputs.project.options,
            files: &inputs.disk,
            library: &library,
            has_native_code: args.has_native_code(),
        };
        modex_cc::translate(&request).map_err(about(&args.inputs[0]))
    };
    let mut outcome = attempt(inputs)?;
    if outcome.is_incomplete && inputs.widen(&outcome.sources)? {
        outcome = attempt(inputs)?;
    }
    outcome
        .diagnostics
        .iter()
        .for_each(|it| print_notice(format_args!("{it}")));
    let c = outcome
        .c
        .ok_or_else(|| Error::Translation(outcome.dialect.to_string()))?;
    if args.inputs.iter().any(|input| !inputs::is_source(input)) {
        print_notice(format_args!(
            "{}: {}",
            outcome.dialect,
            outcome.sources.join(" ")
        ));
    }
    let first = Path::new(outcome.sources.first().copied().unwrap_or_default());
    let own = Some(inputs.project.name.clone()).filter(|name| !name.is_empty());
    Ok((c, own.unwrap_or_else(|| inputs::stem(first))))
}

fn claim_program(output: &Path, outputs: &mut Outputs) -> Result<(), Error> {
    if output.exists() && !output.is_file() {
        return refuse(output, "is not a plain file; name another output with -o");
    }
    if inputs::is_source(output) {
        return refuse(output, "is a name for source; name another output with -o");
    }
    if !Path::new(".").join(output).with_file_name("").is_dir() {
        return refuse(output, "its folder does not exist");
    }
    let program = Kind::Other {
        name: "a program that `modex cc` made",
        matches: &vga_modex_c::has_attached_program,
    };
    Ok(outputs.claim(output, program)?)
}

/// Replaces a file in one step, even a program that is running.
fn replace(
    path: &Path,
    is_program: bool,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Error> {
    let Some((folder, name)) = path.parent().zip(path.file_name()) else {
        return refuse(path, "is not a file's name");
    };
    let mut options = File::options();
    options.write(true).create_new(true);
    if is_program {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    }
    let commit = |transaction: Transaction| {
        transaction.commit_file(name, |draft| write(&mut options.open(draft)?))
    };
    Transaction::begin(folder)
        .and_then(commit)
        .map_err(about(path))
}
